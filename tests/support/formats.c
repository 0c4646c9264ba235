#include "support/formats.h"

#include <glob.h>

#include <warren/io.h>

test_buffer test_try_write(const warren_map *map, const char *format,
                           warren_write_options options) {
    options.picture = "picture";
    options.picture_size = strlen("picture");
    test_buffer buffer = {0};
    warren_sink sink = test_make_buffer_sink(&buffer);
    warren_error error;
    if (!warren_write(map, format, &options, sink, &error)) {
        assert_true(error.status == WARREN_ERROR_USAGE || error.status == WARREN_ERROR_LIMIT);
        sink.write(sink.user, error.message, strlen(error.message));
    }
    return buffer;
}

json_t *test_write_json(const warren_map *map, const char *format, warren_write_options options) {
    test_buffer buffer = test_try_write(map, format, options);
    json_error_t error;
    json_t *json = json_loadb(buffer.bytes, buffer.size, JSON_REJECT_DUPLICATES, &error);
    if (!json) {
        fail_msg("%s is not JSON: %s: %.200s", format, error.text, buffer.bytes);
    }
    free(buffer.bytes);
    return json;
}

warren_map *test_load_map(const char *text, warren_error *error) {
    return warren_io_open_map(test_create_file("saved.json", text), error);
}

warren_map *test_load_json_map(const json_t *saved, warren_error *error) {
    char *text = json_dumps(saved, JSON_COMPACT | JSON_ENCODE_ANY);
    warren_map *map = test_load_map(text, error);
    free(text);
    return map;
}

warren_map *test_round_trip_map(const warren_map *map, warren_view view) {
    char *saved = test_write_map(map, "json", &(warren_write_options){.view = view});
    warren_error error;
    warren_map *loaded = test_load_map(saved, &error);
    if (!loaded) {
        fail_msg("seed %s: %s", warren_map_seed(map), error.message);
    }
    char *resaved = test_write_map(loaded, "json", NULL);
    assert_true(strcmp(saved, resaved) == 0);
    free(saved);
    free(resaved);
    return loaded;
}

void test_for_each_released_map(void (*check)(const char *path)) {
    glob_t files;
    assert_int_equal(glob("tests/save/version-*/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check(files.gl_pathv[i]);
    }
    globfree(&files);
}

warren_map *test_generate_builtin(const char *name, long seed) {
    const char *table =
        test_create_file("sizes.csv", "name,value\nsrc/a.c,30\nsrc/<b>.c,12.5\nREADME,8\n");
    return test_compile_and_generate(name, seed, strcmp(name, "treemap") == 0 ? "data=%s" : "",
                                     table);
}

void test_assert_same_formats(const warren_map *first, warren_view first_view,
                              const warren_map *second, warren_view second_view, size_t level) {
    const warren_format *format = NULL;
    for (size_t i = 0; (format = warren_format_at(i)); i++) {
        test_buffer a = test_try_write(first, format->name,
                                       (warren_write_options){.view = first_view, .level = level});
        test_buffer b = test_try_write(second, format->name,
                                       (warren_write_options){.view = second_view, .level = level});
        if (a.size != b.size || memcmp(a.bytes, b.bytes, a.size) != 0) {
            fail_msg("%s differs, with seed %s", format->name, warren_map_seed(first));
        }
        free(a.bytes);
        free(b.bytes);
    }
}
