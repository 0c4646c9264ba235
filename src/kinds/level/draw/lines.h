/* Draws the floor, walls and grid of a level, limited to the window of the draw context. */
#ifndef WR_KINDS_LEVEL_DRAW_LINES_H
#define WR_KINDS_LEVEL_DRAW_LINES_H

#include "kinds/level/draw/wall_geometry.h"

/* Selects `paint` with its width rounded to whole pixels. Returns the offset that aligns such
 * strokes with the pixel grid. */
wr_point wr_set_pixel_aligned_paint(wr_draw_context *context, warren_paint paint);

/* Draws a segment for each straight run in the edge set `edges`, translated by `offset`. */
void wr_draw_edges(wr_draw_context *context, const wr_bitmap edges[2], wr_point offset);

/* Draws the displaced walls, translated by `offset`: those next to rock if `on_boundary` is true,
 * and the others if not. */
void wr_draw_displaced_walls(wr_draw_context *context, const wr_wall_geometry *geometry,
                             bool on_boundary, wr_point offset);

/* Draws a box for each horizontal and vertical run of `cells`. The boxes overlap, so antialiasing
 * leaves no seams. */
void wr_draw_cells(wr_draw_context *context, const wr_bitmap *cells);

/* Draws the outline of `cells`, a subset of the floor of `geometry`, for the current paint to fill.
 * A bitmap with no words means the whole level. */
void wr_draw_floor(wr_draw_context *context, const wr_wall_geometry *geometry,
                   const wr_bitmap *cells);

/* Draws the grid lines, translated by `offset` and clipped at displaced walls. */
void wr_draw_grid(wr_draw_context *context, const wr_wall_geometry *geometry, wr_point offset);

#endif
