/* Generating a level from a sketch, a partial map. */
#include "base/seed.h"
#include "support/tile_grid.h"

static const char *const recipes[] = {"dungeon", "undercity"};

static const char barrow_sketch[] = "############################\n"
                                    "#??????????????????????????#\n"
                                    "#??#####?????????#######???#\n"
                                    "#??#.>.#?????????#.....#???#\n"
                                    "#??#...s?????????+..#..#???#\n"
                                    "#??#####?????????#.....#???#\n"
                                    "#????????????????#######???#\n"
                                    "#??????????????????????????#\n"
                                    "#???????....???????????????#\n"
                                    "#???????.<..???????+???????#\n"
                                    "#??????????????????????????#\n"
                                    "#??????????????????????????#\n"
                                    "############################\n";

/* Asserts that `grid` is connected and has every tile of `sketch` other than `?`, except that
 * stairs may stand on plain floor. */
static void assert_sketch_preserved(const tile_grid *grid, const char *sketch) {
    int width = (int)strcspn(sketch, "\n");
    tile_grid_assert(grid, grid->width == width &&
                               (size_t)((width + 1) * grid->height) == strlen(sketch));
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < width; x++) {
            char expected = sketch[y * (width + 1) + x];
            char tile = tile_grid_get_tile(grid, x, y);
            bool is_added_stairs = expected == '.' && strchr("<>", tile) && !strchr(sketch, tile);
            tile_grid_assert(grid, expected == '?' || expected == tile || is_added_stairs);
        }
    }
    tile_grid_assert_connected(grid);
}

