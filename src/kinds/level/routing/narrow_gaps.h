/* Gaps between walls that are too narrow for a level's corridors, as where two streets overlap at a
 * corner. A loop through one is no loop for a body as wide as the corridors. */
#ifndef WR_KINDS_LEVEL_ROUTING_NARROW_GAPS_H
#define WR_KINDS_LEVEL_ROUTING_NARROW_GAPS_H

#include "kinds/level/context.h"

/* The corners of wall on the two sides of a gap. */
typedef struct wr_narrow_gap {
    wr_cell corners[2];
} wr_narrow_gap;

typedef WR_ARRAY(wr_narrow_gap) wr_narrow_gap_list;

/* Appends to `*gaps`, in the level's arena, enough gaps to join all the wall components between
 * which such a body cannot pass. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_find_narrow_gaps(const wr_level_context *context, wr_narrow_gap_list *gaps);

#endif
