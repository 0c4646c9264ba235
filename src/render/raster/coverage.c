#include "render/raster/coverage.h"

#include <stdlib.h>

/* A position in fixed point, WR_FULL_COVERAGE units per pixel, so that a ring's deltas cancel
 * exactly in each row. */
typedef struct subpixel_point {
    int32_t x, y;
} subpixel_point;

constexpr int SUBPIXEL_MASK = WR_FULL_COVERAGE - 1;
constexpr int DEFICIT_SHIFT = 16;
constexpr int SLOPE_BITS = 22;
constexpr int SLOPE_UNIT = 1 << SLOPE_BITS;

bool wr_coverage_init(wr_coverage *coverage, const warren_raster *raster, wr_arena *arena) {
    size_t group_count = (raster->width + WR_LANE_COUNT - 1) / WR_LANE_COUNT;
    *coverage =
        (wr_coverage){raster, .stride = group_count * WR_LANE_COUNT, .bounds = WR_EMPTY_BOX};
    coverage->cells =
        wr_allocate_zeroed(arena, raster->height, coverage->stride * sizeof *coverage->cells);
    return coverage->cells &&
           wr_bitmap_init(&coverage->touched, arena, (int32_t)group_count, (int32_t)raster->height);
}

typedef struct coverage_row {
    uint32_t *cells;
    uint64_t *touched;
} coverage_row;

static coverage_row get_row(const wr_coverage *coverage, int32_t y) {
    return (coverage_row){coverage->cells + (size_t)y * coverage->stride,
                          wr_bitmap_get_row(&coverage->touched, y)};
}

/* Accumulates the part of an edge within one pixel of `row`: its midpoint is at subpixel `x`,
 * and its signed height is `delta`. */
static inline void accumulate_in_pixel(coverage_row row, int32_t x, int32_t delta) {
    uint32_t column = (uint32_t)x >> WR_COVERAGE_BITS, group = column / WR_LANE_COUNT;
    int32_t deficit = (delta * (x & SUBPIXEL_MASK) + WR_FULL_COVERAGE / 2) >> WR_COVERAGE_BITS;
    row.cells[column] += (uint32_t)delta + ((uint32_t)deficit << DEFICIT_SHIFT);
    row.touched[group / 64] |= (uint64_t)1 << (group % 64);
}

/* Accumulates the part of a shallow edge within `row`, between subpixels `from` and `to`.
 * `delta` is its signed height, and `slope` its height per SLOPE_UNIT subpixels. */
static inline void accumulate_in_row(coverage_row row, int32_t from, int32_t to, int32_t delta,
                                     int32_t slope) {
    int32_t left = WR_MIN(from, to), right = WR_MAX(from, to);
    int32_t x = left, accumulated = 0;
    for (int32_t pixel_end = (x | SUBPIXEL_MASK) + 1; pixel_end < right;
         x = pixel_end, pixel_end += WR_FULL_COVERAGE) {
        int32_t reached = (pixel_end - left) * slope >> SLOPE_BITS;
        accumulate_in_pixel(row, (x + pixel_end) >> 1, reached - accumulated);
        accumulated = reached;
    }
    accumulate_in_pixel(row, (x + right) >> 1, delta - accumulated);
}

/* Accumulates an edge that lies within the clip box. A steep edge is treated as vertical within
 * each row, which preserves its area and is much faster. */
static inline void add_edge(const wr_coverage *coverage, subpixel_point from, subpixel_point to) {
    if (from.y == to.y) {
        return;
    }
    bool is_downward = from.y < to.y;
    int32_t sign = is_downward ? 1 : -1;
    subpixel_point top = is_downward ? from : to, bottom = is_downward ? to : from;
    int32_t dx = bottom.x - top.x, dy = bottom.y - top.y;
    /* It is truncated, so that x cannot pass the end of the edge. */
    int64_t inverse_slope = (int64_t)dx * SLOPE_UNIT / dy;
    size_t width = coverage->stride, stride = coverage->touched.stride;
    coverage_row row = get_row(coverage, top.y >> WR_COVERAGE_BITS);
    int32_t end = WR_FULL_COVERAGE - (top.y & SUBPIXEL_MASK);
    if (abs(dx) <= dy) {
        for (int32_t y = 0; y < dy; y = end, end += WR_FULL_COVERAGE) {
            int32_t next = WR_MIN(end, dy);
            int32_t x = top.x + (int32_t)(inverse_slope * (y + next) >> (SLOPE_BITS + 1));
            accumulate_in_pixel(row, x, sign * (next - y));
            row = (coverage_row){row.cells + width, row.touched + stride};
        }
        return;
    }
    int32_t slope = wr_round_to_int((double)(sign * dy) * SLOPE_UNIT / abs(dx));
    for (int32_t y = 0, x = top.x; y < dy; y = end, end += WR_FULL_COVERAGE) {
        int32_t next = WR_MIN(end, dy);
        int32_t reached = top.x + (int32_t)(inverse_slope * next >> SLOPE_BITS);
        accumulate_in_row(row, x, reached, sign * (next - y), slope);
        x = reached;
        row = (coverage_row){row.cells + width, row.touched + stride};
    }
}

