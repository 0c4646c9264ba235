/* The props and terrain of the player view. */
#ifndef WR_KINDS_LEVEL_OUTPUT_VISIBLE_PROPS_H
#define WR_KINDS_LEVEL_OUTPUT_VISIBLE_PROPS_H

#include "kinds/level/level.h"

/* Appends to `level` the terrain, and the props that are not hidden, that `original` has on the
 * floor of `level`. `room_indices` maps each room of `original` to its index in `level`. Both lists
 * are sorted by position, because their order would reveal the rooms' numbers. Returns false if
 * allocation fails. */
[[nodiscard]] bool wr_copy_visible_props_and_terrain(const wr_level *original,
                                                     const uint32_t *room_indices, wr_level *level,
                                                     wr_arena *arena);

#endif
