/* The pixel art of the door types in the Tiled tileset. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_DOOR_SPRITES_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_DOOR_SPRITES_H

#include "kinds/level/output/tiled/tile_pixels.h"

/* Each function returns pixel (`x`, `y`) of the tile of a door that is parallel to `side`. */
warren_color wr_get_plain_door_pixel(wr_side side, int x, int y);
warren_color wr_get_locked_door_pixel(wr_side side, int x, int y);
warren_color wr_get_arch_pixel(wr_side side, int x, int y);
warren_color wr_get_double_door_pixel(wr_side side, int x, int y);
warren_color wr_get_portcullis_pixel(wr_side side, int x, int y);
warren_color wr_get_steps_pixel(wr_side side, int x, int y);

#endif
