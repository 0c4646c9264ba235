#include "kinds/level/floorplan/topology.h"

#include <string.h>

bool wr_init_topology(wr_topology *topology, wr_arena *arena, uint32_t node_count,
                      const uint32_t *tails, uint32_t edge_count) {
    uint32_t *offsets = WR_NEW_ZEROED(arena, uint32_t, (size_t)node_count + 2);
    uint32_t *outgoing = WR_NEW(arena, uint32_t, 2 * (size_t)edge_count);
    if (!offsets || !outgoing) {
        return false;
    }
    /* A counting sort. offsets[n + 1] is the cursor of node n, and ends as the start of n + 1. */
    for (uint32_t half_edge = 0; half_edge < 2 * edge_count; half_edge++) {
        offsets[tails[half_edge] + 2]++;
    }
    for (uint32_t node = 0; node < node_count; node++) {
        offsets[node + 2] += offsets[node + 1];
    }
    for (uint32_t half_edge = 0; half_edge < 2 * edge_count; half_edge++) {
        outgoing[offsets[tails[half_edge] + 1]++] = half_edge;
    }
    *topology = (wr_topology){node_count, edge_count, tails, offsets, outgoing};
    return true;
}

bool wr_init_node_search(wr_node_search *search, wr_arena *arena, const wr_topology *topology) {
    search->order = WR_NEW(arena, uint32_t, topology->node_count);
    search->arrivals = WR_NEW(arena, uint32_t, topology->node_count);
    search->is_reached = WR_NEW(arena, bool, topology->node_count);
    return search->order && search->arrivals && search->is_reached;
}

void wr_search_nodes(const wr_topology *topology, uint32_t start, const bool *is_closed,
                     wr_node_search *search) {
    memset(search->is_reached, 0, topology->node_count * sizeof *search->is_reached);
    search->is_reached[start] = true;
    search->arrivals[start] = WR_NO_INDEX;
    search->order[0] = start;
    search->count = 1;
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t node = search->order[i];
        for (uint32_t j = topology->offsets[node]; j < topology->offsets[node + 1]; j++) {
            uint32_t head = wr_get_head(topology, topology->outgoing[j]);
            if (!search->is_reached[head] && !(is_closed && is_closed[head])) {
                search->is_reached[head] = true;
                search->arrivals[head] = topology->outgoing[j];
                search->order[search->count++] = head;
            }
        }
    }
}

uint32_t *wr_allocate_indices(wr_arena *arena, size_t count) {
    uint32_t *indices = WR_NEW(arena, uint32_t, count);
    return indices ? memset(indices, 0xff, count * sizeof *indices) : NULL;
}
