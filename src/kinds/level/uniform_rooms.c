#include "kinds/level/uniform_rooms.h"

#include "kinds/level/pipeline.h"
#include "layout/fit.h"
#include "split/split.h"

/* The parameters that the rooms of all leaves share. */
typedef struct room_template {
    wr_element body;           /* Only its seed differs between leaves. */
    wr_uniform_range sizes[2]; /* By axis. */
    bool fills_leaf;           /* The room spans the padded leaf along both axes. */
    int justify[2];            /* By axis. */
    int32_t padding;
} room_template;

/* Returns whether item `index` of `property` has the same value for every seed. */
static bool is_constant(const wr_element *element, wr_property property, size_t index) {
    return wr_get_item(element, property, index)->kind < WR_VALUE_CHOICE;
}

/* Stores in `*body` the element that every leaf of `container` holds. Returns false if the element
 * or its display can differ between leaves. */
[[nodiscard]] static bool find_uniform_body(const wr_element *container, wr_element *body) {
    return wr_count_items(container, WR_P_BODY) == 1 && is_constant(container, WR_P_BODY, 0) &&
           !wr_is_declared(container, WR_P_CENTER) && !wr_needs_position(container, WR_P_BODY) &&
           wr_make_child(container, WR_P_BODY, 0, container->seed, NULL, body) &&
           is_constant(body, WR_P_DISPLAY, 0);
}

/* Fills in `*room` for the leaves of `container`. Returns false if the fast path does not apply. */
[[nodiscard]] static bool find_room_template(const wr_layout_node *container, room_template *room) {
    const wr_element *element = &container->element;
    if (!wr_get_display(element)->splitter->is_box_bisector ||
        !wr_shape_is_box(&container->shape) || !find_uniform_body(element, &room->body) ||
        wr_get_display_id(&room->body, &wr_level_ops) != WR_DISPLAY_ROOM) {
        return false;
    }
    room->fills_leaf = true;
    room->padding = (int32_t)(wr_get_padding(element, container->shape.box) + 0.5);
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        const wr_value *size = wr_get_item(&room->body, wr_get_length_property(axis), 0);
        room->justify[axis] = wr_get_keyword_at(element, WR_P_JUSTIFY, axis);
        bool fills_axis = size->kind == WR_VALUE_NONE || room->justify[axis] == WR_STRETCH;
        if (!is_constant(element, WR_P_JUSTIFY, axis) ||
            !(fills_axis || wr_is_uniform_range(size))) {
            return false;
        }
        room->sizes[axis] =
            fills_axis ? (wr_uniform_range){.fraction = 1} : wr_get_uniform_range(size);
        room->fills_leaf &= fills_axis;
    }
    return true;
}

/* Returns the interval of a room along `axis`, in a leaf that extends from `low` to `high`. */
static inline wr_interval fit_room_interval(const room_template *room, wr_seed seed, wr_axis axis,
                                            int32_t low, int32_t high) {
    wr_interval available = {low + room->padding, high - room->padding};
    if (room->fills_leaf) {
        return available;
    }
    double requested =
        wr_resolve_length(wr_sample_uniform_range(&room->sizes[axis], seed),
                          wr_get_length_property(axis), available.high - available.low);
    return wr_fit_cells(seed, axis, room->justify[axis], requested, available);
}

/* Adds a child region and a pending room to each of `leaves`, or flags the leaf as empty if the
 * room has no area. */
[[nodiscard]] static bool fill_leaves(wr_layout *layout, const room_template *shared_room,
                                      const wr_leaves *leaves) {
    const room_template room = *shared_room; /* A local copy, which no store can alias. */
    wr_element body = room.body;
    uint16_t kind = body.style->kind_index;
    wr_tree *tree = &layout->map->tree;
    wr_level_builder *builder = wr_get_level_builder(layout);
    wr_pending_rooms *pending_rooms = &builder->districts.pending_rooms;
    if (!wr_reserve_regions(layout, &shared_room->body, leaves->count) ||
        !WR_RESERVE(builder->context.arena, pending_rooms, pending_rooms->count + leaves->count)) {
        return false;
    }
    wr_region *regions = tree->items;
    wr_pending_room *pending_room = pending_rooms->items + pending_rooms->count;
    uint32_t next_region = (uint32_t)tree->count;
    for (const wr_leaf *leaf = leaves->items, *end = leaf + leaves->count; leaf < end; leaf++) {
        wr_region *parent = &regions[leaf->region];
        body.seed = wr_derive_child_seed(layout, leaf->seed, 0);
        wr_interval x =
            fit_room_interval(&room, body.seed, WR_X, parent->rect.left, parent->rect.right);
        wr_interval y =
            fit_room_interval(&room, body.seed, WR_Y, parent->rect.top, parent->rect.bottom);
        if (x.low >= x.high || y.low >= y.high) {
            parent->flags |= WR_REGION_EMPTY;
            continue;
        }
        parent->first_child = next_region;
        parent->child_count = 1;
        regions[next_region] = (wr_region){
            .rect = {x.low, y.low, x.high, y.high}, .parent = leaf->region, .kind = kind};
        *pending_room++ = (wr_pending_room){body, next_region++, false};
    }
    pending_rooms->count += next_region - tree->count;
    tree->count = next_region;
    return true;
}

bool wr_try_fill_uniform_rooms(wr_layout *layout, const wr_layout_node *container,
                               const wr_leaves *leaves, bool *is_filled) {
    room_template room;
    *is_filled = find_room_template(container, &room);
    return !*is_filled || fill_leaves(layout, &room, leaves);
}
