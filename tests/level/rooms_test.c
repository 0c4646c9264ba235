/* Rooms, their numbers and names, locks and keys, and the room graph, through the public API. */
#include <limits.h>

#include "support/tile_grid.h"

static const char *const recipes[] = {"dungeon", "undercity"};

typedef void level_check(const warren_map *map, const warren_level *level, tile_grid *grid);

/* Calls `check` on the first level of each built-in recipe with `settings`, for `seed_count` seeds.
 */
static void check_builtin_levels(const char *settings, long seed_count, level_check *check) {
    for (size_t recipe_index = 0; recipe_index < 2; recipe_index++) {
        warren_recipe *recipe = test_compile_recipe(recipes[recipe_index], "%s", settings);
        for (long seed = 0; seed < test_scale_iterations(seed_count); seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            tile_grid grid = tile_grid_from_level(map, 0, "%s %s, seed %ld", recipes[recipe_index],
                                                  settings, seed);
            check(map, warren_map_level_at(map, 0), &grid);
            free(grid.tiles);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

/* Returns the index in `grid` of the tile that shows `door`. */
static int get_door_tile_index(const tile_grid *grid, const warren_level *level, warren_door door) {
    int edge_offset = door.side == WARREN_WEST ? 1 : grid->width;
    return tile_grid_get_cell_index(grid, level, door.cell) -
           (warren_level_describe(level).is_thick ? 0 : edge_offset);
}

/* Asserts that the tiles and doors in the API match those of the text output. */
static void check_tiles(const warren_map *map, const warren_level *level, tile_grid *grid) {
    warren_level_info info = warren_level_describe(level);
    tile_grid_assert(grid, info.columns == grid->width && info.rows == grid->height);
    uint8_t *tiles = malloc(strlen(grid->tiles));
    tile_grid_assert(grid, warren_level_tiles(map, level, tiles, NULL) &&
                               !memcmp(tiles, grid->tiles, strlen(grid->tiles)));
    free(tiles);
    tile_grid_assert(grid, (int)info.door_count == tile_grid_count_tiles(grid, "+s"));
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        int tile = get_door_tile_index(grid, level, door);
        tile_grid_assert(grid, grid->tiles[tile] == (door.kind == WARREN_DOOR_SECRET ? 's' : '+'));
        tile_grid_assert(grid,
                         grid->tiles[tile - (door.side == WARREN_WEST ? grid->width : 1)] == '#');
        tile_grid_assert(grid, warren_level_can_step(level, door.cell, door.side));
    }
    tile_grid_assert(
        grid, !warren_level_can_step(level, (warren_cell){INT32_MAX, INT32_MIN}, WARREN_EAST));
}

static void test_api_matches_text_output(void **) {
    check_builtin_levels("", 10, check_tiles);
}

/* Asserts that room numbers increase with distance from the stairs up, as the graph reports it. */
static void check_numbers(const warren_map *map, const warren_level *level, tile_grid *grid) {
    int *distances = tile_grid_compute_distances(grid, tile_grid_find_tile(grid, '<'), "#");
    int tiles_per_step = warren_level_describe(level).is_thick ? 1 : 2;
    warren_graph *graph = warren_graph_create(map, level, NULL);
    int previous = 0;
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        int min_distance = INT_MAX;
        for (warren_cell cell = {0, (int)room.bounds.top}; cell.y < room.bounds.bottom; cell.y++) {
            for (cell.x = (int)room.bounds.left; cell.x < room.bounds.right; cell.x++) {
                if (warren_level_room_has_cell(level, i, cell)) {
                    int distance = distances[tile_grid_get_cell_index(grid, level, cell)];
                    tile_grid_assert(grid,
                                     distance >= 0 && warren_graph_space_of(graph, cell) == i);
                    min_distance = distance < min_distance ? distance : min_distance;
                }
            }
        }
        warren_space space;
        tile_grid_assert(grid, room.number == i + 1 && min_distance >= previous);
        tile_grid_assert(grid, warren_graph_space_at(graph, i, &space) &&
                                   (int)space.distance * tiles_per_step == min_distance);
        previous = min_distance;
    }
    warren_graph_free(graph);
    free(distances);
}

static void test_room_numbers_follow_entrance_distance(void **) {
    check_builtin_levels("", 60, check_numbers);
}

/* Asserts that every room has a name and a note that no other room has. */
static void check_names(const warren_map *map, const warren_level *level, tile_grid *grid) {
    warren_room a;
    warren_room b;
    for (size_t i = 0; warren_level_room_at(map, level, i, &a); i++) {
        tile_grid_assert(grid, a.name && a.note);
        for (size_t j = 0; j < i && warren_level_room_at(map, level, j, &b); j++) {
            assert_string_not_equal(a.name, b.name);
            assert_string_not_equal(a.note, b.note);
        }
    }
}

static void test_default_names_and_notes_are_unique(void **) {
    check_builtin_levels("", 40, check_names);
}

/* Returns how many of 256 rooms, whose notes come from choice(`choice`), have the note `note`. */
static int count_notes(const char *choice, char note) {
    char recipe[512];
    snprintf(recipe, sizeof recipe,
             "a { display: level; size: 101x101; body: b; }"
             "b { display: bsp-tree; iterations-count: 9; ratio: 0.5; axis: longer; body: room; }"
             "room { note: choice(%s); }",
             choice);
    warren_map *map = test_compile_and_generate(recipe, 1, "");
    int count = 0;
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, warren_map_level_at(map, 0), i, &room); i++) {
        count += room.note[0] == note;
    }
    warren_map_free(map);
    return count;
}

