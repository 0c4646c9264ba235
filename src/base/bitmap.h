/* Bitmaps with one bit per grid cell, and bit manipulation on 64-bit words. A word holds 64 cells
 * of a row, with the leftmost in its lowest bit. */
#ifndef WR_BASE_BITMAP_H
#define WR_BASE_BITMAP_H

#include <string.h>

#include "base/arena.h"

/* The bits past `width` in a row's last word are always 0. */
typedef struct wr_bitmap {
    uint64_t *words;
    size_t stride; /* Words per row. */
    int32_t width, height;
} wr_bitmap;

/* Allocates a cleared bitmap of `width` x `height` bits. Returns false if allocation fails. */
[[nodiscard]] static inline bool wr_bitmap_init(wr_bitmap *bitmap, wr_arena *arena, int32_t width,
                                                int32_t height) {
    size_t stride = ((size_t)width + 63) / 64;
    uint64_t *words = wr_allocate_zeroed(arena, (size_t)height, stride * sizeof *words);
    *bitmap = (wr_bitmap){words, stride, width, height};
    return words != NULL;
}

/* Replaces the words of `bitmap` with a private copy that can be modified. Returns false if
 * allocation fails. */
[[nodiscard]] static inline bool wr_bitmap_unshare_words(wr_bitmap *bitmap, wr_arena *arena) {
    bitmap->words = wr_copy_items(arena, bitmap->words, (size_t)bitmap->height,
                                  bitmap->stride * sizeof *bitmap->words);
    return bitmap->words != NULL;
}

/* Returns the first word of row `y`. */
static inline uint64_t *wr_bitmap_get_row(const wr_bitmap *bitmap, int32_t y) {
    return bitmap->words + (size_t)y * bitmap->stride;
}

/* Returns whether (`x`, `y`) is a cell of `bitmap`. */
static inline bool wr_bitmap_is_in_bounds(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)bitmap->width && (uint32_t)y < (uint32_t)bitmap->height;
}

/* Returns the bit at (`x`, `y`), which must be in bounds. */
static inline bool wr_bitmap_get_bit(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    return wr_bitmap_get_row(bitmap, y)[x >> 6] >> (x & 63) & 1;
}

/* Returns whether (`x`, `y`) is in bounds and set. `bitmap` may be zero-initialized. */
static inline bool wr_bitmap_has_bit(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    return wr_bitmap_is_in_bounds(bitmap, x, y) && wr_bitmap_get_bit(bitmap, x, y);
}

/* Sets the bit at (`x`, `y`), which must be in bounds. */
static inline void wr_bitmap_set_bit(wr_bitmap *bitmap, int32_t x, int32_t y) {
    wr_bitmap_get_row(bitmap, y)[x >> 6] |= (uint64_t)1 << (x & 63);
}

/* Clears the bit at (`x`, `y`), which must be in bounds. */
static inline void wr_bitmap_clear_bit(wr_bitmap *bitmap, int32_t x, int32_t y) {
    wr_bitmap_get_row(bitmap, y)[x >> 6] &= ~((uint64_t)1 << (x & 63));
}

/* Returns the 64 bits of row `y` that start at column `x`, padded with zeros past the end of the
 * row. (`x`, `y`) must be in bounds. */
static inline uint64_t wr_bitmap_get_word(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    const uint64_t *word = wr_bitmap_get_row(bitmap, y) + (size_t)x / 64;
    size_t has_next = (size_t)x / 64 + 1 < bitmap->stride;
    return word[0] >> (x & 63) | (word[has_next] & (0 - (uint64_t)has_next)) << 1 << (~x & 63);
}

/* Like wr_bitmap_get_word, but accepts any `y` and any `x` greater than -64. Bits out of bounds
 * read as 0. */
static inline uint64_t wr_bitmap_get_clipped_word(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    if ((uint32_t)y >= (uint32_t)bitmap->height || x >= bitmap->width) {
        return 0;
    }
    return x < 0 ? *wr_bitmap_get_row(bitmap, y) << -x : wr_bitmap_get_word(bitmap, x, y);
}

