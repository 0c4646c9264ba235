/* Tests of cell set operations against GEOS and brute force. */
#include "fixture.h"

/* Asserts that wr_find_largest_cell_component agrees with GEOS on the largest area in `cells`. */
static void assert_finds_largest_component(const wr_shape *cells) {
    const GEOSGeometry *components = geos_from_valid_shape(cells, context);
    double expected_area = 0;
    for (int i = 0; i < GEOSGetNumGeometries(components); i++) {
        expected_area = fmax(expected_area, geos_get_area(GEOSGetGeometryN(components, i)));
    }
    wr_shape actual;
    assert_true(wr_find_largest_cell_component(&workspace, cells, &actual));
    assert_true(geos_get_area(geos_from_valid_shape(&actual, context)) == expected_area);
}

static bool has_all_cells(const wr_shape *cells, wr_box box) {
    bool has_all = true;
    for (int32_t y = (int32_t)box.top; y < box.bottom; y++) {
        for (int32_t x = (int32_t)box.left; has_all && x < box.right; x++) {
            has_all = wr_shape_has_cell(cells, x, y);
        }
    }
    return has_all;
}

static void test_cell_operations_match_geos([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 60; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape cells = make_random_cells(&stream);
        const GEOSGeometry *expected = geos_from_valid_shape(&cells, context);
        wr_shape result;
        assert_true(wr_trace_outline(&workspace, &cells, &result));
        assert_shape_equals(&result, expected);
        assert_true(
            wr_unite_cells(&workspace, (wr_shape[]){cells, {.box = {0, 0, 4, 9}}}, 2, &result));
        const GEOSGeometry *both[] = {expected, geos_retain(GEOSGeom_createRectangle(0, 0, 4, 9))};
        assert_shape_equals(&result, geos_unite(both, 2));
        assert_true(wr_clip_cells_to_box(&workspace, &cells, (wr_box){5, 0, 68, 9}, &result));
        assert_shape_equals(
            &result, geos_intersect(expected, geos_retain(GEOSGeom_createRectangle(5, 0, 68, 9))));
        assert_finds_largest_component(&cells);
    }
}

static void test_cell_erosion_and_largest_box_match_brute_force([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 60; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape cells = make_random_cells(&stream);
        int32_t distance = 1 + (int32_t)case_index % 2;
        wr_shape inset;
        wr_box box;
        assert_true(wr_inset_cells(&workspace, &cells, distance, &inset));
        assert_true(wr_find_largest_cell_box(&workspace, &cells, &box) &&
                    has_all_cells(&cells, box));
        for (int32_t i = 0; i < 80 * 10; i++) {
            int32_t x = i % 80;
            int32_t y = i / 80 - 3;
            wr_box around = wr_inflate_box((wr_box){x, y, x + 1, y + 1}, distance);
            assert_int_equal(wr_shape_has_cell(&inset, x, y), has_all_cells(&cells, around));
            for (int32_t depth = 1; depth <= 7; depth++) {
                double width = floor(wr_get_box_width(box) * wr_get_box_depth(box) / depth) + 1;
                assert_false(has_all_cells(&cells, (wr_box){x, y, x + width, y + depth}));
            }
        }
    }
}

/* Each row is one run, as the connectivity fast path requires, but rows need not touch. */
static void test_largest_component_of_single_run_rows([[maybe_unused]] void **state) {
    for (unsigned case_index = 0; case_index < 200; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_bitmap bitmap;
        assert_true(wr_bitmap_init(&bitmap, &results, 8, 4));
        for (int32_t y = 0; y < bitmap.height; y++) {
            int32_t left = wr_random_int(wr_advance_seed(&stream), 0, 5);
            wr_bitmap_fill_rect(&bitmap, left, y, left + 3, y + 1, true);
        }
        wr_shape cells;
        assert_true(wr_make_shape_from_bitmap(&results, &bitmap, 0, 0, &cells));
        assert_finds_largest_component(&cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cell_operations_match_geos),
        cmocka_unit_test(test_cell_erosion_and_largest_box_match_brute_force),
        cmocka_unit_test(test_largest_component_of_single_run_rows),
    };
    return cmocka_run_group_tests(tests, init_arenas, free_arenas);
}
