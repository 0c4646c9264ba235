/* Digs a maze in a thick level, by generating a thin maze and scaling it by two. */
#include "geometry/cells.h"
#include "kinds/level/grid/steps.h"
#include "kinds/maze/maze.h"

/* Returns whether `tile` can be a maze cell: it is in `tiles`, and so is the tile between it and
 * each possible cell to its west and north. */
static bool is_maze_cell(const wr_shape *tiles, wr_cell tile) {
    bool is_usable = wr_shape_has_cell(tiles, tile.x, tile.y);
    for (wr_direction direction = WR_TO_WEST; direction <= WR_TO_NORTH; direction++) {
        wr_cell between = wr_step_cell(tile, direction, 1);
        wr_cell next = wr_step_cell(tile, direction, 2);
        is_usable = is_usable && (wr_shape_has_cell(tiles, between.x, between.y) ||
                                  !wr_shape_has_cell(tiles, next.x, next.y));
    }
    return is_usable;
}

/* Returns the tile of the maze cell `cell`, if cell (0, 0) is on the tile `origin`. */
static wr_cell get_cell_tile(wr_cell origin, wr_cell cell) {
    return (wr_cell){origin.x + 2 * cell.x, origin.y + 2 * cell.y};
}

/* Returns the tile of maze cell (0, 0). It is aligned with the first of `tiles` in row-major order,
 * so that the maze has at least one cell. */
static wr_cell find_origin(const wr_shape *tiles) {
    wr_rect rect = wr_box_to_rect(tiles->box);
    int32_t x = rect.left;
    while (!wr_shape_has_cell(tiles, x, rect.top)) {
        x++;
    }
    return (wr_cell){rect.left + (x - rect.left) % 2, rect.top};
}

/* Stores in `*cells` the maze cells that fit in `tiles`. Returns false if allocation in `arena`
 * fails. */
[[nodiscard]] static bool find_maze_cells(const wr_shape *tiles, wr_cell origin, wr_arena *arena,
                                          wr_shape *cells) {
    wr_rect rect = wr_box_to_rect(tiles->box);
    wr_bitmap bitmap;
    if (!wr_bitmap_init(&bitmap, arena, (rect.right - origin.x + 1) / 2,
                        (rect.bottom - origin.y + 1) / 2)) {
        return false;
    }
    for (wr_cell cell = {0, 0}; cell.y < bitmap.height; cell.y++) {
        for (cell.x = 0; cell.x < bitmap.width; cell.x++) {
            if (is_maze_cell(tiles, get_cell_tile(origin, cell))) {
                wr_bitmap_set_bit(&bitmap, cell.x, cell.y);
            }
        }
    }
    return wr_make_shape_from_bitmap(arena, &bitmap, 0, 0, cells);
}

bool wr_dig_maze(wr_layout *layout, const wr_element *maze, const wr_shape *tiles, bool has_loops,
                 wr_level *level) {
    wr_cell origin = find_origin(tiles);
    wr_shape cells;
    if (!find_maze_cells(tiles, origin, &layout->scratch, &cells)) {
        return false;
    }
    wr_level grid;
    int64_t loop_count = 0;
    if (!wr_make_maze(layout, maze, &cells, &layout->scratch, &grid) ||
        (has_loops && !wr_add_maze_loops(layout, maze, &grid, &(wr_bitmap){0}, &loop_count))) {
        return false;
    }
    origin = get_cell_tile(origin, (wr_cell){(int32_t)cells.box.left, (int32_t)cells.box.top});
    for (wr_cell cell = {0, 0}; cell.y < grid.height; cell.y++) {
        for (cell.x = 0; cell.x < grid.width; cell.x++) {
            wr_cell tile = get_cell_tile(origin, cell);
            if (wr_level_is_floor(&grid, cell.x, cell.y)) {
                wr_bitmap_set_bit(&level->floor, tile.x, tile.y);
                wr_bitmap_set_bit(&level->floor, tile.x - wr_can_step(&grid, cell, WR_TO_WEST),
                                  tile.y);
                wr_bitmap_set_bit(&level->floor, tile.x,
                                  tile.y - wr_can_step(&grid, cell, WR_TO_NORTH));
            }
        }
    }
    return true;
}
