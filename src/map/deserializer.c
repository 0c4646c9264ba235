#include "map/deserializer.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/math.h"
#include "base/number.h"
#include "base/text.h"

constexpr size_t PATH_SIZE = 200;

static bool is_container(const wr_data_node *node) {
    return node->type == WR_DATA_ARRAY || node->type == WR_DATA_OBJECT;
}

/* Appends `.key` to `path`, or `[index]` if `key` is NULL, truncating at PATH_SIZE. */
static void append_path_segment(char path[PATH_SIZE], const char *key, size_t index) {
    size_t length = strlen(path);
    if (key) {
        snprintf(path + length, PATH_SIZE - length, "%s%s", length > 0 ? "." : "", key);
    } else {
        snprintf(path + length, PATH_SIZE - length, "[%zu]", index);
    }
}

/* Appends to `path` the path from `root` to `target`, found by depth-first search. Nodes have no
 * parent pointers, so that only a failure pays for a path. */
static void format_node_path(const wr_data_node *root, const wr_data_node *target,
                             char path[PATH_SIZE]) {
    const wr_data_node *ancestors[WR_MAX_DATA_DEPTH + 1] = {root};
    size_t depth = 0;
    while (ancestors[depth] != target) {
        if (is_container(ancestors[depth]) && ancestors[depth]->count > 0) {
            ancestors[depth + 1] = ancestors[depth]->items;
            depth++;
            continue;
        }
        while (depth > 0 &&
               ++ancestors[depth] == ancestors[depth - 1]->items + ancestors[depth - 1]->count) {
            depth--;
        }
        if (depth == 0) {
            return;
        }
    }
    for (size_t i = 1; i <= depth; i++) {
        append_path_segment(path, ancestors[i]->key,
                            (size_t)(ancestors[i] - ancestors[i - 1]->items));
    }
}

bool wr_check_member(wr_deserializer *reader, bool ok, const wr_data_node *parent, const char *key,
                     const char *format, ...) {
    if (ok || reader->failed) {
        return !reader->failed;
    }
    char path[PATH_SIZE] = "";
    format_node_path(reader->root, parent, path);
    if (key) {
        append_path_segment(path, key, 0);
    }
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reader->failed = true;
    return wr_fail_in_file(reader->error, reader->file, parent->line, "%s %s",
                           *path ? path : "the saved map", message);
}

bool wr_has_member(const wr_data_node *parent, const char *key) {
    const wr_data_node *node = key ? wr_data_find_member(parent, key) : parent;
    return node && node->type != WR_DATA_NULL;
}

void *wr_deserializer_allocate(wr_deserializer *reader, size_t count, size_t size) {
    void *items = reader->failed ? NULL : wr_allocate_zeroed(reader->arena, count, size);
    reader->failed = !items;
    return items;
}

/* Returns the node if it has `type`. Otherwise fails `reader` and returns an empty node. */
static const wr_data_node *read_typed_node(wr_deserializer *reader, const wr_data_node *parent,
                                           const char *key, wr_data_type type) {
    static const char *const names[] = {
        [WR_DATA_BOOLEAN] = "true or false", [WR_DATA_NUMBER] = "a number",
        [WR_DATA_TEXT] = "a string",         [WR_DATA_ARRAY] = "an array",
        [WR_DATA_OBJECT] = "an object",
    };
    static const wr_data_node empty = {.type = WR_DATA_NULL};
    const wr_data_node *node = key ? wr_data_find_member(parent, key) : parent;
    if (node && node->type == type && !reader->failed) {
        return node;
    }
    wr_check_member(reader, !key || parent->type == WR_DATA_OBJECT, parent, NULL,
                    "must be an object");
    wr_check_member(reader, node, parent, key, "is missing");
    wr_check_member(reader, false, parent, key, "must be %s", names[type]);
    return &empty;
}

const wr_data_node *wr_read_object(wr_deserializer *reader, const wr_data_node *parent,
                                   const char *key) {
    return read_typed_node(reader, parent, key, WR_DATA_OBJECT);
}

