#include "geometry/faces.h"

#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/runs.h"

constexpr uint32_t NO_INDEX = UINT32_MAX;

bool wr_append_ring_edges(const wr_workspace *workspace, wr_weighted_edges *edges,
                          const wr_point *points, size_t count, wr_winding weight) {
    if (!WR_RESERVE(workspace->scratch, edges, edges->count + count)) {
        return false;
    }
    wr_ring ring = {points, (uint32_t)count, false};
    for (uint32_t i = 0; i < count; i++) {
        edges->items[edges->count++] = (wr_weighted_edge){wr_get_ring_edge(&ring, i), weight};
    }
    return true;
}

/* Appends the maximal horizontal edges of the cell set `shape`: those with no cell above if
 * `is_top`, and otherwise those with no cell below. Returns false if allocation fails. */
[[nodiscard]] static bool append_horizontal_edges(const wr_workspace *workspace,
                                                  wr_weighted_edges *edges, const wr_shape *shape,
                                                  wr_winding weight, bool is_top) {
    const wr_bitmap *cells = shape->cells;
    for (wr_run_iterator run = {cells}; wr_next_run(&run);) {
        int32_t adjacent_y = is_top ? run.y - 1 : run.y + 1;
        bool is_at_boundary = adjacent_y < 0 || adjacent_y == cells->height;
        double y = shape->box.top + run.y + !is_top;
        int32_t left =
            is_at_boundary ? run.left : wr_find_bit_in_row(cells, adjacent_y, run.left, false);
        while (left < run.right) {
            int32_t right =
                is_at_boundary ? run.right : wr_find_bit_in_row(cells, adjacent_y, left, true);
            wr_point west = {shape->box.left + left, y};
            wr_point east = {shape->box.left + WR_MIN(right, run.right), y};
            wr_weighted_edge edge = {{is_top ? west : east, is_top ? east : west}, weight};
            if (!WR_PUSH(workspace->scratch, edges, edge)) {
                return false;
            }
            left = is_at_boundary ? right : wr_find_bit_in_row(cells, adjacent_y, right, false);
        }
    }
    return true;
}

/* Appends the maximal vertical edge that starts at the west or east side of cell (`x`, `y`), unless
 * that side continues an edge from the row above. Returns false if allocation fails. */
[[nodiscard]] static bool append_vertical_edge(const wr_workspace *workspace,
                                               wr_weighted_edges *edges, const wr_shape *shape,
                                               wr_winding weight, int32_t x, int32_t y,
                                               bool is_west) {
    const wr_bitmap *cells = shape->cells;
    int32_t adjacent_x = is_west ? x - 1 : x + 1;
    if (wr_bitmap_has_bit(cells, x, y - 1) && !wr_bitmap_has_bit(cells, adjacent_x, y - 1)) {
        return true;
    }
    int32_t end = y + 1;
    while (wr_bitmap_has_bit(cells, x, end) && !wr_bitmap_has_bit(cells, adjacent_x, end)) {
        end++;
    }
    wr_point top = {shape->box.left + x + !is_west, shape->box.top + y};
    wr_point bottom = {top.x, shape->box.top + end};
    wr_weighted_edge edge = {{is_west ? bottom : top, is_west ? top : bottom}, weight};
    return WR_PUSH(workspace->scratch, edges, edge);
}

/* Implements wr_append_shape_edges for a cell set. */
[[nodiscard]] static bool append_cell_edges(const wr_workspace *workspace, wr_weighted_edges *edges,
                                            const wr_shape *shape, wr_winding weight) {
    for (wr_run_iterator run = {shape->cells}; wr_next_run(&run);) {
        if (!append_vertical_edge(workspace, edges, shape, weight, run.left, run.y, true) ||
            !append_vertical_edge(workspace, edges, shape, weight, run.right - 1, run.y, false)) {
            return false;
        }
    }
    return append_horizontal_edges(workspace, edges, shape, weight, true) &&
           append_horizontal_edges(workspace, edges, shape, weight, false);
}

bool wr_append_shape_edges(const wr_workspace *workspace, wr_weighted_edges *edges,
                           const wr_shape *shape, wr_winding weight) {
    if (shape->cells) {
        return append_cell_edges(workspace, edges, shape, weight);
    }
    wr_box_outline storage;
    const wr_polygon *polygon = wr_get_outline(shape, &storage);
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        const wr_ring *ring = &polygon->rings[i];
        if (!wr_append_ring_edges(workspace, edges, ring->points, ring->count, weight)) {
            return false;
        }
    }
    return true;
}

/* Fills `faces->next` by sorting the half-edges that leave each point by angle. The graph's
 * tolerance keeps angles much farther apart than their rounding error. `last_outgoing` receives
 * each point's last half-edge, or NO_INDEX. Returns false if allocation fails. */
