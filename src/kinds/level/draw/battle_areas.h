/* The cells of a level that are printed on paper. */
#ifndef WR_KINDS_LEVEL_DRAW_BATTLE_AREAS_H
#define WR_KINDS_LEVEL_DRAW_BATTLE_AREAS_H

#include "kinds/level/level.h"
#include "render/battle_map.h"

/* Returns the bounds of the floor of `level`; they are inverted if it has none. */
wr_rect wr_find_floor_bounds(const wr_level *level);

/* The `find_battle_areas` callback of a level's drawable. A room's area is its floor and the floor
 * of its doorways. It is an error if the level has no such room, or if the view omits it. */
[[nodiscard]] bool wr_find_battle_areas(const wr_drawable *drawable, const warren_map *full_map,
                                        uint32_t room_number, wr_battle_areas *areas);

#endif
