/* An oversize level, stack of levels or window is rejected before any of it is generated, and one
 * that fits is not rejected. The tests measure the budget and the memory, never the time. */
#include "kinds/level/ops.h"
#include "layout/generate.h"
#include "support/allocator.h"

constexpr size_t MAX_EARLY_BYTES = 4 << 20;

/* A built-in recipe or a recipe's text, and its settings. */
typedef struct request {
    const char *recipe;
    warren_setting settings[4];
} request;

typedef struct generation_result {
    warren_error error;
    int64_t consumed_budget;
    size_t peak_bytes;
} generation_result;

/* Runs up to `pass_count` passes of `input` with `budget`, and returns what that took. */
static generation_result measure_generation(request input, int64_t budget, size_t pass_count) {
    test_allocation_tracker tracker = {};
    warren_recipe_options options = {.settings = input.settings,
                                     .allocator = test_make_tracking_allocator(&tracker),
                                     .budget = (uint64_t)budget};
    for (size_t i = 0; i < WR_COUNT_OF(input.settings); i++) {
        options.setting_count += input.settings[i].name != NULL;
    }
    generation_result result = {};
    warren_recipe *recipe =
        strchr(input.recipe, '{')
            ? warren_recipe_compile(input.recipe, strlen(input.recipe), NULL, &options, NULL)
            : warren_recipe_builtin(input.recipe, &options, NULL);
    assert_non_null(recipe);
    wr_generation_options generation = {.default_kind = &wr_level_ops,
                                        .max_pass_count = pass_count,
                                        .consumed_budget = &result.consumed_budget};
    warren_map_free(wr_generate_map(recipe, "1", &generation, &result.error));
    warren_recipe_free(recipe);
    assert_int_equal(tracker.live_bytes, 0);
    result.peak_bytes = tracker.peak_bytes;
    return result;
}

static void test_oversize_request_is_rejected_early(void **) {
    static const request requests[] = {
        {"dungeon", {{"theme", "none"}, {"size", "4097"}}},
        {"dungeon", {{"theme", "none"}, {"size", "4096"}, {"levels", "3"}}},
        {"dungeon", {{"theme", "none"}, {"size", "220"}, {"levels", "1000"}}},
        {"dungeon", {{"theme", "none"}, {"size", "4096"}, {"split", "growth"}}},
        {"dungeon", {{"theme", "none"}, {"size", "1000"}, {"levels", "20"}, {"loops", "100000"}}},
        {"undercity", {{"theme", "none"}, {"size", "3300"}, {"split", "growth"}}},
        {"undercity", {{"theme", "none"}, {"size", "4096"}, {"split", "bent"}}},
        {"undercity",
         {{"theme", "none"}, {"size", "1000"}, {"split", "voronoi"}, {"levels", "20"}}},
        {"world", {{"theme", "none"}, {"window", "200x200"}}},
        {"world", {{"theme", "none"}, {"window", "900x900"}, {"size", "3"}}},
        {"world", {{"theme", "none"}, {"window", "40x40"}, {"span", "256"}, {"tiers", "2"}}},
        {"maze", {{"size", "16385"}}},
        {"maze", {{"size", "1500"}, {"split", "growth"}}},
        {"a { display: level; size: 4000; body: growth; } growth { max-area: 2; body: room; }"},
        {"a { display: world; size: 100; window: 40x40; body: b; }"
         "b { display: level; walls: thin; body: slice; } slice { max-area: 6; body: room; }"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(requests); i++) {
        generation_result result = measure_generation(requests[i], 0, SIZE_MAX);
        if (result.error.status != WARREN_ERROR_LIMIT || result.peak_bytes > MAX_EARLY_BYTES) {
            fail_msg("request %zu gave '%s' after %zu bytes", i, result.error.message,
                     result.peak_bytes);
        }
    }
}

/* With no passes, a level consumes only its minimum cost. */
static void test_largest_requests_pass_the_early_check(void **) {
    static const request requests[] = {
        {"dungeon", {{"theme", "none"}, {"size", "4096"}, {"levels", "2"}}},
        {"dungeon", {{"theme", "none"}, {"size", "4096"}, {"split", "bent"}}},
        {"dungeon", {{"theme", "none"}, {"size", "180"}, {"levels", "1000"}}},
        {"undercity", {{"theme", "none"}, {"size", "4096"}, {"split", "voronoi"}}},
        {"world", {{"theme", "none"}, {"window", "147x147"}}},
    };
    for (size_t i = 0; i < WR_COUNT_OF(requests); i++) {
        assert_string_equal(measure_generation(requests[i], 0, 0).error.message, "");
    }
}

/* Asserts that `input` is generated with exactly the budget that it consumes, and that its passes
 * consume little more than the minimum cost, so that hardly any request fails late. */
static void assert_min_cost_decides(request input) {
    int64_t cost = measure_generation(input, 0, SIZE_MAX).consumed_budget;
    assert_string_equal(measure_generation(input, cost, SIZE_MAX).error.message, "");
    assert_in_range(measure_generation(input, 0, 0).consumed_budget, cost - cost / 10, cost);
}

static void test_min_cost_covers_built_in_recipes(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        assert_min_cost_decides((request){
            "dungeon", {{"theme", "none"}, {"size", "150"}, {"levels", "3"}, {"split", splitter}}});
        assert_min_cost_decides(
            (request){"undercity",
                      {{"theme", "none"}, {"size", "150"}, {"levels", "3"}, {"split", splitter}}});
    }
    assert_min_cost_decides((request){"world", {{"theme", "none"}, {"window", "8x8"}}});
    assert_min_cost_decides(
        (request){"world", {{"theme", "none"}, {"window", "30x30"}, {"size", "4"}}});
}

