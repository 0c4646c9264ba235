/* The contract of a maze, for every lattice, algorithm and outline: its passages are a spanning
 * tree over cells that really touch, and its image shows that tree. GEOS and a flood fill of the
 * pixels are the oracles, and only the public API is read. */
#include <math.h>

#include "maze/lattices.h"
#include "support/geos.h"

/* The least common border of two connected cells, in map units. */
constexpr double MIN_PASSAGE_WIDTH = 0.25;
constexpr double TOLERANCE = 1e-6;

/* An outline, as settings, and its topology. */
typedef struct test_outline {
    char settings[512];
    size_t part_count, hole_count;
} test_outline;

static char case_name[2048];

/* Fails the test, naming the current case, unless `condition` holds. */
#define assert_in_case(condition)                                                                  \
    ((condition) ? (void)0 : (print_error("%s: %s\n", case_name, #condition), fail()))

static const GEOSGeometry *make_polygon(const warren_outline *outline) {
    const GEOSGeometry *polygon = NULL;
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        wr_ring ring = {outline->rings[i].points, outline->rings[i].count};
        const GEOSGeometry *area =
            geos_from_shape(&(wr_shape){{0, 0, 1, 1}, &(wr_polygon){&ring, 1}});
        assert_in_case(GEOSisValid(area) == 1);
        polygon = polygon ? geos_subtract(polygon, area) : area;
    }
    return polygon;
}

/* Returns the length of the outline of `first` that lies on `second`. */
static double measure_common_border(const GEOSGeometry *first, const GEOSGeometry *second) {
    double length = 0;
    GEOSLength(geos_retain(GEOSIntersection(geos_retain(GEOSBoundary(first)),
                                            geos_retain(GEOSBuffer(second, TOLERANCE, 1)))),
               &length);
    return length;
}

/* Asserts that the cells of `maze` do not overlap, and that each passage is in a common border. */
static void assert_cells_touch(const warren_maze *maze) {
    const GEOSGeometry **polygons =
        (const GEOSGeometry **)calloc(maze->cell_count, sizeof *polygons);
    double total_area = 0;
    for (size_t i = 0; i < maze->cell_count; i++) {
        warren_point center = maze->cells[i].center;
        polygons[i] = make_polygon(&maze->cells[i].outline);
        total_area += geos_get_area(polygons[i]);
        assert_in_case(
            GEOSContains(polygons[i], geos_retain(GEOSGeom_createPointFromXY(center.x, center.y))));
    }
    assert_in_case(fabs(geos_get_area(geos_unite(polygons, maze->cell_count)) - total_area) < 1e-4);
    for (size_t i = 0; i < maze->passage_count; i++) {
        warren_maze_passage passage = maze->passages[i];
        assert_in_case(passage.from < passage.to && passage.to < maze->cell_count);
        double length = measure_common_border(polygons[passage.from], polygons[passage.to]);
        assert_in_case(passage.width >= MIN_PASSAGE_WIDTH && length >= passage.width - 1e-4);
    }
    free((void *)polygons);
    geos_clear();
}

static bool has_passage(const warren_maze *maze, uint32_t first, uint32_t second) {
    for (const warren_maze_passage *passage = maze->passages;
         passage < maze->passages + maze->passage_count; passage++) {
        if ((passage->from == first && passage->to == second) ||
            (passage->from == second && passage->to == first)) {
            return true;
        }
    }
    return false;
}

/* Asserts that the passages of `maze` connect its cells into `part_count` groups with `loop_count`
 * cycles, and that each group has a solution along them. */
static void assert_spanning_forest(const warren_maze *maze, size_t part_count, size_t loop_count) {
    size_t *labels = calloc(maze->cell_count, sizeof *labels);
    for (size_t i = 0; i < maze->cell_count; i++) {
        labels[i] = i;
    }
    size_t cycle_count = 0;
    for (size_t i = 0; i < maze->passage_count; i++) {
        size_t kept = labels[maze->passages[i].from], replaced = labels[maze->passages[i].to];
        cycle_count += kept == replaced;
        for (size_t cell = 0; cell < maze->cell_count; cell++) {
            labels[cell] = labels[cell] == replaced ? kept : labels[cell];
        }
    }
    assert_in_case(cycle_count == loop_count);
    assert_in_case(maze->passage_count == maze->cell_count - part_count + loop_count);
    assert_in_case(maze->solution_count == part_count);
    for (size_t part = 0; part < part_count; part++) {
        warren_maze_solution solution = maze->solutions[part];
        assert_in_case(part == 0 || labels[*solution.cells] != labels[*maze->solutions->cells]);
        for (size_t i = 1; i < solution.count; i++) {
            assert_in_case(has_passage(maze, solution.cells[i - 1], solution.cells[i]));
        }
    }
    free(labels);
}

/* An image of a maze, with the connected areas of ink and of paper numbered from 1. */
typedef struct labelled_image {
    warren_raster raster;
    uint32_t *labels;
    size_t ink_area_count;
} labelled_image;

static bool is_ink(const labelled_image *image, size_t pixel) {
    return (image->raster.words[pixel] & 0xff) < 128;
}

/* Sets the labels and the ink area count of `image`. Ink is connected diagonally too. */
static void label_areas(labelled_image *image) {
    int width = (int)image->raster.width, height = (int)image->raster.height;
    size_t pixel_count = (size_t)width * (size_t)height;
    size_t *stack = calloc(pixel_count, sizeof *stack);
    image->labels = calloc(pixel_count, sizeof *image->labels);
    for (size_t start = 0; start < pixel_count; start++) {
        size_t depth = image->labels[start] == 0;
        bool is_dark = is_ink(image, start);
        image->ink_area_count += depth > 0 && is_dark;
        stack[0] = start;
        while (depth > 0) {
            int pixel = (int)stack[--depth];
            for (int i = 0; i < 9; i++) {
                int x = pixel % width + i % 3 - 1, y = pixel / width + i / 3 - 1;
                size_t next = (size_t)y * (size_t)width + (size_t)x;
                if ((is_dark || i % 2 == 1 || i == 4) && x >= 0 && x < width && y >= 0 &&
                    y < height && image->labels[next] == 0 && is_ink(image, next) == is_dark) {
                    image->labels[next] = (uint32_t)start + 1;
                    stack[depth++] = next;
                }
            }
        }
    }
    free(stack);
}

/* Asserts that in the image of `map`, which has no exits, the paper connects exactly the cells that
 * passages do, and that there are at most `max_wall_count` separate walls. A missing wall would
 * make one more, or join the inside to the outside. */
static void assert_image_matches(const warren_map *map, const warren_maze *maze,
                                 size_t max_wall_count) {
    warren_drawing *drawing = warren_drawing_create(
        map, WARREN_MEDIUM_PIXELS, &(warren_write_options){.style = "print", .scale = 16}, NULL);
    assert_non_null(drawing);
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    labelled_image image = {{calloc((size_t)(sheet->width * sheet->height), sizeof(uint32_t)),
                             (uint32_t)sheet->width,
                             (uint32_t)sheet->height,
                             {0, 0, sheet->width, sheet->height}}};
    assert_true(warren_drawing_paint(drawing, &image.raster, NULL, NULL));
    label_areas(&image);
    warren_box place = warren_drawing_place(drawing, 0), bounds = warren_map_bounds(map);
    for (size_t i = 0; i < 2 * maze->passage_count; i += 2) {
        uint32_t labels[2];
        for (size_t end = 0; end < 2; end++) {
            warren_maze_passage passage = maze->passages[i / 2];
            warren_point center = maze->cells[end ? passage.to : passage.from].center;
            size_t x = (size_t)(place.left + (center.x - bounds.left) * sheet->scale);
            size_t y = (size_t)(place.top + (center.y - bounds.top) * sheet->scale);
            assert_in_case(!is_ink(&image, y * image.raster.width + x));
            labels[end] = image.labels[y * image.raster.width + x];
        }
        assert_in_case(labels[0] == labels[1] && labels[0] != image.labels[0]);
    }
    assert_in_case(image.ink_area_count <= max_wall_count);
    free(image.labels);
    free(image.raster.words);
    warren_drawing_free(drawing);
}

/* Checks the whole contract for one maze. */
static void check_maze(const char *lattice, const char *algorithm, const test_outline *outline,
                       size_t loop_count, long seed) {
    constexpr size_t CELL_COUNT = 120;
    snprintf(case_name, sizeof case_name, "lattice=%s %s %s loops=%zu seed %ld", lattice, algorithm,
             outline->settings, loop_count, seed);
    warren_map *map = test_generate_maze(lattice, seed, "size=12x10 exits=no loops=%zu %s %s",
                                         loop_count, algorithm, outline->settings);
    warren_maze *maze = warren_maze_create(map, NULL);
    assert_non_null(maze);
    assert_in_case(maze->cell_count >= CELL_COUNT * 3 / 4 &&
                   maze->cell_count <= CELL_COUNT * 4 / 3);
    assert_cells_touch(maze);
    assert_spanning_forest(maze, outline->part_count, loop_count);
    assert_image_matches(map, maze, outline->part_count + outline->hole_count + loop_count);
    warren_maze_free(maze);
    warren_map_free(map);
}

/* Fills `outlines`: a rectangle, a concave polygon with a hole, and a mask of two parts. */
static void make_outlines(test_outline outlines[3]) {
    static const char *const rows[] = {"  ####  ..###",
                                       " ###### ..###",
                                       "########..###",
                                       "########..###",
                                       " ###### ..###",
                                       "  ####  .....",
                                       NULL};
    outlines[0] = (test_outline){.part_count = 1};
    outlines[1] = (test_outline){.part_count = 1, .hole_count = 1};
    snprintf(outlines[1].settings, sizeof outlines[1].settings, "boundary=%s",
             test_create_file("arrow.geojson",
                              "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[900,100],[700,500],"
                              "[1000,900],[100,1000],[0,0]],[[300,350],[520,400],[400,620],"
                              "[300,350]]]}"));
    outlines[2] = (test_outline){.part_count = 2};
    snprintf(outlines[2].settings, sizeof outlines[2].settings, "mask=%s",
             test_create_mask("two.png", rows, 8));
}

/* Stores in `settings` the algorithm at `index`: the named ones, then division by each splitter.
 * Returns false past the last. */
static bool get_algorithm(size_t index, char settings[64]) {
    static const char *const names[] = {"kruskal", "backtracker", "wilson"};
    bool is_named = index < WR_COUNT_OF(names);
    const char *name = is_named ? names[index] : test_get_splitter_name(index - WR_COUNT_OF(names));
    return name && snprintf(settings, 64, "%s=%s", is_named ? "algorithm" : "split", name) > 0;
}

static void test_every_lattice_algorithm_and_outline(void **) {
    test_outline outlines[3];
    make_outlines(outlines);
    long seed = 0;
    const char *lattice = NULL;
    char algorithm[64];
    for (long round = 0; round < test_scale_iterations(1); round++) {
        for (size_t i = 0; (lattice = test_get_lattice_name(i)); i++) {
            for (size_t j = 0; get_algorithm(j, algorithm); j++) {
                for (size_t k = 0; k < WR_COUNT_OF(outlines); k++) {
                    check_maze(lattice, algorithm, &outlines[k], 0, seed++);
                }
            }
            for (size_t k = 0; k < WR_COUNT_OF(outlines); k++) {
                assert_true(get_algorithm(k, algorithm));
                check_maze(lattice, algorithm, &outlines[k], 5, seed++);
            }
        }
    }
    assert_true(seed >= 13L * 12 * 3);
}

static void test_every_small_size(void **) {
    const char *lattice = NULL;
    char algorithm[64];
    for (size_t i = 0; (lattice = test_get_lattice_name(i)); i++) {
        for (int size = 0; size < 36; size++) {
            int width = size % 6 < 5 ? 1 + size % 6 : 17, height = size / 6 < 5 ? 1 + size / 6 : 17;
            assert_true(get_algorithm((size_t)size % 5, algorithm));
            snprintf(case_name, sizeof case_name, "lattice=%s %s size=%dx%d seed %d", lattice,
                     algorithm, width, height, size);
            warren_map *map =
                test_generate_maze(lattice, size, "size=%dx%d %s", width, height, algorithm);
            warren_maze *maze = warren_maze_create(map, NULL);
            assert_non_null(maze);
            assert_spanning_forest(maze, 1, 0);
            warren_maze_free(maze);
            warren_map_free(map);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_lattice_algorithm_and_outline),
        cmocka_unit_test(test_every_small_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
