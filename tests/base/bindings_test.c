/* The public functions that language bindings need to report errors and name kinds of map. */
#include "support/test.h"

#include <string.h>

#include <warren/map.h>

static void test_error_set_clears_location([[maybe_unused]] void **state) {
    warren_error error = {.file = "old.css", .line = 3, .column = 4, .excerpt = "old"};
    char text[WARREN_ERROR_TEXT_SIZE];
    warren_error_set(&error, WARREN_ERROR_INPUT, "100%s missing");
    assert_int_equal(error.status, WARREN_ERROR_INPUT);
    assert_string_equal(warren_error_format(&error, text), "error: 100%s missing\n");
    warren_error_set(NULL, WARREN_ERROR_INPUT, "ignored");
}

static void test_error_set_sanitizes_and_truncates([[maybe_unused]] void **state) {
    warren_error error;
    warren_error_set(&error, WARREN_ERROR_INPUT, "a\x1b[m\xff");
    assert_string_equal(error.message, "a?[m?");

    char long_message[2 * sizeof error.message] = {};
    memset(long_message, 'x', sizeof long_message - 1);
    warren_error_set(&error, WARREN_ERROR_INPUT, long_message);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

static void test_map_kind_names([[maybe_unused]] void **state) {
    assert_string_equal(warren_map_kind_name(WARREN_MAP_REGIONS), "regions");
    assert_string_equal(warren_map_kind_name(WARREN_MAP_LEVELS), "levels");
    assert_string_equal(warren_map_kind_name(WARREN_MAP_TOWN), "town");
    assert_string_equal(warren_map_kind_name(WARREN_MAP_TREEMAP), "treemap");
    assert_string_equal(warren_map_kind_name(WARREN_MAP_SCENE), "scene");
    assert_string_equal(warren_map_kind_name(WARREN_MAP_MAZE), "maze");
    assert_null(warren_map_kind_name(WARREN_MAP_MAZE + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_error_set_clears_location),
        cmocka_unit_test(test_error_set_sanitizes_and_truncates),
        cmocka_unit_test(test_map_kind_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
