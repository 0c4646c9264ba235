/* Allocation failure in the world functions that generating a recipe does not call. */
#include "support/allocator.h"

static const warren_place start = {5, 6};

static bool find_route(const void *recipe, warren_error *error) {
    warren_place next;
    return warren_world_route(recipe, "1", start, (warren_place){50, 9}, &next, error);
}

/* Frees `map`, and returns whether it was not NULL. */
static bool free_if_generated(warren_map *map) {
    warren_map_free(map);
    return map != NULL;
}

static bool generate_overview(const void *recipe, warren_error *error) {
    return free_if_generated(warren_world_overview(recipe, "1", start, 3, error));
}

static bool generate_with_requirement(const void *recipe, warren_error *error) {
    return free_if_generated(warren_generate_requiring(recipe, "1", "solution>1", 5, error));
}

static void test_world_allocation_failure_leaks_nothing(void **) {
    test_allocation_tracker tracker = {.label = "world"};
    const warren_setting goal = {"to", "60,61"};
    warren_recipe_options options = {&goal, 1, .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("world", &options, NULL);
    test_fail_each_allocation(&tracker, find_route, recipe);
    test_fail_each_allocation(&tracker, generate_overview, recipe);
    test_fail_each_allocation(&tracker, generate_with_requirement, recipe);
    warren_recipe_free(recipe);
    assert_int_equal(tracker.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_world_allocation_failure_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
