/* Tests the rasterizer: shapes against point sampling, and drawings against themselves at other
 * scales. */
#include "base/seed.h"
#include "render/raster/nonzero.h"
#include "render/raster/quad.h"
#include "support/allocator.h"

constexpr int SIDE = 24;
constexpr int SAMPLES = 12; /* Per side of a pixel. */
constexpr int MAX_POINTS = 6;

typedef struct test_shape {
    enum { RING, DOUBLED_RING, STROKE, SHARP_STROKE, HAIRLINE, DOT, QUAD, QUAD_STROKE } kind;
    wr_point points[MAX_POINTS];
    size_t count;
    double width;
} test_shape;

static void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%g is not within %g of %g", value, tolerance, expected);
    }
}

static bool is_in_ring(const test_shape *shape, wr_point point) {
    bool is_inside = false;
    for (size_t i = 0; i < shape->count; i++) {
        wr_segment edge = {shape->points[i], shape->points[(i + 1) % shape->count]};
        is_inside ^= wr_passes_west_of(edge, point);
    }
    return is_inside;
}

static bool is_near_ring(const test_shape *shape, wr_point point) {
    bool is_near = false;
    for (size_t i = 0; i < shape->count; i++) {
        wr_segment edge = {shape->points[i], shape->points[(i + 1) % shape->count]};
        is_near |= wr_is_near_segment(edge, point, shape->width / 2);
    }
    return is_near;
}

static bool contains_point(const test_shape *shape, wr_point point) {
    wr_segment line = {shape->points[0], shape->points[1]};
    wr_point direction = wr_get_segment_direction(line),
             offset = wr_subtract_points(point, wr_get_segment_midpoint(line));
    switch (shape->kind) {
    case RING:
    case DOUBLED_RING:
    case QUAD:
        return is_in_ring(shape, point);
    case QUAD_STROKE:
        return is_near_ring(shape, point);
    case SHARP_STROKE:
        return 2 * fabs(wr_cross(direction, offset)) < shape->width &&
               2 * fabs(wr_dot(direction, offset)) < wr_get_segment_length(line) + shape->width;
    case DOT:
        return 2 * wr_get_distance(point, line.from) < shape->width;
    default:
        return wr_is_near_segment(line, point, shape->width / 2) ||
               (shape->count > 2 && wr_is_near_segment((wr_segment){line.to, shape->points[2]},
                                                       point, shape->width / 2));
    }
}

/* Returns the fraction of sample points in pixel (`x`, `y`) that `shape` contains. */
static double sample_coverage(const test_shape *shape, int x, int y) {
    int count = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            /* Staggered, so that a thin upright line cannot fall between them. */
            count +=
                contains_point(shape, (wr_point){x + (column + (row + 0.5) / SAMPLES) / SAMPLES,
                                                 y + (row + (column + 0.5) / SAMPLES) / SAMPLES});
        }
    }
    return (double)count / (SAMPLES * SAMPLES);
}

static void paint_shape(const test_shape *shape, const warren_raster *raster) {
    wr_arena arena = wr_make_arena(NULL);
    wr_packed_color red = wr_pack_color(raster, 0xff0000ff);
    wr_polyline polyline = {shape->points, shape->count};
    wr_coverage coverage;
    wr_stroker stroker = {&arena, &coverage};
    assert_true(wr_coverage_init(&coverage, raster, &arena));
    if (shape->kind == RING) {
        wr_coverage_add_ring(&coverage, shape->points, shape->count);
    } else if (shape->kind == DOUBLED_RING) {
        assert_true(wr_add_nonzero_area(&coverage, (wr_polyline[]){polyline, polyline}, 2, &arena));
    } else if (shape->kind == HAIRLINE) {
        wr_paint_hairline(raster, polyline, shape->width, red);
    } else if (shape->kind == DOT) {
        wr_paint_dot(raster, shape->points[0], shape->width / 2, red);
    } else if (shape->kind == QUAD || shape->kind == QUAD_STROKE) {
        wr_quad_paint paint = {.width = shape->width};
        *(shape->kind == QUAD ? &paint.fill : &paint.stroke) = red;
        polyline.is_closed = true;
        assert_true(wr_try_paint_quad(raster, polyline, &paint));
    } else {
        wr_set_stroke_style(&stroker, shape->width, shape->kind == SHARP_STROKE);
        wr_stroke_polyline(&stroker, polyline);
    }
    wr_coverage_paint(&coverage, red);
    for (size_t i = 0; i < coverage.stride * raster->height; i++) {
        assert_int_equal(coverage.cells[i], 0);
    }
    wr_arena_free(&arena);
}

