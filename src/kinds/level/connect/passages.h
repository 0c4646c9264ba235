/* The pass that connects a thick level. It joins the rooms along the region tree, bottom-up: the
 * two sides of each cut, and each arm of a whirl to its centre. A passage stays within the two
 * regions that it joins, so all floor in a region belongs to that region and no loop can form.
 * Tunnels join whatever remains disconnected. */
#ifndef WR_KINDS_LEVEL_CONNECT_PASSAGES_H
#define WR_KINDS_LEVEL_CONNECT_PASSAGES_H

#include "kinds/level/carve/districts.h"

/* Connects all floor of the level. Sets `*may_have_dead_ends` if it carves a junction. Returns
 * false after reporting an error, such as floor that a prefab seals off. */
[[nodiscard]] bool wr_dig_passages(const wr_level_context *context, wr_cell_masks *masks,
                                   const wr_districts *districts, bool *may_have_dead_ends);

#endif
