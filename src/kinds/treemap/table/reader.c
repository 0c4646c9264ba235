/* Chooses how to read a file from the shape of its root value. */
#include "kinds/treemap/table/reader.h"

/* Returns whether `node` is, or contains, a number that is not a year. */
static bool has_number(const wr_data_node *node) {
    if (node->type != WR_DATA_ARRAY && node->type != WR_DATA_OBJECT) {
        return node->type == WR_DATA_NUMBER && wr_classify_cell(node) != WR_CELL_YEAR;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (has_number(&node->items[i])) {
            return true;
        }
    }
    return false;
}

/* The members of a root object, counted by type. */
typedef struct member_counts {
    size_t list_count, object_count;
    size_t number_count; /* Without years. */
} member_counts;

static member_counts count_members(const wr_data_node *object) {
    member_counts counts = {};
    for (size_t i = 0; i < object->count; i++) {
        const wr_data_node *member = &object->items[i];
        counts.list_count += wr_is_list(member);
        counts.object_count += member->type == WR_DATA_OBJECT;
        counts.number_count += wr_classify_cell(member) == WR_CELL_NUMBER;
    }
    return counts;
}

/* Replaces `*root`, an object whose keys are names, by a copy without its metadata: the members
 * beside its lists, as in {"title": "x", "rows": [...]}, or beside its only object. Fails if such
 * a member could also be a value. */
[[nodiscard]] static bool remove_metadata(wr_table_reader *reader, const wr_data_node **root) {
    const wr_data_node *object = *root;
    wr_header_row header_row = (wr_header_row)wr_get_keyword(reader->element, WR_P_HEADER_ROW);
    member_counts counts = count_members(object);
    bool wraps_object =
        counts.object_count == 1 && (counts.number_count == 0 || header_row == WR_HEADER_YES);
    if (header_row == WR_HEADER_NO || (counts.list_count == 0 && !wraps_object)) {
        return true;
    }
    wr_data_node *copy = wr_copy_items(&reader->layout->temporary, object, 1, sizeof *object);
    wr_data_node *members = WR_NEW(&reader->layout->temporary, wr_data_node, object->count);
    if (!copy || !members) {
        return false;
    }
    copy->items = members;
    copy->count = 0;
    *root = copy;
    for (const wr_data_node *member = object->items; member < object->items + object->count;
         member++) {
        const char *key = member->key ? member->key : "";
        if (counts.list_count > 0 ? wr_is_list(member) : member->type == WR_DATA_OBJECT) {
            members[copy->count++] = *member;
            continue;
        }
        bool could_be_value = counts.list_count > 0
                                  ? has_number(member) || wr_classify_cell(member) == WR_CELL_NUMBER
                                  : wr_classify_cell(member) == WR_CELL_YEAR;
        if (could_be_value && header_row == WR_HEADER_AUTO) {
            return wr_fail_in_table(reader, member->line,
                                    "the member '%.80s' could be metadata or a value; leave it out "
                                    "with --header-row yes, or chart it with --header-row no",
                                    key);
        }
        if (!wr_add_omission(reader, member->line, key, WARREN_OMITTED_NOTE)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the array `list` holds rows, as opposed to nodes with children. */
static bool is_table(const wr_table_reader *reader, const wr_data_node *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].type == WR_DATA_OBJECT && wr_has_children(reader, &list->items[i])) {
            return false;
        }
    }
    return true;
}

/* Reads `root` as delimited text, as JSON rows or as nested JSON. */
[[nodiscard]] static bool read_root(wr_table_reader *reader, const wr_data_node *root) {
    const wr_data_node *delimiter = wr_data_find_member(root, "delimiter");
    const wr_data_node *rows = wr_data_find_member(root, "rows");
    if (delimiter && delimiter->type == WR_DATA_TEXT && rows && rows->type == WR_DATA_ARRAY) {
        return wr_read_rows(reader, rows, delimiter->text[0]);
    }
    if (root->type == WR_DATA_ARRAY && root->count > 2 && root->items->type == WR_DATA_NUMBER &&
        wr_data_find_member(&root->items[2], "progname")) {
        return wr_fail_in_table(reader, root->line,
                                "this is an ncdu export, which is not a supported format; use the "
                                "output of 'du -a' instead");
    }
    bool has_keys = root->type == WR_DATA_OBJECT
                        ? wr_is_nested_node(reader, root)
                        : wr_is_list(root) && root->items->type == WR_DATA_OBJECT;
    if (has_keys && wr_get_keyword(reader->element, WR_P_HEADER_ROW) == WR_HEADER_NO) {
        return wr_fail_in_table(
            reader, root->line,
            "--header-row no cannot apply to JSON objects, whose keys are the header");
    }
    while (root->type == WR_DATA_OBJECT && !wr_is_nested_node(reader, root)) {
        if (!remove_metadata(reader, &root)) {
            return false;
        }
        bool is_wrapper =
            root->count == 1 && (wr_is_list(root->items) || root->items->type == WR_DATA_OBJECT);
        if (!is_wrapper) {
            break;
        }
        root = root->items;
        reader->entries.items[0].name = root->key ? root->key : "";
    }
    return root->type == WR_DATA_ARRAY && is_table(reader, root) ? wr_read_rows(reader, root, 0)
                                                                 : wr_read_nested(reader, root);
}

bool wr_read_entries(wr_layout *layout, const wr_element *element, wr_table_reader *reader) {
    const wr_file *file = wr_get_file(element, WR_P_DATA);
    if (!file) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_DATA),
                          "a treemap needs 'data': a file of names and values, or - for "
                          "standard input");
    }
    bool has_comma = wr_get_keyword(element, WR_P_DECIMAL_MARK) == WR_MARK_COMMA;
    *reader = (wr_table_reader){.layout = layout,
                                .element = element,
                                .file = file->path,
                                .notation = {.decimal_mark = has_comma ? ',' : '.'},
                                .group_values =
                                    (wr_group_values)wr_get_keyword(element, WR_P_GROUP_VALUES)};
    wr_entry root = {.name = "", .value = WR_NO_VALUE, .line = 1};
    return WR_PUSH(&layout->temporary, &reader->entries, root) && read_root(reader, file->root) &&
           wr_drop_total_rows(reader) && wr_sum_entries(reader) && wr_finish_report(reader);
}
