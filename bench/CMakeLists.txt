# Each C file but the harness is a program that prints rows of the table.
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET geos libtcod)

add_library(bench-harness STATIC bench.c)
target_compile_definitions(bench-harness PUBLIC _DEFAULT_SOURCE
                                         PRIVATE WARREN_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(bench-harness PUBLIC warren-io PkgConfig::peers)

add_custom_target(bench-programs DEPENDS warren-command)
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM programs bench.c)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(bench-${name} ${program})
  target_link_libraries(bench-${name} PRIVATE bench-harness)
  add_dependencies(bench-programs bench-${name})
endforeach()

# The sweep runs this one, and run.sh must not.
if(TARGET bench-stopwatch)
  set_target_properties(bench-stopwatch PROPERTIES OUTPUT_NAME stopwatch)
endif()

# The threaded task runner is that of the tests.
find_package(Threads REQUIRED)
target_sources(bench-maze PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/task_runners.c)
target_include_directories(bench-maze PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench-maze PRIVATE Threads::Threads)

# The graphs are those of the tests.
target_sources(bench-graph PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/planar_graphs.c)
target_include_directories(bench-graph PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