/* Asserts that each painted pixel of `shape` is within `tolerance` of its sampled coverage. */
static void check_shape(const test_shape *shape, double tolerance) {
    uint32_t words[SIDE * SIDE] = {0};
    paint_shape(shape, &(warren_raster){words, SIDE, SIDE});
    double painted = 0, sampled = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t opacity = words[i] >> 24;
        double coverage = sample_coverage(shape, i % SIDE, i / SIDE);
        assert_int_equal(words[i], opacity << 24 | opacity << 16);
        assert_near(opacity / 255.0, coverage, tolerance);
        painted += opacity / 255.0;
        sampled += coverage;
    }
    assert_near(painted, sampled, 0.7 + 0.03 * sampled);
}

static double random_between(wr_seed *seed, double low, double high) {
    return wr_lerp(low, high, wr_random_unit(wr_advance_seed(seed)));
}

/* Returns a star-shaped, and therefore simple, polygon of `count` points. Depending on
 * `iteration`, it is far larger than the raster or has integer coordinates. */
static test_shape make_random_star(wr_seed *seed, long iteration, size_t count) {
    test_shape shape = {.count = count};
    wr_point center = {random_between(seed, -4, SIDE + 4)};
    center.y = random_between(seed, -4, SIDE + 4);
    double angle = random_between(seed, 0, 360),
           step = (iteration % 2 ? 360.0 : -360.0) / MAX_POINTS;
    for (size_t i = 0; i < count; i++) {
        double radius = iteration % 5 == 0 && i % 3 == 2 ? 1e7 : random_between(seed, 5, 20);
        wr_point point =
            wr_add_scaled(center, wr_degrees_to_direction(angle + step * (double)i), radius);
        shape.points[i] = iteration % 3 == 0 ? (wr_point){round(point.x), round(point.y)} : point;
    }
    return shape;
}

static void test_shape_coverage_matches_sampling(void **) {
    static const struct {
        size_t count;
        double min_width, max_width, tolerance;
    } kinds[] = {
        [RING] = {MAX_POINTS, 0, 0, 0.15},
        [DOUBLED_RING] = {MAX_POINTS, 0, 0, 0.1}, /* As where the contours of a glyph overlap. */
        [STROKE] = {3, WR_MAX_HAIRLINE_WIDTH, 9, 0.5}, /* Its sides overlap inside a sharp bend. */
        [SHARP_STROKE] = {2, WR_MAX_HAIRLINE_WIDTH, 9, 0.33},
        [HAIRLINE] = {2, 0.05, WR_MAX_HAIRLINE_WIDTH, 0.5},
        [DOT] = {2, 0.2, 2 * WARREN_LARGEST_DOT, 0.25}};
    wr_seed seed = 1;
    for (long iteration = 0; iteration < test_scale_iterations(60); iteration++) {
        for (unsigned kind = 0; kind < WR_COUNT_OF(kinds); kind++) {
            test_shape shape = make_random_star(&seed, iteration, kinds[kind].count);
            shape.kind = kind;
            shape.width = random_between(&seed, kinds[kind].min_width, kinds[kind].max_width);
            check_shape(&shape, kinds[kind].tolerance);
        }
    }
}

static void test_quad_coverage_matches_sampling(void **) {
    wr_seed seed = 4;
    for (long iteration = 0; iteration < test_scale_iterations(200); iteration++) {
        test_shape shape = {iteration % 2 ? QUAD : QUAD_STROKE, .count = iteration % 5 ? 4 : 3};
        shape.width = random_between(&seed, 0.05, WR_MAX_JOINED_HAIRLINE_WIDTH);
        wr_point center = {random_between(&seed, -4, SIDE + 4)};
        center.y = random_between(&seed, -4, SIDE + 4);
        wr_point radii = {random_between(&seed, 1, WR_MAX_QUAD_SIDE / 2)};
        radii.y = random_between(&seed, 1, WR_MAX_QUAD_SIDE / 2);
        wr_point axis = wr_degrees_to_direction(iteration % 7 ? random_between(&seed, 0, 360) : 0);
        for (size_t i = 0; i < shape.count; i++) { /* Points of an ellipse, in either order. */
            double angle =
                ((double)i + random_between(&seed, 0.3, 0.7)) * 360 / (double)shape.count;
            wr_point unit = wr_degrees_to_direction(iteration % 3 ? angle : -angle);
            shape.points[i] = wr_add_points(
                center, wr_rotate_point((wr_point){unit.x * radii.x, unit.y * radii.y}, axis));
        }
        check_shape(&shape, shape.kind == QUAD ? 0.35 : 0.5); /* A sharp corner has a mitre. */
    }
}

