/* The pass that carves a level with a `graph`. It replaces the passes that divide and connect. */
#ifndef WR_KINDS_LEVEL_MISSION_CARVE_H
#define WR_KINDS_LEVEL_MISSION_CARVE_H

#include "kinds/level/contents.h"

/* Carves the rooms and corridors of `context->mission`, and adds its stairs, keys, locked doors and
 * secret doors. Returns false after reporting an error. */
[[nodiscard]] bool wr_carve_mission(const wr_level_context *context, wr_cell_masks *masks,
                                    wr_room_elements *elements);

#endif
