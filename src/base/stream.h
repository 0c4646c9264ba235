/* Buffered output to a sink. After the sink fails, `failed` stays set and further output is
 * discarded, so writers need not check each call. A long loop may test `failed` to stop early. */
#ifndef WR_BASE_STREAM_H
#define WR_BASE_STREAM_H

#include <string.h>

#include "base/assert.h"
#include "base/number.h"

constexpr int WR_STREAM_CAPACITY = 32 * 1024;

typedef struct wr_stream {
    warren_sink sink;
    bool failed;
    size_t used;
    char buffer[WR_STREAM_CAPACITY];
} wr_stream;

/* Initializes `out` as an empty stream that writes to `sink`. */
void wr_stream_init(wr_stream *out, warren_sink sink);

/* Writes the buffered bytes to the sink. Returns false if this or any earlier write failed. */
bool wr_stream_flush(wr_stream *out);

/* Returns buffer space for `size` bytes, flushing first if necessary. The caller fills it and
 * passes the end to wr_stream_commit. */
static inline char *wr_stream_reserve(wr_stream *out, size_t size) {
    WR_ASSERT(size <= WR_STREAM_CAPACITY);
    if (size > WR_STREAM_CAPACITY - out->used) {
        wr_stream_flush(out);
    }
    return out->buffer + out->used;
}

/* Appends the reserved bytes before `end` to the output. */
static inline void wr_stream_commit(wr_stream *out, const char *end) {
    WR_ASSERT(end >= out->buffer && end <= out->buffer + WR_STREAM_CAPACITY);
    out->used = (size_t)(end - out->buffer);
}

/* Flushes `out` and writes `size` `bytes`, which may exceed the buffer's capacity. */
void wr_put_bytes_after_flush(wr_stream *out, const void *bytes, size_t size);

/* Writes `size` `bytes`, which may exceed the buffer's capacity. */
static inline void wr_put_bytes(wr_stream *out, const void *bytes, size_t size) {
    if (size > WR_STREAM_CAPACITY - out->used) {
        wr_put_bytes_after_flush(out, bytes, size);
    } else if (size > 0) {
        memcpy(out->buffer + out->used, bytes, size);
        out->used += size;
    }
}

/* Writes `text` without its terminating NUL. */
static inline void wr_put_text(wr_stream *out, const char *text) {
    wr_put_bytes(out, text, strlen(text));
}

/* Writes the byte `c`. */
static inline void wr_put_char(wr_stream *out, char c) {
    *wr_stream_reserve(out, 1) = c;
    out->used++;
}

/* Writes `value` as wr_append_integer formats it. */
static inline void wr_put_integer(wr_stream *out, int64_t value) {
    wr_stream_commit(out, wr_append_integer(wr_stream_reserve(out, WR_MAX_NUMBER_LENGTH), value));
}

/* Writes `value` as wr_append_decimal formats it. */
static inline void wr_put_decimal(wr_stream *out, double value, int decimal_places) {
    wr_stream_commit(out, wr_append_decimal(wr_stream_reserve(out, WR_MAX_NUMBER_LENGTH), value,
                                            decimal_places));
}

/* Writes `value` as wr_append_double formats it. */
static inline void wr_put_double(wr_stream *out, double value) {
    wr_stream_commit(out, wr_append_double(wr_stream_reserve(out, WR_MAX_NUMBER_LENGTH), value));
}

/* Writes `text` escaped for XML content or an attribute value. Characters that XML forbids become
 * U+FFFD. */
void wr_put_xml_text(wr_stream *out, const char *text);

#endif
