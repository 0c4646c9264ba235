#include "support/route_oracle.h"

/* The tiles that this file writes into its copy of a grid. */
static constexpr char OBSTACLE = 'X';
static constexpr char LOCK = 'L';

static void mark_obstacles(tile_grid *grid, const warren_level *level) {
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(level, i, &prop); i++) {
        for (int j = 0; prop.blocks_movement && j < prop.width * prop.height; j++) {
            warren_cell cell = {prop.cell.x + j % prop.width, prop.cell.y + j / prop.width};
            grid->tiles[tile_grid_get_cell_index(grid, level, cell)] = OBSTACLE;
        }
    }
    warren_terrain terrain;
    for (size_t i = 0; warren_level_terrain_at(level, i, &terrain); i++) {
        warren_cell cell;
        for (size_t j = 0;
             terrain.blocks_movement && warren_level_terrain_cell_at(level, i, j, &cell); j++) {
            grid->tiles[tile_grid_get_cell_index(grid, level, cell)] = OBSTACLE;
        }
    }
}

/* In a thin level, also blocks the tiles of the open edges and corners around each obstacle. */
static void widen_obstacles(tile_grid *grid) {
    for (int y = 1; y < grid->height; y += 2) {
        for (int x = 1; x < grid->width; x += 2) {
            for (int i = 0; i < 9 && tile_grid_get_tile(grid, x, y) == OBSTACLE; i++) {
                char *tile = &grid->tiles[(y - 1 + i / 3) * grid->width + x - 1 + i % 3];
                *tile = *tile == '#' ? '#' : OBSTACLE;
            }
        }
    }
}

/* Writes LOCK on the locked doors with a number from `first` to `last`, and + on the others. */
static void mark_locks(tile_grid *grid, const warren_level *level, uint32_t first, uint32_t last) {
    bool is_thick = warren_level_describe(level).is_thick;
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        int across = door.side == WARREN_WEST ? 1 : grid->width;
        int along = door.side == WARREN_WEST ? grid->width : 1;
        int tile = tile_grid_get_cell_index(grid, level, door.cell) - (is_thick ? 0 : across);
        for (int j = 0; door.lock > 0 && j < (is_thick ? door.width : 2 * door.width - 1); j++) {
            grid->tiles[tile + j * along] = door.lock >= first && door.lock <= last ? LOCK : '+';
        }
    }
}

/* Asserts that the lock with `number` divides the floor, but not the stairs of either direction. */
static void assert_lock_divides_level(tile_grid *grid, const warren_level *level, uint32_t number,
                                      int entrance) {
    mark_locks(grid, level, number, number);
    int *distances = tile_grid_compute_distances(grid, entrance, "#L");
    int first_down = tile_grid_find_tile(grid, '>');
    int unreached_count = 0;
    for (int i = 0; grid->tiles[i]; i++) {
        unreached_count += distances[i] < 0 && !strchr("#L", grid->tiles[i]);
        tile_grid_assert(grid, grid->tiles[i] != '<' || distances[i] >= 0);
        tile_grid_assert(grid, grid->tiles[i] != '>' ||
                                   (distances[i] >= 0) == (distances[first_down] >= 0));
    }
    tile_grid_assert(grid, strchr(grid->tiles, LOCK) && unreached_count > 0);
    free(distances);
}

void assert_routes_are_valid(const warren_map *map, size_t index, const tile_grid *grid) {
    const warren_level *level = warren_map_level_at(map, index);
    bool is_thick = warren_level_describe(level).is_thick;
    tile_grid marked = *grid;
    marked.tiles = strdup(grid->tiles);
    int entrance = tile_grid_find_tile(grid, '<');
    uint32_t key_count = 0;
    warren_feature key;
    for (size_t i = 0; warren_level_feature_at(level, i, &key); i++) {
        if (key.lock > 0) {
            key_count++;
            assert_lock_divides_level(&marked, level, key.lock, entrance);
        }
    }
    mark_locks(&marked, level, key_count + 1, UINT32_MAX);
    tile_grid_assert(&marked, !strchr(marked.tiles, LOCK));

    mark_obstacles(&marked, level);
    if (!is_thick) {
        widen_obstacles(&marked);
    }
    int *distances = tile_grid_compute_distances(&marked, entrance, "#X");
    for (int i = 0; marked.tiles[i]; i++) {
        bool is_cell = is_thick || (i % marked.width & i / marked.width & 1);
        tile_grid_assert(&marked, !is_cell || distances[i] >= 0 || strchr("#X", marked.tiles[i]));
    }
    free(distances);
    for (size_t i = 0; warren_level_feature_at(level, i, &key); i++) {
        if (key.lock > 0) {
            mark_locks(&marked, level, key.lock, UINT32_MAX);
            distances = tile_grid_compute_distances(&marked, entrance, "#XLs");
            tile_grid_assert(&marked,
                             distances[tile_grid_get_cell_index(grid, level, key.cell)] >= 0);
            free(distances);
        }
    }
    free(marked.tiles);
}

void assert_stairs_align(const warren_map *map) {
    for (size_t i = 1; i < warren_map_level_count(map); i++) {
        tile_grid above = tile_grid_from_level(map, i - 1, "level %zu", i);
        tile_grid below = tile_grid_from_level(map, i, "level %zu", i + 1);
        for (int j = 0; above.tiles[j]; j++) {
            tile_grid_assert(&below, (above.tiles[j] == '>') == (below.tiles[j] == '<'));
        }
        free(above.tiles);
        free(below.tiles);
    }
}

/* Returns whether the square of `side` tiles at (`x`, `y`) has none of the characters in `walls`.
 */
