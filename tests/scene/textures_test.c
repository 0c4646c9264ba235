/* Tests textures, by reading the pixels of a wall that faces the viewer. */
#include "scene/image.h"

/* A wall of 20 by 12 whose texture is the element `t`. */
#define WALL(rules)                                                                                \
    "world { width: 24; height: 16; body: cube; outlines: no; }"                                   \
    "cube { size: 20x0; height: 12; wall: wall; } wall { texture: t; }"                            \
    "r { color: #f00; } g { color: #0f0; } b { color: #00f; } r, g { size: 3x2; }" rules

static void assert_wall_row(const char *recipe, int y, const char *hues) {
    test_scene_image image = test_render_recipe(recipe, "");
    test_assert_row(&image, y, hues);
    free(image.pixels);
}

static void test_pixels_repeat_from_bottom_left([[maybe_unused]] void **state) {
    const char *recipe = WALL("t { pixels: \"1.2\", \"33\"; palette: #f00, #0f0, #00f; }");
    assert_wall_row(recipe, 0, "bb.bb.bb.bb.bb.bb.bb....");
    assert_wall_row(recipe, 11, "r.gr.gr.gr.gr.gr.gr.....");
    assert_wall_row(recipe, 12, "........................");
}

static void test_color_fills_transparent_pixels([[maybe_unused]] void **state) {
    assert_wall_row(WALL("t { pixels: \"1.\"; palette: #f00; color: #00f; }"), 3, "rbrbrb");
}

static void test_facade_repeat_alignment([[maybe_unused]] void **state) {
#define REPEATS(rules) WALL("t { display: v-tex; background: b; center: r; padding: 3; " rules "}")
    assert_wall_row(REPEATS(""), 0, "rrrbbbrrrbbbrrrbbbbb.");
    assert_wall_row(REPEATS("align: end;"), 0, "bbbbbrrrbbbrrrbbbrrr.");
    assert_wall_row(REPEATS("align: center;"), 0, "bbrrrbbbrrrbbbrrrbbb.");
    assert_wall_row(REPEATS("align: justify;"), 0, "rrrbbbbbrrrbbbbbbrrr.");
    assert_wall_row(REPEATS("start: g; end: g;"), 0, "gggbbbrrrbbbgggbbbbb.");
    assert_wall_row(REPEATS("start: g; end: g; align: center;"), 0, "gggbbbbbrrrbbbbbbggg.");
    assert_wall_row(REPEATS("height: 7; justify: end;"), 4, "bbbb");
    assert_wall_row(REPEATS("height: 7; justify: end;"), 5, "rrrb");
}

static void test_facade_rows_stack_from_bottom([[maybe_unused]] void **state) {
    const char *recipe = WALL("t { display: h-tex; start: g; center: row; background: b; }"
                              "row { display: v-series-tex; body: r, null, g; height: 4; }");
    assert_wall_row(recipe, 1, "gggbbbb");
    assert_wall_row(recipe, 2, "rrrgggb");
    assert_wall_row(recipe, 4, "bbbbbbb");
    assert_wall_row(recipe, 7, "rrrgggb");
    assert_wall_row(recipe, 10, "bbbbbbb");
}

static void test_tiles_alternate_and_shift([[maybe_unused]] void **state) {
    const char *recipe =
        WALL("t { display: tile; body: r, g; background: b; padding: 1; shift: 2; }");
    assert_wall_row(recipe, 0, "rrrbgggbrrrbgggb");
    assert_wall_row(recipe, 2, "bbbbbbbbbbbbbbbb");
    assert_wall_row(recipe, 3, "rbgggbrrrbgggbrr");
}

static void test_round_wall_has_one_or_many_textures([[maybe_unused]] void **state) {
    const char *recipe = ":root { --many: no; }"
                         "cylinder { size: 60; height: 20; wall: t; has-many-walls: var(--many); }"
                         "t { display: v-tex; start: r; background: b; }"
                         "r { color: #f00; size: 2x20; } b { color: #00f; }";
    test_scene_image whole = test_render_recipe(recipe, "");
    test_scene_image many = test_render_recipe(recipe, "many=yes");
    assert_true(test_count_hue(&many, 'r') > 3 * test_count_hue(&whole, 'r'));
    free(whole.pixels);
    free(many.pixels);
}

static void test_bevel_is_lit_from_top_left([[maybe_unused]] void **state) {
    test_scene_image image = test_render_recipe(WALL("t { color: #800000; bevel: 255; }"), "");
    warren_color middle = test_get_scene_pixel(&image, 10, 6);
    assert_true(test_get_scene_pixel(&image, 0, 6) > middle &&
                test_get_scene_pixel(&image, 10, 11) > middle);
    assert_true(test_get_scene_pixel(&image, 19, 6) < middle &&
                test_get_scene_pixel(&image, 10, 0) < middle);
    free(image.pixels);
}

