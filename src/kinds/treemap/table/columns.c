/* Chooses the columns of a table that hold the names and the values. */
#include <stdio.h>

#include "base/interner.h"
#include "base/text.h"
#include "kinds/treemap/table/table.h"
#include "recipe/token.h"

constexpr size_t COLUMN_LIST_SIZE = 200;

const char *const wr_name_headings[] = {"path", "name", "label", "file", "item", "id", NULL};
const char *const wr_value_headings[] = {"value", "size",   "bytes", "amount",
                                         "count", "weight", "total", NULL};
static const char *const group_headings[] = {"group", "category", NULL};

/* Some columns of a table, in order. */
typedef struct column_set {
    size_t count;
    size_t first, last;
    char list[COLUMN_LIST_SIZE]; /* Their headings or numbers, for an error message. */
} column_set;

/* The sampled cells of one column. */
typedef struct cell_counts {
    uint32_t by_kind[WR_CELL_KIND_COUNT];
    uint32_t date_count; /* Among the texts. */
} cell_counts;

size_t wr_find_heading(const wr_data_node *row, wr_text_slice heading) {
    for (size_t column = 0; row && heading.length > 0 && column < row->count; column++) {
        wr_number_buffer buffer;
        wr_text_slice text = wr_format_cell(&row->items[column], &buffer);
        size_t matched = 0;
        while (text.length == heading.length && matched < text.length &&
               wr_to_lower(text.text[matched]) == wr_to_lower(heading.text[matched])) {
            matched++;
        }
        if (matched == heading.length) {
            return column;
        }
    }
    return WR_NO_COLUMN;
}

/* Returns the heading of `column`, or its number from 1, formatted into `buffer`, if it has none.
 */
static wr_text_slice get_column_label(const wr_table *table, size_t column,
                                      wr_number_buffer *buffer) {
    const wr_data_node *heading = table->header ? wr_get_cell(table->header, column) : NULL;
    wr_data_node number = {.type = WR_DATA_NUMBER, .number = (double)column + 1};
    return wr_format_cell(wr_is_blank(heading) ? &number : heading, buffer);
}

static void add_column(column_set *set, const wr_table *table, size_t column) {
    set->first = set->count++ == 0 ? column : set->first;
    set->last = column;
    wr_number_buffer buffer;
    wr_text_slice label = get_column_label(table, column, &buffer);
    size_t used = strlen(set->list);
    if (snprintf(set->list + used, COLUMN_LIST_SIZE - used, "%s'%.*s'", used > 0 ? ", " : "",
                 WR_PRINT_SLICE(label)) >= (int)(COLUMN_LIST_SIZE - used)) {
        memcpy(set->list + COLUMN_LIST_SIZE - sizeof "...", "...", sizeof "...");
    }
}

/* Returns the columns without a role whose kind is in `kinds`, which has a bit for each. */
static column_set find_free_columns(const wr_table *table, unsigned kinds) {
    column_set set = {};
    for (size_t column = 0; column < table->width; column++) {
        if ((kinds >> table->columns[column].kind & 1) && !wr_is_column_used(table, column) &&
            column != table->id_column) {
            add_column(&set, table, column);
        }
    }
    return set;
}

static uint32_t get_header_line(const wr_table *table) {
    return table->header ? table->header->line : table->rows->line;
}

/* Returns whether `cell` has only the characters of a date or a time in digits. */
static bool is_date(const wr_data_node *cell) {
    wr_text_slice text = wr_get_cell_text(cell);
    return wr_is_digit(text.text[0]) && strspn(text.text, "0123456789-/.:+ TZ") >= text.length;
}

