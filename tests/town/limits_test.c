/* Tests that an oversize town is rejected early, and that a town that fits is not rejected. */
#include "base/limits.h"
#include "layout/generate.h"
#include "support/allocator.h"

/* Returns the budget units that generating `recipe` with `seed` consumes, also if that fails. */
static int64_t measure_consumed_budget(const warren_recipe *recipe, const char *seed,
                                       warren_error *error) {
    int64_t consumed = 0;
    wr_generation_options options = {.max_pass_count = SIZE_MAX, .consumed_budget = &consumed};
    warren_map_free(wr_generate_map(recipe, seed, &options, error));
    return consumed;
}

static void test_oversize_town_is_rejected_in_little_memory(void **) {
    constexpr size_t MAX_PEAK_BYTES = 128 << 20;
    static const char *const cases[][3] = {
        {"1000000000x1000000000", "voronoi", "terrace"},
        {"30000x30000", "growth", "growth"},
        {"12000x12000", "voronoi", "growth"},
        {"24000x6000", "slice", "growth"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        const warren_setting settings[] = {{"size", cases[i][0]},
                                           {"split", cases[i][1]},
                                           {"lot-split", cases[i][2]},
                                           {"extent", "2"},
                                           {"coast", "no"}};
        test_allocation_tracker tracker = {};
        warren_recipe_options options = {.settings = settings,
                                         .setting_count = WR_COUNT_OF(settings),
                                         .allocator = test_make_tracking_allocator(&tracker)};
        warren_error error;
        warren_recipe *recipe = warren_recipe_builtin("town", &options, &error);
        assert_non_null(recipe);
        assert_in_range(measure_consumed_budget(recipe, "1", &error), 0, WR_DEFAULT_BUDGET / 5);
        assert_int_equal(error.status, WARREN_ERROR_LIMIT);
        assert_contains(error.message, "size");
        assert_in_range(tracker.peak_bytes, 1, MAX_PEAK_BYTES);
        warren_recipe_free(recipe);
        assert_int_equal(tracker.live_bytes, 0);
    }
}

/* Checks that the recipe `text` generates with exactly the budget that it consumes. */
static void check_fits_exact_budget(const char *text, const warren_setting *settings,
                                    size_t setting_count, long seed) {
    char seed_text[24];
    (void)snprintf(seed_text, sizeof seed_text, "%ld", seed);
    warren_recipe_options options = {.settings = settings, .setting_count = setting_count};
    for (int run = 0; run < 2; run++) {
        warren_error error;
        warren_recipe *recipe =
            warren_recipe_compile(text, strlen(text), "town.css", &options, &error);
        assert_non_null(recipe);
        options.budget = (uint64_t)measure_consumed_budget(recipe, seed_text, &error);
        if (error.status != WARREN_OK) {
            fail_msg("seed %ld, %s: %s", seed, settings[0].value, error.message);
        }
        warren_recipe_free(recipe);
    }
}

static void test_builtin_town_fits_exact_budget(void **) {
    const char *text = warren_builtin_find("town", NULL)->text;
    for (long seed = 0; seed < test_scale_iterations(1); seed++) {
        for (size_t i = 0; test_get_splitter_name(i); i++) {
            const warren_setting settings[] = {
                {"lot-split", test_get_splitter_name(i)},
                {"block-split", test_get_cyclic_splitter_name(i + (size_t)seed + 1)},
                {"size", "500x400"},
                {"extent", "2"}};
            check_fits_exact_budget(text, settings, WR_COUNT_OF(settings), seed);
        }
    }
}

/* Without buildings, the division is most of the cost, so the lower bound is at its tightest. */
static void test_town_without_buildings_fits_exact_budget(void **) {
    static const char *const rules[] = {"",
                                        "town { street-width: 50; main-streets: 12; }",
                                        "a { street-width: 20; }",
                                        "a { street-width: 0; }",
                                        "block { padding: 9; }",
                                        "b { max-area: 700; }",
                                        "b { min-width: 20; }",
                                        "b { lot-chance: 0; }"};
    for (long seed = 0; seed < test_scale_iterations(1); seed++) {
        for (size_t rule = 0; rule < WR_COUNT_OF(rules); rule++) {
            char text[400];
            (void)snprintf(text, sizeof text,
                           ":root { --split: slice; } town { size: 200x200; extent: 2; body: a; }"
                           "a { display: slice; max-area: 4000; street-width: 2; body: block; }"
                           "block { body: b; } b { display: var(--split); max-area: 60; } %s",
                           rules[rule]);
            for (size_t i = 0; test_get_splitter_name(i); i++) {
                warren_setting setting = {"split", test_get_splitter_name(i)};
                check_fits_exact_budget(text, &setting, 1, seed);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_oversize_town_is_rejected_in_little_memory),
        cmocka_unit_test(test_builtin_town_fits_exact_budget),
        cmocka_unit_test(test_town_without_buildings_fits_exact_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
