#include "render/limits.h"

#include "base/number.h"
#include "render/document.h"
#include "render/model.h"

bool wr_check_sheet_size(const warren_sheet *sheet, warren_medium medium, bool is_lower_bound,
                         warren_error *error) {
    static const struct {
        double side, area;
    } limits[] = {
        [WARREN_MEDIUM_VECTOR] = {WR_MAX_VECTOR_SIDE, INFINITY},
        [WARREN_MEDIUM_PIXELS] = {WR_MAX_IMAGE_SIDE, WR_MAX_IMAGE_PIXELS},
        [WARREN_MEDIUM_TABLETOP] = {WR_MAX_TABLETOP_SIDE, WR_MAX_TABLETOP_PIXELS},
    };
    bool is_too_long =
        !(sheet->width <= limits[medium].side && sheet->height <= limits[medium].side);
    if (!is_too_long && sheet->width * sheet->height <= limits[medium].area) {
        return true;
    }
    return wr_fail(error, WARREN_ERROR_LIMIT,
                   "at a scale of %s the image would be %s%s by %s pixels, and the limit is %s %s; "
                   "use a smaller scale or map%s",
                   wr_format_number(sheet->scale).text, is_lower_bound ? "at least " : "",
                   wr_format_number(sheet->width).text, wr_format_number(sheet->height).text,
                   wr_format_number(is_too_long ? limits[medium].side : limits[medium].area).text,
                   is_too_long ? "a side" : "in all",
                   medium == WARREN_MEDIUM_PIXELS ? ", or SVG" : "");
}

bool wr_check_page_count(double page_count, warren_error *error) {
    return page_count <= WR_MAX_PAGE_COUNT ||
           wr_fail(error, WARREN_ERROR_LIMIT,
                   "the PDF would pass the limit of %d pages; use a smaller map, or one level",
                   WR_MAX_PAGE_COUNT);
}

bool wr_check_vertex_count(double vertex_count, warren_error *error) {
    return vertex_count <= WR_MAX_MODEL_VERTEX_COUNT ||
           wr_fail(error, WARREN_ERROR_LIMIT,
                   "this map is too large for a model; the limit is %d vertices",
                   WR_MAX_MODEL_VERTEX_COUNT);
}

bool wr_check_min_drawing_size(const wr_map_summary *summary, warren_medium medium,
                               const warren_write_options *options, warren_error *error) {
    if (medium == WARREN_MEDIUM_PAPER) {
        return wr_check_min_document_size(summary, options, error);
    }
    bool is_pixel_art = medium == WARREN_MEDIUM_PIXELS && summary->check_pixel_art_size;
    if (is_pixel_art && !summary->check_pixel_art_size(summary->pixel_art_size, error)) {
        return false;
    }
    wr_point size = is_pixel_art ? summary->pixel_art_size : summary->size;
    bool is_tabletop = medium == WARREN_MEDIUM_TABLETOP;
    double scale = options->scale > 0 ? options->scale : is_tabletop ? 1 : summary->min_scale;
    wr_drawable drawable = {.box = {0, 0, size.x, size.y}};
    wr_page_layout page_layout = {.drawables = &drawable, .count = 1, .columns = 1};
    wr_measure_page(&page_layout, scale,
                    is_tabletop || is_pixel_art ? 0 : wr_get_proportional_em(size) * scale);
    warren_sheet sheet = {.width = page_layout.width, .height = page_layout.height, .scale = scale};
    return wr_check_sheet_size(&sheet, medium, true, error);
}
