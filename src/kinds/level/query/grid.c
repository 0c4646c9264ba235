/* Builds a grid, and answers the queries of <warren/grid.h> that need no search. */
#include "kinds/level/query/grid.h"

#include "base/error.h"
#include "base/seed.h"
#include "kinds/level/grid/cell_set.h"
#include "kinds/level/output/tile_rows.h"

warren_cell warren_level_cell_to_tile(const warren_level *level, warren_cell cell) {
    constexpr int32_t LIMIT = INT32_MAX / 2; /* Beyond it, a thin level's tile would overflow. */
    const wr_level *internal = (const wr_level *)level;
    wr_cell clamped = {WR_MAX(WR_MIN(cell.x, LIMIT), -LIMIT),
                       WR_MAX(WR_MIN(cell.y, LIMIT), -LIMIT)};
    return internal->is_thick ? cell : wr_to_public_cell(wr_get_cell_tile(internal, clamped));
}

bool warren_level_tile_to_cell(const warren_level *level, warren_cell tile, warren_cell *cell) {
    warren_level_info info = warren_level_describe(level);
    if (!wr_is_within(tile, info.columns, info.rows) || !(info.is_thick || tile.x & tile.y & 1)) {
        return false;
    }
    *cell = info.is_thick ? tile : (warren_cell){tile.x / 2, tile.y / 2};
    return true;
}

/* Raises the content of each cell of `rect` to at least `content`. */
static void mark_rect(warren_grid *grid, wr_rect rect, wr_cell_content content) {
    for (wr_cell cell = {.y = rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            wr_cell_content *current = &grid->contents[wr_get_cell_index(grid->level, cell)];
            *current = WR_MAX(*current, content);
        }
    }
}

static void mark_cell(warren_grid *grid, wr_cell cell, wr_cell_content content) {
    mark_rect(grid, (wr_rect){cell.x, cell.y, cell.x + 1, cell.y + 1}, content);
}

static void mark_terrain(warren_grid *grid, const wr_terrain *terrain) {
    for (size_t i = 0; i < terrain->cells.count; i++) {
        mark_cell(grid, terrain->cells.items[i],
                  terrain->blocks_movement ? WR_CONTENT_OBSTACLE : WR_CONTENT_PASSABLE);
    }
    for (size_t i = 0; i < terrain->bridges.count; i++) {
        mark_rect(grid, terrain->bridges.items[i].rect, WR_CONTENT_PASSABLE);
    }
}

/* Fills `grid->contents` from the tiles, features, props and terrain. */
static void classify_cells(warren_grid *grid) {
    const wr_level *level = grid->level;
    wr_cell_content *content = grid->contents;
    for (wr_cell cell = {}; cell.y < level->height; cell.y++) {
        wr_cell first = wr_get_cell_tile(level, (wr_cell){0, cell.y});
        const uint8_t *tile = grid->tiles + (size_t)first.y * (size_t)grid->tile_count.x + first.x;
        for (cell.x = 0; cell.x < level->width; cell.x++, tile += level->is_thick ? 1 : 2) {
            wr_cell_content floor =
                *tile == WARREN_TILE_FLOOR ? WR_CONTENT_FREE : WR_CONTENT_PASSABLE;
            *content++ = *tile == WARREN_TILE_WALL ? WR_CONTENT_ROCK : floor;
        }
    }
    for (size_t i = 0; i < level->features.count; i++) {
        mark_cell(grid, level->features.items[i].cell, WR_CONTENT_PASSABLE);
    }
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        mark_rect(grid, prop->rect,
                  prop->blocks_movement ? WR_CONTENT_OBSTACLE : WR_CONTENT_PASSABLE);
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        mark_terrain(grid, &level->terrain.items[i]);
    }
}

/* Fills the arrays of `grid`, whose `map` and `level` are set. Returns false if allocation fails.
 */
[[nodiscard]] static bool index_level(warren_grid *grid, wr_arena *arena) {
    const wr_level *level = grid->level;
    grid->cell_count = (size_t)level->width * (size_t)level->height;
    grid->tile_count = wr_get_size_in_tiles(level);
    grid->tiles = wr_allocate(arena, (size_t)grid->tile_count.x, (size_t)grid->tile_count.y);
    grid->rooms = WR_NEW(arena, uint32_t, grid->cell_count);
    grid->contents = WR_NEW(arena, wr_cell_content, grid->cell_count);
    grid->exit_masks = wr_compute_exit_masks(level, arena);
    if (!grid->tiles || !grid->rooms || !grid->contents || !grid->exit_masks ||
        !warren_level_tiles(grid->map, (const warren_level *)level, grid->tiles, NULL)) {
        return false;
    }
    memset(grid->rooms, 0xff, grid->cell_count * sizeof *grid->rooms);
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        wr_label_shape_cells(level, &level->rooms.items[i].shape, i, grid->rooms);
    }
    classify_cells(grid);
    return true;
}

