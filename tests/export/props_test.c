/* Tests that the C API and each format carry props, terrain and the orientation of stamps. */
#include <warren/io.h>

#include "support/allocator.h"
#include "support/formats.h"

static const char SAMPLE_PATH[] = "tests/export/furnished-level.json";
static constexpr size_t HIDDEN_PROP_INDEX = 4;

static int load_sample(void **state) {
    *state = warren_io_open_map(SAMPLE_PATH, NULL);
    return *state ? 0 : -1;
}

static int free_sample(void **state) {
    warren_map_free(*state);
    return 0;
}

static double get_number(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static json_t *get_first_level(const json_t *saved) {
    return json_array_get(json_object_get(saved, "levels"), 0);
}

/* Asserts that `map`, written in `format`, contains each of the NULL-terminated `parts`. */
static void assert_output_contains(const warren_map *map, const char *format,
                                   const char *const *parts) {
    char *text = test_write_map(map, format, NULL);
    for (; *parts; parts++) {
        assert_contains(text, *parts);
    }
    free(text);
}

static void test_api_reads_props(void **state) {
    const warren_level *level = warren_map_level_at(*state, 0);
    warren_prop prop;
    assert_int_equal(warren_level_prop_count(level), 5);
    assert_false(warren_level_prop_at(level, 5, &prop));
    assert_true(warren_level_prop_at(level, 1, &prop));
    assert_string_equal(prop.kind, "hearth");
    assert_true(prop.cell.x == 7 && prop.cell.y == 1 && prop.width == 2 && prop.height == 1);
    assert_true(prop.blocks_movement && prop.blocks_sight && !prop.is_hidden && prop.room == 1);
    assert_true(prop.light_radius == 4 && prop.light_color == 0xffa020ff);
    assert_true(prop.color == 0x804020ff &&
                warren_custom_data_find(prop.data, "fuel")->number == 3);
    assert_true(warren_level_prop_at(level, 3, &prop) && prop.rotation == 90);
    assert_true(warren_level_prop_at(level, HIDDEN_PROP_INDEX, &prop) && prop.is_hidden);
}

static void test_api_reads_terrain_and_stamps(void **state) {
    const warren_level *level = warren_map_level_at(*state, 0);
    warren_terrain terrain;
    assert_int_equal(warren_level_terrain_count(level), 2);
    assert_false(warren_level_terrain_at(level, 2, &terrain));
    assert_true(warren_level_terrain_at(level, 0, &terrain));
    assert_string_equal(terrain.kind, "acid");
    assert_string_equal(terrain.material, "water");
    assert_true(terrain.blocks_movement && terrain.cell_count == 4 && terrain.bridge_count == 1);
    warren_cell cell;
    assert_true(warren_level_terrain_cell_at(level, 0, 3, &cell) && cell.x == 4 && cell.y == 5);
    assert_false(warren_level_terrain_cell_at(level, 0, 4, &cell));
    assert_false(warren_level_terrain_cell_at(level, 2, 0, &cell));
    warren_terrain_bridge bridge;
    assert_true(warren_level_terrain_bridge_at(level, 0, 0, &bridge));
    assert_true(bridge.cell.x == 4 && bridge.cell.y == 3 && bridge.is_horizontal);
    assert_false(warren_level_terrain_bridge_at(level, 1, 0, &bridge));
    warren_stamp stamp;
    assert_true(warren_level_room_stamp(level, 1, &stamp));
    assert_true(stamp.rotation == 270 && stamp.is_mirrored);
    assert_false(warren_level_room_stamp(level, 0, &stamp));
    assert_false(warren_level_room_stamp(level, 3, &stamp));
}

static void test_uvtt_has_lights_outside_their_occluders(void **state) {
    const char *const parts[] = {
        "{\"position\":{\"x\":8,\"y\":1.875},\"range\":4,\"intensity\":1,\"color\":\"ffffa020\","
        "\"shadows\":true}",
        "{\"position\":{\"x\":13.5,\"y\":2},\"range\":2.5,",
        "{\"x\":9,\"y\":1},{\"x\":9,\"y\":1.75},{\"x\":7,\"y\":1.75},{\"x\":7,\"y\":1}", NULL};
    assert_output_contains(*state, "roll20", parts);
}

static void test_foundry_has_lights_and_occluders(void **state) {
    const char *const parts[] = {
        "\"distance\":5,",
        "{\"x\":560,\"y\":131,\"walls\":true,\"vision\":false,\"config\":{\"dim\":20,\"bright\":10,"
        "\"color\":\"#ffa020\"}}",
        "{\"c\":[490,70,630,70],\"move\":20,\"sight\":20,\"light\":20,\"sound\":0,", NULL};
    assert_output_contains(*state, "foundry", parts);
}

static void test_tabletops_do_not_reveal_hidden_props(void **state) {
    static const char *const formats[] = {"uvtt", "roll20", "foundry"};
    json_t *saved = json_load_file(SAMPLE_PATH, 0, NULL);
    json_array_remove(json_object_get(get_first_level(saved), "props"), HIDDEN_PROP_INDEX);
    warren_map *without = test_load_json_map(saved, NULL);
    for (size_t i = 0; i < WR_COUNT_OF(formats); i++) {
        json_t *expected = test_write_json(without, formats[i], (warren_write_options){});
        json_t *actual = test_write_json(*state, formats[i], (warren_write_options){});
        assert_true(json_equal(actual, expected));
        json_decref(actual);
        json_decref(expected);
        actual =
            test_write_json(*state, formats[i], (warren_write_options){.view = WARREN_VIEW_PLAYER});
        assert_int_equal(json_array_size(json_object_get(actual, "lights")), 1);
        json_decref(actual);
    }
    test_assert_same_formats(*state, WARREN_VIEW_PLAYER, without, WARREN_VIEW_PLAYER, 0);
    warren_map_free(without);
    json_decref(saved);
}

static void test_room_key_counts_props_and_terrain(void **state) {
    const char *const parts[] = {
        "- Props: 2 x crate\n- Terrain: acid (4 cells, impassable, 1 bridge)\n",
        "- Props: hearth, ghost (hidden)\n- Terrain: rubble (1 cell)\n",
        "- Props: &lt;b&gt;\\*idol\\*\n- Exits", NULL};
    assert_output_contains(*state, "md", parts);
}

static void test_geojson_has_features(void **state) {
    const char *hearth = "\"prop\":\"hearth\",\"room\":2,\"rotation\":0,\"blocks\":true,"
                         "\"blocks_sight\":true,\"hidden\":false,\"light_radius\":4,";
    const char *const parts[] = {hearth,
                                 "\"data\":{\"fuel\":3}",
                                 "\"terrain\":\"acid\",\"material\":\"water\",\"blocks\":true,",
                                 "MultiPolygon",
                                 "\"terrain\":\"acid\",\"axis\":\"x\"",
                                 "\"rotation\":270,\"mirrored\":true",
                                 NULL};
    assert_output_contains(*state, "geojson", parts);
}

static void test_tiled_has_prop_objects(void **state) {
    const char *const parts[] = {
        "\"name\":\"hearth\",\"type\":\"prop\",\"x\":112,\"y\":16,\"width\":32,\"height\":16,",
        "{\"name\":\"hidden\",\"type\":\"bool\",\"value\":true}",
        "{\"name\":\"light_radius\",\"type\":\"float\",\"value\":2.5}",
        "{\"name\":\"fuel\",\"type\":\"int\",\"value\":3}",
        "{\"name\":\"rotation\",\"type\":\"int\",\"value\":270}",
        "\"name\":\"acid\",\"type\":\"terrain\",\"x\":64,\"y\":16,\"width\":16,\"height\":32,",
        "\"name\":\"acid\",\"type\":\"bridge\",\"x\":64,\"y\":48,",
        NULL};
    assert_output_contains(*state, "tmj", parts);
    assert_output_contains(*state, "tmx", (const char *const[]){"name=\"&lt;b&gt;*idol*\"", NULL});
}

static void test_glb_has_meshes(void **state) {
    static const char *const names[] = {"\"props\"", "\"hidden props\"", "\"bridges\"", "\"water\"",
                                        "\"rubble\""};
    constexpr size_t JSON_OFFSET = 20;
    test_buffer model = test_try_write(*state, "glb", (warren_write_options){});
    for (size_t i = 0; i < WR_COUNT_OF(names); i++) {
        assert_contains(model.bytes + JSON_OFFSET, names[i]);
    }
    assert_null(strstr(model.bytes + JSON_OFFSET, "lava"));
    free(model.bytes);
}

static void test_stats_count_props_and_terrain(void **state) {
    assert_true(test_get_stat(*state, "props") == 5 && test_get_stat(*state, "lights") == 3);
    assert_true(test_get_stat(*state, "terrain") == 5 && test_get_stat(*state, "bridges") == 1);
}

/* The side, in cells, of the levels that get random terrain. */
static constexpr int SIDE = 20;

/* A generated level whose floor is randomly covered with blocking water. */
typedef struct flooded_level {
    warren_map *map;
    const warren_level *level;
    bool is_water[SIDE][SIDE];
} flooded_level;

/* Returns a flooded level, which is thin for an odd `seed`. */
static flooded_level make_flooded_level(long seed) {
    const char *recipe = "a { display: level; size: 20x20; walls: var(--walls); body: b; }"
                         ":root { --walls: thick; }"
                         "b { display: bsp-tree; min-width: 7; min-height: 7; body: room; }";
    warren_map *dry =
        test_compile_and_generate(recipe, seed, "walls=%s", seed % 2 ? "thin" : "thick");
    json_t *saved = test_write_json(dry, "json", (warren_write_options){});
    const json_t *rows = json_object_get(get_first_level(saved), "tiles");
    flooded_level flooded = {};
    json_t *cells = json_array();
    uint64_t random = (uint64_t)seed;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        const char *row =
            json_string_value(json_array_get(rows, (size_t)(seed % 2 ? 2 * y + 1 : y)));
        random = random * 6364136223846793005U + 1442695040888963407U;
        if (row[seed % 2 ? 2 * x + 1 : x] == '.' && random >> 62 > 0) {
            flooded.is_water[y][x] = true;
            json_array_append_new(cells, json_pack("[ii]", x, y));
        }
    }
    json_object_set_new(get_first_level(saved), "terrain",
                        json_pack("[{sssbso}]", "kind", "water", "blocks", true, "cells", cells));
    flooded.map = test_load_json_map(saved, NULL);
    assert_non_null(flooded.map);
    flooded.level = warren_map_level_at(flooded.map, 0);
    json_decref(saved);
    warren_map_free(dry);
    return flooded;
}

