/* Upper bounds on sizes that hold for every seed. They give lower bounds on how many bodies or
 * sprites a request needs, so that one that cannot fit the budget fails before the work starts and
 * one that fits never does. */
#ifndef WR_KINDS_SCENE_SIZE_BOUNDS_H
#define WR_KINDS_SCENE_SIZE_BOUNDS_H

#include "layout/layout.h"

/* The area, in texels, that a null sprite counts as. */
constexpr int WR_NULL_SPRITE_AREA = 64;

/* Returns whether the remaining budget covers `count` items of `item_cost` units each. */
static inline bool wr_can_afford(const wr_layout *layout, double count, int item_cost) {
    return count * item_cost <= (double)layout->budget.remaining;
}

/* Returns an upper bound on the length plus gap of any body of `filler` along `axis`, where
 * percentages refer to `available`. Returns INFINITY if there is no such bound, or if null bodies
 * could end the filler early. The analysis consumes budget. */
double wr_get_max_filler_step(wr_layout *layout, const wr_element *filler, int axis,
                              double available);

/* Returns an upper bound on the area, in texels, of any sprite that the `points-texture` of
 * `material` can give. The analysis consumes budget. */
double wr_get_max_sprite_area(wr_layout *layout, const wr_element *material);

#endif
