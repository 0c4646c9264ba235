/* Tests of boolean operations, cuts and repair against GEOS and the general overlay. */
#include "fixture.h"

#include "base/limits.h"
#include "support/allocator.h"

static void test_boolean_operations_match_geos([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 300; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shapes[2];
        shapes[0] = make_random_shape(&stream, case_index);
        shapes[1] =
            case_index % 7 ? make_random_shape(&stream, case_index) : make_random_cells(&stream);
        const GEOSGeometry *both[] = {geos_from_valid_shape(&shapes[0], context),
                                      geos_from_valid_shape(&shapes[1], context)};
        wr_shape result;
        assert_true(wr_intersect_shapes(&workspace, &shapes[0], &shapes[1], &result));
        assert_shape_equals(&result, geos_intersect(both[0], both[1]));
        assert_true(wr_subtract_shapes(&workspace, &shapes[0], &shapes[1], 1, &result));
        assert_shape_equals(&result, geos_subtract(both[0], both[1]));
        assert_true(wr_unite_shapes(&workspace, shapes, 2, &result));
        assert_shape_equals(&result, geos_unite(both, 2));
    }
}

static void test_convex_intersection_matches_geos([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape a = make_random_convex_shape(&stream, 3 + case_index % 62);
        wr_shape b = make_random_convex_shape(&stream, 3 + case_index % 7);
        wr_point translation = make_random_point(&stream, case_index);
        assert_true(wr_transform_shape(&results, &b, (wr_point){1, 0}, translation, &b));
        assert_true(wr_is_small_and_convex(&a) && wr_is_small_and_convex(&b));
        wr_shape actual;
        assert_true(wr_intersect_shapes(&workspace, &a, &b, &actual));
        assert_shape_equals(&actual, geos_intersect(geos_from_shape(&a), geos_from_shape(&b)));
    }
}

/* Asserts that `actual` and `expected` hold the same two pieces, in either order. */
static void assert_same_two_pieces(const wr_shapes *actual, const wr_shapes *expected) {
    assert_int_equal(actual->count, 2);
    assert_int_equal(expected->count, 2);
    bool is_swapped =
        !wr_shape_contains(&expected->items[0], wr_find_inner_point(&actual->items[0]));
    assert_shape_equals(&actual->items[0], geos_from_shape(&expected->items[is_swapped]));
    assert_shape_equals(&actual->items[1], geos_from_shape(&expected->items[!is_swapped]));
}

static void test_cut_pieces_tile_shape([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_shape(&stream, case_index);
        wr_ring path = make_random_ring(&stream, case_index);
        wr_shapes pieces = {0};
        assert_true(wr_cut_by_path(&workspace, &shape, path.points, path.count, &pieces));
        assert_tiles(pieces.items, pieces.count, &shape);

        wr_point normal =
            wr_degrees_to_direction(45 * (case_index % 8) + (case_index % 2 ? case_index : 0));
        wr_shape sides[2];
        assert_true(wr_cut_by_line(&workspace, &shape, path.points[0], normal, sides));
        assert_tiles(sides, 2, &shape);
        wr_point centroid_offset =
            wr_subtract_points(wr_get_shape_centroid(&sides[1]), path.points[0]);
        assert_true(wr_get_shape_area(&sides[1]) < AREA_TOLERANCE ||
                    wr_dot(centroid_offset, normal) > 0);
    }
}

/* The path crosses the whole grid from west to east, and often passes through vertices. */
static void test_cut_by_simple_path_tiles_shape([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 300; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_shape(&stream, case_index);
        assert_true(wr_find_largest_component(&results, &shape, &shape));
        wr_point path[4 * GRID_SIZE + 1];
        for (size_t i = 0; i < WR_COUNT_OF(path); i++) {
            double y = make_random_point(&stream, case_index).y;
            path[i] = (wr_point){(double)i - 2 * GRID_SIZE, case_index % 3 ? y + 0.3 : y};
        }
        wr_shapes pieces = {0};
        wr_shapes reference_pieces = {0};
        assert_true(wr_cut_by_simple_path(&workspace, &shape, path, WR_COUNT_OF(path), &pieces));
        assert_true(wr_cut_by_path(&workspace, &shape, path, WR_COUNT_OF(path), &reference_pieces));
        assert_tiles(pieces.items, pieces.count, &shape);
        assert_in_range(pieces.count, WR_MIN(reference_pieces.count, 2), reference_pieces.count);
    }
}

