/* Roles, depths and custom data, the way in, and exact room counts. */
#include "support/tile_grid.h"

/* The rooms of one level, as the oracle sees them. */
typedef struct room_index {
    tile_grid grid;
    size_t room_count;
    int *tile_rooms; /* The room index of each tile, or -1. */
    int *room_tiles; /* One floor tile of each room. */
} room_index;

static room_index index_rooms(const warren_map *map, size_t index, long seed) {
    const warren_level *level = warren_map_level_at(map, index);
    room_index rooms = {tile_grid_from_level(map, index, "seed %ld", seed),
                        warren_level_describe(level).room_count};
    size_t tile_count = (size_t)rooms.grid.width * (size_t)rooms.grid.height;
    rooms.tile_rooms = malloc(tile_count * sizeof(int));
    rooms.room_tiles = calloc(rooms.room_count + 1, sizeof(int));
    memset(rooms.tile_rooms, -1, tile_count * sizeof(int));
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        for (warren_cell cell = {0, (int)room.bounds.top}; cell.y < room.bounds.bottom; cell.y++) {
            for (cell.x = (int)room.bounds.left; cell.x < room.bounds.right; cell.x++) {
                int tile = tile_grid_get_cell_index(&rooms.grid, level, cell);
                if (warren_level_room_has_cell(level, i, cell)) {
                    rooms.tile_rooms[tile] = (int)i;
                    rooms.room_tiles[i] = tile;
                }
            }
        }
    }
    return rooms;
}

static void free_room_index(room_index *rooms) {
    free(rooms->grid.tiles);
    free(rooms->tile_rooms);
    free(rooms->room_tiles);
}

/* Returns for each tile the fewest rooms entered on a walk from tile `start` of a thick level, by
 * relaxing until nothing changes. The caller frees the result. */
static int *count_rooms_crossed(const room_index *rooms, int start) {
    int width = rooms->grid.width;
    int tile_count = width * rooms->grid.height;
    int *depths = malloc((size_t)tile_count * sizeof(int));
    for (int i = 0; i < tile_count; i++) {
        depths[i] = i == start ? 0 : tile_count;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = width; i < tile_count - width; i++) {
            const int neighbors[] = {i - 1, i + 1, i - width, i + width};
            for (int side = 0; side < 4 && rooms->grid.tiles[i] != '#'; side++) {
                int room = rooms->tile_rooms[i];
                int depth = depths[neighbors[side]] +
                            (room >= 0 && room != rooms->tile_rooms[neighbors[side]]);
                has_changed |= depth < depths[i];
                depths[i] = depth < depths[i] ? depth : depths[i];
            }
        }
    }
    return depths;
}

/* Checks the depths and roles of the first level of `map`, which is thick, against flood fills. */
static void assert_roles_match_tiles(const warren_map *map, long seed) {
    const warren_level *level = warren_map_level_at(map, 0);
    room_index rooms = index_rooms(map, 0, seed);
    tile_grid *grid = &rooms.grid;
    int way_in = tile_grid_find_tile(grid, '<');
    int way_down = tile_grid_find_tile(grid, '>');
    int *depths = count_rooms_crossed(&rooms, way_in);
    int *without_secrets = tile_grid_compute_distances(grid, way_in, "#s");
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        if (door.kind == WARREN_DOOR_LOCKED) {
            grid->tiles[tile_grid_get_cell_index(grid, level, door.cell)] = 'L';
        }
    }
    int *without_keys = tile_grid_compute_distances(grid, way_in, "#L");
    warren_graph *graph = warren_graph_create(map, level, NULL);
    warren_space space;
    for (int i = 0; warren_graph_space_at(graph, (size_t)i, &space) && space.is_room; i++) {
        int tile = rooms.room_tiles[i];
        tile_grid_assert(grid, (int)space.depth == depths[tile]);
        tile_grid_assert(grid,
                         !(space.roles & WARREN_ROLE_ENTRANCE) == (rooms.tile_rooms[way_in] != i));
        tile_grid_assert(grid,
                         !(space.roles & WARREN_ROLE_GOAL) == (rooms.tile_rooms[way_down] != i));
        tile_grid_assert(grid, !(space.roles & WARREN_ROLE_SECRET) == (without_secrets[tile] >= 0));
        tile_grid_assert(grid, !(space.roles & WARREN_ROLE_LOCKED) == (without_keys[tile] >= 0));
    }
    /* With the other rooms walled up, the main path still joins the stairs. */
    for (int tile = 0; tile < grid->width * grid->height; tile++) {
        int room = rooms.tile_rooms[tile];
        if (room >= 0 && warren_graph_space_at(graph, (size_t)room, &space) &&
            !(space.roles & WARREN_ROLE_MAIN_PATH)) {
            grid->tiles[tile] = '#';
        }
    }
    int *on_main_path = tile_grid_compute_distances(grid, way_in, "#s");
    tile_grid_assert(grid, on_main_path[way_down] > 0);
    free(on_main_path);
    free(without_keys);
    free(without_secrets);
    free(depths);
    warren_graph_free(graph);
    free_room_index(&rooms);
}

