/* Selection of a set bit by its rank. */
#ifndef WR_BASE_BIT_RANK_H
#define WR_BASE_BIT_RANK_H

#include "base/bitmap.h"

/* Returns how many bytes of `sums`, which are all below 128, are at most `limit`. */
static inline uint32_t wr_count_bytes_up_to(uint64_t sums, uint32_t limit) {
    constexpr uint64_t LOW_BITS = 0x0101010101010101U;
    return (uint32_t)((((limit | 0x80) * LOW_BITS - sums) >> 7 & LOW_BITS) * LOW_BITS >> 56);
}

/* Returns the index of the set bit of `word` that has `rank` set bits below it, which must exist.
 * It finds the byte and then the bit from prefix sums, without a branch. */
static inline int wr_find_nth_bit(uint64_t word, uint32_t rank) {
    constexpr uint64_t LOW_BITS = 0x0101010101010101U;
    uint64_t counts = word - (word >> 1 & 0x5555555555555555U);
    counts = (counts & 0x3333333333333333U) + (counts >> 2 & 0x3333333333333333U);
    uint64_t sums = ((counts + (counts >> 4)) & 0x0f0f0f0f0f0f0f0fU) * LOW_BITS;
    uint32_t shift = 8 * wr_count_bytes_up_to(sums, rank);
    uint32_t rank_in_byte = rank - (uint8_t)(sums << 8 >> shift);
    return (int)(shift + wr_count_bytes_up_to(wr_expand_bits_to_bytes(word >> shift) * LOW_BITS,
                                              rank_in_byte));
}

#endif
