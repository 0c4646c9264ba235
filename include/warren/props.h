/* The props and terrain of a level, and the orientation of its stamps. Positions are in cells, as
 * in <warren/level.h>. Pointers in the results are valid until the map is freed. */
#ifndef WARREN_PROPS_H
#define WARREN_PROPS_H

#include <warren/level.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An object that stands on the floor, such as a table or a spawn marker. */
typedef struct warren_prop {
    const char *kind;      /* The name of its element, unless the recipe gives another. */
    warren_cell cell;      /* The top left of the cells that it covers. */
    int32_t width, height; /* In cells, after rotation. */
    int32_t rotation;      /* 0, 90, 180 or 270 degrees clockwise. At 0 its back is to the north. */
    uint32_t room;         /* An index into the level's rooms, or WARREN_NONE. */
    bool blocks_movement;
    bool blocks_sight;
    bool is_hidden;           /* The player view omits it. */
    double light_radius;      /* In cells; 0 if it gives no light. */
    warren_color light_color; /* 0 if it gives no light. */
    warren_color color;       /* 0 if the recipe gives none. */
    warren_custom_data data;
} warren_prop;

/** Returns the number of props in `level`. */
WARREN_API size_t warren_level_prop_count(const warren_level *level);

/** Reads a prop.
 *
 * @param level The level.
 * @param index The prop's index, from 0.
 * @param prop Receives the prop.
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_prop_at(const warren_level *level, size_t index, warren_prop *prop);

/* A pool or a stream. No two terrains or bridges share a cell. */
typedef struct warren_terrain {
    const char *kind;     /* The same as `material`, unless the recipe gives another. */
    const char *material; /* "water", "lava", "chasm" or "rubble". */
    bool blocks_movement;
    warren_color color; /* Its own, or else its material's. */
    size_t cell_count;  /* Excludes the cells under its bridges. */
    size_t bridge_count;
} warren_terrain;

/** Returns the number of terrains in `level`. */
WARREN_API size_t warren_level_terrain_count(const warren_level *level);

/** Reads a terrain.
 *
 * @param level The level.
 * @param index The terrain's index, from 0.
 * @param terrain Receives the terrain.
 * @return False if `index` is out of range. */
WARREN_API bool warren_level_terrain_at(const warren_level *level, size_t index,
                                        warren_terrain *terrain);

/** Reads a cell of a terrain.
 *
 * @param level The level.
 * @param terrain The terrain's index.
 * @param index The cell's index among that terrain's cells.
 * @param cell Receives the cell.
 * @return False if `terrain` or `index` is out of range. */
WARREN_API bool warren_level_terrain_cell_at(const warren_level *level, size_t terrain,
                                             size_t index, warren_cell *cell);

/* A straight, walkable deck over terrain. */
typedef struct warren_terrain_bridge {
    warren_cell cell;      /* The top left of the cells that it covers. */
    int32_t width, height; /* In cells. */
    bool is_horizontal;    /* It is crossed between west and east, not north and south. */
} warren_terrain_bridge;

/** Reads a bridge of a terrain.
 *
 * @param level The level.
 * @param terrain The terrain's index.
 * @param index The bridge's index among that terrain's bridges.
 * @param bridge Receives the bridge.
 * @return False if `terrain` or `index` is out of range. */
WARREN_API bool warren_level_terrain_bridge_at(const warren_level *level, size_t terrain,
                                               size_t index, warren_terrain_bridge *bridge);

/* The transform of a stamp's pattern: a mirroring from left to right, and then a rotation. */
typedef struct warren_stamp {
    int32_t rotation; /* 0, 90, 180 or 270 degrees clockwise. */
    bool is_mirrored;
} warren_stamp;

/** Reads the orientation of the stamp that a room was made from.
 *
 * @param level The level.
 * @param room The room's index, from 0.
 * @param stamp Receives the orientation.
 * @return False if `room` is out of range or is not a stamp. A player's map has no stamps. */
WARREN_API bool warren_level_room_stamp(const warren_level *level, size_t room,
                                        warren_stamp *stamp);

#ifdef __cplusplus
}
#endif

#endif
