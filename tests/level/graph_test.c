/* Tests levels with a `graph` against a flood fill of their text. */
#include "base/math.h"
#include "base/seed.h"
#include "support/allocator.h"
#include "support/graph_oracle.h"

static const char mixed_rooms[] =
    "a > * { shape: choice(plain 3, ell, cross, octagon, round, cave);"
    "  pillars: choice(none 3, rows, ring); }";

/* Compiles the text of test_format_graph_recipe. */
static warren_recipe *compile_graph(const test_graph *graph, const char *properties,
                                    const char *rules) {
    char *text = test_format_graph_recipe(graph, properties, rules);
    warren_recipe *recipe = test_compile_recipe(text, "");
    free(text);
    return recipe;
}

/* Generates the map of compile_graph for `seed`. */
static warren_map *generate_graph(const test_graph *graph, const char *properties,
                                  const char *rules, long seed) {
    warren_recipe *recipe = compile_graph(graph, properties, rules);
    warren_map *map = test_generate_map(recipe, seed);
    warren_recipe_free(recipe);
    return map;
}

/* Asserts that every level of `map` has exactly `graph`, and that its stairs are aligned. Returns
 * the number of corridor tiles. */
static int assert_levels(const warren_map *map, const test_graph *graph, long seed) {
    char label[64];
    snprintf(label, sizeof label, "%u rooms, seed %ld", graph->node_count, seed);
    int length = 0;
    int landing = -1;
    for (size_t i = 0; i < warren_map_level_count(map); i++) {
        room_grid rooms = room_grid_from_level(map, i, label);
        assert_int_equal(warren_level_describe(warren_map_level_at(map, i)).room_count,
                         graph->node_count);
        length += room_grid_assert_graph(&rooms, graph);
        int entrance = tile_grid_find_tile(&rooms.grid, '<');
        tile_grid_assert(&rooms.grid, tile_grid_count_tiles(&rooms.grid, "<") == 1);
        tile_grid_assert(&rooms.grid,
                         rooms.rooms[entrance] == 0 && (i == 0 || entrance == landing));
        landing = tile_grid_find_tile(&rooms.grid, '>');
        room_grid_free(&rooms);
    }
    return length;
}

static void test_small_graphs_of_every_family(void **) {
    for (long seed = 0; seed < test_scale_iterations(280); seed++) {
        wr_seed hash = wr_mix_bits((uint64_t)seed + 1);
        test_graph graph =
            test_make_planar_graph((test_graph_family)(seed % TEST_GRAPH_FAMILY_COUNT),
                                   1 + wr_random_index(hash, 20), (uint64_t)seed);
        char properties[96];
        snprintf(properties, sizeof properties, "walls: %s; levels: %d; doors: 70%%;",
                 hash & 1 ? "thin" : "thick", hash & 6 ? 1 : 3);
        warren_map *map = generate_graph(&graph, properties, hash & 8 ? mixed_rooms : "", seed);
        assert_levels(map, &graph, seed);
        warren_map_free(map);
    }
}

static void test_large_graphs_of_every_family(void **) {
    for (long seed = 0; seed < test_scale_iterations(TEST_GRAPH_FAMILY_COUNT); seed++) {
        test_graph_family family = (test_graph_family)(seed % TEST_GRAPH_FAMILY_COUNT);
        bool is_shortened = test_is_deeply_nested(family) && test_scale_iterations(1) == 1;
        test_graph graph = test_make_planar_graph(family, is_shortened ? 40 : 200, (uint64_t)seed);
        warren_map *map = generate_graph(&graph, seed % 3 == 0 ? "walls: thin;" : "", "", seed);
        assert_levels(map, &graph, seed);
        warren_map_free(map);
    }
}

