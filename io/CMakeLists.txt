find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(io_libraries REQUIRED IMPORTED_TARGET expat libpng libisal zlib)
# Loaded with dlopen on first use, since linking it would quadruple the command's startup time.
pkg_check_modules(graphics REQUIRED pangocairo harfbuzz-subset)
set(WARREN_SERIF_DIRECTORY /usr/share/fonts/truetype/gentiumplus CACHE PATH
    "The directory of Gentium Book Plus. If it is not there, Pango searches for it.")
set(WARREN_SANS_DIRECTORY /usr/share/fonts/truetype/dejavu CACHE PATH
    "The directory of DejaVu Sans. If it is not there, Pango searches for it.")

file(GLOB io_sources CONFIGURE_DEPENDS *.c)
add_library(warren-io STATIC ${io_sources})
add_library(warren::io ALIAS warren-io)
target_compile_definitions(warren-io PRIVATE _XOPEN_SOURCE=700
                           WR_SERIF_DIRECTORY="${WARREN_SERIF_DIRECTORY}"
                           WR_SANS_DIRECTORY="${WARREN_SANS_DIRECTORY}")
target_include_directories(warren-io SYSTEM PRIVATE ${graphics_INCLUDE_DIRS})
target_link_libraries(warren-io PUBLIC warren PRIVATE PkgConfig::io_libraries
                                                      Threads::Threads ${CMAKE_DL_LIBS})
