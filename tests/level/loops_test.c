/* Loops, the secret doors in them, and the corridors between. */
#include "kinds/level/level.h"
#include "support/tile_grid.h"

static const char *const recipes[] = {"dungeon", "undercity"};

/* Returns the tiles of the first level of `recipe`. Failures are reported with `label`. */
static tile_grid generate_grid(const warren_recipe *recipe, long seed, const char *label) {
    warren_map *map = test_generate_map(recipe, seed);
    tile_grid grid = tile_grid_from_level(map, 0, "%s, seed %ld", label, seed);
    warren_map_free(map);
    return grid;
}

static void test_loop_count_reaches_request(void **) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        for (int loops = 1; loops <= 40; loops += 1 + loops / 3) {
            warren_recipe *recipe = test_compile_recipe(recipes[recipe_index], "loops=%d", loops);
            for (long seed = 0; seed < test_scale_iterations(8); seed++) {
                tile_grid grid = generate_grid(recipe, seed, recipes[recipe_index]);
                tile_grid_assert_invariants(&grid);
                tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") >= loops &&
                                            tile_grid_count_loops(&grid, "#") <= loops + 2);
                free(grid.tiles);
            }
            warren_recipe_free(recipe);
        }
    }
}

/* Returns the outcome of requesting `loops` loops in a level of `side` + 3 by `side` cells. */
static warren_error get_generation_error(const char *name, int side, long loops, const char *seed) {
    warren_recipe *recipe =
        test_compile_recipe(name, "size=%dx%d loops=%ld", side + 3, side, loops);
    warren_error error;
    warren_map_free(warren_generate(recipe, seed, &error));
    warren_recipe_free(recipe);
    return error;
}

static void test_excess_loops_error_reports_maximum(void **) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        for (int side = 5; side <= 35; side += 3) {
            warren_error error = get_generation_error(recipes[recipe_index], side, 1000000, "7");
            assert_int_equal(error.status, WARREN_ERROR_IMPOSSIBLE);
            assert_contains(error.message, "only ");
            long max_loop_count = strtol(strstr(error.message, "only ") + 5, NULL, 10);
            assert_int_equal(
                get_generation_error(recipes[recipe_index], side, max_loop_count + 1, "7").status,
                WARREN_ERROR_IMPOSSIBLE);
            warren_map *map = test_compile_and_generate(
                recipes[recipe_index], 7, "size=%dx%d loops=%ld", side + 3, side, max_loop_count);
            tile_grid grid =
                tile_grid_from_level(map, 0, "%s of side %d", recipes[recipe_index], side);
            tile_grid_assert_invariants(&grid);
            tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") >= max_loop_count);
            free(grid.tiles);
            warren_map_free(map);
        }
    }
}

static void test_requested_fraction_of_loops_is_secret(void **) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        for (int percent = 0; percent <= 100; percent += 50) {
            warren_recipe *recipe =
                test_compile_recipe(recipes[recipe_index], "loops=8 secret-doors=%d%% %s", percent,
                                    recipe_index == 0 ? "theme=none" : "");
            long total_missing_count = 0;
            for (long seed = 0; seed < test_scale_iterations(40); seed++) {
                tile_grid grid = generate_grid(recipe, seed, recipes[recipe_index]);
                int loops = tile_grid_count_loops(&grid, "#");
                tile_grid_assert_invariants(&grid);
                /* The last loops may have no position where a door leaves no trace. */
                int missing_count =
                    (loops * percent + 50) / 100 - (loops - tile_grid_count_loops(&grid, "#s"));
                tile_grid_assert(&grid,
                                 missing_count >= 0 && missing_count <= (percent == 100 ? 2 : 0));
                total_missing_count += missing_count;
                tile_grid_assert(&grid, (tile_grid_count_tiles(&grid, "s") > 0) == (percent > 0));
                free(grid.tiles);
            }
            /* A passage of two or three cells is too short for a door at each end. */
            assert_true(total_missing_count <= test_scale_iterations(40) * 3 / 5);
            warren_recipe_free(recipe);
        }
    }
}

