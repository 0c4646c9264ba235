/* The pass that starts a thick level from its sketch. */
#ifndef WR_KINDS_LEVEL_CARVE_SKETCH_FLOOR_H
#define WR_KINDS_LEVEL_CARVE_SKETCH_FLOOR_H

#include "kinds/level/contents.h"

/* Carves `context->sketch`. The level is confined to the largest connected area that the sketch's
 * walls leave, and each `?` outside that is added to `masks->solid`. Returns false after reporting
 * an error, such as floor outside that area. */
[[nodiscard]] bool wr_carve_sketch(const wr_level_context *context, wr_cell_masks *masks,
                                   wr_room_elements *elements);

#endif
