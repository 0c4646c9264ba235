/* The guarantees of worlds, checked on the text output of their levels. */
#include "maze/perfect.h"

#include <inttypes.h>

#include "support/formats.h"

constexpr int64_t MAX_WORLD_SIDE = (int64_t)1 << 60;

/* Returns the tiles of the window of `columns` by `rows` levels at `position`. */
static tile_grid generate_window_grid(const warren_recipe *recipe, warren_place position,
                                      int columns, int rows) {
    warren_error error;
    warren_map *map = warren_world_window(recipe, "1", position, columns, rows, &error);
    if (!map) {
        fail_msg("%s", error.message);
    }
    tile_grid grid = tile_grid_from_level(map, 0, "%dx%d at %" PRId64 ",%" PRId64, columns, rows,
                                          position.x, position.y);
    warren_map_free(map);
    return grid;
}

/* Returns the number of non-wall tiles on `side` of the border: 0 west, 1 north, 2 east or 3
 * south. */
static int count_side_gaps(const tile_grid *grid, int side) {
    int gap_count = 0;
    for (int i = 0; i < (side % 2 ? grid->width : grid->height); i++) {
        gap_count += side % 2 ? tile_grid_is_floor(grid, i, side / 2 * (grid->height - 1))
                              : tile_grid_is_floor(grid, side / 2 * (grid->width - 1), i);
    }
    return gap_count;
}

/* Asserts that the level is connected, and that its passages reach each other without a secret
 * door. */
static void assert_passages_connected(const tile_grid *grid) {
    tile_grid_assert_connected(grid);
    int *distances = NULL;
    for (int tile = 0; grid->tiles[tile]; tile++) {
        int x = tile % grid->width;
        int y = tile / grid->width;
        if (grid->tiles[tile] != '#' &&
            (x % (grid->width - 1) == 0 || y % (grid->height - 1) == 0)) {
            distances = distances ? distances : tile_grid_compute_distances(grid, tile, "#s");
            tile_grid_assert(grid, grid->tiles[tile] == '.' && distances[tile] >= 0);
        }
    }
    tile_grid_assert(grid, distances != NULL);
    free(distances);
}

/* Asserts that each level of a `side` by `side` window, generated alone, equals its part of the
 * window, including the borders that it shares. */
static void assert_window_matches_levels(const warren_recipe *recipe, warren_place position,
                                         int side) {
    tile_grid window = generate_window_grid(recipe, position, side, side);
    for (int i = 0; i < side * side; i++) {
        tile_grid grid = generate_window_grid(
            recipe, (warren_place){position.x + i % side, position.y + i / side}, 1, 1);
        assert_passages_connected(&grid);
        /* Thin levels share the tiles of their borders, and thick ones do not. */
        int left = i % side * (window.width - grid.width) / (side - 1);
        int top = i / side * (window.height - grid.height) / (side - 1);
        for (ptrdiff_t y = 0; y < grid.height; y++) {
            const char *window_row = window.tiles + (top + y) * window.width + left;
            tile_grid_assert(&grid,
                             !memcmp(grid.tiles + y * grid.width, window_row, (size_t)grid.width));
        }
        free(grid.tiles);
    }
    free(window.tiles);
}