/* Half of the cuts pass through a vertex, and so bypass the fast path. */
static void test_cut_of_convex_shape_matches_clipping([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 600; case_index++) {
        wr_seed stream = begin_case(case_index);
        size_t count = 3 + case_index % (WR_MAX_SMALL_POLYGON_EDGE_COUNT - 2);
        wr_shape shape = make_random_convex_shape(&stream, count);
        const wr_point *corners = shape.polygon->rings->points;
        wr_point line_point =
            case_index % 2 ? make_random_point(&stream, case_index) : corners[case_index % count];
        wr_point normal = wr_degrees_to_direction(case_index * 15);
        wr_shape sides[2];
        assert_true(wr_cut_by_line(&workspace, &shape, line_point, normal, sides));
        for (int side = 0; side < 2; side++) {
            wr_point clipped[WR_MAX_SMALL_POLYGON_EDGE_COUNT + 1];
            size_t clipped_count = wr_clip_convex_ring(corners, count, line_point,
                                                       wr_scale_point(normal, side ? 1 : -1),
                                                       wr_get_tolerance(shape.box), clipped);
            assert_int_equal(sides[side].polygon ? wr_count_edges(sides[side].polygon) : 0,
                             clipped_count);
            assert_true(fabs(wr_get_shape_area(&sides[side]) -
                             wr_get_ring_area(clipped, clipped_count)) < 1e-11);
        }
    }
}

static void test_cut_by_chord_matches_general_cut([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_convex_shape(&stream, 5 + case_index % 20);
        wr_point bend = wr_get_shape_centroid(&shape);
        wr_hit from = wr_cast_ray(&shape, bend, wr_degrees_to_direction(case_index * 7));
        wr_hit to = wr_cast_ray(&shape, bend, wr_degrees_to_direction(case_index * 7 + 150));
        bool is_bent = case_index % 2;
        const wr_point path[] = {from.point, is_bent ? bend : to.point, to.point};
        wr_shapes actual = {};
        wr_shapes expected = {};
        assert_true(wr_cut_by_chord(&workspace, &shape, from, is_bent ? &bend : NULL, to, &actual));
        assert_true(wr_cut_by_path(&workspace, &shape, path, is_bent ? 3 : 2, &expected));
        assert_same_two_pieces(&actual, &expected);
    }
}

/* The path zigzags inside the shape, and crosses its outline exactly twice. */
static void test_cut_by_simple_path_matches_general_cut([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 100; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape = make_random_convex_shape(&stream, 8 + case_index % 20);
        wr_point path[] = {{-20, 0}, {-2, 0}, {0, 0}, {2, 0}, {20, 0}};
        for (size_t i = 0; i < WR_COUNT_OF(path); i++) {
            path[i].y = wr_lerp(-2, 2, wr_random_unit(wr_advance_seed(&stream)));
        }
        wr_shapes actual = {};
        wr_shapes expected = {};
        assert_true(wr_cut_by_simple_path(&workspace, &shape, path, WR_COUNT_OF(path), &actual));
        assert_true(wr_cut_by_path(&workspace, &shape, path, WR_COUNT_OF(path), &expected));
        assert_same_two_pieces(&actual, &expected);
    }
}

/* A ring of 20,000 random points crosses itself about 46 million times. */
static void test_repair_of_self_crossing_ring_exhausts_budget([[maybe_unused]] void **state) {
    constexpr uint32_t POINT_COUNT = 20000;
    constexpr size_t MAX_PEAK_BYTES = 512 << 20;
    wr_seed stream = begin_case(0);
    wr_point *points = WR_NEW(&results, wr_point, POINT_COUNT);
    for (size_t i = 0; i < POINT_COUNT; i++) {
        points[i].x = wr_random_unit(wr_advance_seed(&stream));
        points[i].y = wr_random_unit(wr_advance_seed(&stream));
    }
    test_allocation_tracker tracker = {};
    warren_allocator allocator = test_make_tracking_allocator(&tracker);
    wr_arena arena = wr_make_arena(&allocator);
    wr_budget budget = {.remaining = WR_DEFAULT_BUDGET};
    wr_polygon polygon = {&(wr_ring){.points = points, .count = POINT_COUNT}, 1};
    wr_shape result;
    assert_false(wr_repair_polygon(&(wr_workspace){&arena, &arena, &budget}, &polygon, &result));
    assert_true(wr_budget_is_exhausted(&budget));
    assert_in_range(tracker.peak_bytes, 1, MAX_PEAK_BYTES);
    wr_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_boolean_operations_match_geos),
        cmocka_unit_test(test_convex_intersection_matches_geos),
        cmocka_unit_test(test_cut_pieces_tile_shape),
        cmocka_unit_test(test_cut_by_simple_path_tiles_shape),
        cmocka_unit_test(test_cut_of_convex_shape_matches_clipping),
        cmocka_unit_test(test_cut_by_chord_matches_general_cut),
        cmocka_unit_test(test_cut_by_simple_path_matches_general_cut),
        cmocka_unit_test(test_repair_of_self_crossing_ring_exhausts_budget),
    };
    return cmocka_run_group_tests(tests, init_arenas, free_arenas);
}
