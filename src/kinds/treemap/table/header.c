/* Finds the row of a table that is its header, if any is, and the notes above it. */
#include "base/text.h"
#include "kinds/treemap/table/table.h"

constexpr size_t NO_ROW = SIZE_MAX;
/* A requested heading of fewer digits than this is the number of a column. */
constexpr size_t MIN_NUMERIC_HEADING_LENGTH = 4;

/* What spreadsheets and statistics programs write in place of a missing number. */
static const char *const missing_markers[] = {"nan",     "na",      "n/a",   "null",  "inf", "#n/a",
                                              "#div/0!", "#value!", "#ref!", "#num!", NULL};

typedef struct row_shape {
    size_t width;        /* 0 for a blank row. */
    size_t number_count; /* Without years. */
    size_t year_count;
} row_shape;

typedef struct header_search {
    const wr_data_node *rows;
    row_shape *shapes;
    size_t count;       /* Of the sampled rows. */
    size_t table_width; /* The commonest width of the rows that have a number. */
} header_search;

static row_shape measure_row(const wr_data_node *row) {
    row_shape shape = {.width = wr_get_row_width(row)};
    for (size_t i = 0; i < shape.width; i++) {
        wr_cell_kind kind = wr_classify_cell(&row->items[i]);
        shape.number_count += kind == WR_CELL_NUMBER || kind == WR_CELL_QUANTITY;
        shape.year_count += kind == WR_CELL_YEAR;
    }
    return shape;
}

/* Returns whether `shape` has two cells or more, and a number or a year among them. */
static bool is_data_shape(row_shape shape) {
    return shape.width >= 2 && shape.number_count + shape.year_count > 0;
}

/* Returns the commonest width of the rows that could be data; of two, the greater. */
static size_t find_table_width(const header_search *search) {
    size_t best_width = 2;
    size_t best_count = 0;
    for (size_t i = 0; i < search->count; i++) {
        size_t width = search->shapes[i].width;
        size_t count = 0;
        for (size_t j = i; j < search->count; j++) {
            count += search->shapes[j].width == width && is_data_shape(search->shapes[j]);
        }
        if (count > best_count || (count > 0 && count == best_count && width > best_width)) {
            best_width = width;
            best_count = count;
        }
    }
    return best_width;
}

/* Returns the first row that has a heading which `property` requests, or NO_ROW. */
static size_t find_requested_header(const wr_table_reader *reader, const header_search *search,
                                    wr_property property) {
    const char *request = wr_get_text_at(reader->element, property, 0);
    if (!request) {
        return NO_ROW;
    }
    wr_text_slice first = wr_trim_text(request, strcspn(request, ","));
    if (first.length < MIN_NUMERIC_HEADING_LENGTH && wr_is_digit(first.text[0])) {
        return NO_ROW;
    }
    for (size_t i = 0; i < search->count; i++) {
        const wr_data_node *row = &search->rows[i];
        if (row->count >= search->table_width && search->shapes[i].width >= 2 &&
            (wr_find_heading(row, wr_make_slice(request)) != WR_NO_COLUMN ||
             (property == WR_P_NAME_COLUMN && wr_find_heading(row, first) != WR_NO_COLUMN))) {
            return i;
        }
    }
    return NO_ROW;
}

static bool has_cell_among(const wr_data_node *row, const char *const *texts) {
    bool is_found = false;
    for (size_t i = 0; !is_found && i < row->count; i++) {
        is_found = wr_is_one_of(wr_get_cell_text(&row->items[i]), texts);
    }
    return is_found;
}

/* Returns the first row with reserved headings for both names and values, unless a row of numbers
 * is above it with no blank row between. Returns NO_ROW if there is none. */
static size_t find_reserved_header(const header_search *search) {
    bool follows_numbers = false;
    for (size_t i = 0; i < search->count; i++) {
        row_shape shape = search->shapes[i];
        if (shape.number_count == 0 && has_cell_among(&search->rows[i], wr_name_headings) &&
            has_cell_among(&search->rows[i], wr_value_headings)) {
            return follows_numbers ? NO_ROW : i;
        }
        follows_numbers =
            shape.width > 0 &&
            (follows_numbers || (shape.number_count > 0 && shape.width >= search->table_width));
    }
    return NO_ROW;
}

/* Returns the row without numbers, years apart, that opens the table, or NO_ROW. A later such row
 * replaces an earlier one, which is then a note, if a blank row separates them or their field
 * counts differ. */
