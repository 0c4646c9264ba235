/* Every level is enclosed and connected, with valid doors and stairs, for all sizes and splitters.
 */
#include "support/allocator.h"
#include "support/tile_grid.h"

static const char *const recipes[] = {"dungeon", "undercity"};

/* Asserts the invariants of every level of recipe `name` for `seed_count` seeds, that stairs align,
 * and that there is no loop if `settings` has "loops=0". */
static void assert_valid_maps(const char *name, const char *settings, long first_seed,
                              long seed_count) {
    warren_recipe *recipe = test_compile_recipe(name, "%s", settings);
    for (long seed = first_seed; seed < first_seed + seed_count; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        int stairs_down = -1;
        for (size_t i = 0; i < warren_map_level_count(map); i++) {
            tile_grid grid = tile_grid_from_level(map, i, "%.40s %s, seed %ld, level %zu", name,
                                                  settings, seed, i + 1);
            if (strstr(name, "stamp")) {
                tile_grid_open_irregular_secret_doors(&grid);
            }
            tile_grid_assert_invariants(&grid);
            tile_grid_assert(&grid, i == 0 || tile_grid_find_tile(&grid, '<') == stairs_down);
            tile_grid_assert(&grid, !strstr(settings, "loops=0") ||
                                        tile_grid_count_loops(&grid, "#") == 0);
            stairs_down = tile_grid_find_tile(&grid, '>');
            tile_grid_assert(&grid,
                             i == 0 || (stairs_down < 0) == (i + 1 == warren_map_level_count(map)));
            free(grid.tiles);
        }
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_default_levels_are_valid(void **) {
    assert_valid_maps("dungeon", "", 0, test_scale_iterations(1000));
    assert_valid_maps("undercity", "", 0, test_scale_iterations(300));
}

static void test_small_sizes_are_valid(void **) {
    char settings[64];
    for (int width = 1; width <= 24; width++) {
        for (int height = 1; height <= 24; height++) {
            long seed = 100 * (24L * width + height);
            snprintf(settings, sizeof settings, "size=%dx%d", width, height);
            assert_valid_maps("undercity", settings, seed, test_scale_iterations(2));
            if (width >= 5 && height >= 5) {
                assert_valid_maps("dungeon", settings, seed, test_scale_iterations(4));
            }
        }
    }
}

static void test_elongated_sizes_are_valid(void **) {
    const char *const sizes[] = {"size=300x5", "size=5x300", "size=129x9", "size=64x64",
                                 "size=63x11"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        assert_valid_maps("dungeon", sizes[i], 0, test_scale_iterations(10));
        assert_valid_maps("undercity", sizes[i], 0, test_scale_iterations(5));
    }
    assert_valid_maps("undercity", "size=300x1", 0, 5);
    assert_valid_maps("undercity", "size=2x300", 0, 5);
}

static void test_splitters_are_valid_and_add_no_loops(void **) {
    char settings[128];
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        for (int size = 9; size <= 59; size += 25) {
            for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
                int length = snprintf(settings, sizeof settings, "split=%s size=%dx%d levels=2",
                                      splitter, size + 6, size);
                assert_valid_maps(recipes[recipe_index], settings, 0, test_scale_iterations(4));
                snprintf(settings + length, sizeof settings - (size_t)length, " loops=0%s",
                         recipe_index ? " roads=0" : "");
                assert_valid_maps(recipes[recipe_index], settings, 1000, test_scale_iterations(6));
            }
        }
    }
}

static void test_stairs_align_between_levels(void **) {
    assert_valid_maps("dungeon", "levels=8 size=40x30 loops=0", 0, test_scale_iterations(50));
    assert_valid_maps("dungeon", "levels=4 size=5x5", 0, 20);
    assert_valid_maps("undercity", "levels=5 size=24x20 dead-ends=0", 0, test_scale_iterations(20));
    assert_valid_maps("undercity", "levels=3 size=2x1", 0, 5);
}

static void test_extreme_fractions_are_valid(void **) {
    const char *const settings[] = {
        "room-share=100% doors=100% secret-doors=100% locks=50",
        "room-share=0 dead-ends=0 roads=0 loops=0",
        "room-share=0 dead-ends=100% straightness=0 roads=9",
        "straightness=100% roads=1000 forum=no",
        "roads=3 loops=0",
    };
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        assert_valid_maps("undercity", settings[i], 0, test_scale_iterations(15));
    }
    assert_valid_maps("dungeon", "doors=100% secret-doors=100% locks=50 loops=12", 0,
                      test_scale_iterations(50));
}

