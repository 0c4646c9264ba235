#include "flags.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "keywords.h"

constexpr uint32_t MAX_COUNT = 100'000'000;
constexpr uint32_t MAX_JOBS = 256;

const flag_info command_flags[COMMAND_FLAG_COUNT] = {
    [FLAG_HELP] = {"help", NULL, "Show this help."},
    [FLAG_OUTPUT] = {"output", "FILE",
                     "Write to FILE in the format of its extension; '-' is standard output. May be "
                     "repeated. {seed} and {level} in FILE are replaced by their values."},
    [FLAG_FORMAT] = {"format", "NAME",
                     "The format of standard output, of a single -o file, or of files with an "
                     "unknown extension."},
    [FLAG_SEED] = {"seed", "TEXT",
                   "The seed: any string. The default is random, and printed to standard error.",
                   true},
    [FLAG_COUNT] =
        {"count", "N",
         "Generate a batch of N maps with consecutive seeds. A PDF without {seed} in its "
         "name is a book of them all, with any solutions at the back.",
         true},
    [FLAG_PER_PAGE] = {"per-page", "N", "The number of maps on each page of a book.", true},
    [FLAG_JOBS] = {"jobs", "N", "The number of threads. The default is one per core."},
    [FLAG_REQUIRE] = {"require", "CONDITIONS",
                      "Try seeds until the map's statistics satisfy CONDITIONS, such as "
                      "'rooms>=20,loops>=4'.",
                      true},
    [FLAG_TRIES] = {"tries", "N", "The maximum number of seeds for --require. The default is 1000.",
                    true},
    [FLAG_BUDGET] = {"budget", "UNITS",
                     "The operation budget for one map. The default is 1400000000.", true},
    [FLAG_ASSETS] =
        {"assets", "DIRECTORY",
         "The root of the file paths in the recipe. The default is the recipe's directory.", true},
    [FLAG_ENTER] = {"enter", "N|PATH",
                    "Instead of a town, write the interior of its point of interest N, or of the "
                    "building with a region path such as 0.1.4.2."},
    [FLAG_EDITS] =
        {"edits", "FILE",
         "Change rooms, doors and props by this JSON file, as the playground writes it."},
    [FLAG_STYLE] = {"style", "NAME",
                    "The rendering style of an image or a PDF. A saved map keeps it."},
    [FLAG_SCALE] = {"scale", "PIXELS",
                    "Pixels per cell or map unit, in SVG, PNG and tabletop images."},
    [FLAG_VIEW] = {"view", "gm|player",
                   "The player view omits room numbers, notes, secrets and the seed."},
    [FLAG_LEVEL] = {"level", "N", "Write only level N; the first is 1."},
    [FLAG_PAPER] = {"paper", "a4|letter", "The page size of a PDF, or the page to fit an SVG to."},
    [FLAG_BATTLE_MAP] = {"battle-map", NULL, "Tile a PDF over pages at one inch per cell."},
    [FLAG_TILESET] = {"tileset", "FILE",
                      "Lay a Tiled map with this .tsx or .tsj tileset, by its Wang sets and tile "
                      "classes."},
    [FLAG_TILE_SIZE] =
        {"tile-size", "PIXELS",
         "The side of a tile in a Tiled map. The default is 16, or that of --tileset."},
    [FLAG_BATTLE_ROOMS] = {"battle-rooms", "NUMBERS",
                           "Make a battle map of only these rooms, such as 3,5,7-9."},
    [FLAG_SOLUTION] = {"solution", NULL, "Add the path from the entrance to the exit.",
                       .needs_saved_map = true},
    [FLAG_NO_SOLUTION] = {"no-solution", NULL, "Remove that path.", .needs_saved_map = true},
};

bool is_switch(const warren_variable *variable) {
    const warren_property *property = variable->property;
    return property && property->words && strncmp(property->words, "no|", 3) == 0;
}

