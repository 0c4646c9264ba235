#include "deflate.h"

#include <stdlib.h>
#include <string.h>

void wr_reset_deflater(wr_deflater *deflater, bool has_zlib_wrapper) {
    memset(deflater, 0, sizeof *deflater); /* The output must not depend on an earlier stream. */
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->gzip_flag = has_zlib_wrapper ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream->level = 2; /* As quick as 1 on pictures, and smaller. */
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
}

/* As wr_deflate, for at most UINT32_MAX bytes. */
static void deflate_block(struct isal_zstream *stream, const uint8_t *bytes, size_t size,
                          wr_deflate_flush flush, wr_byte_buffer *output) {
    uint8_t chunk[1 << 14];
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = (uint32_t)size;
    stream->flush = flush == WR_DEFLATE_ALIGN ? SYNC_FLUSH : NO_FLUSH;
    stream->end_of_stream = flush == WR_DEFLATE_FINISH;
    enum isal_zstate_state end_state = flush == WR_DEFLATE_ALIGN ? ZSTATE_NEW_HDR : ZSTATE_END;
    do {
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        isal_deflate(stream); /* It fails only for an invalid level or flush. */
        wr_append_bytes(output, chunk, sizeof chunk - stream->avail_out);
    } while (stream->avail_in > 0 ||
             (flush != WR_DEFLATE_CONTINUE && stream->internal_state.state != end_state));
    stream->next_out = NULL;
}

/* With a long first input, ISA-L 2.30 hashes its own address into the first matches, and the
 * output varies between runs. A short first block prevents that. */
void wr_deflate(wr_deflater *deflater, const void *bytes, size_t size, wr_deflate_flush flush,
                wr_byte_buffer *output) {
    constexpr size_t FIRST_BLOCK_SIZE = 16;
    constexpr size_t MAX_BLOCK_SIZE = 1 << 30;
    struct isal_zstream *stream = &deflater->stream;
    const uint8_t *next = bytes;
    if (stream->total_in == 0 && size > FIRST_BLOCK_SIZE) {
        deflate_block(stream, next, FIRST_BLOCK_SIZE, WR_DEFLATE_ALIGN, output);
        next += FIRST_BLOCK_SIZE;
        size -= FIRST_BLOCK_SIZE;
    }
    for (; size > MAX_BLOCK_SIZE; next += MAX_BLOCK_SIZE, size -= MAX_BLOCK_SIZE) {
        deflate_block(stream, next, MAX_BLOCK_SIZE, WR_DEFLATE_CONTINUE, output);
    }
    deflate_block(stream, next, size, flush, output);
}

void wr_compress_buffer(wr_byte_buffer *buffer) {
    wr_deflater *deflater = malloc(sizeof *deflater);
    wr_byte_buffer output = {.is_out_of_memory = buffer->is_out_of_memory || !deflater};
    if (deflater) {
        wr_reset_deflater(deflater, true);
        wr_deflate(deflater, buffer->data.size > 0 ? buffer->data.bytes : "", buffer->data.size,
                   WR_DEFLATE_FINISH, &output);
    }
    free(deflater);
    wr_free_byte_buffer(buffer);
    *buffer = output;
}
