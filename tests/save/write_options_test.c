/* The libraries ignore a write option that an output does not use, and
 * warren_explain_unused_option lists no option that it does use. tests/cli/options.bats tests that
 * the remaining options have an effect. */
#include <warren/io.h>

#include "support/test.h"

/* Returns what warren_io_write writes for the first level of `map`. The caller frees the bytes. */
static test_buffer write_first_level(const warren_map *map, const warren_format *format,
                                     warren_write_options options) {
    test_buffer buffer = {};
    options.level = warren_map_level_count(map) > 0;
    assert_true(warren_io_write(map, format->name, &options, test_make_buffer_sink(&buffer), NULL));
    return buffer;
}

/* Asserts that setting every option that `format` does not use for `map` changes no byte. */
static void check_unused_options(const warren_map *map, const warren_format *format) {
    bool is_unused[WARREN_OPTION_BATTLE_MAP + 1];
    for (warren_write_option option = 0; option < WR_COUNT_OF(is_unused); option++) {
        is_unused[option] = warren_explain_unused_option(format, warren_map_get_kind(map), option);
    }
    warren_write_options options = {.style = is_unused[WARREN_OPTION_STYLE] ? "classic" : NULL,
                                    .scale = is_unused[WARREN_OPTION_SCALE] ? 3 : 0,
                                    .view = is_unused[WARREN_OPTION_VIEW] ? WARREN_VIEW_PLAYER
                                                                          : WARREN_VIEW_GM,
                                    .paper = is_unused[WARREN_OPTION_PAPER] ? "letter" : NULL,
                                    /* A PDF without a grid rejects it. */
                                    .battle_map = strcmp(format->name, "pdf") != 0};
    test_buffer expected = write_first_level(map, format, (warren_write_options){});
    test_buffer actual = write_first_level(map, format, options);
    if (actual.size != expected.size || memcmp(actual.bytes, expected.bytes, actual.size) != 0) {
        fail_msg("%s as %s", warren_map_kind_name(warren_map_get_kind(map)), format->name);
    }
    free(expected.bytes);
    free(actual.bytes);
}

static void test_unused_options_change_no_byte(void **) {
    static const char *const requests[][2] = {{"dungeon", "size=20x16 levels=2"},
                                              {"partition", ""},
                                              {"treemap", "data=examples/pantry.csv"},
                                              {"town", "size=150x150"},
                                              {"village", "size=160x160"}};
    for (size_t i = 0; i < WR_COUNT_OF(requests); i++) {
        warren_map *map = test_compile_and_generate(requests[i][0], 1, "%s", requests[i][1]);
        const warren_format *format = NULL;
        for (size_t index = 0; (format = warren_format_at(index)); index++) {
            if (format->map_kinds >> warren_map_get_kind(map) & 1) {
                check_unused_options(map, format);
            }
        }
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_unused_options_change_no_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
