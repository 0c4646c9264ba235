/* Tests the display list's page layout, limits and error handling. */
#include <png.h>

#include <warren/drawing.h>
#include <warren/io.h>

#include "geometry/point.h"
#include "support/allocator.h"
#include "support/test.h"

/* Asserts that drawing `map` fails, and returns the error. */
static warren_error get_drawing_error(const warren_map *map, warren_medium medium,
                                      warren_write_options options) {
    warren_error error;
    assert_null(warren_drawing_create(map, medium, &options, &error));
    return error;
}

static void test_invalid_options_name_their_cause(void **) {
    warren_map *map = test_compile_and_generate("dungeon", 1, "size=400x400");
    warren_map *regions = test_compile_and_generate("partition", 1, "");
    const struct {
        const warren_map *map;
        warren_medium medium;
        warren_write_options options;
        const char *message;
    } rows[] = {
        {map, WARREN_MEDIUM_VECTOR, {.style = "clasic"}, "did you mean 'classic'"},
        {map, WARREN_MEDIUM_PIXELS, {.scale = 100}, "32000 a side"},
        {map, WARREN_MEDIUM_PIXELS, {.scale = 1e300}, "scale"},
        {map, WARREN_MEDIUM_PIXELS, {.scale = -1}, "scale"},
        {map, WARREN_MEDIUM_PIXELS, {.scale = 0.5}, "at least 1 pixel"},
        {map, WARREN_MEDIUM_TABLETOP, {.scale = 30}, "64000000 in all"},
        {map, WARREN_MEDIUM_PIXELS, {.level = 2}, "no level 2"},
        {map, WARREN_MEDIUM_PAPER, {.paper = "a3"}, "a4 or letter"},
        {map, WARREN_MEDIUM_PAPER, {.battle_map = true}, "2000 pages"},
        {regions, WARREN_MEDIUM_PAPER, {.battle_map = true}, "no levels"},
        {regions, WARREN_MEDIUM_TABLETOP, {0}, "no levels"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(rows); i++) {
        assert_contains(get_drawing_error(rows[i].map, rows[i].medium, rows[i].options).message,
                        rows[i].message);
    }
    warren_map_free(map);
    warren_map_free(regions);
}

static void test_default_scale_stays_within_limits(void **) {
    static const char *const sizes[] = {"1x1", "1x9000", "9000x2", "700x700", "2100x2100"};
    for (size_t i = 0; i < WR_COUNT_OF(sizes); i++) {
        warren_map *map = test_compile_and_generate("maze", 1, "split=none size=%s", sizes[i]);
        warren_drawing *image_drawing =
            warren_drawing_create(map, WARREN_MEDIUM_PIXELS, NULL, NULL);
        warren_drawing *tabletop_drawing =
            warren_drawing_create(map, WARREN_MEDIUM_TABLETOP, NULL, NULL);
        assert_true(image_drawing && tabletop_drawing);
        const warren_sheet *sheet = warren_drawing_sheet(image_drawing);
        assert_true(sheet->scale >= 2 && sheet->width * sheet->height < 40e6);
        sheet = warren_drawing_sheet(tabletop_drawing);
        assert_true(sheet->width == warren_map_bounds(map).right * sheet->scale);
        assert_true(sheet->height == warren_map_bounds(map).bottom * sheet->scale);
        warren_drawing_free(image_drawing);
        warren_drawing_free(tabletop_drawing);
        warren_map_free(map);
    }
}

/* Compares the PNG of a maze, painted by the pixel-aligned fast path, with its text. At two
 * pixels per cell, each character is one pixel. */
static void check_maze_pixels(const char *settings) {
    warren_map *map = test_compile_and_generate("maze", 5, "%s", settings);
    warren_write_options options = {.scale = 2, .style = "print"};
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PIXELS, &options, NULL);
    warren_box bounds = warren_drawing_place(drawing, 0);
    test_buffer file = {0};
    assert_true(warren_io_write(map, "png", &options, test_make_buffer_sink(&file), NULL));
    assert_int_equal(file.bytes[24], 1); /* Bits to a pixel. */
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file.bytes, file.size));
    image.format = PNG_FORMAT_GRAY;
    uint8_t *pixels = malloc((size_t)image.width * image.height);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    char *text = test_write_map(map, "text", NULL);
    size_t x = 0, y = 0, mismatch_count = 0;
    for (const char *cursor = text; *cursor;
         x = *cursor == '\n' ? 0 : x + 1, y += *cursor++ == '\n') {
        uint8_t pixel = pixels[((size_t)bounds.top + y) * image.width + (size_t)bounds.left + x];
        mismatch_count += *cursor != '\n' && (pixel == 0) != (*cursor == '#');
    }
    assert_int_equal(mismatch_count, 0);
    free(text);
    free(pixels);
    free(file.bytes);
    warren_drawing_free(drawing);
    warren_map_free(map);
}