static void test_sketch_tiles_are_preserved_and_stairs_align(void **) {
    const char *path = test_create_file("barrow.txt", barrow_sketch);
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        warren_recipe *recipe =
            test_compile_recipe(recipes[recipe_index], "from=%s levels=2", path);
        for (long seed = 0; seed < test_scale_iterations(150); seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            tile_grid grid =
                tile_grid_from_level(map, 0, "%s, seed %ld", recipes[recipe_index], seed);
            tile_grid below =
                tile_grid_from_level(map, 1, "below %s, seed %ld", recipes[recipe_index], seed);
            assert_sketch_preserved(&grid, barrow_sketch);
            tile_grid_assert(&grid, tile_grid_count_tiles(&grid, "<") == 1 &&
                                        tile_grid_count_tiles(&grid, ">") == 1);
            tile_grid_assert(&grid, strchr(".s", tile_grid_get_tile(&grid, 8, 4)) &&
                                        tile_grid_get_tile(&grid, 16, 4) == '.');
            tile_grid_assert_invariants(&below);
            tile_grid_assert(&below,
                             tile_grid_find_tile(&below, '<') == tile_grid_find_tile(&grid, '>'));
            free(grid.tiles);
            free(below.tiles);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

static void test_authored_secret_door_hides_only_enclosed_floor(void **) {
    const char *path = test_create_file("hall.txt", "??????????????????????????\n"
                                                    "??????????###########?????\n"
                                                    "??????????#.........#?????\n"
                                                    "??????????#..#####..#?????\n"
                                                    "??.<.?????s..#.>.+..+?????\n"
                                                    "??????????#..#####..#?????\n"
                                                    "??????????#.........#?????\n"
                                                    "??????????###########?????\n"
                                                    "??????????????????????????\n"
                                                    "??????????????????????????\n"
                                                    "??????????????????????????\n");
    for (long seed = 0; seed < 40; seed++) {
        warren_map *map = test_compile_and_generate(recipes[seed % 2], seed, "from=%s", path);
        const warren_level *level = warren_map_level_at(map, 0);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        /* The corridor to the door is hidden whatever its length, so only the drawn door counts. */
        for (int tile = 0; grid.tiles[tile]; tile++) {
            if (grid.tiles[tile] == 's' && tile != 4 * grid.width + 10) {
                grid.tiles[tile] = '.';
            }
        }
        tile_grid_assert_invariants(&grid);
        /* The hall is one room, though it narrows to one tile on two sides. */
        warren_graph *graph = warren_graph_create(map, level, NULL);
        tile_grid_assert(&grid, warren_graph_space_of(graph, (warren_cell){11, 2}) ==
                                    warren_graph_space_of(graph, (warren_cell){19, 6}));
        warren_graph_free(graph);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_stairs_get_alcoves_when_no_room_fits(void **) {
    const char *sketch = "############\n"
                         "#??????????#\n"
                         "#?........?#\n"
                         "#?........?#\n"
                         "#??????????#\n"
                         "############\n";
    warren_map *map = test_compile_and_generate("dungeon", 1, "from=%s levels=2",
                                                test_create_file("hall.txt", sketch));
    tile_grid grid = tile_grid_from_level(map, 0, "a hall");
    assert_sketch_preserved(&grid, sketch);
    tile_grid_assert_invariants(&grid);
    tile_grid_assert(&grid, tile_grid_count_tiles(&grid, ">") == 1 &&
                                tile_grid_count_tiles(&grid, ".") == 16);
    free(grid.tiles);
    warren_map_free(map);
}

/* Each sketch has three rooms in a row, so the stairs belong in the outer two. */
static void test_stairs_are_in_the_farthest_room(void **) {
    static const char *const last_rows[] = {"#....###############\n", "#....???############\n",
                                            "#<...###############\n", "#>...###############\n"};
    for (long seed = 0; seed < 16; seed++) {
        char sketch[256];
        snprintf(sketch, sizeof sketch, "%s%s%s",
                 "####################\n"
                 "#....#.....#.......#\n"
                 "#....+.....+.......#\n"
                 "#....###############\n",
                 last_rows[seed % 4], "####################\n");
        warren_map *map = test_compile_and_generate(recipes[seed / 8], seed, "from=%s levels=2",
                                                    test_create_file("row.txt", sketch));
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        assert_sketch_preserved(&grid, sketch);
        int up = tile_grid_find_tile(&grid, '<') % grid.width;
        int down = tile_grid_find_tile(&grid, '>') % grid.width;
        tile_grid_assert(&grid,
                         up > 0 && down > 0 && ((up < 8 && down > 11) || (down < 8 && up > 11)));
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_border_stairs_lead_to_connected_level(void **) {
    const char *path = test_create_file("edges.txt", ">.??????????\n"
                                                     "????????????\n"
                                                     "????????????\n"
                                                     "???????????.\n"
                                                     "???.>>????.>\n");
    for (long seed = 0; seed < 20; seed++) {
        warren_map *map =
            test_compile_and_generate(recipes[seed % 2], seed, "from=%s levels=2", path);
        tile_grid below = tile_grid_from_level(map, 1, "seed %ld", seed);
        tile_grid_assert_connected(&below);
        tile_grid_assert(&below, tile_grid_count_tiles(&below, "<") == 4);
        free(below.tiles);
        warren_map_free(map);
    }
}

static unsigned sample_index(wr_seed *stream, unsigned count) {
    return wr_random_index(wr_advance_seed(stream), count);
}

/* Writes to `text` a sketch of `?` with random rectangles of the other tiles. */
static void generate_random_sketch(char *text, int width, int height, wr_seed *stream) {
    memset(text, '?', ((size_t)width + 1) * (size_t)height);
    for (unsigned rect_count = sample_index(stream, 14); rect_count > 0; rect_count--) {
        char tile = "###....+s<>"[sample_index(stream, 11)];
        int left = (int)sample_index(stream, (unsigned)width);
        int top = (int)sample_index(stream, (unsigned)height);
        unsigned max_side = tile == '#' || tile == '.' ? 7 : 1;
        int right = left + (int)sample_index(stream, max_side);
        int bottom = top + (int)sample_index(stream, max_side);
        for (int y = top; y <= bottom && y < height; y++) {
            for (int x = left; x <= right && x < width; x++) {
                text[y * (width + 1) + x] = tile;
            }
        }
    }
    for (int y = 0; y < height; y++) {
        text[y * (width + 1) + width] = '\n';
    }
    text[(ptrdiff_t)(width + 1) * height] = '\0';
}

/* A file loader that returns `text` for every request. */
static bool load_text(void *text, const warren_file_request *, warren_data *data, warren_error *) {
    return warren_data_add_text(data, NULL, text, strlen(text));
}

/* Returns whether some floor of the sketch is unreachable even if every interior `?` is carved. */
static bool is_sealed(const char *text, int width, int height) {
    char tiles[32 * 32 + 1] = {0};
    for (int i = 0; i < width * height; i++) {
        bool is_edge = i < width || i >= width * (height - 1) || (i + 1) % width < 2;
        tiles[i] = text[i + i / width];
        tiles[i] = (char)(is_edge && tiles[i] == '?' ? '#' : tiles[i]);
    }
    tile_grid grid = {width, height, tiles};
    size_t first = strcspn(tiles, ".+s<>");
    if (!tiles[first]) {
        return width < 4 || height < 4 || tile_grid_count_tiles(&grid, "?") < 16;
    }
    int *distances = tile_grid_compute_distances(&grid, (int)first, "#");
    int unreached = 0;
    for (int i = 0; tiles[i]; i++) {
        unreached += distances[i] < 0 && tiles[i] != '#' && tiles[i] != '?';
    }
    free(distances);
    /* Floor that is disconnected from the larger part of the sketch is sealed off too. */
    return unreached > 0 || 2 * tile_grid_count_reachable(&grid, (int)first, "#") <=
                                tile_grid_count_tiles(&grid, ".+s<>?");
}

static void test_random_sketch_is_completed_or_validly_rejected(void **) {
    wr_seed random = 1;
    char text[33 * 32 + 1];
    for (long i = 0; i < test_scale_iterations(600); i++) {
        int width = 1 + (int)sample_index(&random, 32);
        int height = 1 + (int)sample_index(&random, 24);
        generate_random_sketch(text, width, height, &random);
        warren_recipe_options options = {&(warren_setting){"from", "s.txt"}, 1, {load_text, text}};
        warren_recipe *recipe = warren_recipe_builtin(recipes[i % 2], &options, NULL);
        warren_error error;
        warren_map *map = warren_generate(recipe, "1", &error);
        if (map) {
            tile_grid grid = tile_grid_from_level(map, 0, "%s from\n%s", recipes[i % 2], text);
            assert_sketch_preserved(&grid, text);
            tile_grid_assert(&grid, strchr(text, 's') || tile_grid_count_tiles(&grid, ".") == 0 ||
                                        (tile_grid_find_tile(&grid, '<') >= 0 &&
                                         tile_grid_find_tile(&grid, '>') >= 0));
            free(grid.tiles);
        } else if (!is_sealed(text, width, height) || strcmp(error.file, "s.txt") != 0) {
            fail_msg("%s rejected\n%s%s", recipes[i % 2], text, error.message);
        }
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
}

/* Returns the text of the dungeon generated from `sketch`. The caller frees it. */
static char *complete_sketch(const char *sketch) {
    warren_map *map =
        test_compile_and_generate("dungeon", 3, "from=%s", test_create_file("typed.txt", sketch));
    char *text = test_write_map(map, "text", NULL);
    warren_map_free(map);
    return text;
}

static void test_sketch_accepts_whitespace_variants(void **) {
    const char *const variants[] = {
        "\xef\xbb\xbf########\r\n#??????#\r\n#??..??#\r\n#??????#\r\n########\r\n",
        "\n  \n########  \n#??????#\t\n#??..??#\n#??????# \n########\n\n \n",
        "########\r#??????\r#??..??#\r#??????\r###",
    };
    char *expected = complete_sketch("########\n#??????#\n#??..??#\n#??????#\n########\n");
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        char *text = complete_sketch(variants[i]);
        assert_string_equal(text, expected);
        free(text);
    }
    free(expected);
}

/* Asserts that `sketch` is rejected at `line` and `column` with a message that contains `cause`. */
static void assert_rejected(const char *sketch, const char *cause, uint32_t line, uint32_t column) {
    warren_error error =
        test_expect_error("undercity", "from=%s", test_create_file("bad.txt", sketch));
    assert_contains(error.message, cause);
    assert_contains(error.file, "bad.txt");
    assert_int_equal(error.line, line);
    assert_int_equal(error.column, column);
}

static void test_sketch_errors_report_location(void **) {
    assert_rejected("\r\n#####\r\n#?x?#\r\n", "unknown character 'x'", 3, 3);
    assert_rejected("####\n#?\xe2\x96\x88#\n", "unknown character '\xe2\x96\x88'", 2, 3);
    assert_rejected("####\n# .#\n", "a space", 2, 2);
    assert_rejected("####\n\n#..#\n", "empty line", 2, 1);
    assert_rejected(" \n\n", "empty", 0, 0);
    assert_rejected("######\n#..###\n###.##\n######\n", "only at a corner", 3, 4);
    /* The room is larger than the area of `?` that it is cut off from. */
    assert_rejected("###########\n#??#......#\n#??#......#\n###########\n", "sealed off", 2, 5);
    assert_rejected("###\n###\n", "no floor", 0, 0);
    assert_rejected("\n#########\n#???#####\n#?<?#.###\n#???#####\n#########\n", "sealed off", 4,
                    6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sketch_tiles_are_preserved_and_stairs_align),
        cmocka_unit_test(test_authored_secret_door_hides_only_enclosed_floor),
        cmocka_unit_test(test_stairs_get_alcoves_when_no_room_fits),
        cmocka_unit_test(test_stairs_are_in_the_farthest_room),
        cmocka_unit_test(test_border_stairs_lead_to_connected_level),
        cmocka_unit_test(test_random_sketch_is_completed_or_validly_rejected),
        cmocka_unit_test(test_sketch_accepts_whitespace_variants),
        cmocka_unit_test(test_sketch_errors_report_location),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
