/* Divides the terrain and bridges of a level into rectangles of tiles. */
#ifndef WR_KINDS_LEVEL_OUTPUT_TILED_TERRAIN_PATCHES_H
#define WR_KINDS_LEVEL_OUTPUT_TILED_TERRAIN_PATCHES_H

#include "kinds/level/level.h"

typedef struct wr_terrain_patch {
    wr_rect tiles;
    const wr_terrain *terrain;
    const wr_bridge *bridge; /* NULL for the terrain itself. */
} wr_terrain_patch;

typedef WR_ARRAY(wr_terrain_patch) wr_terrain_patches;

/* Stores in `*patches` disjoint rectangles that cover the terrain and bridges of `level`. In a thin
 * level they include each open tile between cells that are all covered; where terrain meets a
 * bridge, that tile is terrain. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_terrain_patches(const wr_level *level, wr_arena *arena,
                                           wr_terrain_patches *patches);

#endif
