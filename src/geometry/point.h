/* Points, segments and boxes, and the numeric model that all geometry shares.
 *
 * Coordinates are doubles. Which side of a line a point is on is decided exactly. A crossing is
 * rounded once, and both sides of the cut take that same point. Whatever is nearer than
 * wr_get_tolerance counts as touching, so no operation makes an edge or a gap finer than that.
 *
 * "Left" is the side that the inside of a ring is on: where the cross product is positive.
 */
#ifndef WR_GEOMETRY_POINT_H
#define WR_GEOMETRY_POINT_H

#include "base/math.h"
#include "geometry/shape.h"

typedef struct wr_segment {
    wr_point from, to;
} wr_segment;

/* Returns the vector sum `a` + `b`. */
static inline wr_point wr_add_points(wr_point a, wr_point b) {
    return (wr_point){a.x + b.x, a.y + b.y};
}

/* Returns the vector difference `a` - `b`. */
static inline wr_point wr_subtract_points(wr_point a, wr_point b) {
    return (wr_point){a.x - b.x, a.y - b.y};
}

/* Returns the vector `a` multiplied by `factor`. */
static inline wr_point wr_scale_point(wr_point a, double factor) {
    return (wr_point){a.x * factor, a.y * factor};
}

/* Returns `from` + `factor` * `direction`. */
static inline wr_point wr_add_scaled(wr_point from, wr_point direction, double factor) {
    return wr_add_points(from, wr_scale_point(direction, factor));
}

/* Interpolates linearly: returns `from` at `t` = 0 and `to` at `t` = 1. */
static inline wr_point wr_lerp_points(wr_point from, wr_point to, double t) {
    return wr_add_scaled(from, wr_subtract_points(to, from), t);
}

/* Returns the dot product of `a` and `b`. */
static inline double wr_dot(wr_point a, wr_point b) {
    return a.x * b.x + a.y * b.y;
}

/* Returns the cross product of `a` and `b`, which is positive if `b` points left of `a`. */
static inline double wr_cross(wr_point a, wr_point b) {
    return a.x * b.y - a.y * b.x;
}

/* Returns whether `a` and `b` are exactly equal, with no tolerance. */
static inline bool wr_are_points_equal(wr_point a, wr_point b) {
    return a.x == b.x && a.y == b.y;
}

/* Returns the square of the Euclidean distance between `a` and `b`. */
static inline double wr_get_squared_distance(wr_point a, wr_point b) {
    return wr_dot(wr_subtract_points(a, b), wr_subtract_points(a, b));
}

/* Returns the Euclidean distance between `a` and `b`. */
static inline double wr_get_distance(wr_point a, wr_point b) {
    return sqrt(wr_get_squared_distance(a, b));
}

/* Returns `a` scaled to length 1, or unchanged if its length is 0. */
static inline wr_point wr_normalize_point(wr_point a) {
    double length = sqrt(wr_dot(a, a));
    return length > 0 ? (wr_point){a.x / length, a.y / length} : a;
}

/* Returns `a` rotated 90 degrees to the left, as from an edge's direction to its inward normal. */
static inline wr_point wr_rotate_left(wr_point a) {
    return (wr_point){-a.y, a.x};
}

