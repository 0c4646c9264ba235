/* The report of how a table was read: its columns, its total and the rows that are left out. */
#include "base/sort.h"
#include "base/text.h"
#include "kinds/treemap/table/reader.h"

/* The summary names this many omitted rows for each reason, and counts the rest. */
constexpr size_t MAX_LISTED_ROW_COUNT = 4;
constexpr size_t MAX_QUOTED_CODE_POINTS = 32;

typedef struct summary_builder {
    wr_arena *arena;
    WR_ARRAY(char) text;
    bool has_failed;
} summary_builder;

bool wr_add_omission(wr_table_reader *reader, uint32_t line, const char *name,
                     warren_omission_reason reason) {
    warren_treemap_omission omission = {.name = name, .line = line, .reason = reason};
    return name && WR_PUSH(&reader->layout->temporary, &reader->omissions, omission);
}

bool wr_omit_note(wr_table_reader *reader, const wr_data_node *row) {
    for (const wr_data_node *cell = row->items; cell < row->items + row->count; cell++) {
        if (!wr_is_blank(cell)) {
            return wr_add_omission(reader, row->line, wr_read_name(reader, cell),
                                   WARREN_OMITTED_NOTE);
        }
    }
    return true;
}

static void append_bytes(summary_builder *summary, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        summary->has_failed |= !WR_PUSH(summary->arena, &summary->text, bytes[i]);
    }
}

static void append_text(summary_builder *summary, const char *text) {
    append_bytes(summary, text, strlen(text));
}

/* Appends the start of the user's `text`, with a question mark for each unprintable character. */
static void append_printable(summary_builder *summary, wr_text_slice text) {
    const char *cursor = text.text;
    const char *end = text.text + text.length;
    for (size_t count = 0; cursor < end && count < MAX_QUOTED_CODE_POINTS; count++) {
        uint32_t code_point = wr_decode_utf8(&cursor, end);
        bool is_printable = code_point != WR_INVALID_CODE_POINT && !wr_is_control(code_point);
        char bytes[4];
        append_bytes(summary, bytes, wr_encode_utf8(bytes, is_printable ? code_point : '?'));
    }
    append_text(summary, cursor < end ? "..." : "");
}

/* Appends `prefix`, and then `name`, in quotes if `is_quoted`. */
static void append_name(summary_builder *summary, const char *prefix, const char *name,
                        bool is_quoted) {
    append_text(summary, prefix);
    append_text(summary, is_quoted ? "'" : "");
    append_printable(summary, wr_make_slice(name));
    append_text(summary, is_quoted ? "'" : "");
}

/* Appends a clause such as "names from 'Land', 'Town'; values from 'Sales'". */
static void append_columns(summary_builder *summary, const warren_treemap_report *report) {
    bool is_numbered = !report->has_header;
    append_text(summary, report->name_column_count > 0 ? "names from " : "names from the keys");
    for (size_t i = 0; i < report->name_column_count; i++) {
        append_text(summary, i > 0 ? ", " : "");
        append_name(summary, is_numbered ? "column " : "", report->name_columns[i], !is_numbered);
    }
    const char *const roles[][2] = {{"; parents from ", report->parent_column},
                                    {"; values from ", report->value_column}};
    for (size_t i = 0; i < WR_COUNT_OF(roles); i++) {
        if (roles[i][1]) {
            append_text(summary, roles[i][0]);
            append_name(summary, is_numbered ? "column " : "", roles[i][1], !is_numbered);
        }
    }
}

/* Appends `label` and the rows omitted for `reason`, if there are any. */
static void append_omissions(summary_builder *summary, const warren_treemap_report *report,
                             warren_omission_reason reason, const char *label) {
    size_t count = 0;
    for (size_t i = 0; i < report->omission_count; i++) {
        const warren_treemap_omission *omission = &report->omissions[i];
        if (omission->reason != reason || ++count > MAX_LISTED_ROW_COUNT) {
            continue;
        }
        append_name(summary, count == 1 ? label : ", ", omission->name, true);
        if (omission->line > 0) {
            append_name(summary, " (line ", wr_format_number(omission->line).text, false);
            append_text(summary, ")");
        }
    }
    if (count > MAX_LISTED_ROW_COUNT) {
        append_name(summary, " and ", wr_format_number((double)(count - MAX_LISTED_ROW_COUNT)).text,
                    false);
        append_text(summary, " more");
    }
}

/* Copies the reader's omissions to its report, in the order of their lines. */
[[nodiscard]] static bool sort_omissions(wr_table_reader *reader) {
    size_t count = reader->omissions.count;
    wr_arena *temporary = &reader->layout->temporary;
    wr_sort_entry *order = WR_NEW(temporary, wr_sort_entry, count);
    warren_treemap_omission *sorted = WR_NEW(reader->layout->arena, warren_treemap_omission, count);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (wr_sort_entry){reader->omissions.items[i].line, i};
    }
    if (!order || !sorted || !wr_sort_entries(order, count, temporary)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = reader->omissions.items[order[i].index];
    }
    reader->report.omissions = sorted;
    reader->report.omission_count = count;
    return true;
}

bool wr_finish_report(wr_table_reader *reader) {
    warren_treemap_report *report = &reader->report;
    report->total = reader->entries.items[0].value;
    if (!sort_omissions(reader)) {
        return false;
    }
    summary_builder summary = {.arena = reader->layout->arena};
    append_columns(&summary, report);
    append_name(&summary, "; total ", wr_format_number(report->total).text, false);
    if (reader->unit.length > 0) {
        append_text(&summary, " ");
        append_printable(&summary, reader->unit);
    }
    append_omissions(&summary, report, WARREN_OMITTED_TOTAL, "; left out as totals: ");
    append_omissions(&summary, report, WARREN_OMITTED_NOTE, "; left out as notes: ");
    append_omissions(&summary, report, WARREN_OMITTED_NO_VALUE, "; left out with no value: ");
    append_bytes(&summary, "", 1);
    report->summary = summary.text.items;
    return !summary.has_failed;
}
