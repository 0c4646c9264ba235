/* A body as wide as `corridor-width` reaches everything, and the other guarantees still hold. */
#include "support/planar_graphs.h"
#include "support/route_oracle.h"

/* Asserts the guarantees for every level of `map`, whose corridors have `width`, and frees it. */
static void assert_wide_map(warren_map *map, int width, long seed) {
    for (size_t i = 0; i < warren_map_level_count(map); i++) {
        tile_grid grid =
            tile_grid_from_level(map, i, "seed %ld, width %d, level %zu", seed, width, i);
        assert_body_reaches_everything(map, i, &grid, width);
        assert_doors_are_spaced(map, i, &grid);
        if (strchr(grid.tiles, '<')) {
            assert_routes_are_valid(map, i, &grid);
        }
        warren_door door;
        for (size_t j = 0; warren_level_door_at(warren_map_level_at(map, i), j, &door); j++) {
            tile_grid_assert(&grid, door.width >= width);
        }
        free(grid.tiles);
    }
    assert_stairs_align(map);
    warren_map_free(map);
}

static void test_dungeons_of_every_splitter(void **) {
    double secret_count = 0, lock_count = 0;
    for (long seed = 0; seed < test_scale_iterations(42); seed++) {
        int width = 2 + (int)(seed % 4);
        warren_map *map = test_compile_and_generate(
            "dungeon", seed, "theme=none corridor-width=%d split=%s size=%ldx%ld levels=%ld", width,
            test_get_cyclic_splitter_name((size_t)seed), 24 + seed * 7 % 60, 20 + seed * 5 % 31,
            1 + seed / 4 % 2);
        secret_count += test_get_stat(map, "secret_doors");
        lock_count += test_get_stat(map, "locked_doors");
        assert_wide_map(map, width, seed);
    }
    assert_true(secret_count > 10 && lock_count > 10);
}

static void test_props_and_terrain_keep_clearance(void **) {
    static const char *const themes[] = {"tomb", "temple", "fortress", "prison",
                                         "mine", "cave",   "sewer",    "laboratory"};
    for (long seed = 0; seed < test_scale_iterations(24); seed++) {
        int width = 2 + (int)(seed / 8 % 2);
        assert_wide_map(test_compile_and_generate("dungeon", seed,
                                                  "theme=%s corridor-width=%d levels=%ld",
                                                  themes[seed % 8], width, 1 + seed % 3 / 2),
                        width, seed);
    }
}

static void test_room_and_loop_counts(void **) {
    for (long seed = 0; seed < test_scale_iterations(21); seed++) {
        int width = 2 + (int)(seed % 2);
        long room_count = 8 + seed % 13, loop_count = seed % 3 * 2;
        warren_map *map = test_compile_and_generate(
            "dungeon", seed, "theme=none corridor-width=%d split=%s rooms=%ld loops=%ld", width,
            test_get_cyclic_splitter_name((size_t)seed), room_count, loop_count);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        assert_int_equal(warren_level_describe(warren_map_level_at(map, 0)).room_count, room_count);
        int actual_count = tile_grid_count_loops(&grid, "#");
        tile_grid_assert(&grid, loop_count > 0 ? actual_count >= loop_count : actual_count == 0);
        free(grid.tiles);
        assert_wide_map(map, width, seed);
    }
}

/* In the first the border cuts off the twin of a landing, and in the second two landings touch at a
 * corner. */
static void test_mirrored_landings_fit_a_body(void **) {
    assert_wide_map(test_compile_and_generate(
                        "dungeon", 574401674,
                        "size=20x12 split=slice doors=42%% levels=3 stairs=3 corridor-width=2"),
                    2, 574401674);
    assert_wide_map(test_compile_and_generate("dungeon", 584800766,
                                              "size=13x13 symmetry=left-right split=voronoi "
                                              "locks=1 levels=3 stairs=3 corridor-width=2"),
                    2, 584800766);
}

static void test_undercities(void **) {
    for (long seed = 0; seed < test_scale_iterations(14); seed++) {
        int width = 2 + (int)(seed % 3);
        assert_wide_map(test_compile_and_generate(
                            "undercity", seed, "corridor-width=%d split=%s levels=%ld dead-ends=%s",
                            width, test_get_cyclic_splitter_name((size_t)seed), 1 + seed % 2,
                            seed % 5 ? "3%" : "100%"),
                        width, seed);
    }
}

