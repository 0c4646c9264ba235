/* The streets that a village's houses may line: its roads, and lanes that branch off them. */
#ifndef WR_KINDS_TOWN_LANES_H
#define WR_KINDS_TOWN_LANES_H

#include "kinds/town/network.h"

/* A point of a lane. */
typedef struct wr_lane_point {
    uint32_t lane, index;
} wr_lane_point;

typedef struct wr_lane {
    wr_polyline path;
    double start_distance; /* The walking distance of its first point from the centre. */
    bool is_road;          /* It is already in the network, and is kept whole. */
    bool is_loop;          /* Its last point is `end`. */
    wr_lane_point start, end;
    size_t used_count; /* The number of points that houses or other lanes need. */
} wr_lane;

typedef WR_ARRAY(wr_lane) wr_lanes;

/* Appends the roads of `site` to the empty `lanes`, and then lanes in `ground` that branch off
 * earlier ones. Returns false if out of memory or budget. */
[[nodiscard]] bool wr_grow_lanes(const wr_town_site *site, const wr_shape *ground, wr_lanes *lanes);

/* Adds to `network` the part of each of `lanes` that is used. Returns false if out of memory. */
[[nodiscard]] bool wr_add_used_lanes(const wr_town_site *site, const wr_lanes *lanes,
                                     wr_street_network *network);

#endif
