#include "kinds/level/floorplan/planarity.h"

#include "base/math.h"
#include "base/sort.h"

/* The state of a node. */
typedef struct dfs_node {
    uint32_t height;      /* Its depth in the search tree; WR_NO_INDEX until it is visited. */
    uint32_t parent_edge; /* The tree edge that enters it. */
    uint32_t first_edge;  /* The head of the list of the oriented edges that leave it. */
    uint32_t cursor;      /* The position of the current search among its edges. */
    uint32_t left_edge, right_edge; /* Where the next back edge into it is inserted. */
} dfs_node;

/* The state of a half-edge that is oriented as the depth-first search traverses it. */
typedef struct dfs_edge {
    uint32_t lowpoint, second_lowpoint; /* The two lowest heights that its return edges reach. */
    uint32_t lowpoint_edge;             /* A return edge that reaches `lowpoint`. */
    uint32_t reference;                 /* The edge that `is_left` is relative to. */
    uint32_t next_edge;                 /* In the list of its tail. */
    uint32_t stack_bottom;
    uint32_t nesting_depth;
    bool is_oriented, is_left;
} dfs_edge;

/* Return edges that must lie on one side, linked from `high` to `low` by `reference`. */
typedef struct edge_interval {
    uint32_t low, high;
} edge_interval;

/* Two intervals that must lie on opposite sides. */
typedef struct conflict_pair {
    edge_interval left, right;
} conflict_pair;

static constexpr edge_interval EMPTY_INTERVAL = {WR_NO_INDEX, WR_NO_INDEX};

typedef struct planarity_test {
    const wr_topology *topology;
    dfs_node *nodes;
    dfs_edge *edges;
    conflict_pair *stack;
    uint32_t stack_size;
    wr_sort_entry *order; /* A buffer with an entry for each edge. */
} planarity_test;

/* Computes the nesting depth of `half_edge`, whose lowpoints are final, and merges those into the
 * lowpoints of the tree edge above it. */
static void finish_oriented_edge(planarity_test *test, uint32_t half_edge) {
    const dfs_node *tail = &test->nodes[test->topology->tails[half_edge]];
    dfs_edge *edge = &test->edges[half_edge];
    edge->nesting_depth = 2 * edge->lowpoint + (edge->second_lowpoint < tail->height);
    if (tail->parent_edge == WR_NO_INDEX) {
        return;
    }
    dfs_edge *parent = &test->edges[tail->parent_edge];
    if (edge->lowpoint < parent->lowpoint) {
        parent->second_lowpoint = WR_MIN(parent->lowpoint, edge->second_lowpoint);
        parent->lowpoint = edge->lowpoint;
    } else {
        uint32_t candidate =
            edge->lowpoint > parent->lowpoint ? edge->lowpoint : edge->second_lowpoint;
        parent->second_lowpoint = WR_MIN(parent->second_lowpoint, candidate);
    }
}

/* Orients the component of `root` by a depth-first search, which starts at a random edge of each
 * node. */
static void orient_component(planarity_test *test, uint32_t root, wr_seed seed) {
    const wr_topology *topology = test->topology;
    test->nodes[root].height = 0;
    for (uint32_t index = root;;) {
        dfs_node *node = &test->nodes[index];
        uint32_t degree = wr_get_degree(topology, index);
        if (node->cursor == degree) {
            if (index == root) {
                return;
            }
            finish_oriented_edge(test, node->parent_edge);
            index = topology->tails[node->parent_edge];
            continue;
        }
        uint32_t position =
            (node->cursor++ + wr_random_index(wr_derive_seed(seed, index), degree)) % degree;
        uint32_t half_edge = topology->outgoing[topology->offsets[index] + position];
        if (test->edges[half_edge ^ 1].is_oriented) {
            continue;
        }
        dfs_edge *edge = &test->edges[half_edge];
        *edge = (dfs_edge){.lowpoint = node->height,
                           .second_lowpoint = node->height,
                           .reference = WR_NO_INDEX,
                           .is_oriented = true};
        dfs_node *head = &test->nodes[wr_get_head(topology, half_edge)];
        if (head->height == WR_NO_INDEX) {
            head->height = node->height + 1;
            head->parent_edge = half_edge;
            index = wr_get_head(topology, half_edge);
        } else {
            edge->lowpoint = head->height;
            finish_oriented_edge(test, half_edge);
        }
    }
}

/* Links the oriented edges of each node by ascending nesting depth, which is negated for those on
 * the left, and resets the node's cursor to the first. Returns false if allocation fails. */
