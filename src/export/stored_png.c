#include "export/stored_png.h"

#include "base/checksum.h"

/* Each row is one stored block of deflate (RFC 1951), in a zlib stream (RFC 1950). */
constexpr size_t CHUNK_OVERHEAD = 12;
constexpr size_t IHDR_SIZE = 13;
constexpr size_t ZLIB_OVERHEAD = 6;
constexpr size_t BLOCK_HEADER_SIZE = 5;

static_assert(1 + 4 * WR_MAX_PATTERN_SIDE <= UINT16_MAX, "a row must fit in one stored block");

static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

typedef struct chunk_writer {
    wr_stream *out;
    uint32_t crc;
} chunk_writer;

/* Writes `size` `bytes` and adds them to the chunk's CRC. */
static void put_chunk_bytes(chunk_writer *writer, const void *bytes, size_t size) {
    writer->crc = wr_update_crc32(writer->crc, bytes, size);
    wr_put_bytes(writer->out, bytes, size);
}

/* Writes `value` in big-endian order, which is also the byte order of a colour. */
static void put_be32(chunk_writer *writer, uint32_t value) {
    uint8_t bytes[4];
    wr_store_color(bytes, value);
    put_chunk_bytes(writer, bytes, sizeof bytes);
}

static void open_chunk(chunk_writer *writer, const char *type, size_t size) {
    put_be32(writer, (uint32_t)size);
    writer->crc = 0;
    put_chunk_bytes(writer, type, 4);
}

static void close_chunk(chunk_writer *writer) {
    put_be32(writer, writer->crc);
}

/* Returns the size of a row of `pattern` in bytes, including its filter byte. */
static size_t get_row_size(const wr_pattern *pattern) {
    return 1 + 4 * (size_t)pattern->width;
}

static size_t get_zlib_stream_size(const wr_pattern *pattern) {
    return ZLIB_OVERHEAD + pattern->height * (BLOCK_HEADER_SIZE + get_row_size(pattern));
}

size_t wr_get_stored_png_size(const wr_pattern *pattern) {
    return sizeof signature + (3 * CHUNK_OVERHEAD + IHDR_SIZE) + get_zlib_stream_size(pattern);
}

/* Writes each row of `pattern` as a stored block, and then their Adler-32 checksum. */
static void put_rows(chunk_writer *writer, const wr_pattern *pattern) {
    size_t size = get_row_size(pattern);
    uint32_t checksum = 1;
    for (uint32_t y = pattern->height; y-- > 0;) {
        uint8_t block[BLOCK_HEADER_SIZE + 1 + 4 * (size_t)WR_MAX_PATTERN_SIDE];
        const uint8_t start[] = {y == 0,         (uint8_t)size,         (uint8_t)(size >> 8),
                                 (uint8_t)~size, (uint8_t)(~size >> 8), 0};
        const warren_color *row = &pattern->texels[(size_t)y * pattern->width];
        memcpy(block, start, sizeof start);
        for (size_t x = 0; x < pattern->width; x++) {
            wr_store_color(&block[sizeof start + 4 * x], row[x]);
        }
        checksum = wr_update_adler32(checksum, block + BLOCK_HEADER_SIZE, size);
        put_chunk_bytes(writer, block, BLOCK_HEADER_SIZE + size);
    }
    put_be32(writer, checksum);
}

void wr_write_stored_png(wr_stream *out, const wr_pattern *pattern) {
    static const uint8_t eight_bit_rgba[] = {8, 6, 0, 0, 0};
    static const uint8_t zlib_header[] = {0x78, 0x01};
    chunk_writer writer = {out, 0};
    wr_put_bytes(out, signature, sizeof signature);
    open_chunk(&writer, "IHDR", IHDR_SIZE);
    put_be32(&writer, pattern->width);
    put_be32(&writer, pattern->height);
    put_chunk_bytes(&writer, eight_bit_rgba, sizeof eight_bit_rgba);
    close_chunk(&writer);
    open_chunk(&writer, "IDAT", get_zlib_stream_size(pattern));
    put_chunk_bytes(&writer, zlib_header, sizeof zlib_header);
    put_rows(&writer, pattern);
    close_chunk(&writer);
    open_chunk(&writer, "IEND", 0);
    close_chunk(&writer);
}
