#include "kinds/level/draw/props.h"

#include "base/interner.h"
#include "kinds/level/draw/symbol_frame.h"
#include "kinds/level/draw/terrain.h"

/* In cells. */
static constexpr double OUTLINE_WIDTH = 0.06;
static constexpr double DETAIL_WIDTH = 0.035;

/* How far a symbol may extend from its center, as a multiple of its size. */
static constexpr double MAX_EXTENT = 1.5;

/* The mapping from a symbol's view box to the level. */
typedef struct prop_frame {
    wr_symbol_frame frame;
    wr_point size; /* Before rotation, in cells. */
    double stroke_scale;
} prop_frame;

/* Returns the paint of a layer of `prop`. */
static warren_paint get_layer_paint(const wr_theme *theme, const wr_prop *prop,
                                    wr_symbol_paint paint) {
    warren_color ink = theme->colors[prop->is_hidden ? WR_ACCENT : WR_INK];
    warren_color tint = prop->color && theme->style == WR_STYLE_INK
                            ? prop->color
                            : wr_mix_colors(theme->colors[WR_FLOOR], ink, 0.2);
    const warren_paint paints[] = {
        [WR_SYMBOL_OUTLINE] = {theme->colors[WR_FLOOR], ink, OUTLINE_WIDTH},
        [WR_SYMBOL_COLOR] = {tint, ink, OUTLINE_WIDTH},
        [WR_SYMBOL_SOLID] = {ink, ink, DETAIL_WIDTH},
        [WR_SYMBOL_SHADE] = {.fill = wr_scale_opacity(ink, 0.22)},
        [WR_SYMBOL_LINE] = {.stroke = ink, .width = OUTLINE_WIDTH},
        [WR_SYMBOL_DETAIL] = {.stroke = ink, .width = DETAIL_WIDTH},
        [WR_SYMBOL_TINT] = {.fill = tint}};
    static_assert(WR_COUNT_OF(paints) == WR_SYMBOL_PAINT_COUNT);
    return paints[paint];
}

/* Converts `point` of the view box of `symbol` to level coordinates. */
static wr_point map_symbol_point(prop_frame frame, const wr_symbol *symbol, wr_point point) {
    return wr_get_symbol_point(
        frame.frame,
        frame.size.x * wr_clamp(point.x / symbol->size.x - 0.5, -MAX_EXTENT, MAX_EXTENT),
        frame.size.y * wr_clamp(point.y / symbol->size.y - 0.5, -MAX_EXTENT, MAX_EXTENT));
}

static void draw_layer(prop_frame frame, const wr_symbol *symbol, const wr_symbol_layer *layer) {
    wr_draw_context *context = frame.frame.context;
    for (size_t i = 0; i < layer->commands.count; i++) {
        const wr_path_command *command = &layer->commands.items[i];
        wr_point first = map_symbol_point(frame, symbol, command->points[0]);
        switch (command->verb) {
        case WARREN_VERB_MOVE:
            wr_path_move_to(context, first);
            break;
        case WARREN_VERB_LINE:
            wr_path_line_to(context, first);
            break;
        case WARREN_VERB_CURVE:
            wr_path_curve_to(context, first, map_symbol_point(frame, symbol, command->points[1]),
                             map_symbol_point(frame, symbol, command->points[2]));
            break;
        case WARREN_VERB_CLOSE:
            wr_path_close(context);
            break;
        }
    }
    wr_path_end(context);
}

/* Draws a prop that has no symbol: a box if it blocks movement, and otherwise a diamond. */
static void draw_marker(prop_frame frame, const wr_prop *prop) {
    constexpr double MARGIN = 0.14;
    wr_draw_context *context = frame.frame.context;
    double x = frame.size.x / 2 - MARGIN * WR_MIN(frame.size.x, 1);
    double y = frame.size.y / 2 - MARGIN * WR_MIN(frame.size.y, 1);
    wr_set_paint(context, get_layer_paint(context->theme, prop, WR_SYMBOL_COLOR));
    if (prop->blocks_movement) {
        wr_draw_symbol_box(frame.frame, x, y);
        return;
    }
    wr_point corners[] = {
        wr_get_symbol_point(frame.frame, 0, -y), wr_get_symbol_point(frame.frame, x, 0),
        wr_get_symbol_point(frame.frame, 0, y), wr_get_symbol_point(frame.frame, -x, 0)};
    wr_draw_ring(context, corners, WR_COUNT_OF(corners));
}

