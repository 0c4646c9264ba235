/* Generates a tile's edge weights, and converts between them and the level's bitmaps. */
#include <string.h>

#include "base/math.h"
#include "base/processor.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/kruskal/tile.h"

/* The probability, out of 256, that an edge continues a run when straightness is 1. */
constexpr int MAX_RUN_CHANCE = 240;
constexpr int MAX_ROW_RUN_LENGTH = 32;

/* The bits of a random weight. */
constexpr uint64_t WEIGHT_MASK = 0x3ffe;
static_assert(WEIGHT_MASK + WR_WEIGHT_LAST_RESORT < WR_WEIGHT_BARRED);

/* Multiplying 16 bits by this copies them into all four quarters of a word. */
constexpr uint64_t FOUR_LANES = 0x0001000100010001U;

/* Fills `count` `weights`, rounded up to a multiple of four, with random values from `stream`. */
static void generate_independent_weights(int16_t *weights, int32_t count, wr_seed stream) {
    for (int32_t i = 0; i < count; i += 4) {
        uint64_t four_weights = wr_advance_seed(&stream) & WEIGHT_MASK * FOUR_LANES;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        four_weights = four_weights << 48 | (four_weights & 0xffff0000) << 16 |
                       (four_weights >> 16 & 0xffff0000) | four_weights >> 48;
#endif
        memcpy(weights + i, &four_weights, sizeof four_weights);
    }
}

WR_TARGET_AVX2 static void generate_weights_with_avx2(int16_t *weights, int32_t count,
                                                      wr_seed stream) {
    generate_independent_weights(weights, count, stream);
}

/* Fills `count` `weights` with runs of equal values, each of which continues with probability
 * `run_chance` / 256. Collinear edges of equal weight are opened consecutively, which makes a
 * straight corridor. Every run is written at the maximum length, and the next overwrites the
 * excess. */
static void generate_row_runs(int16_t *weights, int32_t count, unsigned run_chance,
                              wr_seed stream) {
    uint8_t lengths[256]; /* The inverse distribution function of a run's length. */
    for (unsigned length = 1, survival_fraction = 256 << 8; length <= MAX_ROW_RUN_LENGTH;
         length++) {
        memset(lengths, (int)length, (survival_fraction + 128) >> 8);
        survival_fraction = survival_fraction * run_chance >> 8;
    }
    for (int32_t cell = 0; cell < count;) {
        wr_seed random_bits = wr_advance_seed(&stream);
        uint64_t four_weights = (random_bits & WEIGHT_MASK) * FOUR_LANES;
        for (int i = 0; i < MAX_ROW_RUN_LENGTH; i += 4) {
            memcpy(weights + cell + i, &four_weights, sizeof four_weights);
        }
        cell += lengths[random_bits >> 56];
    }
}

/* Replaces each weight with the one above it with probability `run_chance` / 256. The weight's own
 * low byte, which barely affects its order, is the random number. */
static void extend_column_runs(int16_t *weights, ptrdiff_t stride, ptrdiff_t count,
                               int16_t run_chance) {
    for (ptrdiff_t cell = stride; cell < count; cell++) {
        int16_t above = weights[cell - stride];
        int16_t weight = weights[cell];
        weights[cell] = (int16_t)((int16_t)(weight & 255) < run_chance ? above : weight);
    }
}

void wr_generate_tile_weights(wr_tile *tile, const wr_kruskal_options *options, wr_rect rect) {
    tile->rect = rect;
    tile->stride = rect.right - rect.left + 1;
    tile->cell_count = tile->stride * (rect.bottom - rect.top + 1);
    wr_seed seed = wr_derive_seed(options->seed, (uint64_t)rect.top << 32 | (uint32_t)rect.left);
    int16_t *west = tile->weights[WR_WEST] + WR_TILE_MARGIN;
    int16_t *north = tile->weights[WR_NORTH] + WR_TILE_MARGIN;
    double straightness = options->straightness;
    uint8_t run_chance = (uint8_t)(MAX_RUN_CHANCE * straightness * (2 - straightness));
    auto generate_weights =
        tile->uses_avx2 ? generate_weights_with_avx2 : generate_independent_weights;
    generate_weights(north, tile->cell_count, wr_derive_seed(seed, WR_NORTH));
    if (run_chance == 0) {
        generate_weights(west, tile->cell_count, wr_derive_seed(seed, WR_WEST));
        return;
    }
    generate_row_runs(west, tile->cell_count, run_chance, wr_derive_seed(seed, WR_WEST));
    extend_column_runs(north, tile->stride, tile->cell_count, run_chance);
}

/* Returns the 64 bits of `bitmap` from (`x`, `y`) eastwards, or 0 if `bitmap` is NULL. */
static inline uint64_t get_optional_word(const wr_bitmap *bitmap, int32_t x, int32_t y) {
    return bitmap ? wr_bitmap_get_clipped_word(bitmap, x, y) : 0;
}

/* Returns which of the 64 cells from (`x`, `y`) eastwards are in the shape with these `bounds` and
 * optional `cells`. Bits past `bounds.right` are unspecified. */
static inline uint64_t get_shape_word(const wr_bitmap *cells, wr_rect bounds, int32_t x,
                                      int32_t y) {
    if (cells) {
        return get_optional_word(cells, x - bounds.left, y - bounds.top);
    }
    return y < bounds.top ? 0 : UINT64_MAX << (x < bounds.left);
}

