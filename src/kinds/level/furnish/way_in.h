/* The position of the first level's way in, which is at the level's outer edge. */
#ifndef WR_KINDS_LEVEL_FURNISH_WAY_IN_H
#define WR_KINDS_LEVEL_FURNISH_WAY_IN_H

#include "kinds/level/furnish/analysis.h"
#include "kinds/level/masks.h"

/* Stores in `*cell` the room cell nearest the border that can hold stairs, preferring one that
 * blocks no exit. `seed` breaks ties. Returns false if no room has such a cell. */
[[nodiscard]] bool wr_find_outermost_room_cell(const wr_level_context *context,
                                               const wr_cell_masks *masks,
                                               const wr_level_analysis *analysis, wr_seed seed,
                                               wr_cell *cell);

#endif
