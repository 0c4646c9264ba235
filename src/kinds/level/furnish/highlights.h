/* The pass that traces a closed path around each loop, for drawing. */
#ifndef WR_KINDS_LEVEL_FURNISH_HIGHLIGHTS_H
#define WR_KINDS_LEVEL_FURNISH_HIGHLIGHTS_H

#include "kinds/level/context.h"

/* Appends to `level->highlights` a path around each connected wall component other than the outer
 * wall. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_highlight_loops(const wr_level_context *context);

#endif
