/* The pass that locks doors and places their keys. Only a door that is a cut edge is locked. Locks
 * are numbered by distance from the entrance, and each key is behind no secret door and only
 * earlier locks, so the locks can always be opened in order. */
#ifndef WR_KINDS_LEVEL_FURNISH_LOCKS_H
#define WR_KINDS_LEVEL_FURNISH_LOCKS_H

#include "kinds/level/furnish/analysis.h"

/* Returns whether the recipe requests locks and the level has a door. */
static inline bool wr_needs_locks(const wr_level_context *context) {
    return context->level->doors.count > 0 && wr_get_integer(context->element, WR_P_LOCKS) > 0;
}

/* Locks up to `locks` doors and adds a key for each. Returns false after reporting an error. */
[[nodiscard]] bool wr_place_locks(const wr_level_context *context, wr_cell_masks *masks,
                                  wr_level_analysis *analysis);

#endif