/* A bitmap has at least one word in each row, so a single column cannot quite match a square. */
static void test_narrow_level_takes_about_the_memory_of_a_square(void **) {
    static const char *const sizes[] = {"1x90000", "90000x1", "2x45000", "3x30000", "9x10000"};
    generation_result square = measure_generation(
        (request){"undercity", {{"theme", "none"}, {"size", "300"}}}, 0, SIZE_MAX);
    for (size_t i = 0; i < WR_COUNT_OF(sizes); i++) {
        generation_result narrow = measure_generation(
            (request){"undercity", {{"theme", "none"}, {"size", sizes[i]}}}, 0, SIZE_MAX);
        assert_string_equal(narrow.error.message, "");
        assert_in_range(narrow.peak_bytes, 1, 2 * square.peak_bytes);
    }
}

#define DOUBLE(outer, inner) #outer " { body: " #inner ", " #inner "; }"
#define DOUBLE_4_TIMES(a, b) DOUBLE(a, a##1) DOUBLE(a##1, a##2) DOUBLE(a##2, a##3) DOUBLE(a##3, b)
#define DOUBLE_16_TIMES(a, b)                                                                      \
    DOUBLE_4_TIMES(a, a##x)                                                                        \
    DOUBLE_4_TIMES(a##x, a##y) DOUBLE_4_TIMES(a##y, a##z) DOUBLE_4_TIMES(a##z, b)

static void test_runaway_recipe_stops_within_budget(void **) {
    constexpr int64_t BUDGET = 20000000;
    static const char *const recipes[] = {
        "top { display: level; size: 400; body: a; } b { display: room; shape: cave; "
        "}" DOUBLE_16_TIMES(a, b),
        "top { display: level; size: 50; body: a; } c { display: room; }" DOUBLE_16_TIMES(a, b)
            DOUBLE_16_TIMES(b, c),
        "top { display: level; size: 50; body: a; } a { body: room, a, a; }",
    };
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        generation_result result = measure_generation((request){recipes[i]}, BUDGET, SIZE_MAX);
        assert_int_equal(result.error.status, WARREN_ERROR_LIMIT);
        assert_in_range(result.peak_bytes, 1, 3 * BUDGET);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_oversize_request_is_rejected_early),
        cmocka_unit_test(test_largest_requests_pass_the_early_check),
        cmocka_unit_test(test_min_cost_covers_built_in_recipes),
        cmocka_unit_test(test_narrow_level_takes_about_the_memory_of_a_square),
        cmocka_unit_test(test_runaway_recipe_stops_within_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