/* Parses `text`, the value of flag `id`, into `*count`: an integer from 1 to `max_value`. */
[[nodiscard]] static exit_status parse_count(flag_id id, const char *text, uint32_t max_value,
                                             uint32_t *count) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (*end || value < 1 || value > max_value) {
        return report_usage_error("--%s must be an integer from 1 to %u; got '%s'",
                                  command_flags[id].name, max_value, text);
    }
    *count = (uint32_t)value;
    return STATUS_SUCCESS;
}

/* Parses the value of --budget, which may have an exponent, as in 5e9. */
[[nodiscard]] static exit_status parse_budget(const char *text, uint64_t *budget) {
    constexpr double MAX_BUDGET = 1e15;
    char *end = NULL;
    double value = strtod(text, &end);
    if (*end || !(value >= 1 && value <= MAX_BUDGET) || value != (double)(uint64_t)value) {
        return report_usage_error("--budget must be an integer from 1 to 1e15; got '%s'", text);
    }
    *budget = (uint64_t)value;
    return STATUS_SUCCESS;
}

/* Parses the value of --scale, a finite positive number. */
[[nodiscard]] static exit_status parse_scale(const char *text, double *scale) {
    char *end = NULL;
    *scale = strtod(text, &end);
    return *end || !(*scale > 0) || isinf(*scale)
               ? report_usage_error("--scale must be a number above 0; got '%s'", text)
               : STATUS_SUCCESS;
}

/* Parses the value of --style, so that a misspelling is reported even if no output has a style. */
[[nodiscard]] static exit_status parse_style(const char *text, const char **style_name) {
    warren_suggestion nearest = warren_suggestion_make(text, strlen(text));
    const warren_style *style = NULL;
    for (size_t i = 0; (style = warren_style_at(i)); i++) {
        if (strcasecmp(text, style->name) == 0) {
            *style_name = style->name;
            return STATUS_SUCCESS;
        }
        warren_suggestion_offer(&nearest, style->name, strlen(style->name));
    }
    return report_usage_error("--style must be one of %s; got '%s'%s",
                              get_flag_keywords(FLAG_STYLE).text, text, nearest.hint);
}

/* Validates `text`, the value of the built-in flag `id`, and stores it in `request`. */
[[nodiscard]] static exit_status apply_command_flag(flag_id id, const char *text,
                                                    command_request *request) {
    const char **const string_fields[COMMAND_FLAG_COUNT] = {
        [FLAG_FORMAT] = &request->format,
        [FLAG_SEED] = &request->seed,
        [FLAG_REQUIRE] = &request->conditions,
        [FLAG_ASSETS] = &request->assets_directory,
        [FLAG_ENTER] = &request->building_selector,
        [FLAG_EDITS] = &request->edits_path,
        [FLAG_TILESET] = &request->tileset_path,
        [FLAG_PAPER] = &request->write_options.paper,
        [FLAG_BATTLE_ROOMS] = &request->write_options.battle_rooms,
    };
    uint32_t level = 0;
    exit_status status = STATUS_SUCCESS;
    request->given_flags |= 1U << id;
    switch (id) {
    case FLAG_HELP:
        request->shows_help = true;
        break;
    case FLAG_BATTLE_MAP:
        request->write_options.battle_map = true;
        break;
    case FLAG_SOLUTION:
    case FLAG_NO_SOLUTION:
        request->write_options.solution =
            id == FLAG_SOLUTION ? WARREN_SOLUTION_SHOWN : WARREN_SOLUTION_HIDDEN;
        break;
    case FLAG_OUTPUT:
        request->output_paths[request->output_count++] = text;
        break;
    case FLAG_COUNT:
        return parse_count(id, text, MAX_COUNT, &request->count);
    case FLAG_PER_PAGE:
        return parse_count(id, text, WARREN_MAX_MAPS_PER_PAGE, &request->maps_per_page);
    case FLAG_TILE_SIZE:
        return parse_count(id, text, WARREN_MAX_TILE_SIZE, &request->write_options.tile_size);
    case FLAG_TRIES:
        return parse_count(id, text, MAX_COUNT, &request->max_tries);
    case FLAG_JOBS:
        return parse_count(id, text, MAX_JOBS, &request->thread_count);
    case FLAG_BUDGET:
        return parse_budget(text, &request->budget);
    case FLAG_STYLE:
        return parse_style(text, &request->write_options.style);
    case FLAG_SCALE:
        return parse_scale(text, &request->write_options.scale);
    case FLAG_LEVEL:
        status = parse_count(id, text, MAX_COUNT, &level);
        request->write_options.level = level;
        break;
    case FLAG_VIEW:
        request->write_options.view =
            strcmp(text, "player") == 0 ? WARREN_VIEW_PLAYER : WARREN_VIEW_GM;
        if (request->write_options.view == WARREN_VIEW_GM && strcmp(text, "gm") != 0) {
            return report_usage_error("--view must be gm or player; got '%s'", text);
        }
        break;
    default:
        *string_fields[id] = text;
    }
    return status;
}

