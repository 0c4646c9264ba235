/* Finds the rows that are totals or subtotals of other rows. The evidence is arithmetic: a total
 * equals the sum of the rows that it stands beside. Such an equality can be a coincidence, so each
 * rule weighs it, and one that remains ambiguous is an error. */
#include "base/interner.h"
#include "base/text.h"
#include "kinds/treemap/table/reader.h"

/* The fractions by which a total may differ from its sum: through floating-point error, through
 * the rounding of the rows, and through that of du -h, which prints two digits. */
constexpr double EXACT_TOLERANCE = 1e-12;
constexpr double ROUNDING_TOLERANCE = 0.005;
constexpr double DU_ROUNDING_TOLERANCE = 0.05;
/* A sum of this many of the table's smallest steps has three digits, which rarely match by chance.
 */
constexpr double MIN_PRECISE_STEP_COUNT = 100;
/* A sum of integers below this matches by chance too often to be evidence. */
constexpr double MIN_INTEGER_TOTAL = 10;

typedef enum total_status : uint8_t { NOT_TOTAL, AMBIGUOUS, TOTAL } total_status;

/* The sum of some rows. */
typedef struct row_sum {
    double value;
    uint32_t count;
} row_sum;

typedef struct total_search {
    wr_table_reader *reader;
    wr_total_rows mode;
    wr_record *records;
    size_t count;
    const wr_entry *entries;
    double step;   /* The largest power of ten of which every value is a multiple. */
    row_sum *sums; /* For each entry, the rows in its subtree; see compute_sums. */
    double *own_values;
    bool *has_children;
    bool has_subtotals; /* A subtotal is certain, which confirms the doubtful ones. */
} total_search;

/* Returns the largest power of ten, within limits, of which the values of all records are
 * multiples. */
static double find_step(const total_search *search) {
    static const double steps[] = {1e6, 1e5, 1e4, 1e3, 100, 10, 1, 0.1, 0.01, 1e-3, 1e-4, 1e-6};
    size_t index = 0;
    for (size_t i = 0; i < search->count; i++) {
        for (; index + 1 < WR_COUNT_OF(steps); index++) {
            double multiple = search->records[i].value / steps[index];
            if (fabs(multiple - floor(multiple + 0.5)) <= multiple * EXACT_TOLERANCE) {
                break;
            }
        }
    }
    return steps[index];
}

/* Returns whether `value` equals `sum`, but for the rounding of each row to the table's step.
 * Rounding errors have random signs, so they grow with the square root of the row count. */
static bool matches_sum(const total_search *search, double value, row_sum sum) {
    double rounding = sum.count > 1 ? search->step * sqrt(sum.count) : 0;
    double tolerance = WR_MIN(rounding, ROUNDING_TOLERANCE * value) + EXACT_TOLERANCE * value;
    return sum.count > 0 && fabs(value - sum.value) <= tolerance;
}

static bool is_precise(const total_search *search, const wr_record *record) {
    return record->value >= MIN_PRECISE_STEP_COUNT * search->step;
}

/* Returns whether `record` has no name, or ends in the reserved name that du and wc print. */
static bool has_total_label(const wr_record *record) {
    static const char reserved[] = "total";
    constexpr size_t LENGTH = sizeof reserved - 1;
    wr_text_slice label = wr_make_slice(record->label);
    label.length -= label.length > 0 && label.text[label.length - 1] == ':';
    return !*record->label ||
           (label.length >= LENGTH &&
            wr_is_equal_ignoring_case(label.text + label.length - LENGTH, LENGTH, reserved));
}

/* Returns whether the labels of `a` and `b` differ only in their last byte, as Q1 and Q2 do. */
static bool are_in_series(const wr_record *a, const wr_record *b) {
    size_t length = strlen(a->label);
    return length > 0 && strlen(b->label) == length &&
           memcmp(a->label, b->label, length - 1) == 0 &&
           a->label[length - 1] != b->label[length - 1];
}

