/* A fast path that fills the leaves of a level's bsp-tree when all hold the same room element, with
 * a size sampled between constants. The result equals that of the general layout, but the recipe is
 * evaluated once and not for each leaf. */
#ifndef WR_KINDS_LEVEL_UNIFORM_ROOMS_H
#define WR_KINDS_LEVEL_UNIFORM_ROOMS_H

#include "layout/divide.h"

/* Implements wr_scope.try_fill_leaves for levels. If the fast path applies to `container`, adds a
 * region and a pending room to each of `leaves` and sets `*is_filled`. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_try_fill_uniform_rooms(wr_layout *layout, const wr_layout_node *container,
                                             const wr_leaves *leaves, bool *is_filled);

#endif
