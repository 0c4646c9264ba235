/* Counts the props and terrain of each room by kind, for the room key. */
#ifndef WR_KINDS_LEVEL_OUTPUT_ROOM_CONTENTS_H
#define WR_KINDS_LEVEL_OUTPUT_ROOM_CONTENTS_H

#include "kinds/level/graph.h"

/* The props or the terrain of one room that have the same `kind` and `is_flagged`. */
typedef struct wr_item_group {
    const char *kind;
    bool is_flagged; /* The props are hidden, or the terrain blocks movement. */
    uint32_t count;  /* Of props, or of terrain cells. */
    uint32_t bridge_count;
} wr_item_group;

typedef WR_ARRAY(wr_item_group) wr_item_groups;

/* Both lists are in order of first appearance in the level. */
typedef struct wr_room_contents {
    wr_item_groups props, terrain;
} wr_room_contents;

/* Returns the contents of each room of `level`, whose room graph is `graph`, or NULL if allocation
 * fails. */
[[nodiscard]] const wr_room_contents *
wr_count_room_contents(const wr_level *level, const wr_room_graph *graph, wr_arena *arena);

#endif
