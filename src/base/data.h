/* Read access to the tree of values (DOM) of a decoded file, which <warren/data.h> builds. */
#ifndef WR_BASE_DATA_H
#define WR_BASE_DATA_H

#include <warren/data.h>

#include "base/arena.h"

typedef enum wr_data_type {
    WR_DATA_NULL,
    WR_DATA_BOOLEAN,
    WR_DATA_NUMBER,
    WR_DATA_TEXT,
    WR_DATA_IMAGE,
    WR_DATA_ARRAY,
    WR_DATA_OBJECT
} wr_data_type;

typedef struct wr_image {
    uint32_t width, height;
    const uint8_t *pixels; /* RGBA, row by row. */
} wr_image;

typedef struct wr_data_node {
    wr_data_type type;
    uint32_t line;   /* 0 if unknown. */
    const char *key; /* The member name within an object, or NULL. */
    size_t count;    /* Items of an array or object; bytes of a text. */
    union {
        bool boolean;
        double number;
        const char *text; /* NUL-terminated, but may contain any bytes. */
        const wr_image *image;
        const struct wr_data_node *items;
    };
} wr_data_node;

/* Returns the root value, nested at most WR_MAX_DATA_DEPTH deep. Returns NULL and sets `error` if
 * `data` is incomplete or building it failed. */
[[nodiscard]] const wr_data_node *wr_data_get_root(const warren_data *data, warren_error *error);

/* Returns whether a call that builds `data` has failed. */
bool wr_data_has_failed(const warren_data *data);

/* Sets `error` to the reason why `data` has no root. */
void wr_data_report_failure(const warren_data *data, warren_error *error);

/* Returns the allocator that `data` was created with. */
const warren_allocator *wr_data_get_allocator(const warren_data *data);

/* Returns the file name that `data` was created with, for error messages. */
const char *wr_data_get_file_name(const warren_data *data);

/* Returns the first member of `object` named `key`. Returns NULL if there is none, or if `object`
 * is NULL or not an object. */
const wr_data_node *wr_data_find_member(const wr_data_node *object, const char *key);

#endif
