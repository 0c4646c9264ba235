/* Every variable of every built-in recipe, alone and with each setting that changes a mode, either
 * changes the output or is rejected. The outputs are the oracle for both verdicts. */
#include "support/test.h"

#include "base/math.h"
#include "base/seed.h"

/* A setting counts as having an effect if it changes the output of one of this many seeds. */
static constexpr long SEED_COUNT = 24;
/* A rejected setting must not change the output of any of this many. */
static constexpr long REJECTED_SEED_COUNT = 3;
static constexpr size_t MAX_SETTING_COUNT = 8;
static constexpr size_t MAX_MODE_COUNT = 12;

typedef struct recipe_case {
    const char *name;
    const char *size;                     /* Replaces the default, to keep the maps small. */
    warren_setting modes[MAX_MODE_COUNT]; /* Apart from the splitters. */
} recipe_case;

static const recipe_case recipe_cases[] = {
    {"building", "9x8", {{"type", "tower"}}},
    {"dungeon",
     "40x30",
     {{"from", "sketch"}, {"from", "finished"}, {"doors", "0"}, {"loops", "0"}, {"levels", "2"}}},
    {"maze",
     "13x9",
     {{"split", "none"},
      {"from", "sketch"},
      {"exits", "no"},
      {"axis", "x"},
      {"lattice", "hex"},
      {"lattice", "voronoi"},
      {"algorithm", "kruskal"},
      {"algorithm", "wilson"},
      {"boundary", "island"},
      {"mask", "image"}}},
    {"partition",
     "400x300",
     {{"boundary", "island"}, {"iterations", "4"}, {"stop-chance", "100%"}, {"max-size", "90"}}},
    {"town",
     "300x260",
     {{"boundary", "island"}, {"wall", "no"}, {"river", "no"}, {"labels", "no"}, {"coast", "no"}}},
    {"treemap",
     "400x300",
     {{"boundary", "island"}, {"split", "binary"}, {"split", "slice-dice"}, {"labels", "no"}}},
    {"undercity",
     "30x22",
     {{"from", "sketch"},
      {"from", "finished"},
      {"doors", "0"},
      {"roads", "1"},
      {"forum", "no"},
      {"room-share", "0"}}},
    {"village", "340x250", {{"boundary", "island"}, {"projection", "plan"}}},
    {"world", "20x16", {{"overview", "2"}, {"to", "9,9"}, {"window", "2x1"}, {"doors", "0"}}},
};

/* Two modes that together disable a variable that neither does alone. */
static const recipe_case mode_pairs[] = {
    {"dungeon", "40x30", {{"split", "growth"}, {"from", "sketch"}}},
    {"maze", "13x9", {{"split", "slice"}, {"boundary", "island"}}},
    {"maze", "13x9", {{"split", "none"}, {"mask", "image"}}},
};

/* The value to try for each variable whose type does not suggest one. NULL exempts a variable that
 * only describes the table file; tests/treemap has a table for each of those. */
static const warren_setting trial_values[] = {
    {"population", "60"},
    {"type", "smithy"},
    {"symmetry", "left-right"},
    {"theme", "winter"},
    {"time", "night"},
    {"walls", "thick"},
    {"corridor-width", "2"},
    {"stairs", "2"},
    {"from", "sketch"},
    {"boundary", "island"},
    {"coordinates", "plain"},
    {"loops", "7"},
    {"lattice", "triangle"},
    {"algorithm", "backtracker"},
    {"mask", "image"},
    {"at", "70000,6"},
    {"room-share", "5%"},
    {"to", "90000,9"},
    {"window", "2x1"},
    {"extent", "0.9"},
    {"sprawl", "3"},
    {"min-size", "70"},
    {"max-size", "50"},
    {"header", "16"},
    {"axis", "x"},
    {"locks", "1"},
    {"levels", "2"},
    {"span", "5"},
    {"roads", "4"},
    {"data", NULL},
    {"name-column", NULL},
    {"value-column", NULL},
    {"separator", NULL},
    {"decimal-mark", NULL},
    {"group-values", NULL},
    {"header-row", NULL},
    {"total-rows", NULL},
    {"encoding", NULL},
    {"parent-column", NULL},
};

/* The text of a built-in recipe with some defaults replaced. */
typedef struct trial {
    const recipe_case *recipe;
    warren_setting defaults[MAX_SETTING_COUNT];
    size_t default_count;
} trial;

