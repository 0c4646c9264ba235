/* The pass that carves the entrances fixed in advance: border openings and stairs from above. */
#ifndef WR_KINDS_LEVEL_CARVE_ENTRANCES_H
#define WR_KINDS_LEVEL_CARVE_ENTRANCES_H

#include "kinds/level/masks.h"

/* Returns whether the level has openings or a level above it. */
static inline bool wr_has_fixed_entrances(const wr_level_context *context) {
    return context->level_above || context->opening_count > 0;
}

/* Opens `context->openings`, and adds stairs up under all stairs down of the level above. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_carve_fixed_entrances(const wr_level_context *context, wr_cell_masks *masks);

#endif
