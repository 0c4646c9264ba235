/* The search for a seed whose map meets conditions. */
#include <warren/stats.h>

#include <string.h>

#include "base/math.h"
#include "base/number.h"
#include "base/text.h"
#include "layout/generate.h"
#include "map/stats.h"

constexpr int MAX_CONDITION_COUNT = 64;
constexpr int MAX_QUOTED_LENGTH = 80;

/* The results of a comparison, as bits. */
enum { LESS = 1, EQUAL = 2, GREATER = 4 };

/* How near one try came to meeting a condition. */
typedef struct attempt {
    double penalty;
    double value;
    uint32_t try_number; /* From 1; 0 before the first try. */
} attempt;

typedef struct condition {
    const char *text; /* It starts with the statistic's name. */
    int length, name_length;
    unsigned allowed; /* A mask of LESS, EQUAL and GREATER. */
    double bound;
    attempt nearest;
} condition;

typedef struct search_state {
    condition conditions[MAX_CONDITION_COUNT];
    size_t count;
    attempt nearest; /* Over all conditions; its value is that of `failed_condition`. */
    const condition *failed_condition;
    char *seed;
    size_t seed_length; /* Without the number of the try. */
    wr_arena arena;
    warren_error *error;
} search_state;

static const char *skip_spaces(const char *text) {
    while (wr_is_space(*text)) {
        text++;
    }
    return text;
}

/* Parses the operator at `text` into `*allowed`, and returns the position after it and any
 * spaces. Returns `text` if there is none. */
static const char *parse_comparison(const char *text, unsigned *allowed) {
    static const struct {
        const char *text;
        unsigned allowed;
    } comparisons[] = {{"<=", LESS | EQUAL},   {">=", GREATER | EQUAL},
                       {"!=", LESS | GREATER}, {"==", EQUAL},
                       {"=", EQUAL},           {"<", LESS},
                       {">", GREATER}};
    for (size_t i = 0; i < WR_COUNT_OF(comparisons); i++) {
        size_t length = strlen(comparisons[i].text);
        if (strncmp(text, comparisons[i].text, length) == 0) {
            *allowed = comparisons[i].allowed;
            return skip_spaces(text + length);
        }
    }
    return text;
}

/* Parses `length` bytes of `text`, such as "rooms>=20", into `*clause`. */
[[nodiscard]] static bool parse_condition(const char *text, size_t length, condition *clause,
                                          warren_error *error) {
    *clause = (condition){.text = text, .length = (int)WR_MIN(length, MAX_QUOTED_LENGTH)};
    size_t name_length = strcspn(text, "<>=!, \t\r\n");
    clause->name_length = (int)WR_MIN(name_length, MAX_QUOTED_LENGTH);
    const char *cursor = parse_comparison(skip_spaces(text + name_length), &clause->allowed);
    wr_parsed_number number = wr_parse_number(cursor, strcspn(cursor, ","));
    cursor += number.length;
    /* A percentage is rounded like a statistic, so that 7% is exactly 0.07. */
    clause->bound = *cursor == '%' ? round(number.value * 1e8) / 1e10 : number.value;
    if (name_length == 0 || !clause->allowed || number.length == 0 || !isfinite(clause->bound) ||
        skip_spaces(cursor + (*cursor == '%')) != text + length) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "cannot read the condition '%.*s'; write a statistic, one of < <= = != >= > "
                       "and a number from 0, as in 'rooms>=20,loops>=4'",
                       clause->length, text);
    }
    return true;
}

/* Parses the comma-separated conditions in `text` into `state`. */
[[nodiscard]] static bool parse_conditions(search_state *state, const char *text) {
    do {
        text = skip_spaces(text);
        size_t length = strcspn(text, ",");
        if (state->count == MAX_CONDITION_COUNT) {
            return wr_fail(state->error, WARREN_ERROR_LIMIT, "there are more than %d conditions",
                           MAX_CONDITION_COUNT);
        }
        if (!parse_condition(text, length, &state->conditions[state->count++], state->error)) {
            return false;
        }
        text += length;
    } while (*text++ == ',');
    return true;
}

