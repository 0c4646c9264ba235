/* The built-in drawing styles: their names and default colours. */
#ifndef WR_MAP_STYLES_H
#define WR_MAP_STYLES_H

#include "map/appearance.h"

/* Stores in `*style` the style called `name`, or fails with a suggestion. */
[[nodiscard]] bool wr_find_style(const char *name, wr_render_style *style, warren_error *error);

/* Returns the colour that `style` uses for `role` unless the recipe overrides it. */
warren_color wr_get_style_color(wr_render_style style, wr_color_role role);

#endif
