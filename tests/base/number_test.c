/* Tests of number formatting, parsing and trigonometry, with libc as the oracle. */
#include "support/test.h"

#include "base/math.h"
#include "base/number.h"
#include "base/seed.h"

/* Returns a double of any magnitude, usually in the range that maps use. */
static double make_random_double(wr_seed seed) {
    int exponent = wr_random_index(seed, 4) == 0
                       ? wr_random_int(wr_derive_seed(seed, 0), -1000, 1000)
                       : wr_random_int(wr_derive_seed(seed, 0), -20, 60);
    return ldexp(wr_random_unit(wr_derive_seed(seed, 1)) - 0.5, exponent);
}

static void test_double_round_trips_exactly([[maybe_unused]] void **state) {
    for (uint64_t i = 0; i < 100000; i++) {
        double value = make_random_double(wr_derive_seed(1, i));
        char text[WR_MAX_NUMBER_LENGTH];
        *wr_append_double(text, value) = '\0';
        assert_true(strtod(text, NULL) == value);
        const char *digits = text + (text[0] == '-');
        assert_true(wr_parse_number(digits, strlen(digits)).value == fabs(value));
    }
}

static void test_formatting_omits_redundant_digits([[maybe_unused]] void **state) {
    static const char *const texts[] = {"0", "-7", "0.1", "-0.25", "13.405", "0.00012", "1000000"};
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        char text[WR_MAX_NUMBER_LENGTH];
        *wr_append_double(text, strtod(texts[i], NULL)) = '\0';
        assert_string_equal(text, texts[i]);
    }
    assert_string_equal(wr_format_number(-0.0000001).text, "0");
    assert_string_equal(wr_format_number(2.0 / 3).text, "0.666667");
    assert_string_equal(wr_format_number(0.9999999).text, "1");
}

static void test_integers_are_exact_to_64_bits([[maybe_unused]] void **state) {
    wr_parsed_number largest = wr_parse_number("9223372036854775807", 19);
    assert_true(largest.is_integer && largest.integer == INT64_MAX);
    assert_false(wr_parse_number("9223372036854775808", 19).is_integer);
    assert_false(wr_parse_number("18446744073709551617", 20).is_integer);
    assert_int_equal(wr_parse_number("12.e", 4).length, 2);
    char text[WR_MAX_NUMBER_LENGTH];
    *wr_append_integer(text, INT64_MIN) = '\0';
    assert_string_equal(text, "-9223372036854775808");
}

static void test_angles_match_libm([[maybe_unused]] void **state) {
    for (uint64_t i = 0; i < 20000; i++) {
        double degrees = wr_random_unit(wr_derive_seed(2, i)) * 1440 - 720;
        warren_point direction = wr_degrees_to_direction(degrees);
        assert_true(fabs(direction.x - cos(degrees * WR_PI / 180)) < 1e-14);
        assert_true(fabs(direction.y - sin(degrees * WR_PI / 180)) < 1e-14);
        double expected = atan2(direction.y, direction.x) * 180 / WR_PI;
        assert_true(fabs(wr_direction_to_degrees(direction) - expected) < 1e-12);
    }
    assert_true(wr_degrees_to_direction(-270).x == 0 && wr_degrees_to_direction(-270).y == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_double_round_trips_exactly),
        cmocka_unit_test(test_formatting_omits_redundant_digits),
        cmocka_unit_test(test_integers_are_exact_to_64_bits),
        cmocka_unit_test(test_angles_match_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
