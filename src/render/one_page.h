/* A title, a premise, a map and its key on one sheet of paper. Lengths are in points. */
#ifndef WR_RENDER_ONE_PAGE_H
#define WR_RENDER_ONE_PAGE_H

#include "render/key_columns.h"
#include "render/page_layout.h"

typedef struct wr_one_page {
    double scale; /* Points per map unit; 0 if the key needs pages of its own. */
    wr_box map_box;
    wr_key_page key;
} wr_one_page;

/* Stores in `*page` the layout of `drawable` and `key` on `sheet` with the largest map, allocating
 * from `drawable->arena`. A short key shares the page unless its text is very long; a longer one
 * only if the map stays large. Returns false if allocation fails. */
[[nodiscard]] bool wr_lay_out_one_page(const wr_drawable *drawable, const wr_key *key,
                                       const warren_sheet *sheet, wr_one_page *page);

/* Draws `page`, which wr_lay_out_one_page made for `drawable` and `sheet`. */
void wr_draw_one_page(const wr_one_page *page, const wr_drawable *drawable,
                      const warren_sheet *sheet, wr_draw_context *context);

#endif
