/* The pass that replaces the locks and keys that were in a rerolled region. Each keeps its number,
 * so that it still matches its counterpart outside. */
#ifndef WR_KINDS_LEVEL_REROLL_LOCKS_H
#define WR_KINDS_LEVEL_REROLL_LOCKS_H

#include "kinds/level/furnish/analysis.h"

/* Places the locked doors and keys of the previous level that are not fixed, such that each key is
 * behind no secret door and only earlier locks. `analysis->tree` must exist. Returns false after an
 * error, or after a rejection if one has no position. */
[[nodiscard]] bool wr_replace_locks(const wr_level_context *context, wr_cell_masks *masks,
                                    const wr_level_analysis *analysis);

#endif
