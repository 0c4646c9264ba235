/* Mazes on lattices: their distributions, ends, outlines, limits and outputs. */
#include <math.h>

#include <warren/io.h>

#include "maze/lattices.h"
#include "recipe/property.h"
#include "support/allocator.h"
#include "support/formats.h"
#include "support/geos.h"

/* Returns the chi-squared statistic of the mazes of `settings` against the uniform distribution
 * over `tree_count` trees, and asserts that no more than those occur. The lattice has at most 11
 * cells. */
static double measure_nonuniformity(const char *settings, size_t tree_count) {
    constexpr size_t SAMPLES_PER_TREE = 40;
    warren_recipe *recipe = test_compile_recipe("maze", "%s", settings);
    uint64_t *trees = calloc(tree_count + 1, sizeof *trees);
    double *counts = calloc(tree_count + 1, sizeof *counts);
    for (size_t seed = 0; seed < SAMPLES_PER_TREE * tree_count; seed++) {
        warren_map *map = test_generate_map(recipe, (long)seed);
        warren_maze *maze = warren_maze_create(map, NULL);
        uint64_t tree = 0;
        for (size_t i = 0; i < maze->passage_count; i++) {
            uint32_t to = maze->passages[i].to;
            tree |= UINT64_C(1) << (to * (to - 1) / 2 + maze->passages[i].from);
        }
        size_t index = 0;
        while (index + 1 < tree_count && counts[index] > 0 && trees[index] != tree) {
            index++;
        }
        assert_true(counts[index] == 0 || trees[index] == tree);
        trees[index] = tree;
        counts[index]++;
        warren_maze_free(maze);
        warren_map_free(map);
    }
    double statistic = 0;
    for (size_t i = 0; i < tree_count; i++) {
        statistic += (counts[i] - SAMPLES_PER_TREE) * (counts[i] - SAMPLES_PER_TREE);
    }
    free(trees);
    free(counts);
    warren_recipe_free(recipe);
    return statistic / SAMPLES_PER_TREE;
}

/* Returns the chi-squared value four standard deviations above its mean for `tree_count` trees. */
static double get_uniformity_bound(double tree_count) {
    return tree_count - 1 + 4 * sqrt(2 * (tree_count - 1));
}

/* By Kirchhoff's theorem a 3x3 grid has 192 spanning trees, and a wheel with six spokes 320. */
static void test_wilson_is_uniform(void **) {
    assert_true(measure_nonuniformity("size=3x3 algorithm=wilson", 192) <
                get_uniformity_bound(192));
    assert_true(measure_nonuniformity("size=7x1 lattice=polar algorithm=wilson", 320) <
                get_uniformity_bound(320));
    assert_true(measure_nonuniformity("size=3x3 algorithm=backtracker", 192) >
                get_uniformity_bound(192));
}

/* The dead ends of large square mazes are known: 10% by the backtracker, 30.6% by Kruskal's
 * algorithm, and 8 (1 - 2 / pi) / pi^2 = 29.5% in a uniform tree. `grid` makes square cells. */
static void test_dead_end_share_matches_algorithm(void **) {
    static const struct {
        const char *algorithm;
        double expected;
    } cases[] = {{"backtracker", 0.1}, {"kruskal", 0.306}, {"wilson", 0.295}};
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        warren_map *map =
            test_generate_maze("grid", 1, "size=120x120 algorithm=%s", cases[i].algorithm);
        assert_true(fabs(test_get_stat(map, "dead_end_share") - cases[i].expected) < 0.008);
        warren_map_free(map);
    }
}

/* Division leaves one passage in a straight cut through the whole maze. */
static void test_division_leaves_bottleneck(void **) {
    for (long seed = 0; seed < 10; seed++) {
        warren_map *map = test_generate_maze("grid", seed, "size=20x20 split=bsp-tree");
        warren_maze *maze = warren_maze_create(map, NULL);
        int crossing_counts[2][20] = {};
        for (size_t i = 0; i < maze->passage_count; i++) {
            warren_point position = maze->passages[i].position;
            bool is_vertical = fabs(position.x - round(position.x)) < 0.01;
            crossing_counts[is_vertical][(int)round(is_vertical ? position.x : position.y)]++;
        }
        int bottleneck_count = 0;
        for (int i = 0; i < 40; i++) {
            bottleneck_count += crossing_counts[i / 20][i % 20] == 1;
        }
        assert_true(bottleneck_count > 0);
        warren_maze_free(maze);
        warren_map_free(map);
    }
}

