#include "support/tile_grid.h"

tile_grid tile_grid_from_level(const warren_map *map, size_t level, const char *label, ...) {
    tile_grid grid = {.tiles =
                          test_write_map(map, "text", &(warren_write_options){.level = level + 1})};
    va_list arguments;
    va_start(arguments, label);
    vsnprintf(grid.label, sizeof grid.label, label, arguments);
    va_end(arguments);
    grid.width = (int)strcspn(grid.tiles, "\n");
    size_t width = (size_t)grid.width;
    for (const char *line = grid.tiles; *line; line += width + 1) {
        assert_int_equal(strcspn(line, "\n"), width);
        memmove(grid.tiles + (size_t)grid.height++ * width, line, width);
    }
    grid.tiles[(size_t)grid.height * width] = '\0';
    return grid;
}

char tile_grid_get_tile(const tile_grid *grid, int x, int y) {
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height) {
        return '#';
    }
    return grid->tiles[y * grid->width + x];
}

int tile_grid_get_cell_index(const tile_grid *grid, const warren_level *level, warren_cell cell) {
    return warren_level_describe(level).is_thick ? cell.y * grid->width + cell.x
                                                 : (2 * cell.y + 1) * grid->width + 2 * cell.x + 1;
}

static bool is_one_of(char tile, const char *tiles) {
    while (*tiles && *tiles != tile) {
        tiles++;
    }
    return *tiles;
}

int tile_grid_count_tiles(const tile_grid *grid, const char *tiles) {
    int count = 0;
    for (const char *tile = grid->tiles; *tile; tile++) {
        count += is_one_of(*tile, tiles);
    }
    return count;
}

int tile_grid_find_tile(const tile_grid *grid, char tile) {
    const char *found = strchr(grid->tiles, tile);
    return found ? (int)(found - grid->tiles) : -1;
}

typedef struct bfs_state {
    int *distances, *queue;
} bfs_state;

static bfs_state make_bfs_state(const tile_grid *grid) {
    size_t size = (size_t)grid->width * (size_t)grid->height * sizeof(int);
    bfs_state bfs = {malloc(size), malloc(size)};
    if (!bfs.distances || !bfs.queue) {
        abort();
    }
    memset(bfs.distances, -1, size);
    return bfs;
}

/* Searches from index `start` through the 8-connected `walls` if `visits_walls`, and otherwise
 * through the other tiles, 4-connected. Returns the number of tiles visited. */
