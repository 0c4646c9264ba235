/* Snapping merges points within the tolerance, splits each edge at any point that close to it, and
 * splits crossing edges at their intersection. A split moves an edge slightly and can create new
 * intersections, so rounds repeat until one finds none, which proves that the graph is planar. */
#include "geometry/snap.h"

#include "base/seed.h"
#include "base/sort.h"

constexpr int MAX_ROUND_COUNT = 16;

/* An attempt that does not converge is repeated with TOLERANCE_GROWTH times the tolerance. */
constexpr int MAX_ATTEMPT_COUNT = 6;
constexpr int TOLERANCE_GROWTH = 4;

constexpr int BUCKET_SIZE = 64; /* In multiples of the tolerance. */

/* Costs in budget units. */
constexpr int INPUT_EDGE_COST = 20;
constexpr int PAIR_COST = 3;
constexpr int SWEPT_PAIRS_PER_UNIT = 8;
constexpr int SPLIT_COST = 200; /* A split adds an edge to every later table. */

/* Up to this many edges, a plane sweep finds the pairs that may touch faster than an index does.
 * It takes quadratic time if most edges overlap in x. */
constexpr size_t MAX_SWEPT_EDGE_COUNT = 1024;

constexpr uint32_t NO_POINT = UINT32_MAX;

/* A pending split of `edge` at `point`. */
typedef struct edge_split {
    uint32_t edge, point;
    double projection; /* Orders the splits along the edge. */
} edge_split;

typedef struct snap_state {
    const wr_workspace *workspace;
    wr_planar_graph *graph;
    wr_box bounds;   /* Of the graph, with a margin of the tolerance. */
    uint32_t *slots; /* A hash table of point indices, keyed by grid bucket. */
    size_t slot_count;
    double buckets_per_unit;
    WR_ARRAY(edge_split) splits;
} snap_state;

/* Returns the grid row or column of `coordinate`. The offset makes it positive and puts round
 * numbers in the middle of a bucket, where one lookup suffices. */
static int64_t get_bucket(const snap_state *state, double coordinate) {
    return (int64_t)(coordinate * state->buckets_per_unit + (0x1p40 + 0.5));
}

/* Returns the hash table slot at which probing starts for the bucket (`column`, `row`). */
static size_t get_home_slot(const snap_state *state, int64_t column, int64_t row) {
    return (size_t)wr_mix_bits((uint64_t)column * WR_SEED_INCREMENT + (uint64_t)row) &
           (state->slot_count - 1);
}

/* Inserts the graph's point `index` into the hash table. */
static void insert_point(snap_state *state, uint32_t index) {
    wr_point point = state->graph->points.items[index];
    size_t slot = get_home_slot(state, get_bucket(state, point.x), get_bucket(state, point.y));
    while (state->slots[slot] != NO_POINT) {
        slot = (slot + 1) & (state->slot_count - 1);
    }
    state->slots[slot] = index;
}

/* Ensures that the graph and the hash table can hold `count` points. Returns false if allocation
 * fails. */
[[nodiscard]] static bool reserve_points(snap_state *state, size_t count) {
    if (count * 2 > state->slot_count) {
        state->slot_count = (size_t)4 << wr_find_highest_bit(count);
        state->slots = WR_NEW(state->workspace->scratch, uint32_t, state->slot_count);
        if (!state->slots) {
            return false;
        }
        memset(state->slots, -1, state->slot_count * sizeof *state->slots);
        for (uint32_t i = 0; i < state->graph->points.count; i++) {
            insert_point(state, i);
        }
    }
    return WR_RESERVE(state->workspace->scratch, &state->graph->points, count);
}

