#include "kinds/level/draw/symbol_frame.h"

wr_point wr_get_symbol_point(wr_symbol_frame frame, double x, double y) {
    return wr_add_points(frame.center, wr_rotate_point((wr_point){x, y}, frame.axis));
}

void wr_set_symbol_paint(wr_symbol_frame frame, wr_color_role fill, wr_color_role stroke,
                         double width) {
    const warren_color *colors = frame.context->theme->colors;
    wr_set_paint(frame.context, (warren_paint){.fill = fill == WR_NO_FILL ? 0 : colors[fill],
                                               .stroke = colors[stroke],
                                               .width = width,
                                               .is_sharp = true});
}

void wr_draw_symbol_line(wr_symbol_frame frame, double from_x, double from_y, double to_x,
                         double to_y) {
    wr_draw_segment(frame.context, wr_get_symbol_point(frame, from_x, from_y),
                    wr_get_symbol_point(frame, to_x, to_y));
}

void wr_draw_symbol_box(wr_symbol_frame frame, double half_width, double half_depth) {
    wr_segment diagonal = {wr_get_symbol_point(frame, -half_width, -half_depth),
                           wr_get_symbol_point(frame, half_width, half_depth)};
    wr_draw_box(frame.context, wr_get_segment_bounds(diagonal));
}

wr_symbol_frame wr_begin_legend_symbol(wr_draw_context *context) {
    wr_set_paint(context, (warren_paint){.fill = context->theme->colors[WR_FLOOR]});
    wr_draw_box(context, (wr_box){-0.06, -0.06, 1.06, 1.06});
    return (wr_symbol_frame){.context = context, .center = {0.5, 0.5}, .axis = {1, 0}};
}