/* The lines of one layer of a drawing, in map units. */
typedef struct layer_recorder {
    const char *layer;
    bool is_recording;
    warren_box place;
    double scale;
    const GEOSGeometry *lines[4096];
    size_t line_count, curve_count;
} layer_recorder;

static bool record_layer(void *user, const char *name) {
    layer_recorder *recorder = user;
    recorder->is_recording = strcmp(name, recorder->layer) == 0;
    return true;
}

static bool record_path(void *user, const warren_path_mark *path) {
    constexpr int SAMPLE_COUNT = 9;
    layer_recorder *recorder = user;
    const warren_point *next = path->points;
    for (size_t i = 0; recorder->is_recording && i < path->verb_count; i++) {
        bool is_curve = path->verbs[i] == WARREN_VERB_CURVE;
        if (path->verbs[i] == WARREN_VERB_LINE || is_curve) {
            warren_point points[SAMPLE_COUNT];
            for (int step = 0; step < SAMPLE_COUNT; step++) {
                double t = step / (SAMPLE_COUNT - 1.0), s = 1 - t;
                double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
                points[step] = (warren_point){};
                for (int k = 0; k < 4; k++) {
                    warren_point control = next[(is_curve ? k : k / 2) - 1];
                    points[step].x +=
                        weights[k] * (control.x - recorder->place.left) / recorder->scale;
                    points[step].y +=
                        weights[k] * (control.y - recorder->place.top) / recorder->scale;
                }
            }
            assert_true(recorder->line_count < WR_COUNT_OF(recorder->lines));
            recorder->lines[recorder->line_count++] = geos_from_line(points, SAMPLE_COUNT);
        }
        recorder->curve_count += is_curve;
        next += is_curve ? 3 : path->verbs[i] != WARREN_VERB_CLOSE;
    }
    return true;
}

/* Stores the lines of the layer `name` of `map` in `*recorder`, and returns them as one geometry.
 */
static const GEOSGeometry *record_lines(const warren_map *map, const char *name,
                                        layer_recorder *recorder) {
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_VECTOR, NULL, NULL);
    *recorder = (layer_recorder){.layer = name,
                                 .place = warren_drawing_place(drawing, 0),
                                 .scale = warren_drawing_sheet(drawing)->scale};
    warren_canvas canvas = {.path = record_path, .layer = record_layer, .user = recorder};
    assert_true(warren_drawing_play(drawing, 0, NULL, &canvas, NULL));
    warren_drawing_free(drawing);
    assert_true(recorder->line_count > 0);
    GEOSGeometry **copies = (GEOSGeometry **)calloc(recorder->line_count + 1, sizeof *copies);
    for (size_t i = 0; i < recorder->line_count; i++) {
        copies[i] = GEOSGeom_clone(recorder->lines[i]);
    }
    const GEOSGeometry *lines = geos_retain(
        GEOSGeom_createCollection(GEOS_MULTILINESTRING, copies, (unsigned)recorder->line_count));
    free((void *)copies);
    return lines;
}

static void test_solution_and_arrows_are_clear_of_walls(void **) {
    static layer_recorder recorder;
    const char *lattice = NULL;
    for (size_t i = 1; (lattice = test_get_lattice_name(i)); i++) {
        for (long seed = 0; seed < test_scale_iterations(3); seed++) {
            warren_map *map =
                test_generate_maze(lattice, seed, "size=10x8 algorithm=backtracker solution=yes");
            const GEOSGeometry *walls = record_lines(map, "walls", &recorder);
            double distance = 0;
            GEOSDistanceIndexed(walls, record_lines(map, "solution", &recorder), &distance);
            if (distance < 0.05) {
                fail_msg("%s, seed %ld: the solution is %g from a wall", lattice, seed, distance);
            }
            GEOSDistanceIndexed(walls, record_lines(map, "ways", &recorder), &distance);
            assert_true(distance > 0.1);
            assert_int_equal(recorder.line_count, 2 * 3);
            geos_clear();
            warren_map_free(map);
        }
    }
}

/* Every point of a polar wall is on a circle about the center, or else the wall is radial. */
static void test_polar_walls_are_arcs(void **) {
    static layer_recorder recorder;
    warren_map *map = test_generate_maze("polar", 1, "size=10x10");
    double center = warren_map_bounds(map).right / 2;
    record_lines(map, "walls", &recorder);
    size_t arc_count = 0;
    for (size_t i = 0; i < recorder.line_count; i++) {
        bool is_arc = true, is_radial = true;
        double first_angle = 0;
        for (unsigned k = 0; k < 9; k++) {
            double x = 0, y = 0;
            GEOSCoordSeq_getXY(GEOSGeom_getCoordSeq(recorder.lines[i]), k, &x, &y);
            double radius = hypot(x - center, y - center), angle = atan2(y - center, x - center);
            first_angle = k == 0 ? angle : first_angle;
            is_arc &= fabs(radius - round(radius)) < 1e-4;
            is_radial &= fabs(sin(angle - first_angle)) < 1e-9;
        }
        assert_true(is_arc != is_radial);
        arc_count += is_arc;
    }
    assert_true(arc_count > 30 && arc_count == recorder.curve_count);
    geos_clear();
    warren_map_free(map);
}

