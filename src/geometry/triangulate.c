/* Hertel and Mehlhorn's plane sweep. A sweep line moves along x. In each interior interval of the
 * line, the area not yet triangulated is bounded by a chain of corners from one active edge to the
 * next. Each new point joins a chain and emits every triangle that is visible from it. */
#include "geometry/triangulate.h"

#include "base/sort.h"

constexpr uint32_t NO_LINK = UINT32_MAX;

/* A node of a doubly linked chain of corners. */
typedef struct chain_link {
    uint32_t corner;
    uint32_t adjacent[2]; /* Towards lesser and greater y. */
} chain_link;

/* A chain's end links, of lesser and greater y, and its most recently added link. */
typedef struct corner_chain {
    uint32_t ends[2];
    uint32_t newest;
} corner_chain;

/* An edge that the sweep line crosses. One at an even index has the interior after it, and holds
 * that interval's chain. */
typedef struct active_edge {
    wr_segment segment;
    corner_chain chain;
} active_edge;

typedef struct sweep_state {
    wr_arena *scratch;
    wr_point *points;
    wr_point (*neighbours)[2]; /* For each corner, the previous and next point of its ring. */
    WR_ARRAY(chain_link) links;
    WR_ARRAY(active_edge) active_edges;
    wr_triangles *triangles;
    size_t max_triangle_count;
} sweep_state;

