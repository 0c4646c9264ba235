/* Draws a treemap: a hue for each top-level group, a tint for each group within it, and wider
 * borders at shallower depths. */
#include <stdio.h>

#include "kinds/treemap/draw/chart.h"

/* Groups down to this depth get a border. */
constexpr int MAX_BORDER_DEPTH = 2;
constexpr int TINT_COUNT = 4;
/* In a chart with this many nodes, tiny tiles have no tooltip. */
constexpr size_t LARGE_NODE_COUNT = 10000;
/* The range of the longer side, in pixels, within which one map unit is one pixel. */
constexpr double MIN_CHART_PIXELS = 1200;
constexpr double MAX_CHART_PIXELS = 3000;

/* Paul Tol's muted scheme, whose hues stay apart in the common kinds of colour blindness. */
static const warren_color hues[] = {0x88cceeff, 0xcc6677ff, 0xddcc77ff, 0x44aa99ff, 0x332288ff,
                                    0x999933ff, 0xaa4499ff, 0x117733ff, 0x882255ff};
constexpr warren_color GREY = 0xbbbbbbff;

warren_color wr_get_tile_fill(const wr_theme *theme, wr_node_style style) {
    warren_color floor = theme->colors[WR_FLOOR];
    if (theme->style != WR_STYLE_INK) {
        double shade = theme->style == WR_STYLE_CLASSIC ? 0.09 * (style.hue % 4) : 0;
        return wr_mix_colors(floor, theme->colors[WR_INK], shade);
    }
    static const double tints[TINT_COUNT] = {0.08, 0.34, 0.2, 0.46};
    warren_color hue = style.hue < WR_COUNT_OF(hues) ? hues[style.hue] : GREY;
    return wr_mix_colors(hue, WR_CHART_WHITE, tints[style.tint]);
}

/* Returns the colour of the borders between groups. */
static warren_color get_border_color(const wr_theme *theme) {
    return theme->colors[theme->style == WR_STYLE_INK ? WR_PAPER : WR_INK];
}

/* Returns the tooltip of `node`, such as "vis/axis: 24 593 (2.6%)", allocated in `arena`.
 * Returns NULL if memory runs out. */
[[nodiscard]] static const char *format_tooltip(const warren_map *map, uint32_t node,
                                                wr_arena *arena) {
    const wr_treemap_node *nodes = wr_get_treemap(map)->nodes;
    const char *name = wr_build_treemap_node_path(map, node, arena);
    size_t size = (name ? strlen(name) : 0) + 2 * WR_FORMATTED_VALUE_SIZE;
    char *text = name ? WR_NEW(arena, char, size) : NULL;
    if (text) {
        char value_text[WR_FORMATTED_VALUE_SIZE];
        char percent_text[WR_MAX_NUMBER_LENGTH + 1];
        double percent = wr_clamp(100 * nodes[node].value / nodes[0].value, 0, 100);
        *wr_append_decimal(percent_text, percent, percent < 1 ? 3 : 1) = '\0';
        (void)snprintf(text, size, "%s: %s (%s%%)", name,
                       wr_format_tile_value(nodes[node].value, value_text), percent_text);
    }
    return text;
}

/* Draws the layer "tiles": every visible leaf, and the groups if padding or headers expose them.
 * Returns false if memory runs out. */
[[nodiscard]] static bool draw_tiles(const wr_chart *chart, bool has_tooltips) {
    const warren_map *map = chart->map;
    const wr_theme *theme = chart->context->theme;
    bool are_groups_visible = wr_get_treemap(map)->padding > 0 || wr_get_treemap(map)->header > 0;
    wr_arena scratch = wr_make_arena(&chart->context->arena.allocator);
    warren_paint last_paint = {0};
    bool ok = true;
    wr_begin_layer(chart->context, "tiles");
    for (uint32_t i = 0; ok && i < map->tree.count && !chart->context->failed; i++) {
        wr_shape shape = wr_get_region_shape(&map->tree.items[i]);
        bool is_group = map->tree.items[i].child_count > 0;
        if (!wr_is_tile_visible(chart, &shape) || (is_group && (i == 0 || !are_groups_visible))) {
            continue;
        }
        /* A border would cover a tiny tile completely. */
        bool is_tiny = wr_get_shorter_side(shape.box) < 2 * chart->unit;
        warren_paint paint = {wr_get_tile_fill(theme, chart->styles[i]), get_border_color(theme),
                              0.6 * chart->unit, .is_sharp = true};
        if (theme->style == WR_STYLE_INK) {
            paint.stroke = wr_mix_colors(paint.fill, WR_CHART_BLACK, 0.3);
        }
        paint.fill =
            is_group ? wr_mix_colors(paint.fill, theme->colors[WR_FLOOR], 0.55) : paint.fill;
        paint.stroke = (is_tiny || is_group) && theme->style == WR_STYLE_INK ? 0 : paint.stroke;
        if (are_groups_visible || paint.fill != last_paint.fill ||
            paint.stroke != last_paint.stroke) {
            wr_set_paint(chart->context, last_paint = paint);
        }
        wr_arena_mark mark = wr_arena_get_mark(&scratch);
        if (has_tooltips && (!is_tiny || map->tree.count < LARGE_NODE_COUNT)) {
            const char *tooltip = format_tooltip(map, i, &scratch);
            ok = tooltip != NULL;
            wr_set_tooltip(chart->context, tooltip);
        }
        wr_draw_shape(chart->context, &shape);
        wr_arena_rewind(&scratch, mark);
    }
    wr_arena_free(&scratch);
    return ok;
}

