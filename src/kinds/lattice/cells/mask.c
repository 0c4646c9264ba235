/* Traces the outline of a maze from an image. */
#include "base/color.h"
#include "base/number.h"
#include "geometry/cells.h"
#include "geometry/clip.h"
#include "kinds/lattice/cells/cells.h"
#include "kinds/lattice/geometry.h"

/* A finer mask is reduced to about this many pixels across a cell before it is traced. */
constexpr double PIXELS_PER_CELL = 6;

/* An island or hole of less area, in cells, is noise. */
constexpr double MIN_RING_AREA = 0.5;

/* The greatest fraction of the dark area that may be discarded as noise. */
constexpr double MAX_NOISE_FRACTION = 0.05;

/* The outline is smoothed by the lesser of these: enough to remove the steps between pixels, but
 * never so much that a coarse mask loses its corners. */
constexpr double SMOOTHING_IN_PIXELS = 1.1;
constexpr double SMOOTHING_IN_CELLS = 0.2;

/* Returns whether `color`, composited over white, is nearer to black than to white. */
static bool is_dark(warren_color color) {
    uint32_t luma = 299 * (color >> 24) + 587 * (color >> 16 & 0xff) + 114 * (color >> 8 & 0xff);
    return (255000 - luma) * (color & 0xff) > 255000 * 255 / 2;
}

/* Stores the dark pixels of `image` in `*mask`. Returns false if allocation fails. */
[[nodiscard]] static bool read_image(const wr_image *image, wr_arena *arena, wr_bitmap *mask) {
    if (!wr_bitmap_init(mask, arena, (int32_t)image->width, (int32_t)image->height)) {
        return false;
    }
    const uint8_t *pixel = image->pixels;
    for (int32_t y = 0; y < mask->height; y++) {
        for (int32_t x = 0; x < mask->width; x++, pixel += 4) {
            if (is_dark(wr_load_color(pixel))) {
                wr_bitmap_set_bit(mask, x, y);
            }
        }
    }
    return true;
}

/* Returns the number of set bits of `mask` in the square of `side` bits at (`left`, `top`). */
static int64_t count_block(const wr_bitmap *mask, int32_t left, int32_t top, int32_t side) {
    int64_t count = 0;
    for (int32_t y = top; y < WR_MIN(top + side, mask->height); y++) {
        for (int32_t x = left; x < WR_MIN(left + side, mask->width); x++) {
            count += wr_bitmap_get_bit(mask, x, y);
        }
    }
    return count;
}

/* Stores in `*reduced` one bit for each square of `side` bits of `mask`, set if at least half of
 * them are. Returns false if allocation fails. */
[[nodiscard]] static bool reduce_mask(const wr_bitmap *mask, int32_t side, wr_arena *arena,
                                      wr_bitmap *reduced) {
    if (!wr_bitmap_init(reduced, arena, (mask->width + side - 1) / side,
                        (mask->height + side - 1) / side)) {
        return false;
    }
    for (int32_t y = 0; y < reduced->height; y++) {
        for (int32_t x = 0; x < reduced->width; x++) {
            if (2 * count_block(mask, x * side, y * side, side) >= (int64_t)side * side) {
                wr_bitmap_set_bit(reduced, x, y);
            }
        }
    }
    return true;
}