static void add_text(warren_data *data, const char *key, const char *text) {
    warren_data_add_text(data, key, text, strlen(text));
}

/* Adds a quadrilateral a few hundred metres wide, in longitude and latitude. */
static void add_island(warren_data *data) {
    static const double ring[][2] = {
        {7.0, 45.0}, {7.005, 45.0003}, {7.0044, 45.003}, {7.0004, 45.0026}, {7.0, 45.0}};
    warren_data_open_object(data, NULL);
    add_text(data, "type", "Polygon");
    warren_data_open_array(data, "coordinates");
    warren_data_open_array(data, NULL);
    for (size_t i = 0; i < WR_COUNT_OF(ring); i++) {
        warren_data_open_array(data, NULL);
        warren_data_add_number(data, NULL, ring[i][0]);
        warren_data_add_number(data, NULL, ring[i][1]);
        warren_data_close(data);
    }
    for (int i = 0; i < 3; i++) {
        warren_data_close(data);
    }
}

/* Adds a table of unsorted values in three groups. */
static void add_table(warren_data *data) {
    warren_data_open_array(data, NULL);
    for (int row = 0; row < 13; row++) {
        char name[16];
        char value[16];
        snprintf(name, sizeof name, "%c/%c", 'a' + row % 3, 'a' + row);
        snprintf(value, sizeof value, "%d", 11 + row * row * 7 % 53);
        warren_data_open_array(data, NULL);
        add_text(data, NULL, row == 0 ? "path" : name);
        add_text(data, NULL, row == 0 ? "size" : value);
        warren_data_close(data);
    }
    warren_data_close(data);
}

/* Adds a walled rectangle: of ? tiles, or if `is_finished`, of rooms with gaps between them. */
static void add_sketch(warren_data *data, bool is_finished) {
    constexpr int WIDTH = 49;
    constexpr int HEIGHT = 37;
    constexpr int ROOM_PITCH = 6;
    char text[(WIDTH + 1) * HEIGHT + 1] = "";
    for (int i = 0; i < (WIDTH + 1) * HEIGHT; i++) {
        int x = i % (WIDTH + 1);
        int y = i / (WIDTH + 1);
        bool is_border = x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
        bool is_wall = (y % ROOM_PITCH == 0 && x != 3 && !(x == 9 && y == ROOM_PITCH)) ||
                       (x % ROOM_PITCH == 0 && y % ROOM_PITCH != 3);
        const char *tile = x == WIDTH                              ? "\n"
                           : is_border || (is_finished && is_wall) ? "#"
                           : is_finished                           ? "."
                                                                   : "?";
        text[i] = *tile;
    }
    add_text(data, NULL, text);
}

static bool load_fixture(void *, const warren_file_request *request, warren_data *data,
                         warren_error *) {
    if (request->kind == WARREN_FILE_JSON) {
        add_island(data);
    } else if (request->kind == WARREN_FILE_TABLE) {
        add_table(data);
    } else if (request->kind == WARREN_FILE_IMAGE) {
        /* Three black pixels and a transparent one. */
        static const uint8_t pixels[16] = {[3] = 255, [7] = 255, [11] = 255};
        warren_data_add_image(data, NULL, pixels, 2, 2);
    } else {
        add_sketch(data, strcmp(request->path, "finished") == 0);
    }
    return true;
}

/* Returns whether a recipe must quote the value of the variable `name`. */
static bool needs_quotes(const char *name) {
    static const char *const names[] = {"from",  "boundary",   "mask", "data",
                                        "title", "cell-label", "type"};
    bool is_found = false;
    for (size_t i = 0; i < WR_COUNT_OF(names); i++) {
        is_found |= strcmp(names[i], name) == 0;
    }
    return is_found;
}

/* Compiles the recipe of `base` with `setting`, which may be NULL. Returns NULL on error. */
static warren_recipe *compile_trial(const trial *base, const warren_setting *setting,
                                    warren_error *error) {
    test_buffer text = {0};
    warren_sink sink = test_make_buffer_sink(&text);
    const char *builtin = warren_builtin_find(base->recipe->name, NULL)->text;
    sink.write(sink.user, builtin, strlen(builtin));
    /* Compiling every theme for each trial would take eight times as long. */
    const char *theme = strcmp(base->recipe->name, "dungeon") == 0 ? ":root { --theme: mine }" : "";
    sink.write(sink.user, theme, strlen(theme));
    for (size_t i = 0; i < base->default_count; i++) {
        warren_setting item = base->defaults[i];
        const char *quote = needs_quotes(item.name) ? "\"" : "";
        char rule[128];
        int length = snprintf(rule, sizeof rule, ":root { --%s: %s%s%s }", item.name, quote,
                              item.value, quote);
        sink.write(sink.user, rule, (size_t)length);
    }
    warren_recipe_options options = {setting, setting != NULL, {load_fixture, NULL}};
    warren_recipe *recipe =
        warren_recipe_compile(text.bytes, text.size, "test.css", &options, error);
    free(text.bytes);
    return recipe;
}

