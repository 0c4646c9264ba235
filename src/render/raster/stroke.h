/* Converting polylines to filled outlines. Points and widths are in pixels. */
#ifndef WR_RENDER_RASTER_STROKE_H
#define WR_RENDER_RASTER_STROKE_H

#include "render/raster/coverage.h"

/* A sequence of points, of which no two consecutive ones are equal. */
typedef struct wr_polyline {
    const wr_point *points;
    size_t count;
    bool is_closed;
} wr_polyline;

typedef struct wr_stroker {
    wr_arena *arena;
    wr_coverage *coverage;
    bool failed; /* An allocation failed. */

    /* Private to stroke.c. */
    double half_width;
    bool is_sharp;
    wr_point arc_step;
    WR_ARRAY(wr_point) outline;
} wr_stroker;

/* Sets the `width` of later strokes, and square caps with mitred joins if `is_sharp`, or else
 * round ones. */
void wr_set_stroke_style(wr_stroker *stroker, double width, bool is_sharp);

/* Adds the outline of the stroke along `polyline` to `stroker->coverage`. */
void wr_stroke_polyline(wr_stroker *stroker, wr_polyline polyline);

#endif
