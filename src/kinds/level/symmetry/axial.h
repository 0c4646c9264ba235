/* What lies on the line of a mirror, and so is its own twin: axial rooms, and stairs. */
#ifndef WR_KINDS_LEVEL_SYMMETRY_AXIAL_H
#define WR_KINDS_LEVEL_SYMMETRY_AXIAL_H

#include "kinds/level/contents.h"
#include "kinds/level/symmetry/mirror.h"

/* Returns the mirror that contains the region of `room`, or NULL. */
const wr_mirror *wr_find_room_mirror(const wr_level_context *context, const wr_cell_masks *masks,
                                     const wr_pending_room *room);

/* Returns whether `room` is no prefab and its leaf touches the line of a mirror. */
bool wr_is_axial_room(const wr_level_context *context, const wr_cell_masks *masks,
                      const wr_pending_room *room);

/* Moves to the front of `rooms` the axial rooms of a level of `room_count` rooms, and returns their
 * number. It has the parity of `room_count` if possible, so that the other rooms form pairs. */
size_t wr_select_axial_rooms(const wr_level_context *context, const wr_cell_masks *masks,
                             wr_pending_rooms *rooms, size_t room_count);

/* Stores in `*shape` the floor of the axial `room`, centered on its mirror, or an empty shape if it
 * does not fit there. Returns false after reporting an error. */
[[nodiscard]] bool wr_compute_axial_shape(const wr_level_context *context,
                                          const wr_cell_masks *masks, const wr_pending_room *room,
                                          wr_shape *shape);

/* Adds the stairs that a symmetric level needs at the two ends of its row of axial rooms. Any for
 * which there is no such room are left to the stairs pass. Returns false if allocation fails. */
[[nodiscard]] bool wr_place_axial_stairs(const wr_level_context *context, wr_cell_masks *masks);

#endif
