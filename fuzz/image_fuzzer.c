/* Fuzzes the PNG decoder. Checksums would stop nearly every mutation, so the input is decoded both
 * as it is and as the fields of a file whose checksums are then computed. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/color.h"

/* The input starts with a width, a height, a bit depth, a colour type, an interlace method and the
 * sizes of PLTE and tRNS. The rest is repeated to fill those chunks and the scanlines. */
constexpr size_t FIELD_COUNT = 7;

typedef struct scanline_source {
    const uint8_t *bytes;
    size_t size;
    uint32_t checksum; /* Of the last scanlines that it produced. */
} scanline_source;

static void repeat_bytes(const scanline_source *source, uint8_t *output, size_t size) {
    for (size_t i = 0; i < size; i++) {
        output[i] = source->bytes[i % source->size];
    }
}

/* A warren_inflater that ignores the stream, and yields the bytes of the scanline_source `user`. */
static bool produce_scanlines(void *user, const void *, size_t, void *output, size_t output_size) {
    scanline_source *source = user;
    repeat_bytes(source, output, output_size);
    source->checksum = wr_update_adler32(1, output, output_size);
    return true;
}

/* Appends a chunk of `type` at `end`, and returns the new end. A colour is stored big-endian. */
static uint8_t *append_chunk(uint8_t *end, const char type[static 4], const uint8_t *body,
                             uint32_t size) {
    wr_store_color(end, size);
    memcpy(end + 4, type, 4);
    memcpy(end + 8, body, size);
    wr_store_color(end + 8 + size, wr_update_crc32(0, end + 4, 4 + size));
    return end + 12 + size;
}

/* Decodes `file`, and aborts if a failure has no message. */
static void decode_image(const uint8_t *file, size_t size, scanline_source *source) {
    warren_data *data = warren_data_create("image.png", NULL);
    warren_error error;
    if (!warren_data_decode(data, WARREN_FILE_IMAGE, file, size,
                            (warren_inflater){produce_scanlines, source}, &error) &&
        !*error.message) {
        abort();
    }
    warren_data_free(data);
}

/* Decodes the file that `fields` describe, with the checksum that `source` last recorded. */
static void decode_fields(const uint8_t fields[static FIELD_COUNT], scanline_source *source) {
    const uint8_t header[] = {0,         0,         0,         fields[0], 0, 0,        0,
                              fields[1], fields[2], fields[3], 0,         0, fields[4]};
    uint8_t filler[UINT8_MAX];
    uint8_t stream[7] = {0x78, 0x01};
    uint8_t file[1024] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    repeat_bytes(source, filler, sizeof filler);
    wr_store_color(stream + 3, source->checksum);
    uint8_t *end = append_chunk(file + 8, "IHDR", header, sizeof header);
    end = fields[5] ? append_chunk(end, "PLTE", filler, fields[5]) : end;
    end = fields[6] ? append_chunk(end, "tRNS", filler, fields[6]) : end;
    end = append_chunk(append_chunk(end, "IDAT", stream, sizeof stream), "IEND", stream, 0);
    decode_image(file, (size_t)(end - file), source);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size > FIELD_COUNT) {
        scanline_source source = {.bytes = bytes + FIELD_COUNT, .size = size - FIELD_COUNT};
        decode_image(bytes, size, &source);
        decode_fields(bytes, &source); /* Records the checksum of the scanlines. */
        decode_fields(bytes, &source);
    }
    return 0;
}
