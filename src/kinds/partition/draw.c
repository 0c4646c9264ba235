/* Draws a partition: its leaves in muted colors, and over them the cuts, with the earliest the
 * thickest. */
#include <warren/regions.h>

#include "base/seed.h"
#include "kinds/partition/ops.h"
#include "render/drawable.h"

/* With more regions a single one is too small to point at, and tooltips would dominate the file. */
constexpr size_t MAX_TOOLTIP_COUNT = 20000;

/* The cuts down to this split depth are drawn thicker. */
constexpr int MAX_THICK_CUT_DEPTH = 3;

/* The splits above this depth give their pieces new hues, up to this many. */
constexpr int MAX_HUE_SPLIT_DEPTH = 3;
constexpr uint32_t MAX_HUE_GROUP_COUNT = 9;

/* What a region inherits from its ancestors for drawing. */
typedef struct region_style {
    uint8_t hue_group;   /* Regions of one group share a hue. */
    uint8_t split_depth; /* How many splits lie above it, up to 255. */
    warren_color color;  /* The recipe's color for it or its nearest ancestor, or 0. */
} region_style;

/* Returns the fill color of the leaf region `index`: the recipe's, or a random tint of its
 * group's hue. */
static warren_color get_leaf_color(const wr_theme *theme, region_style style, uint32_t index) {
    static const warren_color hues[] = {0xd9a066ff, 0x7fa6b8ff, 0x9db47aff, 0xcf8070ff,
                                        0xe2c36bff, 0xa592b8ff, 0x76b0a0ff, 0xb89a80ff};
    if (style.color && theme->style == WR_STYLE_INK) {
        return style.color;
    }
    double tint = (double)wr_random_index(wr_mix_bits(index), 5) / 4;
    warren_color floor = theme->colors[WR_FLOOR];
    if (theme->style == WR_STYLE_INK && !theme->appearance->has_color[WR_FLOOR]) {
        return wr_mix_colors(hues[style.hue_group % WR_COUNT_OF(hues)], floor, 0.15 + 0.45 * tint);
    }
    return wr_mix_colors(floor, theme->colors[WR_INK],
                         theme->style == WR_STYLE_CLASSIC ? 0.25 * tint : 0);
}

/* Returns the element name and path of region `index`, such as "house 0.1.1", using the buffer
 * `text` of `size` bytes. The path is omitted if it does not fit. */
static const char *format_tooltip(const warren_map *map, uint32_t index, char *text, size_t size) {
    const char *name = map->element_kinds[map->tree.items[index].kind].name;
    size_t length = strlen(name);
    if (length + 2 > size) {
        return name;
    }
    memcpy(text, name, length + 1);
    if (warren_region_path(map, index, text + length + 1, size - length - 1) < size - length - 1) {
        text[length] = ' ';
    }
    return text;
}

/* Draws each visible leaf that is not empty, filled and outlined. */
static void draw_leaves(wr_draw_context *context, const wr_drawable *drawable, double line_width) {
    const warren_map *map = drawable->map;
    const region_style *styles = drawable->state;
    bool has_tooltips =
        map->tree.count <= MAX_TOOLTIP_COUNT && drawable->medium == WARREN_MEDIUM_VECTOR;
    char tooltip[256];
    wr_begin_layer(context, "regions");
    for (uint32_t i = 0; i < map->tree.count && !context->failed; i++) {
        const wr_region *region = &map->tree.items[i];
        wr_shape shape = wr_get_region_shape(region);
        if (region->child_count == 0 && !(region->flags & WR_REGION_EMPTY) &&
            wr_is_box_visible(context, wr_inflate_box(shape.box, line_width))) {
            wr_set_paint(context, (warren_paint){get_leaf_color(context->theme, styles[i], i),
                                                 context->theme->colors[WR_INK], line_width});
            if (has_tooltips) {
                wr_set_tooltip(context, format_tooltip(map, i, tooltip, sizeof tooltip));
            }
            wr_draw_shape(context, &shape);
        }
    }
}

