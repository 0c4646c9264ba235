/* Tests of Voronoi cells against their definition. */
#include "base/seed.h"
#include "geometry/measure.h"
#include "geometry/voronoi.h"
#include "support/geos.h"

constexpr int MAX_SITE_COUNT = 144;

/* Asserts that the cells of `sites` are valid and tile a 12 x 12 box, and that no vertex of a cell
 * is nearer to another site than to its own. */
static void assert_voronoi_cells(const wr_point *sites, size_t count, size_t expected_cell_count) {
    wr_arena arena = wr_make_arena(NULL);
    wr_shape boundary = {.box = {0, 0, 12, 12}};
    wr_shapes cells = {0};
    assert_true(
        wr_build_voronoi_cells(&(wr_workspace){&arena, &arena}, &boundary, sites, count, &cells));
    assert_int_equal(cells.count, expected_cell_count);
    double area = 0;
    for (size_t i = 0; i < cells.count; i++) {
        area += geos_get_area(geos_from_valid_shape(&cells.items[i], "a cell"));
        size_t own_site = 0;
        while (own_site < count && !wr_shape_contains(&cells.items[i], sites[own_site])) {
            own_site++;
        }
        assert_true(own_site < count);
        wr_box_outline storage;
        for (wr_edge_iterator iterator = {wr_get_outline(&cells.items[i], &storage)};
             wr_next_edge(&iterator);) {
            double own_distance = wr_get_distance(iterator.segment.from, sites[own_site]);
            for (size_t other = 0; other < count; other++) {
                assert_true(wr_get_distance(iterator.segment.from, sites[other]) >
                            own_distance - 1e-8);
            }
        }
    }
    assert_true(fabs(area - 144) < 1e-7);
    geos_clear();
    wr_arena_free(&arena);
}

static void test_voronoi_random_sites([[maybe_unused]] void **state) {
    wr_seed stream = 1;
    wr_point sites[MAX_SITE_COUNT];
    for (size_t count = 1; count <= MAX_SITE_COUNT; count += 1 + count / 8) {
        for (size_t i = 0; i < count; i++) {
            sites[i].x = 12 * wr_random_unit(wr_advance_seed(&stream));
            sites[i].y = 12 * wr_random_unit(wr_advance_seed(&stream));
        }
        assert_voronoi_cells(sites, count, count);
    }
}

static void test_voronoi_collinear_cocircular_and_duplicate_sites([[maybe_unused]] void **state) {
    wr_point sites[MAX_SITE_COUNT];
    for (int i = 0; i < MAX_SITE_COUNT; i++) {
        int row = i / 12;
        sites[i] = (wr_point){i % 12 + 0.5, row + 0.5};
    }
    assert_voronoi_cells(sites, MAX_SITE_COUNT, MAX_SITE_COUNT);
    assert_voronoi_cells(sites, 12, 12);
    sites[12] = sites[3];
    assert_voronoi_cells(sites, 13, 12);
    for (int i = 0; i < MAX_SITE_COUNT; i++) {
        sites[i] = wr_add_scaled((wr_point){6, 6}, wr_degrees_to_direction(i * 2.5), 5);
    }
    assert_voronoi_cells(sites, MAX_SITE_COUNT, MAX_SITE_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_voronoi_random_sites),
        cmocka_unit_test(test_voronoi_collinear_cocircular_and_duplicate_sites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