/* Returns `base` with `setting` as a further default. */
static trial add_default(trial base, warren_setting setting) {
    assert_true(base.default_count < MAX_SETTING_COUNT);
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a failed assertion does not return */
    base.defaults[base.default_count++] = setting;
    return base;
}

static bool update_hash(void *hash, const void *bytes, size_t size) {
    *(uint64_t *)hash = wr_derive_seed(*(uint64_t *)hash, wr_hash_text(bytes, size));
    return true;
}

/* Returns a hash of the picture of the first level and of the statistics of the map for `seed`, or
 * 0 if there is no such map. The saved map would not do, since it lists the settings. */
static uint64_t hash_output(const warren_recipe *recipe, long seed) {
    char seed_text[32];
    snprintf(seed_text, sizeof seed_text, "%ld", seed);
    warren_map *map = warren_generate(recipe, seed_text, NULL);
    uint64_t hash = 0;
    warren_sink sink = {update_hash, &hash};
    /* A saved map records the dimensions of its world, which need not change the picture. */
    warren_world world = {};
    hash = map && warren_world_get(recipe, seed_text, &world, NULL)
               ? (uint64_t)(world.side + world.level_width)
               : 0;
    uint32_t width = 0;
    uint32_t height = 0;
    if (map && warren_map_get_kind(map) == WARREN_MAP_SCENE) {
        assert_true(warren_scene_size(map, &width, &height, NULL));
        size_t size = (size_t)width * height * 4;
        uint8_t *pixels = malloc(size);
        assert_true(warren_scene_render(map, pixels, size, NULL) &&
                    update_hash(&hash, pixels, size));
        free(pixels);
    } else if (map) {
        warren_write_options options = {.level = warren_map_level_count(map) > 0};
        assert_true(warren_write(map, "svg", &options, sink, NULL) &&
                    warren_write(map, "stats", NULL, sink, NULL));
    }
    warren_map_free(map);
    return hash;
}

/* A compiled trial, with the hashes of its outputs so far. */
typedef struct baseline {
    trial trial;
    warren_recipe *recipe;
    uint64_t hashes[SEED_COUNT];
    long hash_count;
} baseline;

/* Returns whether `recipe` and `base` differ in output for one of the first `seed_count` seeds. */
static bool does_output_differ(baseline *base, const warren_recipe *recipe, long seed_count) {
    for (long seed = 0; seed < seed_count; seed++) {
        if (seed == base->hash_count) {
            base->hashes[base->hash_count++] = hash_output(base->recipe, seed);
        }
        if (base->hashes[seed] != hash_output(recipe, seed)) {
            return true;
        }
    }
    return false;
}

/* Returns the value to try for `variable` of `recipe`, or NULL if it is exempt. */
static const char *get_trial_value(const recipe_case *recipe, const warren_variable *variable) {
    if (strcmp(variable->name, "size") == 0) {
        return strcmp(recipe->name, "town") == 0 || strcmp(recipe->name, "village") == 0 ? "240x220"
                                                                                         : "35x31";
    }
    if (strcmp(variable->name, "theme") == 0 && strstr(variable->property->words, "none")) {
        return "none";
    }
    for (size_t i = 0; i < WR_COUNT_OF(trial_values); i++) {
        if (strcmp(trial_values[i].name, variable->name) == 0) {
            return trial_values[i].value;
        }
    }
    const warren_property *property = variable->property;
    switch (property->type) {
    case WARREN_TYPE_WORD:
        return strstr(property->words, "yes|")
                   ? (strcmp(variable->initial, "no") == 0 ? "yes" : "no")
               : strstr(property->words, "oblique") ? "oblique"
               : strstr(property->words, "given")   ? "given"
                                                    : "slice-dice";
    case WARREN_TYPE_SHARE:
        return "95%";
    case WARREN_TYPE_DISPLAY:
        return strcmp(variable->initial, "voronoi") == 0 ? "slice" : "voronoi";
    case WARREN_TYPE_TEXT:
        return "Ash";
    case WARREN_TYPE_COLOR:
        return "teal";
    default:
        return "3";
    }
}