static void test_roles_match_flood_fills(void **) {
    for (long seed = 0; seed < test_scale_iterations(42); seed++) {
        warren_map *map = test_compile_and_generate("dungeon", seed, "split=%s secret-doors=0.6",
                                                    test_get_cyclic_splitter_name((size_t)seed));
        assert_roles_match_tiles(map, seed);
        warren_map_free(map);
    }
}

static void test_selectors_agree_with_roles(void **) {
    warren_recipe *recipe = test_compile_recipe(
        "@import \"dungeon\"; :entrance { --entrance: yes } :goal { --goal: yes }"
        ":main-path { --main-path: yes } :dead-end { --dead-end: yes } :secret { --secret: yes }"
        ":locked { --locked: yes } :min-depth(2):not(:min-depth(4)) { --middle: yes }"
        ":max-depth(1) { --near: yes } :goal { purpose: lair } lair { name: \"Lair\" }",
        "levels=2");
    for (long seed = 0; seed < test_scale_iterations(20); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        warren_map *plain = test_compile_and_generate("dungeon", seed, "levels=2");
        const warren_level *level = warren_map_level_at(map, (size_t)seed % 2);
        warren_graph *graph =
            warren_graph_create(plain, warren_map_level_at(plain, (size_t)seed % 2), NULL);
        warren_room room;
        warren_space space;
        for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
            assert_true(warren_graph_space_at(graph, i, &space));
            for (unsigned role = 1; role <= WARREN_ROLE_LOCKED; role *= 2) {
                assert_int_equal(!warren_custom_data_find(room.data, warren_role_name(role)),
                                 !(space.roles & role));
            }
            assert_int_equal(!!warren_custom_data_find(room.data, "middle"),
                             space.depth == 2 || space.depth == 3);
            assert_int_equal(!!warren_custom_data_find(room.data, "near"), space.depth <= 1);
            assert_int_equal(strcmp(room.name, "Lair") == 0, !!(space.roles & WARREN_ROLE_GOAL));
        }
        warren_graph_free(graph);
        warren_map_free(plain);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_props_follow_roles_and_carry_data(void **) {
    warren_map *map = test_compile_and_generate(
        "@import \"dungeon\"; :goal { props: hoard } :goal > hoard { size: 1; --gold: 900 }", 1,
        "theme=none rooms=5");
    char *text = test_write_map(map, "json", NULL);
    const char *prop = strstr(text, "\"kind\":\"hoard\"");
    assert_non_null(prop);
    assert_contains(prop, "\"data\":{\"gold\":900}");
    assert_null(strstr(prop + 1, "\"kind\":\"hoard\""));
    free(text);
    warren_map_free(map);
}

static void test_geometry_under_a_role_is_rejected(void **) {
    static const char *const rules[] = {"room:goal { shape: round }", ":not(:secret) { size: 3 }",
                                        ":goal room { pillars: ring }"};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        char text[200];
        snprintf(text, sizeof text, "a { display: level; size: 20x20; body: room } %s", rules[i]);
        assert_contains(test_expect_error(text, "").message, "cannot be set under");
    }
}

