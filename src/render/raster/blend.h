/* Alpha blending of pixels. */
#ifndef WR_RENDER_RASTER_BLEND_H
#define WR_RENDER_RASTER_BLEND_H

#include <warren/drawing.h>

#include "base/lanes.h"

/* The coverage of a whole pixel, and the opacity of an opaque colour. */
constexpr int WR_COVERAGE_BITS = 8;
constexpr int WR_FULL_COVERAGE = 1 << WR_COVERAGE_BITS;

/* A colour in a raster's channel order, with its opacity kept separately. */
typedef struct wr_packed_color {
    uint32_t word; /* With full alpha. */
    uint32_t opacity;
} wr_packed_color;

/* Converts `color` to the channel order of `raster`. */
static inline wr_packed_color wr_pack_color(const warren_raster *raster, warren_color color) {
    uint32_t red = color >> 24, green = color >> 16 & 0xff, blue = color >> 8 & 0xff;
    uint32_t alpha = color & 0xff;
    uint32_t red_and_blue = raster->has_red_lowest ? blue << 16 | red : red << 16 | blue;
    return (wr_packed_color){0xff000000 | green << 8 | red_and_blue, alpha + (alpha >> 7)};
}

/* Returns the 8-bit channels `under` interpolated towards `over` by `alphas`, in the high bytes. */
static inline wr_half_word_lanes
wr_blend_channels(wr_half_word_lanes under, wr_half_word_lanes over, wr_half_word_lanes alphas) {
    return (under << WR_COVERAGE_BITS) + (over - under) * alphas + WR_FULL_COVERAGE / 2;
}

/* Returns the four pixels `under` interpolated towards `over` by `alphas`, from 0 to
 * WR_FULL_COVERAGE. */
static inline wr_word_lanes wr_blend_pixels(wr_word_lanes under, uint32_t over,
                                            wr_word_lanes alphas) {
    wr_half_word_lanes old = (wr_half_word_lanes)under;
    wr_half_word_lanes new = (wr_half_word_lanes)wr_broadcast_word(over);
    wr_half_word_lanes factors = (wr_half_word_lanes)(alphas | alphas << 16);
    return (wr_word_lanes)(wr_blend_channels(old << 8 >> 8, new << 8 >> 8, factors) >> 8 |
                           wr_blend_channels(old >> 8, new >> 8, factors) >> 8 << 8);
}

/* Blends `over` by `alphas` into the pixels at `words`: four, or `count` if that is less. */
static inline void wr_blend_into(uint32_t *words, size_t count, uint32_t over,
                                 wr_word_lanes alphas) {
    if (count >= WR_LANE_COUNT) {
        wr_store_words(words, wr_blend_pixels(wr_load_words(words), over, alphas));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        words[i] = wr_blend_pixels(wr_broadcast_word(words[i]), over, alphas)[0];
        alphas = __builtin_shufflevector(alphas, alphas, 1, 2, 3, 0);
    }
}

#endif
