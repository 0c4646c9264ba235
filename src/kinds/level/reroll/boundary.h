/* The passes that confine a reroll to its region and join the result to the fixed cells.
 *
 * The fixed cells are absent while the region is carved, so that its own passages connect all its
 * stubs and no passage outside is left without a continuation. A level without loops gets them back
 * earlier, since they may connect the stubs already. */
#ifndef WR_KINDS_LEVEL_REROLL_BOUNDARY_H
#define WR_KINDS_LEVEL_REROLL_BOUNDARY_H

#include "kinds/level/carve/districts.h"
#include "kinds/level/furnish/analysis.h"
#include "kinds/level/kruskal/connect.h"

/* Finds the fixed cells, discards the sketch and roads that are among them, and masks them against
 * carving. Adds the stairs that cannot move. Returns false after an error. */
[[nodiscard]] bool wr_fix_outside(const wr_level_context *context, wr_cell_masks *masks,
                                  wr_room_elements *elements);

/* Removes from `districts` the pending rooms outside the region. */
void wr_select_rerolled_rooms(const wr_level_context *context, wr_districts *districts);

/* Carves each position that a wide body had across the region's border, so that the stubs are as
 * wide as the corridors and new rooms avoid them. */
void wr_widen_stubs(const wr_level_context *context, wr_cell_masks *masks);

/* Carves the stubs, and restores the fixed cells unless wr_restore_outside is to do that after the
 * passages are dug. Returns false if allocation fails. */
[[nodiscard]] bool wr_carve_stubs(const wr_level_context *context, wr_cell_masks *masks);

/* Connects the passages within the region of a thin level, and bars the fixed walls in `*options`
 * for the run that connects the rest. Returns false if allocation fails. */
[[nodiscard]] bool wr_confine_fill(const wr_level_context *context, const wr_cell_masks *masks,
                                   wr_kruskal_options *options);

/* Restores the fixed cells unless wr_carve_stubs has, rejects a level that is not connected, and
 * replaces the loops that it has lost. Returns false after an error or a rejection. */
[[nodiscard]] bool wr_restore_outside(const wr_level_context *context, wr_cell_masks *masks);

/* Keeps new secret doors from hiding fixed floor, and counts the floor that is hidden already.
 * Returns false after an error. */
[[nodiscard]] bool wr_protect_outside(const wr_level_context *context, wr_level_analysis *analysis);

/* Stores in `*quarters` those of `level` that contain part of the wall inside a loop. Returns false
 * if allocation fails. */
[[nodiscard]] bool wr_find_looped_quarters(const wr_level_context *context, const wr_level *level,
                                           unsigned *quarters);

#endif
