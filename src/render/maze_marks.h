/* The marks that mazes have on any kind of cells: arrows at the ends, and the solution. */
#ifndef WR_RENDER_MAZE_MARKS_H
#define WR_RENDER_MAZE_MARKS_H

#include "render/draw_context.h"

/* Returns the color of a solution, which differs from that of the walls in every style. */
warren_color wr_get_solution_color(const wr_theme *theme);

/* Starts the layer of arrows, and selects their paint for cells of `cell_size`. */
void wr_begin_arrows(wr_draw_context *context, double cell_size);

/* Draws an arrowhead at `center` that points along `direction`. With a unit vector, it fits in a
 * unit cell. */
void wr_draw_arrow(wr_draw_context *context, wr_point center, wr_point direction);

#endif
