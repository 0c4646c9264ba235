/* The functions of <warren/buffer.h>. */
#include <warren/buffer.h>

#include <stdckdint.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"

/* Resizes the memory of `buffer` to `capacity` bytes, as a warren_allocator does. */
static void *resize_bytes(const warren_buffer *buffer, size_t capacity) {
    warren_allocator allocator = wr_make_arena(&buffer->allocator).allocator;
    return allocator.resize(allocator.user, buffer->bytes, buffer->capacity, capacity);
}

/* The function of a buffer's sink. */
static bool append_bytes(void *user, const void *bytes, size_t size) {
    warren_buffer *buffer = user;
    if (size >= buffer->capacity - buffer->size) {
        size_t capacity = 0;
        if (ckd_add(&capacity, buffer->capacity, size + 1) ||
            ckd_add(&capacity, capacity, buffer->capacity)) {
            return false;
        }
        char *resized = resize_bytes(buffer, capacity);
        if (!resized) {
            return false;
        }
        buffer->bytes = resized;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return true;
}

warren_sink warren_buffer_get_sink(warren_buffer *buffer) {
    return (warren_sink){append_bytes, buffer};
}

void warren_buffer_free(warren_buffer *buffer) {
    if (buffer->bytes) {
        resize_bytes(buffer, 0);
    }
    *buffer = (warren_buffer){.allocator = buffer->allocator};
}

bool warren_write_to_buffer(const warren_map *map, const char *format,
                            const warren_write_options *options, warren_buffer *buffer,
                            warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    buffer->size = 0;
    bool ok = append_bytes(buffer, "", 0) &&
              warren_write(map, format, options, warren_buffer_get_sink(buffer), error);
    if (!ok) {
        warren_buffer_free(buffer);
    }
    if (error->status == WARREN_ERROR_OUTPUT) {
        wr_error_begin(
            error, &fallback_error); /* The sink could not allocate, which wr_error_end reports. */
    }
    return wr_error_end(error, ok);
}
