/* Keeps the size of a room whose `width` or `depth` is a plain number. */
#ifndef WR_KINDS_LEVEL_CARVE_FIXED_ROOMS_H
#define WR_KINDS_LEVEL_CARVE_FIXED_ROOMS_H

#include "kinds/level/contents.h"
#include "layout/fixed_size.h"

/* Returns whether the room `element` has a fixed length along either axis. */
static inline bool wr_has_fixed_size(const wr_element *element) {
    return wr_get_fixed_length(element, WR_X) > 0 || wr_get_fixed_length(element, WR_Y) > 0;
}

/* Makes `*shape`, the free box in the region of `room`, have the room's fixed size. If it is too
 * small, the room moves as little as possible within the region's parent. `*shape` becomes empty if
 * it fits nowhere there. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_fit_fixed_room(const wr_level_context *context, const wr_cell_masks *masks,
                                     const wr_pending_room *room, wr_shape *shape);

/* Call when `room`, which has a fixed size, does not fit. Returns true if it may be left out,
 * because a sketch is in its way, or because its leaf is irregular or obstructed by chance.
 * Otherwise reports an error and returns false. */
[[nodiscard]] bool wr_validate_omitted_room(const wr_level_context *context,
                                            const wr_pending_room *room);

#endif
