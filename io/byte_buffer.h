/* A growing block of memory for text, bytes or an array. A failed allocation is sticky and later
 * appends are dropped, so a caller checks once, at the end. */
#ifndef WR_IO_BYTE_BUFFER_H
#define WR_IO_BYTE_BUFFER_H

#include <warren/buffer.h>

/* It is empty when zero-initialized. */
typedef struct wr_byte_buffer {
    warren_buffer data;
    bool is_out_of_memory;
} wr_byte_buffer;

/* Appends `size` `bytes`, which may be NULL if `size` is 0. */
void wr_append_bytes(wr_byte_buffer *buffer, const void *bytes, size_t size);

/* Appends the null-terminated `text`. */
void wr_append_text(wr_byte_buffer *buffer, const char *text);

/* Appends the bytes of `source`, and inherits its failure. */
void wr_append_buffer(wr_byte_buffer *buffer, const wr_byte_buffer *source);

/* Appends text formatted as by printf. */
[[gnu::format(printf, 2, 3)]] void wr_append_format(wr_byte_buffer *buffer, const char *format,
                                                    ...);

/* Frees the bytes of `buffer`, and leaves it empty. */
void wr_free_byte_buffer(wr_byte_buffer *buffer);

/* The elements of a buffer that holds an array of `type`, and their number. */
#define WR_ITEMS(buffer, type) ((type *)(buffer).data.bytes)
#define WR_ITEM_COUNT(buffer, type) ((buffer).data.size / sizeof(type))

#endif
