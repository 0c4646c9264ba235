/* What is built into the outer walls of a floor: fireplaces with their chimneys, and windows. */
#include <stdlib.h>

#include "base/heap.h"
#include "kinds/building/floor.h"
#include "kinds/level/props/placer.h"

/* Returns whether the wall in `direction` from `rect` has a part of `chimney`. */
static bool overlaps_chimney(const wr_chimney *chimney, wr_rect rect, wr_direction direction) {
    return chimney->direction == direction &&
           !wr_rect_is_empty(wr_intersect_rects(chimney->rect, rect));
}

/* Returns the chimney on the wall in `direction` from any cell of `rect`, or NULL. */
static const wr_chimney *find_chimney(const wr_storey *storey, wr_rect rect,
                                      wr_direction direction) {
    for (size_t i = 0; i < storey->chimneys.count; i++) {
        if (overlaps_chimney(&storey->chimneys.items[i], rect, direction)) {
            return &storey->chimneys.items[i];
        }
    }
    return NULL;
}

/* Returns the cost of a fireplace of `room` whose back is on the side `direction` of `back`, or
 * INFINITY if that is not a free outer wall. The best has a chimney already, and the next best is
 * in the middle of a wall other than the front. */
static double rate_fireplace(const wr_floor *floor, uint8_t room, wr_rect back,
                             wr_direction direction) {
    constexpr double FRONT_COST = 4;
    constexpr double NEW_CHIMNEY_COST = 8;
    constexpr double DOOR_COST = 1.5;
    wr_draft *plan = floor->plan;
    double cost = 0;
    WR_FOR_EACH_CELL(cell, back) {
        const wr_draft_cell *state = wr_get_draft_cell(plan, cell);
        if (state->label != room || state->flags & ~WR_CELL_RESERVED ||
            wr_get_adjacent_cell(plan, cell, direction).label != WR_OUTDOORS ||
            wr_get_adjacent_cell(plan, cell, direction).flags & WR_CELL_AT_DOOR) {
            return INFINITY;
        }
        for (wr_direction side = 0; side < 4; side++) {
            cost += DOOR_COST * (wr_get_adjacent_cell(plan, cell, side).flags & WR_CELL_AT_DOOR);
        }
    }
    const wr_chimney *chimney = find_chimney(floor->storey, back, direction);
    if (chimney) {
        return wr_count_rect_cells(wr_intersect_rects(chimney->rect, back)) ==
                       wr_count_rect_cells(back)
                   ? cost
                   : INFINITY;
    }
    wr_axis along = wr_get_other_axis(wr_get_step_axis(direction));
    wr_interval wall = wr_get_interval(plan->rooms[room].rect, along);
    wr_interval extent = wr_get_interval(back, along);
    return cost + NEW_CHIMNEY_COST + FRONT_COST * (direction == plan->context->plot->front) +
           0.5 * abs(wall.low + wall.high - extent.low - extent.high) + wr_sample_noise(plan, 1);
}

/* Poses in order of cost. A key has the cost in its upper half, and an index in its lower. */
typedef struct pose_queue {
    WR_ARRAY(wr_pose) poses;
    wr_heap keys;
} pose_queue;

/* Stores in `*candidates` the poses of a fireplace of `size` in `room`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool find_fireplace_poses(const wr_floor *floor, uint8_t room, wr_cell size,
                                               pose_queue *candidates) {
    constexpr double RANKS_PER_COST = 256;
    wr_arena *scratch = wr_get_pass_scratch(&floor->builder.context);
    wr_rect bounds = floor->plan->rooms[room].rect;
    *candidates = (pose_queue){};
    for (unsigned turns = 0; turns < 4; turns++) {
        wr_direction direction = wr_get_back_direction(turns);
        wr_rect side = wr_slice_rect(bounds, direction, size.y);
        wr_rect corners = wr_slice_rect(side, direction & 1 ? WR_TO_NORTH : WR_TO_WEST, 1);
        WR_FOR_EACH_CELL(corner, corners) {
            wr_pose pose = wr_make_pose(corner, size, turns);
            if (wr_count_rect_cells(wr_intersect_rects(pose.rect, bounds)) != size.x * size.y) {
                continue;
            }
            double cost =
                rate_fireplace(floor, room, wr_slice_rect(pose.rect, direction, 1), direction);
            if (cost == INFINITY) {
                continue;
            }
            uint64_t key = (uint64_t)(RANKS_PER_COST * cost) << 32 | candidates->poses.count;
            if (!wr_heap_push(&candidates->keys, scratch, key) ||
                !WR_PUSH(scratch, &candidates->poses, pose)) {
                return false;
            }
        }
    }
    return true;
}

/* Keeps the cells in front of the fireplace at `pose` clear, and gives it a chimney unless it has
 * one. Returns false if allocation fails. */
