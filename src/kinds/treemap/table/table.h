/* A table of rows: its header, and which columns hold the names, the parents and the values. The
 * functions fail as those of reader.h do. */
#ifndef WR_KINDS_TREEMAP_TABLE_TABLE_H
#define WR_KINDS_TREEMAP_TABLE_TABLE_H

#include "kinds/treemap/table/reader.h"

constexpr size_t WR_MAX_NAME_COLUMN_COUNT = 8;
constexpr size_t WR_NO_COLUMN = SIZE_MAX;

/* The header and the kinds of the columns are inferred from this many rows at the top. */
constexpr size_t WR_SAMPLE_ROW_COUNT = 500;

/* What the sampled cells of a column have in common. */
typedef struct wr_column {
    /* Blank if all are; otherwise the kind of the majority, and a year only if every number is.
     * Dates count as years. */
    wr_cell_kind kind;
    bool is_row_index; /* It is the first column, and counts the rows from 0 or 1. */
} wr_column;

typedef struct wr_table {
    const wr_data_node *rows; /* Each is an array. Once the header is found, those below it. */
    size_t row_count;
    const wr_data_node *header; /* NULL if there is none. */
    size_t width;
    wr_column *columns;
    size_t name_columns[WR_MAX_NAME_COLUMN_COUNT], name_column_count;
    size_t value_column;
    /* The cells of `parent_column` refer to those of `id_column`. Both may be WR_NO_COLUMN. */
    size_t parent_column, id_column;
} wr_table;

/* Reserved headings, which choose between columns that the structure leaves equally likely. Each
 * list is in order of priority, and ends with NULL. */
extern const char *const wr_name_headings[];
extern const char *const wr_value_headings[];

/* Returns the first column of `row`, which may be NULL, whose text is `heading` in any letter case,
 * or WR_NO_COLUMN. */
size_t wr_find_heading(const wr_data_node *row, wr_text_slice heading);

/* Converts the rows of `table`, which are objects, to arrays, with their keys as the header. */
[[nodiscard]] bool wr_convert_object_rows(wr_table_reader *reader, wr_table *table);

/* Finds the header and the width of `table`, and removes the header and the notes above it from its
 * rows. Fails if the first row could be either a header or data. */
[[nodiscard]] bool wr_find_header(wr_table_reader *reader, wr_table *table);

/* Chooses the columns of `table`, and names them in the report. Fails if the choice is ambiguous.
 */
[[nodiscard]] bool wr_choose_columns(wr_table_reader *reader, wr_table *table);

/* Sets `id_column`, and `parent_column` unless it is set, if the cells of one column of `table`
 * refer to the rows by another. */
[[nodiscard]] bool wr_find_parent_column(wr_table_reader *reader, wr_table *table);

/* Adds an entry and a record for each row of `table`, grouped by its names and their separators. */
[[nodiscard]] bool wr_group_by_path(wr_table_reader *reader, const wr_table *table);

/* As wr_group_by_path, but grouped by the parent column. */
[[nodiscard]] bool wr_group_by_parent(wr_table_reader *reader, const wr_table *table);

/* Returns the cell of `table` at `row` and `column`, or NULL if that row is shorter. */
static inline const wr_data_node *wr_get_table_cell(const wr_table *table, size_t row,
                                                    size_t column) {
    WR_ASSERT(row < table->row_count);
    return wr_get_cell(&table->rows[row], column);
}

/* Returns whether `column` holds the values, the parents or a name. */
static inline bool wr_is_column_used(const wr_table *table, size_t column) {
    bool is_used = column == table->value_column || column == table->parent_column;
    for (size_t i = 0; i < table->name_column_count; i++) {
        is_used |= column == table->name_columns[i];
    }
    return is_used;
}

#endif
