/* The four quarters of a level, over which its loops are distributed. A set of quarters is a mask
 * with a bit for each index. */
#ifndef WR_KINDS_LEVEL_GRID_QUARTERS_H
#define WR_KINDS_LEVEL_GRID_QUARTERS_H

#include "kinds/level/level.h"

constexpr int WR_QUARTER_COUNT = 4;
constexpr unsigned WR_ALL_QUARTERS = (1U << WR_QUARTER_COUNT) - 1;

/* Returns the cells of the quarter of `level` with `index`, whose bit 0 selects the east half and
 * bit 1 the south half. A middle column or row is in none. */
static inline wr_rect wr_get_quarter_rect(const wr_level *level, int index) {
    int32_t left = index & 1 ? (level->width + 1) / 2 : 0;
    int32_t top = index & 2 ? (level->height + 1) / 2 : 0;
    return (wr_rect){left, top, left + level->width / 2, top + level->height / 2};
}

#endif
