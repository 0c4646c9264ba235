# Each NAME_fuzzer.c is a libFuzzer program if that is among the sanitizers. Otherwise it is a test
# that replays inputs/NAME/, which holds the seed corpus and regression inputs.
add_library(fuzz-support STATIC fuzz.c)
target_compile_definitions(fuzz-support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(fuzz-support PUBLIC warren-io)

add_custom_target(fuzzers DEPENDS warren-command)
foreach(name recipe properties sketch saved_map boundary table)
  add_executable(fuzz-${name} ${name}_fuzzer.c)
  target_link_libraries(fuzz-${name} PRIVATE fuzz-support)
  add_dependencies(fuzzers fuzz-${name})
  if(WARREN_SANITIZE MATCHES "fuzzer")
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz-${name} PRIVATE replay.c)
    file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
    add_test(NAME fuzz-${name} COMMAND fuzz-${name} ${inputs})
  endif()
endforeach()
