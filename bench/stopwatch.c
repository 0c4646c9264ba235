/* The native side of sweep.mjs and javascript.mjs. Prints the CPU time in seconds, then a byte
 * count.
 *
 *   stopwatch library RECIPE SETTINGS SEED               generating the map
 *   stopwatch library RECIPE SETTINGS SEED FORMAT VIEW   writing it, and the file's size
 *   stopwatch round RECIPE SETTINGS SEED COUNT           the tiles of COUNT maps, from SEED on
 *   stopwatch process PROGRAM ARGUMENT...                the whole process, and its peak memory
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

/* A step is repeated until its total time reaches this, and its minimum time is reported. */
constexpr double MIN_TOTAL_SECONDS = 0.02;

/* The inputs of a timed step, and the byte count that it reports. */
typedef struct timed_job {
    const warren_recipe *recipe;
    unsigned seed;
    bench_write_job write_job;
    char **arguments;
    double byte_count;
} timed_job;

static double get_cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Returns the CPU seconds of generating one map. Each call uses the next seed, so that the
 * branch predictor cannot learn a small map. */
static double time_generation(timed_job *job) {
    double start = get_cpu_seconds();
    warren_map_free(bench_generate_map(job->recipe, job->seed++));
    return get_cpu_seconds() - start;
}

/* Returns the CPU seconds of writing the map once, and stores the output size in
 * `job->byte_count`. */
static double time_writing(timed_job *job) {
    double start = get_cpu_seconds();
    bench_run_writer(&job->write_job, 0);
    job->byte_count = (double)job->write_job.size;
    return get_cpu_seconds() - start;
}

/* Returns the CPU seconds of one run of `job->arguments`, and stores its peak memory in
 * `job->byte_count`. */
static double time_process(timed_job *job) {
    struct rusage usage = bench_run_process(job->arguments);
    job->byte_count = (double)usage.ru_maxrss * 1024;
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

/* Repeats `step` for MIN_TOTAL_SECONDS, then prints its minimum time and the byte count of
 * `job`. */
static void print_min_time(double (*step)(timed_job *), timed_job *job) {
    double min_seconds = INFINITY;
    for (double total_seconds = 0; total_seconds < MIN_TOTAL_SECONDS;) {
        double seconds = step(job);
        min_seconds = fmin(min_seconds, seconds);
        total_seconds += seconds;
    }
    printf("%g %.0f\n", min_seconds, job->byte_count);
}

/* Runs the `library` subcommand, whose operands are `arguments`. Times writing if `is_writing`
 * is true, and generation otherwise. */
static void time_library(char **arguments, bool is_writing) {
    warren_recipe *recipe = bench_compile_recipe(arguments[0], arguments[1]);
    timed_job job = {.recipe = recipe, .seed = (unsigned)strtoul(arguments[2], NULL, 10)};
    warren_map *map = is_writing ? bench_generate_map(recipe, job.seed) : NULL;
    if (is_writing) {
        warren_view view =
            strcmp(arguments[4], "player") == 0 ? WARREN_VIEW_PLAYER : WARREN_VIEW_GM;
        job.write_job =
            (bench_write_job){.map = map,
                              .format = arguments[3],
                              .options = {.view = view, .level = warren_map_level_count(map) > 1}};
    }
    print_min_time(is_writing ? time_writing : time_generation, &job);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

/* Runs the `round` subcommand, whose operands are `arguments`. */
static void time_round(char **arguments) {
    warren_recipe *recipe = bench_compile_recipe(arguments[0], arguments[1]);
    unsigned first_seed = (unsigned)strtoul(arguments[2], NULL, 10);
    unsigned map_count = (unsigned)strtoul(arguments[3], NULL, 10);
    /* A recipe compiles each theme when a seed first needs it. */
    constexpr unsigned WARM_UP_COUNT = 64;
    for (unsigned i = 0; i < WARM_UP_COUNT; i++) {
        bench_run_tile_generator(recipe, first_seed + map_count + i);
    }
    double start = get_cpu_seconds();
    for (unsigned i = 0; i < map_count; i++) {
        bench_run_tile_generator(recipe, first_seed + i);
    }
    printf("%g 0\n", get_cpu_seconds() - start);
    warren_recipe_free(recipe);
}

int main(int argument_count, char **arguments) {
    if ((argument_count == 5 || argument_count == 7) && strcmp(arguments[1], "library") == 0) {
        time_library(arguments + 2, argument_count == 7);
    } else if (argument_count == 6 && strcmp(arguments[1], "round") == 0) {
        time_round(arguments + 2);
    } else if (argument_count >= 3 && strcmp(arguments[1], "process") == 0) {
        print_min_time(time_process, &(timed_job){.arguments = arguments + 2});
    } else {
        fputs(
            "invalid arguments; run this program through bench/sweep.mjs or bench/javascript.mjs\n",
            stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
