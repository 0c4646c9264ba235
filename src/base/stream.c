#include "base/stream.h"

#include "base/text.h"

void wr_stream_init(wr_stream *out, warren_sink sink) {
    out->sink = sink;
    out->failed = false;
    out->used = 0;
}

/* Writes `bytes` to the sink unless it has already failed, and records a failure. */
static void write_to_sink(wr_stream *out, const void *bytes, size_t size) {
    if (size > 0 && !out->failed) {
        out->failed = !out->sink.write(out->sink.user, bytes, size);
    }
}

bool wr_stream_flush(wr_stream *out) {
    write_to_sink(out, out->buffer, out->used);
    out->used = 0;
    return !out->failed;
}

void wr_put_bytes_after_flush(wr_stream *out, const void *bytes, size_t size) {
    wr_stream_flush(out);
    if (size > WR_STREAM_CAPACITY) {
        write_to_sink(out, bytes, size);
    } else {
        memcpy(out->buffer, bytes, size);
        out->used = size;
    }
}

void wr_put_xml_text(wr_stream *out, const char *text) {
    static const char *const entities[] = {
        ['\t'] = "&#9;", ['\n'] = "&#10;",  ['\r'] = "&#13;", ['"'] = "&quot;",
        ['&'] = "&amp;", ['\''] = "&apos;", ['<'] = "&lt;",   ['>'] = "&gt;",
    };
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        uint32_t code_point = wr_decode_utf8(&text, end);
        if (code_point <= '>' && entities[code_point]) {
            wr_put_text(out, entities[code_point]);
        } else if (code_point < ' ' || code_point == 0xfffe || code_point == 0xffff ||
                   code_point == WR_INVALID_CODE_POINT) {
            wr_put_text(out, "\xef\xbf\xbd");
        } else {
            wr_put_bytes(out, start, (size_t)(text - start));
        }
    }
}
