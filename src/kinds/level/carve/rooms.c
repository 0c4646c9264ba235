#include "kinds/level/carve/rooms.h"

#include "geometry/measure.h"
#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/fixed_rooms.h"
#include "kinds/level/carve/outline.h"
#include "kinds/level/carve/pillars.h"
#include "kinds/level/carve/prefabs.h"
#include "kinds/level/carve/room_batch.h"
#include "kinds/level/carve/room_count.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/symmetry/axial.h"
#include "kinds/level/symmetry/twins.h"

/* A level with a shorter side may be empty without an error. */
static constexpr int32_t MIN_VALIDATED_SIDE = 9;
/* If this many pending rooms all fail to fit, the cause is the recipe and not the seed. */
static constexpr size_t MIN_CONCLUSIVE_ROOM_COUNT = 8;
/* Quantizes a room's priority to an integer sort key. */
static constexpr double PRIORITY_SCALE = 40;
static constexpr int64_t COST_PER_ROOM = 80;

/* The state of the pass. */
typedef struct room_pass {
    const wr_level_context *context;
    wr_cell_masks *masks;
    wr_room_elements *elements;
    int64_t cells_left;      /* The area that `room-share` still allows. */
    size_t axial_rooms_left; /* How many more rooms may move onto the line of a mirror. */
} room_pass;

static bool is_round(const wr_pending_room *room) {
    return wr_get_keyword(&room->element, WR_P_SHAPE) == WR_OUTLINE_ROUND;
}

static bool is_too_narrow(const wr_level_context *context, const wr_shape *shape) {
    int32_t min_side = WR_MAX(wr_get_corridor_width(context), 2);
    return wr_get_box_width(shape->box) < min_side || wr_get_box_depth(shape->box) < min_side;
}

/* Stores in `*shape` the floor that `room` would have, on the line of its mirror if `is_axial`. It
 * is empty if the room does not fit. */
[[nodiscard]] static bool compute_room_shape(const room_pass *pass, const wr_pending_room *room,
                                             bool is_axial, wr_shape *shape) {
    const wr_level_context *context = pass->context;
    if (is_axial) {
        return wr_compute_axial_shape(context, pass->masks, room, shape);
    }
    *shape = wr_get_level_region_shape(context, room->region);
    bool is_fixed = wr_has_fixed_size(&room->element);
    bool must_be_box =
        is_fixed || is_round(room) || (!shape->cells && room->region != context->region);
    if (!wr_clip_to_free_cells(context, pass->masks, room->region, shape) ||
        (must_be_box && shape->cells && !wr_reduce_to_largest_box(context, shape)) ||
        (is_fixed && !wr_fit_fixed_room(context, pass->masks, room, shape))) {
        return false;
    }
    if (is_too_narrow(context, shape)) {
        *shape = (wr_shape){};
        return true;
    }
    return wr_apply_room_outline(context, &room->element, shape);
}

