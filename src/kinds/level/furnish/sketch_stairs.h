/* Stairs for a level with a sketch, where little or none of the floor may be generated. */
#ifndef WR_KINDS_LEVEL_FURNISH_SKETCH_STAIRS_H
#define WR_KINDS_LEVEL_FURNISH_SKETCH_STAIRS_H

#include "kinds/level/furnish/analysis.h"

/* Returns whether `cell` is floor that is not fixed by the sketch, occupied or hidden. */
static inline bool wr_can_hold_stairs(const wr_level_context *context, const wr_cell_masks *masks,
                                      const wr_level_analysis *analysis, wr_cell cell) {
    const wr_level *level = context->level;
    return wr_is_cell_set(&level->floor, cell) && !wr_is_fixed_by_sketch(context, cell) &&
           !wr_is_cell_occupied(level, masks, cell) &&
           !wr_is_cell_hidden(analysis, wr_get_cell_index(level, cell));
}

/* Makes sure that some visible floor is on a `?` and unoccupied, by carving a one-tile alcove if
 * there is none and one fits. Call it before `analysis->exits` is computed. */
void wr_reserve_stairs_cell(const wr_level_context *context, const wr_cell_masks *masks,
                            wr_level_analysis *analysis);

/* Adds stairs of `kind` in the room that is farthest from the floor cell `start`, or on the
 * farthest floor if `start` is in the only room. They go on generated floor or in a new alcove if
 * possible, and otherwise on the sketch's floor. Adds nothing if all visible floor is occupied.
 * Resets `analysis->exits`. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_distant_stairs(const wr_level_context *context, wr_cell_masks *masks,
                                         wr_level_analysis *analysis, wr_cell start,
                                         wr_feature_kind kind);

#endif
