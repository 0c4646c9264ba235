/* Tests what a town's recipe controls, and its errors. */
#include <math.h>

#include <warren/regions.h>
#include <warren/town.h>

#include "support/test.h"

#define TOWN "town { size: 400x400; body: part; } "

static size_t count_parts(const warren_map *map, warren_town_kind kind) {
    size_t count = 0;
    warren_town_part part;
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        count += part.kind == kind;
    }
    return count;
}

static void test_minimal_recipe_makes_buildings(void **) {
    warren_map *map = test_compile_and_generate(
        TOWN "part { display: slice; max-area: 400; street-width: 3; body: building; }", 1, "");
    assert_true(count_parts(map, WARREN_TOWN_BUILDING) > 80);
    assert_int_equal(count_parts(map, WARREN_TOWN_LOT), count_parts(map, WARREN_TOWN_BLOCK));
    assert_int_equal(count_parts(map, WARREN_TOWN_WALL), 0);
    warren_map_free(map);
}

static void test_center_is_denser_and_taller_than_edge(void **) {
    constexpr int RINGS = 3;
    constexpr int RING_WIDTH = 190;
    double built_area[RINGS] = {0};
    double volume[RINGS] = {0};
    for (long seed = 0; seed < 4; seed++) {
        warren_map *map =
            test_compile_and_generate("town", seed, "size=1200x1200 river=no coast=no");
        warren_town_part part;
        warren_region region;
        for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
            warren_region_get(map, part.region, &region);
            int ring = (int)(hypot(region.box.left - 600, region.box.top - 600) / RING_WIDTH);
            if (part.kind == WARREN_TOWN_BUILDING && ring < RINGS) {
                built_area[ring] += region.area / (2 * ring + 1);
                volume[ring] += part.height * region.area / (2 * ring + 1);
            }
        }
        warren_map_free(map);
    }
    assert_true(built_area[0] > 2 * built_area[2] && built_area[1] > 2 * built_area[2]);
    assert_true(volume[0] / built_area[0] > volume[1] / built_area[1] &&
                volume[1] / built_area[1] > volume[2] / built_area[2]);
}

static void test_names_are_joined_and_unique(void **) {
    warren_map *map =
        test_compile_and_generate("town { size: 400x400; name: \"Ash\", \"+ford\"; body: ward; }"
                                  "ward { name: choice(\"A\", \"B\"), choice(\"Row\", \"End\"); }",
                                  1, "");
    assert_string_equal(warren_town_name(map), "Ashford");
    int uses[2] = {0};
    warren_town_part part;
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        if (part.name) {
            uses[part.name[0] - 'A']++;
        }
    }
    assert_true(uses[0] == 1 && uses[1] == 1);
    warren_map_free(map);
}

static void test_labels_can_be_disabled(void **) {
    for (int has_labels = 0; has_labels < 2; has_labels++) {
        warren_map *map =
            test_compile_and_generate("town", 1, "size=500x500 labels=%d", has_labels);
        char *svg = test_write_map(map, "svg", NULL);
        assert_int_equal(strstr(svg, " Market</text>") != NULL, has_labels);
        assert_int_equal(strstr(svg, ">River ") != NULL, has_labels);
        free(svg);
        warren_map_free(map);
    }
}

/* Adds the areas of the buildings inside the region `path` to `sums[0]`, and the rest to
 * `sums[1]`. */
static void sum_building_areas(const warren_map *map, const char *path, double sums[2]) {
    warren_town_part part;
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        char building_path[200];
        warren_region region;
        if (part.kind == WARREN_TOWN_BUILDING && warren_region_get(map, part.region, &region)) {
            warren_region_path(map, part.region, building_path, sizeof building_path);
            sums[strncmp(building_path, path, strlen(path)) != 0 ||
                 building_path[strlen(path)] != '.'] += region.area;
        }
    }
}

static void test_zone_reroll_preserves_other_zones(void **) {
    static const char recipe[] = ":root { --reroll: none; }" TOWN "town { reroll: var(--reroll); }"
                                 "part { display: bent; max-area: 2500; street-width: 3; body: "
                                 "terrace; } terrace { body: building; }";
    double sums[2][2] = {{0}};
    for (int i = 0; i < 2; i++) {
        warren_map *map = test_compile_and_generate(recipe, 1, i ? "reroll=0.1" : "");
        sum_building_areas(map, "0.1", sums[i]);
        warren_map_free(map);
    }
    assert_true(fabs(sums[0][0] - sums[1][0]) > 1);
    assert_true(sums[0][1] > 0 && fabs(sums[0][1] - sums[1][1]) < 1e-3);
}

/* Returns the path of a boundary that is `width` by 0.75 `width` metres. */
static const char *create_boundary(int width) {
    char text[200];
    snprintf(text, sizeof text,
             "{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[%d,0],[%d,%d],[0,%d],[0,0]]]}",
             width, width * 7 / 8, width * 3 / 4, width * 5 / 8);
    return test_create_file("outline.geojson", text);
}

static void test_boundary_is_at_true_scale(void **) {
    warren_map *map = test_compile_and_generate("town", 1, "boundary=%s", create_boundary(2400));
    assert_true(warren_map_bounds(map).right == 2400 && warren_town_enlargement(map) == 1);
    char *text = test_write_map(map, "geojson", NULL);
    assert_contains(text, "\"width\":8}");
    free(text);
    warren_map_free(map);
    assert_contains(test_expect_error("town", "boundary=%s", create_boundary(40000)).message,
                    "--size");
    assert_contains(test_expect_error("town", "boundary=%s", create_boundary(80)).message,
                    "--size");
}

static void test_size_scales_boundary_to_map_units(void **) {
    for (int width = 80; width <= 40000; width *= 500) {
        warren_map *map =
            test_compile_and_generate("town", 1, "boundary=%s size=800", create_boundary(width));
        warren_box bounds = warren_map_bounds(map);
        assert_true(fabs(bounds.right - 800) < 1e-9 && fabs(bounds.bottom - 600) < 1e-9);
        assert_true(warren_map_unproject(map, (warren_point){800, 7}).x == 800);
        warren_map_free(map);
    }
}

static void test_invalid_recipes_are_rejected(void **) {
    static const char *const cases[][2] = {
        {"town { size: 20000x8000; }", "the area of 12000 by 12000"},
        {"town { size: 99x500; }", "from 100 to 24000 metres"},
        {"town { size: 500x1000000000; }", "from 100 to 24000 metres"},
        {"town { body: ward; }", "got 0 by 0"},
        {"a { size: 500x500; body: town; }", "must be the root"},
        {"a { size: 500x500; body: b; } b { display: terrace; }", "belongs inside"},
        {TOWN "part { display: room; }", "cannot hold a room"},
        {TOWN "part { body: part; }", "contain itself"},
        {TOWN
         "part { display: block; body: a; } a { display: slice; iterations-count: 1; body: a; }",
         "contain itself"},
        {TOWN "part { display: block; body: shed; }", "needs 'display: building'"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error = test_expect_error(cases[i][0], "");
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(error.line, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_minimal_recipe_makes_buildings),
        cmocka_unit_test(test_center_is_denser_and_taller_than_edge),
        cmocka_unit_test(test_names_are_joined_and_unique),
        cmocka_unit_test(test_labels_can_be_disabled),
        cmocka_unit_test(test_zone_reroll_preserves_other_zones),
        cmocka_unit_test(test_boundary_is_at_true_scale),
        cmocka_unit_test(test_size_scales_boundary_to_map_units),
        cmocka_unit_test(test_invalid_recipes_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
