# Included by the consumer project before it fetches Warren. The first options are the core's own,
# so CMake removes the core's later copies as duplicates.
add_compile_options(-fno-fast-math -ffp-contract=off)
add_compile_options(-ffast-math -funsafe-math-optimizations -ffp-contract=fast)
add_link_options(-ffast-math)
link_libraries(interface-options)

add_library(interface-options INTERFACE)
set_property(TARGET interface-options PROPERTY INTERFACE_COMPILE_OPTIONS -ffinite-math-only)

add_executable(check-fast-math ${CMAKE_CURRENT_LIST_DIR}/check_fast_math.c)
