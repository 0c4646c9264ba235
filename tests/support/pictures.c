#include "support/pictures.h"

#include <warren/book.h>
#include <warren/io.h>

#include "support/allocator.h"

/* A runner that passes its tasks to `inner`, and checks what they leave unchanged. */
typedef struct checking_runner {
    warren_task_runner inner;
    test_allocation_tracker tracker;
    test_buffer output;
    size_t run_count;
} checking_runner;

static void run_and_check(void *user, warren_task *task, void *argument, size_t count) {
    checking_runner *runner = user;
    size_t request_count = runner->tracker.requests, output_size = runner->output.size;
    runner->inner.run(runner->inner.user, task, argument, count);
    assert_int_equal(runner->tracker.requests, request_count);
    assert_int_equal(runner->output.size, output_size);
    runner->run_count++;
}

/* Writes `map` in `format`, or a book of several copies of it if `format` is NULL. */
static void write_picture(const warren_map *map, const char *format,
                          const warren_write_options *options, test_buffer *output) {
    const warren_map *maps[20];
    for (size_t i = 0; i < WR_COUNT_OF(maps); i++) {
        maps[i] = map;
    }
    warren_sink sink = test_make_buffer_sink(output);
    warren_error error;
    if (!(format ? warren_io_write(map, format, options, sink, &error)
                 : warren_io_write_book(&(warren_book){maps, WR_COUNT_OF(maps), 1}, options, sink,
                                        &error))) {
        fail_msg("%s", error.message);
    }
}

void test_check_pictures_with_runner(warren_task_runner runner) {
    static const struct {
        const char *recipe;
        warren_setting settings[2];
        const char *format;
        warren_write_options options;
    } cases[] = {
        {"dungeon", {{"size", "30x24"}, {"title", "東京 Crypt 🐉"}}, "png"},
        {"dungeon", {{"size", "24x16"}}, "uvtt", {.scale = 40}},
        {"dungeon", {{"size", "30x24"}}, "png", {.style = "plotter"}},
        {"dungeon", {{"size", "30x24"}, {"levels", "3"}}, "pdf"},
        {"undercity", {{"size", "12x10"}}, "pdf", {.battle_map = true}},
        {"maze", {{"size", "250x250"}}, "png"},
        {"maze", {{"size", "20x20"}, {"lattice", "hex"}}, "png"},
        {"maze", {{"size", "6x6"}, {"title", "東京 🐉"}}, NULL},
        {"town", {{"size", "300x300"}}, "png", {.scale = 2}},
        {"building", {}, "png"},
        {"partition", {{"split", "voronoi"}}, "png"},
        {"treemap", {{"data", "examples/pantry.csv"}}, "png"},
        {"village", {{"size", "200x200"}}, "png", {.scale = 3}},
    };
    for (size_t i = 0; i < WR_COUNT_OF(cases); i++) {
        checking_runner checker = {runner};
        const warren_setting *settings = cases[i].settings;
        warren_recipe_options recipe_options = {
            settings, (size_t)(settings[0].name != NULL) + (settings[1].name != NULL),
            warren_io_loader("."), .allocator = test_make_tracking_allocator(&checker.tracker)};
        warren_recipe *recipe = warren_recipe_builtin(cases[i].recipe, &recipe_options, NULL);
        assert_non_null(recipe);
        warren_map *map = test_generate_map(recipe, 1);
        warren_write_options options = cases[i].options;
        test_buffer expected = {};
        options.task_runner = (warren_task_runner){run_and_check, &checker, runner.worker_count};
        write_picture(map, cases[i].format, &options, &checker.output);
        write_picture(map, cases[i].format, &cases[i].options, &expected);
        assert_true(checker.run_count > 0);
        assert_int_equal(checker.output.size, expected.size);
        assert_true(memcmp(checker.output.bytes, expected.bytes, expected.size) == 0);
        free(expected.bytes);
        free(checker.output.bytes);
        warren_map_free(map);
        warren_recipe_free(recipe);
    }
}
