/* The grammar and evaluation of values. */
#include "support/test.h"

#include "recipe/recipe.h"

static warren_recipe *recipe;

/* Returns the root of a recipe whose one rule has `declarations`. It is valid until the next
 * call. */
static wr_element compile_root(const char *declarations, const char *settings) {
    char text[1024];
    snprintf(text, sizeof text,
             ":root { --n: 1 + 2; --pair: 8x5; --names: \"a\", \"b\"; } a { %s }", declarations);
    warren_recipe_free(recipe);
    recipe = test_compile_recipe(text, "%s", settings);
    return (wr_element){recipe->root, 1};
}

/* Returns `value` evaluated as a width in a parent of width 200. */
static double evaluate_width(const char *value) {
    char declaration[256];
    snprintf(declaration, sizeof declaration, "width: %s", value);
    wr_element root = compile_root(declaration, "");
    return wr_get_length(&root, WR_P_WIDTH, 200);
}

static void test_arithmetic_precedence_and_percentages(void **) {
    assert_true(evaluate_width("2 + 3 * 4") == 14);
    assert_true(evaluate_width("(2 + 3) * 4") == 20);
    assert_true(evaluate_width("20 - 5 - 3") == 12);
    assert_true(evaluate_width("7 / 2") == 3.5);
    assert_true(evaluate_width("-2 * -.25") == 0.5);
    assert_true(evaluate_width("50% - 10") == 90);
    assert_true(evaluate_width("calc((100% + 40) / 4)") == 60);
    assert_true(evaluate_width("10% - 50") == 0);
    assert_true(evaluate_width("var(--n) * 3") == 9);
    assert_true(evaluate_width("calc(4 + var(--n) - 2 * 3)") == 1);
}

static void test_size_notations_are_equivalent(void **) {
    static const char *const sizes[] = {"size: 8x5",        "size: 8 x 5", "size: 8X5",
                                        "size: 8×5",        "size: 8, 5",  "size: var(--pair)",
                                        "size: 8; depth: 5"};
    for (size_t i = 0; i < WR_COUNT_OF(sizes); i++) {
        wr_element root = compile_root(sizes[i], "");
        assert_true(wr_get_length(&root, WR_P_WIDTH, 0) == 8 &&
                    wr_get_length(&root, WR_P_DEPTH, 0) == 5);
    }
    wr_element root = compile_root("width: 3; size: var(--pair)", "pair=1x1 pair=20x30");
    assert_true(wr_get_length(&root, WR_P_WIDTH, 0) == 20 &&
                wr_get_length(&root, WR_P_DEPTH, 0) == 30);
}

static void test_random_is_uniform_and_independent(void **) {
    constexpr int SAMPLE_COUNT = 40000;
    wr_element root = compile_root("display: cube; width: random(1, 4); depth: random(1, 4);"
                                   "height: random(10%, 20%)",
                                   "");
    int counts[5][5] = {{0}};
    double heights = 0;
    for (uint64_t i = 0; i < SAMPLE_COUNT; i++) {
        root.seed = wr_derive_seed(7, i);
        counts[(int)wr_get_length(&root, WR_P_WIDTH, 0)]
              [(int)wr_get_length(&root, WR_P_DEPTH, 0)]++;
        heights += wr_get_length(&root, WR_P_HEIGHT, 100);
    }
    for (int cell = 0; cell < 16; cell++) {
        assert_in_range(counts[1 + cell / 4][1 + cell % 4], SAMPLE_COUNT / 16 - 200,
                        SAMPLE_COUNT / 16 + 200);
    }
    assert_true(fabs(heights / SAMPLE_COUNT - 15) < 0.05);
}

static void test_choice_follows_weights(void **) {
    wr_element root =
        compile_root("title: choice(\"x\" 0, var(--names), \"c\" 6, none 2, \"y\" 0)", "");
    int counts[256] = {0};
    for (uint64_t i = 0; i < 20000; i++) {
        root.seed = wr_derive_seed(8, i);
        const char *name = wr_get_text_at(&root, WR_P_TITLE, 0);
        counts[name ? (unsigned char)name[0] : 0]++;
    }
    assert_in_range(counts['a'], 1850, 2150);
    assert_in_range(counts['b'], 1850, 2150);
    assert_in_range(counts['c'], 11750, 12250);
    assert_in_range(counts[0], 3800, 4200);
    assert_int_equal(counts['x'] + counts['y'], 0);
}

