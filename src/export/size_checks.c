#include "export/size_checks.h"

#include "base/number.h"
#include "export/formats.h"
#include "render/limits.h"

/* At this size, the largest image that virtual tabletops load has 4 pixels per cell. */
constexpr int MAX_TABLETOP_CELLS = 1 << 22;

bool wr_check_png_size(const wr_map_summary *summary, const warren_write_options *options,
                       warren_error *error) {
    return wr_check_min_drawing_size(summary, WARREN_MEDIUM_PIXELS, options, error);
}

bool wr_check_pdf_size(const wr_map_summary *summary, const warren_write_options *options,
                       warren_error *error) {
    return wr_check_min_drawing_size(summary, WARREN_MEDIUM_PAPER, options, error);
}

bool wr_check_tabletop_size(const wr_map_summary *summary, const warren_write_options *options,
                            warren_error *error) {
    double cell_count = summary->size.x * summary->size.y;
    if (cell_count > MAX_TABLETOP_CELLS) {
        return wr_fail(error, WARREN_ERROR_LIMIT,
                       "a level for a virtual tabletop has at most %d cells, and this has %s",
                       MAX_TABLETOP_CELLS, wr_format_number(cell_count).text);
    }
    return wr_check_min_drawing_size(summary, WARREN_MEDIUM_TABLETOP, options, error);
}

bool wr_check_saved_map_size(const wr_map_summary *summary, const warren_write_options *options,
                             warren_error *error) {
    return wr_check_min_saved_size(
        summary->level_saved_bytes * (double)wr_count_selected_levels(summary, options), error);
}

bool wr_check_glb_size(const wr_map_summary *summary, const warren_write_options *,
                       warren_error *error) {
    return wr_check_vertex_count(summary->vertex_count, error);
}