static bool is_square_free(const tile_grid *grid, int x, int y, int side, const char *walls) {
    for (int i = 0; i < side * side; i++) {
        if (strchr(walls, tile_grid_get_tile(grid, x + i % side, y + i / side))) {
            return false;
        }
    }
    return true;
}

/* Returns for each tile whether a square of `side` tiles covers it on some walk from the tile
 * `start` that avoids the characters in `walls`. The caller frees the result. */
static bool *find_swept_tiles(const tile_grid *grid, int start, int side, const char *walls) {
    tile_grid positions = *grid;
    positions.tiles = strdup(grid->tiles);
    int origin = -1;
    for (int i = 0; grid->tiles[i]; i++) {
        int x = i % grid->width, y = i / grid->width;
        positions.tiles[i] = is_square_free(grid, x, y, side, walls) ? '.' : '#';
        int offset_x = start % grid->width - x, offset_y = start / grid->width - y;
        if (positions.tiles[i] == '.' && offset_x >= 0 && offset_x < side && offset_y >= 0 &&
            offset_y < side) {
            origin = i;
        }
    }
    tile_grid_assert(grid, origin >= 0);
    int *distances = tile_grid_compute_distances(&positions, origin, "#");
    bool *is_swept = calloc(strlen(grid->tiles) + 1, sizeof *is_swept);
    for (int i = 0; grid->tiles[i]; i++) {
        for (int j = 0; distances[i] >= 0 && j < side * side; j++) {
            is_swept[i + j / side * grid->width + j % side] = true;
        }
    }
    free(distances);
    free(positions.tiles);
    return is_swept;
}

/* Returns the index of the first stairs up, or else of the first opening in the border. */
static int find_entrance(const tile_grid *grid) {
    int index = tile_grid_find_tile(grid, '<');
    for (int i = 0; index < 0 && grid->tiles[i]; i++) {
        bool is_on_border = (i + 1) % grid->width < 2 || (i / grid->width + 1) % grid->height < 2;
        index = is_on_border && grid->tiles[i] != '#' ? i : -1;
    }
    tile_grid_assert(grid, index >= 0);
    return index;
}

/* Asserts that `is_swept` has a tile of the room of `level` at `index`. */
static void assert_room_is_swept(const warren_map *map, const warren_level *level, size_t index,
                                 const tile_grid *grid, const bool *is_swept) {
    warren_room room;
    assert_true(warren_level_room_at(map, level, index, &room));
    bool is_reached = false;
    for (warren_cell cell = {0, (int)room.bounds.top}; cell.y < room.bounds.bottom; cell.y++) {
        for (cell.x = (int)room.bounds.left; cell.x < room.bounds.right; cell.x++) {
            is_reached |= warren_level_room_has_cell(level, index, cell) &&
                          is_swept[tile_grid_get_cell_index(grid, level, cell)];
        }
    }
    tile_grid_assert(grid, is_reached);
}

void assert_body_reaches_everything(const warren_map *map, size_t index, const tile_grid *grid,
                                    int width) {
    const warren_level *level = warren_map_level_at(map, index);
    warren_level_info info = warren_level_describe(level);
    int side = info.is_thick ? width : 2 * width - 1;
    int start = find_entrance(grid);
    tile_grid marked = *grid;
    marked.tiles = strdup(grid->tiles);
    mark_obstacles(&marked, level);
    bool *is_swept = find_swept_tiles(grid, start, side, "#");
    bool *is_reached = find_swept_tiles(&marked, start, side, "#X");
    bool *is_visible = find_swept_tiles(&marked, start, side, "#Xs");
    for (int i = 0; grid->tiles[i]; i++) {
        tile_grid_assert(grid, grid->tiles[i] == '#' || is_swept[i]);
        tile_grid_assert(&marked, !strchr("+s", grid->tiles[i]) || is_reached[i]);
    }
    for (size_t room = 0; room < info.room_count; room++) {
        assert_room_is_swept(map, level, room, &marked, is_reached);
    }
    warren_feature feature;
    for (size_t i = 0; warren_level_feature_at(level, i, &feature); i++) {
        tile_grid_assert(&marked,
                         feature.kind == WARREN_PILLAR ||
                             is_visible[tile_grid_get_cell_index(grid, level, feature.cell)]);
    }
    free(is_swept);
    free(is_reached);
    free(is_visible);
    free(marked.tiles);
}

void assert_doors_are_spaced(const warren_map *map, size_t index, const tile_grid *grid) {
    const warren_level *level = warren_map_level_at(map, index);
    bool is_thick = warren_level_describe(level).is_thick;
    size_t *numbers = calloc(strlen(grid->tiles) + 1, sizeof *numbers);
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        int across = door.side == WARREN_WEST ? 1 : grid->width;
        int along = door.side == WARREN_WEST ? grid->width : 1;
        int first = tile_grid_get_cell_index(grid, level, door.cell) - (is_thick ? 0 : across);
        for (int j = 0; j < (is_thick ? door.width : 2 * door.width - 1); j++) {
            tile_grid_assert(grid, strchr("+s", grid->tiles[first + j * along]));
            numbers[first + j * along] = i + 1;
        }
    }
    for (int i = 0; grid->tiles[i]; i++) {
        tile_grid_assert(grid, (numbers[i] > 0) == (strchr("+s", grid->tiles[i]) != NULL));
        for (int j = 0; numbers[i] > 0 && j < 5 * 5; j++) {
            int x = i % grid->width + j % 5 - 2, y = i / grid->width + j / 5 - 2;
            if (abs(j % 5 - 2) + abs(j / 5 - 2) <= 2 &&
                strchr("+s", tile_grid_get_tile(grid, x, y))) {
                tile_grid_assert(grid, numbers[y * grid->width + x] == numbers[i]);
            }
        }
    }
    free(numbers);
}
