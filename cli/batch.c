/* Generates one map, or a batch of maps on several threads. */
#include <inttypes.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "command.h"

typedef struct batch_state {
    const command_request *request;
    const warren_recipe *recipe;
    const char *first_seed;
    bool is_reserved;       /* The paths of all outputs are reserved. */
    warren_map **book_maps; /* By index, if an output is a book; otherwise NULL. */
    bool shows_progress;
    atomic_bool is_stopped;
    uint32_t done_count;
    warren_error error; /* The error of the failed map with the lowest index. */
    uint32_t failed_index;
} batch_state;

/* Returns the seed of the map at `index`, to be freed, or NULL if out of memory. A numeric
 * `first_seed` is incremented (7, 8, 9); any other gets a suffix (crypt, crypt_2, crypt_3). */
[[nodiscard]] static char *create_batch_seed(const char *first_seed, uint32_t index) {
    constexpr size_t MAX_DIGITS = 18;
    constexpr size_t SUFFIX_CAPACITY = 24;
    size_t length = strlen(first_seed);
    char *seed = malloc(length + SUFFIX_CAPACITY);
    if (seed && index == 0) {
        memcpy(seed, first_seed, length + 1);
    } else if (seed && length > 0 && length <= MAX_DIGITS &&
               strspn(first_seed, "0123456789") == length) {
        sprintf(seed, "%0*llu", (int)length, strtoull(first_seed, NULL, 10) + index);
    } else if (seed) {
        sprintf(seed, "%s_%" PRIu32, first_seed, index + 1);
    }
    return seed;
}

/* Generates the map at `index` of the batch. Returns NULL after setting `*error`. */
[[nodiscard]] static warren_map *generate_map(const batch_state *state, uint32_t index,
                                              warren_error *error) {
    const command_request *request = state->request;
    char *seed = create_batch_seed(state->first_seed, index);
    warren_map *map = NULL;
    if (!seed) {
        set_error(error, WARREN_ERROR_MEMORY, "out of memory");
    } else if (request->conditions) {
        map = warren_generate_requiring(state->recipe, seed, request->conditions,
                                        request->max_tries, error);
    } else {
        map = warren_generate(state->recipe, seed, error);
    }
    free(seed);
    if (map && !request->building_selector && !apply_edits(request, map, error)) {
        warren_map_free(map);
        return NULL;
    }
    /* Notices concern the inputs, so they are the same for every map of a batch. */
    const char *notice = NULL;
    for (size_t i = 0; map && index == 0 && (notice = warren_map_notice_at(map, i)); i++) {
        fprintf(stderr, "%s\n", notice);
    }
    return map;
}

/* Redraws the progress bar on standard error, at most about 1000 times per batch. */
static void print_progress(uint32_t done_count, uint32_t count) {
    static const char bar[] = "##############################";
    const int width = sizeof bar - 1;
    if (done_count == count || done_count % (count / 1000 + 1) == 0) {
        fprintf(stderr, "\r[%-*.*s] %" PRIu32 "/%" PRIu32 "%s", width,
                (int)((uint64_t)done_count * (unsigned)width / count), bar, done_count, count,
                done_count == count ? "\n" : "");
    }
}

/* Writes `map`, frees it unless a book needs it, and records the result in `state`. If `map` is
 * NULL, `*error` describes why. */
static void finish_map(batch_state *state, uint32_t index, warren_map *map, warren_error *error) {
    map = enter_building(state->request, map, error);
    if (map && index > 0 && prints_text(state->request, map)) {
        putchar('\n'); /* As between the levels of one map. */
        fflush(stdout);
    }
    bool ok = map && write_outputs(state->request, map, state->is_reserved, error);
    if (state->book_maps) {
        state->book_maps[index] = map;
        ok = ok && (index > 0 || check_book(state->request, map, error));
    } else {
        warren_map_free(map);
    }
#pragma omp critical
    {
        if (!ok && (!state->is_stopped || index < state->failed_index)) {
            state->error = *error;
            state->failed_index = index;
            state->is_stopped = true;
        }
        if (ok && state->shows_progress) {
            print_progress(++state->done_count, state->request->count);
        }
    }
}

/* Generates the batch on `thread_count` threads and writes the maps in index order. */
static void run_in_order(batch_state *state, int thread_count) {
#pragma omp parallel for ordered schedule(dynamic) num_threads(thread_count)
    for (uint32_t index = 0; index < state->request->count; index++) {
        warren_error error;
        warren_map *map = state->is_stopped ? NULL : generate_map(state, index, &error);
#pragma omp ordered
        if (state->is_stopped) {
            warren_map_free(map);
        } else {
            finish_map(state, index, map, &error);
        }
    }
}

