/* The game queries. Arrays are written to js_sink, and cells in them are 32-bit x and y. */
#include <stdlib.h>

#include <warren/grid.h>

#include "glue.h"
#include "value.h"

EXPORT(warren_grid *, js_create_grid, const warren_map *map, const warren_level *level) {
    return warren_grid_create(map, level, &js_error);
}

/* Builds `cell` as a `Cell` if `is_present`, and otherwise null. Returns true. */
static bool describe_cell(bool is_present, const warren_cell *cell) {
    if (is_present) {
        js_open_object(NULL);
        js_add_number("x", cell->x);
        js_add_number("y", cell->y);
        js_close();
    } else {
        js_add_null(NULL);
    }
    return true;
}

EXPORT(bool, js_describe_cell_tile, const warren_level *level, int32_t x, int32_t y) {
    warren_cell tile = warren_level_cell_to_tile(level, (warren_cell){x, y});
    return describe_cell(true, &tile);
}

EXPORT(bool, js_describe_tile_cell, const warren_level *level, int32_t x, int32_t y) {
    warren_cell cell;
    return describe_cell(warren_level_tile_to_cell(level, (warren_cell){x, y}, &cell), &cell);
}

/* Exports `query`, a function of a grid and a position, as `name`. */
#define EXPORT_POSITION_QUERY(name, query)                                                         \
    EXPORT(int32_t, name, const warren_grid *grid, int32_t x, int32_t y) {                         \
        return (int32_t)query(grid, (warren_cell){x, y});                                          \
    }

EXPORT_POSITION_QUERY(js_get_tile, warren_grid_get_tile)
EXPORT_POSITION_QUERY(js_find_room, warren_grid_find_room)
EXPORT_POSITION_QUERY(js_is_walkable, warren_grid_is_walkable)
EXPORT_POSITION_QUERY(js_is_free, warren_grid_is_free)

EXPORT(bool, js_describe_room_center, const warren_grid *grid, size_t room) {
    warren_cell cell;
    return describe_cell(warren_grid_find_room_center(grid, room, &cell), &cell);
}

EXPORT(bool, js_describe_free_cell, const warren_grid *grid, uint32_t room, const char *seed) {
    warren_cell cell;
    return describe_cell(warren_grid_pick_free_cell(grid, room, seed, &cell), &cell);
}

/* Returns memory for `size` bytes of a result, or NULL after setting js_error. */
static void *allocate_result(size_t size) {
    void *bytes = malloc(size + 1);
    if (!bytes) {
        js_report_out_of_memory();
    }
    return bytes;
}

/* Writes `size` `bytes` to js_sink if `ok`, and frees them. Returns whether they were written. */
static bool send_result(bool ok, void *bytes, size_t size) {
    ok = ok && js_sink.write(js_sink.user, bytes, size);
    free(bytes);
    return ok;
}

EXPORT(bool, js_write_room_cells, const warren_grid *grid, size_t room) {
    size_t count = warren_grid_list_room_cells(grid, room, NULL, 0);
    warren_cell *cells = allocate_result(count * sizeof *cells);
    if (cells) {
        warren_grid_list_room_cells(grid, room, cells, count);
    }
    return send_result(cells != NULL, cells, count * sizeof *cells);
}

/* Fills and returns a static options struct, which the next call overwrites. */
EXPORT(const warren_walk_options *, js_set_walk_options, bool avoids_secret_doors,
       bool avoids_locked_doors, const uint32_t *keys, size_t key_count, bool ignores_obstacles) {
    static warren_walk_options options;
    options = (warren_walk_options){avoids_secret_doors, avoids_locked_doors, keys, key_count,
                                    ignores_obstacles};
    return &options;
}

EXPORT(bool, js_write_distances, const warren_grid *grid, const warren_cell *sources,
       size_t source_count, const warren_walk_options *options, size_t cell_count) {
    uint32_t *distances = allocate_result(cell_count * sizeof *distances);
    bool ok = distances && warren_grid_compute_distances(grid, sources, source_count, options,
                                                         distances, &js_error);
    return send_result(ok, distances, cell_count * sizeof *distances);
}

/* Writes the cells of `path`, which is NULL after a failure, to js_sink, and frees it. */
static bool send_path(warren_path *path) {
    bool ok = path && js_sink.write(js_sink.user, path->cells, path->count * sizeof *path->cells);
    warren_path_free(path);
    return ok;
}

EXPORT(bool, js_write_path, const warren_grid *grid, const warren_cell ends[2],
       const warren_walk_options *options) {
    return send_path(warren_grid_find_path(grid, ends[0], ends[1], options, &js_error));
}

EXPORT(bool, js_write_critical_path, const warren_grid *grid) {
    return send_path(warren_grid_find_critical_path(grid, &js_error));
}

EXPORT(bool, js_write_autotile_masks, const warren_grid *grid, warren_autotile scheme,
       size_t tile_count) {
    uint8_t *masks = allocate_result(tile_count);
    bool ok = masks && warren_grid_compute_autotile_masks(grid, scheme, masks, &js_error);
    return send_result(ok, masks, tile_count);
}
