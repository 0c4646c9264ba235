#include "kinds/level/furnish/doors.h"

#include "kinds/level/furnish/doorways.h"
#include "kinds/level/routing/wide_passages.h"
#include "kinds/level/symmetry/mirror.h"

/* Returns the `doors` property of `room` if it declares one, and otherwise the level's. */
static double get_door_probability(const wr_level_context *context, const wr_element *room) {
    return wr_get_number(wr_is_declared(room, WR_P_DOORS) ? room : context->element, WR_P_DOORS);
}

bool wr_are_doors_usual(const wr_level_context *context, const wr_room_elements *elements) {
    constexpr double MIN_USUAL_DOOR_FRACTION = 0.9;
    for (size_t i = 0; i < elements->by_room.count; i++) {
        if (get_door_probability(context, elements->by_room.items[i]) >= MIN_USUAL_DOOR_FRACTION) {
            return true;
        }
    }
    return false;
}

/* Returns the twin of the door on `edge`, which is `edge` itself outside a mirror. */
static inline wr_edge get_twin_edge(const wr_level *level, const wr_cell_masks *masks,
                                    wr_edge edge) {
    return masks->mirrors
               ? wr_reflect_door_edge(level, masks, edge, wr_get_doorway_width(level, masks, edge))
               : edge;
}

/* Returns the seed for a door on `edge`, which its twin shares. Two doorways that share a door get
 * the same seed, so the door has the larger of their rooms' probabilities. */
static inline wr_seed derive_door_seed(const wr_level *level, const wr_cell_masks *masks,
                                       wr_seed seed, wr_edge edge) {
    size_t index = wr_get_edge_index(level, edge);
    size_t twin_index =
        masks->mirrors ? wr_get_edge_index(level, get_twin_edge(level, masks, edge)) : index;
    return wr_derive_seed(seed, WR_MIN(index, twin_index));
}

/* Adds a door on `edge` if one fits there, and on its twin if that is a doorway. It adds neither if
 * they are too close together. Returns false if allocation fails. */
[[nodiscard]] static bool add_door_pair(const wr_level_context *context, wr_cell_masks *masks,
                                        const wr_level_analysis *analysis,
                                        const wr_bitmap *doorways, wr_edge edge) {
    const wr_level *level = context->level;
    if (!wr_can_place_door(level, masks, analysis->exits, edge)) {
        return true;
    }
    wr_edge twin = get_twin_edge(level, masks, edge);
    if (!masks->mirrors || wr_are_cells_equal(twin.cell, edge.cell) ||
        !wr_is_cell_set(&doorways[twin.side], twin.cell)) {
        return wr_add_door(context, masks, edge, WR_DOOR_PLAIN);
    }
    return wr_are_doors_too_close(level, edge, twin, wr_get_doorway_width(level, masks, edge)) ||
           !wr_can_place_door(level, masks, analysis->exits, twin) ||
           (wr_add_door(context, masks, edge, WR_DOOR_PLAIN) &&
            wr_add_door(context, masks, twin, WR_DOOR_PLAIN));
}

/* Stores in `edges`, by side, the edges of the doorways of `analysis`. Returns false if allocation
 * fails. */
[[nodiscard]] static bool mark_doorways(const wr_level_context *context,
                                        const wr_level_analysis *analysis, wr_bitmap edges[2]) {
    const wr_level *level = context->level;
    bool ok =
        wr_bitmap_init(&edges[WR_WEST], wr_get_pass_scratch(context), level->width,
                       level->height) &&
        wr_bitmap_init(&edges[WR_NORTH], wr_get_pass_scratch(context), level->width, level->height);
    for (size_t i = 0; ok && i < analysis->doorways.count; i++) {
        wr_edge edge = wr_get_doorway_edge(level, &analysis->doorways.items[i]);
        wr_set_cell(&edges[edge.side], edge.cell);
    }
    return ok;
}

