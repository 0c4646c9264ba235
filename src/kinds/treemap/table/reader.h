/* Interprets a decoded table or JSON document as named values in groups. docs/treemaps.md states
 * the rules. */
#ifndef WR_KINDS_TREEMAP_TABLE_READER_H
#define WR_KINDS_TREEMAP_TABLE_READER_H

#include <warren/treemap.h>

#include "kinds/treemap/table/amount.h"
#include "kinds/treemap/treemap.h"

constexpr double WR_NO_VALUE = -1;

/* The name of a leaf for a value that belongs to a group and to none of its members. */
#define WR_REMAINDER_NAME "(other)"

/* Each enumeration is in the order of the keywords of the property of that name. */
typedef enum wr_header_row : uint8_t { WR_HEADER_AUTO, WR_HEADER_YES, WR_HEADER_NO } wr_header_row;

typedef enum wr_total_rows : uint8_t {
    WR_TOTALS_AUTO,
    WR_TOTALS_DROP,
    WR_TOTALS_KEEP
} wr_total_rows;

typedef enum wr_group_values : uint8_t {
    WR_GROUP_VALUES_AUTO,
    WR_GROUP_VALUES_TOTAL,
    WR_GROUP_VALUES_OWN
} wr_group_values;

typedef enum wr_decimal_mark : uint8_t {
    WR_MARK_AUTO,
    WR_MARK_POINT,
    WR_MARK_COMMA
} wr_decimal_mark;

constexpr int WR_ENTRY_LINE_BITS = 25;

/* A group or a leaf. The bit fields keep it small, because a treemap may have millions. */
typedef struct wr_entry {
    const char *name; /* Lives as long as the map. */
    double value;     /* As given, or WR_NO_VALUE; finally the total of its subtree. */
    uint32_t parent;  /* Less than its own index. Entry 0 is the root. */
    uint32_t depth : 32 - WR_ENTRY_LINE_BITS;
    uint32_t line : WR_ENTRY_LINE_BITS; /* 0 if unknown or too large. */
} wr_entry;

static_assert(WR_MAX_TREEMAP_DEPTH < 1 << (32 - WR_ENTRY_LINE_BITS));

/* A row's value, which is added to its entry unless the row turns out to be a total. */
typedef struct wr_record {
    const char *label; /* The text of the row's last name cell that is not blank. */
    double value;      /* Greater than 0. */
    uint32_t entry, line;
    bool is_short; /* The last of its several name cells is blank. */
    bool is_dropped;
} wr_record;

typedef struct wr_table_reader {
    wr_layout *layout;
    const wr_element *element;
    const char *file;
    wr_notation notation; /* Binary only in du's layout: the values first, and no header. */
    wr_group_values group_values;
    bool has_name_columns; /* The names come from several columns. */

    /* What the values so far have in common. */
    wr_text_slice symbol, unit;
    bool has_text_value, has_multiplier;

    /* These are in temporary memory. */
    WR_ARRAY(wr_entry) entries;
    WR_ARRAY(wr_record) records;
    WR_ARRAY(warren_treemap_omission) omissions;

    warren_treemap_report report;
} wr_table_reader;

/* Reports invalid input at `line` of the reader's file, and evaluates to false. */
#define wr_fail_in_table(reader, line, ...)                                                        \
    wr_fail_in_file((reader)->layout->error, (reader)->file, line, __VA_ARGS__)

/* Reads the `data` of `element` into the entries and the report of `reader`. This and every other
 * function here that can fail returns false or NULL, and reports the cause unless it is that memory
 * ran out. */
[[nodiscard]] bool wr_read_entries(wr_layout *layout, const wr_element *element,
                                   wr_table_reader *reader);

/* Reads an array of rows, each an array or an object. `delimiter` is 0 unless they are from text.
 */
[[nodiscard]] bool wr_read_rows(wr_table_reader *reader, const wr_data_node *rows, char delimiter);

/* Reads nested objects, as in {"name": "a", "children": [...]} or {"a": {"b": 1}}. */
[[nodiscard]] bool wr_read_nested(wr_table_reader *reader, const wr_data_node *root);

/* Returns whether `object` has children or a name and a value, as opposed to members whose keys are
 * the names. */
bool wr_is_nested_node(const wr_table_reader *reader, const wr_data_node *object);

/* Returns whether `object` has an array of children. */
bool wr_has_children(const wr_table_reader *reader, const wr_data_node *object);

/* Returns whether `node` is an array whose first item is an object or an array. */
static inline bool wr_is_list(const wr_data_node *node) {
    return node->type == WR_DATA_ARRAY && node->count > 0 &&
           (node->items->type == WR_DATA_OBJECT || node->items->type == WR_DATA_ARRAY);
}

/* Appends an entry with no value. `name` is NULL if its allocation failed. */
[[nodiscard]] bool wr_add_entry(wr_table_reader *reader, uint32_t parent, const char *name,
                                uint32_t line);

/* Returns the trimmed text of `cell`, which lives as long as the map; "" if it is blank. */
[[nodiscard]] const char *wr_read_name(const wr_table_reader *reader, const wr_data_node *cell);

/* Stores in `*value` the amount in `cell`, or WR_NO_VALUE if it is blank. Fails if it is not a
 * number, is negative or too large, or has another unit than earlier values. `name` is for errors.
 */
[[nodiscard]] bool wr_read_value(wr_table_reader *reader, const wr_data_node *cell,
                                 const char *name, double *value);

/* Reads `cell` as the value of `record`, and appends the record if that is greater than 0. */
[[nodiscard]] bool wr_add_record(wr_table_reader *reader, wr_record record,
                                 const wr_data_node *cell);

/* Marks as dropped the records that are totals or subtotals of others. Fails if that is ambiguous.
 */
[[nodiscard]] bool wr_drop_total_rows(wr_table_reader *reader);

/* Sets the value of each entry to the total of its subtree, from its given value and the records
 * that are not dropped. Fails if a group's total is less than its members, or all values are 0. */
[[nodiscard]] bool wr_sum_entries(wr_table_reader *reader);

/* Notes for the report that the row `name` at `line` is left out. */
[[nodiscard]] bool wr_add_omission(wr_table_reader *reader, uint32_t line, const char *name,
                                   warren_omission_reason reason);

/* Notes for the report that the array `row` is not data, unless it is blank. */
[[nodiscard]] bool wr_omit_note(wr_table_reader *reader, const wr_data_node *row);

/* Completes `reader->report` with the total, the omissions and the summary. */
[[nodiscard]] bool wr_finish_report(wr_table_reader *reader);

#endif
