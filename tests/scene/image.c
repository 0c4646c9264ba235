#include "scene/image.h"

#include "base/color.h"

test_scene_image test_render_scene(const warren_map *map) {
    test_scene_image image = {0};
    assert_true(warren_scene_size(map, &image.width, &image.height, NULL));
    size_t size = (size_t)image.width * image.height * 4;
    image.pixels = malloc(size);
    assert_true(warren_scene_render(map, image.pixels, size, NULL));
    return image;
}

test_scene_image test_render_recipe(const char *recipe, const char *settings) {
    warren_map *map = test_compile_and_generate(recipe, 1, "%s", settings);
    test_scene_image image = test_render_scene(map);
    warren_map_free(map);
    return image;
}

warren_color test_get_scene_pixel(const test_scene_image *image, int x, int y) {
    assert_in_range(x, 0, image->width - 1);
    assert_in_range(y, 0, image->height - 1);
    size_t row = image->height - 1 - (size_t)y;
    return wr_load_color(&image->pixels[(row * image->width + (size_t)x) * 4]);
}

char test_get_hue(const test_scene_image *image, int x, int y) {
    warren_color color = test_get_scene_pixel(image, x, y);
    int channels =
        (color >> 24 != 0) | ((color >> 16 & 0xff) != 0) << 1 | ((color >> 8 & 0xff) != 0) << 2;
    return (color & 0xff ? "?rg?b???" : "........")[channels];
}

void test_assert_row(const test_scene_image *image, int y, const char *hues) {
    char actual[256] = {0};
    for (int x = 0; hues[x]; x++) {
        actual[x] = test_get_hue(image, x, y);
    }
    assert_string_equal(actual, hues);
}

size_t test_count_hue(const test_scene_image *image, char hue) {
    size_t count = 0;
    for (int y = 0; y < (int)image->height; y++) {
        for (int x = 0; x < (int)image->width; x++) {
            count += test_get_hue(image, x, y) == hue;
        }
    }
    return count;
}
