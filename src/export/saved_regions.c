/* The region tree of a saved map, and the kinds of element that it refers to. */
#include "export/saved_map.h"

#include "base/limits.h"
#include "map/adjacency.h"
#include "map/custom_data.h"

static const struct {
    const char *key;
    uint16_t bit;
} flags[] = {
    {"piece", WR_REGION_PIECE},
    {"center", WR_REGION_CENTER},
    {"empty", WR_REGION_EMPTY},
    {"passage", WR_REGION_PASSAGE},
};

bool wr_serialize_classes(wr_json_writer *json, const wr_element_kind *kind, wr_arena *scratch) {
    wr_json_open_array(json, "classes");
    for (const char *next = kind->classes; next && *next;) {
        size_t length = strcspn(next, " ");
        const char *name = wr_copy_text(scratch, next, length);
        if (!name) {
            return false;
        }
        wr_json_write_text(json, NULL, name);
        next += length + (next[length] == ' ');
    }
    wr_json_close_array(json);
    return true;
}

/* Returns the array "classes" of `element` joined by spaces, or NULL after a failure. */
[[nodiscard]] static const char *read_classes(wr_deserializer *reader,
                                              const wr_data_node *element) {
    const wr_data_node *list = wr_read_array(reader, element, "classes", 0, INT32_MAX);
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++) {
        const wr_data_node *item = &list->items[i];
        const char *name = wr_read_text(reader, item, NULL);
        wr_check_member(reader, *name && !strchr(name, ' '), item, NULL, "must be one word");
        size += strlen(name) + 1;
    }
    char *classes = WR_DESERIALIZER_NEW(reader, char, size);
    for (size_t i = 0, length = 0; classes && i < list->count; i++) {
        if (i > 0) {
            classes[length++] = ' ';
        }
        memcpy(classes + length, list->items[i].text, list->items[i].count);
        length += list->items[i].count;
    }
    return classes;
}

