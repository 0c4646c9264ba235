/* Tries to predict secret doors from the tiles of the player view, as a player would. */
#include <math.h>

#include "support/tile_grid.h"

typedef struct sample_recipe {
    const char *recipe, *settings;
} sample_recipe;

static const char thick_maze[] =
    "a { display: level; walls: thick; connect: maze; size: 61x41; loops: 8; doors: 70%;"
    "    dead-ends: var(--dead-ends); secret-doors: 25%; body: b; }"
    ":root { --dead-ends: 100%; }"
    "b { display: bsp-tree; iterations-count: 4; min-width: 9; min-height: 9; body: room; }"
    "room { size: 60%; }";

/* Levels in which dead ends are rare or absent. */
static const sample_recipe trimmed_samples[] = {
    {"dungeon", ""},
    {"dungeon", "theme=none"},
    {"dungeon", "theme=none split=bent"},
    {"dungeon", "theme=none split=slice"},
    {"dungeon", "theme=none split=voronoi"},
    {"dungeon", "theme=none split=growth"},
    {"dungeon", "theme=none split=grid"},
    {"dungeon", "theme=none split=whirl"},
    {"dungeon", "theme=none levels=3 size=50x40 doors=100%"},
    {"undercity", ""},
    {"undercity", "split=voronoi levels=2 size=40x30 doors=100%"},
    {thick_maze, "dead-ends=5%"},
};

/* Levels with as many secrets as possible, where even the least suitable positions are used. */
static const sample_recipe saturated_samples[] = {
    {"dungeon", "theme=none loops=12 secret-doors=100%"},
    {"dungeon", "theme=none split=growth loops=12 secret-doors=100%"},
    {"undercity", "loops=12 secret-doors=100%"},
};

/* Levels that consist partly or wholly of mazes with all their dead ends. */
static const sample_recipe maze_samples[] = {
    {"undercity", "dead-ends=100%"},
    {thick_maze, ""},
    {"world", "window=2 size=24x18"},
};

