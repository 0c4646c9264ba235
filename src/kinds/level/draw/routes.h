/* Draws routes and their end points: the solution, highlighted loops, openings in the border, and
 * the seams and markers of a world. */
#ifndef WR_KINDS_LEVEL_DRAW_ROUTES_H
#define WR_KINDS_LEVEL_DRAW_ROUTES_H

#include "kinds/level/draw/wall_geometry.h"
#include "render/drawable.h"

/* Draws the level's solution path, if it has one. */
void wr_draw_solution(wr_draw_context *context, const wr_wall_geometry *geometry);

/* Draws the level's highlighted loops. */
void wr_draw_loops(wr_draw_context *context, const wr_wall_geometry *geometry);

/* Appends the legend entry for loops, if `level` has any. Returns false if allocation fails. */
[[nodiscard]] bool wr_append_loop_legend(wr_drawable *drawable, const wr_level *level);

/* Draws an outward arrow at each opening in the border. If there are exactly two and
 * `has_neighbors` is false, the first points inward. */
void wr_draw_opening_arrows(wr_draw_context *context, const wr_wall_geometry *geometry,
                            bool has_neighbors);

/* If `map` is a window of a world, draws dotted lines where its levels meet, because each level
 * numbers its rooms separately. */
void wr_draw_seams(wr_draw_context *context, const warren_map *map);

/* Appends the legend entry for seams, if the map has any. Returns false if allocation fails. */
[[nodiscard]] bool wr_append_seam_legend(wr_drawable *drawable);

/* Draws the features of a world overview as start and goal markers. */
void wr_draw_overview_markers(wr_draw_context *context, const wr_wall_geometry *geometry);

/* Appends a legend entry for each marker of the overview `level`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_append_marker_legend(wr_drawable *drawable, const wr_level *level);

#endif
