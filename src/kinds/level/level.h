/* A level: a grid of cells, the edges between them, and its rooms, doors and features.
 *
 * A thin level has walls on its edges, as on graph paper. A thick level has cells of rock between
 * its rooms and passages, as in a tile game, and any two adjacent floor cells are connected. */
#ifndef WR_KINDS_LEVEL_LEVEL_H
#define WR_KINDS_LEVEL_LEVEL_H

#include "kinds/level/ops.h"
#include "map/tree.h"
#include "recipe/room_roles.h"
#include "recipe/symbol.h"

/* A column and a row, counted from the top left. It also identifies the top left corner of that
 * cell. */
typedef struct wr_cell {
    int32_t x, y;
} wr_cell;

/* An edge is identified by the cell east or south of it and that cell's side, so an edge's x may
 * equal the level's width and its y the height. */
typedef enum wr_side { WR_WEST, WR_NORTH } wr_side;

/* The keywords of the `walls` property, in order. */
typedef enum wr_walls { WR_THICK, WR_THIN } wr_walls;

typedef enum wr_door_kind {
    WR_DOOR_PLAIN,
    WR_DOOR_LOCKED,
    WR_DOOR_SECRET,
    WR_DOOR_ARCH,
    WR_DOOR_DOUBLE,
    WR_DOOR_PORTCULLIS,
    WR_DOOR_STEPS,
    WR_DOOR_KIND_COUNT
} wr_door_kind;

/* In a thin level a door lies on the edge at `side` of `cell`. In a thick level it fills `cell`,
 * which is floor, and is parallel to `side`. */
typedef struct wr_door {
    wr_cell cell;
    wr_side side;
    wr_door_kind kind;
    uint32_t lock; /* For a locked door, the 1-based lock number that its key shares. */
    /* The number of further cells that it covers along its wall, to the east or south. */
    uint8_t extra_width;
    bool is_exterior; /* It leads out of a building. */
} wr_door;

/* Returns the number of cells that `door` covers along its wall. */
static inline int32_t wr_get_door_width(const wr_door *door) {
    return 1 + door->extra_width;
}

/* Returns the cell that is `index` cells from `door->cell` along the door's wall. */
static inline wr_cell wr_get_door_cell(const wr_door *door, int32_t index) {
    return (wr_cell){door->cell.x + (door->side == WR_NORTH ? index : 0),
                     door->cell.y + (door->side == WR_WEST ? index : 0)};
}

/* Returns the cells that `door` fills in a thick level, or on whose side it lies in a thin one. */
static inline wr_rect wr_get_door_rect(const wr_door *door) {
    wr_cell last = wr_get_door_cell(door, door->extra_width);
    return (wr_rect){door->cell.x, door->cell.y, last.x + 1, last.y + 1};
}

typedef enum wr_feature_kind {
    WR_STAIRS_UP, /* On the first level, the entrance. */
    WR_STAIRS_DOWN,
    WR_PILLAR, /* Occupies a floor cell without blocking it. */
    WR_KEY,
    WR_FEATURE_KIND_COUNT
} wr_feature_kind;

/* Returns whether `kind` is a flight of stairs in either direction. */
static inline bool wr_is_stairs(wr_feature_kind kind) {
    return kind == WR_STAIRS_UP || kind == WR_STAIRS_DOWN;
}

typedef struct wr_feature {
    wr_cell cell;
    wr_feature_kind kind;
    uint32_t lock; /* For a key, the number of the lock that it opens. */
} wr_feature;

/* The index of no room. */
constexpr uint32_t WR_NO_ROOM_INDEX = UINT32_MAX;

constexpr double WR_MAX_LIGHT_RADIUS = 1000;

typedef struct wr_light {
    double radius; /* In cells; 0 for no light. */
    warren_color color;
} wr_light;

/* An object that stands on the floor. */
typedef struct wr_prop {
    const char *kind;  /* The name of its element. */
    wr_rect rect;      /* The cells that it covers, after rotation. All are floor. */
    uint16_t rotation; /* 0, 90, 180 or 270 degrees clockwise. At 0 its back is to the north. */
    bool blocks_movement;
    bool blocks_sight;
    bool is_hidden; /* The player view omits it. */
    uint32_t room;  /* An index into the level's rooms, or WR_NO_ROOM_INDEX. */
    wr_light light;
    warren_color color;             /* For WR_SYMBOL_COLOR; 0 for the style's. */
    const wr_symbol *symbol;        /* NULL for a marker that has no drawing of its own. */
    const warren_custom_data *data; /* NULL if the prop has none. */
} wr_prop;

/* The keywords of the `material` property, in order. See types/materials.h. */
typedef enum wr_material {
    WR_MATERIAL_WATER,
    WR_MATERIAL_LAVA,
    WR_MATERIAL_CHASM,
    WR_MATERIAL_RUBBLE,
    WR_MATERIAL_COUNT
} wr_material;

