/* The public treemap API, and the loader for rows held in memory. */
#include <warren/treemap.h>

#include <string.h>

#include "kinds/treemap/treemap.h"

/* Appends the row [`path`, `*value`] to `data`, or the header row if `value` is NULL. */
static bool add_row(warren_data *data, const char *path, const double *value) {
    return warren_data_open_array(data, NULL) &&
           warren_data_add_text(data, NULL, path, strlen(path)) &&
           (value ? warren_data_add_number(data, NULL, *value)
                  : warren_data_add_text(data, NULL, "value", strlen("value"))) &&
           warren_data_close(data);
}

/* The loader callback. Decodes the warren_treemap_rows in `user` as a table with a header row,
 * and numbers the rows as lines. */
[[nodiscard]] static bool load_rows(void *user, const warren_file_request *request,
                                    warren_data *data, warren_error *error) {
    const warren_treemap_rows *table = user;
    if (request->kind != WARREN_FILE_TABLE) {
        return wr_fail(error, WARREN_ERROR_INPUT, "cannot open '%s': this loader has only rows",
                       request->path);
    }
    bool ok = warren_data_open_array(data, NULL) && add_row(data, "path", NULL);
    for (size_t i = 0; ok && i < table->count; i++) {
        const warren_treemap_row *row = &table->rows[i];
        warren_data_set_line(data, (uint32_t)i + 1);
        ok = add_row(data, row->path ? row->path : "", &row->value);
    }
    return (ok && warren_data_close(data)) || wr_fail(error, WARREN_ERROR_MEMORY, "out of memory");
}

warren_loader warren_treemap_loader(const warren_treemap_rows *rows) {
    return (warren_loader){load_rows, (void *)rows};
}

size_t warren_treemap_node_count(const warren_map *map) {
    return wr_get_treemap(map) ? map->tree.count : 0;
}

bool warren_treemap_node_at(const warren_map *map, size_t index, warren_treemap_node *node) {
    if (index >= warren_treemap_node_count(map)) {
        return false;
    }
    const wr_region *region = &map->tree.items[index];
    *node = (warren_treemap_node){.name = wr_get_treemap(map)->nodes[index].name,
                                  .value = wr_get_treemap(map)->nodes[index].value,
                                  .parent = index > 0 ? region->parent : 0,
                                  .first_child = region->child_count > 0 ? region->first_child : 0,
                                  .child_count = region->child_count,
                                  .box = wr_get_region_shape(region).box};
    return true;
}

const warren_treemap_report *warren_treemap_get_report(const warren_map *map) {
    return wr_get_treemap(map) ? wr_get_treemap(map)->report : NULL;
}

const char *wr_build_treemap_node_path(const warren_map *map, uint32_t node, wr_arena *arena) {
    const wr_treemap_node *nodes = wr_get_treemap(map)->nodes;
    size_t size = 0;
    for (uint32_t ancestor = node; ancestor != 0; ancestor = map->tree.items[ancestor].parent) {
        size += strlen(nodes[ancestor].name) + 1;
    }
    char *text = WR_NEW(arena, char, size);
    for (uint32_t ancestor = node; text && ancestor != 0;
         ancestor = map->tree.items[ancestor].parent) {
        size_t length = strlen(nodes[ancestor].name);
        text[--size] = ancestor == node ? '\0' : '/';
        size -= length;
        memcpy(text + size, nodes[ancestor].name, length);
    }
    return node == 0 ? nodes[0].name : text;
}
