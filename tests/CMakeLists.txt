# Each AREA/NAME_test.c is a cmocka program, each AREA/NAME.bats drives the command, and every other
# C file here is shared by the programs.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET cmocka geos jansson libpng)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
file(GLOB shared_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(FILTER shared_sources EXCLUDE REGEX "_test\\.c$")

add_library(test-support STATIC ${shared_sources})
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(test-support PUBLIC warren-io PkgConfig::test_libraries Threads::Threads)

foreach(program IN LISTS programs)
  string(REGEX REPLACE "(.*)/(.*)_test\\.c" "\\1-\\2" name ${program})
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_executable(print-golden portable/consumer/print_golden.c)
target_link_libraries(print-golden PRIVATE test-support)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.bats)
if(WARREN_SANITIZE)
  list(FILTER scripts EXCLUDE REGEX "^(package|docs)/")
endif()
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "(.*)/(.*)\\.bats" "\\1-\\2.bats" name ${script})
  add_test(NAME ${name} COMMAND bats tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "WARREN=$<TARGET_FILE:warren-command>;BATS_TEST_TIMEOUT=300")
endforeach()

# Without timings from an earlier run, CTest would start these long tests last and leave cores idle.
if(NOT WARREN_SANITIZE)
  set_tests_properties(package-embedded.bats docs-docs.bats PROPERTIES COST 100)
endif()