/* Returns how many of Foundry's `walls` that block only movement contain the point (`x`, `y`). */
static int count_movement_walls(const json_t *walls, double x, double y) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(walls); i++) {
        const json_t *wall = json_array_get(walls, i);
        double ends[4];
        json_unpack(json_object_get(wall, "c"), "[FFFF]", &ends[0], &ends[1], &ends[2], &ends[3]);
        count += get_number(wall, "move") == 20 && get_number(wall, "sight") == 0 && ends[0] <= x &&
                 x <= ends[2] && ends[1] <= y && y <= ends[3];
    }
    return count;
}

static void test_foundry_restricts_exactly_the_steps_into_terrain(void **state) {
    for (long seed = 0; seed < 6; seed++) {
        flooded_level flooded = make_flooded_level(seed);
        json_t *scene = test_write_json(flooded.map, "foundry", (warren_write_options){});
        double scale = get_number(json_object_get(scene, "grid"), "size");
        for (int i = 0; i < 2 * SIDE * SIDE; i++) {
            int is_north = i % 2;
            warren_cell cell = {i / 2 % SIDE, i / 2 / SIDE};
            if ((is_north ? cell.y : cell.x) > 0) {
                bool expected =
                    warren_level_can_step(flooded.level, cell, (warren_heading)is_north) &&
                    flooded.is_water[cell.y][cell.x] !=
                        flooded.is_water[cell.y - is_north][cell.x - !is_north];
                assert_int_equal(count_movement_walls(json_object_get(scene, "walls"),
                                                      (cell.x + 0.5 * is_north) * scale,
                                                      (cell.y + 0.5 * !is_north) * scale),
                                 expected);
            }
        }
        json_decref(scene);
        warren_map_free(flooded.map);
    }
    /* The two crates share one wall in front, and the bridge is open along its axis. */
    assert_output_contains(*state, "foundry",
                           (const char *const[]){"{\"c\":[70,140,210,140],\"move\":20,\"sight\":0,",
                                                 "{\"c\":[280,70,280,210],",
                                                 "{\"c\":[280,280,280,420],", NULL});
}

