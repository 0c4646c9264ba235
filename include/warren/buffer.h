/* Writing to memory. */
#ifndef WARREN_BUFFER_H
#define WARREN_BUFFER_H

#include <warren/write.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A growing block of memory. All zeros is an empty buffer that uses realloc and free. */
typedef struct warren_buffer {
    char *bytes; /* NULL until the first write, and then followed by a NUL that `size` excludes. */
    size_t size, capacity;
    warren_allocator allocator;
} warren_buffer;

/** Returns a sink that appends to `buffer`, and fails only if allocation does. */
WARREN_API warren_sink warren_buffer_get_sink(warren_buffer *buffer);

/** Frees the bytes of `buffer`, and leaves it empty. */
WARREN_API void warren_buffer_free(warren_buffer *buffer);

/** Writes a map as warren_write does, but to memory.
 *
 * @param map,format,options As for warren_write.
 * @param buffer Its contents are replaced, and are empty after a failure. The caller frees it
 *     with warren_buffer_free.
 * @param error As for warren_write.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_write_to_buffer(const warren_map *map, const char *format,
                                                        const warren_write_options *options,
                                                        warren_buffer *buffer, warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