/* A square of 100 with a neck of width 1 to a second one, and a distant islet. */
static const char dumbbell[] =
    "{\"type\":\"MultiPolygon\",\"coordinates\":[[[[1000,0],[1100,0],[1100,47],[1150,47],[1150,0],"
    "[1250,0],[1250,100],[1150,100],[1150,48],[1100,48],[1100,100],[1000,100],[1000,0]]],"
    "[[[1120,140],[1121,140],[1121,141],[1120,140]]]]}";

static void test_outline_keeps_necks_and_islets(void **) {
    const char *path = test_create_file("dumbbell.geojson", dumbbell);
    for (size_t i = 0; i < 4; i++) {
        warren_map *map =
            test_generate_maze(test_get_lattice_name(i), 1, "size=20x10 boundary=%s", path);
        warren_maze *maze = warren_maze_create(map, NULL);
        assert_int_equal(maze->solution_count, 2);
        assert_contains(warren_map_notice_at(map, 1), "1 of 2");
        warren_point islet =
            warren_map_unproject(map, maze->cells[maze->solutions[1].cells[0]].center);
        assert_true(hypot(islet.x - 1120, islet.y - 140) < 12);
        warren_maze_solution main_path = maze->solutions[0];
        assert_true(warren_map_unproject(map, maze->cells[main_path.cells[0]].center).x < 1015);
        assert_true(
            warren_map_unproject(map, maze->cells[main_path.cells[main_path.count - 1]].center).x >
            1235);
        warren_maze_free(maze);
        warren_map_free(map);
    }
}

static void test_mask_gives_exact_square_cells(void **) {
    static const char *const rows[] = {"......", ".###  ", ".#    ", ".#### ", NULL};
    warren_map *map = test_generate_maze("square", 1, "size=8x1 exits=no mask=%s",
                                         test_create_mask("hook.png", rows, 40));
    char *text = test_write_map(map, "text", NULL);
    assert_string_equal(text, "#########\n#.....###\n#.#######\n#.#######\n#.#######\n#.......#\n"
                              "#########\n");
    free(text);
    warren_map_free(map);
}

/* Asserts that the maze of `settings` fails with `status` and a message that contains `part`. */
static void assert_maze_error(warren_status status, const char *part, const char *settings,
                              const char *path) {
    warren_error error = test_expect_error("maze", settings, path);
    assert_contains(error.message, part);
    assert_int_equal(error.status, status);
}

static void test_unusable_outline_is_rejected(void **) {
    assert_maze_error(WARREN_ERROR_INPUT, "no dark pixels", "mask=%s",
                      test_create_mask("blank.png", (const char *[]){" .", NULL}, 4));
    const char *dots[41] = {};
    for (size_t i = 0; i < 40; i++) {
        dots[i] = i % 2 ? "# # # # # # # # # # # # # # # # # # # # "
                        : "                                        ";
    }
    assert_maze_error(WARREN_ERROR_IMPOSSIBLE, "finer than a cell", "size=8x8 mask=%s",
                      test_create_mask("dots.png", dots, 1));
    const char *line = test_create_file(
        "line.geojson",
        "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[1000,700],[1000,701],[0,1],[0,0]]]}");
    assert_maze_error(WARREN_ERROR_IMPOSSIBLE, "thinner than a cell",
                      "size=8x8 lattice=hex boundary=%s", line);
    assert_maze_error(WARREN_ERROR_LIMIT, "to cover the bounds", "size=200x200 boundary=%s", line);
}

