#include "kinds/level/output/tiled/layers.h"

#include "kinds/level/types/materials.h"

/* Marks the tiles of a terrain layer in its rows. */
constexpr char TERRAIN_TILE = '~';

/* An iterator over the rows of one layer. */
typedef struct layer_rows {
    const wr_tile_layer *layer;
    size_t width;
    int32_t y;            /* Of the current row. */
    wr_row_window window; /* Unless it is the feature layer. */
    size_t next_mark;     /* If it is the feature layer. */
    uint8_t *masks;       /* The neighbour mask of each tile of the current row. */
    uint8_t *is_covered;  /* Whether each tile of the current row must have a GID. */
    uint32_t *gids;
    uint32_t first_gids[UINT8_MAX + 1]; /* For each mask, the first variant's GID, or 0. */
    bool has_variants;                  /* Whether any mask has more than one. */
} layer_rows;

/* Returns the name of the Wang colour for `terrain`, or NULL if the tileset has none. */
static const char *get_terrain_color_name(const wr_tiled_map *tiled, const wr_terrain *terrain) {
    const char *material = wr_materials[terrain->material].name;
    if (wr_has_wang_color(tiled->selector.tileset, terrain->kind)) {
        return terrain->kind;
    }
    return wr_has_wang_color(tiled->selector.tileset, material) ? material : NULL;
}

/* Appends the marks of `patch` for the feature layer. Returns false if allocation fails. */
[[nodiscard]] static bool add_patch_marks(wr_tiled_map *tiled, const wr_terrain_patch *patch) {
    const wr_terrain *terrain = patch->terrain;
    wr_tile_request request = {terrain->kind, wr_materials[terrain->material].name};
    unsigned builtin_id = WR_FIRST_TERRAIN_TILE + (unsigned)terrain->material;
    if (patch->bridge) {
        builtin_id = WR_FIRST_BRIDGE_TILE + (unsigned)patch->bridge->axis;
        request = (wr_tile_request){"bridge", NULL, wr_get_tile_orientation(builtin_id)};
    }
    bool ok = true;
    for (wr_cell tile = {.y = patch->tiles.top}; tile.y < patch->tiles.bottom; tile.y++) {
        for (tile.x = patch->tiles.left; ok && tile.x < patch->tiles.right; tile.x++) {
            ok = wr_add_tile_mark(tiled, tile, request, builtin_id);
        }
    }
    return ok;
}

/* Appends a layer for the Wang colour `name`, unless there is one. Returns false if allocation
 * fails. */
[[nodiscard]] static bool add_terrain_layer(wr_tiled_map *tiled, const char *name) {
    for (size_t i = 0; i < tiled->layers.count; i++) {
        if (tiled->layers.items[i].content == WR_LAYER_TERRAIN &&
            strcmp(tiled->layers.items[i].name, name) == 0) {
            return true;
        }
    }
    wr_tile_layer layer = {name, WR_LAYER_TERRAIN, wr_create_custom_rules(&tiled->selector, name)};
    return layer.rules && WR_PUSH(tiled->arena, &tiled->layers, layer);
}

bool wr_add_tile_layers(wr_tiled_map *tiled) {
    wr_tile_layer floor = {"floor", WR_LAYER_FLOOR, tiled->floor_rules};
    wr_tile_layer walls = {"walls", WR_LAYER_WALLS, tiled->wall_rules};
    bool ok = WR_PUSH(tiled->arena, &tiled->layers, floor);
    for (size_t i = 0; ok && i < tiled->patches.count; i++) {
        const wr_terrain_patch *patch = &tiled->patches.items[i];
        const char *color_name = get_terrain_color_name(tiled, patch->terrain);
        ok = (!color_name || add_terrain_layer(tiled, color_name)) &&
             ((color_name && !patch->bridge) || add_patch_marks(tiled, patch));
    }
    return ok && WR_PUSH(tiled->arena, &tiled->layers, walls) &&
           WR_PUSH(tiled->arena, &tiled->layers, (wr_tile_layer){"features", WR_LAYER_FEATURES}) &&
           wr_sort_entries(tiled->marks.items, tiled->marks.count, tiled->arena);
}

/* Appends to `overlay` the tiles of the terrain `layer`, including those under bridges. Returns
 * false if allocation fails. */
