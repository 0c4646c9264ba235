/* The room key: a description of each room of a level, for Markdown and for paper. */
#ifndef WR_KINDS_LEVEL_OUTPUT_ROOM_KEY_H
#define WR_KINDS_LEVEL_OUTPUT_ROOM_KEY_H

#include "kinds/level/output/stair_key.h"

/* The description of one room. `heading`, `data`, `props`, `terrain` and `note` hold unescaped user
 * text, and `size` the unescaped unit of the cell label. */
typedef struct wr_room_entry {
    const char *heading;      /* "3. Shrine", or "Room 3". */
    const char *size;         /* "30 by 20 ft (6 by 4 cells)". */
    const char *contents;     /* "stairs up, key 2, 4 pillars", or NULL. */
    const char *depth;        /* "Depth: 2 (goal, dead end)", or NULL. */
    const char *data;         /* "Data: monster = dragon; gold = 40", or NULL. */
    const char *props;        /* "Props: altar, 4 x crate, trap (hidden)", or NULL. */
    const char *terrain;      /* "Terrain: water (12 cells, impassable, 1 bridge)", or NULL. */
    const char *note;         /* NULL if the room has no note. */
    const char *const *exits; /* "North: locked door (key 2, in room 5) to room 4". */
    size_t exit_count;
    const char *closed_exits; /* "North: locked door (key 2, in room 5)" for each lock or secret. */
} wr_room_entry;

/* Returns an array in `arena` with an entry for each room of `level`, or NULL if allocation fails.
 * `stairs` is the result of wr_describe_stairs for `level`. */
[[nodiscard]] const wr_room_entry *wr_describe_rooms(const warren_map *map, const wr_level *level,
                                                     const wr_stair_entry *stairs, wr_arena *arena);

#endif
