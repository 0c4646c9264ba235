/* Straight passages across the gap between two facing rectangles, the most common kind of passage.
 *
 * The tiles on both sides of the gap are gathered into one word, so that several candidate offsets
 * (rows or columns) are tested at once without branches. The functions are inline so that each axis
 * is compiled separately. */
#ifndef WR_KINDS_LEVEL_GRID_CROSSING_H
#define WR_KINDS_LEVEL_GRID_CROSSING_H

#include "base/seed.h"
#include "kinds/level/grid/dig.h"

/* A boundary word has 16 bits for each of this many depths away from the gap: a byte for the near
 * side, then a byte for the far side. Each byte has a bit per offset. The two outer offsets are not
 * candidates, and serve only as neighbors. */
constexpr int WR_BOUNDARY_DEPTH = 4;

/* The number of offsets in a boundary word for a horizontal and for a vertical passage. */
constexpr int WR_BOUNDARY_ROW_COUNT = 6;
constexpr int WR_BOUNDARY_COLUMN_COUNT = 8;

/* Selects offset 0 of the near side at every depth. */
constexpr uint64_t WR_EVERY_DEPTH = 0x0001000100010001U;

/* Returns the boundary word for a vertical passage, with offset 0 at column `x`. The near side ends
 * at row `near`, and the far side begins at row `far`. */
static inline uint64_t wr_gather_row_boundaries(const wr_bitmap *floor, int32_t x, int32_t near,
                                                int32_t far) {
    const uint64_t *above = wr_bitmap_get_row(floor, near) + (x >> 6);
    const uint64_t *below = wr_bitmap_get_row(floor, far) + (x >> 6);
    uint64_t boundaries = 0;
    for (size_t depth = WR_BOUNDARY_DEPTH; depth-- > 0;) {
        boundaries = boundaries << 8 | (below[depth * floor->stride] >> (x & 63) & 0xff);
        boundaries = boundaries << 8 | (*(above - depth * floor->stride) >> (x & 63) & 0xff);
    }
    return boundaries;
}

/* These move four `bits` 16 positions apart: in reverse order for the near side, and in order for
 * the far side. */
#define WR_NEAR_DEPTHS(bits) ((bits) * 0x0008000400020001U >> 3 & WR_EVERY_DEPTH)
#define WR_FAR_DEPTHS(bits) ((bits) * 0x0000200040008001U & WR_EVERY_DEPTH)
#define WR_FOR_EACH_NIBBLE(f)                                                                      \
    f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), \
        f(15)

/* Returns the boundary word for a horizontal passage, with offset 0 at row `y`. The near side ends
 * at column `near`, and the far side begins at column `far`. Depths beyond the bitmap word of
 * either column read as rock. */
static inline uint64_t wr_gather_column_boundaries(const wr_bitmap *floor, int32_t y, int32_t near,
                                                   int32_t far) {
    static const uint64_t near_depths[] = {WR_FOR_EACH_NIBBLE(WR_NEAR_DEPTHS)};
    static const uint64_t far_depths[] = {WR_FOR_EACH_NIBBLE(WR_FAR_DEPTHS)};
    const uint64_t *west = wr_bitmap_get_row(floor, y) + (near >> 6);
    const uint64_t *east = wr_bitmap_get_row(floor, y) + (far >> 6);
    uint64_t near_boundary = 0;
    uint64_t far_boundary = 0;
    for (size_t offset = WR_BOUNDARY_ROW_COUNT; offset-- > 0;) {
        near_boundary =
            2 * near_boundary + near_depths[west[offset * floor->stride] << (~near & 63) >> 60];
    }
    for (size_t offset = WR_BOUNDARY_ROW_COUNT; offset-- > 0;) {
        far_boundary =
            2 * far_boundary + far_depths[east[offset * floor->stride] >> (far & 63) & 15];
    }
    return near_boundary | far_boundary << 8;
}

/* Returns in its low byte the offsets at which the boundary word `tiles` has a bit set, at any
 * depth, on both sides of the gap. */
static inline unsigned wr_get_offsets_set_on_both_sides(uint64_t tiles) {
    tiles |= tiles >> 32;
    tiles |= tiles >> 16;
    return (unsigned)(tiles & tiles >> 8);
}

