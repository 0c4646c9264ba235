/* Offsetting by overlay: each edge contributes a strip, and each corner where two strips diverge a
 * wedge. The inset is the part of the shape that none of them covers. */
#include "geometry/inset.h"

#include "geometry/cells.h"
#include "geometry/clip.h"
#include "geometry/faces.h"
#include "geometry/measure.h"

/* An outline with more edges may be simplified before it is inset. */
constexpr int MAX_EXACT_EDGE_COUNT = 128;

/* Simplification removes detail smaller than this fraction of the inset distance. */
constexpr double DETAIL_FRACTION = 1.0 / 32;

/* The maximum distance of a mitre's tip from its corner, as a multiple of the offset distance. */
constexpr double MITRE_LIMIT = 2;

/* The unit direction of an edge, and the distance to offset it to its left. */
typedef struct offset_edge {
    wr_point direction;
    double distance;
} offset_edge;

/* Collects the edges of strips and wedges, all with the same `weight`. */
typedef struct offset_builder {
    const wr_workspace *workspace;
    wr_weighted_edges edges;
    wr_winding weight;
} offset_builder;

/* Adds the ring of `count` `points` to `builder`. Like every add function here, it returns false if
 * allocation fails. */
[[nodiscard]] static bool add_ring(offset_builder *builder, const wr_point *points, size_t count) {
    return wr_append_ring_edges(builder->workspace, &builder->edges, points, count,
                                builder->weight);
}

/* Returns `point` moved to the left of `edge` by the edge's distance. */
static wr_point offset_point(wr_point point, offset_edge edge) {
    return wr_add_scaled(point, wr_rotate_left(edge.direction), edge.distance);
}

/* Adds the rectangle between the segment `from`-`to` and its offset. */
[[nodiscard]] static bool add_strip(offset_builder *builder, wr_point from, wr_point to,
                                    offset_edge edge) {
    const wr_point strip[] = {from, to, offset_point(to, edge), offset_point(from, edge)};
    return edge.distance == 0 || add_ring(builder, strip, WR_COUNT_OF(strip));
}

/* Extends the wider of the strips `in` and `out` past `corner` by its own width. */
[[nodiscard]] static bool add_cap(offset_builder *builder, wr_point corner, offset_edge in,
                                  offset_edge out) {
    return in.distance > out.distance
               ? add_strip(builder, corner, wr_add_scaled(corner, in.direction, in.distance), in)
               : add_strip(builder, wr_add_scaled(corner, out.direction, -out.distance), corner,
                           out);
}

/* Adds what joins the strips of the edges `in` and `out` at `corner`: a mitre, a squared-off mitre
 * beyond MITRE_LIMIT, or a cap where strips of different widths have no mitre. */
[[nodiscard]] static bool add_join(offset_builder *builder, wr_point corner, offset_edge in,
                                   offset_edge out) {
    double sine = wr_cross(out.direction, in.direction);
    double cosine = wr_dot(in.direction, out.direction);
    if (sine <= 0 && (sine < 0 || cosine > 0)) {
        return in.distance == out.distance || add_cap(builder, corner, in, out);
    }
    /* The length by which each strip must be extended to reach the mitre's tip. */
    double in_extension = (out.distance - in.distance * cosine) / sine;
    double out_extension = (in.distance - out.distance * cosine) / sine;
    if (in.distance == out.distance && cosine > 0) {
        in_extension = out_extension = in.distance * sine / (1 + cosine);
    }
    if (in_extension < 0 || out_extension < 0) {
        return add_cap(builder, corner, in, out);
    }
    double max_distance = WR_MAX(in.distance, out.distance);
    if (!(in_extension * in_extension + in.distance * in.distance <=
          MITRE_LIMIT * MITRE_LIMIT * max_distance * max_distance)) {
        const wr_point wedge[] = {
            corner, offset_point(corner, out),
            wr_add_scaled(offset_point(corner, out), out.direction, -out.distance),
            wr_add_scaled(offset_point(corner, in), in.direction, in.distance),
            offset_point(corner, in)};
        return add_ring(builder, wedge, WR_COUNT_OF(wedge));
    }
    const wr_point wedge[] = {corner, offset_point(corner, out),
                              wr_add_scaled(offset_point(corner, in), in.direction, in_extension),
                              offset_point(corner, in)};
    return add_ring(builder, wedge, WR_COUNT_OF(wedge));
}

/* Adds the strip of `edge` and its join with the edge `*previous`, then stores `edge` there. */
[[nodiscard]] static bool add_edge(offset_builder *builder, wr_segment edge, double distance,
                                   offset_edge *previous) {
    offset_edge in = *previous;
    *previous = (offset_edge){wr_get_segment_direction(edge), distance};
    return add_strip(builder, edge.from, edge.to, *previous) &&
           ((in.distance == 0 && distance == 0) || add_join(builder, edge.from, in, *previous));
}

