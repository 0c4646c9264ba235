/* Recursive division of a rectangle down to corridors, with uniformly random cut positions. No
 * region tree is kept. */
#ifndef WR_KINDS_MAZE_DIVISION_H
#define WR_KINDS_MAZE_DIVISION_H

#include "base/seed.h"
#include "kinds/level/level.h"

constexpr int WR_MAX_MAZE_SIDE = 1000000;

/* A cut divides the width w, and not the height h, with probability 1/2 + bias * (w - h) / (2 * (w
 * + h)). */
typedef enum wr_axis_bias {
    WR_AXIS_BIAS_RANDOM = 0,
    WR_AXIS_BIAS_WEIGHTED = 1,
    WR_AXIS_BIAS_LONGER = 2 * WR_MAX_MAZE_SIDE
} wr_axis_bias;

/* Makes a perfect maze of the thin `level`, whose edges must all be closed and whose sides must be
 * at most WR_MAX_MAZE_SIDE. */
void wr_carve_by_division(wr_level *level, wr_axis_bias bias, wr_seed seed);

#endif