/* Returns whether every body is as large as its piece. If not, thick cuts would look like
 * features of the map. */
static bool do_bodies_fill_pieces(const wr_tree *tree) {
    for (size_t i = 1; i < tree->count; i++) {
        const wr_region *region = &tree->items[i];
        wr_box box = wr_get_region_shape(region).box;
        wr_box parent = wr_get_region_shape(&tree->items[region->parent]).box;
        if (!(region->flags & WR_REGION_PIECE) &&
            (wr_get_box_width(box) < wr_get_box_width(parent) ||
             wr_get_box_depth(box) < wr_get_box_depth(parent))) {
            return false;
        }
    }
    return true;
}

/* Outlines the root and the pieces whose split depth is from `min_depth` to `max_depth`: those
 * that are split further if `selects_parents`, and otherwise the rest. */
static void draw_cuts(wr_draw_context *context, const wr_drawable *drawable, int min_depth,
                      int max_depth, bool selects_parents) {
    const wr_tree *tree = &drawable->map->tree;
    const region_style *styles = drawable->state;
    for (size_t i = 0; i < tree->count; i++) {
        const wr_region *region = &tree->items[i];
        bool is_split = region->child_count > 1;
        if ((i == 0 || (region->flags & WR_REGION_PIECE && is_split == selects_parents)) &&
            styles[i].split_depth >= min_depth && styles[i].split_depth <= max_depth) {
            wr_shape shape = wr_get_region_shape(region);
            wr_draw_shape(context, &shape);
        }
    }
}

/* The drawable's `draw` function. */
static bool draw_regions(wr_draw_context *context, const wr_drawable *drawable) {
    const warren_color *colors = context->theme->colors;
    const wr_tree *tree = &drawable->map->tree;
    double side = wr_get_longer_side(drawable->box);
    double line_width = side * WR_MIN(1.0 / 900, 0.05 / sqrt((double)tree->count + 1));
    bool is_filled = do_bodies_fill_pieces(tree);
    if (!is_filled) {
        wr_begin_layer(context, "cuts");
        wr_set_paint(context, (warren_paint){.stroke = colors[WR_GRID], .width = line_width});
        draw_cuts(context, drawable, 0, UINT8_MAX, false);
    }
    draw_leaves(context, drawable, line_width);
    if (is_filled) {
        wr_begin_layer(context, "cuts");
        for (int depth = MAX_THICK_CUT_DEPTH; depth >= 0; depth--) {
            wr_set_paint(context, (warren_paint){.stroke = colors[WR_INK],
                                                 .width = line_width * (3.4 - 0.6 * depth)});
            draw_cuts(context, drawable, depth, depth, true);
        }
    }
    return true;
}

bool wr_init_partition_drawable(wr_drawable *drawable) {
    const wr_tree *tree = &drawable->map->tree;
    region_style *styles = WR_NEW_ZEROED(drawable->arena, region_style, tree->count);
    if (!styles) {
        return false;
    }
    /* Parents precede their children, so one pass propagates the styles. */
    uint32_t hue_group_count = 1;
    for (size_t i = 0; i < tree->count; i++) {
        const wr_region *region = &tree->items[i];
        warren_color color = wr_get_region_color(drawable->map, (uint32_t)i);
        styles[i].color = color ? color : styles[i].color;
        bool is_split = region->child_count > 1;
        bool starts_groups =
            is_split && (styles[i].split_depth == 0 ||
                         (styles[i].split_depth < MAX_HUE_SPLIT_DEPTH &&
                          hue_group_count + region->child_count <= MAX_HUE_GROUP_COUNT));
        for (uint32_t child = 0; child < region->child_count; child++) {
            styles[region->first_child + child] = (region_style){
                starts_groups && child > 0 ? (uint8_t)hue_group_count++ : styles[i].hue_group,
                (uint8_t)WR_MIN(styles[i].split_depth + is_split, UINT8_MAX), styles[i].color};
        }
    }
    drawable->state = styles;
    drawable->draw = draw_regions;
    return true;
}