static subpixel_point to_subpixel(wr_point point) {
    return (subpixel_point){wr_round_to_int(point.x * WR_FULL_COVERAGE),
                            wr_round_to_int(point.y * WR_FULL_COVERAGE)};
}

/* Returns the raster's bounds, less one subpixel on the right so that every edge is in some
 * pixel. */
static wr_box get_clip_box(const wr_coverage *coverage) {
    return (wr_box){0, 0, coverage->raster->width - 1.0 / WR_FULL_COVERAGE,
                    coverage->raster->height};
}

static subpixel_point to_clamped_subpixel(wr_box clip_box, wr_point point) {
    return to_subpixel(
        (wr_point){wr_clamp(point.x, 0, clip_box.right), wr_clamp(point.y, 0, clip_box.bottom)});
}

/* Accumulates `edge`, which may leave the raster. A part to the left of the raster is moved to
 * its left side, and a part to the right is dropped. */
static void add_clipped_edge(const wr_coverage *coverage, wr_segment edge) {
    wr_box clip_box = get_clip_box(coverage);
    wr_point ends[] = {edge.from, edge.to};
    for (int i = 0; i < 2; i++) {
        double y = wr_clamp(ends[i].y, 0, clip_box.bottom);
        if (y != ends[i].y) {
            if (!wr_spans_scanline(edge, y)) {
                return;
            }
            ends[i] = (wr_point){wr_get_scanline_x(edge, y), y};
        }
    }
    if (ends[0].x >= clip_box.right && ends[1].x >= clip_box.right) {
        return;
    }
    wr_point offset = wr_subtract_points(ends[1], ends[0]);
    subpixel_point clipped[2];
    for (int i = 0; i < 2; i++) {
        double x = wr_clamp(ends[i].x, 0, clip_box.right);
        double t = x == ends[i].x ? i : wr_clamp((x - ends[0].x) / offset.x, 0, 1);
        clipped[i] = to_clamped_subpixel(
            clip_box, (wr_point){x, t == 1 ? ends[1].y : ends[0].y + t * offset.y});
    }
    if (ends[0].x < 0) {
        add_edge(coverage, to_clamped_subpixel(clip_box, ends[0]), clipped[0]);
    }
    add_edge(coverage, clipped[0], clipped[1]);
    if (ends[1].x < 0) {
        add_edge(coverage, clipped[1], to_clamped_subpixel(clip_box, ends[1]));
    }
}

void wr_coverage_add_ring(wr_coverage *coverage, const wr_point *points, size_t count) {
    wr_box box = WR_EMPTY_BOX, clip_box = get_clip_box(coverage);
    for (size_t i = 0; i < count; i++) {
        box = wr_extend_box(box, points[i]);
    }
    if (!wr_do_boxes_intersect(box, clip_box)) {
        return;
    }
    coverage->bounds = wr_unite_boxes(coverage->bounds, box);
    if (box.left >= 0 && box.top >= 0 && box.right <= clip_box.right &&
        box.bottom <= clip_box.bottom) {
        subpixel_point from = to_subpixel(points[count - 1]);
        for (size_t i = 0; i < count; i++) {
            subpixel_point to = to_subpixel(points[i]);
            add_edge(coverage, from, to);
            from = to;
        }
        return;
    }
    for (size_t i = 0, previous = count - 1; i < count; previous = i++) {
        add_clipped_edge(coverage, (wr_segment){points[previous], points[i]});
    }
}