[[nodiscard]] static bool link_half_edges(wr_faces *faces, wr_arena *scratch,
                                          uint32_t *last_outgoing) {
    size_t point_count = faces->graph.points.count;
    uint32_t half_edge_count = (uint32_t)faces->graph.edges.count * 2;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    uint32_t *ends = WR_NEW_ZEROED(scratch, uint32_t, point_count + 1);
    wr_sort_entry *outgoing = WR_NEW(scratch, wr_sort_entry, half_edge_count);
    if (!ends || !outgoing) {
        return false;
    }
    for (uint32_t half_edge = 0; half_edge < half_edge_count; half_edge++) {
        ends[wr_get_half_edge_origin(faces, half_edge) + 1]++;
    }
    for (size_t i = 0; i < point_count; i++) {
        ends[i + 1] += ends[i];
    }
    const wr_point *points = faces->graph.points.items;
    for (uint32_t half_edge = 0; half_edge < half_edge_count; half_edge++) {
        uint32_t start = wr_get_half_edge_origin(faces, half_edge);
        wr_point direction = wr_subtract_points(
            points[wr_get_half_edge_origin(faces, half_edge ^ 1)], points[start]);
        outgoing[ends[start]++] =
            (wr_sort_entry){wr_double_to_sort_key(wr_get_pseudo_angle(direction)), half_edge};
    }
    for (size_t point = 0, first = 0; point < point_count; first = ends[point++]) {
        if (!wr_sort_entries(outgoing + first, ends[point] - first, scratch)) {
            return false;
        }
        uint32_t previous = last_outgoing[point] =
            first < ends[point] ? outgoing[ends[point] - 1].index : NO_INDEX;
        for (size_t i = first; i < ends[point]; previous = outgoing[i++].index) {
            faces->next[outgoing[i].index ^ 1] = previous;
        }
    }
    wr_arena_rewind(scratch, mark);
    return true;
}

/* Returns the face that contains `point`, by casting a ray west. Only components that already have
 * faces count: those that extend farther west than the component of `point`. */
static uint32_t find_enclosing_face(const wr_faces *faces, const wr_box_index *edge_index,
                                    wr_point point) {
    wr_box_search search =
        wr_box_search_start(edge_index, (wr_box){-INFINITY, point.y, point.x, point.y});
    uint32_t nearest = NO_INDEX;
    double max_slope = 0;
    for (uint32_t edge = 0; wr_box_search_next(&search, &edge);) {
        wr_segment segment = wr_get_graph_segment(&faces->graph, edge);
        if (!wr_spans_scanline(segment, point.y) ||
            faces->left_faces[(size_t)edge * 2] == NO_INDEX) {
            continue;
        }
        double x = wr_get_scanline_x(segment, point.y);
        double slope = (segment.to.x - segment.from.x) / (segment.to.y - segment.from.y);
        if (x < point.x && (x > search.box.left || (x == search.box.left && slope > max_slope))) {
            search.box.left = x;
            max_slope = slope;
            nearest = edge * 2 + (segment.from.y < segment.to.y);
        }
    }
    return nearest == NO_INDEX ? 0 : faces->left_faces[nearest];
}

/* Assigns `face` to each half-edge in the cycle of `half_edge`, and appends them at
 * `*queue_end`. */
static void assign_cycle(wr_faces *faces, uint32_t half_edge, uint32_t face, uint32_t **queue_end) {
    for (; faces->left_faces[half_edge] == NO_INDEX; half_edge = faces->next[half_edge]) {
        faces->left_faces[half_edge] = face;
        *(*queue_end)++ = half_edge;
    }
}

/* Creates the faces of one connected component and their windings, breadth-first from
 * `outer_half_edge`, which is in `outer_face`. `queue` has capacity for every half-edge. Returns
 * false if allocation fails. */
[[nodiscard]] static bool assign_component_faces(wr_faces *faces, wr_arena *scratch,
                                                 uint32_t outer_half_edge, uint32_t outer_face,
                                                 uint32_t *queue) {
    uint32_t *queue_end = queue;
    assign_cycle(faces, outer_half_edge, outer_face, &queue_end);
    for (; queue < queue_end; queue++) {
        uint32_t half_edge = *queue;
        if (faces->left_faces[half_edge ^ 1] == NO_INDEX) {
            wr_winding winding = faces->windings.items[faces->left_faces[half_edge]];
            wr_winding weight = faces->graph.edges.items[half_edge / 2].weight;
            int32_t sign = half_edge % 2 ? 1 : -1;
            winding.first += sign * weight.first;
            winding.second += sign * weight.second;
            assign_cycle(faces, half_edge ^ 1, (uint32_t)faces->windings.count, &queue_end);
            if (!WR_PUSH(scratch, &faces->windings, winding)) {
                return false;
            }
        }
    }
    return true;
}

/* Returns the outer half-edge at the westmost point of each connected component, sorted west to
 * east, and counts them in `*count`, which starts at 0. Returns NULL if allocation fails. */
