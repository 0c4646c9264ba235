/* A drawing on paper: for each level its map and its key, or its battle map. */
#ifndef WR_RENDER_DOCUMENT_H
#define WR_RENDER_DOCUMENT_H

#include "map/summary.h"
#include "render/drawing.h"

/* Checks the paper in `options`, and the pages that the maps of `summary` need without their
 * keys. Returns false after setting `error`. */
[[nodiscard]] bool wr_check_min_document_size(const wr_map_summary *summary,
                                              const warren_write_options *options,
                                              warren_error *error);

/* Lays out the pages for `options`, and sets `drawing->sheet` and `drawing->document`. `full_map`
 * is the map that `drawing->map` is a view of. */
[[nodiscard]] bool wr_paginate_document(warren_drawing *drawing, const warren_map *full_map,
                                        const warren_write_options *options, warren_error *error);

/* Draws the page of `drawing` at `page_index`. */
void wr_draw_document_page(const warren_drawing *drawing, size_t page_index,
                           wr_draw_context *context);

#endif