/* Returns `a` rotated about the origin by the angle of the unit vector `rotation`. */
static inline wr_point wr_rotate_point(wr_point a, wr_point rotation) {
    return (wr_point){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

/* Returns the distance between the endpoints of `segment`. */
static inline double wr_get_segment_length(wr_segment segment) {
    return wr_get_distance(segment.from, segment.to);
}

/* Returns the unit vector along `segment`, or the zero vector if its length is 0. */
static inline wr_point wr_get_segment_direction(wr_segment segment) {
    return wr_normalize_point(wr_subtract_points(segment.to, segment.from));
}

/* Returns the point halfway along `segment`. */
static inline wr_point wr_get_segment_midpoint(wr_segment segment) {
    return wr_lerp_points(segment.from, segment.to, 0.5);
}

/* Returns the parameter, from 0 to 1, of the point on `segment` that is nearest to `point`. */
static inline double wr_get_nearest_parameter(wr_segment segment, wr_point point) {
    wr_point along = wr_subtract_points(segment.to, segment.from);
    double projection = wr_dot(wr_subtract_points(point, segment.from), along);
    double squared_length = wr_dot(along, along);
    return projection <= 0 ? 0 : projection >= squared_length ? 1 : projection / squared_length;
}

/* Returns the point on `segment` that is nearest to `point`. */
static inline wr_point wr_get_nearest_segment_point(wr_segment segment, wr_point point) {
    return wr_lerp_points(segment.from, segment.to, wr_get_nearest_parameter(segment, point));
}

/* Returns whether `point` is within `distance` of `segment`. */
static inline bool wr_is_near_segment(wr_segment segment, wr_point point, double distance) {
    /* Most points are far from the segment's line, a test that needs no division. */
    wr_point along = wr_subtract_points(segment.to, segment.from);
    double cross = wr_cross(along, wr_subtract_points(point, segment.from));
    return cross * cross <= distance * distance * wr_dot(along, along) &&
           wr_get_squared_distance(wr_get_nearest_segment_point(segment, point), point) <=
               distance * distance;
}

/* Returns 1 if `c` is left of the line from `a` to `b`, -1 if it is right of it, and 0 if it is on
 * it. The result is exact. */
int wr_get_orientation(wr_point a, wr_point b, wr_point c);

/* Returns whether `a` and `b` cross at a point interior to both. The result is exact. */
bool wr_do_segments_cross(wr_segment a, wr_segment b);

/* Returns the intersection point of `a` and `b`, which must cross. */
wr_point wr_intersect_segments(wr_segment a, wr_segment b);

/* Returns whether `segment` meets the horizontal line at `y`, counting its top endpoint but not its
 * bottom one. */
static inline bool wr_spans_scanline(wr_segment segment, double y) {
    return (segment.from.y <= y) != (segment.to.y <= y);
}

/* Returns the x at which `segment` meets the horizontal line at `y`. Reversing the segment gives
 * the same bits. */
static inline double wr_get_scanline_x(wr_segment segment, double y) {
    wr_point top = segment.from.y < segment.to.y ? segment.from : segment.to;
    wr_point bottom = segment.from.y < segment.to.y ? segment.to : segment.from;
    return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
}

/* Returns whether `edge` crosses the ray from `point` towards -x. A point is inside a polygon if an
 * odd number of its edges do. */
static inline bool wr_passes_west_of(wr_segment edge, wr_point point) {
    return wr_spans_scanline(edge, point.y) && wr_get_scanline_x(edge, point.y) <= point.x;
}

/* Returns a number in (-2, 2] that increases with atan2(y, x) of the non-zero `direction`. */
static inline double wr_get_pseudo_angle(wr_point direction) {
    double magnitude = 1 - direction.x / (fabs(direction.x) + fabs(direction.y));
    return direction.y < 0 ? -magnitude : magnitude;
}

/* Returns the edge from point `index` of `ring` to the next point, wrapping around. */
static inline wr_segment wr_get_ring_edge(const wr_ring *ring, uint32_t index) {
    return (wr_segment){ring->points[index], ring->points[index + 1 < ring->count ? index + 1 : 0]};
}

/* Returns the point before point `index` of `ring`, wrapping around. */
static inline wr_point wr_get_previous_ring_point(const wr_ring *ring, uint32_t index) {
    return ring->points[(index > 0 ? index : ring->count) - 1];
}

/* Returns whether `b` lies on the segment from `a` to `c`, to within rounding error: a small
 * fraction of `tolerance`. */
static inline bool wr_are_collinear(wr_point a, wr_point b, wr_point c, double tolerance) {
    return wr_is_near_segment((wr_segment){a, c}, b, tolerance / 1024);
}

/* The identity of wr_unite_boxes and wr_extend_box: a box that contains no point. */
#define WR_EMPTY_BOX ((wr_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* Returns the smallest box that contains `a` and `b`. */
static inline wr_box wr_unite_boxes(wr_box a, wr_box b) {
    return (wr_box){WR_MIN(a.left, b.left), WR_MIN(a.top, b.top), WR_MAX(a.right, b.right),
                    WR_MAX(a.bottom, b.bottom)};
}

/* Returns the intersection of `a` and `b`, whose width or depth is negative if they are
 * disjoint. */
static inline wr_box wr_intersect_boxes(wr_box a, wr_box b) {
    return (wr_box){WR_MAX(a.left, b.left), WR_MAX(a.top, b.top), WR_MIN(a.right, b.right),
                    WR_MIN(a.bottom, b.bottom)};
}

/* Returns the smallest box that contains `box` and `point`. */
static inline wr_box wr_extend_box(wr_box box, wr_point point) {
    return wr_unite_boxes(box, (wr_box){point.x, point.y, point.x, point.y});
}

/* Returns the bounding box of `segment`. */
static inline wr_box wr_get_segment_bounds(wr_segment segment) {
    wr_point from = segment.from;
    return wr_extend_box((wr_box){from.x, from.y, from.x, from.y}, segment.to);
}

/* Returns `box` with each side moved outwards by `margin`, which may be negative. */
static inline wr_box wr_inflate_box(wr_box box, double margin) {
    return (wr_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

/* Returns the square that extends `radius` from `center` along each axis. */
static inline wr_box wr_make_box_around(wr_point center, double radius) {
    return wr_inflate_box((wr_box){center.x, center.y, center.x, center.y}, radius);
}

/* Returns whether `a` and `b` overlap or touch. */
static inline bool wr_do_boxes_intersect(wr_box a, wr_box b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

/* Returns the centre of `box`. */
static inline wr_point wr_get_box_center(wr_box box) {
    return (wr_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

/* Returns the snapping distance for geometry inside `box`: 2^-32 times its largest absolute
 * coordinate, and at least 2^-32. */
static inline double wr_get_tolerance(wr_box box) {
    double x = WR_MAX(-box.left, box.right);
    double y = WR_MAX(-box.top, box.bottom);
    double largest = WR_MAX(x, y);
    return WR_MAX(largest, 1) * 0x1p-32;
}

/* Reverses the order of the `count` `points` in place. */
static inline void wr_reverse_points(wr_point *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        wr_point point = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = point;
    }
}

#endif
