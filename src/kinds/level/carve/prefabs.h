/* Prefabs (`display: stamp`): rooms whose tiles the recipe or a file gives, in a random
 * orientation. */
#ifndef WR_KINDS_LEVEL_CARVE_PREFABS_H
#define WR_KINDS_LEVEL_CARVE_PREFABS_H

#include "kinds/level/contents.h"

/* Stores in `*stamp`, in temporary memory, the prefab `element` in its orientation, and in
 * `*plain`, in scratch memory, its tiles with floor for its props and terrain. Returns false after
 * reporting an error, such as an invalid pattern. */
[[nodiscard]] bool wr_load_oriented_pattern(wr_layout *layout, const wr_element *element,
                                            wr_carved_stamp *stamp, wr_sketch *plain);

/* Carves the pattern of `room` in the centre of `rect` if it fits there, and stores in `*fits`
 * whether it does. Returns false after reporting an error, such as an invalid pattern. */
[[nodiscard]] bool wr_carve_prefab(const wr_level_context *context, wr_cell_masks *masks,
                                   wr_room_elements *elements, const wr_pending_room *room,
                                   wr_rect rect, bool *fits);

/* Reports that the level cannot be connected, which only the rock of a prefab can cause. The error
 * is located at the last prefab in `rooms`, or at the level if there is none. Returns false. */
[[nodiscard]] bool wr_fail_sealed_prefab(const wr_level_context *context,
                                         const wr_pending_rooms *rooms);

#endif
