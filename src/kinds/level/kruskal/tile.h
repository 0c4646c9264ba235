/* The minimum spanning forest of one tile of a level, small enough to fit in the processor's cache.
 *
 * Edges are ordered by weight, row, column and side, so there are no ties and the minimum spanning
 * tree is unique. Any algorithm therefore gives the same maze as Kruskal's. This is Boruvka's,
 * which needs no sorting: in each round, every component selects its lightest outgoing edge.
 *
 * A tile owns the west and north edges of its cells, so it also includes a halo of one column to
 * its west and one row to its north. A cell that two tiles include is a seam cell. Some of its
 * edges belong to another tile, so a component that contains one selects no edge, and the edges
 * between such components are deferred to the caller. */
#ifndef WR_KINDS_LEVEL_KRUSKAL_TILE_H
#define WR_KINDS_LEVEL_KRUSKAL_TILE_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "kinds/level/kruskal/connect.h"
#include "map/tree.h"

constexpr int WR_TILE_SIDE = 127;

/* A tile's cells are indexed in row-major order, halo included. */
constexpr int WR_TILE_MAX_CELL_COUNT = (WR_TILE_SIDE + 1) * (WR_TILE_SIDE + 1);
constexpr int WR_TILE_MAX_SEAM_CELL_COUNT = 4 * WR_TILE_SIDE;

/* Loops may access this many entries past either end of a tile's cells. */
constexpr int WR_TILE_MARGIN = 2 * (WR_TILE_SIDE + 1);
constexpr int WR_TILE_CAPACITY = WR_TILE_MAX_CELL_COUNT + 2 * WR_TILE_MARGIN;

/* Of the two edges per cell, the first round selects at least a quarter. */
constexpr int WR_TILE_MAX_LINK_COUNT = WR_TILE_MAX_CELL_COUNT * 3 / 2 + WR_TILE_MAX_SEAM_CELL_COUNT;

/* The weight of an edge that is already open, and of one that must stay closed. */
constexpr int WR_WEIGHT_OPEN = -1;
constexpr int WR_WEIGHT_BARRED = INT16_MAX;

/* A preferred edge keeps only these bits of its random weight. */
constexpr int WR_WEIGHT_PREFERRED_MASK = 0xff;

/* This is added to the random weight of a last-resort edge. */
constexpr int WR_WEIGHT_LAST_RESORT = 0x4000;

/* An edge between two components, packed so that integer order is edge order. From the top: 17 bits
 * of weight, 14 of cell index, 1 of side, and 16 for the component at each end. */
typedef uint64_t wr_link_bits;

static_assert(WR_TILE_MAX_CELL_COUNT == 1 << 14, "a link has 14 bits for its cell index");

/* Returns the weight of `link`, offset so that WR_WEIGHT_OPEN is 0. */
static inline uint32_t wr_get_link_weight(wr_link_bits link) {
    return (uint32_t)(link >> 47);
}

/* Returns the index in the tile of the cell that owns the edge of `link`. */
static inline uint32_t wr_get_link_cell(wr_link_bits link) {
    return (link >> 33) % WR_TILE_MAX_CELL_COUNT;
}

/* Returns the wr_side of its cell that the edge of `link` is on. */
static inline unsigned wr_get_link_side(wr_link_bits link) {
    return link >> 32 & 1;
}

/* Returns the component at the first end of `link`. */
static inline uint16_t wr_get_link_source(wr_link_bits link) {
    return (uint16_t)(link >> 16);
}

/* Returns the component at the second end of `link`. */
static inline uint16_t wr_get_link_target(wr_link_bits link) {
    return (uint16_t)link;
}

typedef struct wr_tile {
    bool uses_avx2;             /* May be true only if wr_has_avx2 is. It changes no result. */
    wr_rect rect;               /* In level coordinates, without the halo. */
    int32_t stride, cell_count; /* With the halo. */
    int16_t weights[2][WR_TILE_CAPACITY]; /* By side, with cell 0 at WR_TILE_MARGIN. */
    uint16_t seam_cells[WR_TILE_MAX_SEAM_CELL_COUNT];
    uint32_t seam_count;

    /* The results: by side and cell, 1 for each selected edge; and the deferred edges, whose ends
     * are indices into `seam_cells`. They form a forest, so there are fewer than `seam_count`. */
    uint8_t selected[2][WR_TILE_CAPACITY];
    wr_link_bits deferred[WR_TILE_MAX_LINK_COUNT];
    uint32_t deferred_count;

    /* Working storage of wr_select_tile_edges. */
    union { /* These are not live at the same time, and sharing keeps the tile in cache. */
        struct {
            int16_t first_edges[WR_TILE_CAPACITY], second_edges[WR_TILE_CAPACITY];
            int16_t second_weights[WR_TILE_CAPACITY];
        } ranking;
        int16_t bottlenecks[2][2][WR_TILE_CAPACITY]; /* By the parity of the pass, then side. */
        wr_link_bits links[WR_TILE_MAX_LINK_COUNT];
    };
    uint32_t link_count;
    uint8_t choices[WR_TILE_CAPACITY];
    uint8_t flags[2][WR_TILE_CAPACITY];
    uint16_t parents[WR_TILE_CAPACITY];
    uint16_t labels[WR_TILE_CAPACITY];
    wr_link_bits lightest[WR_TILE_MAX_CELL_COUNT / 2 + WR_TILE_MAX_SEAM_CELL_COUNT + 1];
    uint32_t component_count;
} wr_tile;

/* Positions `tile` at `rect` and gives each of its edges a random weight, from the seed and
 * straightness in `options`. */
void wr_generate_tile_weights(wr_tile *tile, const wr_kruskal_options *options, wr_rect rect);

/* Adjusts the weights of `tile` for the edges that `options` marks as open, barred, preferred or
 * last resort, and bars those outside its shape. */
void wr_constrain_tile_weights(wr_tile *tile, const wr_kruskal_options *options);

/* Sets `selected` for every edge that is in the spanning tree regardless of other tiles, and lists
 * in `deferred` those that depend on them. The weights and `seam_cells` must be set. */
void wr_select_tile_edges(wr_tile *tile);

/* Opens the selected edges of `tile` in the bitmaps of `options`, and returns their number. */
size_t wr_open_tile_edges(const wr_tile *tile, const wr_kruskal_options *options);

/* Sets the WR_TILE_MARGIN entries before and after `count` `entries` to `value`. */
static inline void wr_fill_margins(int16_t *entries, ptrdiff_t count, int16_t value) {
    for (ptrdiff_t i = 0; i < WR_TILE_MARGIN; i++) {
        entries[i - WR_TILE_MARGIN] = value;
    }
    for (ptrdiff_t i = 0; i < WR_TILE_MARGIN; i++) {
        entries[count + i] = value;
    }
}

/* Packs 64 `flags` that are each 0 or 1 into a word, the first in the lowest bit. */
static inline uint64_t wr_pack_flags(const uint8_t *flags) {
    uint64_t word = 0;
#ifdef __SSE2__
    for (int i = 0; i < 64; i += 16) {
        __m128i bytes = _mm_loadu_si128((const void *)(flags + i));
        word |= (uint64_t)_mm_movemask_epi8(_mm_slli_epi16(bytes, 7)) << i;
    }
#else
    for (int i = 0; i < 64; i += 8) {
        word |= wr_load_le64(flags + i) * 0x0102040810204080U >> 56 << i;
    }
#endif
    return word;
}

#endif
