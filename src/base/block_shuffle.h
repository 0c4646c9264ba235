/* A random order of a range of indices. A long range is shuffled in blocks of consecutive indices,
 * which usually read the same cache lines. */
#ifndef WR_BASE_BLOCK_SHUFFLE_H
#define WR_BASE_BLOCK_SHUFFLE_H

#include "base/math.h"
#include "base/seed.h"

constexpr size_t WR_MAX_SHUFFLED_BLOCK_COUNT = 2048;

typedef struct wr_block_shuffle {
    wr_seed stream;
    size_t index_count, block_length;
    uint32_t block_count; /* Of those not taken, which are the first of `blocks`. */
    uint16_t blocks[WR_MAX_SHUFFLED_BLOCK_COUNT];
} wr_block_shuffle;

/* Initializes `*shuffle` for the indices below `index_count`, in an order that `seed` selects. */
static inline void wr_start_block_shuffle(wr_block_shuffle *shuffle, size_t index_count,
                                          wr_seed seed) {
    size_t block_length = index_count / WR_MAX_SHUFFLED_BLOCK_COUNT + 1;
    shuffle->stream = seed;
    shuffle->index_count = index_count;
    shuffle->block_length = block_length;
    shuffle->block_count = (uint32_t)((index_count + block_length - 1) / block_length);
    for (uint32_t i = 0; i < shuffle->block_count; i++) {
        shuffle->blocks[i] = (uint16_t)i;
    }
}

/* Stores the indices of the next block as the range from `*first` up to `*end`. Returns false if
 * every block has been taken. */
static inline bool wr_take_block(wr_block_shuffle *shuffle, size_t *first, size_t *end) {
    if (shuffle->block_count == 0) {
        return false;
    }
    uint16_t *block =
        &shuffle->blocks[wr_random_index(wr_advance_seed(&shuffle->stream), shuffle->block_count)];
    *first = *block * shuffle->block_length;
    *end = WR_MIN(*first + shuffle->block_length, shuffle->index_count);
    *block = shuffle->blocks[--shuffle->block_count];
    return true;
}

#endif
