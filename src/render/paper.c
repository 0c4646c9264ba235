#include "render/paper.h"

#include "base/text.h"

constexpr double MARGIN = 18;
constexpr double FONT_SIZE = 9;

/* The title and legend take height, so a map that is only slightly wide is larger in portrait. */
constexpr double MAX_PORTRAIT_ASPECT_RATIO = 1.1;

static const wr_paper_size paper_sizes[] = {
    {.name = "a4", .width = 595.276, .height = 841.89, .tile_columns = 7, .tile_rows = 10},
    {.name = "letter", .width = 612, .height = 792, .tile_columns = 7, .tile_rows = 9},
};

const wr_paper_size *wr_find_paper_size(const char *name, warren_error *error) {
    for (size_t i = 0; i < WR_COUNT_OF(paper_sizes); i++) {
        if (!name || wr_is_equal_ignoring_case(name, strlen(name), paper_sizes[i].name)) {
            return &paper_sizes[i];
        }
    }
    wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){0}, "unknown paper '%s'; use a4 or letter",
                    name);
    return NULL;
}

void wr_set_sheet_paper(warren_sheet *sheet, const wr_paper_size *paper, wr_point content_size) {
    bool is_landscape = content_size.x > MAX_PORTRAIT_ASPECT_RATIO * content_size.y;
    sheet->width = is_landscape ? paper->height : paper->width;
    sheet->height = is_landscape ? paper->width : paper->height;
    sheet->units_per_inch = WR_POINTS_PER_INCH;
}

wr_box wr_get_printable_area(const warren_sheet *sheet) {
    return wr_inflate_box((wr_box){0, 0, sheet->width, sheet->height}, -MARGIN);
}

bool wr_measure_page_on_paper(wr_page_layout *page_layout, const warren_sheet *sheet,
                              double scale) {
    wr_box area = wr_get_printable_area(sheet);
    wr_measure_page(page_layout, scale, FONT_SIZE);
    return page_layout->width <= wr_get_box_width(area) &&
           page_layout->height <= wr_get_box_depth(area);
}

void wr_fit_page_to_paper(wr_page_layout *page_layout, const warren_sheet *sheet,
                          double max_scale) {
    wr_box area = wr_get_printable_area(sheet);
    wr_fit_page(page_layout, (wr_point){wr_get_box_width(area), wr_get_box_depth(area)}, FONT_SIZE,
                max_scale);
}

wr_point wr_get_centered_corner(const wr_page_layout *page_layout, const warren_sheet *sheet) {
    return (wr_point){(sheet->width - page_layout->width) / 2,
                      (sheet->height - page_layout->height) / 2};
}

void wr_draw_paper_background(wr_draw_context *context, wr_box box) {
    if (context->theme->style == WR_STYLE_CLASSIC ||
        context->theme->appearance->has_color[WR_PAPER]) {
        wr_begin_layer(context, "paper");
        wr_set_paint(context, (warren_paint){.fill = context->theme->colors[WR_PAPER]});
        wr_draw_box(context, box);
    }
}
