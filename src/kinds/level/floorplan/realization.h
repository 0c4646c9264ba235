/* Turns a drawing on the lattice into a valid but sparse floorplan.
 *
 * The lines are spread out until each room fits into its box with a ring of tracks around it. In
 * that ring each corridor runs from where it met the box to a door slot of the room. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_REALIZATION_H
#define WR_KINDS_LEVEL_FLOORPLAN_REALIZATION_H

#include "kinds/level/floorplan/router.h"

/* Stores in `*plan` the floorplan of the complete drawing in `router`. Its corridors may have
 * segments of length 0. Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_realize_drawing(const wr_floorplan_problem *problem, const wr_router *router,
                                      wr_arena *arena, wr_floorplan *plan);

#endif
