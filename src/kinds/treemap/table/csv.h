/* The parser of delimited text. Every host uses it, so that all agree on what a quote means. */
#ifndef WR_KINDS_TREEMAP_TABLE_CSV_H
#define WR_KINDS_TREEMAP_TABLE_CSV_H

#include <warren/treemap.h>

#include "kinds/treemap/table/cell.h"

/* Parses `text` into `data` as the object that warren_table_delimiter describes. Quotes are those
 * of RFC 4180; a field that they do not enclose whole, as in `"Big" Al`, keeps them as text.
 * Returns false and sets `error` if a quote is never closed or `text` is not UTF-8. Returns false
 * and leaves `error` unchanged if `scratch` or `data` fails. */
[[nodiscard]] bool wr_parse_csv(warren_data *data, wr_text_slice text, char delimiter,
                                wr_arena *scratch, warren_error *error);

#endif
