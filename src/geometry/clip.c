#include "geometry/clip.h"

#include <string.h>

#include "geometry/faces.h"
#include "geometry/measure.h"

constexpr wr_winding FIRST_LAYER = {1, 0};
constexpr wr_winding SECOND_LAYER = {0, 1};

/* Returns the distance of `point` along `normal` from the line through `line_point`, or 0 if that
 * is within `tolerance`. */
static double get_signed_distance(wr_point point, wr_point line_point, wr_point normal,
                                  double tolerance) {
    double distance = wr_dot(wr_subtract_points(point, line_point), normal);
    return fabs(distance) > tolerance ? distance : 0;
}

/* Returns where `edge` crosses the line, given the signed distances of its endpoints. It
 * interpolates from the same endpoint for either direction of `edge`, so the adjacent shape gets
 * the same bits. */
static inline wr_point intersect_edge_with_line(wr_segment edge, double from_distance,
                                                double to_distance, wr_point line_point,
                                                wr_point normal) {
    const wr_point ends[] = {edge.from, edge.to};
    const double distances[] = {from_distance, to_distance};
    size_t first =
        (edge.from.x > edge.to.x) | ((edge.from.x == edge.to.x) & (edge.from.y >= edge.to.y));
    wr_point point = wr_lerp_points(ends[first], ends[!first],
                                    distances[first] / (distances[first] - distances[!first]));
    return (wr_point){normal.y == 0 ? line_point.x : point.x,
                      normal.x == 0 ? line_point.y : point.y};
}

size_t wr_clip_convex_ring(const wr_point *points, size_t count, wr_point line_point,
                           wr_point normal, double tolerance, wr_point *clipped) {
    if (count == 0) {
        return 0;
    }
    size_t clipped_count = 0;
    bool has_area = false;
    int crossing_count = 0;
    wr_point from = points[count - 1];
    double from_distance = get_signed_distance(from, line_point, normal, tolerance);
    for (size_t i = 0; i < count; i++) {
        wr_point to = points[i];
        double to_distance = get_signed_distance(to, line_point, normal, tolerance);
        if (from_distance * to_distance < 0 && crossing_count++ < 2) {
            clipped[clipped_count++] = intersect_edge_with_line(
                (wr_segment){from, to}, from_distance, to_distance, line_point, normal);
        }
        if (to_distance >= 0) {
            clipped[clipped_count++] = to;
            has_area |= to_distance > 0;
        }
        from = to;
        from_distance = to_distance;
    }
    if (!has_area) {
        return 0;
    }
    /* Merge near-duplicate points, such as the two crossings at a very acute vertex. */
    size_t distinct_count = 0;
    wr_point last = clipped[clipped_count - 1];
    for (size_t i = 0; i < clipped_count; i++) {
        if (wr_get_squared_distance(clipped[i], last) > tolerance * tolerance) {
            clipped[distinct_count++] = last = clipped[i];
        }
    }
    return distinct_count < 3 ? 0 : distinct_count;
}

/* Implements wr_intersect_shapes for small convex shapes, by clipping `a` to each edge of `b`
 * (Sutherland-Hodgman). */
[[nodiscard]] static bool intersect_convex(wr_arena *arena, const wr_shape *a, const wr_shape *b,
                                           wr_shape *result) {
    wr_box_outline storage[2];
    const wr_ring *ring = wr_get_outline(a, &storage[0])->rings;
    double tolerance = wr_get_tolerance(wr_unite_boxes(a->box, b->box));
    wr_point buffers[2][2 * WR_MAX_SMALL_POLYGON_EDGE_COUNT + 1];
    const wr_point *points = ring->points;
    size_t count = ring->count;
    for (wr_edge_iterator iterator = {wr_get_outline(b, &storage[1])}; wr_next_edge(&iterator);) {
        wr_point inward = wr_rotate_left(wr_get_segment_direction(iterator.segment));
        wr_point *clipped = buffers[iterator.edge % 2];
        count =
            wr_clip_convex_ring(points, count, iterator.segment.from, inward, tolerance, clipped);
        points = clipped;
    }
    return wr_make_shape_from_ring(arena, points, count, result);
}

/* The fill rule of an intersection. */
static bool is_in_both(wr_winding winding) {
    return winding.first > 0 && winding.second > 0;
}

/* The fill rule of a difference. */
static bool is_in_first_only(wr_winding winding) {
    return winding.first > 0 && winding.second <= 0;
}

