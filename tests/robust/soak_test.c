/* Tests the invariants on maps of every recipe and splitter, with random sizes and settings. A
 * round is one random configuration, generated with several seeds. `make soak` passes the index
 * of the first round and the number of maps as arguments. */
#include "base/math.h"
#include "base/seed.h"
#include "map/map.h"
#include "maze/perfect.h"
#include "props/furnished.h"
#include "support/geos.h"
#include "support/graph_oracle.h"
#include "support/reroll_oracle.h"
#include "support/route_oracle.h"

constexpr long SEEDS_PER_ROUND = 8;
constexpr size_t MAX_SETTING_COUNT = 24;

/* A built-in recipe and its randomly chosen settings. */
typedef struct round_config {
    wr_seed stream;
    const char *recipe;
    warren_setting settings[MAX_SETTING_COUNT];
    char values[MAX_SETTING_COUNT][48];
    size_t setting_count;
    char command[512];      /* The command-line flags that reproduce the round. */
    int loop_count;         /* The requested loop count, or -1. */
    int extra_flight_count; /* The requested flights of stairs beyond the first. */
    int corridor_width;     /* 0 for the default. */
    bool may_be_impossible;
} round_config;

static long first_round = 0;
static long map_count = 600;

/* Returns the next random integer of `round`, from `low` to `high` inclusive. */
static int sample_int(round_config *round, int low, int high) {
    return wr_random_int(wr_advance_seed(&round->stream), low, high);
}

/* Adds to `round` the setting `name`, whose value is `format` expanded as by printf. */
static void add_setting(round_config *round, const char *name, const char *format, ...) {
    char *value = round->values[round->setting_count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof *round->values, format, arguments);
    va_end(arguments);
    round->settings[round->setting_count++] = (warren_setting){name, value};
    size_t length = strlen(round->command);
    snprintf(round->command + length, sizeof round->command - length, " --%s %s", name, value);
}

/* With probability 1/3, sets `name` to a random integer from `low` to `high`, printed with
 * `format`. */
static void maybe_add_setting(round_config *round, const char *name, const char *format, int low,
                              int high) {
    if (sample_int(round, 0, 2) == 0) {
        add_setting(round, name, format, sample_int(round, low, high));
    }
}

/* Sets a random size with sides from `min_side` to `max_side`, and returns the shorter side.
 * Sizes are biased towards small and elongated, where the corner cases are. */
static int set_size(round_config *round, int min_side, int max_side) {
    int sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = sample_int(round, min_side, sample_int(round, min_side + 3, max_side));
    }
    add_setting(round, "size", "%dx%d", sides[0], sides[1]);
    return WR_MIN(sides[0], sides[1]);
}

static void set_splitter(round_config *round) {
    add_setting(round, "split", "%s",
                test_get_cyclic_splitter_name((size_t)sample_int(round, 0, 9999)));
}

static void set_level_options(round_config *round) {
    set_splitter(round);
    maybe_add_setting(round, "doors", "%d%%", 0, 100);
    maybe_add_setting(round, "secret-doors", "%d%%", 0, 100);
    maybe_add_setting(round, "locks", "%d", 0, 6);
    maybe_add_setting(round, "levels", "%d", 1, 3);
    if (sample_int(round, 0, 5) == 0) {
        round->extra_flight_count = sample_int(round, 1, 3);
        round->may_be_impossible = true;
        add_setting(round, "stairs", "%d", 1 + round->extra_flight_count);
    }
    if (sample_int(round, 0, 5) == 0) {
        round->corridor_width = sample_int(round, 2, 4);
        round->may_be_impossible = true;
        add_setting(round, "corridor-width", "%d", round->corridor_width);
    }
}

/* With probability 1/3, requests a loop count, which a small map may be unable to satisfy. */
static void maybe_request_loops(round_config *round) {
    if (sample_int(round, 0, 2) == 0) {
        round->loop_count = sample_int(round, 0, 4);
        round->may_be_impossible = round->loop_count > 0;
        add_setting(round, "loops", "%d", round->loop_count);
    }
}

static void configure_maze(round_config *round) {
    maybe_request_loops(round);
    set_size(round, 1, 36);
    sample_int(round, 0, 4) == 0 ? add_setting(round, "split", "none") : set_splitter(round);
}

static void configure_dungeon(round_config *round) {
    maybe_request_loops(round);
    if (sample_int(round, 0, 3) == 0) {
        add_setting(round, "rooms", "%d", sample_int(round, 1, 30));
    } else {
        set_size(round, 9, 100);
    }
    if (sample_int(round, 0, 5) == 0) {
        round->may_be_impossible = true;
        add_setting(round, "symmetry", "%s", sample_int(round, 0, 1) ? "left-right" : "top-bottom");
    }
    set_level_options(round);
}

static void configure_undercity(round_config *round) {
    maybe_request_loops(round);
    set_size(round, 4, 56);
    set_level_options(round);
    maybe_add_setting(round, "room-share", "%d%%", 0, 100);
    maybe_add_setting(round, "straightness", "%d%%", 0, 100);
    maybe_add_setting(round, "dead-ends", "%d%%", 0, 100);
    maybe_add_setting(round, "roads", "%d", 0, 2);
}