/* Returns the index of a graph point within the tolerance of `point`, or NO_POINT. */
static uint32_t find_nearby_point(const snap_state *state, wr_point point) {
    double tolerance = state->graph->tolerance;
    int64_t last_row = get_bucket(state, point.y + tolerance);
    int64_t last_column = get_bucket(state, point.x + tolerance);
    for (int64_t row = get_bucket(state, point.y - tolerance); row <= last_row; row++) {
        for (int64_t column = get_bucket(state, point.x - tolerance); column <= last_column;
             column++) {
            for (size_t slot = get_home_slot(state, column, row); state->slots[slot] != NO_POINT;
                 slot = (slot + 1) & (state->slot_count - 1)) {
                wr_point other = state->graph->points.items[state->slots[slot]];
                if (wr_get_squared_distance(point, other) <= tolerance * tolerance) {
                    return state->slots[slot];
                }
            }
        }
    }
    return NO_POINT;
}

/* Returns the index of a graph point within the tolerance of `point`, adding `point` if there is
 * none. Returns NO_POINT if allocation fails. */
[[nodiscard]] static uint32_t snap_point(snap_state *state, wr_point point) {
    wr_planar_graph *graph = state->graph;
    uint32_t index = find_nearby_point(state, point);
    if (index == NO_POINT && reserve_points(state, graph->points.count + 1)) {
        index = (uint32_t)graph->points.count++;
        graph->points.items[index] = point;
        insert_point(state, index);
    }
    return index;
}

/* Adds an edge between the points `from` and `to`, unless they are the same, with the lower index
 * first. Returns false if allocation fails. */
[[nodiscard]] static bool add_edge(snap_state *state, uint32_t from, uint32_t to, wr_winding weight,
                                   bool is_cut) {
    wr_planar_edge edge = {{from, to}, weight, is_cut, true};
    if (from > to) {
        edge = (wr_planar_edge){{to, from}, {-weight.first, -weight.second}, is_cut, true};
    }
    return from == to || WR_PUSH(state->workspace->scratch, &state->graph->edges, edge);
}

static bool is_zero_weight(wr_winding weight) {
    return weight.first == 0 && weight.second == 0;
}

/* Adds `edges` to the graph with their endpoints snapped. Returns false if allocation fails or the
 * budget is exhausted. */
[[nodiscard]] static bool add_input_edges(snap_state *state, const wr_weighted_edges *edges) {
    if (!wr_workspace_consume_budget(state->workspace, (int64_t)edges->count * INPUT_EDGE_COST) ||
        !reserve_points(state, edges->count + 1) ||
        !WR_RESERVE(state->workspace->scratch, &state->graph->edges, edges->count)) {
        return false;
    }
    uint32_t to = NO_POINT;
    for (size_t i = 0; i < edges->count; i++) {
        const wr_weighted_edge *input = &edges->items[i];
        bool is_continuation =
            i > 0 && wr_are_points_equal(input[-1].segment.to, input->segment.from);
        uint32_t from = is_continuation ? to : snap_point(state, input->segment.from);
        to = snap_point(state, input->segment.to);
        if (from == NO_POINT || to == NO_POINT ||
            !add_edge(state, from, to, input->weight, is_zero_weight(input->weight))) {
            return false;
        }
    }
    return true;
}

/* Merges edges with the same endpoints by summing their weights, and removes those of zero weight
 * that are not cuts. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool merge_duplicate_edges(snap_state *state) {
    wr_planar_graph *graph = state->graph;
    wr_planar_edge *edges = graph->edges.items;
    wr_arena *scratch = state->workspace->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    /* The edges from each point, as a linked list. */
    uint32_t *heads = WR_NEW(scratch, uint32_t, graph->points.count);
    uint32_t *links = WR_NEW(scratch, uint32_t, graph->edges.count);
    if (!heads || !links) {
        return false;
    }
    memset(heads, -1, graph->points.count * sizeof *heads);
    uint32_t count = 0;
    int64_t step_count = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        wr_planar_edge edge = edges[i];
        uint32_t duplicate = heads[edge.ends[0]];
        for (; duplicate != NO_POINT && edges[duplicate].ends[1] != edge.ends[1]; step_count++) {
            duplicate = links[duplicate];
        }
        if (duplicate == NO_POINT) {
            links[count] = heads[edge.ends[0]];
            heads[edge.ends[0]] = count;
            edges[count++] = edge;
        } else {
            edges[duplicate].weight.first += edge.weight.first;
            edges[duplicate].weight.second += edge.weight.second;
            edges[duplicate].is_cut |= edge.is_cut;
        }
    }
    graph->edges.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (edges[i].is_cut || !is_zero_weight(edges[i].weight)) {
            edges[graph->edges.count++] = edges[i];
        }
    }
    wr_arena_rewind(scratch, mark);
    return wr_workspace_consume_budget(state->workspace, step_count);
}

