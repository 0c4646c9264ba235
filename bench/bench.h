/* The benchmark harness. Every other C file in this directory is a separate program. Warren and
 * its peer (another implementation of the same job) run alternately in one process, for the same
 * number of rounds, and the minimum time of each is reported: CPU time, or elapsed time where
 * threads are used. Both times include allocation and deallocation. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <sys/resource.h>

#include <warren/warren.h>

/* Runs the measured code once. `iteration` differs between calls and serves as the seed. */
typedef void bench_function(void *context, unsigned iteration);

/* One of the two implementations that a row compares. */
typedef struct bench_candidate {
    const char *name; /* Printed for the peer only, such as "libtcod". */
    bench_function *run;
    void *context;
} bench_candidate;

/* The description of one row of the results table. */
typedef struct bench_row {
    const char *label;
    double unit_count; /* Units produced per call, or 0 to report the time per call. */
    const char *unit;  /* The name of a unit, such as "cell". */
    bench_candidate warren;
    bench_candidate peer; /* If `peer.run` is NULL, the row has no ratio. */
    double target_ratio;  /* The target for peer time / Warren time, or 0 for none. */
    bool uses_wall_clock; /* Measures elapsed time, for a candidate with several threads. */
} bench_row;

/* Times both candidates of `row` and prints one line of a Markdown table, including the peak
 * memory of one call of each. Does nothing if the row is not selected (see bench_is_selected). */
void bench_report_row(bench_row row);

/* Returns true if the environment variable BENCH_ONLY is unset or is a substring of `label`. */
bool bench_is_selected(const char *label);

/* Generates `round_count` maps from `recipe` and returns the minimum CPU time in milliseconds. */
double bench_measure_generation_ms(warren_recipe *recipe, unsigned round_count);

/* Runs the shell `command` and parses the first `result_count` numbers of its output into
 * `results`. Such a peer times itself, which excludes its start-up and warm-up. Exits on
 * failure. */
void bench_run_peer(const char *command, double *results, size_t result_count);

/* Compiles `name_or_text`, which is a recipe's name or source, with `settings` in the form
 * "name=value name=value". Prints the error and exits on failure. */
warren_recipe *bench_compile_recipe(const char *name_or_text, const char *settings);

/* Generates the map of `recipe` whose seed is the decimal digits of `iteration` in reverse
 * order. Prints the error and exits on failure. */
warren_map *bench_generate_map(const warren_recipe *recipe, unsigned iteration);

/* Compiles a recipe as bench_compile_recipe does and returns its map for seed 1. */
warren_map *bench_generate_fixture(const char *name_or_text, const char *settings);

/* A bench_function that generates a map from `recipe` and frees it. */
void bench_run_generator(void *recipe, unsigned iteration);

/* As bench_run_generator, but also copies the tiles of the first level into a new array with a
 * byte for each, which is the output of libtcod and rot.js. Exits on failure. */
void bench_run_tile_generator(void *recipe, unsigned iteration);

/* The context of bench_run_writer. */
typedef struct bench_write_job {
    const warren_map *map;
    const char *format;
    warren_write_options options;
    size_t size; /* The size of the last output, in bytes. */
} bench_write_job;

/* A bench_function that writes the map of `write_job`, a bench_write_job, and discards the
 * output. Exits on failure. */
void bench_run_writer(void *write_job, unsigned iteration);

/* Runs the program `arguments[0]` with its standard output discarded, and returns its resource
 * usage. `arguments` is NULL-terminated. Exits if the program fails. */
struct rusage bench_run_process(char *const *arguments);

/* A bench_function that runs the shell `command` with `iteration` as $1 and discards its output.
 * The build directory is first on PATH, so `warren` is the command under test. */
void bench_run_command(void *command, unsigned iteration);

#endif
