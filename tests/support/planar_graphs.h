/* Generates connected planar graphs of several families. */
#ifndef TESTS_SUPPORT_PLANAR_GRAPHS_H
#define TESTS_SUPPORT_PLANAR_GRAPHS_H

#include <stdint.h>

constexpr int TEST_MAX_NODE_COUNT = 256;

typedef enum test_graph_family {
    TEST_GRAPH_TREE,        /* Each node joins one of the few before it. */
    TEST_GRAPH_QUEST,       /* Such a tree with a short cycle for every eighth node. */
    TEST_GRAPH_SPARSE_MESH, /* A spanning tree of a grid, with a tenth of the other edges. */
    TEST_GRAPH_PATH,
    TEST_GRAPH_CYCLE,
    TEST_GRAPH_GRID,
    TEST_GRAPH_BINARY_TREE,
    TEST_GRAPH_SHALLOW_TREE, /* Each node joins any earlier one. */
    TEST_GRAPH_STAR,
    TEST_GRAPH_WHEEL,
    TEST_GRAPH_BIPARTITE,     /* Two nodes, each joined to all others. */
    TEST_GRAPH_TRIANGLE_MESH, /* A grid with a diagonal in each square. */
    TEST_GRAPH_RANDOM,        /* A random connected subgraph of a triangulation. */
    TEST_GRAPH_TRIANGULATION, /* Maximal: it has 3n - 6 edges. */
    TEST_GRAPH_NESTED,        /* Concentric triangles: each node joins the three before it. */
    TEST_GRAPH_DOUBLE_FAN,    /* A path, and two adjacent nodes that join all of it. */
    TEST_GRAPH_FAMILY_COUNT
} test_graph_family;

typedef struct test_graph {
    uint32_t node_count, edge_count;
    uint32_t ends[3 * TEST_MAX_NODE_COUNT][2];
} test_graph;

/* Returns whether the corridors of `family` must nest so deeply that 200 rooms take seconds. */
static inline bool test_is_deeply_nested(test_graph_family family) {
    return family == TEST_GRAPH_BIPARTITE || family == TEST_GRAPH_NESTED ||
           family == TEST_GRAPH_DOUBLE_FAN;
}

/* Returns the graph of `family` with `node_count` nodes that `seed` selects. */
test_graph test_make_planar_graph(test_graph_family family, uint32_t node_count, uint64_t seed);

/* Returns a recipe: the level `a` with `properties` and `graph`, whose node i is the room "ri",
 * followed by `rules`. The caller frees it. */
char *test_format_graph_recipe(const test_graph *graph, const char *properties, const char *rules);

#endif
