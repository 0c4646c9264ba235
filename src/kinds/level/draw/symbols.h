/* Positions the symbols of a level's doors and features. The rows of their types draw them. */
#ifndef WR_KINDS_LEVEL_DRAW_SYMBOLS_H
#define WR_KINDS_LEVEL_DRAW_SYMBOLS_H

#include "kinds/level/draw/wall_geometry.h"
#include "render/drawable.h"

/* Draws the doors in the window of `context`, in walls that are `wall_width` cells wide. */
void wr_draw_doors(wr_draw_context *context, const wr_wall_geometry *geometry, double wall_width);

/* Draws the features in the window of `context`. */
void wr_draw_features(wr_draw_context *context, const wr_wall_geometry *geometry);

/* Draws the lock number beside each locked door and each key. Draws nothing if the level has only
 * one lock. */
void wr_draw_lock_numbers(wr_draw_context *context, const wr_wall_geometry *geometry);

/* Appends to the legend of `drawable` an entry for each door type and feature type that occurs in
 * `level`. Returns false if allocation fails. */
[[nodiscard]] bool wr_append_symbol_legend(wr_drawable *drawable, const wr_level *level);

#endif
