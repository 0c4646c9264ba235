/* Primitives so thin or small that each pixel's coverage is computed directly, which is several
 * times faster than filling an outline. Points and sizes are in pixels. */
#ifndef WR_RENDER_RASTER_HAIRLINE_H
#define WR_RENDER_RASTER_HAIRLINE_H

#include "render/raster/stroke.h"

/* A hairline is so thin that its caps and joins are invisible. A single segment has no joins and
 * may be wider, but under one pixel, so that a one-pixel line keeps its square caps. */
constexpr double WR_MAX_HAIRLINE_WIDTH = 0.95;
constexpr double WR_MAX_JOINED_HAIRLINE_WIDTH = 0.65;

/* Returns whether `polyline`, stroked at `width`, is thin enough for wr_paint_hairline. */
static inline bool wr_is_hairline(wr_polyline polyline, double width) {
    return width <= (polyline.count == 2 ? WR_MAX_HAIRLINE_WIDTH : WR_MAX_JOINED_HAIRLINE_WIDTH);
}

/* Paints `polyline` on `raster`; wr_is_hairline must hold for it and `width`. */
void wr_paint_hairline(const warren_raster *raster, wr_polyline polyline, double width,
                       wr_packed_color packed_color);

/* Paints a disc on `raster`. `radius` must be at most WARREN_LARGEST_DOT. */
void wr_paint_dot(const warren_raster *raster, wr_point center, double radius,
                  wr_packed_color packed_color);

#endif