/* Every display and room shape, with variables for the wall type and the connection method. */
static const char mixed_recipe[] =
    ":root { --walls: thick; --connect: maze; --loops: 0; --roads: 0; }"
    "ruin { display: level; size: 61x44; walls: var(--walls); connect: var(--connect); levels: 2;"
    "  loops: var(--loops); roads: var(--roads); crossing: plaza; dead-ends: 50%; doors: 60%;"
    "  secret-doors: 50%; locks: 3; body: parts; }"
    "plaza { display: room; size: 8x8; shape: choice(plain, round, cross); pillars: ring; }"
    "parts { display: bsp-tree; iterations-count: 4; min-width: 8; min-height: 8; justify: random;"
    "  body: choice(plots, plots, street, vault, maze, null); }"
    "street { display: ring; body: plots; }"
    "plots { display: bsp-tree; iterations-count: 3; min-width: 3; min-height: 3; justify: random;"
    "  body: choice(room 4, null 1); }"
    "room { size: random(60%, 100%), random(60%, 100%); pillars: choice(none, grid);"
    "  shape: choice(plain, ell, cross, octagon, round, cave); }"
    "vault { display: stamp; pattern: \"#####\", \"#.o.#\", \"#...+\", \"#####\"; }";

static void test_mixed_displays_are_valid(void **) {
    char settings[128];
    for (int i = 0; i < 8; i++) {
        snprintf(settings, sizeof settings, "walls=%s connect=%s %s", i & 1 ? "thin" : "thick",
                 i & 2 ? "maze" : "passages", i & 4 ? "loops=3 roads=2" : "loops=0");
        assert_valid_maps(mixed_recipe, settings, 0, test_scale_iterations(12));
    }
}

/* Prefabs with several rooms among simple rooms, whose reserved capacity they could use up. */
static const char prefab_recipe[] =
    ":root { --walls: thick; }"
    "a { display: level; size: 90x60; walls: var(--walls); levels: 2; locks: 3; body: b; }"
    "b { display: bsp-tree; iterations-count: 5; ratio: 0.5; axis: longer;"
    "  body: choice(room 6, cells 3, closet 1, lobby 1); }"
    "cells { display: stamp; pattern: \"..#..#..\", \"..+..+..\", \"..#..#..\"; }"
    "lobby { display: stamp; pattern: \"####\", \"+..s\", \"#..#\", \"####\"; }"
    "closet { display: stamp; pattern: \"####\", \"#..s\", \"#..#\", \"####\"; }";

static void test_multi_room_prefabs_hide_no_stairs(void **) {
    assert_valid_maps(prefab_recipe, "", 0, test_scale_iterations(60));
    assert_valid_maps(prefab_recipe, "walls=thin", 0, test_scale_iterations(30));
}

/* Returns whether `recipe` generates a map. */
static bool try_generate(const void *recipe, warren_error *error) {
    warren_map *map = warren_generate(recipe, "1", error);
    warren_map_free(map);
    return map != NULL;
}

static void test_prefab_secret_door_allocation_failure(void **) {
    test_allocation_tracker tracker = {.sample_size = (size_t)test_scale_iterations(300),
                                       .label = "prefabs"};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe =
        warren_recipe_compile(prefab_recipe, strlen(prefab_recipe), "a.css", &options, NULL);
    test_fail_each_allocation(&tracker, try_generate, recipe);
    warren_recipe_free(recipe);
}

static void test_overlapping_bodies_are_valid(void **) {
    assert_valid_maps(":root { --loops: 1; }"
                      "a { display: level; size: 50x40; loops: var(--loops); body: b, b; }"
                      "b { display: bsp-tree; iterations-count: 5; justify: random; body: room; }"
                      "room { size: 40%; }",
                      "loops=0", 0, test_scale_iterations(50));
}

static void test_short_recipes_are_valid(void **) {
    assert_valid_maps(
        "dungeon { display: level; walls: thick; size: 80x50; body: quarters;"
        "  connect: passages; loops: 2; doors: 70%; secret-doors: 10%; }"
        "quarters { display: bsp-tree; iterations-count: 6; min-width: 7; min-height: 6;"
        "  justify: random; body: choice(chamber 6, null 1); }"
        "chamber { display: room; width: random(50%, 90%); depth: random(50%, 90%); }",
        "", 0, test_scale_iterations(50));
    assert_valid_maps(
        "ruin { display: level; walls: thin; size: 60x40; body: districts; connect: maze; }"
        "districts { display: whirl; iterations-count: 2; center: forum;"
        "  body: choice(caves, labyrinth); }"
        "forum { display: room; }"
        "caves { display: growth; iterations-count: 4; body: room; }"
        "labyrinth { display: maze; }",
        "", 0, test_scale_iterations(20));
    assert_valid_maps("a { display: level; size: 9x7; levels: 2; }", "", 0, 20);
}

