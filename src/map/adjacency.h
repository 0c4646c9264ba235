/* The adjacency of the leaves of a region tree; see warren_contact. */
#ifndef WR_MAP_ADJACENCY_H
#define WR_MAP_ADJACENCY_H

#include <warren/regions.h>

#include "map/tree.h"

/* Stores in `*adjacency` every contact between leaves of `tree`, allocated in `arena`. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_find_leaf_adjacency(const wr_tree *tree, wr_arena *arena,
                                          warren_adjacency *adjacency);

#endif
