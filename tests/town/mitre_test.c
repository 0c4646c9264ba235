/* Compares wr_inset_block with the general inset, using GEOS as the oracle. */
#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/town/mitre.h"
#include "support/geos.h"

#include "base/seed.h"

static void test_block_inset_matches_general_inset(void **) {
    constexpr int MAX_CORNERS = 10;
    wr_seed stream = 1;
    for (long iteration = 0; iteration < test_scale_iterations(600); iteration++) {
        wr_point points[MAX_CORNERS];
        double distances[MAX_CORNERS];
        size_t count = 4 + (size_t)iteration % (MAX_CORNERS - 3);
        for (size_t i = 0; i < count; i++) {
            double radius =
                wr_lerp(iteration % 3 ? 25 : 4, 60, wr_random_unit(wr_advance_seed(&stream)));
            points[i] =
                wr_scale_point(wr_degrees_to_direction(360.0 * (double)i / (double)count), radius);
            distances[i] = iteration % 2 ? 2 : 1 + wr_random_index(wr_advance_seed(&stream), 3);
        }
        if (iteration % 5 == 0 && count > 5) {
            points[1] = wr_lerp_points(points[0], points[2], 0.5);
        }
        wr_arena arena = wr_make_arena(NULL), scratch = wr_make_arena(NULL);
        wr_workspace workspace = {&arena, &scratch};
        wr_shape block, actual, expected;
        assert_true(wr_make_shape_from_ring(&arena, points, count, &block) &&
                    wr_inset_block(&workspace, &block, distances, &actual) &&
                    wr_inset_edges(&workspace, &block, distances, &expected));
        const GEOSGeometry *inset = geos_from_valid_shape(&actual, "the inset");
        assert_true(geos_get_area(geos_subtract(inset, geos_from_shape(&block))) < 1e-6);
        bool used_fast_path = wr_get_shape_area(&actual) != wr_get_shape_area(&expected);
        for (size_t i = 0; i < count && used_fast_path; i++) {
            double gap = 0;
            GEOSDistance(inset, geos_from_line((wr_point[]){points[i], points[(i + 1) % count]}, 2),
                         &gap);
            assert_true(gap > distances[i] - 1e-6);
        }
        /* Where a wide street ends at a corner, the general method removes slightly more. */
        assert_true(geos_get_mismatch_area(inset, geos_from_shape(&expected)) <
                    (iteration % 2 ? 1e-3 : 3.0 * (double)count));
        geos_clear();
        wr_arena_free(&arena);
        wr_arena_free(&scratch);
    }
}

/* The outline of a field: a jagged ring in which many edges are shorter than the inset. */
static void test_block_inset_drops_collapsed_edges(void **) {
    constexpr size_t CORNER_COUNT = 14;
    constexpr double DISTANCE = 2;
    wr_seed stream = 2;
    for (long iteration = 0; iteration < test_scale_iterations(300); iteration++) {
        wr_point points[CORNER_COUNT];
        double distances[CORNER_COUNT];
        double radius = 0;
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            double sample = wr_random_unit(wr_advance_seed(&stream));
            size_t pair = i / 2;
            radius = i % 2 ? radius + 3 * (sample - 0.5) : wr_lerp(8, 40, sample);
            double angle = 720.0 * (double)pair / CORNER_COUNT + 3.0 * (double)(i % 2);
            points[i] = wr_scale_point(wr_degrees_to_direction(angle), radius);
            distances[i] = DISTANCE;
        }
        wr_arena arena = wr_make_arena(NULL), scratch = wr_make_arena(NULL);
        wr_shape block, actual;
        assert_true(wr_make_shape_from_ring(&arena, points, CORNER_COUNT, &block) &&
                    wr_inset_block(&(wr_workspace){&arena, &scratch}, &block, distances, &actual));
        const GEOSGeometry *outline = geos_from_shape(&block);
        const GEOSGeometry *inset = geos_from_valid_shape(&actual, "the inset");
        /* It lies between the exact insets by the distance and by the limit of a mitre. */
        const GEOSGeometry *outer = geos_retain(GEOSBuffer(outline, 1e-3 - DISTANCE, 8));
        const GEOSGeometry *inner = geos_retain(GEOSBuffer(outline, -2.5 * DISTANCE, 8));
        assert_true(geos_get_area(geos_subtract(inset, outer)) < 1e-6);
        assert_true(geos_get_area(geos_subtract(inner, inset)) < 1e-6);
        geos_clear();
        wr_arena_free(&arena);
        wr_arena_free(&scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_block_inset_matches_general_inset),
                                       cmocka_unit_test(test_block_inset_drops_collapsed_edges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
