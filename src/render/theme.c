#include "render/theme.h"

#include "base/text.h"
#include "map/styles.h"

double wr_get_luma(warren_color color) {
    return 0.299 * (color >> 24) + 0.587 * (color >> 16 & 0xff) + 0.114 * (color >> 8 & 0xff);
}

bool wr_init_theme(wr_theme *theme, const warren_map *map, const char *style, warren_error *error) {
    static const wr_appearance default_look = {0};
    const wr_appearance *appearance = map->appearance ? map->appearance : &default_look;
    *theme = (wr_theme){.style = appearance->style, .appearance = appearance};
    if (style && !wr_find_style(style, &theme->style, error)) {
        return false;
    }
    warren_color *colors = theme->colors;
    for (int role = 0; role < WR_COLOR_ROLE_COUNT; role++) {
        colors[role] = appearance->has_color[role]
                           ? appearance->colors[role]
                           : wr_get_style_color(theme->style, (wr_color_role)role);
    }
    double paper = wr_get_luma(colors[WR_PAPER]);
    bool has_ink_contrast =
        fabs(wr_get_luma(colors[WR_INK]) - paper) >= fabs(wr_get_luma(colors[WR_FLOOR]) - paper);
    theme->lettering = colors[has_ink_contrast ? WR_INK : WR_FLOOR];
    if (appearance->has_color[WR_PAPER] && !appearance->has_color[WR_ROCK]) {
        /* Hatching needs a ground that it shows on, even if the paper is as dark as the ink. */
        double shade = theme->style == WR_STYLE_CLASSIC ? 0 : has_ink_contrast ? 0.11 : 0.4;
        colors[WR_ROCK] = wr_mix_colors(colors[WR_PAPER], theme->lettering, shade);
    }
    if ((appearance->has_color[WR_FLOOR] || appearance->has_color[WR_INK]) &&
        !appearance->has_color[WR_GRID]) {
        colors[WR_GRID] = wr_mix_colors(colors[WR_FLOOR], colors[WR_INK], 0.3);
    }
    return true;
}

warren_color wr_get_heading_color(const wr_theme *theme, warren_color text_color,
                                  warren_color paper_color) {
    constexpr double MIN_LUMA_DIFFERENCE = 120;
    warren_color color = theme->style == WR_STYLE_PLOTTER
                             ? theme->colors[WR_ACCENT]
                             : wr_mix_colors(theme->colors[WR_ACCENT], text_color, 0.25);
    return fabs(wr_get_luma(color) - wr_get_luma(paper_color)) >= MIN_LUMA_DIFFERENCE ? color
                                                                                      : text_color;
}

warren_color wr_mix_colors(warren_color from, warren_color to, double fraction) {
    warren_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        mixed |= (warren_color)round(wr_lerp(from >> shift & 0xff, to >> shift & 0xff, fraction))
                 << shift;
    }
    return mixed;
}
