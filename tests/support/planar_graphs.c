#include "support/planar_graphs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/math.h"
#include "base/seed.h"

static void add_edge(test_graph *graph, uint32_t a, uint32_t b) {
    graph->ends[graph->edge_count][0] = a;
    graph->ends[graph->edge_count++][1] = b;
}

static uint32_t sample_index(wr_seed *stream, uint32_t count) {
    return wr_random_index(wr_advance_seed(stream), count);
}

/* Adds a tree in which each node joins one of the `window` nodes before it. With `has_cycles`, some
 * nodes also join an ancestor, by a cycle that shares no edge with another. */
static void add_tree(test_graph *graph, uint32_t window, bool has_cycles, wr_seed *stream) {
    uint32_t parents[TEST_MAX_NODE_COUNT] = {};
    bool is_on_cycle[TEST_MAX_NODE_COUNT] = {true}; /* Of the edge to the parent. */
    for (uint32_t node = 1; node < graph->node_count; node++) {
        parents[node] = node - 1 - sample_index(stream, WR_MIN(node, window));
        add_edge(graph, parents[node], node);
        if (has_cycles && node % 8 == 7 && !is_on_cycle[parents[node]]) {
            uint32_t ancestor = node;
            for (uint32_t steps = 2 + sample_index(stream, 4); steps > 0 && !is_on_cycle[ancestor];
                 steps--) {
                is_on_cycle[ancestor] = true;
                ancestor = parents[ancestor];
            }
            add_edge(graph, node, ancestor);
        }
    }
}

static void add_grid(test_graph *graph, bool has_diagonals, wr_seed *stream) {
    uint32_t width = (uint32_t)ceil(sqrt(graph->node_count));
    for (uint32_t node = 1; node < graph->node_count; node++) {
        if (node % width > 0) {
            add_edge(graph, node - 1, node);
        }
        if (node >= width) {
            add_edge(graph, node - width, node);
        }
        if (has_diagonals && node % width > 0 && node >= width) {
            uint32_t flip = sample_index(stream, 2);
            add_edge(graph, node - width - 1 + flip, node - flip);
        }
    }
}

/* Adds a triangulation that results from putting each node into a random triangle. */
static void add_triangulation(test_graph *graph, wr_seed *stream) {
    uint32_t faces[2 * TEST_MAX_NODE_COUNT][3] = {{0, 1, 2}, {0, 1, 2}};
    uint32_t face_count = 2;
    for (uint32_t node = 1; node < graph->node_count; node++) {
        uint32_t *face = faces[sample_index(stream, face_count)];
        for (uint32_t i = 0; i < WR_MIN(node, 3); i++) {
            add_edge(graph, face[i], node);
        }
        for (uint32_t i = 0; node > 2 && i < 2; i++, face_count++) {
            faces[face_count][0] = face[i];
            faces[face_count][1] = face[2];
            faces[face_count][2] = node;
        }
        face[2] = node > 2 ? node : face[2];
    }
}

/* Keeps a random spanning tree of `graph`, and each other edge with `probability`. */
static void thin_out(test_graph *graph, double probability, wr_seed *stream) {
    test_graph all = *graph;
    uint32_t components[TEST_MAX_NODE_COUNT];
    for (uint32_t node = 0; node < graph->node_count; node++) {
        components[node] = node;
    }
    graph->edge_count = 0;
    while (all.edge_count > 0) {
        uint32_t *ends = all.ends[sample_index(stream, all.edge_count--)];
        uint32_t from = components[ends[0]];
        uint32_t to = components[ends[1]];
        if (from != to || wr_random_bool(wr_advance_seed(stream), probability)) {
            add_edge(graph, ends[0], ends[1]);
        }
        for (uint32_t node = 0; node < graph->node_count; node++) {
            components[node] = components[node] == from ? to : components[node];
        }
        ends[0] = all.ends[all.edge_count][0];
        ends[1] = all.ends[all.edge_count][1];
    }
}

/* Adds the edges of the families whose node `node` has fixed neighbors. */
static void add_regular_edges(test_graph *graph, test_graph_family family, uint32_t node) {
    bool is_last = node + 1 == graph->node_count;
    if (family == TEST_GRAPH_NESTED || family == TEST_GRAPH_DOUBLE_FAN) {
        for (uint32_t i = 0; i < WR_MIN(node, 3); i++) {
            add_edge(graph, family == TEST_GRAPH_NESTED || i == 0 ? node - 1 - i : i - 1, node);
        }
        return;
    }
    if (family == TEST_GRAPH_BIPARTITE) {
        if (node > 1 || is_last) {
            add_edge(graph, 0, node);
        }
        if (node > 1) {
            add_edge(graph, 1, node);
        }
        return;
    }
    add_edge(graph,
             family == TEST_GRAPH_CYCLE         ? node - 1
             : family == TEST_GRAPH_BINARY_TREE ? (node - 1) / 2
                                                : 0,
             node);
    if (family == TEST_GRAPH_CYCLE && is_last && node > 1) {
        add_edge(graph, node, 0);
    }
    if (family == TEST_GRAPH_WHEEL && node > 1) {
        add_edge(graph, node - 1, node);
    }
    if (family == TEST_GRAPH_WHEEL && is_last && node > 2) {
        add_edge(graph, node, 1);
    }
}

test_graph test_make_planar_graph(test_graph_family family, uint32_t node_count, uint64_t seed) {
    test_graph graph = {.node_count = node_count};
    wr_seed stream = wr_mix_bits(seed + 1);
    switch (family) {
    case TEST_GRAPH_TREE:
    case TEST_GRAPH_QUEST:
        add_tree(&graph, 4, family == TEST_GRAPH_QUEST, &stream);
        break;
    case TEST_GRAPH_PATH:
        add_tree(&graph, 1, false, &stream);
        break;
    case TEST_GRAPH_SHALLOW_TREE:
        add_tree(&graph, node_count, false, &stream);
        break;
    case TEST_GRAPH_GRID:
    case TEST_GRAPH_SPARSE_MESH:
    case TEST_GRAPH_TRIANGLE_MESH:
        add_grid(&graph, family == TEST_GRAPH_TRIANGLE_MESH, &stream);
        break;
    case TEST_GRAPH_RANDOM:
    case TEST_GRAPH_TRIANGULATION:
        add_triangulation(&graph, &stream);
        break;
    default:
        for (uint32_t node = 1; node < node_count; node++) {
            add_regular_edges(&graph, family, node);
        }
    }
    if (family == TEST_GRAPH_SPARSE_MESH || family == TEST_GRAPH_RANDOM) {
        double fraction = wr_random_unit(wr_advance_seed(&stream));
        thin_out(&graph, family == TEST_GRAPH_RANDOM ? fraction * fraction : 0.1, &stream);
    }
    return graph;
}

char *test_format_graph_recipe(const test_graph *graph, const char *properties, const char *rules) {
    size_t capacity = 16 * (size_t)graph->edge_count + strlen(properties) + strlen(rules) + 64;
    char *text = malloc(capacity);
    if (!text) {
        abort();
    }
    size_t length =
        (size_t)snprintf(text, capacity, "a { display: level; %s graph: 'r0'", properties);
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        length += (size_t)snprintf(text + length, capacity - length, ", 'r%u - r%u'",
                                   graph->ends[i][0], graph->ends[i][1]);
    }
    snprintf(text + length, capacity - length, "; } %s", rules);
    return text;
}
