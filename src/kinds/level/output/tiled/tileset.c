#include "kinds/level/output/tiled/tileset.h"

#include "base/assert.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/output/tiled/tile_pixels.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "kinds/level/types/materials.h"

static_assert(WR_FIRST_TERRAIN_TILE + WR_MATERIAL_COUNT == WR_FIRST_BRIDGE_TILE);

wr_wall_tile_table wr_make_wall_tile_table(void) {
    wr_wall_tile_table table = {};
    uint8_t count = 0;
    /* A canonical mask also has the corners next to each open side set. Descending order visits it
     * before the masks that are equivalent to it. */
    for (unsigned mask = WR_COUNT_OF(table.tile_by_mask); mask-- > 0;) {
        unsigned canonical_mask = UINT8_MAX ^ wr_drop_isolated_corners(UINT8_MAX ^ mask);
        if (canonical_mask == mask) {
            table.tile_by_mask[mask] = (uint8_t)(WR_WALL_TILE_COUNT - ++count);
            table.mask_by_tile[table.tile_by_mask[mask]] = (uint8_t)mask;
        }
        table.tile_by_mask[mask] = table.tile_by_mask[canonical_mask];
    }
    WR_ASSERT(count == WR_WALL_TILE_COUNT);
    return table;
}

/* Returns the door type that owns the tile with id `tile`, or NULL if there is none. */
static const wr_door_type *find_door_type(unsigned tile) {
    for (size_t kind = 0; kind < WR_DOOR_KIND_COUNT; kind++) {
        unsigned first_tile_id = wr_door_types[kind].tiled.first_tile_id;
        if (tile == first_tile_id + WR_WEST || tile == first_tile_id + WR_NORTH) {
            return &wr_door_types[kind];
        }
    }
    return NULL;
}

/* Returns the feature type that owns the tile with id `tile`, or NULL if there is none. */
static const wr_feature_type *find_feature_type(unsigned tile) {
    for (size_t kind = 0; kind < WR_FEATURE_KIND_COUNT; kind++) {
        if (tile == wr_feature_types[kind].tiled.tile_id) {
            return &wr_feature_types[kind];
        }
    }
    return NULL;
}

static bool is_floor_tile(unsigned tile) {
    return tile >= WR_FIRST_FLOOR_TILE && tile < WR_FIRST_FLOOR_TILE + WR_FLOOR_TILE_COUNT;
}

static bool is_terrain_tile(unsigned tile) {
    return tile >= WR_FIRST_TERRAIN_TILE && tile < WR_FIRST_BRIDGE_TILE;
}

static bool is_bridge_tile(unsigned tile) {
    return tile == WR_FIRST_BRIDGE_TILE + WR_X || tile == WR_FIRST_BRIDGE_TILE + WR_Y;
}

const char *wr_get_tile_type_name(unsigned tile) {
    if (tile < WR_WALL_TILE_COUNT) {
        return "wall";
    }
    if (is_floor_tile(tile)) {
        return "floor";
    }
    if (is_terrain_tile(tile)) {
        return wr_materials[tile - WR_FIRST_TERRAIN_TILE].name;
    }
    if (is_bridge_tile(tile)) {
        return "bridge";
    }
    const wr_door_type *door_type = find_door_type(tile);
    if (door_type) {
        return door_type->tiled.type_name;
    }
    const wr_feature_type *feature_type = find_feature_type(tile);
    return feature_type ? feature_type->name : NULL;
}

wr_tile_orientation wr_get_tile_orientation(unsigned tile) {
    if (is_bridge_tile(tile)) {
        return tile == WR_FIRST_BRIDGE_TILE + WR_X ? WR_TILE_HORIZONTAL : WR_TILE_VERTICAL;
    }
    const wr_door_type *door_type = find_door_type(tile);
    if (!door_type) {
        return WR_TILE_ANY_ORIENTATION;
    }
    return tile == door_type->tiled.first_tile_id + WR_NORTH ? WR_TILE_HORIZONTAL
                                                             : WR_TILE_VERTICAL;
}

/* Returns pixel (`x`, `y`) of the tile with id `tile`. A blank tile is transparent. */
static warren_color get_tile_pixel(const wr_wall_tile_table *walls, unsigned tile, int x, int y) {
    if (tile < WR_WALL_TILE_COUNT) {
        return wr_get_wall_pixel(walls->mask_by_tile[tile], x, y);
    }
    if (is_terrain_tile(tile)) {
        return wr_get_terrain_pixel((wr_material)(tile - WR_FIRST_TERRAIN_TILE), x, y);
    }
    if (is_bridge_tile(tile)) {
        return wr_get_bridge_pixel((wr_axis)(tile - WR_FIRST_BRIDGE_TILE), x, y);
    }
    if (is_floor_tile(tile)) {
        int index = (int)tile - WR_FIRST_FLOOR_TILE;
        return wr_get_floor_pixel(index % WR_FLOOR_PATTERN_COUNT, index / WR_FLOOR_PATTERN_COUNT, x,
                                  y);
    }
    const wr_door_type *door_type = find_door_type(tile);
    if (door_type) {
        return door_type->tiled.get_pixel((wr_side)(tile - door_type->tiled.first_tile_id), x, y);
    }
    const wr_feature_type *feature_type = find_feature_type(tile);
    return feature_type ? wr_get_sprite_color(feature_type->tiled.sprite->rows[y][x]) : 0;
}

void warren_tileset_get_image_size(uint32_t tile_size, uint32_t *width, uint32_t *height) {
    tile_size = tile_size > 0 ? tile_size : WR_TILE_SIZE;
    *width = WR_TILESET_COLUMNS * tile_size;
    *height = WR_TILESET_TILE_COUNT / WR_TILESET_COLUMNS * tile_size;
}

/* Returns the row or column of the unscaled image that has the center of row or column `pixel`, in
 * an image with tiles of `tile_size`. */
static int get_source_pixel(uint32_t pixel, uint32_t tile_size) {
    return (int)((2 * pixel + 1) * WR_TILE_SIZE / (2 * tile_size));
}

void warren_tileset_draw_scaled(uint32_t tile_size, uint8_t *pixels) {
    wr_wall_tile_table walls = wr_make_wall_tile_table();
    uint32_t width = 0;
    uint32_t height = 0;
    warren_tileset_get_image_size(tile_size, &width, &height);
    tile_size = width / WR_TILESET_COLUMNS;
    for (uint32_t row = 0; row < height; row++) {
        int y = get_source_pixel(row, tile_size);
        for (uint32_t column = 0; column < width; column++) {
            int x = get_source_pixel(column, tile_size);
            unsigned tile = (unsigned)(y / WR_TILE_SIZE * WR_TILESET_COLUMNS + x / WR_TILE_SIZE);
            wr_store_color(pixels,
                           get_tile_pixel(&walls, tile, x % WR_TILE_SIZE, y % WR_TILE_SIZE));
            pixels += 4;
        }
    }
}

void warren_tileset_draw(uint8_t pixels[WARREN_TILESET_WIDTH * WARREN_TILESET_HEIGHT * 4]) {
    warren_tileset_draw_scaled(WR_TILE_SIZE, pixels);
}
