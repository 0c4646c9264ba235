/* Convex polygons of fixed capacity that are clipped in place, of which lots and houses are
 * made. Clipping preserves convexity, so they are always valid. */
#ifndef WR_KINDS_TOWN_SMALL_POLYGON_H
#define WR_KINDS_TOWN_SMALL_POLYGON_H

#include "geometry/polygon.h"

constexpr int WR_SMALL_POLYGON_CAPACITY = 20;

typedef struct wr_small_polygon {
    uint32_t count; /* 0 once nothing is left. */
    wr_point points[WR_SMALL_POLYGON_CAPACITY];
} wr_small_polygon;

/* Coordinates in which x runs along a street and y away from it, into the block. */
typedef struct wr_street_frame {
    wr_point origin, along;
} wr_street_frame;

/* Returns the frame whose x axis runs along `front` from its start. */
static inline wr_street_frame wr_make_street_frame(wr_segment front) {
    return (wr_street_frame){front.from, wr_get_segment_direction(front)};
}

/* Converts `point` from the coordinates of `frame` to those of the map. */
static inline wr_point wr_transform_from_frame(wr_street_frame frame, wr_point point) {
    return wr_add_points(frame.origin, wr_rotate_point(point, frame.along));
}

/* Converts `point` from the coordinates of the map to those of `frame`. */
static inline wr_point wr_transform_to_frame(wr_street_frame frame, wr_point point) {
    wr_point offset = wr_subtract_points(point, frame.origin);
    return (wr_point){wr_dot(offset, frame.along), wr_cross(frame.along, offset)};
}

/* Sets `*polygon` to `box`, or makes it empty if `box` has no area. */
void wr_init_small_polygon(wr_small_polygon *polygon, wr_box box);

/* Clips `polygon` to the half-plane at `through` that the unit vector `normal` points into. */
void wr_clip_small_polygon(wr_small_polygon *polygon, wr_point through, wr_point normal);

/* Clips `polygon`, which is in the coordinates of `frame`, until it lies `margin` inside
 * `shape`. Returns true if it is not empty and needed no clipping. */
bool wr_confine_small_polygon(wr_small_polygon *polygon, wr_street_frame frame,
                              const wr_shape *shape, double margin);

/* Returns whether `polygon` has at least `area`, and a mean width of at least `width`. */
bool wr_has_min_size(const wr_small_polygon *polygon, double area, double width);

/* Stores in `*shape` the ring of `points`, converted from `frame` to the map. `count` is at most
 * twice WR_SMALL_POLYGON_CAPACITY. Returns false if out of memory. */
[[nodiscard]] bool wr_make_shape_from_frame(wr_arena *arena, wr_street_frame frame,
                                            const wr_point *points, size_t count, wr_shape *shape);

#endif
