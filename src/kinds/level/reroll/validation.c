#include "kinds/level/reroll/validation.h"

#include "kinds/level/connect/loops.h"
#include "kinds/level/furnish/doorways.h"
#include "kinds/level/furnish/secrets.h"
#include "kinds/level/grid/counts.h"
#include "kinds/level/grid/quarters.h"
#include "kinds/level/reroll/boundary.h"
#include "kinds/level/reroll/clearance.h"
#include "kinds/level/reroll/zones.h"

static constexpr int64_t COST_PER_CELL = 16;
static constexpr int64_t DOORS_PER_COST_UNIT = 16;

/* A way in that moves may be this many cells farther from the level's border than it was. */
static constexpr int32_t MAX_ENTRANCE_RETREAT = 1;

/* The level before and after the reroll, each divided at its secret doors. */
typedef struct comparison {
    const wr_level_context *context;
    const wr_reroll *reroll;
    const wr_bitmap *authored;
    wr_zones before, after;
} comparison;

/* Returns whether `cell`, which is fixed floor or a stub, is as well connected as it was, in the
 * level and in the player's view. */
static bool is_cell_intact(comparison *levels, wr_cell cell) {
    const wr_level *level = levels->context->level;
    const wr_level *previous = levels->reroll->previous;
    bool is_visible = wr_is_reached(&levels->after, cell);
    bool is_fixed = wr_is_cell_set(&levels->reroll->fixed, cell);
    bool is_new_dead_end =
        wr_count_cell_exits(level, cell) < WR_MIN(2, wr_count_cell_exits(previous, cell)) ||
        (is_visible && wr_count_cell_exits(&levels->after.level, cell) <
                           WR_MIN(2, wr_count_cell_exits(&levels->before.level, cell)));
    return (!is_fixed || is_visible == wr_is_reached(&levels->before, cell)) && !is_new_dead_end;
}

/* Returns whether `cell` is generated floor of a thick level that touches other floor only at a
 * corner, where it did not before. */
static bool has_new_diagonal_contact(const comparison *levels, wr_cell cell) {
    const wr_level *level = levels->context->level;
    const wr_bitmap *previous = &levels->reroll->previous->floor;
    return level->is_thick && wr_is_cell_set(&level->floor, cell) &&
           !wr_is_cell_set(levels->authored, cell) &&
           wr_get_diagonal_contacts(wr_get_neighbor_mask(&level->floor, cell)) &
               ~(wr_is_cell_set(previous, cell)
                     ? wr_get_diagonal_contacts(wr_get_neighbor_mask(previous, cell))
                     : 0);
}

/* Returns whether every cell is intact, and no more floor is hidden than `secret-floor` allows. */
static bool is_floor_valid(comparison *levels) {
    const wr_reroll *reroll = levels->reroll;
    const wr_level *level = levels->context->level;
    wr_level_context previous_context = *levels->context;
    previous_context.level = &(wr_level){};
    *previous_context.level = *reroll->previous;
    int64_t excess = -wr_get_max_hidden_cell_count(levels->context);
    int64_t previous_excess = -wr_get_max_hidden_cell_count(&previous_context);
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        bool was_floor = wr_is_cell_set(&reroll->previous->floor, cell);
        excess += wr_is_cell_set(&level->floor, cell) && !wr_is_reached(&levels->after, cell);
        previous_excess += was_floor && !wr_is_reached(&levels->before, cell);
        if (has_new_diagonal_contact(levels, cell) ||
            (was_floor &&
             (wr_is_cell_set(&reroll->fixed, cell) || wr_is_cell_set(&reroll->stubs, cell)) &&
             !is_cell_intact(levels, cell))) {
            return false;
        }
    }
    return excess <= WR_MAX(previous_excess, 0);
}

/* Returns whether a wall meets each end of `door`. */
static bool is_door_framed(const wr_level *level, const wr_door *door) {
    wr_direction along_wall = (wr_direction)!door->side;
    wr_cell last = wr_get_door_cell(door, wr_get_door_width(door) - 1);
    return level->is_thick ? !wr_can_step(level, door->cell, along_wall) &&
                                 !wr_can_step(level, last, wr_rotate_clockwise(along_wall, 2))
                           : wr_corner_has_wall(level, door->cell) &&
                                 wr_corner_has_wall(level, wr_step_cell(last, along_wall, -1));
}