static void test_quad_rejects_other_rings(void **) {
    static const struct {
        wr_point points[5];
        size_t count;
        bool is_closed;
    } rings[] = {
        {{{1, 1}, {9, 1}, {3, 3}, {1, 9}}, 4, true},          /* Concave. */
        {{{1, 1}, {9, 9}, {9, 1}, {1, 9}}, 4, true},          /* Self-intersecting. */
        {{{1, 1}, {5, 5}, {9, 9}}, 3, true},                  /* No area. */
        {{{1, 1}, {23, 1}, {23, 9}, {1, 9}}, 4, true},        /* Too large. */
        {{{1, 1}, {9, 1}, {9, 9}, {1, 9}}, 4, false},         /* Open. */
        {{{1, 1}, {9, 1}, {9, 9}, {5, 12}, {1, 9}}, 5, true}, /* Too many points. */
    };
    uint32_t words[SIDE * SIDE] = {0};
    const warren_raster raster = {words, SIDE, SIDE};
    const wr_quad_paint paint = {wr_pack_color(&raster, 0xff0000ff)};
    for (size_t i = 0; i < WR_COUNT_OF(rings); i++) {
        wr_polyline ring = {rings[i].points, rings[i].count, rings[i].is_closed};
        assert_false(wr_try_paint_quad(&raster, ring, &paint));
    }
    assert_memory_equal(words, (uint32_t[SIDE * SIDE]){0}, sizeof words);
}

/* The narrow rasters end within a vector, and many of the shapes cross their left side. */
static void test_narrow_raster_matches_cropped_raster(void **) {
    wr_seed seed = 2;
    for (long iteration = 0; iteration < test_scale_iterations(3000); iteration++) {
        test_shape shape = make_random_star(&seed, iteration, iteration % 7 < 4 ? MAX_POINTS : 2);
        shape.kind = shape.count > 2 ? RING : iteration % 2 ? DOT : HAIRLINE;
        shape.width = shape.kind == DOT ? 2 * WARREN_LARGEST_DOT : WR_MAX_HAIRLINE_WIDTH;
        uint32_t width = 1 + wr_random_index(wr_advance_seed(&seed), SIDE - 1);
        uint32_t expected[SIDE * SIDE] = {0};
        uint32_t *actual = calloc((size_t)width * SIDE, sizeof *actual);
        assert_non_null(actual);
        paint_shape(&shape, &(warren_raster){expected, SIDE, SIDE});
        paint_shape(&shape, &(warren_raster){actual, width, SIDE});
        for (uint32_t i = 0; i < width * SIDE; i++) {
            /* A steep edge is vertical within a row, so clipping moves some of its area. */
            assert_near(actual[i] >> 24, expected[i / width * SIDE + i % width] >> 24,
                        shape.kind == RING ? 40 : 0);
        }
        free(actual);
    }
}

static void test_blend_matches_rounded_interpolation(void **) {
    wr_seed seed = 3;
    for (uint32_t alpha = 0; alpha <= WR_FULL_COVERAGE; alpha++) {
        wr_word_lanes under = {0, UINT32_MAX, (uint32_t)wr_advance_seed(&seed)};
        wr_word_lanes alphas = {alpha, alpha, alpha, WR_FULL_COVERAGE - alpha};
        uint32_t over = (uint32_t)wr_advance_seed(&seed);
        wr_word_lanes blended = wr_blend_pixels(under, over, alphas);
        for (int i = 0; i < WR_LANE_COUNT; i++) {
            for (int shift = 0; shift < 32; shift += 8) {
                double expected = wr_lerp(under[i] >> shift & 0xff, over >> shift & 0xff,
                                          (double)alphas[i] / WR_FULL_COVERAGE);
                assert_int_equal(blended[i] >> shift & 0xff, (uint32_t)round(expected));
            }
        }
    }
}