/* Infers `table->columns` from the sampled rows. */
[[nodiscard]] static bool classify_columns(const wr_table_reader *reader, wr_table *table) {
    cell_counts *counts = WR_NEW_ZEROED(&reader->layout->temporary, cell_counts, table->width);
    table->columns = WR_NEW_ZEROED(&reader->layout->temporary, wr_column, table->width);
    if (!counts || !table->columns) {
        return false;
    }
    size_t index_count = 0;
    double next_index = 0;
    for (size_t row = 0; row < WR_MIN(table->row_count, WR_SAMPLE_ROW_COUNT); row++) {
        for (size_t i = 0; i < WR_MIN(table->width, table->rows[row].count); i++) {
            const wr_data_node *cell = &table->rows[row].items[i];
            wr_cell_kind kind = wr_classify_cell(cell);
            counts[i].by_kind[kind]++;
            counts[i].date_count += kind == WR_CELL_TEXT && is_date(cell);
        }
        double index = wr_parse_any_amount(wr_get_table_cell(table, row, 0)).value;
        if (index == next_index || (index == 1 && index_count == 0)) {
            next_index = index + 1;
            index_count++;
        }
    }
    for (size_t i = 0; i < table->width; i++) {
        const uint32_t *count = counts[i].by_kind;
        uint32_t numeric = count[WR_CELL_NUMBER] + count[WR_CELL_YEAR] + count[WR_CELL_QUANTITY];
        wr_column *column = &table->columns[i];
        if (2 * counts[i].date_count > numeric + count[WR_CELL_TEXT]) {
            column->kind = WR_CELL_YEAR;
        } else if (numeric == 0 || numeric < count[WR_CELL_TEXT]) {
            column->kind = count[WR_CELL_TEXT] > 0 ? WR_CELL_TEXT : WR_CELL_BLANK;
        } else if (2 * count[WR_CELL_QUANTITY] > numeric) {
            column->kind = WR_CELL_QUANTITY;
        } else {
            column->kind = count[WR_CELL_YEAR] == numeric ? WR_CELL_YEAR : WR_CELL_NUMBER;
        }
        column->is_row_index = i == 0 && index_count >= 2 && index_count == numeric;
    }
    return true;
}

/* Stores in `*column` the column that `request` names by its heading or its number. */
[[nodiscard]] static bool find_requested_column(const wr_table_reader *reader,
                                                const wr_table *table, wr_text_slice request,
                                                size_t *column) {
    size_t found = wr_find_heading(table->header, request);
    wr_parsed_number number = wr_parse_number(request.text, request.length);
    if (found == WR_NO_COLUMN && number.is_integer && number.length == request.length &&
        number.integer >= 1 && number.integer <= (int64_t)table->width) {
        found = (size_t)number.integer - 1;
    }
    if (found >= table->width) {
        column_set all = {};
        for (size_t i = 0; i < table->width; i++) {
            add_column(&all, table, i);
        }
        return wr_fail_in_table(reader, get_header_line(table),
                                "there is no column '%.*s'; the columns are %s",
                                WR_PRINT_SLICE(request), all.list);
    }
    if (wr_is_column_used(table, found)) {
        return wr_fail_in_table(reader, get_header_line(table),
                                "the column '%.*s' is requested twice", WR_PRINT_SLICE(request));
    }
    *column = found;
    return true;
}

/* Appends the name columns in `list`, which has commas between them unless it is one heading. */
[[nodiscard]] static bool find_requested_names(const wr_table_reader *reader, wr_table *table,
                                               const char *list) {
    bool is_one_heading = wr_find_heading(table->header, wr_make_slice(list)) != WR_NO_COLUMN;
    while (*list) {
        if (table->name_column_count == WR_MAX_NAME_COLUMN_COUNT) {
            return wr_fail_at(reader->layout->error, WARREN_ERROR_LIMIT,
                              wr_get_property_span(reader->element, WR_P_NAME_COLUMN),
                              "at most %d columns can hold names", (int)WR_MAX_NAME_COLUMN_COUNT);
        }
        size_t length = strcspn(list, is_one_heading ? "" : ",");
        if (!find_requested_column(reader, table, wr_trim_text(list, length),
                                   &table->name_columns[table->name_column_count])) {
            return false;
        }
        table->name_column_count++;
        list += length + (list[length] == ',');
    }
    return true;
}

/* Sets the columns that the recipe names. */
[[nodiscard]] static bool find_requested_columns(const wr_table_reader *reader, wr_table *table) {
    const char *names = wr_get_text_at(reader->element, WR_P_NAME_COLUMN, 0);
    const char *value = wr_get_text_at(reader->element, WR_P_VALUE_COLUMN, 0);
    const char *parent = wr_get_text_at(reader->element, WR_P_PARENT_COLUMN, 0);
    return (!names || find_requested_names(reader, table, names)) &&
           (!value ||
            find_requested_column(reader, table, wr_make_slice(value), &table->value_column)) &&
           (!parent ||
            find_requested_column(reader, table, wr_make_slice(parent), &table->parent_column));
}

/* Returns whether `parent-column` is `none`, which the recipe language otherwise equates with
 * `auto`. */
static bool is_parent_column_disabled(const wr_element *element) {
    wr_span span = wr_get_property_span(element, WR_P_PARENT_COLUMN);
    return span.source && wr_is_equal_ignoring_case(wr_get_span_text(span), span.length, "none");
}

/* Returns the column without a role that has the first of `headings`, or WR_NO_COLUMN. Columns of
 * `excluded_kind` are skipped. */
static size_t find_reserved_column(const wr_table *table, const char *const *headings,
                                   wr_cell_kind excluded_kind) {
    for (; *headings; headings++) {
        size_t column = wr_find_heading(table->header, wr_make_slice(*headings));
        if (column < table->width && !wr_is_column_used(table, column) &&
            table->columns[column].kind != excluded_kind) {
            return column;
        }
    }
    return WR_NO_COLUMN;
}

