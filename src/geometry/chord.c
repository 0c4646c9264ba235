/* Fast paths that cut a single ring in two. Degenerate cases fall back to wr_cut_by_path. */
#include "geometry/clip.h"

/* A path inside a ring between two points of its outline, through the interior points `bends`. */
typedef struct chord {
    wr_hit from, to;
    const wr_point *bends;
    size_t bend_count;
} chord;

/* Returns whether each segment of `path` is longer than `tolerance` and farther than that from
 * every vertex of `ring`, so that no snapping is needed. */
static bool is_clear_of_vertices(const wr_ring *ring, const wr_point *path, size_t count,
                                 double tolerance) {
    for (size_t i = 1; i < count; i++) {
        wr_segment segment = {path[i - 1], path[i]};
        wr_box bounds = wr_inflate_box(wr_get_segment_bounds(segment), tolerance);
        if (wr_get_squared_distance(segment.from, segment.to) <= tolerance * tolerance) {
            return false;
        }
        for (const wr_point *point = ring->points; point < ring->points + ring->count; point++) {
            if (wr_do_boxes_intersect(bounds, (wr_box){point->x, point->y, point->x, point->y}) &&
                wr_is_near_segment(segment, *point, tolerance)) {
                return false;
            }
        }
    }
    return true;
}

/* Appends to `pieces` the side of `cut` that follows `ring` from `cut->from` to `cut->to`, or the
 * other side if `is_reversed`. `points` is a buffer. Returns false if allocation fails. */
[[nodiscard]] static bool append_side(wr_arena *arena, const wr_ring *ring, const chord *cut,
                                      bool is_reversed, wr_point *points, wr_shapes *pieces) {
    WR_ASSERT(cut->from.edge < ring->count && cut->to.edge < ring->count);
    wr_hit from = is_reversed ? cut->to : cut->from;
    wr_hit to = is_reversed ? cut->from : cut->to;
    size_t count = 0;
    points[count++] = from.point;
    for (uint32_t edge = from.edge; edge != to.edge;) {
        edge = edge + 1 < ring->count ? edge + 1 : 0;
        points[count++] = ring->points[edge];
    }
    points[count++] = to.point;
    for (size_t i = 0; i < cut->bend_count; i++) {
        points[count++] = cut->bends[is_reversed ? i : cut->bend_count - 1 - i];
    }
    wr_shape side;
    return wr_make_shape_from_ring(arena, points, count, &side) && WR_PUSH(arena, pieces, side);
}

/* Appends the two pieces into which `cut` divides `ring`. Returns false if allocation fails. */
[[nodiscard]] static bool append_both_sides(const wr_workspace *workspace, const wr_ring *ring,
                                            const chord *cut, wr_shapes *pieces) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_point *points = WR_NEW(workspace->scratch, wr_point, ring->count + cut->bend_count + 1);
    bool ok = points && append_side(workspace->arena, ring, cut, false, points, pieces) &&
              append_side(workspace->arena, ring, cut, true, points, pieces);
    return wr_release_scratch(workspace, mark, ok);
}

bool wr_cut_by_chord(const wr_workspace *workspace, const wr_shape *shape, wr_hit from,
                     const wr_point *bend, wr_hit to, wr_shapes *pieces) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    const wr_point path[] = {from.point, bend ? *bend : to.point, to.point};
    size_t count = bend ? 3 : 2;
    if (polygon->ring_count > 1 || from.edge == to.edge ||
        !is_clear_of_vertices(polygon->rings, path, count, 2 * wr_get_tolerance(shape->box))) {
        return wr_cut_by_path(workspace, shape, path, count, pieces);
    }
    return append_both_sides(workspace, polygon->rings, &(chord){from, to, bend, count - 2},
                             pieces);
}

constexpr int MAX_PATH_POINT_COUNT = 256;
constexpr int MAX_CROSSING_COUNT = 32;