/* Returns the tiles of a BSP level that has the additional `declarations`. */
static tile_grid generate_grid_with_declarations(const char *declarations, long seed) {
    char recipe[400];
    snprintf(
        recipe, sizeof recipe,
        "a { display: level; size: 70x50; body: b; %s }"
        "b { display: bsp-tree; iterations-count: 6; min-width: 7; min-height: 7; body: room; }"
        "room { size: 55%%; }",
        declarations);
    warren_map *map = test_compile_and_generate(recipe, seed, "");
    tile_grid grid = tile_grid_from_level(map, 0, "%s, seed %ld", declarations, seed);
    warren_map_free(map);
    return grid;
}

static void test_secret_loops_and_secret_floor_are_independent(void **) {
    for (long seed = 0; seed < test_scale_iterations(10); seed++) {
        tile_grid loops = generate_grid_with_declarations("loops: 4; secret-loops: 100%", seed);
        /* A loop stays open if none of its passages can be hidden without a trace. */
        tile_grid_assert(&loops, tile_grid_count_loops(&loops, "#") >= 4 &&
                                     tile_grid_count_loops(&loops, "#s") <= 1);
        tile_grid no_hidden_floor =
            generate_grid_with_declarations("loops: 0; secret-doors: 100%; secret-floor: 0", seed);
        tile_grid_assert(&no_hidden_floor, tile_grid_count_tiles(&no_hidden_floor, "s") == 0);
        tile_grid half_hidden = generate_grid_with_declarations(
            "loops: 0; secret-doors: 100%; secret-floor: 50%", seed);
        int floor = tile_grid_count_tiles(&half_hidden, ".+s<>");
        int visible_count =
            tile_grid_count_reachable(&half_hidden, tile_grid_find_tile(&half_hidden, '<'), "#s");
        tile_grid_assert(&half_hidden,
                         visible_count < 0.9 * floor &&
                             2 * (visible_count + tile_grid_count_tiles(&half_hidden, "s")) >=
                                 floor);
        free(loops.tiles);
        free(no_hidden_floor.tiles);
        free(half_hidden.tiles);
    }
}

static void test_road_has_requested_width(void **) {
    tile_grid grid = generate_grid_with_declarations("roads: 1; road-breadth: 5; stairs: no", 1);
    int rows = 0;
    for (int y = 0; y < grid.height; y++) {
        rows += (int)strspn(grid.tiles + (ptrdiff_t)y * grid.width + 1, ".") == grid.width - 2;
    }
    tile_grid_assert(&grid, rows == 5);
    free(grid.tiles);
}

static void test_secret_rooms_are_common(void **) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        warren_recipe *recipe = test_compile_recipe(recipes[recipe_index], "");
        int secret_room_map_count = 0;
        for (long seed = 0; seed < 50; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            const warren_level *level = warren_map_level_at(map, 0);
            tile_grid grid = tile_grid_from_level(map, 0, "");
            int *distances =
                tile_grid_compute_distances(&grid, tile_grid_find_tile(&grid, '<'), "#s");
            bool has_secret_room = false;
            warren_room room;
            for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
                warren_cell cell = {(int)(room.bounds.left + room.bounds.right) / 2,
                                    (int)(room.bounds.top + room.bounds.bottom) / 2};
                has_secret_room |= warren_level_room_has_cell(level, i, cell) &&
                                   distances[tile_grid_get_cell_index(&grid, level, cell)] < 0;
            }
            secret_room_map_count += has_secret_room;
            free(distances);
            free(grid.tiles);
            warren_map_free(map);
        }
        assert_in_range(secret_room_map_count, 25, 50);
        warren_recipe_free(recipe);
    }
}