static warren_raster create_raster(const warren_drawing *drawing, uint32_t width, uint32_t height) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    uint32_t *words = malloc((size_t)width * height * sizeof *words);
    assert_non_null(words);
    return (warren_raster){words, width, height, {0, 0, sheet->width, sheet->height}};
}

static void for_each_drawing(void (*check)(const warren_drawing *)) {
    static const char *const maps[][3] = {{"town", "size=500x400", "ink"},
                                          {"town", "size=300x300", "plotter"},
                                          {"dungeon", "theme=none size=40x30 levels=2", "ink"},
                                          {"undercity", "theme=none size=40x30", "classic"},
                                          {"partition", "split=voronoi", "ink"},
                                          {"treemap", "data=examples/pantry.csv", "ink"}};
    for (size_t i = 0; i < WR_COUNT_OF(maps); i++) {
        warren_map *map = test_compile_and_generate(maps[i][0], 1, maps[i][1]);
        warren_write_options options = {.style = maps[i][2]};
        warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_VECTOR, &options, NULL);
        assert_non_null(drawing);
        check(drawing);
        warren_drawing_free(drawing);
        warren_map_free(map);
    }
}

static double get_green(const warren_raster *raster, uint32_t x, uint32_t y) {
    return raster->words[(size_t)y * raster->width + x] >> 8 & 0xff;
}

/* Compares a small rendering with a downsampled large one, in which most hairlines and dots are
 * outlined shapes. */
static void check_against_downsampled(const warren_drawing *drawing) {
    enum { ZOOM = 4, WIDTH = 200 };
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    uint32_t height = (uint32_t)(WIDTH * sheet->height / sheet->width);
    warren_raster small = create_raster(drawing, WIDTH, height);
    warren_raster large = create_raster(drawing, WIDTH * ZOOM, height * ZOOM);
    assert_true(warren_drawing_paint(drawing, &small, NULL, NULL) &&
                warren_drawing_paint(drawing, &large, NULL, NULL));
    double error = 0;
    for (uint32_t i = 0; i < WIDTH * height; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH;
        double sum = 0;
        for (uint32_t part = 0; part < ZOOM * ZOOM; part++) {
            sum += get_green(&large, x * ZOOM + part % ZOOM, y * ZOOM + part / ZOOM);
        }
        error += fabs(sum / (ZOOM * ZOOM) - get_green(&small, x, y));
    }
    assert_near(error / (WIDTH * height), 0, 6);
    free(small.words);
    free(large.words);
}

static void test_small_image_matches_downsampled_large_image(void **) {
    for_each_drawing(check_against_downsampled);
}

/* Asserts that a window of `drawing` has the same pixels as that part of the full image. */
static void check_window(const warren_drawing *drawing) {
    enum { LEFT = 170, TOP = 210, WINDOW_SIDE = 150 };
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    warren_raster full = create_raster(drawing, (uint32_t)sheet->width, (uint32_t)sheet->height);
    warren_raster part = create_raster(drawing, WINDOW_SIDE, WINDOW_SIDE);
    part.window = (warren_box){LEFT, TOP, LEFT + WINDOW_SIDE, TOP + WINDOW_SIDE};
    assert_true(warren_drawing_paint(drawing, &full, NULL, NULL) &&
                warren_drawing_paint(drawing, &part, NULL, NULL));
    for (uint32_t i = 0; i < WINDOW_SIDE * WINDOW_SIDE; i++) {
        uint32_t x = i % WINDOW_SIDE, y = i / WINDOW_SIDE;
        assert_near(get_green(&part, x, y), get_green(&full, LEFT + x, TOP + y), 40);
    }
    free(full.words);
    free(part.words);
}

static void test_window_matches_full_image(void **) {
    for_each_drawing(check_window);
}

typedef struct text_recorder {
    const warren_raster *raster;
    uint32_t *marked_pixels[1000];
    size_t count;
} text_recorder;

constexpr uint32_t TEXT_PIXEL = 0x01020304;