[[nodiscard]] static bool overlay_terrain(const wr_tiled_map *tiled, const wr_tile_layer *layer,
                                          wr_tile_overlay *overlay) {
    bool ok = true;
    for (size_t i = 0; i < tiled->patches.count; i++) {
        const char *name = get_terrain_color_name(tiled, tiled->patches.items[i].terrain);
        wr_rect rect =
            name && strcmp(name, layer->name) == 0 ? tiled->patches.items[i].tiles : (wr_rect){};
        for (wr_cell tile = {.y = rect.top}; tile.y < rect.bottom; tile.y++) {
            for (tile.x = rect.left; ok && tile.x < rect.right; tile.x++) {
                ok = wr_append_overlay_tile(overlay, tiled->arena, tile, TERRAIN_TILE);
            }
        }
    }
    return ok;
}

/* Initializes `rows` before the first row of `layer`. Returns false if allocation fails. */
[[nodiscard]] static bool init_layer_rows(layer_rows *rows, const wr_tiled_map *tiled,
                                          const wr_tile_layer *layer) {
    size_t width = (size_t)tiled->size.x;
    wr_tile_overlay overlay = {};
    *rows = (layer_rows){.layer = layer, .width = width, .y = -1};
    for (size_t mask = 0; layer->rules && mask <= UINT8_MAX; mask++) {
        const wr_tile_choice *choice = &layer->rules->by_mask[mask];
        rows->first_gids[mask] = choice->count > 0 ? choice->items->gid : 0;
        rows->has_variants |= choice->count > 1;
    }
    rows->masks = WR_NEW(tiled->arena, uint8_t, width);
    rows->is_covered = WR_NEW(tiled->arena, uint8_t, width);
    rows->gids = WR_NEW(tiled->arena, uint32_t, width);
    return rows->masks && rows->is_covered && rows->gids &&
           (layer->content != WR_LAYER_TERRAIN || overlay_terrain(tiled, layer, &overlay)) &&
           (layer->content == WR_LAYER_FEATURES ||
            wr_row_window_init(&rows->window, tiled->level, overlay, tiled->arena));
}

/* Fills the current row of the feature layer. Of several marks on a tile, the first applies. */
static void fill_feature_row(layer_rows *rows, const wr_tile_overlay *marks) {
    memset(rows->gids, 0, rows->width * sizeof *rows->gids);
    for (; rows->next_mark < marks->count &&
           marks->items[rows->next_mark].key >> 32 == (uint64_t)rows->y;
         rows->next_mark++) {
        uint32_t *gid = &rows->gids[(uint32_t)marks->items[rows->next_mark].key];
        *gid = *gid ? *gid : marks->items[rows->next_mark].index;
    }
}

/* Converts the current row's masks and coverage to those of a dual grid, in which the corners of a
 * tile are its own position and the three to its north and west. */
static void shift_to_dual_grid(layer_rows *rows) {
    for (size_t x = 0; x < rows->width; x++) {
        unsigned mask = rows->masks[x];
        rows->masks[x] = (uint8_t)((mask & WR_OPEN_NORTH_WEST) |
                                   (mask & WR_OPEN_NORTH ? WR_OPEN_NORTH_EAST : 0) |
                                   (mask & WR_OPEN_WEST ? WR_OPEN_SOUTH_WEST : 0) |
                                   (rows->is_covered[x] ? WR_OPEN_SOUTH_EAST : 0));
        rows->is_covered[x] = rows->masks[x] != 0;
    }
}

/* Fills the masks and coverage of the current row of an autotiled layer. */
static void classify_row(layer_rows *rows) {
    bool is_dual_grid = rows->layer->rules->is_dual_grid;
    bool is_floor = rows->layer->content == WR_LAYER_FLOOR;
    char tile = rows->layer->content == WR_LAYER_TERRAIN ? TERRAIN_TILE : (char)WARREN_TILE_WALL;
    /* Walls continue into a secret door, but on a dual grid they would then cover it. */
    char other_tile = tile == TERRAIN_TILE || is_dual_grid ? tile : (char)WARREN_TILE_SECRET_DOOR;
    uint8_t *restrict masks = rows->masks;
    uint8_t *restrict is_covered = rows->is_covered;
    const char *restrict row = rows->window.rows[1];
    uint8_t inversion = is_floor ? UINT8_MAX : 0;
    wr_match_neighbors(&rows->window, tile, other_tile, masks);
    for (size_t x = 0, width = rows->width; x < width; x++) {
        masks[x] ^= inversion;
        is_covered[x] = (row[x] == tile) != is_floor;
    }
    if (is_dual_grid) {
        shift_to_dual_grid(rows);
    }
}

