/* Seeded numbers and smooth curves, from which the outlines of a site are made. */
#ifndef WR_KINDS_TOWN_WAVES_H
#define WR_KINDS_TOWN_WAVES_H

#include "base/math.h"
#include "base/seed.h"

/* Returns a uniform random number between `low` and `high`. */
static inline double wr_sample_range(wr_seed seed, double low, double high) {
    return wr_lerp(low, high, wr_random_unit(seed));
}

/* Returns the sine at `turns` full turns, with a random phase from the seed `phase`. */
static inline double wr_evaluate_sine(wr_seed phase, double turns) {
    return wr_degrees_to_direction(360 * (turns + wr_random_unit(phase))).y;
}

/* Returns the value at `turns` of a smooth curve in [-1, 1] that does not look periodic. */
static inline double wr_evaluate_wave(wr_seed seed, double turns) {
    return 0.7 * wr_evaluate_sine(wr_derive_seed(seed, 0), turns) +
           0.3 * wr_evaluate_sine(wr_derive_seed(seed, 1), turns * 2.27);
}

/* Returns the value at `x` of smooth value noise in [-1, 1], with one sample at each integer. */
static inline double wr_evaluate_noise(wr_seed seed, double x) {
    double cell = floor(x);
    double t = x - cell;
    uint64_t index = (uint64_t)(int64_t)cell;
    return wr_lerp(wr_sample_range(wr_derive_seed(seed, index), -1, 1),
                   wr_sample_range(wr_derive_seed(seed, index + 1), -1, 1), t * t * (3 - 2 * t));
}

#endif
