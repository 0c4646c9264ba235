/* Deflate with ISA-L, which is several times faster than zlib. */
#ifndef WR_IO_DEFLATE_H
#define WR_IO_DEFLATE_H

#include <isa-l/igzip_lib.h>

#include "byte_buffer.h"

/* It is too large for a thread's stack. */
typedef struct wr_deflater {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
} wr_deflater;

/* What follows the input of wr_deflate. */
typedef enum wr_deflate_flush {
    WR_DEFLATE_CONTINUE, /* More input. */
    WR_DEFLATE_ALIGN,    /* The output of another deflater, so this one ends on a whole byte. */
    WR_DEFLATE_FINISH    /* The end of the stream. */
} wr_deflate_flush;

/* Starts a stream, with zlib's header and checksum if `has_zlib_wrapper`. */
void wr_reset_deflater(wr_deflater *deflater, bool has_zlib_wrapper);

/* Compresses `size` `bytes`, and appends the result to `output`. */
void wr_deflate(wr_deflater *deflater, const void *bytes, size_t size, wr_deflate_flush flush,
                wr_byte_buffer *output);

/* Replaces the contents of `buffer` with their zlib stream. */
void wr_compress_buffer(wr_byte_buffer *buffer);

#endif
