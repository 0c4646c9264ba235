/* The guarantees of the maze recipe, checked on its text output. */
#include "maze/perfect.h"
#include "support/task_runners.h"

#include "kinds/level/grid/shortcuts.h"
#include "map/map.h"

static void assert_perfect_maze(const char *split, int width, int height, long seed) {
    warren_map *map =
        test_compile_and_generate("maze", seed, "size=%dx%d split=%s", width, height, split);
    tile_grid grid = tile_grid_from_level(map, 0, "%s %dx%d, seed %ld", split, width, height, seed);
    tile_grid_assert(&grid, grid.width == 2 * width + 1 && grid.height == 2 * height + 1);
    tile_grid_assert_perfect(&grid);
    tile_grid_assert(&grid, tile_grid_count_tiles(&grid, ".") == 2 * width * height + 1);
    tile_grid_assert(&grid, tile_grid_count_border_gaps(&grid) == 2);
    tile_grid_assert(&grid, tile_grid_is_floor(&grid, 1, 0) &&
                                tile_grid_is_floor(&grid, grid.width - 2, grid.height - 1));
    free(grid.tiles);
    warren_map_free(map);
}

/* Returns "none" for `index` 0, then the name of each splitter, then NULL. */
static const char *get_split_name(size_t index) {
    return index == 0 ? "none" : test_get_splitter_name(index - 1);
}

static void test_maze_is_perfect_for_every_splitter_and_size(void **) {
    static const int sizes[][2] = {{1, 200}, {200, 1}, {2, 150}, {64, 65}, {129, 33}};
    for (size_t i = 0; get_split_name(i); i++) {
        for (int size = 0; size < test_scale_iterations(13L * 13); size++) {
            assert_perfect_maze(get_split_name(i), 1 + size % 13, 1 + size / 13 % 13, size);
        }
        for (size_t j = 0; j < WR_COUNT_OF(sizes); j++) {
            assert_perfect_maze(get_split_name(i), sizes[j][0], sizes[j][1], (long)j);
        }
    }
}

static void test_maze_is_perfect_for_any_splitter_setting(void **) {
    static const char *const settings[] = {"axis: x",
                                           "ratio: 0.5",
                                           "ratio: 0",
                                           "min-width: 4; min-height: 3",
                                           "stop-chance: 30%",
                                           "stop-chance: 100%",
                                           "padding: 2",
                                           "iterations-count: 1",
                                           "iterations-count: 9",
                                           "max-width: 2"};
    for (size_t i = 0; get_split_name(i); i++) {
        for (size_t j = 0; j < WR_COUNT_OF(settings); j++) {
            char recipe[256];
            snprintf(recipe, sizeof recipe, "maze { size: 23x17; body: a; } a { display: %s; %s; }",
                     get_split_name(i), settings[j]);
            warren_map *map = test_compile_and_generate(recipe, (long)j, "");
            tile_grid grid = tile_grid_from_level(map, 0, "%s", recipe);
            tile_grid_assert_perfect(&grid);
            free(grid.tiles);
            warren_map_free(map);
        }
    }
}

