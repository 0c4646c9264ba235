/* Tests solids on the lots of every splitter, and complete villages. */
#include "scene/image.h"

#include "geometry/measure.h"
#include "kinds/scene/scene.h"
#include "support/allocator.h"
#include "support/formats.h"

/* Returns the sum of the area vectors of the faces of the solid in `region`, and stores its volume
 * in `*volume`. */
static wr_vector measure_solid(const wr_scene *scene, uint32_t region, double *volume) {
    wr_vector sum = {0};
    *volume = 0;
    for (size_t i = 0; i < scene->faces.count; i++) {
        const wr_face *face = &scene->faces.items[i];
        const wr_vertex *corners = wr_get_face_corners(scene, face);
        if (face->region == region) {
            wr_vector area = wr_get_area_vector(corners, face->vertex_count);
            sum = wr_add_scaled_vector(sum, area, 1);
            *volume += wr_vector_dot(area, corners[0].at) / 3;
        }
    }
    return sum;
}

static void test_solid_volumes([[maybe_unused]] void **state) {
    static const struct {
        const char *recipe;
        double volume_fraction; /* Of the bounding box, 60 x 40 x 30. */
    } cases[] = {
        {"cube", 1},
        {"triangle", 0.5},
        {"triangle.across", 0.5},
        {"triangle.hipped", 0.5 - 1.0 / 12},
        {"pyramid", 1.0 / 3},
        {"cylinder", WR_PI / 4},
        {"cone", WR_PI / 12},
        {"dome", WR_PI / 6},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_map *map = test_compile_and_generate(
            ":root { --solid: cube; } void { size: 60x40; body: var(--solid); }"
            "void > * { height: 30; sides: 90; vertical-sides: 90;"
            "    horizontal-sides: 30; rotate: 20; }"
            ".across { ridge: longer; } .hipped { hip: 10; }",
            1, "solid=%s", cases[i].recipe);
        double volume = 0;
        measure_solid(wr_get_scene(map), 1, &volume);
        assert_true(fabs(volume / (60 * 40 * 30) - cases[i].volume_fraction) < 0.002);
        warren_map_free(map);
    }
}

/* Asserts that each element called "solid" is closed apart from its base. The area vectors of a
 * closed surface sum to zero, so those of a solid sum to the area of its lot. */
static void assert_solids_are_closed(const warren_map *map) {
    size_t solid_count = 0;
    for (uint32_t r = 0; r < map->tree.count; r++) {
        const wr_region *region = &map->tree.items[r];
        if (strcmp(map->element_kinds[region->kind].name, "solid") == 0) {
            wr_shape lot = wr_get_region_shape(region);
            double volume = 0;
            wr_vector sum = measure_solid(wr_get_scene(map), r, &volume);
            assert_true(fabs(sum.z - wr_get_shape_area(&lot)) < 1);
            assert_true(fabs(sum.x) + fabs(sum.y) < 1);
            solid_count++;
        }
    }
    assert_true(solid_count > 0);
}

