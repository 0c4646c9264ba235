/* Uncompressed PNG, for core formats that embed small images. The core has no deflate encoder. */
#ifndef WR_EXPORT_STORED_PNG_H
#define WR_EXPORT_STORED_PNG_H

#include "base/stream.h"
#include "render/pattern.h"

/* Returns the number of bytes that wr_write_stored_png writes for `pattern`. */
size_t wr_get_stored_png_size(const wr_pattern *pattern);

/* Writes `pattern` to `out` as an 8-bit RGBA PNG. */
void wr_write_stored_png(wr_stream *out, const wr_pattern *pattern);

#endif
