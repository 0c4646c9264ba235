#include "geometry/borders.h"

#include "base/sort.h"
#include "geometry/box_index.h"
#include "geometry/cells.h"

/* Budget units for indexing one edge. */
constexpr int EDGE_COST = 60;

/* An edge, and the index of the shape that it belongs to. */
typedef struct owned_edge {
    wr_segment segment;
    uint32_t shape;
} owned_edge;

typedef struct edge_list {
    WR_ARRAY(owned_edge) edges;
    wr_box bounds;
    wr_box window; /* An edge outside it is part of no border, and is not listed. */
} edge_list;

/* Appends the outline edges of all `shapes` to `list`. `trace_arena` holds one shape's traced
 * outline at a time. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool collect_edges(const wr_workspace *workspace, wr_arena *trace_arena,
                                        const wr_shape *shapes, size_t count, edge_list *list) {
    wr_workspace step_workspace = {trace_arena, trace_arena, workspace->budget};
    for (uint32_t i = 0; i < count; i++) {
        wr_arena_rewind(trace_arena, (wr_arena_mark){0});
        wr_shape traced;
        if (!wr_trace_outline(&step_workspace, &shapes[i], &traced)) {
            return false;
        }
        wr_box_outline storage;
        for (wr_edge_iterator iterator = {wr_get_outline(&traced, &storage)};
             wr_next_edge(&iterator);) {
            if (wr_do_boxes_intersect(list->window, wr_get_segment_bounds(iterator.segment)) &&
                !WR_PUSH(workspace->scratch, &list->edges, (owned_edge){iterator.segment, i})) {
                return false;
            }
        }
        list->bounds = wr_unite_boxes(list->bounds, traced.box);
    }
    return wr_workspace_consume_budget(workspace, (int64_t)list->edges.count * EDGE_COST);
}

/* Returns the distance within which edges inside `bounds` coincide. It exceeds the snapping
 * tolerance because each edge may have been snapped several times. */
static double get_border_tolerance(wr_box bounds) {
    return 4 * wr_get_tolerance(bounds);
}

/* Stores in `*shared` the section of `a` that `b` covers in the opposite direction. Returns false
 * if there is none longer than `tolerance`. */
static bool find_overlap(wr_segment a, wr_segment b, double tolerance, wr_segment *shared) {
    wr_point along = wr_subtract_points(a.to, a.from);
    double start = wr_dot(wr_subtract_points(b.to, a.from), along);
    double end = wr_dot(wr_subtract_points(b.from, a.from), along);
    double squared_length = wr_dot(along, along);
    if (end <= start || end <= 0 || start >= squared_length) {
        return false;
    }
    *shared = (wr_segment){start > 0 ? b.to : a.from, end < squared_length ? b.from : a.to};
    return wr_is_near_segment(start > 0 ? a : b, shared->from, tolerance) &&
           wr_is_near_segment(end < squared_length ? a : b, shared->to, tolerance) &&
           wr_get_squared_distance(shared->from, shared->to) > tolerance * tolerance;
}

/* Appends to `borders` the overlap of each pair of edges in `list` from different shapes. Returns
 * false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool append_borders(const wr_workspace *workspace, const edge_list *list,
                                         wr_borders *borders) {
    const owned_edge *edges = list->edges.items;
    double tolerance = get_border_tolerance(list->bounds);
    wr_box *boxes = WR_NEW(workspace->scratch, wr_box, list->edges.count);
    for (size_t i = 0; boxes && i < list->edges.count; i++) {
        boxes[i] = wr_get_segment_bounds(edges[i].segment);
    }
    wr_box_index index;
    if (!boxes || !wr_build_box_index(&index, workspace->scratch, boxes, list->edges.count)) {
        return false;
    }
    for (size_t a = 0; a < list->edges.count; a++) {
        wr_box_search search = wr_box_search_start(&index, wr_inflate_box(boxes[a], tolerance));
        for (uint32_t b = 0; wr_box_search_next(&search, &b);) {
            wr_border border = {.first = edges[a].shape, .second = edges[b].shape};
            if (!wr_workspace_consume_budget(workspace, 1) ||
                (border.first < border.second &&
                 find_overlap(edges[a].segment, edges[b].segment, tolerance, &border.segment) &&
                 !WR_PUSH(workspace->arena, borders, border))) {
                return false;
            }
        }
    }
    return true;
}

bool wr_find_borders(const wr_workspace *workspace, const wr_shape *shapes, size_t count,
                     wr_borders *borders) {
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_arena trace_arena = wr_make_arena(&workspace->scratch->allocator);
    edge_list list = {.bounds = WR_EMPTY_BOX, .window = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    if (count == 2) {
        list.window =
            wr_inflate_box(wr_intersect_boxes(shapes[0].box, shapes[1].box),
                           get_border_tolerance(wr_unite_boxes(shapes[0].box, shapes[1].box)));
    }
    bool ok = collect_edges(workspace, &trace_arena, shapes, count, &list) &&
              append_borders(workspace, &list, borders);
    wr_arena_free(&trace_arena);
    return wr_release_scratch(workspace, mark, ok);
}

/* Appends a contact for each neighbour in `borders`, which all have the same first shape, summing
 * their lengths. `order` is a buffer of `count` entries. Returns false if allocation fails. */
