/* The Tiled objects of props and terrain. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_PROPS_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_PROPS_H

#include "kinds/level/output/tiled/tiled.h"

/* Fills `tiled->patches`, and appends an object for each patch and each prop. With the user's
 * tileset, a visible prop also gets a tile object. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_prop_and_terrain_objects(wr_tiled_map *tiled);

#endif
