/* Reading GeoJSON boundaries in their common forms. */
#include <math.h>

#include "support/geos.h"

#define SQUARE "[[[0,0],[400,0],[400,400],[0,400],[0,0]]]"
#define POLYGON(rings) "{\"type\":\"Polygon\",\"coordinates\":" rings "}"
#define FEATURE(geometry) "{\"type\":\"Feature\",\"properties\":{},\"geometry\":" geometry "}"
#define COLLECTION(features) "{\"type\":\"FeatureCollection\",\"features\":[" features "]}"

static warren_map *generate_in_boundary(const char *text, const char *settings) {
    /* Single quotes stand for double ones, which keeps the literals readable. */
    char *json = strdup(text);
    for (char *quote = json; quote && (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const char *path = test_create_file("land.geojson", json);
    free(json);
    return test_compile_and_generate("partition", 1, "boundary=%s %s", path, settings);
}

/* Asserts that the union of the leaves in the boundary `text` equals `well_known_text`, in the
 * file's own coordinates. */
static void assert_output_covers(const char *text, const char *well_known_text) {
    warren_map *map = generate_in_boundary(text, "split=voronoi regions=9");
    char *output = test_write_map(map, "geojson", NULL);
    const GEOSGeometry *leaves = geos_from_geojson(output);
    const GEOSGeometry *expected = geos_from_wkt(well_known_text);
    assert_int_equal(GEOSisValid(leaves), 1);
    assert_true(fabs(geos_get_area(leaves) / geos_get_area(expected) - 1) < 1e-9);
    assert_true(geos_get_mismatch_area(geos_unite(&leaves, 1), expected) <
                1e-5 * geos_get_area(expected));
    free(output);
    warren_map_free(map);
    geos_clear();
}

static void test_boundary_is_independent_of_wrapper_and_winding(void **) {
    static const char *const texts[] = {
        POLYGON(SQUARE),
        FEATURE(POLYGON(SQUARE)),
        COLLECTION(FEATURE("null") "," FEATURE(
            "{\"type\":\"Point\",\"coordinates\":[9,9]}") "," FEATURE(POLYGON(SQUARE))),
        "{\"type\":\"GeometryCollection\",\"geometries\":[" POLYGON(SQUARE) "," POLYGON(
            SQUARE) "]}",
        "{\"type\":\"multipolygon\",\"coordinates\":[[]," SQUARE "]}",
        POLYGON("[[[0,0,7],[0,400,7],[400,400,7],[400,0,7]]]"),
        COLLECTION(FEATURE(POLYGON("[[[0,0],[400,0],[0,400]]]")) "," FEATURE(
            POLYGON("[[[400,0],[0,400],[400,400]]]"))),
    };
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        assert_output_covers(texts[i], "POLYGON((0 0, 400 0, 400 400, 0 400, 0 0))");
    }
}

static void test_invalid_rings_are_repaired(void **) {
    assert_output_covers(POLYGON("[[[0,0],[8,8],[8,0],[0,8]]]"),
                         "MULTIPOLYGON(((0 0, 4 4, 0 8, 0 0)), ((8 0, 8 8, 4 4, 8 0)))");
    assert_output_covers(
        POLYGON("[[[0,0],[4,0],[2,3],[6,3],[4,0],[8,0],[8,8],[8,12],[8,8],[0,8]]]"),
        "POLYGON((0 0, 4 0, 8 0, 8 8, 0 8, 0 0), (4 0, 2 3, 6 3, 4 0))");
    assert_output_covers(POLYGON("[[[0,0],[8,0],[8,8],[0,8]],[[6,2],[9,2],[9,4],[6,4]]]"),
                         "POLYGON((0 0, 8 0, 8 2, 6 2, 6 4, 8 4, 8 8, 0 8, 0 0))");
}

static void test_degrees_round_trip_through_meters(void **) {
    const char *text = POLYGON("[[[-70.25,-45.05],[-70.15,-45.05],[-70.25,-44.95]]]");
    assert_output_covers(text,
                         "POLYGON((-70.25 -45.05, -70.15 -45.05, -70.25 -44.95, -70.25 -45.05))");
    warren_map *map = generate_in_boundary(text, "iterations=1");
    /* At 45 degrees, a degree of longitude is 78,847 m and one of latitude 111,132 m. */
    warren_box bounds = warren_map_bounds(map);
    assert_true(fabs(bounds.right - 7884.7) < 0.1 && fabs(bounds.bottom - 11113.2) < 0.1);
    assert_int_equal(warren_region_at(map, (warren_point){7000, 11000}), 0);
    assert_int_equal(warren_region_at(map, (warren_point){7000, 100}), WARREN_NO_REGION);
    warren_point corner = warren_map_unproject(map, (warren_point){0, 0});
    assert_true(corner.x == -70.25 && corner.y == -44.95);
    char *output = test_write_map(map, "geojson", NULL);
    assert_contains(output, "[-70.25,-45.05],[-70.15,-45.05]");
    free(output);
    warren_map_free(map);
}

static double measure_map_width(const char *text, const char *settings) {
    warren_map *map = generate_in_boundary(text, settings);
    double width = warren_map_bounds(map).right;
    warren_map_free(map);
    return width;
}

static void test_planar_coordinates_keep_their_units(void **) {
    const char *drawn = POLYGON("[[[10,10],[30,10],[10,20]]]");
    assert_true(measure_map_width(drawn, "") == 20 &&
                measure_map_width(drawn, "coordinates=degrees") > 2e6);
    assert_true(measure_map_width(POLYGON("[[[-1.5,-1],[2,-1],[0,2.5]]]"), "") == 3.5);
    const char *surveyed = POLYGON("[[[389000.5,5819000],[389900.5,5819000],[389000.5,5819700]]]");
    assert_true(measure_map_width(surveyed, "") == 900);
    assert_output_covers(
        surveyed,
        "POLYGON((389000.5 5819000, 389900.5 5819000, 389000.5 5819700, 389000.5 5819000))");
}

/* Returns the width of a box from (0, `y`) to (50, `y` + 10) in the system `crs`. */
static double measure_width_in_crs(const char *crs, int y, const char *settings) {
    char text[400];
    snprintf(text, sizeof text,
             "{'type':'Polygon','crs':%s,'coordinates':[[[0,%d],[50,%d],[50,%d],[0,%d]]]}", crs, y,
             y, y + 10, y + 10);
    return measure_map_width(text, settings);
}

#define NAMED_CRS(name) "{'type':'name','properties':{'name':'" name "'}}"

static void test_declared_crs_decides_units(void **) {
    constexpr double METERS_IN_50_DEGREES = 5565974.5;
    static const struct {
        const char *crs;
        int y;
        double expected_width;
    } cases[] = {
        {NAMED_CRS("urn:ogc:def:crs:OGC:1.3:CRS84"), -5, METERS_IN_50_DEGREES},
        {NAMED_CRS("http://www.opengis.net/def/crs/EPSG/0/4258"), -5, METERS_IN_50_DEGREES},
        {"{'type':'EPSG','properties':{'code':4326}}", -5, METERS_IN_50_DEGREES},
        {NAMED_CRS("urn:ogc:def:crs:EPSG::27700"), -5, 50},
        {NAMED_CRS("epsg:2263"), 0, 50 * 1200.0 / 3937},
        {NAMED_CRS("EPSG:2222"), 0, 15.24},
        {NAMED_CRS("EPSG:3857"), 8399733, 25}, /* At latitude 60. */
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        double width = measure_width_in_crs(cases[i].crs, cases[i].y, "");
        assert_true(fabs(width / cases[i].expected_width - 1) < 1e-6);
    }
    assert_true(measure_width_in_crs(NAMED_CRS("EPSG:4326"), 0, "coordinates=plain") == 50);
}

static void test_guessed_units_get_a_notice(void **) {
    static const char *const cases[][3] = {
        {"{'type':'Polygon','coordinates':[[[1.5,1],[2,1],[2,2]]]}", "", "longitude and latitude"},
        {"{'type':'Polygon','coordinates':[[[0,0],[20,0],[20,9]]]}", "", "plain units, 20 by 9"},
        {"{'type':'Polygon','coordinates':[[[0,0],[20,0],[20,9]]]}", "coordinates=plain", NULL},
        {"{'type':'Polygon','crs':" NAMED_CRS("EPSG:4326") ",'coordinates':[[[0,0],[2,0],[2,9]]]}",
         "", NULL},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_map *map = generate_in_boundary(cases[i][0], cases[i][1]);
        if (cases[i][2]) {
            assert_contains(warren_map_notice_at(map, 0), cases[i][2]);
        }
        assert_null(warren_map_notice_at(map, cases[i][2] != NULL));
        warren_map_free(map);
    }
}

static void test_shape_across_antimeridian_is_whole(void **) {
    static const char *const texts[] = {
        "{'type':'MultiPolygon','coordinates':[[[[179.5,-1],[180,-1],[180,1],[179.5,1]]],"
        "[[[-180,-1],[-179.5,-1],[-179.5,1],[-180,1]]]]}",
        "{'type':'Polygon','coordinates':[[[-179.5,-1],[-179.5,1],[179.5,1],[179.5,-1]]]}",
        "{'type':'Polygon','coordinates':[[[179.5,-1],[180,-1],[-180,-1],[-179.5,-1],[-179.5,1],"
        "[-180,1],[180,1],[179.5,1]]]}",
    };
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        assert_true(fabs(measure_map_width(texts[i], "") - 111319.49) < 0.01);
        assert_output_covers(texts[i], "MULTIPOLYGON(((179.5 -1,180 -1,180 1,179.5 1,179.5 -1)),"
                                       "((-180 -1,-179.5 -1,-179.5 1,-180 1,-180 -1)))");
    }
    const char *globe = "{'type':'Polygon','coordinates':[[[-180,-9],[180,-9],[180,9],[-180,9]]]}";
    assert_true(fabs(measure_map_width(globe, "") / 111319.49 - 360) < 0.01);
}

