#include "kinds/level/carve/room_count.h"

#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/fixed_rooms.h"
#include "kinds/level/grid/dig.h"
#include "kinds/level/symmetry/twins.h"

/* The area, apart from its rooms', and the aspect ratio of a level that has no size of its own. */
static constexpr double BASE_AREA = 200;
static constexpr double ASPECT_RATIO = 1.6;

/* How much the side of the area for one room grows with each cell of `corridor-width`. */
static constexpr double SIDE_PER_CORRIDOR_CELL = 1.75;
/* More leaves are made than rooms, because some have no body or are too small for it. */
static constexpr double LEAVES_PER_ROOM = 1.2;
/* The range of the shorter side of a room that is carved in free cells. */
static constexpr int32_t MAX_EXTRA_SIDE = 6;
static constexpr int32_t MIN_EXTRA_SIDE = 3;
/* A level that has the size for its rooms may also get rooms of this side. */
static constexpr int32_t LAST_RESORT_SIDE = 2;
static constexpr int64_t SCAN_COST_PER_CELL = 2;

wr_cell wr_get_size_for_rooms(const wr_element *element, size_t room_count) {
    double extra_side = SIDE_PER_CORRIDOR_CELL * (wr_get_number(element, WR_P_CORRIDOR_WIDTH) - 1);
    double room_area = wr_get_number(element, WR_P_AREA_PER_ROOM);
    double extra_area = extra_side * (extra_side + 2 * sqrt(room_area));
    double area = BASE_AREA + extra_area + (room_area + extra_area) * (double)room_count;
    double height = ceil(sqrt(area / ASPECT_RATIO));
    return (wr_cell){(int32_t)ceil(height * ASPECT_RATIO), (int32_t)height};
}

double wr_get_leaf_density(const wr_element *element, const wr_level *level) {
    size_t count = wr_get_requested_room_count(element);
    return count > 0 ? LEAVES_PER_ROOM * (double)count / (double)wr_get_level_area(level) : 0;
}

/* Returns the index of the first of `rooms` whose region has the largest bounding box. */
static size_t find_largest_room(const wr_level_context *context, const wr_pending_rooms *rooms) {
    size_t largest_index = 0;
    double max_area = 0;
    for (size_t i = 0; i < rooms->count; i++) {
        wr_box box = wr_get_level_region_shape(context, rooms->items[i].region).box;
        double area = wr_get_box_width(box) * wr_get_box_depth(box);
        if (area > max_area) {
            max_area = area;
            largest_index = i;
        }
    }
    return largest_index;
}

bool wr_shuffle_pending_rooms(const wr_level_context *context, wr_pending_rooms *rooms) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, rooms->count);
    size_t largest_index = find_largest_room(context, rooms);
    for (uint32_t i = 0; order && i < rooms->count; i++) {
        wr_seed key = WR_DERIVE_NAMED_SEED(rooms->items[i].element.seed, "built");
        order[i] = (wr_sort_entry){i == largest_index ? 0 : key, i};
    }
    if (!order ||
        !wr_sort_items(rooms->items, sizeof *rooms->items, order, rooms->count, scratch)) {
        return false;
    }
    size_t needed_count = wr_get_requested_room_count(context->element);
    for (size_t i = 0, prefab_count = 0; i < WR_MIN(needed_count, rooms->count); i++) {
        if (rooms->items[i].is_prefab) {
            wr_pending_room prefab = rooms->items[i];
            rooms->items[i] = rooms->items[prefab_count];
            rooms->items[prefab_count++] = prefab;
        }
    }
    return true;
}

/* The state of carving the rooms that the body did not supply. */
typedef struct room_filler {
    const wr_level_context *context;
    wr_cell_masks *masks;
    wr_room_elements *elements;
    WR_ARRAY(const wr_element *) models; /* The elements that such a room can have. */
    size_t room_count;                   /* The number that the level must list. */
} room_filler;

/* Carves `rect` as a room of one of the models. Returns false if allocation fails. */
[[nodiscard]] static bool carve_extra_room(room_filler *filler, wr_rect rect, wr_seed seed) {
    const wr_level_context *context = filler->context;
    const wr_element *model =
        filler->models.items[wr_random_index(seed, (uint32_t)filler->models.count)];
    const wr_pending_room room = {wr_reseed_element(model, seed), WR_NO_REGION, false};
    const wr_pending_room *copy = wr_copy_items(context->arena, &room, 1, sizeof room);
    const wr_shape shape = {.box = wr_rect_to_box(rect)};
    const wr_mirror *mirror = wr_find_twin_mirror(context, filler->masks, rect);
    wr_carve_shape(context->level, &shape);
    return copy &&
           (context->level->is_thick || wr_mark_as_walled(context, filler->masks, &shape)) &&
           wr_add_room(context, filler->elements, copy, &shape, false) &&
           (!mirror || wr_carve_twin_room(context, filler->masks, filler->elements, mirror, copy,
                                          context->level->features.count));
}

