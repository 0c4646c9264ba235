/* Compile-time checks of the floating-point semantics that make maps identical on every platform.
 * The CMake build selects them; these checks catch another build system that does not. */
#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    __FINITE_MATH_ONLY__
#error "Warren requires IEEE 754 arithmetic; compile src/ with -fno-fast-math -ffp-contract=off"
#endif

static_assert(FLT_RADIX == 2 && DBL_MANT_DIG == 53, "double must be IEEE 754 binary64");
