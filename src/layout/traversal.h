/* The depth-first traversal of a recipe's elements. */
#ifndef WR_LAYOUT_TRAVERSAL_H
#define WR_LAYOUT_TRAVERSAL_H

#include "layout/context.h"

/* Increments the nesting depth, for a kind of map that visits `element` without calling
 * wr_lay_out_element. Fails with an error at `element` if the depth exceeds WR_MAX_NESTING_DEPTH.
 * The depth is incremented even then. */
[[nodiscard]] bool wr_enter_element(wr_layout *layout, const wr_element *element);

/* Undoes one wr_enter_element. */
void wr_leave_element(wr_layout *layout);

/* Passes `node` to the display of its element, one nesting level deeper. Returns false after an
 * error. */
[[nodiscard]] bool wr_lay_out_element(wr_layout *layout, const wr_layout_node *node);

/* Gives each element of the `body` list of `node` a child region and lays it out there. Each is
 * padded and justified within the whole of `node->shape`. Returns false after an error. */
[[nodiscard]] bool wr_lay_out_bodies(wr_layout *layout, const wr_layout_node *node);

/* Returns the replacement for `seed` if the `reroll` property lists its region, and otherwise
 * `seed`. Requires `layout->has_rerolls`. */
wr_seed wr_apply_rerolls(const wr_layout *layout, wr_seed seed);

/* Returns the seed of child `index` of the region whose seed is `parent`. Every child region must
 * get its seed here, or the `reroll` property would not apply to it. */
static inline wr_seed wr_derive_child_seed(const wr_layout *layout, wr_seed parent, size_t index) {
    wr_seed seed = wr_derive_seed(parent, index);
    return layout->has_rerolls ? wr_apply_rerolls(layout, seed) : seed;
}

#endif
