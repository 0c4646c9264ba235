#include "kinds/town/mitre.h"

#include <string.h>

#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/town/segments.h"

constexpr int MAX_SIDES = 32;

constexpr double MIN_SIDE_LENGTH = 0.01;

constexpr uint32_t JOIN_FAILED = UINT32_MAX;

/* An edge that is moved inward by `distance`. Its ends have yet to be joined to its neighbours. */
typedef struct offset_edge {
    wr_segment line;
    wr_point along;
    double distance;
} offset_edge;

/* Stores in `*corner` the step between nearly collinear edges with different offsets. The wider
 * street ends at a right angle, slightly past the corner. Returns false if the step is too
 * small. */
static bool make_step_join(const offset_edge *in, const offset_edge *out, wr_segment *corner) {
    bool narrows = in->distance > out->distance;
    const offset_edge *narrow = narrows ? out : in;
    wr_point square = narrows ? wr_add_scaled(in->line.to, in->along, in->distance)
                              : wr_add_scaled(out->line.from, out->along, -out->distance);
    double rise = wr_cross(narrow->along, wr_subtract_points(square, narrow->line.from));
    wr_point foot = wr_add_scaled(square, wr_rotate_left(narrow->along), -rise);
    *corner = narrows ? (wr_segment){square, foot} : (wr_segment){foot, square};
    return rise > MIN_SIDE_LENGTH;
}

/* Stores in `*corner` the join from `in` to `out`: a step, a mitre, whose ends are equal, or
 * a mitre that is squared off. Returns false if none applies. */
static bool join_edges(const offset_edge *in, const offset_edge *out, wr_segment *corner) {
    constexpr double MITRE_LIMIT = 1.5;
    constexpr double MIN_SINE = 1e-6;
    double sine = wr_cross(in->along, out->along), cosine = wr_dot(in->along, out->along);
    double wider = WR_MAX(in->distance, out->distance);
    if (cosine > 0 && fabs(in->distance - out->distance) > wider * fabs(sine)) {
        return make_step_join(in, out, corner);
    }
    if (fabs(sine) < MIN_SINE) {
        corner->from = corner->to = in->line.to;
        return cosine > 0;
    }
    double overshoot = wr_cross(wr_subtract_points(out->line.from, in->line.to), out->along) / sine;
    corner->from = corner->to = wr_add_scaled(in->line.to, in->along, overshoot);
    if (sine < 0 && cosine < 0 && overshoot >= MITRE_LIMIT * wider) {
        *corner = (wr_segment){wr_add_scaled(in->line.to, in->along, wider),
                               wr_add_scaled(out->line.from, out->along, -wider)};
    }
    return true;
}

static offset_edge get_offset_edge(const wr_ring *ring, const double *distances, uint32_t index) {
    wr_segment edge = wr_get_ring_edge(ring, index);
    wr_point along = wr_get_segment_direction(edge);
    wr_point shift = wr_scale_point(wr_rotate_left(along), distances[index]);
    return (offset_edge){
        {wr_add_points(edge.from, shift), wr_add_points(edge.to, shift)}, along, distances[index]};
}

/* Stores in `corners` the join at the start of each of the `count` `edges`. Returns the index of
 * the edge that runs farthest backwards between its joins, `count` if all run forwards, or
 * JOIN_FAILED. */
static uint32_t join_all_edges(const offset_edge *edges, uint32_t count, wr_segment *corners) {
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        if (!join_edges(&edges[before], &edges[i], &corners[i])) {
            return JOIN_FAILED;
        }
    }
    uint32_t collapsed = count;
    double min_length = MIN_SIDE_LENGTH;
    for (uint32_t next = 0, i = count - 1; next < count; i = next++) {
        double length =
            wr_dot(wr_subtract_points(corners[next].from, corners[i].to), edges[i].along);
        collapsed = length < min_length ? i : collapsed;
        min_length = WR_MIN(length, min_length);
    }
    return collapsed;
}

/* Stores in `points` the `ring` offset by `distances`, without the edges that collapse. Returns the
 * number of points, or 0 if a join fails or too few edges are left. */
static uint32_t offset_ring(const wr_ring *ring, const double *distances, wr_point *points) {
    offset_edge edges[MAX_SIDES];
    wr_segment corners[MAX_SIDES];
    uint32_t edge_count = ring->count;
    for (uint32_t i = 0; i < edge_count; i++) {
        edges[i] = get_offset_edge(ring, distances, i);
    }
    for (uint32_t collapsed = 0;
         (collapsed = join_all_edges(edges, edge_count, corners)) != edge_count;) {
        if (collapsed == JOIN_FAILED || --edge_count < 3) {
            return 0;
        }
        memmove(&edges[collapsed], &edges[collapsed + 1], (edge_count - collapsed) * sizeof *edges);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        points[count] = corners[i].from;
        count += !wr_are_points_equal(corners[i].from, corners[i].to);
        points[count++] = corners[i].to;
    }
    return count;
}

/* Returns whether `ring` has a positive area and no crossing edges. */
static bool is_simple(const wr_ring *ring) {
    for (uint32_t i = 2; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        wr_box box = wr_get_segment_bounds(edge);
        for (uint32_t j = i + 1 == ring->count; j + 1 < i; j++) {
            wr_segment other = wr_get_ring_edge(ring, j);
            if (wr_do_boxes_intersect(box, wr_get_segment_bounds(other)) &&
                wr_do_segments_cross(edge, other)) {
                return false;
            }
        }
    }
    return wr_get_ring_area(ring->points, ring->count) > 0;
}

/* Returns whether no edge of `inset` crosses one of `ring` or comes within its distance. */
static bool has_clearance(const wr_ring *ring, const double *distances, const wr_ring *inset) {
    constexpr double DISTANCE_FACTOR = 1 - 1e-9;
    wr_box inset_bounds[2 * MAX_SIDES];
    for (uint32_t i = 0; i < inset->count; i++) {
        inset_bounds[i] = wr_get_segment_bounds(wr_get_ring_edge(inset, i));
    }
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_segment edge = wr_get_ring_edge(ring, i);
        wr_box bounds = wr_inflate_box(wr_get_segment_bounds(edge), distances[i]);
        for (uint32_t j = 0; j < inset->count; j++) {
            if (wr_do_boxes_intersect(bounds, inset_bounds[j]) &&
                wr_are_segments_near(edge, wr_get_ring_edge(inset, j),
                                     DISTANCE_FACTOR * distances[i])) {
                return false;
            }
        }
    }
    return true;
}

bool wr_inset_block(const wr_workspace *workspace, const wr_shape *shape, const double *distances,
                    wr_shape *result) {
    const wr_polygon *polygon = shape->polygon;
    if (polygon && polygon->ring_count == 1 && polygon->rings->count <= MAX_SIDES &&
        !wr_is_small_and_convex(shape)) {
        wr_point points[2 * MAX_SIDES];
        wr_ring inset = {points, offset_ring(polygon->rings, distances, points)};
        if (inset.count > 0 && is_simple(&inset) && wr_shape_contains(shape, points[0]) &&
            has_clearance(polygon->rings, distances, &inset)) {
            return wr_make_shape_from_ring(workspace->arena, points, inset.count, result);
        }
    }
    return wr_inset_edges(workspace, shape, distances, result);
}
