/* The path through a finished level, from its entrance to its exit. */
#ifndef WR_KINDS_LEVEL_OUTPUT_SOLUTION_H
#define WR_KINDS_LEVEL_OUTPUT_SOLUTION_H

#include "kinds/level/grid/flood.h"

/* Stores in `*cell` the position of the first exit feature, or else the last border cell that leads
 * out of `level`. Returns false if there is neither. */
[[nodiscard]] bool wr_find_exit(const wr_level *level, wr_cell *cell);

/* Stores in `*path`, allocated in `arena`, the solution that `level` has, or else a shortest path
 * from its entrance to its exit. A maze without openings goes from its first cell to its last. The
 * path is empty if there is none. Returns false if allocation fails. */
[[nodiscard]] bool wr_solve_level(const wr_level *level, wr_arena *arena, wr_path *path);

/* Adds to `*difficulty` that of the path from `exit` to the start of the last fill of `flood`.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_add_level_difficulty(const wr_flood *flood, wr_cell exit, double *difficulty);

#endif
