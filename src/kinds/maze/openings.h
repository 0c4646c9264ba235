/* The walls and openings between the pieces of one split of a maze. */
#ifndef WR_KINDS_MAZE_OPENINGS_H
#define WR_KINDS_MAZE_OPENINGS_H

#include "kinds/level/level.h"
#include "split/split.h"

/* Sets in the thin level `barred` every edge between two pieces of `split`, and opens in `grid`
 * those that Kruskal's algorithm selects to connect the pieces. The caller rewinds the scratch
 * arena of `split`. Returns false if allocation fails. */
[[nodiscard]] bool wr_connect_pieces(const wr_split *split, wr_level *grid, wr_level *barred);

#endif
