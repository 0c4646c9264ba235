#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t MAX_BLOCK_SIZE = 2 << 20;
constexpr size_t MAX_OUTPUT_SIZE = 1 << 20;

/* An allocator callback that fails if `new_size` exceeds MAX_BLOCK_SIZE. */
static void *resize_block(void *, void *memory, size_t, size_t new_size) {
    if (new_size == 0) {
        free(memory);
        return NULL;
    }
    return new_size > MAX_BLOCK_SIZE ? NULL : realloc(memory, new_size);
}

/* Large allocations fail, so that the time is spent on many inputs rather than one huge map. */
static const warren_allocator allocator = {resize_block, NULL};

[[noreturn]] static void abort_with_error(const char *reason, const warren_error *error) {
    char text[WARREN_ERROR_TEXT_SIZE];
    fprintf(stderr, "%s: %s", reason, warren_error_format(error, text));
    abort();
}

void fuzz_check_error(const warren_error *error) {
    char text[WARREN_ERROR_TEXT_SIZE];
    if (error->status == WARREN_OK || !error->message[0] || !warren_error_format(error, text)[0]) {
        abort_with_error("a call failed without setting error.status and error.message", error);
    }
}

typedef struct output_buffer {
    char bytes[MAX_OUTPUT_SIZE];
    size_t size;
} output_buffer;

/* A sink callback that appends `bytes` to the output_buffer `user`. Returns false if they do not
 * fit. */