static void test_common_graphs_are_compact(void **) {
    constexpr long SEED_COUNT = 30;
    double fill = 0;
    double length = 0;
    double aspect_ratio = 0;
    for (long seed = 0; seed < SEED_COUNT; seed++) {
        test_graph graph =
            test_make_planar_graph((test_graph_family)(seed % 3), 30, (uint64_t)seed);
        warren_map *map = generate_graph(&graph, "", "", seed);
        tile_grid grid = tile_grid_from_level(map, 0, "");
        length += assert_levels(map, &graph, seed) / (double)graph.edge_count / SEED_COUNT;
        fill += tile_grid_count_tiles(&grid, ".") / (double)(grid.width * grid.height) / SEED_COUNT;
        aspect_ratio += (double)grid.width / grid.height / SEED_COUNT;
        free(grid.tiles);
        warren_map_free(map);
    }
    assert_true(fill > 0.35);
    assert_true(length < 3.5);
    assert_true(aspect_ratio > 1.2 && aspect_ratio < 1.8);
}

static void test_seeds_give_different_layouts(void **) {
    test_graph graph = test_make_planar_graph(TEST_GRAPH_QUEST, 12, 0);
    warren_recipe *recipe = compile_graph(&graph, "size: 70x50;", "a > * { size: 5x5; }");
    char *texts[20];
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        warren_map *map = test_generate_map(recipe, (long)i);
        texts[i] = test_write_map(map, "text", NULL);
        for (size_t j = 0; j < i; j++) {
            assert_string_not_equal(texts[i], texts[j]);
        }
        warren_map_free(map);
    }
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        free(texts[i]);
    }
    warren_recipe_free(recipe);
}

/* Returns the room "r`index`" of the first level of `map`. */
static warren_room find_room(const warren_map *map, long index) {
    warren_room room = {};
    for (size_t i = 0; warren_level_room_at(map, warren_map_level_at(map, 0), i, &room) &&
                       strtol(room.element + 1, NULL, 10) != index;
         i++) {
    }
    return room;
}

/* Returns the number of tiles of `room` in `rooms`. */
static int count_room_tiles(const room_grid *rooms, int room) {
    int count = 0;
    for (int i = 0; i < rooms->grid.width * rooms->grid.height; i++) {
        count += rooms->rooms[i] == room;
    }
    return count;
}

static void test_rooms_keep_sizes_shapes_and_stamps(void **) {
    static const char rules[] =
        "r0 { size: 3x3; } r1 { size: 12x10; shape: octagon; } r2 { size: 2x9; }"
        "r3 { display: stamp; pattern: '#+#+#+#', '#.....#', '#.o#o.#', '#.....#', '#######'; }"
        "r4 { display: stamp; pattern: '?##.##?', '#.....#', '...#...', '#+###.#', '#.s...#',"
        "  '##.####'; }";
    test_graph graph = test_make_planar_graph(TEST_GRAPH_WHEEL, 9, 0);
    for (long seed = 0; seed < test_scale_iterations(40); seed++) {
        warren_map *map = generate_graph(&graph, seed % 4 == 3 ? "walls: thin;" : "", rules, seed);
        room_grid rooms = room_grid_from_level(map, 0, "fixed rooms");
        warren_box box = find_room(map, 1).bounds;
        assert_true(box.right - box.left == 12 && box.bottom - box.top == 10);
        room_grid_assert_graph(&rooms, &graph);
        static const int expected_areas[] = {9, 120 - 4 * 6, 18, 14, 20};
        for (int room = 0; seed % 4 != 3 && room < (int)WR_COUNT_OF(expected_areas); room++) {
            assert_int_equal(count_room_tiles(&rooms, room), expected_areas[room]);
        }
        room_grid_free(&rooms);
        warren_map_free(map);
    }
}

/* Returns the index of the tile of `door` of `level`. */
static int get_door_tile(const tile_grid *grid, const warren_level *level, warren_door door) {
    int step = door.side == WARREN_WEST ? 1 : grid->width;
    return tile_grid_get_cell_index(grid, level, door.cell) -
           (warren_level_describe(level).is_thick ? 0 : step);
}

/* Returns whether a tile of `room` can be reached from the entrance without crossing `walls`. */
static bool can_reach_room(const room_grid *rooms, int room, const char *walls) {
    const tile_grid *grid = &rooms->grid;
    int *distances = tile_grid_compute_distances(grid, tile_grid_find_tile(grid, '<'), walls);
    bool is_reached = false;
    for (int i = 0; i < grid->width * grid->height; i++) {
        is_reached |= rooms->rooms[i] == room && distances[i] >= 0;
    }
    free(distances);
    return is_reached;
}

