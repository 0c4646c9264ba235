/* Benchmarks towns and interiors. No peer can be run, so the rows show the time per building as the
 * town grows. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <warren/building.h>
#include <warren/town.h>

#include "bench.h"

/* Returns the number of buildings in the town that `recipe` generates for iteration 0. */
static double count_buildings(const warren_recipe *recipe) {
    warren_map *map = bench_generate_map(recipe, 0);
    warren_town_part part;
    double count = 0;
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        count += part.kind == WARREN_TOWN_BUILDING;
    }
    warren_map_free(map);
    return count;
}

/* A bench_function that generates the town of `recipe` whose buildings count_buildings counts. */
static void generate_counted_town(void *recipe, [[maybe_unused]] unsigned iteration) {
    bench_run_generator(recipe, 0);
}

static void report_town(const char *label, const char *settings) {
    warren_recipe *recipe = bench_compile_recipe("town", settings);
    bench_report_row((bench_row){.label = label,
                                 .unit_count = count_buildings(recipe),
                                 .unit = "building",
                                 .warren = {.run = generate_counted_town, .context = recipe}});
    warren_recipe_free(recipe);
}

/* A point of interest of the default town, and the recipe of its interior. */
typedef struct interior {
    warren_map *town;
    const warren_recipe *recipe;
    char selector[16];
} interior;

/* A bench_function that generates the `interior` that `context` points to. Exits on failure. */
static void enter_building(void *context, [[maybe_unused]] unsigned iteration) {
    const interior *job = context;
    warren_error error;
    warren_map *map = warren_town_enter(job->town, job->selector, job->recipe, &error);
    if (!map) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    warren_map_free(map);
}

/* Returns the least CPU time of a few generations of `job`. */
static clock_t measure_interior(interior *job) {
    constexpr unsigned ROUND_COUNT = 5;
    clock_t best = 0;
    for (unsigned round = 0; round < ROUND_COUNT; round++) {
        clock_t start = clock();
        enter_building(job, round);
        clock_t elapsed = clock() - start;
        best = round == 0 || elapsed < best ? elapsed : best;
    }
    return best;
}

/* Reports the slowest interior among the points of interest of a dozen default towns. */
static void report_slowest_interior(void) {
    constexpr unsigned TOWN_COUNT = 12;
    const char *label = "Slowest interior of 12 towns";
    if (!bench_is_selected(label)) {
        return;
    }
    warren_recipe *town_recipe = bench_compile_recipe("town", "");
    warren_recipe *building_recipe = bench_compile_recipe("building", "");
    warren_map *towns[TOWN_COUNT];
    interior slowest = {};
    clock_t max_time = -1;
    for (unsigned i = 0; i < TOWN_COUNT; i++) {
        towns[i] = bench_generate_map(town_recipe, i);
        warren_town_poi poi;
        for (size_t index = 0; warren_town_poi_at(towns[i], index, &poi); index++) {
            interior job = {towns[i], building_recipe};
            (void)snprintf(job.selector, sizeof job.selector, "%u", (unsigned)poi.number);
            clock_t time = measure_interior(&job);
            slowest = time > max_time ? job : slowest;
            max_time = time > max_time ? time : max_time;
        }
    }
    bench_report_row(
        (bench_row){.label = label, .warren = {.run = enter_building, .context = &slowest}});
    for (unsigned i = 0; i < TOWN_COUNT; i++) {
        warren_map_free(towns[i]);
    }
    warren_recipe_free(building_recipe);
    warren_recipe_free(town_recipe);
}

int main(void) {
    report_town("Hamlet of 60 people", "population=60");
    report_town("Village of 400 people", "population=400");
    report_town("Town of 3,000 people", "population=3000");
    report_town("Town, default size", "");
    report_town("Town, default size, inland", "coast=no");
    report_town("Town, default size, on a coast", "coast=yes");
    report_town("Town, 10 times the area", "size=3800x3160");
    report_town("Town of 100,000 buildings", "size=6300x5250");
    report_town("Town, 100 times the area", "size=12000x10000");
    report_slowest_interior();
    bench_report_row((bench_row){
        .label = "Town to SVG, whole process",
        .warren = {.run = bench_run_command, .context = "warren town --seed $1 --format svg"}});
    return 0;
}
