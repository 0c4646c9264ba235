/* The pass that places the stairs up near the level's border, and the stairs down far from them. */
#ifndef WR_KINDS_LEVEL_FURNISH_STAIRS_H
#define WR_KINDS_LEVEL_FURNISH_STAIRS_H

#include "kinds/level/carve/entrances.h"
#include "kinds/level/furnish/analysis.h"

/* Returns whether the level needs stairs, or may have an entrance from which to number its rooms.
 */
static inline bool wr_needs_stairs_pass(const wr_level_context *context) {
    return wr_get_keyword(context->element, WR_P_STAIRS) || wr_has_fixed_entrances(context) ||
           context->has_level_below || context->level->features.count > 0;
}

/* Adds the stairs that the level needs and lacks, and computes `analysis->tree`. Returns false
 * after reporting an error, such as no free floor for the stairs to the next level. */
[[nodiscard]] bool wr_place_stairs(const wr_level_context *context, wr_cell_masks *masks,
                                   wr_level_analysis *analysis);

#endif
