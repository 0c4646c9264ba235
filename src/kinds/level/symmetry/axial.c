#include "kinds/level/symmetry/axial.h"

#include "kinds/level/carve/claim.h"
#include "layout/fixed_size.h"

/* An axial room takes the space of two leaves, so it is widened by this many percent. */
static constexpr int32_t WIDENING_PERCENT = 40;

/* With fewer axial rooms, a goal on the line would be next to the entrance. */
static constexpr size_t MIN_AXIAL_ROOMS_FOR_GOAL = 3;

static int32_t get_rect_length(wr_rect rect, wr_axis axis) {
    return axis == WR_X ? rect.right - rect.left : rect.bottom - rect.top;
}

/* Returns the bounds of the splitter's leaf that holds `room`, or else those of its own region. */
static wr_rect get_leaf_rect(const wr_level_context *context, const wr_pending_room *room) {
    const wr_region *regions = context->layout->map->tree.items;
    uint32_t parent = room->region == context->region ? room->region : regions[room->region].parent;
    bool is_only_child = parent != context->region && regions[parent].child_count == 1;
    wr_shape leaf = wr_get_level_region_shape(context, is_only_child ? parent : room->region);
    return wr_box_to_rect(leaf.box);
}

const wr_mirror *wr_find_room_mirror(const wr_level_context *context, const wr_cell_masks *masks,
                                     const wr_pending_room *room) {
    if (!masks->mirrors || room->region == context->region) {
        return NULL;
    }
    wr_box box = wr_get_level_region_shape(context, room->region).box;
    return wr_find_mirror(context->level, masks, (wr_cell){(int32_t)box.left, (int32_t)box.top});
}

bool wr_is_axial_room(const wr_level_context *context, const wr_cell_masks *masks,
                      const wr_pending_room *room) {
    const wr_mirror *mirror = wr_find_room_mirror(context, masks, room);
    if (!mirror || room->is_prefab) {
        return false;
    }
    wr_rect leaf = get_leaf_rect(context, room);
    return 2 * (mirror->axis == WR_X ? leaf.right : leaf.bottom) + 1 >=
           wr_get_doubled_center(mirror);
}

size_t wr_select_axial_rooms(const wr_level_context *context, const wr_cell_masks *masks,
                             wr_pending_rooms *rooms, size_t room_count) {
    size_t count = 0;
    size_t max_count = WR_MIN(room_count, room_count / 3 + 2);
    for (size_t i = 0; masks->mirrors && i < rooms->count && count < max_count; i++) {
        wr_pending_room room = rooms->items[i];
        if (wr_is_axial_room(context, masks, &room)) {
            rooms->items[i] = rooms->items[count];
            rooms->items[count++] = room;
        }
    }
    return count > 0 ? count - (room_count - count) % 2 : 0;
}

/* Returns the bounds of the axial `room` on `mirror`, given those of its floor in its leaf. They
 * are empty if it has a fixed size that cannot be centered. */
static wr_rect center_room(const wr_level_context *context, const wr_mirror *mirror,
                           const wr_pending_room *room, wr_rect rect) {
    int32_t fixed_length = wr_get_fixed_length(&room->element, mirror->axis);
    int32_t fixed_depth = wr_get_fixed_length(&room->element, (wr_axis)!mirror->axis);
    int32_t depth = get_rect_length(rect, (wr_axis)!mirror->axis);
    int32_t parity = wr_get_doubled_center(mirror) & 1;
    if ((fixed_length > 0 && (fixed_length & 1) != parity) || depth < fixed_depth) {
        return (wr_rect){};
    }
    int32_t length = get_rect_length(rect, mirror->axis) * (100 + WIDENING_PERCENT) / 100;
    if (wr_get_keyword(&room->element, WR_P_SHAPE) == WR_OUTLINE_ROUND) {
        /* The circle is centered only if its diameter has the parity of the mirror. */
        length = WR_MIN(length, depth - ((depth & 1) != parity));
    }
    length = WR_MAX(length, wr_get_corridor_width(context));
    return wr_center_on_mirror(mirror, rect, fixed_length > 0 ? fixed_length : length);
}

