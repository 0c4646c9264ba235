/* Small convex quadrilaterals, such as the houses of a town, painted directly from each pixel's
 * distances to their sides. That needs no coverage buffer and almost no branches. */
#ifndef WR_RENDER_RASTER_QUAD_H
#define WR_RENDER_RASTER_QUAD_H

#include "render/raster/hairline.h"

/* In pixels. The cost grows with the area, so a larger shape is faster to fill by its edges. */
constexpr double WR_MAX_QUAD_SIDE = 20;

typedef struct wr_quad_paint {
    wr_packed_color fill, stroke; /* An opacity of 0 paints nothing. */
    double width;                 /* In pixels; at most WR_MAX_JOINED_HAIRLINE_WIDTH. */
} wr_quad_paint;

/* Fills and strokes `ring` on `raster` and returns true, if it is a closed convex ring of three or
 * four points within WR_MAX_QUAD_SIDE. Otherwise paints nothing and returns false. */
[[nodiscard]] bool wr_try_paint_quad(const warren_raster *raster, wr_polyline ring,
                                     const wr_quad_paint *paint);

#endif