/* Replaces the tile of each door of `level` that has `lock`, or any lock if that is 0. */
static void set_locked_doors(const tile_grid *grid, const warren_level *level, uint32_t lock,
                             char tile) {
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        if (door.kind == WARREN_DOOR_LOCKED && (lock == 0 || door.lock == lock)) {
            grid->tiles[get_door_tile(grid, level, door)] = tile;
        }
    }
}

/* Asserts that the locks of `level` open in the order of their numbers, and that each alone shuts
 * off a room of `key_rooms` whose key is where that array says. */
static void assert_locks(const room_grid *rooms, const warren_level *level, const int *key_rooms,
                         int room_count) {
    const tile_grid *grid = &rooms->grid;
    int key_locations[TEST_MAX_NODE_COUNT] = {};
    uint32_t lock_count = 0;
    warren_feature feature;
    for (size_t i = 0; warren_level_feature_at(level, i, &feature); i++) {
        if (feature.kind == WARREN_KEY) {
            key_locations[feature.lock] =
                rooms->rooms[tile_grid_get_cell_index(grid, level, feature.cell)];
            lock_count++;
        }
    }
    set_locked_doors(grid, level, 0, 'L');
    for (uint32_t lock = 1; lock <= lock_count; lock++) {
        tile_grid_assert(grid, can_reach_room(rooms, key_locations[lock], "#L"));
        set_locked_doors(grid, level, lock, '+');
    }
    uint32_t expected_count = 0;
    for (int room = 0; room < room_count; room++) {
        bool is_shut_off = key_rooms[room] < 0;
        for (uint32_t lock = 1; !is_shut_off && lock <= lock_count; lock++) {
            set_locked_doors(grid, level, lock, 'L');
            is_shut_off =
                key_locations[lock] == key_rooms[room] && !can_reach_room(rooms, room, "#L");
            set_locked_doors(grid, level, lock, '+');
        }
        tile_grid_assert(grid, is_shut_off);
        expected_count += key_rooms[room] >= 0;
    }
    assert_int_equal(lock_count, expected_count);
}

static void test_locks_and_secrets_guard_their_rooms(void **) {
    static const test_graph_family families[] = {TEST_GRAPH_QUEST, TEST_GRAPH_CYCLE,
                                                 TEST_GRAPH_GRID, TEST_GRAPH_TRIANGULATION};
    constexpr int ROOM_COUNT = 10;
    for (long seed = 0; seed < test_scale_iterations(120); seed++) {
        test_graph graph = test_make_planar_graph(families[seed % 4], ROOM_COUNT, (uint64_t)seed);
        char rules[1024] = "r9 { role: goal; }";
        int key_rooms[ROOM_COUNT] = {-1};
        bool is_secret[ROOM_COUNT] = {};
        for (int room = 1; room < ROOM_COUNT; room++) {
            /* Each room has an earlier neighbor, so a key in an earlier room can be reached. */
            wr_seed hash = wr_derive_seed((uint64_t)seed, (uint64_t)room);
            key_rooms[room] = hash % 3 == 0 ? (int)wr_random_index(hash, (uint32_t)room) : -1;
            is_secret[room] = (hash >> 8) % 4 == 0;
            char key[8] = "none";
            if (key_rooms[room] >= 0) {
                snprintf(key, sizeof key, "r%d", key_rooms[room]);
            }
            snprintf(rules + strlen(rules), sizeof rules - strlen(rules),
                     "r%d { key-in: %s; secret: %s; }", room, key, is_secret[room] ? "yes" : "no");
        }
        warren_map *map = generate_graph(
            &graph, seed / 4 % 2 ? "walls: thin; doors: 100%;" : "doors: 100%;", rules, seed);
        room_grid rooms = room_grid_from_level(map, 0, rules);
        room_grid_assert_graph(&rooms, &graph);
        assert_int_equal(rooms.rooms[tile_grid_find_tile(&rooms.grid, '>')], ROOM_COUNT - 1);
        assert_locks(&rooms, warren_map_level_at(map, 0), key_rooms, ROOM_COUNT);

        /* A room is visible exactly if a path without a secret room leads to it. */
        bool is_visible[ROOM_COUNT] = {true};
        for (uint32_t i = 0; i < 2 * ROOM_COUNT * graph.edge_count; i++) {
            const uint32_t *ends = graph.ends[i / 2 % graph.edge_count];
            is_visible[ends[i % 2]] |= is_visible[ends[!(i % 2)]] && !is_secret[ends[i % 2]];
        }
        for (int room = 0; room < ROOM_COUNT; room++) {
            tile_grid_assert(&rooms.grid, can_reach_room(&rooms, room, "#s") == is_visible[room]);
        }
        room_grid_free(&rooms);
        warren_map_free(map);
    }
}

