/* The floor of a routed level as a graph. Its nodes are the rooms, with the same indices, and then
 * the other connected areas of floor and the passages that have been dug. */
#ifndef WR_KINDS_LEVEL_ROUTING_NETWORK_H
#define WR_KINDS_LEVEL_ROUTING_NETWORK_H

#include "base/union_find.h"
#include "kinds/level/masks.h"

/* The owners of rock that may be dug, and of rock that may not. */
constexpr uint32_t WR_FREE_ROCK = UINT32_MAX - 1;
constexpr uint32_t WR_FIXED_ROCK = UINT32_MAX;

typedef struct wr_network_node {
    wr_rect bounds;
    uint32_t member; /* Its element of the network's `sets`. */
    bool is_passage;
    uint32_t wide_passage_number; /* 1 more than its index among the wide passages, or 0. */
    uint32_t mark;                /* For searches. */
    WR_ARRAY(uint32_t) neighbors;
} wr_network_node;

typedef struct wr_network {
    const wr_level_context *context;
    wr_cell_masks *masks;
    int32_t width, height; /* Of the level. */
    uint32_t *owners;      /* By cell index: a node, WR_FREE_ROCK or WR_FIXED_ROCK. */
    WR_ARRAY(wr_network_node) nodes;
    uint32_t initial_node_count;
    wr_union_find sets; /* Of the initial nodes. */
    uint32_t set_count;
} wr_network;

/* Initializes `*network` in scratch memory. In a thin level it makes the unclaimed cells rock.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_init_network(wr_network *network, const wr_level_context *context,
                                   wr_cell_masks *masks);

/* Returns the owner of `cell`, which may be outside the level. */
static inline uint32_t wr_get_cell_owner(const wr_network *network, wr_cell cell) {
    return (uint32_t)cell.x < (uint32_t)network->width &&
                   (uint32_t)cell.y < (uint32_t)network->height
               ? network->owners[cell.y * network->width + cell.x]
               : WR_FIXED_ROCK;
}

/* Returns the set of the nodes that are connected to `node`. */
static inline uint32_t wr_find_node_set(wr_network *network, uint32_t node) {
    return wr_find_set(&network->sets, network->nodes.items[node].member);
}

/* Makes `node` the owner of the free rock in `rect`. */
void wr_assign_rock(wr_network *network, wr_rect rect, uint32_t node);

/* Records that the nodes `a` and `b` are connected directly. Returns false if allocation fails. */
[[nodiscard]] bool wr_link_nodes(wr_network *network, uint32_t a, uint32_t b);

/* Records that `node`, if it is a wide passage, has a side opening. */
void wr_record_branch(const wr_network *network, uint32_t node);

#endif
