/* Chooses a site on the lattice for each room. The choice is greedy, and affects only how good the
 * drawing is: any site that a corridor can reach gives a valid one. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_PLACEMENT_H
#define WR_KINDS_LEVEL_FLOORPLAN_PLACEMENT_H

#include "kinds/level/floorplan/router.h"
#include "kinds/level/floorplan/schedule.h"

/* Draws all rooms and corridors of `problem` with the empty `router`, by the steps of `schedule`.
 * Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_place_graph(const wr_floorplan_problem *problem, const wr_block_tree *tree,
                                  const wr_schedule *schedule, wr_router *router);

#endif
