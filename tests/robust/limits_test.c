/* An oversize request is rejected early, and a map that fits is not rejected. The tests measure
 * the budget consumed and the peak memory, never the time. */
#include <warren/io.h>

#include "base/limits.h"
#include "kinds/partition/ops.h"
#include "layout/generate.h"
#include "split/shapes.h"
#include "support/allocator.h"

/* What an early rejection may take. */
constexpr int64_t MAX_EARLY_BUDGET = 10000;
constexpr size_t MAX_EARLY_BYTES = 4 << 20;

typedef struct generation_result {
    warren_error error;
    int64_t consumed_budget;
    size_t peak_bytes;
} generation_result;

/* Generates the recipe `text` with `seed` and `budget`, and returns what that took. */
static generation_result measure_generation(const char *text, const char *seed, int64_t budget) {
    test_allocation_tracker tracker = {};
    warren_recipe_options options = {.loader = warren_io_loader("/"),
                                     .allocator = test_make_tracking_allocator(&tracker),
                                     .budget = (uint64_t)budget};
    generation_result result = {};
    warren_recipe *recipe =
        warren_recipe_compile(text, strlen(text), NULL, &options, &result.error);
    if (!recipe) {
        fail_msg("%s: %s", text, result.error.message);
    }
    wr_generation_options generation = {.default_kind = &wr_partition_ops,
                                        .max_pass_count = SIZE_MAX,
                                        .consumed_budget = &result.consumed_budget};
    warren_map_free(wr_generate_map(recipe, seed, &generation, &result.error));
    warren_recipe_free(recipe);
    assert_int_equal(tracker.live_bytes, 0);
    result.peak_bytes = tracker.peak_bytes;
    return result;
}

/* Asserts that the recipe `text` exceeds a limit before any significant work. */
static void assert_rejected_early(const char *text) {
    generation_result result = measure_generation(text, "1", 0);
    if (result.error.status != WARREN_ERROR_LIMIT || result.consumed_budget > MAX_EARLY_BUDGET ||
        result.peak_bytes > MAX_EARLY_BYTES) {
        fail_msg("%s gave '%s' after %g units and %zu bytes", text, result.error.message,
                 (double)result.consumed_budget, result.peak_bytes);
    }
    assert_contains(result.error.message, "request a smaller size");
    assert_true(result.error.line > 0);
}

/* Asserts that the recipe `text` is generated with exactly the budget that it consumes. */
static void assert_accepted_at_exact_budget(const char *text, const char *seed) {
    generation_result unlimited = measure_generation(text, seed, 0);
    generation_result exact = measure_generation(text, seed, unlimited.consumed_budget);
    if (unlimited.error.status != WARREN_OK || exact.error.status != WARREN_OK) {
        fail_msg("%s with seed %s: %s", text, seed, exact.error.message);
    }
}

static void test_oversize_division_is_rejected_early(void **) {
    static const char *const requests[] = {
        "size: 1000x700; iterations-count: 26",
        "size: 1000x700; iterations-count: 1000",
        "size: 1000x700; max-width: 0; max-height: 0",
        "size: 1000x700; max-area: 0.01",
        "size: 1000x700; max-width: 0.1; max-height: 0.1; stop-chance: 50%",
        "size: 1000000000; iterations-count: 60; min-width: 5; min-height: 5; padding: 1",
    };
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        for (size_t j = 0; j < WR_COUNT_OF(requests); j++) {
            char text[256];
            snprintf(text, sizeof text, "a { display: %s; %s }", splitter, requests[j]);
            assert_rejected_early(text);
        }
    }
}

static void test_expensive_splitter_is_rejected_below_region_limit(void **) {
    assert_rejected_early("a { display: bsp-tree; size: 1000; leaf-count: 8000000 }");
    assert_rejected_early("a { display: whirl; size: 1000; leaf-count: 16000000 }");
    assert_rejected_early("a { display: grid; size: 1000; leaf-count: 16000000 }");
    assert_rejected_early("a { display: growth; size: 1000; leaf-count: 400000 }");
    assert_rejected_early("a { display: slice; size: 1000; leaf-count: 3400000 }");
    assert_rejected_early("a { display: bent; size: 1000; leaf-count: 3000000 }");
    assert_rejected_early("a { display: voronoi; size: 1000; leaf-count: 4000000 }");
    assert_rejected_early(
        "a { display: growth; size: 1000000000; iterations-count: 60; stop-chance: 20% }");
}

