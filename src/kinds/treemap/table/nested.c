/* Reads nested JSON: nodes with children, and objects whose keys are the names. */
#include "base/text.h"
#include "kinds/treemap/table/reader.h"

/* A member name, and the one that is used in its absence, which may be NULL. */
typedef struct member_key {
    const char *preferred, *fallback;
    bool is_requested; /* The recipe names it. */
} member_key;

typedef struct nested_reader {
    wr_table_reader *reader;
    member_key name, value;
} nested_reader;

/* The members of an object that make it a node. Each may be NULL. */
typedef struct node_members {
    const wr_data_node *name, *value, *children;
    const wr_data_node *other_number; /* A number that is neither the name nor the value. */
} node_members;

static nested_reader make_nested_reader(const wr_table_reader *reader) {
    const char *name = wr_get_text_at(reader->element, WR_P_NAME_COLUMN, 0);
    const char *value = wr_get_text_at(reader->element, WR_P_VALUE_COLUMN, 0);
    return (nested_reader){
        .name = name ? (member_key){name, NULL, true} : (member_key){"name", "id", false},
        .value = value ? (member_key){value, NULL, true} : (member_key){"value", "size", false}};
}

/* Returns whether `member` is named `key`, which may be NULL, ignoring case. */
static inline bool has_key(const wr_data_node *member, const char *key) {
    if (!key) {
        return false;
    }
    for (const char *text = member->key; *text == *key || wr_to_lower(*text) == wr_to_lower(*key);
         text++, key++) {
        if (*key == '\0') {
            return true;
        }
    }
    return false;
}

/* Finds the name, value and children of `object`. Those of a named object without `children` or any
 * number are in its only list of objects, whatever its key. */
static node_members find_members(const nested_reader *nested, const wr_data_node *object) {
    node_members found = {};
    const wr_data_node *list = NULL;
    size_t list_count = 0;
    bool has_text = false;
    for (size_t i = 0; i < object->count; i++) {
        const wr_data_node *member = &object->items[i];
        if (!member->key || member->type == WR_DATA_OBJECT) {
            continue;
        }
        if (member->type == WR_DATA_ARRAY) {
            found.children = has_key(member, "children") ? member : found.children;
            bool has_objects = member->count > 0 && member->items->type == WR_DATA_OBJECT;
            list = has_objects ? member : list;
            list_count += has_objects;
        } else if (has_key(member, nested->name.preferred)) {
            found.name = member;
        } else if (has_key(member, nested->value.preferred)) {
            found.value = member;
        } else if (has_key(member, nested->name.fallback)) {
            found.name = found.name ? found.name : member;
        } else if (has_key(member, nested->value.fallback)) {
            found.value = found.value ? found.value : member;
        } else if (member->type == WR_DATA_NUMBER) {
            found.other_number = member;
        }
        has_text |= member == found.name && member->type == WR_DATA_TEXT;
    }
    if (!found.children && !found.value && !found.other_number && has_text && list_count == 1) {
        found.children = list;
    }
    return found;
}

/* Returns whether an object with the members `found` is a node. In {"a": 1, "size": 2} it is not:
 * the keys are the names. */
static bool is_node(const nested_reader *nested, node_members found) {
    return found.children || (found.value && nested->value.is_requested) ||
           (found.name && found.name->type == WR_DATA_TEXT);
}

bool wr_is_nested_node(const wr_table_reader *reader, const wr_data_node *object) {
    nested_reader nested = make_nested_reader(reader);
    node_members found = find_members(&nested, object);
    bool has_named_children = found.children && has_key(found.children, "children");
    return has_named_children || (is_node(&nested, found) && found.value);
}

bool wr_has_children(const wr_table_reader *reader, const wr_data_node *object) {
    nested_reader nested = make_nested_reader(reader);
    return find_members(&nested, object).children != NULL;
}

[[nodiscard]] static bool read_node(nested_reader *nested, const wr_data_node *node,
                                    uint32_t entry);

/* Fails if the first two members of the keyed `object` are objects with a year under one key. Such
 * members are probably rows with columns, and not groups. */
[[nodiscard]] static bool check_year_members(const nested_reader *nested,
                                             const wr_data_node *object) {
    const wr_table_reader *reader = nested->reader;
    if (object->count < 2 || object->items->type != WR_DATA_OBJECT || nested->value.is_requested ||
        wr_get_keyword(reader->element, WR_P_HEADER_ROW) == WR_HEADER_NO ||
        is_node(nested, find_members(nested, object->items))) {
        return true;
    }
    const wr_data_node *year = NULL;
    size_t year_count = 0;
    for (size_t i = 0; i < object->items->count; i++) {
        const wr_data_node *member = &object->items->items[i];
        if (member->key && wr_classify_cell(member) == WR_CELL_YEAR) {
            year = member;
            year_count++;
        }
    }
    return year_count != 1 ||
           wr_classify_cell(wr_data_find_member(&object->items[1], year->key)) != WR_CELL_YEAR ||
           wr_fail_in_table(reader, year->line,
                            "'%.80s' could hold years or values; name the values with "
                            "--value-column, or chart every member with --header-row no",
                            year->key);
}

