/* What the templates of a room can read about it: see recipe/text/facts.h. Rooms are identified by
 * their nodes in the room graph, which is built before the rooms are sorted by number. */
#ifndef WR_KINDS_LEVEL_TEXT_ROOM_FACTS_H
#define WR_KINDS_LEVEL_TEXT_ROOM_FACTS_H

#include "kinds/level/contents.h"
#include "kinds/level/graph.h"
#include "kinds/level/text/records.h"

/* Another room, and the exit that relates it to a room. */
typedef struct wr_room_relation {
    const wr_exit *exit; /* NULL if the relation does not hold. */
    uint32_t node;
    bool is_exit_of_room; /* If false, `exit` is one of a passage near the room `node`. */
} wr_room_relation;

/* One prop of a room, or one terrain that has cells in it. */
typedef struct wr_room_object {
    const struct wr_room_object *next;
    const char *kind;
    uint32_t kind_id; /* In the grammar's `kinds`, or WR_NO_STRING_ID. */
    bool is_terrain, is_hidden;
} wr_room_object;

typedef struct wr_room_facts {
    const struct wr_level_facts *level;
    wr_room *room;
    const wr_note_record *record; /* NULL unless a reroll keeps the room. */
    wr_room_roles roles;          /* As they were when its note was first composed. */
    const wr_room_object *objects;
    wr_room_relation secret, key, lock;
    wr_text_subject subject; /* Its `state` is this struct. */
} wr_room_facts;

typedef struct wr_level_facts {
    const wr_level_context *context;
    const wr_room_graph *graph;
    wr_room_facts *rooms;    /* By node. */
    uint32_t *nodes;         /* By index into the level's rooms. */
    uint32_t *kind_counts;   /* For the room whose text is being composed; otherwise all zeros. */
    uint32_t goal, entrance; /* Nodes, or WR_NO_GRAPH_NODE. */
    wr_text_subject subject; /* For the level's own texts. Its `state` is this struct. */
} wr_level_facts;

/* Fills `*facts`, in the pass's scratch arena, for the finished level whose room graph is `graph`.
 * `graph` is NULL if no room needs facts. `previous` is the record of the level before a reroll, or
 * NULL. Returns false if allocation fails. */
[[nodiscard]] bool wr_collect_level_facts(const wr_level_context *context,
                                          const wr_room_elements *elements,
                                          const wr_room_graph *graph,
                                          const wr_text_record *previous, wr_level_facts *facts);

/* Sets `secret`, `key` and `lock` of the rooms of `facts`. Returns false if allocation fails. */
[[nodiscard]] bool wr_relate_rooms(wr_level_facts *facts);

/* Returns a neighbour of the room `node`, which depends only on its exits and its seed. */
wr_room_relation wr_find_neighbor(const wr_level_facts *facts, uint32_t node);

#endif
