/* The `room-count` of a level. Its splitters make somewhat more leaves than that, the surplus rooms
 * are omitted, and any shortfall is carved in the free cells, so no attempt is ever repeated. */
#ifndef WR_KINDS_LEVEL_CARVE_ROOM_COUNT_H
#define WR_KINDS_LEVEL_CARVE_ROOM_COUNT_H

#include "kinds/level/contents.h"

/* Returns the `room-count` of the level `element`, or 0 if it has none. */
static inline size_t wr_get_requested_room_count(const wr_element *element) {
    return (size_t)wr_get_integer(element, WR_P_ROOM_COUNT);
}

/* Returns the width and height of a level that suits `room_count` rooms. */
wr_cell wr_get_size_for_rooms(const wr_element *element, size_t room_count);

/* Returns the leaves per cell that the splitters of `level`, made from `element`, must aim for, or
 * 0 if it has no `room-count`. */
double wr_get_leaf_density(const wr_element *element, const wr_level *level);

/* Sorts `rooms` at random for carving until the level has its count, but so that the largest is
 * needed. The prefabs among those that are needed come first, since one can add several rooms.
 * Returns false if allocation fails. */
[[nodiscard]] bool wr_shuffle_pending_rooms(const wr_level_context *context,
                                            wr_pending_rooms *rooms);

/* Carves plain rooms in free cells, with the elements of `rooms`, until the level has `room_count`.
 * Returns false after an error, as when they do not fit or the level already has too many. */
[[nodiscard]] bool wr_complete_room_count(const wr_level_context *context, wr_cell_masks *masks,
                                          wr_room_elements *elements, const wr_pending_rooms *rooms,
                                          size_t room_count);

#endif