/* getopt_long returns FIRST_COMMAND_CODE plus a flag_id, or FIRST_VARIABLE_CODE plus twice a
 * variable's index, and one more for its negation. */
constexpr int FIRST_COMMAND_CODE = 256;
constexpr int FIRST_VARIABLE_CODE = FIRST_COMMAND_CODE + COMMAND_FLAG_COUNT;

/* The options for getopt_long, ended by a row of zeros. */
typedef struct option_table {
    struct option *rows;
    size_t count;
    char *negations; /* The names that start with "no-". */
} option_table;

/* Appends an option for which getopt_long returns `code`. `argument` is its has_arg value. */
static void add_option(option_table *table, const char *name, int argument, int code) {
    table->rows[table->count++] = (struct option){name, argument, NULL, code};
}

/* Appends the built-in flags from `first` up to `end`, omitting those that need a recipe unless
 * `has_recipe`. */
static void add_command_options(option_table *table, flag_id first, flag_id end, bool has_recipe) {
    for (flag_id id = first; id < end; id++) {
        if (is_flag_available(id, has_recipe)) {
            add_option(table, command_flags[id].name,
                       command_flags[id].argument ? required_argument : no_argument,
                       FIRST_COMMAND_CODE + (int)id);
        }
    }
}

/* Fills `table` with the built-in flags and the variables of `recipe`, which may be NULL. The
 * order sets precedence, since getopt_long takes the first row of a name. Returns false if out
 * of memory. */
[[nodiscard]] static bool build_option_table(const warren_recipe *recipe, option_table *table) {
    size_t count = 0;
    size_t size = 1;
    const warren_variable *variable = NULL;
    for (; recipe && (variable = warren_recipe_variable_at(recipe, count)); count++) {
        size += strlen(variable->name) + sizeof "no-";
    }
    table->rows = calloc(COMMAND_FLAG_COUNT + 2 * count + 1, sizeof *table->rows);
    char *negation = table->negations = malloc(size);
    if (!table->rows || !negation) {
        return false;
    }
    add_command_options(table, 0, FLAG_SEED + 1, recipe);
    for (size_t i = 0; i < count; i++) {
        variable = warren_recipe_variable_at(recipe, i);
        int code = FIRST_VARIABLE_CODE + 2 * (int)i;
        add_option(table, variable->name,
                   is_switch(variable) ? optional_argument : required_argument, code);
        if (is_switch(variable)) {
            add_option(table, negation, no_argument, code + 1);
            negation += sprintf(negation, "no-%s", variable->name) + 1;
        }
    }
    add_command_options(table, FLAG_SEED + 1, COMMAND_FLAG_COUNT, recipe);
    return true;
}

/* Returns the name of a flag that accepts `keyword`, as --view accepts "player", or NULL. */
static const char *find_flag_with_keyword(const warren_recipe *recipe, const char *keyword) {
    const warren_variable *variable = NULL;
    for (size_t i = 0; recipe && (variable = warren_recipe_variable_at(recipe, i)); i++) {
        if (!is_switch(variable) && has_keyword(get_variable_keywords(variable), keyword)) {
            return variable->name;
        }
    }
    for (flag_id id = 0; id < COMMAND_FLAG_COUNT; id++) {
        if (has_keyword(get_flag_keywords(id), keyword)) {
            return command_flags[id].name;
        }
    }
    return NULL;
}

