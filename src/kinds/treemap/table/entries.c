/* Builds the entries: their names, their values and the sums of their groups. */
#include "base/limits.h"
#include "kinds/treemap/table/reader.h"

/* So that no sum of values, and no square of one, overflows. */
constexpr double MAX_VALUE = 1e100;
/* A remainder below this fraction of a group's value is floating-point error in the sum. */
constexpr double SUM_TOLERANCE = 1e-9;
/* Rounded members may exceed their group's total by this fraction; du -h has two digits. */
constexpr double ROUNDING_TOLERANCE = 0.05;
constexpr double DU_ROUNDING_TOLERANCE = 0.15;

bool wr_add_entry(wr_table_reader *reader, uint32_t parent, const char *name, uint32_t line) {
    warren_error *error = reader->layout->error;
    int depth = reader->entries.items[parent].depth + 1;
    if (depth > WR_MAX_TREEMAP_DEPTH) {
        wr_report_error(error, WARREN_ERROR_LIMIT, (wr_span){0},
                        "groups are nested more than %d deep", WR_MAX_TREEMAP_DEPTH);
    } else if (reader->entries.count >= WR_MAX_REGION_COUNT) {
        wr_report_error(error, WARREN_ERROR_LIMIT, (wr_span){0}, "there are more than %d names",
                        WR_MAX_REGION_COUNT);
    } else {
        constexpr uint32_t LINE_MASK = (1U << WR_ENTRY_LINE_BITS) - 1;
        wr_entry entry = {.name = name,
                          .value = WR_NO_VALUE,
                          .parent = parent,
                          .depth = (uint32_t)depth & UINT32_MAX >> WR_ENTRY_LINE_BITS,
                          .line = (line <= LINE_MASK ? line : 0) & LINE_MASK};
        return name && WR_PUSH(&reader->layout->temporary, &reader->entries, entry);
    }
    wr_error_set_line(error, reader->file, line);
    return false;
}

const char *wr_read_name(const wr_table_reader *reader, const wr_data_node *cell) {
    wr_number_buffer buffer;
    wr_text_slice name = wr_format_cell(cell, &buffer);
    return name.text != buffer.text && name.text[name.length] == '\0'
               ? name.text
               : wr_copy_text(reader->layout->arena, name.text, name.length);
}

/* Returns why `amount` cannot be a value, as the end of a sentence, or NULL if it can. */
static const char *describe_invalid_amount(const wr_table_reader *reader, wr_amount amount) {
    if (isnan(amount.value)) {
        return "is not a number";
    }
    if (!wr_is_short_unit(amount.unit)) {
        return "is not a number, but a number and a word; write it in digits only";
    }
    if (amount.value < 0) {
        return "is negative, and an area cannot be";
    }
    if (amount.value > MAX_VALUE) {
        return "is too large; the maximum is 1e100";
    }
    bool has_other_symbol = amount.symbol.length > 0 && reader->symbol.length > 0 &&
                            !wr_are_slices_equal(amount.symbol, reader->symbol);
    bool has_other_unit = reader->has_text_value && !wr_are_slices_equal(amount.unit, reader->unit);
    return amount.value > 0 && (has_other_symbol || has_other_unit)
               ? "is not a number in the same unit as the values above it"
               : NULL;
}

bool wr_read_value(wr_table_reader *reader, const wr_data_node *cell, const char *name,
                   double *value) {
    if (cell && cell->type == WR_DATA_NUMBER && cell->number >= 0 && cell->number <= MAX_VALUE) {
        *value = cell->number;
        return true;
    }
    if (!cell || wr_is_blank(cell)) {
        *value = WR_NO_VALUE;
        return true;
    }
    wr_amount amount = wr_parse_amount(cell, reader->notation);
    const char *cause = describe_invalid_amount(reader, amount);
    if (cause && cell->type != WR_DATA_TEXT) {
        return wr_fail_in_table(reader, cell->line, "the value of '%.80s' %s", name, cause);
    }
    if (cause) {
        bool could_be_heading = isnan(amount.value) && reader->records.count == 0;
        return wr_fail_in_table(reader, cell->line, "the value '%.*s' of '%.80s' %s%s",
                                WR_PRINT_SLICE(wr_get_cell_text(cell)), name, cause,
                                could_be_heading
                                    ? "; correct it, or if it is a heading, name it with "
                                      "--value-column"
                                    : "");
    }
    if (amount.value > 0) {
        reader->symbol = amount.symbol.length > 0 ? amount.symbol : reader->symbol;
        reader->unit = amount.unit;
        reader->has_text_value = true;
        reader->has_multiplier |= amount.has_multiplier;
    }
    *value = amount.value;
    return true;
}

