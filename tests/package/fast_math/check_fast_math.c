/* Exits with 0 if it was compiled with -ffast-math and runs with subnormals flushed to zero. */
#include <float.h>

int main(void) {
#ifdef __FAST_MATH__
    volatile double min_normal = DBL_MIN;
    volatile double subnormal = min_normal / 2;
    return subnormal == 0 ? 0 : 1;
#else
    return 1;
#endif
}