warren_grid *warren_grid_create(const warren_map *map, const warren_level *level,
                                warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena arena = wr_make_arena(&map->arena.allocator);
    warren_grid index = {.map = map, .level = (const wr_level *)level};
    warren_grid *grid =
        index_level(&index, &arena) ? wr_copy_items(&arena, &index, 1, sizeof index) : NULL;
    wr_error_end(error, grid != NULL);
    if (!grid) {
        wr_arena_free(&arena);
        return NULL;
    }
    grid->arena = arena;
    return grid;
}

void warren_grid_free(warren_grid *grid) {
    if (grid) {
        wr_arena_free(&grid->arena);
    }
}

warren_tile warren_grid_get_tile(const warren_grid *grid, warren_cell tile) {
    return wr_is_within(tile, grid->tile_count.x, grid->tile_count.y)
               ? (warren_tile)
                     grid->tiles[(size_t)tile.y * (size_t)grid->tile_count.x + (size_t)tile.x]
               : WARREN_TILE_WALL;
}

/* Returns what is on `cell`, which is rock if it is outside the level. */
static wr_cell_content get_content(const warren_grid *grid, warren_cell cell) {
    return wr_is_within(cell, grid->level->width, grid->level->height)
               ? grid->contents[wr_get_cell_index(grid->level, wr_from_public_cell(cell))]
               : WR_CONTENT_ROCK;
}

uint32_t warren_grid_find_room(const warren_grid *grid, warren_cell cell) {
    return get_content(grid, cell) != WR_CONTENT_ROCK
               ? grid->rooms[wr_get_cell_index(grid->level, wr_from_public_cell(cell))]
               : WARREN_NONE;
}

bool warren_grid_is_walkable(const warren_grid *grid, warren_cell cell) {
    return get_content(grid, cell) < WR_CONTENT_OBSTACLE;
}

bool warren_grid_is_free(const warren_grid *grid, warren_cell cell) {
    return get_content(grid, cell) == WR_CONTENT_FREE;
}

/* An iterator over the cells of a room, or of the level, in row-major order. */
typedef struct cell_iterator {
    const warren_grid *grid;
    uint32_t room;               /* WARREN_NONE for the whole level. */
    wr_cell_content max_content; /* Cells with a higher value are skipped. */
    wr_rect bounds;
    warren_cell cell;
} cell_iterator;

/* Returns an iterator before the first cell of `room`. It has none if `room` is out of range. */
static cell_iterator iterate_cells(const warren_grid *grid, size_t room,
                                   wr_cell_content max_content) {
    const wr_level *level = grid->level;
    wr_rect bounds =
        room == WARREN_NONE ? (wr_rect){0, 0, level->width, level->height} : (wr_rect){};
    if (room < level->rooms.count) {
        bounds = wr_box_to_rect(level->rooms.items[room].shape.box);
    }
    return (cell_iterator){
        grid, (uint32_t)room, max_content, bounds, {bounds.left - 1, bounds.top}};
}

/* Moves `cells->cell` to the next cell. Returns false after the last. */
static bool advance_cell(cell_iterator *cells) {
    for (warren_cell *cell = &cells->cell; cell->y < cells->bounds.bottom; cell->y++) {
        while (++cell->x < cells->bounds.right) {
            if (get_content(cells->grid, *cell) <= cells->max_content &&
                (cells->room == WARREN_NONE ||
                 warren_grid_find_room(cells->grid, *cell) == cells->room)) {
                return true;
            }
        }
        cell->x = cells->bounds.left - 1;
    }
    return false;
}

size_t warren_grid_list_room_cells(const warren_grid *grid, size_t room, warren_cell *cells,
                                   size_t capacity) {
    size_t count = 0;
    cell_iterator iterator = iterate_cells(grid, room, WR_CONTENT_OBSTACLE);
    for (; room < grid->level->rooms.count && advance_cell(&iterator); count++) {
        if (count < capacity) {
            cells[count] = iterator.cell;
        }
    }
    return count;
}

