/* Drawing primitives in the local coordinate frame of a door's or a feature's symbol. */
#ifndef WR_KINDS_LEVEL_DRAW_SYMBOL_FRAME_H
#define WR_KINDS_LEVEL_DRAW_SYMBOL_FRAME_H

#include "render/draw_context.h"

/* The position and rotation of a symbol. One local unit is one cell. */
typedef struct wr_symbol_frame {
    wr_draw_context *context;
    wr_point center; /* The local origin. */
    wr_point axis;   /* The unit vector of the local x axis. */
} wr_symbol_frame;

/* The default stroke width of a symbol, in cells. */
constexpr double WR_SYMBOL_LINE_WIDTH = 0.07;

/* The `fill` argument of wr_set_symbol_paint that leaves shapes unfilled. */
constexpr wr_color_role WR_NO_FILL = WR_COLOR_ROLE_COUNT;

/* Converts the local point (`x`, `y`) of `frame` to level coordinates. */
wr_point wr_get_symbol_point(wr_symbol_frame frame, double x, double y);

/* Selects a paint with sharp corners, the theme's colors for `fill` and `stroke`, and a stroke that
 * is `width` cells wide. */
void wr_set_symbol_paint(wr_symbol_frame frame, wr_color_role fill, wr_color_role stroke,
                         double width);

/* Draws a segment between two local points of `frame`. */
void wr_draw_symbol_line(wr_symbol_frame frame, double from_x, double from_y, double to_x,
                         double to_y);

/* Draws a box centered on `frame`, whose axis must be horizontal or vertical. */
void wr_draw_symbol_box(wr_symbol_frame frame, double half_width, double half_depth);

/* Fills the unit square of a legend entry with the floor color, and returns an unrotated frame at
 * its center. */
wr_symbol_frame wr_begin_legend_symbol(wr_draw_context *context);

#endif
