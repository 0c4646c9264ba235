/* Iteration over the runs of set bits in a bitmap, one word at a time. */
#ifndef WR_GEOMETRY_RUNS_H
#define WR_GEOMETRY_RUNS_H

#include "base/bitmap.h"

/* Returns the first column at or after `x` in row `y` whose bit is `value`, or the width of
 * `bitmap` if there is none. */
static inline int32_t wr_find_bit_in_row(const wr_bitmap *bitmap, int32_t y, int32_t x,
                                         bool value) {
    const uint64_t *row = wr_bitmap_get_row(bitmap, y);
    uint64_t flip = value ? 0 : UINT64_MAX;
    for (; x < bitmap->width; x = (x | 63) + 1) {
        uint64_t word = (row[x >> 6] ^ flip) >> (x & 63);
        if (word) {
            return x + wr_find_lowest_bit(word);
        }
    }
    return bitmap->width;
}

/* An iterator over every run in row-major order. A run is columns [`left`, `right`) of row `y`.
 *
 *     for (wr_run_iterator run = {bits}; wr_next_run(&run);) {
 */
typedef struct wr_run_iterator {
    const wr_bitmap *bitmap;
    int32_t y, left, right;
} wr_run_iterator;

/* Advances `run` to the next run. Returns false after the last one. */
static inline bool wr_next_run(wr_run_iterator *run) {
    for (; run->y < run->bitmap->height; run->y++, run->right = 0) {
        run->left = wr_find_bit_in_row(run->bitmap, run->y, run->right, true);
        if (run->left < run->bitmap->width) {
            run->right = wr_find_bit_in_row(run->bitmap, run->y, run->left, false);
            return true;
        }
    }
    return false;
}

#endif
