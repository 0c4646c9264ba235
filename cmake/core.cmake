# The core library: every C file under src/.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)

add_library(warren STATIC ${core_sources})
add_library(warren::warren ALIAS warren)
target_include_directories(warren PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:include>
                                  PRIVATE src)
if(UNIX)
  target_link_libraries(warren PUBLIC m)
endif()

# The reduced core of src/base/levels_only.h, optimized for size. js/CMakeLists.txt requests it.
if(WARREN_LEVELS_ONLY_HINT)
  set(levels_sources ${core_sources})
  list(FILTER levels_sources EXCLUDE REGEX "/src/kinds/(scene|town)/")
  add_library(warren-levels STATIC ${levels_sources})
  target_include_directories(warren-levels PUBLIC include PRIVATE src)
  target_compile_definitions(warren-levels PRIVATE "WR_LEVELS_ONLY=\"${WARREN_LEVELS_ONLY_HINT}\"")
  target_compile_options(warren-levels PUBLIC -Oz)
  set_target_properties(warren-levels PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endif()

# builtin.c and libraries.c embed recipes/. Debian's ccache does not track #embed and would return a
# stale object after a recipe is edited, so the recipes' hash is made part of the command line.
file(GLOB_RECURSE recipe_files CONFIGURE_DEPENDS recipes/*.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe_files})
set(recipes_hash "")
foreach(recipe_file IN LISTS recipe_files)
  file(READ ${recipe_file} recipe_text)
  string(SHA256 recipes_hash "${recipes_hash}${recipe_text}")
endforeach()
set(builtin_source ${core_sources})
list(FILTER builtin_source INCLUDE REGEX "/recipe/(builtin|libraries)\\.c$")
set_source_files_properties(${builtin_source} PROPERTIES
                            COMPILE_DEFINITIONS WR_RECIPES_HASH=${recipes_hash})

# A parent project can put options after the directory's, through link_libraries or
# target_compile_options. Those of a source file are last on the command line.
if(NOT warren_IS_TOP_LEVEL)
  # GCC's -Ofast also permits speculative stores, which race when threads share a recipe or a map.
  set_property(SOURCE ${core_sources} APPEND PROPERTY COMPILE_OPTIONS ${ieee_math_options}
               $<$<C_COMPILER_ID:GNU>:-fno-allow-store-data-races>)
endif()
