/* Tests where containers place their bodies, by reading the region tree. */
#include "support/test.h"

#include <math.h>

#include <warren/regions.h>

/* Asserts that the boxes of the non-empty regions called `name` are `expected`, in the form
 * "left,top,right,bottom ...". */
static void assert_boxes(const char *recipe, const char *name, const char *expected) {
    warren_map *map = test_compile_and_generate(recipe, 1, "");
    char text[1024] = "";
    warren_region region;
    for (uint32_t i = 0; warren_region_get(map, i, &region); i++) {
        if (strcmp(region.name, name) == 0 && !region.is_empty) {
            size_t used = strlen(text);
            snprintf(text + used, sizeof text - used, "%s%g,%g,%g,%g", used ? " " : "",
                     region.box.left + 0.0, region.box.top + 0.0, region.box.right + 0.0,
                     region.box.bottom + 0.0);
        }
    }
    assert_string_equal(text, expected);
    warren_map_free(map);
}

static void test_series_grows_with_front_at_map_bottom([[maybe_unused]] void **state) {
    assert_boxes("y-series { body: cube, null, cube.big; padding: 5; justify: end; }"
                 "cube { size: 10x10; } .big { size: 30x20; }",
                 "cube", "20,25,30,35 0,0,30,20");
}

static void test_row_alignment([[maybe_unused]] void **state) {
    static const char *const cases[][2] = {
        {"start", "0,0,10,10 15,0,25,10 30,0,40,10"},
        {"middle", "5,0,15,10 20,0,30,10 35,0,45,10"},
        {"end", "10,0,20,10 25,0,35,10 40,0,50,10"},
        {"stretch", "0,0,10,10 20,0,30,10 40,0,50,10"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        char recipe[200];
        snprintf(recipe, sizeof recipe,
                 "x-filler { size: 50x10; body: cube; padding: 5; align: %s; } cube { width: 10; }",
                 cases[i][0]);
        assert_boxes(recipe, "cube", cases[i][1]);
    }
}

static void test_filler_exact_fit_and_last_child([[maybe_unused]] void **state) {
    assert_boxes("x-filler { size: 30x10; body: cube; } cube { width: 10; }"
                 "cube:last-child { depth: 4; }",
                 "cube", "0,0,10,10 10,0,20,10 20,6,30,10");
}

static void test_series_distributes_unused_length([[maybe_unused]] void **state) {
    assert_boxes("x-series { size: 100x10; body: cube, cube.fixed, cube; padding: 5; }"
                 ".fixed { width: 30; }",
                 "cube", "0,0,30,10 35,0,65,10 70,0,100,10");
}

static void test_fence_edges_face_outward([[maybe_unused]] void **state) {
    const char *recipe = "square-fence { size: 100x60; edge-size: 10; edge: side; corner: post;"
                         "    body: cube; body-justify: center; }"
                         "side { display: cube; depth: 20%; } cube { size: 50%; }"
                         "post { display: cube; }";
    assert_boxes(recipe, "side", "10,58,90,60 98,10,100,50 10,0,90,2 0,10,2,50");
    assert_boxes(recipe, "post", "0,50,10,60 90,50,100,60 90,0,100,10 0,0,10,10");
    assert_boxes(recipe, "cube", "30,20,70,40");
    assert_boxes(
        "square-fence { size: 100x60; edge-size: 10; edge: cube; edge-justify: end, start; }"
        "cube { depth: 2; }",
        "cube", "10,50,90,52 90,10,92,50 10,8,90,10 8,10,10,50");
}

static void test_rotation_about_origin_applies_to_bodies([[maybe_unused]] void **state) {
    assert_boxes(
        "void { size: 100x100; child: x-series; } x-series { rotate: 90; body: cube, cube; }"
        "cube { size: 20x10; }",
        "cube", "-10,80,0,100 -10,60,0,80");
}

static void test_splitter_uses_local_coordinates([[maybe_unused]] void **state) {
    assert_boxes("x-series { body: void, bsp-tree; } void { width: 50; }"
                 "bsp-tree { size: 40x20; iterations-count: 2; axis: x; ratio: 0.5; padding: 2;"
                 "    body: cube; }",
                 "cube", "52,2,68,18 72,2,88,18");
}

static void test_splitter_selects_center_leaf([[maybe_unused]] void **state) {
    assert_boxes("bsp-tree { size: 100x20; iterations-count: 2; axis: x; ratio: 0.3;"
                 "    body: cube; center: dome; }",
                 "dome", "30,0,100,20");
}

static void test_containers_without_solids_make_flat_map([[maybe_unused]] void **state) {
    const char *recipe = "y-series { size: 60x40; body: head, x-filler; } head { depth: 10; }"
                         "x-filler { body: plot; } plot { width: 30; }";
    warren_map *map = test_compile_and_generate(recipe, 1, "");
    assert_int_equal(warren_map_get_kind(map), WARREN_MAP_REGIONS);
    warren_map_free(map);
    assert_boxes(recipe, "head", "0,0,60,10");
    assert_boxes(recipe, "plot", "0,10,30,40 30,10,60,40");
    assert_boxes("x-series { body: plot, plot; padding: 2; } plot { size: 5x8; }", "plot",
                 "0,0,5,8 7,0,12,8");
}

static void test_flat_body_is_clipped_to_container([[maybe_unused]] void **state) {
    assert_boxes("x-series { size: 20x10; body: plot, plot, plot; } plot { size: 15x30; }", "plot",
                 "0,0,15,10 15,0,20,10");
}

static void test_containers_align_rooms_to_cells([[maybe_unused]] void **state) {
    warren_map *map =
        test_compile_and_generate("level { size: 41x23; body: square-fence; }"
                                  "square-fence { edge-size: 7; corner: room; body: x-series; }"
                                  "x-series { body: room, room, room; padding: 1.5; }",
                                  1, "");
    int room_count = 0;
    warren_region region;
    for (uint32_t i = 0; warren_region_get(map, i, &region); i++) {
        room_count += strcmp(region.name, "room") == 0;
        assert_true(region.box.left == floor(region.box.left) && region.box.right <= 41);
    }
    assert_int_equal(room_count, 7);
    warren_map_free(map);
}

static void test_invalid_scene_error_has_location([[maybe_unused]] void **state) {
    static const struct {
        const char *recipe;
        warren_status status;
        const char *message;
    } cases[] = {
        {"cube { height: 5; }", WARREN_ERROR_INPUT, "'cube' has no width or depth"},
        {"cube { size: 2000000x5; }", WARREN_ERROR_LIMIT, "at most 1000000"},
        {"world { width: 0; body: cube; } cube { size: 5; }", WARREN_ERROR_INPUT, "from 1 to"},
        {"world { height: 99999; body: cube; } cube { size: 5; }", WARREN_ERROR_LIMIT, "from 1 to"},
        {"z-filler { size: 9x9; height: 9; body: cube; }", WARREN_ERROR_IMPOSSIBLE, "along z"},
        {"z-series { size: 9x9; body: cube, z-series; }", WARREN_ERROR_LIMIT, "itself"},
        {"union { size: 9x9; body: cube, union; }", WARREN_ERROR_LIMIT, "itself"},
        {"cube { size: 9; roof: a; } a { texture: a; }", WARREN_ERROR_LIMIT, "itself"},
        {"cube { size: 9; roof: a; } a { pixels: \"12\"; palette: red; }", WARREN_ERROR_INPUT,
         "pixel 2 of this row"},
        {"cube { size: 5000; roof: a; } a { color: red; bevel: 9; }", WARREN_ERROR_LIMIT,
         "4096 a side"},
        {"union { size: 9x9; body: cube, a; } a { display: level; }", WARREN_ERROR_INPUT,
         "cannot hold a level"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_error error = test_expect_error(cases[i].recipe, "");
        assert_contains(error.message, cases[i].message);
        assert_int_equal(error.status, cases[i].status);
        assert_int_equal(error.line, 1);
    }
}

static void test_foreign_display_name_is_plain_area([[maybe_unused]] void **state) {
    assert_boxes("union { size: 9x9; body: room; } room { body: cube; padding: 1; }", "cube",
                 "1,1,8,8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_series_grows_with_front_at_map_bottom),
        cmocka_unit_test(test_row_alignment),
        cmocka_unit_test(test_filler_exact_fit_and_last_child),
        cmocka_unit_test(test_series_distributes_unused_length),
        cmocka_unit_test(test_fence_edges_face_outward),
        cmocka_unit_test(test_rotation_about_origin_applies_to_bodies),
        cmocka_unit_test(test_splitter_uses_local_coordinates),
        cmocka_unit_test(test_splitter_selects_center_leaf),
        cmocka_unit_test(test_containers_without_solids_make_flat_map),
        cmocka_unit_test(test_flat_body_is_clipped_to_container),
        cmocka_unit_test(test_containers_align_rooms_to_cells),
        cmocka_unit_test(test_invalid_scene_error_has_location),
        cmocka_unit_test(test_foreign_display_name_is_plain_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