/* Reports a usage error with a suggestion unless `argument` names an option exactly. getopt_long
 * would accept a prefix, which a new variable could make ambiguous. */
[[nodiscard]] static exit_status
check_flag_name(const option_table *table, const warren_recipe *recipe, const char *argument) {
    int length = (int)strcspn(argument, "=");
    const char *name = argument + (argument[1] == '-' ? 2 : 1);
    size_t name_length = strcspn(name, "=");
    warren_suggestion nearest = warren_suggestion_make(name, name_length);
    const char *nearest_name = NULL;
    for (const struct option *row = table->rows; row->name; row++) {
        if (argument[1] == '-' && strlen(row->name) == name_length &&
            strncmp(name, row->name, name_length) == 0) {
            return STATUS_SUCCESS;
        }
        size_t distance = nearest.distance;
        warren_suggestion_offer(&nearest, row->name, strlen(row->name));
        nearest_name = nearest.distance < distance ? row->name : nearest_name;
    }
    const char *keyword_flag = find_flag_with_keyword(recipe, name);
    if (keyword_flag || nearest_name) {
        return report_usage_error("unknown flag '%.*s'; did you mean '--%s%s%s'?", length, argument,
                                  keyword_flag ? keyword_flag : nearest_name,
                                  keyword_flag ? " " : "", keyword_flag ? name : "");
    }
    return report_usage_error("unknown flag '%.*s'; %s--help lists them", length, argument,
                              recipe ? "" : "a saved map keeps its seed and variables, and ");
}

/* Parses the flag at `optind` and its value into `request`, and advances `optind`. */
[[nodiscard]] static exit_status parse_next_flag(int argument_count, char **arguments,
                                                 const option_table *table,
                                                 const warren_recipe *recipe,
                                                 command_request *request) {
    const char *argument = arguments[optind];
    if (argument[0] != '-' || argument[1] == '\0') {
        return report_usage_error(
            "'%s' is not a flag; %s", argument,
            warren_format_of_path(argument, NULL)
                ? "to save to a file, write -o before its name"
                : "a value with spaces needs quotes, and a size is like 40x30");
    }
    bool is_short = argument[1] == 'o' || strcmp(argument, "-h") == 0;
    exit_status status = is_short ? STATUS_SUCCESS : check_flag_name(table, recipe, argument);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    int code = getopt_long(argument_count, arguments, "+:ho:", table->rows, NULL);
    if (code == ':' || code == '?') {
        return report_usage_error("%.*s %s", (int)strcspn(argument, "="), argument,
                                  code == ':' ? "needs a value" : "takes no value");
    }
    if (code < FIRST_VARIABLE_CODE) {
        code = code == 'h' ? FLAG_HELP : code == 'o' ? FLAG_OUTPUT : code - FIRST_COMMAND_CODE;
        return apply_command_flag((flag_id)code, optarg, request);
    }
    size_t index = (size_t)(code - FIRST_VARIABLE_CODE);
    const char *value = index % 2 ? "no" : optarg;
    if (!value) {
        value =
            optind < argument_count && arguments[optind][0] != '-' ? arguments[optind++] : "yes";
    }
    request->settings[request->setting_count++] =
        (warren_setting){warren_recipe_variable_at(recipe, index / 2)->name, value};
    return STATUS_SUCCESS;
}

exit_status parse_flags(int argument_count, char **arguments, const warren_recipe *recipe,
                        command_request *request) {
    option_table table = {0};
    request->settings = calloc((size_t)argument_count, sizeof *request->settings);
    request->output_paths = calloc((size_t)argument_count, sizeof *request->output_paths);
    bool has_memory =
        request->settings && request->output_paths && build_option_table(recipe, &table);
    exit_status status = has_memory ? STATUS_SUCCESS : report_out_of_memory();
    for (optind = 2; status == STATUS_SUCCESS && optind < argument_count;) {
        status = parse_next_flag(argument_count, arguments, &table, recipe, request);
    }
    free(table.rows);
    free(table.negations);
    return status;
}
