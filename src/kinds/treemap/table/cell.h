/* The text of a table's cells. A NULL cell is a missing one, and counts as blank. */
#ifndef WR_KINDS_TREEMAP_TABLE_CELL_H
#define WR_KINDS_TREEMAP_TABLE_CELL_H

#include <string.h>

#include "base/data.h"
#include "base/math.h"
#include "base/number.h"

/* A range of bytes, which need not be NUL-terminated. */
typedef struct wr_text_slice {
    const char *text;
    size_t length;
} wr_text_slice;

/* The two arguments with which "%.*s" prints `slice`, truncated if it is long. */
#define WR_PRINT_SLICE(slice) (int)WR_MIN((slice).length, 60), (slice).text

/* Returns a slice of the NUL-terminated `text`, without the terminator. */
static inline wr_text_slice wr_make_slice(const char *text) {
    return (wr_text_slice){text, strlen(text)};
}

/* Returns whether `a` and `b` have the same bytes. */
static inline bool wr_are_slices_equal(wr_text_slice a, wr_text_slice b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

/* Removes from the start of `slice` the first of the NULL-terminated `choices` that is there, and
 * returns it. Returns an empty slice if there is none. */
wr_text_slice wr_remove_prefix(wr_text_slice *slice, const char *const *choices);

/* As wr_remove_prefix, at the end of `slice`. */
wr_text_slice wr_remove_suffix(wr_text_slice *slice, const char *const *choices);

/* The kinds of white space, no-break spaces included, and then NULL. */
extern const char *const wr_spaces[];

/* Returns `length` bytes of `text` without the white space at either end. */
wr_text_slice wr_trim_text(const char *text, size_t length);

/* Returns whether `text` equals one of the NULL-terminated `names`, ignoring ASCII case. */
bool wr_is_one_of(wr_text_slice text, const char *const *names);

/* Returns whether `text` has a slash, or a dot within a word, as a path or a file name does. */
bool wr_is_file_name(wr_text_slice text);

/* Returns the trimmed text of `cell`, or an empty slice if it is not a text. */
wr_text_slice wr_get_cell_text(const wr_data_node *cell);

/* As wr_get_cell_text, but a number is formatted into `buffer`. */
wr_text_slice wr_format_cell(const wr_data_node *cell, wr_number_buffer *buffer);

/* Returns whether `cell` is missing, null, or only white space. */
bool wr_is_blank(const wr_data_node *cell);

/* Returns cell `column` of the array `row`, or NULL if the row is shorter. */
static inline const wr_data_node *wr_get_cell(const wr_data_node *row, size_t column) {
    return column < row->count ? &row->items[column] : NULL;
}

/* Returns the number of cells of the array `row`, up to the last that is not blank. */
size_t wr_get_row_width(const wr_data_node *row);

#endif
