#include "bench.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <warren/io.h>

constexpr int MIN_ROUND_COUNT = 2;
constexpr int MAX_ROUND_COUNT = 15;
constexpr size_t MAX_SETTING_COUNT = 32;
/* A round repeats the call until it lasts this long, which exceeds the clock's resolution. */
constexpr double MIN_ROUND_SECONDS = 0.02;
/* After MIN_ROUND_COUNT rounds, no round starts once the row has taken this long. */
constexpr double ROW_TIMEOUT_SECONDS = 4;
/* A smaller peak memory is within the measurement noise and is not printed. */
constexpr double MIN_REPORTED_BYTES = 2e6;

[[noreturn]] static void exit_with_error(const warren_error *error) {
    char text[WARREN_ERROR_TEXT_SIZE];
    fputs(warren_error_format(error, text), stderr);
    exit(EXIT_FAILURE);
}

warren_recipe *bench_compile_recipe(const char *name_or_text, const char *settings) {
    char tokens[1024];
    snprintf(tokens, sizeof tokens, "%s", settings);
    warren_setting parsed_settings[MAX_SETTING_COUNT];
    warren_recipe_options options = {parsed_settings, 0, warren_io_loader(".")};
    for (char *name = strtok(tokens, "="); name && options.setting_count < MAX_SETTING_COUNT;
         name = strtok(NULL, "=")) {
        parsed_settings[options.setting_count++] = (warren_setting){name, strtok(NULL, " ")};
    }
    warren_error error;
    warren_recipe *recipe =
        strchr(name_or_text, '{')
            ? warren_recipe_compile(name_or_text, strlen(name_or_text), NULL, &options, &error)
            : warren_io_open_recipe(name_or_text, &options, &error);
    if (!recipe) {
        exit_with_error(&error);
    }
    return recipe;
}

warren_map *bench_generate_map(const warren_recipe *recipe, unsigned iteration) {
    char seed[16] = "";
    for (char *digit = seed; iteration > 0; iteration /= 10) {
        *digit++ = (char)('0' + iteration % 10);
    }
    warren_error error;
    warren_map *map = warren_generate(recipe, seed, &error);
    if (!map) {
        exit_with_error(&error);
    }
    return map;
}

warren_map *bench_generate_fixture(const char *name_or_text, const char *settings) {
    warren_recipe *recipe = bench_compile_recipe(name_or_text, settings);
    warren_map *map = bench_generate_map(recipe, 1);
    warren_recipe_free(recipe);
    return map;
}

void bench_run_generator(void *recipe, unsigned iteration) {
    warren_map_free(bench_generate_map(recipe, iteration));
}

void bench_run_tile_generator(void *recipe, unsigned iteration) {
    warren_map *map = bench_generate_map(recipe, iteration);
    const warren_level *level = warren_map_level_at(map, 0);
    warren_level_info info = warren_level_describe(level);
    uint8_t *tiles = malloc((size_t)info.columns * (size_t)info.rows);
    warren_error error;
    if (!tiles) {
        warren_error_set(&error, WARREN_ERROR_MEMORY, "out of memory");
    }
    if (!tiles || !warren_level_tiles(map, level, tiles, &error)) {
        exit_with_error(&error);
    }
    warren_map_free(map);
    free(tiles);
}

/* A sink callback that adds `size` to the size_t at `total`. */
static bool count_bytes(void *total, const void *, size_t size) {
    *(size_t *)total += size;
    return true;
}

void bench_run_writer(void *write_job, unsigned) {
    bench_write_job *job = write_job;
    warren_error error;
    job->size = 0;
    if (!warren_io_write(job->map, job->format, &job->options,
                         (warren_sink){count_bytes, &job->size}, &error)) {
        exit_with_error(&error);
    }
}

/* Waits for the process `child` and returns its resource usage. Exits if `child` is negative, as
 * from a failed fork, or if its exit status is not 0. */
static struct rusage wait_for_child(pid_t child) {
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fputs("a benchmarked process failed\n", stderr);
        exit(EXIT_FAILURE);
    }
    return usage;
}

struct rusage bench_run_process(char *const *arguments) {
    pid_t child = fork();
    if (child == 0) {
        int null_device = open("/dev/null", O_WRONLY);
        if (null_device >= 0 && dup2(null_device, STDOUT_FILENO) >= 0) {
            execv(arguments[0], arguments);
        }
        _exit(EXIT_FAILURE);
    }
    return wait_for_child(child);
}

void bench_run_command(void *command, unsigned iteration) {
    char script[1024];
    char seed[16];
    snprintf(script, sizeof script, "PATH='%s':$PATH; %s", WARREN_BUILD_DIR, (const char *)command);
    snprintf(seed, sizeof seed, "%u", iteration);
    bench_run_process((char *[]){"/bin/sh", "-c", script, "sh", seed, NULL});
}

