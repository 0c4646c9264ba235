/* Mazes inside sketched outlines. */
#include "maze/perfect.h"

#include "base/seed.h"

constexpr size_t SKETCH_CAPACITY = 2000;

static const char *const splits[] = {"none", "bsp-tree", "growth"};

/* Generates a maze from `sketch` and returns its tiles, after asserting that they are connected and
 * that every sketched tile is kept. */
static tile_grid generate_outline_maze(const char *sketch, long seed, const char *settings) {
    warren_map *map = test_compile_and_generate("maze", seed, "from=%s split=%s solution=yes %s",
                                                test_create_file("outline.txt", sketch),
                                                splits[seed % 3], settings);
    tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
    warren_map_free(map);
    tile_grid_assert_connected(&grid);
    const char *tile = grid.tiles;
    for (const char *sketched = sketch; *sketched; sketched++) {
        if (*sketched != '\n') {
            tile_grid_assert(&grid,
                             *sketched == '?' ? strchr("#.<>", *tile) != NULL : *tile == *sketched);
            tile++;
        }
    }
    tile_grid_assert(&grid, *tile == '\0');
    return grid;
}

/* Writes to `sketch` an elliptical outline with random rock near its center. It has a margin of
 * wall if `is_walled`, and otherwise touches the border. */
static void draw_ellipse(char *sketch, int width, int height, bool is_walled, wr_seed seed) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            double u = (2.0 * x + 1 - width) / (width - 2 * is_walled);
            double v = (2.0 * y + 1 - height) / (height - 2 * is_walled);
            double squared_radius = u * u + v * v;
            bool is_rock = squared_radius < 0.3 && wr_random_bool(wr_advance_seed(&seed), 0.1);
            *sketch++ = squared_radius < 1 && !is_rock ? '?' : '#';
        }
        *sketch++ = '\n';
    }
    *sketch = '\0';
}

static void test_outline_is_filled_with_perfect_maze(void **) {
    for (int seed = 0; seed < test_scale_iterations(200); seed++) {
        char sketch[SKETCH_CAPACITY];
        draw_ellipse(sketch, 7 + seed % 41, 7 + seed % 29, seed % 4 > 0, (wr_seed)seed);
        tile_grid grid = generate_outline_maze(sketch, seed, "");
        tile_grid_assert(&grid, tile_grid_count_cycles(&grid) == 0);
        tile_grid_assert(
            &grid, tile_grid_count_border_gaps(&grid) + tile_grid_count_tiles(&grid, "<>") == 2);
        int undecided_count = 0;
        for (const char *tile = sketch; *tile; tile++) {
            undecided_count += *tile == '?';
        }
        tile_grid_assert(&grid, grid.width < 15 || grid.height < 15 ||
                                    tile_grid_count_tiles(&grid, ".") * 3 > undecided_count);
        free(grid.tiles);
    }
}

static void test_outline_keeps_sketched_rooms_doors_and_ends(void **) {
    const char *sketch = "#####.############\n"
                         "#????????????????#\n"
                         "#????????????????#\n"
                         "#???#####????????#\n"
                         "#???#.>.+????..??#\n"
                         "#???#...#????..??#\n"
                         "#???##s##????????#\n"
                         "#????????????????#\n"
                         "#????????????????#\n"
                         "#????????????????#\n"
                         "##################\n";
    for (int seed = 0; seed < 40; seed++) {
        tile_grid grid = generate_outline_maze(sketch, seed, seed < 20 ? "" : "loops=2");
        tile_grid_assert(&grid, tile_grid_count_tiles(&grid, "<") == 0 &&
                                    tile_grid_count_tiles(&grid, ">") == 1);
        tile_grid_assert(&grid, tile_grid_count_border_gaps(&grid) == 1);
        tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") == (seed < 20 ? 0 : 2));
        free(grid.tiles);
    }
}

static void test_concave_adjacent_and_nested_rooms_add_no_loop(void **) {
    const char *sketch = "#############################\n"
                         "#???????????????????????????#\n"
                         "#?#######???????###########?#\n"
                         "#?#.....#???????#.........#?#\n"
                         "#?#..####???????#.#####...#?#\n"
                         "#?#..#??????????#.#...#...#?#\n"
                         "#?#..+??????????#.#...+...+?#\n"
                         "#?#..####???????#.#########?#\n"
                         "#?#.....#???????###?????????#\n"
                         "#?###+#######???????????????#\n"
                         "#?#.....+...#???????????????#\n"
                         "#?###########???????????????#\n"
                         "#???????????????????????????#\n"
                         "#############################\n";
    for (int seed = 0; seed < test_scale_iterations(30); seed++) {
        tile_grid grid = generate_outline_maze(sketch, seed, "");
        tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") == 0 &&
                                    tile_grid_count_tiles(&grid, ".") > 150);
        free(grid.tiles);
    }
}

static void test_minimal_outlines_are_perfect(void **) {
    static const char *const sketches[] = {
        "###\n#?#\n###\n", "???\n???\n???\n", "###\n#.#\n###\n", "####\n#??#\n####\n", ".\n",
        "#<#\n#?#\n#>#\n"};
    for (size_t i = 0; i < WR_COUNT_OF(sketches); i++) {
        tile_grid grid = generate_outline_maze(sketches[i], (long)i, "");
        tile_grid_assert_perfect(&grid);
        free(grid.tiles);
    }
}

/* Any sketch gives either a connected map that preserves it, or an error that names the cause. */
static void test_random_sketch_is_completed_or_rejected(void **) {
    static const char *const alphabets[] = {"???#", "??????#.", "????????????????##..+s<>", "?#"};
    int completed_count = 0;
    for (int seed = 0; seed < test_scale_iterations(600); seed++) {
        const char *alphabet = alphabets[seed / 2 % 4];
        char sketch[SKETCH_CAPACITY] = "";
        wr_seed stream = (wr_seed)seed;
        int width = 2 + seed % 11;
        for (int i = 0; i < width * (1 + seed % 9); i++) {
            sketch[i] =
                alphabet[wr_random_index(wr_advance_seed(&stream), (uint32_t)strlen(alphabet))];
            sketch[i] = (char)(i % width == width - 1 ? '\n' : sketch[i]);
        }
        warren_recipe *recipe =
            test_compile_recipe("maze", "from=%s", test_create_file("outline.txt", sketch));
        warren_error error;
        warren_map *map = warren_generate(recipe, "1", &error);
        if (map) {
            free(generate_outline_maze(sketch, seed, "").tiles);
            completed_count++;
        } else {
            assert_true(strstr(error.message, "sealed off") || strstr(error.message, "no floor"));
        }
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
    assert_true(completed_count > 200);
}

static void test_disconnected_outline_error_has_location(void **) {
    const char *path = test_create_file("apart.txt", "###########\n"
                                                     "#????##???#\n"
                                                     "#????##???#\n"
                                                     "#????##???#\n"
                                                     "###########\n");
    warren_error error = test_expect_error("maze", "from=%s", path);
    assert_contains(error.message, "sealed off");
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_outline_is_filled_with_perfect_maze),
        cmocka_unit_test(test_outline_keeps_sketched_rooms_doors_and_ends),
        cmocka_unit_test(test_concave_adjacent_and_nested_rooms_add_no_loop),
        cmocka_unit_test(test_minimal_outlines_are_perfect),
        cmocka_unit_test(test_random_sketch_is_completed_or_rejected),
        cmocka_unit_test(test_disconnected_outline_error_has_location),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
