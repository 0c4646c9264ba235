/* The passages by which a map of a world leads to the levels around it. */
#ifndef WR_KINDS_LEVEL_WORLD_EXITS_H
#define WR_KINDS_LEVEL_WORLD_EXITS_H

#include <warren/world.h>

#include "kinds/level/graph.h"

typedef WR_ARRAY(warren_world_exit) wr_world_exits;

/* Stores in `*exits` the exits of `level`, a level of `map`, by heading and then by position. There
 * are none unless `map` is a window on a world. Their spaces are the nodes of `graph`, or
 * WARREN_NONE if that is empty. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_world_exits(const warren_map *map, const wr_level *level,
                                       const wr_room_graph *graph, wr_arena *arena,
                                       wr_world_exits *exits);

#endif
