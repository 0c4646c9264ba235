/* Textures of the ink and plotter styles: hatching on rock, and stones in caves. */
#ifndef WR_KINDS_LEVEL_DRAW_HATCH_H
#define WR_KINDS_LEVEL_DRAW_HATCH_H

#include "kinds/level/draw/wall_geometry.h"

/* Hatches the rock next to the floor with the current paint of `context`. `hidden` is NULL, or the
 * geometry of further floor in the same picture; it changes no stroke in a cell of `geometry`. */
void wr_draw_hatching(wr_draw_context *context, const wr_wall_geometry *geometry,
                      const wr_wall_geometry *hidden);

/* Scatters small stones on the floors of caves with the current paint of `context`. */
void wr_draw_cave_stones(wr_draw_context *context, const wr_wall_geometry *geometry);

#endif
