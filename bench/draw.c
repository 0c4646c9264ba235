/* Benchmarks rendering a finished map to an image. Generation is not timed. */
#include <stdio.h>

#include "bench.h"

int main(void) {
    static const struct {
        const char *description, *recipe, *settings, *format;
    } rows[] = {
        {"bare dungeon, 80x50,", "dungeon", "theme=none", "svg"},
        {"bare dungeon, 80x50,", "dungeon", "theme=none", "png"},
        {"bare dungeon, 80x50,", "dungeon", "theme=none", "pdf"},
        {"bare dungeon, 250x160,", "dungeon", "theme=none size=250x160", "svg"},
        {"bare dungeon, 800x500,", "dungeon", "theme=none size=800x500", "png"},
        {"default dungeon", "dungeon", "", "svg"},
        {"default dungeon", "dungeon", "", "png"},
        {"default dungeon", "dungeon", "", "pdf"},
        {"maze, 2000x2000,", "maze", "size=2000x2000", "png"},
        {"town, 1200x1000,", "town", "size=1200x1000", "png"},
        {"town, 1200x1000,", "town", "size=1200x1000", "pdf"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char label[80];
        snprintf(label, sizeof label, "Draw a %s as %s", rows[i].description, rows[i].format);
        warren_map *map = bench_generate_fixture(rows[i].recipe, rows[i].settings);
        bench_write_job write_job = {.map = map, .format = rows[i].format};
        bench_report_row((bench_row){.label = label,
                                     .warren = {.run = bench_run_writer, .context = &write_job}});
        warren_map_free(map);
    }
    return 0;
}