/* The totals of the sweep. */
static long accepted_count, rejected_count, failure_count;

static void report_failure(const trial *base, warren_setting setting, const char *problem) {
    print_error("%s", base->recipe->name);
    for (size_t i = 0; i < base->default_count; i++) {
        print_error(" --%s %s", base->defaults[i].name, base->defaults[i].value);
    }
    print_error(", --%s %s: %s\n", setting.name, setting.value, problem);
    failure_count++;
}

/* Checks the verdict on `setting` against the outputs. As the recipe's default, a rejected value
 * gets past the check. */
static void check_setting(baseline *base, warren_setting setting, const warren_variable *variable) {
    warren_error error;
    warren_recipe *recipe = compile_trial(&base->trial, &setting, &error);
    if (recipe) {
        accepted_count++;
        bool turns_off_absent_feature =
            variable->inactive_reason && strcmp(setting.value, "no") == 0;
        if (does_output_differ(base, recipe, turns_off_absent_feature ? 1 : SEED_COUNT) ==
            turns_off_absent_feature) {
            report_failure(&base->trial, setting, "accepted, but has no effect");
        }
    } else {
        rejected_count++;
        assert_contains(error.message,
                        variable->inactive_reason ? variable->inactive_reason : "(active)");
        trial forced = add_default(base->trial, setting);
        recipe = compile_trial(&forced, NULL, NULL);
        if (does_output_differ(base, recipe, REJECTED_SEED_COUNT)) {
            report_failure(&base->trial, setting, "rejected, but has an effect");
        }
    }
    warren_recipe_free(recipe);
}

/* Returns whether `base` gives the variable `name` a default, apart from the initial size. */
static bool is_mode_variable(const trial *base, const char *name) {
    for (size_t i = 1; i < base->default_count; i++) {
        if (strcmp(base->defaults[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Checks every variable under `mode`. */
static void sweep_variables(trial mode) {
    baseline base = {mode, compile_trial(&mode, NULL, NULL)};
    assert_non_null(base.recipe);
    assert_null(warren_recipe_warning_at(base.recipe, 0));
    bool has_maps = hash_output(base.recipe, 0) != 0;
    const warren_variable *variable = NULL;
    for (size_t i = 0; has_maps && (variable = warren_recipe_variable_at(base.recipe, i)); i++) {
        warren_setting setting = {variable->name, get_trial_value(mode.recipe, variable)};
        if (setting.value && !is_mode_variable(&mode, setting.name)) {
            check_setting(&base, setting, variable);
        }
    }
    warren_recipe_free(base.recipe);
}

static void test_settings_change_output_or_are_rejected(void **) {
    assert_null(warren_builtin_at(WR_COUNT_OF(recipe_cases)));
    for (const recipe_case *recipe = recipe_cases;
         recipe < recipe_cases + WR_COUNT_OF(recipe_cases); recipe++) {
        bool is_treemap = strcmp(recipe->name, "treemap") == 0;
        trial base = add_default((trial){recipe}, (warren_setting){"size", recipe->size});
        base = is_treemap ? add_default(base, (warren_setting){"data", "table"}) : base;
        sweep_variables(base);
        for (const warren_setting *mode = recipe->modes; mode->name; mode++) {
            sweep_variables(add_default(base, *mode));
        }
        bool has_splitter = !is_treemap && strcmp(recipe->name, "world") != 0 &&
                            strcmp(recipe->name, "building") != 0;
        for (size_t i = 0; has_splitter && test_get_splitter_name(i); i++) {
            sweep_variables(
                add_default(base, (warren_setting){"split", test_get_splitter_name(i)}));
        }
    }
    for (size_t i = 0; i < WR_COUNT_OF(mode_pairs); i++) {
        const recipe_case *recipe = &mode_pairs[i];
        trial base = add_default((trial){recipe}, (warren_setting){"size", recipe->size});
        sweep_variables(add_default(add_default(base, recipe->modes[0]), recipe->modes[1]));
    }
    print_message("%ld settings accepted, %ld rejected\n", accepted_count, rejected_count);
    assert_int_equal(failure_count, 0);
    assert_true(rejected_count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_settings_change_output_or_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
