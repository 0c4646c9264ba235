/* The choice of axis in bsp-tree, which the slice splitter and the box kernels share. */
#ifndef WR_SPLIT_BSP_H
#define WR_SPLIT_BSP_H

#include "split/tiles.h"

/* Returns the axis that `rule` selects in a box of `width` by `depth`. `random_bits` is the low
 * half of the piece's seed; the high half determines the position of the cut. */
static inline wr_axis wr_pick_axis(wr_axis_rule rule, double width, double depth,
                                   uint32_t random_bits) {
    switch (rule) {
    case WR_AXIS_RANDOM:
        return (wr_axis)(random_bits >> 31);
    case WR_AXIS_LONGER:
        return (wr_axis)((depth > width) | ((depth >= width) & (random_bits >> 31)));
    case WR_AXIS_WEIGHTED:
        return (wr_axis)(random_bits * 0x1p-32 * (width + depth) >= width);
    default:
        return rule == WR_AXIS_X ? WR_X : WR_Y;
    }
}

/* Returns `picked` if that axis can be cut, and otherwise the other axis. It has no branches. */
static inline wr_axis wr_resolve_cut_axis(wr_axis picked, bool can_cut_x, bool can_cut_y) {
    return (wr_axis)(can_cut_y & (!can_cut_x | (picked == WR_Y)));
}

/* Sets `may_cut[axis]` for each axis. Both may be cut unless `split->only_oversize`, which
 * allows only an axis whose size, or the area, exceeds the maximum. */
void wr_find_cuttable_axes(const wr_split *split, bool may_cut[2]);

#endif
