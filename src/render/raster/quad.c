#include "render/raster/quad.h"

#include "map/tree.h"

/* Each lane describes one side. The distance of a pixel's centre inside it is a linear function,
 * measured along the axis nearest to its normal. */
typedef struct quad_sides {
    wr_float_lanes per_column, per_row;
    wr_float_lanes origins;     /* The distances of the first pixel. */
    wr_float_lanes half_widths; /* Of the stroke, along the same axes. */
} quad_sides;

static wr_float_lanes rotate_lanes(wr_float_lanes lanes) {
    return __builtin_shufflevector(lanes, lanes, 1, 2, 3, 0);
}

/* Sets `*sides` for the corners `xs`, `ys`, which are relative to the centre of the first pixel.
 * Returns false if the ring is not convex. */
[[nodiscard]] static bool measure_sides(wr_float_lanes xs, wr_float_lanes ys, double stroke_width,
                                        quad_sides *sides) {
    constexpr float MIN_EXTENT = 1e-4F;
    constexpr float SQRT2_MINUS_1 = 0.41421356F;
    wr_float_lanes dx = rotate_lanes(xs) - xs, dy = rotate_lanes(ys) - ys;
    wr_float_lanes turns = dx * rotate_lanes(dy) - dy * rotate_lanes(dx);
    bool turns_right = wr_is_any_lane_set(turns > 0);
    if (turns_right == wr_is_any_lane_set(turns < 0)) {
        return false;
    }
    wr_float_lanes extents = wr_max_floats(wr_max_floats(dx, -dx), wr_max_floats(dy, -dy));
    wr_lane_mask is_side = extents > MIN_EXTENT; /* A triangle's fourth side has no length. */
    wr_float_lanes scales = (float)(2 * turns_right - 1) /
                            wr_select_floats(is_side, extents, wr_broadcast_float(INFINITY));
    sides->per_column = -dy * scales;
    sides->per_row = dx * scales;
    sides->origins = wr_select_floats(is_side, -(sides->per_column * xs + sides->per_row * ys),
                                      wr_broadcast_float(2));
    /* The factor is within 2% of the ratio of a side's length to its extent. */
    wr_float_lanes slopes = sides->per_column * sides->per_row;
    sides->half_widths = (float)(stroke_width / 2) * (1 + SQRT2_MINUS_1 * slopes * slopes);
    return true;
}

/* Returns the coverage of four pixels, from their `distances` to each side less `offsets`. Opposite
 * sides bound a strip, and the two strips are taken to be independent. */
static inline wr_float_lanes get_coverages(const wr_float_lanes distances[static 4],
                                           wr_float_lanes offsets) {
    const wr_float_lanes one = wr_broadcast_float(1), zero = {0};
    wr_float_lanes strips[2];
    for (int i = 0; i < 2; i++) {
        strips[i] = wr_max_floats(wr_min_floats(distances[i] + offsets[i], one) +
                                      wr_min_floats(distances[i + 2] + offsets[i + 2], one) - one,
                                  zero);
    }
    return strips[0] * strips[1];
}

/* Paints a column of four-pixel groups, from column `x` of `pixels` downwards. `has_stroke` is a
 * constant at each call, so that each case compiles to its own loop. */
static inline void paint_column(const warren_raster *raster, wr_rect pixels, int32_t x,
                                const quad_sides *sides, wr_quad_paint paint, bool has_stroke) {
    const size_t width = raster->width, count = width - (size_t)x;
    const wr_float_lanes columns = (float)(x - pixels.left) + WR_LANE_INDICES;
    const wr_float_lanes half = wr_broadcast_float(0.5F);
    wr_float_lanes distances[4];
    for (int i = 0; i < 4; i++) {
        distances[i] = sides->origins[i] + sides->per_column[i] * columns;
    }
    uint32_t *words = raster->words + (size_t)pixels.top * width + x;
    for (int32_t y = pixels.top; y < pixels.bottom; y++, words += width) {
        wr_float_lanes outer =
            get_coverages(distances, has_stroke ? half + sides->half_widths : half);
        wr_float_lanes inner =
            has_stroke ? get_coverages(distances, half - sides->half_widths) : outer;
        wr_blend_into(words, count, paint.fill.word,
                      wr_round_to_words((outer + inner) * ((float)paint.fill.opacity / 2)));
        if (has_stroke) {
            wr_blend_into(words, count, paint.stroke.word,
                          wr_round_to_words((outer - inner) * (float)paint.stroke.opacity));
        }
        for (int i = 0; i < 4; i++) {
            distances[i] += sides->per_row[i];
        }
    }
}

bool wr_try_paint_quad(const warren_raster *raster, wr_polyline ring, const wr_quad_paint *paint) {
    if (!ring.is_closed || ring.count < 3 || ring.count > 4) {
        return false;
    }
    const wr_point corners[] = {ring.points[0], ring.points[1], ring.points[2],
                                ring.points[ring.count - 1]};
    wr_box box = WR_EMPTY_BOX;
    for (size_t i = 0; i < WR_COUNT_OF(corners); i++) {
        box = wr_extend_box(box, corners[i]);
    }
    if (!(wr_get_longer_side(box) <= WR_MAX_QUAD_SIDE)) {
        return false;
    }
    double width = paint->stroke.opacity ? paint->width : 0;
    box = wr_inflate_box(box, (1 + width) / 2);
    wr_rect pixels = {wr_round_within(box.left, 0, (int32_t)raster->width),
                      wr_round_within(box.top, 0, (int32_t)raster->height),
                      wr_round_within(box.right, 0, (int32_t)raster->width),
                      wr_round_within(box.bottom, 0, (int32_t)raster->height)};
    if (pixels.left == pixels.right || pixels.top == pixels.bottom) {
        return true;
    }
    wr_float_lanes xs, ys;
    for (int i = 0; i < WR_LANE_COUNT; i++) {
        xs[i] = (float)(corners[i].x - (pixels.left + 0.5));
        ys[i] = (float)(corners[i].y - (pixels.top + 0.5));
    }
    quad_sides sides;
    if (!measure_sides(xs, ys, width, &sides)) {
        return false;
    }
    for (int32_t x = pixels.left; x < pixels.right; x += WR_LANE_COUNT) {
        if (width > 0) {
            paint_column(raster, pixels, x, &sides, *paint, true);
        } else {
            paint_column(raster, pixels, x, &sides, *paint, false);
        }
    }
    return true;
}
