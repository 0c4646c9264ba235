/* Benchmarks writing a finished map in each data format. Generation is not timed. */
#include <stdio.h>

#include "bench.h"

/* Prints the row for `job`. `description` names its map. */
static void report_format(const char *description, bench_write_job job) {
    char label[100];
    snprintf(label, sizeof label, "%s as %s%s", description, job.format,
             job.options.view == WARREN_VIEW_PLAYER ? ", player's view" : "");
    bench_report_row(
        (bench_row){.label = label, .warren = {.run = bench_run_writer, .context = &job}});
}

/* Prints a row for each data format of the dungeon generated with `settings`. */
static void report_dungeon(const char *description, const char *settings) {
    static const char *const formats[] = {"text", "json", "md", "tmj", "tmx", "foundry"};
    warren_map *map = bench_generate_fixture("dungeon", settings);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        report_format(description, (bench_write_job){map, formats[i]});
    }
    report_format(description, (bench_write_job){map, "text", {.view = WARREN_VIEW_PLAYER}});
    warren_map_free(map);
}

int main(void) {
    warren_map *maze = bench_generate_fixture("maze", "size=5000x5000");
    report_format("Maze of 25 million cells", (bench_write_job){maze, "text"});
    warren_map_free(maze);
    report_dungeon("Bare dungeon, 80x50,", "size=80x50 theme=none");
    report_dungeon("Default dungeon", "");
    report_dungeon("Bare dungeon, 800x500,", "size=800x500 theme=none");
    return 0;
}
