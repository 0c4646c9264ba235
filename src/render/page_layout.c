#include "render/page_layout.h"

#include "render/font.h"
#include "render/heading.h"
#include "render/paragraph.h"

/* In ems. */
constexpr double MARGIN = WR_PAGE_MARGIN_EMS;
constexpr double CAPTION_BAND = 2.2;
constexpr double FOOTER_ROW = 2.2;
constexpr double SWATCH = 1.5;
constexpr double BAR_LENGTH = 9;
constexpr double MIN_WIDTH = 24;
constexpr double MIN_WIDTH_WITH_PREMISE = 36;

/* Adds the legend entries of `drawable` whose labels the page does not have yet. */
static void merge_legend(wr_page_layout *page_layout, const wr_drawable *drawable) {
    for (size_t i = 0; i < drawable->legend.count; i++) {
        wr_legend_entry entry = drawable->legend.items[i];
        size_t position = 0;
        while (position < page_layout->legend_count &&
               strcmp(page_layout->legend[position].label, entry.label) != 0) {
            position++;
        }
        if (position == page_layout->legend_count && position < WR_MAX_LEGEND_ENTRIES) {
            page_layout->legend[page_layout->legend_count++] = entry;
        }
    }
}

static size_t count_rows(const wr_page_layout *page_layout) {
    return (page_layout->count + page_layout->columns - 1) / page_layout->columns;
}

/* Returns the maximum width and height of the drawables, in map units. */
static wr_point get_panel_size(const wr_page_layout *page_layout) {
    wr_point size = {0, 0};
    for (size_t i = 0; i < page_layout->count; i++) {
        size.x = WR_MAX(size.x, wr_get_box_width(page_layout->drawables[i].box));
        size.y = WR_MAX(size.y, wr_get_box_depth(page_layout->drawables[i].box));
    }
    return size;
}

wr_point wr_get_page_content_size(const wr_page_layout *page_layout) {
    wr_point panel = get_panel_size(page_layout);
    return (wr_point){panel.x * (double)page_layout->columns,
                      panel.y * (double)count_rows(page_layout)};
}

wr_page_layout wr_make_page_layout(const wr_drawable *drawables, size_t count) {
    const wr_appearance *appearance = drawables->theme->appearance;
    wr_page_layout page_layout = {.drawables = drawables,
                                  .count = count,
                                  .title = wr_get_drawable_title(drawables),
                                  .premise = drawables->premise,
                                  .min_width_ems = drawables->premise ? MIN_WIDTH_WITH_PREMISE : 0,
                                  .has_captions = drawables->map->level_count > 1,
                                  .has_scale_bar = drawables->unit && !appearance->hides_legend};
    for (size_t i = 0; i < count && !appearance->hides_legend; i++) {
        merge_legend(&page_layout, &drawables[i]);
    }
    wr_point panel = get_panel_size(&page_layout);
    double columns = count > 1 ? round(sqrt(1.3 * (double)count * panel.y / panel.x)) : 1;
    page_layout.columns = (size_t)wr_clamp(columns, 1, (double)count);
    return page_layout;
}

static wr_heading get_heading(const wr_page_layout *page_layout) {
    return (wr_heading){page_layout->title, page_layout->premise, page_layout->em,
                        page_layout->width - 2 * MARGIN * page_layout->em};
}

static warren_font get_footer_font(const wr_page_layout *page_layout) {
    return (warren_font){.size = 0.95 * page_layout->em};
}

/* Returns the number of footer items: the scale bar, if there is one, and then the legend
 * entries. */
static size_t count_footer_items(const wr_page_layout *page_layout) {
    return page_layout->has_scale_bar + page_layout->legend_count;
}

static double get_footer_item_width(const wr_page_layout *page_layout, size_t item) {
    if (page_layout->has_scale_bar && item == 0) {
        return (BAR_LENGTH + 5.5) * page_layout->em;
    }
    const char *label = page_layout->legend[item - page_layout->has_scale_bar].label;
    return (SWATCH + 1.8) * page_layout->em +
           wr_measure_string_width(label, get_footer_font(page_layout));
}

/* Returns the index after the last item in the footer row that starts with item `first`, and
 * stores the row's width in `*width`. */
static size_t fit_footer_row(const wr_page_layout *page_layout, size_t first, double *width) {
    size_t end = first + 1;
    *width = get_footer_item_width(page_layout, first);
    while (end < count_footer_items(page_layout) &&
           *width + get_footer_item_width(page_layout, end) <=
               page_layout->width - MARGIN * page_layout->em) {
        *width += get_footer_item_width(page_layout, end++);
    }
    return end;
}

/* Rounds `length` up, ignoring the rounding error of a product that should be an integer. */
static double round_up(double length) {
    return ceil(length - 1e-6);
}

