/* Measures how much of a level with wide corridors is too narrow for them. */
#ifndef WR_KINDS_LEVEL_REROLL_CLEARANCE_H
#define WR_KINDS_LEVEL_REROLL_CLEARANCE_H

#include "kinds/level/reroll/zones.h"

/* Stores in `*count` the floor cells of `level`, and the open edges of a thin one, that a square
 * body as wide as the corridors cannot cover, if it moves within the largest area that it can, plus
 * the doors that are narrower. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_count_narrow_elements(const wr_level_context *context, const wr_level *level,
                                            size_t *count);

/* Stores in `*count` the stairs and keys of `level` that such a body cannot reach around the
 * obstacles, plus the doors and rooms unless `are_secret_doors_closed`. Returns false if allocation
 * fails or the budget is exhausted. */
[[nodiscard]] bool wr_count_unreached_targets(const wr_level_context *context,
                                              const wr_level *level, bool are_secret_doors_closed,
                                              size_t *count);

#endif