/* ORs `word` into the 64 bits of row `y` that start at column `x`. Every set bit of `word` must
 * land in bounds. */
static inline void wr_bitmap_or_word(wr_bitmap *bitmap, int32_t x, int32_t y, uint64_t word) {
    uint64_t *first = wr_bitmap_get_row(bitmap, y) + x / 64;
    uint64_t overflow = word >> 1 >> (63 - (x & 63));
    first[0] |= word << (x & 63);
    if (overflow) {
        first[1] |= overflow;
    }
}

/* Assigns `value` to columns [`left`, `right`) of rows [`top`, `bottom`). */
static inline void wr_bitmap_fill_rect(wr_bitmap *bitmap, int32_t left, int32_t top, int32_t right,
                                       int32_t bottom, bool value) {
    for (int32_t x = left; x < right; x = (x | 63) + 1) {
        uint64_t mask = UINT64_MAX << (x & 63);
        if (right <= (x | 63)) {
            mask &= ~(UINT64_MAX << (right & 63));
        }
        size_t stride = bitmap->stride;
        uint64_t *column = bitmap->words + (x >> 6);
        for (size_t y = (size_t)top; y < (size_t)bottom; y++) {
            column[y * stride] = value ? column[y * stride] | mask : column[y * stride] & ~mask;
        }
    }
}

/* Returns a word whose lowest `count` bits are set: all of them if `count` is 64 or more. */
static inline uint64_t wr_get_low_bit_mask(int32_t count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* Returns the number of set bits in `word`. Compilers reduce this to one instruction if the target
 * has one; the builtin would be a library call if it does not. */
static inline int wr_count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* Returns the number of set bits in `bitmap`. */
static inline size_t wr_bitmap_count_bits(const wr_bitmap *bitmap) {
    size_t count = 0;
    for (size_t i = 0; i < bitmap->stride * (size_t)bitmap->height; i++) {
        count += (size_t)wr_count_bits(bitmap->words[i]);
    }
    return count;
}

/* Returns `value` with each bit i moved to bit 2i, as for one axis of a Morton code. */
static inline uint64_t wr_spread_bits(uint32_t value) {
    uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000ffff0000ffffU;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/* Performs one step of transposing square matrices whose rows are the `count` `words` and whose
 * entries have `entry_bits` bits: swaps the off-diagonal quadrants of every block of 2 *
 * `quadrant_size` entries per side. */
static inline void wr_swap_matrix_quadrants(uint64_t *words, int count, int entry_bits,
                                            int quadrant_size) {
    int shift = entry_bits * quadrant_size;
    uint64_t low_halves = UINT64_MAX / (((uint64_t)1 << shift) + 1);
    for (int first = 0; first < count; first += 2 * quadrant_size) {
        for (int i = first; i < first + quadrant_size; i++) {
            uint64_t differing = (words[i] >> shift ^ words[i + quadrant_size]) & low_halves;
            words[i] ^= differing << shift;
            words[i + quadrant_size] ^= differing;
        }
    }
}

/* Reads eight `bytes` as a little-endian word. Compilers reduce this to one load. */
static inline uint64_t wr_load_le64(const uint8_t *bytes) {
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Writes `word` to eight `bytes` in little-endian order. */
static inline void wr_store_le64(uint8_t *bytes, uint64_t word) {
    word = wr_load_le64((const uint8_t *)&word);
    memcpy(bytes, &word, sizeof word);
}

/* Returns a word whose byte i is bit i of `bits`, for i from 0 to 7. */
static inline uint64_t wr_expand_bits_to_bytes(uint64_t bits) {
    return ((bits & 0x7f) * 0x0002040810204081U & 0x0101010101010101U) | (bits & 0x80) << 49;
}

/* Returns the index of the lowest set bit of `word`, which must not be 0. */
static inline int wr_find_lowest_bit(uint64_t word) {
    return __builtin_ctzll(word);
}

/* Returns the index of the highest set bit of `word`, which must not be 0. */
static inline int wr_find_highest_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

#endif
