/* Carves the twins of rooms. */
#ifndef WR_KINDS_LEVEL_SYMMETRY_TWINS_H
#define WR_KINDS_LEVEL_SYMMETRY_TWINS_H

#include "kinds/level/contents.h"
#include "kinds/level/symmetry/mirror.h"

/* Returns the mirror in which a room that is about to be carved in `rect` gets a twin, or NULL if
 * it is in none, the twin's cells are less free than its own, or `room-count` leaves no second
 * room.
 */
const wr_mirror *wr_find_twin_mirror(const wr_level_context *context, const wr_cell_masks *masks,
                                     wr_rect rect);

/* Returns a copy of `room` for its twin, with a seed of its own and no region, or NULL if
 * allocation fails. */
[[nodiscard]] const wr_pending_room *wr_make_twin_room(const wr_level_context *context,
                                                       const wr_pending_room *room);

/* Carves the twin in `mirror` of the level's last room, which is that of `room`, with the twins of
 * the pillars from index `first_feature` on. Returns false if allocation fails. */
[[nodiscard]] bool wr_carve_twin_room(const wr_level_context *context, wr_cell_masks *masks,
                                      wr_room_elements *elements, const wr_mirror *mirror,
                                      const wr_pending_room *room, size_t first_feature);

#endif
