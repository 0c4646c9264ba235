/* The state that a format's write function receives. */
#ifndef WR_EXPORT_WRITER_H
#define WR_EXPORT_WRITER_H

#include "base/error.h"
#include "base/stream.h"
#include "map/view.h"

struct wr_writer {
    wr_view view;
    warren_write_options options;
    const void *user; /* The argument of that name to wr_run_writer. */
    wr_stream *out;
    wr_arena *scratch;
    warren_error *error;
};

/* Writes `writer->view` to `writer->out`. It need not flush the stream or check it for failure. */
typedef bool wr_write_function(const wr_writer *writer);

/* Applies `options`, which may be NULL, to `map`, calls `write` and flushes its output to `sink`.
 */
[[nodiscard]] bool wr_run_writer(wr_write_function *write, const void *user, const warren_map *map,
                                 const warren_write_options *options, warren_sink sink,
                                 warren_error *error);

#endif
