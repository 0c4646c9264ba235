/* Random shapes and GEOS assertions for the geometry tests. Vertices lie on a coarse grid, so edges
 * often overlap and rings touch. Half of the cases are rotated, so that they only nearly do. */
#ifndef TESTS_GEOMETRY_FIXTURE_H
#define TESTS_GEOMETRY_FIXTURE_H

#include "base/seed.h"
#include "geometry/cells.h"
#include "geometry/clip.h"
#include "support/geos.h"
#include "support/random_bitmap.h"

constexpr int GRID_SIZE = 9;
constexpr int MAX_CORNER_COUNT = 12;
constexpr double AREA_TOLERANCE = 1e-5;

static wr_arena results, scratch;
static const wr_workspace workspace = {.arena = &results, .scratch = &scratch};
static char context[32]; /* Names the current case in failure messages. */

/* The group setup: initializes the arenas. */
static inline int init_arenas([[maybe_unused]] void **state) {
    results = wr_make_arena(NULL);
    scratch = wr_make_arena(NULL);
    return 0;
}

/* The group teardown: frees the arenas. */
static inline int free_arenas([[maybe_unused]] void **state) {
    wr_arena_free(&results);
    wr_arena_free(&scratch);
    return 0;
}

/* Frees the previous case, checks that it left no scratch memory, and returns the seed stream of
 * `case_index`. */
static inline wr_seed begin_case(unsigned case_index) {
    geos_clear();
    wr_arena_free(&results);
    assert_null(scratch.newest);
    snprintf(context, sizeof context, "case %u", case_index);
    return wr_mix_bits(case_index);
}

/* Returns a grid point. Odd cases rotate it, and every fourth case also perturbs it by about the
 * snapping tolerance. */
static inline wr_point make_random_point(wr_seed *stream, unsigned case_index) {
    wr_point point = {0, 0};
    point.x = wr_random_index(wr_advance_seed(stream), GRID_SIZE);
    point.y = wr_random_index(wr_advance_seed(stream), GRID_SIZE);
    if (case_index % 4 == 3) {
        point.x += ldexp(wr_random_unit(wr_advance_seed(stream)), -26 - (int)(case_index / 4 % 8));
    }
    return case_index % 2 ? wr_rotate_point(point, wr_degrees_to_direction(case_index)) : point;
}

/* Returns a ring of random points, which usually intersects itself. */
static inline wr_ring make_random_ring(wr_seed *stream, unsigned case_index) {
    uint32_t count = (uint32_t)wr_random_int(wr_advance_seed(stream), 3, MAX_CORNER_COUNT);
    wr_point *points = WR_NEW(&results, wr_point, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = make_random_point(stream, case_index);
    }
    return (wr_ring){points, count, false};
}

/* Returns a valid shape repaired from one or two random rings. */
static inline wr_shape make_random_shape(wr_seed *stream, unsigned case_index) {
    wr_ring rings[2];
    rings[0] = make_random_ring(stream, case_index);
    rings[1] = make_random_ring(stream, case_index);
    rings[1].is_hole = case_index % 3 == 0;
    wr_shape shape;
    assert_true(
        wr_repair_polygon(&workspace, &(wr_polygon){rings, case_index % 5 ? 2 : 1}, &shape));
    return shape;
}

/* Returns a random cell set, occasionally wider than one bitmap word. */
static inline wr_shape make_random_cells(wr_seed *stream) {
    int32_t width = wr_random_index(wr_advance_seed(stream), 8) ? 9 : 70;
    double density = wr_lerp(0.3, 1, wr_random_unit(wr_advance_seed(stream)));
    wr_bitmap bitmap =
        test_make_random_bitmap(&results, width, 7, density, wr_advance_seed(stream));
    wr_shape cells;
    assert_true(wr_make_shape_from_bitmap(&results, &bitmap, 3, -2, &cells));
    return cells;
}

/* Asserts that `shape` is valid and differs from `expected` by at most AREA_TOLERANCE. */
static inline void assert_shape_equals(const wr_shape *shape, const GEOSGeometry *expected) {
    double mismatch = geos_get_mismatch_area(geos_from_valid_shape(shape, context), expected);
    if (mismatch > AREA_TOLERANCE) {
        fail_msg("%s: an area of %g differs from %s", context, mismatch, GEOSGeomToWKT(expected));
    }
}

/* Asserts that `pieces` are valid, and cover `expected` without overlapping. */
static inline void assert_tiles(const wr_shape *pieces, size_t count, const wr_shape *expected) {
    const GEOSGeometry **parts = WR_NEW(&results, const GEOSGeometry *, count);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        parts[i] = geos_from_valid_shape(&pieces[i], context);
        area += geos_get_area(parts[i]);
    }
    assert_true(fabs(area - wr_get_shape_area(expected)) < AREA_TOLERANCE);
    assert_shape_equals(expected, geos_unite(parts, count));
}

/* Returns a convex polygon of `count` vertices on a circle of radius GRID_SIZE around the origin.
 */
static inline wr_shape make_random_convex_shape(wr_seed *stream, size_t count) {
    wr_point *points = WR_NEW(&results, wr_point, count);
    for (size_t i = 0; i < count; i++) {
        double position = (double)i + 0.9 * wr_random_unit(wr_advance_seed(stream));
        points[i] =
            wr_scale_point(wr_degrees_to_direction(360 * position / (double)count), GRID_SIZE);
    }
    wr_shape shape;
    assert_true(wr_make_shape_from_ring(&results, points, count, &shape));
    return shape;
}

#endif
