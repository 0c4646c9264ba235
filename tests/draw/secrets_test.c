/* Tests that no image for players shows where a secret is. */
#include <math.h>

#include "draw/record.h"
#include "kinds/level/level.h"
#include "support/formats.h"

static const struct {
    const char *recipe, *settings;
} samples[] = {
    {"dungeon", "size=40x30 loops=4 highlight-loops=yes"},
    {"dungeon", "size=40x30 loops=4 split=growth"},
    {"dungeon", "size=40x30 loops=4 split=bent"},
    {"undercity", "size=26x19"},
    {"undercity", "size=30x24 split=voronoi"},
    {"world", "window=2 size=18x14"},
    {":root { --secret-doors: 0; }"
     "a { display: level; walls: thin; size: 30x24; loops: 5; secret-doors: var(--secret-doors);"
     "    secret-floor: 30%; body: b; }"
     "b { display: bsp-tree; iterations-count: 4; min-width: 5; min-height: 5; body: room; }"
     "room { shape: choice(cave, octagon, round, plain); pillars: ring; }",
     ""},
};

/* In pixels per cell. Every detail is drawn at this scale. */
static constexpr int SCALE = 14;

/* Returns the pixels of the first level of `map` in `medium`. The caller frees `words`. */
static warren_raster paint_map(const warren_map *map, warren_medium medium,
                               warren_write_options options) {
    warren_drawing *drawing = warren_drawing_create(map, medium, &options, NULL);
    assert_non_null(drawing);
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    warren_raster raster = {.width = (uint32_t)sheet->width,
                            .height = (uint32_t)sheet->height,
                            .window = {0, 0, sheet->width, sheet->height}};
    raster.words = calloc((size_t)raster.width * raster.height, sizeof *raster.words);
    assert_true(raster.words && warren_drawing_paint(drawing, &raster, NULL, NULL));
    warren_drawing_free(drawing);
    return raster;
}

/* Returns the largest difference between a channel of `first` and the same one of `second`. */
static int get_pixel_difference(uint32_t first, uint32_t second) {
    int difference = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        difference =
            WR_MAX(difference, abs((int)(first >> shift & 0xff) - (int)(second >> shift & 0xff)));
    }
    return difference;
}

/* Returns whether `level` is thin and pixel (`x`, `y`) touches one of its rock cells. A hatch
 * stroke that ends there, at hidden floor, is antialiased differently from one that goes on. */
static bool is_on_rock_edge(const wr_level *level, int32_t x, int32_t y) {
    bool touches_rock = false;
    for (int i = 0; i < 9; i++) {
        touches_rock |= !wr_level_is_floor(level, (x + i % 3 - 1) / SCALE, (y + i / 3 - 1) / SCALE);
    }
    return touches_rock && !level->is_thick;
}

/* Asserts that the tabletop image of `map` equals that of `player_map`, which has rock in place of
 * its secrets, in every floor cell of `player_map`. Returns the number of other pixels that differ.
 */
static long compare_tabletop_images(const warren_map *map, const warren_map *player_map,
                                    const char *style, const char *label) {
    constexpr int MAX_ROUNDING_ERROR = 8;
    warren_write_options options = {.style = style, .scale = SCALE};
    warren_raster actual = paint_map(map, WARREN_MEDIUM_TABLETOP, options);
    warren_raster expected = paint_map(player_map, WARREN_MEDIUM_TABLETOP, options);
    assert_true(actual.width == expected.width && actual.height == expected.height);
    long changed_count = 0;
    for (uint32_t i = 0; i < actual.width * actual.height; i++) {
        if (actual.words[i] == expected.words[i]) {
            continue;
        }
        int32_t x = (int32_t)(i % actual.width), y = (int32_t)(i / actual.width);
        wr_cell cell = {x / SCALE, y / SCALE};
        int difference = get_pixel_difference(actual.words[i], expected.words[i]);
        if (!wr_level_is_floor(wr_get_levels(player_map), cell.x, cell.y)) {
            changed_count++;
        } else if (difference > MAX_ROUNDING_ERROR &&
                   !is_on_rock_edge(wr_get_levels(player_map), x, y)) {
            fail_msg("%s, style %s: a pixel of cell (%d, %d) differs by %d", label, style, cell.x,
                     cell.y, difference);
        }
    }
    free(actual.words);
    free(expected.words);
    return changed_count;
}

static warren_map *generate_sample(size_t index, long seed) {
    return test_compile_and_generate(samples[index].recipe, seed, "%s secret-doors=70%%",
                                     samples[index].settings);
}

