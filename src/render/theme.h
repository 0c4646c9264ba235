/* A style combined with the recipe's own colours and settings. */
#ifndef WR_RENDER_THEME_H
#define WR_RENDER_THEME_H

#include <warren/drawing.h>

#include "map/appearance.h"

constexpr warren_color WR_BLACK = 0x000000ffU;

typedef struct wr_theme {
    wr_render_style style;
    warren_color colors[WR_COLOR_ROLE_COUNT];
    warren_color lettering;          /* The colour of text on the background. */
    const wr_appearance *appearance; /* Never NULL. */
} wr_theme;

/* Initializes `theme` for `map`. `style` names a style that overrides the map's own, or is NULL;
 * an unknown name is an error. */
[[nodiscard]] bool wr_init_theme(wr_theme *theme, const warren_map *map, const char *style,
                                 warren_error *error);

/* Returns the luma of `color`, from 0 to 255, with the weights of Rec. 601. */
double wr_get_luma(warren_color color);

/* Returns the colour of headings among text of `text_color` on `paper_color`: a shade of the accent
 * if that has enough contrast, and otherwise `text_color`. */
warren_color wr_get_heading_color(const wr_theme *theme, warren_color text_color,
                                  warren_color paper_color);

/* Returns `from` interpolated towards `to` by `fraction`. */
warren_color wr_mix_colors(warren_color from, warren_color to, double fraction);

/* Returns `color` with its alpha multiplied by `opacity`. */
static inline warren_color wr_scale_opacity(warren_color color, double opacity) {
    return (color & 0xffffff00U) | (warren_color)((color & 0xff) * opacity);
}

#endif
