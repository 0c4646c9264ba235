/* The kernel of the growth splitter for two seeds, which is the default. */
#ifndef WR_SPLIT_TWO_SEED_GROWTH_H
#define WR_SPLIT_TWO_SEED_GROWTH_H

#include "base/bitmap.h"
#include "base/seed.h"

/* Grows both `sides` randomly until they contain every one of `cells` that they can reach. Each
 * side is a bitmap of the same size as `cells`, and starts with its seed cells set. Returns
 * false if out of memory. */
[[nodiscard]] bool wr_grow_two_seeds(wr_arena *scratch, const wr_bitmap *cells,
                                     wr_seed random_state, wr_bitmap sides[2]);

#endif
