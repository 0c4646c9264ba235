/* Hash-derived randomness. A seed is 64 well-mixed bits, derived from the map's seed, the path to a
 * region and a purpose, so a change in one region affects no other. Use each seed for one random
 * value, and derive another for the next. */
#ifndef WR_BASE_SEED_H
#define WR_BASE_SEED_H

#include <warren/base.h>

typedef uint64_t wr_seed;

/* 2^64 divided by the golden ratio: its multiples are spread evenly. */
constexpr uint64_t WR_SEED_INCREMENT = 0x9e3779b97f4a7c15U;

/* Returns a bijective hash of `bits`: the finalizer of SplitMix64 (Steele, Lea and Flood; constants
 * by Stafford). */
static inline wr_seed wr_mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* Returns the seed of the child, item or attempt `index` of `seed`. */
static inline wr_seed wr_derive_seed(wr_seed seed, uint64_t index) {
    return wr_mix_bits(seed + (index + 1) * WR_SEED_INCREMENT);
}

/* Derives from `seed` the seed for `purpose`, a string literal of at least 4 characters. Only the
 * first 8 are hashed. */
#define WR_DERIVE_NAMED_SEED(seed, purpose) wr_mix_bits((seed) ^ WR_PURPOSE_BITS(purpose "\0\0\0"))
#define WR_PURPOSE_BITS(s)                                                                         \
    ((uint64_t)(s)[0] << 56 | (uint64_t)(s)[1] << 48 | (uint64_t)(s)[2] << 40 |                    \
     (uint64_t)(s)[3] << 32 | (uint64_t)(s)[4] << 24 | (uint64_t)(s)[5] << 16 |                    \
     (uint64_t)(s)[6] << 8 | (uint64_t)(s)[7])

/* Returns a seed derived from `length` bytes of `text`. */
static inline wr_seed wr_hash_text(const char *text, size_t length) {
    wr_seed seed = WR_SEED_INCREMENT;
    for (size_t i = 0; i < length; i++) {
        seed = wr_derive_seed(seed, (unsigned char)text[i]);
    }
    return seed;
}

/* Returns a uniform integer in [0, `count`), from the top 32 bits of `seed`. */
static inline uint32_t wr_random_index(wr_seed seed, uint32_t count) {
    return (uint32_t)((seed >> 32) * count >> 32);
}

/* Returns a uniform integer in [`low`, `high`]. */
static inline int32_t wr_random_int(wr_seed seed, int32_t low, int32_t high) {
    return low + (int32_t)wr_random_index(seed, (uint32_t)(high - low) + 1);
}

/* Returns a uniform number in [0, 1). */
static inline double wr_random_unit(wr_seed seed) {
    return (double)(int64_t)(seed >> 11) * 0x1p-53;
}

/* Returns true with the given `probability`. */
static inline bool wr_random_bool(wr_seed seed, double probability) {
    return wr_random_unit(seed) < probability;
}

/* Advances `*stream` and returns a new seed, for a sequence of values with one purpose. Never call
 * it twice in one expression: the order of evaluation is unspecified. */
static inline wr_seed wr_advance_seed(wr_seed *stream) {
    *stream += WR_SEED_INCREMENT;
    return wr_mix_bits(*stream);
}

#endif