static void test_tabletop_image_of_known_floor_ignores_secrets(void **) {
    static const char *const styles[] = {"ink", "classic", "ink", "print"};
    for (size_t i = 0; i < WR_COUNT_OF(samples); i++) {
        long changed_count = 0;
        for (long seed = 0; seed < test_scale_iterations(12); seed++) {
            warren_map *map = generate_sample(i, seed);
            warren_map *player_map = test_round_trip_map(map, WARREN_VIEW_PLAYER);
            char label[64];
            snprintf(label, sizeof label, "sample %zu, seed %ld", i, seed);
            changed_count += compare_tabletop_images(map, player_map, styles[seed % 4], label);
            warren_map_free(player_map);
            warren_map_free(map);
        }
        assert_true(changed_count > 50L * SCALE * SCALE); /* The hidden floor is drawn. */
    }
}

static void test_player_image_equals_that_of_solid_rock(void **) {
    for (size_t i = 0; i < 2 * WR_COUNT_OF(samples); i++) {
        warren_map *map = generate_sample(i / 2, (long)i);
        warren_map *player_map = test_round_trip_map(map, WARREN_VIEW_PLAYER);
        warren_raster actual =
            paint_map(map, WARREN_MEDIUM_PIXELS,
                      (warren_write_options){.scale = SCALE, .view = WARREN_VIEW_PLAYER});
        warren_raster expected =
            paint_map(player_map, WARREN_MEDIUM_PIXELS, (warren_write_options){.scale = SCALE});
        assert_true(actual.width == expected.width && actual.height == expected.height);
        assert_memory_equal(actual.words, expected.words,
                            (size_t)actual.width * actual.height * sizeof *actual.words);
        free(actual.words);
        free(expected.words);
        warren_map_free(player_map);
        warren_map_free(map);
    }
}

/* The length of the walls with one kind of cell behind them, and of the diagonal ones among them.
 */
typedef struct wall_lengths {
    double total, diagonal;
} wall_lengths;

/* Adds the walls between floor and rock in the player view of `map` to `lengths`, which is indexed
 * by whether that rock is hidden floor. */
static void measure_walls(const warren_map *map, wall_lengths lengths[static 2]) {
    constexpr double PROBE_DISTANCE = 0.7; /* Beyond the largest displacement, in cells. */
    constexpr double SAMPLE_SPACING = 0.25;
    warren_map *player_map = test_round_trip_map(map, WARREN_VIEW_PLAYER);
    test_record record = test_record_map(player_map, WARREN_MEDIUM_VECTOR,
                                         (warren_write_options){.style = "classic"});
    for (size_t i = 0; i < record.lines.count; i++) {
        wr_segment line = record.lines.items[i].line;
        wr_point span = wr_subtract_points(line.to, line.from);
        bool is_diagonal = fabs(span.x) > 0.01 && fabs(span.y) > 0.01;
        bool is_wall = strcmp(record.lines.items[i].layer, "walls") == 0;
        int sample_count = is_wall * (int)round(hypot(span.x, span.y) / SAMPLE_SPACING);
        for (int sample = 0; sample < 2 * sample_count; sample++) {
            int step = sample / 2; /* Each position is probed on both sides. */
            wr_point probe = wr_add_scaled(
                wr_lerp_points(line.from, line.to, (step + 0.5) / sample_count),
                wr_rotate_left(wr_normalize_point(span)), (sample % 2 ? 1 : -1) * PROBE_DISTANCE);
            wr_cell cell = {(int32_t)floor(probe.x), (int32_t)floor(probe.y)};
            if (!wr_level_is_floor(wr_get_levels(player_map), cell.x, cell.y)) {
                wall_lengths *sum = &lengths[wr_level_is_floor(wr_get_levels(map), cell.x, cell.y)];
                sum->total += SAMPLE_SPACING;
                sum->diagonal += is_diagonal * SAMPLE_SPACING;
            }
        }
    }
    wr_arena_free(&record.arena);
    warren_map_free(player_map);
}

static void test_diagonal_walls_do_not_predict_hidden_floor(void **) {
    warren_recipe *recipe = test_compile_recipe("undercity", "size=26x19 secret-doors=50%%");
    wall_lengths lengths[2] = {};
    for (long seed = 0; seed < 300; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        measure_walls(map, lengths);
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
    assert_true(lengths[true].total > 1000);
    assert_true(lengths[true].diagonal / lengths[true].total <=
                1.5 * lengths[false].diagonal / lengths[false].total);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tabletop_image_of_known_floor_ignores_secrets),
        cmocka_unit_test(test_player_image_equals_that_of_solid_rock),
        cmocka_unit_test(test_diagonal_walls_do_not_predict_hidden_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
