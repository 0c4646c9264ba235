/* Measurements and queries on shapes. Those about the outline treat a cell set as its bounding
 * box. */
#ifndef WR_GEOMETRY_MEASURE_H
#define WR_GEOMETRY_MEASURE_H

#include "geometry/polygon.h"

/* Returns the signed area of the ring of `count` `points`, which is negative for a hole. */
double wr_get_ring_area(const wr_point *points, size_t count);

/* Returns the area of `shape`, excluding holes. */
double wr_get_shape_area(const wr_shape *shape);

/* Returns the centre of mass of `shape`, which can be outside a concave shape. */
wr_point wr_get_shape_centroid(const wr_shape *shape);

/* Returns the centre of mass of `polygon`, or `origin` if it has no area. Sums are relative to
 * `origin`, which should be near the polygon for precision. */
wr_point wr_get_polygon_centroid(const wr_polygon *polygon, wr_point origin);

/* Returns whether `point` is in `shape`. A point on an edge shared by shapes that tile the plane is
 * in exactly one of them. */
bool wr_shape_contains(const wr_shape *shape, wr_point point);

/* Returns a point inside `shape` and far from its outline, for a label. It is the centroid unless
 * another point has much more clearance. */
wr_point wr_find_inner_point(const wr_shape *shape);

/* Returns whether the outline of `shape` is one ring that never turns right by more than the
 * tolerance. */
bool wr_shape_is_convex(const wr_shape *shape);

/* Clipping by each edge in turn takes quadratic time, but is the fastest method up to this size. */
constexpr int WR_MAX_SMALL_POLYGON_EDGE_COUNT = 64;

/* Returns whether `shape` is a box, or a convex polygon small enough for the direct methods. */
static inline bool wr_is_small_and_convex(const wr_shape *shape) {
    return !shape->cells &&
           (!shape->polygon || (shape->polygon->rings->count <= WR_MAX_SMALL_POLYGON_EDGE_COUNT &&
                                wr_shape_is_convex(shape)));
}

/* Returns the total length of all rings of `shape`. */
double wr_get_shape_perimeter(const wr_shape *shape);

/* A query result: `point` lies on edge `edge` of ring `ring`, at `distance` from the query
 * point. */
typedef struct wr_hit {
    wr_point point;
    double distance;
    uint32_t ring, edge;
} wr_hit;

/* Returns the point on the outline of `shape` that is nearest to `point`. */
wr_hit wr_find_nearest_outline_point(const wr_shape *shape, wr_point point);

/* Returns where the ray from `from` along the unit vector `direction` first exits `shape`. `from`
 * may be on the outline. The distance is infinite if the ray never exits. */
wr_hit wr_cast_ray(const wr_shape *shape, wr_point from, wr_point direction);

typedef struct wr_long_edge {
    double squared_length;
    uint32_t ring, edge;
} wr_long_edge;

/* Stores the `max_count` longest edges of `polygon` in `edges`, longest first. Returns their
 * number, which is lower if the polygon has fewer. */
size_t wr_find_longest_edges(const wr_polygon *polygon, wr_long_edge *edges, size_t max_count);

/* A rectangle at any angle. `box` is in the frame whose x axis is the unit vector `axis`, so
 * wr_rotate_point(corner, axis) is a corner on the map. */
typedef struct wr_oriented_box {
    wr_point axis;
    wr_box box;
} wr_oriented_box;

/* Returns the bounds of `shape` in the frame whose x axis is the unit vector `axis`. */
wr_oriented_box wr_get_bounds_along_axis(const wr_shape *shape, wr_point axis);

/* Returns the smallest bounding rectangle of `shape` that is axis-aligned or parallel to one of its
 * four longest edges. Of the rectangle's four directions, `axis` is the one nearest to +x. */
wr_oriented_box wr_find_oriented_box(const wr_shape *shape);

/* Returns the unit vector along the longer side of `bounds`. */
static inline wr_point wr_get_long_axis(wr_oriented_box bounds) {
    return wr_get_box_width(bounds.box) >= wr_get_box_depth(bounds.box)
               ? bounds.axis
               : wr_rotate_left(bounds.axis);
}

#endif