static wr_segment reverse_segment(wr_segment segment) {
    return (wr_segment){segment.to, segment.from};
}

/* The offset distance of each edge: from `per_edge`, or `uniform` if that is NULL. */
typedef struct edge_offsets {
    const double *per_edge;
    double uniform;
} edge_offsets;

/* Returns the offset distance of the edge with index `edge`. */
static double get_edge_offset(edge_offsets offsets, size_t edge) {
    return offsets.per_edge ? offsets.per_edge[edge] : offsets.uniform;
}

/* Adds the strips and joins of `ring`. For a negative offset it traverses the ring in reverse,
 * which puts them outside. */
[[nodiscard]] static bool add_ring_strips(offset_builder *builder, const wr_ring *ring,
                                          edge_offsets offsets) {
    bool is_outward = offsets.uniform < 0;
    offset_edge previous = {0};
    for (uint32_t step = 0; step <= ring->count; step++) {
        uint32_t i = is_outward ? (ring->count - step) % ring->count : step % ring->count;
        wr_segment edge =
            is_outward ? reverse_segment(wr_get_ring_edge(ring, i)) : wr_get_ring_edge(ring, i);
        double distance = fabs(get_edge_offset(offsets, i));
        if (step == 0) {
            previous = (offset_edge){wr_get_segment_direction(edge), distance};
        } else if (!add_edge(builder, edge, distance, &previous)) {
            return false;
        }
    }
    return true;
}

/* Insets any polygon or box by overlay. Returns false if allocation fails or the budget is
 * exhausted. */
[[nodiscard]] static bool inset_general(const wr_workspace *workspace, const wr_shape *shape,
                                        edge_offsets offsets, wr_shape *result) {
    /* With a single layer, most edges of the strips cancel against the outline or a wedge. */
    offset_builder builder = {workspace, .weight = {offsets.uniform < 0 ? 1 : -1, 0}};
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    bool ok = wr_append_shape_edges(workspace, &builder.edges, shape, (wr_winding){1, 0});
    for (uint32_t i = 0; ok && i < polygon->ring_count; i++) {
        ok = add_ring_strips(&builder, &polygon->rings[i], offsets);
        offsets.per_edge = offsets.per_edge ? offsets.per_edge + polygon->rings[i].count : NULL;
    }
    return ok && wr_fill_overlay(workspace, &builder.edges, false, wr_has_positive_winding, result);
}

/* Returns whether points `from` and `to` of `ring` differ, and all between them are within
 * `max_error` of the chord that joins them. */
static bool is_near_chord(const wr_ring *ring, uint32_t from, uint32_t to, double max_error) {
    wr_segment chord = {ring->points[from], ring->points[to % ring->count]};
    for (uint32_t i = from + 1; i < to; i++) {
        if (!wr_is_near_segment(chord, ring->points[i], max_error)) {
            return false;
        }
    }
    return !wr_are_points_equal(chord.from, chord.to);
}

/* Writes to `points` a copy of `ring` in which runs of fine detail are replaced by chords, and to
 * `distances` each edge's inset `distance`, plus the error bound for a chord. Returns the point
 * count. */
static uint32_t simplify_ring(const wr_ring *ring, double distance, wr_point *points,
                              double *distances) {
    double max_error = distance * DETAIL_FRACTION;
    uint32_t count = 0;
    for (uint32_t from = 0, span = 1; from < ring->count; from += span) {
        uint32_t max_span = WR_MIN(ring->count - from, ring->count / 4);
        for (span = 1;
             2 * span <= max_span && is_near_chord(ring, from, from + 2 * span, max_error);) {
            span *= 2;
        }
        points[count] = ring->points[from];
        distances[count++] = span > 1 ? distance + max_error : distance;
    }
    return count;
}

/* Insets a simplified copy of `shape`. Where edges are far shorter than `distance`, each strip of
 * the original would cross hundreds of others. */
[[nodiscard]] static bool inset_simplified(const wr_workspace *workspace, const wr_shape *shape,
                                           double distance, wr_shape *result) {
    size_t count = wr_count_edges(shape->polygon);
    wr_polygon coarse = *shape->polygon;
    wr_ring *rings =
        wr_copy_items(workspace->scratch, coarse.rings, coarse.ring_count, sizeof *rings);
    wr_point *points = WR_NEW(workspace->scratch, wr_point, count);
    double *distances = WR_NEW(workspace->scratch, double, count);
    if (!rings || !points || !distances) {
        return false;
    }
    for (size_t i = 0, first = 0; i < coarse.ring_count; first += rings[i++].count) {
        rings[i].count = simplify_ring(&rings[i], distance, points + first, distances + first);
        rings[i].points = points + first;
    }
    coarse.rings = rings;
    return inset_general(workspace, &(wr_shape){shape->box, &coarse}, (edge_offsets){distances, 0},
                         result);
}

