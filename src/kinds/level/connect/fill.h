/* The pass that fills the rest of a level with a union-find maze. */
#ifndef WR_KINDS_LEVEL_CONNECT_FILL_H
#define WR_KINDS_LEVEL_CONNECT_FILL_H

#include "kinds/level/carve/districts.h"

/* Carves a maze through the free cells and sets `*may_have_dead_ends`. That connects a thin level;
 * a thick one still needs wr_dig_passages. Returns false after reporting an error, such as floor
 * that a prefab seals off. */
[[nodiscard]] bool wr_fill_with_maze(const wr_level_context *context, const wr_cell_masks *masks,
                                     const wr_districts *districts, bool *may_have_dead_ends);

#endif
