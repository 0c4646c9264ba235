/* Converts rows that are JSON objects to arrays, with a column for each key. */
#include "base/interner.h"
#include "base/text.h"
#include "kinds/treemap/table/table.h"

/* Rows with different keys are padded with blank cells, up to this many cells in all. */
constexpr size_t MAX_PADDED_CELL_COUNT = 1 << 24;

typedef struct key_index {
    wr_arena *arena;
    wr_interner columns; /* The id of a normalized key is its column. */
    WR_ARRAY(wr_data_node) headings;
    WR_ARRAY(size_t) last_rows; /* For each column, the last row that has filled it. */
    WR_ARRAY(char) key;
} key_index;

/* Returns the column of the key of `member`, adding one if it is new, or WR_NO_STRING_ID if memory
 * runs out. Letter case is ignored unless `is_exact`. */
[[nodiscard]] static uint32_t intern_key(key_index *index, const wr_data_node *member,
                                         bool is_exact) {
    const char *text = member->key ? member->key : "";
    wr_text_slice key = wr_trim_text(text, strlen(text));
    if (!WR_RESERVE(index->arena, &index->key, key.length + 1)) {
        return WR_NO_STRING_ID;
    }
    for (size_t i = 0; i < key.length; i++) {
        index->key.items[i] = (char)(is_exact ? key.text[i] : wr_to_lower(key.text[i]));
    }
    index->key.items[key.length] = (char)is_exact;
    uint32_t column =
        wr_intern_string(&index->columns, index->arena, index->key.items, key.length + 1);
    wr_data_node heading = {
        .type = WR_DATA_TEXT, .line = member->line, .text = text, .count = strlen(text)};
    bool ok =
        column != index->headings.count || (WR_PUSH(index->arena, &index->headings, heading) &&
                                            WR_PUSH(index->arena, &index->last_rows, SIZE_MAX));
    return ok ? column : WR_NO_STRING_ID;
}

/* Stores in `columns` the column of each member of `object`, which is row `row`. Two keys of one
 * object that differ only in case get a column each. */
[[nodiscard]] static bool find_member_columns(key_index *index, const wr_data_node *object,
                                              size_t row, uint32_t *columns) {
    for (size_t i = 0; i < object->count; i++) {
        uint32_t column = intern_key(index, &object->items[i], false);
        if (column != WR_NO_STRING_ID && index->last_rows.items[column] == row) {
            column = intern_key(index, &object->items[i], true);
        }
        if (column == WR_NO_STRING_ID) {
            return false;
        }
        index->last_rows.items[column] = row;
        columns[i] = column;
    }
    return true;
}

/* Converts the object `*row` to an array in which member i is cell `columns[i]`. Adds the cells
 * that it allocates to `*cell_count`. */
[[nodiscard]] static bool arrange_cells(const wr_table_reader *reader, wr_data_node *row,
                                        const uint32_t *columns, size_t *cell_count) {
    size_t width = 0;
    bool is_in_order = true;
    for (size_t i = 0; i < row->count; i++) {
        width = WR_MAX(width, (size_t)columns[i] + 1);
        is_in_order &= columns[i] == i;
    }
    row->type = WR_DATA_ARRAY;
    if (is_in_order) {
        return true;
    }
    *cell_count += width - WR_MIN(width, row->count);
    if (*cell_count > MAX_PADDED_CELL_COUNT) {
        return wr_fail_in_table(reader, row->line,
                                "the rows have too few keys in common to form a table");
    }
    wr_data_node *cells = WR_NEW_ZEROED(&reader->layout->temporary, wr_data_node, width);
    for (size_t i = 0; cells && i < row->count; i++) {
        cells[columns[i]] = row->items[i];
    }
    row->items = cells;
    row->count = width;
    return cells != NULL;
}

bool wr_convert_object_rows(wr_table_reader *reader, wr_table *table) {
    wr_arena *arena = &reader->layout->temporary;
    key_index index = {.arena = arena};
    WR_ARRAY(uint32_t) columns = {};
    size_t padded_cell_count = 0;
    wr_data_node *rows = wr_copy_items(arena, table->rows, table->row_count, sizeof *rows);
    bool ok = rows != NULL;
    for (size_t i = 0; ok && i < table->row_count; i++) {
        ok = WR_RESERVE(arena, &columns, rows[i].count) &&
             find_member_columns(&index, &rows[i], i, columns.items) &&
             arrange_cells(reader, &rows[i], columns.items, &padded_cell_count);
    }
    wr_data_node header = {.type = WR_DATA_ARRAY,
                           .line = table->rows->line,
                           .items = index.headings.items,
                           .count = index.headings.count};
    table->rows = rows;
    table->width = header.count;
    table->header = ok ? wr_copy_items(arena, &header, 1, sizeof header) : NULL;
    return table->header != NULL;
}