/* Stores in `*result` the faces that `fill_rule` accepts, with `shape` as the first layer and
 * `others` as the second. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool overlay_shapes(const wr_workspace *workspace, const wr_shape *shape,
                                         const wr_shape *others, size_t count,
                                         wr_winding_rule *fill_rule, wr_shape *result) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_weighted_edges edges = {0};
    bool ok = wr_append_shape_edges(workspace, &edges, shape, FIRST_LAYER);
    for (size_t i = 0; ok && i < count; i++) {
        ok = !wr_do_boxes_intersect(shape->box, others[i].box) ||
             wr_append_shape_edges(workspace, &edges, &others[i], SECOND_LAYER);
    }
    return wr_release_scratch(workspace, mark,
                              ok && wr_fill_overlay(workspace, &edges, false, fill_rule, result));
}

bool wr_intersect_shapes(const wr_workspace *workspace, const wr_shape *a, const wr_shape *b,
                         wr_shape *result) {
    wr_shape shared = {.box = wr_intersect_boxes(a->box, b->box)};
    if (wr_shape_is_empty(&shared)) {
        *result = (wr_shape){0};
        return true;
    }
    if (wr_is_small_and_convex(a) && wr_is_small_and_convex(b)) {
        return intersect_convex(workspace->arena, a, b, result);
    }
    return overlay_shapes(workspace, a, b, 1, is_in_both, result);
}

bool wr_subtract_shapes(const wr_workspace *workspace, const wr_shape *shape,
                        const wr_shape *others, size_t count, wr_shape *result) {
    return overlay_shapes(workspace, shape, others, count, is_in_first_only, result);
}

bool wr_unite_shapes(const wr_workspace *workspace, const wr_shape *shapes, size_t count,
                     wr_shape *result) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_weighted_edges edges = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = wr_append_shape_edges(workspace, &edges, &shapes[i], FIRST_LAYER);
    }
    ok = ok && wr_fill_overlay(workspace, &edges, false, wr_has_positive_winding, result);
    return wr_release_scratch(workspace, mark, ok);
}

/* The fast path for a line that crosses exactly two edges of `ring` and is near no vertex. No
 * branch depends on where it crosses. Writes `ring->count` + 3 `points` and sets both `sides` to
 * ranges of them. Returns false for any other cut. */
[[nodiscard]] static bool try_cut_between_vertices(const wr_ring *ring, wr_point line_point,
                                                   wr_point normal, double tolerance,
                                                   wr_point *points, wr_ring sides[2]) {
    WR_ASSERT(ring->count <= WR_MAX_SMALL_POLYGON_EDGE_COUNT);
    uint32_t count = ring->count;
    static_assert(WR_MAX_SMALL_POLYGON_EDGE_COUNT <= 64, "the masks have one bit per vertex");
    uint64_t front_mask = 0;
    uint64_t last_bit = 0;
    double min_distance = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double distance = wr_dot(wr_subtract_points(ring->points[i], line_point), normal);
        front_mask |= (uint64_t)(distance > 0) << i;
        last_bit = (uint64_t)1 << i;
        min_distance = WR_MIN(min_distance, fabs(distance));
    }
    uint64_t next_front_mask = front_mask >> 1 | (front_mask & 1) * last_bit;
    uint64_t crossed_mask = front_mask ^ next_front_mask;
    uint64_t second_crossed_mask = crossed_mask & (crossed_mask - 1);
    if (min_distance <= tolerance || second_crossed_mask == 0 ||
        (second_crossed_mask & (second_crossed_mask - 1)) != 0) {
        return false;
    }
    const uint32_t edges[] = {(uint32_t)wr_find_lowest_bit(crossed_mask),
                              (uint32_t)wr_find_lowest_bit(second_crossed_mask)};
    WR_ASSERT(edges[0] < edges[1] && edges[1] < count);
    wr_point ends[2];
    for (int i = 0; i < 2; i++) {
        wr_segment edge = wr_get_ring_edge(ring, edges[i]);
        ends[i] = intersect_edge_with_line(
            edge, wr_dot(wr_subtract_points(edge.from, line_point), normal),
            wr_dot(wr_subtract_points(edge.to, line_point), normal), line_point, normal);
    }
    /* List the ring from the first crossing back to it, inserting the second crossing. */
    uint32_t between_count = edges[1] - edges[0];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = edges[0] + 1 + i;
        points[1 + i + (i >= between_count)] = ring->points[from - (from < count ? 0 : count)];
    }
    points[0] = points[count + 2] = ends[0];
    points[between_count + 1] = ends[1];
    /* NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a bit index is below 64 */
    size_t first = next_front_mask >> edges[0] & 1;
    sides[first] = (wr_ring){points, between_count + 2};
    sides[!first] = (wr_ring){points + between_count + 1, count - between_count + 2};
    return wr_get_squared_distance(ends[0], ends[1]) > tolerance * tolerance;
}

/* Implements wr_cut_by_line for a small convex `shape`. */
[[nodiscard]] static bool cut_convex(wr_arena *arena, wr_shape shape, wr_point line_point,
                                     wr_point normal, wr_shape sides[2]) {
    wr_box_outline storage;
    const wr_ring *ring = wr_get_outline(&shape, &storage)->rings;
    double tolerance = wr_get_tolerance(shape.box);
    wr_point clipped[WR_MAX_SMALL_POLYGON_EDGE_COUNT + 3];
    wr_ring halves[2];
    if (try_cut_between_vertices(ring, line_point, normal, tolerance, clipped, halves)) {
        return wr_make_shape_from_ring(arena, halves[0].points, halves[0].count, &sides[0]) &&
               wr_make_shape_from_ring(arena, halves[1].points, halves[1].count, &sides[1]);
    }
    for (int side = 0; side < 2; side++) {
        size_t count =
            wr_clip_convex_ring(ring->points, ring->count, line_point,
                                wr_scale_point(normal, side ? 1 : -1), tolerance, clipped);
        if (!wr_make_shape_from_ring(arena, clipped, count, &sides[side])) {
            return false;
        }
    }
    return true;
}

