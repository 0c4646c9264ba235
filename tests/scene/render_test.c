/* Tests the rasterizer, with a ray caster as the reference implementation. */
#include "scene/image.h"

#include "kinds/scene/render/light.h"
#include "kinds/scene/scene.h"

/* Returns the distance along the ray at which it meets `face`, or -1 if it misses. */
static double intersect_face(const wr_scene *scene, const wr_face *face, wr_vector origin,
                             wr_vector direction) {
    const wr_vertex *corners = wr_get_face_corners(scene, face);
    wr_vector normal = wr_get_face_normal(scene, face);
    double cosine = wr_vector_dot(normal, direction);
    if (fabs(cosine) < 1e-9) {
        return -1;
    }
    double distance = wr_vector_dot(normal, wr_subtract_vectors(corners[0].at, origin)) / cosine;
    wr_vector point = wr_add_scaled_vector(origin, direction, distance);
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        wr_vector edge =
            wr_subtract_vectors(corners[(i + 1) % face->vertex_count].at, corners[i].at);
        wr_vector inward = wr_normalize_vector(wr_vector_cross(normal, edge));
        if (wr_vector_dot(inward, wr_subtract_vectors(point, corners[i].at)) < 0) {
            return -1;
        }
    }
    return distance;
}

/* Returns the nearest face that the ray meets, or NULL, and stores its distance in `*nearest`. */
static const wr_face *cast_ray(const wr_scene *scene, wr_vector origin, wr_vector direction,
                               double *nearest) {
    const wr_face *found = NULL;
    *nearest = INFINITY;
    for (size_t i = 0; i < scene->faces.count; i++) {
        double distance = intersect_face(scene, &scene->faces.items[i], origin, direction);
        if (distance > 0.01 && distance < *nearest) {
            *nearest = distance;
            found = &scene->faces.items[i];
        }
    }
    return found;
}

static const char overlapping_solids[] =
    "world { width: 150; height: 110; body: z-series; outlines: no; }"
    "z-series { size: 90x90; body: ground, union; } ground { display: cube; color: #888; }"
    "union { justify: random; body: cube.s, triangle.s, pyramid.s, cylinder.s, cone.s, dome.s; }"
    ".s { width: random(15, 40); depth: random(15, 40); height: random(10, 45);"
    "    rotate: random(0, 50); horizontal-sides: 3; color: choice(#c22, #2c2, #22c, #cc2); }";

static void test_rasterizer_matches_ray_caster([[maybe_unused]] void **state) {
    const double oblique_factor = 2.0 / 3 * sqrt(0.5);
    const wr_vector view_direction = {-oblique_factor, 1, -oblique_factor};
    for (long seed = 0; seed < 6; seed++) {
        warren_map *map = test_compile_and_generate(overlapping_solids, seed, "");
        const wr_scene *scene = wr_get_scene(map);
        test_scene_image image = test_render_scene(map);
        int covered_count = 0;
        int wrong_light_count = 0;
        int wrong_face_count = 0;
        for (int i = 0; i < 150 * 110; i += 3) {
            int x = i % 150;
            int y = i / 150;
            wr_vector eye =
                wr_add_scaled_vector((wr_vector){x + 0.51, 0, y + 0.5}, view_direction, -500);
            double distance = 0;
            const wr_face *face = cast_ray(scene, eye, view_direction, &distance);
            warren_color actual = test_get_scene_pixel(&image, x, y);
            if (!face) {
                wrong_face_count += actual != 0;
                continue;
            }
            wr_vector point = wr_add_scaled_vector(eye, view_direction, distance);
            bool is_shaded = cast_ray(scene, point, wr_get_sun_direction(), &distance) != NULL;
            warren_color color = scene->patterns.items[face->surface.base_pattern].average;
            wr_vector normal = wr_get_face_normal(scene, face);
            covered_count++;
            if (actual != wr_tint_color(color, wr_compute_tint(WR_DAY, normal, is_shaded))) {
                bool is_face =
                    actual == wr_tint_color(color, wr_compute_tint(WR_DAY, normal, !is_shaded));
                wrong_light_count += is_face;
                wrong_face_count += !is_face;
            }
        }
        /* Only pixels whose centres are on an edge, or within a cell of a shadow's, may differ. */
        assert_in_range(wrong_face_count, 0, covered_count / 200);
        assert_in_range(wrong_light_count, 0, covered_count / 20);
        free(image.pixels);
        warren_map_free(map);
    }
}

