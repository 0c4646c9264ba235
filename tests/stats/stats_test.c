/* Statistics against counts from the text format, and the search for a seed. */
#include "maze/perfect.h"

#include <jansson.h>

static int get_eccentricity(const tile_grid *grid, int start) {
    int *distances = tile_grid_compute_distances(grid, start, "#");
    int farthest = 0;
    for (int tile = 0; grid->tiles[tile]; tile++) {
        farthest = distances[tile] > farthest ? distances[tile] : farthest;
    }
    free(distances);
    return farthest;
}

static void test_counts_match_text_format(void **) {
    for (int seed = 0; seed < 40; seed++) {
        warren_map *map =
            test_compile_and_generate(seed % 2 ? "dungeon" : "undercity", seed, "size=40x30");
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        int *distances = tile_grid_compute_distances(&grid, tile_grid_find_tile(&grid, '<'), "#");
        tile_grid_assert(&grid, test_get_stat(map, "loops") == tile_grid_count_loops(&grid, "#"));
        tile_grid_assert(&grid, test_get_stat(map, "doors") == tile_grid_count_tiles(&grid, "+s"));
        tile_grid_assert(&grid,
                         test_get_stat(map, "secret-doors") == tile_grid_count_tiles(&grid, "s"));
        tile_grid_assert(&grid, test_get_stat(map, "parts") == 1);
        int solution = distances[tile_grid_find_tile(&grid, '>')] / (seed % 2 ? 1 : 2) + 1;
        tile_grid_assert(&grid, test_get_stat(map, "solution") == solution);
        tile_grid_assert(&grid, seed % 2 == 0 || test_get_stat(map, "floor") ==
                                                     tile_grid_count_tiles(&grid, ".+s<>"));
        free(distances);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_maze_longest_path_and_dead_ends(void **) {
    for (int seed = 0; seed < 30; seed++) {
        warren_map *map =
            test_compile_and_generate("maze", seed, "size=%dx6 split=none exits=no", 1 + seed % 10);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        int longest = 0;
        int dead_ends = 0;
        for (int y = 1; y < grid.height; y += 2) {
            for (int x = 1; x < grid.width; x += 2) {
                int farthest = get_eccentricity(&grid, y * grid.width + x) / 2;
                longest = farthest > longest ? farthest : longest;
                dead_ends +=
                    tile_grid_is_floor(&grid, x - 1, y) + tile_grid_is_floor(&grid, x + 1, y) +
                        tile_grid_is_floor(&grid, x, y - 1) + tile_grid_is_floor(&grid, x, y + 1) ==
                    1;
            }
        }
        tile_grid_assert(&grid, test_get_stat(map, "longest_path") == longest);
        tile_grid_assert(&grid, test_get_stat(map, "dead_ends") == dead_ends);
        tile_grid_assert(&grid, test_get_stat(map, "solution") == 0);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_loop_count_of_disconnected_window(void **) {
    int disconnected_count = 0;
    for (int seed = 0; seed < 10; seed++) {
        warren_map *map = test_compile_and_generate("world", seed, "at=3,3 window=2 size=16x12");
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        tile_grid_assert(&grid, test_get_stat(map, "loops") == tile_grid_count_loops(&grid, "#"));
        disconnected_count += test_get_stat(map, "parts") > 1;
        free(grid.tiles);
        warren_map_free(map);
    }
    assert_true(disconnected_count > 0);
}

static void test_stats_format_matches_api(void **) {
    static const char *const recipes[] = {"dungeon", "maze", "world", "village",
                                          "bsp-tree { size: 40x10; ratio: 0.5; }"};
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        warren_map *map = test_compile_and_generate(recipes[i], 5, "");
        char *text = test_write_map(map, "stats", NULL);
        json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
        assert_string_equal(json_string_value(json_object_get(object, "seed")), "5");
        json_object_del(object, "seed");
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(object, name, value) {
            assert_true(json_number_value(value) == test_get_stat(map, name));
        }
        assert_true(i < 4 ||
                    (test_get_stat(map, "leaves") == 4 && test_get_stat(map, "mean_leaf") == 100));
        json_decref(object);
        free(text);
        warren_map_free(map);
    }
}

static void test_search_returns_first_matching_seed(void **) {
    warren_recipe *recipe = test_compile_recipe("maze", "size=10x10");
    const char *conditions = " dead-ends >= 29 ,solution_share<35%, loops=0,floor != 3";
    warren_map *found = warren_generate_requiring(recipe, "x", conditions, 0, NULL);
    assert_non_null(found);
    assert_string_not_equal(warren_map_seed(found), "x");
    for (int number = 1, is_match = false; !is_match; number++) {
        char seed[32];
        snprintf(seed, sizeof seed, "x-%d", number);
        warren_map *map = warren_generate(recipe, number > 1 ? seed : "x", NULL);
        is_match = test_get_stat(map, "dead_ends") >= 29 && test_get_stat(map, "solution") < 35;
        assert_int_equal(is_match, strcmp(warren_map_seed(map), warren_map_seed(found)) == 0);
        warren_map_free(map);
    }
    warren_map_free(found);
    warren_recipe_free(recipe);
}

static void assert_search_fails(const char *settings, const char *conditions, warren_status status,
                                const char *message) {
    warren_recipe *recipe = test_compile_recipe("maze", "size=6x5 %s", settings);
    warren_error error;
    assert_null(warren_generate_requiring(recipe, "x", conditions, 50, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.status, status);
    warren_recipe_free(recipe);
}

static void test_failed_search_reports_nearest_value(void **) {
    assert_search_fails("", "loops=0,floor>30", WARREN_ERROR_IMPOSSIBLE,
                        "no map meets 'floor>30' in 50 seeds; the nearest was 30, with seed x");
    assert_search_fails("", "dead_ends>7,dead_ends<7", WARREN_ERROR_IMPOSSIBLE,
                        "at once in 50 seeds; the nearest failed 'dead_ends");
    assert_search_fails("loops=99", "floor>1", WARREN_ERROR_IMPOSSIBLE, "loops fit");
}

static void test_invalid_conditions_are_rejected(void **) {
    static const char *const malformed[] = {"",          "rooms",    "rooms>",     ">3",
                                            "rooms=>3",  "rooms>-1", "rooms>3,",   "rooms>3x",
                                            "rooms>3 4", ",",        "rooms>1e999"};
    for (size_t i = 0; i < WR_COUNT_OF(malformed); i++) {
        assert_search_fails("", malformed[i], WARREN_ERROR_USAGE, "cannot read the condition");
    }
    assert_search_fails("", "loops=0,romos>1", WARREN_ERROR_USAGE, "did you mean 'rooms'?");
    assert_search_fails("", "wards>1", WARREN_ERROR_USAGE, "no statistic 'wards'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_counts_match_text_format),
        cmocka_unit_test(test_maze_longest_path_and_dead_ends),
        cmocka_unit_test(test_loop_count_of_disconnected_window),
        cmocka_unit_test(test_stats_format_matches_api),
        cmocka_unit_test(test_search_returns_first_matching_seed),
        cmocka_unit_test(test_failed_search_reports_nearest_value),
        cmocka_unit_test(test_invalid_conditions_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
