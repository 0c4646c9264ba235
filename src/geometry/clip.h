/* Boolean operations and cuts on shapes of any kind. A result is a box or a valid polygon, may be
 * empty or have several components (see wr_append_components), and may alias an operand. Functions
 * return false if allocation fails or the budget is exhausted. */
#ifndef WR_GEOMETRY_CLIP_H
#define WR_GEOMETRY_CLIP_H

#include "geometry/measure.h"

/* Stores in `*result` the intersection of `a` and `b`. */
[[nodiscard]] bool wr_intersect_shapes(const wr_workspace *workspace, const wr_shape *a,
                                       const wr_shape *b, wr_shape *result);

/* Stores in `*result` the part of `shape` that is in none of the `count` `others`. */
[[nodiscard]] bool wr_subtract_shapes(const wr_workspace *workspace, const wr_shape *shape,
                                      const wr_shape *others, size_t count, wr_shape *result);

/* Stores in `*result` the union of `count` `shapes`. */
[[nodiscard]] bool wr_unite_shapes(const wr_workspace *workspace, const wr_shape *shapes,
                                   size_t count, wr_shape *result);

/* Cuts `shape` along the line through `line_point` with the unit vector `normal`. `sides[1]`
 * receives the side that `normal` points to, and `sides[0]` the other. */
[[nodiscard]] bool wr_cut_by_line(const wr_workspace *workspace, const wr_shape *shape,
                                  wr_point line_point, wr_point normal, wr_shape sides[2]);

/* Clips a convex ring of `count` `points` to the half-plane that `normal` points into from
 * `line_point`. Points within `tolerance` of the line count as on it. Writes at most `count` + 1
 * points to `clipped` and returns their number, or 0 if no area is left. */
size_t wr_clip_convex_ring(const wr_point *points, size_t count, wr_point line_point,
                           wr_point normal, double tolerance, wr_point *clipped);

/* Cuts `shape` along the polyline of `count` points `path`, and appends each connected piece to
 * `pieces`. The path may start and end outside the shape or on its outline. Sections that separate
 * nothing have no effect. */
[[nodiscard]] bool wr_cut_by_path(const wr_workspace *workspace, const wr_shape *shape,
                                  const wr_point *path, size_t count, wr_shapes *pieces);

/* Like wr_cut_by_path, for a path inside `shape` between the outline points `from` and `to`. The
 * path is straight if `bend` is NULL, and otherwise passes through `*bend`. */
[[nodiscard]] bool wr_cut_by_chord(const wr_workspace *workspace, const wr_shape *shape,
                                   wr_hit from, const wr_point *bend, wr_hit to, wr_shapes *pieces);

/* Like wr_cut_by_path, for a `path` that starts and ends outside `shape` and does not intersect
 * itself. If it traverses the shape more than once, only the longest traversal is certain to be
 * cut. */
[[nodiscard]] bool wr_cut_by_simple_path(const wr_workspace *workspace, const wr_shape *shape,
                                         const wr_point *path, size_t count, wr_shapes *pieces);

/* Stores in `*result` a valid shape for arbitrary `rings`, which may have either orientation,
 * repeated points, spikes and intersections. The result is the union of the outer rings, each minus
 * the holes that follow it. */
[[nodiscard]] bool wr_repair_polygon(const wr_workspace *workspace, const wr_polygon *rings,
                                     wr_shape *result);

#endif