static void configure_world(round_config *round) {
    set_size(round, 8, 32);
    add_setting(round, "tiers", "%d", sample_int(round, 8, 30));
    int x = sample_int(round, 0, 65535);
    add_setting(round, "at", "%d,%d", x, sample_int(round, 0, 65535));
}

static void configure_partition(round_config *round) {
    int shorter_side = set_size(round, 1, 2000);
    set_splitter(round);
    add_setting(round, "regions", "%d", sample_int(round, 1, 24));
    maybe_add_setting(round, "stop-chance", "%d%%", 0, 60);
    maybe_add_setting(round, "min-size", "%d", 1, 100);
    maybe_add_setting(round, "padding", "%d", 0, WR_MIN(9, (shorter_side - 1) / 2));
}

static void configure_settlement(round_config *round) {
    set_size(round, 200, 400);
    set_splitter(round);
}

/* Selects the recipe of `round` by weight, then its settings. */
static void configure_round(round_config *round) {
    static const struct {
        const char *recipe;
        int weight; /* The weights sum to TOTAL_WEIGHT. */
        void (*configure)(round_config *round);
    } kinds[] = {
        {"maze", 50, configure_maze},           {"dungeon", 65, configure_dungeon},
        {"undercity", 55, configure_undercity}, {"world", 10, configure_world},
        {"partition", 18, configure_partition}, {"town", 1, configure_settlement},
        {"village", 1, configure_settlement},
    };
    constexpr int TOTAL_WEIGHT = 200;
    size_t kind = 0;
    for (int remaining_weight = sample_int(round, 0, TOTAL_WEIGHT - 1);
         remaining_weight >= kinds[kind].weight; kind++) {
        remaining_weight -= kinds[kind].weight;
    }
    round->recipe = kinds[kind].recipe;
    round->loop_count = -1;
    kinds[kind].configure(round);
}

/* Asserts that every level of `map` satisfies the invariants of its recipe and has the requested
 * loops. `label` identifies the map in a failure message. */
static void check_levels(const round_config *round, const warren_map *map, const char *label) {
    bool is_maze = strcmp(round->recipe, "maze") == 0;
    for (size_t i = 0; i < warren_map_level_count(map); i++) {
        tile_grid grid = tile_grid_from_level(map, i, "%s", label);
        grid.extra_flight_count = round->extra_flight_count;
        if (is_maze || warren_map_world_part(map)) {
            tile_grid_assert_connected(&grid);
        } else {
            round->corridor_width > 0
                ? assert_body_reaches_everything(map, i, &grid, round->corridor_width)
                : tile_grid_assert_invariants(&grid);
            assert_doors_are_spaced(map, i, &grid);
            assert_routes_are_valid(map, i, &grid);
        }
        tile_grid_assert(&grid, tile_grid_count_loops(&grid, "#") >= round->loop_count);
        tile_grid_assert(&grid,
                         !is_maze || round->loop_count > 0 || tile_grid_count_cycles(&grid) == 0);
        free(grid.tiles);
    }
}

/* Asserts that every polygon of `map` is valid and that the areas of a split's pieces sum to the
 * area of their parent. */
static void check_regions(const warren_map *map, const char *label) {
    for (uint32_t i = 0; i < map->tree.count; i++) {
        const wr_region *region = &map->tree.items[i];
        wr_shape shape = wr_get_region_shape(region);
        if (shape.polygon) {
            geos_from_valid_shape(&shape, label);
            geos_clear();
        }
        warren_region parent;
        warren_region child = {.is_piece = true};
        warren_region_get(map, i, &parent);
        double area = 0;
        for (uint32_t child_index = 0; child_index < parent.child_count && child.is_piece;
             child_index++) {
            warren_region_get(map, parent.first_child + child_index, &child);
            area += child.area;
        }
        if (parent.child_count > 0 && child.is_piece && fabs(area / parent.area - 1) > 1e-5) {
            fail_msg("%s: the areas of the pieces of region %u do not sum to its area", label, i);
        }
    }
}

