/* The displays of levels. During layout, rooms, prefabs and rings are only recorded. A later pass
 * carves each kind, so that the result does not depend on their order in the tree. */
#include "kinds/level/builder.h"
#include "kinds/level/carve/streets.h"
#include "kinds/level/pipeline.h"
#include "layout/fixed_size.h"

/* Reports that the display of `node` is valid only inside a level. Returns false. */
[[nodiscard]] static bool fail_outside_level(wr_layout *layout, const wr_layout_node *node) {
    return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(&node->element, WR_P_DISPLAY),
                      "a %s must be inside an element with 'display: level'",
                      wr_get_display(&node->element)->info.name);
}

/* Enlarges the region of the room `node` within its leaf until it has space for a wide doorway,
 * along each axis on which its size is not fixed. */
static void enlarge_room(wr_layout *layout, const wr_layout_node *node) {
    wr_region *region = &layout->map->tree.items[node->region];
    const wr_region *leaf = &layout->map->tree.items[region->parent];
    if (leaf->child_count > 1 || (region->flags | leaf->flags) & WR_REGION_HAS_SHAPE) {
        return;
    }
    int32_t side = wr_get_min_room_extent(&layout->scope) - layout->scope.wall_thickness;
    wr_rect rect = region->rect;
    if (wr_get_fixed_length(&node->element, WR_X) == 0) {
        rect.right = WR_MIN(WR_MAX(rect.right, rect.left + side), leaf->rect.right);
        rect.left = WR_MAX(WR_MIN(rect.left, rect.right - side), leaf->rect.left);
    }
    if (wr_get_fixed_length(&node->element, WR_Y) == 0) {
        rect.bottom = WR_MIN(WR_MAX(rect.bottom, rect.top + side), leaf->rect.bottom);
        rect.top = WR_MAX(WR_MIN(rect.top, rect.bottom - side), leaf->rect.top);
    }
    region->rect = rect;
}

/* Records `node` for the rooms pass. */
[[nodiscard]] static bool add_pending_room(wr_layout *layout, const wr_layout_node *node,
                                           bool is_prefab) {
    wr_level_builder *builder = wr_get_level_builder(layout);
    if (!builder) {
        /* An element that is only named `room`, as in a floor plan, is an ordinary area. */
        return wr_is_declared(&node->element, WR_P_DISPLAY) ? fail_outside_level(layout, node)
                                                            : wr_lay_out_bodies(layout, node);
    }
    if (layout->scope.extra_corridor_width > 0) {
        enlarge_room(layout, node);
    }
    return WR_PUSH(builder->context.arena, &builder->districts.pending_rooms,
                   (wr_pending_room){node->element, node->region, is_prefab});
}

[[nodiscard]] static bool lay_out_room(wr_layout *layout, const wr_layout_node *node) {
    return add_pending_room(layout, node, false);
}

[[nodiscard]] static bool lay_out_prefab(wr_layout *layout, const wr_layout_node *node) {
    return add_pending_room(layout, node, true);
}

/* Records `node` for the streets pass, and lays out its body in the area inside its street. */
[[nodiscard]] static bool lay_out_ring(wr_layout *layout, const wr_layout_node *node) {
    wr_level_builder *builder = wr_get_level_builder(layout);
    if (!builder) {
        return fail_outside_level(layout, node);
    }
    wr_layout_node interior = *node;
    return WR_PUSH(builder->context.arena, &builder->districts.rings,
                   (wr_pending_room){node->element, node->region, false}) &&
           wr_compute_ring_interior(&builder->context, &node->shape, &interior.shape) &&
           (wr_shape_is_empty(&interior.shape) || wr_lay_out_bodies(layout, &interior));
}

const wr_display wr_level_displays[] = {
    {{"level", "A dungeon level: its body is carved, and then all of it is connected.", false},
     wr_lay_out_levels,
     .kind = &wr_level_ops,
     .starts_map = true,
     .id = WR_DISPLAY_LEVEL},
    {{"room", "A room of a level.", false},
     lay_out_room,
     .kind = &wr_level_ops,
     .id = WR_DISPLAY_ROOM,
     .keeps_fixed_size = true},
    {{"stamp", "A room of a level that is drawn by 'pattern' or 'from', if that fits.", false},
     lay_out_prefab,
     .kind = &wr_level_ops,
     .id = WR_DISPLAY_STAMP},
    {{"ring", "A street of a level that runs around its place, with the body inside.", false},
     lay_out_ring,
     .kind = &wr_level_ops,
     .id = WR_DISPLAY_RING},
    {{0}, NULL, NULL, NULL},
};