[[nodiscard]] static bool finish_fireplace(wr_floor *floor, wr_site *site, wr_pose pose) {
    wr_direction direction = wr_get_back_direction(pose.quarter_turns);
    wr_rect front = wr_slice_rect(pose.rect, wr_reverse_direction(direction), -1);
    WR_FOR_EACH_CELL(cell, front) {
        if (!(wr_get_site_cell(site, cell).uses & WR_USE_OUTSIDE)) {
            wr_add_site_uses(site, wr_get_site_index(site, cell), WR_USE_ACCESS);
        }
    }
    wr_chimney chimney = {wr_slice_rect(pose.rect, direction, 1), direction};
    return find_chimney(floor->storey, chimney.rect, direction) ||
           WR_PUSH(site->context->layout->arena, &floor->storey->chimneys, chimney);
}

/* Places the `fireplace` of `room`, if it has one and an outer wall for it. Returns false after
 * reporting an error. */
[[nodiscard]] static bool add_fireplace(wr_floor *floor, uint8_t room) {
    wr_level_builder *builder = &floor->builder;
    wr_element element;
    if (!wr_make_listed_element(wr_get_floor_room(floor, room), WR_P_FIREPLACE, 0, &element)) {
        return true;
    }
    wr_cell size = wr_get_prop_size(&element, wr_get_shorter_length(floor->plan->rooms[room].rect));
    /* In a small bedroom it would take the space of the bed. */
    constexpr int32_t MIN_PRIVATE_ROOM_AREA = 16;
    const wr_draft_room *planned = &floor->plan->rooms[room];
    if (size.y > wr_get_shorter_length(planned->rect) ||
        (planned->brief->is_private &&
         wr_count_rect_cells(planned->rect) < MIN_PRIVATE_ROOM_AREA)) {
        return true;
    }
    wr_prop_placer placer = {.analysis = builder->analysis};
    pose_queue candidates;
    bool ok = find_fireplace_poses(floor, room, size, &candidates) &&
              wr_begin_placing_props(&placer, &builder->context, &builder->furnishings.plan, room);
    bool is_placed = false;
    while (ok && !is_placed && candidates.keys.count > 0) {
        wr_pose pose = candidates.poses.items[(uint32_t)wr_heap_pop(&candidates.keys)];
        ok = wr_try_place_prop(&placer, &element, pose, WR_USE_PORTAL, &is_placed) &&
             (!is_placed ||
              (finish_fireplace(floor, &placer.site, pose) && wr_place_anchored_props(&placer)));
    }
    return ok;
}

/* Returns whether the side of `cell` in `direction` is a wall of `room` that can have a window. */
static bool can_have_window(const wr_floor *floor, uint8_t room, wr_cell cell,
                            wr_direction direction) {
    const wr_draft *plan = floor->plan;
    if (wr_get_label(plan, cell) != room || !wr_faces_open_air(plan, cell, direction)) {
        return false;
    }
    unsigned flags =
        wr_get_draft_cell(plan, cell)->flags | wr_get_adjacent_cell(plan, cell, direction).flags;
    wr_edge edge = wr_get_cell_edge(cell, direction);
    const wr_rect *tower = wr_find_tower_at_edge(&floor->outline.towers, edge);
    if (tower && wr_rect_has_cell(*tower, wr_step_cell(cell, direction, 1))) {
        return false; /* A round wall has windows only where it faces along an axis. */
    }
    flags = tower ? wr_get_draft_cell(plan, cell)->flags : flags;
    return !(flags & WR_CELL_UNDER_ROUND_WALL) &&
           !wr_can_step(floor->builder.context.level, cell, direction) &&
           !find_chimney(floor->storey, wr_make_rect_from_cells(cell, cell), direction);
}

