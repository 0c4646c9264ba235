/* Makes a lattice from separate polygons. */
#ifndef WR_KINDS_LATTICE_CELLS_WELD_H
#define WR_KINDS_LATTICE_CELLS_WELD_H

#include "kinds/lattice/lattice.h"

/* Fills the arrays and counts of `*lattice` with a cell for each of the `count` non-overlapping,
 * connected `shapes`, and sets the sides' neighbors. Coincident points become one corner, and an
 * edge is split at each corner on it. The caller rewinds the workspace's scratch arena. Returns
 * false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_weld_shapes(const wr_workspace *workspace, const wr_shape *shapes,
                                  size_t count, wr_lattice *lattice);

#endif
