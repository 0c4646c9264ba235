#include "kinds/level/furnish/numbers.h"

/* Sets `elements->sorted_indices` and updates the room index of each prop, after the rooms have
 * been sorted into `order`. Returns false if allocation fails. */
[[nodiscard]] static bool update_room_indices(const wr_level_context *context,
                                              const wr_sort_entry *order,
                                              wr_room_elements *elements) {
    wr_level *level = context->level;
    uint32_t *new_indices = WR_NEW(context->arena, uint32_t, level->rooms.count);
    for (uint32_t i = 0; new_indices && i < level->rooms.count; i++) {
        new_indices[order[i].index] = i;
    }
    for (size_t i = 0; new_indices && i < level->props.count; i++) {
        uint32_t *room = &level->props.items[i].room;
        *room = *room == WR_NO_ROOM_INDEX ? *room : new_indices[*room];
    }
    elements->sorted_indices = new_indices;
    return new_indices != NULL;
}

bool wr_sort_rooms(const wr_level_context *context, wr_sort_entry *order,
                   wr_room_elements *elements) {
    wr_room *rooms = context->level->rooms.items;
    size_t room_count = context->level->rooms.count;
    if (!wr_sort_items(rooms, sizeof *rooms, order, room_count, wr_get_pass_scratch(context))) {
        return false;
    }
    for (uint32_t i = 0; i < room_count; i++) {
        rooms[i].number = i + 1;
    }
    return update_room_indices(context, order, elements);
}

bool wr_number_rooms(const wr_level_context *context, const wr_entrance_tree *tree,
                     wr_room_elements *elements) {
    size_t room_count = context->level->rooms.count;
    wr_sort_entry *order = WR_NEW(wr_get_pass_scratch(context), wr_sort_entry, room_count);
    for (uint32_t i = 0; order && i < room_count; i++) {
        order[i] = (wr_sort_entry){wr_get_room_visit(tree, i).distance, i};
    }
    return order && wr_sort_rooms(context, order, elements);
}
