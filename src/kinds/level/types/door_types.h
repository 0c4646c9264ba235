/* The table of door types. Every drawing, writer and statistic reads a door's properties here, so a
 * new type is one value of wr_door_kind and one row. */
#ifndef WR_KINDS_LEVEL_TYPES_DOOR_TYPES_H
#define WR_KINDS_LEVEL_TYPES_DOOR_TYPES_H

#include "base/assert.h"
#include "kinds/level/draw/door_symbols.h"
#include "kinds/level/level.h"
#include "kinds/level/types/type_fields.h"
#include "render/drawable.h"

typedef struct wr_door_type {
    const char *name;          /* In saved maps and GeoJSON. */
    const char *room_key_name; /* In the room key's list of exits. */

    /* It has a lock number, which a key shares. Virtual tabletops import it locked. */
    bool has_lock;
    /* It is flush with the wall. Players see a wall, and nothing that lies only behind it. */
    bool is_secret;
    /* Its character in the text format: WARREN_TILE_SECRET_DOOR if and only if it is secret. */
    char text_tile;
    /* The type that players see in its place, unless it is secret. */
    wr_door_kind player_kind;

    wr_terminal_glyph glyph;

    void (*draw)(wr_door_frame door);
    wr_legend_entry legend;

    /* A block or a row of bars across the doorway. Lengths are in cells. */
    struct {
        wr_mesh_material material;
        double height;
        double half_thickness; /* Ignored for a secret door, which is as thick as the wall. */
        double bottom;         /* The height at which it starts. */
        int32_t bars_per_cell; /* 0 for one block. */
    } mesh;

    struct {
        const char *type_name; /* The `type` of its tiles and objects. */
        /* It occupies two tiles of the tileset: a door's tile id is this plus its wr_side. */
        unsigned first_tile_id;
        /* Returns pixel (`x`, `y`) of the tile for a door that is parallel to `side`. */
        warren_color (*get_pixel)(wr_side side, int x, int y);
    } tiled;

    /* What it blocks on a virtual tabletop while closed. If neither, it is not exported. */
    struct {
        bool blocks_movement;
        bool blocks_sight;
    } vtt;
} wr_door_type;

/* Indexed by wr_door_kind. */
extern const wr_door_type wr_door_types[WR_DOOR_KIND_COUNT];

/* Returns the row of wr_door_types that describes `door`. */
static inline const wr_door_type *wr_get_door_type(const wr_door *door) {
    WR_ASSERT(door->kind < WR_DOOR_KIND_COUNT);
    return &wr_door_types[door->kind];
}

/* Returns whether any door of `level` is secret. */
static inline bool wr_has_secret_door(const wr_level *level) {
    for (size_t i = 0; i < level->doors.count; i++) {
        if (wr_get_door_type(&level->doors.items[i])->is_secret) {
            return true;
        }
    }
    return false;
}

#endif
