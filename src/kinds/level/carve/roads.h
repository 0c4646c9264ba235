/* The pass that carves roads from border to border, and the forum at their central crossing. */
#ifndef WR_KINDS_LEVEL_CARVE_ROADS_H
#define WR_KINDS_LEVEL_CARVE_ROADS_H

#include "kinds/level/carve/districts.h"

/* Returns whether the recipe requests roads and the level has cells for them. */
static inline bool wr_needs_roads(const wr_level_context *context) {
    return wr_get_integer(context->element, WR_P_ROADS) > 0 &&
           !wr_rect_is_empty(wr_get_level_interior(context->level));
}

/* Carves as many of the requested roads as fit, stores their positions in `districts->roads`, and
 * adds the forum as a room. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_carve_roads(const wr_level_context *context, wr_cell_masks *masks,
                                  wr_districts *districts, wr_room_elements *elements);

#endif
