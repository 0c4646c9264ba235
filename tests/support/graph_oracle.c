#include "support/graph_oracle.h"

/* Returns the index of the room that has all cells around the tile at (`x`, `y`), or -1.
 * `cell_rooms` has the room of each cell of a level of `info`. */
static int find_tile_room(const warren_level_info *info, const int *cell_rooms, int x, int y) {
    if (info->is_thick) {
        return cell_rooms[y * info->width + x];
    }
    if (x == 0 || y == 0 || x == info->columns - 1 || y == info->rows - 1) {
        return -1;
    }
    int room = cell_rooms[y / 2 * info->width + x / 2];
    for (int corner = 1; corner < 4; corner++) {
        int other = cell_rooms[(y - corner / 2) / 2 * info->width + (x - corner % 2) / 2];
        room = other == room ? room : -1;
    }
    return room;
}

room_grid room_grid_from_level(const warren_map *map, size_t level_index, const char *label) {
    const warren_level *level = warren_map_level_at(map, level_index);
    warren_level_info info = warren_level_describe(level);
    room_grid result = {.grid = tile_grid_from_level(map, level_index, "%s", label)};
    size_t cell_count = (size_t)info.width * (size_t)info.height;
    int *cell_rooms = malloc(cell_count * sizeof *cell_rooms);
    result.rooms = malloc((size_t)info.columns * (size_t)info.rows * sizeof *result.rooms);
    if (!cell_rooms || !result.rooms) {
        abort();
    }
    memset(cell_rooms, -1, cell_count * sizeof *cell_rooms);
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        for (int y = (int)room.bounds.top; y < (int)room.bounds.bottom; y++) {
            for (int x = (int)room.bounds.left; x < (int)room.bounds.right; x++) {
                if (warren_level_room_has_cell(level, i, (warren_cell){x, y})) {
                    tile_grid_assert(&result.grid, cell_rooms[y * info.width + x] == -1);
                    cell_rooms[y * info.width + x] = (int)strtol(room.element + 1, NULL, 10);
                }
            }
        }
    }
    for (int i = 0; i < info.columns * info.rows; i++) {
        result.rooms[i] = find_tile_room(&info, cell_rooms, i % info.columns, i / info.columns);
    }
    free(cell_rooms);
    return result;
}

void room_grid_free(room_grid *rooms) {
    free(rooms->grid.tiles);
    free(rooms->rooms);
}

/* Follows the corridor that leads from tile `from` into tile `tile`, and returns the room at its
 * other end. Adds its length to `*length`. */
static int follow_corridor(const room_grid *rooms, int from, int tile, int *length) {
    const tile_grid *grid = &rooms->grid;
    const int steps[] = {-1, 1, -grid->width, grid->width};
    for (; rooms->rooms[tile] < 0; ++*length) {
        int next = -1;
        for (int i = 0; i < 4; i++) {
            if (tile + steps[i] != from && grid->tiles[tile + steps[i]] != '#') {
                tile_grid_assert(grid, next == -1 && "a corridor does not fork");
                next = tile + steps[i];
            }
        }
        tile_grid_assert(grid, next != -1 && "a corridor has no dead end");
        from = tile;
        tile = next;
    }
    return rooms->rooms[tile];
}

/* Asserts that the border of `grid` is wall, and that no two floors meet only at a corner. */
static void assert_walls(const tile_grid *grid) {
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            bool is_wall = tile_grid_get_tile(grid, x, y) == '#';
            tile_grid_assert(
                grid, is_wall || (x > 0 && y > 0 && x < grid->width - 1 && y < grid->height - 1));
            tile_grid_assert(grid, is_wall != (tile_grid_get_tile(grid, x + 1, y + 1) == '#') ||
                                       is_wall == (tile_grid_get_tile(grid, x + 1, y) == '#') ||
                                       is_wall == (tile_grid_get_tile(grid, x, y + 1) == '#'));
        }
    }
}

int room_grid_assert_graph(const room_grid *rooms, const test_graph *graph) {
    const tile_grid *grid = &rooms->grid;
    const int steps[] = {-1, 1, -grid->width, grid->width};
    assert_walls(grid);
    tile_grid_assert_connected(grid);
    int8_t (*missing_counts)[TEST_MAX_NODE_COUNT] =
        calloc(TEST_MAX_NODE_COUNT, TEST_MAX_NODE_COUNT);
    if (!missing_counts) {
        abort();
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        missing_counts[graph->ends[i][0]][graph->ends[i][1]] = 1;
        missing_counts[graph->ends[i][1]][graph->ends[i][0]] = 1;
    }
    uint32_t exit_count = 0;
    int length = 0;
    for (int tile = 0; tile < grid->width * grid->height; tile++) {
        int room = rooms->rooms[tile];
        tile_grid_assert(grid, room < (int)graph->node_count);
        for (int i = 0; room >= 0 && i < 4; i++) {
            int next = tile + steps[i];
            if (grid->tiles[next] != '#' && rooms->rooms[next] != room) {
                int other = follow_corridor(rooms, tile, next, &length);
                tile_grid_assert(grid, missing_counts[room][other]-- == 1);
                exit_count++;
            }
        }
    }
    tile_grid_assert(grid, exit_count == 2 * graph->edge_count);
    free(missing_counts);
    return length / 2;
}
