#include "render/draw_context.h"

#include "geometry/cells.h"
#include "render/font.h"

/* A path ends with the shape that takes it past this many points. Rasterizers slow down on long
 * paths, and XML parsers reject huge attributes. */
constexpr size_t MAX_POINTS_PER_PATH = 1024;

wr_draw_context wr_make_draw_context(const wr_theme *theme, const warren_canvas *canvas,
                                     wr_box page_window, const warren_allocator *allocator) {
    wr_draw_context context = {.theme = theme,
                               .window = page_window,
                               .scale = 1,
                               .pixel = 1,
                               .page_pixel = 1,
                               .canvas = canvas,
                               .page_window = page_window,
                               .arena = wr_make_arena(allocator)};
    return context;
}

/* Records a failure of the canvas unless `accepted`. */
static void record_status(wr_draw_context *context, bool accepted) {
    context->failed |= !accepted;
    context->has_canvas_failed |= !accepted;
}

/* Sends the pending layer's name to the canvas. That waits for the layer's first command, so
 * that no layer is empty. */
static void begin_pending_layer(wr_draw_context *context) {
    if (context->layer && context->canvas->layer && !context->failed) {
        char name[64 + WR_MAX_NUMBER_LENGTH];
        size_t length = WR_MIN(strlen(context->layer), 62);
        char *end = (char *)memcpy(name, context->layer, length) + length;
        if (context->layer_suffix) {
            *end++ = '-';
            end = wr_append_integer(end, (int64_t)context->layer_suffix);
        }
        *end = '\0';
        record_status(context, context->canvas->layer(context->canvas->user, name));
    }
    context->layer = NULL;
}

/* Sends the batched shapes to the canvas as one path. */
static void flush_path(wr_draw_context *context) {
    if (context->verbs.count > 0 &&
        (context->paint.fill || context->paint.stroke || context->tooltip)) {
        warren_path_mark mark = {context->paint,       context->verbs.items,  context->points.items,
                                 context->verbs.count, context->points.count, context->tooltip};
        begin_pending_layer(context);
        record_status(context,
                      context->failed || context->canvas->path(context->canvas->user, &mark));
    }
    context->verbs.count = context->points.count = context->subpath_verb = context->subpath_point =
        0;
}

bool wr_report_output_failure(warren_error *error) {
    return wr_fail(error, WARREN_ERROR_OUTPUT, "the image could not be written");
}

bool wr_finish_drawing(wr_draw_context *context, warren_error *error) {
    flush_path(context);
    wr_arena_free(&context->arena);
    return context->has_canvas_failed ? wr_report_output_failure(error) : !context->failed;
}

static wr_point to_page_point(const wr_draw_context *context, wr_point point) {
    return (wr_point){context->origin.x + point.x * context->scale,
                      context->origin.y + point.y * context->scale};
}

static wr_box to_page_box(const wr_draw_context *context, wr_box box) {
    wr_point low = to_page_point(context, (wr_point){box.left, box.top});
    wr_point high = to_page_point(context, (wr_point){box.right, box.bottom});
    return (wr_box){low.x, low.y, high.x, high.y};
}

void wr_set_transform(wr_draw_context *context, wr_point origin, double scale) {
    wr_box window_box = context->page_window;
    context->origin = origin;
    context->scale = scale;
    context->pixel = context->page_pixel / scale;
    context->device_pixel = context->canvas->pixel / scale;
    context->window =
        (wr_box){(window_box.left - origin.x) / scale, (window_box.top - origin.y) / scale,
                 (window_box.right - origin.x) / scale, (window_box.bottom - origin.y) / scale};
}

void wr_set_clip(wr_draw_context *context, const wr_box *box) {
    flush_path(context);
    wr_box page_box = box ? to_page_box(context, *box) : (wr_box){0};
    record_status(context, context->failed || context->canvas->clip(context->canvas->user,
                                                                    box ? &page_box : NULL));
}

void wr_begin_layer(wr_draw_context *context, const char *name) {
    flush_path(context);
    context->layer_suffix = context->layer_number;
    context->layer = name;
}

void wr_set_paint(wr_draw_context *context, warren_paint paint) {
    flush_path(context);
    paint.width *= context->scale;
    paint.fill = paint.fill & 0xff ? paint.fill : 0;
    paint.stroke = paint.stroke & 0xff && paint.width > 0 ? paint.stroke : 0;
    context->paint = paint;
}

void wr_set_tooltip(wr_draw_context *context, const char *text) {
    flush_path(context);
    context->tooltip = text;
}

static void add_verb(wr_draw_context *context, warren_verb verb) {
    context->failed |= !WR_PUSH(&context->arena, &context->verbs, (uint8_t)verb);
}

static void add_point(wr_draw_context *context, wr_point point) {
    context->failed |= !WR_PUSH(&context->arena, &context->points, to_page_point(context, point));
}

void wr_path_move_to(wr_draw_context *context, wr_point to) {
    add_verb(context, WARREN_VERB_MOVE);
    add_point(context, to);
}

void wr_path_line_to(wr_draw_context *context, wr_point to) {
    add_verb(context, WARREN_VERB_LINE);
    add_point(context, to);
}