/* Returns whether record `index` is too unlike a total for an equal sum to count: it is a file name
 * or continues a series, or its value is a single digit. `total-rows: drop` overrides that. */
static bool is_ordinary_row(const total_search *search, size_t index) {
    const wr_record *record = &search->records[index];
    if (has_total_label(record) || search->mode == WR_TOTALS_DROP) {
        return false;
    }
    return wr_is_file_name(wr_make_slice(search->entries[record->entry].name)) ||
           (search->step >= 1 && record->value < MIN_INTEGER_TOTAL) ||
           (index > 0 && are_in_series(record, record - 1)) ||
           (index + 1 < search->count && are_in_series(record, record + 1));
}

/* Returns whether the label of `record` extends the name of `group`, as "North total" does. */
static bool extends_group_name(const total_search *search, const wr_record *record,
                               uint32_t group) {
    const char *name = search->entries[record->entry].name;
    const char *group_name = search->entries[group].name;
    return strlen(name) > strlen(group_name) && strstr(name, group_name);
}

/* Drops `record` if it is a total. Fails if it is ambiguous, unless `total-rows` is `drop`. */
[[nodiscard]] static bool apply_status(total_search *search, wr_record *record,
                                       total_status status) {
    if (status == AMBIGUOUS && search->mode == WR_TOTALS_AUTO) {
        return wr_fail_in_table(search->reader, record->line,
                                "'%.80s' (%s) could be a total of other rows or a value of its "
                                "own; choose with --total-rows drop or --total-rows keep",
                                record->label, wr_format_number(record->value).text);
    }
    record->is_dropped |= status != NOT_TOTAL;
    search->has_subtotals |= status == TOTAL;
    return true;
}

/* Sets `search->sums` from the records that are not dropped, except the short ones at
 * `undecided_depth` or above. */
static void compute_sums(total_search *search, int undecided_depth) {
    size_t entry_count = search->reader->entries.count;
    for (size_t i = 0; i < entry_count; i++) {
        search->sums[i] = (row_sum){};
        search->own_values[i] = WR_MAX(search->entries[i].value, 0);
    }
    for (const wr_record *record = search->records; record < search->records + search->count;
         record++) {
        if (!record->is_dropped &&
            !(record->is_short && search->entries[record->entry].depth <= undecided_depth)) {
            search->own_values[record->entry] += record->value;
            search->sums[record->entry].count += !search->has_children[record->entry];
        }
    }
    for (size_t i = entry_count; i-- > 0;) {
        row_sum *sum = &search->sums[i];
        sum->value = search->reader->group_values == WR_GROUP_VALUES_OWN
                         ? sum->value + search->own_values[i]
                         : WR_MAX(sum->value, search->own_values[i]);
        if (i > 0) {
            search->sums[search->entries[i].parent].value += sum->value;
            search->sums[search->entries[i].parent].count += sum->count;
        }
    }
}

/* Drops each row without a name that equals the sum of the rows since the previous such row. */
static void drop_unnamed_subtotals(total_search *search) {
    row_sum run = {};
    for (wr_record *record = search->records; record < search->records + search->count; record++) {
        if (*record->label) {
            run = (row_sum){run.value + record->value, run.count + 1};
        } else {
            record->is_dropped = matches_sum(search, record->value, run);
            run = (row_sum){};
        }
    }
}

/* Classifies the short `record` as the subtotal of `entry` or of one of its ancestors, leaving out
 * those deeper than the record. The sum of a single row is ambiguous. */
static total_status classify_short_row(const total_search *search, const wr_record *record,
                                       uint32_t entry) {
    for (; entry != 0; entry = search->entries[entry].parent) {
        row_sum sum = search->sums[entry];
        if (search->entries[entry].depth <= search->entries[record->entry].depth &&
            matches_sum(search, record->value, sum)) {
            return sum.count > 1 || has_total_label(record) ||
                           extends_group_name(search, record, entry)
                       ? TOTAL
                       : AMBIGUOUS;
        }
    }
    return NOT_TOTAL;
}

