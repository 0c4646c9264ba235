/* Joins the connected components of a thick level's floor by Kruskal's algorithm. A breadth-first
 * search spreads from the components through the rock, and where two searches meet there is a gap.
 * Gaps are crossed in the order found, each only if its components are still separate, and by a
 * tunnel that joins just those two and adds no loop. No search starts from the largest component,
 * so joining one isolated room costs only the rock around it. */
#ifndef WR_KINDS_LEVEL_CONNECT_TUNNELS_H
#define WR_KINDS_LEVEL_CONNECT_TUNNELS_H

#include "kinds/level/contents.h"

/* Digs the shortest tunnels that connect all floor. Returns false after reporting an error. If
 * solid rock makes connection impossible, the error is located at a prefab in `pending_rooms`. */
[[nodiscard]] bool wr_dig_tunnels(const wr_level_context *context, const wr_cell_masks *masks,
                                  const wr_pending_rooms *pending_rooms);

/* Digs tunnels as if the authored secret doors were solid, so that each hides only what its walls
 * enclose. Does nothing if the recipe forbids loops. `masks->solid` is changed and restored.
 * Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_bypass_secret_doors(const wr_level_context *context, wr_cell_masks *masks);

#endif
