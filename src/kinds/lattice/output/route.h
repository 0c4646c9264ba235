/* The line that shows a solution: a smooth curve that stays clear of the walls. */
#ifndef WR_KINDS_LATTICE_OUTPUT_ROUTE_H
#define WR_KINDS_LATTICE_OUTPUT_ROUTE_H

#include "kinds/lattice/maze.h"

/* A start point, then three points for each cubic Bezier curve. */
typedef WR_ARRAY(wr_point) wr_route;

/* Stores in `*route`, which must be empty, a curve through the cells of `path`, the solution of
 * `part`. Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_trace_route(const wr_lattice *lattice, wr_maze_part part, wr_cell_path path,
                                  wr_arena *arena, wr_route *route);

#endif