static void test_small_world_is_connected_and_enclosed(void **) {
    static const int configurations[][3] = {{2, 1, 2}, {2, 3, 8}, {3, 2, 9}, {5, 1, 5}};
    for (int seed = 0; seed < test_scale_iterations(40); seed++) {
        const int *configuration = configurations[seed % 4];
        bool is_thick = seed / 4 % 2;
        int min_side = is_thick ? 5 : 3;
        warren_map *map = test_compile_and_generate(
            "world", seed,
            "span=%d tiers=%d at=-%d window=%d size=%dx%d walls=%s secret-doors=60%%",
            configuration[0], configuration[1], configuration[2], 2 * configuration[2],
            min_side + seed % 19, min_side + seed * 7 % 15, is_thick ? "thick" : "thin");
        tile_grid grid = tile_grid_from_level(map, 0, "seed %d", seed);
        tile_grid_assert_connected(&grid);
        tile_grid_assert(&grid, tile_grid_count_border_gaps(&grid) == 0 &&
                                    tile_grid_count_cycles(&grid) > 0);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_adjacent_levels_share_borders(void **) {
    warren_recipe *recipe =
        test_compile_recipe("world", "span=4 tiers=30 size=20x15 secret-doors=100%%");
    assert_window_matches_levels(recipe, (warren_place){0, 0}, 6);
    assert_window_matches_levels(recipe, (warren_place){MAX_WORLD_SIDE - 6, MAX_WORLD_SIDE - 6}, 6);
    for (int shift = 2; shift < 60; shift += 4) {
        assert_window_matches_levels(
            recipe, (warren_place){((int64_t)1 << shift) - 2, (MAX_WORLD_SIDE >> shift) - 2}, 4);
    }
    warren_recipe_free(recipe);
    recipe = test_compile_recipe("world", "span=3 tiers=2 size=12x9");
    assert_window_matches_levels(recipe, (warren_place){-9, -4}, 12);
    warren_recipe_free(recipe);
    recipe = test_compile_recipe("world", "tiers=30 walls=thick size=24x17 secret-doors=100%%");
    assert_window_matches_levels(recipe, (warren_place){-6, -6}, 12);
    assert_window_matches_levels(recipe, (warren_place){-MAX_WORLD_SIDE, -MAX_WORLD_SIDE}, 4);
    warren_recipe_free(recipe);
}

/* Stores in `exits` those of the level at `position`, and returns their number. Asserts that they
 * are the gaps in its border, and that each leaves the space of its cell. */
static size_t list_world_exits(const warren_recipe *recipe, warren_place position,
                               warren_world_exit exits[4]) {
    warren_map *map = warren_world_level(recipe, "1", position, NULL);
    warren_graph *graph = warren_graph_create(map, warren_map_level_at(map, 0), NULL);
    tile_grid grid = tile_grid_from_level(map, 0, "exits");
    size_t count = 0;
    for (; count < 4 && warren_graph_world_exit_at(graph, count, &exits[count]); count++) {
        assert_int_equal(count_side_gaps(&grid, (int)exits[count].heading), 1);
        assert_int_equal(exits[count].space, warren_graph_space_of(graph, exits[count].cell));
        assert_int_not_equal(exits[count].space, WARREN_NONE);
    }
    assert_int_equal(count, tile_grid_count_border_gaps(&grid));
    free(grid.tiles);
    warren_graph_free(graph);
    warren_map_free(map);
    return count;
}

static void test_each_world_exit_has_reverse_exit(void **) {
    for (int i = 0; i < 72; i++) {
        warren_recipe *recipe =
            test_compile_recipe("world", "size=15x12 walls=%s", i < 36 ? "thick" : "thin");
        warren_place position = {i % 6 - 3, i / 6 % 6 - 3};
        warren_world_exit exits[4];
        warren_world_exit others[4];
        for (size_t j = list_world_exits(recipe, position, exits); j-- > 0;) {
            int match_count = 0;
            for (size_t k = list_world_exits(recipe, exits[j].neighbor, others); k-- > 0;) {
                match_count += others[k].heading == (exits[j].heading + 2) % 4 &&
                               !memcmp(&others[k].neighbor, &position, sizeof position) &&
                               !memcmp(&others[k].cell, &exits[j].arrival, sizeof(warren_cell));
            }
            assert_int_equal(match_count, 1);
        }
        warren_recipe_free(recipe);
    }
}

static void test_recipe_and_api_generate_same_level(void **) {
    warren_place position = {MAX_WORLD_SIDE - 1, 9007199254740993};
    warren_recipe *recipe =
        test_compile_recipe("world", "tiers=30 at=%" PRId64 ",%" PRId64, position.x, position.y);
    warren_map *map = test_generate_map(recipe, 1);
    tile_grid grid = tile_grid_from_level(map, 0, "by the recipe");
    tile_grid same = generate_window_grid(recipe, position, 1, 1);
    tile_grid other =
        generate_window_grid(recipe, (warren_place){position.x, position.y - 1}, 1, 1);
    assert_true(warren_map_world_part(map)->at.y == position.y);
    assert_string_equal(grid.tiles, same.tiles);
    assert_string_not_equal(grid.tiles, other.tiles);
    free(grid.tiles);
    free(same.tiles);
    free(other.tiles);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

static void test_rooms_are_numbered_per_level(void **) {
    warren_map *map = test_compile_and_generate("world", 3, "window=3x2 size=30x20");
    uint32_t counts[2][3] = {{0}};
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, warren_map_level_at(map, 0), i, &room); i++) {
        warren_region region;
        assert_true(warren_region_get(map, room.region, &region));
        assert_true(region.box.left <= room.bounds.left && region.box.top <= room.bounds.top &&
                    region.box.right >= room.bounds.right);
        assert_int_equal(room.number,
                         ++counts[(int)room.bounds.top / 20][(int)room.bounds.left / 30]);
    }
    assert_true(counts[0][0] > 0 && counts[1][2] > 0);
    warren_map_free(map);
}

/* Follows the route from `position` to `to`, and asserts that it takes at most `max_steps` and that
 * each step has a passage. */
static void assert_route_arrives(const warren_recipe *recipe, warren_place position,
                                 warren_place to, int max_steps) {
    while (position.x != to.x || position.y != to.y) {
        warren_place next = position;
        assert_true(max_steps-- > 0 && warren_world_route(recipe, "1", position, to, &next, NULL));
        assert_true(llabs(next.x - position.x) + llabs(next.y - position.y) == 1);
        tile_grid grid = generate_window_grid(recipe, position, 1, 1);
        tile_grid_assert(&grid, count_side_gaps(&grid, (next.x == position.x) +
                                                           2 * (next.x + next.y >
                                                                position.x + position.y)) == 1);
        free(grid.tiles);
        position = next;
    }
}

static void test_route_reaches_goal_through_passages(void **) {
    warren_recipe *recipe = test_compile_recipe("world", "span=3 tiers=3 size=3x3");
    for (int i = 0; i < 40; i++) {
        assert_route_arrives(recipe, (warren_place){i * 5 % 54 - 27, i * 11 % 54 - 27},
                             (warren_place){i * 13 % 54 - 27, 26 - i * 7 % 54}, 3 * 27 * 27);
    }
    warren_recipe_free(recipe);
}

/* One passage crosses a border that is 2^59 levels long. Each tier's overview shows which half
 * contains it. */
static void test_overviews_locate_passage_between_largest_blocks(void **) {
    warren_recipe *recipe =
        test_compile_recipe("world", "span=2 tiers=60 size=9x9 outer-loops=100%%");
    warren_place position = {MAX_WORLD_SIDE / 2, 0};
    for (int32_t tier = 2; tier <= 60; tier++) {
        warren_map *map = warren_world_overview(recipe, "1", position, tier, NULL);
        tile_grid grid = tile_grid_from_level(map, 0, "tier %d", (int)tier);
        tile_grid_assert(&grid, count_side_gaps(&grid, 0) == 1);
        position.y += tile_grid_is_floor(&grid, 0, 3) * (MAX_WORLD_SIDE >> tier);
        free(grid.tiles);
        warren_map_free(map);
    }
    warren_place west = {position.x - 1, position.y};
    assert_window_matches_levels(recipe, west, 2);
    assert_route_arrives(recipe, west, position, 1);
    assert_route_arrives(recipe, position, west, 1);
    warren_recipe_free(recipe);
}

static void test_last_tier_overview_shows_level_passages(void **) {
    warren_recipe *recipe = test_compile_recipe("world", "span=5 tiers=4 size=3x3");
    warren_map *map = warren_world_overview(recipe, "1", (warren_place){127, 253}, 4, NULL);
    tile_grid overview = tile_grid_from_level(map, 0, "the overview");
    tile_grid_assert(&overview, tile_grid_get_tile(&overview, 5, 7) == '<' &&
                                    tile_grid_count_cycles(&overview) > 0);
    for (int i = 0; i < 25; i++) {
        tile_grid grid =
            generate_window_grid(recipe, (warren_place){125 + i % 5, 250 + i / 5}, 1, 1);
        for (int side = 0; side < 4; side++) {
            int step = side < 2 ? -1 : 1;
            int x = i % 5 * 2 + 1 + (side % 2 ? 0 : step);
            int y = i / 5 * 2 + 1 + (side % 2 ? step : 0);
            tile_grid_assert(&overview,
                             count_side_gaps(&grid, side) == tile_grid_is_floor(&overview, x, y));
        }
        free(grid.tiles);
    }
    free(overview.tiles);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

static void test_saved_world_keeps_position(void **) {
    static const char *const views[] = {"window=2x1", "overview=29", "to=5,5"};
    for (size_t i = 0; i < WR_COUNT_OF(views); i++) {
        warren_map *map =
            test_compile_and_generate("world", 1, "tiers=30 at=-9007199254740993,77 %s", views[i]);
        warren_map *loaded = test_round_trip_map(map, WARREN_VIEW_GM);
        assert_true(warren_map_world_part(loaded)->world.side == MAX_WORLD_SIDE);
        assert_true(warren_map_world_part(loaded)->at.x == warren_map_world_part(map)->at.x);
        warren_map_free(loaded);
        warren_map_free(map);
    }
}

static void test_world_rejects_invalid_requests(void **) {
    assert_contains(test_expect_error("world", "tiers=2 at=16,0").message, "from -16 to 15");
    assert_contains(test_expect_error("world", "tiers=2 to=3,16").message, "3,16 is outside");
    assert_contains(test_expect_error("world", "tiers=2 at=15,0 window=2x1").message,
                    "reaches outside");
    assert_contains(test_expect_error("world", "tiers=2 overview=3").message, "from 1 to 2; got 3");
    assert_contains(test_expect_error("world", "tiers=31").message, "allows 30 'tiers'");
    assert_contains(test_expect_error("world", "size=2x4").message, "at least 3x3; got 2x4");
    assert_int_equal(test_expect_error("world", "window=1000").status, WARREN_ERROR_LIMIT);
    assert_contains(test_expect_error("a { display: world; size: 9; }", "").message,
                    "display: level");
    assert_contains(test_expect_error("a { display: world; size: 9; window: 6; body: b; }"
                                      "b { display: level; walls: choice(thick, thin); }",
                                      "")
                        .message,
                    "the same 'walls'");
    const char *sketched = ":root { --from: none; } a { display: world; size: 9; body: level; }"
                           "level { walls: thin; from: var(--from); }";
    assert_contains(
        test_expect_error(sketched, "from=%s", test_create_file("a.txt", "???\n")).message,
        "sketch");

    warren_recipe *recipe = test_compile_recipe("world", "");
    warren_recipe *maze = test_compile_recipe("maze", "");
    warren_error error;
    warren_place position = {0, 0};
    assert_null(warren_world_level(recipe, "1", (warren_place){INT64_MIN, 0}, &error));
    assert_contains(error.message, "outside the world");
    assert_null(warren_world_overview(recipe, "1", position, 0, &error));
    assert_null(warren_world_window(recipe, "1", position, 0, 1, &error));
    assert_false(
        warren_world_route(recipe, "1", position, (warren_place){0, INT64_MAX}, &position, NULL));
    assert_null(warren_world_level(maze, "1", position, &error));
    assert_contains(error.message, "not a world");
    warren_recipe_free(recipe);
    warren_recipe_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_small_world_is_connected_and_enclosed),
        cmocka_unit_test(test_adjacent_levels_share_borders),
        cmocka_unit_test(test_each_world_exit_has_reverse_exit),
        cmocka_unit_test(test_recipe_and_api_generate_same_level),
        cmocka_unit_test(test_rooms_are_numbered_per_level),
        cmocka_unit_test(test_route_reaches_goal_through_passages),
        cmocka_unit_test(test_overviews_locate_passage_between_largest_blocks),
        cmocka_unit_test(test_last_tier_overview_shows_level_passages),
        cmocka_unit_test(test_saved_world_keeps_position),
        cmocka_unit_test(test_world_rejects_invalid_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