[[nodiscard]] static bool sort_oriented_edges(planarity_test *test, wr_arena *arena) {
    const wr_topology *topology = test->topology;
    uint64_t zero_key = 2 * (uint64_t)topology->node_count;
    for (uint32_t i = 0; i < topology->edge_count; i++) {
        uint32_t half_edge = 2 * i + !test->edges[2 * (size_t)i].is_oriented;
        const dfs_edge *edge = &test->edges[half_edge];
        test->order[i] = (wr_sort_entry){edge->is_left ? zero_key - edge->nesting_depth
                                                       : zero_key + edge->nesting_depth,
                                         half_edge};
    }
    if (!wr_sort_entries(test->order, topology->edge_count, arena)) {
        return false;
    }
    for (uint32_t i = 0; i < topology->node_count; i++) {
        test->nodes[i].first_edge = test->nodes[i].cursor = WR_NO_INDEX;
    }
    for (uint32_t i = topology->edge_count; i-- > 0;) {
        uint32_t half_edge = test->order[i].index;
        dfs_node *tail = &test->nodes[topology->tails[half_edge]];
        test->edges[half_edge].next_edge = tail->first_edge;
        tail->first_edge = tail->cursor = half_edge;
    }
    return true;
}

static bool is_interval_empty(edge_interval interval) {
    return interval.low == WR_NO_INDEX && interval.high == WR_NO_INDEX;
}

/* Returns whether `interval` has a return edge that ends above the lowpoint of `half_edge`. */
static bool is_conflicting(const planarity_test *test, edge_interval interval, uint32_t half_edge) {
    return interval.high != WR_NO_INDEX &&
           test->edges[interval.high].lowpoint > test->edges[half_edge].lowpoint;
}

/* Appends `lower` to the low end of `*interval`. */
static void append_interval(planarity_test *test, edge_interval *interval, edge_interval lower) {
    if (is_interval_empty(*interval)) {
        *interval = lower;
    } else if (!is_interval_empty(lower)) {
        test->edges[interval->low].reference = lower.high;
        interval->low = lower.low;
    }
}

static conflict_pair swap_sides(conflict_pair pair) {
    return (conflict_pair){pair.right, pair.left};
}

/* Merges the return edges of `half_edge` with those of its earlier siblings under `parent_edge`.
 * Returns false if no assignment of sides satisfies them. */
static bool add_constraints(planarity_test *test, uint32_t half_edge, uint32_t parent_edge) {
    conflict_pair merged = {EMPTY_INTERVAL, EMPTY_INTERVAL};
    const dfs_edge *parent = &test->edges[parent_edge];
    while (test->stack_size > test->edges[half_edge].stack_bottom) {
        conflict_pair pair = test->stack[--test->stack_size];
        pair = is_interval_empty(pair.left) ? pair : swap_sides(pair);
        if (!is_interval_empty(pair.left)) {
            return false;
        }
        if (test->edges[pair.right.low].lowpoint > parent->lowpoint) {
            append_interval(test, &merged.right, pair.right);
        } else {
            test->edges[pair.right.low].reference = parent->lowpoint_edge;
        }
    }
    for (; test->stack_size > 0; test->stack_size--) {
        conflict_pair pair = test->stack[test->stack_size - 1];
        pair = is_conflicting(test, pair.right, half_edge) ? swap_sides(pair) : pair;
        if (!is_conflicting(test, pair.left, half_edge)) {
            break;
        }
        if (is_conflicting(test, pair.right, half_edge)) {
            return false;
        }
        append_interval(test, &merged.right, pair.right);
        append_interval(test, &merged.left, pair.left);
    }
    if (!is_interval_empty(merged.left) || !is_interval_empty(merged.right)) {
        test->stack[test->stack_size++] = merged;
    }
    return true;
}

/* Returns the lowest height that a return edge of `pair` reaches. */
static uint32_t get_lowest_height(const planarity_test *test, conflict_pair pair) {
    uint32_t left = pair.left.low == WR_NO_INDEX ? UINT32_MAX : test->edges[pair.left.low].lowpoint;
    return pair.right.low == WR_NO_INDEX ? left
                                         : WR_MIN(left, test->edges[pair.right.low].lowpoint);
}

/* Removes the return edges that end at `node` from `*interval`, whose opposite is `other`. */
static void trim_interval(planarity_test *test, edge_interval *interval, edge_interval other,
                          uint32_t node) {
    while (interval->high != WR_NO_INDEX && wr_get_head(test->topology, interval->high) == node) {
        interval->high = test->edges[interval->high].reference;
    }
    if (interval->high == WR_NO_INDEX && interval->low != WR_NO_INDEX) {
        test->edges[interval->low].reference = other.low;
        test->edges[interval->low].is_left = true;
        interval->low = WR_NO_INDEX;
    }
}