[[nodiscard]] static wr_sort_entry *find_components(const wr_faces *faces, wr_arena *scratch,
                                                    const uint32_t *last_outgoing, size_t *count) {
    const wr_planar_graph *graph = &faces->graph;
    wr_union_find sets;
    if (!wr_union_find_init(&sets, scratch, graph->points.count)) {
        return NULL;
    }
    size_t max_count = graph->points.count;
    for (size_t i = 0; i < graph->edges.count; i++) {
        max_count -=
            wr_unite_sets(&sets, graph->edges.items[i].ends[0], graph->edges.items[i].ends[1]);
    }
    wr_sort_entry *components = WR_NEW(scratch, wr_sort_entry, max_count);
    uint32_t *root_ids = WR_NEW_ZEROED(scratch, uint32_t, graph->points.count);
    if (!components || !root_ids) {
        return NULL;
    }
    for (uint32_t point = 0; point < graph->points.count; point++) {
        if (last_outgoing[point] == NO_INDEX) {
            continue;
        }
        wr_sort_entry entry = {wr_double_to_sort_key(graph->points.items[point].x),
                               last_outgoing[point]};
        uint32_t *root_id = &root_ids[wr_find_set(&sets, point)];
        if (*root_id == 0) {
            components[*count] = entry;
            *count += 1;
            *root_id = (uint32_t)*count;
        } else if (entry.key < components[*root_id - 1].key) {
            components[*root_id - 1] = entry;
        }
    }
    return wr_sort_entries(components, *count, scratch) ? components : NULL;
}

bool wr_build_faces(const wr_workspace *workspace, const wr_weighted_edges *edges, bool is_noded,
                    wr_faces *faces) {
    wr_arena *scratch = workspace->scratch;
    *faces = (wr_faces){0};
    if (!wr_snap_edges(workspace, edges, is_noded, &faces->graph)) {
        return false;
    }
    size_t half_edge_count = faces->graph.edges.count * 2;
    faces->next = WR_NEW(scratch, uint32_t, half_edge_count);
    faces->left_faces = WR_NEW(scratch, uint32_t, half_edge_count);
    uint32_t *queue = WR_NEW(scratch, uint32_t, half_edge_count);
    uint32_t *last_outgoing = WR_NEW(scratch, uint32_t, faces->graph.points.count);
    if (!faces->next || !faces->left_faces || !queue || !last_outgoing ||
        !link_half_edges(faces, scratch, last_outgoing) ||
        !WR_PUSH(scratch, &faces->windings, (wr_winding){0, 0})) {
        return false;
    }
    memset(faces->left_faces, -1, half_edge_count * sizeof *faces->left_faces);
    size_t component_count = 0;
    const wr_sort_entry *components =
        find_components(faces, scratch, last_outgoing, &component_count);
    /* The westmost component is in the unbounded face, and often it is the only one. */
    wr_box_index edge_index;
    bool ok = components &&
              (component_count <= 1 || wr_index_graph_edges(&faces->graph, scratch, &edge_index));
    for (size_t i = 0; ok && i < component_count; i++) {
        uint32_t half_edge = components[i].index;
        wr_point westmost = faces->graph.points.items[wr_get_half_edge_origin(faces, half_edge)];
        uint32_t outer_face = i > 0 ? find_enclosing_face(faces, &edge_index, westmost) : 0;
        ok = assign_component_faces(faces, scratch, half_edge, outer_face, queue);
    }
    return ok;
}

bool wr_has_positive_winding(wr_winding winding) {
    return winding.first > 0;
}

bool wr_fill_overlay(const wr_workspace *workspace, const wr_weighted_edges *edges, bool is_noded,
                     wr_winding_rule *fill_rule, wr_shape *shape) {
    wr_faces faces;
    if (!wr_build_faces(workspace, edges, is_noded, &faces)) {
        return false;
    }
    uint32_t *labels = WR_NEW(workspace->scratch, uint32_t, faces.windings.count);
    for (size_t i = 0; labels && i < faces.windings.count; i++) {
        labels[i] = fill_rule(faces.windings.items[i]) ? 0 : WR_NO_LABEL;
    }
    return labels && wr_trace_face_outlines(workspace, &faces, labels, shape, 1);
}

bool wr_split_overlay_into_faces(const wr_workspace *workspace, const wr_weighted_edges *edges,
                                 wr_shapes *pieces, const int32_t **second_windings) {
    wr_faces faces;
    if (!wr_build_faces(workspace, edges, false, &faces)) {
        return false;
    }
    uint32_t *labels = WR_NEW(workspace->scratch, uint32_t, faces.windings.count);
    int32_t *windings = WR_NEW(workspace->scratch, int32_t, faces.windings.count);
    if (!labels || !windings) {
        return false;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < faces.windings.count; i++) {
        windings[count] = faces.windings.items[i].second;
        labels[i] = wr_has_positive_winding(faces.windings.items[i]) ? count++ : WR_NO_LABEL;
    }
    if (second_windings) {
        *second_windings = windings;
    }
    if (count == 0) {
        return true;
    }
    if (!WR_RESERVE(workspace->arena, pieces, pieces->count + count) ||
        !wr_trace_face_outlines(workspace, &faces, labels, pieces->items + pieces->count, count)) {
        return false;
    }
    pieces->count += count;
    return true;
}
