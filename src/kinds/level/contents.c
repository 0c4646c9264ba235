#include "kinds/level/contents.h"

#include "kinds/level/grid/exits.h"
#include "kinds/level/routing/wide_passages.h"
#include "recipe/custom_data.h"

void wr_record_room_style(wr_room_elements *elements, const wr_element *room) {
    elements->has_door_overrides |= wr_is_declared(room, WR_P_DOORS);
    elements->has_door_types |= wr_is_declared(room, WR_P_DOOR_TYPE);
    elements->has_furnishings |= wr_has_value(room, WR_P_PROPS) || wr_has_value(room, WR_P_TERRAIN);
    elements->has_role_selectors |= room->style->role_link != NULL;
    elements->has_text |= wr_has_value(room, WR_P_NAME) || wr_has_value(room, WR_P_NOTE) ||
                          wr_has_value(room, WR_P_PURPOSE) || wr_has_custom_data(room);
}

bool wr_add_room(const wr_level_context *context, wr_room_elements *elements,
                 const wr_pending_room *pending_room, const wr_shape *shape,
                 wr_room_outline outline) {
    wr_level *level = context->level;
    size_t index = level->rooms.count;
    WR_ASSERT(elements->by_room.count == index);
    if (!wr_reserve_rooms(context, elements, 1)) {
        return false;
    }
    wr_record_room_style(elements, &pending_room->element);
    wr_set_room(level, elements, index, pending_room, *shape);
    level->rooms.items[index].is_cave = outline == WR_OUTLINE_CAVE;
    level->rooms.items[index].is_round = outline == WR_OUTLINE_ROUND && shape->cells;
    level->rooms.count = elements->by_room.count = index + 1;
    return true;
}

bool wr_add_feature(const wr_level_context *context, wr_cell_masks *masks, wr_feature feature) {
    if (!wr_ensure_mask(context, &masks->features) || !wr_ensure_mask(context, &masks->retained)) {
        return false;
    }
    wr_set_cell(&masks->features, feature.cell);
    wr_set_cell(&masks->retained, feature.cell);
    return WR_PUSH(context->layout->arena, &context->level->features, feature);
}

bool wr_add_door(const wr_level_context *context, wr_cell_masks *masks, wr_edge edge,
                 wr_door_kind kind) {
    wr_bitmap *mask = &masks->doors[wr_get_door_mask_index(context->level, edge)];
    if (!wr_ensure_mask(context, mask)) {
        return false;
    }
    wr_door door = {edge.cell, edge.side, kind,
                    .extra_width =
                        (uint8_t)(wr_get_doorway_width(context->level, masks, edge) - 1)};
    wr_set_cell(mask, edge.cell);
    if (door.extra_width > 0) {
        wr_set_rect_cells(mask, wr_get_door_rect(&door));
    }
    return WR_PUSH(context->layout->arena, &context->level->doors, door);
}

bool wr_copy_door(const wr_level_context *context, wr_cell_masks *masks, const wr_door *door) {
    wr_level *level = context->level;
    wr_edge edge = {door->cell, door->side};
    if (!wr_add_door(context, masks, edge, door->kind)) {
        return false;
    }
    wr_set_rect_cells(&masks->doors[wr_get_door_mask_index(level, edge)], wr_get_door_rect(door));
    level->doors.items[level->doors.count - 1] = *door;
    return true;
}

bool wr_sort_items(void *items, size_t size, wr_sort_entry *order, size_t count,
                   wr_arena *scratch) {
    if (count < 2) {
        return true;
    }
    const char *unsorted = wr_copy_items(scratch, items, count, size);
    if (!unsorted || !wr_sort_entries(order, count, scratch)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)items + i * size, unsorted + order[i].index * size, size);
    }
    return true;
}

/* Returns the key that orders a door on `side` of `cell` by row, column and side. */
static uint64_t get_door_sort_key(const wr_level *level, wr_cell cell, wr_side side) {
    return 2 * (uint64_t)wr_get_cell_index(level, cell) +
           wr_get_door_mask_index(level, (wr_edge){cell, side});
}

