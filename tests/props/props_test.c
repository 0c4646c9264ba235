/* Tests the placement of props and terrain, through the saved map. */
#include "props/furnished.h"
#include "recipe/symbol.h"
#include "support/allocator.h"

static const char one_room[] =
    "a { display: level; walls: thin; stairs: no; size: 11x9; body: room; }";

/* Returns the props of one room of 11x9 cells that has `rules`. The caller releases them. */
static json_t *generate_props(const char *rules, long seed, warren_view view) {
    char recipe[512];
    snprintf(recipe, sizeof recipe, "%s %s", one_room, rules);
    warren_map *map = test_compile_and_generate(recipe, seed, "");
    json_t *saved = furnished_save_map(map, view);
    json_t *props =
        json_incref(json_object_get(json_array_get(json_object_get(saved, "levels"), 0), "props"));
    json_decref(saved);
    warren_map_free(map);
    return props;
}

static void test_random_levels_keep_every_route(void **) {
    long bridge_count = 0;
    long round_count = test_scale_iterations(150);
    for (long round = 0; round < round_count; round++) {
        bridge_count += furnished_check_round(round);
    }
    assert_true(bridge_count > round_count);
}

static void test_placements_give_expected_cells(void **) {
    static const struct {
        const char *rules;
        size_t count;
        int min_x, max_x, min_y, max_y;
    } cases[] = {
        {"room { props: p; } p { placement: center; size: 3x1; }", 1, 4, 4, 4, 4},
        {"room { props: p; } p { placement: corner; count: 9; }", 4, 0, 10, 0, 8},
        {"room { props: p; } p { placement: wall; rotation: 90; count: 2; }", 2, 10, 10, 0, 8},
        {"room { props: p; } p { placement: rows; }", 20, 1, 9, 1, 7},
        {"room { props: p; } p { placement: center; props: q; } q { blocks: no; }", 5, 4, 6, 3, 5},
        {"room { props: p; } p { placement: sides; }", 12, 0, 10, 0, 8},
        {"room { props: p; } p { placement: axis; }", 9, 5, 5, 0, 8},
        {"room { props: p; } p { placement: facing; size: 5x1; }", 10, 0, 6, 3, 7},
        {"room { props: p; } p { placement: center; props: q; } q { placement: beside; }", 3, 4, 6,
         4, 4},
        {"room { props: p; } p { placement: center; props: q; } q { placement: front; }", 2, 5, 5,
         4, 5},
        {"room { props: p; } p { placement: rows, center; size: 9x9; }", 1, 1, 1, 0, 0},
    };
    for (size_t i = 0; i < 8 * WR_COUNT_OF(cases); i++) {
        json_t *props = generate_props(cases[i / 8].rules, (long)i, WARREN_VIEW_GM);
        assert_int_equal(json_array_size(props), cases[i / 8].count);
        for (size_t index = 0; index < json_array_size(props); index++) {
            int x = furnished_get_integer(json_array_get(props, index), "x");
            int y = furnished_get_integer(json_array_get(props, index), "y");
            assert_true(x >= cases[i / 8].min_x && x <= cases[i / 8].max_x);
            assert_true(y >= cases[i / 8].min_y && y <= cases[i / 8].max_y);
        }
        json_decref(props);
    }
}

static void test_player_view_omits_hidden_props(void **) {
    json_t *props =
        generate_props("room { props: p, q; } p { hidden: yes; count: 3; } q { light: 2; }", 1,
                       WARREN_VIEW_PLAYER);
    assert_int_equal(json_array_size(props), 1);
    assert_string_equal(json_string_value(json_object_get(json_array_get(props, 0), "kind")), "q");
    json_decref(props);
}

