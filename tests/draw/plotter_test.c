/* Tests the plotter style: merged strokes, their order, and the stroke font. */
#include "base/seed.h"
#include "draw/record.h"
#include "render/font.h"
#include "render/plotter/stroke_font.h"
#include "render/plotter/tour.h"
#include "support/formats.h"

/* As a fraction of the font size. */
static const double font_descent = 0.24;

/* The length that two collinear lines share: 0 if they meet end to end, less if they are apart. */
static double get_overlap_length(wr_segment a, wr_segment b) {
    wr_point direction = wr_normalize_point(wr_subtract_points(a.to, a.from));
    wr_point from = wr_subtract_points(b.from, a.from), to = wr_subtract_points(b.to, a.from);
    if (fabs(wr_cross(direction, from)) > 1e-9 || fabs(wr_cross(direction, to)) > 1e-9) {
        return -1;
    }
    double low = fmin(wr_dot(direction, from), wr_dot(direction, to));
    double high = fmax(wr_dot(direction, from), wr_dot(direction, to));
    return fmin(high, wr_get_distance(a.from, a.to)) - fmax(low, 0);
}

/* Asserts that the plot has strokes only, that none overlap, and that collinear strokes of one
 * pen are merged. */
static void check_plot(const char *recipe, const char *settings) {
    warren_map *map = test_compile_and_generate(recipe, 1, "%s", settings);
    test_record record =
        test_record_map(map, WARREN_MEDIUM_VECTOR, (warren_write_options){.style = "plotter"});
    const test_line *end = record.lines.items + record.lines.count;
    assert_true(record.lines.count > 10);
    assert_int_equal(record.texts.count, 0);
    for (const test_line *a = record.lines.items; a < end; a++) {
        assert_true(!a->paint.fill && a->paint.stroke);
        wr_box bounds = wr_inflate_box(wr_get_segment_bounds(a->line), 1e-6);
        for (const test_line *b = a + 1; b < end; b++) {
            if (wr_do_boxes_intersect(bounds, wr_get_segment_bounds(b->line))) {
                bool is_same_pen = strcmp(a->layer, b->layer) == 0 &&
                                   a->paint.stroke == b->paint.stroke &&
                                   a->paint.width == b->paint.width;
                assert_true(get_overlap_length(a->line, b->line) < (is_same_pen ? -1e-7 : 1e-6));
            }
        }
    }
    wr_arena_free(&record.arena);
    warren_map_free(map);
}

static void test_strokes_are_merged_and_drawn_once(void **) {
    check_plot("maze", "size=70x9");
    check_plot("dungeon", "size=24x18");
    check_plot("dungeon", "size=24x18 split=slice");
    check_plot("undercity", "size=20x16");
    check_plot("partition", "split=bsp-tree");
    check_plot("partition", "split=slice");
    check_plot("partition", "split=voronoi");
    check_plot("town", "size=300x300");
}

static double get_plotted_length(const test_record *record, const char *layer) {
    double length = 0;
    for (size_t i = 0; i < record->lines.count; i++) {
        const test_line *line = &record->lines.items[i];
        length +=
            strcmp(line->layer, layer) == 0 ? wr_get_distance(line->line.from, line->line.to) : 0;
    }
    return length;
}

static void test_merging_preserves_wall_length(void **) {
    warren_map *map = test_compile_and_generate("maze", 3, "size=130x70");
    test_record record =
        test_record_map(map, WARREN_MEDIUM_VECTOR, (warren_write_options){.style = "plotter"});
    /* A perfect maze opens one edge fewer than it has cells, and two in its border. */
    int walls = 131 * 70 + 130 * 71 - (130 * 70 - 1) - 2;
    assert_true(fabs(get_plotted_length(&record, "walls") - walls) < 1e-6);
    wr_arena_free(&record.arena);
    warren_map_free(map);
}

/* Returns the pen-up travel of the plot of `map`, divided by its drawn length. Both are measured
 * from the text of the SVG, starting at its origin. Frees `map`. */
static double measure_travel_ratio(warren_map *map, const char *paper) {
    char *svg =
        test_write_map(map, "svg", &(warren_write_options){.style = "plotter", .paper = paper});
    double x = 0, y = 0, travel = 0, drawn = 0;
    for (char *cursor = svg; (cursor = strstr(cursor, " d=\""));) {
        for (cursor += strlen(" d=\""); *cursor != '"';) {
            char command = *cursor++;
            assert_non_null(strchr("Mhvl", command));
            double dx = command == 'v' ? 0 : strtod(cursor, &cursor) - (command == 'M' ? x : 0);
            double dy = command == 'h' ? 0 : strtod(cursor, &cursor) - (command == 'M' ? y : 0);
            *(command == 'M' ? &travel : &drawn) += hypot(dx, dy);
            x += dx;
            y += dy;
        }
    }
    free(svg);
    warren_map_free(map);
    return travel / drawn;
}

