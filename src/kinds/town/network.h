/* A town's street network, which is made from the outlines of its pieces. */
#ifndef WR_KINDS_TOWN_NETWORK_H
#define WR_KINDS_TOWN_NETWORK_H

#include "kinds/town/segments.h"
#include "kinds/town/site.h"

/* A straight piece of a street's centre line. */
typedef struct wr_street_segment {
    wr_segment segment;
    double width;
    uint32_t region; /* The region whose division made it. */
    uint32_t road;   /* One more than the index of its main street, or 0. */
    /* Set by wr_join_streets: */
    uint32_t ends[2];     /* The indices of its junctions. */
    bool has_piece_on[2]; /* Whether the piece on its left, and on its right, requested it. */
} wr_street_segment;

typedef WR_ARRAY(wr_street_segment) wr_street_segments;

typedef struct wr_street_network {
    wr_town_context *context;
    wr_street_segments segments;
    /* Set by wr_join_streets: */
    size_t junction_count;
    wr_box_index street_index; /* The bounds of `segments`, including their widths. */
} wr_street_network;

/* Adds a segment of `width` along each edge of `shape`, attributed to `region`. Adds none if
 * `width` is 0. Returns false after an error. */
[[nodiscard]] bool wr_add_streets_around(wr_street_network *network, const wr_shape *shape,
                                         double width, uint32_t region);

/* Makes `network` one connected graph without duplicates, in which segments meet only at their
 * ends, then prunes and indexes it. Returns false if out of memory or budget. */
[[nodiscard]] bool wr_join_streets(wr_street_network *network, const wr_town_site *site);

/* Removes the segments outside the wall that have open country on one side, unless the network
 * needs them to stay connected. Returns false if out of memory. */
[[nodiscard]] bool wr_prune_back_lanes(wr_street_network *network, const wr_town_site *site);

/* Chains the segments of a joined `network` into the town's streets, with the names of `roads`.
 * Returns false if out of memory. */
[[nodiscard]] bool wr_chain_streets(const wr_street_network *network, const wr_road *roads);

/* Adds a bridge to the town for each segment of a joined `network` that crosses the water. Returns
 * false if out of memory. */
[[nodiscard]] bool wr_build_bridges(const wr_street_network *network);

#endif