/* Removes the return edges that end at the tail of `tree_edge`, whose subtree is complete, and puts
 * `tree_edge` on the side of its highest remaining return edge. */
static void remove_back_edges(planarity_test *test, uint32_t tree_edge) {
    uint32_t node = test->topology->tails[tree_edge];
    uint32_t height = test->nodes[node].height;
    while (test->stack_size > 0 &&
           get_lowest_height(test, test->stack[test->stack_size - 1]) == height) {
        uint32_t left_low = test->stack[--test->stack_size].left.low;
        if (left_low != WR_NO_INDEX) {
            test->edges[left_low].is_left = true;
        }
    }
    if (test->stack_size == 0) {
        return;
    }
    conflict_pair *top = &test->stack[test->stack_size - 1];
    trim_interval(test, &top->left, top->right, node);
    trim_interval(test, &top->right, top->left, node);
    if (test->edges[tree_edge].lowpoint < height) {
        bool is_left_higher =
            top->right.high == WR_NO_INDEX || is_conflicting(test, top->left, top->right.high);
        test->edges[tree_edge].reference = is_left_higher ? top->left.high : top->right.high;
    }
}

/* Returns whether the return edges in the component of `root` have a left-right partition. */
static bool partition_component(planarity_test *test, uint32_t root) {
    const wr_topology *topology = test->topology;
    for (uint32_t index = root;;) {
        uint32_t half_edge = test->nodes[index].cursor;
        if (half_edge == WR_NO_INDEX) {
            if (index == root) {
                return true;
            }
            half_edge = test->nodes[index].parent_edge;
            remove_back_edges(test, half_edge);
            index = topology->tails[half_edge];
        } else {
            test->nodes[index].cursor = test->edges[half_edge].next_edge;
            test->edges[half_edge].stack_bottom = test->stack_size;
            if (test->nodes[wr_get_head(topology, half_edge)].parent_edge == half_edge) {
                index = wr_get_head(topology, half_edge);
                continue;
            }
            test->edges[half_edge].lowpoint_edge = half_edge;
            test->stack[test->stack_size++] =
                (conflict_pair){EMPTY_INTERVAL, {half_edge, half_edge}};
        }
        const dfs_node *node = &test->nodes[index];
        if (test->edges[half_edge].lowpoint >= node->height) {
            continue;
        }
        if (half_edge == node->first_edge) {
            test->edges[node->parent_edge].lowpoint_edge = test->edges[half_edge].lowpoint_edge;
        } else if (!add_constraints(test, half_edge, node->parent_edge)) {
            return false;
        }
    }
}

/* Makes each edge's `is_left` absolute, by following its chain of references. */
static void resolve_sides(planarity_test *test) {
    dfs_edge *edges = test->edges;
    for (uint32_t first = 0; first < 2 * test->topology->edge_count; first++) {
        uint32_t length = 0;
        for (uint32_t i = first; edges[i].is_oriented && edges[i].reference != WR_NO_INDEX;
             i = edges[i].reference) {
            test->order[length++].index = i;
        }
        while (length > 0) {
            dfs_edge *edge = &edges[test->order[--length].index];
            edge->is_left ^= edges[edge->reference].is_left;
            edge->reference = WR_NO_INDEX;
        }
    }
}

/* Inserts the oriented edges that leave `node` into `rotation`, after the edge to its parent. */
static void embed_outgoing_edges(const planarity_test *test, const dfs_node *node,
                                 wr_rotation rotation) {
    uint32_t predecessor = WR_NO_INDEX;
    if (node->parent_edge != WR_NO_INDEX) {
        predecessor = node->parent_edge ^ 1;
        wr_insert_half_edge(rotation, WR_NO_INDEX, predecessor);
    }
    for (uint32_t i = node->first_edge; i != WR_NO_INDEX; i = test->edges[i].next_edge) {
        wr_insert_half_edge(rotation, predecessor, i);
        predecessor = i;
    }
}