/* Starts to load the first two members of `node` into the cache, if it is an object. */
static inline void prefetch_members(const wr_data_node *node) {
    if (node->type == WR_DATA_OBJECT && node->count >= 2) {
        __builtin_prefetch(node->items);
        __builtin_prefetch(node->items + 2);
    }
}

/* Adds an entry under `parent` for each item of `container`, named by its key if it has one. */
[[nodiscard]] static bool read_children(nested_reader *nested, const wr_data_node *container,
                                        uint32_t parent) {
    /* The members of a node precede it in memory, an order that defeats hardware prefetching. */
    constexpr size_t PREFETCH_DISTANCE = 16;
    for (size_t i = 0, prefetched_count = 0; i < container->count; i++) {
        for (; prefetched_count < WR_MIN(i + PREFETCH_DISTANCE, container->count);
             prefetched_count++) {
            prefetch_members(&container->items[prefetched_count]);
        }
        const wr_data_node *child = &container->items[i];
        uint32_t entry = (uint32_t)nested->reader->entries.count;
        if (!wr_add_entry(nested->reader, parent, child->key ? child->key : "", child->line) ||
            !read_node(nested, child, entry)) {
            return false;
        }
    }
    return true;
}

/* Reads the name, value and children of `node` into `entry`. It recurses no deeper than
 * wr_add_entry allows. */
static bool read_node(nested_reader *nested, const wr_data_node *node, uint32_t entry) {
    wr_table_reader *reader = nested->reader;
    wr_entry *target = &reader->entries.items[entry];
    if (node->type == WR_DATA_ARRAY) {
        return read_children(nested, node, entry);
    }
    if (node->type != WR_DATA_OBJECT) {
        if (!*target->name) {
            return wr_fail_in_table(reader, node->line, "this value has no name");
        }
        wr_record record = {.label = target->name, .entry = entry, .line = node->line};
        return wr_add_record(reader, record, node);
    }
    node_members found = find_members(nested, node);
    if ((node->key || entry == 0) && !is_node(nested, found)) {
        return check_year_members(nested, node) && read_children(nested, node, entry);
    }
    target->name = found.name ? wr_read_name(reader, found.name) : target->name;
    if (!target->name) {
        return false;
    }
    if (!found.value && !found.children && found.other_number && !nested->value.is_requested) {
        return wr_fail_in_table(reader, found.other_number->line,
                                "'%.80s' has no member 'value' or 'size'; if the values are in "
                                "'%.80s', give --value-column '%.80s'",
                                target->name, found.other_number->key, found.other_number->key);
    }
    if (found.value && reader->report.name_column_count == 0) {
        reader->report.has_header = true;
        reader->report.value_column = found.value->key;
        reader->report.name_columns = found.name ? &found.name->key : NULL;
        reader->report.name_column_count = found.name != NULL;
    }
    return wr_read_value(reader, found.value, target->name, &target->value) &&
           (!found.children || read_children(nested, found.children, entry));
}

bool wr_read_nested(wr_table_reader *reader, const wr_data_node *root) {
    nested_reader nested = make_nested_reader(reader);
    nested.reader = reader;
    const wr_element *element = reader->element;
    if (wr_get_keyword(element, WR_P_SEPARATOR) != 0 ||
        wr_get_text_at(element, WR_P_PARENT_COLUMN, 0)) {
        return wr_fail_in_table(
            reader, root->line,
            "--separator and --parent-column apply to rows, and this is nested JSON");
    }
    if (!read_node(&nested, root, 0)) {
        return false;
    }
    if (reader->records.count == 0 && wr_get_keyword(element, WR_P_TOTAL_ROWS) != WR_TOTALS_AUTO) {
        return wr_fail_in_table(reader, root->line,
                                "--total-rows applies to rows, and this is nested JSON; for the "
                                "value of a group, use --group-values");
    }
    if (nested.value.is_requested && !reader->report.value_column) {
        return wr_fail_in_table(reader, root->line,
                                "no object has the member '%.80s' that --value-column names",
                                nested.value.preferred);
    }
    return !nested.name.is_requested || reader->report.name_column_count > 0 ||
           wr_fail_in_table(
               reader, root->line,
               "no object with a value has the member '%.80s' that --name-column names",
               nested.name.preferred);
}
