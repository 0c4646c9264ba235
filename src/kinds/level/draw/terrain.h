/* Draws terrain and bridges. */
#ifndef WR_KINDS_LEVEL_DRAW_TERRAIN_H
#define WR_KINDS_LEVEL_DRAW_TERRAIN_H

#include "kinds/level/draw/banks.h"

/* Draws `body` in the style of its material. Unless `has_details`, it is only filled and
 * outlined. */
void wr_draw_terrain_body(wr_draw_context *context, const wr_terrain_body *body, bool has_details);

/* Draws the deck, planks and rails of `bridge`. */
void wr_draw_bridge(wr_draw_context *context, const wr_bridge *bridge);

/* Draws a sample of `terrain` in the unit square. */
void wr_draw_terrain_sample(wr_draw_context *context, const wr_terrain *terrain);

#endif
