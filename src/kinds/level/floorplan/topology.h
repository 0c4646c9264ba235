/* A simple undirected graph. Edge e consists of the half-edges 2e and 2e + 1, which point in
 * opposite directions. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_TOPOLOGY_H
#define WR_KINDS_LEVEL_FLOORPLAN_TOPOLOGY_H

#include "base/arena.h"

/* Stands for no node, half-edge, face or other index. */
constexpr uint32_t WR_NO_INDEX = UINT32_MAX;

typedef struct wr_topology {
    uint32_t node_count, edge_count;
    const uint32_t *tails; /* By half-edge: the node that it leaves. */
    /* The half-edges that leave node n are outgoing[offsets[n]] to outgoing[offsets[n + 1] - 1]. */
    const uint32_t *offsets, *outgoing;
} wr_topology;

/* Initializes `topology` with `tails`, which it does not copy. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_init_topology(wr_topology *topology, wr_arena *arena, uint32_t node_count,
                                    const uint32_t *tails, uint32_t edge_count);

/* Returns the node that `half_edge` enters. */
static inline uint32_t wr_get_head(const wr_topology *topology, uint32_t half_edge) {
    return topology->tails[half_edge ^ 1];
}

/* Returns the number of edges at `node`. */
static inline uint32_t wr_get_degree(const wr_topology *topology, uint32_t node) {
    return topology->offsets[node + 1] - topology->offsets[node];
}

/* The result of a breadth-first search. Each array has `node_count` items. */
typedef struct wr_node_search {
    uint32_t *order;    /* The `count` nodes that were reached, nearest first. */
    uint32_t *arrivals; /* By node: the half-edge that reached it; WR_NO_INDEX at the start. */
    bool *is_reached;
    uint32_t count;
} wr_node_search;

/* Allocates the arrays of `search` for `topology`. Returns false if allocation fails. */
[[nodiscard]] bool wr_init_node_search(wr_node_search *search, wr_arena *arena,
                                       const wr_topology *topology);

/* Searches from `start` without entering a node for which `is_closed` is true. `is_closed` may be
 * NULL. */
void wr_search_nodes(const wr_topology *topology, uint32_t start, const bool *is_closed,
                     wr_node_search *search);

/* Returns `count` indices that are all WR_NO_INDEX, or NULL if allocation fails. */
[[nodiscard]] uint32_t *wr_allocate_indices(wr_arena *arena, size_t count);

#endif
