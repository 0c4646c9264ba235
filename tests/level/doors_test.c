/* Door types follow the recipe, and no two doors have one cell between them. */
#include "support/planar_graphs.h"
#include "support/route_oracle.h"

/* Asserts that the doors of the first level of `map` are spaced, and frees it. */
static void assert_spacing(warren_map *map, long seed) {
    tile_grid grid = tile_grid_from_level(map, 0, "seed %ld", seed);
    assert_doors_are_spaced(map, 0, &grid);
    free(grid.tiles);
    warren_map_free(map);
}

static void test_generated_doors_are_spaced(void **) {
    for (long seed = 0; seed < test_scale_iterations(21); seed++) {
        const char *splitter = test_get_cyclic_splitter_name((size_t)seed);
        assert_spacing(test_compile_and_generate("dungeon", seed,
                                                 "theme=%s split=%s doors=0.99 secret-doors=0.6",
                                                 seed % 2 ? "none" : "prison",
                                                 strcmp(splitter, "growth") ? splitter : "grid"),
                       seed);
        assert_spacing(test_compile_and_generate("undercity", seed,
                                                 "split=%s doors=1 secret-doors=0.6", splitter),
                       seed);
        assert_spacing(test_compile_and_generate("world", seed,
                                                 "walls=%s window=2x2 doors=1 secret-doors=0.6",
                                                 seed % 2 ? "thin" : "thick"),
                       seed);
    }
}

static void test_graph_doors_are_spaced(void **) {
    for (long seed = 0; seed < test_scale_iterations(64); seed++) {
        test_graph graph = test_make_planar_graph(
            (test_graph_family)(seed % TEST_GRAPH_FAMILY_COUNT), 14, (uint64_t)seed);
        char *recipe = test_format_graph_recipe(
            &graph, seed / 16 % 2 ? "doors: 1; walls: thin;" : "doors: 1;",
            "r0 { role: entrance; } r1 { role: goal; } r12 { key-in: r0; } r13 { secret: yes; }");
        assert_spacing(test_compile_and_generate(recipe, seed, ""), seed);
        free(recipe);
    }
}

/* Adds the doors of the first level of `map` to `counts`, by kind. */
static void count_door_kinds(const warren_map *map, int counts[WARREN_DOOR_STEPS + 1]) {
    warren_door door;
    for (size_t i = 0; warren_level_door_at(warren_map_level_at(map, 0), i, &door); i++) {
        counts[door.kind]++;
    }
}

static void test_door_type_is_sampled_for_each_door(void **) {
    int counts[WARREN_DOOR_STEPS + 1] = {};
    warren_map *map = test_compile_and_generate(
        "@import \"dungeon\"; dungeon { door-type: choice(arch 3, steps); }", 1,
        "theme=none size=200x200");
    count_door_kinds(map, counts);
    assert_int_equal(
        counts[WARREN_DOOR_PLAIN] + counts[WARREN_DOOR_DOUBLE] + counts[WARREN_DOOR_PORTCULLIS], 0);
    assert_true(counts[WARREN_DOOR_LOCKED] > 0 && counts[WARREN_DOOR_SECRET] > 0);
    assert_in_range(counts[WARREN_DOOR_ARCH], 2 * counts[WARREN_DOOR_STEPS],
                    4 * counts[WARREN_DOOR_STEPS]);
    warren_map_free(map);
}

static void test_purpose_overrides_room_and_level(void **) {
    static const char recipe[] =
        "a { display: level; graph: \"w - x - y - z\"; doors: 1; door-type: steps; }"
        "w { role: entrance; door-type: arch; purpose: gate; } gate { door-type: portcullis; } z { "
        "role: goal; } :goal { door-type: double; }";
    int counts[WARREN_DOOR_STEPS + 1] = {};
    for (long seed = 0; seed < 10; seed++) {
        warren_map *map = test_compile_and_generate(recipe, seed, "");
        count_door_kinds(map, counts);
        warren_map_free(map);
    }
    assert_int_equal(counts[WARREN_DOOR_PLAIN] + counts[WARREN_DOOR_ARCH], 0);
    assert_in_range(counts[WARREN_DOOR_PORTCULLIS], 1, 10);
    assert_in_range(counts[WARREN_DOOR_DOUBLE], 1, 10);
    assert_true(counts[WARREN_DOOR_STEPS] >= 10);
}

/* Returns how often `part` occurs in `map` written in `format`. */
static int count_in_output(const warren_map *map, const char *format, const char *part) {
    char *text = test_write_map(map, format, NULL);
    int count = 0;
    for (const char *match = text; (match = strstr(match, part)); match++) {
        count++;
    }
    free(text);
    return count;
}

static void test_wide_door_is_one_door(void **) {
    for (long seed = 0; seed < 4; seed++) {
        warren_map *map = test_compile_and_generate(
            "dungeon", seed, "theme=none corridor-width=3 secret-doors=0 locks=0");
        int door_count = (int)warren_level_describe(warren_map_level_at(map, 0)).door_count;
        assert_true(door_count > 0);
        assert_int_equal(count_in_output(map, "text", "+"), 3 * door_count);
        assert_int_equal(count_in_output(map, "json", "\"side\":"), door_count);
        assert_int_equal(count_in_output(map, "geojson", "\"door\":"), door_count);
        assert_int_equal(count_in_output(map, "foundry", "\"door\":1"), door_count);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_generated_doors_are_spaced),
        cmocka_unit_test(test_graph_doors_are_spaced),
        cmocka_unit_test(test_door_type_is_sampled_for_each_door),
        cmocka_unit_test(test_purpose_overrides_room_and_level),
        cmocka_unit_test(test_wide_door_is_one_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
