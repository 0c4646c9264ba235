/* Anti-aliased polygon filling by signed-area accumulation, as in libart and FreeType. An edge
 * is recorded only in the pixels that it crosses, and a bitmap marks those, so the cost of a set
 * of rings is proportional to their perimeter however far apart they lie. The coverages of
 * overlapping rings add up, to at most one pixel: that is the nonzero rule, except in pixels
 * that two edges cross. */
#ifndef WR_RENDER_RASTER_COVERAGE_H
#define WR_RENDER_RASTER_COVERAGE_H

#include "base/bitmap.h"
#include "geometry/point.h"
#include "render/raster/blend.h"

typedef struct wr_coverage {
    const warren_raster *raster;
    /* For each pixel, the sum of `delta` + `deficit` * 2^16 over its edges. `delta` is added to the
     * coverage of every pixel to its right, and `delta` - `deficit` to its own. */
    uint32_t *cells;
    size_t stride;     /* The row length of `cells`, a whole number of groups. */
    wr_bitmap touched; /* One bit for each group of WR_LANE_COUNT pixels. */
    wr_box bounds;     /* The bounds of the rings added so far. */
} wr_coverage;

/* Initializes `coverage` for `raster`, with buffers in `arena`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_coverage_init(wr_coverage *coverage, const warren_raster *raster,
                                    wr_arena *arena);

/* Accumulates the ring of `count` `points`, which are in pixels and may lie outside the raster. */
void wr_coverage_add_ring(wr_coverage *coverage, const wr_point *points, size_t count);

/* Accumulates a rectangle of `height` subpixels within row `y`, between the subpixels `left` and
 * `right`, which must be in the raster. The caller extends `coverage->bounds`. */
void wr_coverage_add_span(const wr_coverage *coverage, int32_t y, int32_t left, int32_t right,
                          int32_t height);

/* Blends `packed_color` into the raster by the accumulated coverage, and clears that. */
void wr_coverage_paint(wr_coverage *coverage, wr_packed_color packed_color);

/* Blends `word` into `count` consecutive pixels at `words` by `alpha`. */
void wr_paint_run(uint32_t *words, size_t count, uint32_t word, uint32_t alpha);

#endif
