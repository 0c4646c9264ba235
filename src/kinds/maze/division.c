/* Large regions are cut one at a time. Nearly all cuts are in small regions, which pass through a
 * queue in branchless batches that the compiler vectorizes. */
#include "kinds/maze/division.h"

#include <string.h>

#include "base/processor.h"
#include "kinds/level/grid/dig.h"

constexpr int BLOCK_SIDE = 64;
constexpr int BATCH_SIZE = 16;

/* A rectangle in a block as two extents, each with its start in the low byte and its size in the
 * high byte. So that both axes share code, y coordinates are offset by BLOCK_SIDE, and `along` is
 * the extent on the axis that was last divided. */
typedef struct packed_region {
    uint16_t along, across;
} packed_region;

/* The state for a region that is small enough that each line of its walls is one word. */
typedef struct block_state {
    /* The walls at each x with a bit per y, followed by the walls at each y with a bit per x. */
    uint64_t walls[2 * BLOCK_SIDE];
    /* Each cut adds one corridor of at least two cells, which bounds the number of regions. */
    packed_region queue[BLOCK_SIDE * BLOCK_SIDE / 2 + 2 * BATCH_SIZE];
} block_state;

/* The random inputs and the results of a batch of cuts. `lines` are indices into `walls`, and
 * `openings` are offsets along each wall. */
typedef struct cut_batch {
    uint16_t axis_randoms[BATCH_SIZE], position_randoms[BATCH_SIZE], opening_randoms[BATCH_SIZE];
    uint16_t lines[BATCH_SIZE], openings[BATCH_SIZE];
    packed_region first_pieces[BATCH_SIZE], second_pieces[BATCH_SIZE];
} cut_batch;

/* Maps the 16 `random_bits` to an integer from 0 to `count` - 1. */
static inline uint16_t scale_random(uint16_t random_bits, uint16_t count) {
    return (uint16_t)((uint32_t)random_bits * count >> 16);
}

/* Computes the axis, position, opening and two pieces of a cut in each of BATCH_SIZE `regions`. */
static void choose_cuts(const packed_region *restrict regions, int16_t bias,
                        cut_batch *restrict cuts) {
#pragma GCC unroll 1
    for (int i = 0; i < BATCH_SIZE; i++) {
        uint16_t along = regions[i].along;
        uint16_t across = regions[i].across;
        int16_t sum = (int16_t)((along >> 8) + (across >> 8));
        int16_t sample = (int16_t)scale_random(cuts->axis_randoms[i], (uint16_t)(2 * sum));
        int16_t threshold = (int16_t)(sum + bias * ((along >> 8) - (across >> 8)));
        uint16_t swap_mask = (uint16_t)((along ^ across) & -(sample >= threshold));
        along ^= swap_mask;
        across ^= swap_mask;

        uint16_t position =
            (uint16_t)(1 + scale_random(cuts->position_randoms[i], (uint16_t)((along >> 8) - 1)));
        cuts->lines[i] = (along + position) & 255;
        cuts->openings[i] = scale_random(cuts->opening_randoms[i], across >> 8);
        cuts->first_pieces[i].along = (uint16_t)((along & 255) | position << 8);
        cuts->second_pieces[i].along = (uint16_t)(along + position - (position << 8));
        cuts->first_pieces[i].across = cuts->second_pieces[i].across = across;
    }
}

/* Appends `piece` to a queue of `count` regions and returns the new count. A piece that is one cell
 * wide is a finished corridor, so it is not counted and the next piece overwrites it. */
static inline size_t enqueue_region(block_state *block, size_t count, packed_region piece) {
    block->queue[count] = piece;
    return count + (piece.along >= 2 << 8);
}

/* Divides `root` breadth first down to corridors, and records the cuts in `block->walls`. */
static void divide_block(block_state *block, packed_region root, int16_t bias, wr_seed stream) {
    cut_batch cuts = {0};
    block->queue[0] = root;
    for (size_t next = 0, count = 1; next < count;) {
        size_t batch_count = WR_MIN(count - next, BATCH_SIZE);
        for (size_t i = 0; i < batch_count; i++) {
            wr_seed random_bits = wr_advance_seed(&stream);
            cuts.axis_randoms[i] = (uint16_t)random_bits;
            cuts.position_randoms[i] = (uint16_t)(random_bits >> 16);
            cuts.opening_randoms[i] = (uint16_t)(random_bits >> 32);
        }
        choose_cuts(block->queue + next, bias, &cuts);
        for (size_t i = 0; i < batch_count; i++) {
            unsigned across = cuts.first_pieces[i].across;
            uint64_t wall = (UINT64_MAX >> (-(across >> 8) & 63)) ^ (uint64_t)1 << cuts.openings[i];
            block->walls[cuts.lines[i]] |= wall << (across & 63);
            count = enqueue_region(block, count, cuts.first_pieces[i]);
            count = enqueue_region(block, count, cuts.second_pieces[i]);
        }
        next += batch_count;
    }
}

