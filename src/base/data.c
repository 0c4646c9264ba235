#include "base/data.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"

struct warren_data {
    wr_arena arena;
    const char *file_name;
    uint32_t line;
    warren_status status;
    /* Each open container, followed by the items added to it so far. */
    WR_ARRAY(wr_data_node) stack;
    size_t open_indices[WR_MAX_DATA_DEPTH]; /* The index in `stack` of each open container. */
    size_t depth;
};

warren_data *warren_data_create(const char *file_name, const warren_allocator *allocator) {
    wr_arena arena = wr_make_arena(allocator);
    warren_data *data = WR_NEW_ZEROED(&arena, warren_data, 1);
    const char *name = wr_copy_text(&arena, file_name, strlen(file_name));
    if (!data || !name) {
        wr_arena_free(&arena);
        return NULL;
    }
    data->arena = arena;
    data->file_name = name;
    return data;
}

void warren_data_free(warren_data *data) {
    if (data) {
        wr_arena_free(&data->arena);
    }
}

void warren_data_set_line(warren_data *data, uint32_t line) {
    data->line = line;
}

/* If `ok` is false, records `failure_status` unless an earlier failure is recorded. Returns whether
 * `data` has had no failure. */
[[nodiscard]] static bool record_check(warren_data *data, bool ok, warren_status failure_status) {
    if (!ok && data->status == WARREN_OK) {
        data->status = failure_status;
    }
    return data->status == WARREN_OK;
}

/* Appends `node`, with a copy of `key`, to the innermost open container. Returns false if this or
 * an earlier step failed. */
[[nodiscard]] static bool add_node(warren_data *data, const char *key, wr_data_node node) {
    node.line = data->line;
    node.key = key ? wr_copy_text(&data->arena, key, strlen(key)) : NULL;
    return record_check(data, !key || node.key, WARREN_ERROR_MEMORY) &&
           record_check(data, WR_PUSH(&data->arena, &data->stack, node), WARREN_ERROR_MEMORY);
}

bool warren_data_add_null(warren_data *data, const char *key) {
    return add_node(data, key, (wr_data_node){.type = WR_DATA_NULL});
}

bool warren_data_add_boolean(warren_data *data, const char *key, bool value) {
    return add_node(data, key, (wr_data_node){.type = WR_DATA_BOOLEAN, .boolean = value});
}

bool warren_data_add_number(warren_data *data, const char *key, double value) {
    return add_node(data, key, (wr_data_node){.type = WR_DATA_NUMBER, .number = value});
}

bool warren_data_add_text(warren_data *data, const char *key, const char *text, size_t length) {
    const char *copy = wr_copy_text(&data->arena, text, length);
    return record_check(data, copy, WARREN_ERROR_MEMORY) &&
           add_node(data, key, (wr_data_node){.type = WR_DATA_TEXT, .count = length, .text = copy});
}

bool warren_data_add_image(warren_data *data, const char *key, const uint8_t *pixels,
                           uint32_t width, uint32_t height) {
    wr_image image = {width, height,
                      wr_copy_items(&data->arena, pixels, height, (size_t)width * 4)};
    const wr_image *copy = wr_copy_items(&data->arena, &image, 1, sizeof image);
    return record_check(data, image.pixels && copy, WARREN_ERROR_MEMORY) &&
           add_node(data, key, (wr_data_node){.type = WR_DATA_IMAGE, .image = copy});
}

/* Adds an array or object that receives the following values. Returns false on any failure. */
[[nodiscard]] static bool open_container(warren_data *data, const char *key, wr_data_type type) {
    if (!record_check(data, data->depth < WR_MAX_DATA_DEPTH, WARREN_ERROR_LIMIT)) {
        return false;
    }
    data->open_indices[data->depth++] = data->stack.count;
    return add_node(data, key, (wr_data_node){.type = type});
}

bool warren_data_open_array(warren_data *data, const char *key) {
    return open_container(data, key, WR_DATA_ARRAY);
}

bool warren_data_open_object(warren_data *data, const char *key) {
    return open_container(data, key, WR_DATA_OBJECT);
}

bool warren_data_close(warren_data *data) {
    if (!record_check(data, data->depth > 0, WARREN_ERROR_USAGE)) {
        return false;
    }
    size_t start = data->open_indices[--data->depth];
    wr_data_node *container = &data->stack.items[start];
    container->count = data->stack.count - start - 1;
    container->items =
        wr_copy_items(&data->arena, container + 1, container->count, sizeof *container);
    data->stack.count = start + 1;
    return record_check(data, container->items, WARREN_ERROR_MEMORY);
}

void wr_data_report_failure(const warren_data *data, warren_error *error) {
    if (data->status == WARREN_ERROR_MEMORY) {
        wr_report_error(error, data->status, (wr_span){0}, "out of memory");
    } else if (data->status == WARREN_ERROR_LIMIT) {
        wr_report_error(error, data->status, (wr_span){0},
                        "values are nested more than %d deep; flatten the arrays and objects",
                        WR_MAX_DATA_DEPTH);
    } else {
        wr_report_error(
            error, WARREN_ERROR_USAGE, (wr_span){0},
            "the data must be exactly one root value; match each warren_data_open_array "
            "or warren_data_open_object with one warren_data_close");
    }
    wr_error_set_line(error, data->file_name, data->line);
}

const wr_data_node *wr_data_get_root(const warren_data *data, warren_error *error) {
    if (data->status == WARREN_OK && data->depth == 0 && data->stack.count == 1) {
        return data->stack.items;
    }
    wr_data_report_failure(data, error);
    return NULL;
}

bool wr_data_has_failed(const warren_data *data) {
    return data->status != WARREN_OK;
}

const warren_allocator *wr_data_get_allocator(const warren_data *data) {
    return &data->arena.allocator;
}

const char *wr_data_get_file_name(const warren_data *data) {
    return data->file_name;
}

const wr_data_node *wr_data_find_member(const wr_data_node *object, const char *key) {
    for (size_t i = 0; object && object->type == WR_DATA_OBJECT && i < object->count; i++) {
        if (object->items[i].key && strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}
