/* Rooms keep a fixed size, and their walls in a series. */
#include "support/tile_grid.h"

static const char *const wall_kinds[] = {"thick", "thin"};

/* Asserts that every room of `map` is a full rectangle of `width` by `depth`, where 0 stands for
 * any length, and returns their number. */
static size_t check_room_sizes(const warren_map *map, int width, int depth) {
    size_t count = 0;
    const warren_level *level = NULL;
    for (size_t index = 0; (level = warren_map_level_at(map, index)); index++) {
        warren_room room;
        for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++, count++) {
            tile_grid grid = tile_grid_from_level(map, index, "room %zu", i);
            tile_grid_assert(&grid,
                             (width == 0 || room.bounds.right - room.bounds.left == width) &&
                                 (depth == 0 || room.bounds.bottom - room.bounds.top == depth));
            for (warren_cell cell = {0, (int)room.bounds.top}; cell.y < room.bounds.bottom;
                 cell.y++) {
                for (cell.x = (int)room.bounds.left; cell.x < room.bounds.right; cell.x++) {
                    tile_grid_assert(&grid, warren_level_room_has_cell(level, i, cell));
                }
            }
            free(grid.tiles);
        }
    }
    return count;
}

static void test_fixed_size_is_kept_under_every_splitter(void **) {
    static const char *const extras[] = {"", "l { roads: 2; }", "l { levels: 3; }",
                                         "b { padding: 1; justify: random; }",
                                         "b { min-width: 6; min-height: 4; justify: end; }"};
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        for (long seed = 0; seed < test_scale_iterations(10); seed++) {
            char recipe[512];
            snprintf(recipe, sizeof recipe,
                     "l { display: level; walls: %s; size: 80x50; body: b; }"
                     "b { display: %s; iterations-count: 7; body: room; } room { size: 6, 4; } %s",
                     wall_kinds[seed % 2], splitter, extras[seed % 5]);
            warren_map *map = test_compile_and_generate(recipe, seed, "");
            assert_in_range(check_room_sizes(map, 6, 4), 4, 400);
            warren_map_free(map);
        }
    }
}

static void test_room_that_cannot_keep_its_size_is_an_error(void **) {
    static const char *const cases[][2] = {
        {"l { body: a; } a { size: 19, 5; }", "'a' needs 19x5 cells, but only 18x10"},
        {"l { body: bsp-tree; } bsp-tree { body: a; } a { size: 11; }", "'a' needs 11x11"},
        {"l { body: x-series; } x-series { body: a, a; } a { size: 9; }", "only 8x9"},
        {"l { body: x-series; } x-series { body: a, a; } a { size: 18, 9; }", "'a' needs 18x9"},
        {"l { body: a, a; } a { size: 9; }", "other floor"},
        {"l { body: a; } a { size: 1, 5; }", "at least 2x2"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char recipe[256];
        snprintf(recipe, sizeof recipe,
                 "l { display: level; size: 20x12; } a { display: room; }\n%s", cases[i][0]);
        warren_error error = test_expect_error(recipe, "");
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(error.line, 2);
    }
}

/* Asserts that no two rooms of the thick level of `map` touch, even at a corner. */
static void assert_rooms_are_apart(const warren_map *map, const tile_grid *grid) {
    const warren_level *level = warren_map_level_at(map, 0);
    warren_room a;
    warren_room b;
    for (size_t i = 0; warren_level_room_at(map, level, i, &a); i++) {
        for (size_t j = 0; j < i && warren_level_room_at(map, level, j, &b); j++) {
            tile_grid_assert(grid,
                             a.bounds.right < b.bounds.left || b.bounds.right < a.bounds.left ||
                                 a.bounds.bottom < b.bounds.top || b.bounds.bottom < a.bounds.top);
        }
    }
}

static void test_rooms_in_containers_keep_their_walls(void **) {
    static const struct {
        const char *rules;
        int width;
        size_t room_count;
    } cases[] = {
        {"a { display: x-series; body: room, room, room; }", 0, 3},
        {"a { display: y-series; body: room, room, room; } room { width: 7; }", 7, 3},
        {"a { display: x-series; body: room, room, room; } room { size: 12, 4; }", 12, 3},
        {"a { display: x-series; body: room, room; } room { width: 50%; }", 0, 2},
        {"a { display: x-filler; body: room; } room { width: 5; }", 5, 6},
        {"a { display: x-series; body: y-series, y-series; } y-series { body: room, room; } room { "
         "size: 5; }",
         5, 4},
        {"a { display: x-series; body: room, b; } b { display: bsp-tree; width: 28; axis: y; "
         "ratio: 0.5; leaf-count: 2; body: room; }",
         0, 3},
        {"a { display: square-fence; edge-size: 5; edge: room; corner: room; body: room; }", 0, 9},
        {"a { display: union; body: room, room; }", 0, 1},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        for (long seed = 0; seed < test_scale_iterations(4); seed++) {
            char recipe[512];
            snprintf(recipe, sizeof recipe,
                     "l { display: level; size: 40x18; doors: 100%%; body: a; } %s",
                     cases[i].rules);
            warren_map *map = test_compile_and_generate(recipe, seed, "");
            tile_grid grid = tile_grid_from_level(map, 0, "%s", cases[i].rules);
            tile_grid_assert(&grid,
                             check_room_sizes(map, cases[i].width, 0) == cases[i].room_count);
            assert_rooms_are_apart(map, &grid);
            tile_grid_assert_invariants(&grid);
            free(grid.tiles);
            warren_map_free(map);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_fixed_size_is_kept_under_every_splitter),
        cmocka_unit_test(test_room_that_cannot_keep_its_size_is_an_error),
        cmocka_unit_test(test_rooms_in_containers_keep_their_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
