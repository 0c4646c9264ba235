/* Describes treemaps. */
#include <warren/treemap.h>

#include "glue.h"
#include "value.h"

/* Builds a `TableReport`, or null if `map` has none. */
EXPORT(bool, js_describe_table_report, const warren_map *map) {
    static const char *const reasons[] = {[WARREN_OMITTED_TOTAL] = "total",
                                          [WARREN_OMITTED_NOTE] = "note",
                                          [WARREN_OMITTED_NO_VALUE] = "no-value"};
    const warren_treemap_report *report = warren_treemap_get_report(map);
    if (!report) {
        js_add_string(NULL, NULL);
        return true;
    }
    js_open_object(NULL);
    js_add_string("summary", report->summary);
    js_open_array("nameColumns");
    for (size_t i = 0; i < report->name_column_count; i++) {
        js_add_string(NULL, report->name_columns[i]);
    }
    js_close();
    js_add_string("parentColumn", report->parent_column);
    js_add_string("valueColumn", report->value_column);
    js_add_boolean("hasHeader", report->has_header);
    js_add_number("total", report->total);
    js_open_array("omissions");
    for (size_t i = 0; i < report->omission_count; i++) {
        js_open_object(NULL);
        js_add_string("name", report->omissions[i].name);
        js_add_number("line", report->omissions[i].line);
        js_add_string("reason", reasons[report->omissions[i].reason]);
        js_close();
    }
    js_close();
    js_close();
    return true;
}

/* Builds an array of `TreemapNode`. */
EXPORT(bool, js_describe_treemap, const warren_map *map) {
    js_open_array(NULL);
    warren_treemap_node node;
    for (size_t i = 0; warren_treemap_node_at(map, i, &node); i++) {
        js_open_object(NULL);
        js_add_string("name", node.name);
        js_add_number("value", node.value);
        js_add_index("parent", i == 0 ? WARREN_NO_REGION : (uint32_t)node.parent);
        js_add_box("box", node.box);
        js_close();
    }
    js_close();
    return true;
}
