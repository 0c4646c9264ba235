# warren.wasm and warren-levels.wasm: the core, and the JavaScript bindings.
# `npm run build` configures this directory.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/../cmake/wasm.cmake)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
project(warren-wasm LANGUAGES C)

set(WARREN_LEVELS_ONLY_HINT
    "warren-maps/levels has only levels, mazes and text, so import 'warren-maps' for the rest")
add_subdirectory(.. core EXCLUDE_FROM_ALL)
include(../cmake/compiler.cmake)

set_target_properties(warren PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Adds the target NAME-wasm, which links SOURCES with the library CORE into NAME.wasm. EXPORTS lists
# the public functions that JavaScript calls directly, without their prefix.
function(add_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CORE "SOURCES;EXPORTS")
  add_executable(${name}-wasm ${arg_SOURCES})
  target_include_directories(${name}-wasm PRIVATE glue)
  target_link_libraries(${name}-wasm PRIVATE ${arg_CORE})
  set_target_properties(${name}-wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
                        POSITION_INDEPENDENT_CODE OFF
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/../dist/package)
  list(TRANSFORM arg_EXPORTS PREPEND LINKER:--export=warren_)
  target_link_options(${name}-wasm PRIVATE -mexec-model=reactor ${arg_EXPORTS}
                      LINKER:--strip-debug,--compress-relocations)
endfunction()

file(GLOB common_glue CONFIGURE_DEPENDS glue/*.c)
file(GLOB full_glue CONFIGURE_DEPENDS glue/full/*.c)
set(common_exports recipe_free recipe_uses_seed map_free grid_free map_level_at region_count
                   region_find region_path)

add_wasm_module(warren CORE warren SOURCES ${common_glue} ${full_glue}
                EXPORTS ${common_exports} tileset_free drawing_free)

add_wasm_module(warren-levels CORE warren-levels SOURCES ${common_glue} EXPORTS ${common_exports})
target_link_options(warren-levels-wasm PRIVATE -Oz LINKER:--strip-all)