bool wr_sort_doors(wr_level *level, wr_arena *scratch) {
    wr_door *doors = level->doors.items;
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, level->doors.count);
    bool is_sorted = true;
    for (uint32_t i = 0; order && i < level->doors.count; i++) {
        order[i] = (wr_sort_entry){get_door_sort_key(level, doors[i].cell, doors[i].side), i};
        is_sorted &= order[i - (i > 0)].key <= order[i].key;
    }
    return order &&
           (is_sorted || wr_sort_items(doors, sizeof *doors, order, level->doors.count, scratch));
}

wr_door *wr_find_door(const wr_level *level, wr_edge edge) {
    uint64_t key = get_door_sort_key(level, edge.cell, edge.side);
    wr_door *door = level->doors.items;
    for (size_t count = level->doors.count; count > 1; count -= count / 2) {
        const wr_door *middle = &door[count / 2];
        door += get_door_sort_key(level, middle->cell, middle->side) <= key ? count / 2 : 0;
    }
    WR_ASSERT(get_door_sort_key(level, door->cell, door->side) == key);
    return door;
}

wr_cell_rating wr_rate_feature_cell(const wr_room *room, wr_cell cell, unsigned exits) {
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_cell next = wr_step_cell(cell, direction, 1);
        if (exits >> direction & 1 && !wr_shape_has_cell(&room->shape, next.x, next.y)) {
            return WR_CELL_BLOCKS_EXIT;
        }
    }
    if (room->shape.cells) {
        return wr_is_surrounded_cell(&room->shape, cell) ? WR_CELL_PREFERRED : WR_CELL_ACCEPTABLE;
    }
    return (exits & WR_EXIT_BITS) == WR_EXIT_BITS ? WR_CELL_ACCEPTABLE : WR_CELL_PREFERRED;
}

static uint32_t count_box_cells(const wr_room *room) {
    wr_rect rect = wr_box_to_rect(room->shape.box);
    return (uint32_t)(rect.right - rect.left) * (uint32_t)(rect.bottom - rect.top);
}

/* Stores in `*free_cell` the first cell with the best rating, as wr_find_free_cell defines it. The
 * scan of the box of `room` starts at index `first`, and advances by `stride` modulo its area. */
static bool scan_for_free_cell(const wr_level_context *context, const wr_cell_masks *masks,
                               const uint8_t *exits, const wr_room *room, bool changes_tile,
                               uint32_t first, uint32_t stride, wr_cell *free_cell) {
    wr_rect rect = wr_box_to_rect(room->shape.box);
    uint32_t width = (uint32_t)(rect.right - rect.left);
    uint32_t area = count_box_cells(room);
    wr_cell_rating best = WR_CELL_UNAVAILABLE;
    for (uint32_t i = 0, index = first; i < area && best < WR_CELL_PREFERRED;
         i++, index = (index + stride) % area) {
        wr_cell cell = {rect.left + (int32_t)(index % width), rect.top + (int32_t)(index / width)};
        if (!wr_shape_has_cell(&room->shape, cell.x, cell.y) ||
            (changes_tile && wr_is_fixed_by_sketch(context, cell)) ||
            wr_is_cell_occupied(context->level, masks, cell)) {
            continue;
        }
        wr_cell_rating rating =
            wr_rate_feature_cell(room, cell, exits[wr_get_cell_index(context->level, cell)]);
        if (rating > best) {
            best = rating;
            *free_cell = cell;
        }
    }
    return best != WR_CELL_UNAVAILABLE;
}

bool wr_find_free_cell(const wr_level_context *context, const wr_cell_masks *masks,
                       const uint8_t *exits, const wr_room *room, bool changes_tile, wr_seed seed,
                       wr_cell *free_cell) {
    return scan_for_free_cell(context, masks, exits, room, changes_tile,
                              wr_random_index(seed, count_box_cells(room)), 1, free_cell);
}

bool wr_find_outer_free_cell(const wr_level_context *context, const wr_cell_masks *masks,
                             const uint8_t *exits, const wr_room *room, wr_seed seed,
                             wr_cell *free_cell) {
    uint32_t last = count_box_cells(room) - 1;
    bool is_reversed = wr_random_index(seed, 2);
    return scan_for_free_cell(context, masks, exits, room, true, is_reversed ? last : 0,
                              is_reversed ? last : 1, free_cell);
}