static void test_worlds(void **) {
    for (long seed = 0; seed < test_scale_iterations(24); seed++) {
        int width = 2 + (int)(seed % 3);
        assert_wide_map(test_compile_and_generate("world", seed, "corridor-width=%d walls=%s",
                                                  width, seed % 2 ? "thin" : "thick"),
                        width, seed);
    }
}

static void test_graphs(void **) {
    for (long seed = 0; seed < test_scale_iterations(32); seed++) {
        int width = 2 + (int)(seed % 3);
        test_graph graph = test_make_planar_graph(
            (test_graph_family)(seed % TEST_GRAPH_FAMILY_COUNT), 12, (uint64_t)seed);
        char properties[128];
        snprintf(properties, sizeof properties, "corridor-width: %d; doors: 80%%; walls: %s;",
                 width, seed / 16 % 2 ? "thin" : "thick");
        char *recipe = test_format_graph_recipe(
            &graph, properties,
            "r0 { role: entrance; } a > * { shape: choice(plain, round, cave, ell); }");
        assert_wide_map(test_compile_and_generate(recipe, seed, ""), width, seed);
        free(recipe);
    }
}

static void test_graphs_in_worlds(void **) {
    static const char recipe[] =
        ":root { --walls: thick; } a { display: world; size: 70x60; body: b; }"
        "b { display: level; walls: var(--walls); stairs: no; corridor-width: 3; doors: 1; graph: "
        "\"x - y - z\"; } x { role: entrance; }";
    for (long seed = 0; seed < test_scale_iterations(8); seed++) {
        assert_wide_map(
            test_compile_and_generate(recipe, seed, "walls=%s", seed % 2 ? "thin" : "thick"), 3,
            seed);
    }
}

static void test_rerolls(void **) {
    int changed_count = 0;
    long count = test_scale_iterations(12);
    for (long seed = 0; seed < count; seed++) {
        static const char recipe[] = "@import \"%s\"; :root { reroll: %s; }";
        char text[128];
        tile_grid grids[2];
        for (int i = 0; i < 2; i++) {
            snprintf(text, sizeof text, recipe, seed % 3 ? "dungeon" : "undercity",
                     i == 0     ? "none"
                     : seed % 3 ? "\"0.0.1\""
                                : "\"0.1\"");
            warren_map *map = test_compile_and_generate(
                text, seed, "corridor-width=2 size=60x40 %s", seed % 3 ? "theme=none" : "");
            grids[i] = tile_grid_from_level(map, 0, "seed %ld", seed);
            assert_wide_map(map, 2, seed);
        }
        changed_count += strcmp(grids[0].tiles, grids[1].tiles) != 0;
        free(grids[0].tiles);
        free(grids[1].tiles);
    }
    assert_true(changed_count > count / 2);
}

static void test_errors_name_the_cause(void **) {
    assert_contains(test_expect_error("dungeon", "corridor-width=6 size=7x20").message,
                    "needs a level of at least 8x8");
    assert_contains(
        test_expect_error(
            "a { display: level; size: 20; corridor-width: 4; body: room; } room { size: 3; }", "")
            .message,
        "narrower than the 'corridor-width' of 4");
    assert_contains(
        test_expect_error(
            "a { display: level; size: 20; corridor-width: 2; body: b; } b { display: maze; }", "")
            .message,
        "'corridor-width'");
    const char *sketch = test_create_file(
        "narrow.txt", "############\n#...#???????#\n#....???????#\n#...#???????#\n#####???????#\n#?"
                      "??????????#\n#???????????#\n#???????????#\n############\n");
    assert_contains(
        test_expect_error("dungeon", "theme=none corridor-width=3 from=%s", sketch).message,
        "cannot reach all floor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dungeons_of_every_splitter),
        cmocka_unit_test(test_props_and_terrain_keep_clearance),
        cmocka_unit_test(test_room_and_loop_counts),
        cmocka_unit_test(test_mirrored_landings_fit_a_body),
        cmocka_unit_test(test_undercities),
        cmocka_unit_test(test_worlds),
        cmocka_unit_test(test_graphs),
        cmocka_unit_test(test_rerolls),
        cmocka_unit_test(test_graphs_in_worlds),
        cmocka_unit_test(test_errors_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
