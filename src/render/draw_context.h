/* The state that all drawing goes through. It takes map units, batches shapes of one paint into
 * few draw commands, and culls what is outside the window. A failure is sticky and later
 * commands are dropped, so callers need no checks. */
#ifndef WR_RENDER_DRAW_CONTEXT_H
#define WR_RENDER_DRAW_CONTEXT_H

#include "geometry/point.h"
#include "render/theme.h"

typedef struct wr_draw_context {
    const wr_theme *theme;
    wr_box window;       /* The visible area, in map units. */
    double scale;        /* Page units per map unit. */
    double pixel;        /* The finest detail that the page will show, in map units. */
    double device_pixel; /* The canvas's pixel size in map units; 0 for a vector canvas. */
    bool failed;

    /* The rest is private to src/render/. */
    const warren_canvas *canvas;
    wr_point origin; /* The position of the map's (0, 0) on the page. */
    wr_box page_window;
    double page_pixel;
    bool has_canvas_failed; /* Otherwise a failure is an allocation's. */
    wr_arena arena;
    warren_paint paint;
    WR_ARRAY(uint8_t) verbs;
    WR_ARRAY(wr_point) points;
    const char *tooltip;
    const char *layer;
    size_t layer_suffix;
    size_t layer_number;                /* Appended to each layer's name unless it is 0. */
    size_t subpath_verb, subpath_point; /* The start of the current shape. */
} wr_draw_context;

/* Returns a context that sends to `canvas` what is within `page_window`, with an identity
 * transform. It allocates nothing yet. */
wr_draw_context wr_make_draw_context(const wr_theme *theme, const warren_canvas *canvas,
                                     wr_box page_window, const warren_allocator *allocator);

/* Flushes and frees `context`. Returns false if any allocation or canvas callback failed. */
[[nodiscard]] bool wr_finish_drawing(wr_draw_context *context, warren_error *error);

/* Reports that a canvas or sink failed. Returns false. */
bool wr_report_output_failure(warren_error *error);

/* Maps each later point p to `origin` + p * `scale` on the page. */
void wr_set_transform(wr_draw_context *context, wr_point origin, double scale);

/* Clips later commands to `box`, or ends clipping if it is NULL. Only paper supports it. */
void wr_set_clip(wr_draw_context *context, const wr_box *box);

/* Starts a layer. `name` must be static, unique on the page, and a valid XML id. */
void wr_begin_layer(wr_draw_context *context, const char *name);

/* Sets the paint of later shapes. Those that follow one call may be filled together and then
 * stroked together, so call it again between shapes that overlap. */
void wr_set_paint(wr_draw_context *context, warren_paint paint);

/* Makes the next shape a separate command with the tooltip `text`, which must stay valid until
 * that shape is drawn. */
void wr_set_tooltip(wr_draw_context *context, const char *text);

/* Starts a subpath at `to`. A shape is any number of subpaths followed by wr_path_end; a subpath
 * of opposite winding is a hole. */
void wr_path_move_to(wr_draw_context *context, wr_point to);

/* Extends the subpath by a straight line to `to`. */
void wr_path_line_to(wr_draw_context *context, wr_point to);

/* Extends the subpath by a cubic Bezier curve. */
void wr_path_curve_to(wr_draw_context *context, wr_point first_control, wr_point second_control,
                      wr_point to);

/* Closes the subpath with a line to its start. */
void wr_path_close(wr_draw_context *context);

/* Ends the current shape, and discards it if it is not visible. */
void wr_path_end(wr_draw_context *context);

/* Draws a line between `from` and `to`. Like every wr_draw function for a shape, it makes one
 * complete shape with the current paint. */
void wr_draw_segment(wr_draw_context *context, wr_point from, wr_point to);

/* Draws an open path through `count` `points`. */
void wr_draw_polyline(wr_draw_context *context, const wr_point *points, size_t count);

/* Draws a closed path through `count` `points`. */
void wr_draw_ring(wr_draw_context *context, const wr_point *points, size_t count);

/* Draws the rectangle `box`. */
void wr_draw_box(wr_draw_context *context, wr_box box);

/* Draws a circle of `radius` around `center`. */
void wr_draw_circle(wr_draw_context *context, wr_point center, double radius);

/* Draws the outline of `shape`, holes included. */
void wr_draw_shape(wr_draw_context *context, const wr_shape *shape);

/* Fills a dot and returns true if the canvas is a raster on which a round shape of `radius` is
 * too small to show. Otherwise draws nothing. */
bool wr_try_draw_dot(wr_draw_context *context, wr_point center, double radius);

/* Draws `text`, whose position and size are in map units, if it is visible. */
void wr_draw_text(wr_draw_context *context, warren_text_mark text);

/* Draws `image` stretched to `box`, without smoothing. */
void wr_draw_image(wr_draw_context *context, const warren_image *image, wr_box box);

/* Returns whether `box`, in map units, intersects the window. */
static inline bool wr_is_box_visible(const wr_draw_context *context, wr_box box) {
    return wr_do_boxes_intersect(box, context->window);
}

#endif