/* Returns a sampled row that has a number in `other` and none in `column`, if no row has both: the
 * values then have two headings. Otherwise returns NULL. */
static const wr_data_node *find_row_with_other_heading(const wr_table *table, size_t column,
                                                       size_t other) {
    const wr_data_node *found = NULL;
    for (size_t row = 0; row < WR_MIN(table->row_count, WR_SAMPLE_ROW_COUNT); row++) {
        if (!wr_is_blank(wr_get_table_cell(table, row, other))) {
            if (!wr_is_blank(wr_get_table_cell(table, row, column))) {
                return NULL;
            }
            found = found ? found : &table->rows[row];
        }
    }
    return found;
}

/* Takes the value column from its reserved heading. Fails if another column of numbers has the same
 * heading, or if some rows have their number in another column instead. */
[[nodiscard]] static bool use_reserved_value_column(const wr_table_reader *reader, wr_table *table,
                                                    size_t column) {
    table->value_column = column;
    for (size_t other = 0; other < table->width; other++) {
        if (table->columns[other].kind != WR_CELL_NUMBER || wr_is_column_used(table, other)) {
            continue;
        }
        wr_text_slice heading = wr_get_cell_text(wr_get_cell(table->header, other));
        if (wr_are_slices_equal(heading, wr_get_cell_text(wr_get_cell(table->header, column)))) {
            return wr_fail_in_table(reader, table->header->line,
                                    "columns %u and %u are both headed '%.*s'; choose one by its "
                                    "number with --value-column",
                                    (unsigned)column + 1, (unsigned)other + 1,
                                    WR_PRINT_SLICE(heading));
        }
        const wr_data_node *row = find_row_with_other_heading(table, column, other);
        if (row) {
            column_set pair = {};
            add_column(&pair, table, column);
            add_column(&pair, table, other);
            return wr_fail_in_table(reader, row->line,
                                    "the values are divided between the columns %s; merge them, or "
                                    "choose one with --value-column",
                                    pair.list);
        }
    }
    return true;
}

/* Chooses the only column of numbers as the values. Years and row numbers count only if there is no
 * other. Of just two columns under a header, both numeric, the first holds the names. */
[[nodiscard]] static bool choose_value_column(const wr_table_reader *reader, wr_table *table) {
    size_t reserved = find_reserved_column(table, wr_value_headings, WR_CELL_TEXT);
    if (reserved != WR_NO_COLUMN) {
        return use_reserved_value_column(reader, table, reserved);
    }
    column_set filled = find_free_columns(table, ~(1U << WR_CELL_BLANK));
    column_set numbers = find_free_columns(table, 1U << WR_CELL_NUMBER | 1U << WR_CELL_QUANTITY);
    bool has_names = table->name_column_count > 0 || table->id_column != WR_NO_COLUMN;
    bool is_last_choice = filled.count == (has_names ? 1 : 2);
    bool starts_with_index =
        numbers.count > 0 && numbers.first == 0 && table->columns[0].is_row_index;
    if (numbers.count == 1 && (!starts_with_index || is_last_choice)) {
        table->value_column = numbers.first;
    } else if (numbers.count == 2 && (is_last_choice ? table->header != NULL : starts_with_index)) {
        table->value_column = numbers.last;
    } else if (numbers.count == 0 && is_last_choice) {
        column_set years = find_free_columns(table, 1U << WR_CELL_YEAR);
        table->value_column = years.count > 0 ? years.last : filled.last;
    } else if (filled.count < 2) {
        return wr_fail_in_table(reader, get_header_line(table),
                                "no column holds the values; a row needs a name and a value");
    } else {
        return wr_fail_in_table(
            reader, get_header_line(table),
            "the values could be in any of the columns %s; choose with --value-column",
            numbers.count > 1 ? numbers.list : filled.list);
    }
    return true;
}

/* Sets `*is_key` to whether the rows that have a value differ in `column`, and only the first or
 * last of them, which may be a total, is blank there. */
[[nodiscard]] static bool check_key_column(const wr_table_reader *reader, const wr_table *table,
                                           size_t column, bool *is_key) {
    wr_arena *scratch = &reader->layout->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_interner names = {};
    bool ok = true;
    size_t blank_count = 0;
    *is_key = true;
    for (size_t row = 0; ok && *is_key && row < table->row_count; row++) {
        wr_number_buffer buffer;
        wr_text_slice name = wr_format_cell(wr_get_table_cell(table, row, column), &buffer);
        if (wr_is_blank(wr_get_table_cell(table, row, table->value_column))) {
            continue;
        }
        size_t name_count = names.list.count;
        ok = wr_intern_string(&names, scratch, name.text, name.length) != WR_NO_STRING_ID;
        *is_key = names.list.count > name_count && (blank_count == 0 || name_count == 1);
        blank_count = name.length == 0;
    }
    wr_arena_rewind(scratch, mark);
    return ok;
}

