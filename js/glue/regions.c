/* Describes the region tree and its treemap nodes. */
#include <warren/regions.h>

#include "glue.h"
#include "value.h"

/* Builds an array of at most `count` regions, starting at index `first`. */
EXPORT(bool, js_describe_regions, const warren_map *map, uint32_t first, uint32_t count) {
    js_open_array(NULL);
    warren_region region;
    for (uint32_t i = 0; i < count && warren_region_get(map, first + i, &region); i++) {
        js_open_object(NULL);
        js_add_index("parent", region.parent);
        js_add_number("firstChild", region.first_child);
        js_add_number("childCount", region.child_count);
        js_add_string("name", region.name);
        js_add_string("classes", region.classes);
        js_add_number("line", region.line);
        js_add_box("box", region.box);
        js_add_number("area", region.area);
        js_add_boolean("isPiece", region.is_piece);
        js_add_boolean("isCenter", region.is_center);
        js_add_boolean("isEmpty", region.is_empty);
        js_add_custom_data(region.data);
        js_close();
    }
    js_close();
    return true;
}

/* Returns the deepest region in the subtree of `root` that contains (x, y), or WARREN_NO_REGION. */
EXPORT(uint32_t, js_find_region_at, const warren_map *map, uint32_t root, double x, double y) {
    return warren_region_under(map, root, (warren_point){x, y});
}

/* Builds the boundary of the region `index` as an array of `Ring`. */
EXPORT(bool, js_describe_outline, const warren_map *map, uint32_t index) {
    warren_outline *outline = warren_region_outline(map, index, &js_error);
    if (!outline) {
        return false;
    }
    js_add_rings(NULL, outline);
    warren_outline_free(outline);
    return true;
}

/* Builds an array of `Contact`, with region indexes in place of regions. */
EXPORT(bool, js_describe_contacts, const warren_map *map) {
    warren_adjacency *adjacency = warren_map_adjacency(map, &js_error);
    if (!adjacency) {
        return false;
    }
    js_open_array(NULL);
    for (size_t i = 0; i < adjacency->count; i++) {
        js_open_object(NULL);
        js_add_number("first", adjacency->contacts[i].first);
        js_add_number("second", adjacency->contacts[i].second);
        js_add_number("length", adjacency->contacts[i].length);
        js_close();
    }
    js_close();
    warren_adjacency_free(adjacency);
    return true;
}