bool wr_compute_axial_shape(const wr_level_context *context, const wr_cell_masks *masks,
                            const wr_pending_room *room, wr_shape *shape) {
    const wr_mirror *mirror = wr_find_room_mirror(context, masks, room);
    *shape = wr_get_level_region_shape(context, room->region);
    if (!wr_clip_to_free_cells(context, masks, room->region, shape) ||
        !wr_reduce_to_largest_box(context, shape)) {
        return false;
    }
    wr_rect rect = center_room(context, mirror, room, wr_box_to_rect(shape->box));
    rect = wr_intersect_rects(rect, mirror->rect);
    int32_t min_side = WR_MAX(wr_get_corridor_width(context), 2);
    if (WR_MIN(rect.right - rect.left, rect.bottom - rect.top) < min_side ||
        !wr_is_rect_free(context->level, masks, rect)) {
        *shape = (wr_shape){};
        return true;
    }
    wr_workspace workspace = {context->layout->arena, wr_get_pass_scratch(context), NULL};
    wr_shape pair[2] = {{.box = wr_rect_to_box(rect)}};
    if (!wr_apply_room_outline(context, &room->element, &pair[0])) {
        return false;
    }
    *shape = pair[0];
    return !shape->cells || (wr_reflect_shape(mirror, &pair[0], workspace.scratch, &pair[1]) &&
                             wr_unite_cells(&workspace, pair, 2, shape));
}

/* A cell on the line of a mirror that can hold stairs. */
typedef struct stairs_position {
    wr_cell cell;
    const wr_room *room; /* NULL if there is no such cell. */
} stairs_position;

/* Returns the first position for stairs on the line of `mirror`, searching in `direction`. */
static stairs_position find_stairs_position(const wr_level_context *context,
                                            const wr_cell_masks *masks, const wr_mirror *mirror,
                                            wr_direction direction) {
    const wr_level *level = context->level;
    wr_rect line = wr_center_on_mirror(mirror, mirror->rect, 1);
    stairs_position best = {};
    int32_t best_rank = INT32_MAX;
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        wr_rect rect = wr_intersect_rects(line, wr_box_to_rect(room->shape.box));
        for (wr_cell cell = {rect.left, rect.top}; wr_rect_has_cell(rect, cell);
             cell = wr_step_cell(cell, (wr_direction)!mirror->axis, -1)) {
            int32_t rank =
                (mirror->axis == WR_X ? cell.y : cell.x) * (direction >= WR_TO_EAST ? 1 : -1);
            if (rank < best_rank && wr_shape_has_cell(&room->shape, cell.x, cell.y) &&
                !wr_is_cell_occupied(level, masks, cell) &&
                (!room->is_round || !room->shape.cells ||
                 wr_is_surrounded_cell(&room->shape, cell))) {
                best_rank = rank;
                best = (stairs_position){cell, room};
            }
        }
    }
    return best;
}

/* Returns the number of rooms of `level` that lie on the line of `mirror`. */
static size_t count_axial_rooms(const wr_level *level, const wr_mirror *mirror) {
    wr_rect line = wr_center_on_mirror(mirror, mirror->rect, 1);
    size_t count = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        count += !wr_rect_is_empty(
            wr_intersect_rects(line, wr_box_to_rect(level->rooms.items[i].shape.box)));
    }
    return count;
}

/* Returns the Manhattan distance between `a` and `b`. */
static int32_t get_distance(wr_cell a, wr_cell b) {
    wr_rect rect = wr_make_rect_from_cells(a, b);
    return get_rect_length(rect, WR_X) + get_rect_length(rect, WR_Y) - 2;
}

bool wr_place_axial_stairs(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_level *level = context->level;
    const wr_mirror *mirror = &masks->mirrors->list.items[0];
    wr_direction inward = mirror->axis == WR_X ? WR_TO_NORTH : WR_TO_EAST;
    stairs_position near = find_stairs_position(context, masks, mirror, inward);
    stairs_position far =
        find_stairs_position(context, masks, mirror, wr_rotate_clockwise(inward, 2));
    bool are_stairs_requested = wr_get_keyword(context->element, WR_P_STAIRS);
    wr_cell up = near.cell;
    if (!near.room) {
        return true;
    }
    if (!wr_find_feature(level, WR_STAIRS_UP, &up) && are_stairs_requested &&
        !wr_add_feature(context, masks, (wr_feature){.cell = up, .kind = WR_STAIRS_UP})) {
        return false;
    }
    stairs_position down = get_distance(up, far.cell) >= get_distance(up, near.cell) ? far : near;
    bool leads_down = context->has_level_below || (are_stairs_requested && !context->level_above);
    return !leads_down || count_axial_rooms(level, mirror) < MIN_AXIAL_ROOMS_FOR_GOAL ||
           wr_shape_has_cell(&down.room->shape, up.x, up.y) ||
           wr_find_feature(level, WR_STAIRS_DOWN, &(wr_cell){}) ||
           wr_add_feature(context, masks, (wr_feature){.cell = down.cell, .kind = WR_STAIRS_DOWN});
}
