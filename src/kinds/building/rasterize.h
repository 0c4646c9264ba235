/* Fits the footprint of a town's building to the grid. */
#ifndef WR_KINDS_BUILDING_RASTERIZE_H
#define WR_KINDS_BUILDING_RASTERIZE_H

#include "kinds/building/footprint.h"
#include "kinds/town/premises.h"

/* The side of a cell, 5 ft, in metres. */
constexpr double WR_CELL_METRES = 1.524;

/* Returns the unit vector of the grid's x axis in the town: the direction, within 45 degrees of
 * east, along which the wings of `premises` are most nearly rectangles. */
wr_point wr_find_grid_axis(const wr_premises *premises);

/* Returns the direction of the grid with the x axis `axis` that is nearest to `vector`. */
wr_direction wr_get_grid_direction(wr_point axis, wr_point vector);

/* Stores in `*footprint` the wings of `premises` on the grid with `axis`. Each becomes a rectangle
 * or a disc of its area, and they are rounded together so that the whole keeps its area. Returns
 * false if allocation from `scratch` fails, or after reporting that the building is too large. */
[[nodiscard]] bool wr_rasterize_premises(const wr_premises *premises, wr_point axis,
                                         wr_arena *scratch, wr_footprint *footprint,
                                         warren_error *error);

#endif
