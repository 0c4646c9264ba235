#define _GNU_SOURCE      /* NOLINT(bugprone-reserved-identifier): for vasprintf */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "byte_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void wr_append_bytes(wr_byte_buffer *buffer, const void *bytes, size_t size) {
    warren_sink sink = warren_buffer_get_sink(&buffer->data);
    if (size > 0 && !buffer->is_out_of_memory) {
        buffer->is_out_of_memory = !sink.write(sink.user, bytes, size);
    }
}

void wr_append_text(wr_byte_buffer *buffer, const char *text) {
    wr_append_bytes(buffer, text, strlen(text));
}

void wr_append_buffer(wr_byte_buffer *buffer, const wr_byte_buffer *source) {
    buffer->is_out_of_memory |= source->is_out_of_memory;
    wr_append_bytes(buffer, source->data.bytes, source->data.size);
}

void wr_append_format(wr_byte_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        buffer->is_out_of_memory = true;
        return;
    }
    wr_append_bytes(buffer, text, (size_t)length);
    free(text);
}

void wr_free_byte_buffer(wr_byte_buffer *buffer) {
    warren_buffer_free(&buffer->data);
    buffer->is_out_of_memory = false;
}
