/* The levels of a maze, dungeon, undercity or world: tiles, rooms, doors and the room graph.
 *
 * Positions are in cells, from (0, 0) at the top left. In a thick level a cell is a tile. In a thin
 * one, whose walls lie between cells, cell (x, y) is tile (2x + 1, 2y + 1).
 */
#ifndef WARREN_LEVEL_H
#define WARREN_LEVEL_H

#include <warren/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_level warren_level;

/* The absent index or distance. */
#define WARREN_NONE UINT32_MAX

/** Returns the number of levels in `map`; 0 for a map of another kind. */
WARREN_API size_t warren_map_level_count(const warren_map *map);

/** Returns the level of `map` at `index`, counted from the top, or NULL past the last. */
WARREN_API const warren_level *warren_map_level_at(const warren_map *map, size_t index);

typedef struct warren_level_info {
    int32_t width, height; /* In cells. */
    int32_t columns, rows; /* In tiles. */
    bool is_thick;
    size_t room_count, door_count, feature_count;
} warren_level_info;

/** Returns the size of `level` and its counts of rooms, doors and features. */
WARREN_API warren_level_info warren_level_describe(const warren_level *level);

/* The values are the characters of the text format. */
typedef enum warren_tile {
    WARREN_TILE_WALL = '#',
    WARREN_TILE_FLOOR = '.',
    WARREN_TILE_DOOR = '+', /* Any door that is not secret. */
    WARREN_TILE_SECRET_DOOR = 's',
    WARREN_TILE_STAIRS_UP = '<',
    WARREN_TILE_STAIRS_DOWN = '>'
} warren_tile;

/** Copies the tiles of a level.
 *
 * @param map The map.
 * @param level A level of `map`.
 * @param tiles Receives `columns` times `rows` bytes, each a warren_tile, row by row.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_level_tiles(const warren_map *map,
                                                    const warren_level *level, uint8_t *tiles,
                                                    warren_error *error);

typedef struct warren_cell {
    int32_t x, y;
} warren_cell;

typedef enum warren_heading { WARREN_WEST, WARREN_NORTH, WARREN_EAST, WARREN_SOUTH } warren_heading;

/** Returns whether `cell` of `level` connects to its neighbour in the direction `heading`,
 * directly or through a door. */
WARREN_API bool warren_level_can_step(const warren_level *level, warren_cell cell,
                                      warren_heading heading);

typedef struct warren_room {
    uint32_t number;     /* From 1, in order of distance from the entrance; 0 in a player's map. */
    warren_box bounds;   /* Integers. A room need not fill them. */
    uint32_t region;     /* In the region tree, or WARREN_NONE. */
    const char *element; /* The name of its element in the recipe. */
    const char *classes; /* Separated by spaces. */
    const char *name;    /* NULL for none. */
    const char *note;
    warren_custom_data data; /* Its roles and depth are in its warren_space. */
} warren_room;

/** Reads a room. Rooms are in order of number.
 *
 * @param map The map.
 * @param level A level of `map`.
 * @param index The room's index, from 0.
 * @param room Receives the room.
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_room_at(const warren_map *map, const warren_level *level, size_t index,
                                     warren_room *room);

/** Returns whether `cell` is floor of the room at `index` in `level`. */
WARREN_API bool warren_level_room_has_cell(const warren_level *level, size_t index,
                                           warren_cell cell);

/** Returns the row at `index` of the table of wandering encounters of `level`, or NULL past the
 * last. */
WARREN_API const char *warren_level_wandering_at(const warren_level *level, size_t index);

/* A named straight run of passage cells. */
typedef struct warren_street {
    const char *name;
    warren_box bounds; /* In cells. */
} warren_street;

/** Stores the street at `index` in `*street`.
 *
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_street_at(const warren_level *level, size_t index,
                                       warren_street *street);

typedef enum warren_door_kind {
    WARREN_DOOR_PLAIN,
    WARREN_DOOR_LOCKED,
    WARREN_DOOR_SECRET,
    WARREN_DOOR_ARCH,       /* It blocks nothing. */
    WARREN_DOOR_DOUBLE,     /* A plain door with two leaves. */
    WARREN_DOOR_PORTCULLIS, /* It blocks movement but not sight. */
    WARREN_DOOR_STEPS       /* They block nothing. */
} warren_door_kind;

/** Returns the name of `kind` as saved maps spell it, such as "locked", or NULL if there is none.
 */
WARREN_API const char *warren_door_kind_name(warren_door_kind kind);

