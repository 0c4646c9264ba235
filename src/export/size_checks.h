/* The arithmetic size check of each output format that has a limit. */
#ifndef WR_EXPORT_SIZE_CHECKS_H
#define WR_EXPORT_SIZE_CHECKS_H

#include "map/summary.h"

/* Checks the size of the maps of `summary` against the limits of a format, without rendering or
 * writing anything. Returns false after setting `error`. */
typedef bool wr_size_check(const wr_map_summary *summary, const warren_write_options *options,
                           warren_error *error);

wr_size_check wr_check_png_size, wr_check_pdf_size, wr_check_tabletop_size, wr_check_saved_map_size,
    wr_check_glb_size;

#endif
