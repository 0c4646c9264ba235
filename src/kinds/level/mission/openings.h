/* The pass that joins a level from a graph to the openings in its border, as in a world. One tree
 * of passages outside the drawing joins the openings to each other and to the entrance room, so it
 * adds no connection between two rooms. */
#ifndef WR_KINDS_LEVEL_MISSION_OPENINGS_H
#define WR_KINDS_LEVEL_MISSION_OPENINGS_H

#include "kinds/level/masks.h"

/* Returns the free cells that the passages need between the drawing and the border of a level whose
 * walls are `wall_width` cells thick and whose corridors have `corridor_width`. */
static inline int32_t wr_get_opening_margin(int32_t wall_width, int32_t corridor_width) {
    return corridor_width + wall_width;
}

/* Carves the openings and their passages. Returns false after reporting an error, such as an
 * entrance room that its own corridors enclose. */
[[nodiscard]] bool wr_join_mission_openings(const wr_level_context *context, wr_cell_masks *masks);

#endif
