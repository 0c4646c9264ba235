/* Tests a graph for planarity and embeds it, by the left-right criterion of de Fraysseix and
 * Rosenstiehl as Brandes presents it in "The Left-Right Planarity Test" (2009). */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_PLANARITY_H
#define WR_KINDS_LEVEL_FLOORPLAN_PLANARITY_H

#include "base/seed.h"
#include "kinds/level/floorplan/topology.h"

/* A rotation system: by half-edge, its two neighbors in the clockwise order around its tail. */
typedef struct wr_rotation {
    uint32_t *next, *previous;
} wr_rotation;

/* Inserts `half_edge` into `rotation` clockwise from `predecessor`. If `predecessor` is
 * WR_NO_INDEX, `half_edge` becomes the only one at its tail. */
static inline void wr_insert_half_edge(wr_rotation rotation, uint32_t predecessor,
                                       uint32_t half_edge) {
    uint32_t successor = predecessor == WR_NO_INDEX ? half_edge : rotation.next[predecessor];
    predecessor = predecessor == WR_NO_INDEX ? half_edge : predecessor;
    rotation.next[predecessor] = rotation.previous[successor] = half_edge;
    rotation.next[half_edge] = successor;
    rotation.previous[half_edge] = predecessor;
}

/* Stores in `*is_planar` whether `topology` is planar and, if so, in `*rotation` one of its
 * embeddings, which `seed` selects. Returns false if allocation fails. */
[[nodiscard]] bool wr_embed_topology(const wr_topology *topology, wr_seed seed, wr_arena *arena,
                                     wr_rotation *rotation, bool *is_planar);

/* Finds in the non-planar `topology` a subdivision of K5 or K3,3, and sets `is_branch` for exactly
 * its five or six branch nodes. It tests at most 3 * `node_count` subgraphs of at most as many
 * edges. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_kuratowski_nodes(const wr_topology *topology, wr_arena *arena,
                                            bool *is_branch);

#endif
