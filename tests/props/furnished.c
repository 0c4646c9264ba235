#include "props/furnished.h"

#include "base/seed.h"

constexpr size_t MAX_RECIPE_LENGTH = 4096;

static const char stamp_rules[] =
    "stamp { pattern: \"#######\", \"#TT.~~#\", \"#TT.~.#\", \"#...~~#\", \"###+###\";"
    "  props: tomb; terrain: moat; }"
    "tomb { character: \"T\"; blocks: yes; } moat { character: \"~\"; }";

json_t *furnished_save_map(const warren_map *map, warren_view view) {
    char *text = test_write_map(map, "json", &(warren_write_options){.view = view});
    json_t *saved = json_loads(text, 0, NULL);
    assert_non_null(saved);
    free(text);
    return saved;
}

int furnished_get_integer(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return (int)json_integer_value(json_object_get(object, key));
}

/* Appends `format`, expanded as by printf, to `recipe`. */
static void append_text(char *recipe, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(recipe + strlen(recipe), MAX_RECIPE_LENGTH - strlen(recipe), format, arguments);
    va_end(arguments);
}

/* Returns the random integer `index` of `seed`, from `low` to `high`. */
static int sample_int(wr_seed seed, uint64_t index, int low, int high) {
    return wr_random_int(wr_derive_seed(seed, index), low, high);
}

/* Appends the rules of a thick level, a thin one or a world. */
static void append_geometry(char *recipe, long round, wr_seed seed) {
    bool is_world = round % 5 == 4;
    bool is_thin = is_world || round % 2;
    if (is_world) {
        append_text(recipe, "land { display: world; size: 24x20; window: 2; body: floor; }");
    }
    append_text(recipe,
                "floor { display: level; walls: %s; doors: 80%%; locks: 2;"
                " secret-doors: 40%%; loop-density: 3; body: parts; }",
                is_thin ? "thin" : "thick");
    if (!is_world) {
        append_text(recipe, "floor { size: %dx%d; }", sample_int(seed, 0, 20, 60),
                    sample_int(seed, 1, 20, 44));
    }
    append_text(recipe,
                "parts { display: %s; max-area: %d; min-width: 5; min-height: 5;"
                " body: choice(room 4, stamp); }"
                "room { size: %d%%; shape: choice(plain 3, cave, round, ell, cross);"
                " pillars: choice(none 3, ring); } %s",
                test_get_cyclic_splitter_name((size_t)sample_int(seed, 2, 0, 999)),
                sample_int(seed, 3, 80, 400), sample_int(seed, 4, 70, 100), stamp_rules);
}

/* Appends rules for props in every placement, and for pools and streams. */
static void append_furnishings(char *recipe, wr_seed seed) {
    append_text(recipe,
                "floor { terrain: river, lava; } room { terrain: chasm, puddle; props: a, b, a; }"
                "river { form: stream; width: %d; count: %d; } lava { size: %d%%; }"
                "chasm { form: choice(pool, stream); size: %d%%; count: choice(0, 1, 2); }"
                "puddle { material: choice(water, rubble); count: choice(0, 1); }"
                "a { placement: choice(wall, corner, center, opposite, rows, sides, axis,"
                " facing), choice(wall, scattered); count: %d;"
                " width: choice(1, 2, 3); depth: choice(1, 2); blocks: yes; props: seat; }"
                "seat { placement: choice(around, beside, front, axis); }"
                "floor { passage-props: dust; } puddle, chasm { banks: choice(natural, straight); }"
                "seat { count: choice(0, 3); blocks: choice(yes, no); hidden: choice(yes, no); }"
                "b { count: %d%%; blocks: yes; symbol: \"M1 1h8v8z\"; }",
                sample_int(seed, 5, 1, 4), sample_int(seed, 6, 0, 3), sample_int(seed, 7, 5, 40),
                sample_int(seed, 8, 10, 90), sample_int(seed, 9, 1, 20),
                sample_int(seed, 10, 0, 100));
}

/* The tiles of a saved level. Doors are 'D', blocked cells 'X', and other covered cells ':'. */
typedef struct obstacle_grid {
    char *tiles;
    int width, height;
    int scale; /* Tiles per cell. */
} obstacle_grid;

static char *get_cell_tile(const obstacle_grid *grid, int x, int y) {
    int offset = grid->scale - 1;
    return &grid->tiles[(y * grid->scale + offset) * grid->width + x * grid->scale + offset];
}

static obstacle_grid read_tiles(const json_t *level) {
    const json_t *rows = json_object_get(level, "tiles");
    obstacle_grid grid = {.width = (int)json_string_length(json_array_get(rows, 0)),
                          .height = (int)json_array_size(rows)};
    grid.scale = grid.width == furnished_get_integer(level, "width") ? 1 : 2;
    grid.tiles = calloc((size_t)grid.width * (size_t)grid.height + 1, 1);
    for (int i = 0; i < grid.width * grid.height; i++) {
        char tile =
            json_string_value(json_array_get(rows, (size_t)(i / grid.width)))[i % grid.width];
        grid.tiles[i] = strchr("+s", tile) ? 'D' : tile;
    }
    const json_t *features = json_object_get(level, "features");
    for (size_t i = 0; i < json_array_size(features); i++) {
        const json_t *item = json_array_get(features, i);
        if (strcmp(json_string_value(json_object_get(item, "kind")), "key") == 0) {
            *get_cell_tile(&grid, furnished_get_integer(item, "x"),
                           furnished_get_integer(item, "y")) = 'k';
        }
    }
    return grid;
}

