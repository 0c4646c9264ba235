/* Reads an array of rows: validates them, finds the header and the columns, and groups them. */
#include "base/text.h"
#include "kinds/treemap/table/table.h"

/* Fails unless the rows of `table` are all arrays or all objects. */
[[nodiscard]] static bool check_row_types(const wr_table_reader *reader, const wr_table *table) {
    for (size_t i = 0; i < table->row_count; i++) {
        const wr_data_node *row = &table->rows[i];
        if (row->type != WR_DATA_ARRAY && row->type != WR_DATA_OBJECT) {
            return wr_fail_in_table(reader, row->line,
                                    "row %u is a single value; a row needs a name and a value",
                                    (unsigned)i + 1);
        }
        if (row->type != table->rows->type) {
            return wr_fail_in_table(reader, row->line,
                                    "row %u differs in type from row 1; the rows must be all "
                                    "arrays or all objects",
                                    (unsigned)i + 1);
        }
    }
    return true;
}

/* Text with no delimiter, such as the output of wc, has one cell in each row. This splits each at
 * its first space, except in a first row that does not start with a digit. */
[[nodiscard]] static bool split_at_spaces(const wr_table_reader *reader, wr_table *table) {
    for (size_t i = 0; i < table->row_count; i++) {
        if (wr_get_row_width(&table->rows[i]) > 1) {
            return true;
        }
    }
    wr_arena *arena = &reader->layout->temporary;
    wr_data_node *rows = wr_copy_items(arena, table->rows, table->row_count, sizeof *rows);
    for (size_t i = 0; rows && i < table->row_count; i++) {
        wr_text_slice line = wr_get_cell_text(wr_get_cell(&rows[i], 0));
        if (line.length == 0 || (i == 0 && !wr_is_digit(line.text[0]))) {
            continue;
        }
        wr_data_node cells[2] = {*rows[i].items, *rows[i].items};
        cells[0].count = strcspn(line.text, " ");
        cells[0].text = wr_copy_text(reader->layout->arena, line.text, cells[0].count);
        cells[1].text = line.text + cells[0].count;
        cells[1].count = strlen(cells[1].text);
        rows[i].count = WR_COUNT_OF(cells);
        rows[i].items = wr_copy_items(arena, cells, WR_COUNT_OF(cells), sizeof *cells);
        if (!cells[0].text || !rows[i].items) {
            return false;
        }
    }
    table->rows = rows;
    return rows != NULL;
}

/* Returns whether `row` has the same text in each cell as the header. */
static bool is_repeated_header(const wr_table *table, const wr_data_node *row) {
    bool is_equal = table->header && row->count == table->header->count;
    for (size_t i = 0; is_equal && i < row->count; i++) {
        is_equal = row->items[i].type == WR_DATA_TEXT &&
                   wr_are_slices_equal(wr_get_cell_text(&row->items[i]),
                                       wr_get_cell_text(&table->header->items[i]));
    }
    return is_equal;
}

/* Returns the index of the first of the notes that end `table`: rows after a blank row, in which
 * no cell is a number. Returns the row count if there are none. */
static size_t find_footer(const wr_table *table) {
    size_t footer = table->row_count;
    for (size_t row = table->row_count; row-- > 0;) {
        size_t width = wr_get_row_width(&table->rows[row]);
        for (size_t column = 0; column < width; column++) {
            if (wr_classify_cell(&table->rows[row].items[column]) > WR_CELL_TEXT) {
                return footer;
            }
        }
        footer = width == 0 ? row : footer;
    }
    return table->row_count;
}

/* Removes from `table` its blank rows, repeats of its header, and the notes below it. */
[[nodiscard]] static bool remove_non_data_rows(wr_table_reader *reader, wr_table *table) {
    wr_data_node *rows = WR_NEW(&reader->layout->temporary, wr_data_node, table->row_count);
    size_t footer = find_footer(table);
    size_t count = 0;
    for (size_t i = 0; rows && i < table->row_count; i++) {
        const wr_data_node *row = &table->rows[i];
        if (wr_get_row_width(row) == 0) {
            continue;
        }
        if (i < footer && !is_repeated_header(table, row)) {
            rows[count++] = *row;
        } else if (!wr_omit_note(reader, row)) {
            return false;
        }
    }
    table->rows = rows;
    table->row_count = count;
    return rows != NULL;
}