bool wr_place_doors(const wr_level_context *context, wr_cell_masks *masks,
                    wr_level_analysis *analysis, const wr_room_elements *elements) {
    wr_bitmap doorways[2] = {}; /* Only twins are looked up. */
    if (!wr_ensure_doorways(context, analysis) ||
        (masks->mirrors && !mark_doorways(context, analysis, doorways))) {
        return false;
    }
    const wr_level *level = context->level;
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "doors");
    for (size_t i = 0; i < analysis->doorways.count; i++) {
        const wr_doorway *doorway = &analysis->doorways.items[i];
        wr_edge edge = wr_get_doorway_edge(level, doorway);
        double probability = get_door_probability(context, elements->by_room.items[doorway->room]);
        if (wr_random_bool(derive_door_seed(level, masks, seed, edge), probability) &&
            !add_door_pair(context, masks, analysis, doorways, edge)) {
            return false;
        }
    }
    return true;
}

/* Returns the purpose or the element of `room` if it declares a `door-type`, or else NULL. */
static const wr_element *find_door_type_owner(const wr_room_elements *elements, size_t room) {
    const wr_element *purpose = elements->purposes ? &elements->purposes[room] : NULL;
    if (purpose && purpose->style && wr_is_declared(purpose, WR_P_DOOR_TYPE)) {
        return purpose;
    }
    const wr_element *element = elements->by_room.items[room];
    return wr_is_declared(element, WR_P_DOOR_TYPE) ? element : NULL;
}

/* Gives the door in `doorway` a sample of the `door-type` of `owner`, if it has a door that was
 * generated and is neither locked nor secret. */
static void assign_door_type(const wr_level_context *context, const wr_cell_masks *masks,
                             const wr_doorway *doorway, const wr_element *owner) {
    /* By keyword of `door-type`. */
    static const wr_door_kind kinds[] = {WR_DOOR_PLAIN, WR_DOOR_ARCH, WR_DOOR_DOUBLE,
                                         WR_DOOR_PORTCULLIS, WR_DOOR_STEPS};
    const wr_level *level = context->level;
    wr_edge edge = wr_get_doorway_edge(level, doorway);
    const wr_bitmap *doors = &masks->doors[wr_get_door_mask_index(level, edge)];
    /* A wide door is looked up by its first cell. */
    if (!wr_is_cell_set(doors, edge.cell) ||
        wr_is_cell_set(doors, wr_step_cell(edge.cell, (wr_direction)!edge.side, 1)) ||
        wr_is_edge_authored(level, masks, edge)) {
        return;
    }
    wr_door *door = wr_find_door(level, edge);
    if (door->kind != WR_DOOR_LOCKED && door->kind != WR_DOOR_SECRET) {
        wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "door types");
        wr_element sample = wr_reseed_element(owner, derive_door_seed(level, masks, seed, edge));
        door->kind = kinds[wr_get_keyword(&sample, WR_P_DOOR_TYPE)];
    }
}

bool wr_assign_door_types(const wr_level_context *context, const wr_cell_masks *masks,
                          wr_level_analysis *analysis, const wr_room_elements *elements) {
    bool has_level_type = wr_is_declared(context->element, WR_P_DOOR_TYPE);
    bool has_room_type = false;
    for (size_t room = 0; room < elements->by_room.count && !has_room_type; room++) {
        has_room_type = find_door_type_owner(elements, room) != NULL;
    }
    if (!has_level_type && !has_room_type) {
        return true;
    }
    if (!wr_ensure_doorways(context, analysis) ||
        !wr_sort_doors(context->level, wr_get_pass_scratch(context))) {
        return false;
    }
    /* The level's type comes first, so that a door between two rooms gets that of either room. */
    for (size_t i = 0; has_level_type && i < analysis->doorways.count; i++) {
        assign_door_type(context, masks, &analysis->doorways.items[i], context->element);
    }
    for (size_t i = 0; has_room_type && i < analysis->doorways.count; i++) {
        const wr_doorway *doorway = &analysis->doorways.items[i];
        const wr_element *owner = find_door_type_owner(elements, doorway->room);
        if (owner) {
            assign_door_type(context, masks, doorway, owner);
        }
    }
    return true;
}
