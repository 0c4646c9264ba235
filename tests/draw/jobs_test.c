/* Tests that strips and pages, which are jobs for the host's task runner, join into one correct
 * file. */
#include <png.h>

#include <warren/book.h>
#include <warren/io.h>
#include <warren/scene.h>

#include "../../io/painter.h"
#include "support/allocator.h"
#include "support/pictures.h"
#include "support/task_runners.h"

static void test_pictures_are_independent_of_the_runner(void **) {
    size_t task_count = 0;
    test_check_pictures_with_runner(test_make_reversing_runner(2, &task_count));
    assert_true(task_count > 0);
}

/* Returns the pixels of the PNG of `map`, as libpng decodes them. The caller frees them. */
static warren_image write_and_decode(const warren_map *map, const warren_write_options *options) {
    test_buffer file = {};
    assert_true(warren_io_write(map, "png", options, test_make_buffer_sink(&file), NULL));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file.bytes, file.size));
    image.format = PNG_FORMAT_RGBA;
    uint8_t *pixels = malloc((size_t)image.width * image.height * 4);
    assert_true(pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL));
    free(file.bytes);
    return (warren_image){pixels, image.width, image.height};
}

/* Asserts that the PNG of `map` shows what one raster of the whole drawing does. The tolerance is
 * for the palette, and for the order in which antialiased edges overlap. */
static void check_strips(const warren_map *map, const warren_write_options *options) {
    constexpr int TOLERANCE = 70;
    warren_image image = write_and_decode(map, options);
    size_t pixel_count = (size_t)image.width * image.height;
    warren_raster raster = {
        calloc(pixel_count, 4), image.width, image.height, {0, 0, image.width, image.height}};
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PIXELS, options, NULL);
    warren_error error;
    assert_true(raster.words && drawing && wr_paint_strip(drawing, &raster, &error));
    assert_true(pixel_count > 1 << 20); /* It has several strips. */
    for (size_t i = 0; i < pixel_count; i++) {
        int difference = image.pixels[4 * i + 1] - (int)(raster.words[i] >> 8 & 0xff);
        if (abs(difference) > TOLERANCE) {
            fail_msg("pixel (%zu, %zu) differs by %d", i % image.width, i / image.width,
                     difference);
        }
    }
    warren_drawing_free(drawing);
    free(raster.words);
    free((void *)image.pixels);
}

static void test_strips_have_no_seams(void **) {
    static const struct {
        const char *recipe, *settings;
        double scale;
    } cases[] = {{"dungeon", "size=40x30", 30}, {"undercity", "size=20x20", 60},
                 {"town", "size=400x400", 3},   {"maze", "size=30x30 lattice=hex", 40},
                 {"building", "", 70},          {"treemap", "data=examples/pantry.csv", 0}};
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_map *map = test_compile_and_generate(cases[i].recipe, 1, "%s", cases[i].settings);
        check_strips(map, &(warren_write_options){.scale = cases[i].scale});
        warren_map_free(map);
    }
}

static void test_scene_in_strips_equals_the_whole_image(void **) {
    static const char *const settings[] = {"size=300x300", "size=300x300 time=night",
                                           "size=300x300 time=dusk background=#203040",
                                           "size=200x200 projection=plan shadows=no outlines=no"};
    constexpr uint32_t ZOOM = 3;
    for (size_t i = 0; i < WR_COUNT_OF(settings); i++) {
        warren_map *map = test_compile_and_generate("village", 1, "%s", settings[i]);
        warren_image image = write_and_decode(map, &(warren_write_options){.scale = ZOOM});
        size_t width = image.width / ZOOM, size = width * (image.height / ZOOM) * 4;
        uint8_t *expected = malloc(size);
        assert_true(expected && warren_scene_render(map, expected, size, NULL));
        for (size_t pixel = 0; pixel < (size_t)image.width * image.height; pixel++) {
            size_t x = pixel % image.width / ZOOM, y = pixel / image.width / ZOOM;
            if (memcmp(image.pixels + 4 * pixel, expected + 4 * (y * width + x), 4) != 0) {
                fail_msg("%s: pixel (%zu, %zu) differs", settings[i], x, y);
            }
        }
        free(expected);
        free((void *)image.pixels);
        warren_map_free(map);
    }
}

static bool paint_scene_window(const void *map, warren_error *error) {
    uint32_t words[4];
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_STRIPS, NULL, error);
    bool ok = drawing && warren_drawing_paint(
                             drawing, &(warren_raster){words, 2, 2, {50, 50, 52, 52}}, NULL, error);
    warren_drawing_free(drawing);
    return ok;
}

static void test_scene_in_strips_survives_allocation_failure(void **) {
    test_allocation_tracker tracker = {};
    const warren_setting settings[] = {{"size", "120x120"}, {"time", "night"}};
    warren_recipe_options options = {settings, WR_COUNT_OF(settings),
                                     .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("village", &options, NULL);
    assert_non_null(recipe);
    warren_map *map = test_generate_map(recipe, 1);
    test_fail_each_allocation(&tracker, paint_scene_window, map);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

static void test_error_is_that_of_the_first_failed_page(void **) {
    warren_map *maps[] = {test_compile_and_generate("dungeon", 1, "size=30x20"),
                          test_compile_and_generate("dungeon", 1, "size=30x20 title=\U0010fffc"),
                          test_compile_and_generate("dungeon", 1, "size=30x20 title=\U0010fffd")};
    warren_book book = {(const warren_map *[]){maps[0], maps[1], maps[2]}, WR_COUNT_OF(maps), 1};
    warren_write_options options = {.task_runner = test_make_threaded_runner(6)};
    test_buffer file = {};
    warren_error error;
    assert_false(warren_io_write_book(&book, &options, test_make_buffer_sink(&file), &error));
    assert_contains(error.message, "U+10FFFC");
    free(file.bytes);
    for (size_t i = 0; i < WR_COUNT_OF(maps); i++) {
        warren_map_free(maps[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pictures_are_independent_of_the_runner),
        cmocka_unit_test(test_strips_have_no_seams),
        cmocka_unit_test(test_scene_in_strips_equals_the_whole_image),
        cmocka_unit_test(test_scene_in_strips_survives_allocation_failure),
        cmocka_unit_test(test_error_is_that_of_the_first_failed_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
