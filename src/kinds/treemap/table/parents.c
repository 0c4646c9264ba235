/* Tables in which a column names each row's parent: finding that column, and grouping by it. */
#include "base/interner.h"
#include "base/text.h"
#include "kinds/treemap/table/table.h"

/* Ids and parents are sought among this many columns from the left. */
constexpr size_t MAX_SEARCHED_COLUMN_COUNT = 16;
constexpr uint32_t NO_ROW = UINT32_MAX;
constexpr uint32_t SEVERAL_ROWS = UINT32_MAX - 1;

/* The rows of a table by the cells of one column. */
typedef struct row_index {
    wr_arena *arena;
    wr_interner ids;
    WR_ARRAY(uint32_t) rows; /* For each id: its row, NO_ROW or SEVERAL_ROWS. */
} row_index;

/* Returns the id in `cell`. An integer may end in ".0", as in a column of floats with gaps. */
static wr_text_slice get_id(const wr_data_node *cell, wr_number_buffer *buffer) {
    static const char *const zero_fraction[] = {".0", NULL};
    wr_text_slice id = wr_format_cell(cell, buffer);
    if (id.length > 0 && wr_parse_number(id.text, id.length).length == id.length) {
        wr_remove_suffix(&id, zero_fraction);
    }
    return id;
}

/* Returns the number of `id` in `index`, adding it with no row if it is new, or WR_NO_STRING_ID if
 * memory runs out. */
[[nodiscard]] static uint32_t intern_id(row_index *index, wr_text_slice id) {
    uint32_t number = wr_intern_string(&index->ids, index->arena, id.text, id.length);
    bool ok = number != index->rows.count || WR_PUSH(index->arena, &index->rows, NO_ROW);
    return ok ? number : WR_NO_STRING_ID;
}

/* Adds the rows of `table` to `index` by `column`. */
[[nodiscard]] static bool index_rows(row_index *index, const wr_table *table, size_t column) {
    for (uint32_t row = 0; row < table->row_count; row++) {
        wr_number_buffer buffer;
        wr_text_slice id = get_id(wr_get_table_cell(table, row, column), &buffer);
        if (id.length == 0) {
            continue;
        }
        uint32_t number = intern_id(index, id);
        if (number == WR_NO_STRING_ID) {
            return false;
        }
        index->rows.items[number] = index->rows.items[number] == NO_ROW ? row : SEVERAL_ROWS;
    }
    return true;
}

/* Returns the row with `id`, NO_ROW or SEVERAL_ROWS. */
static uint32_t find_row(const row_index *index, wr_text_slice id) {
    uint32_t number = wr_find_interned_string(&index->ids, id.text, id.length);
    return number == WR_NO_STRING_ID ? NO_ROW : index->rows.items[number];
}

/* Returns whether the parent `id`, which no row has, is a placeholder for no parent. */
static bool is_root_marker(wr_text_slice id) {
    static const char *const markers[] = {"", "0", "-1", "-", "null", NULL};
    return wr_is_one_of(id, markers);
}

/* Returns whether `column` can hold parents. Numbers can only if a sampled row has no parent, since
 * small quantities equal row ids by chance. */
static bool can_hold_parents(const wr_table *table, size_t column) {
    wr_cell_kind kind = table->columns[column].kind;
    bool has_root = kind == WR_CELL_TEXT;
    for (size_t row = 0; !has_root && row < WR_MIN(table->row_count, WR_SAMPLE_ROW_COUNT); row++) {
        wr_number_buffer buffer;
        has_root = wr_get_row_width(&table->rows[row]) >= 2 &&
                   is_root_marker(get_id(wr_get_table_cell(table, row, column), &buffer));
    }
    size_t other_number_count = 0;
    for (size_t i = 0; i < table->width; i++) {
        other_number_count += i != column && table->columns[i].kind >= WR_CELL_NUMBER;
    }
    /* Numeric parents leave two other numeric columns: the ids and the values. */
    return has_root && kind != WR_CELL_BLANK && !wr_is_column_used(table, column) &&
           other_number_count >= (kind == WR_CELL_TEXT ? 1 : 2);
}

/* Returns whether the sampled cells of `column` refer to other rows of `index`. Those that match no
 * row must be a minority, or be one text, which is then the root. */