/* Chooses the names of a table with parents: its ids, unless another column has a reserved heading
 * or the ids are numbers. */
static size_t choose_display_column(const wr_table *table) {
    size_t reserved = find_reserved_column(table, wr_name_headings, WR_CELL_BLANK);
    if (reserved != WR_NO_COLUMN && reserved != table->id_column &&
        table->columns[reserved].kind == WR_CELL_TEXT) {
        return reserved;
    }
    column_set texts = find_free_columns(table, 1U << WR_CELL_TEXT);
    bool is_id_text = table->columns[table->id_column].kind == WR_CELL_TEXT;
    bool is_between = texts.first > table->id_column && texts.first < table->parent_column;
    return texts.count > 0 && (!is_id_text || is_between) ? texts.first : table->id_column;
}

/* Chooses the first column of text as the names, if it tells the rows apart or no other could. */
[[nodiscard]] static bool choose_name_columns(const wr_table_reader *reader, wr_table *table) {
    size_t column = table->id_column != WR_NO_COLUMN
                        ? choose_display_column(table)
                        : find_reserved_column(table, wr_name_headings, WR_CELL_BLANK);
    column_set texts = find_free_columns(table, 1U << WR_CELL_TEXT);
    if (column != WR_NO_COLUMN && (table->columns[column].kind == WR_CELL_TEXT ||
                                   texts.count == 0 || table->id_column != WR_NO_COLUMN)) {
        size_t group = find_reserved_column(table, group_headings, WR_CELL_BLANK);
        if (group != WR_NO_COLUMN && table->id_column == WR_NO_COLUMN &&
            column != wr_find_heading(table->header, wr_make_slice("path"))) {
            table->name_columns[table->name_column_count++] = group;
        }
        table->name_columns[table->name_column_count++] = column;
        return true;
    }
    column_set labels = find_free_columns(
        table, texts.count > 0 ? 1U << WR_CELL_TEXT | 1U << WR_CELL_YEAR : ~(1U << WR_CELL_BLANK));
    if (labels.count == 0) {
        return wr_fail_in_table(reader, get_header_line(table),
                                "no column holds the names; a row needs a name and a value");
    }
    column = texts.count > 0 ? texts.first : labels.first;
    bool is_key = true;
    if (labels.count > 1 && !check_key_column(reader, table, column, &is_key)) {
        return false;
    }
    table->name_columns[table->name_column_count++] = column;
    return is_key || wr_fail_in_table(reader, get_header_line(table),
                                      "the names could be in any of the columns %s; choose with "
                                      "--name-column, where several joined by commas make groups",
                                      labels.list);
}

/* Returns a copy of the label of `column` that lives as long as the map, or NULL. */
[[nodiscard]] static const char *copy_column_label(const wr_table_reader *reader,
                                                   const wr_table *table, size_t column) {
    wr_number_buffer buffer;
    wr_text_slice label = get_column_label(table, column, &buffer);
    return wr_copy_text(reader->layout->arena, label.text, label.length);
}

/* Names the chosen columns in the report. */
[[nodiscard]] static bool report_columns(wr_table_reader *reader, const wr_table *table) {
    warren_treemap_report *report = &reader->report;
    const char **names = WR_NEW(reader->layout->arena, const char *, table->name_column_count);
    bool ok = names != NULL;
    for (size_t i = 0; ok && i < table->name_column_count; i++) {
        ok = (names[i] = copy_column_label(reader, table, table->name_columns[i])) != NULL;
    }
    report->name_columns = names;
    report->name_column_count = table->name_column_count;
    report->has_header = table->header != NULL;
    return ok && (report->value_column = copy_column_label(reader, table, table->value_column)) &&
           (table->parent_column == WR_NO_COLUMN ||
            (report->parent_column = copy_column_label(reader, table, table->parent_column)));
}

bool wr_choose_columns(wr_table_reader *reader, wr_table *table) {
    table->value_column = table->parent_column = table->id_column = WR_NO_COLUMN;
    return classify_columns(reader, table) && find_requested_columns(reader, table) &&
           (is_parent_column_disabled(reader->element) || wr_find_parent_column(reader, table)) &&
           (table->value_column != WR_NO_COLUMN || choose_value_column(reader, table)) &&
           (table->name_column_count > 0 || choose_name_columns(reader, table)) &&
           report_columns(reader, table);
}