static void test_oversize_maze_is_rejected(void **) {
    assert_maze_error(WARREN_ERROR_LIMIT, "2097152", "lattice=hex size=2048x1025", "");
    assert_maze_error(WARREN_ERROR_LIMIT, "2097152", "lattice=polar size=1000000000x1000000000",
                      "");
    assert_maze_error(WARREN_ERROR_LIMIT, "2097152", "algorithm=backtracker size=2048x1025", "");
    assert_maze_error(WARREN_ERROR_LIMIT, "131072", "lattice=voronoi size=512x257", "");
    assert_maze_error(WARREN_ERROR_LIMIT, "8192", "lattice=bent size=128x65", "");
    assert_maze_error(WARREN_ERROR_LIMIT, "8192", "lattice=growth size=128x65", "");
    assert_maze_error(WARREN_ERROR_LIMIT, "10000 cells long", "algorithm=wilson size=20000x1", "");
    assert_maze_error(WARREN_ERROR_INPUT, "at least 1x1", "lattice=triangle size=0x5", "");
    assert_maze_error(WARREN_ERROR_IMPOSSIBLE, "'loops' is 99", "lattice=hex size=4x4 loops=99",
                      "");
}

/* A square maze has the same difficulty whether it is measured as a level or as a lattice. */
static void test_difficulty_is_independent_of_representation(void **) {
    warren_map *map =
        test_generate_maze("square", 3, "size=20x20 mask=%s",
                           test_create_mask("full.png", (const char *[]){"#", NULL}, 4));
    json_t *saved = test_write_json(map, "json", (warren_write_options){});
    assert_int_equal(json_object_del(saved, "maze"), 0);
    warren_map *level = test_load_json_map(saved, NULL);
    assert_true(test_get_stat(map, "difficulty") > 3);
    assert_true(test_get_stat(map, "difficulty") == test_get_stat(level, "difficulty"));
    assert_true(test_get_stat(map, "solution") == test_get_stat(level, "solution"));
    json_decref(saved);
    warren_map_free(level);
    warren_map_free(map);
}

/* The solution runs along the top, and the wrong turns are 12 and 3 cells deep. */
static void test_difficulty_weighs_wrong_turns(void **) {
    warren_map *map = test_compile_and_generate(
        "maze", 1, "from=%s",
        test_create_file("comb.txt", "########\n#<....>#\n##.##.##\n##.##.##\n##.##.##\n##.#####\n"
                                     "##.....#\n######.#\n####...#\n########\n"));
    assert_true(test_get_stat(map, "difficulty") == 1.3);
    warren_map_free(map);
}

static void test_saved_maze_converts_to_same_bytes(void **) {
    const char *path = test_create_file("dumbbell.geojson", dumbbell);
    const char *lattice = NULL;
    for (size_t i = 0; (lattice = test_get_lattice_name(i)); i++) {
        for (int has_outline = 0; has_outline <= 1; has_outline++) {
            const char *boundary = has_outline ? path : "none";
            warren_map *map = test_generate_maze(lattice, 2, "size=8x6 boundary=%s", boundary);
            warren_map *solved =
                test_generate_maze(lattice, 2, "size=8x6 boundary=%s solution=yes", boundary);
            warren_map *copy = test_round_trip_map(map, WARREN_VIEW_GM);
            test_assert_same_formats(map, WARREN_VIEW_GM, copy, WARREN_VIEW_GM, 0);
            char *expected = test_write_map(solved, "svg", NULL);
            char *actual = test_write_map(
                copy, "svg", &(warren_write_options){.solution = WARREN_SOLUTION_SHOWN});
            assert_contains(expected, "id=\"solution\"");
            assert_string_equal(actual, expected);
            free(actual);
            actual =
                test_write_map(solved, "svg", &(warren_write_options){.view = WARREN_VIEW_PLAYER});
            assert_null(strstr(actual, "id=\"solution\""));
            free(actual);
            free(expected);
            warren_map_free(copy);
            warren_map_free(solved);
            warren_map_free(map);
        }
    }
}

static void test_lattice_keywords_list_every_splitter(void **) {
    char expected[256] = "square hex triangle polar";
    const char *splitter = NULL;
    for (size_t i = 0; (splitter = test_get_splitter_name(i)); i++) {
        size_t length = strlen(expected);
        snprintf(expected + length, sizeof expected - length, " %s", splitter);
    }
    assert_string_equal(wr_properties[WR_P_LATTICE].words, expected);
}

/* The ends of this sketch are not on its border, so they are stairs in its tiles. */
static void test_sketched_maze_has_no_dungeon_symbols(void **) {
    warren_map *map = test_compile_and_generate(
        "maze", 1, "from=%s",
        test_create_file("inner.txt", "#########\n#########\n#########\n###???###\n###???###\n"
                                      "###???###\n#########\n#########\n#########\n"));
    warren_map *copy = test_round_trip_map(map, WARREN_VIEW_GM);
    char *text = test_write_map(copy, "text", NULL), *svg = test_write_map(copy, "svg", NULL);
    assert_contains(text, "<");
    assert_null(strstr(svg, "hatching"));
    assert_null(strstr(svg, "legend"));
    free(text);
    free(svg);
    warren_map_free(copy);
    warren_map_free(map);
}