void bench_run_peer(const char *command, double *results, size_t result_count) {
    char line[256];
    /* NOLINTNEXTLINE(bugprone-command-processor): the benchmark builds `command` from constants. */
    FILE *peer = popen(command, "r");
    if (!peer || !fgets(line, sizeof line, peer) || pclose(peer) != 0) {
        fprintf(stderr, "'%s' failed\n", command);
        exit(EXIT_FAILURE);
    }
    char *rest = line;
    for (size_t i = 0; i < result_count; i++) {
        results[i] = strtod(rest, &rest);
    }
}

/* Returns the CPU time used by this process and its terminated children. */
static double get_cpu_seconds(void) {
    struct timespec process_time;
    struct rusage children;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &process_time);
    getrusage(RUSAGE_CHILDREN, &children);
    return (double)(process_time.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)process_time.tv_nsec * 1e-9 +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1e-6;
}

static double get_wall_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double bench_measure_generation_ms(warren_recipe *recipe, unsigned round_count) {
    double min_ms = INFINITY;
    for (unsigned iteration = 1; iteration <= round_count; iteration++) {
        double start = get_cpu_seconds();
        bench_run_generator(recipe, iteration);
        min_ms = fmin(min_ms, 1000 * (get_cpu_seconds() - start));
    }
    return min_ms;
}

/* The state of the measurement of one candidate. */
typedef struct timing {
    bench_candidate candidate;
    double (*get_seconds)(void);
    unsigned calls_per_round;
    unsigned iteration; /* The argument of the next call. */
    double min_seconds; /* The minimum time per call so far. */
} timing;

/* Times one round and updates `measurement->min_seconds`. The first round doubles
 * `calls_per_round` until it lasts MIN_ROUND_SECONDS. Does nothing if the candidate has no
 * function. */
static void time_round(timing *measurement) {
    for (; measurement->candidate.run; measurement->calls_per_round *= 2) {
        double start = measurement->get_seconds();
        for (unsigned i = 0; i < measurement->calls_per_round; i++) {
            measurement->candidate.run(measurement->candidate.context, measurement->iteration++);
        }
        double seconds = measurement->get_seconds() - start;
        if (seconds >= MIN_ROUND_SECONDS || isfinite(measurement->min_seconds)) {
            measurement->min_seconds =
                fmin(measurement->min_seconds, seconds / measurement->calls_per_round);
            return;
        }
    }
}

/* Returns the peak resident set size of a forked process that runs `candidate` once, or that
 * runs nothing if it has no function. */
static double measure_peak_bytes(bench_candidate candidate) {
    malloc_trim(0);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        if (candidate.run) {
            candidate.run(candidate.context, 1);
        }
        _exit(EXIT_SUCCESS);
    }
    return (double)wait_for_child(child).ru_maxrss * 1024;
}

/* Prints the time in `measurement`, per unit of `row` if it has units, and the candidate's peak
 * memory. */
static void print_result(bench_row row, const timing *measurement) {
    static const char *const time_units[] = {"ns", "µs", "ms", "s"};
    double time = measurement->min_seconds * 1e9 / (row.unit_count > 0 ? row.unit_count : 1);
    size_t unit = 0;
    for (; time >= 999.5 && unit < 3; unit++) {
        time /= 1000;
    }
    printf("%.3g %s", time, time_units[unit]);
    if (row.unit_count > 0) {
        printf(" a %s", row.unit);
    }
    /* A forked call inherits this process's memory, which is subtracted; a command does not. */
    double bytes = measure_peak_bytes(measurement->candidate) -
                   (measurement->candidate.run == bench_run_command
                        ? 0
                        : measure_peak_bytes((bench_candidate){0}));
    if (bytes >= MIN_REPORTED_BYTES) {
        printf(", %.0f MB", bytes / 1e6);
    }
}

bool bench_is_selected(const char *label) {
    const char *filter = getenv("BENCH_ONLY");
    return !filter || strstr(label, filter);
}

void bench_report_row(bench_row row) {
    if (!bench_is_selected(row.label)) {
        return;
    }
    timing warren = {.candidate = row.warren,
                     .get_seconds = row.uses_wall_clock ? get_wall_seconds : get_cpu_seconds,
                     .calls_per_round = 1,
                     .iteration = 1,
                     .min_seconds = INFINITY};
    timing peer = warren;
    peer.candidate = row.peer;
    double start = get_cpu_seconds();
    for (int round = 0;
         round < MAX_ROUND_COUNT &&
         (round < MIN_ROUND_COUNT || get_cpu_seconds() - start < ROW_TIMEOUT_SECONDS);
         round++) {
        time_round(&warren);
        time_round(&peer);
    }
    printf("| %s | ", row.label);
    print_result(row, &warren);
    if (!row.peer.run) {
        puts(" | | | |");
        return;
    }
    printf(" | %s: ", row.peer.name);
    print_result(row, &peer);
    double ratio = peer.min_seconds / warren.min_seconds;
    printf(" | %.*fx | ", ratio < 1 ? 2 : 1, ratio);
    if (row.target_ratio > 0) {
        printf("%.2gx%s ", row.target_ratio, ratio < row.target_ratio ? ", missed" : "");
    }
    puts("|");
    fflush(stdout);
}
