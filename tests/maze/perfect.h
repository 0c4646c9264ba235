/* Tile grid queries and assertions that the maze and world tests share. */
#ifndef TESTS_MAZE_PERFECT_H
#define TESTS_MAZE_PERFECT_H

#include "support/tile_grid.h"

/* Returns whether the tile at (`x`, `y`) is anything but wall. */
static inline bool tile_grid_is_floor(const tile_grid *grid, int x, int y) {
    return tile_grid_get_tile(grid, x, y) != '#';
}

/* Returns the cycle rank of a connected `grid`: adjacent floor pairs minus floor tiles plus one,
 * which is 0 for a tree. Unlike tile_grid_count_loops, it also counts an open 2x2 square. */
static inline int tile_grid_count_cycles(const tile_grid *grid) {
    int cycles = 1;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            if (tile_grid_is_floor(grid, x, y)) {
                cycles +=
                    tile_grid_is_floor(grid, x + 1, y) + tile_grid_is_floor(grid, x, y + 1) - 1;
            }
        }
    }
    return cycles;
}

/* Returns the number of tiles on the border of `grid` that are not wall. */
static inline int tile_grid_count_border_gaps(const tile_grid *grid) {
    int gap_count = 0;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            bool is_border = x == 0 || y == 0 || x == grid->width - 1 || y == grid->height - 1;
            gap_count += is_border && tile_grid_is_floor(grid, x, y);
        }
    }
    return gap_count;
}

/* Fails the test unless `grid` is connected and has no cycle. */
static inline void tile_grid_assert_perfect(const tile_grid *grid) {
    tile_grid_assert_connected(grid);
    tile_grid_assert(grid, tile_grid_count_cycles(grid) == 0);
}

#endif
