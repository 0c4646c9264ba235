/* Run-time selection of vector instructions. A kernel is written once, in portable C. A wrapper
 * with the attribute WR_TARGET_AVX2 compiles a second copy of it and of the static functions that
 * it calls, and may be called only if wr_has_avx2 returns true. Clang copies only the direct
 * callees, and those that it chooses to inline. */
#ifndef WR_BASE_PROCESSOR_H
#define WR_BASE_PROCESSOR_H

/* Windows is excluded: there GCC does not align the stack for AVX, and Clang does not always link
 * the run-time library that detects features. */
#if defined(__x86_64__) && !defined(_WIN32)

#define WR_TARGET_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]]

/* Returns whether the processor has the instructions of WR_TARGET_AVX2. */
static inline bool wr_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

#else

#define WR_TARGET_AVX2

static inline bool wr_has_avx2(void) {
    return false;
}

#endif

#endif