/* Classifies each short row at `depth` against its own group, or if it names none, against the
 * groups of the rows on either side. Applies the TOTAL results, or all if `is_final`. */
[[nodiscard]] static bool drop_short_subtotals(total_search *search, int depth, bool is_final) {
    uint32_t previous_entry = 0;
    for (size_t i = 0; i < search->count; i++) {
        wr_record *record = &search->records[i];
        if (record->is_dropped) {
            continue;
        }
        if (!record->is_short || search->entries[record->entry].depth != depth) {
            previous_entry = record->entry;
            continue;
        }
        total_status status = classify_short_row(search, record, record->entry);
        if (!search->has_children[record->entry]) {
            uint32_t next_entry = i + 1 < search->count ? record[1].entry : 0;
            status = WR_MAX(status, classify_short_row(search, record, previous_entry));
            status = WR_MAX(status, classify_short_row(search, record, next_entry));
        }
        status = status == AMBIGUOUS && search->has_subtotals ? TOTAL : status;
        if ((status == TOTAL || is_final) && !apply_status(search, record, status)) {
            return false;
        }
    }
    return true;
}

/* Drops the subtotals among the rows whose last name is blank, innermost first. */
[[nodiscard]] static bool drop_short_rows(total_search *search) {
    int max_depth = 0;
    for (size_t i = 0; i < search->count; i++) {
        int depth = search->entries[search->records[i].entry].depth;
        max_depth = search->records[i].is_short ? WR_MAX(max_depth, depth) : max_depth;
    }
    for (int depth = max_depth; depth > 0; depth--) {
        compute_sums(search, depth);
        if (!drop_short_subtotals(search, depth, false) ||
            !drop_short_subtotals(search, depth, true)) {
            return false;
        }
    }
    return true;
}

/* How often the leaves of one name equal the sum of their siblings. */
typedef struct label_counts {
    uint32_t row_count, match_count;
    uint32_t sum_count; /* The matches with two siblings or more. */
} label_counts;

/* Returns the sum of the siblings of `record`, with a count of 0 unless it is a leaf in a group. */
static row_sum sum_siblings(const total_search *search, const wr_record *record) {
    uint32_t parent = search->entries[record->entry].parent;
    if (record->is_dropped || parent == 0 || search->has_children[record->entry]) {
        return (row_sum){};
    }
    return (row_sum){search->sums[parent].value - record->value, search->sums[parent].count - 1};
}

/* Classifies record `index`, whose name has `counts`, as its group's subtotal. */
static total_status classify_group_member(const total_search *search, size_t index,
                                          label_counts counts, size_t group_count) {
    const wr_record *record = &search->records[index];
    row_sum siblings = sum_siblings(search, record);
    bool is_match = matches_sum(search, record->value, siblings);
    if (counts.sum_count >= 2 && 2 * counts.match_count > counts.row_count) {
        return is_match ? TOTAL : AMBIGUOUS;
    }
    if (is_match && (has_total_label(record) ||
                     extends_group_name(search, record, search->entries[record->entry].parent))) {
        return TOTAL;
    }
    return is_match && counts.sum_count > 0 && 2 * (size_t)counts.match_count >= group_count
               ? AMBIGUOUS
               : NOT_TOTAL;
}

/* Drops the leaves that are their group's subtotal: they have one name in several groups, and equal
 * the sum of their siblings in each. */