static void test_maze_has_requested_loop_count(void **) {
    for (int seed = 0; seed < test_scale_iterations(120); seed++) {
        int loops = 1 + seed % 25;
        warren_map *map =
            test_compile_and_generate("maze", seed, "size=%dx15 loops=%d split=%s", 14 + seed % 60,
                                      loops, seed % 2 ? "none" : "bsp-tree");
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        tile_grid_assert_connected(&grid);
        tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") == loops &&
                                    tile_grid_count_cycles(&grid) == loops);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_loop_count_error_reports_feasible_count(void **) {
    warren_recipe *recipe = test_compile_recipe("maze", "size=8x8 loops=1000");
    warren_error error;
    assert_null(warren_generate(recipe, "7", &error));
    assert_int_equal(error.status, WARREN_ERROR_IMPOSSIBLE);
    assert_contains(error.message, "only ");
    long max_loop_count = strtol(strstr(error.message, "only ") + strlen("only "), NULL, 10);
    assert_in_range(max_loop_count, 5, 25);
    warren_map_free(test_compile_and_generate("maze", 7, "size=8x8 loops=%ld", max_loop_count));
    warren_recipe_free(recipe);
}

static void test_solution_is_shortest_path(void **) {
    for (int seed = 0; seed < 60; seed++) {
        int side = 1 + seed;
        warren_map *map = test_compile_and_generate(
            "maze", seed, "size=%dx%d solution=yes loops=%d", side, 1 + seed / 2, seed / 20 * 4);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        int *distances = tile_grid_compute_distances(&grid, grid.width + 1, "#");
        wr_path solution = wr_get_levels(map)[0].solution;
        for (size_t i = 0; i < solution.count; i++) {
            wr_cell cell = solution.cells[i];
            wr_cell before = solution.cells[i > 0 ? i - 1 : 0];
            tile_grid_assert(&grid, distances[(2 * cell.y + 1) * grid.width + 2 * cell.x + 1] ==
                                        2 * (int)i);
            tile_grid_assert(&grid, abs(cell.x - before.x) + abs(cell.y - before.y) == (i > 0));
            tile_grid_assert(
                &grid, tile_grid_is_floor(&grid, cell.x + before.x + 1, cell.y + before.y + 1));
        }
        tile_grid_assert(&grid, solution.cells[solution.count - 1].x == side - 1);
        tile_grid_assert(&grid, solution.cells[solution.count - 1].y == seed / 2);
        free(distances);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_maze_rejects_invalid_size_and_splitter(void **) {
    assert_contains(test_expect_error("maze", "size=0x5").message, "at least 1x1; got 0x5");
    assert_contains(test_expect_error("maze", "size=4.5x5").message, "got 4.5x5");
    assert_contains(test_expect_error("maze", "split=room").message, "got 'room'");
    assert_int_equal(test_expect_error("maze", "size=20000x20000").status, WARREN_ERROR_LIMIT);
    assert_int_equal(test_expect_error("maze", "size=1x2000000").status, WARREN_ERROR_LIMIT);
    assert_int_equal(test_expect_error("maze", "size=9000x9000 axis=x").status, WARREN_ERROR_LIMIT);
}

static void test_maze_fills_leaf_of_any_level(void **) {
    for (size_t i = 1; get_split_name(i); i++) {
        for (int seed = 0; seed < test_scale_iterations(24); seed++) {
            char recipe[512];
            snprintf(recipe, sizeof recipe,
                     "a { display: level; walls: %s; size: %dx%d; body: b; connect: %s; }"
                     "b { display: %s; body: choice(maze 2, room 1); }"
                     "maze { body: c; } c { display: %s; }",
                     seed % 2 ? "thin" : "thick", 9 + seed % 40, 30 - seed % 20,
                     seed / 2 % 2 ? "maze" : "passages", get_split_name(i),
                     seed % 3 ? get_split_name(i) : "none");
            warren_map *map = test_compile_and_generate(recipe, seed, "");
            tile_grid grid = tile_grid_from_level(map, 0, "%s, seed %d", recipe, seed);
            tile_grid_assert_invariants(&grid);
            tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") == 0);
            free(grid.tiles);
            warren_map_free(map);
        }
    }
}

static void test_level_keeps_every_cell_of_maze_body(void **) {
    static const char *const recipes[] = {"level { walls: thick; size: 21x15; body: maze; }",
                                          "level { walls: thin; size: 10x7; body: maze; }"};
    for (int seed = 0; seed < 20; seed++) {
        warren_map *map = test_compile_and_generate(recipes[seed % 2], seed, "");
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        tile_grid_assert_perfect(&grid);
        tile_grid_assert(&grid, tile_grid_count_tiles(&grid, ".<>") == 2 * 10 * 7 - 1);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_ruin_example_has_maze_rooms_and_caves(void **) {
    for (int seed = 0; seed < test_scale_iterations(30); seed++) {
        warren_map *map = test_compile_and_generate("examples/ruin.css", seed, "walls=%s",
                                                    seed % 2 ? "thin" : "thick");
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        tile_grid_assert_invariants(&grid);
        int cave_count = 0;
        for (size_t i = 0; i < wr_get_levels(map)[0].rooms.count; i++) {
            const wr_room *room = &wr_get_levels(map)[0].rooms.items[i];
            cave_count += room->is_cave;
            tile_grid_assert(&grid, room->shape.box.left >= 30 || room->shape.box.top >= 22);
        }
        tile_grid_assert(&grid, cave_count > 0 && test_get_stat(map, "rooms") > cave_count + 5);
        tile_grid_assert(&grid, test_get_stat(map, "dead_ends") > 20);
        free(grid.tiles);
        warren_map_free(map);
    }
}

/* A maze of this size exceeds the cell limit of the general splitter path, so it must use the
 * kernel. */
static void test_large_maze_has_spanning_tree_edge_count(void **) {
    warren_map *map = test_compile_and_generate("maze", 1, "size=2100x2050");
    wr_level_counts counts = wr_count_level_elements(&wr_get_levels(map)[0]);
    assert_int_equal(counts.edge_count, 2100 * 2050 - 1);
    warren_map_free(map);
}

/* With a pass limit of 0 the maze exists, since it gives the map its size, but no pass is listed.
 */
static void test_maze_stops_at_pass_limit(void **) {
    constexpr size_t PASS_COUNT = 4;
    warren_recipe *recipe = test_compile_recipe("maze", "size=12x9 loops=2 solution=yes");
    for (size_t limit = 0; limit <= PASS_COUNT; limit++) {
        warren_map *map = warren_generate_until(recipe, "1", limit, NULL);
        tile_grid grid = tile_grid_from_level(map, 0, "%zu passes", limit);
        assert_int_equal(map->passes.count, limit);
        tile_grid_assert_connected(&grid);
        assert_int_equal(tile_grid_count_cycles(&grid), limit >= 2 ? 2 : 0);
        assert_int_equal(tile_grid_count_border_gaps(&grid), limit >= 3 ? 2 : 0);
        assert_int_equal(wr_get_levels(map)[0].solution.count > 0, limit == PASS_COUNT);
        free(grid.tiles);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

/* Returns the 500x400 maze of `split` that `runner` generates. */
static warren_map *generate_with_runner(const char *split, warren_task_runner runner) {
    warren_setting settings[] = {{"size", "500x400"}, {"split", split}};
    warren_recipe_options options = {settings, 2, .task_runner = runner};
    warren_recipe *recipe = warren_recipe_builtin("maze", &options, NULL);
    assert_non_null(recipe);
    warren_map *map = test_generate_map(recipe, 1);
    warren_recipe_free(recipe);
    return map;
}

static void test_task_runner_does_not_change_the_maze(void **) {
    static const char *const splitters[] = {"none", "whirl"};
    for (size_t i = 0; i < WR_COUNT_OF(splitters); i++) {
        size_t task_count = 0;
        const warren_task_runner runners[] = {
            {}, test_make_reversing_runner(3, &task_count), test_make_threaded_runner(2)};
        char *texts[WR_COUNT_OF(runners)];
        for (size_t k = 0; k < WR_COUNT_OF(runners); k++) {
            warren_map *map = generate_with_runner(splitters[i], runners[k]);
            texts[k] = test_write_map(map, "text", NULL);
            assert_string_equal(texts[k], texts[0]);
            warren_map_free(map);
        }
        assert_true(task_count > 0);
        for (size_t k = 0; k < WR_COUNT_OF(runners); k++) {
            free(texts[k]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_maze_is_perfect_for_every_splitter_and_size),
        cmocka_unit_test(test_maze_is_perfect_for_any_splitter_setting),
        cmocka_unit_test(test_maze_has_requested_loop_count),
        cmocka_unit_test(test_loop_count_error_reports_feasible_count),
        cmocka_unit_test(test_solution_is_shortest_path),
        cmocka_unit_test(test_maze_stops_at_pass_limit),
        cmocka_unit_test(test_maze_rejects_invalid_size_and_splitter),
        cmocka_unit_test(test_maze_fills_leaf_of_any_level),
        cmocka_unit_test(test_level_keeps_every_cell_of_maze_body),
        cmocka_unit_test(test_ruin_example_has_maze_rooms_and_caves),
        cmocka_unit_test(test_large_maze_has_spanning_tree_edge_count),
        cmocka_unit_test(test_task_runner_does_not_change_the_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
