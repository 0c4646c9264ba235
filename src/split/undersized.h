/* Merges the pieces of a split that are too small into their neighbors. */
#ifndef WR_SPLIT_UNDERSIZED_H
#define WR_SPLIT_UNDERSIZED_H

#include "split/split.h"

/* A temporary bit in `wr_split.flags`: the piece must be merged. */
constexpr uint16_t WR_PIECE_UNDERSIZED = 1 << 15;

/* Merges each piece that is flagged WR_PIECE_UNDERSIZED or is under the minimum size into a
 * neighbor. If that leaves fewer than two pieces, or one that is still too small, removes all
 * pieces. Returns false if memory or the budget runs out. */
[[nodiscard]] bool wr_merge_undersized_pieces(wr_split *split);

#endif
