/* Tests of polygon offsetting against GEOS. */
#include "fixture.h"

#include "geometry/inset.h"

/* Returns `geometry` expanded by `distance`, with round joins. */
static const GEOSGeometry *compute_geos_buffer(const GEOSGeometry *geometry, double distance) {
    return geos_retain(GEOSBuffer(geometry, distance, 4));
}

/* A mitred offset lies between the round offsets by the distance and by twice the distance. */
static void test_inset_keeps_distance([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 160; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_shape(&stream, case_index);
        double distance = case_index / 4 % 2 ? 0.25 : -0.25;
        wr_shape inset;
        assert_true(wr_inset_shape(&workspace, &shape, distance, &inset));
        const GEOSGeometry *actual = geos_from_valid_shape(&inset, context);
        const GEOSGeometry *min_offset =
            compute_geos_buffer(geos_from_shape(&shape), -0.95 * distance);
        const GEOSGeometry *max_offset =
            compute_geos_buffer(geos_from_shape(&shape), -2.1 * distance);
        assert_true(geos_get_area(geos_subtract(actual, distance > 0 ? min_offset : max_offset)) <
                    AREA_TOLERANCE);
        assert_true(geos_get_area(geos_subtract(distance > 0 ? max_offset : min_offset, actual)) <
                    AREA_TOLERANCE);
    }
}

static void test_inset_of_detailed_outline_keeps_distance([[maybe_unused]] void **state) {
    begin_case(0);
    wr_point points[1500];
    for (int i = 0; i < 1500; i++) {
        double radius =
            10 + 2 * wr_degrees_to_direction(i * 1.2).x + 0.02 * wr_degrees_to_direction(i * 24).y;
        points[i] = wr_scale_point(wr_degrees_to_direction(i * 0.24), radius);
    }
    wr_shape shape;
    wr_shape inset;
    assert_true(wr_make_shape_from_ring(&results, points, WR_COUNT_OF(points), &shape));
    assert_true(wr_inset_shape(&workspace, &shape, 1, &inset));
    const GEOSGeometry *actual = geos_from_valid_shape(&inset, context);
    double gap = 0;
    assert_true(GEOSDistance(actual, geos_retain(GEOSBoundary(geos_from_shape(&shape))), &gap));
    assert_true(gap >= 1 - 1e-9 && gap < 1.05);
    assert_true(geos_get_area(geos_subtract(compute_geos_buffer(geos_from_shape(&shape), -1.3),
                                            actual)) < AREA_TOLERANCE);
}

static void test_inset_keeps_per_edge_distances([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_shape(&stream, case_index);
        assert_true(wr_find_largest_component(&results, &shape, &shape));
        wr_box_outline storage;
        const wr_polygon *polygon = wr_get_outline(&shape, &storage);
        double *distances = WR_NEW(&results, double, wr_count_edges(polygon));
        for (size_t i = 0; i < wr_count_edges(polygon); i++) {
            distances[i] = wr_random_index(wr_advance_seed(&stream), 3) * 0.2;
        }
        wr_shape inset;
        assert_true(wr_inset_edges(&workspace, &shape, distances, &inset));
        const GEOSGeometry *actual = geos_from_valid_shape(&inset, context);
        assert_true(geos_get_area(geos_subtract(actual, geos_from_shape(&shape))) < AREA_TOLERANCE);
        for (wr_edge_iterator iterator = {polygon}; inset.polygon && wr_next_edge(&iterator);
             distances++) {
            wr_point inward = wr_rotate_left(
                wr_normalize_point(wr_subtract_points(iterator.segment.to, iterator.segment.from)));
            wr_point middle = wr_lerp_points(iterator.segment.from, iterator.segment.to, 0.5);
            assert_false(
                *distances > 0 &&
                wr_shape_contains(&inset, wr_add_scaled(middle, inward, 0.99 * *distances)));
        }
    }
}

static void test_inset_and_buffer_mitre_right_angles([[maybe_unused]] void **state) {
    begin_case(0);
    const wr_point corners[] = {{0, 0}, {10, 0}, {10, 4}, {5, 4}, {5, 10}, {0, 10}};
    wr_shape shape;
    assert_true(wr_make_shape_from_ring(&results, corners, 6, &shape));
    assert_true(wr_inset_edges(&workspace, &shape, (double[]){0, 1, 1, 2, 0, 0.5}, &shape));
    assert_shape_equals(&shape, geos_from_wkt("POLYGON((.5 0, 9 0, 9 3, 3 3, 3 10, .5 10, .5 0))"));
    assert_true(wr_buffer_path(&workspace, corners, 3, 2, &shape));
    assert_shape_equals(&shape, geos_from_wkt("POLYGON((0 -1, 11 -1, 11 4, 9 4, 9 1, 0 1, 0 -1))"));
}

/* Inside a convex shape, mitred and round offsets are the same. */
static void test_inset_of_convex_shape_matches_geos([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 100; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_convex_shape(&stream, 5 + case_index % 8);
        wr_shape actual;
        assert_true(wr_inset_shape(&workspace, &shape, 0.5, &actual));
        assert_shape_equals(&actual, compute_geos_buffer(geos_from_shape(&shape), -0.5));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_inset_keeps_distance),
        cmocka_unit_test(test_inset_of_detailed_outline_keeps_distance),
        cmocka_unit_test(test_inset_keeps_per_edge_distances),
        cmocka_unit_test(test_inset_and_buffer_mitre_right_angles),
        cmocka_unit_test(test_inset_of_convex_shape_matches_geos),
    };
    return cmocka_run_group_tests(tests, init_arenas, free_arenas);
}