static void test_unweighted_choice_samples_without_replacement(void **) {
    assert_int_equal(count_notes("\"a\", \"b\", \"c\", \"d\"", 'c'), 256 / 4);
    assert_in_range(count_notes("\"a\" 1, \"b\" 9", 'a'), 10, 45);
}

static void test_shuffle_bag_persists_across_levels(void **) {
    for (long seed = 0; seed < test_scale_iterations(50); seed++) {
        warren_map *map = test_compile_and_generate(
            "a { display: level; walls: thin; size: 16x12; levels: 5; body: b }"
            "b { display: grid; columns: 2; rows: 2; empty-chance: 0; passage-chance: 0;"
            "merge-chance: 0; body: room } room { name: choice('a', 'b', 'c', 'd', 'e', "
            "'f', 'g', 'h', 'i') }",
            seed, "");
        unsigned earlier_names = 0;
        for (size_t level = 0; level < 5; level++) {
            unsigned level_names = 0;
            warren_room room;
            for (size_t i = 0; i < 4; i++) {
                assert_true(warren_level_room_at(map, warren_map_level_at(map, level), i, &room));
                unsigned name = 1U << (room.name[0] - 'a');
                assert_false(level_names & name || (level < 2 && earlier_names & name));
                level_names |= name;
            }
            earlier_names |= level_names;
        }
        warren_map_free(map);
    }
}

/* Asserts that repeatedly collecting the reachable keys opens every lock, without secret doors. */
static void check_keys(const warren_map *, const warren_level *level, tile_grid *grid) {
    int lock_tiles[64] = {0};
    int locked_count = 0;
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        if (door.kind == WARREN_DOOR_LOCKED) {
            tile_grid_assert(grid, door.lock >= 1 && door.lock <= 6 && !lock_tiles[door.lock]);
            lock_tiles[door.lock] = get_door_tile_index(grid, level, door);
            grid->tiles[lock_tiles[door.lock]] = 'L';
            locked_count++;
        }
    }

    for (int previous_count = -1; previous_count != locked_count;) {
        previous_count = locked_count;
        int *distances = tile_grid_compute_distances(grid, tile_grid_find_tile(grid, '<'), "#sL");
        warren_feature key;
        for (size_t i = 0; warren_level_feature_at(level, i, &key); i++) {
            if (key.kind == WARREN_KEY &&
                distances[tile_grid_get_cell_index(grid, level, key.cell)] >= 0 &&
                grid->tiles[lock_tiles[key.lock]] == 'L') {
                grid->tiles[lock_tiles[key.lock]] = '+';
                locked_count--;
            }
        }
        free(distances);
    }
    tile_grid_assert(grid, locked_count == 0);
}

