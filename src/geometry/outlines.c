/* Converts labelled faces to valid polygons. Adjacent faces with the same label form a component.
 * Its boundary is split into simple rings wherever it revisits a point, which leaves one outer ring
 * and holes that touch it only at points. */
#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/faces.h"
#include "geometry/measure.h"

/* A half-edge's sort key holds its label above this many bits, and its component below. */
constexpr int LABEL_SHIFT = 32;

typedef struct outline_tracer {
    const wr_workspace *workspace;
    const wr_faces *faces;
    const uint32_t *labels;
    bool *is_traced;          /* For each half-edge. */
    uint32_t *visit_counts;   /* For each point, how often the current outline passes it. */
    uint32_t *path_positions; /* For each point, its index in `path` plus 1, or 0. */
    uint32_t *path;           /* The point indices of the ring being traced. */
    wr_point *free_points;    /* The unused tail of the current shape's point array. */
    WR_ARRAY(wr_ring) rings;
} outline_tracer;

/* Returns whether `half_edge` has a labelled face on its left and a different label on its
 * right. */
static bool is_on_outline(const outline_tracer *tracer, uint32_t half_edge) {
    uint32_t label = tracer->labels[tracer->faces->left_faces[half_edge]];
    return label != WR_NO_LABEL &&
           label != tracer->labels[tracer->faces->left_faces[half_edge ^ 1]];
}

/* Appends the ring through the graph points `indices`. Omits collinear points, unless another ring
 * touches this one there. Returns false if allocation fails. */
[[nodiscard]] static bool add_ring(outline_tracer *tracer, const uint32_t *indices,
                                   uint32_t count) {
    const wr_planar_graph *graph = &tracer->faces->graph;
    const wr_point *points = graph->points.items;
    wr_point *ring_points = tracer->free_points;
    uint32_t ring_point_count = 0;
    wr_point previous = points[indices[count - 1]];
    for (uint32_t i = 0; i < count; i++) {
        wr_point point = points[indices[i]];
        wr_point next = points[indices[i + 1 < count ? i + 1 : 0]];
        if (tracer->visit_counts[indices[i]] > 1 ||
            !wr_are_collinear(previous, point, next, graph->tolerance)) {
            ring_points[ring_point_count++] = previous = point;
        }
    }
    tracer->free_points += ring_point_count;
    wr_ring ring = {ring_points, ring_point_count,
                    wr_get_ring_area(ring_points, ring_point_count) < 0};
    return WR_PUSH(tracer->workspace->scratch, &tracer->rings, ring);
}

/* Removes entries [`first`, `length`) from the path and appends them as a ring. Returns false if
 * allocation fails. */
[[nodiscard]] static bool close_loop(outline_tracer *tracer, uint32_t first, uint32_t length) {
    WR_ASSERT(first < length);
    for (uint32_t i = first; i < length; i++) {
        tracer->path_positions[tracer->path[i]] = 0;
    }
    return add_ring(tracer, tracer->path + first, length - first);
}

/* Follows the boundary that contains `half_edge`, unless it is already traced, and appends its
 * simple rings. Returns false if allocation fails. */
[[nodiscard]] static bool trace_boundary(outline_tracer *tracer, uint32_t half_edge) {
    const uint32_t *next = tracer->faces->next;
    uint32_t length = 0;
    while (!tracer->is_traced[half_edge]) {
        tracer->is_traced[half_edge] = true;
        uint32_t point = wr_get_half_edge_origin(tracer->faces, half_edge);
        uint32_t position = tracer->path_positions[point];
        if (position > 0) {
            if (!close_loop(tracer, position - 1, length)) {
                return false;
            }
            length = position - 1;
        }
        tracer->path[length++] = point;
        tracer->path_positions[point] = length;
        for (half_edge = next[half_edge]; !is_on_outline(tracer, half_edge);) {
            half_edge = next[half_edge ^ 1];
        }
    }
    return length == 0 || close_loop(tracer, 0, length);
}

/* Appends the rings formed by the `half_edges` of one component, with the outer ring first. Returns
 * false if allocation fails. */
[[nodiscard]] static bool trace_component(outline_tracer *tracer, const wr_sort_entry *half_edges,
                                          size_t count) {
    size_t first = tracer->rings.count;
    for (size_t i = 0; i < count; i++) {
        if (!trace_boundary(tracer, half_edges[i].index)) {
            return false;
        }
    }
    wr_ring *rings = tracer->rings.items;
    for (size_t i = first + 1; i < tracer->rings.count; i++) {
        if (!rings[i].is_hole) {
            wr_ring outer = rings[i];
            rings[i] = rings[first];
            rings[first] = outer;
        }
    }
    return true;
}

