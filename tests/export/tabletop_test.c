/* Tests that the walls of a virtual tabletop block exactly what the level's text format blocks.
 * Both are mapped to a lattice of half cells, in which each unit segment holds nothing, a wall or a
 * door. */
#include "support/formats.h"

#include "kinds/level/level.h"

enum { NOTHING = ' ', WALL = '#', DOOR = '+', SECRET = 's' };

typedef struct text_grid {
    char *text; /* Owned. */
    int columns, rows;
    bool is_thick;
} text_grid;

/* Returns the text format of the first level in `view` of `map`. */
static text_grid make_text_grid(const warren_map *map, warren_view view) {
    char *text = test_write_map(map, "text", &(warren_write_options){.level = 1, .view = view});
    int columns = (int)strcspn(text, "\n");
    return (text_grid){text, columns, (int)strlen(text) / (columns + 1),
                       warren_level_describe(warren_map_level_at(map, 0)).is_thick};
}

/* Returns the tile at (`x`, `y`), or a space outside `grid`. */
static char get_tile(const text_grid *grid, int x, int y) {
    bool is_inside = x >= 0 && y >= 0 && x < grid->columns && y < grid->rows;
    return is_inside ? grid->text[y * (grid->columns + 1) + x] : ' ';
}

typedef struct segment_lattice {
    int width, height; /* In half cells. */
    char *segments;    /* For each point, its segment to the south and its segment to the east. */
} segment_lattice;

static segment_lattice make_lattice(const text_grid *grid) {
    segment_lattice lattice = {grid->is_thick ? 2 * grid->columns : grid->columns - 1,
                               grid->is_thick ? 2 * grid->rows : grid->rows - 1};
    size_t size = 2 * (size_t)(lattice.width + 1) * (size_t)(lattice.height + 1);
    lattice.segments = memset(malloc(size), NOTHING, size);
    return lattice;
}

/* Returns a pointer to the unit segment that starts at lattice point (`x`, `y`). */
static char *get_segment(const segment_lattice *lattice, int x, int y, bool is_horizontal) {
    assert_in_range(x, 0, lattice->width - is_horizontal);
    assert_in_range(y, 0, lattice->height - !is_horizontal);
    return &lattice->segments[2 * (y * (lattice->width + 1) + x) + is_horizontal];
}

/* Sets to `kind` the unit segments from (`ends[0]`, `ends[1]`) to (`ends[2]`, `ends[3]`), in cells.
 * Asserts that none was already set. */
static void add_segment(const segment_lattice *lattice, const double ends[4], char kind) {
    int halves[4];
    for (int i = 0; i < 4; i++) {
        halves[i] = (int)(2 * ends[i] + 0.5);
        assert_true(halves[i] == 2 * ends[i]);
    }
    bool is_horizontal = halves[1] == halves[3];
    assert_true(is_horizontal != (halves[0] == halves[2]));
    int from = halves[!is_horizontal];
    int to = halves[2 + !is_horizontal];
    for (int position = from < to ? from : to; position < (from < to ? to : from); position++) {
        char *segment = get_segment(lattice, is_horizontal ? position : halves[0],
                                    is_horizontal ? halves[1] : position, is_horizontal);
        assert_int_equal(*segment, NOTHING);
        *segment = kind;
    }
}

static bool is_floor(char tile) {
    return tile != '#' && tile != ' ';
}

/* Returns the expected barrier between the adjacent tiles `a` and `b` of a thick level. */
static char get_barrier_between(char a, char b) {
    if (a == ' ' || b == ' ') {
        return a == 's' || b == 's' ? SECRET : NOTHING;
    }
    if (is_floor(a) != is_floor(b)) {
        return WALL;
    }
    return a == 's' || b == 's' ? SECRET : NOTHING;
}

static char get_expected_thick_segment(const text_grid *grid, int x, int y, bool is_horizontal) {
    char here = get_tile(grid, x / 2, y / 2);
    if ((is_horizontal ? y : x) % 2 == 0) {
        return get_barrier_between(here,
                                   get_tile(grid, x / 2 - !is_horizontal, y / 2 - is_horizontal));
    }
    /* A door runs from wall to wall. */
    return here == '+' && get_tile(grid, x / 2 + is_horizontal, y / 2 + !is_horizontal) == '#'
               ? DOOR
               : NOTHING;
}

