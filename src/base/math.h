/* Arithmetic with bit-identical results on every platform. The core may call only the libm
 * functions that are exactly specified: sqrt, fabs, floor, ceil, round, fmod and ldexp. */
#ifndef WR_BASE_MATH_H
#define WR_BASE_MATH_H

#include <math.h>
#include <string.h>

#include <warren/base.h>

constexpr double WR_PI = 3.14159265358979323846;

/* WR_MIN and WR_MAX may evaluate their arguments more than once. */
#ifndef __wasm_simd128__
#define WR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WR_MAX(a, b) ((a) > (b) ? (a) : (b))
#else
/* Browsers compile a selection between two doubles to an unpredictable branch. The vector
 * instructions have the same result and no branch. */
typedef double wr_double_pair [[gnu::vector_size(16)]];
#define WR_SELECT(a, comparison, b, instruction)                                                   \
    _Generic(true ? (a) : (b),                                                                     \
        double: instruction((wr_double_pair){(double)(b)}, (wr_double_pair){(double)(a)})[0],      \
        default: ((a)comparison(b) ? (a) : (b)))
#define WR_MIN(a, b) WR_SELECT(a, <, b, __builtin_wasm_pmin_f64x2)
#define WR_MAX(a, b) WR_SELECT(a, >, b, __builtin_wasm_pmax_f64x2)
#endif

/* Returns `value` limited to [`low`, `high`], or `low` if `value` is NaN. */
static inline double wr_clamp(double value, double low, double high) {
    return value > low ? WR_MIN(value, high) : low;
}

/* The sum of this and a double of magnitude below 2^51 has no fraction bits, so the addition rounds
 * that double to the nearest integer. */
constexpr double WR_DOUBLE_ROUNDER = 0x1.8p52;

/* Returns `value`, of magnitude below 2^51, rounded to the nearest integer, with ties to even and
 * no negative zero. Unlike `round`, it needs no call. */
static inline double wr_round_to_even(double value) {
    double sum = value + WR_DOUBLE_ROUNDER;
    return sum - WR_DOUBLE_ROUNDER;
}

/* Like wr_round_to_even, as an integer. Unlike a cast, which saturates in WebAssembly, it needs no
 * branch. */
static inline int64_t wr_round_to_int64(double value) {
    const double doubles[] = {value + WR_DOUBLE_ROUNDER, WR_DOUBLE_ROUNDER};
    uint64_t bits[2];
    memcpy(bits, doubles, sizeof bits);
    return (int64_t)(bits[0] - bits[1]);
}

/* Like wr_round_to_int64, for a `value` in the range of the result. */
static inline int32_t wr_round_to_int(double value) {
    return (int32_t)wr_round_to_int64(value);
}

/* Returns the integer from `low` to `high` that is nearest to `value`, or `low` for NaN. For a
 * coordinate, that is the first pixel whose centre is past it. */
static inline int32_t wr_round_within(double value, int32_t low, int32_t high) {
    return wr_round_to_int(WR_MIN(WR_MAX(value, low), high));
}

/* Interpolates linearly: returns `from` at `t` = 0 and `to` at `t` = 1. */
static inline double wr_lerp(double from, double to, double t) {
    return from + (to - from) * t;
}

/* Returns the unit vector (cosine, sine) of `degrees`. It is exact at multiples of 90. */
warren_point wr_degrees_to_direction(double degrees);

/* Returns atan2(y, x) of `direction` in degrees, from -180 to 180, or 0 for the zero vector. */
double wr_direction_to_degrees(warren_point direction);

/* A number represented exactly as the unevaluated sum `high` + `low`. */
typedef struct wr_double_double {
    double high, low;
} wr_double_double;

/* Returns the rounded product of `a` and `b` in `high`, and its rounding error in `low`. */
wr_double_double wr_multiply_exactly(double a, double b);

#endif
