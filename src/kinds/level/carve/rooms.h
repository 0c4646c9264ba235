/* The pass that carves the pending rooms, in the cells that earlier passes and rooms left free. */
#ifndef WR_KINDS_LEVEL_CARVE_ROOMS_H
#define WR_KINDS_LEVEL_CARVE_ROOMS_H

#include "kinds/level/carve/districts.h"

/* Carves each of `districts->pending_rooms` that fits, until rooms cover the fraction `room-share`
 * of the level. The pending rooms may be reordered. Returns false after reporting an error, such as
 * a body that can never produce a room. */
[[nodiscard]] bool wr_carve_rooms(const wr_level_context *context, wr_cell_masks *masks,
                                  wr_districts *districts, wr_room_elements *elements);

#endif
