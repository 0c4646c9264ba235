/* Tests of triangulation against GEOS. */
#include "fixture.h"

#include "geometry/triangulate.h"

static void test_triangles_tile_polygon([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape shape =
            case_index % 10 ? make_random_shape(&stream, case_index) : make_random_cells(&stream);
        assert_true(wr_trace_outline(&workspace, &shape, &shape));
        wr_box_outline storage;
        const wr_polygon *polygon = wr_get_outline(&shape, &storage);
        wr_point *points = WR_NEW(&results, wr_point, wr_count_edges(polygon));
        size_t count = 0;
        for (wr_edge_iterator iterator = {polygon}; wr_next_edge(&iterator);) {
            points[count++] = iterator.segment.from;
        }
        wr_triangles triangles;
        assert_true(wr_triangulate_polygon(&workspace, polygon, &triangles));
        wr_shape *pieces = WR_NEW(&results, wr_shape, triangles.count);
        for (size_t i = 0; i < triangles.count; i++) {
            const uint32_t *corners = triangles.corners + 3 * i;
            wr_point ring[] = {points[corners[0]], points[corners[1]], points[corners[2]]};
            assert_true(wr_make_shape_from_ring(&results, ring, 3, &pieces[i]));
        }
        assert_tiles(pieces, triangles.count, &shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_triangles_tile_polygon),
    };
    return cmocka_run_group_tests(tests, init_arenas, free_arenas);
}