static size_t find_header_candidate(const header_search *search) {
    size_t candidate = NO_ROW;
    bool follows_blank = false;
    bool follows_numbers = false;
    for (size_t i = 0; i < search->count; i++) {
        row_shape shape = search->shapes[i];
        bool is_full = shape.width >= search->table_width;
        if (shape.width < 2) {
            follows_blank |= shape.width == 0;
            continue;
        }
        if (shape.number_count > 0 && is_full) {
            break;
        }
        bool is_separate = candidate == NO_ROW || follows_blank ||
                           search->shapes[candidate].width < search->table_width ||
                           search->rows[candidate].count != search->rows[i].count;
        if (shape.number_count == 0 && is_separate &&
            (is_full || (candidate == NO_ROW && !follows_numbers))) {
            candidate = i;
        } else if (shape.year_count > 0 && is_full) {
            break;
        }
        follows_numbers |= shape.number_count > 0;
        follows_blank = false;
    }
    return candidate;
}

/* Returns the first row from `first` on with two cells or more, or NO_ROW. */
static size_t find_filled_row(const header_search *search, size_t first) {
    for (size_t i = first; i < search->count; i++) {
        if (search->shapes[i].width >= 2) {
            return i;
        }
    }
    return NO_ROW;
}

/* Returns whether a cell of `row` is a file name or has a unit, as the cell below it in `next`
 * does. */
static bool is_similar_to_next_row(const wr_data_node *row, const wr_data_node *next) {
    for (size_t i = 0; i < WR_MIN(row->count, next->count); i++) {
        wr_text_slice upper = wr_get_cell_text(&row->items[i]);
        wr_text_slice lower = wr_get_cell_text(&next->items[i]);
        wr_amount upper_amount = wr_parse_any_amount(&row->items[i]);
        wr_amount lower_amount = wr_parse_any_amount(&next->items[i]);
        if ((isnan(lower_amount.value) && wr_is_file_name(upper) && wr_is_file_name(lower)) ||
            (!isnan(upper_amount.value + lower_amount.value) && upper_amount.unit.length > 0 &&
             wr_are_slices_equal(upper_amount.unit, lower_amount.unit))) {
            return true;
        }
    }
    return false;
}

/* Returns whether the years in row `index` must be headings: they are consecutive, they are JSON
 * strings above numbers, the corner cell is blank, or several rows of notes precede the table. */
static bool are_years_headings(const header_search *search, size_t index, size_t next_index) {
    const wr_data_node *row = &search->rows[index];
    const wr_data_node *next = &search->rows[next_index];
    double previous_year = NAN;
    for (size_t i = 0; i < row->count; i++) {
        const wr_data_node *cell = &row->items[i];
        const wr_data_node *below = wr_get_cell(next, i);
        double year =
            wr_classify_cell(cell) == WR_CELL_YEAR ? wr_parse_any_amount(cell).value : NAN;
        if (fabs(year - previous_year) == 1 || (!isnan(year) && cell->type == WR_DATA_TEXT &&
                                                below && below->type == WR_DATA_NUMBER)) {
            return true;
        }
        previous_year = year;
    }
    size_t note_count = 0;
    for (size_t i = 0; i < index; i++) {
        note_count += search->shapes[i].width >= 2 && !is_data_shape(search->shapes[i]);
    }
    return note_count >= 2 || (wr_is_blank(row->items) && !wr_is_blank(next->items));
}

/* Returns whether `text` may be a mistyped number, such as "about 120" or "12O": it has no year,
 * and a number starts it or is its last word. Full-width digits count as digits. */
static bool is_malformed_number(wr_text_slice text) {
    constexpr uint32_t FULL_WIDTH_ZERO = 0xff10;
    const char *end = text.text + text.length;
    const char *cursor = text.text;
    bool is_found = cursor < end && wr_decode_utf8(&cursor, end) - FULL_WIDTH_ZERO < 10;
    for (cursor = text.text; cursor < end; cursor++) {
        if (!wr_is_digit(*cursor) || (cursor > text.text && !strchr(" ~<>=", cursor[-1]))) {
            continue;
        }
        wr_data_node number = {.type = WR_DATA_TEXT,
                               .text = cursor,
                               .count = wr_parse_number(cursor, (size_t)(end - cursor)).length};
        if (wr_classify_cell(&number) == WR_CELL_YEAR) {
            return false;
        }
        is_found |= cursor == text.text || cursor + number.count == end;
    }
    return is_found;
}