/* Indexed by direction, clockwise from the west. */
static const warren_cell steps[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

/* A level as the game master and as the players see it. */
typedef struct level_views {
    tile_grid full, visible;
    bool is_thick;
} level_views;

typedef void level_visitor(const level_views *views, void *state);

/* Calls `visit` for each level of the first `seed_count` maps of `sample`. */
static void for_each_level(sample_recipe sample, long seed_count, level_visitor *visit,
                           void *state) {
    warren_recipe *recipe = test_compile_recipe(sample.recipe, "%s", sample.settings);
    for (long seed = 0; seed < seed_count; seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        for (size_t i = 0; i < warren_map_level_count(map); i++) {
            level_views views = {.full = tile_grid_from_level(map, i, "%.20s %s, seed %ld",
                                                              sample.recipe, sample.settings, seed),
                                 .is_thick =
                                     warren_level_describe(warren_map_level_at(map, i)).is_thick};
            views.visible = views.full;
            views.visible.tiles = test_write_map(
                map, "text", &(warren_write_options){.view = WARREN_VIEW_PLAYER, .level = i + 1});
            size_t width = (size_t)views.full.width;
            for (size_t y = 1; y < (size_t)views.full.height; y++) { /* Removes the line breaks. */
                memmove(views.visible.tiles + y * width, views.visible.tiles + y * (width + 1),
                        width);
            }
            views.visible.tiles[width * (size_t)views.full.height] = '\0';
            visit(&views, state);
            free(views.visible.tiles);
            free(views.full.tiles);
        }
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static char get_adjacent_tile(const tile_grid *grid, warren_cell tile, int direction) {
    return tile_grid_get_tile(grid, tile.x + steps[direction].x, tile.y + steps[direction].y);
}

static int count_exits(const tile_grid *grid, warren_cell tile) {
    int exit_count = 0;
    for (int direction = 0; direction < 4; direction++) {
        exit_count += get_adjacent_tile(grid, tile, direction) != '#';
    }
    return exit_count;
}

/* How many wall tiles have one neighborhood, and how many of them are secret doors. */
typedef struct pattern_counts {
    uint64_t pattern; /* 0 for an unused entry. */
    int wall_count, secret_count;
} pattern_counts;

/* A square of tiles, with its center `offset` tiles from a floor tile towards a wall. */
typedef struct neighborhood {
    int radius, offset;
} neighborhood;

static constexpr size_t PATTERN_CAPACITY = 1 << 17;

typedef struct pattern_table {
    pattern_counts entries[PATTERN_CAPACITY]; /* Open addressing with linear probing. */
    size_t pattern_count;
    pattern_counts total;
} pattern_table;

/* Returns the tiles of `square` at the floor `tile`, two bits each after a leading 1. They are read
 * facing `direction`, and the lesser of the two mirror images is used, so that all eight symmetries
 * give the same pattern. */
static uint64_t read_pattern(const tile_grid *grid, warren_cell tile, int direction,
                             neighborhood square) {
    warren_cell forward = steps[direction], right = steps[(direction + 1) % 4];
    uint64_t patterns[2] = {4U + (unsigned)square.offset, 4U + (unsigned)square.offset};
    for (int row = square.offset - square.radius; row <= square.offset + square.radius; row++) {
        for (int column = -square.radius; column <= square.radius; column++) {
            for (int mirror = 0; mirror < 2; mirror++) {
                int lateral = mirror ? -column : column;
                char value = tile_grid_get_tile(grid, tile.x + row * forward.x + lateral * right.x,
                                                tile.y + row * forward.y + lateral * right.y);
                patterns[mirror] = patterns[mirror] << 2 | (value == '#' ? 2U : value == '+');
            }
        }
    }
    return patterns[patterns[1] < patterns[0]];
}

static pattern_counts *find_pattern_counts(pattern_table *table, uint64_t pattern) {
    size_t index = (size_t)(pattern * 0x9e3779b97f4a7c15U >> 40) % PATTERN_CAPACITY;
    while (table->entries[index].pattern && table->entries[index].pattern != pattern) {
        index = (index + 1) % PATTERN_CAPACITY;
    }
    table->pattern_count += !table->entries[index].pattern;
    assert_true(table->pattern_count < PATTERN_CAPACITY);
    table->entries[index].pattern = pattern;
    return &table->entries[index];
}

/* A level_visitor that counts in the pattern_table `state` each wall that a player can search. */
static void tabulate_walls(const level_views *views, void *state) {
    static const neighborhood squares[] = {{1, 0}, {1, 1}, {2, 0}, {2, 1}};
    pattern_table *table = state;
    const tile_grid *visible = &views->visible;
    int stride = views->is_thick ? 1 : 2; /* The cells of a thin level are its odd tiles. */
    for (warren_cell tile = {1, 1}; tile.y < visible->height; tile.y += stride) {
        for (tile.x = 1; tile.x < visible->width; tile.x += stride) {
            for (int direction = 0;
                 direction < 4 && tile_grid_get_tile(visible, tile.x, tile.y) != '#'; direction++) {
                if (get_adjacent_tile(visible, tile, direction) != '#') {
                    continue;
                }
                bool is_secret = get_adjacent_tile(&views->full, tile, direction) == 's';
                table->total.wall_count++;
                table->total.secret_count += is_secret;
                for (size_t i = 0; i < WR_COUNT_OF(squares); i++) {
                    pattern_counts *counts = find_pattern_counts(
                        table, read_pattern(visible, tile, direction, squares[i]));
                    counts->wall_count++;
                    counts->secret_count += is_secret;
                }
            }
        }
    }
}

/* Returns the lower end of the Wilson score interval for the rate of secret doors in `counts`. The
 * interval is wide because thousands of patterns are compared. */
static double get_min_secret_rate(pattern_counts counts) {
    constexpr double Z_SCORE = 4;
    double hits = counts.secret_count, total = counts.wall_count;
    double spread = Z_SCORE * sqrt(hits * (total - hits) / total + Z_SCORE * Z_SCORE / 4);
    return (hits + Z_SCORE * Z_SCORE / 2 - spread) / (total + Z_SCORE * Z_SCORE);
}

/* Prints `pattern`, with the searched wall towards the bottom. */
static void print_pattern(uint64_t pattern) {
    int side = pattern >> 50 ? 5 : 3;
    for (int i = side * side; i-- > 0;) {
        print_message("%c%s", ".+#"[pattern >> 2 * i & 3], i % side ? "" : "\n");
    }
}

/* Asserts that no pattern of `sample` is a good predictor. A dead end in front of a secret door
 * would have a rate near 1. Some walls do exceed the mean of all walls, about 0.004, for an obvious
 * reason: a wall between two rooms can have a door, and one on the level's border cannot. */
static void check_patterns(sample_recipe sample) {
    constexpr double MAX_SECRET_RATE = 0.125;
    constexpr int MIN_SECRET_COUNT = 200;
    pattern_table *table = calloc(1, sizeof *table);
    assert_non_null(table);
    for_each_level(sample, 200, tabulate_walls, table);
    assert_true(table->total.secret_count >= MIN_SECRET_COUNT);
    for (size_t i = 0; i < PATTERN_CAPACITY; i++) {
        pattern_counts counts = table->entries[i];
        /* The interval is unreliable for fewer occurrences than this. */
        if (counts.wall_count >= 5 && get_min_secret_rate(counts) > MAX_SECRET_RATE) {
            print_pattern(counts.pattern);
            fail_msg(
                "%.20s %s: %d of %d walls with this pattern are secret doors, and %d of all %d",
                sample.recipe, sample.settings, counts.secret_count, counts.wall_count,
                table->total.secret_count, table->total.wall_count);
        }
    }
    free(table);
}

static void test_no_neighborhood_predicts_secret_door(void **) {
    for (size_t i = 0; i < WR_COUNT_OF(trimmed_samples); i++) {
        check_patterns(trimmed_samples[i]);
    }
    for (size_t i = 0; i < WR_COUNT_OF(maze_samples); i++) {
        check_patterns(maze_samples[i]);
    }
}

/* A level_visitor that asserts that hiding the secrets creates no dead end, not even a door with
 * wall behind it. It adds the level's number of secret doors to the int `state`. */
static void assert_no_new_dead_end(const level_views *views, void *state) {
    for (warren_cell tile = {0, 0}; tile.y < views->full.height; tile.y++) {
        for (tile.x = 0; tile.x < views->full.width; tile.x++) {
            /* Stairs are reason enough for a corridor to end. */
            if (strchr(".+", tile_grid_get_tile(&views->visible, tile.x, tile.y))) {
                int exit_count = count_exits(&views->visible, tile);
                tile_grid_assert(&views->full,
                                 exit_count >= 2 || exit_count == count_exits(&views->full, tile));
            }
        }
    }
    *(int *)state += tile_grid_count_tiles(&views->full, "s");
}

static void check_dead_ends(const sample_recipe *samples, size_t sample_count) {
    for (size_t i = 0; i < sample_count; i++) {
        int secret_count = 0;
        for_each_level(samples[i], test_scale_iterations(200), assert_no_new_dead_end,
                       &secret_count);
        assert_true(secret_count >= 200);
    }
}

static void test_secret_doors_create_no_dead_end(void **) {
    check_dead_ends(trimmed_samples, WR_COUNT_OF(trimmed_samples));
    check_dead_ends(saturated_samples, WR_COUNT_OF(saturated_samples));
}

static void test_generated_corridor_does_not_reveal_authored_door(void **) {
    const char *path = test_create_file("vault.txt", "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "???????????######?????????????\n"
                                                     "???????????#....#?????????????\n"
                                                     "???????????s....#?????????????\n"
                                                     "???????????#....#?????????????\n"
                                                     "???????????######?????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n"
                                                     "??????????????????????????????\n");
    static const char stamps[] =
        ":root { --walls: thick; }"
        "a { display: level; walls: var(--walls); size: 60x40; loops: 2; body: b; }"
        "b { display: bsp-tree; iterations-count: 4; min-width: 9; min-height: 9;"
        "    body: choice(room 5, stamp 1); }"
        "room { size: 60%; }"
        "stamp { pattern: '#####', '#...#', 's...#', '#...#', '#####'; }";
    char settings[512];
    snprintf(settings, sizeof settings, "from=%s secret-doors=0", path);
    const sample_recipe samples[] = {{"dungeon", settings}, {stamps, ""}, {stamps, "walls=thin"}};
    check_dead_ends(samples, WR_COUNT_OF(samples));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_neighborhood_predicts_secret_door),
        cmocka_unit_test(test_secret_doors_create_no_dead_end),
        cmocka_unit_test(test_generated_corridor_does_not_reveal_authored_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
