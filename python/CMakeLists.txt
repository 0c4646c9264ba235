# The extension module of the Python package. scikit-build-core configures this directory.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
project(warren-python LANGUAGES C)

include(../cmake/compiler.cmake)
if(warren_ROOT)
  find_package(warren REQUIRED COMPONENTS io)
else()
  add_subdirectory(.. core EXCLUDE_FROM_ALL)
  add_subdirectory(../io io EXCLUDE_FROM_ALL)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)
file(GLOB extension_sources CONFIGURE_DEPENDS extension/*.c)
python_add_library(_core MODULE USE_SABI 3.11 WITH_SOABI ${extension_sources})
target_link_libraries(_core PRIVATE warren::io)
# Export only the module's entry point, so that another copy of Warren in the process is not used.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
install(TARGETS _core LIBRARY DESTINATION warren_maps)