bool wr_add_record(wr_table_reader *reader, wr_record record, const wr_data_node *cell) {
    return wr_read_value(reader, cell, record.label, &record.value) &&
           (record.value <= 0 || WR_PUSH(&reader->layout->temporary, &reader->records, record));
}

/* Adds the value of each record that is not dropped to its entry, and lists the others as omitted.
 * Sets the item of `has_record` for each entry that has one. */
[[nodiscard]] static bool apply_records(wr_table_reader *reader, bool *has_record) {
    for (size_t i = 0; i < reader->records.count; i++) {
        const wr_record *record = &reader->records.items[i];
        uint32_t index = record->entry;
        has_record[index] = true;
        if (record->is_dropped) {
            if (!wr_add_omission(reader, record->line, record->label, WARREN_OMITTED_TOTAL)) {
                return false;
            }
            continue;
        }
        wr_entry *entry = &reader->entries.items[index];
        entry->value = WR_MAX(entry->value, 0) + record->value;
    }
    return true;
}

/* Fails if the value of the group `entry` is too far below `member_sum` to be its rounded total. */
[[nodiscard]] static bool check_group_total(const wr_table_reader *reader, const wr_entry *entry,
                                            double member_sum) {
    /* du rounds each size up to a whole unit. */
    double tolerance = reader->notation.is_binary
                           ? DU_ROUNDING_TOLERANCE * member_sum + (double)reader->entries.count
                           : ROUNDING_TOLERANCE * member_sum;
    return reader->group_values != WR_GROUP_VALUES_AUTO || entry->value >= member_sum - tolerance ||
           wr_fail_in_table(reader, entry->line,
                            "the group '%.80s' has the value %s, but its members add up to %s; "
                            "add it to them with --group-values own, or ignore it with "
                            "--group-values total",
                            entry->name, wr_format_number(entry->value).text,
                            wr_format_number(member_sum).text);
}

/* Sets the value of entry `index` to the total of its subtree, given the sum of its members. What
 * its own value adds to that, as a directory's does in du, becomes one more member, so that areas
 * stay proportional. */
[[nodiscard]] static bool sum_group(wr_table_reader *reader, uint32_t index, double member_sum) {
    wr_entry group = reader->entries.items[index];
    double remainder = WR_MAX(group.value, 0);
    if (group.value > 0 && reader->group_values != WR_GROUP_VALUES_OWN) {
        if (!check_group_total(reader, &group, member_sum)) {
            return false;
        }
        remainder -= member_sum;
        remainder = remainder > group.value * SUM_TOLERANCE ? remainder : 0;
    }
    reader->entries.items[index].value = member_sum + remainder;
    if (remainder == 0) {
        return true;
    }
    if (!wr_add_entry(reader, index, WR_REMAINDER_NAME, group.line)) {
        return false;
    }
    reader->entries.items[reader->entries.count - 1].value = remainder;
    return true;
}

bool wr_sum_entries(wr_table_reader *reader) {
    uint32_t count = (uint32_t)reader->entries.count;
    double *member_sums = WR_NEW_ZEROED(&reader->layout->temporary, double, count);
    bool *is_accounted_for = WR_NEW_ZEROED(&reader->layout->temporary, bool, count);
    if (!member_sums || !is_accounted_for || !apply_records(reader, is_accounted_for)) {
        return false;
    }
    for (uint32_t i = count; i-- > 0;) {
        if (member_sums[i] > 0 && !sum_group(reader, i, member_sums[i])) {
            return false;
        }
        wr_entry *entry = &reader->entries.items[i];
        if (entry->value > 0) {
            member_sums[entry->parent] += entry->value;
            continue;
        }
        entry->value = 0;
        is_accounted_for[entry->parent] = true;
        if (i > 0 && !is_accounted_for[i] &&
            !wr_add_omission(reader, entry->line, entry->name, WARREN_OMITTED_NO_VALUE)) {
            return false;
        }
    }
    return reader->entries.items[0].value > 0 ||
           wr_fail_in_table(reader, 0,
                            "no value is more than 0, so there is nothing to draw; if the values "
                            "have another name, give it with --value-column");
}
