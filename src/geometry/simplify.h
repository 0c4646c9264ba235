/* Polygon simplification. */
#ifndef WR_GEOMETRY_SIMPLIFY_H
#define WR_GEOMETRY_SIMPLIFY_H

#include "geometry/polygon.h"

/* Stores in `*result` `polygon` with its points decimated to a spacing of at least `step`, then
 * inset by `step` so that it lies within the original. A ring, even a hole, that is barely wider
 * than `step` is lost. Results and failures are as in clip.h. */
[[nodiscard]] bool wr_simplify_outline(const wr_workspace *workspace, const wr_polygon *polygon,
                                       double step, wr_shape *result);

#endif