static void test_shadows_and_outlines_stay_inside_solids([[maybe_unused]] void **state) {
    const char *recipe = ":root { --on: yes; }"
                         "cube { size: 30x20; height: 25; color: #f00;"
                         "    shadows: var(--on); outlines: var(--on); }";
    test_scene_image enabled = test_render_recipe(recipe, "");
    test_scene_image disabled = test_render_recipe(recipe, "on=no");
    assert_int_equal(test_count_hue(&enabled, '.'), test_count_hue(&disabled, '.'));
    assert_true(test_get_scene_pixel(&enabled, 8, 20) < test_get_scene_pixel(&disabled, 8, 20));
    assert_int_equal(test_get_scene_pixel(&enabled, 20, 20),
                     test_get_scene_pixel(&disabled, 20, 20));
    free(enabled.pixels);
    free(disabled.pixels);
}

static void test_convex_solid_does_not_shadow_itself([[maybe_unused]] void **state) {
    const char *recipe = ":root { --on: yes; }"
                         "cube { size: 30x20; height: 15; color: #888; shadows: var(--on); }";
    test_scene_image enabled = test_render_recipe(recipe, "");
    test_scene_image disabled = test_render_recipe(recipe, "on=no");
    assert_memory_equal(enabled.pixels, disabled.pixels,
                        4 * (size_t)enabled.width * enabled.height);
    free(enabled.pixels);
    free(disabled.pixels);
}

static void test_projection_image_size_and_coverage([[maybe_unused]] void **state) {
    const char *recipe = ":root { --view: plan; }"
                         "cube { size: 40x20; height: 10; color: #f00; projection: var(--view);"
                         "    background-color: #00f; }";
    static const struct {
        const char *setting;
        uint32_t width, height;
        size_t area;
    } cases[] = {{"view=plan", 40, 20, 800},
                 {"view=isometric", 60, 40, 1400},
                 {"view=oblique", 50, 20, 871}};
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        test_scene_image image = test_render_recipe(recipe, cases[i].setting);
        assert_int_equal(image.width, cases[i].width + 16);
        assert_int_equal(image.height, cases[i].height + 16);
        assert_in_range(test_count_hue(&image, 'r'), cases[i].area - 30, cases[i].area + 30);
        assert_int_equal(test_get_scene_pixel(&image, 0, 0), 0x0000ffff);
        free(image.pixels);
    }
}

static void test_later_coplanar_face_is_visible([[maybe_unused]] void **state) {
    test_scene_image image =
        test_render_recipe("z-series { size: 900x700; body: cube, cube.later; }"
                           "cube { color: #f00; } .later { color: #0f0; size: 101%; }",
                           "");
    assert_int_equal(test_count_hue(&image, 'r'), 0);
    free(image.pixels);
}

static void test_world_crops_large_scene([[maybe_unused]] void **state) {
    test_scene_image image =
        test_render_recipe("world { width: 40; height: 30; body: cube; }"
                           "cube { size: 900000x900000; height: 10; color: #f00; }",
                           "");
    assert_int_equal(test_count_hue(&image, '.'), 190);
    free(image.pixels);
}

static void test_point_projects_to_pixel([[maybe_unused]] void **state) {
    warren_map *map = test_compile_and_generate(
        "cube { size: 40x20; height: 10; projection: isometric; }", 1, "");
    warren_point pixel;
    assert_true(warren_scene_project(map, (warren_point){0, 0}, 10, &pixel, NULL));
    assert_true(pixel.x == 28 && pixel.y == 8);
    warren_map_free(map);
}

static void test_render_reports_errors([[maybe_unused]] void **state) {
    warren_error error;
    uint8_t pixels[16];
    static const struct {
        const char *recipe;
        warren_status status;
        const char *message;
    } cases[] = {
        {"cube { size: 9x9; }", WARREN_ERROR_USAGE, "size must be at least 4 bytes"},
        {"cube { size: 40000x9; }", WARREN_ERROR_LIMIT, "32767 a side"},
        {"bsp-tree { size: 9x9; }", WARREN_ERROR_USAGE, "not a scene"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_map *map = test_compile_and_generate(cases[i].recipe, 1, "");
        assert_false(warren_scene_render(map, pixels, sizeof pixels, &error));
        assert_int_equal(error.status, cases[i].status);
        assert_contains(error.message, cases[i].message);
        warren_map_free(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rasterizer_matches_ray_caster),
        cmocka_unit_test(test_shadows_and_outlines_stay_inside_solids),
        cmocka_unit_test(test_convex_solid_does_not_shadow_itself),
        cmocka_unit_test(test_projection_image_size_and_coverage),
        cmocka_unit_test(test_later_coplanar_face_is_visible),
        cmocka_unit_test(test_world_crops_large_scene),
        cmocka_unit_test(test_point_projects_to_pixel),
        cmocka_unit_test(test_render_reports_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
