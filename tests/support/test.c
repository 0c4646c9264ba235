#include "support/test.h"

#include <limits.h>
#include <unistd.h>

#include <warren/io.h>

constexpr size_t MAX_SETTING_COUNT = 32;
constexpr size_t MAX_FILE_COUNT = 1024;

static void fail_with_error(const warren_error *error, const char *recipe, const char *settings) {
    char text[WARREN_ERROR_TEXT_SIZE];
    fail_msg("%.200s %s\n%s", recipe, settings, warren_error_format(error, text));
}

/* As test_compile_recipe, but if `error` is not NULL a failure is stored there and returns NULL. */
static warren_recipe *compile_with_settings(const char *recipe, const char *format,
                                            va_list arguments, warren_error *error) {
    char text[4096];
    char tokens[sizeof text];
    vsnprintf(text, sizeof text, format, arguments);
    memcpy(tokens, text, sizeof text);

    warren_setting settings[MAX_SETTING_COUNT];
    warren_recipe_options options = {settings};
    char *rest = NULL;
    for (char *token = strtok_r(tokens, " ", &rest); token; token = strtok_r(NULL, " ", &rest)) {
        size_t name_length = strcspn(token, "=");
        assert_true(token[name_length] == '=' && options.setting_count < MAX_SETTING_COUNT);
        token[name_length] = '\0';
        settings[options.setting_count++] = (warren_setting){token, token + name_length + 1};
    }
    warren_error local_error;
    warren_recipe *compiled = NULL;
    if (strpbrk(recipe, "{} ")) {
        options.loader = warren_io_loader("/");
        compiled =
            warren_recipe_compile(recipe, strlen(recipe), "test.css", &options, &local_error);
    } else {
        compiled = warren_io_open_recipe(recipe, &options, &local_error);
    }
    if (error) {
        *error = local_error;
    } else if (!compiled) {
        fail_with_error(&local_error, recipe, text);
    }
    return compiled;
}

warren_recipe *test_compile_recipe(const char *recipe, const char *settings, ...) {
    va_list arguments;
    va_start(arguments, settings);
    warren_recipe *compiled = compile_with_settings(recipe, settings, arguments, NULL);
    va_end(arguments);
    return compiled;
}

warren_map *test_generate_map(const warren_recipe *recipe, long seed) {
    char text[32];
    snprintf(text, sizeof text, "%ld", seed);
    warren_error error;
    warren_map *map = warren_generate(recipe, text, &error);
    if (!map) {
        const warren_variable *variable = NULL;
        for (size_t i = 0; (variable = warren_recipe_variable_at(recipe, i)); i++) {
            if (variable->value != variable->initial) {
                print_error("--%s %s\n", variable->name, variable->value);
            }
        }
        fail_with_error(&error, "--seed", text);
    }
    return map;
}

warren_map *test_compile_and_generate(const char *recipe, long seed, const char *settings, ...) {
    va_list arguments;
    va_start(arguments, settings);
    warren_recipe *compiled = compile_with_settings(recipe, settings, arguments, NULL);
    va_end(arguments);
    warren_map *map = test_generate_map(compiled, seed);
    warren_recipe_free(compiled);
    return map;
}

warren_error test_expect_error(const char *recipe, const char *settings, ...) {
    warren_error error;
    va_list arguments;
    va_start(arguments, settings);
    warren_recipe *compiled = compile_with_settings(recipe, settings, arguments, &error);
    va_end(arguments);
    warren_map_free(compiled ? warren_generate(compiled, "1", &error) : NULL);
    warren_recipe_free(compiled);
    if (error.status == WARREN_OK) {
        fail_msg("no error from %.200s %s", recipe, settings);
    }
    return error;
}

const char *test_get_splitter_name(size_t index) {
    const warren_display *display = NULL;
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        if (display->is_splitter && index-- == 0) {
            return display->name;
        }
    }
    return NULL;
}

const char *test_get_cyclic_splitter_name(size_t index) {
    size_t count = 1;
    while (test_get_splitter_name(count)) {
        count++;
    }
    return test_get_splitter_name(index % count);
}

double test_get_stat(const warren_map *map, const char *name) {
    double value = 0;
    assert_true(warren_map_stat(map, name, &value, NULL));
    return value;
}

long test_scale_iterations(long count) {
    const char *multiplier = getenv("WARREN_EFFORT");
    return multiplier ? count * strtol(multiplier, NULL, 10) : count;
}

static bool append_bytes(void *user, const void *bytes, size_t size) {
    test_buffer *buffer = user;
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size) + 1;
        char *grown = realloc(buffer->bytes, buffer->capacity);
        if (!grown) {
            return false;
        }
        buffer->bytes = grown;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return true;
}

warren_sink test_make_buffer_sink(test_buffer *buffer) {
    return (warren_sink){append_bytes, buffer};
}

static bool reject_bytes(void *user, const void *, size_t) {
    ++*(int *)user;
    return false;
}

warren_sink test_make_failing_sink(int *call_count) {
    return (warren_sink){reject_bytes, call_count};
}

char *test_write_map(const warren_map *map, const char *format,
                     const warren_write_options *options) {
    test_buffer buffer = {0};
    warren_error error;
    if (!append_bytes(&buffer, "", 0) ||
        !warren_write(map, format, options, test_make_buffer_sink(&buffer), &error)) {
        fail_with_error(&error, "--format", format);
    }
    return buffer.bytes;
}

static char temporary_directory[] = "/tmp/warren-test-XXXXXX";
static char *file_paths[MAX_FILE_COUNT];

static void remove_files(void) {
    for (size_t i = 0; i < MAX_FILE_COUNT && file_paths[i]; i++) {
        remove(file_paths[i]);
        free(file_paths[i]);
    }
    rmdir(temporary_directory);
}

const char *test_create_file(const char *name, const char *text) {
    if (!file_paths[0]) {
        assert_non_null(mkdtemp(temporary_directory));
        atexit(remove_files);
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", temporary_directory, name);
    size_t slot = 0;
    while (file_paths[slot] && strcmp(file_paths[slot], path) != 0) {
        assert_true(++slot < MAX_FILE_COUNT);
    }
    file_paths[slot] = file_paths[slot] ? file_paths[slot] : strdup(path);
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return file_paths[slot];
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("'%s' is not in:\n%.2000s\n", part, text ? text : "NULL");
        _fail(file, line);
    }
}