const wr_data_node *wr_read_array(wr_deserializer *reader, const wr_data_node *parent,
                                  const char *key, size_t min_count, size_t max_count) {
    static const wr_data_node empty = {.type = WR_DATA_ARRAY};
    if (min_count == 0 && key && !wr_has_member(parent, key)) {
        return &empty;
    }
    const wr_data_node *array = read_typed_node(reader, parent, key, WR_DATA_ARRAY);
    size_t count = array->count;
    if (count >= min_count && count <= max_count) {
        return reader->failed ? &empty : array;
    }
    wr_check_member(reader, false, parent, key, "has %zu item%s, and must have %s%zu", count,
                    count == 1 ? "" : "s",
                    min_count == max_count ? ""
                    : count < min_count    ? "at least "
                                           : "at most ",
                    count < min_count ? min_count : max_count);
    return &empty;
}

bool wr_read_boolean(wr_deserializer *reader, const wr_data_node *parent, const char *key) {
    if (key && !wr_has_member(parent, key)) {
        return false;
    }
    const wr_data_node *node = read_typed_node(reader, parent, key, WR_DATA_BOOLEAN);
    return !reader->failed && node->boolean;
}

double wr_read_number(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                      double min, double max) {
    const wr_data_node *node = read_typed_node(reader, parent, key, WR_DATA_NUMBER);
    if (reader->failed) {
        return min;
    }
    if (node->number >= min && node->number <= max) {
        return node->number;
    }
    wr_check_member(reader, false, parent, key, "is %s, and must be from %s to %s",
                    wr_format_number(node->number).text, wr_format_number(min).text,
                    wr_format_number(max).text);
    return min;
}

int64_t wr_read_integer(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                        int64_t min, int64_t max) {
    /* Past 2^53 a JSON number may already have been rounded. */
    double number = wr_read_number(reader, parent, key, WR_MAX((double)min, -0x1p53),
                                   WR_MIN((double)max, 0x1p53));
    return wr_check_member(reader, number == floor(number), parent, key, "must be an integer")
               ? (int64_t)number
               : min;
}

uint32_t wr_read_index(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                       size_t count) {
    wr_check_member(reader, count > 0, parent, key,
                    "refers to something that the map does not have");
    return (uint32_t)wr_read_integer(reader, parent, key, 0, (int64_t)count - 1);
}

const wr_data_node *wr_read_raw_text(wr_deserializer *reader, const wr_data_node *parent,
                                     const char *key) {
    static const wr_data_node empty = {.type = WR_DATA_TEXT, .text = ""};
    const wr_data_node *node = read_typed_node(reader, parent, key, WR_DATA_TEXT);
    return reader->failed ? &empty : node;
}

const char *wr_read_text(wr_deserializer *reader, const wr_data_node *parent, const char *key) {
    const wr_data_node *node = wr_read_raw_text(reader, parent, key);
    wr_check_member(reader, wr_get_valid_utf8_length(node->text, node->count) == node->count,
                    parent, key, "must be UTF-8 text with no NUL");
    char *copy = WR_DESERIALIZER_NEW(reader, char, node->count + 1);
    return copy ? memcpy(copy, node->text, node->count) : "";
}

const char *wr_read_optional_text(wr_deserializer *reader, const wr_data_node *parent,
                                  const char *key) {
    return wr_has_member(parent, key) ? wr_read_text(reader, parent, key) : NULL;
}

size_t wr_read_keyword(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                       const char *const *keywords, size_t count) {
    const wr_data_node *node = wr_read_raw_text(reader, parent, key);
    for (size_t i = 0; i < count; i++) {
        if (node->count == strlen(keywords[i]) && strcmp(node->text, keywords[i]) == 0) {
            return i;
        }
    }
    char list[200] = "";
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s\"%s\"",
                 i == 0          ? ""
                 : i + 1 < count ? ", "
                                 : " or ",
                 keywords[i]);
    }
    wr_check_member(reader, false, parent, key, "must be %s", list);
    return 0;
}