/* Returns how many of the Tiled `objects` of type "terrain" contain the tile (`x`, `y`). */
static int count_terrain_objects(const json_t *objects, int x, int y) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        double across = 16 * x - get_number(object, "x");
        double down = 16 * y - get_number(object, "y");
        count += strcmp(json_string_value(json_object_get(object, "type")), "terrain") == 0 &&
                 across >= 0 && across < get_number(object, "width") && down >= 0 &&
                 down < get_number(object, "height");
    }
    return count;
}

static void test_tiled_covers_exactly_the_terrain(void **) {
    constexpr int WATER_GID = 81;
    for (long seed = 0; seed < 6; seed++) {
        flooded_level flooded = make_flooded_level(seed);
        warren_level_info info = warren_level_describe(flooded.level);
        uint8_t tiles[(2 * SIDE + 1) * (2 * SIDE + 1)];
        assert_true(warren_level_tiles(flooded.map, flooded.level, tiles, NULL));
        json_t *tiled = test_write_json(flooded.map, "tmj", (warren_write_options){});
        const json_t *layers = json_object_get(tiled, "layers");
        const json_t *gids = json_object_get(json_array_get(layers, 2), "data");
        const json_t *objects = json_object_get(json_array_get(layers, 3), "objects");
        for (int y = 1; y < info.rows - 1; y++) {
            for (int x = 1; x < info.columns - 1; x++) {
                int index = y * info.columns + x;
                bool expected = tiles[index] != '#';
                for (int i = 0; i < 4; i++) {
                    expected &= info.is_thick ? flooded.is_water[y][x]
                                              : flooded.is_water[(y - i / 2) / 2][(x - i % 2) / 2];
                }
                json_int_t gid = json_integer_value(json_array_get(gids, (size_t)index));
                /* Doors and features are drawn over terrain. */
                bool is_feature = gid > 0 && gid != WATER_GID;
                assert_true(is_feature || (gid == WATER_GID) == expected);
                assert_true(is_feature || count_terrain_objects(objects, x, y) == expected);
            }
        }
        json_decref(tiled);
        warren_map_free(flooded.map);
    }
}

