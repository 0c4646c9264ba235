/* Renders scenes and inspects their pixels. */
#ifndef TESTS_SCENE_IMAGE_H
#define TESTS_SCENE_IMAGE_H

#include "support/test.h"

#include <warren/scene.h>

typedef struct test_scene_image {
    uint8_t *pixels; /* The caller frees them. */
    uint32_t width, height;
} test_scene_image;

/* Returns the image of the scene `map`. Fails the test if it cannot be rendered. */
test_scene_image test_render_scene(const warren_map *map);

/* Returns the image of `recipe` with `settings` and seed 1. */
test_scene_image test_render_recipe(const char *recipe, const char *settings);

/* Returns the colour of a pixel. `y` counts from the bottom, as heights do. */
warren_color test_get_scene_pixel(const test_scene_image *image, int x, int y);

/* Classifies a pixel regardless of its lighting: 'r', 'g' or 'b' if only that channel is nonzero,
 * '.' if it is transparent, and '?' otherwise. */
char test_get_hue(const test_scene_image *image, int x, int y);

/* Asserts that row `y` of `image` starts with `hues`, in the notation of test_get_hue. */
void test_assert_row(const test_scene_image *image, int y, const char *hues);

/* Returns the number of pixels of `image` for which test_get_hue gives `hue`. */
size_t test_count_hue(const test_scene_image *image, char hue);

#endif