#define DOUBLE(outer, inner) #outer " { body: " #inner ", " #inner "; }"
#define DOUBLE_4_TIMES(a, b) DOUBLE(a, a##1) DOUBLE(a##1, a##2) DOUBLE(a##2, a##3) DOUBLE(a##3, b)
#define DOUBLE_12_TIMES(a, b)                                                                      \
    DOUBLE_4_TIMES(a, a##x) DOUBLE_4_TIMES(a##x, a##y) DOUBLE_4_TIMES(a##y, b)

static void test_exponential_recipe_is_rejected_early(void **) {
    assert_rejected_early("top { size: 50; body: a; }" DOUBLE_12_TIMES(a, b) DOUBLE_12_TIMES(b, c)
                              DOUBLE_4_TIMES(c, d));
    assert_rejected_early(
        "top { size: 50; body: a; } b { display: growth; leaf-count: 9000; }" DOUBLE_12_TIMES(a,
                                                                                              b));
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "a { size: 1000; body: b; } b { body: c; } c { body: d; }"
                 "a, b, c, d { display: %s; leaf-count: 200; }",
                 splitter);
        assert_rejected_early(text);
    }
}

/* Each rule is repeated for 14 elements that are nested in each other. */
static void test_exponential_recipe_with_alternatives_is_rejected_early(void **) {
    static const char *const rules[] = {
        "a%d { display: choice(slice, bent); leaf-count: random(4, 9); body: a%d; }",
        "a%d { display: growth; padding: 0.0001; leaf-count: 6; body: a%d; }",
        "a%d { display: bent; iterations-count: choice(4, 5); min-width: 0.001; body: a%d; }",
        "a%1$d { display: bent; leaf-count: 6; body: choice(a%2$d, a%2$d.x); }",
        "a%1$d { display: bent; leaf-count: 6; body: a%2$d; } a%1$d:border { leaf-count: 7; }",
    };
    for (size_t i = 0; i < WR_COUNT_OF(rules); i++) {
        char text[2048] = "top { size: 1000; body: a0; }";
        for (int depth = 0; depth < 14; depth++) {
            snprintf(text + strlen(text), sizeof text - strlen(text), rules[i], depth, depth + 1);
        }
        assert_rejected_early(text);
    }
}

static void test_self_containing_recipe_stops_at_nesting_limit(void **) {
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        char text[256];
        snprintf(text, sizeof text, "top { size: 1000; body: a; } a { display: %s; body: a; }",
                 splitter);
        generation_result result = measure_generation(text, "1", 0);
        assert_int_equal(result.error.status, WARREN_ERROR_LIMIT);
        assert_contains(result.error.message, "does 'a' contain itself?");
        assert_in_range(result.consumed_budget, 1, WR_DEFAULT_BUDGET / 100);
    }
}

/* A selector hides the size from the early check, so only the counter can stop this recipe. */
static void test_budget_bounds_memory_without_lower_bound(void **) {
    constexpr int64_t BUDGET = 20000000;
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "a { display: bsp-tree; size: 1000; leaf-count: 4000; body: b; }\n"
                 "b:nth-child(odd) { display: %s; leaf-count: 1000; }",
                 splitter);
        generation_result result = measure_generation(text, "1", BUDGET);
        assert_int_equal(result.error.status, WARREN_ERROR_LIMIT);
        assert_contains(result.error.message, "exceeds the work budget of 20000000 units");
        assert_contains(result.error.message, "raise the 'budget' option");
        assert_in_range(result.consumed_budget, BUDGET, BUDGET + BUDGET / 100);
        assert_in_range(result.peak_bytes, 1, 3 * BUDGET);
    }
}

