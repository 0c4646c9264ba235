/* The layout of the Tiled tileset. Users paint over its image, so tile ids never change. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_TILESET_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_TILESET_H

#include <warren/write.h>

#include "kinds/level/output/tiled/custom_tileset.h"

constexpr int WR_TILE_SIZE = WARREN_DEFAULT_TILE_SIZE; /* In pixels. */
constexpr int WR_TILESET_COLUMNS = WARREN_TILESET_WIDTH / WR_TILE_SIZE;
constexpr int WR_TILESET_TILE_COUNT = WR_TILESET_COLUMNS * (WARREN_TILESET_HEIGHT / WR_TILE_SIZE);

/* The shadows that adjacent walls cast on a floor tile. North and west combine as bits. */
enum { WR_SHADE_NORTH = 1, WR_SHADE_WEST = 2, WR_SHADE_CORNER = 4, WR_SHADE_COUNT = 5 };

/* The tileset starts with the walls. The id of a floor tile is WR_FIRST_FLOOR_TILE + shade *
 * WR_FLOOR_PATTERN_COUNT + pattern. The rows of door types and feature types give their own ids. */
constexpr int WR_WALL_TILE_COUNT = 47;
constexpr int WR_FIRST_FLOOR_TILE = 50;
constexpr int WR_FLOOR_PATTERN_COUNT = 4;
constexpr int WR_FLOOR_TILE_COUNT = WR_SHADE_COUNT * WR_FLOOR_PATTERN_COUNT;
static_assert(WR_WALL_TILE_COUNT <= WR_FIRST_FLOOR_TILE);
static_assert(WR_FIRST_FLOOR_TILE + WR_FLOOR_TILE_COUNT <= WR_TILESET_TILE_COUNT);

/* A tile for each wr_material, and then a bridge for each wr_axis. */
constexpr unsigned WR_FIRST_TERRAIN_TILE = 80;
constexpr unsigned WR_FIRST_BRIDGE_TILE = 84;

/* Maps between wall tiles and open masks (see wr_get_open_mask). A diagonal neighbor matters only
 * between two closed sides, which leaves 47 distinct cases. */
typedef struct wr_wall_tile_table {
    uint8_t tile_by_mask[256];
    uint8_t mask_by_tile[WR_WALL_TILE_COUNT];
} wr_wall_tile_table;

/* Computes both mappings. */
wr_wall_tile_table wr_make_wall_tile_table(void);

/* Returns the Tiled `type` of the tile with id `tile`, such as "wall" or "locked-door", or NULL if
 * the tile is blank. */
const char *wr_get_tile_type_name(unsigned tile);

/* Returns the direction in which the door or bridge on the tile with id `tile` extends. */
wr_tile_orientation wr_get_tile_orientation(unsigned tile);

#endif