/* Writes the member "elements". Returns false if allocation fails. */
[[nodiscard]] static bool write_elements(wr_json_writer *json, const warren_map *map,
                                         wr_arena *scratch) {
    bool ok = true;
    wr_json_break_line(json);
    wr_json_open_array(json, "elements");
    for (size_t i = 0; ok && i < map->element_kind_count; i++) {
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        wr_json_write_text(json, "name", map->element_kinds[i].name);
        ok = wr_serialize_classes(json, &map->element_kinds[i], scratch);
        wr_json_write_integer(json, "line", map->element_kinds[i].line);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    return ok;
}

static void read_elements(wr_deserializer *reader) {
    const wr_data_node *list = wr_read_array(reader, reader->root, "elements", 1, UINT16_MAX);
    wr_element_kind *kinds = WR_DESERIALIZER_NEW(reader, wr_element_kind, list->count);
    for (size_t i = 0; kinds && i < list->count; i++) {
        kinds[i].name = wr_read_text(reader, &list->items[i], "name");
        kinds[i].classes = read_classes(reader, &list->items[i]);
        kinds[i].line = (uint32_t)wr_read_integer(reader, &list->items[i], "line", 0, UINT32_MAX);
    }
    reader->map->element_kinds = kinds;
    reader->map->element_kind_count = list->count;
}

static void write_region(wr_json_writer *json, const warren_map *map, uint32_t index) {
    const wr_region *region = &map->tree.items[index];
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_integer(json, "element", region->kind);
    if (region->parent != WR_NO_REGION) {
        wr_json_write_integer(json, "parent", region->parent);
    }
    wr_json_open_array(json, "children");
    for (uint32_t i = 0; i < region->child_count; i++) {
        wr_json_write_integer(json, NULL, region->first_child + i);
    }
    wr_json_close_array(json);
    for (size_t i = 0; i < WR_COUNT_OF(flags); i++) {
        if (region->flags & flags[i].bit) {
            wr_json_write_boolean(json, flags[i].key, true);
        }
    }
    if (wr_get_region_data(map, index)) {
        wr_json_write_custom_data(json, wr_get_region_data(map, index));
    }
    if (wr_get_region_color(map, index)) {
        wr_json_write_color(json, "color", wr_get_region_color(map, index));
    }
    wr_shape shape = wr_get_region_shape(region);
    wr_json_write_shape(json, &shape);
    wr_json_close_object(json);
}

uint64_t wr_get_min_serialized_region_size(const warren_map *map) {
    constexpr size_t MIN_REGION_BYTES = sizeof "{\"element\":0,\"children\":[],\"box\":[0,0,1,1]}";
    return (uint64_t)map->tree.count * MIN_REGION_BYTES;
}

/* Makes the region at `index` the next child of the parent that `saved` names. */
static void link_to_parent(wr_deserializer *reader, const wr_data_node *saved, uint32_t index) {
    wr_region *regions = reader->map->tree.items;
    if (index == 0) {
        wr_check_member(reader, !wr_has_member(saved, "parent"), saved, NULL,
                        "is the root, so it must have no parent");
        regions[0].parent = WR_NO_REGION;
        return;
    }
    regions[index].parent = wr_read_index(reader, saved, "parent", index);
    wr_region *parent = &regions[regions[index].parent];
    if (parent->child_count == 0) {
        parent->first_child = index;
    }
    wr_check_member(reader, parent->first_child + parent->child_count == index, saved, NULL,
                    "must come right after the other children of its parent");
    parent->child_count++;
}

static void read_region(wr_deserializer *reader, const wr_data_node *saved, uint32_t index) {
    wr_region *region = &reader->map->tree.items[index];
    region->kind =
        (uint16_t)wr_read_index(reader, saved, "element", reader->map->element_kind_count);
    link_to_parent(reader, saved, index);
    for (size_t i = 0; i < WR_COUNT_OF(flags); i++) {
        if (wr_read_boolean(reader, saved, flags[i].key)) {
            region->flags |= flags[i].bit;
        }
    }
    if (!wr_set_region_data(reader->map, index, wr_read_custom_data(reader, saved))) {
        reader->failed = true;
    }
    if (wr_has_member(saved, "color") &&
        !wr_set_region_color(reader->map, index, wr_read_color(reader, saved, "color"))) {
        reader->failed = true;
    }
    wr_shape shape = wr_read_shape(reader, saved);
    reader->failed = reader->failed || !wr_set_region_shape(region, &shape, reader->arena);
}

/* Checks that the member "children" of `saved` lists exactly the children of `region`. */
static void check_children(wr_deserializer *reader, const wr_data_node *saved,
                           const wr_region *region) {
    const wr_data_node *children = wr_read_array(reader, saved, "children", 0, INT32_MAX);
    bool is_consistent = children->count == region->child_count;
    for (uint32_t i = 0; is_consistent && i < region->child_count; i++) {
        is_consistent = wr_read_integer(reader, &children->items[i], NULL, 0, UINT32_MAX) ==
                        region->first_child + i;
    }
    wr_check_member(reader, is_consistent, saved, "children",
                    "must list the regions that have it as their parent");
}

/* Rejects a tree whose paths are too long in total, since writers format each region's path in
 * time proportional to its depth. */
static void check_total_depth(wr_deserializer *reader, const wr_data_node *list) {
    const wr_tree *tree = &reader->map->tree;
    uint32_t *depths =
        reader->failed ? NULL : WR_NEW_ZEROED(reader->scratch, uint32_t, tree->count);
    reader->failed = !depths;
    uint64_t total_depth = 0;
    for (size_t i = 1; depths && i < tree->count; i++) {
        depths[i] = depths[tree->items[i].parent] + 1;
        total_depth += depths[i];
    }
    wr_check_member(reader, total_depth <= WR_DEFAULT_BUDGET, list, NULL, "are nested too deeply");
}

/* Computes and writes the member "contacts". Returns false if allocation fails. */
[[nodiscard]] static bool write_contacts(wr_json_writer *json, const warren_map *map,
                                         wr_arena *scratch) {
    warren_adjacency adjacency;
    if (!wr_find_leaf_adjacency(&map->tree, scratch, &adjacency)) {
        return false;
    }
    wr_json_break_line(json);
    wr_json_open_array(json, "contacts");
    for (size_t i = 0; i < adjacency.count; i++) {
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "first", adjacency.contacts[i].first);
        wr_json_write_integer(json, "second", adjacency.contacts[i].second);
        wr_json_write_decimal(json, "length", adjacency.contacts[i].length, 6);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    return true;
}

bool wr_serialize_regions(wr_json_writer *json, const warren_map *map, wr_arena *scratch) {
    if (!write_elements(json, map, scratch)) {
        return false;
    }
    wr_json_break_line(json);
    wr_json_open_array(json, "regions");
    for (uint32_t i = 0; i < map->tree.count && !json->out->failed; i++) {
        write_region(json, map, i);
    }
    wr_json_close_array(json);
    return write_contacts(json, map, scratch);
}

void wr_deserialize_regions(wr_deserializer *reader) {
    read_elements(reader);
    const wr_data_node *list =
        wr_read_array(reader, reader->root, "regions", 1, WR_MAX_REGION_COUNT);
    wr_tree *tree = &reader->map->tree;
    *tree =
        (wr_tree){WR_DESERIALIZER_NEW(reader, wr_region, list->count), list->count, list->count};
    for (uint32_t i = 0; i < list->count && !reader->failed; i++) {
        read_region(reader, &list->items[i], i);
    }
    for (uint32_t i = 0; i < list->count && !reader->failed; i++) {
        check_children(reader, &list->items[i], &tree->items[i]);
    }
    check_total_depth(reader, list);
}