bool wr_index_graph_edges(const wr_planar_graph *graph, wr_arena *arena, wr_box_index *index) {
    wr_box *boxes = WR_NEW(arena, wr_box, graph->edges.count);
    for (uint32_t i = 0; boxes && i < graph->edges.count; i++) {
        boxes[i] = wr_get_segment_bounds(wr_get_graph_segment(graph, i));
    }
    return boxes && wr_build_box_index(index, arena, boxes, graph->edges.count);
}

/* Returns whether `point` is an endpoint of `edge`. */
static bool is_endpoint(const wr_planar_graph *graph, uint32_t edge, uint32_t point) {
    const uint32_t *ends = graph->edges.items[edge].ends;
    return (ends[0] == point) | (ends[1] == point);
}

/* Records a split of `edge` at `point`, unless that is an endpoint. Returns false if allocation
 * fails or the budget is exhausted. */
[[nodiscard]] static bool add_split(snap_state *state, uint32_t edge, uint32_t point) {
    wr_segment segment = wr_get_graph_segment(state->graph, edge);
    double projection = wr_dot(wr_subtract_points(state->graph->points.items[point], segment.from),
                               wr_subtract_points(segment.to, segment.from));
    return is_endpoint(state->graph, edge, point) ||
           (wr_workspace_consume_budget(state->workspace, SPLIT_COST) &&
            WR_PUSH(state->workspace->scratch, &state->splits,
                    (edge_split){edge, point, projection}));
}

/* Records a split of `edge` at `point` if that is within the tolerance of it, and then sets
 * `*is_touching`. Fails as add_split does. */
[[nodiscard]] static inline bool split_if_near(snap_state *state, uint32_t edge, uint32_t point,
                                               bool *is_touching) {
    const wr_planar_graph *graph = state->graph;
    bool is_near = wr_is_near_segment(wr_get_graph_segment(graph, edge), graph->points.items[point],
                                      graph->tolerance);
    *is_touching |= is_near;
    return !is_near || add_split(state, edge, point);
}

/* Records the splits needed where the distinct edges `a` and `b` touch or cross. Fails as add_split
 * does. */
[[nodiscard]] static bool split_edge_pair(snap_state *state, uint32_t a, uint32_t b) {
    const uint32_t *a_ends = state->graph->edges.items[a].ends;
    const uint32_t *b_ends = state->graph->edges.items[b].ends;
    bool is_a_start_shared = is_endpoint(state->graph, b, a_ends[0]);
    bool is_touching = is_a_start_shared | is_endpoint(state->graph, b, a_ends[1]);
    if (is_touching) {
        /* Most pairs share an endpoint. They cannot cross, but one may run along the other. */
        return split_if_near(state, a, b_ends[is_endpoint(state->graph, a, b_ends[0])],
                             &is_touching) &&
               split_if_near(state, b, a_ends[is_a_start_shared], &is_touching);
    }
    for (int end = 0; end < 2; end++) {
        if (!split_if_near(state, a, b_ends[end], &is_touching) ||
            !split_if_near(state, b, a_ends[end], &is_touching)) {
            return false;
        }
    }
    wr_segment first = wr_get_graph_segment(state->graph, WR_MIN(a, b));
    wr_segment second = wr_get_graph_segment(state->graph, WR_MAX(a, b));
    if (is_touching || !wr_do_segments_cross(first, second)) {
        return true;
    }
    uint32_t point = snap_point(state, wr_intersect_segments(first, second));
    return point != NO_POINT && add_split(state, a, point) && add_split(state, b, point);
}

