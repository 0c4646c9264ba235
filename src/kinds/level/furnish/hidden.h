/* Finds the cells that authored secret doors hide. No stairs or key may be placed there. */
#ifndef WR_KINDS_LEVEL_FURNISH_HIDDEN_H
#define WR_KINDS_LEVEL_FURNISH_HIDDEN_H

#include "kinds/level/furnish/analysis.h"

/* Stores in `*cell` the level's stairs up, or else the cell of its first opening. Returns false if
 * it has neither yet. */
[[nodiscard]] bool wr_find_placed_entrance(const wr_level_context *context, wr_cell *cell);

/* Computes `analysis->is_hidden` if the level has a secret door, unless it exists. With those doors
 * closed, every cell is hidden but those connected to the entrance or, if there is none yet, those
 * of the largest component. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_ensure_hidden_cells(const wr_level_context *context,
                                          wr_level_analysis *analysis);

#endif
