/* Tests of predicates and measurements. */
#include "fixture.h"

static void test_orientation_is_exact([[maybe_unused]] void **state) {
    for (int i = 0; i < 4096; i++) {
        int column = i % 64;
        int row = i / 64;
        wr_point point = {0.5 + column * 0x1p-53, 0.5 + row * 0x1p-53};
        int side = (row > column) - (row < column);
        assert_int_equal(wr_get_orientation(point, (wr_point){12, 12}, (wr_point){24, 24}), side);
    }
}

static void test_oriented_box_of_rotated_rectangle([[maybe_unused]] void **state) {
    for (int degrees = 0; degrees < 360; degrees += 7) {
        wr_shape shape = {.box = {1, 2, 9, 5}};
        assert_true(wr_transform_shape(&results, &shape, wr_degrees_to_direction(degrees),
                                       (wr_point){3, 4}, &shape));
        wr_oriented_box bounds = wr_find_oriented_box(&shape);
        assert_true(fabs(wr_get_box_width(bounds.box) * wr_get_box_depth(bounds.box) - 24) < 1e-9);
        assert_true(fabs(wr_cross(wr_get_long_axis(bounds), wr_degrees_to_direction(degrees))) <
                    1e-9);
    }
}

static void test_oriented_box_is_minimal_along_longest_edges([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 400; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_shape(&stream, case_index);
        double min_area = wr_get_box_area(shape.box);
        wr_long_edge edges[4];
        size_t count = shape.polygon ? wr_find_longest_edges(shape.polygon, edges, 4) : 0;
        for (size_t i = 0; i < count; i++) {
            wr_segment edge = wr_get_ring_edge(&shape.polygon->rings[edges[i].ring], edges[i].edge);
            min_area =
                fmin(min_area,
                     wr_get_box_area(
                         wr_get_bounds_along_axis(&shape, wr_get_segment_direction(edge)).box));
        }
        wr_oriented_box bounds = wr_find_oriented_box(&shape);
        assert_true(fabs(wr_get_box_area(bounds.box) - min_area) <= AREA_TOLERANCE * min_area);
        assert_true(bounds.axis.x >= fabs(bounds.axis.y));
    }
}

static void test_measures_match_geos([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape =
            case_index % 6 ? make_random_shape(&stream, case_index) : make_random_cells(&stream);
        const GEOSGeometry *geometry = geos_from_shape(&shape);
        assert_true(fabs(wr_get_shape_area(&shape) - geos_get_area(geometry)) < 1e-9);
        if (geos_get_area(geometry) < 0.1) {
            continue;
        }
        wr_point centroid;
        const GEOSGeometry *expected = geos_retain(GEOSGetCentroid(geometry));
        assert_true(GEOSGeomGetX(expected, &centroid.x) && GEOSGeomGetY(expected, &centroid.y));
        assert_true(wr_get_distance(centroid, wr_get_shape_centroid(&shape)) < 1e-9);
        for (int i = 0; i < 8; i++) {
            wr_point point =
                wr_add_points(make_random_point(&stream, case_index), (wr_point){0.3183, 0.1414});
            const GEOSGeometry *geos_point =
                geos_retain(GEOSGeom_createPointFromXY(point.x, point.y));
            assert_int_equal(wr_shape_contains(&shape, point), GEOSContains(geometry, geos_point));
        }
        assert_true(wr_shape_contains(&shape, wr_find_inner_point(&shape)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_orientation_is_exact),
        cmocka_unit_test(test_oriented_box_of_rotated_rectangle),
        cmocka_unit_test(test_oriented_box_is_minimal_along_longest_edges),
        cmocka_unit_test(test_measures_match_geos),
    };
    return cmocka_run_group_tests(tests, init_arenas, free_arenas);
}