static void test_large_maze_pixels_match_text(void **) {
    check_maze_pixels("size=700x900");
    check_maze_pixels("size=64x128");
}

static void test_levels_share_one_page_without_overlap(void **) {
    warren_map *map = test_compile_and_generate("dungeon", 1, "size=30x20 levels=5");
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_VECTOR, NULL, NULL);
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    for (size_t i = 0; i < 5; i++) {
        warren_box bounds = warren_drawing_place(drawing, i);
        assert_true(bounds.right - bounds.left == 30 * sheet->scale);
        assert_true(bounds.left > 0 && bounds.right < sheet->width &&
                    bounds.bottom < sheet->height);
        for (size_t k = 0; k < i; k++) {
            assert_false(wr_do_boxes_intersect(bounds, warren_drawing_place(drawing, k)));
        }
    }
    test_buffer svg = {0};
    assert_true(warren_drawing_write_svg(drawing, test_make_buffer_sink(&svg), NULL));
    assert_contains(svg.bytes, "id=\"walls-5\"");
    assert_contains(svg.bytes, ">Level 5<");
    free(svg.bytes);
    warren_drawing_free(drawing);
    warren_map_free(map);
}

static void test_svg_allocation_failure(void **) {
    test_allocation_tracker tracker = {.label = "svg"};
    warren_setting settings[] = {{"size", "30x20"}, {"split", "growth"}};
    warren_recipe_options options = {settings, 2,
                                     .allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("dungeon", &options, NULL);
    warren_map *map = test_generate_map(recipe, 1);
    test_fail_each_write_allocation(&tracker, map, "svg", NULL);
    test_fail_each_write_allocation(&tracker, map, "svg",
                                    &(warren_write_options){.style = "plotter"});
    warren_map_free(map);
    warren_recipe_free(recipe);
}

/* A sink that adds `size` to the count at `user`, and fails from 2000 bytes on. */
static bool write_until_full(void *user, const void *, size_t size) {
    return (*(size_t *)user += size) < 2000;
}

static void test_sink_failure_in_each_format(void **) {
    static const char *const formats[] = {"svg", "png", "pdf"};
    warren_map *map = test_compile_and_generate("dungeon", 1, "size=20x20");
    for (size_t i = 0; i < 6; i++) {
        size_t written_size = 0;
        warren_error error;
        warren_write_options options = {.style = i % 2 ? "plotter" : "ink"};
        assert_false(warren_io_write(map, formats[i / 2], &options,
                                     (warren_sink){write_until_full, &written_size}, &error));
        assert_int_equal(error.status, WARREN_ERROR_OUTPUT);
    }
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_invalid_options_name_their_cause),
        cmocka_unit_test(test_default_scale_stays_within_limits),
        cmocka_unit_test(test_large_maze_pixels_match_text),
        cmocka_unit_test(test_levels_share_one_page_without_overlap),
        cmocka_unit_test(test_svg_allocation_failure),
        cmocka_unit_test(test_sink_failure_in_each_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