/* Returns whether `length` bytes of `typed` spell `name`, ignoring case. A hyphen matches an
 * underscore, as in flag names. */
static bool is_metric_name(const char *name, const char *typed, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] != (typed[i] == '-' ? '_' : wr_to_lower(typed[i]))) {
            return false;
        }
    }
    return name[length] == '\0';
}

/* Stores in `*value` the statistic named by `length` bytes of `typed`, or fails with a
 * suggestion. */
[[nodiscard]] static bool find_metric(const wr_metrics *metrics, const char *typed, size_t length,
                                      double *value, warren_error *error) {
    for (size_t i = 0; i < metrics->count; i++) {
        if (is_metric_name(metrics->items[i].name, typed, length)) {
            *value = metrics->items[i].value;
            return true;
        }
    }
    warren_suggestion suggestion = warren_suggestion_make(typed, length);
    for (size_t i = 0; i < metrics->count; i++) {
        warren_suggestion_offer(&suggestion, metrics->items[i].name,
                                strlen(metrics->items[i].name));
    }
    return wr_fail(error, WARREN_ERROR_USAGE, "this map has no statistic '%.*s'%s",
                   (int)WR_MIN(length, MAX_QUOTED_LENGTH), typed,
                   *suggestion.hint ? suggestion.hint : "; the stats format lists them");
}

bool warren_map_stat(const warren_map *map, const char *name, double *value, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena scratch = wr_make_arena(&map->arena.allocator);
    wr_view view = wr_get_full_view(map);
    wr_metrics metrics;
    bool ok = wr_compute_map_stats(&view, &scratch, &metrics) &&
              find_metric(&metrics, name, strlen(name), value, error);
    wr_arena_free(&scratch);
    return wr_error_end(error, ok);
}

size_t warren_map_list_stats(const warren_map *map, warren_stat stats[WARREN_MAX_STAT_COUNT],
                             warren_error *error) {
    static_assert(WR_MAX_METRIC_COUNT <= WARREN_MAX_STAT_COUNT);
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena scratch = wr_make_arena(&map->arena.allocator);
    wr_view view = wr_get_full_view(map);
    wr_metrics metrics;
    size_t count = wr_compute_map_stats(&view, &scratch, &metrics) ? metrics.count : 0;
    for (size_t i = 0; i < count; i++) {
        stats[i] = (warren_stat){metrics.items[i].name, metrics.items[i].value};
    }
    wr_arena_free(&scratch);
    wr_error_end(error, count > 0);
    return count;
}

/* Returns 0 if `value` meets `clause`, and otherwise a number from 1 to 2 that grows with its
 * distance from the bound. */
static double get_penalty(const condition *clause, double value) {
    if (clause->allowed & (value < clause->bound   ? LESS
                           : value > clause->bound ? GREATER
                                                   : EQUAL)) {
        return 0;
    }
    return 1 + wr_divide_or_zero(fabs(value - clause->bound), value + clause->bound);
}

/* Replaces `*nearest` by `other` if that has a lower penalty, and returns whether it did. */
static bool update_nearest(attempt *nearest, attempt other) {
    bool is_nearer = nearest->try_number == 0 || other.penalty < nearest->penalty;
    *nearest = is_nearer ? other : *nearest;
    return is_nearer;
}

/* Compares `map` with each condition and updates the nearest attempts. Afterwards
 * `state->failed_condition` is NULL if the map meets them all. Returns false after an error. */
