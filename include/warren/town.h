/* Reading the features of a town. Lengths are in map units, which are metres. */
#ifndef WARREN_TOWN_H
#define WARREN_TOWN_H

#include <warren/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum warren_town_kind {
    /* Areas: warren_region_outline gives the shape of their regions. */
    WARREN_TOWN_WARD,
    WARREN_TOWN_BLOCK,
    WARREN_TOWN_LOT,
    WARREN_TOWN_BUILDING, /* The parent of its region is its lot. */
    /* Lines with a width. Streets that meet share a point, and a bridge lies on a street. */
    WARREN_TOWN_RIVER,
    WARREN_TOWN_STREET,
    WARREN_TOWN_BRIDGE,
    WARREN_TOWN_WALL,
    /* Circles: one point, and a width. */
    WARREN_TOWN_TOWER,
    WARREN_TOWN_GATE,
    WARREN_TOWN_TREE,
    /* Rings, whose last point joins the first. An island is a hole in the sea before it. */
    WARREN_TOWN_SEA,
    WARREN_TOWN_ISLAND,
    /* Straight lines with a width: a pier from the land outwards, a ship from stern to bow. */
    WARREN_TOWN_PIER,
    WARREN_TOWN_SHIP
} warren_town_kind;

typedef struct warren_town_part {
    warren_town_kind kind;
    const char *kind_name; /* Such as "ward". */
    uint32_t region;       /* An area's own; otherwise the region whose split made it, or 0. */
    const char *name;      /* NULL for none. */
    const char *ground;    /* A block's ground type, such as "park"; else NULL. */
    const warren_point *points;
    size_t point_count;
    double width;
    double height; /* A building's height to its eaves. */
} warren_town_part;

/** Reads a feature of a town. A ward precedes its blocks, and a block immediately precedes its
 * lots.
 *
 * @param map The map.
 * @param index The feature's index, from 0.
 * @param part Receives the feature.
 * @return False if `index` is out of range or the map is not a town. */
WARREN_API bool warren_town_part_at(const warren_map *map, size_t index, warren_town_part *part);

/* A point of interest: a building with an entry in the key. A text is NULL if there is none. */
typedef struct warren_town_poi {
    uint32_t number;    /* As on the map, from 1. */
    uint32_t region;    /* Its building's. */
    warren_point point; /* Inside its building. */
    /* "house", "inn", "shop", "smithy", "temple", "manor", "tower", "keep" or "guildhall". */
    const char *type;
    const char *name;
    const char *owner;
    const char *ward; /* The name of its ward. */
    const char *note; /* For the game master. */
} warren_town_poi;

/** Reads a point of interest of a town.
 *
 * @param map The map.
 * @param index The point's number minus one.
 * @param poi Receives the point.
 * @return False if `index` is out of range or the map is not a town. */
WARREN_API bool warren_town_poi_at(const warren_map *map, size_t index, warren_town_poi *poi);

/** Returns the name of the town `map`, or NULL if it has none or is not a town. */
WARREN_API const char *warren_town_name(const warren_map *map);

/** Returns the metres on the ground per map unit of `map`. It is 1, except in a town that version
 * 0.1.0 enlarged to fill a wide boundary and saved. */
WARREN_API double warren_town_enlargement(const warren_map *map);

#ifdef __cplusplus
}
#endif

#endif
