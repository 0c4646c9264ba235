/* Several flights of stairs between two levels. */
#ifndef WR_KINDS_LEVEL_FURNISH_EXTRA_STAIRS_H
#define WR_KINDS_LEVEL_FURNISH_EXTRA_STAIRS_H

#include "kinds/level/furnish/entrance_tree.h"

/* Adds stairs down until the level has its `stair-count`, each in the visible room that is farthest
 * from all other stairs. `analysis->tree` must exist. Returns false after reporting an error, such
 * as too little free floor. */
[[nodiscard]] bool wr_add_extra_stairs(const wr_level_context *context, wr_cell_masks *masks,
                                       const wr_level_analysis *analysis);

/* Sets WR_SUBTREE_SEPARATES_STAIRS in `tree`. A lock on such a subtree could be bypassed through
 * the adjacent level, or be reached from there before its key. */
void wr_flag_separated_stairs(const wr_level *level, const wr_entrance_tree *tree);

#endif
