/* The pixel art of the Tiled tileset: a dungeon seen from above and slightly from the south. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_TILE_PIXELS_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_TILE_PIXELS_H

#include "base/color.h"
#include "kinds/level/level.h"
#include "kinds/level/output/tiled/tileset.h"

/* The image of one tile, with a palette letter for each pixel; see wr_get_sprite_color. */
typedef struct wr_sprite {
    char rows[WR_TILE_SIZE][WR_TILE_SIZE + 1];
} wr_sprite;

/* Returns the color of a palette `letter`: `#` is outline; `L`, `S`, `s` and `d` are stone, from
 * light to dark; `W` and `w` are wood; `i` is iron; `G` and `g` are gold; `.` is shadow. Any other
 * letter is transparent. */
warren_color wr_get_sprite_color(char letter);

/* Returns pixel (`x`, `y`) of the wall tile whose open neighbors are `open_mask`. */
warren_color wr_get_wall_pixel(unsigned open_mask, int x, int y);

/* Returns pixel (`x`, `y`) of a straight wall that is parallel to `side` and has a hairline crack.
 */
warren_color wr_get_cracked_wall_pixel(wr_side side, int x, int y);

/* Returns pixel (`x`, `y`) of the floor tile with `pattern` and the WR_SHADE_* value `shade`. */
warren_color wr_get_floor_pixel(int pattern, int shade, int x, int y);

/* Returns pixel (`x`, `y`) of the tile of `material`, which repeats seamlessly. */
warren_color wr_get_terrain_pixel(wr_material material, int x, int y);

/* Returns pixel (`x`, `y`) of the planks of a bridge that is crossed along `axis`. */
warren_color wr_get_bridge_pixel(wr_axis axis, int x, int y);

#endif
