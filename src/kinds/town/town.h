/* The data of a generated town. Lengths are in metres. */
#ifndef WR_KINDS_TOWN_TOWN_H
#define WR_KINDS_TOWN_TOWN_H

#include "geometry/point.h"
#include "kinds/town/ops.h"
#include "map/map.h"

typedef enum wr_parcel_kind { WR_WARD, WR_BLOCK, WR_LOT, WR_PARCEL_KIND_COUNT } wr_parcel_kind;

/* In the order of the keywords of `ground`. */
typedef enum wr_ground {
    WR_GROUND_YARD,
    WR_GROUND_GARDEN,
    WR_GROUND_SQUARE,
    WR_GROUND_MARKET,
    WR_GROUND_PARK,
    WR_GROUND_FIELD,
    WR_GROUND_MEADOW,
    WR_GROUND_ORCHARD,
    WR_GROUND_WOOD,
    WR_GROUND_COUNT
} wr_ground;

/* A ward extends to the centre lines of its streets. Blocks and lots exclude the streets. */
typedef struct wr_parcel {
    uint32_t region; /* It holds the shape, which is a box or a polygon. */
    wr_parcel_kind kind;
    wr_ground ground;   /* Of a block. */
    warren_color color; /* Of a block; 0 for that of its ground. */
    const char *name;   /* NULL for none. */
} wr_parcel;

/* A convex part of a building, under a roof of its own. The wings of a building may overlap. */
typedef struct wr_wing {
    wr_ring outline;
    wr_segment ridge; /* Within the outline; both ends are one point on a spire. */
    double height;    /* To the eaves. */
    bool is_hipped;   /* The roof slopes on all sides. If not, the ridge ends in gables. */
} wr_wing;

/* In the order of the keywords of `use`. */
typedef enum wr_building_use : uint8_t {
    WR_USE_HOUSE,
    WR_USE_INN,
    WR_USE_SHOP,
    WR_USE_SMITHY,
    WR_USE_TEMPLE,
    WR_USE_MANOR,
    WR_USE_TOWER,
    WR_USE_KEEP,
    WR_USE_GUILDHALL,
    WR_USE_COUNT
} wr_building_use;

typedef struct wr_building {
    uint32_t region; /* It holds the footprint, and its parent is the lot. */
    uint32_t wing_count;
    const wr_wing *wings; /* Together they cover the footprint; draw them in this order. */
    double height;        /* To the eaves of the main wing. */
    warren_color color;   /* Of the roof; 0 for the style's. */
    wr_building_use use;
} wr_building;

/* A point of interest: a building with an entry in the key. Each text is NULL if there is none. */
typedef struct wr_poi {
    uint32_t building; /* An index into `wr_town.buildings`. */
    wr_point point;    /* Inside its footprint. */
    const char *name, *owner;
    const char *ward; /* The name of the ward that it is in. */
    const char *note; /* For the game master only. */
} wr_poi;

/* A street, a bridge, a section of wall, or the centre line of the river. */
typedef struct wr_town_path {
    const wr_point *points;
    uint32_t count;  /* Two or more. */
    uint32_t region; /* The region whose division made it. */
    double width;
    const char *name; /* NULL for none. */
} wr_town_path;

/* A tower, a tree, or the opening of a gate. */
typedef struct wr_town_circle {
    wr_point center;
    double radius;
} wr_town_circle;

typedef WR_ARRAY(wr_town_path) wr_town_paths;
typedef WR_ARRAY(wr_town_circle) wr_town_circles;

typedef struct wr_town {
    const char *name; /* NULL for none. */
    /* Metres on the ground to a metre of the map: 1, unless a boundary was too large. */
    double enlargement;
    bool has_labels;

    WR_ARRAY(wr_parcel) parcels; /* A block's lots follow it. */
    WR_ARRAY(wr_building) buildings;
    WR_ARRAY(wr_poi) pois; /* The number of each is its index plus one. */

    /* One connected network: streets that meet share a point. A bridge lies on one of them. */
    wr_town_paths streets, bridges;
    wr_town_paths walls; /* They stop at gates and at the water. */
    wr_town_circles towers, gates, trees;

    wr_town_path river; /* No points if there is none. */
    wr_shape water;     /* The river's. Empty if there is none. */

    wr_shape sea;         /* Empty inland. Its holes are islands. */
    const char *sea_name; /* NULL for none. */
    /* Straight lines: a pier runs from the land outwards, and a ship from its stern to its bow. */
    wr_town_paths piers, ships;
} wr_town;

/* Returns the shape of the region at index `region` of `map`. */
static inline wr_shape wr_get_town_shape(const warren_map *map, uint32_t region) {
    return wr_get_region_shape(&map->tree.items[region]);
}

#endif
