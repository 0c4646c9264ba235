/* The boundary between a block and its streets. */
#ifndef WR_KINDS_TOWN_FRONTAGE_H
#define WR_KINDS_TOWN_FRONTAGE_H

#include "kinds/town/network.h"

/* The budget units for comparing one edge of a block with one street segment. */
constexpr int64_t WR_EDGE_STREET_PAIR_COST = 4;

typedef struct wr_frontage {
    wr_shape block;             /* In the map's arena. */
    wr_street_segments streets; /* The segments near the block, in scratch memory. */
    double padding;
} wr_frontage;

/* Stores in `*frontage` the largest component of `piece` that remains after subtracting every
 * street, and at least `padding` from each side. Returns false if out of memory or budget. */
[[nodiscard]] bool wr_compute_frontage(const wr_street_network *network, const wr_shape *piece,
                                       double padding, wr_frontage *frontage);

/* Returns whether the midpoint of `edge`, which has the block on its left, borders `street`. */
bool wr_borders_street(const wr_frontage *frontage, const wr_street_segment *street,
                       wr_segment edge);

/* Returns a street of `frontage` for which wr_borders_street holds, or NULL. */
const wr_street_segment *wr_find_bordering_street(const wr_frontage *frontage, wr_segment edge);

#endif