static void test_random_maps_satisfy_invariants(void **) {
    long generated_count = 0;
    long rejected_count = 0;
    for (long round_index = first_round; generated_count < map_count; round_index++) {
        round_config round = {.stream = wr_derive_seed(0, (uint64_t)round_index)};
        configure_round(&round);
        warren_error error;
        warren_recipe_options options = {round.settings, round.setting_count};
        warren_recipe *recipe = warren_recipe_builtin(round.recipe, &options, &error);
        if (!recipe && strstr(error.message, "has no effect")) {
            continue; /* The settings are sampled independently, so one can disable another. */
        }
        for (long i = 0; i < SEEDS_PER_ROUND && generated_count < map_count; i++) {
            char seed[32];
            char label[600];
            snprintf(seed, sizeof seed, "%ld", round_index * SEEDS_PER_ROUND + i);
            snprintf(label, sizeof label, "%s --seed %s%s", round.recipe, seed, round.command);
            warren_map *map = recipe ? warren_generate(recipe, seed, &error) : NULL;
            if (map) {
                check_levels(&round, map, label);
                check_regions(map, label);
                assert_stairs_align(map);
            } else if (!round.may_be_impossible || error.status != WARREN_ERROR_IMPOSSIBLE) {
                fail_msg("%s: %s", label, error.message);
            }
            ++*(map ? &generated_count : &rejected_count);
            warren_map_free(map);
        }
        warren_recipe_free(recipe);
    }
    print_message("%ld maps satisfied every invariant; %ld more requested more than fits\n",
                  generated_count, rejected_count);
}

/* A level from a random planar graph takes about as long as ten other maps. */
static void test_random_graphs_are_reproduced(void **) {
    for (long seed = first_round; seed < first_round + map_count / 10; seed++) {
        round_config round = {.stream = wr_derive_seed(1, (uint64_t)seed)};
        int family = sample_int(&round, 0, TEST_GRAPH_FAMILY_COUNT - 1);
        int max_room_count =
            sample_int(&round, 0, 99) > 0 || test_is_deeply_nested((test_graph_family)family) ? 24
                                                                                              : 200;
        test_graph graph =
            test_make_planar_graph((test_graph_family)family,
                                   (uint32_t)sample_int(&round, 1, max_room_count), (uint64_t)seed);
        char *text = test_format_graph_recipe(
            &graph,
            "walls: choice(thick, thin); levels: random(1, 2); doors: random(0%, 100%);"
            "door-type: choice(plain, arch, double, portcullis, steps);",
            "a > * { shape: choice(plain 4, ell, cross, octagon, round, cave); props: crate; }"
            "crate { blocks: yes; count: 30%; } :main-path { terrain: water; }");
        warren_map *map = test_compile_and_generate(text, seed, "");
        snprintf(round.command, sizeof round.command, "the graph of round %ld", seed);
        for (size_t i = 0; i < warren_map_level_count(map); i++) {
            room_grid rooms = room_grid_from_level(map, i, round.command);
            room_grid_assert_graph(&rooms, &graph);
            assert_routes_are_valid(map, i, &rooms.grid);
            room_grid_free(&rooms);
        }
        warren_map_free(map);
        free(text);
    }
}

/* Checks one furnished level for every ten maps. */
static void test_furnished_levels_keep_every_route(void **) {
    for (long i = 0; i < map_count / 10; i++) {
        furnished_check_round(first_round + i);
    }
}

/* Returns whether the built-in `name` with `settings` requests more than fits, for `seed`. */
static bool is_impossible(const char *name, const char *settings, long seed) {
    warren_recipe *recipe = test_compile_recipe(name, "%s", settings);
    char seed_text[32];
    snprintf(seed_text, sizeof seed_text, "%ld", seed);
    warren_error error = {};
    warren_map_free(warren_generate(recipe, seed_text, &error));
    warren_recipe_free(recipe);
    return error.status == WARREN_ERROR_IMPOSSIBLE;
}

/* Rerolls three regions of one imported recipe, with its themes, for every forty maps. */
static void test_rerolls_are_local(void **) {
    reroll_counts counts = {};
    for (long seed = first_round; seed < first_round + map_count / 40; seed++) {
        round_config round = {.stream = wr_derive_seed(2, (uint64_t)seed)};
        bool is_undercity = sample_int(&round, 0, 1);
        char settings[128];
        int length = snprintf(settings, sizeof settings, "split=%s",
                              test_get_cyclic_splitter_name((size_t)sample_int(&round, 0, 9999)));
        /* An undercity does not have the last. */
        static const char *const options[] = {
            "",           "levels=2",         "levels=3 stairs=2",  "loops=3", "secret-doors=100%",
            "size=45x33", "corridor-width=2", "symmetry=left-right"};
        snprintf(settings + length, sizeof settings - (size_t)length, " %s",
                 options[sample_int(&round, 0, (int)WR_COUNT_OF(options) - 1 - is_undercity)]);
        if (strstr(settings, "loops") &&
            is_impossible(is_undercity ? "undercity" : "dungeon", settings, seed)) {
            continue;
        }
        assert_rerolls_are_local(is_undercity ? "@import \"undercity\";" : "@import \"dungeon\";",
                                 settings, seed, 1, &counts);
    }
    print_message("%d of %d rerolls of several rooms changed their tiles\n", counts.changed_count,
                  counts.count);
}

int main(int argument_count, char **arguments) {
    if (argument_count == 3) {
        first_round = strtol(arguments[1], NULL, 10);
        map_count = strtol(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_maps_satisfy_invariants),
                                       cmocka_unit_test(test_random_graphs_are_reproduced),
                                       cmocka_unit_test(test_furnished_levels_keep_every_route),
                                       cmocka_unit_test(test_rerolls_are_local)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
