/* Cuts the rooms of a floor from the zones that its hub leaves. */
#ifndef WR_KINDS_BUILDING_PLAN_ROOMS_H
#define WR_KINDS_BUILDING_PLAN_ROOMS_H

#include "kinds/building/plan/draft.h"

/* Adds the listed rooms that fit, fills the remaining zones with spare rooms and closets, and adds
 * the turrets. Afterwards every indoor cell is in a room. It may stop early, and leave `draft`
 * incomplete, once its cost reaches `max_cost`. */
void wr_add_draft_rooms(wr_draft *draft, double max_cost);

/* The label of the cells of a turret until it is added. */
constexpr uint8_t WR_PENDING_TURRET = WR_UNASSIGNED - 2;

#endif