/* A straight deck over terrain. */
typedef struct wr_bridge {
    wr_rect rect;
    wr_axis axis; /* The direction of travel. */
} wr_bridge;

/* A pool or a stream. Its cells and bridges are floor, and overlap no other terrain or bridge. */
typedef struct wr_terrain {
    const char *kind; /* The material's name, unless the recipe gives another. */
    wr_material material;
    bool blocks_movement;
    bool has_straight_banks; /* It is drawn along the edges of its cells. */
    warren_color color;      /* 0 for the material's. */
    WR_ARRAY(wr_cell) cells; /* Excludes the cells under its bridges. */
    WR_ARRAY(wr_bridge) bridges;
} wr_terrain;

/* The transform of a stamp's sketch: a mirroring from left to right, and then a rotation. */
typedef struct wr_stamp_orientation {
    bool is_present; /* The room is a stamp. */
    bool is_mirrored;
    uint16_t rotation; /* 0, 90, 180 or 270 degrees clockwise. */
} wr_stamp_orientation;

typedef struct wr_room {
    wr_shape shape;   /* The floor: a box with integer corners, or a cell set. */
    uint32_t number;  /* 1-based, in the order reached from the entrance. */
    uint32_t region;  /* WR_NO_REGION for a room from a sketch. */
    uint16_t kind;    /* Index into the map's `element_kinds`. */
    bool is_cave;     /* The walls are drawn as natural rock. */
    bool is_round;    /* The walls are drawn as a circle, however small the room is. */
    const char *name; /* NULL if the room has none. */
    const char *note; /* NULL if the room has none. */
    const warren_custom_data *data; /* NULL if the room has none. */
    wr_room_roles roles;            /* Usually not known; see kinds/level/roles.h. */
    wr_stamp_orientation stamp;
} wr_room;

/* A sequence of cells, each adjacent to the next. */
typedef struct wr_path {
    const wr_cell *cells;
    size_t count;
} wr_path;

/* A named straight run of passage cells. */
typedef struct wr_street {
    const char *name;
    wr_rect rect;
} wr_street;

typedef struct wr_level {
    int32_t width, height;
    bool is_thick;
    wr_bitmap floor; /* `words` may be NULL in a thin level that is all floor. */
    /* Thin levels only: set where the edge is open or has a door. `west` is one column wider than
     * the level and `north` one row higher. An open edge on the border is an entrance or exit. */
    wr_bitmap west, north;

    WR_ARRAY(wr_room) rooms; /* Sorted by number. */
    WR_ARRAY(wr_door) doors; /* Sorted by row, column and side. */
    WR_ARRAY(wr_feature) features;
    WR_ARRAY(wr_prop) props;
    WR_ARRAY(wr_terrain) terrain;
    wr_path solution;                 /* Empty unless the recipe requests it. */
    WR_ARRAY(wr_path) highlights;     /* Closed paths around loops, if the recipe requests them. */
    WR_ARRAY(const char *) wandering; /* The rows of its table of wandering encounters. */
    WR_ARRAY(wr_street) streets;
    const struct wr_storey *storey; /* NULL unless it is a floor of a building. */
} wr_level;

/* Stores in `*cell` the cell of the first feature of `kind`. Returns false, and leaves `*cell`
 * unchanged, if `level` has no such feature. */
static inline bool wr_find_feature(const wr_level *level, wr_feature_kind kind, wr_cell *cell) {
    for (size_t i = 0; i < level->features.count; i++) {
        if (level->features.items[i].kind == kind) {
            *cell = level->features.items[i].cell;
            return true;
        }
    }
    return false;
}

/* Returns whether `level` is a single row or column, which can have neither a room nor a loop. */
static inline bool wr_is_single_line(const wr_level *level) {
    return level->width == 1 || level->height == 1;
}

/* Returns whether cell (`x`, `y`) is floor. Cells outside `level` are not. */
static inline bool wr_level_is_floor(const wr_level *level, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < level->width && y < level->height &&
           (!level->floor.words || wr_bitmap_get_bit(&level->floor, x, y));
}

/* Returns the bitmap of a thin level's edges on `side` of their cells. */
static inline const wr_bitmap *wr_get_edge_bitmap(const wr_level *level, wr_side side) {
    return side == WR_WEST ? &level->west : &level->north;
}

/* Returns whether the edge at `side` of cell (`x`, `y`) is open or has a door. The cell may lie
 * outside `level`. */
static inline bool wr_level_is_passable(const wr_level *level, int32_t x, int32_t y, wr_side side) {
    if (level->is_thick) {
        return wr_level_is_floor(level, x, y) &&
               wr_level_is_floor(level, x - (side == WR_WEST), y - (side == WR_NORTH));
    }
    return wr_bitmap_has_bit(wr_get_edge_bitmap(level, side), x, y);
}

#endif
