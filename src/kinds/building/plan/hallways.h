/* Extends a hub that is a hallway until every zone is near enough to it. */
#ifndef WR_KINDS_BUILDING_PLAN_HALLWAYS_H
#define WR_KINDS_BUILDING_PLAN_HALLWAYS_H

#include "kinds/building/plan/draft.h"

/* Returns the cost of the floor and the outer wall that `rect` takes as a stretch of the hallway.
 */
double wr_rate_hallway(const wr_draft *draft, wr_rect rect);

/* Adds straight branches to the hub: into each zone that is too large for the rooms along the hub,
 * and through a zone to another that does not touch the hub. */
void wr_branch_hallways(wr_draft *draft);

#endif
