/* Draws the stairs up of a map's first level as an entrance: steps that lead in through the wall,
 * between two posts, with an arrow outside. */
#ifndef WR_KINDS_LEVEL_DRAW_ENTRANCE_H
#define WR_KINDS_LEVEL_DRAW_ENTRANCE_H

#include "kinds/level/draw/wall_geometry.h"
#include "render/drawable.h"

/* Draws the entrance of `drawable`, whose level is that of `geometry`, over the stairs and the
 * wall. Draws nothing unless it has one and the rock outside has space for it. */
void wr_draw_entrance(wr_draw_context *context, const wr_drawable *drawable,
                      const wr_wall_geometry *geometry, double wall_width);

/* Replaces the entry for stairs up in the legend of `drawable` if wr_draw_entrance covers the only
 * ones of `level`. */
void wr_update_entrance_legend(wr_drawable *drawable, const wr_level *level);

#endif
