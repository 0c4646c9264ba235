/* The hub of a floor: the room in which the floor is entered, and on which most others open. */
#ifndef WR_KINDS_BUILDING_PLAN_HUB_H
#define WR_KINDS_BUILDING_PLAN_HUB_H

#include "kinds/building/plan/draft.h"

/* Adds the hub to the empty `draft`, around `entrance`, which must be an unassigned cell of a
 * block. It is a site of the front door on the ground floor, and otherwise the stairs. */
void wr_add_hub(wr_draft *draft, wr_cell entrance);

#endif
