/* No declaration, element, selector or setting is silently ignored. */
#include "support/allocator.h"
#include "support/test.h"

#include "base/math.h"

/* The start of a level whose splitter `s` is left for each case to fill. */
#define LEVEL "d { display: level; size: 40x20; body: s } s { display: bsp-tree } "

/* A recipe, the text that a diagnostic points to, and part of the diagnostic's message. */
typedef struct diagnostic_case {
    const char *text, *location, *message;
} diagnostic_case;

/* Asserts that `diagnostic` has the message of `expected`, at the last occurrence of its location.
 */
static void assert_diagnostic(const warren_error *diagnostic, const diagnostic_case *expected) {
    assert_contains(diagnostic->message, expected->message);
    const char *location = strstr(expected->text, expected->location);
    assert_non_null(location);
    while (strstr(location + 1, expected->location)) {
        location = strstr(location + 1, expected->location);
    }
    assert_string_equal(diagnostic->file, "test.css");
    assert_int_equal(diagnostic->line, 1);
    assert_int_equal(diagnostic->column, location - expected->text + 1);
}

static void test_ignored_declarations_and_bodies_are_errors(void **) {
    static const diagnostic_case cases[] = {
        {LEVEL "s { body: room } room { height: 4 }", "height", "along y is 'depth'"},
        {LEVEL "s { body: room } room { body: room }", "body", "does not apply to 'room'"},
        {LEVEL "s { body: stamp } stamp { pattern: '..'; rotate: 90 }", "rotate", "'stamp'"},
        {LEVEL "s { body: room } d { exits: no }", "exits", "applies to a maze outside a level"},
        {LEVEL "s { body: maze } maze { solution: yes }", "solution", "outside a level"},
        {LEVEL "s { body: room } d { shape: round }", "shape", "applies to a room"},
        {LEVEL "s { body: room; title: 'A' }", "title", "applies to the root"},
        {LEVEL "s { body: room; skew: 9 }", "skew", "slice or bent"},
        {LEVEL "s { body: room } * { river: yes }", "river", "a town"},
        {LEVEL "s { body: room } room { color: red }", "color", "does not apply"},
        {"maze { size: 9; body: w } w { display: grid; leaf-count: 3 }", "leaf-count", "except"},
        {"town { size: 300; body: ward } ward { width: 5 }", "width", "does not apply to 'ward'"},
        {"a { size: 9; body: cube; color: red }", "color", "does not apply to 'a'"},
        {"a { size: 9; background-color: red }", "background-color", "'paper-color'"},
        {":root { --s: grid } a { display: var(--s); size: 9; sides: 3 }", "sides", "cone"},

        {LEVEL "boss { shape: round } s { body: room, boss }", "boss", "'boss' carves nothing"},
        {LEVEL "s { body: choice(room, rom) }", "rom", "did you mean 'room'?"},
        {LEVEL "s { body: room, grid }", "grid", "'grid' carves nothing"},
        {"cube { size: 9; wall: red }", "red", "no rule matches"},
        {LEVEL "s { body: room } room { purpose: den }", "den", "no rule matches"},
        {"d { display: level; size: 20.5x10 }", "20.5", "must be an integer; got 20.5"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error = test_expect_error(cases[i].text, "");
        assert_diagnostic(&error, &cases[i]);
        assert_int_equal(error.status, WARREN_ERROR_INPUT);
    }
}

static void test_unmatched_selectors_and_unmet_preconditions_are_warnings(void **) {
    static const diagnostic_case cases[] = {
        {LEVEL "s { body: room } rooms { size: 4 }", "rooms", "did you mean 'room'?"},
        {LEVEL "s { body: room.big } .bug { size: 4 }", ".bug", "did you mean 'big'?"},
        {LEVEL "s { body: room.a, room.b } .a.b { size: 4 }", ".a.b", "never matches"},
        {LEVEL "s { body: room } Room { size: 4 }", "Room", "never matches"},
        {LEVEL "s { body: room } room, hall { size: 4 }", "hall", "never matches"},
        {LEVEL "s { body: room } d > room { size: 4 }", "room", "ancestors and position"},
        {LEVEL "s { body: room } room:center { size: 4 }", "room", "never matches"},
        {LEVEL "s { body: room } room:nth-child(0) { size: 4 }", "room", "never matches"},
        {LEVEL "s { body: room } room:min-area(9):max-area(8) { size: 4 }", "room", "never"},
        {LEVEL "s { body: room } s:nth-child(2) { padding: 1 }", "s:nth", "never matches"},
        {"a { size: 9 } b { body: c; c { size: 1 } } c { size: 2 }", "b {", "'b'"},
        {":root { --s: grid } a { size: 9; body: var(--s) } a > * { display: var(--s) } "
         "whril { padding: 1 }",
         "whril", "never matches"},
        {"a { size: 9; body: b.x } b.x { color: red } b { color: tan }", "color", "win in CSS"},
        {LEVEL "s { body: room } d { locks: 2 }", "locks", "no door to lock"},
        {"a { display: growth; size: 9; axis: x }", "axis", "growth does not cut"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_recipe *recipe = test_compile_recipe(cases[i].text, "");
        const warren_error *warning = warren_recipe_warning_at(recipe, 0);
        if (!warning) {
            fail_msg("no warning for %s", cases[i].text);
        }
        assert_diagnostic(warning, &cases[i]);
        char text[WARREN_ERROR_TEXT_SIZE];
        assert_contains(warren_error_format(warning, text), ": warning: ");
        warren_recipe_free(recipe);
    }
}

static void test_rules_that_can_have_an_effect_are_accepted_silently(void **) {
    static const char *const recipes[] = {
        LEVEL "s { body: room } * { padding: 0; doors: 50%; name: 'A' }",
        LEVEL "s { body: room.x, maze.x } .x { shape: round; loops: 0 }",
        LEVEL "s { body: room, gap } gap { shape: round; display: none }",
        LEVEL "s { body: room, a } a:nth-child(2) { display: room }",
        LEVEL "s { body: row } row { display: x-series; body: room, gap, room } gap { width: 2 }",
        LEVEL "s { body: room } d { doors: 0; locks: 0 }",
        LEVEL "s { body: stamp } d { locks: 1 } stamp { pattern: '..+' }",
        "d { display: level; size: 41 / 2, 15; shape: round }",
        "a { display: choice(grid, slice); size: 9; rows: 2; skew: 9 }",
        ":root { --s: grid } a { display: var(--s); size: 9; skew: 9; body: b } b:center {size: 1}",
        ":root { --b: b } a { size: 9; body: var(--b) } c { size: 1 }",
        "a { size: 9; body: b } a { body: c } b { size: 1 }",
        "a { size: 9; body: b, c } b, c { d { size: 1 } } b { body: d }",
        "a { size: 9; body: b.x } b { color: tan } b.x { color: red }",
        "world { width: 9; height: 9; title: 'A'; body: b } b { size: 5 }",
    };
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        warren_recipe *recipe = test_compile_recipe(recipes[i], "");
        const warren_error *warning = warren_recipe_warning_at(recipe, 0);
        if (warning) {
            fail_msg("%s: %s", recipes[i], warning->message);
        }
        warren_map_free(test_generate_map(recipe, 1));
        warren_recipe_free(recipe);
    }
}

static void test_warnings_are_sorted_unique_and_limited(void **) {
    test_buffer text = {0};
    warren_sink sink = test_make_buffer_sink(&text);
    for (int i = 0; i < 300; i++) {
        const char *rule = i == 0 ? "a { size: 9 }\n" : "x { size: 1; y, z { size: 1 } }\n";
        sink.write(sink.user, rule, strlen(rule));
    }
    warren_recipe *recipe = test_compile_recipe(text.bytes, "");
    for (uint32_t i = 0; i < 100; i++) {
        assert_int_equal(warren_recipe_warning_at(recipe, i)->line, i + 2);
    }
    assert_null(warren_recipe_warning_at(recipe, 100));
    warren_recipe_free(recipe);
    free(text.bytes);
}

static void test_setting_without_effect_names_flag_and_cause(void **) {
    static const char *const cases[][3] = {
        {"maze", "straightness=100%",
         "--straightness 100%: this has no effect with --split bsp-tree"},
        {"maze", "split=growth axis=x", "--axis x: this has no effect with --split growth"},
        {"maze", "split=none axis=x",
         "with --split none, because 'axis' applies only to a splitter"},
        {"dungeon", "doors=0 locks=2", "--locks 2: this has no effect with --doors 0"},
        {"dungeon", "doors=0 locks=3", "--locks 3: this has no effect with --doors 0"},
        {"partition", "regions=9 iterations=3",
         "--regions 9: this has no effect with --iterations 3"},
        {"treemap", "split=binary aspect-ratio=3",
         "--aspect-ratio 3: this has no effect with --split"},
        {"world", "overview=1 doors=5%", "--doors 5%: this has no effect with --overview 1"},
        {":root { --n: 1 } a { size: 9 }", "n=2", "no declaration uses the variable"},
        {":root { --n: 1 } a { size: var(--n) } a { size: 9 }", "n=2", "is overridden"},
        {":root { --n: 1; --m: var(--n) } a { size: var(--m) }", "n=2 m=3", "--n 2: this has no"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error = test_expect_error(cases[i][0], "%s", cases[i][1]);
        assert_contains(error.message, cases[i][2]);
        assert_int_equal(error.status, WARREN_ERROR_USAGE);
    }
    assert_contains(test_expect_error("dungeon", "size=20.5x10").message, "--size 20.5x10: ");
}

static void test_default_or_disabling_setting_is_accepted(void **) {
    static const char *const cases[][2] = {
        {"maze", "straightness=0"},         {"maze", "split=growth axis=WEIGHTED"},
        {"dungeon", "doors=0 locks=0"},     {"dungeon", "doors=random(0,0.1) locks=3"},
        {"undercity", "roads=0 forum=off"}, {"treemap", "split=binary aspect-ratio=1.0"},
        {"world", "overview=1 window=1,1"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_recipe *recipe = test_compile_recipe(cases[i][0], "%s", cases[i][1]);
        assert_null(warren_recipe_warning_at(recipe, 0));
        warren_recipe_free(recipe);
    }
}

/* Most themes replace the default of --doors, and each is compiled when a seed selects it. */
static void test_declared_default_is_accepted_under_every_theme(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "split=growth doors=70%%");
    for (long seed = 0; seed < 24; seed++) {
        warren_map *map = warren_generate(recipe, (char[]){(char)('a' + seed), 0}, NULL);
        assert_non_null(map);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_inspection_reports_inactive_variables(void **) {
    const warren_setting settings[] = {{"size", "9x9"}, {"from", "missing.txt"}};
    warren_recipe_options options = {settings, WR_COUNT_OF(settings), .without_files = true};
    warren_recipe *recipe = warren_recipe_builtin("maze", &options, NULL);
    assert_string_equal(
        warren_recipe_variable_at(recipe, 0)->inactive_reason,
        "has no effect with --from missing.txt, because the sketch determines the size");
    assert_null(warren_recipe_variable_at(recipe, 1)->inactive_reason);
    warren_recipe_free(recipe);
}

static void test_only_variables_gives_the_same_variables_and_no_map(void **) {
    const warren_builtin *builtin = NULL;
    for (size_t i = 0; (builtin = warren_builtin_at(i)); i++) {
        warren_recipe_options options = {.without_files = true};
        warren_recipe *full = warren_recipe_builtin(builtin->name, &options, NULL);
        options.only_variables = true;
        warren_recipe *partial = warren_recipe_builtin(builtin->name, &options, NULL);
        size_t index = 0;
        for (const warren_variable *expected; (expected = warren_recipe_variable_at(full, index));
             index++) {
            const warren_variable *actual = warren_recipe_variable_at(partial, index);
            assert_string_equal(actual->name, expected->name);
            assert_string_equal(actual->initial, expected->initial);
            assert_int_equal(actual->has_varying_default, expected->has_varying_default);
            assert_string_equal(actual->property ? actual->property->name : "",
                                expected->property ? expected->property->name : "");
        }
        assert_null(warren_recipe_variable_at(partial, index));

        warren_error error;
        assert_null(warren_generate(partial, "1", &error));
        assert_int_equal(error.status, WARREN_ERROR_USAGE);
        assert_non_null(strstr(error.message, "only_variables"));
        assert_false(warren_recipe_get_traits(partial, &(warren_map_traits){}));
        assert_true(warren_recipe_uses_seed(partial));
        warren_recipe_free(partial);
        warren_recipe_free(full);
    }
}

static void test_reroll_of_missing_region_is_an_error(void **) {
    const diagnostic_case missing = {"a { display: bsp-tree; size: 9; reroll: '0.1', '0.7.9' }",
                                     "'0.7.9'", "this map does not have"};
    warren_error error = test_expect_error(missing.text, "");
    assert_diagnostic(&error, &missing);
    warren_map *map = test_compile_and_generate(
        "a { display: bsp-tree; size: 9; reroll: '0.1.7', '0.1' }", 1, "");
    assert_non_null(map);
    warren_map_free(map);
}

/* Compiles, with the options `user`, a recipe that has warnings and an inactive variable. */
static bool compile_with_warnings(const void *user, warren_error *error) {
    const char *text =
        ":root { --lanes: 2 } " LEVEL "d { road-breadth: var(--lanes); crossing: room } "
        "s { body: room } rooms { size: 4 }";
    warren_recipe *recipe = warren_recipe_compile(text, strlen(text), "test.css", user, error);
    assert_true(!recipe || warren_recipe_warning_at(recipe, 1));
    warren_recipe_free(recipe);
    return recipe != NULL;
}

static void test_analysis_survives_allocation_failure(void **) {
    test_allocation_tracker tracker = {.label = "analysis"};
    const warren_setting setting = {"lanes", "1 + 1"};
    warren_recipe_options options = {&setting, 1,
                                     .allocator = test_make_tracking_allocator(&tracker)};
    test_fail_each_allocation(&tracker, compile_with_warnings, &options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_ignored_declarations_and_bodies_are_errors),
        cmocka_unit_test(test_unmatched_selectors_and_unmet_preconditions_are_warnings),
        cmocka_unit_test(test_rules_that_can_have_an_effect_are_accepted_silently),
        cmocka_unit_test(test_warnings_are_sorted_unique_and_limited),
        cmocka_unit_test(test_setting_without_effect_names_flag_and_cause),
        cmocka_unit_test(test_default_or_disabling_setting_is_accepted),
        cmocka_unit_test(test_declared_default_is_accepted_under_every_theme),
        cmocka_unit_test(test_inspection_reports_inactive_variables),
        cmocka_unit_test(test_analysis_survives_allocation_failure),
        cmocka_unit_test(test_only_variables_gives_the_same_variables_and_no_map),
        cmocka_unit_test(test_reroll_of_missing_region_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