/* A text callback that sets one pixel of the text to TEXT_PIXEL and records its address. */
static bool mark_text(void *user, const warren_text_mark *text) {
    text_recorder *recorder = user;
    size_t row = (size_t)(text->at.y - text->font.size / 3);
    if (recorder->count >= WR_COUNT_OF(recorder->marked_pixels)) {
        return false;
    }
    recorder->marked_pixels[recorder->count] =
        &recorder->raster->words[row * recorder->raster->width + (size_t)text->at.x];
    *recorder->marked_pixels[recorder->count++] = TEXT_PIXEL;
    return true;
}

static void check_text_stays_on_top(const warren_drawing *drawing) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    warren_raster raster = create_raster(drawing, (uint32_t)sheet->width, (uint32_t)sheet->height);
    text_recorder recorder = {&raster};
    warren_canvas canvas = {.text = mark_text, .user = &recorder};
    assert_true(warren_drawing_paint(drawing, &raster, &canvas, NULL));
    for (size_t i = 0; i < recorder.count; i++) {
        assert_int_equal(*recorder.marked_pixels[i], TEXT_PIXEL);
    }
    free(raster.words);
}

static void test_paths_never_cover_text(void **) {
    for_each_drawing(check_text_stays_on_top);
}

/* An outline_text callback that draws every text as one triangle. */
static bool outline_as_triangle(void *, const warren_text_mark *text, const warren_canvas *target) {
    static const uint8_t verbs[] = {WARREN_VERB_MOVE, WARREN_VERB_LINE, WARREN_VERB_LINE};
    const warren_point points[] = {{0, 0}, {1000, 0}, {0, 1000}};
    return target->path(target->user, &(warren_path_mark){{text->color}, verbs, points, 3, 3});
}

static bool paint_small_window(const void *drawing, warren_error *error) {
    uint32_t words[SIDE * SIDE];
    warren_raster raster = {words, SIDE, SIDE, {200, 200, 600, 600}};
    return warren_drawing_paint(drawing, &raster,
                                &(warren_canvas){.outline_text = outline_as_triangle}, error);
}

static void test_invalid_raster_and_allocation_failure(void **) {
    test_allocation_tracker tracker = {0};
    warren_recipe_options options = {.allocator = test_make_tracking_allocator(&tracker)};
    warren_recipe *recipe = warren_recipe_builtin("dungeon", &options, NULL);
    warren_map *map = test_generate_map(recipe, 1);
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PIXELS, NULL, NULL);
    test_fail_each_allocation(&tracker, paint_small_window, drawing);

    uint32_t pixel = 0;
    const warren_raster bad[] = {
        {&pixel, 0, 1, {0, 0, 1, 1}},   {&pixel, 1, UINT32_MAX, {0, 0, 1, 1}},
        {&pixel, 1, 1, {0, 0, 0, 1}},   {&pixel, 1, 1, {0, 1, 1, 0}},
        {&pixel, 1, 1, {0, 0, NAN, 1}}, {&pixel, 1, 1, {0, 0, 1, INFINITY}}};
    for (size_t i = 0; i < WR_COUNT_OF(bad); i++) {
        warren_error error;
        assert_false(warren_drawing_paint(drawing, &bad[i], NULL, &error));
        assert_int_equal(error.status, WARREN_ERROR_USAGE);
    }
    const warren_box extremes[] = {{300, 300, 300 + 1e-8, 300 + 1e-8}, {-1e12, -1e12, 1e12, 1e12}};
    for (size_t i = 0; i < WR_COUNT_OF(extremes); i++) {
        assert_true(
            warren_drawing_paint(drawing, &(warren_raster){&pixel, 1, 1, extremes[i]}, NULL, NULL));
        assert_int_equal(pixel >> 24, 0xff);
    }
    warren_drawing_free(drawing);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shape_coverage_matches_sampling),
        cmocka_unit_test(test_quad_coverage_matches_sampling),
        cmocka_unit_test(test_quad_rejects_other_rings),
        cmocka_unit_test(test_narrow_raster_matches_cropped_raster),
        cmocka_unit_test(test_blend_matches_rounded_interpolation),
        cmocka_unit_test(test_small_image_matches_downsampled_large_image),
        cmocka_unit_test(test_window_matches_full_image),
        cmocka_unit_test(test_paths_never_cover_text),
        cmocka_unit_test(test_invalid_raster_and_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
