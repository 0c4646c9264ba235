#include "kinds/level/grid/exits.h"

#include <string.h>

/* Transposes the 8x8 matrices whose rows are `words` and whose entries have `entry_bits` bits. */
static inline void transpose(uint64_t words[8], int entry_bits) {
    wr_swap_matrix_quadrants(words, 8, entry_bits, 1);
    wr_swap_matrix_quadrants(words, 8, entry_bits, 2);
    wr_swap_matrix_quadrants(words, 8, entry_bits, 4);
}

/* Stores 64 `bytes` such that bit p of byte i is bit i of `bit_planes[p]`. Overwrites
 * `bit_planes`. */
static void interleave_bit_planes(uint64_t bit_planes[8], uint8_t *bytes) {
    transpose(bit_planes, 1);
    transpose(bit_planes, 8);
    for (size_t i = 0; i < 8; i++) {
        wr_store_le64(bytes + 8 * i, bit_planes[i]);
    }
}

/* Returns the 64 bits of `words` from bit `position` on. */
static inline uint64_t read_bits(const uint64_t *words, size_t position) {
    const uint64_t *word = words + position / 64;
    return word[0] >> position % 64 | word[1] << 1 << (63 - position % 64);
}

/* ORs `bits` into `words` from bit `position` on. */
static inline void add_bits(uint64_t *words, size_t position, uint64_t bits) {
    uint64_t *word = words + position / 64;
    word[0] |= bits << position % 64;
    word[1] |= bits >> 1 >> (63 - position % 64);
}

/* The passable edges, and the top left corners that no wall meets. Each has a bit for each cell
 * index, from bit `origin` on, so that no word is wasted at the end of a row. They are padded with
 * zeros, and column 0 has no west edge or open corner, so any cell's neighbors can be read without
 * a bounds check. */
typedef struct open_bits {
    uint64_t *west, *north, *corners;
    size_t origin; /* A multiple of 64. */
} open_bits;

/* Fills `*result` for `level`, allocating in `arena`. Returns false if allocation fails. */
[[nodiscard]] static bool compute_open_bits(const wr_level *level, wr_arena *arena,
                                            open_bits *result) {
    size_t width = (size_t)level->width;
    size_t cell_count = width * (size_t)level->height;
    size_t padding = width / 64 + 2;
    size_t word_count = cell_count / 64 + 1 + 2 * padding;
    uint64_t *words = WR_NEW_ZEROED(arena, uint64_t, 3 * word_count);
    if (!words) {
        return false;
    }
    open_bits bits = {words, words + word_count, words + 2 * word_count, 64 * padding};
    const wr_level local = *level; /* A copy, which no store can alias. */
    for (size_t x = 0; x < width; x += 64) {
        for (int32_t y = 0; y < local.height; y++) {
            size_t position = bits.origin + (size_t)y * width + x;
            add_bits(bits.west, position, wr_get_passable_word(&local, WR_WEST, y, x / 64));
            add_bits(bits.north, position, wr_get_passable_word(&local, WR_NORTH, y, x / 64));
        }
    }
    for (size_t i = padding; 64 * i < bits.origin + cell_count; i++) {
        bits.corners[i] = wr_get_open_corners(bits.west[i], read_bits(bits.west, 64 * i - width),
                                              bits.north[i], bits.north[i - 1]);
    }
    *result = bits;
    return true;
}

uint8_t *wr_compute_exit_masks(const wr_level *level, wr_arena *arena) {
    size_t width = (size_t)level->width;
    size_t cell_count = width * (size_t)level->height;
    uint8_t *exits = WR_NEW(arena, uint8_t, cell_count + 64); /* Written 64 at a time. */
    wr_arena_mark mark = wr_arena_get_mark(arena);
    open_bits bits;
    if (!exits || !compute_open_bits(level, arena, &bits)) {
        return NULL;
    }
    for (size_t i = 0; 64 * i < cell_count; i++) {
        size_t word = bits.origin / 64 + i;
        /* In the order of the bits of an exit mask. */
        uint64_t bit_planes[] = {bits.west[word],
                                 bits.north[word],
                                 read_bits(bits.west + word, 1),
                                 read_bits(bits.north + word, width),
                                 read_bits(bits.corners + word, 1),
                                 bits.corners[word],
                                 read_bits(bits.corners + word, width + 1),
                                 read_bits(bits.corners + word, width)};
        interleave_bit_planes(bit_planes, exits + 64 * i);
    }
    memset(exits + cell_count, 0, 8);
    wr_arena_rewind(arena, mark);
    return exits;
}