static bool has_row_references(const wr_table *table, size_t column, const row_index *index) {
    size_t reference_count = 0;
    size_t unmatched_count = 0;
    bool has_one_root = true;
    wr_number_buffer root_buffer;
    wr_text_slice root = {"", 0};
    for (uint32_t row = 0; row < WR_MIN(table->row_count, WR_SAMPLE_ROW_COUNT); row++) {
        const wr_data_node *cell = wr_get_table_cell(table, row, column);
        wr_number_buffer buffer;
        wr_text_slice id = get_id(cell, &buffer);
        uint32_t parent_row = find_row(index, id);
        if (parent_row == row || parent_row == SEVERAL_ROWS) {
            return false;
        }
        if (parent_row != NO_ROW) {
            reference_count++;
        } else if (!is_root_marker(id)) {
            root = unmatched_count++ == 0 ? get_id(cell, &root_buffer) : root;
            has_one_root &= wr_are_slices_equal(id, root);
        }
    }
    if (table->columns[column].kind != WR_CELL_TEXT) {
        return reference_count > 0 && unmatched_count == 0;
    }
    return reference_count > 0 && (has_one_root || reference_count >= unmatched_count);
}

/* Sets the id and parent columns if the parent column, or any column if that is not set, refers to
 * the rows by `id_column`. */
[[nodiscard]] static bool try_id_column(const wr_table_reader *reader, wr_table *table,
                                        size_t id_column, const bool *is_candidate) {
    wr_arena *scratch = &reader->layout->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    row_index index = {.arena = scratch};
    bool is_requested = table->parent_column != WR_NO_COLUMN;
    size_t end =
        is_requested ? table->parent_column + 1 : WR_MIN(table->width, MAX_SEARCHED_COLUMN_COUNT);
    bool ok = true;
    for (size_t column = is_requested ? table->parent_column : 0; ok && column < end; column++) {
        bool is_same_kind = (table->columns[column].kind == WR_CELL_TEXT) ==
                            (table->columns[id_column].kind == WR_CELL_TEXT);
        if (column == id_column || !(is_requested || (is_candidate[column] && is_same_kind))) {
            continue;
        }
        ok = index.rows.count > 0 || index_rows(&index, table, id_column);
        if (ok && has_row_references(table, column, &index)) {
            table->id_column = id_column;
            table->parent_column = column;
            break;
        }
    }
    wr_arena_rewind(scratch, mark);
    return ok;
}

/* Returns the ids for a parent column that refers to no row: the column headed "id", or else the
 * names. */
static size_t choose_default_id_column(const wr_table *table) {
    size_t column = wr_find_heading(table->header, wr_make_slice("id"));
    if (column < table->width || table->name_column_count > 0) {
        return column < table->width ? column : table->name_columns[0];
    }
    for (column = 0; column < table->width; column++) {
        if (table->columns[column].kind == WR_CELL_TEXT && !wr_is_column_used(table, column)) {
            return column;
        }
    }
    return table->parent_column == 0 ? 1 : 0;
}

bool wr_find_parent_column(wr_table_reader *reader, wr_table *table) {
    bool is_requested = table->parent_column != WR_NO_COLUMN;
    if (table->width < 3 || table->name_column_count > 1) {
        return !is_requested ||
               wr_fail_in_table(
                   reader, table->rows->line,
                   "--parent-column needs one other column of names and one of values");
    }
    size_t reserved = wr_find_heading(table->header, wr_make_slice("parent"));
    if (!is_requested && reserved < table->width && !wr_is_column_used(table, reserved)) {
        table->parent_column = reserved;
    }
    size_t count = WR_MIN(table->width, MAX_SEARCHED_COLUMN_COUNT);
    bool is_candidate[MAX_SEARCHED_COLUMN_COUNT] = {};
    for (size_t column = 0; column < count; column++) {
        is_candidate[column] = can_hold_parents(table, column);
    }
    for (size_t column = 0; column < count && table->id_column == WR_NO_COLUMN; column++) {
        if (column != table->value_column && !try_id_column(reader, table, column, is_candidate)) {
            return false;
        }
    }
    if (table->parent_column != WR_NO_COLUMN && table->id_column == WR_NO_COLUMN) {
        table->id_column = choose_default_id_column(table);
    }
    return true;
}

