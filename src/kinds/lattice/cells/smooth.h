/* Smooths the jagged borders of a lattice, which would look like noise in a maze. */
#ifndef WR_KINDS_LATTICE_CELLS_SMOOTH_H
#define WR_KINDS_LATTICE_CELLS_SMOOTH_H

#include "kinds/lattice/lattice.h"

/* Moves the inner corners of each border of many sides towards their neighbors, and removes those
 * that end up nearly flat, which stay in `corners` unused. The cells stay valid and keep their
 * adjacency. The borders must be marked. Returns false if allocation fails or the budget is
 * exhausted. */
[[nodiscard]] bool wr_smooth_borders(const wr_workspace *workspace, wr_lattice *lattice);

#endif