/* Returns whether `previous` has a door at the position of `door`. */
static bool was_door_present(const wr_level *previous, const wr_door *door) {
    for (size_t i = 0; i < previous->doors.count; i++) {
        const wr_door *old = &previous->doors.items[i];
        if (wr_are_cells_equal(old->cell, door->cell) && old->side == door->side) {
            return true;
        }
    }
    return false;
}

/* Returns whether `door` is too close to another door of `level`. */
static bool has_door_nearby(const wr_level *level, const wr_door *door) {
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *other = &level->doors.items[i];
        if (other != door &&
            wr_are_doors_too_close(level, (wr_edge){other->cell, other->side},
                                   (wr_edge){door->cell, door->side}, wr_get_door_width(other))) {
            return true;
        }
    }
    return false;
}

/* Clears `*is_valid` if a new secret door is too close to another door. The one that closes the
 * approach to a fixed secret door is placed without that test. Returns false if the budget is
 * exhausted. */
[[nodiscard]] static bool validate_door_spacing(const wr_level_context *context, bool *is_valid) {
    const wr_level *level = context->level;
    for (size_t i = 0; *is_valid && i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        if (door->kind != WR_DOOR_SECRET) {
            continue;
        }
        *is_valid =
            was_door_present(context->reroll->previous, door) || !has_door_nearby(level, door);
        if (!wr_consume_level_budget(context, (int64_t)level->doors.count / DOORS_PER_COST_UNIT)) {
            return false;
        }
    }
    return true;
}

/* Clears `*is_valid` unless each fixed door has its frame, and is the only route
 * onward if it is locked. Returns false if allocation fails. */
[[nodiscard]] static bool validate_fixed_doors(const wr_level_context *context, bool *is_valid) {
    const wr_reroll *reroll = context->reroll;
    wr_grid_components walls;
    if (reroll->previous->doors.count == 0 || wr_is_single_line(context->level)) {
        return true;
    }
    if (!wr_find_wall_components(context->level, wr_get_pass_scratch(context), &walls)) {
        return false;
    }
    for (size_t i = 0; i < reroll->previous->doors.count; i++) {
        const wr_door *door = &reroll->previous->doors.items[i];
        if (wr_is_door_fixed(reroll, door) && is_door_framed(reroll->previous, door)) {
            wr_cell end = wr_get_door_cell(door, wr_get_door_width(door));
            *is_valid &= is_door_framed(context->level, door) &&
                         (door->lock == 0 ||
                          wr_find_component(&walls, door->cell) == wr_find_component(&walls, end));
        }
    }
    return true;
}

static bool is_in_room(const wr_level *level, wr_cell cell) {
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (wr_shape_has_cell(&level->rooms.items[i].shape, cell.x, cell.y)) {
            return true;
        }
    }
    return false;
}

static size_t count_features(const wr_level *level, wr_feature_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < level->features.count; i++) {
        count += level->features.items[i].kind == kind;
    }
    return count;
}

/* Returns the number of stairs of `level` that are in none of its rooms. */
static size_t count_passage_stairs(const wr_level *level) {
    size_t count = 0;
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        count += wr_is_stairs(feature.kind) && !is_in_room(level, feature.cell);
    }
    return count;
}

static int32_t get_entrance_border_distance(const wr_level *level) {
    wr_cell cell = {};
    wr_find_feature(level, WR_STAIRS_UP, &cell);
    return wr_get_border_distance(level, wr_make_rect_from_cells(cell, cell));
}

/* Returns whether the level has as many stairs as it had, and the new ones are visible. In strict
 * mode they must also be in rooms, and the way in near the border. */
static bool are_stairs_valid(comparison *levels) {
    const wr_level *level = levels->context->level;
    const wr_level *previous = levels->reroll->previous;
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        if (wr_is_stairs(feature.kind) && wr_is_cell_mutable(levels->reroll, feature.cell) &&
            !wr_is_reached(&levels->after, feature.cell)) {
            return false;
        }
    }
    return count_features(level, WR_STAIRS_UP) == count_features(previous, WR_STAIRS_UP) &&
           count_features(level, WR_STAIRS_DOWN) == count_features(previous, WR_STAIRS_DOWN) &&
           (levels->reroll->mode != WR_REROLL_STRICT ||
            (count_passage_stairs(level) <= count_passage_stairs(previous) &&
             get_entrance_border_distance(level) <=
                 get_entrance_border_distance(previous) + MAX_ENTRANCE_RETREAT));
}

