/* Nearest-neighbour sampling of a repeating pattern, for four pixels at a time. A position in a
 * pattern is a phase: it counts repetitions from the pattern's centre, so that it wraps by dropping
 * its integer part. */
#ifndef WR_KINDS_SCENE_RENDER_SAMPLER_H
#define WR_KINDS_SCENE_RENDER_SAMPLER_H

#include "base/lanes.h"
#include "base/math.h"
#include "render/pattern.h"

/* The linear function from a phase, from -0.5 to 0.5, to a number that rounds to a column or a
 * row. */
typedef struct wr_sampler_axis {
    float scale, centre;
} wr_sampler_axis;

typedef struct wr_sampler {
    const warren_color *texels;
    uint32_t width;
    wr_sampler_axis u, v;
} wr_sampler;

/* Returns the axis for a side of `length` texels. Its scale is slightly less, so that the extreme
 * phases stay within the side. */
static inline wr_sampler_axis wr_make_sampler_axis(uint32_t length) {
    return (wr_sampler_axis){(float)length * (1 - 0x1p-21F), (float)(length - 1) / 2};
}

static inline wr_sampler wr_make_sampler(const wr_pattern *pattern) {
    return (wr_sampler){pattern->texels, pattern->width, wr_make_sampler_axis(pattern->width),
                        wr_make_sampler_axis(pattern->height)};
}

/* Returns the equivalent of `phase` from -0.5 to 0.5, or 0 if it is not finite. */
static inline float wr_wrap_phase(double phase) {
    double fraction = phase - wr_round_to_even(phase);
    return fabs(fraction) <= 0.5 ? (float)fraction : 0;
}

/* Returns the columns or rows at `phases`. */
static inline wr_word_lanes wr_locate_phases(wr_sampler_axis axis, wr_float_lanes phases) {
    return wr_round_to_words((phases - wr_round_floats(phases)) * axis.scale + axis.centre);
}

/* Returns the texels at the phases `u`, `v`, whose magnitudes must be below 2^22. */
static inline wr_word_lanes wr_sample_pattern(const wr_sampler *sampler, wr_float_lanes u,
                                              wr_float_lanes v) {
    return wr_gather_words(sampler->texels, wr_locate_phases(sampler->v, v) * sampler->width +
                                                wr_locate_phases(sampler->u, u));
}

/* Returns the means of the texels `a` and `b`, or the other where one is transparent. */
static inline wr_word_lanes wr_average_texels(wr_word_lanes a, wr_word_lanes b) {
    return wr_select_words((a == 0) | (b == 0), a | b, (a & b) + (((a ^ b) & 0xfefefefeU) >> 1));
}

#endif
