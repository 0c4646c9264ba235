#include "layout/traversal.h"

#include "base/assert.h"
#include "base/limits.h"
#include "geometry/measure.h"
#include "layout/fit.h"
#include "layout/traversal_state.h"
#include "map/custom_data.h"
#include "recipe/custom_data.h"

bool wr_enter_element(wr_layout *layout, const wr_element *element) {
    return ++layout->traversal->nesting_depth <= WR_MAX_NESTING_DEPTH ||
           wr_fail_at(layout->error, WARREN_ERROR_LIMIT, wr_get_property_span(element, WR_P_BODY),
                      "elements are nested more than %d deep; does '%s' contain itself?",
                      WR_MAX_NESTING_DEPTH, element->style->kind.name);
}

void wr_leave_element(wr_layout *layout) {
    WR_ASSERT(layout->traversal->nesting_depth > 0);
    layout->traversal->nesting_depth--;
}

/* Stores the `color` of the node's element, if it has one, as the color of its region. Returns
 * false if out of memory. */
[[nodiscard]] static bool store_region_color(warren_map *map, const wr_layout_node *node) {
    const wr_value *value = wr_choose_item(&node->element, WR_P_COLOR, 0);
    return value->kind != WR_VALUE_COLOR || wr_set_region_color(map, node->region, value->color);
}

/* Stores the custom data of the node's element as that of its region. The root has none, and a room
 * of a level gets its own once its roles are known. Returns false after an error. */
[[nodiscard]] static bool store_region_data(wr_layout *layout, const wr_layout_node *node) {
    const warren_custom_data *data = NULL;
    int64_t cost = node->element.style->custom_property_count * (int64_t)sizeof *data->items;
    return node->region == 0 ||
           (layout->scope.state && wr_get_display(&node->element)->keeps_fixed_size) ||
           (wr_consume_budget(layout, &node->element, cost) &&
            wr_evaluate_custom_data(&node->element, NULL, layout->arena, &data) &&
            wr_set_region_data(layout->map, node->region, data));
}

bool wr_lay_out_element(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *element = &node->element;
    WR_ASSERT(node->region < layout->map->tree.count);
    layout->map->tree.items[node->region].kind = element->style->kind_index;
    if ((!layout->map->ops && !store_region_color(layout->map, node)) ||
        (wr_has_custom_data(element) && !store_region_data(layout, node))) {
        return false;
    }
    bool is_symmetric = wr_is_declared(element, WR_P_SYMMETRY) && layout->scope.lay_out_symmetric;
    bool ok = wr_enter_element(layout, element) &&
              (is_symmetric ? layout->scope.lay_out_symmetric(layout, node)
                            : wr_get_display(element)->lay_out(layout, node));
    wr_leave_element(layout);
    return ok;
}

/* Fits item `position.index` of the `body` list of `parent` into `available`, and lays it out in
 * `region`. Marks the region as empty if the item is null or nothing of it fits. */
[[nodiscard]] static bool lay_out_body(wr_layout *layout, const wr_layout_node *parent,
                                       const wr_shape *available, uint32_t region,
                                       wr_position position) {
    const wr_element *element = &parent->element;
    wr_seed seed = wr_derive_child_seed(layout, element->seed, position.index);
    wr_element container = wr_reseed_element(element, seed);
    wr_layout_node body = {.region = region};
    if (!wr_shape_is_empty(available) &&
        wr_make_child(element, WR_P_BODY, position.index, seed, &position, &body.element) &&
        !wr_fit_body(layout, &container, &body.element, available, &body.shape)) {
        return false;
    }
    bool is_empty = wr_shape_is_empty(&body.shape);
    wr_region *child = &layout->map->tree.items[region];
    child->flags |= is_empty ? WR_REGION_EMPTY : 0;
    return wr_set_region_shape(child, is_empty ? &parent->shape : &body.shape, layout->arena) &&
           (is_empty || wr_lay_out_element(layout, &body));
}

bool wr_lay_out_bodies(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *element = &node->element;
    wr_position position = {.count = wr_count_items(element, WR_P_BODY), .on_border = true};
    if (position.count == 0) {
        return true;
    }
    wr_shape available;
    double padding = wr_get_padding(element, node->shape.box);
    if (!wr_fit_padding(layout, &node->shape, padding, &available)) {
        return wr_fail_geometry(layout, element);
    }
    layout->scope.has_overlaps |= position.count > 1;
    position.area = wr_needs_position(element, WR_P_BODY) ? wr_get_shape_area(&available) : 0;
    uint32_t first = wr_add_regions(layout, element, node->region, position.count);
    bool ok = first != WR_NO_REGION;
    for (; ok && position.index < position.count; position.index++) {
        ok = lay_out_body(layout, node, &available, first + (uint32_t)position.index, position);
    }
    return ok;
}
