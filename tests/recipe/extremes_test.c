/* Any number, for any variable of a built-in recipe, gives a map or an error that has a cause. */
#include "portable/cases.h"
#include "support/test.h"

/* Returns whether `property` is numeric. NULL, a variable of unknown type, counts as numeric. */
static bool is_numeric_property(const warren_property *property) {
    return !property || property->type == WARREN_TYPE_NUMBER ||
           property->type == WARREN_TYPE_WHOLE || property->type == WARREN_TYPE_LENGTH ||
           property->type == WARREN_TYPE_SHARE;
}

/* Asserts that `test_case` with the variable `name` set to `value` gives a map or a specific
 * error, and that a negative value is rejected unless it is a world coordinate. */
static void assert_value_is_handled(map_case test_case, const char *name, const char *value) {
    size_t count = 0;
    while (test_case.settings[count].name) {
        count++;
    }
    assert_true(count + 1 < WR_COUNT_OF(test_case.settings));
    test_case.settings[count] = (warren_setting){name, value};
    warren_error error;
    warren_recipe *recipe = compile_case(&test_case, NULL, &error);
    warren_map *map = recipe ? warren_generate(recipe, "1", &error) : NULL;
    bool is_rejected = error.status == WARREN_ERROR_INPUT || error.status == WARREN_ERROR_LIMIT ||
                       error.status == WARREN_ERROR_IMPOSSIBLE ||
                       strstr(error.message, "has no effect");
    bool is_coordinate = strcmp(name, "at") == 0 || strcmp(name, "to") == 0;
    if (map ? value[0] == '-' && !is_coordinate : !is_rejected) {
        fail_msg("%s --%s %s: %s", test_case.recipe, name, value, map ? "accepted" : error.message);
    }
    warren_map_free(map);
    warren_recipe_free(recipe);
}

static void test_extreme_values_generate_or_fail(void **) {
    static const char *const values[] = {"0", "1", "-1", "4294967297", "1e300"};
    static const map_case small_cases[] = {
        {"building", {{"size", "7x6"}}},    {"dungeon", {{"size", "30x20"}}},
        {"maze", {{"size", "9x7"}}},        {"partition", {{"size", "90x70"}}},
        {"town", {{"size", "200x200"}}},    {"treemap", {{"data", "table"}}},
        {"undercity", {{"size", "20x14"}}}, {"village", {{"size", "120x120"}}},
        {"world", {{"size", "9x9"}}},
    };
    assert_null(warren_builtin_at(WR_COUNT_OF(small_cases)));
    for (const map_case *test_case = small_cases;
         test_case < small_cases + WR_COUNT_OF(small_cases); test_case++) {
        warren_recipe *recipe = compile_case(test_case, NULL, NULL);
        const warren_variable *variable = NULL;
        for (size_t i = 0; (variable = warren_recipe_variable_at(recipe, i)); i++) {
            for (size_t k = 0; is_numeric_property(variable->property) && k < WR_COUNT_OF(values);
                 k++) {
                assert_value_is_handled(*test_case, variable->name, values[k]);
            }
        }
        warren_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_extreme_values_generate_or_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
