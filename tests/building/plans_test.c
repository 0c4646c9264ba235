/* The promises of `warren building`. */
#include <jansson.h>

#include "building/oracle.h"
#include "support/allocator.h"

static const char *const types[] = {"house", "inn",   "shop", "smithy",   "temple",
                                    "manor", "tower", "keep", "guildhall"};
static constexpr size_t TYPE_COUNT = WR_COUNT_OF(types);

static warren_room get_room(const warren_map *map, size_t level, size_t index) {
    warren_room room;
    assert_true(warren_level_room_at(map, warren_map_level_at(map, level), index, &room));
    return room;
}

/* Returns whether the first room of `level` has a door to a room of `element`. */
static bool does_hub_adjoin(const warren_map *map, size_t level, const char *element) {
    warren_graph *graph = warren_graph_create(map, warren_map_level_at(map, level), NULL);
    bool is_found = false;
    warren_exit exit;
    warren_room room;
    for (size_t i = 0; warren_graph_exit_at(graph, 0, i, &exit); i++) {
        is_found |= warren_level_room_at(map, warren_map_level_at(map, level), exit.to, &room) &&
                    strcmp(room.element, element) == 0;
    }
    warren_graph_free(graph);
    return is_found;
}

static bool has_bed(const warren_level *level, size_t room) {
    bool is_found = false;
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(level, i, &prop); i++) {
        is_found |=
            prop.room == room && (strstr(prop.kind, "bed") || strcmp(prop.kind, "bunk") == 0);
    }
    return is_found;
}

