/* Polygon offsetting. Corners are mitred, or squared off where the mitre would be too long. Results
 * and failures are as in clip.h. */
#ifndef WR_GEOMETRY_INSET_H
#define WR_GEOMETRY_INSET_H

#include "geometry/polygon.h"

/* Stores in `*result` the part of `shape` that is at least `distance` from its outline. A negative
 * `distance` expands the shape. */
[[nodiscard]] bool wr_inset_shape(const wr_workspace *workspace, const wr_shape *shape,
                                  double distance, wr_shape *result);

/* Like wr_inset_shape, with a non-negative entry of `distances` for each edge of wr_get_outline, in
 * ring order. In a convex shape a distance applies along the edge's whole line. `shape` must not be
 * a cell set. */
[[nodiscard]] bool wr_inset_edges(const wr_workspace *workspace, const wr_shape *shape,
                                  const double *distances, wr_shape *result);

/* Stores in `*result` the area covered by a stroke of `width` along the polyline `path`, with butt
 * ends. */
[[nodiscard]] bool wr_buffer_path(const wr_workspace *workspace, const wr_point *path, size_t count,
                                  double width, wr_shape *result);

#endif