/* Crossings in path order. A hit's `distance` is its segment's index plus its parameter there. */
typedef struct crossing_list {
    wr_hit hits[MAX_CROSSING_COUNT];
    size_t count;
} crossing_list;

/* If `segment` crosses the current edge of `iterator`, inserts the crossing into `crossings`.
 * Returns false if an endpoint of one is within `tolerance` of the other, or if the list is
 * full. */
[[nodiscard]] static bool record_crossing(wr_segment segment, size_t segment_index,
                                          const wr_edge_iterator *iterator, double tolerance,
                                          crossing_list *crossings) {
    wr_segment edge = iterator->segment;
    if (wr_is_near_segment(segment, edge.from, tolerance) ||
        wr_is_near_segment(edge, segment.from, tolerance) ||
        wr_is_near_segment(edge, segment.to, tolerance) || crossings->count == MAX_CROSSING_COUNT) {
        return false;
    }
    if (wr_do_segments_cross(segment, edge)) {
        wr_point point = wr_intersect_segments(segment, edge);
        wr_hit hit = {point, (double)segment_index + wr_get_nearest_parameter(segment, point), 0,
                      iterator->edge};
        size_t index = crossings->count++;
        for (; index > 0 && crossings->hits[index - 1].distance > hit.distance; index--) {
            crossings->hits[index] = crossings->hits[index - 1];
        }
        crossings->hits[index] = hit;
    }
    return true;
}

/* Collects the `crossings` of `path` with the edges of `polygon`. Returns false if the case is
 * degenerate or there are too many. */
[[nodiscard]] static bool find_crossings(const wr_polygon *polygon, const wr_point *path,
                                         size_t segment_count, double tolerance,
                                         crossing_list *crossings) {
    WR_ASSERT(segment_count < MAX_PATH_POINT_COUNT);
    wr_box segment_bounds[MAX_PATH_POINT_COUNT];
    wr_box path_bounds = WR_EMPTY_BOX;
    for (size_t i = 0; i < segment_count; i++) {
        segment_bounds[i] =
            wr_inflate_box(wr_get_segment_bounds((wr_segment){path[i], path[i + 1]}), tolerance);
        path_bounds = wr_unite_boxes(path_bounds, segment_bounds[i]);
    }
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        wr_box box = wr_get_segment_bounds(iterator.segment);
        size_t candidate_count = wr_do_boxes_intersect(box, path_bounds) ? segment_count : 0;
        for (size_t i = 0; i < candidate_count; i++) {
            if (wr_do_boxes_intersect(box, segment_bounds[i]) &&
                !record_crossing((wr_segment){path[i], path[i + 1]}, i, &iterator, tolerance,
                                 crossings)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_cut_by_simple_path(const wr_workspace *workspace, const wr_shape *shape,
                           const wr_point *path, size_t count, wr_shapes *pieces) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    crossing_list crossings;
    crossings.count = 0;
    if (polygon->ring_count > 1 || count > MAX_PATH_POINT_COUNT ||
        !find_crossings(polygon, path, count - 1, 2 * wr_get_tolerance(shape->box), &crossings)) {
        return wr_cut_by_path(workspace, shape, path, count, pieces);
    }
    chord longest = {0};
    for (size_t i = 1; i < crossings.count; i += 2) {
        wr_hit from = crossings.hits[i - 1];
        wr_hit to = crossings.hits[i];
        if (wr_get_squared_distance(from.point, to.point) >
            wr_get_squared_distance(longest.from.point, longest.to.point)) {
            size_t first_bend = (size_t)from.distance + 1;
            longest = (chord){from, to, path + first_bend, (size_t)to.distance + 1 - first_bend};
        }
    }
    return longest.from.edge == longest.to.edge
               ? wr_cut_by_path(workspace, shape, path, count, pieces)
               : append_both_sides(workspace, polygon->rings, &longest, pieces);
}
