/* Where stairs can stand on a floor that is divided into rooms. */
#ifndef WR_KINDS_BUILDING_PLAN_STAIRS_H
#define WR_KINDS_BUILDING_PLAN_STAIRS_H

#include "kinds/building/plan/draft.h"

/* Returns the cost of stairs on the indoor `cell`: 0 if they stand against a wall, more if they
 * stand free, and much more if routes within their room would have to cross them. */
double wr_rate_stairs(const wr_draft *draft, wr_cell cell);

/* Stores in `sites` up to `capacity` cells that can take another flight of stairs, and returns
 * their count. They are in rooms whose element is called `room_name`, or in the hub if that is
 * NULL; if `accepts_any_room`, in any room that is not private. */
size_t wr_find_stair_sites(const wr_draft *draft, const char *room_name, bool accepts_any_room,
                           wr_cell *sites, size_t capacity);

#endif