/* Returns whether the closed `path` encloses (`x`, `y`), by ray casting to the east. */
static bool is_point_enclosed(wr_path path, double x, double y) {
    bool is_inside = false;
    for (size_t i = 1; i < path.count; i++) {
        wr_cell a = path.cells[i - 1];
        wr_cell b = path.cells[i];
        is_inside ^= (a.y + 0.5 > y) != (b.y + 0.5 > y) && a.x + 0.5 > x;
    }
    return is_inside;
}

/* Asserts that `path` is closed and that each of its steps is passable. */
static void check_highlight(const tile_grid *grid, const warren_level *level, wr_path path) {
    tile_grid_assert(grid, path.count >= 5 &&
                               !memcmp(path.cells, &path.cells[path.count - 1], sizeof(wr_cell)));
    for (size_t i = 1; i < path.count; i++) {
        wr_cell a = path.cells[i - 1];
        wr_cell b = path.cells[i];
        int from = tile_grid_get_cell_index(grid, level, (warren_cell){a.x, a.y});
        int to = tile_grid_get_cell_index(grid, level, (warren_cell){b.x, b.y});
        tile_grid_assert(grid, abs(a.x - b.x) + abs(a.y - b.y) == 1 && grid->tiles[to] != '#');
        tile_grid_assert(grid, warren_level_describe(level).is_thick ||
                                   grid->tiles[(from + to) / 2] != '#');
    }
}

static void test_highlighted_loops_are_distributed_and_enclose_rooms(void **) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        warren_recipe *recipe =
            test_compile_recipe(recipes[recipe_index], "loops=8 highlight-loops=yes");
        int empty_quadrant_count = 0;
        int enclosing_maps = 0;
        for (long seed = 0; seed < 40; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            const wr_level *level = (const wr_level *)warren_map_level_at(map, 0);
            tile_grid grid =
                tile_grid_from_level(map, 0, "%s, seed %ld", recipes[recipe_index], seed);
            tile_grid_assert(&grid,
                             (int)level->highlights.count == tile_grid_count_loops(&grid, "#"));
            unsigned quadrants = 0;
            bool encloses_room = false;
            for (size_t i = 0; i < level->highlights.count; i++) {
                wr_path path = level->highlights.items[i];
                check_highlight(&grid, warren_map_level_at(map, 0), path);
                for (size_t j = 0; j < path.count; j++) {
                    quadrants |= 1U << (2 * path.cells[j].x / level->width +
                                        2 * (2 * path.cells[j].y / level->height));
                }
                for (size_t j = 0; j < level->rooms.count; j++) {
                    wr_box box = level->rooms.items[j].shape.box;
                    encloses_room |= is_point_enclosed(path, box.left, box.top) &&
                                     is_point_enclosed(path, box.right, box.bottom);
                }
            }
            empty_quadrant_count += 4 - wr_count_bits(quadrants);
            enclosing_maps += encloses_room;
            free(grid.tiles);
            warren_map_free(map);
        }
        assert_int_equal(empty_quadrant_count, 0);
        assert_true(recipe_index == 0 || enclosing_maps == 40);
        warren_recipe_free(recipe);
    }
}

/* Returns a bit for each quarter of `level` that contains the mean of the cells of a loop. */
static unsigned find_loop_center_quarters(const wr_level *level) {
    unsigned quarters = 0;
    for (size_t i = 0; i < level->highlights.count; i++) {
        wr_path path = level->highlights.items[i];
        double x = 0;
        double y = 0;
        for (size_t j = 1; j < path.count; j++) {
            x += (path.cells[j].x + 0.5) / (double)(path.count - 1);
            y += (path.cells[j].y + 0.5) / (double)(path.count - 1);
        }
        quarters |= 1U << ((2 * x >= level->width) + 2 * (2 * y >= level->height));
    }
    return quarters;
}

