/* Rasterizing a drawing's paths. A map is very many shapes of a few pixels each, and general
 * libraries spend far longer on the set-up for one than on painting it. */
#include "base/error.h"
#include "render/drawing.h"
#include "render/raster/nonzero.h"
#include "render/raster/quad.h"

/* The maximum distance of a curve from its chords, in pixels, before the outward bias. */
constexpr double FLATNESS = 0.25;

/* A curve whose second differences are below this many pixels is one chord. */
constexpr double MIN_CURVATURE = 0.08;

typedef struct rasterizer {
    const warren_raster *raster;
    const warren_canvas *rest;
    wr_point window_origin, scale; /* The transform from page units to pixels. */
    wr_arena arena;
    wr_coverage coverage;
    wr_stroker stroker;
    WR_ARRAY(wr_point) points; /* Of the current path's polylines. */
    WR_ARRAY(wr_polyline) polylines;
    bool is_in_text; /* The paths are the outlines of glyphs. */
    bool is_out_of_memory;
} rasterizer;

static wr_point to_pixels(const rasterizer *state, wr_point point) {
    return (wr_point){(point.x - state->window_origin.x) * state->scale.x,
                      (point.y - state->window_origin.y) * state->scale.y};
}

/* Returns whether `a` and `b` are too close for the segment between them to have a direction. */
static bool are_coincident(wr_point a, wr_point b) {
    return wr_get_squared_distance(a, b) < 1e-12;
}

/* Appends `point` to `polyline` unless it repeats the last. Returns false if allocation fails. */
[[nodiscard]] static inline bool add_point(rasterizer *state, wr_polyline *polyline,
                                           wr_point point) {
    if (polyline->count > 0 &&
        are_coincident(point, state->points.items[state->points.count - 1])) {
        return true;
    }
    polyline->count++;
    return WR_PUSH(&state->arena, &state->points, point);
}

/* Appends chords for the cubic curve with the three `controls`; their count is by Wang's bound.
 * Chords cut inside a curve, which would shrink a small disc, so their ends are biased outwards
 * enough to preserve the area. */
[[nodiscard]] static bool add_curve(rasterizer *state, wr_polyline *polyline,
                                    const wr_point *controls) {
    constexpr int MAX_CHORD_COUNT = 512;
    wr_point from = state->points.items[state->points.count - 1];
    wr_point first = to_pixels(state, controls[0]), second = to_pixels(state, controls[1]);
    wr_point to = to_pixels(state, controls[2]);
    wr_point start = wr_subtract_points(first, from), middle = wr_subtract_points(second, first);
    wr_point first_difference = wr_subtract_points(middle, start),
             second_difference = wr_subtract_points(wr_subtract_points(to, second), middle);
    wr_point third_difference = wr_subtract_points(second_difference, first_difference);
    double max_curvature = sqrt(WR_MAX(wr_dot(first_difference, first_difference),
                                       wr_dot(second_difference, second_difference)));
    if (max_curvature < MIN_CURVATURE) {
        return add_point(state, polyline, to);
    }
    int count = (int)wr_clamp(sqrt(0.75 / FLATNESS * max_curvature) + 0.5, 2, MAX_CHORD_COUNT);
    double step = 1.0 / count, outward_bias = -0.5 * step / (count - 1);
    bool ok = true;
    for (int i = 1; ok && i < count; i++) {
        double t = i * step;
        wr_point point = wr_add_scaled(from, start, 3 * t);
        point = wr_add_scaled(point, first_difference, 3 * t * t + outward_bias);
        ok = add_point(state, polyline,
                       wr_add_scaled(point, third_difference, t * (t * t + outward_bias)));
    }
    return ok && add_point(state, polyline, to);
}

/* Marks `polyline` as closed, and drops its last point if that repeats the first. */
static void close_polyline(rasterizer *state, wr_polyline *polyline) {
    const wr_point *end = state->points.items + state->points.count;
    if (polyline->count > 1 && are_coincident(end[-1], *(end - polyline->count))) {
        polyline->count--;
        state->points.count--;
    }
    polyline->is_closed = true;
}