static void test_keys_are_reachable_before_their_locks(void **) {
    check_builtin_levels("locks=6 secret-doors=50% doors=100% loops=3", 150, check_keys);
    check_builtin_levels("locks=6 size=20x16", 200, check_keys);
    check_builtin_levels("locks=6 size=250x200", 2, check_keys);
    for (long seed = 0; seed < 10; seed++) {
        warren_map *map = test_compile_and_generate("dungeon", seed, "theme=none locks=3 loops=0");
        int key_count = 0;
        warren_feature feature;
        for (size_t i = 0; warren_level_feature_at(warren_map_level_at(map, 0), i, &feature); i++) {
            key_count += feature.kind == WARREN_KEY;
        }
        assert_int_equal(key_count, 3);
        warren_map_free(map);
    }
}

/* Returns whether the key of the locked `door` is in a room that has that door in its wall. */
static bool is_key_beside_lock(const warren_level *level, warren_door door) {
    warren_feature key;
    for (size_t i = 0; warren_level_feature_at(level, i, &key) && key.lock != door.lock; i++) {
    }
    bool is_beside = false;
    for (size_t room = 0; room < warren_level_describe(level).room_count; room++) {
        for (int side = 0; side < 4 && warren_level_room_has_cell(level, room, key.cell); side++) {
            warren_cell cell = {door.cell.x + (side == 0) - (side == 1),
                                door.cell.y + (side == 2) - (side == 3)};
            is_beside |= warren_level_room_has_cell(level, room, cell);
        }
    }
    return is_beside;
}

static void test_keys_are_seldom_beside_their_locks(void **) {
    warren_recipe *recipe = test_compile_recipe("dungeon", "theme=prison");
    int lock_count = 0, beside_count = 0;
    for (long seed = 0; seed < test_scale_iterations(60); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const warren_level *level = warren_map_level_at(map, 0);
        warren_door door;
        for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
            lock_count += door.lock > 0;
            beside_count += door.lock > 0 && is_key_beside_lock(level, door);
        }
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
    assert_true(lock_count > 60 && 50 * beside_count < lock_count);
}

/* Returns whether removing room `index` disconnects the remaining floor. */
static bool is_articulation_room(const warren_level *level, const warren_graph *graph, size_t index,
                                 tile_grid grid) {
    warren_level_info info = warren_level_describe(level);
    grid.tiles = strdup(grid.tiles);
    for (warren_cell cell = {0, 0}; cell.y < info.height; cell.y++) {
        for (cell.x = 0; cell.x < info.width; cell.x++) {
            int radius = info.is_thick ? 0 : 1;
            for (int i = 0; warren_graph_space_of(graph, cell) == index && i < 9; i++) {
                grid.tiles[tile_grid_get_cell_index(&grid, level, cell) +
                           radius * (i % 3 - 1 + (i / 3 - 1) * grid.width)] = '#';
            }
        }
    }
    int first = (int)strcspn(grid.tiles, ".<>");
    bool is_choke = grid.tiles[first] && tile_grid_count_reachable(&grid, first, "#") <
                                             tile_grid_count_tiles(&grid, ".+s<>");
    free(grid.tiles);
    return is_choke;
}

/* Asserts that the graph has both exits of every door, and the choke points that a flood fill
 * finds. */
static void check_graph(const warren_map *map, const warren_level *level, tile_grid *grid) {
    warren_graph *graph = warren_graph_create(map, level, NULL);
    size_t door_exit_count = 0;
    warren_space space;
    warren_exit exit;
    warren_door door;
    for (size_t i = 0; warren_graph_space_at(graph, i, &space); i++) {
        tile_grid_assert(grid, !space.is_room ||
                                   space.is_choke == is_articulation_room(level, graph, i, *grid));
        for (size_t j = 0; warren_graph_exit_at(graph, i, j, &exit); j++) {
            warren_cell next = {
                exit.cell.x + (exit.heading == WARREN_EAST) - (exit.heading == WARREN_WEST),
                exit.cell.y + (exit.heading == WARREN_SOUTH) - (exit.heading == WARREN_NORTH)};
            tile_grid_assert(grid, warren_graph_space_of(graph, exit.cell) == i &&
                                       warren_graph_space_of(graph, next) == exit.to);
            if (warren_level_door_at(level, exit.door, &door)) {
                char *tile = &grid->tiles[get_door_tile_index(grid, level, door)];
                char original = *tile;
                *tile = '#';
                tile_grid_assert(grid,
                                 exit.is_choke == (tile_grid_count_reachable(
                                                       grid, tile_grid_find_tile(grid, '<'), "#") <
                                                   tile_grid_count_tiles(grid, ".+s<>")));
                *tile = original;
                door_exit_count++;
            }
        }
    }
    tile_grid_assert(grid, door_exit_count == 2 * warren_level_describe(level).door_count);
    warren_graph_free(graph);
}

