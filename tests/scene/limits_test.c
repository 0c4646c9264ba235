/* Tests that a scene that exceeds the budget fails in bounded memory, and that one that fits never
 * fails. */
#include "support/allocator.h"

static constexpr size_t MEGABYTE = 1 << 20;

/* Asserts that `recipe` fails with a located limit error that contains `message`, that it never
 * holds more than `max_bytes` of `tracker`, and that it leaks nothing. Frees `recipe`. */
static void assert_rejected(warren_recipe *recipe, const test_allocation_tracker *tracker,
                            const char *message, size_t max_bytes) {
    assert_non_null(recipe);
    warren_error error;
    assert_null(warren_generate(recipe, "1", &error));
    assert_int_equal(error.status, WARREN_ERROR_LIMIT);
    assert_contains(error.message, message);
    assert_true(error.line > 0);
    assert_in_range(tracker->peak_bytes, 1, max_bytes);
    warren_recipe_free(recipe);
    assert_int_equal(tracker->live_bytes, 0);
}

/* Compiles `text` with a tracking allocator and `budget` (0 for the default), and calls
 * assert_rejected. */
static void assert_text_rejected(const char *text, uint64_t budget, const char *message,
                                 size_t max_bytes) {
    test_allocation_tracker tracker = {};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker),
                                     .budget = budget};
    assert_rejected(warren_recipe_compile(text, strlen(text), "scene.css", &options, NULL),
                    &tracker, message, max_bytes);
}

static void test_oversize_filler_is_rejected_before_allocation([[maybe_unused]] void **state) {
#define FILLER(rules)                                                                              \
    "a { display: x-filler; size: 1000000x5; body: cube; } cube { height: 1; }" rules
    static const char *const recipes[] = {
        FILLER("cube { size: 0.001; }"),
        FILLER("cube { size: 0.001; } cube:last-child { width: 0.01; }"),
        FILLER("cube { width: random(0.001, 0.01); } a { padding: random(0, 0.01); }"),
        FILLER("a { body: choice(cube, dome); } cube, dome { size: 0.001; }"),
    };
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        assert_text_rejected(recipes[i], 0, "exceeds the work budget", MEGABYTE);
    }
}

static void
test_oversize_sprite_count_is_rejected_before_allocation([[maybe_unused]] void **state) {
    assert_text_rejected("cube { size: 900000; height: 1; roof: a; }"
                         "a { color: red; points-texture: b; points-density: 100%; }"
                         "b { color: blue; size: 2; }",
                         0, "'a'", MEGABYTE);
}

static void test_oversize_village_is_rejected_before_allocation([[maybe_unused]] void **state) {
    static const char *const sizes[] = {"100000x100000", "900000x900000", "9000000x9000000"};
    for (size_t i = 0; i < WR_COUNT_OF(sizes); i++) {
        test_allocation_tracker tracker = {};
        const warren_setting size = {"size", sizes[i]};
        warren_recipe_options options = {&size, 1,
                                         .allocator = test_make_tracking_allocator(&tracker)};
        assert_rejected(warren_recipe_builtin("village", &options, NULL), &tracker, "smaller",
                        16 * MEGABYTE);
    }
}

static void test_self_containing_scene_is_rejected([[maybe_unused]] void **state) {
    assert_text_rejected("union { size: 9; body: cube, union, union; }", 0, "itself", MEGABYTE);
    assert_text_rejected("x-series { body: cube, x-series, x-series; } cube { size: 1; }", 0,
                         "itself", MEGABYTE);
}

static void test_exponential_scene_is_rejected_in_bounded_memory([[maybe_unused]] void **state) {
    constexpr int doubling_count = 28;
    /* A budget unit pays for one retained byte. */
    constexpr size_t budget = 64 * MEGABYTE;
    static const struct {
        const char *display;
        size_t max_bytes;
    } cases[] = {{"union", budget}, {"x-series", 2 * MEGABYTE}};
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char text[4096] = "top { size: 50; body: a0; }";
        for (int depth = 0; depth <= doubling_count; depth++) {
            size_t length = strlen(text);
            snprintf(text + length, sizeof text - length,
                     depth < doubling_count ? "a%d { display: %s; body: a%d, a%d; }"
                                            : "a%d { display: cube; size: 1; height: 1; }",
                     depth, cases[i].display, depth + 1, depth + 1);
        }
        assert_text_rejected(text, budget, "exceeds the work budget", cases[i].max_bytes);
    }
}

/* Extrapolating from the first body or the smallest sprite would reject each of these. */
static void test_scene_that_fits_is_not_rejected([[maybe_unused]] void **state) {
    static const char *const recipes[] = {
        FILLER("cube { width: 50000; } cube:first-child { width: 0.001; }"),
        FILLER("cube { width: 5%; } cube:first-child { width: 0.001; }"),
        FILLER("a { body: cube, x-series; } cube { width: 0.001; }"
               "x-series { width: 0.001; body: pyramid; } pyramid { width: 50000; }"),
        FILLER("cube { width: 0.001; } cube:nth-child(2) { display: none; }"),
        "cube { size: 20000; roof: a; }"
        "a { points-texture: choice(b 9, c 1); points-density: 100%; }"
        "b, c { color: blue; } c { size: 900; bevel: 9; }",
        "cube { size: 20000; roof: a; }"
        "a { points-texture: b; points-density: 100%; }"
        "b { texture: c; } c { color: blue; size: 300; bevel: 9; }",
    };
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        warren_map *map = test_compile_and_generate(recipes[i], 1, "");
        assert_int_equal(warren_map_get_kind(map), WARREN_MAP_SCENE);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_oversize_filler_is_rejected_before_allocation),
        cmocka_unit_test(test_oversize_sprite_count_is_rejected_before_allocation),
        cmocka_unit_test(test_oversize_village_is_rejected_before_allocation),
        cmocka_unit_test(test_self_containing_scene_is_rejected),
        cmocka_unit_test(test_exponential_scene_is_rejected_in_bounded_memory),
        cmocka_unit_test(test_scene_that_fits_is_not_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
