/* Insets a typical block, which has a few long sides and one or two reflex corners. */
#ifndef WR_KINDS_TOWN_MITRE_H
#define WR_KINDS_TOWN_MITRE_H

#include "geometry/polygon.h"

/* Stores in `*result` the `shape` with each edge moved inward by its entry in `distances`.
 * Offsets the edges directly if that leaves a simple outline, and otherwise calls
 * wr_inset_edges, which may remove slightly more at a corner. Returns false if out of memory or
 * budget. */
[[nodiscard]] bool wr_inset_block(const wr_workspace *workspace, const wr_shape *shape,
                                  const double *distances, wr_shape *result);

#endif
