/* Benchmarks villages: generation with rendering, and the whole command. Pixelopolis is not
 * packaged, so these rows have no peer. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#include <warren/scene.h>

/* A bench_function that generates a village from `recipe` and renders it to RGBA pixels. Exits
 * on failure. */
static void generate_and_render(void *recipe, unsigned iteration) {
    warren_map *map = bench_generate_map(recipe, iteration);
    uint32_t width = 0;
    uint32_t height = 0;
    bool ok = warren_scene_size(map, &width, &height, NULL);
    size_t size = (size_t)width * height * 4;
    uint8_t *pixels = ok ? malloc(size) : NULL;
    if (!pixels || !warren_scene_render(map, pixels, size, NULL)) {
        fputs("rendering the village failed\n", stderr);
        exit(EXIT_FAILURE);
    }
    free(pixels);
    warren_map_free(map);
}

/* Prints the row for a village of `side` x `side` units. */
static void report_size(int side) {
    char settings[32];
    char label[64];
    snprintf(settings, sizeof settings, "size=%dx%d", side, side);
    snprintf(label, sizeof label, "Village, %dx%d, to pixels", side, side);
    warren_recipe *recipe = bench_compile_recipe("village", settings);
    bench_report_row(
        (bench_row){.label = label, .warren = {.run = generate_and_render, .context = recipe}});
    warren_recipe_free(recipe);
}

int main(void) {
    static char command[] = "warren village --size 900x900 --seed $1 --format png";
    report_size(640);
    report_size(2000);
    bench_report_row((bench_row){.label = "Village, 900x900, to a PNG of 1800x950, whole process",
                                 .warren = {.run = bench_run_command, .context = command}});
    return 0;
}
