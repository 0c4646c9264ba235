/* The queries that a game makes of a level: what is at a position, where to put things, how to get
 * somewhere, and which wall tile to draw. Positions are in cells, as in <warren/level.h>, unless a
 * parameter is called `tile`. Steps are to the four adjacent cells. */
#ifndef WARREN_GRID_H
#define WARREN_GRID_H

#include <warren/level.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Returns the column and row of the tile of `cell` in `level`. */
WARREN_API warren_cell warren_level_cell_to_tile(const warren_level *level, warren_cell cell);

/** Finds the cell of a tile.
 *
 * @param level The level.
 * @param tile The tile's column and row.
 * @param cell Receives the cell.
 * @return False if `tile` is outside the level, or lies between the cells of a thin level. */
WARREN_API bool warren_level_tile_to_cell(const warren_level *level, warren_cell tile,
                                          warren_cell *cell);

/* A level indexed for queries, in about 7 bytes per cell of a thick level and 10 of a thin one. It
 * never changes, so threads can share it. */
typedef struct warren_grid warren_grid;

/** Indexes a level, with the map's allocator.
 *
 * @param map The map, which must outlive every query of the grid.
 * @param level A level of `map`.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return The grid, to be freed with warren_grid_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_grid *
warren_grid_create(const warren_map *map, const warren_level *level, warren_error *error);

/** Frees `grid`, which may be NULL. */
WARREN_API void warren_grid_free(warren_grid *grid);

/** Returns the tile of `grid` at the column and row `tile`. Outside the level it is a wall. */
WARREN_API warren_tile warren_grid_get_tile(const warren_grid *grid, warren_cell tile);

/** Returns the index of the room of `grid` that has `cell`, or WARREN_NONE. */
WARREN_API uint32_t warren_grid_find_room(const warren_grid *grid, warren_cell cell);

/** Returns whether `cell` of `grid` is floor that no prop or terrain blocks. */
WARREN_API bool warren_grid_is_walkable(const warren_grid *grid, warren_cell cell);

/** Returns whether `cell` of `grid` is floor with no door, feature, prop, terrain or bridge. */
WARREN_API bool warren_grid_is_free(const warren_grid *grid, warren_cell cell);

/** Lists the cells of a room, row by row.
 *
 * @param grid The grid.
 * @param room The room's index.
 * @param cells Receives up to `capacity` cells. It may be NULL if that is 0.
 * @param capacity The length of `cells`.
 * @return The number of cells, whether or not they fit; 0 if `room` is out of range. */
WARREN_API size_t warren_grid_list_room_cells(const warren_grid *grid, size_t room,
                                              warren_cell *cells, size_t capacity);

/** Finds the free cell of a room that is nearest to its centroid, or the nearest walkable one if
 * none is free. The middle of its bounds may be rock, a pillar or a chasm.
 *
 * @param grid The grid.
 * @param room The room's index.
 * @param center Receives the cell.
 * @return False if `room` is out of range or has no walkable cell. */
WARREN_API bool warren_grid_find_room_center(const warren_grid *grid, size_t room,
                                             warren_cell *center);

/** Picks a free cell uniformly at random. The same level and seed give the same cell.
 *
 * @param grid The grid.
 * @param room The index of the room to pick from, or WARREN_NONE for the whole level.
 * @param seed Any text, such as "goblin 3".
 * @param cell Receives the cell.
 * @return False if `room` is out of range, or no cell is free. */
WARREN_API bool warren_grid_pick_free_cell(const warren_grid *grid, uint32_t room, const char *seed,
                                           warren_cell *cell);

/* What stops a walk, besides walls. With all zeros, or a NULL pointer, blocking props and terrain
 * do, and no door does. */
typedef struct warren_walk_options {
    bool avoids_secret_doors;
    bool avoids_locked_doors; /* Except those whose lock numbers are in `keys`. */
    const uint32_t *keys;
    size_t key_count;
    bool ignores_obstacles; /* Props and terrain do not block, as for a creature that flies. */
} warren_walk_options;

/** Computes the number of steps from each cell to the nearest of some sources.
 *
 * @param grid The grid.
 * @param sources,source_count The cells at distance 0. A source may be an obstacle, such as a
 *     chest; one in rock is ignored.
 * @param options The options, or NULL for the defaults.
 * @param distances Receives `width` times `height` values, row by row: WARREN_NONE for a cell
 *     that cannot be reached.
 * @param error WARREN_ERROR_USAGE if a source is outside the level.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool
warren_grid_compute_distances(const warren_grid *grid, const warren_cell *sources,
                              size_t source_count, const warren_walk_options *options,
                              uint32_t *distances, warren_error *error);

/* A walk, in which each cell is one step from the last. It is empty if there is none. */
typedef struct warren_path {
    const warren_cell *cells; /* Both ends are included. */
    size_t count;
} warren_path;

/** Finds a shortest path between two cells.
 *
 * @param grid The grid.
 * @param from,to The ends. `to` may be an obstacle.
 * @param options The options, or NULL for the defaults.
 * @param error WARREN_ERROR_USAGE if an end is outside the level.
 * @return The path, to be freed with warren_path_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_path *warren_grid_find_path(const warren_grid *grid,
                                                               warren_cell from, warren_cell to,
                                                               const warren_walk_options *options,
                                                               warren_error *error);

/** Finds the walk that completes a level: from the entrance, by the keys that it needs, to the
 * stairs down, or else to the center of the goal room, or else to the exit in the border. It passes
 * a secret door only if it must.
 *
 * @param grid The grid.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return The path, to be freed with warren_path_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_path *warren_grid_find_critical_path(const warren_grid *grid,
                                                                        warren_error *error);

/** Frees `path`, which may be NULL. */
WARREN_API void warren_path_free(warren_path *path);

/* How an autotile mask encodes a tile's neighbours. A bit is set for each that is solid: a wall, a
 * secret door, or outside the level. */
typedef enum warren_autotile {
    /* 16 values: north 1, east 2, south 4, west 8. */
    WARREN_AUTOTILE_SIDES,
    /* 47 values: north 1, north-east 2, east 4, and so on clockwise to north-west 128. A corner
     * counts only if both sides next to it are solid. */
    WARREN_AUTOTILE_BLOB
} warren_autotile;

/** Computes the autotile mask of every tile, whether it is wall or floor.
 *
 * @param grid The grid.
 * @param scheme The encoding.
 * @param masks Receives `columns` times `rows` bytes, row by row.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_grid_compute_autotile_masks(const warren_grid *grid,
                                                                    warren_autotile scheme,
                                                                    uint8_t *masks,
                                                                    warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
