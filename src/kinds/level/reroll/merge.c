#include "kinds/level/reroll/merge.h"

#include "kinds/level/furnish/numbers.h"
#include "kinds/level/reroll/fixed_cells.h"

static constexpr int64_t COST_PER_RECORD = 1;

bool wr_record_rooms(const wr_level_context *context, const wr_room_elements *elements,
                     wr_room_records *records) {
    const wr_level *level = context->level;
    bool ok = true;
    for (size_t i = 0; ok && i < elements->by_room.count; i++) {
        size_t index = elements->sorted_indices ? elements->sorted_indices[i] : i;
        ok = WR_PUSH(&context->layout->temporary, records,
                     (wr_room_record){level, wr_box_to_rect(level->rooms.items[index].shape.box),
                                      *elements->by_room.items[i]});
    }
    return ok;
}

/* Returns the latest element that `records` has for `room` of `level`. */
static const wr_element *find_element(const wr_room_records *records, const wr_level *level,
                                      const wr_room *room) {
    wr_rect bounds = wr_box_to_rect(room->shape.box);
    const wr_room_record *record = records->items + records->count;
    do {
        WR_ASSERT(record > records->items);
        record--;
    } while (record->level != level || memcmp(&record->bounds, &bounds, sizeof bounds) != 0);
    return &record->element;
}

/* Appends a copy of `room` that has `element`, which must outlive the last pass. */
[[nodiscard]] static bool append_room(const wr_level_context *context, wr_room_elements *elements,
                                      const wr_room *room, const wr_element *element) {
    wr_record_room_style(elements, element);
    return WR_PUSH(context->layout->arena, &context->level->rooms, *room) &&
           WR_PUSH(context->arena, &elements->by_room, element);
}

bool wr_reuse_geometry(const wr_level_context *context, wr_cell_masks *masks,
                       wr_room_elements *elements, wr_level_analysis *analysis,
                       const wr_room_records *records) {
    const wr_level *previous = context->reroll->previous;
    wr_level *level = context->level;
    level->floor = previous->floor;
    level->west = previous->west;
    level->north = previous->north;
    bool ok = wr_find_fixed_cells(context, &(wr_bitmap){});
    for (size_t i = 0; ok && i < previous->features.count; i++) {
        ok = wr_add_feature(context, masks, previous->features.items[i]);
    }
    for (size_t i = 0; ok && i < previous->doors.count; i++) {
        ok = wr_copy_door(context, masks, &previous->doors.items[i]);
    }
    for (size_t i = 0; ok && i < previous->rooms.count; i++) {
        wr_room room = previous->rooms.items[i];
        if (!wr_is_room_kept(context->reroll, &room)) {
            wr_element element = *find_element(records, level, &room);
            element.seed = WR_DERIVE_NAMED_SEED(element.seed, "reroll");
            const wr_element *copy = wr_copy_items(context->arena, &element, 1, sizeof element);
            room.name = room.note = NULL;
            room.data = NULL;
            ok = copy && append_room(context, elements, &room, copy) &&
                 wr_consume_level_budget(context, COST_PER_RECORD * (int64_t)records->count);
        }
    }
    return ok && wr_ensure_entrance_tree(context, analysis);
}

/* Returns an element that gives a room no contents, or NULL if allocation fails. */
[[nodiscard]] static const wr_element *make_blank_element(const wr_level_context *context) {
    static const wr_value none = {.kind = WR_VALUE_NONE};
    static const wr_property contents[] = {WR_P_NAME, WR_P_NOTE, WR_P_PURPOSE, WR_P_PROPS,
                                           WR_P_TERRAIN};
    wr_style *style = wr_copy_items(context->arena, context->element->style, 1, sizeof *style);
    if (!style) {
        return NULL;
    }
    style->custom_property_count = 0;
    style->role_link = NULL;
    for (size_t i = 0; i < WR_COUNT_OF(contents); i++) {
        style->values[contents[i]] = &none;
    }
    return wr_copy_items(context->arena, &(wr_element){.style = style}, 1, sizeof(wr_element));
}

bool wr_add_kept_rooms(const wr_level_context *context, wr_room_elements *elements) {
    const wr_reroll *reroll = context->reroll;
    const wr_element *blank = make_blank_element(context);
    bool ok = blank != NULL;
    for (size_t i = 0; ok && i < reroll->previous->rooms.count; i++) {
        const wr_room *room = &reroll->previous->rooms.items[i];
        elements->has_role_selectors |= room->roles.is_known;
        ok = !wr_is_room_kept(reroll, room) || append_room(context, elements, room, blank);
    }
    return ok;
}

