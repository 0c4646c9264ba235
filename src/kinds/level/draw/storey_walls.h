/* Draws the floor and the walls of a building, with their windows and chimneys.
 *
 * An outer wall is thickened outwards by drawing it below the floor. A round wall is a ring over
 * the stair-stepped edges of its disc. */
#ifndef WR_KINDS_LEVEL_DRAW_STOREY_WALLS_H
#define WR_KINDS_LEVEL_DRAW_STOREY_WALLS_H

#include "kinds/level/draw/wall_geometry.h"
#include "kinds/level/storey.h"
#include "render/drawable.h"

typedef struct wr_storey_geometry {
    const wr_level *level;
    wr_bitmap indoors;        /* The cells of the rooms. */
    wr_bitmap square_floor;   /* Those that are in no tower. */
    wr_bitmap outer_walls[2]; /* By side: the straight edges between indoors and outdoors. */
    wr_bitmap walls[2];       /* By side: the straight walls that have a room on either side. */
    wr_bitmap grid[2];        /* By side: the edges of indoor cells that have no straight wall. */
} wr_storey_geometry;

/* Returns the geometry of the storey `level` in `arena`, or NULL if allocation fails. */
[[nodiscard]] wr_storey_geometry *wr_build_storey_geometry(const wr_level *level, wr_arena *arena);

/* Draws the chimneys, the outer part of the walls, and the floor. */
void wr_draw_storey_floor(wr_draw_context *context, const wr_storey_geometry *geometry);

/* Draws the walls with a stroke of `wall_width` cells, the windows, and the gaps for doors. */
void wr_draw_storey_walls(wr_draw_context *context, const wr_storey_geometry *geometry,
                          double wall_width);

/* Appends the legend entries for the windows and chimneys of `level`, if it has any. Returns false
 * if allocation fails. */
[[nodiscard]] bool wr_append_storey_legend(wr_drawable *drawable, const wr_level *level);

#endif
