/* Builds an element once it has its frame. */

#include "geometry/measure.h"
#include "kinds/scene/displays.h"

bool wr_build_union(wr_scene_builder *builder, const wr_local_frame *frame) {
    const wr_element *element = &frame->element;
    wr_property property = wr_has_value(element, WR_P_BODY) ? WR_P_BODY : WR_P_CHILD;
    size_t count = wr_count_items(element, property);
    wr_slot slot = wr_make_slot(frame, WR_P_JUSTIFY);
    if (count == 0) {
        return true;
    }
    uint32_t first = wr_add_regions(builder->layout, element, frame->region, count);
    bool ok = first != WR_NO_REGION && (!wr_is_declared(element, WR_P_PADDING) ||
                                        wr_pad_slot(builder, &slot, element, &frame->lot));
    for (size_t i = 0; ok && i < count; i++) {
        wr_position position = {.index = i,
                                .count = count,
                                .area = wr_get_shape_area(&slot.frame.lot),
                                .on_border = true};
        wr_seed seed = wr_derive_child_seed(builder->layout, element->seed, i);
        slot.frame.region = first + (uint32_t)i;
        ok = wr_build_slot_child(builder, element, property, i, seed, &position, slot);
    }
    return ok;
}

bool wr_build_generic_element(wr_scene_builder *builder, const wr_local_frame *frame) {
    const wr_element *element = &frame->element;
    const wr_display *display = wr_get_display(element);
    if (display->splitter) {
        return wr_build_splitter(builder, frame);
    }
    if (wr_is_display_none(element)) {
        builder->layout->map->tree.items[frame->region].flags |= WR_REGION_EMPTY;
        return true;
    }
    if (wr_is_declared(element, WR_P_DISPLAY) && !display->is_passive) {
        return wr_fail_at(builder->layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_DISPLAY),
                          "a recipe with solids is a scene, and a scene cannot hold a %s; change "
                          "this 'display' or remove the solids",
                          display->info.name);
    }
    return wr_build_union(builder, frame);
}

/* Lays out the element of `frame`, a body of a flat container, by its own display. A body that a
 * level carves gets a child region, because the edge of its parent region holds its wall. */
[[nodiscard]] static bool lay_out_flat_body(wr_layout *layout, const wr_local_frame *frame) {
    const wr_display *display = wr_get_display(&frame->element);
    wr_tree *tree = &layout->map->tree;
    wr_layout_node node = {frame->element, frame->region,
                           wr_get_region_shape(&tree->items[frame->region])};
    bool is_carved = layout->scope.on_lattice && display->kind && !display->is_passive;
    /* Bodies can be stacked, or stick out of a nested container. */
    layout->scope.has_overlaps = true;
    if (is_carved) {
        node.region = wr_add_regions(layout, &frame->element, frame->region, 1);
        if (node.region == WR_NO_REGION ||
            !wr_set_region_shape(&tree->items[node.region], &node.shape, layout->arena)) {
            return false;
        }
    }
    tree->items[node.region].kind = frame->element.style->kind_index;
    /* A body of a fixed size must report that it has no space. */
    return (wr_shape_is_empty(&node.shape) && !(is_carved && display->keeps_fixed_size)) ||
           wr_lay_out_element(layout, &node);
}

bool wr_build_element(wr_scene_builder *builder, const wr_local_frame *frame) {
    wr_layout *layout = builder->layout;
    const wr_scene_capabilities *capabilities = wr_get_scene_capabilities(&frame->element);
    if (!wr_set_region_from_frame(builder, frame, frame->region, &frame->lot)) {
        return false;
    }
    if (!builder->scene && !capabilities->is_container) {
        return lay_out_flat_body(layout, frame);
    }
    layout->map->tree.items[frame->region].kind = frame->element.style->kind_index;
    return wr_enter_scene_element(builder, &frame->element) &&
           wr_leave_scene_element(builder, capabilities->build(builder, frame));
}