static void test_graph_has_all_doors_and_choke_points(void **) {
    check_builtin_levels("size=36x28 loops=3", 12, check_graph);
}

static void check_no_doors(const warren_map *, const warren_level *, tile_grid *grid) {
    tile_grid_assert(grid, tile_grid_count_tiles(grid, "+s") == 0);
}

static void test_doors_can_be_disabled(void **) {
    check_builtin_levels("doors=0 secret-doors=0", 30, check_no_doors);
}

static void test_rooms_cover_requested_fraction(void **) {
    for (int percent = 10; percent <= 50; percent += 20) {
        warren_map *map =
            test_compile_and_generate("undercity", percent, "size=60x60 room-share=%d%%", percent);
        warren_graph *graph = warren_graph_create(map, warren_map_level_at(map, 0), NULL);
        uint32_t cells = 0;
        warren_space space;
        for (size_t i = 0; warren_graph_space_at(graph, i, &space) && space.is_room; i++) {
            cells += space.area;
        }
        assert_in_range(cells, 36 * (percent - 1), 36 * percent);
        warren_graph_free(graph);
        warren_map_free(map);
    }
}

static const char single_room_recipe[] =
    "a { display: level; size: 9x9; stairs: no; body: room; } room { %s; }";

/* Asserts that a single room with `declarations` has `expected_rows` from the second row on, and
 * `pillar_count` features. */
static void assert_room_tiles(const char *declarations, const char *expected_rows,
                              size_t pillar_count) {
    char recipe[256];
    snprintf(recipe, sizeof recipe, single_room_recipe, declarations);
    warren_map *map = test_compile_and_generate(recipe, 1, "");
    tile_grid grid = tile_grid_from_level(map, 0, "%s", declarations);
    tile_grid_assert(&grid,
                     strncmp(grid.tiles + grid.width, expected_rows, strlen(expected_rows)) == 0);
    assert_int_equal(warren_level_describe(warren_map_level_at(map, 0)).feature_count,
                     pillar_count);
    free(grid.tiles);
    warren_map_free(map);
}

static void test_shapes_and_prefabs_match_expected_tiles(void **) {
    assert_room_tiles("pillars: grid", "#.......##.......#", 9);
    assert_room_tiles("pillars: ring", "#.......##.......#", 8);
    assert_room_tiles("pillars: rows", "#.......##.......#", 6);
    assert_room_tiles("shape: cross", "###...######...####.......#", 0);
    assert_room_tiles("shape: octagon", "###...#####.....###.......#", 0);
    assert_room_tiles("display: stamp; pattern: \"#.#\", \".o.\", \"#.#\"",
                      "######################.#######...###", 1);
    /* A prefab that does not fit becomes a rectangular room. */
    assert_room_tiles("display: stamp; pattern: \"......\"", "#.......##.......#", 0);
}

static void test_invalid_prefab_is_rejected(void **) {
    char recipe[256];
    snprintf(recipe, sizeof recipe, single_room_recipe, "display: stamp; pattern: \"#x#\"");
    assert_contains(test_expect_error(recipe, "").message, "row 1 of 'pattern' is invalid");
    snprintf(recipe, sizeof recipe, single_room_recipe, "display: stamp");
    assert_contains(test_expect_error(recipe, "").message, "needs a 'pattern'");
    snprintf(recipe, sizeof recipe, single_room_recipe,
             "display: stamp; pattern: \"###.\", \"#.#.\", \"###.\"");
    assert_contains(test_expect_error(recipe, "").message, "walls off");
    assert_contains(test_expect_error("a { display: ring; size: 9x9; }", "").message,
                    "display: level");
}

