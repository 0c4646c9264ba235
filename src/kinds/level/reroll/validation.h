/* Compares a rerolled level with the previous one, for the guarantees that depend on how the new
 * region happens to meet the fixed cells. */
#ifndef WR_KINDS_LEVEL_REROLL_VALIDATION_H
#define WR_KINDS_LEVEL_REROLL_VALIDATION_H

#include "kinds/level/masks.h"
#include "kinds/level/reroll/state.h"

/* Rejects a level whose loops, secrets, locks, doors, stairs or corridors break a guarantee that
 * the previous level keeps. Returns false after an error or a rejection. */
[[nodiscard]] bool wr_validate_rerolled_geometry(const wr_level_context *context,
                                                 const wr_cell_masks *masks);

/* Rejects a level whose props and terrain cut off free floor, or a route for a wide body. Returns
 * false after an error or a rejection. */
[[nodiscard]] bool wr_validate_rerolled_obstacles(const wr_level_context *context);

#endif
