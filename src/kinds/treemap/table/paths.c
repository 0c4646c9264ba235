/* Groups the rows of a table by their name columns and by the separators within the names. */
#include "base/interner.h"
#include "kinds/treemap/table/table.h"

/* Dots separate ids if the paths with a parent row outnumber the others by this factor. A note
 * below the table may end in a full stop. */
constexpr size_t DOTTED_ID_MAJORITY = 4;

typedef struct path_grouper {
    wr_table_reader *reader;
    const wr_table *table;
    char separator; /* 0 for none. */
    /* Each key is a parent's index followed by a name. Its id is one less than its entry's index.
     */
    wr_interner known;
    WR_ARRAY(char) key;
    /* The last entry found at each depth, since a row mostly shares the previous row's groups. */
    uint32_t recent[WR_MAX_TREEMAP_DEPTH + 2];
    /* For each name column: whether a blank cell repeats the name above, and that name. */
    bool is_filled_down[WR_MAX_NAME_COLUMN_COUNT];
    const char *previous_names[WR_MAX_NAME_COLUMN_COUNT];
} path_grouper;

/* Returns the text in the last name column of `row`. */
static wr_text_slice get_row_path(const wr_table *table, size_t row) {
    size_t column = table->name_columns[table->name_column_count - 1];
    return wr_get_cell_text(wr_get_table_cell(table, row, column));
}

/* Returns whether the path of any row contains `separator`. */
static bool is_separator_used(const wr_table *table, char separator) {
    for (size_t i = 0; i < table->row_count; i++) {
        wr_text_slice path = get_row_path(table, i);
        if (memchr(path.text, separator, path.length)) {
            return true;
        }
    }
    return false;
}

/* Returns the length of the part of `path` before its last dot, or 0 if it has none. */
static size_t get_parent_id_length(wr_text_slice path) {
    size_t length = path.length;
    while (length > 0 && path.text[length - 1] != '.') {
        length--;
    }
    return length > 0 ? length - 1 : 0;
}

/* Returns whether all paths start with the same word and a dot, and some have a second dot. */
static bool has_common_dotted_root(const wr_table *table) {
    wr_text_slice root = {"", 0};
    bool is_deep = false;
    for (size_t i = 0; i < table->row_count; i++) {
        wr_text_slice path = get_row_path(table, i);
        size_t length = WR_MIN(strcspn(path.text, "."), path.length);
        root = root.length > 0 ? root : (wr_text_slice){path.text, length};
        if (path.length > 0 &&
            (length != root.length || memcmp(path.text, root.text, length) != 0)) {
            return false;
        }
        is_deep |= get_parent_id_length(path) > length;
    }
    return is_deep;
}

/* Sets `*are_dotted` to whether dots separate the parts of the names, as they do in ids and not
 * in file names. The part of an id before its last dot has a row of its own. So has "Makefile"
 * beside "Makefile.am", but that column is not headed "id" and every row has a value. */
[[nodiscard]] static bool find_dotted_ids(const path_grouper *grouper, bool *are_dotted) {
    const wr_table *table = grouper->table;
    bool are_ids = table->name_columns[0] == wr_find_heading(table->header, wr_make_slice("id"));
    *are_dotted = are_ids && has_common_dotted_root(table);
    bool has_valueless_row = false;
    for (size_t i = 0; !are_ids && !has_valueless_row && i < table->row_count; i++) {
        has_valueless_row = get_row_path(table, i).length > 0 &&
                            wr_is_blank(wr_get_table_cell(table, i, table->value_column));
    }
    if (*are_dotted || !(are_ids || has_valueless_row)) {
        return true;
    }
    wr_interner paths = {0};
    for (size_t i = 0; i < table->row_count; i++) {
        wr_text_slice path = get_row_path(table, i);
        if (wr_intern_string(&paths, &grouper->reader->layout->temporary, path.text, path.length) ==
            WR_NO_STRING_ID) {
            return false;
        }
    }
    size_t child_count = 0;
    size_t orphan_count = 0;
    for (size_t i = 0; i < table->row_count; i++) {
        wr_text_slice path = get_row_path(table, i);
        size_t length = get_parent_id_length(path);
        if (length > 0) {
            ++*(wr_find_interned_string(&paths, path.text, length) == WR_NO_STRING_ID
                    ? &orphan_count
                    : &child_count);
        }
    }
    *are_dotted = child_count > DOTTED_ID_MAJORITY * orphan_count;
    return true;
}

/* Sets the separator from the recipe, or else to the first of slash, backslash and dot that the
 * names of a single name column use. */
[[nodiscard]] static bool choose_separator(path_grouper *grouper) {
    static const char separators[] = {0, '/', '\\', '.', 0};
    int requested = wr_get_keyword(grouper->reader->element, WR_P_SEPARATOR);
    grouper->separator = separators[requested];
    if (requested != 0 || grouper->table->name_column_count > 1) {
        return true;
    }
    const wr_table *table = grouper->table;
    bool has_dates = table->columns[table->name_columns[0]].kind == WR_CELL_YEAR;
    for (const char *separator = has_dates ? "." : separators + 1;
         *separator && !grouper->separator; separator++) {
        grouper->separator = (char)(is_separator_used(grouper->table, *separator) ? *separator : 0);
    }
    bool are_dotted = true;
    if (grouper->separator == '.' && !find_dotted_ids(grouper, &are_dotted)) {
        return false;
    }
    grouper->separator = (char)(are_dotted ? grouper->separator : 0);
    return true;
}

