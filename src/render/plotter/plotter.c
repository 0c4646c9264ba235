#include "render/plotter/plotter.h"

#include "base/interner.h"
#include "base/sort.h"
#include "render/draw_context.h"
#include "render/font.h"
#include "render/plotter/stroke_font.h"
#include "render/plotter/tour.h"

constexpr size_t STROKES_PER_BATCH = 1 << 17;
constexpr int CHORDS_PER_CURVE = 6;
constexpr size_t MAX_POINTS_PER_PATH = 4096;

/* In page units. */
constexpr double MAX_PEN_WIDTH = 2;
constexpr double MIN_LINE_LENGTH = 0.02;

/* A pen and the layer that it draws on. Its bytes are interned to give the group's id. */
typedef struct pen_group {
    uint32_t layer;
    warren_color color;
    double width;
} pen_group;

static_assert(sizeof(pen_group) == 16, "padding would make equal groups intern differently");

struct wr_plotter {
    wr_arena arena;
    warren_canvas canvas;
    const warren_canvas *target;
    warren_color paper;
    bool has_local_overlaps_only, has_canvas_failed;

    wr_interner layers, groups;
    uint32_t layer, target_layer, group;
    wr_pen_strokes strokes;
    /* A pen cannot draw a halo, so lines stop short of the text. */
    WR_ARRAY(wr_exclusion) exclusions;
    WR_ARRAY(warren_text_mark) texts; /* Those that the stroke font cannot draw. */

    /* A pass is the groups of one layer and colour, which a plotter draws without a pen change. */
    wr_interner passes;
    /* The joined strokes of the current batch, and the pass of each polyline. */
    WR_ARRAY(wr_pen_polyline) polylines;
    WR_ARRAY(wr_point) polyline_points;
    WR_ARRAY(wr_sort_entry) polyline_passes;
    wr_point pen_position;

    /* The path that is being built for the target. */
    uint32_t path_group;
    WR_ARRAY(uint8_t) verbs;
    WR_ARRAY(wr_point) points;
};

/* Records a failure of the target canvas unless `accepted`, and returns `accepted`. */
static bool record_status(wr_plotter *plotter, bool accepted) {
    plotter->has_canvas_failed |= !accepted;
    return accepted;
}

static bool begin_target_layer(wr_plotter *plotter, const char *layer) {
    return !plotter->target->layer ||
           record_status(plotter, plotter->target->layer(plotter->target->user, layer));
}

static pen_group get_pen_group(const wr_plotter *plotter, uint32_t group_id) {
    pen_group pen;
    memcpy(&pen, plotter->groups.list.items[group_id].text, sizeof pen);
    return pen;
}

/* Sends the pending path to the target, starting its layer if necessary. */
[[nodiscard]] static bool flush_path(wr_plotter *plotter) {
    if (plotter->points.count == 0) {
        return true;
    }
    pen_group pen = get_pen_group(plotter, plotter->path_group);
    warren_path_mark mark = {{.stroke = pen.color, .width = pen.width},
                             plotter->verbs.items,
                             plotter->points.items,
                             plotter->verbs.count,
                             plotter->points.count};
    bool is_new_layer = pen.layer != plotter->target_layer;
    plotter->target_layer = pen.layer;
    plotter->verbs.count = plotter->points.count = 0;
    return (!is_new_layer ||
            begin_target_layer(plotter, plotter->layers.list.items[pen.layer].text)) &&
           record_status(plotter, plotter->target->path(plotter->target->user, &mark));
}

/* The wr_polyline_callback that adds a polyline to the pending path. */
static bool append_polyline(void *user, uint32_t group_id, const wr_point *points, size_t count) {
    wr_plotter *plotter = user;
    bool ok = (group_id == plotter->path_group && plotter->points.count < MAX_POINTS_PER_PATH) ||
              flush_path(plotter);
    plotter->path_group = group_id;
    for (size_t i = 0; ok && i < count; i++) {
        ok = WR_PUSH(&plotter->arena, &plotter->verbs,
                     i == 0 ? WARREN_VERB_MOVE : WARREN_VERB_LINE) &&
             WR_PUSH(&plotter->arena, &plotter->points, points[i]);
    }
    return ok;
}

