/* The pass that decides which cells a reroll keeps.
 *
 * Besides those outside the region, it keeps what they depend on: the roads, the sketch, a room or
 * a secret passage that is partly outside, and floor that a locked or secret door outside separates
 * from the rest of the region. So the floor that is replaced is all on one side of every door that
 * stays, and no new passage can lead around one. */
#ifndef WR_KINDS_LEVEL_REROLL_FIXED_CELLS_H
#define WR_KINDS_LEVEL_REROLL_FIXED_CELLS_H

#include "kinds/level/reroll/state.h"

/* Completes `context->reroll`. `roads` has the cells of the level's roads, or is empty. Returns
 * false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_find_fixed_cells(const wr_level_context *context, const wr_bitmap *roads);

#endif
