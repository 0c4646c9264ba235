/* The interiors of a town's buildings. */
#include <math.h>

#include "building/oracle.h"
#include "geometry/measure.h"
#include "kinds/town/premises.h"

static constexpr double CELL_AREA = 1.524 * 1.524; /* In square metres. */

static warren_map *enter(const warren_map *town, const char *selector,
                         const warren_recipe *recipe) {
    warren_error error;
    warren_map *map = warren_town_enter(town, selector, recipe, &error);
    if (!map) {
        fail_msg("town %s, building %s: %s", warren_map_seed(town), selector, error.message);
    }
    return map;
}

/* Returns whether the rooms of `level` fill their bounding box. */
static bool is_rectangular(const warren_map *map, const warren_level *level) {
    warren_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        box =
            (warren_box){fmin(box.left, room.bounds.left), fmin(box.top, room.bounds.top),
                         fmax(box.right, room.bounds.right), fmax(box.bottom, room.bounds.bottom)};
    }
    return (box.right - box.left) * (box.bottom - box.top) == count_indoor_cells(level);
}

/* Asserts that the interior `map` has the area, the wings, the type and the street side of the
 * building of `town` at `path`. */
static void assert_matches_premises(const warren_map *town, const char *path,
                                    const warren_map *map) {
    static const warren_point headings[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    wr_premises premises;
    assert_true(wr_find_premises(town, path, &premises, &(warren_error){}));
    const warren_level *ground = warren_map_level_at(map, 0);
    double expected_area = wr_get_shape_area(&premises.footprint) / CELL_AREA;
    if (fabs(count_indoor_cells(ground) - expected_area) > 1 + 0.12 * expected_area) {
        fail_msg("%s has %d cells, expected %.1f", warren_map_seed(map), count_indoor_cells(ground),
                 expected_area);
    }
    if (premises.wing_count == 1) {
        assert_true(is_rectangular(map, ground) || strcmp(premises.type, "tower") == 0);
    } else if (is_rectangular(map, ground) && expected_area > 40) {
        fail_msg("%s has lost its wings", warren_map_seed(map));
    }
    assert_string_equal(warren_map_building(map)->type, premises.type);
    warren_storey storey;
    assert_true(warren_level_storey(ground, &storey));
    wr_point inward = wr_rotate_left(wr_get_segment_direction(premises.front));
    assert_true(wr_dot(inward, headings[storey.front]) < 0);
}

static void test_every_building_can_be_entered([[maybe_unused]] void **state) {
    static const char *const settings[] = {"population=300", "size=330x300",
                                           "size=300x260 lot-split=voronoi",
                                           "size=300x260 lot-split=bent"};
    warren_recipe *recipe = test_compile_recipe("building", "");
    for (long seed = 0; seed < test_scale_iterations(WR_COUNT_OF(settings)); seed++) {
        warren_map *town =
            test_compile_and_generate("town", seed, settings[(size_t)seed % WR_COUNT_OF(settings)]);
        size_t building_count = 0;
        warren_town_part part;
        for (size_t i = 0; warren_town_part_at(town, i, &part); i++) {
            char path[200];
            if (part.kind == WARREN_TOWN_BUILDING) {
                assert_true(warren_region_path(town, part.region, path, sizeof path) < sizeof path);
                warren_map *map = enter(town, path, recipe);
                assert_valid_building(map);
                assert_matches_premises(town, path, map);
                warren_map_free(map);
                building_count++;
            }
        }
        assert_true(building_count > 10);
        warren_map_free(town);
    }
    warren_recipe_free(recipe);
}

static void test_points_of_interest_match_the_key([[maybe_unused]] void **state) {
    warren_recipe *recipe = test_compile_recipe("building", "");
    for (long seed = 1; seed <= test_scale_iterations(3); seed++) {
        warren_map *town = test_compile_and_generate("town", seed, "");
        warren_town_poi poi;
        size_t count = 0;
        for (; warren_town_poi_at(town, count, &poi); count++) {
            char number[16];
            snprintf(number, sizeof number, "%u", (unsigned)poi.number);
            warren_map *map = enter(town, number, recipe);
            assert_valid_building(map);
            assert_matches_premises(town, number, map);
            assert_string_equal(warren_map_building(map)->type, poi.type);
            assert_string_equal(warren_map_building(map)->name, poi.name);
            assert_string_equal(warren_map_building(map)->owner, poi.owner);
            warren_map_free(map);
        }
        assert_true(count > 5);
        warren_map_free(town);
    }
    warren_recipe_free(recipe);
}

/* Asserts that the inn `map` has a bar, and a kitchen unless its ground floor is tiny. */
static void assert_equipped_inn(const warren_map *map) {
    constexpr double MAX_SINGLE_ROOM_AREA = 30;
    const warren_level *level = warren_map_level_at(map, 0);
    bool has_bar = false;
    warren_prop prop;
    for (size_t i = 0; warren_level_prop_at(level, i, &prop); i++) {
        has_bar |= strcmp(prop.kind, "bar") == 0;
    }
    bool has_kitchen = false;
    double area = 0;
    warren_room room;
    for (size_t i = 0; warren_level_room_at(map, level, i, &room); i++) {
        has_kitchen |= strcmp(room.element, "kitchen") == 0;
        area += (room.bounds.right - room.bounds.left) * (room.bounds.bottom - room.bounds.top);
    }
    assert_true(has_bar);
    assert_true(has_kitchen || area <= MAX_SINGLE_ROOM_AREA);
}

/* The towns of seeds 10 and 13 have an inn whose larger wing is at the back. */
static void test_inns_have_a_bar_and_a_kitchen([[maybe_unused]] void **state) {
    warren_recipe *recipe = test_compile_recipe("building", "");
    size_t inn_count = 0;
    for (long seed = 10; seed <= 13; seed++) {
        warren_map *town =
            test_compile_and_generate("town", seed, seed == 10 ? "population=150" : "");
        warren_town_poi poi;
        for (size_t i = 0; warren_town_poi_at(town, i, &poi); i++) {
            if (strcmp(poi.type, "inn") == 0) {
                char number[16];
                snprintf(number, sizeof number, "%u", (unsigned)poi.number);
                warren_map *map = enter(town, number, recipe);
                assert_equipped_inn(map);
                inn_count++;
                warren_map_free(map);
            }
        }
        warren_map_free(town);
    }
    assert_true(inn_count > 8);
    warren_recipe_free(recipe);
}

static void test_errors_say_what_exists([[maybe_unused]] void **state) {
    warren_map *town = test_compile_and_generate("town", 1, "population=800");
    warren_recipe *maze = test_compile_recipe("maze", "");
    warren_map *other = test_generate_map(maze, 1);
    warren_error error;
    assert_null(warren_town_enter(town, "9999", NULL, &error));
    assert_contains(error.message, "this town has 1 to");
    assert_null(warren_town_enter(town, "0", NULL, &error));
    assert_int_equal(error.status, WARREN_ERROR_USAGE);
    assert_null(warren_town_enter(other, "1", NULL, &error));
    assert_contains(error.message, "only a town");
    assert_null(warren_town_enter(town, "1", maze, &error));
    assert_contains(error.message, "needs 'display: building-plan'");
    assert_null(warren_town_enter(town, NULL, NULL, NULL));
    warren_map_free(other);
    warren_recipe_free(maze);
    warren_map_free(town);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_building_can_be_entered),
        cmocka_unit_test(test_points_of_interest_match_the_key),
        cmocka_unit_test(test_inns_have_a_bar_and_a_kitchen),
        cmocka_unit_test(test_errors_say_what_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
