#ifndef TESTS_SUPPORT_RANDOM_BITMAP_H
#define TESTS_SUPPORT_RANDOM_BITMAP_H

#include "base/bitmap.h"
#include "base/seed.h"
#include "support/test.h"

/* Returns a bitmap in which each bit is set with probability `density`. */
static inline wr_bitmap test_make_random_bitmap(wr_arena *arena, int32_t width, int32_t height,
                                                double density, wr_seed seed) {
    wr_bitmap bitmap;
    assert_true(wr_bitmap_init(&bitmap, arena, width, height));
    for (int32_t y = 0; density > 0 && y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (wr_random_bool(wr_advance_seed(&seed), density)) {
                wr_bitmap_set_bit(&bitmap, x, y);
            }
        }
    }
    return bitmap;
}

#endif
