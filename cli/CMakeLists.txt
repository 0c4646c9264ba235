find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS *.c)
add_executable(warren-command ${cli_sources})
set_target_properties(warren-command PROPERTIES OUTPUT_NAME warren
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(warren-command PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
target_link_libraries(warren-command PRIVATE warren-io OpenMP::OpenMP_C Threads::Threads)
