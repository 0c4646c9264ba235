/* The layout of one page: drawables in a grid, with a heading above and a scale bar and legend
 * below. Lengths are in page units. */
#ifndef WR_RENDER_PAGE_LAYOUT_H
#define WR_RENDER_PAGE_LAYOUT_H

#include "render/drawable.h"

constexpr size_t WR_MAX_LEGEND_ENTRIES = 128;
constexpr double WR_PAGE_MARGIN_EMS = 1.5;

typedef struct wr_page_layout {
    const wr_drawable *drawables;
    size_t count, columns;
    const char *title, *premise; /* Each may be NULL. */
    double min_width_ems;        /* Lets the heading and legend be wider than the drawables. */
    bool has_captions;
    wr_legend_entry legend[WR_MAX_LEGEND_ENTRIES];
    size_t legend_count;
    bool has_scale_bar;

    double scale; /* Page units per map unit. */
    double em;    /* The base font size, to which all spacing is proportional. */
    double width, height;
    wr_point first; /* The top left corner of the first drawable. */
    wr_point pitch; /* The offset between adjacent drawables. */
    double footer_top;
} wr_page_layout;

/* Returns the title, legend and column count for `count` `drawables`. wr_measure_page then sets
 * the lengths. */
wr_page_layout wr_make_page_layout(const wr_drawable *drawables, size_t count);

/* Returns the size of the grid of drawables, in map units. */
wr_point wr_get_page_content_size(const wr_page_layout *page_layout);

/* Returns the font size, in map units, in proportion to content of `size`. It is limited by the
 * shorter side, so that the text does not dwarf a long thin map. */
static inline double wr_get_proportional_em(wr_point size) {
    return WR_MIN(WR_MAX(size.x, size.y) / 80, WR_MIN(size.x, size.y) / 12);
}

/* Sets the lengths of `page_layout` for `scale` and the font size `em`. If `em` is 0 the page
 * has no margin, title or footer. */
void wr_measure_page(wr_page_layout *page_layout, double scale, double em);

/* Measures `page_layout` with the font size `em`, at the greatest scale up to `max_scale` that fits
 * `size`. Returns false if it overflows at every scale. */
bool wr_fit_page(wr_page_layout *page_layout, wr_point size, double em, double max_scale);

/* Returns the page position of the map origin of the drawable at `index`. */
wr_point wr_get_drawable_origin(const wr_page_layout *page_layout, size_t index);

/* Draws the page with its top left at `corner`. */
void wr_draw_page(const wr_page_layout *page_layout, wr_draw_context *context, wr_point corner);

#endif