static void test_drift_interpolates(void **) {
    wr_element root = compile_root("display: grid; stop-chance: drift(10%, 0.5)", "");
    root.drift = 0.25;
    assert_true(fabs(wr_get_number(&root, WR_P_STOP_CHANCE) - 0.2) < 1e-12);
}

static void test_color_notations_match_css(void **) {
    static const char *const golds[] = {"color: #FFD700",
                                        "color: #ffd700ff",
                                        "color: Gold",
                                        "color: rgb(255, 215, 0)",
                                        "color: rgba(100%, 215, 0, 1)",
                                        "color: RGB(255 215 0)",
                                        "color: rgba(255 +215 0 / 100%)"};
    for (size_t i = 0; i < WR_COUNT_OF(golds); i++) {
        wr_element root = compile_root(golds[i], "");
        assert_int_equal(wr_get_color(&root, WR_P_COLOR, 0), 0xffd700ff);
    }
    wr_element root = compile_root("color: rgb(200 100 50 / 0.5)", "");
    assert_int_equal(wr_get_color(&root, WR_P_COLOR, 0), 0xc8643280);
    root = compile_root("color: #48f", "");
    assert_int_equal(wr_get_color(&root, WR_P_COLOR, 0), 0x4488ffff);
}

static void test_text_is_unescaped_and_settings_are_literal(void **) {
    wr_element root = compile_root("title: 'it\\'s', none, \"a \\\n   \\\"b\\\"\\n\"", "");
    const char *joined = NULL;
    assert_true(wr_get_joined_text(&root, WR_P_TITLE, &recipe->arena, &joined));
    assert_string_equal(joined, "it's a    \"b\"\n");
    root = compile_root("title: '\\e9 t\\0000E9s\\A\\1F3F0\\/\\\\'", "");
    assert_string_equal(wr_get_text_at(&root, WR_P_TITLE, 0), "étés\n🏰/\\");
    root = compile_root("title: var(--names)", "names=};<\"x");
    assert_string_equal(wr_get_text_at(&root, WR_P_TITLE, 0), "};<\"x");
}

static void test_variables_have_help_and_type(void **) {
    warren_recipe *described = test_compile_recipe("/* A plan.\n * Of lots. */\n:root {\n"
                                                   "  /* How big */\n  --size: 8x5; /* stray */\n"
                                                   "  --spare: 1;\n} a { size: var(--size) }",
                                                   "size=3x3");
    assert_string_equal(warren_recipe_summary(described), "A plan. Of lots.");
    const warren_variable *size = warren_recipe_variable_at(described, 0);
    assert_string_equal(size->help, "How big");
    assert_string_equal(size->initial, "8x5");
    assert_string_equal(size->value, "3x3");
    assert_string_equal(size->property->name, "size");
    assert_string_equal(warren_recipe_variable_at(described, 1)->help, "");
    assert_null(warren_recipe_variable_at(described, 2));
    warren_recipe_free(described);
}

static void test_property_and_display_names_are_unique(void **) {
    for (size_t i = 0; warren_property_at(i); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_string_not_equal(warren_property_at(i)->name, warren_property_at(j)->name);
        }
    }
    for (size_t i = 0; warren_display_at(i); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_string_not_equal(warren_display_at(i)->name, warren_display_at(j)->name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_arithmetic_precedence_and_percentages),
        cmocka_unit_test(test_size_notations_are_equivalent),
        cmocka_unit_test(test_random_is_uniform_and_independent),
        cmocka_unit_test(test_choice_follows_weights),
        cmocka_unit_test(test_drift_interpolates),
        cmocka_unit_test(test_color_notations_match_css),
        cmocka_unit_test(test_text_is_unescaped_and_settings_are_literal),
        cmocka_unit_test(test_variables_have_help_and_type),
        cmocka_unit_test(test_property_and_display_names_are_unique),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    warren_recipe_free(recipe);
    return failures;
}