/* Clears `*is_valid` if the level has lost a loop that it needs, or gained one where the recipe
 * requests none. Returns false if allocation fails. */
[[nodiscard]] static bool validate_loops(const wr_level_context *context, bool *is_valid) {
    const wr_level *previous = context->reroll->previous;
    int64_t requested_count = wr_get_requested_loop_count(context);
    int64_t count = wr_compute_loop_count(wr_count_level_elements(context->level), 1);
    int64_t previous_count = wr_compute_loop_count(wr_count_level_elements(previous), 1);
    unsigned previous_quarters = 0, quarters = 0;
    bool ok = requested_count < WR_QUARTER_COUNT ||
              (wr_find_looped_quarters(context, previous, &previous_quarters) &&
               wr_find_looped_quarters(context, context->level, &quarters));
    *is_valid &= !(previous_quarters & ~quarters) &&
                 (wr_allows_extra_loops(context) ? count >= WR_MIN(requested_count, previous_count)
                                                 : count <= previous_count);
    return ok;
}

/* Clears `*is_valid` if more floor than before is too narrow for wide corridors. Returns false if
 * allocation fails or the budget is exhausted. */
[[nodiscard]] static bool validate_clearance(const wr_level_context *context, bool *is_valid) {
    size_t previous_count = 0, count = 0;
    bool ok = context->extra_corridor_width == 0 ||
              (wr_count_narrow_elements(context, context->reroll->previous, &previous_count) &&
               wr_count_narrow_elements(context, context->level, &count));
    *is_valid &= count <= previous_count;
    return ok;
}

bool wr_validate_rerolled_geometry(const wr_level_context *context, const wr_cell_masks *masks) {
    constexpr wr_barriers SECRET_DOORS = {.has_secret_doors = true};
    comparison levels = {
        .context = context, .reroll = context->reroll, .authored = &masks->authored};
    if (!wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !wr_find_zones(context, context->reroll->previous, SECRET_DOORS, &levels.before) ||
        !wr_find_zones(context, context->level, SECRET_DOORS, &levels.after)) {
        return false;
    }
    bool is_valid = is_floor_valid(&levels) && are_stairs_valid(&levels);
    return validate_door_spacing(context, &is_valid) && validate_fixed_doors(context, &is_valid) &&
           validate_loops(context, &is_valid) && validate_clearance(context, &is_valid) &&
           (is_valid || wr_reject_reroll(context));
}

/* Rejects a level with wide corridors in which a body as wide can reach less than before. */
[[nodiscard]] static bool validate_wide_routes(const wr_level_context *context,
                                               bool are_secret_doors_closed) {
    size_t previous_count = 0, count = 0;
    return context->extra_corridor_width == 0 ||
           (wr_count_unreached_targets(context, context->reroll->previous, are_secret_doors_closed,
                                       &previous_count) &&
            wr_count_unreached_targets(context, context->level, are_secret_doors_closed, &count) &&
            (count <= previous_count || wr_reject_reroll(context)));
}

bool wr_validate_rerolled_obstacles(const wr_level_context *context) {
    /* With the locks and secret doors closed too, an obstacle cannot change the order of a route.
     */
    static const wr_barriers cases[] = {{}, {.has_secret_doors = true, .first_lock = 1}};
    bool ok = true;
    for (size_t i = 0; ok && i < WR_COUNT_OF(cases) && context->reroll->mode != WR_REROLL_CONTENTS;
         i++) {
        wr_barriers obstacles = cases[i];
        obstacles.has_obstacles = true;
        wr_zones open, obstructed;
        ok = wr_find_zones(context, context->level, cases[i], &open) &&
             wr_find_zones(context, context->level, obstacles, &obstructed) &&
             (obstructed.count <= open.count || wr_reject_reroll(context)) &&
             validate_wide_routes(context, cases[i].has_secret_doors);
    }
    return ok;
}