static void test_damaged_saved_maze_is_rejected(void **) {
    static const char *const cases[][3] = {
        {"passages", "[[0,8]]", "share a side"},
        {"passages", "[]", "connected to the entrance"},
        {"cells", "[[[0,1,999]]]", "maze.cells[0][0][2]"},
        {"cells", "[[[0,1]]]", "maze.cells[0][0]"},
        {"cell_size", "0", "maze.cell_size"},
        {"parts", "[{\"entrance\":{\"cell\":4,\"side\":0,\"count\":1},\"exit\":{\"cell\":0}}]",
         "no cell beyond"}};
    warren_map *map = test_generate_maze("hex", 1, "size=3x3");
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        json_t *saved = test_write_json(map, "json", (warren_write_options){});
        json_object_set_new(json_object_get(saved, "maze"), cases[i][0],
                            json_loads(cases[i][1], JSON_DECODE_ANY, NULL));
        warren_error error;
        assert_null(test_load_json_map(saved, &error));
        assert_contains(error.message, cases[i][2]);
        json_decref(saved);
    }
    warren_map_free(map);
}

/* A test_operation that generates the maze of the recipe `user`, and draws and reads it. */
static bool use_maze(const void *user, warren_error *error) {
    static const char *const formats[] = {"svg", "json", "geojson", "glb", "stats"};
    test_buffer buffer = {};
    warren_map *map = warren_generate(user, "1", error);
    bool ok = map != NULL;
    for (size_t i = 0; ok && i < WR_COUNT_OF(formats); i++) {
        ok = warren_write(map, formats[i], NULL, test_make_buffer_sink(&buffer), error);
    }
    warren_maze *maze = ok ? warren_maze_create(map, error) : NULL;
    warren_book book = {(const warren_map *[]){map, map}, 2};
    warren_drawing *drawing = maze ? warren_book_draw(&book, NULL, error) : NULL;
    ok = drawing && warren_book_write_svg(drawing, 1, test_make_buffer_sink(&buffer), error);
    warren_drawing_free(drawing);
    warren_maze_free(maze);
    warren_map_free(map);
    free(buffer.bytes);
    return ok;
}

static void test_allocation_failure(void **) {
    static const char *const cases[][2] = {
        {"square", "wilson"}, {"polar", "auto"}, {"bent", "backtracker"}};
    const char *mask = test_create_mask("parts.png", (const char *[]){"### #", "###  ", NULL}, 3);
    for (size_t i = 0; i < 2 * WR_COUNT_OF(cases); i++) {
        test_allocation_tracker tracker = {.sample_size = 150};
        warren_setting settings[] = {{"lattice", cases[i / 2][0]},
                                     {"algorithm", cases[i / 2][1]},
                                     {"mask", i % 2 ? mask : "none"},
                                     {"size", "5x5"},
                                     {"loops", "1"},
                                     {"solution", "yes"}};
        warren_recipe_options options = {settings, WR_COUNT_OF(settings), warren_io_loader(NULL),
                                         .allocator = test_make_tracking_allocator(&tracker)};
        warren_recipe *recipe = warren_recipe_builtin("maze", &options, NULL);
        assert_non_null(recipe);
        test_fail_each_allocation(&tracker, use_maze, recipe);
        warren_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_wilson_is_uniform),
        cmocka_unit_test(test_dead_end_share_matches_algorithm),
        cmocka_unit_test(test_division_leaves_bottleneck),
        cmocka_unit_test(test_solution_and_arrows_are_clear_of_walls),
        cmocka_unit_test(test_polar_walls_are_arcs),
        cmocka_unit_test(test_outline_keeps_necks_and_islets),
        cmocka_unit_test(test_mask_gives_exact_square_cells),
        cmocka_unit_test(test_unusable_outline_is_rejected),
        cmocka_unit_test(test_oversize_maze_is_rejected),
        cmocka_unit_test(test_difficulty_is_independent_of_representation),
        cmocka_unit_test(test_difficulty_weighs_wrong_turns),
        cmocka_unit_test(test_saved_maze_converts_to_same_bytes),
        cmocka_unit_test(test_lattice_keywords_list_every_splitter),
        cmocka_unit_test(test_sketched_maze_has_no_dungeon_symbols),
        cmocka_unit_test(test_damaged_saved_maze_is_rejected),
        cmocka_unit_test(test_allocation_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
