/* Queries on a polygon lot. */
#ifndef WR_KINDS_SCENE_LOT_H
#define WR_KINDS_SCENE_LOT_H

#include "geometry/polygon.h"

/* Returns a large axis-aligned rectangle inside `lot`, not always the largest. It is empty if `lot`
 * is a sliver. */
wr_box wr_find_inner_rectangle(const wr_shape *lot);

/* Returns the index of the edge of `ring` that is widest as seen from the front. */
uint32_t wr_find_front_edge(const wr_ring *ring);

#endif
