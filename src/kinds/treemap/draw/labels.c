/* The labels of a treemap: names and values, each as large as its tile allows. */
#include "base/text.h"
#include "geometry/measure.h"
#include "kinds/treemap/draw/chart.h"
#include "render/font.h"

/* Text on a fill with a lower luma than this is white. */
constexpr int DARK_FILL_LUMA = 125;
constexpr uint32_t NARROW_NO_BREAK_SPACE = 0x202f;

/* Returns a text colour that contrasts with `fill`. */
static warren_color choose_text_color(const wr_theme *theme, warren_color fill) {
    if (theme->style != WR_STYLE_INK) {
        return theme->colors[WR_INK];
    }
    return wr_get_luma(fill) < DARK_FILL_LUMA ? WR_CHART_WHITE : WR_CHART_BLACK;
}

const char *wr_format_tile_value(double value, char text[static WR_FORMATTED_VALUE_SIZE]) {
    char digits[WR_MAX_NUMBER_LENGTH + 1];
    bool is_fixed_point = value >= 1e-4 && value < 1e15;
    int decimal_count = value < 1 ? 8 : value < 1e6 ? 4 : 2;
    *(is_fixed_point ? wr_append_decimal(digits, value, decimal_count)
                     : wr_append_double(digits, value)) = '\0';
    size_t integer_length = is_fixed_point ? strcspn(digits, ".") : 0;
    char *end = text;
    for (size_t i = 0; digits[i]; i++) {
        if (integer_length > 4 && i > 0 && i < integer_length && (integer_length - i) % 3 == 0) {
            end += wr_encode_utf8(end, NARROW_NO_BREAK_SPACE);
        }
        *end++ = digits[i];
    }
    *end = '\0';
    return text;
}

/* Returns an axis-aligned box for a label inside `shape`. In a polygon its width comes from rays
 * cast left and right at three heights. */
static wr_box find_label_box(const wr_shape *shape) {
    if (!shape->polygon) {
        return shape->box;
    }
    wr_point center = wr_find_inner_point(shape);
    wr_point half_size = {0, 0.5 * wr_find_nearest_outline_point(shape, center).distance};
    half_size.x = INFINITY;
    for (int i = 0; i < 6; i++) {
        wr_point from = {center.x, center.y + half_size.y * (i % 3 - 1)};
        double distance = wr_cast_ray(shape, from, (wr_point){i < 3 ? 1 : -1, 0}).distance;
        half_size.x = WR_MIN(half_size.x, distance);
    }
    half_size.x = half_size.x < INFINITY ? half_size.x : 0;
    return (wr_box){center.x - half_size.x, center.y - half_size.y, center.x + half_size.x,
                    center.y + half_size.y};
}

/* Returns the index nearest to the middle of `name` that follows a space, hyphen or underscore
 * or is a camel-case boundary, or 0 if there is none. */
static size_t find_line_break(const char *name, size_t length) {
    size_t best = 0;
    for (size_t i = 2; i + 2 < length; i++) {
        bool is_camel_case_boundary =
            name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a' && name[i - 1] <= 'z';
        if ((is_camel_case_boundary || strchr(" -_", name[i - 1])) &&
            WR_MAX(i, length - i) < WR_MAX(best, length - best)) {
            best = i;
        }
    }
    return best;
}

/* A name with more bytes than this is never wrapped. */
constexpr size_t MAX_WRAPPED_LENGTH = 120;

typedef struct label {
    char first_line[MAX_WRAPPED_LENGTH + 1];
    const char *lines[3];
    int line_count;
    double size;
} label;

/* The distance between baselines, as a multiple of the font size. */
constexpr double LINE_HEIGHT = 1.2;

/* Returns the largest font size at which the lines of `text` fit in `box`. */
static double compute_max_font_size(const label *text, wr_box box) {
    warren_font font = {1, .is_sans = true};
    double size = wr_get_box_depth(box) / (LINE_HEIGHT * text->line_count);
    for (int i = 0; i < text->line_count; i++) {
        double width = wr_measure_text_width(text->lines[i], strlen(text->lines[i]), font);
        size = WR_MIN(size, wr_get_box_width(box) / width);
    }
    return size;
}

/* Sets `*text` to `name` at up to `preferred_size` in `box`, on two lines if that allows a
 * larger font than one line does. */
