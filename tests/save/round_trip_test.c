/* A saved map converts to the same bytes as the run that made it. */
#include "support/formats.h"

static void assert_round_trip(warren_map *generated) {
    warren_map *loaded = test_round_trip_map(generated, WARREN_VIEW_GM);
    test_assert_same_formats(generated, WARREN_VIEW_GM, loaded, WARREN_VIEW_GM, 0);
    if (warren_map_get_kind(generated) == WARREN_MAP_LEVELS) {
        test_assert_same_formats(generated, WARREN_VIEW_PLAYER, loaded, WARREN_VIEW_PLAYER, 1);
    }
    warren_map_free(loaded);
    warren_map_free(generated);
}

static void test_round_trip_builtin_recipes(void **) {
    const warren_builtin *builtin = NULL;
    for (size_t i = 0; (builtin = warren_builtin_at(i)); i++) {
        assert_round_trip(test_generate_builtin(builtin->name, 1));
    }
}

static void test_round_trip_splitters(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        assert_round_trip(test_compile_and_generate("partition", (long)i, "split=%s", splitter));
        assert_round_trip(
            test_compile_and_generate("dungeon", (long)i, "size=40x30 split=%s", splitter));
        assert_round_trip(
            test_compile_and_generate("maze", (long)i, "size=16x12 split=%s", splitter));
    }
}

static void test_round_trip_level_contents(void **) {
    assert_round_trip(test_compile_and_generate("undercity", 2,
                                                "size=64x20 levels=2 locks=2 highlight-loops=yes"));
    assert_round_trip(test_compile_and_generate("maze", 3, "size=1x1 solution=yes"));
    assert_round_trip(test_compile_and_generate("maze", 4, "size=65x3 solution=yes"));
    assert_round_trip(test_compile_and_generate(
        "dungeon", 5, "from=%s",
        test_create_file("sketch.txt", "###+####???\n#<..s..#???\n#...+..????\n###########\n")));
}

static void test_seed_over_53_bits_stays_exact(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "size=20x20");
    warren_map *generated = warren_generate(recipe, "9007199254740993", NULL);
    json_t *saved = test_write_json(generated, "json", (warren_write_options){0});
    warren_map *loaded = test_load_json_map(saved, NULL);
    assert_string_equal(warren_map_seed(loaded), "9007199254740993");
    json_decref(saved);
    warren_map_free(loaded);
    warren_map_free(generated);
    warren_recipe_free(recipe);
}

/* Asserts that `actual` has every value of `expected`. Later versions may add members, and may
 * compute the derived ones differently. */
static void assert_contains_members(const json_t *actual, json_t *expected) {
    static const char derived[] = " contacts passages exits area distance choke ";
    const char *key = NULL;
    json_t *value = NULL;
    size_t index = 0;
    json_object_foreach(expected, key, value) {
        char padded_key[64];
        snprintf(padded_key, sizeof padded_key, " %s ", key);
        /* A number called "version" is the format's, which may have risen. */
        if (!strstr(derived, padded_key) &&
            !(strcmp(key, "version") == 0 && json_is_number(value))) {
            assert_contains_members(json_object_get(actual, key), value);
        }
    }
    assert_int_equal(json_array_size(actual), json_array_size(expected));
    json_array_foreach(expected, index, value) {
        assert_contains_members(json_array_get(actual, index), value);
    }
    assert_true(json_is_object(expected) || json_is_array(expected) ||
                json_equal(actual, expected));
}

static void assert_resave_preserves_members(const char *path) {
    json_t *expected = json_load_file(path, 0, NULL);
    warren_error error;
    warren_map *map = test_load_json_map(expected, &error);
    assert_string_equal(error.message, "");
    json_t *actual = test_write_json(map, "json", (warren_write_options){0});
    assert_contains_members(actual, expected);
    json_decref(actual);
    json_decref(expected);
    warren_map_free(map);
}

/* Users have files like these. Never regenerate or edit them. */
static void test_released_maps_load_without_loss(void **) {
    test_for_each_released_map(assert_resave_preserves_members);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_round_trip_builtin_recipes),
        cmocka_unit_test(test_round_trip_splitters),
        cmocka_unit_test(test_round_trip_level_contents),
        cmocka_unit_test(test_seed_over_53_bits_stays_exact),
        cmocka_unit_test(test_released_maps_load_without_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
