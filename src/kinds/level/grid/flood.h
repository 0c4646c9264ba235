/* Shortest paths by flood fill in about one byte per cell, where wr_run_bfs takes nine. */
#ifndef WR_KINDS_LEVEL_GRID_FLOOD_H
#define WR_KINDS_LEVEL_GRID_FLOOD_H

#include "kinds/level/grid/exits.h"

/* The state for any number of flood fills of one level. */
typedef struct wr_flood {
    const wr_level *level;
    wr_arena *arena;
    uint8_t *cells; /* Exit masks, with the fill's state in place of the corner bits. */
    WR_ARRAY(uint32_t) frontiers[2]; /* The cell indices at the current and next distance. */

    /* The last fill's start cell, a cell farthest from it, and the distance between them. */
    wr_cell start, farthest;
    uint32_t max_distance;
} wr_flood;

/* Prepares `*flood` for fills of `level` that allocate in `arena`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_flood_init(wr_flood *flood, const wr_level *level, wr_arena *arena);

/* Fills every cell that is reachable from the floor cell `start`, and sets the `start`, `farthest`
 * and `max_distance` of `flood`. Returns false if allocation fails. */
[[nodiscard]] bool wr_flood_from(wr_flood *flood, wr_cell start);

/* Returns whether any fill since wr_flood_init has reached `cell`. */
bool wr_was_flooded(const wr_flood *flood, wr_cell cell);

/* Returns the number of cells, both ends included, on a shortest path from `from` to the start of
 * the last fill, which must have reached `from`. Stores those cells in `cells` unless it is
 * NULL. */
size_t wr_trace_flood_path(const wr_flood *flood, wr_cell from, wr_cell *cells);

/* Sets `level->solution`, allocated in `arena`, to a shortest path from `from` to `to`, if they
 * are connected. The caller rewinds `scratch`. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_solution(wr_level *level, wr_cell from, wr_cell to, wr_arena *arena,
                                    wr_arena *scratch);

#endif
