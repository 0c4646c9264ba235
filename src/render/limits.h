/* The size limits of drawings and models. Each check returns false after setting `error`. */
#ifndef WR_RENDER_LIMITS_H
#define WR_RENDER_LIMITS_H

#include <warren/drawing.h>

#include "map/summary.h"

/* Checks the size of `sheet` against the limits of `medium`, which is not paper. `is_lower_bound`
 * indicates that the real page may be larger. */
[[nodiscard]] bool wr_check_sheet_size(const warren_sheet *sheet, warren_medium medium,
                                       bool is_lower_bound, warren_error *error);

/* Checks that a PDF may have `page_count` pages. */
[[nodiscard]] bool wr_check_page_count(double page_count, warren_error *error);

/* Checks that a model may have `vertex_count` vertices. */
[[nodiscard]] bool wr_check_vertex_count(double vertex_count, warren_error *error);

/* Checks the smallest drawing that one level of the maps of `summary` can have on `medium`, or all
 * selected levels on paper. */
[[nodiscard]] bool wr_check_min_drawing_size(const wr_map_summary *summary, warren_medium medium,
                                             const warren_write_options *options,
                                             warren_error *error);

#endif