/* Stores in `*result` the points of `ring` that keep it within `tolerance`, by the algorithm of
 * Douglas and Peucker. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool simplify_ring(const wr_workspace *workspace, const wr_ring *ring,
                                        double tolerance, wr_ring *result) {
    wr_point *points = WR_NEW(workspace->scratch, wr_point, ring->count);
    uint32_t *pending_ends = WR_NEW(workspace->scratch, uint32_t, ring->count);
    if (!points || !pending_ends) {
        return false;
    }
    *result = (wr_ring){points, 0, ring->is_hole};
    pending_ends[0] = ring->count;
    for (uint32_t start = 0, pending_count = 1; pending_count > 0;) {
        uint32_t end = pending_ends[pending_count - 1], farthest = start;
        wr_segment chord = {ring->points[start], ring->points[end % ring->count]};
        double max_distance = tolerance;
        for (uint32_t i = start + 1; i < end; i++) {
            double distance = wr_get_segment_distance(chord, ring->points[i]);
            farthest = distance > max_distance ? i : farthest;
            max_distance = WR_MAX(max_distance, distance);
        }
        if (!wr_workspace_consume_budget(workspace, end - start)) {
            return false;
        }
        if (farthest > start) {
            pending_ends[pending_count++] = farthest;
        } else {
            points[result->count++] = chord.from;
            start = end;
            pending_count--;
        }
    }
    return true;
}

/* Stores in `*outline` the shape `traced`, which is in cells, smoothed by `tolerance` and without
 * its noise. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool clean_outline(const wr_workspace *workspace, const wr_shape *traced,
                                        double tolerance, wr_shape *outline) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(traced, &storage);
    wr_ring *rings = WR_NEW(workspace->scratch, wr_ring, polygon->ring_count);
    uint32_t ring_count = 0;
    for (uint32_t i = 0; rings && i < polygon->ring_count; i++) {
        const wr_ring *ring = &polygon->rings[i];
        if (fabs(wr_get_ring_area(ring->points, ring->count)) >= MIN_RING_AREA &&
            !simplify_ring(workspace, ring, tolerance, &rings[ring_count++])) {
            return false;
        }
    }
    wr_workspace temporary = wr_get_scratch_workspace(workspace);
    return rings && wr_repair_polygon(&temporary, &(wr_polygon){rings, ring_count}, outline) &&
           wr_copy_shape(workspace->arena, outline, outline);
}

bool wr_trace_mask(wr_layout *layout, const wr_element *maze, double cell_count,
                   wr_shape *outline) {
    const wr_file *file = wr_get_file(maze, WR_P_MASK);
    wr_span span = wr_get_property_span(maze, WR_P_MASK);
    const wr_image *image = file->root->image;
    wr_bitmap mask, reduced;
    if (!wr_consume_budget(layout, maze, (int64_t)image->width * image->height) ||
        !read_image(image, &layout->scratch, &mask)) {
        return false;
    }
    double dark_count = (double)count_block(&mask, 0, 0, WR_MAX(mask.width, mask.height));
    if (dark_count == 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, span,
                          "the mask '%s' has no dark pixels; draw the maze's shape in black, on "
                          "white or on transparency",
                          file->path);
    }
    double pixel_size = sqrt(cell_count / dark_count);
    int32_t block_side = (int32_t)WR_MAX(1, 1 / (pixel_size * PIXELS_PER_CELL));
    double block_size = pixel_size * block_side;
    wr_workspace temporary = {&layout->scratch, &layout->scratch, &layout->budget};
    wr_shape shape;
    if (!reduce_mask(&mask, block_side, &layout->scratch, &reduced) ||
        !wr_make_shape_from_bitmap(&layout->scratch, &reduced, 0, 0, &shape) ||
        !wr_trace_outline(&temporary, &shape, &shape) ||
        !wr_transform_shape(&layout->scratch, &shape, (wr_point){block_size, 0},
                            wr_scale_point((wr_point){shape.box.left, shape.box.top}, -block_size),
                            &shape) ||
        !clean_outline(&(wr_workspace){layout->arena, &layout->scratch, &layout->budget}, &shape,
                       WR_MIN(SMOOTHING_IN_PIXELS * block_size, SMOOTHING_IN_CELLS), outline)) {
        return wr_fail_geometry(layout, maze);
    }
    /* Smoothing moves the outline a little, so a few cells of area are lost from any mask. */
    double area = wr_get_shape_area(outline);
    return (area > 0 && area >= cell_count * (1 - MAX_NOISE_FRACTION) - sqrt(cell_count)) ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE, span,
                      "%s%% of the dark area of the mask '%s' is in specks or lines finer than a "
                      "cell; use solid shapes, or a larger 'size'",
                      wr_format_number(round(100 - 100 * area / cell_count)).text, file->path);
}
