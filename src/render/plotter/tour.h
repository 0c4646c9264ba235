/* Orders polylines so that a plotter travels little with its pen up. */
#ifndef WR_RENDER_PLOTTER_TOUR_H
#define WR_RENDER_PLOTTER_TOUR_H

#include "render/plotter/strokes.h"

/* A range of at least two points in a shared array. */
typedef struct wr_pen_polyline {
    uint32_t first_point, point_count;
    uint32_t group;
} wr_pen_polyline;

/* Calls `emit` with `user` once for each of the `count` `polylines`, which refer to `points`, in
 * a short tour from `*pen_position`. A polyline may be reversed, and a closed one may
 * start at any vertex; both modify `points`. Stores the last point emitted in `*pen_position`.
 * Returns false if allocation or `emit` fails. */
[[nodiscard]] bool wr_tour_polylines(const wr_pen_polyline *polylines, size_t count,
                                     wr_point *points, wr_point *pen_position, wr_arena *scratch,
                                     wr_polyline_callback *emit, void *user);

#endif
