/* The walls of a town and of its fortified blocks, with their gates and towers. */
#ifndef WR_KINDS_TOWN_WALLS_H
#define WR_KINDS_TOWN_WALLS_H

#include "kinds/town/network.h"

/* Builds the town's wall and its inner wall, if it has them, with a gate wherever a street of
 * `network` crosses one. Returns false if out of memory or budget. */
[[nodiscard]] bool wr_build_town_walls(const wr_town_site *site, const wr_street_network *network);

/* Builds a wall with towers along `line`, attributed to `region`. It is open at the town's gates
 * from index `first_gate` on, and in `wet_ground`, which is that of wr_town_site or NULL. Returns
 * false if out of memory or budget. */
[[nodiscard]] bool wr_build_wall(wr_town_context *context, const wr_ring *line,
                                 const wr_shape *wet_ground, size_t first_gate, double thickness,
                                 uint32_t region);

#endif