/* Fills `rows->gids` from the masks and coverage of the current row. */
static void choose_row_gids(const layer_rows *rows) {
    const uint8_t *masks = rows->masks, *is_covered = rows->is_covered;
    uint32_t *restrict gids = rows->gids;
    for (size_t x = 0, width = rows->width; x < width; x++) {
        gids[x] = rows->first_gids[masks[x]] * is_covered[x];
    }
    for (size_t x = 0; rows->has_variants && x < rows->width; x++) {
        if (is_covered[x]) {
            gids[x] = wr_choose_gid(&rows->layer->rules->by_mask[masks[x]],
                                    (wr_cell){(int32_t)x, rows->y});
        }
    }
}

/* Fills `rows->gids` with the next row. Returns false after the last row. */
[[nodiscard]] static bool advance_layer_rows(layer_rows *rows, const wr_tiled_map *tiled) {
    if (++rows->y == tiled->size.y) {
        return false;
    }
    if (rows->layer->content == WR_LAYER_FEATURES) {
        fill_feature_row(rows, &tiled->marks);
        return true;
    }
    if (!wr_advance_row_window(&rows->window)) {
        return false;
    }
    classify_row(rows);
    choose_row_gids(rows);
    return true;
}

/* Fails if `layer` needs a tile that its Wang set lacks, or if allocation fails. */
[[nodiscard]] static bool check_layer(const wr_tiled_map *tiled, const wr_tile_layer *layer,
                                      warren_error *error) {
    layer_rows rows;
    if (!init_layer_rows(&rows, tiled, layer)) {
        return false;
    }
    while (advance_layer_rows(&rows, tiled)) {
        for (size_t x = 0; x < rows.width; x++) {
            if (rows.is_covered[x] && rows.gids[x] == 0) {
                return wr_fail_missing_wang_tile(tiled->selector.tileset, layer->rules,
                                                 rows.masks[x], (wr_cell){(int32_t)x, rows.y},
                                                 error);
            }
        }
    }
    return true;
}

bool wr_check_tile_layers(const wr_tiled_map *tiled, warren_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < tiled->layers.count; i++) {
        const wr_tile_layer *layer = &tiled->layers.items[i];
        ok = !layer->rules || !layer->rules->wang_set || check_layer(tiled, layer, error);
    }
    return ok;
}

/* A comma and the digits of a GID below SHORT_GID_COUNT. It is copied as one word. */
typedef struct gid_text {
    char characters[7];
    uint8_t length;
} gid_text;

constexpr uint32_t SHORT_GID_COUNT = 128;

/* Writes a comma before each of `count` `gids`. `short_texts` is indexed by GID. */
static void write_gids(wr_stream *out, const uint32_t *gids, size_t count,
                       const gid_text *short_texts) {
    constexpr size_t BATCH_SIZE = 256;
    for (const uint32_t *end = gids + count; gids < end;) {
        char *text = wr_stream_reserve(out, BATCH_SIZE * (1 + WR_MAX_NUMBER_LENGTH));
        for (const uint32_t *batch_end = gids + WR_MIN(BATCH_SIZE, (size_t)(end - gids));
             gids < batch_end; gids++) {
            uint32_t gid = *gids;
            if (gid < SHORT_GID_COUNT) {
                memcpy(text, &short_texts[gid], sizeof(gid_text));
                text += short_texts[gid].length;
            } else {
                *text = ',';
                text = wr_append_integer(text + 1, gid);
            }
        }
        wr_stream_commit(out, text);
    }
}

bool wr_write_tile_layer(wr_stream *out, const wr_tiled_map *tiled, const wr_tile_layer *layer) {
    gid_text short_texts[SHORT_GID_COUNT];
    for (uint32_t gid = 0; gid < SHORT_GID_COUNT; gid++) {
        char text[1 + WR_MAX_NUMBER_LENGTH] = ",";
        short_texts[gid].length = (uint8_t)(wr_append_integer(text + 1, gid) - text);
        memcpy(short_texts[gid].characters, text, sizeof short_texts[gid].characters);
    }
    layer_rows rows;
    if (!init_layer_rows(&rows, tiled, layer)) {
        return false;
    }
    while (!out->failed && advance_layer_rows(&rows, tiled)) {
        wr_put_text(out, rows.y > 0 ? ",\n" : "\n");
        wr_put_integer(out, rows.gids[0]);
        write_gids(out, rows.gids + 1, rows.width - 1, short_texts);
    }
    wr_put_char(out, '\n');
    return true;
}