typedef struct parent_grouper {
    wr_table_reader *reader;
    const wr_table *table;
    row_index index;
    uint32_t *row_entries;              /* For each row, its entry; 0 until it has one. */
    WR_ARRAY(uint32_t) rowless_entries; /* The same for each id, if it is a parent with no row. */
} parent_grouper;

/* Stores in `*entry` the top-level group `id`, which has no row, and adds it if it is new. */
[[nodiscard]] static bool add_rowless_parent(parent_grouper *grouper, wr_text_slice id,
                                             uint32_t line, uint32_t *entry) {
    wr_table_reader *reader = grouper->reader;
    uint32_t number = intern_id(&grouper->index, id);
    bool ok = number != WR_NO_STRING_ID;
    while (ok && grouper->rowless_entries.count <= number) {
        ok = WR_PUSH(grouper->index.arena, &grouper->rowless_entries, 0);
    }
    if (ok && grouper->rowless_entries.items[number] == 0) {
        grouper->rowless_entries.items[number] = (uint32_t)reader->entries.count;
        ok = wr_add_entry(reader, 0, wr_copy_text(reader->layout->arena, id.text, id.length), line);
    }
    *entry = ok ? grouper->rowless_entries.items[number] : 0;
    return ok;
}

/* Adds the entry of `row` after those of its ancestors, unless it has one. `depth` counts the
 * descendants that wait for it. */
[[nodiscard]] static bool add_row_entry(parent_grouper *grouper, uint32_t row, int depth) {
    wr_table_reader *reader = grouper->reader;
    const wr_table *table = grouper->table;
    uint32_t line = table->rows[row].line;
    if (grouper->row_entries[row]) {
        return true;
    }
    wr_number_buffer buffer;
    wr_text_slice id = get_id(wr_get_table_cell(table, row, table->parent_column), &buffer);
    uint32_t parent_row = find_row(&grouper->index, id);
    if (parent_row == SEVERAL_ROWS) {
        return wr_fail_in_table(
            reader, line,
            "the parent '%.*s' has several rows; give each an id of its own, or "
            "ignore the parents with --parent-column none",
            WR_PRINT_SLICE(id));
    }
    if (depth > WR_MAX_TREEMAP_DEPTH) {
        return wr_fail_in_table(reader, line,
                                "the parents of '%.*s' form a cycle, or are more than %d deep; to "
                                "ignore them, give --parent-column none",
                                WR_PRINT_SLICE(id), WR_MAX_TREEMAP_DEPTH);
    }
    uint32_t parent = 0;
    if (parent_row == NO_ROW) {
        if (!is_root_marker(id) && !add_rowless_parent(grouper, id, line, &parent)) {
            return false;
        }
    } else if (parent_row != row) {
        if (!add_row_entry(grouper, parent_row, depth + 1)) {
            return false;
        }
        parent = grouper->row_entries[parent_row];
    }
    const wr_data_node *name = wr_get_table_cell(table, row, table->name_columns[0]);
    name = wr_is_blank(name) ? wr_get_table_cell(table, row, table->id_column) : name;
    if (wr_is_blank(name)) {
        grouper->row_entries[row] = parent;
        return true;
    }
    grouper->row_entries[row] = (uint32_t)reader->entries.count;
    return wr_add_entry(reader, parent, wr_read_name(reader, name), line);
}

bool wr_group_by_parent(wr_table_reader *reader, const wr_table *table) {
    wr_arena *arena = &reader->layout->temporary;
    parent_grouper grouper = {.reader = reader,
                              .table = table,
                              .index = {.arena = arena},
                              .row_entries = WR_NEW_ZEROED(arena, uint32_t, table->row_count)};
    bool ok = grouper.row_entries && index_rows(&grouper.index, table, table->id_column);
    for (uint32_t row = 0; ok && row < table->row_count; row++) {
        ok = add_row_entry(&grouper, row, 0);
        uint32_t entry = grouper.row_entries[row];
        wr_record record = {.label = reader->entries.items[ok ? entry : 0].name,
                            .entry = entry,
                            .line = table->rows[row].line};
        ok =
            ok && wr_add_record(reader, record, wr_get_table_cell(table, row, table->value_column));
    }
    return ok;
}