static void test_noise_darkens_requested_fraction([[maybe_unused]] void **state) {
    test_scene_image plain = test_render_recipe(WALL("t { color: #800000; }"), "");
    test_scene_image pitted =
        test_render_recipe(WALL("t { color: #800000; bump-noise: 25%; }"), "");
    int darker_count = 0;
    for (int i = 0; i < 20 * 12; i++) {
        darker_count += test_get_scene_pixel(&pitted, i % 20, i / 20) <
                        test_get_scene_pixel(&plain, i % 20, i / 20);
    }
    assert_in_range(darker_count, 30, 80);
    free(plain.pixels);
    free(pitted.pixels);
}

/* "flag.png" is red, green and the key colour over three blues; "bumps.png" is black, white. */
static bool load_image(void *user, const warren_file_request *request, warren_data *data,
                       warren_error *error) {
    (void)user;
    (void)error;
    static const uint8_t flag[] = {255, 0, 0,   255, 0, 255, 0,   255, 255, 0, 255, 255,
                                   0,   0, 200, 255, 0, 0,   200, 255, 0,   0, 200, 255};
    static const uint8_t bumps[] = {0, 0, 0, 255, 255, 255, 255, 255};
    return strcmp(request->path, "flag.png") == 0 ? warren_data_add_image(data, NULL, flag, 3, 2)
                                                  : warren_data_add_image(data, NULL, bumps, 2, 1);
}

static void test_image_orientation_chroma_key_and_bump_map([[maybe_unused]] void **state) {
    const char *text = WALL("t { texture: \"flag.png\"; bump-map: \"bumps.png\"; }");
    warren_recipe_options options = {.loader = {load_image, NULL}};
    warren_recipe *recipe = warren_recipe_compile(text, strlen(text), "wall.css", &options, NULL);
    warren_map *map = test_generate_map(recipe, 1);
    test_scene_image image = test_render_scene(map);
    test_assert_row(&image, 0, "bbbbbbb");
    test_assert_row(&image, 1, "rg.rg.r");
    for (int x = 0; x < 18; x += 2) {
        assert_true(test_get_scene_pixel(&image, x, 0) < test_get_scene_pixel(&image, x + 1, 0));
    }
    free(image.pixels);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

static void test_sprite_density_on_uncovered_ground([[maybe_unused]] void **state) {
    const char *recipe =
        ":root { --cover: 0; } z-series { size: 200x200; body: ground, lid;"
        "    projection: plan; outlines: no; }"
        "ground, lid { display: cube; }"
        "ground { color: #00f; points-texture: dot; points-density: 15%; }"
        "lid { height: 0.5; width: var(--cover); color: #0f0; } dot { color: #f00; }";
    test_scene_image open = test_render_recipe(recipe, "");
    test_scene_image half = test_render_recipe(recipe, "cover=50%");
    assert_in_range(test_count_hue(&open, 'r'), 1900, 2000);
    assert_in_range(test_count_hue(&half, 'r'), 880, 1080);
    free(open.pixels);
    free(half.pixels);
}

static void test_pattern_cache_distinguishes_rows_and_palettes([[maybe_unused]] void **state) {
    assert_wall_row(WALL("t { display: v-series-tex; body: p, p.reversed, p.recolored; }"
                         "p { pixels: \"12\"; palette: #f00, #0f0; }"
                         ".reversed { pixels: \"21\"; } .recolored { palette: #00f, #0f0; }"),
                    0, "rggrbg.");
}

/* In the oblique projection a pixel of a roof spans about two rows of texels. */
static void test_foreshortened_face_is_filtered([[maybe_unused]] void **state) {
    test_scene_image image = test_render_recipe(
        "cube { size: 40x40; pixels: \"1\", \"2\"; palette: #f00, #00f; outlines: no; }", "");
    size_t unmixed_count = test_count_hue(&image, 'r') + test_count_hue(&image, 'b');
    assert_true(test_count_hue(&image, '?') > 4 * unmixed_count);
    free(image.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pixels_repeat_from_bottom_left),
        cmocka_unit_test(test_color_fills_transparent_pixels),
        cmocka_unit_test(test_facade_repeat_alignment),
        cmocka_unit_test(test_facade_rows_stack_from_bottom),
        cmocka_unit_test(test_tiles_alternate_and_shift),
        cmocka_unit_test(test_round_wall_has_one_or_many_textures),
        cmocka_unit_test(test_bevel_is_lit_from_top_left),
        cmocka_unit_test(test_noise_darkens_requested_fraction),
        cmocka_unit_test(test_image_orientation_chroma_key_and_bump_map),
        cmocka_unit_test(test_sprite_density_on_uncovered_ground),
        cmocka_unit_test(test_pattern_cache_distinguishes_rows_and_palettes),
        cmocka_unit_test(test_foreshortened_face_is_filtered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
