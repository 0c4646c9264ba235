/* Lines of Markdown in which a user's text stays text. */
#ifndef WR_EXPORT_MARKDOWN_H
#define WR_EXPORT_MARKDOWN_H

#include "base/stream.h"

/* Writes a line of `prefix` and the escaped `text`. */
void wr_put_markdown_line(wr_stream *out, const char *prefix, const char *text);

/* As wr_put_markdown_line, for a `prefix` after which no list can start, such as a heading's. A
 * leading number in `text` is not escaped. */
void wr_put_markdown_heading(wr_stream *out, const char *prefix, const char *text);

#endif