/* Returns whether no step leads out of `rect`. */
static bool is_isolated(const wr_level *level, wr_rect rect) {
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            for (wr_direction direction = 0; direction < 4; direction++) {
                if (!wr_rect_has_cell(rect, wr_step_cell(cell, direction, 1)) &&
                    wr_can_step(level, cell, direction)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Stores in `*stairs` a flight from above that is in `rect`, and in `*landing` the floor around it,
 * if that is connected to nothing yet. Returns false if there is none. */
[[nodiscard]] static bool find_landing(const room_pass *pass, wr_rect rect, wr_cell *stairs,
                                       wr_rect *landing) {
    const wr_level_context *context = pass->context;
    const wr_level *level = context->level;
    bool is_routed = wr_is_routed(context, pass->masks);
    if (!(context->level_above || context->reroll) || !(level->is_thick || is_routed) ||
        !wr_is_any_cell_set(&pass->masks->features, rect)) {
        return false;
    }
    for (stairs->y = rect.top; stairs->y < rect.bottom; stairs->y++) {
        for (stairs->x = rect.left; stairs->x < rect.right; stairs->x++) {
            if (wr_is_cell_set(&pass->masks->features, *stairs)) {
                *landing = is_routed ? wr_get_landing_rect(context, pass->masks, *stairs)
                                     : wr_make_rect_from_cells(*stairs, *stairs);
                if (wr_is_rect_open(level, *landing) && is_isolated(level, *landing)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Returns whether `shape` has every cell of `rect`. */
static bool contains_rect(const wr_shape *shape, wr_rect rect) {
    bool is_contained = true;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            is_contained &= wr_shape_has_cell(shape, x, y);
        }
    }
    return is_contained;
}

/* Like compute_room_shape, but includes a landing in the room if possible instead of avoiding it.
 */
[[nodiscard]] static bool compute_shape_with_landing(const room_pass *pass,
                                                     const wr_pending_room *room, bool is_axial,
                                                     wr_shape *shape) {
    const wr_level_context *context = pass->context;
    wr_rect rect = wr_box_to_rect(wr_get_level_region_shape(context, room->region).box);
    if (is_axial) {
        rect = wr_unite_rects(
            rect, wr_reflect_rect(wr_find_room_mirror(context, pass->masks, room), rect));
    }
    wr_cell stairs;
    wr_rect landing;
    if (find_landing(pass, rect, &stairs, &landing)) {
        wr_bitmap *taken =
            context->level->is_thick ? &context->level->floor : &pass->masks->claimed;
        wr_bitmap_fill_rect(taken, landing.left, landing.top, landing.right, landing.bottom, false);
        bool ok = compute_room_shape(pass, room, is_axial, shape);
        wr_set_rect_cells(taken, landing);
        /* Stairs on the rim of a round room would notch its wall. */
        if (!ok || (contains_rect(shape, landing) &&
                    (!is_round(room) || !shape->cells || wr_is_surrounded_cell(shape, stairs)))) {
            return ok;
        }
    }
    return compute_room_shape(pass, room, is_axial, shape);
}

static int64_t count_shape_cells(const wr_shape *shape) {
    return (int64_t)(shape->cells ? wr_get_shape_area(shape) : wr_get_box_area(shape->box));
}

/* Carves the prefab of `room` and sets `*is_carved`, if it fits its region and the area left. */
[[nodiscard]] static bool try_carve_prefab(room_pass *pass, const wr_pending_room *room,
                                           bool *is_carved) {
    const wr_level_context *context = pass->context;
    wr_shape shape = wr_get_level_region_shape(context, room->region);
    if (!wr_clip_to_free_cells(context, pass->masks, room->region, &shape) ||
        !wr_reduce_to_largest_box(context, &shape)) {
        return false;
    }
    if (count_shape_cells(&shape) > pass->cells_left) {
        return true;
    }
    size_t first_room = context->level->rooms.count;
    bool ok = wr_carve_prefab(context, pass->masks, pass->elements, room, wr_box_to_rect(shape.box),
                              is_carved);
    for (size_t i = first_room; i < context->level->rooms.count; i++) {
        pass->cells_left -= count_shape_cells(&context->level->rooms.items[i].shape);
    }
    return ok;
}

/* Carves `room` with its outline and pillars, if it fits its region and the area left. Returns
 * false after an error. */
[[nodiscard]] static bool carve_room(room_pass *pass, const wr_pending_room *room) {
    const wr_level_context *context = pass->context;
    wr_shape shape = {};
    bool is_axial = pass->axial_rooms_left > 0 && wr_is_axial_room(context, pass->masks, room);
    if (is_axial && !compute_shape_with_landing(pass, room, true, &shape)) {
        return false;
    }
    is_axial = is_axial && !wr_shape_is_empty(&shape);
    pass->axial_rooms_left -= is_axial;
    if (!is_axial && !compute_shape_with_landing(pass, room, false, &shape)) {
        return false;
    }
    int64_t area = count_shape_cells(&shape);
    if (area == 0 && wr_has_fixed_size(&room->element)) {
        return wr_validate_omitted_room(context, room);
    }
    if (area == 0 || area > pass->cells_left) {
        return true;
    }
    const wr_mirror *mirror =
        pass->masks->mirrors ? wr_find_twin_mirror(context, pass->masks, wr_box_to_rect(shape.box))
                             : NULL;
    size_t first_feature = context->level->features.count;
    pass->cells_left -= mirror ? 2 * area : area;
    wr_carve_shape(context->level, &shape);
    return (context->level->is_thick || wr_mark_as_walled(context, pass->masks, &shape)) &&
           (!shape.cells || wr_mark_as_retained(context, pass->masks, &shape)) &&
           wr_add_room(context, pass->elements, room, &shape,
                       (wr_room_outline)wr_get_keyword(&room->element, WR_P_SHAPE)) &&
           wr_place_pillars(context, pass->masks, &room->element, &shape) &&
           (!mirror ||
            wr_carve_twin_room(context, pass->masks, pass->elements, mirror, room, first_feature));
}

/* Carves `room` by the general path. A prefab that does not fit becomes an ordinary room. */
[[nodiscard]] static bool carve_room_or_prefab(room_pass *pass, const wr_pending_room *room) {
    wr_arena *scratch = wr_get_pass_scratch(pass->context);
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    bool is_carved = false;
    bool ok = (!room->is_prefab || try_carve_prefab(pass, room, &is_carved)) &&
              (is_carved || carve_room(pass, room));
    wr_arena_rewind(scratch, mark);
    return ok;
}

/* Sorts `rooms` at random with a bias towards the level's centre, for when only some are carved. */
[[nodiscard]] static bool sort_rooms_by_priority(const wr_level_context *context,
                                                 wr_pending_rooms *rooms) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, rooms->count);
    wr_point scale = {1.0 / context->level->width, 1.0 / context->level->height};
    for (uint32_t i = 0; order && i < rooms->count; i++) {
        wr_box box = wr_get_level_region_shape(context, rooms->items[i].region).box;
        double x = (box.left + box.right) * scale.x - 1;
        double y = (box.top + box.bottom) * scale.y - 1;
        double noise = wr_random_unit(WR_DERIVE_NAMED_SEED(rooms->items[i].element.seed, "built"));
        order[i] = (wr_sort_entry){(uint32_t)((x * x + y * y + noise) * PRIORITY_SCALE), i};
    }
    return order && wr_sort_items(rooms->items, sizeof *rooms->items, order, rooms->count, scratch);
}

/* Carves `rooms` one at a time, so that each avoids the floor of those before it. */
[[nodiscard]] static bool carve_overlapping_rooms(room_pass *pass, const wr_pending_rooms *rooms) {
    for (size_t i = 0; i < rooms->count; i++) {
        if (!carve_room_or_prefab(pass, &rooms->items[i])) {
            return false;
        }
    }
    return true;
}

/* Carves `rooms`, whose regions are disjoint, batching those that are simple rectangles. */
[[nodiscard]] static bool carve_disjoint_rooms(room_pass *pass, const wr_pending_rooms *rooms) {
    const wr_level_context *context = pass->context;
    wr_room_batch batch;
    if (!wr_init_room_batch(context, pass->masks, &batch)) {
        return false;
    }
    const wr_pending_room *end = rooms->items + rooms->count;
    for (const wr_pending_room *room = rooms->items; room < end;) {
        /* A prefab can add several rooms, so capacity is reserved again after each. */
        if (!wr_reserve_rooms(context, pass->elements, (size_t)(end - room))) {
            return false;
        }
        room = wr_batch_rooms(context, pass->masks, pass->elements, room, end, batch,
                              &pass->cells_left);
        if (room < end && !carve_room_or_prefab(pass, room++)) {
            return false;
        }
    }
    wr_carve_room_batch(context->level, pass->masks, batch);
    return true;
}

/* Makes up the shortfall from `room_count`, or rejects a strict reroll that has one. */
[[nodiscard]] static bool complete_room_count(const room_pass *pass, const wr_pending_rooms *rooms,
                                              size_t room_count) {
    const wr_level_context *context = pass->context;
    return context->reroll && context->reroll->mode == WR_REROLL_STRICT &&
                   context->level->rooms.count != room_count
               ? wr_reject_reroll(context)
               : wr_complete_room_count(context, pass->masks, pass->elements, rooms, room_count);
}

/* Carves as many of `rooms` as the level's `room-count` needs, and makes up any shortfall. */
[[nodiscard]] static bool carve_counted_rooms(room_pass *pass, wr_pending_rooms *rooms) {
    const wr_level_context *context = pass->context;
    size_t room_count = wr_get_requested_room_count(context->element) -
                        (context->reroll ? context->reroll->kept_room_count : 0);
    pass->cells_left = INT64_MAX;
    bool ok = wr_shuffle_pending_rooms(context, rooms);
    pass->axial_rooms_left = wr_select_axial_rooms(context, pass->masks, rooms, room_count);
    for (size_t i = 0; ok && i < rooms->count && context->level->rooms.count < room_count; i++) {
        ok = carve_room_or_prefab(pass, &rooms->items[i]);
    }
    return ok && complete_room_count(pass, rooms, room_count);
}

/* Returns whether nothing but stairs has been carved and no maze will fill the level. */
static bool is_level_empty(const wr_level_context *context, const wr_cell_masks *masks) {
    const wr_level *level = context->level;
    if (level->rooms.count > 0 || wr_is_routed(context, masks)) {
        return level->rooms.count == 0 && !context->sketch;
    }
    return !wr_is_connected_by_maze(context) &&
           (level->is_thick ? wr_bitmap_count_bits(&level->floor) <= level->features.count
                            : !wr_is_any_cell_set(&masks->claimed, wr_get_level_interior(level)));
}

/* Returns true if the seed, a sketch or the size explains why the level is empty. Otherwise reports
 * the fault in the recipe and returns false. */
[[nodiscard]] static bool validate_empty_level(const wr_level_context *context,
                                               const wr_cell_masks *masks,
                                               const wr_districts *districts) {
    const wr_tree *tree = &context->layout->map->tree;
    const wr_element *element = context->element;
    const wr_pending_rooms *rooms = &districts->pending_rooms;
    if (context->sketch || context->extra_corridor_width > 0 ||
        WR_MIN(context->level->width, context->level->height) < MIN_VALIDATED_SIDE ||
        !wr_has_value(element, WR_P_BODY) || wr_get_number(element, WR_P_ROOM_SHARE) < 1) {
        return true;
    }
    if (rooms->count >= MIN_CONCLUSIVE_ROOM_COUNT) {
        return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                          wr_get_property_span(&rooms->items[0].element, WR_P_WIDTH),
                          "no room fits: one needs 2x2 cells and a wall; give the splitter a "
                          "'min-width' and 'min-height' of 3 or more, or the room a larger size");
    }
    bool depends_on_seed = rooms->count > 0 || districts->rings.count > 0 || masks->walled.words;
    for (size_t i = districts->first_region; i < tree->count; i++) {
        depends_on_seed |= (tree->items[i].flags & WR_REGION_EMPTY) != 0;
    }
    return depends_on_seed ||
           wr_fail_at(context->layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(element, WR_P_BODY),
                      "nothing is carved: the level's body has no element that displays as a room, "
                      "stamp, ring or maze");
}

/* Carves one room that fills an empty level, because passages need a room to start from. It has the
 * element of the first of `rooms`, or else the level's. */
[[nodiscard]] static bool carve_fallback_room(room_pass *pass, const wr_pending_rooms *rooms) {
    const wr_level_context *context = pass->context;
    wr_pending_room room = {.element =
                                rooms->count > 0 ? rooms->items[0].element : *context->element,
                            .region = context->region};
    const wr_pending_room *copy = wr_copy_items(context->arena, &room, 1, sizeof room);
    pass->cells_left = INT64_MAX;
    return copy && carve_room(pass, copy);
}

bool wr_carve_rooms(const wr_level_context *context, wr_cell_masks *masks, wr_districts *districts,
                    wr_room_elements *elements) {
    wr_level *level = context->level;
    wr_pending_rooms *rooms = &districts->pending_rooms;
    double room_fraction = wr_get_number(context->element, WR_P_ROOM_SHARE);
    room_pass pass = {context, masks, elements,
                      .cells_left = (int64_t)(room_fraction * (double)wr_get_level_area(level)),
                      .axial_rooms_left = masks->mirrors ? SIZE_MAX : 0};
    if (!wr_consume_level_budget(context,
                                 (int64_t)(level->rooms.count + rooms->count) * COST_PER_ROOM)) {
        return false;
    }
    const wr_reroll *reroll = context->reroll;
    pass.cells_left -= reroll ? reroll->kept_room_area : 0;
    /* The forum gets its pillars only now, so that they avoid the stairs from above. */
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_element *element = elements->by_room.items[i];
        pass.cells_left -= count_shape_cells(&level->rooms.items[i].shape);
        if (element->style != context->element->style &&
            !wr_place_pillars(context, masks, element, &level->rooms.items[i].shape)) {
            return false;
        }
    }
    if (wr_has_value(context->element, WR_P_ROOM_COUNT)) {
        return carve_counted_rooms(&pass, rooms);
    }
    if (rooms->count > 0 && ((room_fraction < 1 && !sort_rooms_by_priority(context, rooms)) ||
                             !(districts->has_overlaps || wr_is_routed(context, masks)
                                   ? carve_overlapping_rooms(&pass, rooms)
                                   : carve_disjoint_rooms(&pass, rooms)))) {
        return false;
    }
    if (reroll) {
        return level->rooms.count >= reroll->min_room_count ||
               complete_room_count(&pass, rooms, reroll->min_room_count);
    }
    return !is_level_empty(context, masks) ||
           (validate_empty_level(context, masks, districts) && carve_fallback_room(&pass, rooms));
}
