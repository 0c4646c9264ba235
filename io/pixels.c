#include "pixels.h"

void wr_pack_rgba(const uint8_t *bytes, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++, bytes += 4) {
        uint32_t opacity = bytes[3];
        words[i] = opacity << 24 | bytes[0] * opacity / 255 << 16 | bytes[1] * opacity / 255 << 8 |
                   bytes[2] * opacity / 255;
    }
}

void wr_unpack_rgba(const uint32_t *words, size_t count, uint8_t *bytes) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = words[i], opacity = word >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint32_t value = word >> shift & 0xff;
            *bytes++ = (uint8_t)(opacity == 0xff || opacity == 0 ? value : value * 0xff / opacity);
        }
        *bytes++ = (uint8_t)opacity;
    }
}

void wr_unpack_rgb(const uint32_t *restrict words, size_t count, uint8_t *restrict bytes) {
    for (size_t i = 0; i < count; i++) {
        *bytes++ = (uint8_t)(words[i] >> 16);
        *bytes++ = (uint8_t)(words[i] >> 8);
        *bytes++ = (uint8_t)words[i];
    }
}