[[nodiscard]] static bool score_map(search_state *state, const warren_map *map,
                                    uint32_t try_number) {
    wr_view view = wr_get_full_view(map);
    wr_metrics metrics;
    if (!wr_compute_map_stats(&view, &state->arena, &metrics)) {
        return false;
    }
    attempt total = {.try_number = try_number};
    const condition *failed_condition = NULL;
    for (condition *clause = state->conditions; clause < state->conditions + state->count;
         clause++) {
        double value = 0;
        if (!find_metric(&metrics, clause->text, (size_t)clause->name_length, &value,
                         state->error)) {
            return false;
        }
        double penalty = get_penalty(clause, value);
        update_nearest(&clause->nearest, (attempt){penalty, value, try_number});
        total.penalty += penalty;
        if (penalty > 0 && !failed_condition) {
            failed_condition = clause;
            total.value = value;
        }
    }
    state->failed_condition =
        update_nearest(&state->nearest, total) ? failed_condition : state->failed_condition;
    return true;
}

/* Returns the seed of a try, valid until the next call. */
static const char *format_try_seed(const search_state *state, uint32_t try_number) {
    char *end = state->seed + state->seed_length;
    if (try_number > 1) {
        *end++ = '-';
        end = wr_append_integer(end, try_number);
    }
    *end = '\0';
    return state->seed;
}

/* Reports that none of `tries` seeds succeeded, naming the condition and the nearest seed. */
static void report_nearest(const search_state *state, uint32_t tries) {
    const char *plural = tries == 1 ? "" : "s";
    for (const condition *clause = state->conditions; clause < state->conditions + state->count;
         clause++) {
        if (clause->nearest.penalty > 0) {
            wr_report_error(state->error, WARREN_ERROR_IMPOSSIBLE, (wr_span){0},
                            "no map meets '%.*s' in %u seed%s; the nearest was %s, with seed %s",
                            clause->length, clause->text, (unsigned)tries, plural,
                            wr_format_number(clause->nearest.value).text,
                            format_try_seed(state, clause->nearest.try_number));
            return;
        }
    }
    wr_report_error(
        state->error, WARREN_ERROR_IMPOSSIBLE, (wr_span){0},
        "no map meets all the conditions at once in %u seed%s; the nearest failed '%.*s' "
        "at %s, with seed %s",
        (unsigned)tries, plural, state->failed_condition->length, state->failed_condition->text,
        wr_format_number(state->nearest.value).text,
        format_try_seed(state, state->nearest.try_number));
}

/* Returns the first map of `tries` seeds that meets the conditions, or NULL after an error. A
 * seed for which no map is possible is skipped; if all are, the last one's error is reported. */
[[nodiscard]] static warren_map *try_seeds(search_state *state, const warren_recipe *recipe,
                                           uint32_t tries) {
    for (uint32_t try_count = 0; try_count < tries; try_count++) {
        warren_map *map =
            warren_generate(recipe, format_try_seed(state, try_count + 1), state->error);
        bool ok = map ? score_map(state, map, try_count + 1)
                      : state->error->status == WARREN_ERROR_IMPOSSIBLE;
        if (ok && map && !state->failed_condition) {
            return map;
        }
        warren_map_free(map);
        if (!ok) {
            return NULL;
        }
    }
    if (state->failed_condition) {
        report_nearest(state, tries);
    }
    return NULL;
}

warren_map *warren_generate_requiring(const warren_recipe *recipe, const char *seed,
                                      const char *conditions, uint32_t tries, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    if (!wr_make_root_element(recipe, seed, &(wr_element){0}, error)) {
        return NULL;
    }
    search_state state = {.seed_length = strlen(seed),
                          .arena = wr_make_arena(wr_get_recipe_allocator(recipe)),
                          .error = error};
    warren_map *map = NULL;
    state.seed = WR_NEW(&state.arena, char, state.seed_length + 2 + WR_MAX_NUMBER_LENGTH);
    if (state.seed && parse_conditions(&state, conditions)) {
        memcpy(state.seed, seed, state.seed_length);
        map = try_seeds(&state, recipe, tries > 0 ? tries : WARREN_DEFAULT_TRIES);
    }
    wr_arena_free(&state.arena);
    wr_error_end(state.error, map != NULL);
    return map;
}