static void test_islets_do_not_use_up_region_count(void **) {
    constexpr int ISLET_COUNT = 30;
    char text[4096] = "{'type':'MultiPolygon','coordinates':[[[[0,0],[900,0],[900,300],[0,300]]],"
                      "[[[0,400],[300,400],[300,700],[0,700]]]";
    for (int x = 0; x < 10 * ISLET_COUNT; x += 10) {
        snprintf(text + strlen(text), sizeof text - strlen(text), ",[[[%d,800],[%d,800],[%d,802]]]",
                 x, x + 2, x);
    }
    snprintf(text + strlen(text), sizeof text - strlen(text), "]}");
    warren_map *map = generate_in_boundary(text, "regions=20");
    int leaf_counts[3] = {};
    warren_region region;
    for (uint32_t i = 0; warren_region_get(map, i, &region); i++) {
        leaf_counts[(region.box.top < 500) + (region.box.top < 50)] += region.child_count == 0;
    }
    assert_memory_equal(leaf_counts, ((int[]){15, 5, ISLET_COUNT}), sizeof leaf_counts);
    warren_map_free(map);
}

static void test_invalid_boundary_reports_cause(void **) {
    static const char *const cases[][2] = {
        {"[]", "not GeoJSON"},
        {"{\"type\":\"Topology\"}", "TopoJSON"},
        {"{\"type\":\"FeatureCollection\"}", "\"features\" is missing"},
        {"{\"type\":\"LineString\",\"coordinates\":[[0,0],[1,1]]}", "no Polygon"},
        {"{\"type\":\"Polygon\"}", "needs \"coordinates\""},
        {COLLECTION(FEATURE(POLYGON(SQUARE)) "," FEATURE(POLYGON("[[0,0],[1,1]]"))),
         "feature 2: a position"},
        {POLYGON("[[[0,0],[1,\"1\"],[2,0]]]"), "two numbers"},
        {POLYGON("[[[0,0],[1,1],[2,2],[0,0]]]"), "no area"},
        {POLYGON("[[[3,3]]]"), "no area"},
        {POLYGON("[[[0,0],[1e300,0],[0,1]]]"), "limit"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error = test_expect_error("partition", "boundary=%s",
                                               test_create_file("land.geojson", cases[i][0]));
        assert_int_equal(error.status, WARREN_ERROR_INPUT);
        assert_contains(error.file, "land.geojson");
        assert_contains(error.message, cases[i][1]);
    }
    const char *file = test_create_file("land.geojson", POLYGON(SQUARE));
    assert_contains(test_expect_error("partition", "boundary=%s coordinates=degrees", file).message,
                    "not longitude and latitude");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_boundary_is_independent_of_wrapper_and_winding),
        cmocka_unit_test(test_invalid_rings_are_repaired),
        cmocka_unit_test(test_degrees_round_trip_through_meters),
        cmocka_unit_test(test_planar_coordinates_keep_their_units),
        cmocka_unit_test(test_declared_crs_decides_units),
        cmocka_unit_test(test_guessed_units_get_a_notice),
        cmocka_unit_test(test_shape_across_antimeridian_is_whole),
        cmocka_unit_test(test_islets_do_not_use_up_region_count),
        cmocka_unit_test(test_invalid_boundary_reports_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