static void fit_name(label *text, const char *name, wr_box box, double preferred_size) {
    *text = (label){.lines = {name}, .line_count = 1};
    text->size = compute_max_font_size(text, box);
    size_t length = strlen(name);
    size_t break_index = length <= MAX_WRAPPED_LENGTH && text->size < preferred_size
                             ? find_line_break(name, length)
                             : 0;
    if (break_index > 0) {
        label wrapped = {.lines = {text->first_line, name + break_index}, .line_count = 2};
        memcpy(wrapped.first_line, name, break_index - (name[break_index - 1] == ' '));
        memcpy(text->first_line, wrapped.first_line, break_index);
        wrapped.size = compute_max_font_size(&wrapped, box);
        *text = wrapped.size > text->size ? wrapped : *text;
    }
    text->size = WR_MIN(text->size, preferred_size);
}

/* Draws the name of the leaf `node` in `shape` if it fits at a legible size, and the value below
 * it if that fits too. */
static void draw_leaf_label(const wr_chart *chart, uint32_t node, const wr_shape *shape) {
    const wr_treemap_node *leaf = &wr_get_treemap(chart->map)->nodes[node];
    double min_font_size = 7.5 * chart->unit;
    wr_box box =
        wr_inflate_box(find_label_box(shape), shape->polygon ? -chart->unit : -3 * chart->unit);
    double side = sqrt(fabs(wr_get_box_area(box)));
    label text;
    fit_name(&text, leaf->name, box, wr_clamp(side / 7, 10 * chart->unit, 20 * chart->unit));
    if (!(text.size >= min_font_size)) {
        return;
    }
    char value_text[WR_FORMATTED_VALUE_SIZE];
    int name_line_count = text.line_count;
    text.lines[text.line_count++] = wr_format_tile_value(leaf->value, value_text);
    text.line_count -= compute_max_font_size(&text, box) < text.size;
    const wr_theme *theme = chart->context->theme;
    warren_color fill = wr_get_tile_fill(theme, chart->styles[node]);
    warren_color ink = choose_text_color(theme, fill);
    wr_point origin = {box.left, box.top + 0.95 * text.size};
    if (shape->polygon) {
        origin.x = wr_get_box_center(box).x;
        origin.y += (wr_get_box_depth(box) - LINE_HEIGHT * text.size * text.line_count) / 2;
    }
    for (int i = 0; i < text.line_count; i++) {
        wr_draw_text(chart->context,
                     (warren_text_mark){
                         text.lines[i],
                         {origin.x, origin.y + LINE_HEIGHT * text.size * i},
                         shape->polygon ? WARREN_ANCHOR_MIDDLE : WARREN_ANCHOR_START,
                         .font = {text.size * (i < name_line_count ? 1 : 0.88), true},
                         .color = i < name_line_count ? ink : wr_mix_colors(ink, fill, 0.25)});
    }
}

/* Draws the name of the group `node` in the header strip of `box`, if it fits. */
static void draw_group_label(const wr_chart *chart, uint32_t node, wr_box box) {
    const wr_treemap *treemap = wr_get_treemap(chart->map);
    const char *name = treemap->nodes[node].name;
    double indent = WR_MAX(treemap->padding, 3 * chart->unit);
    double height = treemap->header + WR_MIN(treemap->padding, treemap->header);
    warren_font font = {0.62 * height, .is_sans = true, .is_bold = true};
    if (wr_measure_text_width(name, strlen(name), font) <= wr_get_box_width(box) - 2 * indent) {
        wr_point origin = {box.left + indent,
                           box.top + (height + WR_SANS_CAPITAL_HEIGHT * font.size) / 2};
        wr_draw_text(
            chart->context,
            (warren_text_mark){name, origin, WARREN_ANCHOR_START, .font = font,
                               .color = choose_text_color(chart->context->theme, WR_CHART_WHITE)});
    }
}

void wr_draw_chart_labels(const wr_chart *chart) {
    const warren_map *map = chart->map;
    wr_begin_layer(chart->context, "labels");
    for (uint32_t i = 0; i < map->tree.count; i++) {
        wr_shape shape = wr_get_region_shape(&map->tree.items[i]);
        if (wr_get_shorter_side(shape.box) < 12 * chart->unit ||
            !wr_is_tile_visible(chart, &shape)) {
            continue;
        }
        if (map->tree.items[i].child_count == 0) {
            draw_leaf_label(chart, i, &shape);
        } else if (i > 0 && wr_has_group_header(wr_get_treemap(map), &shape)) {
            draw_group_label(chart, i, shape.box);
        }
    }
}