/* Returns the bounds of `edge`, inflated by the tolerance. */
static wr_box get_snap_bounds(const wr_planar_graph *graph, uint32_t edge) {
    return wr_inflate_box(wr_get_segment_bounds(wr_get_graph_segment(graph, edge)),
                          graph->tolerance);
}

/* Records the splits for every pair of edges of which one is new, using a spatial index. Fails as
 * add_split does. */
[[nodiscard]] static bool find_splits_by_index(snap_state *state) {
    const wr_planar_graph *graph = state->graph;
    const wr_planar_edge *edges = graph->edges.items;
    wr_box_index index;
    if (!wr_index_graph_edges(graph, state->workspace->scratch, &index)) {
        return false;
    }
    for (uint32_t a = 0; a < graph->edges.count; a++) {
        if (!edges[a].is_new) {
            continue;
        }
        wr_box_search search = wr_box_search_start(&index, get_snap_bounds(graph, a));
        for (uint32_t b = 0; wr_box_search_next(&search, &b);) {
            if (!wr_workspace_consume_budget(state->workspace, PAIR_COST) ||
                ((b > a || !edges[b].is_new) && !split_edge_pair(state, a, b))) {
                return false;
            }
        }
    }
    return true;
}

/* The bounds of an edge in a sweep, in whole steps from the top left of the graph. */
typedef struct swept_edge {
    int32_t left, top, right, bottom;
} swept_edge;

/* Returns `bounds` in steps of 1 / `scale` from `origin`. Rounding is monotonic, so bounds that
 * intersect still do. */
static swept_edge quantize_bounds(wr_box bounds, wr_point origin, double scale) {
    return (swept_edge){(int32_t)((bounds.left - origin.x) * scale),
                        (int32_t)((bounds.top - origin.y) * scale),
                        (int32_t)((bounds.right - origin.x) * scale),
                        (int32_t)((bounds.bottom - origin.y) * scale)};
}

/* As find_splits_by_index, by a sweep from west to east: each edge is paired with those that start
 * within its range of x. */
[[nodiscard]] static bool find_splits_by_sweep(snap_state *state) {
    constexpr double STEP_COUNT = 1 << 16;
    const wr_planar_graph *graph = state->graph;
    const wr_planar_edge *edges = graph->edges.items;
    wr_arena *scratch = state->workspace->scratch;
    uint32_t count = (uint32_t)graph->edges.count;
    swept_edge *bounds = WR_NEW(scratch, swept_edge, count);
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, count);
    uint32_t *partners = WR_NEW(scratch, uint32_t, count);
    if (!bounds || !order || !partners) {
        return false;
    }
    wr_point origin = {state->bounds.left, state->bounds.top};
    double scale = STEP_COUNT / wr_get_longer_side(state->bounds);
    for (uint32_t i = 0; i < count; i++) {
        bounds[i] = quantize_bounds(get_snap_bounds(graph, i), origin, scale);
        order[i] = (wr_sort_entry){(uint64_t)bounds[i].left, i};
    }
    bool ok = wr_sort_entries(order, count, scratch);
    for (const wr_sort_entry *entry = order; ok && entry < order + count; entry++) {
        swept_edge a = bounds[entry->index];
        bool is_new = edges[entry->index].is_new;
        uint32_t partner_count = 0;
        const wr_sort_entry *other = entry + 1;
        /* Partners are collected without a branch, which would often be mispredicted. */
        for (; other < order + count && other->key <= (uint64_t)a.right; other++) {
            swept_edge b = bounds[other->index];
            partners[partner_count] = other->index;
            partner_count +=
                (a.top <= b.bottom) & (b.top <= a.bottom) & (is_new | edges[other->index].is_new);
        }
        ok = wr_workspace_consume_budget(state->workspace,
                                         PAIR_COST * (1 + 2 * (int64_t)partner_count) +
                                             (other - entry) / SWEPT_PAIRS_PER_UNIT);
        for (uint32_t i = 0; ok && i < partner_count; i++) {
            ok = split_edge_pair(state, entry->index, partners[i]);
        }
    }
    return ok;
}