/* Returns the mean position of the cells of `room`, or the origin if it has none. */
static wr_point compute_centroid(const warren_grid *grid, size_t room) {
    wr_point sum = {};
    double count = 0;
    for (cell_iterator cells = iterate_cells(grid, room, WR_CONTENT_OBSTACLE);
         advance_cell(&cells);) {
        sum = (wr_point){sum.x + cells.cell.x, sum.y + cells.cell.y};
        count++;
    }
    return count > 0 ? (wr_point){sum.x / count, sum.y / count} : sum;
}

/* Stores in `*nearest` the first cell of `cells` that is nearest to `point`. Returns false if there
 * is none. */
static bool find_nearest_cell(cell_iterator cells, wr_point point, warren_cell *nearest) {
    double min_distance = INFINITY;
    while (advance_cell(&cells)) {
        wr_point offset = {cells.cell.x - point.x, cells.cell.y - point.y};
        double squared_distance = offset.x * offset.x + offset.y * offset.y;
        if (squared_distance < min_distance) {
            min_distance = squared_distance;
            *nearest = cells.cell;
        }
    }
    return min_distance < INFINITY;
}

bool warren_grid_find_room_center(const warren_grid *grid, size_t room, warren_cell *center) {
    if (room >= grid->level->rooms.count) {
        return false;
    }
    wr_point centroid = compute_centroid(grid, room);
    return find_nearest_cell(iterate_cells(grid, room, WR_CONTENT_FREE), centroid, center) ||
           find_nearest_cell(iterate_cells(grid, room, WR_CONTENT_PASSABLE), centroid, center);
}

bool warren_grid_pick_free_cell(const warren_grid *grid, uint32_t room, const char *seed,
                                warren_cell *cell) {
    constexpr int MAX_SAMPLE_COUNT = 64;
    wr_seed stream = wr_derive_seed(wr_hash_text(seed, strlen(seed)), room);
    cell_iterator cells = iterate_cells(grid, room, WR_CONTENT_FREE);
    wr_rect bounds = cells.bounds;
    /* Rejection sampling nearly always succeeds, and avoids a scan of the level. */
    for (int i = 0; i < MAX_SAMPLE_COUNT && bounds.right > bounds.left; i++) {
        warren_cell sample;
        sample.x = wr_random_int(wr_advance_seed(&stream), bounds.left, bounds.right - 1);
        sample.y = wr_random_int(wr_advance_seed(&stream), bounds.top, bounds.bottom - 1);
        if (warren_grid_is_free(grid, sample) &&
            (room == WARREN_NONE || warren_grid_find_room(grid, sample) == room)) {
            *cell = sample;
            return true;
        }
    }
    uint32_t count = 0;
    while (advance_cell(&cells)) {
        if (wr_random_index(wr_advance_seed(&stream), ++count) == 0) {
            *cell = cells.cell;
        }
    }
    return count > 0;
}

/* Returns the autotile mask in `scheme` of a tile whose solid neighbors are `neighbors`. */
static uint8_t encode_autotile_mask(warren_autotile scheme, unsigned neighbors) {
    if (scheme == WARREN_AUTOTILE_BLOB) {
        return (uint8_t)wr_drop_isolated_corners(neighbors);
    }
    return (uint8_t)((neighbors & WR_OPEN_NORTH) | (neighbors & WR_OPEN_EAST) >> 1 |
                     (neighbors & WR_OPEN_SOUTH) >> 2 | (neighbors & WR_OPEN_WEST) >> 3);
}

bool warren_grid_compute_autotile_masks(const warren_grid *grid, warren_autotile scheme,
                                        uint8_t *masks, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena scratch = wr_make_arena(&grid->arena.allocator);
    wr_row_window window;
    bool ok = wr_row_window_init(&window, grid->level, (wr_tile_overlay){}, &scratch);
    for (; ok && wr_advance_row_window(&window); masks += window.source.width) {
        wr_match_neighbors(&window, WARREN_TILE_WALL, WARREN_TILE_SECRET_DOOR, masks);
        for (size_t x = 0; x < window.source.width; x++) {
            masks[x] = encode_autotile_mask(scheme, masks[x]);
        }
    }
    wr_arena_free(&scratch);
    return wr_error_end(error, ok);
}
