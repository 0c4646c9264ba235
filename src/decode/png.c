/* Reads and validates the chunks of a PNG file. */
#include "decode/png.h"

#include <string.h>

#include "base/checksum.h"
#include "base/error.h"

constexpr uint32_t MAX_IMAGE_SIDE = 4096;
constexpr size_t SIGNATURE_SIZE = 8;
constexpr size_t IHDR_SIZE = 13;
/* A chunk has three fields of this size around its body: length, type and CRC. */
constexpr size_t FIELD_SIZE = 4;
constexpr size_t ZLIB_HEADER_SIZE = 2;

typedef struct png_reader {
    wr_png png;
    wr_byte_range unread;
    uint8_t *stream; /* The bodies of the IDAT chunks, joined. */
    size_t stream_size;
    warren_error *error;
} png_reader;

static uint32_t read_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Reports that the file is invalid because of `cause`. Returns false. */
static bool fail_invalid(const png_reader *reader, const char *cause) {
    return wr_fail(reader->error, WARREN_ERROR_INPUT, "not a readable PNG: %s", cause);
}

/* Returns whether the specification allows `bit_depth` with `color_type`. */
static bool is_valid_format(uint8_t color_type, uint8_t bit_depth) {
    /* For each colour type, the bitwise OR of its depths. */
    static const uint8_t allowed_depths[] = {
        1 | 2 | 4 | 8 | 16, 0, 8 | 16, 1 | 2 | 4 | 8, 8 | 16, 0, 8 | 16};
    return color_type < WR_COUNT_OF(allowed_depths) && __builtin_popcount(bit_depth) == 1 &&
           (allowed_depths[color_type] & bit_depth);
}

/* Reads the `body` of the IHDR chunk. Fails if it is invalid or the image is too large. */
[[nodiscard]] static bool read_header(png_reader *reader, wr_byte_range body) {
    const uint8_t *bytes = body.bytes;
    if (body.size != IHDR_SIZE || !is_valid_format(bytes[9], bytes[8]) || bytes[10] != 0 ||
        bytes[11] != 0 || bytes[12] > 1) {
        return fail_invalid(reader, "the IHDR chunk is invalid");
    }
    wr_png *png = &reader->png;
    *png = (wr_png){.width = read_big_endian(bytes),
                    .height = read_big_endian(bytes + FIELD_SIZE),
                    .bit_depth = bytes[8],
                    .color_type = bytes[9],
                    .is_interlaced = bytes[12]};
    if (png->width > MAX_IMAGE_SIDE || png->height > MAX_IMAGE_SIDE) {
        return wr_fail(reader->error, WARREN_ERROR_LIMIT,
                       "it is %ux%u, and the limit is %u pixels a side", (unsigned)png->width,
                       (unsigned)png->height, (unsigned)MAX_IMAGE_SIDE);
    }
    return (png->width > 0 && png->height > 0) || fail_invalid(reader, "its width or height is 0");
}

static bool is_type(const uint8_t *type, const char name[static FIELD_SIZE]) {
    return memcmp(type, name, FIELD_SIZE) == 0;
}

/* Stores the `body` of the chunk whose type field is at `type`. Ancillary chunks other than tRNS
 * are skipped unchecked. Fails if the chunk is damaged, misplaced or unknown. */
[[nodiscard]] static bool read_chunk(png_reader *reader, const uint8_t *type, wr_byte_range body) {
    constexpr uint8_t ANCILLARY_BIT = 0x20;
    if (is_type(type, "IHDR") != (reader->png.width == 0)) {
        return fail_invalid(reader, "the first chunk, and no other, must be IHDR");
    }
    if ((type[0] & ANCILLARY_BIT) && !is_type(type, "tRNS")) {
        return true;
    }
    if (wr_update_crc32(0, type, FIELD_SIZE + body.size) !=
        read_big_endian(body.bytes + body.size)) {
        return fail_invalid(reader, "a chunk does not match its CRC");
    }
    if (is_type(type, "IHDR")) {
        return read_header(reader, body);
    }
    if (is_type(type, "PLTE")) {
        reader->png.palette = body;
    } else if (is_type(type, "tRNS")) {
        reader->png.transparency = body;
    } else if (is_type(type, "IDAT")) {
        memcpy(reader->stream + reader->stream_size, body.bytes, body.size);
        reader->stream_size += body.size;
    } else if (!is_type(type, "IEND")) {
        return fail_invalid(reader, "it has an unknown critical chunk");
    }
    return true;
}