static int run_bfs(const tile_grid *grid, bfs_state *bfs, int start, const char *walls,
                   bool visits_walls) {
    static const int offsets[8][2] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                      {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    int count = 1;
    bfs->queue[0] = start;
    bfs->distances[start] = 0;
    for (int i = 0; i < count; i++) {
        int column = bfs->queue[i] % grid->width;
        int row = bfs->queue[i] / grid->width;
        for (int direction = 0; direction < (visits_walls ? 8 : 4); direction++) {
            int x = column + offsets[direction][0];
            int y = row + offsets[direction][1];
            int next = y * grid->width + x;
            if (x >= 0 && y >= 0 && x < grid->width && y < grid->height &&
                bfs->distances[next] < 0 && is_one_of(grid->tiles[next], walls) == visits_walls) {
                bfs->distances[next] = bfs->distances[bfs->queue[i]] + 1;
                bfs->queue[count++] = next;
            }
        }
    }
    return count;
}

int *tile_grid_compute_distances(const tile_grid *grid, int start, const char *walls) {
    bfs_state bfs = make_bfs_state(grid);
    run_bfs(grid, &bfs, start, walls, false);
    free(bfs.queue);
    return bfs.distances;
}

int tile_grid_count_reachable(const tile_grid *grid, int start, const char *walls) {
    bfs_state bfs = make_bfs_state(grid);
    int count = run_bfs(grid, &bfs, start, walls, false);
    free(bfs.queue);
    free(bfs.distances);
    return count;
}

static bool is_on_border(const tile_grid *grid, int tile) {
    return tile < grid->width || tile >= grid->width * (grid->height - 1) ||
           (tile + 1) % grid->width < 2;
}

int tile_grid_count_loops(const tile_grid *grid, const char *walls) {
    bfs_state bfs = make_bfs_state(grid);
    int loop_count = 0;
    for (int is_interior = 0; is_interior < 2; is_interior++) {
        for (int tile = 0; grid->tiles[tile]; tile++) {
            if (bfs.distances[tile] < 0 && is_one_of(grid->tiles[tile], walls) &&
                (is_interior || is_on_border(grid, tile))) {
                run_bfs(grid, &bfs, tile, walls, true);
                loop_count += is_interior;
            }
        }
    }
    free(bfs.queue);
    free(bfs.distances);
    return loop_count;
}

void tile_grid_fail(const tile_grid *grid, const char *expectation) {
    for (int y = 0; y < grid->height; y++) {
        print_error("%.*s\n", grid->width, grid->tiles + (ptrdiff_t)y * grid->width);
    }
    fail_msg("%s: expected %s", grid->label, expectation);
}

void tile_grid_assert_connected(const tile_grid *grid) {
    int first = (int)strspn(grid->tiles, "#");
    tile_grid_assert(grid, grid->tiles[first] && tile_grid_count_reachable(grid, first, "#") ==
                                                     tile_grid_count_tiles(grid, ".+s<>"));
}

/* Returns whether the run of tiles like that at (`x`, `y`) ends at a wall in both directions along
 * (`dx`, `dy`), and that tile has floor on its other two sides. */
static bool is_door_along(const tile_grid *grid, int x, int y, int dx, int dy) {
    char tile = tile_grid_get_tile(grid, x, y);
    bool is_valid = true;
    for (int sign = -1; sign <= 1; sign += 2) {
        int offset = sign;
        while (tile_grid_get_tile(grid, x + offset * dx, y + offset * dy) == tile) {
            offset += sign;
        }
        is_valid &= tile_grid_get_tile(grid, x + offset * dx, y + offset * dy) == '#' &&
                    is_one_of(tile_grid_get_tile(grid, x + sign * dy, y + sign * dx), ".<>");
    }
    return is_valid;
}

/* Returns whether the door tile at (`x`, `y`), which may be part of a wide door, is in a wall and
 * has floor in front and behind. */
static bool is_door_position(const tile_grid *grid, int x, int y) {
    return is_door_along(grid, x, y, 1, 0) || is_door_along(grid, x, y, 0, 1);
}

/* Asserts that the tile at (`x`, `y`) makes no diagonal gap, is wall if on the border, and if a
 * door is between two walls. */
static void assert_tile_is_valid(const tile_grid *grid, int x, int y) {
    char tile = tile_grid_get_tile(grid, x, y);
    char west = tile_grid_get_tile(grid, x - 1, y);
    char north = tile_grid_get_tile(grid, x, y - 1);
    bool is_wall = tile == '#';
    bool is_pinch = is_wall == (tile_grid_get_tile(grid, x - 1, y - 1) == '#') &&
                    is_wall != (west == '#') && is_wall != (north == '#');
    tile_grid_assert(grid, !is_pinch);
    tile_grid_assert(grid,
                     is_wall || (x > 0 && y > 0 && x < grid->width - 1 && y < grid->height - 1));
    tile_grid_assert(grid, !is_one_of(tile, "+s") || is_door_position(grid, x, y));
}

void tile_grid_open_irregular_secret_doors(tile_grid *grid) {
    for (int tile = 0; grid->tiles[tile]; tile++) {
        if (grid->tiles[tile] == 's' &&
            !is_door_position(grid, tile % grid->width, tile / grid->width)) {
            grid->tiles[tile] = '.';
        }
    }
}

void tile_grid_assert_invariants(const tile_grid *grid) {
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            assert_tile_is_valid(grid, x, y);
        }
    }
    tile_grid_assert_connected(grid);
    int up_count = tile_grid_count_tiles(grid, "<");
    tile_grid_assert(grid, up_count >= 1 && up_count <= 1 + grid->extra_flight_count &&
                               tile_grid_count_tiles(grid, ">") <= 1 + grid->extra_flight_count);
    int *distances = tile_grid_compute_distances(grid, tile_grid_find_tile(grid, '<'), "#s");
    int hidden_count = 0;
    for (int tile = 0; grid->tiles[tile]; tile++) {
        hidden_count += distances[tile] < 0 && grid->tiles[tile] != '#' && grid->tiles[tile] != 's';
        tile_grid_assert(grid, !strchr("<>", grid->tiles[tile]) || distances[tile] >= 0);
    }
    tile_grid_assert(grid, hidden_count * 10 <= tile_grid_count_tiles(grid, ".+s<>"));
    free(distances);
}
