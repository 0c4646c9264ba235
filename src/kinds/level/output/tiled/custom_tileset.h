/* The user's Tiled tileset, reduced to what selects tiles: their types and the Wang sets. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_CUSTOM_TILESET_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_CUSTOM_TILESET_H

#include <warren/tileset.h>

#include "base/arena.h"
#include "geometry/point.h"

/* The value of a tile's custom property `orientation`. */
typedef enum wr_tile_orientation : uint8_t {
    WR_TILE_ANY_ORIENTATION,
    WR_TILE_HORIZONTAL,
    WR_TILE_VERTICAL,
    WR_TILE_ORIENTATION_COUNT
} wr_tile_orientation;

/* Indexed by wr_tile_orientation. The first is empty. */
extern const char *const wr_tile_orientation_names[WR_TILE_ORIENTATION_COUNT];

/* A tile that the tileset describes. */
typedef struct wr_tile_definition {
    uint32_t id;
    const char *type; /* Its type or class, or "". */
    double probability;
    wr_tile_orientation orientation;
} wr_tile_definition;

/* A Wang ID has a colour for each edge and corner of a tile, clockwise from the top edge. */
constexpr size_t WR_WANG_ID_LENGTH = 8;

typedef struct wr_wang_tile {
    uint32_t id;
    uint8_t colors[WR_WANG_ID_LENGTH]; /* From 1; 0 for no colour. */
} wr_wang_tile;

typedef struct wr_wang_set {
    const char *name;
    uint32_t line;
    WR_ARRAY(const char *) color_names;
    WR_ARRAY(wr_wang_tile) tiles;
} wr_wang_set;

struct warren_tileset {
    wr_arena arena;
    const char *path;
    uint32_t tile_width, tile_height;
    wr_point anchor; /* The origin of a tile object, as fractions of its width and height. */
    bool allows_horizontal_flip, allows_vertical_flip, allows_rotation;
    WR_ARRAY(wr_tile_definition) tiles;
    WR_ARRAY(wr_wang_set) wang_sets;
};

#endif
