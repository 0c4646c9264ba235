/* The PNG decoder. The host's library only decompresses, so that all hosts agree on the pixels and
 * on which files are invalid. Samples are used as stored: gamma and colour profiles are ignored,
 * because a texture may hold heights or a colour key. */
#ifndef WR_DECODE_PNG_H
#define WR_DECODE_PNG_H

#include "base/data.h"

/* The bits of a PNG colour type. */
constexpr uint8_t WR_PNG_HAS_PALETTE = 1;
constexpr uint8_t WR_PNG_HAS_COLOR = 2;
constexpr uint8_t WR_PNG_HAS_ALPHA = 4;

typedef struct wr_byte_range {
    const uint8_t *bytes;
    size_t size;
} wr_byte_range;

/* The chunks of a PNG file that determine its pixels. */
typedef struct wr_png {
    uint32_t width, height;
    uint8_t bit_depth, color_type;
    bool is_interlaced;
    wr_byte_range palette;      /* PLTE; empty if there is none. */
    wr_byte_range transparency; /* tRNS; empty if there is none. */
} wr_png;

/* Decodes the PNG `file` into `data` as one RGBA image. Returns false and sets `error` if it is
 * invalid or too large. Returns false and leaves `error` unchanged if `scratch` or `data` fails. */
[[nodiscard]] bool wr_decode_png(warren_data *data, wr_byte_range file, warren_inflater inflater,
                                 wr_arena *scratch, warren_error *error);

/* Returns the size of the decompressed scanlines of `png`, with their filter bytes. */
size_t wr_get_png_scanlines_size(const wr_png *png);

/* Reverses the filters of `scanlines` in place, and converts them to 8-bit RGBA `pixels`. Returns
 * false if a filter type or a palette index is out of range. */
[[nodiscard]] bool wr_expand_png_scanlines(const wr_png *png, uint8_t *scanlines, uint8_t *pixels);

#endif