static char get_expected_thin_segment(const text_grid *grid, int x, int y, bool is_horizontal) {
    if ((is_horizontal ? y : x) % 2 == 1) {
        return NOTHING;
    }
    int column = is_horizontal ? x | 1 : x;
    int row = is_horizontal ? y : y | 1;
    char edge = get_tile(grid, column, row);
    bool meets_floor = is_floor(get_tile(grid, column - !is_horizontal, row - is_horizontal)) ||
                       is_floor(get_tile(grid, column + !is_horizontal, row + is_horizontal));
    return (char)(edge == '.' || !meets_floor ? NOTHING : edge);
}

/* Asserts that `lattice` matches `grid`. */
static void assert_same_barriers(const segment_lattice *lattice, const text_grid *grid) {
    for (int is_horizontal = 0; is_horizontal < 2; is_horizontal++) {
        for (int y = 0; y <= lattice->height - !is_horizontal; y++) {
            for (int x = 0; x <= lattice->width - is_horizontal; x++) {
                char expected =
                    (grid->is_thick ? get_expected_thick_segment
                                    : get_expected_thin_segment)(grid, x, y, is_horizontal);
                assert_int_equal(*get_segment(lattice, x, y, is_horizontal), expected);
            }
        }
    }
}

static double get_number(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void add_polyline(const segment_lattice *lattice, const json_t *points, char kind) {
    assert_true(json_array_size(points) >= 2);
    for (size_t i = 1; i < json_array_size(points); i++) {
        const json_t *from = json_array_get(points, i - 1);
        const json_t *to = json_array_get(points, i);
        add_segment(lattice,
                    (double[]){get_number(from, "x"), get_number(from, "y"), get_number(to, "x"),
                               get_number(to, "y")},
                    kind);
    }
}

/* Asserts that no polyline in `lines` ends where another starts. */
static void assert_lines_are_joined(const json_t *lines) {
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        const json_t *end = json_array_get(line, json_array_size(line) - 1);
        for (size_t j = 0; j < json_array_size(lines); j++) {
            assert_true(i == j || !json_equal(end, json_array_get(json_array_get(lines, j), 0)));
        }
    }
}

/* Returns true if `line` has two points, and lies on one cell edge that `grid` has as a secret
 * door. */
static bool is_secret_line(const json_t *line, const text_grid *grid) {
    const json_t *from = json_array_get(line, 0);
    const json_t *to = json_array_get(line, 1);
    double x[] = {get_number(from, "x"), get_number(to, "x")};
    double y[] = {get_number(from, "y"), get_number(to, "y")};
    return json_array_size(line) == 2 && fabs(x[1] - x[0]) + fabs(y[1] - y[0]) == 1 &&
           (grid->is_thick ? get_expected_thick_segment : get_expected_thin_segment)(
               grid, (int)(2 * fmin(x[0], x[1])), (int)(2 * fmin(y[0], y[1])), y[0] == y[1]) ==
               SECRET;
}

/* Returns true if the point (`x`, `y`), in cells, is on the drawn disc of a pillar of `map`. */
static bool is_on_pillar(const warren_map *map, double x, double y) {
    const wr_level *level = wr_get_levels(map);
    for (size_t i = 0; i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        if (feature->kind == WR_PILLAR &&
            hypot(x - feature->cell.x - 0.5, y - feature->cell.y - 0.5) < 0.23) {
            return true;
        }
    }
    return false;
}

static void check_uvtt(const warren_map *map, const text_grid *grid, warren_view view) {
    json_t *uvtt = test_write_json(map, "uvtt", (warren_write_options){.view = view});
    segment_lattice lattice = make_lattice(grid);
    const json_t *size = json_object_get(json_object_get(uvtt, "resolution"), "map_size");
    assert_true(2 * get_number(size, "x") == lattice.width &&
                2 * get_number(size, "y") == lattice.height);
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(uvtt, "line_of_sight"), i, item) {
        add_polyline(&lattice, item, is_secret_line(item, grid) ? SECRET : WALL);
    }
    json_array_foreach(json_object_get(uvtt, "portals"), i, item) {
        const json_t *bounds = json_object_get(item, "bounds");
        add_polyline(&lattice, bounds, DOOR);
        bool is_vertical = get_number(json_array_get(bounds, 0), "x") ==
                           get_number(json_object_get(item, "position"), "x");
        assert_true(get_number(item, "rotation") == (is_vertical ? 1.570796 : 0));
        assert_true(json_is_true(json_object_get(item, "closed")));
    }
    assert_same_barriers(&lattice, grid);
    assert_lines_are_joined(json_object_get(uvtt, "line_of_sight"));
    assert_string_equal(json_string_value(json_object_get(uvtt, "image")), "cGljdHVyZQ==");
    free(lattice.segments);
    json_decref(uvtt);
}