typedef struct warren_door {
    /* In a thin level the door is on the edge `side` of `cell`, west or north. In a thick one it
     * fills `cell` and is parallel to that edge. */
    warren_cell cell;
    warren_heading side;
    warren_door_kind kind;
    uint32_t lock;    /* A locked door's number, from 1; its key has the same. */
    int32_t width;    /* The cells that it covers along its wall, east or south from `cell`. */
    bool is_exterior; /* It leads out of a building. */
} warren_door;

/** Reads a door.
 *
 * @param level The level.
 * @param index The door's index, from 0.
 * @param door Receives the door.
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_door_at(const warren_level *level, size_t index, warren_door *door);

typedef enum warren_feature_kind {
    WARREN_STAIRS_UP, /* On the first level, the entrance. */
    WARREN_STAIRS_DOWN,
    WARREN_PILLAR, /* It does not block its cell. */
    WARREN_KEY
} warren_feature_kind;

/** Returns the name of `kind` as saved maps spell it, such as "stairs-up", or NULL if there is
 * none. */
WARREN_API const char *warren_feature_kind_name(warren_feature_kind kind);

typedef struct warren_feature {
    warren_cell cell;
    warren_feature_kind kind;
    uint32_t lock; /* A key's lock number. */
} warren_feature;

/** Reads a feature.
 *
 * @param level The level.
 * @param index The feature's index, from 0.
 * @param feature Receives the feature.
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_feature_at(const warren_level *level, size_t index,
                                        warren_feature *feature);

/* The room graph. Its nodes are spaces: first the level's rooms, with the same indexes, and then
 * its passages, each a connected component of corridor cells, bounded by doors and rooms. */
typedef struct warren_graph warren_graph;

/** Builds the room graph of a level, with the map's allocator.
 *
 * @param map The map.
 * @param level A level of `map`.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return The graph, which may outlive the map and is freed with warren_graph_free, or NULL on
 *     failure. */
WARREN_NODISCARD WARREN_API warren_graph *
warren_graph_create(const warren_map *map, const warren_level *level, warren_error *error);

/** Frees `graph`, which may be NULL. */
WARREN_API void warren_graph_free(warren_graph *graph);

/* What a room is in its finished level. The values are the bits of a mask. */
typedef enum warren_role {
    WARREN_ROLE_ENTRANCE = 1,  /* It has the way in, or is the nearest room to that. */
    WARREN_ROLE_GOAL = 2,      /* It has the stairs down, or else is the farthest room. */
    WARREN_ROLE_MAIN_PATH = 4, /* It is on the shortest route between those two, ends included. */
    WARREN_ROLE_DEAD_END = 8,  /* It has one exit and is not the entrance. */
    WARREN_ROLE_SECRET = 16,   /* Every route to it passes a secret door. */
    WARREN_ROLE_LOCKED = 32    /* Every route to it passes a locked door. */
} warren_role;

/** Returns the name of `role` as in a selector, such as "main-path", or NULL if it is not one
 * role. */
WARREN_API const char *warren_role_name(warren_role role);

typedef struct warren_space {
    bool is_room;
    bool is_choke;     /* It is an articulation point of the graph. */
    uint32_t area;     /* In cells. */
    uint32_t distance; /* Steps from the entrance through any door, or WARREN_NONE. */
    size_t exit_count;
    uint32_t roles; /* A mask of warren_role; 0 for a passage and in a player's map. */
    uint32_t depth; /* Rooms crossed from the entrance, or WARREN_NONE where `roles` is absent. */
} warren_space;

/** Reads a node of the room graph.
 *
 * @param graph The graph.
 * @param index The node's index, from 0.
 * @param space Receives the node.
 * @return False if `index` is out of range. */
WARREN_API bool warren_graph_space_at(const warren_graph *graph, size_t index, warren_space *space);

/** Returns the index of the node of `graph` that contains `cell`, or WARREN_NONE for rock. */
WARREN_API uint32_t warren_graph_space_of(const warren_graph *graph, warren_cell cell);

typedef struct warren_exit {
    uint32_t to;      /* The target node, which has the reverse edge. */
    warren_cell cell; /* The last cell before the exit. */
    warren_heading heading;
    uint32_t door; /* An index into the level's doors, or WARREN_NONE. */
    bool is_choke; /* It is a bridge: the only link between its two sides. */
} warren_exit;

/** Reads an edge of the room graph.
 *
 * @param graph The graph.
 * @param space The index of the node that the edge leaves.
 * @param index The edge's index among that node's exits.
 * @param exit Receives the edge.
 * @return False if `space` or `index` is out of range. */
WARREN_API bool warren_graph_exit_at(const warren_graph *graph, size_t space, size_t index,
                                     warren_exit *exit);

#ifdef __cplusplus
}
#endif

#endif