[[nodiscard]] static bool drop_group_subtotals(total_search *search) {
    wr_arena *arena = &search->reader->layout->temporary;
    wr_interner labels = {};
    compute_sums(search, 0);
    for (size_t i = 0; i < search->count; i++) {
        const wr_record *record = &search->records[i];
        const char *name = search->entries[record->entry].name;
        if (matches_sum(search, record->value, sum_siblings(search, record)) &&
            !is_ordinary_row(search, i) &&
            wr_intern_string(&labels, arena, name, strlen(name)) == WR_NO_STRING_ID) {
            return false;
        }
    }
    if (labels.list.count == 0) {
        return true;
    }
    label_counts *counts = WR_NEW_ZEROED(arena, label_counts, labels.list.count);
    uint32_t *label_ids = WR_NEW(arena, uint32_t, search->count);
    bool ok = counts && label_ids;
    size_t group_count = 0;
    for (size_t i = 1; i < search->reader->entries.count; i++) {
        group_count += search->has_children[i];
    }
    for (size_t i = 0; ok && i < search->count; i++) {
        const wr_record *record = &search->records[i];
        const char *name = search->entries[record->entry].name;
        row_sum siblings = sum_siblings(search, record);
        label_ids[i] = siblings.count > 0 ? wr_find_interned_string(&labels, name, strlen(name))
                                          : WR_NO_STRING_ID;
        if (label_ids[i] != WR_NO_STRING_ID) {
            bool is_match = matches_sum(search, record->value, siblings);
            counts[label_ids[i]].row_count++;
            counts[label_ids[i]].match_count += is_match;
            counts[label_ids[i]].sum_count += is_match && siblings.count > 1;
        }
    }
    for (size_t i = 0; ok && i < search->count; i++) {
        ok = label_ids[i] == WR_NO_STRING_ID ||
             apply_status(search, &search->records[i],
                          classify_group_member(search, i, counts[label_ids[i]], group_count));
    }
    return ok;
}

/* Calls drop_group_subtotals without the last row if that is half of all the others. A grand total
 * with a blank group cell falls into the last group, and would hide that group's subtotal. */
[[nodiscard]] static bool drop_group_subtotals_before_total(total_search *search) {
    wr_record *last = &search->records[search->count - 1];
    bool was_dropped = last->is_dropped;
    last->is_dropped = true;
    compute_sums(search, 0);
    bool is_excluded = !was_dropped && matches_sum(search, 2 * last->value, search->sums[0]) &&
                       search->sums[search->entries[last->entry].parent].value != last->value;
    last->is_dropped = was_dropped || is_excluded;
    bool ok = drop_group_subtotals(search);
    last->is_dropped &= !is_excluded;
    return ok;
}

/* One way to read a flat table as sections, each of which ends or starts with its subtotal. */
typedef struct section_layout {
    size_t first, end;   /* The records, without any grand total. */
    bool is_reversed;    /* Each subtotal precedes its rows. */
    uint32_t min_length; /* Of a section. */
} section_layout;

typedef struct section_counts {
    row_sum rows;           /* All that are not subtotals. */
    size_t long_count;      /* The sections of two rows or more. */
    size_t remaining_count; /* The rows outside any section. */
} section_counts;

/* Divides the records into sections by `layout`, and applies `status` to each subtotal. */
[[nodiscard]] static bool scan_sections(total_search *search, section_layout layout,
                                        total_status status, section_counts *counts) {
    row_sum run = {};
    *counts = (section_counts){};
    for (size_t i = layout.first; i < layout.end; i++) {
        size_t index = layout.is_reversed ? layout.first + layout.end - 1 - i : i;
        wr_record *record = &search->records[index];
        if (run.count >= layout.min_length && matches_sum(search, record->value, run) &&
            !is_ordinary_row(search, index)) {
            if (!apply_status(search, record, status)) {
                return false;
            }
            counts->long_count += run.count > 1;
            run = (row_sum){};
        } else if (!record->is_dropped) {
            run = (row_sum){run.value + record->value, run.count + 1};
            counts->rows = (row_sum){counts->rows.value + record->value, counts->rows.count + 1};
        }
    }
    counts->remaining_count = run.count;
    return true;
}

/* Classifies the subtotals that `counts` describes. `grand_total` is NULL if the table has none. */
static total_status classify_sections(const total_search *search, section_counts counts,
                                      const wr_record *grand_total) {
    bool is_complete = counts.remaining_count == 0;
    if (!grand_total) {
        return is_complete && counts.long_count >= 2 ? AMBIGUOUS : NOT_TOTAL;
    }
    if (counts.long_count == 0 || !matches_sum(search, grand_total->value, counts.rows)) {
        return NOT_TOTAL;
    }
    return is_complete || is_precise(search, grand_total) || has_total_label(grand_total)
               ? TOTAL
               : AMBIGUOUS;
}

