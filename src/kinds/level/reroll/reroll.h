/* Applies the `reroll` list to finished levels, one region at a time, such that nothing outside the
 * region changes. */
#ifndef WR_KINDS_LEVEL_REROLL_REROLL_H
#define WR_KINDS_LEVEL_REROLL_REROLL_H

#include "kinds/level/level_stack.h"

/* Applies the items of the `reroll` list from `first_item` on that are within the levels of
 * `stack`. Returns false after reporting an error. */
[[nodiscard]] bool wr_reroll_levels(wr_level_stack *stack, size_t first_item);

#endif