/* Fails if a row is wider than the table, as it is if an unquoted field contains the delimiter. */
[[nodiscard]] static bool check_row_widths(const wr_table_reader *reader, const wr_table *table) {
    for (size_t i = 0; i < table->row_count; i++) {
        const wr_data_node *row = &table->rows[i];
        if (row->count > table->width && wr_get_row_width(row) > WR_MAX(table->width, 1)) {
            return wr_fail_in_table(reader, row->line,
                                    "this row has %u fields but the table has %u columns; put "
                                    "quotes around a field that holds the delimiter",
                                    (unsigned)wr_get_row_width(row), (unsigned)table->width);
        }
    }
    return true;
}

/* Infers the decimal mark. One value such as 1,5 or 1,234.5 determines it for all. If only values
 * like 1.234 have a mark, it is a point where commas delimit the fields, and between tabs if no
 * area depends on it. Otherwise this fails. */
[[nodiscard]] static bool infer_decimal_mark(wr_table_reader *reader, const wr_table *table,
                                             char delimiter) {
    const wr_data_node *ambiguous_cell = NULL;
    bool do_all_have_points = true;
    for (size_t i = 0; i < table->row_count; i++) {
        const wr_data_node *cell = wr_get_table_cell(table, i, table->value_column);
        if (wr_is_blank(cell) || cell->type != WR_DATA_TEXT) {
            continue;
        }
        const char *mark = strpbrk(cell->text, ".,");
        do_all_have_points &= mark && *mark == '.';
        if (!mark) {
            continue;
        }
        double with_point = wr_parse_amount(cell, (wr_notation){'.', true}).value;
        double with_comma = wr_parse_amount(cell, (wr_notation){',', true}).value;
        if (!isnan(with_point) != !isnan(with_comma)) {
            reader->notation.decimal_mark = isnan(with_comma) ? '.' : ',';
            return true;
        }
        if (!ambiguous_cell && !isnan(with_point) && with_point != with_comma) {
            ambiguous_cell = cell;
        }
    }
    return !ambiguous_cell || delimiter == ',' || delimiter == 0 ||
           (delimiter != ';' && do_all_have_points) ||
           wr_fail_in_table(reader, ambiguous_cell->line,
                            "'%.40s' could have decimals or thousands; choose with --decimal-mark "
                            "point or --decimal-mark comma",
                            ambiguous_cell->text);
}

/* Finds the header of `table` and reduces its rows to the data, as arrays of valid width. */
[[nodiscard]] static bool prepare_rows(wr_table_reader *reader, wr_table *table, char delimiter) {
    if (table->row_count > 0 && table->rows->type == WR_DATA_OBJECT) {
        return wr_convert_object_rows(reader, table);
    }
    return (!delimiter || split_at_spaces(reader, table)) && wr_find_header(reader, table) &&
           remove_non_data_rows(reader, table) && check_row_widths(reader, table);
}

bool wr_read_rows(wr_table_reader *reader, const wr_data_node *rows, char delimiter) {
    wr_table table = {.rows = rows->items, .row_count = rows->count};
    if (!check_row_types(reader, &table) || !prepare_rows(reader, &table, delimiter)) {
        return false;
    }
    if (table.row_count == 0) {
        return wr_fail_in_table(reader, 0, "there are no rows of names and values");
    }
    if (!wr_choose_columns(reader, &table)) {
        return false;
    }
    reader->notation.is_binary = !table.header && table.value_column == 0;
    /* In du's layout, a title would be read as a value. */
    for (; reader->notation.is_binary && wr_get_row_width(table.rows) < 2 && table.row_count > 1 &&
           wr_classify_cell(table.rows->items) == WR_CELL_TEXT;
         table.rows++, table.row_count--) {
        if (!wr_omit_note(reader, table.rows)) {
            return false;
        }
    }
    reader->has_name_columns = table.name_column_count > 1;
    if (reader->has_name_columns && reader->group_values == WR_GROUP_VALUES_AUTO) {
        reader->group_values = WR_GROUP_VALUES_OWN; /* Subtotals are dropped before summing. */
    }
    if (wr_get_keyword(reader->element, WR_P_DECIMAL_MARK) == WR_MARK_AUTO &&
        !infer_decimal_mark(reader, &table, delimiter)) {
        return false;
    }
    return table.parent_column == WR_NO_COLUMN ? wr_group_by_path(reader, &table)
                                               : wr_group_by_parent(reader, &table);
}