/* For 64 edges of a row, which are in each category. */
typedef struct edge_masks {
    uint64_t open, barred, last_resort, preferred;
} edge_masks;

/* Overrides each of 64 `weights` according to the categories that `masks` gives its edge. */
static inline void apply_edge_masks(int16_t *weights, edge_masks masks) {
    static const uint16_t lane_bits[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                           256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint64_t any = masks.open | masks.barred | masks.last_resort | masks.preferred;
    for (int first = 0; first < 64 && any >> first; first += 16, weights += 16) {
        uint16_t open = (uint16_t)(masks.open >> first);
        uint16_t barred = (uint16_t)(masks.barred >> first);
        uint16_t last_resort = (uint16_t)(masks.last_resort >> first);
        uint16_t preferred = (uint16_t)(masks.preferred >> first);
        /* Each weight below includes all bits of the next, so OR gives the first precedence. The
         * loop would not vectorize if it were unrolled. */
#pragma GCC unroll 1
        for (int i = 0; i < 16; i++) {
            weights[i] = (int16_t)((open & lane_bits[i] ? WR_WEIGHT_OPEN : 0) |
                                   (barred & lane_bits[i] ? WR_WEIGHT_BARRED : 0) |
                                   (last_resort & lane_bits[i] ? WR_WEIGHT_LAST_RESORT : 0) |
                                   (weights[i] &
                                    (preferred & lane_bits[i] ? WR_WEIGHT_PREFERRED_MASK : -1)));
        }
    }
}

/* For 64 cells of a row, which are in each category. */
typedef struct cell_masks {
    uint64_t in_shape, last_resort, preferred;
} cell_masks;

/* Returns the categories of the 64 edges between the cells `a` and `b`. `owned` marks the edges
 * that belong to the tile, and `stored` those that have an entry in its weights. */
static inline edge_masks classify_edges(cell_masks a, cell_masks b, uint64_t open, uint64_t barred,
                                        uint64_t owned, uint64_t stored) {
    uint64_t in_shape = a.in_shape & b.in_shape & owned;
    uint64_t last_resort = (a.last_resort | b.last_resort) & owned;
    return (edge_masks){open & in_shape, (barred | ~in_shape) & stored, last_resort,
                        a.preferred & b.preferred & ~last_resort & owned};
}

void wr_constrain_tile_weights(wr_tile *tile, const wr_kruskal_options *options) {
    const wr_kruskal_options local_options = *options;
    wr_rect bounds = wr_box_to_rect(local_options.shape.box);
    wr_rect rect = tile->rect;
    int16_t *west = tile->weights[WR_WEST] + WR_TILE_MARGIN;
    int16_t *north = tile->weights[WR_NORTH] + WR_TILE_MARGIN;
    cell_masks above[(WR_TILE_SIDE + 1) / 64] = {{0}};
    for (int32_t y = rect.top - 1, row = 0; y < rect.bottom; y++, row += tile->stride) {
        /* Another task may be writing to the row of the halo. */
        const wr_bitmap *open_west = y < rect.top ? NULL : local_options.west;
        const wr_bitmap *open_north = y < rect.top ? NULL : local_options.north;
        cell_masks previous = {0};
        for (int32_t column = 0; column < tile->stride; column += 64) {
            int32_t x = rect.left - 1 + column;
            uint64_t stored = wr_get_low_bit_mask(tile->stride - column);
            uint64_t owned = y < rect.top ? 0 : stored - (column == 0);
            cell_masks current = {get_shape_word(local_options.shape.cells, bounds, x, y),
                                  get_optional_word(local_options.last_resort, x, y),
                                  get_optional_word(local_options.preferred, x, y)};
            cell_masks west_neighbors = {current.in_shape << 1 | previous.in_shape >> 63,
                                         current.last_resort << 1 | previous.last_resort >> 63,
                                         current.preferred << 1 | previous.preferred >> 63};
            apply_edge_masks(
                west + row + column,
                classify_edges(current, west_neighbors, get_optional_word(open_west, x, y),
                               get_optional_word(local_options.barred_west, x, y), owned, stored));
            apply_edge_masks(
                north + row + column,
                classify_edges(current, above[column / 64], get_optional_word(open_north, x, y),
                               get_optional_word(local_options.barred_north, x, y), owned, stored));
            previous = above[column / 64] = current;
        }
    }
    wr_fill_margins(west, tile->cell_count, WR_WEIGHT_BARRED);
    wr_fill_margins(north, tile->cell_count, WR_WEIGHT_BARRED);
}

size_t wr_open_tile_edges(const wr_tile *tile, const wr_kruskal_options *options) {
    wr_rect rect = tile->rect;
    size_t count = 0;
    for (unsigned side = WR_WEST; side <= WR_NORTH; side++) {
        wr_bitmap *open = side == WR_WEST ? options->west : options->north;
        const uint8_t *selected = tile->selected[side] + 1;
        for (int32_t y = rect.top; y < rect.bottom; y++) {
            selected += tile->stride;
            for (int32_t x = rect.left; x < rect.right; x += 64) {
                uint64_t bits =
                    wr_pack_flags(selected + (x - rect.left)) & wr_get_low_bit_mask(rect.right - x);
                wr_bitmap_or_word(open, x, y, bits);
                count += (size_t)wr_count_bits(bits);
            }
        }
    }
    return count;
}