void wr_path_curve_to(wr_draw_context *context, wr_point first_control, wr_point second_control,
                      wr_point to) {
    add_verb(context, WARREN_VERB_CURVE);
    add_point(context, first_control);
    add_point(context, second_control);
    add_point(context, to);
}

void wr_path_close(wr_draw_context *context) {
    add_verb(context, WARREN_VERB_CLOSE);
}

/* Returns whether the bounds of the current shape, widened for its stroke, intersect the window. */
static bool is_current_shape_visible(const wr_draw_context *context) {
    double margin = 2 * context->paint.width + 1;
    wr_box window_box = context->page_window;
    bool left = false, right = false, above = false, below = false;
    for (size_t i = context->subpath_point; i < context->points.count; i++) {
        wr_point point = context->points.items[i];
        left |= point.x <= window_box.right + margin;
        right |= point.x >= window_box.left - margin;
        above |= point.y <= window_box.bottom + margin;
        below |= point.y >= window_box.top - margin;
        if (left && right && above && below) {
            return true;
        }
    }
    return false;
}

void wr_path_end(wr_draw_context *context) {
    if (!is_current_shape_visible(context)) {
        context->verbs.count = context->subpath_verb;
        context->points.count = context->subpath_point;
    }
    context->subpath_verb = context->verbs.count;
    context->subpath_point = context->points.count;
    if (context->tooltip || context->points.count >= MAX_POINTS_PER_PATH) {
        flush_path(context);
    }
    context->tooltip = NULL;
}

/* Adds a subpath through `count` `points`. */
static void add_polyline(wr_draw_context *context, const wr_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_verb(context, i == 0 ? WARREN_VERB_MOVE : WARREN_VERB_LINE);
        add_point(context, points[i]);
    }
}

void wr_draw_segment(wr_draw_context *context, wr_point from, wr_point to) {
    wr_draw_polyline(context, (wr_point[]){from, to}, 2);
}

void wr_draw_polyline(wr_draw_context *context, const wr_point *points, size_t count) {
    add_polyline(context, points, count);
    wr_path_end(context);
}

void wr_draw_ring(wr_draw_context *context, const wr_point *points, size_t count) {
    add_polyline(context, points, count);
    wr_path_close(context);
    wr_path_end(context);
}

void wr_draw_box(wr_draw_context *context, wr_box box) {
    wr_point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    wr_draw_ring(context, corners, 4);
}

void wr_draw_circle(wr_draw_context *context, wr_point center, double radius) {
    const double handle = 0.5523; /* Makes a cubic curve pass through the middle of its arc. */
    wr_point from = {radius, 0};
    wr_path_move_to(context, (wr_point){center.x + radius, center.y});
    for (int quarter = 0; quarter < 4; quarter++) {
        wr_point to = {-from.y, from.x};
        wr_path_curve_to(
            context,
            (wr_point){center.x + from.x + to.x * handle, center.y + from.y + to.y * handle},
            (wr_point){center.x + to.x + from.x * handle, center.y + to.y + from.y * handle},
            (wr_point){center.x + to.x, center.y + to.y});
        from = to;
    }
    wr_path_close(context);
    wr_path_end(context);
}

bool wr_try_draw_dot(wr_draw_context *context, wr_point center, double radius) {
    if (radius >= WARREN_LARGEST_DOT * context->device_pixel) {
        return false;
    }
    begin_pending_layer(context);
    record_status(context,
                  context->failed ||
                      context->canvas->dot(context->canvas->user, to_page_point(context, center),
                                           radius * context->scale, context->paint.fill));
    return true;
}

void wr_draw_shape(wr_draw_context *context, const wr_shape *shape) {
    wr_arena scratch = wr_make_arena(&context->arena.allocator);
    wr_shape traced = *shape;
    if (shape->cells && !wr_trace_outline(&(wr_workspace){&scratch, &scratch}, shape, &traced)) {
        context->failed = true;
    }
    wr_box_outline box_outline;
    const wr_polygon *outline = wr_get_outline(&traced, &box_outline);
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        add_polyline(context, outline->rings[i].points, outline->rings[i].count);
        wr_path_close(context);
    }
    wr_path_end(context);
    wr_arena_free(&scratch);
}

void wr_draw_text(wr_draw_context *context, warren_text_mark text) {
    double margin = wr_measure_text_width(text.text, strlen(text.text), text.font) + text.font.size;
    double vertical_margin = text.angle == 0 ? 2 * text.font.size : margin;
    wr_point at = text.at;
    if (!wr_is_box_visible(context, (wr_box){at.x - margin, at.y - vertical_margin, at.x + margin,
                                             at.y + vertical_margin})) {
        return;
    }
    flush_path(context);
    begin_pending_layer(context);
    text.at = to_page_point(context, at);
    text.font.size *= context->scale;
    record_status(context, context->failed || context->canvas->text(context->canvas->user, &text));
}

void wr_draw_image(wr_draw_context *context, const warren_image *image, wr_box box) {
    flush_path(context);
    begin_pending_layer(context);
    record_status(context, context->failed || context->canvas->image(context->canvas->user, image,
                                                                     to_page_box(context, box)));
}