/* The wr_polyline_callback that stores a joined polyline until its batch is ordered. */
static bool store_polyline(void *user, uint32_t group_id, const wr_point *points, size_t count) {
    wr_plotter *plotter = user;
    wr_arena *arena = &plotter->arena;
    pen_group pen = get_pen_group(plotter, group_id);
    pen.width = 0;
    uint32_t pass = wr_intern_string(&plotter->passes, arena, &pen, sizeof pen);
    wr_sort_entry entry = {.key = pass, .index = (uint32_t)plotter->polylines.count};
    wr_pen_polyline polyline = {.first_point = (uint32_t)plotter->polyline_points.count,
                                .point_count = (uint32_t)count,
                                .group = group_id};
    bool ok = pass != WR_NO_STRING_ID && WR_PUSH(arena, &plotter->polyline_passes, entry) &&
              WR_PUSH(arena, &plotter->polylines, polyline);
    for (size_t i = 0; ok && i < count; i++) {
        ok = WR_PUSH(arena, &plotter->polyline_points, points[i]);
    }
    return ok;
}

/* Adds the stored polylines to the pending path, one pass after another, each in an order that
 * keeps pen-up travel short. */
[[nodiscard]] static bool add_ordered_passes(wr_plotter *plotter, wr_arena *scratch) {
    size_t count = plotter->polylines.count;
    wr_sort_entry *passes = plotter->polyline_passes.items;
    wr_pen_polyline *sorted = WR_NEW(scratch, wr_pen_polyline, count);
    bool ok = sorted && wr_sort_entries(passes, count, scratch);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        for (; end < count && passes[end].key == passes[first].key; end++) {
            sorted[end] = plotter->polylines.items[passes[end].index];
        }
        ok = wr_tour_polylines(sorted + first, end - first, plotter->polyline_points.items,
                               &plotter->pen_position, scratch, append_polyline, plotter);
    }
    plotter->polylines.count = plotter->polyline_points.count = plotter->polyline_passes.count = 0;
    return ok;
}

/* Clips the pending strokes around text, joins and orders them, and sends them to the target. */
[[nodiscard]] static bool flush_strokes(wr_plotter *plotter) {
    /* A raster has no pen, so it takes the polylines unordered. */
    wr_polyline_callback *emit = plotter->target->pixel > 0 ? append_polyline : store_polyline;
    wr_arena scratch = wr_make_arena(&plotter->arena.allocator);
    bool ok =
        (plotter->exclusions.count == 0 ||
         wr_clip_strokes(&plotter->strokes, &plotter->arena, plotter->exclusions.items,
                         plotter->exclusions.count, &scratch)) &&
        wr_join_strokes(plotter->strokes.items, plotter->strokes.count, &scratch, emit, plotter) &&
        add_ordered_passes(plotter, &scratch);
    wr_arena_free(&scratch);
    plotter->strokes.count = plotter->exclusions.count = 0;
    return ok && flush_path(plotter);
}

/* Sends the texts that the stroke font cannot draw to the target. */
[[nodiscard]] static bool flush_texts(wr_plotter *plotter) {
    bool ok = true;
    for (size_t i = 0; ok && i < plotter->texts.count; i++) {
        ok = record_status(plotter,
                           plotter->target->text(plotter->target->user, &plotter->texts.items[i]));
    }
    plotter->texts.count = 0;
    return ok;
}

/* Selects the group of `color`, `width` and the current layer for later lines, and flushes a
 * full batch. */
[[nodiscard]] static bool select_pen(wr_plotter *plotter, warren_color color, double width) {
    pen_group pen = {plotter->layer, color | 0xff, WR_MIN(width, MAX_PEN_WIDTH)};
    plotter->group = wr_intern_string(&plotter->groups, &plotter->arena, &pen, sizeof pen);
    return plotter->group != WR_NO_STRING_ID &&
           (!plotter->has_local_overlaps_only || plotter->strokes.count < STROKES_PER_BATCH ||
            flush_strokes(plotter));
}

/* Adds `line` in the current group, unless it is too short to plot. Returns false if allocation
 * fails. */
static bool add_line(void *user, wr_segment line) {
    wr_plotter *plotter = user;
    return wr_get_squared_distance(line.from, line.to) < MIN_LINE_LENGTH * MIN_LINE_LENGTH ||
           WR_PUSH(&plotter->arena, &plotter->strokes, (wr_pen_stroke){line, plotter->group});
}

/* Adds chords for the cubic curve from `from` through the three `controls`, by de Casteljau's
 * method. */
[[nodiscard]] static bool add_curve(wr_plotter *plotter, wr_point from, const wr_point *controls) {
    wr_point last = from;
    for (int chord = 1; chord <= CHORDS_PER_CURVE; chord++) {
        wr_point points[] = {from, controls[0], controls[1], controls[2]};
        for (int count = 3; count > 0; count--) {
            for (int i = 0; i < count; i++) {
                points[i] =
                    wr_lerp_points(points[i], points[i + 1], (double)chord / CHORDS_PER_CURVE);
            }
        }
        if (!add_line(plotter, (wr_segment){last, points[0]})) {
            return false;
        }
        last = points[0];
    }
    return true;
}

