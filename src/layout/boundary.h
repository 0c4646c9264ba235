/* Reads the root's shape from the GeoJSON file that its `boundary` property names. */
#ifndef WR_LAYOUT_BOUNDARY_H
#define WR_LAYOUT_BOUNDARY_H

#include "layout/layout.h"

/* Stores in `*shape` the repaired `boundary` of `root`, with north up and the top left of its
 * bounds at (0, 0), and sets the map's bounds and projection. Degrees are converted to meters.
 * Fails with an error if the file has no valid polygon or exceeds a limit. */
[[nodiscard]] bool wr_read_boundary(wr_layout *layout, const wr_element *root, wr_shape *shape);

/* Scales by `factor` a root that has a boundary and no children yet, and stores its new shape in
 * `*shape`. The map's bounds and projection are scaled too, so exports still match the file.
 * Returns false if out of memory. */
[[nodiscard]] bool wr_rescale_boundary(wr_layout *layout, double factor, wr_shape *shape);

#endif