/* Replaces the pending splits with those of the next round. Fails as add_split does. */
[[nodiscard]] static bool find_splits(snap_state *state) {
    state->splits.count = 0;
    return state->graph->edges.count <= MAX_SWEPT_EDGE_COUNT ? find_splits_by_sweep(state)
                                                             : find_splits_by_index(state);
}

/* Returns the order of the pending splits: by edge, and then along it. Returns NULL if allocation
 * fails. */
[[nodiscard]] static wr_sort_entry *sort_splits(const snap_state *state) {
    const edge_split *splits = state->splits.items;
    size_t count = state->splits.count;
    wr_sort_entry *order = WR_NEW(state->workspace->scratch, wr_sort_entry, count);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (wr_sort_entry){wr_double_to_sort_key(splits[i].projection), i};
    }
    if (!order || !wr_sort_entries(order, count, state->workspace->scratch)) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        order[i].key = splits[order[i].index].edge;
    }
    return wr_sort_entries(order, count, state->workspace->scratch) ? order : NULL;
}

/* Replaces each split edge with new edges through its split points. The original is left with zero
 * weight, for merge_duplicate_edges to remove. Returns false if allocation fails. */
[[nodiscard]] static bool apply_splits(snap_state *state) {
    wr_planar_graph *graph = state->graph;
    const wr_sort_entry *order = sort_splits(state);
    if (!order) {
        return false;
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        graph->edges.items[i].is_new = false;
    }
    for (size_t i = 0; i < state->splits.count;) {
        size_t index = (size_t)order[i].key;
        wr_planar_edge edge = graph->edges.items[index];
        graph->edges.items[index] = (wr_planar_edge){{edge.ends[0], edge.ends[1]}, .is_new = true};
        uint32_t from = edge.ends[0];
        for (; i < state->splits.count && order[i].key == index; i++) {
            uint32_t to = state->splits.items[order[i].index].point;
            if (!add_edge(state, from, to, edge.weight, edge.is_cut)) {
                return false;
            }
            from = to;
        }
        if (!add_edge(state, from, edge.ends[1], edge.weight, edge.is_cut)) {
            return false;
        }
    }
    return true;
}

/* Splits edges until none intersect or MAX_ROUND_COUNT is reached, and sets `*has_converged`
 * accordingly. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool run_rounds(snap_state *state, bool is_noded, bool *has_converged) {
    for (int round = 0; round < MAX_ROUND_COUNT; round++) {
        if (!merge_duplicate_edges(state) || (!is_noded && !find_splits(state))) {
            return false;
        }
        *has_converged = state->splits.count == 0;
        if (*has_converged) {
            break;
        }
        if (!apply_splits(state)) {
            return false;
        }
    }
    return true;
}

bool wr_snap_edges(const wr_workspace *workspace, const wr_weighted_edges *edges, bool is_noded,
                   wr_planar_graph *graph) {
    wr_box bounds = WR_EMPTY_BOX;
    for (size_t i = 0; i < edges->count; i++) {
        bounds = wr_unite_boxes(bounds, wr_get_segment_bounds(edges->items[i].segment));
    }
    double tolerance = wr_get_tolerance(bounds);
    bool has_converged = false;
    for (int attempt = 0; attempt < MAX_ATTEMPT_COUNT && !has_converged; attempt++) {
        *graph = (wr_planar_graph){.tolerance = tolerance};
        snap_state state = {workspace, graph, wr_inflate_box(bounds, tolerance),
                            .buckets_per_unit = 1 / (BUCKET_SIZE * tolerance)};
        if (!add_input_edges(&state, edges) || !run_rounds(&state, is_noded, &has_converged)) {
            return false;
        }
        tolerance *= TOLERANCE_GROWTH;
    }
    return has_converged;
}