/* Returns whether `shape` has many edges, with a mean length under half of `distance`. */
static bool needs_simplification(const wr_shape *shape, double distance) {
    size_t count = shape->polygon ? wr_count_edges(shape->polygon) : 0;
    return count > MAX_EXACT_EDGE_COUNT &&
           2 * wr_get_shape_perimeter(shape) < distance * (double)count;
}

/* Insets a small convex `shape` by clipping it to each offset edge. Returns false if allocation
 * fails. */
[[nodiscard]] static bool inset_convex(wr_arena *arena, const wr_shape *shape, edge_offsets offsets,
                                       wr_shape *result) {
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    double tolerance = wr_get_tolerance(shape->box);
    wr_point buffers[2][2 * WR_MAX_SMALL_POLYGON_EDGE_COUNT + 1];
    const wr_point *points = polygon->rings->points;
    size_t count = polygon->rings->count;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
        offset_edge edge = {wr_get_segment_direction(iterator.segment),
                            get_edge_offset(offsets, iterator.edge)};
        if (edge.distance > 0) {
            wr_point *clipped = points == buffers[0] ? buffers[1] : buffers[0];
            count = wr_clip_convex_ring(points, count, offset_point(iterator.segment.from, edge),
                                        wr_rotate_left(edge.direction), tolerance, clipped);
            points = clipped;
        }
    }
    return wr_make_shape_from_ring(arena, points, count, result);
}

/* Insets a polygon or box by the fastest method that applies. Returns false if allocation fails or
 * the budget is exhausted. */
[[nodiscard]] static bool inset_outline(const wr_workspace *workspace, const wr_shape *shape,
                                        edge_offsets offsets, wr_shape *result) {
    if (wr_shape_is_empty(shape)) {
        *result = (wr_shape){0};
        return true;
    }
    if (offsets.uniform >= 0 && wr_is_small_and_convex(shape)) {
        return inset_convex(workspace->arena, shape, offsets, result);
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    bool ok = needs_simplification(shape, offsets.uniform)
                  ? inset_simplified(workspace, shape, offsets.uniform, result)
                  : inset_general(workspace, shape, offsets, result);
    return wr_release_scratch(workspace, mark, ok);
}

bool wr_inset_shape(const wr_workspace *workspace, const wr_shape *shape, double distance,
                    wr_shape *result) {
    if (distance == 0) {
        *result = *shape;
        return true;
    }
    wr_shape bounds = {.box = wr_inflate_box(shape->box, -distance)};
    if (wr_shape_is_empty(shape) || wr_shape_is_empty(&bounds)) {
        *result = (wr_shape){0};
        return true;
    }
    if (wr_shape_is_box(shape)) {
        *result = bounds;
        return true;
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_workspace step_workspace = wr_get_scratch_workspace(workspace);
    wr_shape traced;
    bool ok = wr_trace_outline(&step_workspace, shape, &traced) &&
              inset_outline(workspace, &traced, (edge_offsets){NULL, distance}, result);
    return wr_release_scratch(workspace, mark, ok);
}

bool wr_inset_edges(const wr_workspace *workspace, const wr_shape *shape, const double *distances,
                    wr_shape *result) {
    return inset_outline(workspace, shape, (edge_offsets){distances, 0}, result);
}

/* Adds the strips and joins on the left of `path`, or on its right if `is_reversed`. */
[[nodiscard]] static bool add_path_side(offset_builder *builder, const wr_point *path, size_t count,
                                        double distance, bool is_reversed) {
    offset_edge previous = {0};
    for (size_t i = 1; i < count; i++) {
        wr_segment edge = is_reversed ? (wr_segment){path[count - i], path[count - i - 1]}
                                      : (wr_segment){path[i - 1], path[i]};
        if (wr_are_points_equal(edge.from, edge.to)) {
            continue;
        }
        if (previous.distance == 0) {
            previous = (offset_edge){wr_get_segment_direction(edge), distance};
        }
        if (!add_edge(builder, edge, distance, &previous)) {
            return false;
        }
    }
    return true;
}

bool wr_buffer_path(const wr_workspace *workspace, const wr_point *path, size_t count, double width,
                    wr_shape *result) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    offset_builder builder = {workspace, .weight = {1, 0}};
    bool ok = add_path_side(&builder, path, count, width / 2, false) &&
              add_path_side(&builder, path, count, width / 2, true) &&
              wr_fill_overlay(workspace, &builder.edges, false, wr_has_positive_winding, result);
    return wr_release_scratch(workspace, mark, ok);
}