static void test_every_type_is_valid([[maybe_unused]] void **state) {
    for (size_t i = 0; i < TYPE_COUNT; i++) {
        warren_recipe *recipe = test_compile_recipe("building", "type=%s", types[i]);
        for (long seed = 1; seed <= test_scale_iterations(25); seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            assert_valid_building(map);
            assert_string_equal(warren_map_building(map)->type, types[i]);
            assert_non_null(warren_map_building(map)->name);
            assert_non_null(warren_map_building(map)->owner);
            warren_storey storey;
            assert_true(warren_level_storey(warren_map_level_at(map, 0), &storey));
            assert_true(storey.window_count > 0);
            assert_int_equal(find_room_index(warren_map_level_at(map, 0), storey.entrance), 0);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

static void test_every_size_is_valid([[maybe_unused]] void **state) {
    static const char *const sizes[] = {"2x2", "2x9", "9x2",   "3x4",  "4x4",
                                        "5x5", "7x7", "13x12", "30x6", "34x28"};
    for (size_t i = 0; i < WR_COUNT_OF(sizes); i++) {
        warren_recipe *recipe = test_compile_recipe("building", "size=%s", sizes[i]);
        for (long seed = 1; seed <= test_scale_iterations(18); seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            assert_valid_building(map);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

static void test_inn_has_its_rooms_in_order([[maybe_unused]] void **state) {
    warren_recipe *recipe = test_compile_recipe("building", "type=inn");
    for (long seed = 1; seed <= test_scale_iterations(100); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        assert_true(warren_map_level_count(map) >= 3);
        assert_string_equal(get_room(map, 0, 0).element, "common-room");
        assert_true(does_hub_adjoin(map, 0, "kitchen"));
        assert_string_equal(get_room(map, 1, 0).element, "landing");
        assert_true(does_hub_adjoin(map, 1, "guest-room"));
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

/* Asserts that `predicate` holds for at least 98% of the bedrooms of many buildings. */
static void assert_nearly_every_bedroom(bool (*predicate)(const warren_level *, size_t)) {
    warren_recipe *recipe = test_compile_recipe("building", "");
    int bedroom_count = 0;
    int matching_count = 0;
    for (long seed = 1; seed <= test_scale_iterations(150); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const warren_level *level = NULL;
        for (size_t i = 0; (level = warren_map_level_at(map, i)); i++) {
            warren_room room;
            for (size_t j = 0; warren_level_room_at(map, level, j, &room); j++) {
                bedroom_count += is_bedroom(&room);
                matching_count += is_bedroom(&room) && predicate(level, j);
            }
        }
        warren_map_free(map);
    }
    assert_in_range(matching_count, bedroom_count - bedroom_count / 50, bedroom_count);
    assert_true(bedroom_count > 300);
    warren_recipe_free(recipe);
}

static void test_nearly_every_bedroom_has_a_bed([[maybe_unused]] void **state) {
    assert_nearly_every_bedroom(has_bed);
}

static bool has_window(const warren_level *level, size_t room) {
    bool is_found = false;
    warren_window window;
    for (size_t i = 0; warren_level_window_at(level, i, &window); i++) {
        warren_cell before = {window.cell.x - (window.side == WARREN_WEST),
                              window.cell.y - (window.side == WARREN_NORTH)};
        is_found |= warren_level_room_has_cell(level, room, window.cell) ||
                    warren_level_room_has_cell(level, room, before);
    }
    return is_found;
}

static void test_nearly_every_bedroom_has_a_window([[maybe_unused]] void **state) {
    assert_nearly_every_bedroom(has_window);
}

static bool has_fireplace(const warren_level *level, size_t room) {
    bool is_found = false;
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(level, i, &prop); i++) {
        is_found |= prop.room == room &&
                    (strcmp(prop.kind, "hearth") == 0 || strcmp(prop.kind, "oven") == 0 ||
                     strcmp(prop.kind, "stove") == 0);
    }
    return is_found;
}

static void test_every_kitchen_has_a_fireplace([[maybe_unused]] void **state) {
    warren_recipe *recipe = test_compile_recipe("building", "");
    int kitchen_count = 0;
    for (long seed = 1; seed <= test_scale_iterations(400); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const warren_level *level = NULL;
        for (size_t i = 0; (level = warren_map_level_at(map, i)); i++) {
            warren_room room;
            for (size_t j = 0; warren_level_room_at(map, level, j, &room); j++) {
                bool is_kitchen = strcmp(room.element, "kitchen") == 0;
                kitchen_count += is_kitchen;
                if (is_kitchen && !has_fireplace(level, j)) {
                    fail_msg("seed %ld: the kitchen of this %s has no fireplace", seed,
                             warren_map_building(map)->type);
                }
            }
        }
        warren_map_free(map);
    }
    assert_true(kitchen_count > 250);
    warren_recipe_free(recipe);
}

/* Returns whether `room` of the ground floor of `map` has a door to the yard. */
static bool has_exterior_door(const warren_map *map, int room) {
    const warren_level *level = warren_map_level_at(map, 0);
    bool is_found = false;
    warren_door door;
    for (size_t i = 0; warren_level_door_at(level, i, &door); i++) {
        warren_cell before = {door.cell.x - (door.side == WARREN_WEST),
                              door.cell.y - (door.side == WARREN_NORTH)};
        is_found |= door.is_exterior && (find_room_index(level, door.cell) == room ||
                                         find_room_index(level, before) == room);
    }
    return is_found;
}

static void test_every_stable_opens_on_the_yard([[maybe_unused]] void **state) {
    warren_recipe *recipe = test_compile_recipe("building", "type=inn");
    int stable_count = 0;
    for (long seed = 101; seed <= 100 + test_scale_iterations(100); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        warren_room room;
        for (int i = 0; warren_level_room_at(map, warren_map_level_at(map, 0), (size_t)i, &room);
             i++) {
            bool is_stable = strcmp(room.element, "stable") == 0;
            stable_count += is_stable;
            if (is_stable && !has_exterior_door(map, i)) {
                fail_msg("seed %ld: the stable has no exterior door", seed);
            }
        }
        warren_map_free(map);
    }
    assert_true(stable_count > 40);
    warren_recipe_free(recipe);
}

static bool has_prop(const warren_level *level, const char *kind) {
    bool is_found = false;
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(level, i, &prop); i++) {
        is_found |= strcmp(prop.kind, kind) == 0;
    }
    return is_found;
}

static void test_temples_vary_and_have_an_altar([[maybe_unused]] void **state) {
    constexpr long SEED_COUNT = 80;
    warren_recipe *recipe = test_compile_recipe("building", "type=temple");
    long counts[4] = {};
    for (long seed = 1; seed <= SEED_COUNT; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const warren_level *level = warren_map_level_at(map, 0);
        assert_true(has_prop(level, "altar"));
        counts[0] += has_prop(level, "pew");
        counts[1] += has_prop(level, "column");
        counts[2] += does_hub_adjoin(map, 0, "chapel");
        counts[3] += does_hub_adjoin(map, 0, "sanctuary");
        warren_map_free(map);
    }
    for (size_t i = 0; i < WR_COUNT_OF(counts); i++) {
        assert_in_range(counts[i], 4, SEED_COUNT - 4);
    }
    warren_recipe_free(recipe);
}

static void test_storey_count_is_exact([[maybe_unused]] void **state) {
    for (int count = 1; count <= 7; count += 2) {
        warren_map *map =
            test_compile_and_generate("building", count, "type=tower storeys=%d", count);
        warren_storey top;
        assert_true(warren_level_storey(warren_map_level_at(map, (size_t)count - 1), &top));
        assert_int_equal(top.elevation, count - 1);
        assert_in_range(warren_map_level_count(map), count, count + 1);
        assert_valid_building(map);
        warren_map_free(map);
    }
}

static void test_custom_type([[maybe_unused]] void **state) {
    warren_map *map = test_compile_and_generate(
        "plot { display: building-plan; building-types: mill; }"
        "mill { size: 6x5; storeys: stones, bins; } stones { rooms: hall, office; }"
        "bins { rooms: hall; } hall { floor-area: 60%; } office { floor-area: 12; }",
        1, "");
    assert_valid_building(map);
    assert_int_equal(warren_map_level_count(map), 2);
    assert_int_equal(count_indoor_cells(warren_map_level_at(map, 0)), 30);
    assert_string_equal(get_room(map, 0, 1).element, "office");
    warren_map_free(map);
}

static void test_errors_name_the_cause([[maybe_unused]] void **state) {
    assert_contains(test_expect_error("building", "type=castle").message,
                    "no building type 'castle'; the types are house, inn, shop");
    assert_contains(test_expect_error("building", "size=1x8").message,
                    "from 2 to 500 cells; got 1");
    assert_contains(test_expect_error("building", "size=2x3 storeys=2").message, "only 1 of the 2");
    assert_contains(test_expect_error("a { display: building-plan; }", "").message,
                    "needs 'building-types'");
    assert_contains(
        test_expect_error("a { display: building-plan; building-types: b; }", "").message,
        "'b' has no floors");
    assert_contains(
        test_expect_error("a { display: building-plan; building-types: b; } b { storeys: c; }", "")
            .message,
        "'c' has no rooms");
}

static json_t *write_json(const warren_map *map, const char *format) {
    char *text = test_write_map(
        map, format, &(warren_write_options){.level = 1, .scale = 100, .picture_name = "a.png"});
    json_t *root = json_loads(text, 0, NULL);
    assert_non_null(root);
    free(text);
    return root;
}

/* Returns the wall of the Foundry `scene` that covers the point (`x`, `y`), which must be one. */
static const json_t *find_only_wall(const json_t *scene, json_int_t x, json_int_t y) {
    const json_t *found = NULL;
    size_t index = 0;
    const json_t *wall = NULL;
    json_array_foreach(json_object_get(scene, "walls"), index, wall) {
        json_int_t c[4];
        assert_int_equal(json_unpack(json_object_get(wall, "c"), "[IIII]", c, c + 1, c + 2, c + 3),
                         0);
        if ((c[0] - x) * (c[2] - x) <= 0 && (c[1] - y) * (c[3] - y) <= 0 &&
            (!found || json_integer_value(json_object_get(wall, "sight")) != 0)) {
            found = wall;
        }
    }
    assert_non_null(found);
    return found;
}

static void test_windows_block_only_movement([[maybe_unused]] void **state) {
    warren_map *map = test_compile_and_generate("building", 3, "type=inn");
    json_t *scene = write_json(map, "foundry");
    json_t *roll20 = write_json(map, "roll20");
    size_t window_count = 0;
    for (warren_window window;
         warren_level_window_at(warren_map_level_at(map, 0), window_count, &window);
         window_count++) {
        const json_t *wall =
            find_only_wall(scene, 100 * window.cell.x + 50 * (window.side == WARREN_NORTH),
                           100 * window.cell.y + 50 * (window.side == WARREN_WEST));
        assert_int_equal(json_integer_value(json_object_get(wall, "move")), 20);
        assert_int_equal(json_integer_value(json_object_get(wall, "sight")), 0);
        assert_int_equal(json_integer_value(json_object_get(wall, "light")), 0);
    }
    size_t open_count = 0;
    size_t index = 0;
    const json_t *portal = NULL;
    json_array_foreach(json_object_get(roll20, "portals"), index, portal) {
        open_count += json_is_false(json_object_get(portal, "closed"));
    }
    assert_true(window_count > 0);
    assert_int_equal(open_count, window_count);
    json_decref(scene);
    json_decref(roll20);
    warren_map_free(map);
}

static bool generate_and_free(const void *recipe, warren_error *error) {
    warren_map *map = warren_generate(recipe, "1", error);
    warren_map_free(map);
    return map != NULL;
}

static void test_allocation_failure([[maybe_unused]] void **state) {
    test_allocation_tracker tracker = {};
    const warren_recipe_options options = {&(warren_setting){"type", "keep"}, 1,
                                           .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("building", &options, NULL);
    assert_non_null(recipe);
    test_fail_each_allocation(&tracker, generate_and_free, recipe);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_type_is_valid),
        cmocka_unit_test(test_every_size_is_valid),
        cmocka_unit_test(test_inn_has_its_rooms_in_order),
        cmocka_unit_test(test_nearly_every_bedroom_has_a_bed),
        cmocka_unit_test(test_nearly_every_bedroom_has_a_window),
        cmocka_unit_test(test_every_kitchen_has_a_fireplace),
        cmocka_unit_test(test_every_stable_opens_on_the_yard),
        cmocka_unit_test(test_temples_vary_and_have_an_altar),
        cmocka_unit_test(test_storey_count_is_exact),
        cmocka_unit_test(test_custom_type),
        cmocka_unit_test(test_errors_name_the_cause),
        cmocka_unit_test(test_windows_block_only_movement),
        cmocka_unit_test(test_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
