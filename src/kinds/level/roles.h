/* The roles and depths of a finished level's rooms. They are derived from the room graph on demand,
 * unless the rooms store them: after a cascade by role, in a world, and in a loaded map. */
#ifndef WR_KINDS_LEVEL_ROLES_H
#define WR_KINDS_LEVEL_ROLES_H

#include "kinds/level/graph.h"
#include "map/map.h"

/* Returns an array in `arena` with the roles of each room of `level`, whose room graph is `graph`.
 * `goal` is the index of the goal room, or WR_NO_ROOM_INDEX to derive it. A room that cannot be
 * reached has no roles. Returns NULL if allocation fails. */
[[nodiscard]] wr_room_roles *wr_derive_room_roles(const wr_level *level, const wr_room_graph *graph,
                                                  uint32_t goal, wr_arena *arena);

/* Derives the roles of the rooms of `level` and stores them in the rooms, unless they have them.
 * `goal` is as for wr_derive_room_roles. Returns false if allocation from `scratch` fails. */
[[nodiscard]] bool wr_store_room_roles(wr_level *level, uint32_t goal, wr_arena *scratch);

/* Returns an array in `arena` with the stored or derived roles of each room of `level`, a level of
 * `map`. `graph` is its room graph, or NULL to build that if it is needed. The rooms of a player's
 * map have no roles. Returns NULL if allocation fails. */
[[nodiscard]] const wr_room_roles *wr_get_room_roles(const warren_map *map, const wr_level *level,
                                                     const wr_room_graph *graph, wr_arena *arena);

#endif
