/* Recursive division by the growth splitter for a piece of at most 8 by 8 cells, which is one word.
 * Most of the splits of a maze are in such pieces. */
#ifndef WR_KINDS_MAZE_SMALL_GROWTH_H
#define WR_KINDS_MAZE_SMALL_GROWTH_H

#include "base/seed.h"
#include "geometry/shape.h"
#include "kinds/level/level.h"

constexpr int WR_MAX_SMALL_GROWTH_SIDE = 8;

/* Opens a perfect maze in the thin `grid` on the connected `cells`, whose bounds must be at most
 * WR_MAX_SMALL_GROWTH_SIDE a side. */
void wr_carve_small_growth(const wr_shape *cells, wr_seed seed, wr_level *grid);

#endif