static void check_foundry(const warren_map *map, const text_grid *grid, warren_view view) {
    json_t *scene =
        test_write_json(map, "foundry", (warren_write_options){.view = view, .scale = 20});
    segment_lattice lattice = make_lattice(grid);
    double size = get_number(json_object_get(scene, "grid"), "size");
    assert_true(size == 50);
    const json_t *environment = json_object_get(scene, "environment");
    assert_true(
        json_is_true(json_object_get(json_object_get(environment, "globalLight"), "enabled")));
    assert_true(2 * get_number(scene, "width") == lattice.width * size &&
                2 * get_number(scene, "height") == lattice.height * size);
    size_t i = 0;
    const json_t *wall = NULL;
    json_array_foreach(json_object_get(scene, "walls"), i, wall) {
        double ends[4];
        for (size_t j = 0; j < 4; j++) {
            ends[j] =
                (double)json_integer_value(json_array_get(json_object_get(wall, "c"), j)) / size;
        }
        if (!is_on_pillar(map, ends[0], ends[1])) {
            add_segment(&lattice, ends,
                        (char[]){WALL, DOOR, SECRET}[(int)get_number(wall, "door")]);
        }
        assert_true(get_number(wall, "move") == 20 && get_number(wall, "sight") == 20);
    }
    assert_same_barriers(&lattice, grid);
    free(lattice.segments);
    json_decref(scene);
}

/* Checks both formats and both views of `recipe`, over several seeds and sizes. */
static void check_recipe(const char *recipe, const char *settings) {
    for (long seed = 0; seed < 12; seed++) {
        warren_map *map = test_compile_and_generate(recipe, seed, "size=%ldx%ld %s", 20 + 4 * seed,
                                                    31 - seed, settings);
        for (warren_view view = WARREN_VIEW_GM; view <= WARREN_VIEW_PLAYER; view++) {
            text_grid grid = make_text_grid(map, view);
            check_uvtt(map, &grid, view);
            check_foundry(map, &grid, view);
            free(grid.text);
        }
        warren_map_free(map);
    }
}

static void test_thick_barriers_match_text([[maybe_unused]] void **state) {
    check_recipe("dungeon", "theme=none doors=100% secret-doors=40%");
    check_recipe("dungeon", "theme=none split=growth");
}

static void test_thin_barriers_match_text([[maybe_unused]] void **state) {
    check_recipe("undercity", "theme=none secret-doors=40%");
    check_recipe("undercity", "theme=none doors=100% secret-doors=100%");
    check_recipe("maze", "loops=9");
}

static void test_pillars_block_sight([[maybe_unused]] void **state) {
    warren_map *map = test_compile_and_generate("dungeon", 2, "theme=none");
    const wr_level *level = wr_get_levels(map);
    size_t pillar_count = 0;
    for (size_t i = 0; i < level->features.count; i++) {
        pillar_count += level->features.items[i].kind == WR_PILLAR;
    }
    assert_true(pillar_count > 0);
    json_t *uvtt = test_write_json(map, "uvtt", (warren_write_options){});
    const json_t *outlines = json_object_get(uvtt, "objects_line_of_sight");
    assert_int_equal(json_array_size(outlines), pillar_count);
    size_t side_count = 0;
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(outlines, i, item) {
        size_t last = json_array_size(item) - 1;
        assert_true(last >= 3 && json_equal(json_array_get(item, 0), json_array_get(item, last)));
        for (size_t j = 0; j < last; j++, side_count++) {
            const json_t *point = json_array_get(item, j);
            assert_true(is_on_pillar(map, get_number(point, "x"), get_number(point, "y")));
        }
    }
    json_t *scene = test_write_json(map, "foundry", (warren_write_options){.scale = 50});
    json_array_foreach(json_object_get(scene, "walls"), i, item) {
        const json_t *ends = json_object_get(item, "c");
        side_count -= is_on_pillar(map, json_number_value(json_array_get(ends, 0)) / 50,
                                   json_number_value(json_array_get(ends, 1)) / 50);
    }
    assert_int_equal(side_count, 0);
    json_decref(scene);
    json_decref(uvtt);
    warren_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_thick_barriers_match_text),
        cmocka_unit_test(test_thin_barriers_match_text),
        cmocka_unit_test(test_pillars_block_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