/* Carves rooms whose shorter side is `side`, or more for wide corridors, wherever they fit, until
 * the level has its count. All but the smallest leave space for a passage around them. Returns
 * false after an error. */
[[nodiscard]] static bool carve_extra_rooms(room_filler *filler, int32_t side) {
    const wr_level_context *context = filler->context;
    const wr_level *level = context->level;
    wr_rect interior = wr_get_level_interior(level);
    int32_t margin = side > MIN_EXTRA_SIDE;
    side += context->extra_corridor_width;
    wr_seed base_seed = WR_DERIVE_NAMED_SEED(context->element->seed, "extra room");
    bool ok = wr_consume_budget_per_cell(context, SCAN_COST_PER_CELL);
    for (uint32_t i = 0;
         ok && i < wr_get_level_area(level) && level->rooms.count < filler->room_count; i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        wr_rect rect = {cell.x, cell.y, cell.x + side + margin, cell.y + side};
        wr_rect padded = wr_inflate_rect(rect, margin);
        if (padded.left >= interior.left && padded.top >= interior.top &&
            padded.right <= interior.right && padded.bottom <= interior.bottom &&
            wr_is_rect_free(level, filler->masks, padded)) {
            ok = carve_extra_room(filler, rect, wr_derive_seed(base_seed, i));
        }
    }
    return ok;
}

/* Returns whether the level is at least as large as wr_get_size_for_rooms makes it. */
static bool has_size_for_rooms(const wr_level_context *context, size_t room_count) {
    wr_cell size = wr_get_size_for_rooms(context->element, room_count);
    return context->level->width >= size.x && context->level->height >= size.y;
}

/* Reports why the level cannot have `requested_count` rooms. Returns false. */
[[nodiscard]] static bool fail_room_count(const wr_level_context *context, size_t requested_count) {
    const wr_level *level = context->level;
    warren_error *error = context->layout->error;
    wr_span span = wr_get_property_span(context->element, WR_P_ROOM_COUNT);
    wr_cell size = wr_get_size_for_rooms(context->element, requested_count);
    if (level->rooms.count > requested_count) {
        return wr_fail_at(error, WARREN_ERROR_IMPOSSIBLE, span,
                          "the level's sketch, stamps and crossing already make %zu rooms, which "
                          "is more than %zu",
                          level->rooms.count, requested_count);
    }
    if (context->sketch || has_size_for_rooms(context, requested_count)) {
        return wr_fail_at(error, WARREN_ERROR_IMPOSSIBLE, span,
                          "only %zu of %zu rooms fit in the free cells of this %dx%d level; "
                          "request fewer rooms, or enlarge the level",
                          level->rooms.count, requested_count, (int)level->width,
                          (int)level->height);
    }
    return wr_fail_at(
        error, WARREN_ERROR_IMPOSSIBLE, span,
        "only %zu of %zu rooms fit in a level of this size; a size that works is %dx%d",
        level->rooms.count, requested_count, (int)size.x, (int)size.y);
}

bool wr_complete_room_count(const wr_level_context *context, wr_cell_masks *masks,
                            wr_room_elements *elements, const wr_pending_rooms *rooms,
                            size_t room_count) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    const wr_level *level = context->level;
    room_filler filler = {context, masks, elements, .room_count = room_count};
    bool ok = true;
    bool has_fixed_rooms = false;
    for (size_t i = 0; ok && i < rooms->count; i++) {
        const wr_element *element = &rooms->items[i].element;
        bool is_fixed = !rooms->items[i].is_prefab && wr_has_fixed_size(element);
        has_fixed_rooms |= is_fixed;
        ok = is_fixed || rooms->items[i].is_prefab || WR_PUSH(scratch, &filler.models, element);
    }
    /* As the fallback room does, they take the level's element if the body supplied none. */
    ok = ok && (filler.models.count > 0 || has_fixed_rooms ||
                WR_PUSH(scratch, &filler.models, context->element));
    bool is_last_resort_allowed = !context->reroll && has_size_for_rooms(context, room_count);
    int32_t min_side = is_last_resort_allowed ? LAST_RESORT_SIDE : MIN_EXTRA_SIDE;
    for (int32_t side = MAX_EXTRA_SIDE; ok && side >= min_side && filler.models.count > 0 &&
                                        level->rooms.count < filler.room_count;
         side--) {
        ok = carve_extra_rooms(&filler, side);
    }
    return ok &&
           (level->rooms.count == filler.room_count || fail_room_count(context, filler.room_count));
}
