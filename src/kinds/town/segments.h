/* Tests on line segments that several passes of the town generator use. */
#ifndef WR_KINDS_TOWN_SEGMENTS_H
#define WR_KINDS_TOWN_SEGMENTS_H

#include "geometry/point.h"

/* Points that are closer than this many metres count as one. */
constexpr double WR_TOWN_TOLERANCE = 1e-3;

/* Returns whether `a` and `b` come within `distance` of each other. */
static inline bool wr_are_segments_near(wr_segment a, wr_segment b, double distance) {
    return wr_is_near_segment(a, b.from, distance) || wr_is_near_segment(a, b.to, distance) ||
           wr_is_near_segment(b, a.from, distance) || wr_is_near_segment(b, a.to, distance) ||
           wr_do_segments_cross(a, b);
}

/* Returns the parameter in [0, 1] at which `other` crosses `segment`, or -1 if it does not. */
static inline double wr_find_crossing_parameter(wr_segment segment, wr_segment other) {
    wr_point along = wr_subtract_points(segment.to, segment.from);
    wr_point across = wr_subtract_points(other.to, other.from);
    wr_point between = wr_subtract_points(other.from, segment.from);
    double area = wr_cross(along, across);
    double t = area != 0 ? wr_cross(between, across) / area : -1;
    double other_t = area != 0 ? wr_cross(between, along) / area : -1;
    return t >= 0 && t <= 1 && other_t >= 0 && other_t <= 1 ? t : -1;
}

#endif