/* Transposes the 64x64 bit matrix whose rows are `words`. */
static void transpose_bit_matrix(uint64_t words[BLOCK_SIDE]) {
    wr_swap_matrix_quadrants(words, BLOCK_SIDE, 1, 32);
    wr_swap_matrix_quadrants(words, BLOCK_SIDE, 1, 16);
    wr_swap_matrix_quadrants(words, BLOCK_SIDE, 1, 8);
    wr_swap_matrix_quadrants(words, BLOCK_SIDE, 1, 4);
    wr_swap_matrix_quadrants(words, BLOCK_SIDE, 1, 2);
    wr_swap_matrix_quadrants(words, BLOCK_SIDE, 1, 1);
}

/* In `count` rows of `edges` from (`x`, `y`) down, sets the bits of `columns` that are clear in
 * that row's entry of `walls`. */
static void open_rows(wr_bitmap *edges, int32_t x, int32_t y, int32_t count, uint64_t columns,
                      const uint64_t *walls) {
    int shift = x & 63;
    size_t stride = edges->stride;
    size_t spill = columns >> 1 >> (63 - shift) != 0;
    uint64_t *word = wr_bitmap_get_row(edges, y) + x / 64;
    for (size_t i = 0; i < (size_t)count; i++) {
        uint64_t open = columns & ~walls[i];
        word[i * stride + spill] |= open >> 1 >> (63 - shift);
        word[i * stride] |= open << shift;
    }
}

/* Carves a maze in `rect`, whose sides are from 2 to BLOCK_SIDE cells. */
static void carve_block(block_state *block, wr_level *level, wr_rect rect, wr_axis_bias bias,
                        wr_seed seed) {
    int32_t width = rect.right - rect.left;
    int32_t height = rect.bottom - rect.top;
    WR_ASSERT(width >= 2 && width <= BLOCK_SIDE && height >= 2 && height <= BLOCK_SIDE);
    packed_region root = {(uint16_t)(width << 8), (uint16_t)(height << 8 | BLOCK_SIDE)};
    memset(block->walls, 0, sizeof block->walls);
    divide_block(block, root, (int16_t)WR_MIN((int)bias, 2 * BLOCK_SIDE), seed);
    transpose_bit_matrix(block->walls);
    uint64_t columns = UINT64_MAX >> (64 - width);
    open_rows(&level->west, rect.left, rect.top, height, columns - 1, block->walls);
    open_rows(&level->north, rect.left, rect.top + 1, height - 1, columns,
              block->walls + BLOCK_SIDE + 1);
}

WR_TARGET_AVX2 static void carve_block_with_avx2(block_state *block, wr_level *level, wr_rect rect,
                                                 wr_axis_bias bias, wr_seed seed) {
    carve_block(block, level, rect, bias, seed);
}

/* Carves a maze in `rect`. It recurses only into the smaller piece of each cut, so the depth is at
 * most log2 of the area. */
static void carve_rect(block_state *block, wr_level *level, wr_rect rect, wr_axis_bias bias,
                       wr_seed seed) {
    for (;;) {
        int32_t width = rect.right - rect.left;
        int32_t height = rect.bottom - rect.top;
        if (width == 1 || height == 1) {
            wr_carve_shape(level, &(wr_shape){.box = wr_rect_to_box(rect)});
            return;
        }
        if (width <= BLOCK_SIDE && height <= BLOCK_SIDE) {
            (wr_has_avx2() ? carve_block_with_avx2 : carve_block)(block, level, rect, bias, seed);
            return;
        }
        int64_t sample = wr_random_index(wr_advance_seed(&seed), 2 * (uint32_t)(width + height));
        wr_seed position_seed = wr_advance_seed(&seed);
        wr_seed opening_seed = wr_advance_seed(&seed);
        wr_rect pieces[] = {rect, rect};
        size_t smaller = 0;
        if (sample < width + height + (int64_t)bias * (width - height)) {
            int32_t x = wr_random_int(position_seed, rect.left + 1, rect.right - 1);
            pieces[0].right = pieces[1].left = x;
            smaller = x - rect.left > rect.right - x;
            wr_bitmap_set_bit(&level->west, x,
                              wr_random_int(opening_seed, rect.top, rect.bottom - 1));
        } else {
            int32_t y = wr_random_int(position_seed, rect.top + 1, rect.bottom - 1);
            pieces[0].bottom = pieces[1].top = y;
            smaller = y - rect.top > rect.bottom - y;
            wr_bitmap_set_bit(&level->north, wr_random_int(opening_seed, rect.left, rect.right - 1),
                              y);
        }
        carve_rect(block, level, pieces[smaller], bias, wr_advance_seed(&seed));
        rect = pieces[!smaller];
    }
}

void wr_carve_by_division(wr_level *level, wr_axis_bias bias, wr_seed seed) {
    /* Zeroed because a partial batch reads past the end of the queue, and discards the results. */
    block_state block = {0};
    carve_rect(&block, level, (wr_rect){0, 0, level->width, level->height}, bias, seed);
}