/* Implements wr_cut_by_line for any `shape`, by overlaying it with a polygon that covers the front
 * side of the line. */
[[nodiscard]] static bool cut_general(const wr_workspace *workspace, const wr_shape *shape,
                                      wr_point line_point, wr_point normal, wr_shape sides[2]) {
    double margin = (wr_get_box_width(shape->box) + wr_get_box_depth(shape->box)) / 8;
    wr_box_outline frame;
    wr_get_outline(&(wr_shape){.box = wr_inflate_box(shape->box, margin)}, &frame);
    wr_point half_plane[5];
    size_t count = wr_clip_convex_ring(frame.points, 4, line_point, normal, 0, half_plane);
    wr_weighted_edges edges = {0};
    wr_faces faces;
    if (!wr_append_shape_edges(workspace, &edges, shape, FIRST_LAYER) ||
        !wr_append_ring_edges(workspace, &edges, half_plane, count, SECOND_LAYER) ||
        !wr_build_faces(workspace, &edges, false, &faces)) {
        return false;
    }
    uint32_t *labels = WR_NEW(workspace->scratch, uint32_t, faces.windings.count);
    for (size_t i = 0; labels && i < faces.windings.count; i++) {
        wr_winding winding = faces.windings.items[i];
        labels[i] = wr_has_positive_winding(winding) ? winding.second > 0 : WR_NO_LABEL;
    }
    return labels && wr_trace_face_outlines(workspace, &faces, labels, sides, 2);
}

bool wr_cut_by_line(const wr_workspace *workspace, const wr_shape *shape, wr_point line_point,
                    wr_point normal, wr_shape sides[2]) {
    if (wr_is_small_and_convex(shape)) {
        return cut_convex(workspace->arena, *shape, line_point, normal, sides);
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    return wr_release_scratch(workspace, mark,
                              cut_general(workspace, shape, line_point, normal, sides));
}

bool wr_cut_by_path(const wr_workspace *workspace, const wr_shape *shape, const wr_point *path,
                    size_t count, wr_shapes *pieces) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_weighted_edges edges = {0};
    bool ok = wr_append_shape_edges(workspace, &edges, shape, FIRST_LAYER);
    for (size_t i = 1; ok && i < count; i++) {
        ok =
            WR_PUSH(workspace->scratch, &edges, (wr_weighted_edge){{path[i - 1], path[i]}, {0, 0}});
    }
    return wr_release_scratch(workspace, mark,
                              ok && wr_split_overlay_into_faces(workspace, &edges, pieces, NULL));
}

/* The non-zero fill rule, which accepts rings of either orientation. */
static bool has_nonzero_winding(wr_winding winding) {
    return winding.first != 0;
}

/* Fills each of `rings` separately and subtracts the holes from their outer ring. `filled` has an
 * entry per ring; its first `*component_count` receive the results. Returns false if allocation
 * fails or the budget is exhausted. */
[[nodiscard]] static bool repair_components(const wr_workspace *workspace, const wr_polygon *rings,
                                            wr_shape *filled, size_t *component_count) {
    for (uint32_t i = 0; i < rings->ring_count; i++) {
        wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
        wr_weighted_edges edges = {0};
        const wr_ring *ring = &rings->rings[i];
        bool ok = wr_append_ring_edges(workspace, &edges, ring->points, ring->count, FIRST_LAYER) &&
                  wr_fill_overlay(workspace, &edges, false, has_nonzero_winding, &filled[i]);
        if (!wr_release_scratch(workspace, mark, ok)) {
            return false;
        }
    }
    for (uint32_t first = 0, end = 0; first < rings->ring_count; first = end) {
        end = wr_get_component_end(rings, first);
        if (end > first + 1 && !wr_subtract_shapes(workspace, &filled[first], &filled[first + 1],
                                                   end - first - 1, &filled[first])) {
            return false;
        }
        filled[(*component_count)++] = filled[first];
    }
    return true;
}

bool wr_repair_polygon(const wr_workspace *workspace, const wr_polygon *rings, wr_shape *result) {
    /* Intermediate results have their own arena, so that each step can rewind the scratch arena. */
    wr_arena step_arena = wr_make_arena(&workspace->scratch->allocator);
    wr_workspace step_workspace = {&step_arena, workspace->scratch, workspace->budget};
    wr_shape *filled = WR_NEW(&step_arena, wr_shape, rings->ring_count);
    size_t component_count = 0;
    bool ok = filled && repair_components(&step_workspace, rings, filled, &component_count) &&
              (component_count == 1 ? wr_copy_shape(workspace->arena, filled, result)
                                    : wr_unite_shapes(workspace, filled, component_count, result));
    wr_arena_free(&step_arena);
    return ok;
}
