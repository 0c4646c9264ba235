/* Whether a prop fits at a position of a finished level. */
#ifndef WR_KINDS_LEVEL_EDIT_OCCUPANCY_H
#define WR_KINDS_LEVEL_EDIT_OCCUPANCY_H

#include "kinds/level/grid/cell_set.h"

/* Returns what `prop` would collide with in `level`, such as "a wall", or NULL if nothing. A hidden
 * prop collides with no other, nor does one that blocks movement with one that does not. `ignored`
 * is NULL or a prop of `level` to disregard. */
const char *wr_find_prop_conflict(const wr_level *level, const wr_prop *prop,
                                  const wr_prop *ignored);

/* Stores in `*is_cut` whether blocking `rect` would separate the free cells around it. `ignored` is
 * as above. Returns false if allocation from `scratch` fails. */
[[nodiscard]] bool wr_would_cut_floor(const wr_level *level, wr_rect rect, const wr_prop *ignored,
                                      wr_arena *scratch, bool *is_cut);

#endif