/* Returns whether the sweep reaches `a` before `b`: by x, and then by y. */
static bool is_swept_before(wr_point a, wr_point b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Adds an unconnected link for `corner`, in reserved capacity, and returns its index. */
static uint32_t add_link(sweep_state *sweep, uint32_t corner) {
    WR_ASSERT(sweep->links.count < sweep->links.capacity);
    sweep->links.items[sweep->links.count] = (chain_link){corner, {NO_LINK, NO_LINK}};
    return (uint32_t)sweep->links.count++;
}

/* Adds `corner` to `chain` at `end` (0 or 1), emitting and unlinking the triangles visible from
 * it. */
static void extend_chain(sweep_state *sweep, corner_chain *chain, int end, uint32_t corner) {
    chain_link *links = sweep->links.items;
    uint32_t near = chain->ends[end];
    for (uint32_t far = 0; (far = links[near].adjacent[!end]) != NO_LINK; near = far) {
        uint32_t triangle[] = {corner, links[end ? near : far].corner,
                               links[end ? far : near].corner};
        if (sweep->triangles->count == sweep->max_triangle_count ||
            wr_get_orientation(sweep->points[triangle[0]], sweep->points[triangle[1]],
                               sweep->points[triangle[2]]) <= 0) {
            break;
        }
        memcpy(sweep->triangles->corners + 3 * sweep->triangles->count++, triangle,
               sizeof triangle);
    }
    uint32_t added = add_link(sweep, corner);
    links[added].adjacent[!end] = near;
    links[near].adjacent[end] = added;
    chain->ends[end] = chain->newest = added;
}

/* Splits the chain `*low` at its newest corner, which both halves keep. Returns the half of greater
 * y. */
static corner_chain split_chain(sweep_state *sweep, corner_chain *low) {
    chain_link *links = sweep->links.items;
    uint32_t copy = add_link(sweep, links[low->newest].corner);
    uint32_t after = links[low->newest].adjacent[1];
    corner_chain high = {{copy, after == NO_LINK ? copy : low->ends[1]}, copy};
    if (after != NO_LINK) {
        links[copy].adjacent[1] = after;
        links[after].adjacent[0] = copy;
    }
    links[low->newest].adjacent[1] = NO_LINK;
    low->ends[1] = low->newest;
    return high;
}

/* Appends the chain `high` to `*low`, which ends with the corner that `high` starts with. */
static void join_chains(sweep_state *sweep, corner_chain *low, corner_chain high) {
    chain_link *links = sweep->links.items;
    uint32_t after = links[high.ends[0]].adjacent[1];
    links[low->ends[1]].adjacent[1] = after;
    links[after].adjacent[0] = low->ends[1];
    low->ends[1] = high.ends[1];
}

/* Returns the index of the first active edge that `point` is on or before, by binary search. */
static size_t find_active_index(const sweep_state *sweep, wr_point point) {
    size_t low = 0;
    for (size_t high = sweep->active_edges.count; low < high;) {
        size_t middle = (low + high) / 2;
        wr_segment edge = sweep->active_edges.items[middle].segment;
        if (!wr_are_points_equal(edge.to, point) &&
            wr_get_orientation(edge.from, edge.to, point) > 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Inserts `edge`, which starts at `corner`, in angular order among the `count` active edges from
 * `first` that also start there. Returns false if allocation fails. */
[[nodiscard]] static bool insert_active_edge(sweep_state *sweep, size_t first, size_t count,
                                             wr_segment edge, uint32_t corner) {
    if (!WR_RESERVE(sweep->scratch, &sweep->active_edges, sweep->active_edges.count + 1)) {
        return false;
    }
    active_edge *active_edges = sweep->active_edges.items;
    size_t index = first;
    while (index < first + count &&
           wr_get_orientation(edge.from, active_edges[index].segment.to, edge.to) > 0) {
        index++;
    }
    memmove(active_edges + index + 1, active_edges + index,
            (sweep->active_edges.count++ - index) * sizeof *active_edges);
    uint32_t link = add_link(sweep, corner);
    active_edges[index] = (active_edge){edge, {{link, link}, link}};
    return true;
}

/* Advances the sweep past one position, shared by `count` `corners` where rings touch: removes the
 * edges that end there and inserts those that start there. Returns false if allocation fails. */
[[nodiscard]] static bool process_event(sweep_state *sweep, const wr_sort_entry *corners,
                                        size_t count) {
    uint32_t corner = corners->index;
    wr_point point = sweep->points[corner];
    if (!WR_RESERVE(sweep->scratch, &sweep->links, sweep->links.count + 4 * count + 3)) {
        return false;
    }
    active_edge *active_edges = sweep->active_edges.items;
    size_t first = find_active_index(sweep, point);
    size_t end = first;
    corner_chain high = {0};
    for (; end < sweep->active_edges.count &&
           wr_are_points_equal(active_edges[end].segment.to, point);
         end++) {
        if (end % 2 == 0) {
            high = active_edges[end].chain;
            extend_chain(sweep, &high, 0, corner);
        }
    }
    if (first % 2 == 1 && first == end) {
        high = split_chain(sweep, &active_edges[first - 1].chain);
        extend_chain(sweep, &high, 0, corner);
    }
    if (first % 2 == 1) {
        extend_chain(sweep, &active_edges[first - 1].chain, 1, corner);
    }
    if (end > first) {
        memmove(active_edges + first, active_edges + end,
                (sweep->active_edges.count - end) * sizeof *active_edges);
        sweep->active_edges.count -= end - first;
    }
    size_t started_count = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        wr_segment edge = {point, sweep->neighbours[corners[i / 2].index][i % 2]};
        if (is_swept_before(point, edge.to) &&
            !insert_active_edge(sweep, first, started_count++, edge, corner)) {
            return false;
        }
    }
    if (end % 2 == 1 && started_count > 0) {
        sweep->active_edges.items[first + started_count - 1].chain = high;
    } else if (end % 2 == 1 && first > 0) {
        join_chains(sweep, &sweep->active_edges.items[first - 1].chain, high);
    }
    return true;
}

/* Fills the `points` and `neighbours` of `sweep` from the `count` corners of `polygon`, and returns
 * them in sweep order. Returns NULL if allocation fails. */
[[nodiscard]] static wr_sort_entry *sort_corners(sweep_state *sweep, const wr_polygon *polygon,
                                                 size_t count) {
    wr_sort_entry *order = WR_NEW(sweep->scratch, wr_sort_entry, count);
    sweep->points = WR_NEW(sweep->scratch, wr_point, count);
    sweep->neighbours = wr_allocate(sweep->scratch, count, sizeof *sweep->neighbours);
    if (!order || !sweep->points || !sweep->neighbours) {
        return NULL;
    }
    uint32_t corner = 0;
    for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator); corner++) {
        sweep->points[corner] = iterator.segment.from;
        sweep->neighbours[corner][0] =
            wr_get_previous_ring_point(&polygon->rings[iterator.ring], iterator.edge);
        sweep->neighbours[corner][1] = iterator.segment.to;
        order[corner] = (wr_sort_entry){wr_double_to_sort_key(iterator.segment.from.y), corner};
    }
    if (!wr_sort_entries(order, count, sweep->scratch)) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        order[i].key = wr_double_to_sort_key(sweep->points[order[i].index].x);
    }
    return wr_sort_entries(order, count, sweep->scratch) ? order : NULL;
}

bool wr_triangulate_polygon(const wr_workspace *workspace, const wr_polygon *polygon,
                            wr_triangles *triangles) {
    constexpr int ACTIVE_EDGES_PER_BUDGET_UNIT = 8; /* An event may move the whole array. */
    size_t count = wr_count_edges(polygon);
    sweep_state sweep = {workspace->scratch, .triangles = triangles,
                         .max_triangle_count = count + 2 * (size_t)polygon->ring_count};
    *triangles =
        (wr_triangles){WR_NEW(workspace->arena, uint32_t, 3 * sweep.max_triangle_count), 0};
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    const wr_sort_entry *order = sort_corners(&sweep, polygon, count);
    bool ok = triangles->corners && order;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && wr_are_points_equal(sweep.points[order[end].index],
                                                  sweep.points[order[first].index])) {
            end++;
        }
        ok = process_event(&sweep, order + first, end - first) &&
             wr_workspace_consume_budget(workspace, (int64_t)sweep.active_edges.count /
                                                        ACTIVE_EDGES_PER_BUDGET_UNIT);
    }
    return wr_release_scratch(workspace, mark, ok);
}
