/* The walls that a draft keeps free for fireplaces. */
#ifndef WR_KINDS_BUILDING_PLAN_FIREPLACES_H
#define WR_KINDS_BUILDING_PLAN_FIREPLACES_H

#include "kinds/building/plan/draft.h"

/* Flags as WR_CELL_RESERVED a stretch of outer wall in each room of the complete `draft` that has a
 * fireplace and is not private. Adds to the cost for each such room that has no wall free. */
void wr_reserve_fireplaces(wr_draft *draft);

#endif
