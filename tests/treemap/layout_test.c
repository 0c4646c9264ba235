/* Tests that the tiles' areas are proportional to the values. */
#include <math.h>

#include <warren/treemap.h>

#include "base/seed.h"
#include "map/map.h"
#include "support/geos.h"

/* Generates a treemap of `count` `rows`. Returns NULL and sets `error` on failure. */
static warren_map *generate_chart(const warren_treemap_row *rows, size_t count, const char *size,
                                  const char *split, warren_error *error) {
    warren_treemap_rows table = {rows, count};
    warren_setting settings[] = {{"data", "rows"}, {"size", size}, {"split", split}};
    warren_recipe_options options = {settings, 3, warren_treemap_loader(&table)};
    warren_recipe *recipe = warren_recipe_builtin("treemap", &options, NULL);
    assert_non_null(recipe);
    warren_map *map = warren_generate(recipe, "", error);
    warren_recipe_free(recipe);
    return map;
}

static void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%.17g is not %.17g", value, expected);
    }
}

static void test_squarify_matches_published_example(void **) {
    static const warren_treemap_row rows[] = {{"a", 6}, {"b", 6}, {"c", 4}, {"d", 3},
                                              {"e", 2}, {"f", 2}, {"g", 1}};
    static const double expected_sizes[][2] = {
        {3, 2},         {3, 2},         {12.0 / 7, 7.0 / 3}, {9.0 / 7, 7.0 / 3},
        {1.2, 5.0 / 3}, {1.2, 5.0 / 3}, {0.6, 5.0 / 3}};
    warren_map *map = generate_chart(rows, 7, "6x4", "squarify", NULL);
    assert_int_equal(warren_treemap_node_count(map), 8);
    warren_treemap_node node;
    for (size_t i = 0; warren_treemap_node_at(map, i + 1, &node); i++) {
        assert_string_equal(node.name, rows[i].path);
        assert_near(wr_get_box_width(node.box), expected_sizes[i][0], 1e-14);
        assert_near(wr_get_box_depth(node.box), expected_sizes[i][1], 1e-14);
    }
    warren_map_free(map);
}

static void test_zero_value_has_no_tile(void **) {
    static const warren_treemap_row rows[] = {{"a", 0}, {"b/c", 0}, {"d", 1}};
    warren_map *map = generate_chart(rows, 3, "6x4", "binary", NULL);
    warren_treemap_node node;
    assert_int_equal(warren_treemap_node_count(map), 2);
    assert_true(warren_treemap_node_at(map, 1, &node));
    assert_string_equal(node.name, "d");
    assert_true(wr_get_box_width(node.box) == 6 && wr_get_box_depth(node.box) == 4);
    warren_map_free(map);

    warren_error error;
    assert_null(generate_chart(rows, 2, "6x4", "binary", &error));
    assert_contains(error.message, "no value is more than 0");
}

static void test_invalid_row_error_has_row_number(void **) {
    const double values[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < WR_COUNT_OF(values); i++) {
        warren_error error;
        assert_null(generate_chart((warren_treemap_row[]){{"a", 1}, {"b", values[i]}}, 2, "6x4",
                                   "auto", &error));
        assert_int_equal(error.line, 2);
        assert_contains(error.message, "the value of 'b'");
    }
}

static void test_extreme_values_stay_in_bounds(void **) {
    static const char *const splits[] = {"squarify", "binary", "slice-dice", "slice"};
    static const warren_treemap_row rows[] = {{"a", 1e100},  {"b", 1e100},    {"c", 1},
                                              {"d", 1e-300}, {"e/f", 1e-300}, {"e/g", 5e-324},
                                              {"h", 1e50}};
    for (size_t split = 0; split < WR_COUNT_OF(splits); split++) {
        warren_map *map = generate_chart(rows, WR_COUNT_OF(rows), "6x4", splits[split], NULL);
        warren_treemap_node node;
        for (size_t i = 1; warren_treemap_node_at(map, i, &node); i++) {
            assert_true(node.box.left >= 0 && node.box.right <= 6 && node.box.top >= 0 &&
                        node.box.bottom <= 4);
            assert_near(wr_get_box_width(node.box) * wr_get_box_depth(node.box), i <= 2 ? 12 : 0,
                        1e-9);
        }
        warren_map_free(map);
    }
}

