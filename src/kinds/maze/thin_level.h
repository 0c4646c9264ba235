/* Creating and combining thin levels. */
#ifndef WR_KINDS_MAZE_THIN_LEVEL_H
#define WR_KINDS_MAZE_THIN_LEVEL_H

#include "kinds/level/grid/steps.h"

/* Initializes `*level` as `width` by `height` floor cells with every edge closed. Returns false if
 * allocation in `arena` fails. */
[[nodiscard]] bool wr_init_thin_level(wr_level *level, wr_arena *arena, int32_t width,
                                      int32_t height);

/* Adds the floor and open edges of the thin level `source` to `target`, with its top left cell at
 * `offset`. `source` must fit there. */
void wr_paste_thin_level(wr_level *target, const wr_level *source, wr_cell offset);

#endif
