#include "render/maze_marks.h"

warren_color wr_get_solution_color(const wr_theme *theme) {
    const warren_color *colors = theme->colors;
    return colors[WR_ACCENT] == colors[WR_INK]
               ? wr_mix_colors(colors[WR_INK], colors[WR_FLOOR], 0.55)
               : colors[WR_ACCENT];
}

void wr_begin_arrows(wr_draw_context *context, double cell_size) {
    const wr_theme *theme = context->theme;
    warren_color color =
        theme->style == WR_STYLE_CLASSIC ? theme->lettering : theme->colors[WR_ACCENT];
    wr_begin_layer(context, "ways");
    wr_set_paint(context, (warren_paint){color, color, 0.04 * cell_size});
}

void wr_draw_arrow(wr_draw_context *context, wr_point center, wr_point direction) {
    wr_point back = wr_add_scaled(center, direction, -0.26), side = wr_rotate_left(direction);
    wr_point points[] = {wr_add_scaled(center, direction, 0.3), wr_add_scaled(back, side, 0.3),
                         wr_add_scaled(center, direction, -0.12), wr_add_scaled(back, side, -0.3)};
    wr_draw_ring(context, points, 4);
}
