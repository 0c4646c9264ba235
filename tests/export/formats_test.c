/* Tests format lookup, and the requests that are rejected before any output is written. */
#include "support/formats.h"

static void test_path_gives_format_and_stem([[maybe_unused]] void **state) {
    static const char *const cases[][3] = {
        {"a.json", "json", "a"},
        {"a.foundry.json", "foundry", "a"},
        {"v1.2/a.b.PNG", "png", "v1.2/a.b"},
        {"a.geojson", "geojson", "a"},
        {"foundry.json", "json", "foundry"},
        {"a.jpeg", NULL, "a"},
        {"v1.2/png", NULL, "v1.2/png"},
        {"maps/.hidden", NULL, "maps/.hidden"},
        {"", NULL, ""},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        const warren_format *format = warren_format_of_path(cases[i][0], NULL);
        assert_ptr_equal(format, cases[i][1] ? warren_format_find(cases[i][1], NULL) : NULL);
        assert_int_equal(warren_path_stem_length(cases[i][0]), strlen(cases[i][2]));
    }
}

/* Asserts that writing `map` fails with an error that contains `message`, and produces no bytes. */
static void assert_rejected(const warren_map *map, const char *format, warren_write_options options,
                            const char *message) {
    test_buffer buffer = {0};
    warren_error error;
    assert_false(warren_write(map, format, &options, test_make_buffer_sink(&buffer), &error));
    assert_contains(error.message, message);
    assert_null(buffer.bytes);
}

static void test_invalid_request_reports_cause([[maybe_unused]] void **state) {
    const warren_write_options defaults = {0};
    warren_map *map = test_compile_and_generate("dungeon", 1, "levels=2");
    assert_rejected(map, "svgg", defaults, "unknown format 'svgg'; did you mean 'svg'?");
    assert_rejected(map, "png", defaults, "the core cannot encode png");
    assert_rejected(map, "tmx", defaults, "tmx holds one level and the map has 2");
    assert_rejected(map, "text", (warren_write_options){.level = 3}, "there is no level 3");
    assert_rejected(map, "text", (warren_write_options){.scale = -1}, "the scale must be");
    assert_rejected(map, "text", (warren_write_options){.view = 7}, "the view must be");
    assert_rejected(map, "uvtt", (warren_write_options){.level = 1}, "uvtt embeds an image");
    warren_map_free(map);

    map = test_compile_and_generate("partition", 1, "");
    assert_rejected(map, "text", defaults,
                    "a partition cannot be written as text; its formats are json,");
    warren_map_free(map);

    map = test_compile_and_generate("maze", 1, "size=2049x2048");
    assert_rejected(map, "foundry", defaults, "at most 4194304 cells, and this has 4196352");
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_path_gives_format_and_stem),
        cmocka_unit_test(test_invalid_request_reports_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