/* Converts `path`, each subpath of which starts with a move, to `state->polylines`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool flatten_path(rasterizer *state, const warren_path_mark *path) {
    const wr_point *next_point = path->points;
    state->points.count = state->polylines.count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < path->verb_count; i++) {
        warren_verb verb = path->verbs[i];
        if (verb == WARREN_VERB_MOVE &&
            !WR_PUSH(&state->arena, &state->polylines, (wr_polyline){0})) {
            return false;
        }
        wr_polyline *polyline = &state->polylines.items[state->polylines.count - 1];
        if (verb == WARREN_VERB_CLOSE) {
            close_polyline(state, polyline);
        } else if (verb == WARREN_VERB_CURVE) {
            ok = add_curve(state, polyline, next_point);
            next_point += 3;
        } else {
            ok = add_point(state, polyline, to_pixels(state, *next_point++));
        }
    }
    for (size_t i = 0, first = 0; ok && i < state->polylines.count; i++) {
        state->polylines.items[i].points = state->points.items + first;
        first += state->polylines.items[i].count;
    }
    return ok;
}

/* Returns the width of the stroke of `paint` in pixels. */
static double get_stroke_width(const rasterizer *state, warren_paint paint) {
    return paint.width * (state->scale.x + state->scale.y) / 2;
}

/* Paints those of the polylines that wr_try_paint_quad accepts, and removes them. */
static void paint_quads(rasterizer *state, warren_paint paint) {
    const wr_quad_paint quad_paint = {wr_pack_color(state->raster, paint.fill),
                                      wr_pack_color(state->raster, paint.stroke),
                                      get_stroke_width(state, paint)};
    if (paint.stroke && quad_paint.width > WR_MAX_JOINED_HAIRLINE_WIDTH) {
        return;
    }
    size_t remaining_count = 0;
    for (size_t i = 0; i < state->polylines.count; i++) {
        if (!wr_try_paint_quad(state->raster, state->polylines.items[i], &quad_paint)) {
            state->polylines.items[remaining_count++] = state->polylines.items[i];
        }
    }
    state->polylines.count = remaining_count;
}

/* Returns false if allocation fails. */
[[nodiscard]] static bool fill_polylines(rasterizer *state, warren_color color) {
    const wr_polyline *rings = state->polylines.items;
    size_t count = state->polylines.count;
    if (state->is_in_text && !wr_add_nonzero_area(&state->coverage, rings, count, &state->arena)) {
        return false;
    }
    for (size_t i = 0; !state->is_in_text && i < count; i++) {
        wr_coverage_add_ring(&state->coverage, rings[i].points, rings[i].count);
    }
    wr_coverage_paint(&state->coverage, wr_pack_color(state->raster, color));
    return true;
}

static void stroke_polylines(rasterizer *state, warren_paint paint) {
    wr_packed_color packed_color = wr_pack_color(state->raster, paint.stroke);
    double width = get_stroke_width(state, paint);
    wr_set_stroke_style(&state->stroker, width, paint.is_sharp);
    for (size_t i = 0; i < state->polylines.count; i++) {
        if (wr_is_hairline(state->polylines.items[i], width)) {
            wr_paint_hairline(state->raster, state->polylines.items[i], width, packed_color);
        } else {
            wr_stroke_polyline(&state->stroker, state->polylines.items[i]);
        }
    }
    wr_coverage_paint(&state->coverage, packed_color);
}

/* The canvas callback that fills and strokes `path`. */
static bool paint_path(void *user, const warren_path_mark *path) {
    rasterizer *state = user;
    bool ok = flatten_path(state, path);
    if (ok && path->paint.is_disjoint) {
        paint_quads(state, path->paint);
    }
    ok = ok && (!path->paint.fill || fill_polylines(state, path->paint.fill));
    if (ok && path->paint.stroke) {
        stroke_polylines(state, path->paint);
    }
    state->is_out_of_memory = !ok || state->stroker.failed;
    return !state->is_out_of_memory;
}