void wr_measure_page(wr_page_layout *page_layout, double scale, double em) {
    wr_point panel = get_panel_size(page_layout);
    double margin = round(MARGIN * em);
    double caption = page_layout->has_captions ? round(CAPTION_BAND * em) : 0;
    page_layout->scale = scale;
    page_layout->em = em;
    page_layout->pitch = (wr_point){round_up(panel.x * scale) + margin,
                                    round_up(panel.y * scale) + margin + caption};
    double body = page_layout->pitch.x * (double)page_layout->columns - margin;
    bool has_text =
        page_layout->title || page_layout->premise || count_footer_items(page_layout) > 0;
    page_layout->width =
        WR_MAX(body + 2 * margin,
               has_text ? floor(WR_MAX(MIN_WIDTH, page_layout->min_width_ems) * em) : 1);
    wr_heading heading = get_heading(page_layout);
    double top = margin + round(wr_measure_heading(&heading));
    page_layout->first = (wr_point){floor((page_layout->width - body) / 2), top + caption};
    page_layout->height = WR_MAX(top + page_layout->pitch.y * (double)count_rows(page_layout), 1);
    page_layout->footer_top = page_layout->height - margin / 2;
    double row_width = 0;
    for (size_t item = 0; item < count_footer_items(page_layout);
         item = fit_footer_row(page_layout, item, &row_width)) {
        page_layout->height += round(FOOTER_ROW * em);
    }
}

/* The scale is found by bisection, because the legend may wrap. */
bool wr_fit_page(wr_page_layout *page_layout, wr_point size, double em, double max_scale) {
    constexpr int BISECTION_STEP_COUNT = 24;
    wr_point extent = wr_get_page_content_size(page_layout);
    double longer_side = wr_clamp(WR_MAX(extent.x, extent.y), 1e-9, INFINITY);
    double low = 0;
    double high = WR_MIN(WR_MAX(size.x, size.y) / longer_side, max_scale);
    page_layout->min_width_ems = (size.x - 1) / em;
    /* The width is now constant, and so is the height of the heading. */
    wr_page_layout body = *page_layout;
    wr_measure_page(page_layout, high / (1 << BISECTION_STEP_COUNT), em);
    wr_heading heading = get_heading(page_layout);
    double max_height = size.y - round(wr_measure_heading(&heading));
    body.title = body.premise = NULL;
    for (int step = 0; step < BISECTION_STEP_COUNT; step++) {
        double scale = (low + high) / 2;
        wr_measure_page(&body, scale, em);
        *(body.width <= size.x && body.height <= max_height ? &low : &high) = scale;
    }
    wr_measure_page(page_layout, low > 0 ? low : high, em);
    return low > 0;
}

static wr_point get_panel_corner(const wr_page_layout *page_layout, size_t index) {
    size_t row = index / page_layout->columns;
    return (wr_point){page_layout->first.x +
                          page_layout->pitch.x * (double)(index % page_layout->columns),
                      page_layout->first.y + page_layout->pitch.y * (double)row};
}

wr_point wr_get_drawable_origin(const wr_page_layout *page_layout, size_t index) {
    wr_box box = page_layout->drawables[index].box;
    wr_point origin = wr_add_scaled(get_panel_corner(page_layout, index),
                                    (wr_point){box.left, box.top}, -page_layout->scale);
    /* Cells then start on whole pixels. */
    return page_layout->em > 0 && page_layout->drawables->map->ops->has_cell_grid
               ? (wr_point){round(origin.x), round(origin.y)}
               : origin;
}

/* Draws the heading, and the caption of each level. */
static void draw_headings(const wr_page_layout *page_layout, wr_draw_context *context) {
    double em = page_layout->em;
    wr_heading heading = get_heading(page_layout);
    wr_begin_layer(context, "title");
    wr_draw_heading(&heading, context, (wr_point){MARGIN * em, MARGIN * em});
    for (size_t i = 0; page_layout->has_captions && i < page_layout->count; i++) {
        const char *name = page_layout->drawables[i].level_name;
        char caption[8 + WR_MAX_NUMBER_LENGTH + WR_MAX_LEVEL_NAME_BYTES] = "Level ";
        char *end = wr_append_integer(caption + strlen(caption),
                                      (int64_t)page_layout->drawables[i].index + 1);
        *end = '\0';
        if (name && strlen(name) <= WR_MAX_LEVEL_NAME_BYTES) {
            memcpy(end, ": ", 2);
            memcpy(end + 2, name, strlen(name) + 1);
        }
        double width = wr_get_box_width(page_layout->drawables[i].box) * page_layout->scale;
        wr_point position =
            wr_add_points(get_panel_corner(page_layout, i), (wr_point){width / 2, -0.6 * em});
        warren_font font = {.size = 1.5 * em, .is_italic = true};
        wr_draw_fitted_text(
            context, (warren_text_mark){.text = caption, .at = position, .font = font}, width);
    }
}

