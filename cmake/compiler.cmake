# The compiler requirement, and the options of every target in this project.
if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "Warren requires GCC 16 or Clang 22, or later; ${CMAKE_C_COMPILER} is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Set CC to a newer "
                      "compiler and configure an empty build directory.")
endif()

# These variables are scoped to this directory, so a parent project keeps its own C standard.
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Maps are bit-identical everywhere only under IEEE 754 arithmetic without fused multiply-add.
  # -fno-fast-math overrides -ffast-math and -Ofast. It resets the other two, so it must be first.
  set(ieee_math_options -fno-fast-math -ffp-contract=off -fno-math-errno)
  add_compile_options(${ieee_math_options})

  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                      -Wmissing-prototypes -Wvla -Wno-missing-field-initializers
                      -Wno-overlength-strings -Wno-missing-braces)
  # Arithmetic on an enumerator and a double is deprecated in C++ only.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
  if(MINGW) # Its isnan and isfinite macros narrow a double in a branch that is never taken.
    add_compile_options(-Wno-float-conversion)
  endif()
  if(WARREN_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

if(WARREN_SANITIZE)
  add_compile_options(-fsanitize=${WARREN_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WARREN_SANITIZE})
endif()

# A checked build enables the internal assertions and rejects an unused [[nodiscard]] result.
set(is_checked_build $<OR:$<CONFIG:Checked>,$<BOOL:${WARREN_SANITIZE}>>)
add_compile_definitions($<${is_checked_build}:WR_CHECKED>)
add_compile_options($<${is_checked_build}:-Werror=unused-result>)
