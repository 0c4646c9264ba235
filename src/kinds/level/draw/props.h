/* Draws props, and lists props and terrain in the legend. */
#ifndef WR_KINDS_LEVEL_DRAW_PROPS_H
#define WR_KINDS_LEVEL_DRAW_PROPS_H

#include "kinds/level/level.h"
#include "render/drawable.h"

/* Draws the props of `level` that are in the window. A hidden one has the accent color. */
void wr_draw_props(wr_draw_context *context, const wr_level *level);

/* Appends a legend entry for each kind of terrain and prop of `level`, and one for bridges. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_append_prop_legend(wr_drawable *drawable, const wr_level *level);

#endif
