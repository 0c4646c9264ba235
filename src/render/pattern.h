/* Repeating textures. */
#ifndef WR_RENDER_PATTERN_H
#define WR_RENDER_PATTERN_H

#include "base/color.h"

constexpr int WR_MAX_PATTERN_SIDE = 4096;

/* An image that repeats in both directions. Each texel is opaque, or 0. */
typedef struct wr_pattern {
    const warren_color *texels; /* Row by row from the bottom. */
    uint32_t width, height;
    warren_color average; /* Of the opaque texels; 0 if there are none. */
    bool is_opaque;
} wr_pattern;

/* Returns a pattern that refers to `texels`, which must outlive it, and computes its average
 * colour. */
wr_pattern wr_make_pattern(const warren_color *texels, uint32_t width, uint32_t height);

#endif