/* Reads the chunks through IEND. */
[[nodiscard]] static bool read_chunks(png_reader *reader) {
    wr_byte_range *unread = &reader->unread;
    while (unread->size >= 3 * FIELD_SIZE &&
           read_big_endian(unread->bytes) <= unread->size - 3 * FIELD_SIZE) {
        const uint8_t *type = unread->bytes + FIELD_SIZE;
        wr_byte_range body = {type + FIELD_SIZE, read_big_endian(unread->bytes)};
        if (!read_chunk(reader, type, body)) {
            return false;
        }
        if (is_type(type, "IEND")) {
            return true;
        }
        unread->bytes += 3 * FIELD_SIZE + body.size;
        unread->size -= 3 * FIELD_SIZE + body.size;
    }
    return fail_invalid(reader, "the file is truncated");
}

/* Decompresses the zlib stream (RFC 1950) into exactly `size` bytes of `output`. Its header and
 * checksum are verified here, because libraries differ in whether they verify them. */
[[nodiscard]] static bool decompress_stream(const png_reader *reader, warren_inflater inflater,
                                            uint8_t *output, size_t size) {
    constexpr uint8_t METHOD_MASK = 0x0f;
    constexpr uint8_t DEFLATE_METHOD = 8;
    constexpr uint8_t DICTIONARY_BIT = 0x20;
    const uint8_t *stream = reader->stream;
    if (reader->stream_size <= ZLIB_HEADER_SIZE + FIELD_SIZE ||
        (stream[0] & METHOD_MASK) != DEFLATE_METHOD || (stream[1] & DICTIONARY_BIT)) {
        return false;
    }
    size_t checksum_offset = reader->stream_size - FIELD_SIZE;
    return inflater.inflate(inflater.user, stream + ZLIB_HEADER_SIZE,
                            checksum_offset - ZLIB_HEADER_SIZE, output, size) &&
           wr_update_adler32(1, output, size) == read_big_endian(stream + checksum_offset);
}

bool wr_decode_png(warren_data *data, wr_byte_range file, warren_inflater inflater,
                   wr_arena *scratch, warren_error *error) {
    png_reader reader = {.error = error};
    if (file.size < SIGNATURE_SIZE ||
        memcmp(file.bytes, "\x89PNG\r\n\x1a\n", SIGNATURE_SIZE) != 0) {
        return fail_invalid(&reader, file.size ? "it has no PNG signature" : "the file is empty");
    }
    reader.unread = (wr_byte_range){file.bytes + SIGNATURE_SIZE, file.size - SIGNATURE_SIZE};
    reader.stream = WR_NEW(scratch, uint8_t, file.size);
    if (!reader.stream || !read_chunks(&reader)) {
        return false;
    }
    const wr_png *png = &reader.png;
    size_t size = wr_get_png_scanlines_size(png);
    uint8_t *scanlines = WR_NEW(scratch, uint8_t, size);
    uint8_t *pixels = wr_allocate(scratch, (size_t)png->width * png->height, 4);
    if (!scanlines || !pixels) {
        return false;
    }
    if (!decompress_stream(&reader, inflater, scanlines, size)) {
        return fail_invalid(&reader, "the compressed pixel data is corrupt");
    }
    if (!wr_expand_png_scanlines(png, scanlines, pixels)) {
        return fail_invalid(&reader, "a filter type or a palette index is out of range");
    }
    return warren_data_add_image(data, NULL, pixels, png->width, png->height);
}