/* Marks a cell, which must be plain floor that nothing covers yet. */
static void cover_cell(obstacle_grid *grid, int x, int y, const json_t *owner) {
    char *tile = get_cell_tile(grid, x, y);
    assert_int_equal(*tile, '.');
    *tile = json_is_true(json_object_get(owner, "blocks")) ? 'X' : ':';
}

/* Covers the cells of each of the props or bridges in `array`. */
static void cover_rects(obstacle_grid *grid, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        int width = furnished_get_integer(item, "width");
        for (int cell = 0; cell < width * furnished_get_integer(item, "height"); cell++) {
            cover_cell(grid, furnished_get_integer(item, "x") + cell % width,
                       furnished_get_integer(item, "y") + cell / width, item);
        }
    }
}

/* Covers the props and terrain of `level`, and returns the number of its bridges. */
static long cover_furnishings(obstacle_grid *grid, const json_t *level) {
    long bridge_count = 0;
    cover_rects(grid, json_object_get(level, "props"));
    const json_t *terrain = json_object_get(level, "terrain");
    for (size_t i = 0; i < json_array_size(terrain); i++) {
        const json_t *item = json_array_get(terrain, i);
        const json_t *cells = json_object_get(item, "cells");
        for (size_t cell = 0; cell < json_array_size(cells); cell++) {
            const json_t *pair = json_array_get(cells, cell);
            cover_cell(grid, (int)json_integer_value(json_array_get(pair, 0)),
                       (int)json_integer_value(json_array_get(pair, 1)), item);
        }
        cover_rects(grid, json_object_get(item, "bridges"));
        bridge_count += (long)json_array_size(json_object_get(item, "bridges"));
    }
    return bridge_count;
}

/* Returns the component number, from 1, of each tile that is not in `barriers`.
 * The caller frees the result. */
static int *label_components(const obstacle_grid *grid, const char *barriers) {
    int count = grid->width * grid->height;
    int *labels = calloc((size_t)count, sizeof *labels);
    int *stack = calloc((size_t)count, sizeof *stack);
    for (int start = 0; start < count; start++) {
        int depth = !labels[start] && !strchr(barriers, grid->tiles[start]);
        labels[start] = depth ? start + 1 : labels[start];
        for (stack[0] = start; depth > 0;) {
            int index = stack[--depth];
            for (int side = 0; side < 4; side++) {
                int x = index % grid->width + (side == 0) - (side == 1);
                int y = index / grid->width + (side == 2) - (side == 3);
                int next = y * grid->width + x;
                /* The corners between the cells of a thin level are not walkable. */
                if (x >= 0 && y >= 0 && x < grid->width && y < grid->height && !labels[next] &&
                    (grid->scale == 1 || (x | y) & 1) && !strchr(barriers, grid->tiles[next])) {
                    labels[next] = start + 1;
                    stack[depth++] = next;
                }
            }
        }
    }
    free(stack);
    return labels;
}

/* Fails unless free cells that are connected without passing a door still are, and no door has a
 * blocked cell in front of it. Every route then survives, with its keys before its locks. */
static void assert_routes_survive(const obstacle_grid *grid, const char *recipe) {
    int count = grid->width * grid->height;
    int *before = label_components(grid, "#D");
    int *after = label_components(grid, "#DX");
    int *successors = calloc((size_t)count + 1, sizeof *successors);
    for (int i = 0; i < count; i++) {
        int x = i % grid->width;
        int y = i / grid->width;
        if (grid->scale == 2 && !(x & y & 1)) {
            continue;
        }
        bool is_at_door =
            grid->tiles[i] == 'X' &&
            (grid->tiles[i - 1] == 'D' || grid->tiles[i + 1] == 'D' ||
             grid->tiles[i - grid->width] == 'D' || grid->tiles[i + grid->width] == 'D');
        if (is_at_door ||
            (after[i] && successors[before[i]] && successors[before[i]] != after[i])) {
            fail_msg("tile (%d, %d) is cut off or blocks a door in: %s", x, y, recipe);
        }
        successors[before[i]] = after[i] ? after[i] : successors[before[i]];
    }
    free(successors);
    free(after);
    free(before);
}

/* Returns the first level of the map of `recipe` and `seed`. The caller releases it. */
static json_t *generate_level(const char *recipe, long seed) {
    warren_map *map = test_compile_and_generate(recipe, seed, "");
    json_t *saved = furnished_save_map(map, WARREN_VIEW_GM);
    json_t *level = json_incref(json_array_get(json_object_get(saved, "levels"), 0));
    json_decref(saved);
    warren_map_free(map);
    return level;
}

long furnished_check_routes(const json_t *level, const char *label) {
    obstacle_grid grid = read_tiles(level);
    long bridge_count = cover_furnishings(&grid, level);
    assert_routes_survive(&grid, label);
    free(grid.tiles);
    return bridge_count;
}

long furnished_check_round(long round) {
    static const char *const geometry_members[] = {"tiles", "doors", "features"};
    char recipe[MAX_RECIPE_LENGTH] = "";
    wr_seed seed = wr_derive_seed(0, (uint64_t)round);
    append_geometry(recipe, round, seed);
    json_t *bare = generate_level(recipe, round);
    append_furnishings(recipe, seed);
    json_t *level = generate_level(recipe, round);
    for (size_t i = 0; i < WR_COUNT_OF(geometry_members); i++) {
        assert_true(json_equal(json_object_get(bare, geometry_members[i]),
                               json_object_get(level, geometry_members[i])));
    }
    long bridge_count = furnished_check_routes(level, recipe);
    json_decref(level);
    json_decref(bare);
    return bridge_count;
}
