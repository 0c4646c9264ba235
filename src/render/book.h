/* The layout of a book: its maps in a grid of panels, then their solutions in the same grid, then
 * their room keys. Lengths are in points. */
#ifndef WR_RENDER_BOOK_H
#define WR_RENDER_BOOK_H

#include "render/drawing.h"
#include "render/key_columns.h"

/* The space around the grid of panels. The header and the page number are in it. */
constexpr double WR_BOOK_MARGIN = 42;
constexpr double WR_BOOK_HEADER_HEIGHT = 26;

/* The space between panels, and above the map in each. */
constexpr double WR_PANEL_GAP = 22;
constexpr double WR_PANEL_HEADING_HEIGHT = 22;

/* One map, or one level of a map. */
typedef struct wr_book_panel {
    const wr_drawable *drawable;
    size_t map_number; /* From 1. */
    /* The number of the page with its solution or room key, or with the map that it solves. It is 0
     * if there is none. */
    size_t referenced_page;
} wr_book_panel;

typedef enum wr_book_section : uint8_t {
    WR_SECTION_MAPS,
    WR_SECTION_SOLUTIONS,
    WR_SECTION_KEYS
} wr_book_section;

typedef struct wr_book_page {
    wr_book_section section;
    const wr_book_panel *panels; /* In a room key, the one that it belongs to. */
    size_t panel_count;
    const wr_key_page *key; /* Only in a room key. */
} wr_book_page;

typedef WR_ARRAY(wr_book_panel) wr_book_panels;

typedef struct wr_book {
    WR_ARRAY(warren_drawing *) drawings; /* They own the panels' drawables. */
    wr_book_panels maps, solutions;
    WR_ARRAY(wr_book_page) pages;
    size_t column_count;
    wr_point panel_size;
} wr_book;

/* Returns the scale at which `drawable` fills a panel of `panel_size`, below its heading. */
static inline double wr_fit_to_panel(const wr_drawable *drawable, wr_point panel_size) {
    return WR_MIN(panel_size.x / wr_get_box_width(drawable->box),
                  (panel_size.y - WR_PANEL_HEADING_HEIGHT) / wr_get_box_depth(drawable->box));
}

/* Draws the page of the book `drawing` at `page_index`. */
void wr_draw_book_page(const warren_drawing *drawing, size_t page_index, wr_draw_context *context);

#endif
