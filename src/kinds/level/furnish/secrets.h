/* The pass that places secret doors. One on a loop hides only a shortcut. One on a cut edge hides
 * all that is behind it, which must be a room or two with no stairs and no opening.
 * secret_passages.h decides where a door can stand without leaving a trace. */
#ifndef WR_KINDS_LEVEL_FURNISH_SECRETS_H
#define WR_KINDS_LEVEL_FURNISH_SECRETS_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/analysis.h"
#include "kinds/level/types/door_types.h"

/* Returns whether the recipe requests secret doors, or a sketch or prefab has added one. */
static inline bool wr_needs_secret_doors(const wr_level_context *context) {
    return wr_get_number(context->element, WR_P_SECRET_DOORS) > 0 ||
           wr_get_number(context->element, WR_P_SECRET_LOOPS) > 0 ||
           wr_has_secret_door(context->level);
}

/* Returns how many cells `secret-floor` allows to be hidden. */
int64_t wr_get_max_hidden_cell_count(const wr_level_context *context);

/* Adds secret doors, and flags the subtrees that they hide in `analysis->tree`. `loop_count` is the
 * level's number of loops, or 0 if unknown. Returns false after reporting an error. */
[[nodiscard]] bool wr_place_secret_doors(const wr_level_context *context, wr_cell_masks *masks,
                                         wr_level_analysis *analysis,
                                         const wr_room_elements *elements, int64_t loop_count);

#endif
