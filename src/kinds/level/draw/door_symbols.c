#include "kinds/level/draw/door_symbols.h"

/* In cells. */
static constexpr double JAMB_LENGTH = 0.17;
static constexpr double SHORT_JAMB_LENGTH = 0.08;
static constexpr double LEAF_HALF_DEPTH = 0.17;
static constexpr double KEYHOLE_RADIUS = 0.11;

/* Draws the wall for `length` cells into each end of the opening. */
static void draw_jambs(wr_door_frame door, double length) {
    bool is_plotted = door.frame.context->theme->style == WR_STYLE_PLOTTER;
    double cap_length = is_plotted ? 0 : WR_MIN(door.wall_width / 2, length);
    double inner_end = door.half_width - length + cap_length;
    wr_set_symbol_paint(door.frame, WR_NO_FILL, WR_INK, door.wall_width);
    wr_draw_symbol_line(door.frame, -door.half_width, 0, -inner_end, 0);
    wr_draw_symbol_line(door.frame, inner_end, 0, door.half_width, 0);
}

/* Returns the frame of `door`, moved by `x` along the wall. */
static wr_symbol_frame shift_frame(wr_door_frame door, double x) {
    door.frame.center = wr_get_symbol_point(door.frame, x, 0);
    return door.frame;
}

/* Draws a leaf filled with `fill`, and the wall on both sides of it. */
static void draw_leaf(wr_door_frame door, wr_color_role fill) {
    draw_jambs(door, JAMB_LENGTH);
    wr_set_symbol_paint(door.frame, fill, WR_INK, WR_SYMBOL_LINE_WIDTH);
    wr_draw_symbol_box(door.frame, door.half_width - JAMB_LENGTH, LEAF_HALF_DEPTH);
}

void wr_draw_plain_door(wr_door_frame door) {
    draw_leaf(door, WR_FLOOR);
}

void wr_draw_locked_door(wr_door_frame door) {
    draw_leaf(door, WR_ACCENT);
    wr_set_symbol_paint(door.frame, WR_FLOOR, WR_INK, WR_SYMBOL_LINE_WIDTH / 2);
    wr_draw_circle(door.frame.context, door.frame.center, KEYHOLE_RADIUS);
}

/* Strokes a letter S at the center of `frame`, with a line that is `width` cells wide. */
static void draw_letter_s(wr_symbol_frame frame, wr_color_role stroke, double width) {
    wr_draw_context *context = frame.context;
    wr_set_paint(context, (warren_paint){.stroke = context->theme->colors[stroke], .width = width});
    wr_path_move_to(context, wr_get_symbol_point(frame, 0.19, -0.27));
    wr_path_curve_to(context, wr_get_symbol_point(frame, 0.02, -0.48),
                     wr_get_symbol_point(frame, -0.44, -0.22), frame.center);
    wr_path_curve_to(context, wr_get_symbol_point(frame, 0.44, 0.22),
                     wr_get_symbol_point(frame, -0.02, 0.48),
                     wr_get_symbol_point(frame, -0.19, 0.27));
    wr_path_end(context);
}

void wr_draw_secret_door(wr_door_frame door) {
    wr_set_symbol_paint(door.frame, WR_NO_FILL, WR_INK, door.wall_width);
    wr_draw_symbol_line(door.frame, -door.half_width, 0, door.half_width, 0);
    draw_letter_s(door.frame, WR_FLOOR, 0.17);
    draw_letter_s(door.frame, WR_ACCENT, 0.1);
}

void wr_draw_arch(wr_door_frame door) {
    constexpr double PIER_HALF_WIDTH = 0.12;
    constexpr double PIER_HALF_DEPTH = 0.19;
    constexpr double DASHES_PER_CELL = 4;
    double half_span = door.half_width - 2 * PIER_HALF_WIDTH;
    /* The span is divided into equal parts, of which every second is a dash. */
    int part_count = 2 * (int)(2 * half_span * DASHES_PER_CELL) + 1;
    double part_length = 2 * half_span / part_count;
    for (int sign = -1; sign <= 1; sign += 2) {
        wr_set_symbol_paint(door.frame, WR_NO_FILL, WR_INK, WR_SYMBOL_LINE_WIDTH / 2);
        for (int i = 1; i < part_count; i += 2) {
            double x = i * part_length - half_span;
            double y = sign * PIER_HALF_DEPTH;
            wr_draw_symbol_line(door.frame, x, y, x + part_length, y);
        }
        wr_set_symbol_paint(door.frame, WR_INK, WR_INK, WR_SYMBOL_LINE_WIDTH / 2);
        wr_draw_symbol_box(shift_frame(door, sign * (half_span + PIER_HALF_WIDTH)), PIER_HALF_WIDTH,
                           PIER_HALF_DEPTH);
    }
}

void wr_draw_double_door(wr_door_frame door) {
    draw_jambs(door, SHORT_JAMB_LENGTH);
    wr_set_symbol_paint(door.frame, WR_FLOOR, WR_INK, WR_SYMBOL_LINE_WIDTH);
    wr_draw_symbol_box(door.frame, door.half_width - SHORT_JAMB_LENGTH, LEAF_HALF_DEPTH);
    wr_draw_symbol_line(door.frame, 0, -LEAF_HALF_DEPTH, 0, LEAF_HALF_DEPTH);
}

void wr_draw_portcullis(wr_door_frame door) {
    constexpr double BAR_SPACING = 0.25;
    constexpr double BAR_RADIUS = 0.06;
    wr_set_symbol_paint(door.frame, WR_INK, WR_INK, WR_SYMBOL_LINE_WIDTH / 2);
    for (int i = 1; i * BAR_SPACING < 2 * door.half_width; i++) {
        wr_draw_circle(door.frame.context,
                       wr_get_symbol_point(door.frame, i * BAR_SPACING - door.half_width, 0),
                       BAR_RADIUS);
    }
}

void wr_draw_steps(wr_door_frame door) {
    constexpr int TREAD_COUNT = 3;
    constexpr double TREAD_DEPTH = 0.24;
    wr_set_symbol_paint(door.frame, WR_FLOOR, WR_INK, 0.75 * WR_SYMBOL_LINE_WIDTH);
    wr_draw_symbol_box(door.frame, door.half_width, TREAD_COUNT * TREAD_DEPTH / 2);
    for (int i = 1; i < TREAD_COUNT; i++) {
        double y = (i - TREAD_COUNT / 2.0) * TREAD_DEPTH;
        wr_draw_symbol_line(door.frame, -door.half_width, y, door.half_width, y);
    }
}
