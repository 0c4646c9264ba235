/* The part of the room key that says where each flight of stairs is and where it lands. */
#ifndef WR_KINDS_LEVEL_OUTPUT_STAIR_KEY_H
#define WR_KINDS_LEVEL_OUTPUT_STAIR_KEY_H

#include "kinds/level/level.h"
#include "map/map.h"

/* The description of one feature. Both members are NULL unless it is a flight of stairs. */
typedef struct wr_stair_entry {
    const char *summary; /* "Stairs down in room 9: to room 1 on level 2". */
    const char *landing; /* "room 1 on level 2", or NULL if the stairs leave the map. */
} wr_stair_entry;

/* Returns an array in `arena` with an entry for each feature of `level`, which belongs to `map`, or
 * NULL if allocation fails. */
[[nodiscard]] const wr_stair_entry *wr_describe_stairs(const warren_map *map, const wr_level *level,
                                                       wr_arena *arena);

#endif