static void test_suggested_size_works(void **) {
    for (long seed = 0; seed < test_scale_iterations(28); seed++) {
        test_graph graph = test_make_planar_graph(
            (test_graph_family)(seed % TEST_GRAPH_FAMILY_COUNT), 9, (uint64_t)seed);
        const char *format =
            seed % 3 == 0 ? "size: %dx%d; levels: 3;" : "size: %dx%d; walls: thin;";
        char properties[64];
        char seed_text[24];
        snprintf(properties, sizeof properties, format, seed % 2 ? 12 : 60, seed % 2 ? 12 : 3);
        snprintf(seed_text, sizeof seed_text, "%ld", seed);
        warren_recipe *recipe = compile_graph(&graph, properties, "");
        warren_error error;
        assert_null(warren_generate(recipe, seed_text, &error));
        assert_int_equal(error.status, WARREN_ERROR_IMPOSSIBLE);
        assert_contains(error.message, "a size that works is ");
        char *end = NULL;
        int width = (int)strtol(strstr(error.message, "works is ") + strlen("works is "), &end, 10);
        int height = (int)strtol(end + 1, NULL, 10);
        snprintf(properties, sizeof properties, format, width, height);
        warren_map *map = generate_graph(&graph, properties, "", seed);
        warren_level_info info = warren_level_describe(warren_map_level_at(map, 0));
        assert_true(info.width == width && info.height == height);
        assert_levels(map, &graph, seed);
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
}

static void test_levels_of_a_given_size_are_aligned(void **) {
    for (long seed = 0; seed < test_scale_iterations(20); seed++) {
        test_graph graph = test_make_planar_graph(TEST_GRAPH_QUEST, 10, (uint64_t)seed);
        warren_map *map = generate_graph(&graph, "size: 64x48; levels: 5;", "", seed);
        assert_levels(map, &graph, seed);
        warren_map_free(map);
    }
}

static void test_quest_fits_its_size_on_every_seed(void **) {
    warren_recipe *recipe = test_compile_recipe(
        "a { display: level; size: 64x44; doors: 100%; graph: 'r0 - r1 - r2 - r3 - r4', 'r1 - r5',"
        "  'r1 - r6 - r7 - r1', 'r6 - r8'; }"
        "r1 { size: 11x9; pillars: rows; } r3 { size: 13x11; shape: octagon; key-in: r7; }"
        "r4 { role: goal; } r8 { secret: yes; }",
        "");
    const test_graph graph = {
        9, 9, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {1, 5}, {1, 6}, {6, 7}, {7, 1}, {6, 8}}};
    for (long seed = 0; seed < test_scale_iterations(200); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        assert_levels(map, &graph, seed);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

/* Returns the tiles between the stairs up of `grid` and its nearest side. */
static int get_way_in_inset(const tile_grid *grid) {
    int x = tile_grid_find_tile(grid, '<') % grid->width;
    int y = tile_grid_find_tile(grid, '<') / grid->width;
    return WR_MIN(WR_MIN(x, grid->width - 1 - x), WR_MIN(y, grid->height - 1 - y));
}

static void test_way_in_is_at_the_border(void **) {
    static const char *const properties[] = {"", "size: 90x70;", "walls: thin;",
                                             "levels: 2; size: 90x70;"};
    long count = test_scale_iterations(160);
    long inner_count = 0;
    for (long seed = 0; seed < count; seed++) {
        test_graph graph = test_make_planar_graph((test_graph_family)(seed % 3),
                                                  4 + (uint32_t)seed % 23, (uint64_t)seed);
        warren_map *map = generate_graph(&graph, properties[seed % 4], "", seed);
        tile_grid grid = tile_grid_from_level(map, 0, "");
        inner_count += get_way_in_inset(&grid) > 1;
        free(grid.tiles);
        warren_map_free(map);
    }
    assert_in_range(inner_count, 0, count / 50);
}

static void test_world_levels_have_the_graph_and_open_passages(void **) {
    for (long seed = 0; seed < test_scale_iterations(48); seed++) {
        test_graph graph =
            test_make_planar_graph((test_graph_family)(seed % TEST_GRAPH_FAMILY_COUNT),
                                   1 + (uint32_t)seed % 7, (uint64_t)seed);
        char *body = test_format_graph_recipe(
            &graph, seed & 16 ? "stairs: no; walls: thin;" : "stairs: no;", "");
        char text[1024];
        snprintf(text, sizeof text, "w { display: world; size: 60x50; at: %ld, %ld; body: a; } %s",
                 seed % 5, seed / 5, body);
        free(body);
        warren_map *map = test_compile_and_generate(text, seed, "");
        const warren_level *level = warren_map_level_at(map, 0);
        assert_int_equal(warren_level_describe(level).room_count, graph.node_count);
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        tile_grid_assert_connected(&grid);
        tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") ==
                                    (int)(graph.edge_count + 1 - graph.node_count));
        /* The passages from the openings are one space, whose only exit is the entrance room's. */
        warren_graph *spaces = warren_graph_create(map, level, NULL);
        warren_space space;
        size_t exit_count = 0;
        for (size_t i = 0; i < graph.node_count && warren_graph_space_at(spaces, i, &space); i++) {
            exit_count += space.exit_count;
        }
        tile_grid_assert(&grid, exit_count == 2 * graph.edge_count + 1);
        warren_graph_free(spaces);
        char *key = test_write_map(map, "md", NULL);
        assert_null(strstr(key, "to a dead end"));
        free(key);
        free(grid.tiles);
        warren_map_free(map);
    }
}

static void test_room_may_have_the_name_of_a_display(void **) {
    warren_map *map = test_compile_and_generate(
        "a { display: level; graph: 'dome - maze.big - world - grid', 'maze - town'; }"
        ".big { size: 11x9; }",
        1, "");
    warren_room room;
    assert_true(warren_level_room_at(map, warren_map_level_at(map, 0), 1, &room));
    assert_string_equal(room.element, "maze");
    assert_true(room.bounds.right - room.bounds.left == 11);
    assert_int_equal(warren_level_describe(warren_map_level_at(map, 0)).room_count, 5);
    warren_map_free(map);
}

static void test_errors_name_the_rooms(void **) {
    static const struct {
        const char *graph, *rules, *message;
    } cases[] = {
        {"'b - c', 'd - e'", "", "from the entrance 'b' to 'd' and 'e'"},
        {"'x - b - c - d - e - f - b - d - f - c - y - e - b'", "",
         "not planar: the routes between the rooms 'b', 'c', 'd', 'e' and 'f' "},
        {"'z - b - u - c - v - d - w - b - v', 'u - d', 'c - w'", "",
         "rooms 'b', 'u', 'c', 'v', 'd' and 'w' "},
        {"'b - c - d'", "c { key-in: d; }", "the key of 'c' is in 'd', behind its own lock"},
        {"'b - c'", "c { key-in: c; }", "the key of 'c' is in 'c', behind its own lock"},
        {"'b - e', 'c - b - d'", "e { key-in: c; } c { key-in: d; } d { key-in: c; }",
         "the key of 'c' is in 'd', behind the locks of 'c' and 'd'"},
        {"'b - chapel'", "chapel { key-in: chapl; }", "did you mean 'chapel'"},
        {"'b - c'", "b { secret: yes; }", "'b' is the entrance"},
        {"'b - c'", "b, c { role: goal; }", "both 'b' and 'c' have 'role: goal'"},
        {"'b - b'", "", "the room 'b' is connected to itself"},
        {"'b.x - c - b.y'", "", "the room 'b' has other classes"},
        {"'b - c - d', 'e - c - f', 'c - g'", "c { size: 2x2; }",
         "'c' is too small for its doors: at 2x2 it has space for 4, and the graph gives it 5"},
        {"'b - c - d'", "c { display: stamp; pattern: '###', '#.+', '###'; }",
         "it has space for 1, and the graph gives it 2"},
        {"'b - c'", "c { display: stamp; pattern: '.#.'; }", "one connected area"},
        {"'b - c - d'", "c { display: stamp; pattern: '.>.'; }", "'role: goal'"},
        {"'b - c'", "c { display: maze; }", "must be room or stamp"},
        {"'b - c'", "a { loops: 2; }", "'loops' cannot be combined with 'graph'"},
        {"'b c'", "", "' - ' between two rooms"},
        {"'b - '", "", "the name of a room"},
        {"b", "", "a chain in quotes"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "a { display: level; graph: %s; } %s", cases[i].graph,
                 cases[i].rules);
        warren_error error = test_expect_error(text, "");
        assert_contains(error.message, cases[i].message);
        assert_int_equal(error.line, 1);
    }
}

static void test_edge_beyond_a_triangulation_is_rejected(void **) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        test_graph graph = test_make_planar_graph(TEST_GRAPH_TRIANGULATION, 8 + seed, seed);
        /* The last node has three edges, and they are listed last. */
        uint32_t other = 0;
        for (uint32_t i = 0; i < 9; i++) {
            other += graph.ends[graph.edge_count - 1 - i % 3][0] == other;
        }
        graph.ends[graph.edge_count][0] = other;
        graph.ends[graph.edge_count++][1] = graph.node_count - 1;
        char *text = test_format_graph_recipe(&graph, "", "");
        warren_error error = test_expect_error(text, "");
        assert_contains(error.message, "not planar");
        free(text);
    }
}

