/* 128-bit vectors, for kernels that compilers do not vectorize from scalar loops. The vector
 * extension of GCC and Clang compiles to SSE2, NEON, WebAssembly SIMD or scalar code, with the same
 * results. A comparison gives a mask: each lane is all ones or all zeros. */
#ifndef WR_BASE_LANES_H
#define WR_BASE_LANES_H

#include <stdint.h>
#include <string.h>

constexpr int WR_LANE_COUNT = 4;

typedef float wr_float_lanes [[gnu::vector_size(16)]];
typedef uint32_t wr_word_lanes [[gnu::vector_size(16)]];
typedef uint16_t wr_half_word_lanes [[gnu::vector_size(16)]];
typedef int32_t wr_int_lanes [[gnu::vector_size(16)]];
typedef wr_int_lanes wr_lane_mask;

/* The index of each lane. */
constexpr wr_float_lanes WR_LANE_INDICES = {0, 1, 2, 3};

/* The loads and stores access WR_LANE_COUNT elements, and need no alignment. */

static inline wr_float_lanes wr_load_floats(const float *floats) {
    wr_float_lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static inline wr_word_lanes wr_load_words(const uint32_t *words) {
    wr_word_lanes lanes;
    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}

static inline void wr_store_floats(float *floats, wr_float_lanes lanes) {
    memcpy(floats, &lanes, sizeof lanes);
}

static inline void wr_store_words(uint32_t *words, wr_word_lanes lanes) {
    memcpy(words, &lanes, sizeof lanes);
}

/* Returns the elements of `words` at the four `indices`. */
static inline wr_word_lanes wr_gather_words(const uint32_t *words, wr_word_lanes indices) {
    return (wr_word_lanes){words[indices[0]], words[indices[1]], words[indices[2]],
                           words[indices[3]]};
}

/* These two return their argument in every lane. */

static inline wr_float_lanes wr_broadcast_float(float value) {
    return (wr_float_lanes){value, value, value, value};
}

static inline wr_word_lanes wr_broadcast_word(uint32_t word) {
    return (wr_word_lanes){word, word, word, word};
}

/* Returns the lanes of `a` where `mask` is set, and those of `b` elsewhere. */
static inline wr_word_lanes wr_select_words(wr_lane_mask mask, wr_word_lanes a, wr_word_lanes b) {
    return (a & (wr_word_lanes)mask) | (b & ~(wr_word_lanes)mask);
}

static inline wr_float_lanes wr_select_floats(wr_lane_mask mask, wr_float_lanes a,
                                              wr_float_lanes b) {
    return (wr_float_lanes)wr_select_words(mask, (wr_word_lanes)a, (wr_word_lanes)b);
}

/* These two return `a` in a lane where either is NaN. */

static inline wr_float_lanes wr_min_floats(wr_float_lanes a, wr_float_lanes b) {
    return wr_select_floats(b < a, b, a);
}

static inline wr_float_lanes wr_max_floats(wr_float_lanes a, wr_float_lanes b) {
    return wr_select_floats(a < b, b, a);
}

/* Exchanges the rows and the columns of a matrix of four `vectors`. */
static inline void wr_transpose_words(wr_word_lanes vectors[static WR_LANE_COUNT]) {
    wr_word_lanes a = __builtin_shufflevector(vectors[0], vectors[1], 0, 4, 1, 5);
    wr_word_lanes b = __builtin_shufflevector(vectors[2], vectors[3], 0, 4, 1, 5);
    wr_word_lanes c = __builtin_shufflevector(vectors[0], vectors[1], 2, 6, 3, 7);
    wr_word_lanes d = __builtin_shufflevector(vectors[2], vectors[3], 2, 6, 3, 7);
    vectors[0] = __builtin_shufflevector(a, b, 0, 1, 4, 5);
    vectors[1] = __builtin_shufflevector(a, b, 2, 3, 6, 7);
    vectors[2] = __builtin_shufflevector(c, d, 0, 1, 4, 5);
    vectors[3] = __builtin_shufflevector(c, d, 2, 3, 6, 7);
}

/* Returns whether any bit of `mask` is set. */
static inline bool wr_is_any_lane_set(wr_lane_mask mask) {
#ifdef __wasm_simd128__
    typedef signed char byte_lanes [[gnu::vector_size(16)]];
    return __builtin_wasm_any_true_v128((byte_lanes)mask);
#else
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] | halves[1]) != 0;
#endif
}

/* The sum of this and a float of magnitude below 2^22 has no fraction bits, so the addition rounds
 * that float to the nearest integer. SSE2 has no instruction that does. */
constexpr float WR_FLOAT_ROUNDER = 0x1.8p23F;

/* Returns `lanes`, of magnitude below 2^22, rounded to the nearest integers. */
static inline wr_float_lanes wr_round_floats(wr_float_lanes lanes) {
#ifdef __wasm_simd128__
    return __builtin_wasm_nearest_f32x4(lanes);
#else
    return (lanes + WR_FLOAT_ROUNDER) - WR_FLOAT_ROUNDER;
#endif
}

/* Returns `lanes` rounded to the nearest integers from 0 to 2^22 - 1. A lane that rounds to none of
 * them, or is NaN, gives 2^22 or more. */
static inline wr_word_lanes wr_round_to_words(wr_float_lanes lanes) {
    return (wr_word_lanes)(lanes + WR_FLOAT_ROUNDER) -
           (wr_word_lanes)wr_broadcast_float(WR_FLOAT_ROUNDER);
}

#endif