static void test_data_reaches_every_output_but_the_players(void **) {
    warren_map *map = test_compile_and_generate(
        ":root { --boss: \"lich\" } a { display: level; size: 20x20; body: room }"
        "room { --boss: var(--boss); --gold: 2 + 3; --odds: 25%; --lit: no; --kind: cell }",
        1, "boss=ogre");
    const char *json =
        "\"data\":{\"boss\":\"ogre\",\"gold\":5,\"odds\":0.25,\"lit\":false,\"kind\":\"cell\"}";
    const char *const expected[][2] = {
        {"json", json},
        {"geojson", json},
        {"md", "Data: boss = ogre; gold = 5; odds = 0.25; lit = no; kind = cell"},
        {"tmj", "{\"name\":\"odds\",\"type\":\"float\",\"value\":0.25}"},
        {"tmx", "<property name=\"--kind\" value=\"cell\"/>"}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        char *text = test_write_map(map, expected[i][0], NULL);
        assert_contains(text, expected[i][1]);
        free(text);
        text = test_write_map(map, expected[i][0],
                              &(warren_write_options){.view = WARREN_VIEW_PLAYER});
        assert_null(strstr(text, "ogre"));
        assert_null(strstr(text, "depth"));
        assert_null(strstr(text, "roles"));
        free(text);
    }
    warren_map_free(map);
    assert_contains(test_expect_error("a { display: level; size: 9x9; --x: 1 }", "").message,
                    "only in ':root");
}

static void test_regions_of_a_partition_have_data(void **) {
    warren_map *map = test_compile_and_generate(
        "plan { display: bsp-tree; size: 40x40; body: lot } lot { --price: 7 }", 1, "");
    const char *const formats[] = {"json", "geojson"};
    for (size_t i = 0; i < 2; i++) {
        char *text = test_write_map(map, formats[i], NULL);
        assert_contains(text, "\"data\":{\"price\":7}");
        free(text);
    }
    warren_map_free(map);
}

static void test_room_count_is_exact(void **) {
    static const int counts[] = {1, 2, 3, 5, 8, 12, 20, 37, 60, 150, 7};
    for (long seed = 0; seed < test_scale_iterations(77); seed++) {
        int count = counts[seed % (long)(sizeof counts / sizeof *counts)];
        warren_map *map = test_compile_and_generate(
            "dungeon", seed, "rooms=%d levels=2 split=%s%s", count,
            test_get_cyclic_splitter_name((size_t)seed), count == 7 ? " size=80x50" : "");
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(warren_level_describe(warren_map_level_at(map, i)).room_count, count);
            tile_grid grid = tile_grid_from_level(map, i, "seed %ld", seed);
            tile_grid_assert_invariants(&grid);
            free(grid.tiles);
        }
        warren_map_free(map);
    }
}

static void test_room_count_error_gives_a_size_that_works(void **) {
    for (size_t i = 0; test_get_splitter_name(i); i++) {
        const char *splitter = test_get_splitter_name(i);
        warren_error error = test_expect_error("dungeon", "rooms=30 size=20x20 split=%s", splitter);
        assert_contains(error.message, "a size that works is ");
        warren_map_free(test_compile_and_generate("dungeon", 1, "rooms=30 size=%s split=%s",
                                                  strrchr(error.message, ' ') + 1, splitter));
    }
}

static void test_way_in_is_at_the_edge_and_far_from_the_goal(void **) {
    for (long seed = 0; seed < test_scale_iterations(42); seed++) {
        warren_map *map = test_compile_and_generate("dungeon", seed, "theme=none split=%s",
                                                    test_get_cyclic_splitter_name((size_t)seed));
        tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
        int way_in = tile_grid_find_tile(&grid, '<');
        int x = way_in % grid.width;
        int y = way_in / grid.width;
        tile_grid_assert(&grid, x <= 3 || y <= 3 || x >= grid.width - 4 || y >= grid.height - 4);
        int *distances = tile_grid_compute_distances(&grid, way_in, "#");
        tile_grid_assert(&grid, distances[tile_grid_find_tile(&grid, '>')] >= grid.height);
        free(distances);
        free(grid.tiles);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_roles_match_flood_fills),
        cmocka_unit_test(test_selectors_agree_with_roles),
        cmocka_unit_test(test_props_follow_roles_and_carry_data),
        cmocka_unit_test(test_geometry_under_a_role_is_rejected),
        cmocka_unit_test(test_data_reaches_every_output_but_the_players),
        cmocka_unit_test(test_regions_of_a_partition_have_data),
        cmocka_unit_test(test_room_count_is_exact),
        cmocka_unit_test(test_room_count_error_gives_a_size_that_works),
        cmocka_unit_test(test_way_in_is_at_the_edge_and_far_from_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
