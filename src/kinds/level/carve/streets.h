/* The pass that carves the streets of rings. A street follows the outline of its region. Each
 * corner of the outline stands for the cell south-east of it, so adjacent rings share one street.
 */
#ifndef WR_KINDS_LEVEL_CARVE_STREETS_H
#define WR_KINDS_LEVEL_CARVE_STREETS_H

#include "kinds/level/carve/districts.h"

/* Stores in `*interior` the part of the shape `ring` that its street and wall leave, in the map's
 * arena. Returns false if allocation fails. */
[[nodiscard]] bool wr_compute_ring_interior(const wr_level_context *context, const wr_shape *ring,
                                            wr_shape *interior);

/* Carves the streets of `districts->rings` and sets `*may_have_dead_ends`. Up to one ring for each
 * requested loop is closed. The others are carved only where they join separate components, and so
 * add no loop; in a thin level their cells are only claimed, for the maze pass to join. Stores the
 * quarters that have a closed ring in `*looped_quarters`. Returns false if allocation fails or the
 * budget is exhausted. */
[[nodiscard]] bool wr_carve_streets(const wr_level_context *context, wr_cell_masks *masks,
                                    const wr_districts *districts, unsigned *looped_quarters,
                                    bool *may_have_dead_ends);

#endif