/* Generates and writes the batch on `thread_count` threads. */
static void run_in_any_order(batch_state *state, int thread_count) {
    atomic_uint_fast32_t next_index = 0;
#pragma omp parallel num_threads(thread_count)
    for (uint32_t index;
         !state->is_stopped && (index = (uint32_t)next_index++) < state->request->count;) {
        warren_error error;
        finish_map(state, index, generate_map(state, index, &error), &error);
    }
}

/* Generates and writes every map of the batch, and reports the first failure. */
[[nodiscard]] static exit_status run_batch(batch_state *state) {
    const command_request *request = state->request;
    uint32_t thread_count = (uint32_t)omp_get_max_threads();
    thread_count = thread_count < request->count ? thread_count : request->count;
    bool is_ordered = uses_standard_output(request);
    state->shows_progress = isatty(STDERR_FILENO) && !(is_ordered && isatty(STDOUT_FILENO));
    (is_ordered ? run_in_order : run_in_any_order)(state, (int)thread_count);
    if (!state->is_stopped) {
        bool ok = (!state->book_maps || write_books(request, state->book_maps, &state->error)) &&
                  commit_outputs(request, NULL, &state->error);
        return ok ? STATUS_SUCCESS : report_error(&state->error);
    }
    char *seed = create_batch_seed(state->first_seed, state->failed_index);
    fprintf(stderr, "%swarren: the batch stopped at seed %s\n", state->done_count > 0 ? "\n" : "",
            seed ? seed : "?");
    free(seed);
    return report_error(&state->error);
}

/* Like run_batch, but keeps the maps until the books are written. */
[[nodiscard]] static exit_status run_book_batch(batch_state *state) {
    state->book_maps = (warren_map **)calloc(state->request->count, sizeof *state->book_maps);
    if (!state->book_maps) {
        return report_out_of_memory();
    }
    exit_status status = run_batch(state);
    for (uint32_t index = 0; index < state->request->count; index++) {
        warren_map_free(state->book_maps[index]);
    }
    free((void *)state->book_maps);
    return status;
}

/* Reserves the paths of every map of the run, which all have `traits`. */
[[nodiscard]] static bool reserve_all_outputs(const batch_state *state, warren_map_traits traits,
                                              warren_error *error) {
    bool ok = true;
    for (uint32_t index = 0; ok && (index == 0 || index < state->request->count); index++) {
        char *seed = create_batch_seed(state->first_seed, index);
        ok = seed ? reserve_outputs(state->request, traits, seed, error)
                  : set_error(error, WARREN_ERROR_MEMORY, "out of memory");
        free(seed);
    }
    return ok;
}

/* Checks and reserves the outputs as far as the recipe determines them before generation. */
[[nodiscard]] static bool prepare_outputs(batch_state *state, warren_error *error) {
    const command_request *request = state->request;
    warren_map_traits traits;
    if (!reserve_books(request, error)) {
        return false;
    }
    if (request->building_selector || !warren_recipe_get_traits(state->recipe, &traits)) {
        return watch_output_files(request, NULL, error);
    }
    /* --require chooses the seeds, which the paths may contain. */
    state->is_reserved = !request->conditions && has_output_files(request);
    return check_recipe_outputs(request, state->recipe, traits.kind, error) &&
           (!state->is_reserved || reserve_all_outputs(state, traits, error)) &&
           watch_output_files(request, &traits, error);
}

exit_status generate_maps(const command_request *request, const warren_recipe *recipe) {
    batch_state state = {request, recipe, request->seed};
    char random_seed[16];
    if (!request->seed) {
        uint32_t bits = 0;
        if (getentropy(&bits, sizeof bits) != 0) {
            return report_usage_error("cannot get a random seed from the system; pass --seed");
        }
        snprintf(random_seed, sizeof random_seed, "%" PRIu32, bits % 1000000000);
        state.first_seed = random_seed;
    }
    warren_error error;
    if (!prepare_outputs(&state, &error)) {
        return report_error(&error);
    }
    if (request->count > 1 || writes_book(request)) {
        if (!request->seed) {
            fprintf(stderr, "seed: %s\n", random_seed);
        }
        return writes_book(request) ? run_book_batch(&state) : run_batch(&state);
    }
    warren_map *map = generate_map(&state, 0, &error);
    if (map && (!request->seed || request->conditions)) {
        fprintf(stderr, "seed: %s\n", warren_map_seed(map));
    }
    if (map && warren_treemap_get_report(map)) {
        fprintf(stderr, "data: %s\n", warren_treemap_get_report(map)->summary);
    }
    map = enter_building(request, map, &error);
    bool ok = map && write_outputs(request, map, state.is_reserved, &error) &&
              commit_outputs(request, map, &error);
    exit_status status = ok ? STATUS_SUCCESS : report_error(&error);
    if (!map && !request->seed && error.status == WARREN_ERROR_IMPOSSIBLE) {
        fprintf(stderr, "seed: %s\n", random_seed);
    }
    warren_map_free(map);
    return status;
}
