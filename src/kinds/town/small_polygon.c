#include "kinds/town/small_polygon.h"

#include <string.h>

#include "base/assert.h"
#include "geometry/clip.h"
#include "geometry/measure.h"

/* A corner within this distance of a cut is retained, so no edge is shorter. */
constexpr double TOLERANCE = 1e-4;

void wr_init_small_polygon(wr_small_polygon *polygon, wr_box box) {
    polygon->count = box.right > box.left && box.bottom > box.top ? 4 : 0;
    polygon->points[0] = (wr_point){box.left, box.top};
    polygon->points[1] = (wr_point){box.right, box.top};
    polygon->points[2] = (wr_point){box.right, box.bottom};
    polygon->points[3] = (wr_point){box.left, box.bottom};
}

/* Returns the distance of `polygon` from the line at `through`, multiplied by the length of
 * `normal`. It is negative if part of the polygon is behind the line. */
static inline double get_clearance(const wr_small_polygon *polygon, wr_point through,
                                   wr_point normal) {
    double minimum = INFINITY;
    for (uint32_t i = 0; i < polygon->count; i++) {
        double height = wr_dot(polygon->points[i], normal);
        minimum = WR_MIN(minimum, height);
    }
    return minimum - wr_dot(through, normal);
}

void wr_clip_small_polygon(wr_small_polygon *polygon, wr_point through, wr_point normal) {
    wr_point clipped[WR_SMALL_POLYGON_CAPACITY + 2];
    if (get_clearance(polygon, through, normal) >= -TOLERANCE) {
        return;
    }
    size_t count =
        wr_clip_convex_ring(polygon->points, polygon->count, through, normal, TOLERANCE, clipped);
    /* Leaving out a corner only makes it smaller. */
    polygon->count = (uint32_t)WR_MIN(count, WR_SMALL_POLYGON_CAPACITY);
    memcpy(polygon->points, clipped, polygon->count * sizeof *clipped);
}

/* Returns whether `gap` divided by the length of `unit` is at least `minimum`, without a square
 * root. */
static bool is_gap_at_least(double gap, wr_point unit, double minimum) {
    return gap * fabs(gap) >= minimum * fabs(minimum) * wr_dot(unit, unit);
}

/* Returns whether `edge` is at least `margin` outside one side of `polygon`. */
static bool has_separating_side(const wr_small_polygon *polygon, wr_segment edge, double margin) {
    double minimum = margin - 2 * TOLERANCE;
    for (uint32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        wr_point corner = polygon->points[before];
        wr_point side = wr_subtract_points(polygon->points[i], corner);
        double gap = -WR_MAX(wr_cross(side, wr_subtract_points(edge.from, corner)),
                             wr_cross(side, wr_subtract_points(edge.to, corner)));
        if (is_gap_at_least(gap, side, minimum)) {
            return true;
        }
    }
    return false;
}

/* A polygon is inside the line of an edge, or apart from the edge although it is not, or neither.
 */
typedef enum edge_relation { INSIDE_LINE, APART, CLIPPED } edge_relation;

/* Clips `polygon` to `margin` inside the line of `edge`, if it is within `margin` of `edge`. */
static edge_relation clip_to_edge(wr_small_polygon *polygon, wr_segment edge, double margin) {
    double minimum = margin - TOLERANCE;
    wr_point inward = wr_rotate_left(wr_subtract_points(edge.to, edge.from));
    if (is_gap_at_least(get_clearance(polygon, edge.from, inward), inward, minimum)) {
        return INSIDE_LINE;
    }
    inward = wr_normalize_point(inward);
    if (has_separating_side(polygon, edge, margin) ||
        get_clearance(polygon, edge.from, wr_scale_point(inward, -1)) >= minimum) {
        return APART;
    }
    wr_clip_small_polygon(polygon, wr_add_scaled(edge.from, inward, margin), inward);
    return CLIPPED;
}

/* Once no edge of the shape passes through it, the polygon is wholly inside or wholly outside. */
bool wr_confine_small_polygon(wr_small_polygon *polygon, wr_street_frame frame,
                              const wr_shape *shape, double margin) {
    if (polygon->count == 0) {
        return false;
    }
    /* Clipping only shrinks the polygon, so its first bounds exclude most edges cheaply. */
    wr_box bounds = wr_get_point_bounds(polygon->points, polygon->count);
    wr_point center = wr_get_box_center(bounds);
    wr_point half_size = {bounds.right - center.x, bounds.bottom - center.y};
    double minimum = margin - TOLERANCE;
    wr_box_outline storage;
    const wr_polygon *outline = wr_get_outline(shape, &storage);
    bool was_inside = true;
    bool skipped_edge = false;
    for (const wr_ring *ring = outline->rings; ring < outline->rings + outline->ring_count;
         ring++) {
        wr_segment edge = {.to = wr_transform_to_frame(frame, ring->points[0])};
        for (uint32_t i = 0; i < ring->count; i++) {
            edge =
                (wr_segment){edge.to, wr_transform_to_frame(frame, wr_get_ring_edge(ring, i).to)};
            wr_point inward = wr_rotate_left(wr_subtract_points(edge.to, edge.from));
            double bounds_gap = wr_dot(wr_subtract_points(center, edge.from), inward) -
                                wr_dot(half_size, (wr_point){fabs(inward.x), fabs(inward.y)});
            if (is_gap_at_least(bounds_gap, inward, minimum)) {
                continue;
            }
            edge_relation relation =
                wr_do_boxes_intersect(wr_inflate_box(bounds, margin), wr_get_segment_bounds(edge))
                    ? clip_to_edge(polygon, edge, margin)
                    : APART;
            skipped_edge |= relation == APART;
            was_inside &= relation != CLIPPED;
        }
    }
    if (skipped_edge && polygon->count > 0) {
        wr_point inner = wr_lerp_points(wr_lerp_points(polygon->points[0], polygon->points[1], 0.5),
                                        polygon->points[2], 0.5);
        polygon->count =
            wr_shape_contains(shape, wr_transform_from_frame(frame, inner)) ? polygon->count : 0;
    }
    return was_inside && polygon->count > 0;
}

bool wr_has_min_size(const wr_small_polygon *polygon, double area, double width) {
    if (polygon->count == 0) {
        return false;
    }
    wr_box box = wr_get_point_bounds(polygon->points, polygon->count);
    double actual_area = wr_get_ring_area(polygon->points, polygon->count);
    return actual_area >= area && actual_area >= width * wr_get_longer_side(box);
}

bool wr_make_shape_from_frame(wr_arena *arena, wr_street_frame frame, const wr_point *points,
                              size_t count, wr_shape *shape) {
    WR_ASSERT(count <= (size_t)2 * WR_SMALL_POLYGON_CAPACITY);
    wr_point transformed[2 * WR_SMALL_POLYGON_CAPACITY];
    for (size_t i = 0; i < count; i++) {
        transformed[i] = wr_transform_from_frame(frame, points[i]);
    }
    return wr_make_shape_from_ring(arena, transformed, count, shape);
}
