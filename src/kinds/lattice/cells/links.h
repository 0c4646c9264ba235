/* Decides which borders of irregular cells can be passages. A passage must be wide enough to see,
 * and so must the way to it from the middle of each of its cells. */
#ifndef WR_KINDS_LATTICE_CELLS_LINKS_H
#define WR_KINDS_LATTICE_CELLS_LINKS_H

#include "kinds/lattice/lattice.h"

/* Smooths the borders of `lattice` and marks its links. Cells are merged where slivers would leave
 * it disconnected, and a few cells that still cannot be reached are removed. The caller rewinds the
 * workspace's scratch arena. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_link_leaves(const wr_workspace *workspace, wr_lattice *lattice);

#endif
