/* The JSON parser (RFC 8259). Every host uses it, so that all agree on the order of members, on
 * duplicate names, on numbers and on the line of each value. */
#ifndef WR_DECODE_JSON_H
#define WR_DECODE_JSON_H

#include "base/data.h"

/* Parses `length` bytes of `text` into `data`. Returns false and sets `error`, with a line and a
 * column, if the text is invalid or an object has a duplicate name. Returns false and leaves
 * `error` unchanged if `scratch` or `data` fails. */
[[nodiscard]] bool wr_parse_json(warren_data *data, const char *text, size_t length,
                                 wr_arena *scratch, warren_error *error);

#endif