static void draw_prop(prop_frame frame, const wr_prop *prop) {
    wr_draw_context *context = frame.frame.context;
    if (!prop->symbol) {
        draw_marker(frame, prop);
        return;
    }
    for (size_t i = 0; i < prop->symbol->layer_count; i++) {
        const wr_symbol_layer *layer = &prop->symbol->layers[i];
        warren_paint paint = get_layer_paint(context->theme, prop, layer->paint);
        paint.width *= frame.stroke_scale;
        wr_set_paint(context, paint);
        draw_layer(frame, prop->symbol, layer);
    }
}

/* Returns the width and depth of `prop` before its rotation. */
static wr_point get_unrotated_size(const wr_prop *prop) {
    wr_point size = {prop->rect.right - prop->rect.left, prop->rect.bottom - prop->rect.top};
    return prop->rotation % 180 ? (wr_point){size.y, size.x} : size;
}

void wr_draw_props(wr_draw_context *context, const wr_level *level) {
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        wr_box box = wr_rect_to_box(prop->rect);
        if (wr_is_box_visible(context, wr_inflate_box(box, wr_get_longer_side(box) + 1))) {
            wr_symbol_frame frame = {context, wr_get_box_center(box),
                                     wr_degrees_to_direction(prop->rotation)};
            draw_prop((prop_frame){frame, get_unrotated_size(prop), 1}, prop);
        }
    }
}

/* Draws the wr_prop `item` in the unit square. */
static void draw_prop_legend(wr_draw_context *context, const void *item) {
    wr_point size = get_unrotated_size(item);
    double scale = 1 / WR_MAX(size.x, size.y);
    draw_prop((prop_frame){wr_begin_legend_symbol(context), wr_scale_point(size, scale),
                           sqrt(scale) * 0.85},
              item);
}

/* Draws the wr_terrain `item` in the unit square. */
static void draw_terrain_legend(wr_draw_context *context, const void *item) {
    wr_begin_legend_symbol(context);
    wr_draw_terrain_sample(context, item);
}

static void draw_bridge_legend(wr_draw_context *context, const void *) {
    constexpr double SHRINK = 0.65; /* Fits the ends that rest on the banks. */
    wr_point origin = context->origin;
    double scale = context->scale;
    wr_begin_legend_symbol(context);
    wr_set_transform(context, wr_add_scaled(origin, (wr_point){scale, scale}, (1 - SHRINK) / 2),
                     scale * SHRINK);
    wr_draw_bridge(context, &(wr_bridge){{0, 0, 1, 1}, WR_X});
    wr_set_transform(context, origin, scale);
}

/* Appends `entry`, unless `kinds` has its label. The label is a kind, and gets a capital and spaces
 * for hyphens. */
[[nodiscard]] static bool append_entry(wr_drawable *drawable, wr_interner *kinds,
                                       wr_legend_entry entry) {
    size_t length = strlen(entry.label);
    size_t previous_count = kinds->list.count;
    uint32_t id = wr_intern_string(kinds, drawable->arena, entry.label, length);
    if (id != previous_count) {
        return id != WR_NO_STRING_ID;
    }
    char *label = wr_copy_text(drawable->arena, entry.label, length);
    if (!label) {
        return false;
    }
    for (char *hyphen = label; (hyphen = strchr(hyphen, '-'));) {
        *hyphen = ' ';
    }
    if (label[0] >= 'a' && label[0] <= 'z') {
        label[0] = (char)(label[0] - 'a' + 'A');
    }
    entry.label = label;
    return WR_PUSH(drawable->arena, &drawable->legend, entry);
}

bool wr_append_prop_legend(wr_drawable *drawable, const wr_level *level) {
    wr_interner kinds = {};
    bool ok = true;
    bool has_bridge = false;
    for (size_t i = 0; ok && i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        has_bridge |= terrain->bridges.count > 0;
        ok = append_entry(
            drawable, &kinds,
            (wr_legend_entry){terrain->kind, .draw_item = draw_terrain_legend, .item = terrain});
    }
    ok = ok && (!has_bridge ||
                append_entry(drawable, &kinds,
                             (wr_legend_entry){"bridge", .draw_item = draw_bridge_legend}));
    for (size_t i = 0; ok && i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        ok = append_entry(
            drawable, &kinds,
            (wr_legend_entry){prop->kind, .draw_item = draw_prop_legend, .item = prop});
    }
    return ok;
}
