/* Conversions between bytes in RGBA order and words of premultiplied 0xAARRGGBB, as rasters and
 * cairo hold them. */
#ifndef WR_IO_PIXELS_H
#define WR_IO_PIXELS_H

#include <stddef.h>
#include <stdint.h>

/* Converts `count` pixels from `bytes` to `words`. */
void wr_pack_rgba(const uint8_t *bytes, size_t count, uint32_t *words);

/* Converts `count` pixels from `words` to `bytes`, which may be the same memory. */
void wr_unpack_rgba(const uint32_t *words, size_t count, uint8_t *bytes);

/* Converts `count` opaque pixels from `words` to three `bytes` each. */
void wr_unpack_rgb(const uint32_t *restrict words, size_t count, uint8_t *restrict bytes);

#endif
