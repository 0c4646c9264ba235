/* Breaks a key into lines, and flows them through columns. Lengths are in points. */
#ifndef WR_RENDER_KEY_COLUMNS_H
#define WR_RENDER_KEY_COLUMNS_H

#include "render/key.h"
#include "render/paragraph.h"

constexpr size_t WR_MAX_COLUMN_COUNT = 4;
constexpr double WR_COLUMN_GAP = 14;

typedef struct wr_key_format {
    double column_width, font_size;
    bool has_full_details;
} wr_key_format;

/* A run of lines, and the columns that they fill in order. */
typedef struct wr_key_page {
    wr_key_format format;
    const struct wr_key_line *lines;
    size_t line_count;
    wr_box columns[WR_MAX_COLUMN_COUNT];
    size_t column_count;
} wr_key_page;

typedef WR_ARRAY(wr_key_page) wr_key_pages;

/* Returns the width of each of `column_count` columns across `area`. */
static inline double wr_get_column_width(wr_box area, size_t column_count) {
    return (wr_get_box_width(area) + WR_COLUMN_GAP) / (double)column_count - WR_COLUMN_GAP;
}

/* Stores in `*page` all lines of `key`, allocated from `arena`, and `column_count` columns that
 * fill `area`. `format.column_width` is ignored. Returns false if allocation fails. */
[[nodiscard]] bool wr_typeset_key(const wr_key *key, wr_key_format format, wr_box area,
                                  size_t column_count, wr_arena *arena, wr_key_page *page);

/* Returns how many of the lines of `page` fit its columns. */
size_t wr_count_fitting_lines(const wr_key_page *page);

/* Appends to `pages` the pages of the size of `sheet` that `key` takes, up to one more than
 * WR_MAX_PAGE_COUNT. Returns false if allocation fails. */
[[nodiscard]] bool wr_paginate_key(const wr_key *key, const warren_sheet *sheet, wr_arena *arena,
                                   wr_key_pages *pages);

/* Draws the columns of `page`, in `text_color` with headings in `heading_color`. */
void wr_draw_key_columns(const wr_key_page *page, wr_draw_context *context, warren_color text_color,
                         warren_color heading_color);

/* Draws a result of wr_paginate_key on white paper, below the heading of `drawable`'s key. */
void wr_draw_key_page(const wr_key_page *page, const struct wr_drawable *drawable,
                      wr_draw_context *context);

#endif
