#include "kinds/level/reroll/fixed_cells.h"

#include "geometry/measure.h"
#include "kinds/level/reroll/zones.h"

static constexpr int64_t COST_PER_CELL = 24;

bool wr_is_room_kept(const wr_reroll *reroll, const wr_room *room) {
    wr_rect rect = wr_box_to_rect(room->shape.box);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            if (wr_is_cell_set(&reroll->fixed, cell) &&
                wr_shape_has_cell(&room->shape, cell.x, cell.y)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_in_kept_room(const wr_reroll *reroll, wr_cell cell) {
    return wr_is_cell_set(&reroll->fixed, cell) && wr_is_cell_set(&reroll->previous_rooms, cell);
}

bool wr_is_door_fixed(const wr_reroll *reroll, const wr_door *door) {
    if (reroll->mode == WR_REROLL_CONTENTS) {
        return true;
    }
    wr_cell sides[2];
    wr_get_door_sides(reroll->previous, door, sides);
    if (is_in_kept_room(reroll, sides[0]) || is_in_kept_room(reroll, sides[1])) {
        return true;
    }
    if (reroll->previous->is_thick) {
        return wr_is_any_cell_set(&reroll->fixed, wr_get_door_rect(door));
    }
    int fixed_side_count =
        wr_is_cell_set(&reroll->fixed, sides[0]) + wr_is_cell_set(&reroll->fixed, sides[1]);
    return fixed_side_count >= (door->kind == WR_DOOR_SECRET ? 1 : 2);
}

/* Fixes the cells outside the region and the level's interior, and those of `roads` and the sketch.
 */
static void fix_outside(const wr_level_context *context, const wr_bitmap *roads) {
    wr_reroll *reroll = context->reroll;
    wr_rect mutable_bounds = wr_intersect_rects(wr_get_level_interior(context->level),
                                                wr_box_to_rect(reroll->shape.box));
    for (uint32_t i = 0; i < wr_get_level_area(context->level); i++) {
        wr_cell cell = wr_get_cell_at_index(context->level, i);
        if (!wr_rect_has_cell(mutable_bounds, cell) ||
            !wr_shape_has_cell(&reroll->shape, cell.x, cell.y) || wr_is_cell_set(roads, cell) ||
            wr_is_fixed_by_sketch(context, cell)) {
            wr_set_cell(&reroll->fixed, cell);
        }
    }
}

/* Fixes the whole of each room, door and bridge that is fixed in part. If only the
 * contents change, also fixes the passages and the stamps, whose contents are drawn. */
static void fix_partial_structures(wr_reroll *reroll) {
    const wr_level *previous = reroll->previous;
    for (size_t i = 0; i < previous->rooms.count; i++) {
        const wr_room *room = &previous->rooms.items[i];
        if (wr_is_room_kept(reroll, room) ||
            (reroll->mode == WR_REROLL_CONTENTS && room->stamp.is_present)) {
            wr_set_shape_cells(&reroll->fixed, &room->shape);
        }
    }
    for (size_t i = 0; previous->is_thick && i < previous->doors.count; i++) {
        if (wr_is_door_fixed(reroll, &previous->doors.items[i])) {
            wr_set_rect_cells(&reroll->fixed, wr_get_door_rect(&previous->doors.items[i]));
        }
    }
    for (size_t i = 0; i < previous->terrain.count; i++) {
        const wr_terrain *terrain = &previous->terrain.items[i];
        for (size_t j = 0; j < terrain->bridges.count; j++) {
            if (wr_is_any_cell_set(&reroll->fixed, terrain->bridges.items[j].rect)) {
                wr_set_rect_cells(&reroll->fixed, terrain->bridges.items[j].rect);
            }
        }
    }
    for (uint32_t i = 0; reroll->mode == WR_REROLL_CONTENTS && i < wr_get_level_area(previous);
         i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        if (!wr_is_cell_set(&reroll->previous_rooms, cell)) {
            wr_set_cell(&reroll->fixed, cell);
        }
    }
}

/* Returns for each of `zones`, in scratch memory, whether it has a fixed cell or a fixed secret
 * door. Returns NULL if allocation fails. */
[[nodiscard]] static bool *find_anchored_zones(const wr_level_context *context, wr_zones *zones) {
    const wr_reroll *reroll = context->reroll;
    const wr_level *previous = reroll->previous;
    size_t area = wr_get_level_area(previous);
    bool *is_anchored = WR_NEW_ZEROED(wr_get_pass_scratch(context), bool, area);
    for (uint32_t i = 0; is_anchored && i < area; i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        is_anchored[wr_get_zone(zones, cell)] |= wr_is_cell_set(&reroll->fixed, cell);
    }
    for (size_t i = 0; is_anchored && i < previous->doors.count; i++) {
        const wr_door *door = &previous->doors.items[i];
        wr_cell sides[2];
        wr_get_door_sides(previous, door, sides);
        for (int side = 0; side < 2 && door->kind == WR_DOOR_SECRET; side++) {
            if (wr_level_is_floor(previous, sides[side].x, sides[side].y)) {
                is_anchored[wr_get_zone(zones, sides[side])] |= wr_is_door_fixed(reroll, door);
            }
        }
    }
    return is_anchored;
}

/* Fixes every secret door of each hidden zone that is fixed in part. */
[[nodiscard]] static bool fix_secret_doors(const wr_level_context *context) {
    wr_reroll *reroll = context->reroll;
    const wr_level *previous = reroll->previous;
    wr_zones zones;
    const bool *is_anchored =
        wr_find_zones(context, previous, (wr_barriers){.has_secret_doors = true}, &zones)
            ? find_anchored_zones(context, &zones)
            : NULL;
    for (size_t i = 0; is_anchored && i < previous->doors.count; i++) {
        const wr_door *door = &previous->doors.items[i];
        wr_cell sides[2];
        wr_get_door_sides(previous, door, sides);
        for (int side = 0; side < 2 && door->kind == WR_DOOR_SECRET; side++) {
            if (wr_level_is_floor(previous, sides[side].x, sides[side].y) &&
                !wr_is_door_fixed(reroll, door) && !wr_is_reached(&zones, sides[side]) &&
                is_anchored[wr_get_zone(&zones, sides[side])]) {
                wr_set_cell(&reroll->fixed, previous->is_thick ? door->cell : sides[side]);
            }
        }
    }
    return is_anchored != NULL;
}

/* Of the zones between the fixed locked and secret doors, fixes all but the one that has the most
 * mutable floor, and sets `joinable` to the passages of that one. */
[[nodiscard]] static bool fix_other_zones(const wr_level_context *context) {
    wr_reroll *reroll = context->reroll;
    const wr_level *previous = reroll->previous;
    size_t area = wr_get_level_area(previous);
    wr_barriers barriers = {
        .has_secret_doors = true, .first_lock = 1, .has_only_fixed_doors = true};
    wr_zones zones;
    uint32_t *sizes = WR_NEW_ZEROED(wr_get_pass_scratch(context), uint32_t, area);
    if (!sizes || !wr_find_zones(context, previous, barriers, &zones)) {
        return false;
    }
    uint32_t largest = zones.entrance;
    for (uint32_t i = 0; i < area; i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        if (wr_is_cell_set(&previous->floor, cell) && wr_is_cell_mutable(reroll, cell)) {
            uint32_t zone = wr_get_zone(&zones, cell);
            sizes[zone]++;
            largest = sizes[zone] > sizes[largest] ? zone : largest;
        }
    }
    for (uint32_t i = 0; i < area; i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        if (!wr_is_cell_set(&previous->floor, cell)) {
            continue;
        }
        if (wr_get_zone(&zones, cell) != largest) {
            wr_set_cell(&reroll->fixed, cell);
        } else if (!previous->is_thick && wr_is_cell_set(&reroll->fixed, cell) &&
                   !wr_is_cell_set(&reroll->previous_rooms, cell)) {
            wr_set_cell(&reroll->joinable, cell);
        }
    }
    return true;
}

/* Sets `stubs`. The doorway from a replaced room to a joinable passage that goes on needs none. */
static void find_stubs(wr_reroll *reroll) {
    const wr_level *previous = reroll->previous;
    for (uint32_t i = 0; i < wr_get_level_area(previous); i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        for (wr_direction direction = 0; direction < 4 && wr_is_cell_mutable(reroll, cell);
             direction++) {
            wr_cell next = wr_step_cell(cell, direction, 1);
            if (wr_is_cell_set(&reroll->fixed, next) && wr_can_step(previous, cell, direction) &&
                !(wr_is_cell_set(&reroll->previous_rooms, cell) &&
                  wr_is_cell_set(&reroll->joinable, next) &&
                  wr_count_cell_exits(previous, next) > 2)) {
                wr_set_cell(&reroll->stubs, cell);
            }
        }
    }
}

/* Removes from `joinable` the terrain, and the cells beside a secret door, whose walls conceal it.
 */
static void restrict_joinable_cells(wr_reroll *reroll) {
    const wr_level *previous = reroll->previous;
    for (size_t i = 0; i < previous->terrain.count; i++) {
        const wr_terrain *terrain = &previous->terrain.items[i];
        for (size_t j = 0; j < terrain->cells.count; j++) {
            wr_bitmap_clear_bit(&reroll->joinable, terrain->cells.items[j].x,
                                terrain->cells.items[j].y);
        }
    }
    for (size_t i = 0; !previous->is_thick && i < previous->doors.count; i++) {
        const wr_door *door = &previous->doors.items[i];
        wr_cell sides[2];
        wr_get_door_sides(previous, door, sides);
        for (int side = 0; side < 2 && door->kind == WR_DOOR_SECRET; side++) {
            wr_bitmap_clear_bit(&reroll->joinable, sides[side].x, sides[side].y);
        }
    }
}

/* Returns whether `cell`, which is mutable, was floor or can be joined to fixed floor. */
static bool is_accessible(const wr_reroll *reroll, wr_cell cell) {
    return wr_is_cell_set(&reroll->previous->floor, cell) ||
           wr_get_neighbor_mask(&reroll->joinable, cell) & WR_ORTHOGONAL_NEIGHBOR_BITS;
}

/* Fixes the rock that is a wall of fixed floor in a thick level, and then each component of mutable
 * cells that no passage could reach. */
[[nodiscard]] static bool fix_enclosed_rock(const wr_level_context *context) {
    wr_reroll *reroll = context->reroll;
    const wr_level *previous = reroll->previous;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_bitmap unvisited;
    wr_cell_list component = {};
    bool ok = wr_bitmap_init(&unvisited, scratch, previous->width, previous->height);
    for (uint32_t i = 0; ok && i < wr_get_level_area(previous); i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        if (wr_is_cell_mutable(reroll, cell)) {
            bool is_wall = previous->is_thick && !wr_is_cell_set(&previous->floor, cell) &&
                           wr_is_near_fixed_floor(reroll, cell);
            wr_set_cell(is_wall ? &reroll->fixed : &unvisited, cell);
        }
    }
    for (uint32_t i = 0; ok && i < wr_get_level_area(previous); i++) {
        wr_cell cell = wr_get_cell_at_index(previous, i);
        ok = !wr_is_cell_set(&unvisited, cell) || !is_accessible(reroll, cell) ||
             wr_extract_component(&unvisited, cell, scratch, &component);
    }
    for (size_t i = 0; ok && i < unvisited.stride * (size_t)unvisited.height; i++) {
        reroll->fixed.words[i] |= unvisited.words[i];
    }
    return ok;
}

static void count_kept_rooms(wr_reroll *reroll) {
    const wr_level *previous = reroll->previous;
    reroll->kept_room_count = reroll->min_room_count = 0;
    reroll->kept_room_area = 0;
    for (size_t i = 0; i < previous->rooms.count; i++) {
        const wr_room *room = &previous->rooms.items[i];
        if (wr_is_room_kept(reroll, room)) {
            reroll->min_room_count = i - reroll->kept_room_count++;
            reroll->kept_room_area += (int64_t)wr_get_shape_area(&room->shape);
        }
    }
}

bool wr_find_fixed_cells(const wr_level_context *context, const wr_bitmap *roads) {
    wr_reroll *reroll = context->reroll;
    const wr_level *previous = reroll->previous;
    wr_bitmap *bitmaps[] = {&reroll->fixed, &reroll->stubs, &reroll->previous_rooms,
                            &reroll->joinable};
    bool ok = wr_consume_budget_per_cell(context, COST_PER_CELL);
    for (size_t i = 0; ok && i < WR_COUNT_OF(bitmaps); i++) {
        ok = wr_bitmap_init(bitmaps[i], context->arena, previous->width, previous->height);
    }
    if (!ok) {
        return false;
    }
    for (size_t i = 0; i < previous->rooms.count; i++) {
        wr_set_shape_cells(&reroll->previous_rooms, &previous->rooms.items[i].shape);
    }
    fix_outside(context, roads);
    fix_partial_structures(reroll);
    if (reroll->mode != WR_REROLL_CONTENTS) {
        if (!fix_secret_doors(context)) {
            return false;
        }
        fix_partial_structures(reroll);
        if (!fix_other_zones(context)) {
            return false;
        }
        restrict_joinable_cells(reroll);
        find_stubs(reroll);
        if (!fix_enclosed_rock(context)) {
            return false;
        }
    }
    count_kept_rooms(reroll);
    return true;
}
