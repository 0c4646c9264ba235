/* Stairs: their number, their relation to locks, and their entries in the room key. */
#include "support/route_oracle.h"

static const char *const recipes[] = {"dungeon", "undercity"};

/* Writes to `text` how the key must begin to name the location of `cell` on the level at `index`.
 */
static void format_expected_location(const warren_map *map, size_t index, warren_cell cell,
                                     char text[32]) {
    const warren_level *level = warren_map_level_at(map, index);
    snprintf(text, 32, "a passage");
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        if (warren_level_room_has_cell(level, i, cell)) {
            snprintf(text, 32, "room %d ", (int)room.number);
        }
    }
}

/* Asserts that the key `section` of the level at `index` has a line for `stairs` that gives their
 * location and their landing. */
static void assert_stairs_listed(const warren_map *map, size_t index, const char *section,
                                 warren_feature stairs) {
    bool is_up = stairs.kind == WARREN_STAIRS_UP;
    char location[32];
    char expected[128];
    snprintf(expected, sizeof expected, "(column %d, row %d): ", stairs.cell.x + 1,
             stairs.cell.y + 1);
    assert_contains(section, expected);
    const char *start = strstr(section, expected);
    while (start[-1] != '\n') {
        start--;
    }
    char *line = strndup(start, strcspn(start, "\n") + 1);
    format_expected_location(map, index, stairs.cell, location);
    snprintf(expected, sizeof expected, "- Stairs %s in %s", is_up ? "up" : "down", location);
    assert_contains(line, expected);
    if (is_up && index == 0) {
        assert_contains(line, ": the entrance\n");
    } else {
        size_t adjacent = is_up ? index - 1 : index + 1;
        format_expected_location(map, adjacent, stairs.cell, location);
        snprintf(expected, sizeof expected, ": to %s", location);
        assert_contains(line, expected);
        snprintf(expected, sizeof expected, " on level %zu\n", adjacent + 1);
        assert_contains(line, expected);
    }
    free(line);
}

static void test_key_lists_every_flight_and_its_landing(void **) {
    for (long seed = 0; seed < test_scale_iterations(40); seed++) {
        warren_map *map = test_compile_and_generate(recipes[seed % 2], seed, "levels=3");
        char *key = test_write_map(map, "md", NULL);
        const char *section = key;
        int flight_count = 0;
        for (size_t index = 0; index < 3; index++) {
            section = strstr(section + 1, "\n## Level ");
            warren_feature feature;
            for (size_t i = 0;
                 warren_level_feature_at(warren_map_level_at(map, index), i, &feature); i++) {
                if (feature.kind == WARREN_STAIRS_UP || feature.kind == WARREN_STAIRS_DOWN) {
                    assert_stairs_listed(map, index, section, feature);
                    flight_count++;
                }
            }
        }
        assert_int_equal(flight_count, 5);
        free(key);
        warren_map_free(map);
    }
}

static void test_passage_with_stairs_is_not_a_dead_end(void **) {
    const char *path = test_create_file("spur.txt", "############\n"
                                                    "#...########\n"
                                                    "#.<.+.....>#\n"
                                                    "#...########\n"
                                                    "############\n");
    warren_map *map = test_compile_and_generate("dungeon", 1, "from=%s", path);
    char *key = test_write_map(map, "md", NULL);
    assert_contains(key,
                    "- Stairs down in a passage near room 1 (column 11, row 3): off the map\n");
    assert_contains(key, "East: door to a passage with stairs down\n");
    free(key);
    warren_map_free(map);
}

static void test_first_level_does_not_depend_on_level_count(void **) {
    static const char *const settings[] = {"", "split=voronoi stairs=3 loops=0 locks=9",
                                           "size=31x23 loops=0"};
    for (size_t i = 0; i < 2 * WR_COUNT_OF(settings); i++) {
        warren_recipe *single = test_compile_recipe(recipes[i % 2], "%s", settings[i / 2]);
        warren_recipe *several =
            test_compile_recipe(recipes[i % 2], "levels=%zu %s", 2 + i, settings[i / 2]);
        for (long seed = 0; seed < test_scale_iterations(4); seed++) {
            warren_map *maps[] = {test_generate_map(single, seed),
                                  test_generate_map(several, seed)};
            tile_grid expected = tile_grid_from_level(maps[0], 0, "");
            tile_grid grid =
                tile_grid_from_level(maps[1], 0, "%s, seed %ld", settings[i / 2], seed);
            tile_grid_assert(&grid, strcmp(grid.tiles, expected.tiles) == 0);
            free(expected.tiles);
            free(grid.tiles);
            warren_map_free(maps[0]);
            warren_map_free(maps[1]);
        }
        warren_recipe_free(single);
        warren_recipe_free(several);
    }
}

static void test_several_flights_align_and_bypass_no_lock(void **) {
    for (int i = 0; i < 8; i++) {
        int flight_count = 2 + i / 2;
        warren_recipe *recipe =
            test_compile_recipe(recipes[i % 2], "levels=3 stairs=%d locks=9 loops=%d split=%s",
                                flight_count, i / 2, i & 2 ? "voronoi" : "bsp-tree");
        for (long seed = 0; seed < test_scale_iterations(6); seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            assert_stairs_align(map);
            for (size_t level = 0; level < 3; level++) {
                tile_grid grid = tile_grid_from_level(map, level, "case %d, seed %ld", i, seed);
                tile_grid_assert(&grid, tile_grid_count_tiles(&grid, ">") ==
                                            (level < 2 ? flight_count : 0));
                grid.extra_flight_count = flight_count - 1;
                tile_grid_assert_invariants(&grid);
                assert_routes_are_valid(map, level, &grid);
                free(grid.tiles);
            }
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

static void test_too_many_flights_is_an_error(void **) {
    assert_contains(test_expect_error("dungeon", "size=5x5 stairs=50").message,
                    "of 50 flights of stairs fit");
    assert_contains(
        test_expect_error("a { display: level; graph: \"b - c\"; stair-count: 2; }", "").message,
        "'stair-count' cannot be combined with 'graph'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_key_lists_every_flight_and_its_landing),
        cmocka_unit_test(test_passage_with_stairs_is_not_a_dead_end),
        cmocka_unit_test(test_first_level_does_not_depend_on_level_count),
        cmocka_unit_test(test_several_flights_align_and_bypass_no_lock),
        cmocka_unit_test(test_too_many_flights_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
