/* The map spans the last columns of the page from the top. The key fills the columns beside it, and
 * then those below it. */
#include "render/one_page.h"

#include "render/heading.h"
#include "render/paper.h"

/* In points. */
constexpr double PAGE_MARGIN = 33;
constexpr double HEADING_EM = 9;
constexpr double LEGEND_EM = 7.5;
constexpr double MIN_COLUMN_WIDTH = 165;
constexpr double COMFORTABLE_CELL_WIDTH = 14;
constexpr double MAX_CELL_WIDTH = 36;
constexpr double MAP_GAP = 4;

/* The font sizes of the key in order of preference. Only a short key takes those below
 * MIN_LONG_KEY_FONT_SIZE. */
static constexpr double FONT_SIZES[] = {10, 9.5, 9, 8.5, 8, 7.5};
constexpr double MIN_LONG_KEY_FONT_SIZE = 8;

/* In headings: twelve rooms and a table, and a number that no page holds. */
constexpr size_t MAX_SHORT_KEY_LENGTH = 13;
constexpr size_t MAX_KEY_LENGTH = 100;

/* As fractions of the scale that the map would have on a page of its own. */
constexpr double COMFORTABLE_SCALE_FRACTION = 0.8;
constexpr double MIN_SCALE_FRACTION = 0.3;

/* A column beside the map is used only if the map is then this much larger. */
constexpr double MIN_SIDE_COLUMN_GAIN = 1.04;

static wr_box get_content_area(const warren_sheet *sheet) {
    return wr_inflate_box((wr_box){0, 0, sheet->width, sheet->height}, -PAGE_MARGIN);
}

static wr_heading make_heading(const wr_drawable *drawable, const warren_sheet *sheet) {
    return (wr_heading){wr_get_drawable_title(drawable), drawable->premise, HEADING_EM,
                        wr_get_box_width(get_content_area(sheet))};
}

/* Returns the layout of `drawable` and its legend at the greatest scale that fits `box`. The scale
 * is 0 if none does. */
static wr_page_layout fit_map(const wr_drawable *drawable, wr_box box) {
    wr_page_layout layout = wr_make_page_layout(drawable, 1);
    layout.title = layout.premise = NULL;
    box = wr_inflate_box(box, WR_PAGE_MARGIN_EMS * LEGEND_EM / 2);
    if (!wr_fit_page(&layout, (wr_point){wr_get_box_width(box), wr_get_box_depth(box)}, LEGEND_EM,
                     drawable->map->ops->has_cell_grid ? MAX_CELL_WIDTH : INFINITY)) {
        layout.scale = 0;
    }
    return layout;
}

/* Returns `key` with the columns from `first_column` on starting at `top`. */
static wr_key_page lower_columns(wr_key_page key, size_t first_column, double top) {
    for (size_t i = first_column; i < key.column_count; i++) {
        key.columns[i].top = top;
    }
    return key;
}

/* Returns the page that has the tallest box for the map beside `side_column_count` columns of
 * `key`, whose lines all fit its columns at their full height. */
static wr_one_page place_map(const wr_drawable *drawable, const wr_key_page *key,
                             size_t side_column_count) {
    wr_box box = key->columns[side_column_count];
    box.right = key->columns[key->column_count - 1].right;
    double low = box.top, high = box.bottom;
    while (high - low > 1) {
        double middle = (low + high) / 2;
        wr_key_page lowered = lower_columns(*key, side_column_count, middle);
        *(wr_count_fitting_lines(&lowered) == key->line_count ? &low : &high) = middle;
    }
    box.bottom = low - 2 * MAP_GAP;
    return (wr_one_page){fit_map(drawable, box).scale, box,
                         lower_columns(*key, side_column_count, low)};
}

/* Returns the arrangement of `key` around the map that gives the greatest scale. */
static wr_one_page arrange_page(const wr_drawable *drawable, const wr_key_page *key) {
    wr_one_page best = {};
    bool does_fit = wr_count_fitting_lines(key) == key->line_count;
    for (size_t count = 0; does_fit && count + 2 <= key->column_count; count++) {
        wr_one_page page = place_map(drawable, key, count);
        best = page.scale > MIN_SIDE_COLUMN_GAIN * best.scale ? page : best;
    }
    return best;
}

static size_t count_headings(const wr_key *key) {
    size_t heading_count = 0;
    for (size_t i = 0; i < key->count; i++) {
        heading_count += key->items[i].heading != NULL;
    }
    return heading_count;
}

bool wr_lay_out_one_page(const wr_drawable *drawable, const wr_key *key, const warren_sheet *sheet,
                         wr_one_page *page) {
    *page = (wr_one_page){};
    size_t heading_count = count_headings(key);
    if (heading_count == 0 || heading_count > MAX_KEY_LENGTH) {
        return true;
    }
    wr_heading heading = make_heading(drawable, sheet);
    wr_box area = get_content_area(sheet);
    area.top += wr_measure_heading(&heading) + MAP_GAP;
    size_t column_count = (size_t)(wr_get_box_width(area) / MIN_COLUMN_WIDTH);
    double full_scale = fit_map(drawable, area).scale;
    double comfortable_scale =
        WR_MIN(COMFORTABLE_SCALE_FRACTION * full_scale,
               drawable->map->ops->has_cell_grid ? COMFORTABLE_CELL_WIDTH : INFINITY);
    bool is_short = heading_count <= MAX_SHORT_KEY_LENGTH;
    for (size_t i = 0; i < WR_COUNT_OF(FONT_SIZES) && page->scale < comfortable_scale &&
                       (is_short || FONT_SIZES[i] >= MIN_LONG_KEY_FONT_SIZE);
         i++) {
        wr_key_page columns;
        if (!wr_typeset_key(key, (wr_key_format){.font_size = FONT_SIZES[i]}, area, column_count,
                            drawable->arena, &columns)) {
            return false;
        }
        *page = arrange_page(drawable, &columns);
    }
    if (page->scale < (is_short ? MIN_SCALE_FRACTION * full_scale : comfortable_scale)) {
        *page = (wr_one_page){};
    }
    return true;
}

void wr_draw_one_page(const wr_one_page *page, const wr_drawable *drawable,
                      const warren_sheet *sheet, wr_draw_context *context) {
    const wr_theme *theme = context->theme;
    wr_heading heading = make_heading(drawable, sheet);
    wr_begin_layer(context, "heading");
    wr_draw_heading(&heading, context, (wr_point){PAGE_MARGIN, PAGE_MARGIN});
    wr_page_layout layout = fit_map(drawable, page->map_box);
    wr_draw_page(&layout, context,
                 wr_add_scaled(wr_get_box_center(page->map_box),
                               (wr_point){layout.width, layout.height}, -0.5));
    wr_set_transform(context, (wr_point){0, 0}, 1);
    wr_draw_key_columns(&page->key, context, theme->lettering,
                        wr_get_heading_color(theme, theme->lettering, theme->colors[WR_PAPER]));
}