static void test_prisms_and_roofs_cover_any_lot([[maybe_unused]] void **state) {
    for (size_t i = 0; test_get_splitter_name(i); i++) {
        warren_recipe *recipe =
            test_compile_recipe(":root { --split: slice; }"
                                "lots { display: var(--split); size: 300x200; iterations-count: 4;"
                                "    padding: 2; body: solid; rotate: 10; }"
                                "solid { display: choice(cube, triangle, pyramid); height: 20;"
                                "    hip: choice(0, 9); ridge: choice(x, y); }",
                                "split=%s", test_get_splitter_name(i));
        for (long seed = 0; seed < 8; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            assert_solids_are_closed(map);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

/* Asserts that `face`, seen from above, is inside the splitter's leaf that contains its solid. */
static void assert_face_within_leaf(const warren_map *map, const wr_face *face) {
    const wr_region *leaf = &map->tree.items[face->region];
    while (!(leaf->flags & WR_REGION_PIECE)) {
        leaf = &map->tree.items[leaf->parent];
    }
    wr_shape lot = wr_get_region_shape(leaf);
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        wr_vector position = wr_get_face_corners(wr_get_scene(map), face)[i].at;
        wr_point point = {position.x, wr_get_scene(map)->depth - position.y};
        assert_true(wr_shape_contains(&lot, point) ||
                    wr_find_nearest_outline_point(&lot, point).distance < 0.01);
    }
}

static void test_bodies_stay_inside_polygon_lot([[maybe_unused]] void **state) {
    for (size_t i = 0; test_get_splitter_name(i); i++) {
        warren_map *map = test_compile_and_generate(
            ":root { --split: slice; }"
            "lots { display: var(--split); size: 300x200; iterations-count: 5;"
            "    min-width: 12; min-height: 12;"
            "    justify: random; body: cone, cube, cube.neat, x-filler; }"
            "cone, cube { size: 80%; height: 9; }"
            ".neat { footprint: rectangle; }"
            "x-filler { body: cube.post; justify: center; }"
            ".post { size: 4x4; }",
            (long)i, "split=%s", test_get_splitter_name(i));
        assert_true(wr_get_scene(map)->faces.count > 40);
        for (size_t f = 0; f < wr_get_scene(map)->faces.count; f++) {
            assert_face_within_leaf(map, &wr_get_scene(map)->faces.items[f]);
        }
        warren_map_free(map);
    }
}

static void test_undersized_rectangle_is_omitted([[maybe_unused]] void **state) {
    warren_map *map =
        test_compile_and_generate("voronoi { size: 300x200; leaf-count: 40; body: cube; }"
                                  "cube { footprint: rectangle; min-width: 28; min-height: 28; }",
                                  1, "");
    const wr_scene *scene = wr_get_scene(map);
    assert_in_range(scene->faces.count, 1, 39);
    for (size_t i = 0; i < scene->faces.count; i++) {
        wr_box size = wr_get_texel_bounds(wr_get_face_corners(scene, &scene->faces.items[i]), 4);
        assert_true(size.right >= 28 && size.bottom >= 28);
    }
    warren_map_free(map);
}

static size_t count_regions_named(const warren_map *map, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < map->tree.count; i++) {
        count += strcmp(map->element_kinds[map->tree.items[i].kind].name, name) == 0;
    }
    return count;
}

static void test_village_has_houses_trees_and_market([[maybe_unused]] void **state) {
    for (size_t i = 0; test_get_splitter_name(i); i++) {
        warren_recipe *recipe =
            test_compile_recipe("village", "split=%s", test_get_splitter_name(i));
        for (long seed = 0; seed < 4; seed++) {
            warren_map *map = test_generate_map(recipe, seed);
            assert_true(count_regions_named(map, "house") >= 6);
            assert_true(count_regions_named(map, "tree") >= 6);
            assert_true(count_regions_named(map, "stall") >= 1);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

static void test_village_renders_at_any_size([[maybe_unused]] void **state) {
    static const char *const sizes[] = {"1x1", "49x49", "70x500", "500x70", "130x130", "220x220"};
    for (size_t i = 0; i < WR_COUNT_OF(sizes); i++) {
        warren_map *map = test_compile_and_generate("village", 1, "size=%s", sizes[i]);
        test_scene_image image = test_render_scene(map);
        assert_true(test_count_hue(&image, '?') > 10);
        free(image.pixels);
        warren_map_free(map);
    }
}

static void test_saved_scene_renders_identically([[maybe_unused]] void **state) {
    warren_map *map =
        test_compile_and_generate("village", 7, "size=330x330 split=bent background=#123456");
    warren_map *loaded = test_round_trip_map(map, WARREN_VIEW_GM);
    test_scene_image first = test_render_scene(map);
    test_scene_image second = test_render_scene(loaded);
    assert_memory_equal(first.pixels, second.pixels, (size_t)first.width * first.height * 4);
    free(first.pixels);
    free(second.pixels);
    warren_map_free(map);
    warren_map_free(loaded);
}

static bool try_generate(const void *recipe, warren_error *error) {
    warren_map *map = warren_generate(recipe, "1", error);
    warren_map_free(map);
    return map != NULL;
}

static bool try_render(const void *map, warren_error *error) {
    static uint8_t pixels[4 * 500 * 400];
    return warren_scene_render(map, pixels, sizeof pixels, error);
}

static void test_scene_allocation_failure([[maybe_unused]] void **state) {
    test_allocation_tracker tracker = {.label = "village"};
    const warren_setting settings[] = {{"size", "220x220"}, {"split", "voronoi"}};
    warren_recipe_options options = {settings, 2,
                                     .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("village", &options, NULL);
    test_fail_each_allocation(&tracker, try_generate, recipe);
    warren_map *map = test_generate_map(recipe, 1);
    test_fail_each_allocation(&tracker, try_render, map);
    test_fail_each_write_allocation(&tracker, map, "glb", NULL);
    test_fail_each_write_allocation(&tracker, map, "svg", NULL);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_solid_volumes),
        cmocka_unit_test(test_prisms_and_roofs_cover_any_lot),
        cmocka_unit_test(test_bodies_stay_inside_polygon_lot),
        cmocka_unit_test(test_undersized_rectangle_is_omitted),
        cmocka_unit_test(test_village_has_houses_trees_and_market),
        cmocka_unit_test(test_village_renders_at_any_size),
        cmocka_unit_test(test_saved_scene_renders_identically),
        cmocka_unit_test(test_scene_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