/* Replaces `*entry` by its child `name`, which is added if it is new. */
[[nodiscard]] static bool find_or_add_child(path_grouper *grouper, wr_text_slice name,
                                            uint32_t line, uint32_t *entry) {
    wr_table_reader *reader = grouper->reader;
    uint32_t *recent = &grouper->recent[reader->entries.items[*entry].depth + 1];
    const wr_entry *last = &reader->entries.items[*recent];
    if (*recent && last->parent == *entry && strncmp(last->name, name.text, name.length) == 0 &&
        last->name[name.length] == '\0') {
        *entry = *recent;
        return true;
    }
    wr_arena *arena = &reader->layout->temporary;
    size_t size = sizeof *entry + name.length;
    if (!WR_RESERVE(arena, &grouper->key, size)) {
        return false;
    }
    memcpy(grouper->key.items, entry, sizeof *entry);
    memcpy(grouper->key.items + sizeof *entry, name.text, name.length);
    uint32_t id = wr_intern_string(&grouper->known, arena, grouper->key.items, size);
    if (id == WR_NO_STRING_ID) {
        return false;
    }
    uint32_t parent = *entry;
    *entry = *recent = id + 1;
    if (*entry < reader->entries.count) {
        return true;
    }
    bool is_terminated = name.text[name.length] == '\0';
    const char *text =
        is_terminated ? name.text : wr_copy_text(reader->layout->arena, name.text, name.length);
    return wr_add_entry(reader, parent, text, line);
}

/* Moves `*entry` down by each part of `path`, skipping empty parts and ".". */
[[nodiscard]] static bool follow_path(path_grouper *grouper, const char *path, uint32_t line,
                                      uint32_t *entry) {
    while (*path) {
        const char *end = strchr(path, grouper->separator);
        end = end ? end : path + strlen(path);
        wr_text_slice name = wr_trim_text(path, (size_t)(end - path));
        bool is_current_directory = name.length == 0 || (name.length == 1 && name.text[0] == '.');
        if (!is_current_directory && !find_or_add_child(grouper, name, line, entry)) {
            return false;
        }
        path = *end ? end + 1 : end;
    }
    return true;
}

/* Sets `is_filled_down` for each name column in which no name follows itself, as in a pivot table.
 * Where names are repeated, a blank cell means that the row has no such group. */
static void find_filled_down_columns(path_grouper *grouper) {
    const wr_table *table = grouper->table;
    for (size_t i = 0; i + 1 < table->name_column_count; i++) {
        bool has_repeat = false;
        wr_text_slice previous = {"", 0};
        for (size_t row = 0; !has_repeat && row < table->row_count; row++) {
            wr_text_slice name =
                wr_get_cell_text(wr_get_table_cell(table, row, table->name_columns[i]));
            name.length = get_row_path(table, row).length > 0 ? name.length : 0;
            has_repeat = name.length > 0 && wr_are_slices_equal(name, previous);
            previous = name;
        }
        grouper->is_filled_down[i] = !has_repeat;
    }
}

/* Adds the entries on the path of `row`, and its record. */
[[nodiscard]] static bool add_row(path_grouper *grouper, const wr_data_node *row) {
    const wr_table *table = grouper->table;
    size_t name_count = table->name_column_count;
    while (name_count > 0 && wr_is_blank(wr_get_cell(row, table->name_columns[name_count - 1]))) {
        name_count--;
    }
    wr_record record = {.label = "",
                        .line = row->line,
                        .is_short = name_count > 0 && name_count < table->name_column_count};
    bool is_leading = true;
    for (size_t i = 0; name_count > 0 && i < table->name_column_count; i++) {
        const char *name = wr_read_name(grouper->reader, wr_get_cell(row, table->name_columns[i]));
        if (!name) {
            return false;
        }
        is_leading &= !*name;
        record.label = *name ? name : record.label;
        if (is_leading && grouper->is_filled_down[i] && grouper->previous_names[i]) {
            name = grouper->previous_names[i];
        }
        grouper->previous_names[i] = name;
        if (!follow_path(grouper, name, row->line, &record.entry)) {
            return false;
        }
    }
    return wr_add_record(grouper->reader, record, wr_get_cell(row, table->value_column));
}

bool wr_group_by_path(wr_table_reader *reader, const wr_table *table) {
    path_grouper grouper = {.reader = reader, .table = table};
    wr_arena *arena = &reader->layout->temporary;
    find_filled_down_columns(&grouper);
    bool ok = choose_separator(&grouper) &&
              WR_RESERVE(arena, &reader->entries, table->row_count + 1) &&
              WR_RESERVE(arena, &reader->records, table->row_count);
    for (size_t i = 0; ok && i < table->row_count; i++) {
        ok = add_row(&grouper, &table->rows[i]);
    }
    return ok;
}