static void test_sealed_prefab_error_locates_the_tile(void **) {
    const char *path = test_create_file("nook.txt", "#####\n+..##\n###.#\n#####\n");
    const char *const walls[] = {"thick", "thin"};
    for (size_t i = 0; i < WR_COUNT_OF(walls); i++) {
        char recipe[1024];
        snprintf(recipe, sizeof recipe,
                 "a { display: level; walls: %s; size: 12; body: b; } b { display: stamp; from: "
                 "\"%s\"; }",
                 walls[i], path);
        warren_error error = test_expect_error(recipe, "");
        assert_contains(error.file, "nook.txt");
        assert_int_equal(error.line, 3);
        assert_int_equal(error.column, 4);
        assert_contains(error.message, "only at a corner do not connect");
    }
    warren_error error = test_expect_error(
        "a { display: level; size: 12; body: stamp; } stamp { pattern: '###.',\n'#.#.',\n'###.'; }",
        "");
    assert_int_equal(error.line, 2);
    assert_contains(error.message, "row 2, column 2; add a door");
}

static void test_body_without_rooms_is_rejected(void **) {
    const char *recipe = ":root { --body: room; } a { display: level; size: 30x20; body: b; }"
                         "b { display: bsp-tree; iterations-count: 12; body: var(--body); }";
    assert_contains(test_expect_error(recipe, "").message, "no room fits");
    assert_contains(test_expect_error(recipe, "body=rooom").message, "'rooom' carves nothing");
}

/* A positional selector disables uniform_rooms.c, and a `pillars` declaration room_batch.c. */
static void test_room_fast_paths_match_general_path(void **) {
    const char *recipe =
        ":root { --walls: thick; --justify: random; --padding: 0; --size: random(10%%, 120%%); }"
        "a { display: level; walls: var(--walls); size: 150x40; body: b; }"
        "b { display: bsp-tree; iterations-count: 12; min-width: 4; min-height: 4; body: room;"
        "  justify: var(--justify); padding: var(--padding); }"
        "room { width: var(--size); depth: random(60%%, 90%%); } %s";
    const char *const settings[] = {
        "",           "justify=center padding=1", "justify=stretch", "size=none padding=2",
        "walls=thin", "walls=thin size=none"};
    char fast_recipe[512];
    char general_recipe[512];
    snprintf(fast_recipe, sizeof fast_recipe, recipe, "");
    snprintf(general_recipe, sizeof general_recipe, recipe, "room:min-area(0) { pillars: none; }");
    for (long seed = 0; seed < test_scale_iterations(24); seed++) {
        warren_map *maps[] = {
            test_compile_and_generate(fast_recipe, seed, "%s", settings[seed % 6]),
            test_compile_and_generate(general_recipe, seed, "%s", settings[seed % 6])};
        tile_grid grids[] = {tile_grid_from_level(maps[0], 0, "fast, seed %ld", seed),
                             tile_grid_from_level(maps[1], 0, "general")};
        tile_grid_assert(&grids[0], strcmp(grids[0].tiles, grids[1].tiles) == 0);
        tile_grid_assert_invariants(&grids[0]);
        for (int i = 0; i < 2; i++) {
            free(grids[i].tiles);
            warren_map_free(maps[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_api_matches_text_output),
        cmocka_unit_test(test_room_numbers_follow_entrance_distance),
        cmocka_unit_test(test_default_names_and_notes_are_unique),
        cmocka_unit_test(test_unweighted_choice_samples_without_replacement),
        cmocka_unit_test(test_shuffle_bag_persists_across_levels),
        cmocka_unit_test(test_keys_are_seldom_beside_their_locks),
        cmocka_unit_test(test_keys_are_reachable_before_their_locks),
        cmocka_unit_test(test_graph_has_all_doors_and_choke_points),
        cmocka_unit_test(test_doors_can_be_disabled),
        cmocka_unit_test(test_rooms_cover_requested_fraction),
        cmocka_unit_test(test_shapes_and_prefabs_match_expected_tiles),
        cmocka_unit_test(test_room_fast_paths_match_general_path),
        cmocka_unit_test(test_invalid_prefab_is_rejected),
        cmocka_unit_test(test_sealed_prefab_error_locates_the_tile),
        cmocka_unit_test(test_body_without_rooms_is_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