static void test_travel_is_less_than_drawn_length(void **) {
    static const char *const recipes[] = {"maze",      "dungeon", "undercity", "world",
                                          "partition", "town",    "village",   "treemap"};
    for (size_t i = 0; i < WR_COUNT_OF(recipes); i++) {
        assert_true(measure_travel_ratio(test_generate_builtin(recipes[i], 1), NULL) < 1);
        assert_true(measure_travel_ratio(test_generate_builtin(recipes[i], 2), "a4") < 1);
    }
    static const char *const rows[][2] = {
        {"maze", "size=1x1"},
        {"maze", "size=200x2"},
        {"dungeon", "size=9x9"},
        {"dungeon", "size=30x20 levels=3 split=growth"},
        {"dungeon", "size=40x30 grid-lines=no doors=100%"},
        {"maze", "size=560x560"}, /* More than one batch of strokes. */
    };
    for (size_t i = 0; i < WR_COUNT_OF(rows); i++) {
        warren_map *map = test_compile_and_generate(rows[i][0], 3, "%s", rows[i][1]);
        assert_true(measure_travel_ratio(map, NULL) < 1);
    }
}

/* The polylines that a tour has emitted. Each one's group is its index. */
typedef struct tour_record {
    uint64_t edge_hashes[700];
    wr_point last_point;
} tour_record;

/* Returns a hash of the edges of a polyline that depends on neither their order nor direction. */
static uint64_t hash_edges(const wr_point *points, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 1; i < count; i++) {
        hash += wr_derive_seed((uint64_t)points[i - 1].x + 1, (uint64_t)points[i - 1].y) *
                wr_derive_seed((uint64_t)points[i].x + 1, (uint64_t)points[i].y);
    }
    return hash;
}

static bool record_polyline(void *user, uint32_t group, const wr_point *points, size_t count) {
    tour_record *record = user;
    record->edge_hashes[group] += hash_edges(points, count);
    record->last_point = points[count - 1];
    return true;
}

static void test_tour_emits_every_edge_once(void **) {
    constexpr uint32_t MAX_POINT_COUNT = 6;
    for (uint32_t count = 1; count <= 700; count += 1 + count / 3) {
        wr_arena arena = wr_make_arena(NULL);
        wr_pen_polyline *polylines = WR_NEW(&arena, wr_pen_polyline, count);
        wr_point *points = WR_NEW(&arena, wr_point, (size_t)count * MAX_POINT_COUNT);
        tour_record expected = {}, actual = {};
        wr_seed seed = count;
        int max_coordinate = count % 2 ? 1000 : 3; /* A small range makes points coincide. */
        for (uint32_t i = 0; i < count; i++) {
            uint32_t point_count = 2 + i % (MAX_POINT_COUNT - 1);
            wr_point *vertices = points + (size_t)i * MAX_POINT_COUNT;
            for (uint32_t j = 0; j < point_count; j++) {
                vertices[j].x = wr_random_int(wr_advance_seed(&seed), 0, max_coordinate);
                vertices[j].y = wr_random_int(wr_advance_seed(&seed), 0, max_coordinate);
            }
            if (i % 3 == 0) {
                vertices[point_count - 1] = vertices[0];
            }
            polylines[i] = (wr_pen_polyline){i * MAX_POINT_COUNT, point_count, i};
            expected.edge_hashes[i] = hash_edges(vertices, point_count);
        }
        wr_point pen_position = {0, 0};
        assert_true(wr_tour_polylines(polylines, count, points, &pen_position, &arena,
                                      record_polyline, &actual));
        assert_memory_equal(actual.edge_hashes, expected.edge_hashes, sizeof expected.edge_hashes);
        assert_true(wr_get_distance(pen_position, actual.last_point) == 0);
        wr_arena_free(&arena);
    }
}

static bool add_segment_to_box(void *box, wr_segment line) {
    *(wr_box *)box = wr_unite_boxes(*(wr_box *)box, wr_get_segment_bounds(line));
    return true;
}

static void test_ascii_glyphs_fit_their_metrics(void **) {
    for (char text[2] = "!"; text[0] <= '~'; text[0]++) {
        warren_text_mark mark = {text, .anchor = WARREN_ANCHOR_START, .font = {.size = 10}};
        wr_box box = WR_EMPTY_BOX;
        assert_true(wr_has_stroke_glyphs(text) &&
                    wr_emit_text_strokes(&mark, add_segment_to_box, &box));
        assert_true(box.left >= 0 && box.left <= box.right);
        assert_true(box.right <= wr_measure_text_width(text, 1, mark.font) + 1e-9);
        assert_true(box.top >= -10 * WR_CAPITAL_HEIGHT - 1e-9 && box.bottom <= 10 * font_descent);
    }
    assert_true(wr_has_stroke_glyphs("Château d’Üñå"));
    assert_false(wr_has_stroke_glyphs("\xe8\xbf\xb7\xe5\xae\xae"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_strokes_are_merged_and_drawn_once),
        cmocka_unit_test(test_merging_preserves_wall_length),
        cmocka_unit_test(test_travel_is_less_than_drawn_length),
        cmocka_unit_test(test_tour_emits_every_edge_once),
        cmocka_unit_test(test_ascii_glyphs_fit_their_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