[[nodiscard]] static bool merge_borders_into_contacts(const wr_workspace *workspace,
                                                      const wr_border *borders, size_t count,
                                                      wr_sort_entry *order, wr_contacts *contacts) {
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (wr_sort_entry){borders[i].second, i};
    }
    if (!wr_sort_entries(order, count, workspace->scratch)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const wr_border *border = &borders[order[i].index];
        if ((i == 0 || order[i - 1].key != border->second) &&
            !WR_PUSH(workspace->arena, contacts,
                     (warren_contact){border->first, border->second, 0})) {
            return false;
        }
        contacts->items[contacts->count - 1].length += wr_get_segment_length(border->segment);
    }
    return true;
}

/* Implements wr_find_contacts for shapes of any kind, from their borders. */
[[nodiscard]] static bool find_general_contacts(const wr_workspace *workspace,
                                                const wr_shape *shapes, size_t count,
                                                wr_contacts *contacts) {
    wr_workspace step_workspace = wr_get_scratch_workspace(workspace);
    wr_borders borders = {0};
    if (!wr_find_borders(&step_workspace, shapes, count, &borders)) {
        return false;
    }
    wr_sort_entry *order = WR_NEW(workspace->scratch, wr_sort_entry, borders.count);
    for (size_t first = 0, end = 0; order && first < borders.count; first = end) {
        while (end < borders.count && borders.items[end].first == borders.items[first].first) {
            end++;
        }
        if (!merge_borders_into_contacts(workspace, borders.items + first, end - first, order,
                                         contacts)) {
            return false;
        }
    }
    return order != NULL;
}

/* Implements wr_find_contacts for boxes. Indexing whole boxes takes a quarter of the work of
 * indexing their edges. */
[[nodiscard]] static bool find_box_contacts(const wr_workspace *workspace, const wr_shape *shapes,
                                            size_t count, wr_contacts *contacts) {
    wr_sort_entry *found = WR_NEW(workspace->scratch, wr_sort_entry, count);
    wr_box_index index;
    if (!found || !wr_index_shapes(&index, workspace->scratch, shapes, count)) {
        return false;
    }
    for (uint32_t a = 0; a < count; a++) {
        double tolerance = get_border_tolerance(shapes[a].box);
        size_t found_count = 0;
        wr_box_search search =
            wr_box_search_start(&index, wr_inflate_box(shapes[a].box, tolerance));
        for (uint32_t b = 0; wr_box_search_next(&search, &b);) {
            found[found_count] = (wr_sort_entry){b, b};
            found_count += b > a;
        }
        if (!wr_sort_entries(found, found_count, workspace->scratch)) {
            return false;
        }
        for (size_t i = 0; i < found_count; i++) {
            wr_box shared = wr_intersect_boxes(shapes[a].box, shapes[found[i].index].box);
            warren_contact contact = {a, found[i].index, wr_get_longer_side(shared)};
            if (contact.length > tolerance && !WR_PUSH(workspace->arena, contacts, contact)) {
                return false;
            }
        }
    }
    return true;
}

bool wr_find_contacts(const wr_workspace *workspace, const wr_shape *shapes, size_t count,
                      wr_contacts *contacts) {
    bool are_boxes = true;
    for (size_t i = 0; i < count; i++) {
        are_boxes &= wr_shape_is_box(&shapes[i]);
    }
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    bool ok = are_boxes ? find_box_contacts(workspace, shapes, count, contacts)
                        : find_general_contacts(workspace, shapes, count, contacts);
    return wr_release_scratch(workspace, mark, ok);
}
