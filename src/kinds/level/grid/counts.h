/* Counting a level's loops. A loop is a cycle in the floor graph around a wall section that has
 * floor on every side. */
#ifndef WR_KINDS_LEVEL_GRID_COUNTS_H
#define WR_KINDS_LEVEL_GRID_COUNTS_H

#include "kinds/level/grid/steps.h"

typedef struct wr_level_counts {
    int64_t cell_count;   /* Floor cells. */
    int64_t edge_count;   /* Passable edges, excluding those on the border. */
    int64_t corner_count; /* Corners that no wall meets. */
} wr_level_counts;

/* Counts the floor cells, passable edges and open corners of `level`. */
wr_level_counts wr_count_level_elements(const wr_level *level);

/* Returns the number of loops, by Euler's formula, in a level with these `counts` whose floor has
 * `component_count` connected components. */
static inline int64_t wr_compute_loop_count(wr_level_counts counts, int64_t component_count) {
    return component_count - counts.cell_count + counts.edge_count - counts.corner_count;
}

#endif