/* A straight wall that can have windows: the side `direction` of `length` cells from `first`. */
typedef struct wall_run {
    wr_cell first;
    wr_direction direction;
    int32_t length;
} wall_run;

static wr_cell get_run_cell(wall_run run, int32_t index) {
    return wr_step_cell(run.first, run.direction & 1 ? WR_TO_EAST : WR_TO_SOUTH, index);
}

/* Spreads `count` windows symmetrically over `run`. Returns false if allocation fails. */
[[nodiscard]] static bool add_run_windows(wr_floor *floor, wall_run run, int32_t count) {
    const wr_level_context *context = &floor->builder.context;
    bool ok = true;
    for (int32_t i = 0; ok && i < count; i++) {
        int32_t from_end = (2 * WR_MIN(i, count - 1 - i) + 1) * run.length / (2 * count);
        from_end =
            count > 1 && 2 * count > run.length - 1 ? 2 * WR_MIN(i, count - 1 - i) : from_end;
        wr_cell cell = get_run_cell(run, 2 * i < count ? from_end : run.length - 1 - from_end);
        floor->builder.furnishings.plan.uses[wr_get_cell_index(context->level, cell)] |=
            WR_USE_WINDOW;
        ok = WR_PUSH(context->layout->arena, &floor->storey->windows,
                     wr_get_cell_edge(cell, run.direction));
    }
    return ok;
}

/* Adds the windows of `room`. If its walls are all too short for their share, the longest gets one.
 * Returns false if allocation fails. */
[[nodiscard]] static bool add_room_windows(wr_floor *floor, uint8_t room) {
    double share = wr_get_number(wr_get_floor_room(floor, room), WR_P_WINDOWS);
    wr_rect bounds = wr_box_to_rect(floor->builder.context.level->rooms.items[room].shape.box);
    size_t first_window = floor->storey->windows.count;
    wall_run longest = {};
    bool ok = true;
    WR_FOR_EACH_CELL(cell, bounds) {
        for (wall_run run = {cell}; ok && share > 0 && run.direction < 4; run.direction++) {
            if (!wr_faces_open_air(floor->plan, cell, run.direction) ||
                !can_have_window(floor, room, cell, run.direction) ||
                can_have_window(floor, room, get_run_cell(run, -1), run.direction)) {
                continue;
            }
            for (run.length = 1;
                 can_have_window(floor, room, get_run_cell(run, run.length), run.direction);) {
                run.length++;
            }
            longest = run.length > longest.length ? run : longest;
            bool is_round = wr_find_tower_at_edge(&floor->outline.towers,
                                                  wr_get_cell_edge(cell, run.direction)) != NULL;
            int32_t count = is_round ? 1 : (int32_t)round(share * run.length);
            ok = add_run_windows(floor, run, WR_MIN(count, (run.length + 1) / 2));
        }
    }
    return ok && (floor->storey->windows.count > first_window ||
                  add_run_windows(floor, longest, longest.length > 0));
}

bool wr_add_wall_fittings(wr_floor *floor, const wr_storey *below) {
    wr_level_builder *builder = &floor->builder;
    const wr_draft *plan = floor->plan;
    wr_rect bounds = plan->context->plot->bounds;
    if (!wr_ensure_floor_plan(&builder->context, &builder->furnishings.plan)) {
        return false;
    }
    for (int32_t i = 0; floor->outline.towers.count > 0 && i < wr_count_rect_cells(bounds); i++) {
        builder->furnishings.plan.uses[i] |=
            plan->cells[i].flags & WR_CELL_UNDER_ROUND_WALL ? WR_USE_CHAMFERED : 0;
    }
    bool ok = true;
    for (size_t i = 0; ok && below && i < below->chimneys.count; i++) {
        ok = WR_PUSH(builder->context.layout->arena, &floor->storey->chimneys,
                     below->chimneys.items[i]);
    }
    for (uint8_t room = 0; ok && floor->elevation >= 0 && room < plan->room_count; room++) {
        ok = add_fireplace(floor, room) && add_room_windows(floor, room);
    }
    return ok;
}