/* Drops the subtotals of a table without groups, if a first or last row confirms them by being the
 * sum of the rest. */
[[nodiscard]] static bool drop_section_subtotals(total_search *search) {
    size_t count = search->count;
    const wr_record *const grand_totals[] = {&search->records[count - 1], search->records, NULL};
    for (size_t i = 0; i < 4 * WR_COUNT_OF(grand_totals); i++) {
        const wr_record *grand_total = grand_totals[i / 4];
        section_layout layout = {.first = grand_total == grand_totals[1],
                                 .end = count - (grand_total == grand_totals[0]),
                                 .is_reversed = i & 2,
                                 .min_length = i & 1 ? 2 : 1};
        section_counts counts;
        bool ok = scan_sections(search, layout, NOT_TOTAL, &counts);
        total_status status = classify_sections(search, counts, grand_total);
        if (!ok || status != NOT_TOTAL) {
            return ok && scan_sections(search, layout, status, &counts);
        }
    }
    return true;
}

/* Classifies record `index`, which is not a group, as the total of the `others`. */
static total_status classify_grand_total(const total_search *search, size_t index, row_sum others) {
    const wr_table_reader *reader = search->reader;
    const wr_record *record = &search->records[index];
    bool is_du = reader->notation.is_binary;
    bool is_last = index + 1 == search->count;
    bool is_at_end = is_last || (index == 0 && !is_du);
    double error = fabs(record->value - others.value) / record->value;
    bool is_near = error <= ROUNDING_TOLERANCE;
    if (is_du && reader->has_multiplier) {
        is_near = error <= DU_ROUNDING_TOLERANCE * (has_total_label(record) ? 2 : 1);
    }
    if (others.value == 0 || (!reader->has_name_columns && strpbrk(record->label, "/\\"))) {
        return NOT_TOTAL;
    }
    if (has_total_label(record)) {
        bool is_large = *record->label && others.count >= 2 && record->value >= others.value / 2;
        return is_near ? TOTAL : is_large && !is_du ? AMBIGUOUS : NOT_TOTAL;
    }
    if (others.count < 2 || is_ordinary_row(search, index)) {
        return NOT_TOTAL;
    }
    if (is_du ? error > EXACT_TOLERANCE : !matches_sum(search, record->value, others)) {
        bool is_coarse = reader->has_multiplier || search->mode == WR_TOTALS_DROP;
        return is_near && is_at_end && is_coarse ? AMBIGUOUS : NOT_TOTAL;
    }
    bool is_member = reader->has_name_columns && !record->is_short &&
                     search->sums[search->entries[record->entry].parent].count > 0;
    if (!is_at_end) {
        return !is_du && is_precise(search, record) ? AMBIGUOUS : NOT_TOTAL;
    }
    return is_precise(search, record) || search->has_subtotals || record->is_short ||
                   (others.count >= 3 && !is_du && !is_member)
               ? TOTAL
               : AMBIGUOUS;
}

/* Returns whether record `index` equals the sum of three rows or more, all those above it, as a
 * total does that further summary rows follow. */
static bool is_sum_of_rows_above(const total_search *search, size_t index) {
    row_sum above = {};
    for (const wr_record *record = search->records; record < search->records + index; record++) {
        if (!record->is_dropped && !search->has_children[record->entry]) {
            above = (row_sum){above.value + record->value, above.count + 1};
        }
    }
    return above.count >= 3 && index + 1 < search->count && !search->reader->notation.is_binary &&
           !is_ordinary_row(search, index) &&
           fabs(above.value - search->records[index].value) <= EXACT_TOLERANCE * above.value;
}

