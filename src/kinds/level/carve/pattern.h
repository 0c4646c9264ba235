/* Copies a hand-authored pattern of tiles, a sketch or a prefab, into a level. */
#ifndef WR_KINDS_LEVEL_CARVE_PATTERN_H
#define WR_KINDS_LEVEL_CARVE_PATTERN_H

#include "kinds/level/contents.h"

/* Carves the floor, rock, doors and features of `pattern` with its top left at `origin`, and adds
 * its rooms with the element and region of `owner`. Returns false if allocation fails or the budget
 * is exhausted. */
[[nodiscard]] bool wr_carve_pattern(const wr_level_context *context, wr_cell_masks *masks,
                                    wr_room_elements *elements, const wr_sketch *pattern,
                                    wr_cell origin, const wr_pending_room *owner);

/* Like wr_carve_pattern, but adds no room. `element` is the location of an error. */
[[nodiscard]] bool wr_carve_pattern_tiles(const wr_level_context *context, wr_cell_masks *masks,
                                          const wr_sketch *pattern, wr_cell origin,
                                          const wr_element *element);

#endif