/* Inserts the half-edges of the component of `root` into `rotation`. */
static void embed_component(planarity_test *test, uint32_t root, wr_rotation rotation) {
    const wr_topology *topology = test->topology;
    embed_outgoing_edges(test, &test->nodes[root], rotation);
    for (dfs_node *node = &test->nodes[root];;) {
        uint32_t half_edge = node->cursor;
        if (half_edge == WR_NO_INDEX) {
            if (node->parent_edge == WR_NO_INDEX) {
                return;
            }
            node = &test->nodes[topology->tails[node->parent_edge]];
            continue;
        }
        node->cursor = test->edges[half_edge].next_edge;
        dfs_node *head = &test->nodes[wr_get_head(topology, half_edge)];
        if (head->parent_edge == half_edge) {
            node->left_edge = node->right_edge = half_edge;
            node = head;
            embed_outgoing_edges(test, node, rotation);
        } else if (test->edges[half_edge].is_left) {
            wr_insert_half_edge(rotation, rotation.previous[head->left_edge], half_edge ^ 1);
            head->left_edge = half_edge ^ 1;
        } else {
            wr_insert_half_edge(rotation, head->right_edge, half_edge ^ 1);
        }
    }
}

bool wr_embed_topology(const wr_topology *topology, wr_seed seed, wr_arena *arena,
                       wr_rotation *rotation, bool *is_planar) {
    uint32_t node_count = topology->node_count;
    size_t half_edge_count = 2 * (size_t)topology->edge_count;
    planarity_test test = {.topology = topology};
    test.nodes = WR_NEW(arena, dfs_node, node_count);
    test.edges = WR_NEW_ZEROED(arena, dfs_edge, half_edge_count);
    test.stack = WR_NEW(arena, conflict_pair, topology->edge_count);
    test.order = WR_NEW(arena, wr_sort_entry, topology->edge_count);
    rotation->next = WR_NEW(arena, uint32_t, half_edge_count);
    rotation->previous = WR_NEW(arena, uint32_t, half_edge_count);
    if (!test.nodes || !test.edges || !test.stack || !test.order || !rotation->next ||
        !rotation->previous) {
        return false;
    }
    for (uint32_t i = 0; i < node_count; i++) {
        test.nodes[i] = (dfs_node){.height = WR_NO_INDEX, .parent_edge = WR_NO_INDEX};
    }
    for (uint32_t i = 0; i < node_count; i++) {
        uint32_t root = (i + wr_random_index(seed, node_count)) % node_count;
        if (test.nodes[root].height == WR_NO_INDEX) {
            orient_component(&test, root, seed);
        }
    }
    if (!sort_oriented_edges(&test, arena)) {
        return false;
    }
    *is_planar = true;
    for (uint32_t i = 0; i < node_count && *is_planar; i++) {
        *is_planar = test.nodes[i].height != 0 || partition_component(&test, i);
    }
    if (!*is_planar) {
        return true;
    }
    resolve_sides(&test);
    if (!sort_oriented_edges(&test, arena)) {
        return false;
    }
    for (uint32_t i = 0; i < node_count; i++) {
        if (test.nodes[i].height == 0) {
            embed_component(&test, i, *rotation);
        }
    }
    return true;
}

/* Exchanges edges `a` and `b` in `tails`. */
static void swap_edges(uint32_t *tails, size_t a, size_t b) {
    for (size_t end = 0; end < 2; end++) {
        uint32_t tail = tails[2 * a + end];
        tails[2 * a + end] = tails[2 * b + end];
        tails[2 * b + end] = tail;
    }
}

bool wr_find_kuratowski_nodes(const wr_topology *topology, wr_arena *arena, bool *is_branch) {
    uint32_t node_count = topology->node_count;
    /* By Euler's formula, any 3 * node_count edges are already too many. */
    uint32_t edge_count = WR_MIN(topology->edge_count, 3 * node_count);
    uint32_t *tails = wr_copy_items(arena, topology->tails, 2 * (size_t)edge_count, sizeof *tails);
    wr_topology subgraph;
    if (!tails) {
        return false;
    }
    /* Each edge is deleted unless that makes the graph planar. Those from `i` on are essential. */
    for (uint32_t i = edge_count; i-- > 0;) {
        wr_arena_mark mark = wr_arena_get_mark(arena);
        wr_rotation rotation;
        bool is_planar = false;
        swap_edges(tails, i, edge_count - 1);
        if (!wr_init_topology(&subgraph, arena, node_count, tails, edge_count - 1) ||
            !wr_embed_topology(&subgraph, 0, arena, &rotation, &is_planar)) {
            return false;
        }
        edge_count -= !is_planar;
        wr_arena_rewind(arena, mark);
    }
    if (!wr_init_topology(&subgraph, arena, node_count, tails, edge_count)) {
        return false;
    }
    for (uint32_t node = 0; node < node_count; node++) {
        is_branch[node] = wr_get_degree(&subgraph, node) > 2;
    }
    return true;
}