/* Each request is large enough for the early check to apply. */
static void test_division_that_fits_is_accepted(void **) {
    static const char *const requests[] = {
        "size: 1000x700; leaf-count: 4400",
        "size: 1000x700; iterations-count: 14",
        "size: 100000x3; leaf-count: 4400",
        "size: 1000x700; max-width: 12; max-height: 12",
        "size: 1000x700; max-area: 160",
        "size: 1000x700; iterations-count: 15; min-width: 4; min-height: 4",
        "size: 1000x700; leaf-count: 9000; padding: 0.3",
        "size: 1000x700; leaf-count: 4400; skew: 0; relaxation: 0; merge-chance: 90%",
        "size: 1000x700; iterations-count: 15; stop-chance: 2%",
    };
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        for (size_t j = 0; j < WR_COUNT_OF(requests); j++) {
            /* A whirl multiplies the leaves by 4 with each iteration, not by 2. */
            bool has_many_iterations =
                strcmp(splitter, "whirl") == 0 && strstr(requests[j], "iter");
            char text[256];
            /* With a variable display, the properties of every splitter are accepted. */
            snprintf(text, sizeof text, ":root { --split: %s } a { display: var(--split); %s; %s }",
                     splitter, requests[j], has_many_iterations ? "iterations-count: 9" : "");
            for (long seed = 0; seed < test_scale_iterations(1); seed++) {
                char seed_text[24];
                snprintf(seed_text, sizeof seed_text, "%ld", seed);
                assert_accepted_at_exact_budget(text, seed_text);
            }
        }
    }
}

static void test_boundary_and_nested_division_that_fit_are_accepted(void **) {
    for (size_t i = 0; test_boundaries[i].name; i++) {
        char text[1024];
        snprintf(text, sizeof text, "a { display: %s; boundary: \"%s\"; iterations-count: 16; }",
                 i % 2 ? "voronoi" : "slice",
                 test_create_boundary_file(test_boundaries[i].coordinates));
        assert_accepted_at_exact_budget(text, "1");
    }
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "a { display: %s; size: 1000; leaf-count: 200; body: b; }"
                 "b { display: %s; leaf-count: 150; }",
                 splitter, test_get_cyclic_splitter_name(i + 1));
        assert_accepted_at_exact_budget(text, "1");
    }
}

static void test_budget_option_is_exact(void **) {
    const char *text = "a { display: slice; size: 100; leaf-count: 50; }";
    int64_t required = measure_generation(text, "1", 0).consumed_budget;
    assert_int_equal(measure_generation(text, "1", required).error.status, WARREN_OK);
    assert_int_equal(measure_generation(text, "1", INT64_MAX).error.status, WARREN_OK);
    warren_error error = measure_generation(text, "1", required - 1).error;
    assert_int_equal(error.status, WARREN_ERROR_LIMIT);
    assert_contains(error.message, "'a' exceeds the work budget");
}

/* A split with too many tiles must report the region limit, however large the budget is. */
static void test_region_limit_holds_with_maximum_budget(void **) {
    const char *text = "a { display: grid; size: 1000000; columns: 9000; rows: 9000; }";
    assert_contains(measure_generation(text, "1", INT64_MAX).error.message, "16777216 regions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_oversize_division_is_rejected_early),
        cmocka_unit_test(test_expensive_splitter_is_rejected_below_region_limit),
        cmocka_unit_test(test_exponential_recipe_is_rejected_early),
        cmocka_unit_test(test_exponential_recipe_with_alternatives_is_rejected_early),
        cmocka_unit_test(test_self_containing_recipe_stops_at_nesting_limit),
        cmocka_unit_test(test_budget_bounds_memory_without_lower_bound),
        cmocka_unit_test(test_division_that_fits_is_accepted),
        cmocka_unit_test(test_boundary_and_nested_division_that_fit_are_accepted),
        cmocka_unit_test(test_budget_option_is_exact),
        cmocka_unit_test(test_region_limit_holds_with_maximum_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