/* Writes a CSV file of 60 random values in six groups, and returns its path. */
static const char *create_random_table(wr_seed stream) {
    static char text[4000];
    size_t used = 0;
    for (int i = 0; i < 60; i++) {
        uint32_t group = wr_random_index(wr_advance_seed(&stream), 6);
        uint32_t value = 1 + wr_random_index(wr_advance_seed(&stream), i % 3 ? 1000 : 10);
        used += (size_t)snprintf(text + used, sizeof text - used, "g%u/n%d,%u\n", group, i, value);
    }
    return test_create_file("values.csv", text);
}

static void test_polygon_areas_match_values(void **) {
    static const char *const splits[] = {"slice", "binary", "slice-dice"};
    const char *comb = test_create_file(
        "comb.geojson",
        "{\"type\": \"MultiPolygon\", \"coordinates\": ["
        "[[[0,0],[900,40],[880,600],[700,590],[690,200],[500,210],[480,640],[300,600],[310,190],["
        "20,500],[0,0]],"
        " [[400,60],[600,70],[500,150],[400,60]]], [[[60,600],[200,520],[220,700],[60,600]]]]}");
    for (long seed = 0; seed < 6; seed++) {
        warren_map *map =
            test_compile_and_generate("treemap", seed, "data=%s boundary=%s split=%s",
                                      create_random_table((wr_seed)seed), comb, splits[seed % 3]);
        wr_shape outline = wr_get_region_shape(map->tree.items);
        const GEOSGeometry *boundary = geos_from_valid_shape(&outline, "the boundary");
        const GEOSGeometry *leaves[60];
        size_t count = 0;
        warren_treemap_node root;
        warren_treemap_node node;
        assert_true(warren_treemap_node_at(map, 0, &root));
        for (size_t i = 1; warren_treemap_node_at(map, i, &node); i++) {
            wr_shape shape = wr_get_region_shape(&map->tree.items[i]);
            const GEOSGeometry *tile = geos_from_valid_shape(&shape, node.name);
            assert_near(geos_get_area(tile) / geos_get_area(boundary), node.value / root.value,
                        1e-9);
            if (node.child_count == 0) {
                leaves[count++] = tile;
            }
        }
        assert_int_equal(count, 60);
        assert_near(geos_get_mismatch_area(geos_unite(leaves, count), boundary), 0, 0.1);
        geos_clear();
        warren_map_free(map);
    }
    warren_error error = test_expect_error("treemap", "data=%s boundary=%s split=squarify",
                                           create_random_table(1), comb);
    assert_contains(error.message, "squarify needs a rectangle");
}

static void test_svg_escapes_names(void **) {
    const char *path = test_create_file(
        "marks.csv", "name,value\na/<b>&,12345\nc,12345\n"
                     "a/a name that is far too long to fit in the smallest of the tiles,30\n");
    warren_map *map = test_compile_and_generate("treemap", 1, "data=%s", path);
    char *svg = test_write_map(map, "svg", NULL);
    assert_contains(svg, "<title>a/&lt;b&gt;&amp;: 12\xe2\x80\xaf"
                         "345 (49.9%)</title>");
    assert_contains(svg, ">&lt;b&gt;&amp;</text>");
    assert_null(strstr(svg, "tiles</text>"));
    free(svg);
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_squarify_matches_published_example),
        cmocka_unit_test(test_zero_value_has_no_tile),
        cmocka_unit_test(test_invalid_row_error_has_row_number),
        cmocka_unit_test(test_extreme_values_stay_in_bounds),
        cmocka_unit_test(test_polygon_areas_match_values),
        cmocka_unit_test(test_svg_escapes_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
