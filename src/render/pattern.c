#include "render/pattern.h"

wr_pattern wr_make_pattern(const warren_color *texels, uint32_t width, uint32_t height) {
    size_t count = (size_t)width * height;
    uint64_t red = 0;
    uint64_t green = 0;
    uint64_t blue = 0;
    size_t opaque = 0;
    for (size_t i = 0; i < count; i++) {
        red += texels[i] >> 24;
        green += texels[i] >> 16 & 0xff;
        blue += texels[i] >> 8 & 0xff;
        opaque += texels[i] != 0;
    }
    wr_pattern pattern = {texels, width, height, 0, opaque == count};
    if (opaque > 0) {
        pattern.average =
            (warren_color)(red / opaque << 24 | green / opaque << 16 | blue / opaque << 8 | 0xff);
    }
    return pattern;
}
