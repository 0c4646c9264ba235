/* Paper sizes, and fitting a page layout to a sheet of paper. Lengths are in points. */
#ifndef WR_RENDER_PAPER_H
#define WR_RENDER_PAPER_H

#include "render/page_layout.h"

constexpr double WR_POINTS_PER_INCH = 72;

/* A sheet in portrait orientation. */
typedef struct wr_paper_size {
    const char *name;
    double width, height;
    /* The cells of a battle map that fit a page, with the overlap and a margin. */
    int32_t tile_columns, tile_rows;
} wr_paper_size;

/* Returns the paper size called `name`, A4 if that is NULL, or NULL after an error. */
[[nodiscard]] const wr_paper_size *wr_find_paper_size(const char *name, warren_error *error);

/* Sets the size and units of `sheet` to those of `paper`, in landscape orientation if
 * `content_size` is clearly wider than it is high. */
void wr_set_sheet_paper(warren_sheet *sheet, const wr_paper_size *paper, wr_point content_size);

/* Returns the part of `sheet` that is inside the margins. */
wr_box wr_get_printable_area(const warren_sheet *sheet);

/* Measures `page_layout` at `scale` points per map unit, and returns whether it fits the printable
 * area of `sheet`. */
bool wr_measure_page_on_paper(wr_page_layout *page_layout, const warren_sheet *sheet, double scale);

/* Measures `page_layout` at the greatest scale, up to `max_scale`, that fits `sheet`. */
void wr_fit_page_to_paper(wr_page_layout *page_layout, const warren_sheet *sheet, double max_scale);

/* Returns the top left corner of the measured `page_layout` when it is centered on `sheet`. */
wr_point wr_get_centered_corner(const wr_page_layout *page_layout, const warren_sheet *sheet);

/* Fills `box` with the paper colour if the style or the recipe depends on it. The ink style's
 * tinted background is omitted, since it would only use ink. */
void wr_draw_paper_background(wr_draw_context *context, wr_box box);

#endif