/* Chooses a straight passage along `axis` from the `floor` in `near` to that in `far`, which lies
 * east or south of it across a gap of rock, and stores its tiles, both ends included, in
 * `*passage`. Offsets that meet a straight wall at both ends are preferred. If `is_strict`, the
 * others are accepted only when this call examined every offset. Returns false if no examined
 * offset works. */
[[nodiscard]] static inline bool wr_find_crossing(const wr_bitmap *floor, wr_rect near, wr_rect far,
                                                  wr_axis axis, bool is_strict, wr_seed seed,
                                                  wr_rect *passage) {
    wr_rect overlap = wr_intersect_rects(near, far); /* Inverted along `axis`. */
    int32_t low = axis == WR_X ? overlap.top : overlap.left;
    int32_t count = (axis == WR_X ? overlap.bottom : overlap.right) - low;
    int32_t start = (axis == WR_X ? near.right : near.bottom) - 1;
    int32_t end = axis == WR_X ? far.left : far.top;
    int32_t window_size = axis == WR_X ? WR_BOUNDARY_ROW_COUNT : WR_BOUNDARY_COLUMN_COUNT;
    bool does_window_fit =
        axis == WR_X ? floor->height >= window_size
                     : start >= WR_BOUNDARY_DEPTH - 1 && end + WR_BOUNDARY_DEPTH <= floor->height;
    if (count <= 0 || !does_window_fit) {
        return false;
    }
    int32_t candidate_count = WR_MIN(count, window_size - 2);
    int32_t first =
        low + (int32_t)wr_random_index(seed << 32, (uint32_t)(count - candidate_count + 1));
    int32_t limit = axis == WR_X ? floor->height : ((first - 1) | 63) + 1;
    int32_t origin = WR_MIN(first - 1, limit - window_size);
    unsigned offsets =
        ((1U << candidate_count) - 1) << (first - origin) & ((1U << (window_size - 1)) - 2);
    uint64_t boundaries = axis == WR_X ? wr_gather_column_boundaries(floor, origin, start, end)
                                       : wr_gather_row_boundaries(floor, origin, start, end);

    /* A passage stops at the first floor tile in it or beside it. `hits` has the stops in it. */
    uint64_t stops = boundaries << 1 | boundaries | boundaries >> 1;
    uint64_t hits = boundaries & ~(stops << 16 | stops << 32 | stops << 48);
    unsigned straight_wall_offsets =
        offsets & wr_get_offsets_set_on_both_sides(hits & boundaries << 1 & boundaries >> 1);
    offsets &=
        straight_wall_offsets |
        (wr_get_offsets_set_on_both_sides(hits) &
         -(unsigned)((straight_wall_offsets == 0) & !(is_strict & (candidate_count < count))));
    if (!offsets) {
        return false;
    }
    int offset = wr_choose_set_bit(offsets, seed);
    start -= wr_find_lowest_bit(hits >> offset & WR_EVERY_DEPTH) / 16;
    end += wr_find_lowest_bit(hits >> (8 + offset) & WR_EVERY_DEPTH) / 16;
    int32_t position = origin + offset;
    *passage = axis == WR_X ? (wr_rect){start, position, end + 1, position + 1}
                            : (wr_rect){position, start, position + 1, end + 1};
    return axis == WR_X ? start >= near.left && end < far.right
                        : start >= near.top && end < far.bottom;
}

/* Like wr_find_crossing where `near` and `far` are entirely floor, so that no tile needs reading.
 * `*passage` receives only the tiles in the gap. Returns false if the rectangles do not face each
 * other. */
[[nodiscard]] static inline bool wr_find_crossing_between_rects(wr_rect near, wr_rect far,
                                                                wr_axis axis, wr_seed seed,
                                                                wr_rect *passage) {
    wr_rect overlap = wr_intersect_rects(near, far);
    int32_t low = axis == WR_X ? overlap.top : overlap.left;
    int32_t count = (axis == WR_X ? overlap.bottom : overlap.right) - low;
    int32_t margin = count > 2;
    int32_t position =
        low + margin + (int32_t)wr_random_index(seed, (uint32_t)WR_MAX(count - 2 * margin, 0));
    *passage = axis == WR_X ? (wr_rect){near.right, position, far.left, position + 1}
                            : (wr_rect){position, near.bottom, position + 1, far.top};
    return count > 0;
}

#endif
