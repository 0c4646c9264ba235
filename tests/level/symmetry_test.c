/* A symmetric level or wing is its own mirror image, and keeps every guarantee. */
#include "support/route_oracle.h"

/* Returns `tile` with stairs as floor, since they have no twins. */
static char hide_stairs(char tile) {
    return tile == '<' || tile == '>' ? '.' : tile;
}

/* Returns how many tiles of `grid` differ from their reflection within the first `width` columns,
 * or within all rows if `width` is 0. */
static int count_asymmetric_tiles(const tile_grid *grid, int width) {
    int count = 0;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < (width > 0 ? width : grid->width); x++) {
            char twin = width > 0 ? tile_grid_get_tile(grid, width - 1 - x, y)
                                  : tile_grid_get_tile(grid, x, grid->height - 1 - y);
            count += hide_stairs(tile_grid_get_tile(grid, x, y)) != hide_stairs(twin);
        }
    }
    return count;
}

/* Asserts that the pillars of the first level of `map` are symmetric from left to right. */
static void assert_pillars_are_symmetric(const warren_map *map) {
    const warren_level *level = warren_map_level_at(map, 0);
    warren_feature feature;
    int64_t moment = 0;
    for (size_t i = 0; warren_level_feature_at(level, i, &feature); i++) {
        int64_t offset = 2 * feature.cell.x + 1 - warren_level_describe(level).width;
        moment += feature.kind == WARREN_PILLAR ? offset * (1 + feature.cell.y) : 0;
    }
    assert_int_equal(moment, 0);
}

static void test_levels_mirror(void **) {
    long count = test_scale_iterations(56), symmetric_count = 0, centered_count = 0;
    double secret_count = 0;
    for (long seed = 0; seed < count; seed++) {
        bool is_left_right = seed % 4 != 3;
        int width = 1 + (int)(seed % 5 / 3);
        warren_map *map = test_compile_and_generate("dungeon", seed,
                                                    "theme=none symmetry=%s split=%s size=%ldx%ld "
                                                    "corridor-width=%d levels=2 secret-doors=0.5",
                                                    is_left_right ? "left-right" : "top-bottom",
                                                    test_get_cyclic_splitter_name((size_t)seed),
                                                    50 + seed % 23, 40 + seed % 9, width);
        for (size_t i = 0; i < 2; i++) {
            tile_grid grid = tile_grid_from_level(map, i, "seed %ld, level %zu", seed, i);
            assert_routes_are_valid(map, i, &grid);
            assert_body_reaches_everything(map, i, &grid, width);
            assert_doors_are_spaced(map, i, &grid);
            int entrance = tile_grid_find_tile(&grid, '<');
            symmetric_count += count_asymmetric_tiles(&grid, is_left_right ? grid.width : 0) == 0;
            centered_count +=
                i == 0 && abs(is_left_right ? 2 * (entrance % grid.width) + 1 - grid.width
                                            : 2 * (entrance / grid.width) + 1 - grid.height) <= 1;
            free(grid.tiles);
        }
        if (is_left_right) {
            assert_pillars_are_symmetric(map);
        }
        secret_count += test_get_stat(map, "secret_doors");
        assert_stairs_align(map);
        warren_map_free(map);
    }
    assert_true(symmetric_count >= 2 * count * 9 / 10);
    assert_true(centered_count >= count * 9 / 10);
    assert_true(secret_count > (double)count);
}

static void test_room_count_is_exact(void **) {
    for (long seed = 0; seed < test_scale_iterations(30); seed++) {
        warren_map *map = test_compile_and_generate(
            "dungeon", seed, "theme=none symmetry=left-right rooms=%ld loops=0", 1 + seed % 30);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        assert_int_equal(warren_level_describe(warren_map_level_at(map, 0)).room_count,
                         1 + seed % 30);
        tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") == 0);
        tile_grid_assert_connected(&grid);
        free(grid.tiles);
        warren_map_free(map);
    }
}

/* The wing has the first 30 columns, less its wall in a thick level. */
static const char wing_recipe[] =
    ":root { --walls: thick; }"
    "a { display: level; walls: var(--walls); size: 60x36; doors: 70%; secret-doors: 30%; locks: "
    "2; loops: 3; body: halves; }"
    "halves { display: x-series; body: wing, rest; }"
    "wing, rest { display: bsp-tree; iterations-count: 1; min-width: 6; min-height: 6; max-width: "
    "12; max-height: 12; body: room; }"
    "wing { width: 30; symmetry: left-right; }"
    "rest { width: 29; }"
    "room { size: random(60%, 90%), random(60%, 90%); shape: choice(plain, ell, round); }";

static void test_wing_rooms_have_twins(void **) {
    for (long seed = 0; seed < test_scale_iterations(30); seed++) {
        bool is_thick = seed % 2;
        warren_map *map =
            test_compile_and_generate(wing_recipe, seed, "walls=%s", is_thick ? "thick" : "thin");
        const warren_level *level = warren_map_level_at(map, 0);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        assert_routes_are_valid(map, 0, &grid);
        assert_doors_are_spaced(map, 0, &grid);
        double moments[2] = {}; /* Of the rooms in the wing, and of the others. */
        warren_room room;
        for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
            double offset = room.bounds.left + room.bounds.right - (30 + is_thick);
            moments[room.bounds.left >= 30] += offset;
        }
        tile_grid_assert(&grid, moments[0] >= -2 && moments[0] <= 2 &&
                                    moments[1] > 0); /* A recess may widen a room. */
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_sketch_overrides_level_symmetry(void **) {
    const char *sketch =
        test_create_file("corner.txt", "############\n#...???????#\n#...???????#\n#??????????#\n#??"
                                       "????????#\n#??????????#\n############\n");
    char *texts[2];
    for (int i = 0; i < 2; i++) {
        const char *recipe =
            i > 0 ? "@import \"dungeon\"; :root { --symmetry: left-right }" : "dungeon";
        warren_map *map = test_compile_and_generate(recipe, 1, "theme=none from=%s", sketch);
        texts[i] = test_write_map(map, "text", NULL);
        warren_map_free(map);
    }
    assert_string_equal(texts[0], texts[1]);
    assert_contains(test_expect_error("dungeon", "from=%s symmetry=left-right", sketch).message,
                    "has no effect");
    free(texts[0]);
    free(texts[1]);
}

static void test_errors_name_the_cause(void **) {
    assert_contains(
        test_expect_error("@import \"undercity\"; undercity { symmetry: left-right; }", "").message,
        "a level with roads");
    assert_contains(test_expect_error("@import \"dungeon\"; dungeon > * { symmetry: top-bottom; }",
                                      "theme=none symmetry=left-right")
                        .message,
                    "overlaps another element");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_levels_mirror),
        cmocka_unit_test(test_room_count_is_exact),
        cmocka_unit_test(test_wing_rooms_have_twins),
        cmocka_unit_test(test_sketch_overrides_level_symmetry),
        cmocka_unit_test(test_errors_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
