/* Conversion of colours to and from bytes and hexadecimal text. */
#ifndef WR_BASE_COLOR_H
#define WR_BASE_COLOR_H

#include <string.h>

#include "base/text.h"

/* Reads a colour from four `bytes` in RGBA order. */
static inline warren_color wr_load_color(const uint8_t *bytes) {
    return (warren_color)bytes[0] << 24 | (warren_color)bytes[1] << 16 |
           (warren_color)bytes[2] << 8 | bytes[3];
}

/* Writes `color` to four `bytes` in RGBA order. */
static inline void wr_store_color(uint8_t *bytes, warren_color color) {
    const uint8_t channels[] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                                (uint8_t)(color >> 8), (uint8_t)color};
    memcpy(bytes, channels, sizeof channels);
}

/* A NUL-terminated colour string, returned by value. */
typedef struct wr_color_buffer {
    char text[sizeof "#rrggbbaa"];
} wr_color_buffer;

/* Formats `color` as "#rrggbbaa", or "#rrggbb" if it is opaque. `wr_format_color(c).text` is valid
 * until the end of the full expression. */
static inline wr_color_buffer wr_format_color(warren_color color) {
    wr_color_buffer buffer = {"#"};
    for (int i = 0; i < ((color & 0xff) == 0xff ? 6 : 8); i++) {
        buffer.text[1 + i] = "0123456789abcdef"[color >> (28 - 4 * i) & 15];
    }
    return buffer;
}

/* Parses the `count` `digits` that follow a `#` into `*color`. Returns false unless they have the
 * form rgb, rgba, rrggbb or rrggbbaa. */
[[nodiscard]] static inline bool wr_parse_hex_color(const char *digits, size_t count,
                                                    warren_color *color) {
    bool is_short = count == 3 || count == 4;
    *color = 0;
    for (size_t i = 0; i < count; i++) {
        char c = wr_to_lower(digits[i]);
        if (!wr_is_digit(c) && (c < 'a' || c > 'f')) {
            return false;
        }
        warren_color digit = (warren_color)(wr_is_digit(c) ? c - '0' : c - 'a' + 10);
        *color = is_short ? *color << 8 | digit * 0x11 : *color << 4 | digit;
    }
    if (count == 3 || count == 6) {
        *color = *color << 8 | 0xff;
    }
    return is_short || count == 6 || count == 8;
}

#endif