/* Returns the greatest of 1, 2 and 5 times a power of ten that is at most `max_length`, and
 * stores in `*band_count` a number of bands that divides it evenly. */
static double choose_bar_length(double max_length, int *band_count) {
    double power = 1e-6;
    while (power * 10 <= max_length) {
        power *= 10;
    }
    int digit = max_length >= 5 * power ? 5 : max_length >= 2 * power ? 2 : 1;
    *band_count = digit == 2 ? 4 : 5;
    return power * digit;
}

static void draw_scale_bar(const wr_page_layout *page_layout, wr_draw_context *context,
                           wr_point position) {
    double em = page_layout->em;
    double unit = page_layout->scale / page_layout->drawables->unit_length;
    int band_count = 0;
    double length = choose_bar_length(BAR_LENGTH * em / unit, &band_count);
    double band = length * unit / band_count;
    double left = position.x + (BAR_LENGTH * em - band * band_count) / 2;
    warren_color color = context->theme->lettering;
    for (int i = 0; i < band_count; i++) {
        wr_set_paint(context, (warren_paint){.fill = i % 2 ? 0 : color,
                                             .stroke = color,
                                             .width = 0.06 * em,
                                             .is_sharp = true});
        wr_draw_box(context, (wr_box){left + i * band, position.y - 0.2 * em, left + (i + 1) * band,
                                      position.y + 0.2 * em});
    }
    char label[WR_MAX_NUMBER_LENGTH + WR_MAX_UNIT_BYTES + 2] = {0};
    char *end = wr_append_decimal(label, length, 6);
    *end = ' ';
    strncpy(end + 1, page_layout->drawables->unit, WR_MAX_UNIT_BYTES);
    warren_font font = get_footer_font(page_layout);
    wr_point start = {left + band_count * band + 0.5 * em,
                      position.y + font.size * WR_CAPITAL_HEIGHT / 2};
    wr_draw_fitted_text(
        context, (warren_text_mark){label, start, WARREN_ANCHOR_START, .font = font}, 4 * em);
}

static void draw_legend_entry(const wr_page_layout *page_layout, wr_draw_context *context,
                              wr_legend_entry entry, wr_point position) {
    double side = SWATCH * page_layout->em;
    wr_point corner = context->origin;
    wr_set_transform(context, wr_add_points(corner, (wr_point){position.x, position.y - side / 2}),
                     side);
    if (entry.draw_item) {
        entry.draw_item(context, entry.item);
    } else if (entry.draw) {
        entry.draw(context);
    } else {
        wr_set_paint(context, (warren_paint){entry.color, context->theme->colors[WR_INK], 0.04});
        wr_draw_box(context, (wr_box){0.1, 0.1, 0.9, 0.9});
    }
    wr_set_transform(context, corner, 1);
    warren_font font = get_footer_font(page_layout);
    wr_point start = {position.x + side + 0.5 * page_layout->em,
                      position.y + font.size * WR_CAPITAL_HEIGHT / 2};
    wr_draw_fitted_text(context,
                        (warren_text_mark){entry.label, start, WARREN_ANCHOR_START, .font = font},
                        page_layout->width - start.x - page_layout->em);
}

static void draw_footer(const wr_page_layout *page_layout, wr_draw_context *context) {
    double row_height = round(FOOTER_ROW * page_layout->em);
    wr_point position = {0, page_layout->footer_top + row_height / 2};
    wr_begin_layer(context, "legend");
    for (size_t item = 0; item < count_footer_items(page_layout); position.y += row_height) {
        double width = 0;
        size_t end = fit_footer_row(page_layout, item, &width);
        position.x = WR_MAX((page_layout->width - width) / 2, 0) + 0.8 * page_layout->em;
        for (; item < end; position.x += get_footer_item_width(page_layout, item++)) {
            if (page_layout->has_scale_bar && item == 0) {
                draw_scale_bar(page_layout, context, position);
            } else {
                draw_legend_entry(page_layout, context,
                                  page_layout->legend[item - page_layout->has_scale_bar], position);
            }
        }
    }
}

void wr_draw_page(const wr_page_layout *page_layout, wr_draw_context *context, wr_point corner) {
    size_t page_layer_number = context->layer_number;
    for (size_t i = 0; i < page_layout->count; i++) {
        wr_set_transform(context, wr_add_points(corner, wr_get_drawable_origin(page_layout, i)),
                         page_layout->scale);
        context->layer_number =
            page_layout->count > 1 ? page_layout->drawables[i].index + 1 : page_layer_number;
        wr_draw_drawable(&page_layout->drawables[i], context);
    }
    if (page_layout->em > 0) {
        wr_set_transform(context, corner, 1);
        context->layer_number = page_layer_number;
        draw_headings(page_layout, context);
        draw_footer(page_layout, context);
    }
}
