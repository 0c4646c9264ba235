/* The front door, and the porch that joins it to the hub if the main block is behind another. */
#ifndef WR_KINDS_BUILDING_PLAN_FRONT_DOOR_H
#define WR_KINDS_BUILDING_PLAN_FRONT_DOOR_H

#include "kinds/building/plan/draft.h"

/* Stores in `sites` the cells of the empty `draft` at which its hub can be entered from the street,
 * and returns their count, at most WR_MAX_FOOTPRINT_SIDE. All are on the front of one block. */
size_t wr_find_front_door_sites(const wr_draft *draft, wr_cell *sites);

/* Puts the front door in line with the `door` of the hub, which is one of the sites. The zones
 * between the two become part of the hub. */
void wr_add_front_door(wr_draft *draft);

#endif