static bool try_generate(const void *recipe, warren_error *error) {
    warren_map *map = warren_generate(recipe, "1", error);
    warren_map_free(map);
    return map != NULL;
}

static void test_graph_allocation_failure(void **) {
    test_graph graph = test_make_planar_graph(TEST_GRAPH_GRID, 7, 0);
    char *text = test_format_graph_recipe(&graph, "levels: 2;",
                                          "r2 { key-in: r1; shape: cave; } r5 { secret: yes; }"
                                          "r6 { display: stamp; pattern: '#+#', '...'; }");
    test_allocation_tracker tracker = {.sample_size = (size_t)test_scale_iterations(300),
                                       .label = "graph"};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_compile(text, strlen(text), "a.css", &options, NULL);
    test_fail_each_allocation(&tracker, try_generate, recipe);
    warren_recipe_free(recipe);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_small_graphs_of_every_family),
        cmocka_unit_test(test_large_graphs_of_every_family),
        cmocka_unit_test(test_common_graphs_are_compact),
        cmocka_unit_test(test_seeds_give_different_layouts),
        cmocka_unit_test(test_rooms_keep_sizes_shapes_and_stamps),
        cmocka_unit_test(test_locks_and_secrets_guard_their_rooms),
        cmocka_unit_test(test_suggested_size_works),
        cmocka_unit_test(test_levels_of_a_given_size_are_aligned),
        cmocka_unit_test(test_quest_fits_its_size_on_every_seed),
        cmocka_unit_test(test_way_in_is_at_the_border),
        cmocka_unit_test(test_world_levels_have_the_graph_and_open_passages),
        cmocka_unit_test(test_room_may_have_the_name_of_a_display),
        cmocka_unit_test(test_errors_name_the_rooms),
        cmocka_unit_test(test_edge_beyond_a_triangulation_is_rejected),
        cmocka_unit_test(test_graph_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
