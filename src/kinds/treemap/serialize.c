#include "kinds/treemap/serialize.h"

#include <float.h>

#include "kinds/treemap/treemap.h"

void wr_serialize_treemap(wr_json_writer *json, const warren_map *map) {
    const wr_treemap *treemap = wr_get_treemap(map);
    wr_json_open_object(json, "treemap");
    wr_json_write_double(json, "padding", treemap->padding);
    wr_json_write_double(json, "header", treemap->header);
    wr_json_write_boolean(json, "labels", treemap->has_labels);
    wr_json_open_array(json, "nodes");
    for (size_t i = 0; i < map->tree.count; i++) {
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        wr_json_write_text(json, "name", treemap->nodes[i].name);
        wr_json_write_double(json, "value", treemap->nodes[i].value);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
}

void wr_deserialize_treemap(wr_deserializer *reader) {
    const wr_data_node *saved = wr_read_object(reader, reader->root, "treemap");
    if (reader->failed) {
        return;
    }
    const wr_tree *tree = &reader->map->tree;
    const wr_data_node *nodes = wr_read_array(reader, saved, "nodes", tree->count, tree->count);
    wr_treemap *treemap = WR_DESERIALIZER_NEW(reader, wr_treemap, 1);
    uint8_t *depths = WR_DESERIALIZER_NEW(reader, uint8_t, nodes->count);
    if (!treemap || !depths) {
        return;
    }
    treemap->report = NULL;
    treemap->padding = wr_read_number(reader, saved, "padding", 0, DBL_MAX);
    treemap->header = wr_read_number(reader, saved, "header", 0, DBL_MAX);
    treemap->has_labels = wr_read_boolean(reader, saved, "labels");
    treemap->nodes = WR_DESERIALIZER_NEW(reader, wr_treemap_node, nodes->count);
    for (size_t i = 0; i < nodes->count && !reader->failed; i++) {
        const wr_data_node *node = wr_read_object(reader, &nodes->items[i], NULL);
        treemap->nodes[i].name = wr_read_text(reader, node, "name");
        treemap->nodes[i].value = wr_read_number(reader, node, "value", 0, DBL_MAX);
        depths[i] = i > 0 ? (uint8_t)(depths[tree->items[i].parent] + 1) : 0;
        wr_check_member(reader, depths[i] <= WR_MAX_TREEMAP_DEPTH, node, NULL,
                        "is nested more than %d deep", WR_MAX_TREEMAP_DEPTH);
    }
    reader->map->data = treemap;
}

void wr_write_treemap_features(wr_geojson *geojson) {
    const warren_map *map = geojson->writer->view.map;
    wr_arena *scratch = geojson->writer->scratch;
    for (uint32_t i = 0; i < map->tree.count; i++) {
        const wr_region *region = &map->tree.items[i];
        wr_shape shape = wr_get_region_shape(region);
        if (region->child_count > 0 || wr_shape_is_empty(&shape)) {
            continue;
        }
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        const char *full_name = wr_build_treemap_node_path(map, i, scratch);
        geojson->out_of_memory |= !full_name;
        wr_geojson_begin_feature(geojson, map->element_kinds[region->kind].name, i);
        wr_json_write_text(&geojson->json, "name", wr_get_treemap(map)->nodes[i].name);
        wr_json_write_text(&geojson->json, "full_name", full_name);
        wr_json_write_double(&geojson->json, "value", wr_get_treemap(map)->nodes[i].value);
        wr_geojson_end_shape(geojson, &shape);
        wr_arena_rewind(scratch, mark);
    }
}
