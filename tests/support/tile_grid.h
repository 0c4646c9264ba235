/* An oracle for levels that knows only the text format, and shares no code with the library. */
#ifndef TESTS_SUPPORT_TILE_GRID_H
#define TESTS_SUPPORT_TILE_GRID_H

#include "support/test.h"

typedef struct tile_grid {
    int width, height;
    char *tiles;
    char label[256];        /* Names the map in a failure's message. */
    int extra_flight_count; /* How many more than one flight of stairs may join two levels. */
} tile_grid;

/* Returns the tiles of the level of `map` at index `level`. `label` is a printf format. The
 * caller frees `tiles`. */
tile_grid tile_grid_from_level(const warren_map *map, size_t level, const char *label, ...);

/* Returns the tile at (`x`, `y`), or a wall outside the grid. */
char tile_grid_get_tile(const tile_grid *grid, int x, int y);

/* Returns the index in `grid->tiles` of `cell` of `level`. */
int tile_grid_get_cell_index(const tile_grid *grid, const warren_level *level, warren_cell cell);

/* Returns the number of tiles that are among the characters of `tiles`. */
int tile_grid_count_tiles(const tile_grid *grid, const char *tiles);

/* Returns the index of the first `tile`, or -1. */
int tile_grid_find_tile(const tile_grid *grid, char tile);

/* Returns the distance from index `start` to each tile, or -1 if it is unreachable, avoiding the
 * characters in `walls`. The caller frees the result. */
int *tile_grid_compute_distances(const tile_grid *grid, int start, const char *walls);

/* Returns the number of tiles reachable from index `start`, avoiding the characters in `walls`. */
int tile_grid_count_reachable(const tile_grid *grid, int start, const char *walls);

/* Returns the number of cycles in the floor: the 8-connected components of `walls` that do not
 * touch the border. */
int tile_grid_count_loops(const tile_grid *grid, const char *walls);

/* Fails the test, printing `grid`, unless `condition` holds. */
#define tile_grid_assert(grid, condition) ((condition) ? (void)0 : tile_grid_fail(grid, #condition))
void tile_grid_fail(const tile_grid *grid, const char *expectation);

/* Fails the test unless all floor is connected. */
void tile_grid_assert_connected(const tile_grid *grid);

/* Replaces with floor each secret door that is on a bend or next to another door. The door that
 * closes a corridor to an authored secret door may be, which the invariants do not allow for. */
void tile_grid_open_irregular_secret_doors(tile_grid *grid);

/* Asserts the invariants of a level with stairs and no sketch: it is enclosed and connected, no
 * two floors meet only at a corner, each door is between two walls, and secret doors hide no
 * stairs and at most a tenth of the floor. */
void tile_grid_assert_invariants(const tile_grid *grid);

#endif