/* The canvas callback that adds the stroke of `path`, and ignores its fill. */
static bool plot_path(void *user, const warren_path_mark *path) {
    wr_plotter *plotter = user;
    if (!path->paint.stroke || path->paint.stroke == plotter->paper) {
        return true;
    }
    bool ok = select_pen(plotter, path->paint.stroke, path->paint.width);
    const wr_point *next = path->points;
    wr_point current = {0, 0}, start = current;
    for (size_t i = 0; ok && i < path->verb_count; i++) {
        uint8_t verb = path->verbs[i];
        if (verb == WARREN_VERB_MOVE) {
            current = start = *next++;
        } else if (verb == WARREN_VERB_CURVE) {
            ok = add_curve(plotter, current, next);
            current = next[2];
            next += 3;
        } else {
            wr_point to = verb == WARREN_VERB_LINE ? *next++ : start;
            ok = add_line(plotter, (wr_segment){current, to});
            current = to;
        }
    }
    return ok;
}

/* Adds a rectangle around `text` that earlier strokes must avoid. */
[[nodiscard]] static bool add_exclusion(wr_plotter *plotter, const warren_text_mark *text) {
    double size = text->font.size;
    double width = wr_measure_stroke_text_width(text);
    double left = -width * warren_anchor_share(text->anchor);
    wr_box box =
        wr_inflate_box((wr_box){left, -size * WR_CAPITAL_HEIGHT, left + width, 0}, 0.2 * size);
    return WR_PUSH(
        &plotter->arena, &plotter->exclusions,
        (wr_exclusion){text->at, wr_degrees_to_direction(text->angle), box, plotter->group});
}

/* The canvas callback that adds `text` as strokes, or keeps it as text if a glyph is missing. */
static bool plot_text(void *user, const warren_text_mark *text) {
    wr_plotter *plotter = user;
    if (!select_pen(plotter, text->color, text->font.size * 0.08) ||
        (text->halo && !add_exclusion(plotter, text))) {
        return false;
    }
    if (wr_has_stroke_glyphs(text->text)) {
        return wr_emit_text_strokes(text, add_line, plotter);
    }
    warren_text_mark copy = *text;
    copy.text = wr_copy_text(&plotter->arena, text->text, strlen(text->text));
    copy.halo = 0;
    return copy.text && WR_PUSH(&plotter->arena, &plotter->texts, copy);
}

static bool forward_image(void *user, const warren_image *image, warren_box box) {
    wr_plotter *plotter = user;
    return record_status(plotter, plotter->target->image(plotter->target->user, image, box));
}

static bool begin_layer(void *user, const char *name) {
    wr_plotter *plotter = user;
    plotter->layer = wr_intern_string(&plotter->layers, &plotter->arena, name, strlen(name));
    return plotter->layer != WR_NO_STRING_ID;
}

static bool forward_clip(void *user, const warren_box *box) {
    wr_plotter *plotter = user;
    return flush_strokes(plotter) && flush_texts(plotter) &&
           record_status(plotter, plotter->target->clip(plotter->target->user, box));
}

wr_plotter *wr_create_plotter(const warren_canvas *target, warren_color paper,
                              bool has_local_overlaps_only, const warren_allocator *allocator) {
    wr_arena arena = wr_make_arena(allocator);
    wr_plotter *plotter = WR_NEW(&arena, wr_plotter, 1);
    if (plotter) {
        *plotter = (wr_plotter){.arena = arena,
                                .canvas = {plot_path, plot_text, forward_image, begin_layer,
                                           forward_clip, plotter, .allocator = allocator},
                                .target = target,
                                .paper = paper,
                                .has_local_overlaps_only = has_local_overlaps_only,
                                .layer = WR_NO_STRING_ID,
                                .target_layer = WR_NO_STRING_ID};
    }
    return plotter;
}

const warren_canvas *wr_get_plotter_canvas(const wr_plotter *plotter) {
    return &plotter->canvas;
}

bool wr_finish_plotter(wr_plotter *plotter, bool ok, warren_error *error) {
    ok = ok && flush_strokes(plotter) &&
         (plotter->texts.count == 0 ||
          (begin_target_layer(plotter, "text") && flush_texts(plotter)));
    if (plotter->has_canvas_failed) {
        wr_report_output_failure(error);
    } else if (!ok) {
        /* Discards the canvas error, since the failure was an allocation. */
        *error = (warren_error){0};
    }
    wr_arena_free(&plotter->arena);
    return ok;
}
