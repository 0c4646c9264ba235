/* Tests the vector kernels of the scene renderer against scalar arithmetic. */
#include "base/seed.h"
#include "kinds/scene/render/light.h"
#include "kinds/scene/render/sampler.h"
#include "support/test.h"

static void test_phase_selects_texel_modulo_side(void **) {
    for (int32_t side = 1; side <= WR_MAX_PATTERN_SIDE; side += 1 + side / 8) {
        wr_sampler_axis axis = wr_make_sampler_axis((uint32_t)side);
        for (int32_t texel = -2 * side; texel < 2 * side; texel++) {
            const wr_float_lanes offsets = {0.01F, 0.25F, 0.5F, 0.99F};
            wr_word_lanes actual =
                wr_locate_phases(axis, ((float)texel + offsets) / (float)side - 0.5F);
            for (int i = 0; i < WR_LANE_COUNT; i++) {
                assert_int_equal(actual[i], (texel + 2 * side) % side);
            }
        }
    }
}

static void test_extreme_phases_stay_within_side(void **) {
    for (uint32_t side = 1; side <= WR_MAX_PATTERN_SIDE; side++) {
        wr_word_lanes actual = wr_locate_phases(
            wr_make_sampler_axis(side), (wr_float_lanes){-0.5F, 0.5F, -4e6F - 0.5F, 4e6F + 0.5F});
        assert_false(wr_is_any_lane_set(actual >= side));
    }
    const double phases[] = {NAN, INFINITY, -INFINITY, 1e300, -0x1p52, 0x1p53 + 2, 0x1p60};
    for (size_t i = 0; i < WR_COUNT_OF(phases); i++) {
        assert_true(fabsf(wr_wrap_phase(phases[i])) <= 0.5F);
    }
}

static void test_tint_multiplies_and_saturates(void **) {
    wr_seed seed = 1;
    for (uint16_t factor = 0; factor < 512; factor += 2) {
        const uint16_t factors[] = {factor, (uint16_t)(510 - factor), (uint16_t)(factor * 7 % 512),
                                    256};
        for (int iteration = 0; iteration < 64; iteration++) {
            warren_color color = (warren_color)wr_advance_seed(&seed);
            warren_color actual =
                wr_tint_color(color, (wr_tint){factors[0], factors[1], factors[2]});
            for (int channel = 0; channel < 4; channel++) {
                int shift = 24 - 8 * channel;
                uint32_t product = (color >> shift & 0xff) * factors[channel] / 256;
                assert_int_equal(actual >> shift & 0xff, WR_MIN(product, 255));
            }
        }
    }
}

static void test_rounding_matches_libm(void **) {
    for (int quarters = -4000; quarters <= 4000; quarters++) {
        double value = quarters / 4.0, expected = nearbyint(value);
        assert_true(wr_round_to_even(value) == expected);
        assert_int_equal(wr_round_to_int(value), (int32_t)expected);
        assert_int_equal(wr_round_to_int64(value + 0x1p40), (int64_t)(expected + 0x1p40));
        assert_true(wr_round_floats((wr_float_lanes){(float)value})[0] == (float)expected);
    }
    assert_false(signbit(wr_round_to_even(-0.25)));
    wr_word_lanes rejected = wr_round_to_words((wr_float_lanes){-1, 0x1p22F, -INFINITY, NAN});
    assert_false(wr_is_any_lane_set(rejected < 1U << 22));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_phase_selects_texel_modulo_side),
        cmocka_unit_test(test_extreme_phases_stay_within_side),
        cmocka_unit_test(test_tint_multiplies_and_saturates),
        cmocka_unit_test(test_rounding_matches_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