/* Draws the layer "groups": the outlines of the groups down to MAX_BORDER_DEPTH, deepest first. */
static void draw_group_borders(const wr_chart *chart) {
    const wr_tree *tree = &chart->map->tree;
    wr_begin_layer(chart->context, "groups");
    for (int depth = MAX_BORDER_DEPTH; depth > 0; depth--) {
        double width = (depth == 1 ? 3.2 : 1.7) * chart->unit;
        wr_set_paint(
            chart->context,
            (warren_paint){.stroke = get_border_color(chart->context->theme), .width = width});
        for (size_t i = 1; i < tree->count; i++) {
            wr_shape shape = wr_get_region_shape(&tree->items[i]);
            if (chart->styles[i].depth == depth && tree->items[i].child_count > 0 &&
                wr_is_tile_visible(chart, &shape) && wr_get_shorter_side(shape.box) > 3 * width) {
                wr_draw_shape(chart->context, &shape);
            }
        }
    }
}

/* Returns the map units per pixel. A larger size gives a larger image with more labels, except
 * for a geographic boundary, whose size is not in pixels. */
static double compute_pixel_size(const warren_map *map) {
    double side = wr_get_longer_side(map->bounds);
    return side / (map->projection ? MIN_CHART_PIXELS
                                   : wr_clamp(side, MIN_CHART_PIXELS, MAX_CHART_PIXELS));
}

/* The draw callback: draws tiles, group borders and labels. Returns false if memory runs out. */
[[nodiscard]] static bool draw_treemap(wr_draw_context *context, const wr_drawable *drawable) {
    wr_chart chart = {context, drawable->map, drawable->state, compute_pixel_size(drawable->map)};
    if (!draw_tiles(&chart, drawable->medium == WARREN_MEDIUM_VECTOR)) {
        return false;
    }
    if (wr_get_treemap(drawable->map)->padding == 0) {
        draw_group_borders(&chart);
    }
    if (wr_get_treemap(drawable->map)->has_labels) {
        wr_draw_chart_labels(&chart);
    }
    return true;
}

/* Sets the hue in `styles` of each child of the root and, in a nested chart, adds it to the
 * legend. Groups beyond the palette are grey, so that no hue has two names in the legend.
 * Returns false if memory runs out. */
[[nodiscard]] static bool assign_hues(wr_drawable *drawable, wr_node_style *styles) {
    const wr_region *regions = drawable->map->tree.items;
    uint32_t count = regions->child_count;
    bool is_nested = drawable->map->tree.count > count + 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = regions->first_child + i;
        size_t hue = is_nested ? WR_MIN(i, WR_COUNT_OF(hues)) : i % WR_COUNT_OF(hues);
        styles[node].hue = (uint8_t)hue;
        bool is_catch_all = i == WR_COUNT_OF(hues) && count > i + 1;
        wr_legend_entry entry = {is_catch_all ? "others"
                                              : wr_get_treemap(drawable->map)->nodes[node].name,
                                 .color = wr_get_tile_fill(drawable->theme, styles[node])};
        if (is_nested && i <= WR_COUNT_OF(hues) && drawable->theme->style == WR_STYLE_INK &&
            wr_get_treemap(drawable->map)->has_labels &&
            !WR_PUSH(drawable->arena, &drawable->legend, entry)) {
            return false;
        }
    }
    return true;
}

bool wr_init_treemap_drawable(wr_drawable *drawable) {
    const wr_tree *tree = &drawable->map->tree;
    wr_node_style *styles = WR_NEW_ZEROED(drawable->arena, wr_node_style, tree->count);
    if (!styles || !assign_hues(drawable, styles)) {
        return false;
    }
    for (uint32_t i = 1; i < tree->count; i++) {
        uint32_t parent = tree->items[i].parent;
        wr_node_style style = parent == 0 ? styles[i] : styles[parent];
        style.depth = (uint8_t)(styles[parent].depth + 1);
        if (style.depth == 2 && tree->items[i].child_count > 0) {
            style.tint = (uint8_t)((i - tree->items[parent].first_child + 1) % TINT_COUNT);
        }
        styles[i] = style;
    }
    drawable->scale = 1.25 / compute_pixel_size(drawable->map);
    drawable->state = styles;
    drawable->draw = draw_treemap;
    return true;
}