static void test_stamp_reports_its_orientation(void **) {
    static const char recipe[] = "a { display: level; size: 11x11; stairs: no; body: stamp; }"
                                 "stamp { pattern: \"P..\", \"...\", \"...\"; props: p; }"
                                 "p { character: \"P\"; rotation: 0; }";
    for (long seed = 0; seed < 40; seed++) {
        warren_map *map = test_compile_and_generate(recipe, seed, "");
        json_t *saved = furnished_save_map(map, WARREN_VIEW_GM);
        json_t *level = json_array_get(json_object_get(saved, "levels"), 0);
        json_t *room = json_array_get(json_object_get(level, "rooms"), 0);
        json_t *prop = json_array_get(json_object_get(level, "props"), 0);
        json_t *box = json_object_get(room, "box");
        int rotation = furnished_get_integer(room, "rotation");
        /* The corners are counted clockwise from the top left. */
        int corner = (json_is_true(json_object_get(room, "mirrored")) + rotation / 90) % 4;
        assert_int_equal(furnished_get_integer(prop, "rotation"), rotation);
        assert_int_equal(furnished_get_integer(prop, "x"),
                         (int)json_number_value(json_array_get(box, 0)) +
                             2 * (corner == 1 || corner == 2));
        assert_int_equal(furnished_get_integer(prop, "y"),
                         (int)json_number_value(json_array_get(box, 1)) + 2 * (corner >= 2));
        json_decref(saved);
        warren_map_free(map);
    }
}

static void test_invalid_recipes_are_rejected(void **) {
    static const char *const cases[][2] = {
        {"room { props: p; } p { symbol: \"M1 1 L2\"; }", "a number at character 8"},
        {"room { props: p; } p { symbol: \"bold: M1 1\"; }", "a paint"},
        {"room { terrain: lavva; }", "is not water, lava, chasm or rubble"},
        {"room { props: p; } p { placement: around; }", "no prop to be around"},
        {"room { display: stamp; pattern: \"###\", \"#.#\", \"#P#\", \"#+#\"; props: p; }"
         "p { character: \"P\"; blocks: yes; }",
         "row 2, column 2"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char recipe[512];
        snprintf(recipe, sizeof recipe, "%s %s", one_room, cases[i][0]);
        warren_error error = test_expect_error(recipe, "");
        assert_contains(error.message, cases[i][1]);
    }
}

static void test_arc_becomes_curves_on_its_circle(void **) {
    wr_arena arena = wr_make_arena(NULL);
    wr_symbol_layer layer;
    wr_symbol_error error;
    assert_true(wr_parse_symbol_layer("line: m0 5a5 5 0 0110 0", &arena, &layer, &error));
    assert_int_equal(layer.paint, WR_SYMBOL_LINE);
    assert_int_equal(layer.commands.count, 3);
    assert_float_equal(layer.commands.items[1].points[2].x, 5, 1e-6);
    assert_float_equal(layer.commands.items[1].points[2].y, 0, 1e-6);
    wr_arena_free(&arena);
}

/* Compiles, generates, saves and draws a furnished level with the allocator `user`. */
static bool run_furnished_level(const void *user, warren_error *error) {
    static const char text[] =
        "a { display: level; size: 30x14; terrain: river; body: b; }"
        "b { display: grid; columns: 2; rows: 1; body: room, stamp; }"
        "room { props: p; terrain: lava; } river { form: stream; }"
        "stamp { pattern: \"P.~.\", \"..~.\"; props: p; terrain: moat; } moat { character: \"~\"; }"
        "p { character: \"P\"; placement: opposite; props: q; symbol: \"M0 0h9v9z\"; }"
        "q { --weight: 3; }";
    warren_recipe_options options = {.allocator = *(const warren_allocator *)user};
    warren_recipe *recipe = warren_recipe_compile(text, strlen(text), "test.css", &options, error);
    warren_map *map = recipe ? warren_generate(recipe, "1", error) : NULL;
    test_buffer buffer = {};
    warren_write_options player = {.view = WARREN_VIEW_PLAYER};
    bool ok = map && warren_write(map, "json", &player, test_make_buffer_sink(&buffer), error) &&
              warren_write(map, "svg", NULL, test_make_buffer_sink(&buffer), error);
    free(buffer.bytes);
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok;
}

static void test_allocation_failure_is_reported_without_leak(void **) {
    test_allocation_tracker tracker = {.label = "furnished level"};
    warren_allocator allocator = test_make_tracking_allocator(&tracker);
    test_fail_each_allocation(&tracker, run_furnished_level, &allocator);
    assert_int_equal(tracker.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_levels_keep_every_route),
        cmocka_unit_test(test_placements_give_expected_cells),
        cmocka_unit_test(test_player_view_omits_hidden_props),
        cmocka_unit_test(test_stamp_reports_its_orientation),
        cmocka_unit_test(test_invalid_recipes_are_rejected),
        cmocka_unit_test(test_arc_becomes_curves_on_its_circle),
        cmocka_unit_test(test_allocation_failure_is_reported_without_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
