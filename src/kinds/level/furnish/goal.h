/* The choice of a level's goal among its rooms. */
#ifndef WR_KINDS_LEVEL_FURNISH_GOAL_H
#define WR_KINDS_LEVEL_FURNISH_GOAL_H

#include "kinds/level/furnish/analysis.h"

/* Stores in `*goal` the index of the visible room that is farthest from the entrance, or
 * WR_NO_ROOM_INDEX if none is away from it. With `goal-area`, it prefers among the rooms that are
 * more than half as far: first one that is not adjacent to the entrance's room, and then one of
 * that area, or else half of it. `analysis` must have its tree. Returns false if allocation fails.
 */
[[nodiscard]] bool wr_find_goal_room(const wr_level_context *context,
                                     const wr_level_analysis *analysis, uint32_t *goal);

#endif
