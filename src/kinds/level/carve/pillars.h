/* Places the pillars of a room. */
#ifndef WR_KINDS_LEVEL_CARVE_PILLARS_H
#define WR_KINDS_LEVEL_CARVE_PILLARS_H

#include "kinds/level/masks.h"

/* Adds the pillars that the `pillars` property of `element` specifies to the room with the floor
 * `shape`, skipping cells that hold a feature or touch a wall. Returns false if allocation fails or
 * the budget is exhausted. */
[[nodiscard]] bool wr_place_pillars(const wr_level_context *context, wr_cell_masks *masks,
                                    const wr_element *element, const wr_shape *shape);

#endif