static void test_partial_level_can_be_written_after_any_pass(void **) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        warren_recipe *recipe =
            test_compile_recipe(recipes[recipe_index], "size=30x24 levels=2 highlight-loops=yes");
        warren_map *complete_map = test_generate_map(recipe, 1);
        char *expected = test_write_map(complete_map, "json", NULL);
        for (size_t pass_count = 0, is_done = false; !is_done; pass_count++) {
            warren_map *map = warren_generate_until(recipe, "1", pass_count, NULL);
            assert_non_null(map);
            char *text = test_write_map(map, "json", NULL);
            is_done = !warren_map_pass_at(complete_map, pass_count);
            assert_true(!is_done || strcmp(text, expected) == 0);
            free(text);
            warren_map_free(map);
        }
        free(expected);
        warren_map_free(complete_map);
        warren_recipe_free(recipe);
    }
}

/* Checks the tiles of each level of the dungeon with `settings`, which have `stair_count`. */
static void assert_valid_tiles(const char *settings, int stair_count, long seed) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "%s", settings);
    warren_map *map = test_generate_map(recipe, seed);
    for (size_t level = 0; level < warren_map_level_count(map); level++) {
        tile_grid grid = tile_grid_from_level(map, level, "%s, level %zu", settings, level + 1);
        grid.extra_flight_count = stair_count - 1;
        tile_grid_assert_invariants(&grid);
        free(grid.tiles);
    }
    warren_map_free(map);
    warren_recipe_free(recipe);
}

/* In each of these, stairs on a lower level arrive next to other floor. */
static void test_arriving_stairs_make_no_diagonal_contact(void **) {
    assert_valid_maps("dungeon", "loops=2 size=31x11 split=offgrid levels=2", 8005091, 1);
    assert_valid_tiles("size=66x11 symmetry=left-right split=bsp-tree levels=3 stairs=4", 4,
                       16000340);
    assert_valid_tiles(
        "size=10x11 symmetry=top-bottom split=grid secret-doors=76% levels=3 stairs=2", 2,
        408033614);
    assert_valid_tiles("size=15x13 symmetry=left-right split=grid loops=0 levels=2 stairs=4", 4,
                       464027421);
    assert_valid_tiles("size=9x12 symmetry=left-right split=growth levels=3 stairs=3", 3,
                       588802458);
    assert_valid_tiles("size=54x9 split=growth levels=3 stairs=4", 4, 448010816);
}

/* A corridor branches from the middle of a passage that is two cells wide and three long. */
static void test_secret_door_is_not_inside_a_wide_passage(void **) {
    assert_valid_tiles("size=58x12 symmetry=top-bottom split=voronoi secret-doors=70% locks=1", 1,
                       472038134);
}

/* In this fortress the free cells have no space for a last room of 3x3. */
static void test_crowded_level_gets_its_room_count(void **) {
    assert_valid_maps("dungeon", "rooms=16 split=bsp-tree levels=2", 288002404, 1);
}

static void test_invalid_size_reports_limit(void **) {
    assert_contains(test_expect_error("dungeon", "size=4x30").message,
                    "smallest that works is 5x5");
    assert_contains(test_expect_error("undercity", "size=0x3").message,
                    "smallest that works is 1x1");
    assert_contains(test_expect_error("undercity", "size=1x1 levels=2").message, "stairs down");
    assert_int_equal(test_expect_error("dungeon", "size=100000x100000").status, WARREN_ERROR_LIMIT);
    assert_int_equal(test_expect_error("dungeon", "size=4000x4000 levels=1000").status,
                     WARREN_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_default_levels_are_valid),
        cmocka_unit_test(test_small_sizes_are_valid),
        cmocka_unit_test(test_elongated_sizes_are_valid),
        cmocka_unit_test(test_splitters_are_valid_and_add_no_loops),
        cmocka_unit_test(test_stairs_align_between_levels),
        cmocka_unit_test(test_extreme_fractions_are_valid),
        cmocka_unit_test(test_mixed_displays_are_valid),
        cmocka_unit_test(test_multi_room_prefabs_hide_no_stairs),
        cmocka_unit_test(test_prefab_secret_door_allocation_failure),
        cmocka_unit_test(test_overlapping_bodies_are_valid),
        cmocka_unit_test(test_short_recipes_are_valid),
        cmocka_unit_test(test_partial_level_can_be_written_after_any_pass),
        cmocka_unit_test(test_arriving_stairs_make_no_diagonal_contact),
        cmocka_unit_test(test_secret_door_is_not_inside_a_wide_passage),
        cmocka_unit_test(test_crowded_level_gets_its_room_count),
        cmocka_unit_test(test_invalid_size_reports_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