static bool paint_dot(void *user, warren_point center, double radius, warren_color color) {
    const rasterizer *state = user;
    wr_paint_dot(state->raster, to_pixels(state, center), radius * state->scale.x,
                 wr_pack_color(state->raster, color));
    return true;
}

static bool forward_text(void *user, const warren_text_mark *text) {
    rasterizer *state = user;
    const warren_canvas *rest = state->rest;
    if (!rest || !rest->outline_text) {
        return !rest || rest->text(rest->user, text);
    }
    state->is_in_text = true;
    bool ok = rest->outline_text(rest->user, text, &(warren_canvas){paint_path, .user = state});
    state->is_in_text = false;
    return ok;
}

static bool forward_image(void *user, const warren_image *image, warren_box box) {
    const warren_canvas *rest = ((rasterizer *)user)->rest;
    return !rest || rest->image(rest->user, image, box);
}

static void paint_background(const warren_raster *raster, warren_color color) {
    wr_packed_color packed_color = wr_pack_color(raster, color);
    wr_word_lanes premultiplied = wr_blend_pixels((wr_word_lanes){0}, packed_color.word,
                                                  wr_broadcast_word(packed_color.opacity));
    wr_paint_run(raster->words, (size_t)raster->width * raster->height, premultiplied[0],
                 WR_FULL_COVERAGE);
}

/* Checks the medium of `drawing`, and the size and window of `raster`. */
[[nodiscard]] static bool check_raster(const warren_drawing *drawing, const warren_raster *raster,
                                       warren_error *error) {
    const double min_window_size = 1e-9, max_coordinate = 1e12;
    wr_box window = raster->window;
    if (drawing->medium == WARREN_MEDIUM_PAPER) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "a drawing in WARREN_MEDIUM_PAPER cannot be rasterized");
    }
    if (WR_MIN(raster->width, raster->height) < 1 ||
        WR_MAX(raster->width, raster->height) > WR_MAX_IMAGE_SIDE) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "raster.width and raster.height must be from 1 to %d; got %lu x %lu",
                       WR_MAX_IMAGE_SIDE, (unsigned long)raster->width,
                       (unsigned long)raster->height);
    }
    return (wr_get_box_width(window) >= min_window_size &&
            wr_get_box_depth(window) >= min_window_size &&
            WR_MIN(window.left, window.top) >= -max_coordinate &&
            WR_MAX(window.right, window.bottom) <= max_coordinate) ||
           wr_fail(error, WARREN_ERROR_USAGE,
                   "raster.window must have a positive width and height, and coordinates within "
                   "1e12; got %s x %s",
                   wr_format_number(wr_get_box_width(window)).text,
                   wr_format_number(wr_get_box_depth(window)).text);
}

bool warren_drawing_paint(const warren_drawing *drawing, const warren_raster *raster,
                          const warren_canvas *rest, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    if (!check_raster(drawing, raster, error)) {
        return false;
    }
    wr_box window = raster->window;
    rasterizer state = {
        raster,
        rest,
        {window.left, window.top},
        {raster->width / wr_get_box_width(window), raster->height / wr_get_box_depth(window)},
        wr_make_arena(wr_get_replay_allocator(drawing, rest))};
    state.stroker = (wr_stroker){&state.arena, &state.coverage};
    warren_canvas canvas = {paint_path,
                            forward_text,
                            forward_image,
                            .user = &state,
                            .pixel = 1 / state.scale.x,
                            .dot = paint_dot,
                            .allocator = &state.arena.allocator};
    paint_background(raster, drawing->sheet.background);
    bool ok = wr_coverage_init(&state.coverage, raster, &state.arena) &&
              warren_drawing_play(drawing, 0, &window, &canvas, error);
    if (state.is_out_of_memory) {
        wr_error_begin(error, NULL); /* Discards the canvas error, so that memory is reported. */
    }
    wr_arena_free(&state.arena);
    return wr_error_end(error, ok);
}
