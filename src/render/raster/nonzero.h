/* Fills rings by the exact nonzero rule, on 16 scanlines per row of pixels. The contours of a glyph
 * overlap and share edges, where wr_coverage_add_ring would count a pixel's coverage twice. */
#ifndef WR_RENDER_RASTER_NONZERO_H
#define WR_RENDER_RASTER_NONZERO_H

#include "render/raster/stroke.h"

/* Adds to `coverage` the area of `count` `rings` whose winding number is not 0. Returns false if
 * allocation in `scratch` fails. */
[[nodiscard]] bool wr_add_nonzero_area(wr_coverage *coverage, const wr_polyline *rings,
                                       size_t count, wr_arena *scratch);

#endif