void wr_coverage_add_span(const wr_coverage *coverage, int32_t y, int32_t left, int32_t right,
                          int32_t height) {
    coverage_row row = get_row(coverage, y);
    accumulate_in_pixel(row, left, height);
    accumulate_in_pixel(row, right, -height);
}

void wr_paint_run(uint32_t *words, size_t count, uint32_t word, uint32_t alpha) {
    if (alpha == WR_FULL_COVERAGE) {
        for (size_t i = 0; i < count; i++) {
            words[i] = word;
        }
        return;
    }
    for (size_t i = 0; i < count; i += WR_LANE_COUNT) {
        wr_blend_into(&words[i], count - i, word, wr_broadcast_word(alpha));
    }
}

/* Returns the blend factors of `packed_color` for signed `coverages`. */
static inline wr_word_lanes get_alphas(wr_int_lanes coverages, wr_packed_color packed_color) {
    wr_int_lanes magnitudes;
    for (int i = 0; i < WR_LANE_COUNT; i++) {
        magnitudes[i] = WR_MIN(abs(coverages[i]), WR_FULL_COVERAGE);
    }
    return (wr_word_lanes)magnitudes * packed_color.opacity >> WR_COVERAGE_BITS;
}

/* Returns the coverages of the group at `cells`, and clears it. `*carry` holds in every lane the
 * coverage to the left of the group, and receives that to its right. */
static inline wr_int_lanes take_coverages(uint32_t *cells, wr_int_lanes *carry) {
    const wr_int_lanes zero = {0};
    wr_word_lanes packed = wr_load_words(cells);
    wr_store_words(cells, (wr_word_lanes)zero);
    wr_int_lanes sums = (wr_int_lanes)(packed << DEFICIT_SHIFT) >> DEFICIT_SHIFT;
    wr_int_lanes deficits = (wr_int_lanes)(packed - (wr_word_lanes)sums) >> DEFICIT_SHIFT;
    sums += __builtin_shufflevector(zero, sums, 3, 4, 5, 6);
    sums += __builtin_shufflevector(zero, sums, 2, 3, 4, 5) + *carry;
    *carry = __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
    return sums - deficits;
}

/* Paints and clears row `y`, between two word indices of the bitmap. Coverage is constant
 * between touched groups. */
static void paint_row(const wr_coverage *coverage, int32_t y, size_t first_word, size_t last_word,
                      wr_packed_color packed_color) {
    coverage_row row = get_row(coverage, y);
    size_t width = coverage->raster->width, next_x = 0;
    uint32_t *words = coverage->raster->words + (size_t)y * width;
    wr_int_lanes carry = {0};
    for (size_t word = first_word; word <= last_word; word++) {
        for (uint64_t bits = row.touched[word]; bits; bits &= bits - 1) {
            size_t x = (word * 64 + (size_t)wr_find_lowest_bit(bits)) * WR_LANE_COUNT;
            if ((x > next_x) & (carry[0] != 0)) {
                wr_paint_run(words + next_x, x - next_x, packed_color.word,
                             get_alphas(carry, packed_color)[0]);
            }
            wr_blend_into(&words[x], width - x, packed_color.word,
                          get_alphas(take_coverages(&row.cells[x], &carry), packed_color));
            next_x = x + WR_LANE_COUNT;
        }
        row.touched[word] = 0;
    }
    if (carry[0] != 0 && next_x < width) {
        wr_paint_run(words + next_x, width - next_x, packed_color.word,
                     get_alphas(carry, packed_color)[0]);
    }
}

void wr_coverage_paint(wr_coverage *coverage, wr_packed_color packed_color) {
    constexpr size_t SUBPIXELS_PER_WORD = (size_t)WR_FULL_COVERAGE * WR_LANE_COUNT * 64;
    wr_box clip_box = get_clip_box(coverage), bounds = coverage->bounds;
    subpixel_point low = to_clamped_subpixel(clip_box, (wr_point){bounds.left, bounds.top});
    subpixel_point high = to_clamped_subpixel(clip_box, (wr_point){bounds.right, bounds.bottom});
    for (int32_t y = low.y >> WR_COVERAGE_BITS; y * WR_FULL_COVERAGE < high.y; y++) {
        paint_row(coverage, y, (size_t)low.x / SUBPIXELS_PER_WORD,
                  (size_t)high.x / SUBPIXELS_PER_WORD, packed_color);
    }
    coverage->bounds = WR_EMPTY_BOX;
}
