/* A level as a Tiled map, shared by the JSON and XML writers. It has a tile for each character of
 * the text format, so a thin level's walls occupy tiles of their own. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_TILED_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_TILED_H

#include "export/writer.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/output/tiled/autotile.h"
#include "kinds/level/output/tiled/terrain_patches.h"
#include "kinds/level/output/tiled/tileset.h"

/* The version of Tiled's formats that is written, and the name of the tileset. */
#define WR_TILED_VERSION "1.8"
#define WR_TILESET_NAME "warren"

typedef enum wr_layer_content {
    WR_LAYER_FLOOR,
    WR_LAYER_TERRAIN, /* One Wang colour of the user's tileset. */
    WR_LAYER_WALLS,
    WR_LAYER_FEATURES
} wr_layer_content;

typedef struct wr_tile_layer {
    const char *name;
    wr_layer_content content;
    const wr_autotile_rules *rules; /* NULL for the features. */
} wr_tile_layer;

/* An entry of an object layer. Its coordinates are in pixels. */
typedef struct wr_tiled_object {
    const char *name;
    const char *type;
    wr_box box;      /* A tile object's origin is its anchor, and any other's its top left. */
    wr_ring outline; /* Relative to the top left of `box`. It is empty for a rectangle. */
    uint32_t gid;    /* 0 unless it is a tile object. */
    int rotation;    /* In degrees clockwise, around its origin. */
    warren_custom_value properties[12];
    size_t property_count;
    warren_custom_data data; /* Further properties, whose names differ from those above. */
} wr_tiled_object;

/* Appends `property` to those of `object`. */
void wr_add_tiled_property(wr_tiled_object *object, warren_custom_value property);

/* Returns property `index` of `object`, counting its custom data too, or NULL past the last. */
const warren_custom_value *wr_get_tiled_property(const wr_tiled_object *object, size_t index);

/* Returns Tiled's name for the type of `property`. */
const char *wr_get_tiled_type_name(const warren_custom_value *property);

typedef struct wr_object_layer {
    const char *name;
    WR_ARRAY(wr_tiled_object) objects;
} wr_object_layer;

typedef struct wr_tiled_map {
    const wr_level *level;
    wr_arena *arena;
    wr_cell size;       /* In tiles. */
    wr_point tile_size; /* In pixels. */
    wr_tile_selector selector;
    const wr_autotile_rules *floor_rules, *wall_rules;
    wr_wall_tile_table walls;
    wr_terrain_patches patches;
    wr_tile_overlay marks; /* The GIDs of the feature layer. */
    WR_ARRAY(wr_tile_layer) layers;
    wr_object_layer objects;
    wr_object_layer props; /* The tile objects that show props. It is omitted if empty. */
} wr_tiled_map;

/* Returns the number of tile and object layers that are written. */
static inline size_t wr_count_tiled_layers(const wr_tiled_map *tiled) {
    return tiled->layers.count + 1 + (tiled->props.objects.count > 0);
}

/* Returns the number of objects in all layers. */
static inline size_t wr_count_tiled_objects(const wr_tiled_map *tiled) {
    return tiled->objects.objects.count + tiled->props.objects.count;
}

/* Returns the box of `tiles` in pixels. */
wr_box wr_get_pixel_box(const wr_tiled_map *tiled, wr_rect tiles);

/* Returns the object that describes the tile with id `tile` in Warren's tileset: its box is the
 * collision shape of a wall, and its properties are those of the tile. */
wr_tiled_object wr_describe_builtin_tile(const wr_tiled_map *tiled, unsigned tile);

/* Puts a tile on the feature layer at `position`: one for `request` from the user's tileset, or
 * else `builtin_id`. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_tile_mark(wr_tiled_map *tiled, wr_cell position, wr_tile_request request,
                                    unsigned builtin_id);

/* Appends `object` to `tiled`, with two more properties for YATI, Godot's importer. By default that
 * makes a StaticBody2D of an object whose type it does not know, and discards the type. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_add_tiled_object(wr_tiled_map *tiled, wr_tiled_object *object);

/* Fills `tiled` from the first level in the view of `writer`. Fails if the user's tileset
 * lacks a tile, or if allocation fails. */
[[nodiscard]] bool wr_build_tiled_map(const wr_writer *writer, wr_tiled_map *tiled);

/* Writes the Wang id of the wall `tile` for Tiled's terrain brush: a comma-separated 1 or 0 for
 * each neighbor, 1 if it is wall. */
void wr_write_wang_id(wr_stream *out, const wr_tiled_map *tiled, unsigned tile);

#endif