/* Returns the index after the entries from `first` whose keys agree above the lowest `shift`
 * bits. */
static size_t find_group_end(const wr_sort_entry *half_edges, size_t first, size_t count,
                             int shift) {
    size_t end = first + 1;
    while (end < count && half_edges[end].key >> shift == half_edges[first].key >> shift) {
        end++;
    }
    return end;
}

/* Stores in `*shape` the polygon bounded by the `half_edges` of one label. Returns false if
 * allocation fails. */
[[nodiscard]] static bool trace_shape(outline_tracer *tracer, const wr_sort_entry *half_edges,
                                      size_t count, wr_shape *shape) {
    wr_arena *arena = tracer->workspace->arena;
    tracer->rings.count = 0;
    tracer->free_points = WR_NEW(arena, wr_point, count);
    if (!tracer->free_points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tracer->visit_counts[wr_get_half_edge_origin(tracer->faces, half_edges[i].index)]++;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = find_group_end(half_edges, first, count, 0);
        if (!trace_component(tracer, half_edges + first, end - first)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        tracer->visit_counts[wr_get_half_edge_origin(tracer->faces, half_edges[i].index)] = 0;
    }
    wr_ring *rings = wr_copy_items(arena, tracer->rings.items, tracer->rings.count, sizeof *rings);
    return rings && wr_make_shape_from_rings(arena, rings, tracer->rings.count, shape);
}

/* Returns every half-edge on an outline, sorted by label and then by component, and counts them in
 * `*count`, which starts at 0. Returns NULL if allocation fails. */
[[nodiscard]] static wr_sort_entry *collect_outline_half_edges(const outline_tracer *tracer,
                                                               size_t *count) {
    const wr_faces *faces = tracer->faces;
    wr_arena *scratch = tracer->workspace->scratch;
    uint32_t half_edge_count = (uint32_t)faces->graph.edges.count * 2;
    wr_sort_entry *half_edges = WR_NEW(scratch, wr_sort_entry, half_edge_count);
    wr_union_find components;
    if (!half_edges || !wr_union_find_init(&components, scratch, faces->windings.count)) {
        return NULL;
    }
    for (uint32_t half_edge = 0; half_edge < half_edge_count; half_edge += 2) {
        if (tracer->labels[faces->left_faces[half_edge]] ==
            tracer->labels[faces->left_faces[half_edge + 1]]) {
            wr_unite_sets(&components, faces->left_faces[half_edge],
                          faces->left_faces[half_edge + 1]);
        }
    }
    for (uint32_t half_edge = 0; half_edge < half_edge_count; half_edge++) {
        if (is_on_outline(tracer, half_edge)) {
            uint32_t face = faces->left_faces[half_edge];
            uint64_t key =
                (uint64_t)tracer->labels[face] << LABEL_SHIFT | wr_find_set(&components, face);
            half_edges[(*count)++] = (wr_sort_entry){key, half_edge};
        }
    }
    return wr_sort_entries(half_edges, *count, scratch) ? half_edges : NULL;
}

bool wr_trace_face_outlines(const wr_workspace *workspace, const wr_faces *faces,
                            const uint32_t *labels, wr_shape *shapes, size_t shape_count) {
    size_t point_count = faces->graph.points.count;
    outline_tracer tracer = {workspace, faces, labels};
    tracer.is_traced = WR_NEW_ZEROED(workspace->scratch, bool, faces->graph.edges.count * 2);
    tracer.visit_counts = WR_NEW_ZEROED(workspace->scratch, uint32_t, point_count);
    tracer.path_positions = WR_NEW_ZEROED(workspace->scratch, uint32_t, point_count);
    tracer.path = WR_NEW(workspace->scratch, uint32_t, point_count);
    size_t count = 0;
    const wr_sort_entry *half_edges = collect_outline_half_edges(&tracer, &count);
    if (!tracer.is_traced || !tracer.visit_counts || !tracer.path_positions || !tracer.path ||
        !half_edges) {
        return false;
    }
    memset(shapes, 0, shape_count * sizeof *shapes);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = find_group_end(half_edges, first, count, LABEL_SHIFT);
        size_t label = (size_t)(half_edges[first].key >> LABEL_SHIFT);
        WR_ASSERT(label < shape_count);
        if (!trace_shape(&tracer, half_edges + first, end - first, &shapes[label])) {
            return false;
        }
    }
    return true;
}