/* Sets `*candidate` to NO_ROW if that row is data. Fails if it could be data or the header. */
[[nodiscard]] static bool confirm_header(const wr_table_reader *reader, const header_search *search,
                                         size_t *candidate) {
    const wr_data_node *row = &search->rows[*candidate];
    bool has_years = search->shapes[*candidate].year_count > 0;
    size_t next = find_filled_row(search, *candidate + 1);
    if (next == NO_ROW ? has_years
                       : wr_classify_cell(row->items) == WR_CELL_YEAR ||
                             is_similar_to_next_row(row, &search->rows[next])) {
        *candidate = NO_ROW;
        return true;
    }
    if (has_years && are_years_headings(search, *candidate, next)) {
        return true;
    }
    for (const wr_data_node *cell = row->items; cell < row->items + row->count; cell++) {
        wr_number_buffer buffer;
        wr_text_slice text = wr_format_cell(cell, &buffer);
        const wr_data_node *below =
            next == NO_ROW ? NULL : wr_get_cell(&search->rows[next], (size_t)(cell - row->items));
        if (wr_classify_cell(cell) == WR_CELL_YEAR ||
            (wr_classify_cell(below) > WR_CELL_TEXT &&
             (wr_is_one_of(text, missing_markers) || is_malformed_number(text)))) {
            return wr_fail_in_table(reader, row->line,
                                    "'%.*s' could be a heading or a value; give --header-row yes "
                                    "if this row is the header, or --header-row no if it is data",
                                    WR_PRINT_SLICE(text));
        }
    }
    return true;
}

/* Returns the first row of a table with no header: the one after the last blank row that precedes
 * every number. */
static size_t find_first_data_row(const header_search *search) {
    size_t first = 0;
    for (size_t i = 0; i < search->count && !is_data_shape(search->shapes[i]); i++) {
        first = search->shapes[i].width == 0 ? i + 1 : first;
    }
    return first < search->count ? first : 0;
}

/* Stores in `*header` the index of the header row, or NO_ROW. */
[[nodiscard]] static bool choose_header(const wr_table_reader *reader, const header_search *search,
                                        size_t *header) {
    wr_header_row mode = (wr_header_row)wr_get_keyword(reader->element, WR_P_HEADER_ROW);
    *header = NO_ROW;
    if (mode == WR_HEADER_NO) {
        return true;
    }
    if ((*header = find_requested_header(reader, search, WR_P_VALUE_COLUMN)) != NO_ROW ||
        (*header = find_requested_header(reader, search, WR_P_NAME_COLUMN)) != NO_ROW ||
        (*header = find_reserved_header(search)) != NO_ROW) {
        return true;
    }
    *header = find_header_candidate(search);
    if (mode == WR_HEADER_YES && *header == NO_ROW) {
        *header = find_filled_row(search, 0);
    }
    return mode == WR_HEADER_YES || *header == NO_ROW || confirm_header(reader, search, header);
}

bool wr_find_header(wr_table_reader *reader, wr_table *table) {
    header_search search = {.rows = table->rows,
                            .count = WR_MIN(table->row_count, WR_SAMPLE_ROW_COUNT)};
    search.shapes = WR_NEW(&reader->layout->temporary, row_shape, search.count);
    if (!search.shapes) {
        return false;
    }
    for (size_t i = 0; i < search.count; i++) {
        search.shapes[i] = measure_row(&table->rows[i]);
    }
    search.table_width = find_table_width(&search);
    size_t header = NO_ROW;
    if (!choose_header(reader, &search, &header)) {
        return false;
    }
    size_t first = header == NO_ROW ? find_first_data_row(&search) : header;
    size_t widest = 0;
    size_t field_count = header == NO_ROW ? 0 : table->rows[header].count;
    for (size_t i = first; i < search.count; i++) {
        widest = WR_MAX(widest, search.shapes[i].width);
        field_count = field_count == 0 && search.shapes[i].width >= search.table_width
                          ? table->rows[i].count
                          : field_count;
    }
    table->width = WR_MIN(widest, field_count);
    table->header = header == NO_ROW ? NULL : &table->rows[header];
    for (size_t i = 0; i < first; i++) {
        if (!wr_omit_note(reader, &table->rows[i])) {
            return false;
        }
    }
    first += header != NO_ROW;
    table->rows += first;
    table->row_count -= first;
    return true;
}
