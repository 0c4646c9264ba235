/* The blocks (biconnected components) of a connected plane graph, and the faces of each block. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_BLOCKS_H
#define WR_KINDS_LEVEL_FLOORPLAN_BLOCKS_H

#include "kinds/level/floorplan/planarity.h"

/* A face of one block, which is a simple cycle. A bridge is a block with one face of two
 * half-edges. */
typedef struct wr_block_face {
    uint32_t half_edge; /* Any one on it. */
    uint32_t block;
    uint32_t next_face; /* In the list of its block. */
} wr_block_face;

typedef struct wr_block {
    uint32_t first_face;
    uint32_t root;       /* Its node nearest the graph's root. */
    uint32_t outer_edge; /* The half-edge that leaves `root` on the block's outer face. */
    uint32_t weight;     /* The sum of the weights of its nodes other than `root`. */
    uint32_t next_block; /* In the list of the blocks with the same `root`, heaviest first. */
} wr_block;

/* The blocks as a tree, in which each node is the parent of the blocks whose `root` it is. */
typedef struct wr_block_tree {
    const wr_topology *topology;
    uint32_t root;
    uint32_t face_count, block_count;
    wr_block_face *faces;
    wr_block *blocks;

    /* By half-edge. `next_in_face[h]` is clockwise from the twin of h among the block's edges. */
    uint32_t *face_indices, *next_in_face, *previous_in_face;

    /* By node. */
    uint32_t *first_blocks;  /* The head of the list of its child blocks. */
    uint32_t *parent_blocks; /* WR_NO_INDEX at the root. */
    uint32_t *weights;       /* The number of nodes that it cuts off from the root, plus 1. */
} wr_block_tree;

/* Computes `*tree` for the embedding `rotation`, and chooses a large outer face for each block. The
 * root is `preferred_root`, unless that would turn the largest block inside out, as the centre of a
 * grid would. Returns false if allocation fails. */
[[nodiscard]] bool wr_build_block_tree(const wr_topology *topology, wr_rotation rotation,
                                       uint32_t preferred_root, wr_arena *arena,
                                       wr_block_tree *tree);

/* Returns whether `half_edge` is on no cycle. */
static inline bool wr_is_bridge(const wr_block_tree *tree, uint32_t half_edge) {
    return tree->next_in_face[half_edge] == (half_edge ^ 1);
}

#endif
