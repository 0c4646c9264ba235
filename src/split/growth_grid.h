/* The grid of cells in which the growth splitter's seeds spread, and its conversion to the
 * pieces of a polygon. */
#ifndef WR_SPLIT_GROWTH_GRID_H
#define WR_SPLIT_GROWTH_GRID_H

#include "split/tiles.h"

/* The values of a cell. Seed number n claims cells with WR_GROWTH_FIRST_SEED + n. */
enum : uint32_t { WR_GROWTH_OUTSIDE, WR_GROWTH_UNCLAIMED, WR_GROWTH_FIRST_SEED };

/* The cells, with a margin of WR_GROWTH_OUTSIDE on every side. */
typedef struct wr_growth_grid {
    uint32_t *cells;
    uint32_t width, height; /* Without the margin. */
    uint32_t stride;
    uint32_t *frontier; /* Cells that may have an unclaimed neighbor. */
    uint32_t frontier_count;
    wr_seed random_state;
} wr_growth_grid;

/* Returns the index in `grid->cells` of the cell at `x`, `y`. */
static inline uint32_t wr_get_growth_cell_index(const wr_growth_grid *grid, uint32_t x,
                                                uint32_t y) {
    return (y + 1) * grid->stride + x + 1;
}

/* Converts `position`, measured in cells of a `grid` that covers `frame`, to map coordinates. */
static inline wr_point wr_growth_grid_to_map(const wr_split *split, const wr_growth_grid *grid,
                                             wr_oriented_box frame, wr_point position) {
    wr_point counts = {grid->width, grid->height};
    return wr_rotate_point(wr_get_grid_point(split, frame.box, counts, position), frame.axis);
}

/* Cuts the shape of `split` along the smoothed borders of a fully claimed `grid` that covers
 * `frame`. Returns false if memory or the budget runs out. */
[[nodiscard]] bool wr_cut_by_growth_grid(wr_split *split, const wr_growth_grid *grid,
                                         wr_oriented_box frame);

#endif
