/* Selector matching and the order of the cascade. */
#include "support/test.h"

#include "recipe/recipe.h"

/* Returns the depth that `rules` give to `c.y`, the grandchild in a > b.x > c.y, at `position`;
 * 0 if none. */
static double get_depth_at(const char *rules, wr_position position) {
    char text[1024];
    snprintf(text, sizeof text, "a { body: b.x } b { body: c.y } %s", rules);
    warren_recipe *recipe = test_compile_recipe(text, "");
    wr_element element = {recipe->root};
    assert_true(wr_make_child(&element, WR_P_BODY, 0, 0, NULL, &element));
    assert_true(wr_make_child(&element, WR_P_BODY, 0, 0, &position, &element));
    assert_string_equal(element.style->kind.name, "c");
    assert_string_equal(element.style->kind.classes, "y");
    double depth = wr_get_length(&element, WR_P_DEPTH, 0);
    warren_recipe_free(recipe);
    return depth;
}

/* Returns whether `selector` matches that grandchild at `position`. */
static bool is_matched_at(const char *selector, wr_position position) {
    char rule[256];
    snprintf(rule, sizeof rule, "%s { depth: 1 }", selector);
    return get_depth_at(rule, position) == 1;
}

static void test_selectors_match_names_classes_and_ancestors(void **) {
    static const char *const matching[] = {"c",         ".y",    "c.y",     "*",
                                           "a c",       "b>c",   "z, c",    ".x .y",
                                           "a > b > c", "a * c", "c/**/.y", ":root c"};
    static const char *const non_matching[] = {"b",     ".x",  "c.y.z", "a > c",
                                               "b a c", "c c", "c:root"};
    for (size_t i = 0; i < WR_COUNT_OF(matching); i++) {
        assert_true(is_matched_at(matching[i], (wr_position){0}));
    }
    for (size_t i = 0; i < WR_COUNT_OF(non_matching); i++) {
        assert_false(is_matched_at(non_matching[i], (wr_position){0}));
    }
}

static void test_cascade_order_and_nesting(void **) {
    static const char *const rules_with_depth_two[] = {
        "a > b.x > c.y { depth: 1 } c { depth: 2 }",
        "c { depth: 1; depth: 2 }",
        "c { depth: 2 } c { width: 1 }",
        "a { c { depth: 2 } }",
        "z, b { & > c { depth: 2 } }",
        "b { > z, > c { depth: 2 } }",
        "c { depth: 2; &.z { depth: 1 } }",
        "c { depth: 1; &.y { depth: 2 } }",
        "c { .x & { depth: 2 } }",
        "c { depth: 2 } a { & > c { depth: 1 } }",
        "b { c:not(:center) { DEPTH: 2 } } // the end",
    };
    for (size_t i = 0; i < WR_COUNT_OF(rules_with_depth_two); i++) {
        assert_true(get_depth_at(rules_with_depth_two[i], (wr_position){0}) == 2);
    }
}

static void test_nth_child_matches_css(void **) {
    static const char *const cases[][2] = {
        {"c:first-child", "x........."},
        {"c:last-child", ".........x"},
        {"c:nth-child(3)", "..x......."},
        {"c:nth-child(odd)", "x.x.x.x.x."},
        {"c:nth-child(even)", ".x.x.x.x.x"},
        {"c:nth-child(3n-1)", ".x..x..x.."},
        {"c:nth-child(-n + 3)", "xxx......."},
        {"c:nth-child(n+8)", ".......xxx"},
        {"c:nth-child(2n):not(:nth-child(3n))", ".x.x...x.x"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        for (size_t index = 0; index < 10; index++) {
            assert_int_equal(is_matched_at(cases[i][0], (wr_position){index, 10}),
                             cases[i][1][index] == 'x');
        }
    }
}

static void test_position_conditions_combine(void **) {
    const char *rules = "c:min-area(10) { depth: 1 } c:min-area(20):max-area(30) { depth: 2 }"
                        "c:border:nth-child(2) { depth: 3 } c:center { depth: 4 }";
    assert_true(get_depth_at(rules, (wr_position){.area = 9.9}) == 0);
    assert_true(get_depth_at(rules, (wr_position){.area = 10}) == 1);
    assert_true(get_depth_at(rules, (wr_position){.area = 30}) == 2);
    assert_true(get_depth_at(rules, (wr_position){.area = 30.1, .on_border = true}) == 1);
    assert_true(get_depth_at(rules, (wr_position){1, 5, 25, .on_border = true}) == 3);
    assert_true(get_depth_at(rules, (wr_position){1, 5, 25, true, true}) == 4);
}

static void test_root_is_world_or_first_element(void **) {
    static const struct {
        const char *text;
        double width;
    } cases[] = {
        {".z { size: 1 } a.z { size: 5 } b { size: 7 }", 5},
        {"a { size: 5 } b { size: 7 } world { width: 9; height: 9; body: b }", 7},
        {"world { width: 9; height: 9; body: b }", 9},
        {"a { size: 5 } :root { size: 6 }", 6},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_map *map = test_compile_and_generate(cases[i].text, 1, "");
        assert_true(warren_map_bounds(map).right == cases[i].width);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_selectors_match_names_classes_and_ancestors),
        cmocka_unit_test(test_cascade_order_and_nesting),
        cmocka_unit_test(test_nth_child_matches_css),
        cmocka_unit_test(test_position_conditions_combine),
        cmocka_unit_test(test_root_is_world_or_first_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