/* Sorts the rooms such that the kept ones have their previous indices, and restores those. */
[[nodiscard]] static bool merge_rooms(const wr_level_context *context, const wr_entrance_tree *tree,
                                      wr_room_elements *elements) {
    const wr_reroll *reroll = context->reroll;
    wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    uint32_t new_count = (uint32_t)(level->rooms.count - reroll->kept_room_count);
    bool keeps_numbers = reroll->mode == WR_REROLL_CONTENTS;
    wr_sort_entry *new_rooms = WR_NEW(scratch, wr_sort_entry, new_count);
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, level->rooms.count);
    for (uint32_t i = 0; new_rooms && i < new_count; i++) {
        new_rooms[i] = (wr_sort_entry){keeps_numbers ? i : wr_get_room_visit(tree, i).distance, i};
    }
    if (!new_rooms || !order || !wr_sort_entries(new_rooms, new_count, scratch)) {
        return false;
    }
    for (uint32_t i = 0, next_kept = new_count; i < level->rooms.count; i++) {
        const wr_room *previous =
            i < reroll->previous->rooms.count ? &reroll->previous->rooms.items[i] : NULL;
        bool is_kept = previous && wr_is_room_kept(reroll, previous);
        order[i] = (wr_sort_entry){i, is_kept ? next_kept++ : new_rooms++->index};
        wr_room *room = &level->rooms.items[order[i].index];
        wr_room_roles roles = keeps_numbers && previous ? previous->roles : room->roles;
        *room = is_kept ? *previous : *room;
        room->roles = roles;
    }
    return wr_sort_rooms(context, order, elements);
}

static bool is_rect_fixed(const wr_reroll *reroll, wr_rect rect) {
    return wr_is_any_cell_set(&reroll->fixed, rect);
}

/* Replaces the props on fixed cells by those of the previous level, which come first. */
[[nodiscard]] static bool merge_props(const wr_level_context *context) {
    const wr_level generated = *context->level;
    const wr_level *sources[] = {context->reroll->previous, &generated};
    context->level->props = (typeof(generated.props)){};
    bool ok = true;
    for (size_t source = 0; source < WR_COUNT_OF(sources); source++) {
        for (size_t i = 0; ok && i < sources[source]->props.count; i++) {
            wr_prop prop = sources[source]->props.items[i];
            ok = is_rect_fixed(context->reroll, prop.rect) != (source == 0) ||
                 WR_PUSH(context->layout->arena, &context->level->props, prop);
        }
    }
    return ok;
}

/* Appends to the level the part of `terrain` that is fixed, or the other part if not `is_fixed`. */
[[nodiscard]] static bool copy_terrain_part(const wr_level_context *context,
                                            const wr_terrain *terrain, bool is_fixed) {
    wr_arena *arena = context->layout->arena;
    wr_terrain part = *terrain;
    part.cells = (typeof(part.cells)){};
    part.bridges = (typeof(part.bridges)){};
    bool ok = true;
    for (size_t i = 0; ok && i < terrain->cells.count; i++) {
        wr_cell cell = terrain->cells.items[i];
        ok = wr_is_cell_set(&context->reroll->fixed, cell) != is_fixed ||
             WR_PUSH(arena, &part.cells, cell);
    }
    for (size_t i = 0; ok && i < terrain->bridges.count; i++) {
        wr_bridge bridge = terrain->bridges.items[i];
        ok = is_rect_fixed(context->reroll, bridge.rect) != is_fixed ||
             WR_PUSH(arena, &part.bridges, bridge);
    }
    return ok && (part.cells.count == 0 || WR_PUSH(arena, &context->level->terrain, part));
}

/* Replaces the terrain on fixed cells by that of the previous level. */
[[nodiscard]] static bool merge_terrain(const wr_level_context *context) {
    const wr_level generated = *context->level;
    const wr_level *sources[] = {context->reroll->previous, &generated};
    context->level->terrain = (typeof(generated.terrain)){};
    bool ok = true;
    for (size_t source = 0; source < WR_COUNT_OF(sources); source++) {
        for (size_t i = 0; ok && i < sources[source]->terrain.count; i++) {
            ok = copy_terrain_part(context, &sources[source]->terrain.items[i], source == 0);
        }
    }
    return ok;
}

/* Gives the fixed doors their types back, which a new room may have changed. */
[[nodiscard]] static bool merge_doors(const wr_level_context *context) {
    const wr_level *previous = context->reroll->previous;
    if (!wr_sort_doors(context->level, wr_get_pass_scratch(context))) {
        return false;
    }
    for (size_t i = 0; i < previous->doors.count; i++) {
        const wr_door *door = &previous->doors.items[i];
        if (wr_is_door_fixed(context->reroll, door)) {
            *wr_find_door(context->level, (wr_edge){door->cell, door->side}) = *door;
        }
    }
    return true;
}

bool wr_merge_contents(const wr_level_context *context, const wr_entrance_tree *tree,
                       wr_room_elements *elements) {
    return merge_rooms(context, tree, elements) && merge_props(context) && merge_terrain(context) &&
           merge_doors(context);
}

static bool is_horizontal(wr_rect rect) {
    return rect.right - rect.left > rect.bottom - rect.top;
}

void wr_merge_level_text(const wr_level_context *context) {
    const wr_level *previous = context->reroll->previous;
    wr_level *level = context->level;
    level->wandering = previous->wandering;
    for (size_t i = 0; i < level->streets.count; i++) {
        wr_street *street = &level->streets.items[i];
        for (size_t j = previous->streets.count; j-- > 0;) {
            wr_street old = previous->streets.items[j];
            wr_rect shared = wr_intersect_rects(street->rect, old.rect);
            if (!wr_rect_is_empty(shared) &&
                is_horizontal(street->rect) == is_horizontal(old.rect) &&
                is_rect_fixed(context->reroll, shared)) {
                street->name = old.name;
            }
        }
    }
}
