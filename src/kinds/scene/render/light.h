/* The lighting model: a sun to the left and in front of the scene, and ambient light. */
#ifndef WR_KINDS_SCENE_RENDER_LIGHT_H
#define WR_KINDS_SCENE_RENDER_LIGHT_H

#include "base/lanes.h"
#include "kinds/scene/scene.h"

/* The offset of a shadow, to the right and to the back, for each unit of height. */
constexpr double WR_SHADOW_X = 0.66;
constexpr double WR_SHADOW_Y = 0.52;

/* Sunlight saturates at this cosine between a face's normal and the direction of the sun. */
constexpr double WR_MAX_SUN_COSINE = 0.86;

/* The factors by which red, green and blue are multiplied, in 256ths. */
typedef struct wr_tint {
    uint16_t red, green, blue;
} wr_tint;

/* Returns the unit vector that points at the sun. */
static inline wr_vector wr_get_sun_direction(void) {
    return wr_normalize_vector((wr_vector){-WR_SHADOW_X, -WR_SHADOW_Y, 1});
}

/* Returns the light on a surface with this unit `normal`. Sunlight is warm and shade is cool;
 * at night the moon takes the sun's position. */
static inline wr_tint wr_compute_tint(wr_daylight daylight, wr_vector normal, bool is_in_shadow) {
    static const struct {
        wr_tint ambient, sunlight;
        double sky_contrast;
    } lightings[] = {
        [WR_DAY] = {{170, 174, 196}, {126, 116, 78}, 1},
        [WR_DUSK] = {{128, 122, 166}, {136, 66, 4}, 0.7},
        [WR_NIGHT] = {{60, 70, 122}, {34, 44, 54}, 0.5},
    };
    wr_tint ambient = lightings[daylight].ambient, sunlight = lightings[daylight].sunlight;
    double cosine = wr_vector_dot(normal, wr_get_sun_direction());
    double sun = is_in_shadow ? 0 : wr_clamp(cosine, 0, WR_MAX_SUN_COSINE);
    /* The sky is brightest on the viewer's side, which keeps shaded faces distinct. */
    double sky = (-6 * normal.z - 22 * normal.y - 2 * normal.x) * lightings[daylight].sky_contrast;
    return (wr_tint){(uint16_t)(ambient.red + sky + sunlight.red * sun),
                     (uint16_t)(ambient.green + sky + sunlight.green * sun),
                     (uint16_t)(ambient.blue + sky + sunlight.blue * sun)};
}

/* A packed tint holds each factor in the position of its channel, with this many fraction bits. */
constexpr int WR_TINT_FRACTION_BITS = 7;

/* Returns the packed form of `tint`, whose factors must be below 2. */
static inline uint32_t wr_pack_tint(wr_tint tint) {
    return (tint.red + 1U) / 2 << 24 | (tint.green + 1U) / 2 << 16 | (tint.blue + 1U) / 2 << 8 |
           1 << WR_TINT_FRACTION_BITS;
}

/* Returns `channels` multiplied by `factors` in the low bytes, which saturate. */
static inline wr_half_word_lanes wr_tint_channels(wr_half_word_lanes channels,
                                                  wr_half_word_lanes factors) {
    wr_half_word_lanes values = channels * factors >> WR_TINT_FRACTION_BITS;
    return values | -(values >> 8);
}

/* Returns `colors` multiplied by the packed `tints`, with their alphas unchanged. */
static inline wr_word_lanes wr_tint_colors(wr_word_lanes colors, wr_word_lanes tints) {
    wr_half_word_lanes pairs = (wr_half_word_lanes)colors, factors = (wr_half_word_lanes)tints;
    return (wr_word_lanes)(wr_tint_channels(pairs >> 8, factors >> 8) << 8 |
                           (wr_tint_channels(pairs & 0xff, factors & 0xff) & 0xff));
}

/* Returns `color` multiplied by `tint`, with its alpha unchanged. */
static inline warren_color wr_tint_color(warren_color color, wr_tint tint) {
    return wr_tint_colors(wr_broadcast_word(color), wr_broadcast_word(wr_pack_tint(tint)))[0];
}

#endif
