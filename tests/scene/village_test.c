/* Tests the village's themes, water, roads and church, and the light at dusk and at night. */
#include <stdlib.h>

#include "geometry/point.h"
#include "map/map.h"
#include "scene/image.h"
#include "support/formats.h"

/* Returns the bounds of all regions of `map` whose element is `name`; WR_EMPTY_BOX if none is. */
static wr_box get_element_bounds(const warren_map *map, const char *name) {
    wr_box bounds = WR_EMPTY_BOX;
    for (size_t i = 0; i < map->tree.count; i++) {
        const wr_region *region = &map->tree.items[i];
        if (!(region->flags & WR_REGION_EMPTY) &&
            strcmp(map->element_kinds[region->kind].name, name) == 0) {
            bounds = wr_unite_boxes(bounds, wr_get_region_shape(region).box);
        }
    }
    return bounds;
}

static int count_touched_sides(wr_box box, wr_box scene) {
    constexpr double TOLERANCE = 0.01;
    return (box.left < scene.left + TOLERANCE) + (box.top < scene.top + TOLERANCE) +
           (box.right > scene.right - TOLERANCE) + (box.bottom > scene.bottom - TOLERANCE);
}

static void test_village_has_water_roads_and_varied_church(void **) {
    static const char *const themes[] = {"temperate", "winter", "desert"};
    unsigned church_quadrants = 0, stream_count = 0, seed_count = 0;
    for (size_t theme = 0; theme < WR_COUNT_OF(themes); theme++) {
        warren_recipe *recipe = test_compile_recipe("village", "theme=%s", themes[theme]);
        for (int i = 0; i < 6; i++) {
            warren_map *map = test_generate_map(recipe, seed_count++);
            bool has_stream =
                count_touched_sides(get_element_bounds(map, "mouth"), map->bounds) == 2;
            assert_true(has_stream ||
                        count_touched_sides(get_element_bounds(map, "sea"), map->bounds) == 3);
            stream_count += has_stream;
            assert_true(count_touched_sides(get_element_bounds(map, "track"), map->bounds) >= 3);
            wr_box church = get_element_bounds(map, "aisle");
            assert_true(church.left < church.right);
            church_quadrants |= 1U << ((church.left + church.right > map->bounds.right) +
                                       2 * (church.top + church.bottom > map->bounds.bottom));
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
    assert_int_equal(church_quadrants, 0xf);
    assert_true(stream_count > 0 && stream_count < seed_count);
}

static void test_small_village_has_water_and_houses(void **) {
    for (int side = 200; side <= 400; side += 40) {
        warren_recipe *recipe = test_compile_recipe("village", "size=%dx%d", side, side);
        for (long seed = 0; seed < 4; seed++) {
            warren_map *map = test_generate_map(recipe, side + seed);
            assert_true(count_touched_sides(get_element_bounds(map, "mouth"), map->bounds) == 2 ||
                        count_touched_sides(get_element_bounds(map, "sea"), map->bounds) == 3);
            wr_box houses = get_element_bounds(map, "attic");
            assert_true(houses.left < houses.right);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
}

/* A wall whose left end is red and glows green, and whose remainder is grey. */
static const char wall_recipe[] =
    ":root { --time: day; }"
    "world { width: 120; height: 20; daylight: var(--time); outlines: no; body: screen; }"
    "screen { display: cube; size: 120x0; height: 20; wall: facade; }"
    "facade { display: v-tex; start: pane; background: paint; } paint { color: #808080; }"
    "pane { size: 20x20; pixels: '1'; palette: #ff0000; glow: #00ff00; }";

static unsigned get_green(const test_scene_image *image, int x) {
    return test_get_scene_pixel(image, x, 10) >> 16 & 0xff;
}

static void test_glow_shines_only_after_dark(void **) {
    test_scene_image day = test_render_recipe(wall_recipe, "time=day");
    test_scene_image dusk = test_render_recipe(wall_recipe, "time=dusk");
    test_scene_image night = test_render_recipe(wall_recipe, "time=night");
    assert_int_equal(test_get_hue(&day, 10, 10), 'r');
    assert_int_equal(test_get_scene_pixel(&dusk, 10, 10), 0x00ff00ff);
    assert_int_equal(test_get_scene_pixel(&night, 10, 10), 0x00ff00ff);
    assert_true(get_green(&day, 110) > get_green(&dusk, 110));
    assert_true(get_green(&dusk, 110) > get_green(&night, 110));
    assert_int_equal(get_green(&day, 24), get_green(&day, 110));
    assert_true(get_green(&night, 24) > get_green(&night, 110));
    free(day.pixels);
    free(dusk.pixels);
    free(night.pixels);
}

static void test_saved_night_scene_renders_identically(void **) {
    warren_map *map =
        test_compile_and_generate("village", 7, "size=300x300 theme=desert time=night");
    warren_map *loaded = test_round_trip_map(map, WARREN_VIEW_GM);
    test_scene_image expected = test_render_scene(map), actual = test_render_scene(loaded);
    assert_memory_equal(expected.pixels, actual.pixels,
                        (size_t)expected.width * expected.height * 4);
    free(expected.pixels);
    free(actual.pixels);
    warren_map_free(map);
    warren_map_free(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_village_has_water_roads_and_varied_church),
        cmocka_unit_test(test_small_village_has_water_and_houses),
        cmocka_unit_test(test_glow_shines_only_after_dark),
        cmocka_unit_test(test_saved_night_scene_renders_identically),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
