/* The pass that fills in dead ends back to their junctions. */
#ifndef WR_KINDS_LEVEL_CONNECT_DEAD_ENDS_H
#define WR_KINDS_LEVEL_CONNECT_DEAD_ENDS_H

#include "kinds/level/furnish/analysis.h"

/* Returns the level's `dead-ends` property, which defaults to 1 with `connect: maze` and otherwise
 * to 0. */
static inline double wr_get_kept_dead_end_fraction(const wr_level_context *context) {
    return wr_has_value(context->element, WR_P_DEAD_ENDS)
               ? wr_get_number(context->element, WR_P_DEAD_ENDS)
               : wr_is_connected_by_maze(context);
}

/* Fills in all dead ends outside `masks->retained` but the fraction `dead-ends`. The longest stay,
 * since a short one adds nothing to a map. Keeps `analysis->exits` up to date and clears
 * `*may_have_dead_ends`. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_trim_dead_ends(const wr_level_context *context, wr_cell_masks *masks,
                                     wr_level_analysis *analysis, bool *may_have_dead_ends);

#endif