/* Drops the last, the first or the largest row if it is the total of all the others. */
[[nodiscard]] static bool drop_grand_total(total_search *search) {
    size_t largest = 0;
    for (size_t i = 1; i < search->count; i++) {
        const wr_record *record = &search->records[i];
        largest = record->value > search->records[largest].value ? i : largest;
    }
    size_t last = search->count - 1;
    const size_t candidates[] = {last, 0, largest};
    for (size_t i = 0; i < WR_COUNT_OF(candidates); i++) {
        wr_record *record = &search->records[candidates[i]];
        bool is_group = *record->label && search->has_children[record->entry];
        if (record->is_dropped || is_group) {
            continue;
        }
        /* A table may state its total both above and below. */
        wr_record *first = search->records;
        wr_record *copy = i == 0 && !first->is_dropped && first->entry == record->entry &&
                                  first->value == record->value
                              ? first
                              : record;
        record->is_dropped = copy->is_dropped = true;
        compute_sums(search, 0);
        record->is_dropped = copy->is_dropped = false;
        total_status status = classify_grand_total(search, candidates[i], search->sums[0]);
        if (status == NOT_TOTAL && candidates[i] == largest &&
            is_sum_of_rows_above(search, largest)) {
            status = AMBIGUOUS;
        }
        if (status != NOT_TOTAL) {
            return apply_status(search, record, status) && apply_status(search, copy, status);
        }
    }
    return true;
}

/* Handles the rows that have a value and no name, and are no total. Each becomes a leaf with
 * `total-rows: keep`, is dropped with `drop`, and is otherwise an error. */
[[nodiscard]] static bool resolve_unnamed_rows(wr_table_reader *reader, wr_total_rows mode) {
    for (size_t i = 0; i < reader->records.count; i++) {
        wr_record *record = &reader->records.items[i];
        if (*record->label || record->is_dropped) {
            continue;
        }
        if (mode == WR_TOTALS_AUTO) {
            return wr_fail_in_table(reader, record->line,
                                    "this row has a value but no name, and is not the sum of other "
                                    "rows; chart it with --total-rows keep, or leave it out with "
                                    "--total-rows drop");
        }
        record->is_dropped = mode == WR_TOTALS_DROP;
        if (!record->is_dropped) {
            record->entry = (uint32_t)reader->entries.count;
            if (!wr_add_entry(reader, 0, WR_REMAINDER_NAME, record->line)) {
                return false;
            }
        }
    }
    return true;
}

/* Applies each rule in turn to the records of `search`, from the innermost subtotals outwards. */
[[nodiscard]] static bool apply_rules(total_search *search) {
    const wr_table_reader *reader = search->reader;
    wr_arena *arena = &reader->layout->temporary;
    size_t entry_count = reader->entries.count;
    search->sums = WR_NEW(arena, row_sum, entry_count);
    search->own_values = WR_NEW(arena, double, entry_count);
    search->has_children = WR_NEW_ZEROED(arena, bool, entry_count);
    if (!search->sums || !search->own_values || !search->has_children) {
        return false;
    }
    bool has_groups = false;
    for (size_t i = 1; i < entry_count; i++) {
        search->has_children[search->entries[i].parent] = true;
        has_groups |= search->entries[i].parent != 0;
    }
    search->step = find_step(search);
    drop_unnamed_subtotals(search);
    bool ok = reader->notation.is_binary ||
              (has_groups ? drop_short_rows(search) && drop_group_subtotals_before_total(search)
                          : drop_section_subtotals(search));
    return ok && drop_grand_total(search);
}

bool wr_drop_total_rows(wr_table_reader *reader) {
    total_search search = {.reader = reader,
                           .mode = (wr_total_rows)wr_get_keyword(reader->element, WR_P_TOTAL_ROWS),
                           .records = reader->records.items,
                           .count = reader->records.count,
                           .entries = reader->entries.items};
    return (search.count < 2 || search.mode == WR_TOTALS_KEEP || apply_rules(&search)) &&
           resolve_unnamed_rows(reader, search.mode);
}