static void test_undercity_has_a_loop_centered_in_every_quarter(void **) {
    static const char *const settings[] = {"size=50x50 loops=8 roads=0", "size=50x50 loops=8",
                                           "size=70x40 loops=6 roads=0"};
    for (size_t i = 0; i < WR_COUNT_OF(settings); i++) {
        warren_recipe *recipe =
            test_compile_recipe("undercity", "highlight-loops=yes %s", settings[i]);
        int uneven_count = 0;
        for (long seed = 0; seed < 200; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            uneven_count += wr_count_bits(find_loop_center_quarters(
                                (const wr_level *)warren_map_level_at(map, 0))) < 4;
            warren_map_free(map);
        }
        assert_in_range(uneven_count, 0, 4);
        warren_recipe_free(recipe);
    }
}

typedef struct corridor_counts {
    double cells, turns, dead_ends;
} corridor_counts;

/* Counts, over ten undercities with `settings`, the cells that touch no open corner and so are in
 * no room or road, and the turns and dead ends among them. */
static corridor_counts count_corridors(const char *settings) {
    corridor_counts sum = {0};
    warren_recipe *recipe = test_compile_recipe("undercity", "%s", settings);
    for (long seed = 0; seed < 10; seed++) {
        tile_grid grid = generate_grid(recipe, seed, settings);
        for (int y = 1; y < grid.height; y += 2) {
            for (int x = 1; x < grid.width; x += 2) {
                int horizontal_exits = (tile_grid_get_tile(&grid, x - 1, y) != '#') +
                                       (tile_grid_get_tile(&grid, x + 1, y) != '#');
                int vertical_exits = (tile_grid_get_tile(&grid, x, y - 1) != '#') +
                                     (tile_grid_get_tile(&grid, x, y + 1) != '#');
                bool is_corridor = horizontal_exits + vertical_exits > 0;
                for (int corner = 0; corner < 4; corner++) {
                    is_corridor &= tile_grid_get_tile(&grid, x - 1 + (corner & 2),
                                                      y - 1 + 2 * (corner & 1)) == '#';
                }
                sum.cells += is_corridor;
                sum.turns += is_corridor && horizontal_exits == 1 && vertical_exits == 1;
                sum.dead_ends += is_corridor && horizontal_exits + vertical_exits == 1;
            }
        }
        free(grid.tiles);
    }
    warren_recipe_free(recipe);
    return sum;
}

static void test_corridors_turn_half_as_often_as_uniform_maze(void **) {
    /* About 0.28 of the cells of a union-find maze are turns. */
    corridor_counts defaults = count_corridors("");
    corridor_counts without_rooms = count_corridors("room-share=0 roads=0 loops=0 dead-ends=100%");
    assert_true(defaults.turns / defaults.cells < 0.13);
    assert_true(without_rooms.turns / without_rooms.cells < 0.13);
    corridor_counts without_straightness =
        count_corridors("room-share=0 roads=0 loops=0 dead-ends=100% straightness=0");
    assert_true(without_straightness.turns > 2 * without_rooms.turns);
}

static void test_requested_fraction_of_dead_ends_remains(void **) {
    double untrimmed_count = count_corridors("dead-ends=100%").dead_ends;
    assert_in_range(count_corridors("dead-ends=50%").dead_ends / untrimmed_count * 100, 48, 52);
    assert_true(count_corridors("dead-ends=0").dead_ends == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_loop_count_reaches_request),
        cmocka_unit_test(test_excess_loops_error_reports_maximum),
        cmocka_unit_test(test_requested_fraction_of_loops_is_secret),
        cmocka_unit_test(test_secret_loops_and_secret_floor_are_independent),
        cmocka_unit_test(test_road_has_requested_width),
        cmocka_unit_test(test_secret_rooms_are_common),
        cmocka_unit_test(test_highlighted_loops_are_distributed_and_enclose_rooms),
        cmocka_unit_test(test_undercity_has_a_loop_centered_in_every_quarter),
        cmocka_unit_test(test_corridors_turn_half_as_often_as_uniform_maze),
        cmocka_unit_test(test_requested_fraction_of_dead_ends_remains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
