/* Tests of adjacency between shapes. */
#include "fixture.h"

#include "geometry/borders.h"

/* The same rectangles stored as polygons bypass the fast path for boxes. */
static void test_box_contacts_match_polygon_contacts([[maybe_unused]] void **state) {
    constexpr size_t BOX_COUNT = 100;
    for (unsigned case_index = 0; case_index < 20; case_index++) {
        wr_seed stream = begin_case(case_index);
        wr_shape boxes[BOX_COUNT];
        wr_shape polygons[BOX_COUNT];
        wr_box_outline storage[BOX_COUNT];
        wr_box box = {};
        for (size_t i = 0; i < BOX_COUNT; i++) {
            bool starts_row = i % 10 == 0;
            box.top = starts_row ? box.bottom : box.top;
            box.bottom = box.top + 1;
            box.left = starts_row ? 0 : box.right;
            box.right = box.left + wr_random_int(wr_advance_seed(&stream), 1, 4);
            boxes[i] = (wr_shape){.box = box};
            polygons[i] = (wr_shape){.box = box, .polygon = wr_get_outline(&boxes[i], &storage[i])};
        }
        wr_contacts actual = {};
        wr_contacts expected = {};
        assert_true(wr_find_contacts(&workspace, boxes, BOX_COUNT, &actual));
        assert_true(wr_find_contacts(&workspace, polygons, BOX_COUNT, &expected));
        assert_true(expected.count > BOX_COUNT);
        assert_int_equal(actual.count, expected.count);
        assert_memory_equal(actual.items, expected.items, expected.count * sizeof *expected.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_box_contacts_match_polygon_contacts),
    };
    return cmocka_run_group_tests(tests, init_arenas, free_arenas);
}