static void test_writers_survive_allocation_failure(void **) {
    static const char *const formats[] = {"roll20", "foundry", "md", "geojson", "tmj", "glb"};
    test_allocation_tracker tracker = {};
    warren_allocator allocator = test_make_tracking_allocator(&tracker);
    warren_data *data = warren_data_create(SAMPLE_PATH, NULL);
    warren_loader loader = warren_io_loader(NULL);
    warren_error error;
    assert_true(loader.load(
        loader.user, &(warren_file_request){WARREN_FILE_JSON, SAMPLE_PATH, true}, data, &error));
    warren_map *map = warren_map_open(data, &allocator, &error);
    warren_data_free(data);
    assert_non_null(map);
    for (size_t i = 0; i < WR_COUNT_OF(formats); i++) {
        test_fail_each_write_allocation(&tracker, map, formats[i], &(warren_write_options){});
    }
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_api_reads_props),
        cmocka_unit_test(test_api_reads_terrain_and_stamps),
        cmocka_unit_test(test_uvtt_has_lights_outside_their_occluders),
        cmocka_unit_test(test_foundry_has_lights_and_occluders),
        cmocka_unit_test(test_tabletops_do_not_reveal_hidden_props),
        cmocka_unit_test(test_room_key_counts_props_and_terrain),
        cmocka_unit_test(test_geojson_has_features),
        cmocka_unit_test(test_tiled_has_prop_objects),
        cmocka_unit_test(test_glb_has_meshes),
        cmocka_unit_test(test_stats_count_props_and_terrain),
        cmocka_unit_test(test_foundry_restricts_exactly_the_steps_into_terrain),
        cmocka_unit_test(test_tiled_covers_exactly_the_terrain),
        cmocka_unit_test(test_writers_survive_allocation_failure),
    };
    return cmocka_run_group_tests(tests, load_sample, free_sample);
}
