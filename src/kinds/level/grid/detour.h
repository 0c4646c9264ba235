/* A bounded test of the path distance between two nearby cells. */
#ifndef WR_KINDS_LEVEL_GRID_DETOUR_H
#define WR_KINDS_LEVEL_GRID_DETOUR_H

#include "kinds/level/grid/steps.h"

/* With this limit, each row of the cells that a path can visit fits in 32 bits. */
constexpr int32_t WR_MAX_DETOUR_LENGTH = 28;

/* Returns whether a path of at most `max_steps` leads from the floor cell `from` to the floor cell
 * `to`, which is due east or south of it. `max_steps` must be even and at most
 * WR_MAX_DETOUR_LENGTH. */
bool wr_is_reachable_within(const wr_level *level, wr_cell from, wr_cell to, int32_t max_steps);

#endif
