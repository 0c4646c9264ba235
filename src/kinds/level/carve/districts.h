/* Districts: the rectangles between a level's roads, each of which holds the level's body. */
#ifndef WR_KINDS_LEVEL_CARVE_DISTRICTS_H
#define WR_KINDS_LEVEL_CARVE_DISTRICTS_H

#include "kinds/level/contents.h"

/* How a level is divided, and what its body requests in the resulting regions. */
typedef struct wr_districts {
    WR_ARRAY(int32_t) roads[2]; /* By axis: the first column or row of each road, ascending. */
    uint32_t first_region;      /* The regions of the level are this one and all later ones. */
    wr_pending_rooms rings, pending_rooms;
    /* Some element has several bodies in one region, so a position does not identify its owner. */
    bool has_overlaps;
} wr_districts;

/* Returns the width of a road in cells. */
static inline int32_t wr_get_road_width(const wr_level_context *context) {
    int32_t breadth = (int32_t)wr_get_integer(context->element, WR_P_ROAD_BREADTH);
    return WR_MAX(breadth, wr_get_corridor_width(context));
}

/* Lays out the level's body in each district between `districts->roads`, which fills in the other
 * members of `districts`. A display in the body may also carve through wr_claim_cells. Returns
 * false after reporting an error. */
[[nodiscard]] bool wr_lay_out_districts(const wr_level_context *context, wr_districts *districts);

#endif