static bool append_to_buffer(void *user, const void *bytes, size_t size) {
    output_buffer *buffer = user;
    if (size > MAX_OUTPUT_SIZE - buffer->size) {
        return false;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

/* A sink callback that adds `size` to the size_t at `user`. Returns false once the total reaches
 * MAX_OUTPUT_SIZE. */
static bool count_bytes(void *user, const void *, size_t size) {
    return (*(size_t *)user += size) < MAX_OUTPUT_SIZE;
}

/* Paints `map` on a small raster, which for a scene also renders its image. */
static void paint_map(const warren_map *map) {
    enum { WIDTH = 61, HEIGHT = 47 };
    uint32_t words[WIDTH * HEIGHT];
    warren_error failure;
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_PIXELS, NULL, &failure);
    if (!drawing) {
        fuzz_check_error(&failure);
        return;
    }
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    warren_raster raster = {words, WIDTH, HEIGHT, {0, 0, sheet->width / 2, sheet->height / 2}};
    if (!warren_drawing_paint(drawing, &raster, NULL, &failure)) {
        fuzz_check_error(&failure);
    }
    warren_drawing_free(drawing);
}

void fuzz_write_map(warren_map *map, size_t selector, const warren_error *error) {
    if (!map) {
        fuzz_check_error(error);
        return;
    }
    warren_write_options options = {.style = warren_style_at(selector / 6 % 4)->name,
                                    .view = selector / 3 % 2 ? WARREN_VIEW_PLAYER : WARREN_VIEW_GM,
                                    .level = warren_map_level_count(map),
                                    .picture = "png",
                                    .picture_size = 3};
    for (size_t i = 0; warren_format_at(i); i++) {
        size_t size = 0;
        warren_error failure;
        if (i % 3 == selector % 3 && !warren_write(map, warren_format_at(i)->name, &options,
                                                   (warren_sink){count_bytes, &size}, &failure)) {
            fuzz_check_error(&failure);
        }
    }
    if (selector % 4 == 0 || warren_map_get_kind(map) == WARREN_MAP_SCENE) {
        paint_map(map);
    }
    warren_map_free(map);
}

warren_data *fuzz_decode_json(const void *bytes, size_t size, warren_error *error) {
    warren_data *data = warren_data_create("input.json", NULL);
    if (!warren_data_decode(data, WARREN_FILE_JSON, bytes, size, (warren_inflater){}, error)) {
        warren_data_free(data);
        return NULL;
    }
    return data;
}

warren_map *fuzz_load_map(const void *bytes, size_t size, warren_error *error) {
    warren_data *data = fuzz_decode_json(bytes, size, error);
    warren_map *map = data ? warren_map_open(data, &allocator, error) : NULL;
    warren_data_free(data);
    return map;
}

/* Returns true if the non-wall tiles among the `count` `tiles`, in rows of `columns`, form at
 * most one connected component. The flood fill overwrites `tiles` with walls. */
static bool is_connected(uint8_t *tiles, size_t columns, size_t count) {
    size_t *stack = malloc((4 * count + 1) * sizeof *stack);
    size_t depth = 0;
    size_t component_count = 0;
    for (size_t start = 0; stack && start < count; start++) {
        component_count += tiles[start] != WARREN_TILE_WALL;
        for (stack[depth++] = start; depth > 0;) {
            size_t index = stack[--depth];
            if (index < count && tiles[index] != WARREN_TILE_WALL) {
                tiles[index] = WARREN_TILE_WALL;
                stack[depth++] = index % columns > 0 ? index - 1 : index;
                stack[depth++] = (index + 1) % columns > 0 ? index + 1 : index;
                stack[depth++] = index - columns;
                stack[depth++] = index + columns;
            }
        }
    }
    free(stack);
    return component_count <= 1;
}

/* Aborts if a level of `map` is disconnected. Levels of MAX_OUTPUT_SIZE tiles or more are
 * skipped. */
static void check_levels(const warren_map *map) {
    const warren_level *level = NULL;
    for (size_t i = 0; (level = warren_map_level_at(map, i)); i++) {
        warren_level_info info = warren_level_describe(level);
        size_t count = (size_t)info.columns * (size_t)info.rows;
        uint8_t *tiles = count < MAX_OUTPUT_SIZE ? malloc(count) : NULL;
        if (tiles && warren_level_tiles(map, level, tiles, NULL) &&
            !is_connected(tiles, (size_t)info.columns, count)) {
            abort_with_error("a level is not connected", &(warren_error){0});
        }
        free(tiles);
    }
}

void fuzz_check_map(warren_map *map, size_t selector, const warren_error *error) {
    static output_buffer saved;
    warren_error failure = *error;
    saved.size = 0;
    if (map && !warren_map_world_part(map)) { /* A window on a world need not be connected. */
        check_levels(map);
    }
    if (map && selector % 4 == 0 &&
        warren_write(map, "json", NULL, (warren_sink){append_to_buffer, &saved}, NULL)) {
        warren_map *loaded = fuzz_load_map(saved.bytes, saved.size, &failure);
        if (!loaded && failure.status != WARREN_ERROR_MEMORY) {
            abort_with_error("a saved map failed to load", &failure);
        }
        warren_map_free(loaded);
    }
    fuzz_write_map(map, selector, &failure);
}

/* Generates a map from `recipe`, frees `recipe`, and calls fuzz_check_map. If `recipe` is NULL,
 * checks `error` instead. */
static void check_recipe(warren_recipe *recipe, size_t selector, warren_error *error) {
    warren_map *map = recipe ? warren_generate(recipe, selector % 2 ? "a" : "b", error) : NULL;
    warren_recipe_free(recipe);
    fuzz_check_map(map, selector, error);
}

void fuzz_run_recipe(const char *text, size_t length, size_t selector) {
    warren_recipe_options options = {.allocator = allocator};
    warren_error error;
    warren_recipe *recipe = warren_recipe_compile(text, length, "input.css", &options, &error);
    check_recipe(recipe, selector, &error);
}

typedef struct file_contents {
    const char *bytes;
    size_t size;
} file_contents;

/* A loader callback that parses the file_contents `user` as the kind of file in `request`. */
static bool load_file(void *user, const warren_file_request *request, warren_data *data,
                      warren_error *error) {
    const file_contents *file = user;
    return warren_data_decode(data, request->kind, file->bytes, file->size, (warren_inflater){},
                              error);
}

void fuzz_run_with_file(const char *recipe, const char *variable, const char *split,
                        const uint8_t *bytes, size_t size) {
    file_contents file = {(const char *)bytes, size};
    const warren_setting settings[] = {{variable, "input"}, {"split", split}, {"theme", "none"}};
    /* With a sketch the dungeon would compile every theme, which leaves no time for the input. */
    size_t setting_count = strcmp(recipe, "dungeon") == 0 ? 3 : 2;
    warren_recipe_options options = {
        settings, setting_count, {load_file, &file}, .allocator = allocator};
    warren_error error;
    warren_recipe *compiled = warren_recipe_builtin(recipe, &options, &error);
    check_recipe(compiled, size / 8, &error);
}
