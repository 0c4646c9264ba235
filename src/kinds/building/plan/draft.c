#include "kinds/building/plan/draft.h"

#include <stdlib.h>
#include <string.h>

/* A cost of 1 is that of a room with half its area. */
static constexpr double ABSORBED_CELL_COST = 0.7;
static constexpr double CLIPPED_ROOM_COST = 5;
static constexpr double ELONGATION_COST = 0.9;
static constexpr double NARROW_ROOM_COST = 0.8;
static constexpr double NO_DAYLIGHT_COST = 1;
static constexpr double PRIVATE_NO_DAYLIGHT_COST = 5;
static constexpr double NO_CHIMNEY_COST = 5;
static constexpr double CROWDED_DOOR_COST = 1.2;
static constexpr double OBSTRUCTED_DOOR_COST = 3;
static constexpr double PRIVATE_PARENT_COST = 8; /* Only a turret can have one. */

void wr_reset_draft(wr_draft *draft, wr_seed seed) {
    const wr_draft_context *context = draft->context;
    const wr_rects *blocks = &context->outline->blocks;
    memcpy(draft->cells, context->initial_cells,
           (size_t)wr_count_rect_cells(context->plot->bounds) * sizeof *draft->cells);
    draft->stream = seed;
    draft->cost = 0;
    draft->room_count = draft->access_count = 0;
    draft->zone_count = WR_MIN(blocks->count, WR_MAX_DRAFT_RECT_COUNT);
    memcpy(draft->zones, blocks->items, draft->zone_count * sizeof *draft->zones);
}

void wr_cut_zone(wr_draft *draft, size_t index, wr_rect rect, wr_axis axis) {
    wr_rect parts[4];
    size_t part_count = wr_subtract_rect(draft->zones[index], rect, axis, parts);
    draft->zones[index] = draft->zones[--draft->zone_count];
    for (size_t i = 0; i < part_count && draft->zone_count < WR_MAX_DRAFT_RECT_COUNT; i++) {
        if (wr_get_shorter_length(parts[i]) >= WR_MIN_ROOM_SIDE) {
            draft->zones[draft->zone_count++] = parts[i];
        }
    }
}

bool wr_is_zone_accessible(const wr_draft *draft, size_t index) {
    for (size_t i = 0; i < draft->access_count; i++) {
        if (wr_get_contact_length(draft->zones[index], draft->accesses[i].rect) > 0) {
            return true;
        }
    }
    return false;
}

/* Relabels as `label` the unassigned cells of `bounds` that are connected to `start`, and leaves
 * them in the queue. Returns their count. */
static size_t flood_unassigned(wr_draft *draft, wr_rect bounds, wr_cell start, uint8_t label) {
    wr_cell *queue = draft->context->queue;
    size_t count = 0;
    if (wr_get_label(draft, start) == WR_UNASSIGNED) {
        wr_get_draft_cell(draft, start)->label = label;
        queue[count++] = start;
    }
    for (size_t i = 0; i < count; i++) {
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(queue[i], direction, 1);
            if (wr_rect_has_cell(bounds, next) && wr_get_label(draft, next) == WR_UNASSIGNED) {
                wr_get_draft_cell(draft, next)->label = label;
                queue[count++] = next;
            }
        }
    }
    return count;
}

/* Returns whether `rect` overlaps the square of a tower. */
static bool overlaps_tower(const wr_storey_outline *outline, wr_rect rect) {
    bool is_found = false;
    for (size_t i = 0; i < outline->towers.count; i++) {
        is_found |= !wr_rect_is_empty(wr_intersect_rects(rect, outline->towers.items[i]));
    }
    return is_found;
}

int32_t wr_count_usable_cells(const wr_draft *draft, wr_rect rect) {
    if (!overlaps_tower(draft->context->outline, rect)) {
        return wr_count_rect_cells(rect);
    }
    int32_t free_count = 0;
    WR_FOR_EACH_CELL(cell, rect) {
        const wr_draft_cell *state = wr_get_draft_cell(draft, cell);
        free_count += state->label == WR_UNASSIGNED && !(state->flags & WR_CELL_UNDER_ROUND_WALL);
    }
    return free_count;
}

void wr_assign_cells(wr_draft *draft, wr_rect rect, wr_cell start, uint8_t room) {
    constexpr double MIN_UNCLIPPED_FRACTION = 0.68;
    if (overlaps_tower(draft->context->outline, rect)) {
        double count = (double)flood_unassigned(draft, rect, start, room);
        bool is_sliver =
            wr_get_shorter_length(rect) <= WR_MIN_ROOM_SIDE && count < wr_count_rect_cells(rect);
        draft->cost += CLIPPED_ROOM_COST *
                       (is_sliver || count < MIN_UNCLIPPED_FRACTION * wr_count_rect_cells(rect));
    } else {
        WR_FOR_EACH_CELL(cell, rect) {
            wr_get_draft_cell(draft, cell)->label = room;
        }
    }
    if (!draft->rooms[room].brief->is_private && draft->access_count < WR_MAX_DRAFT_RECT_COUNT) {
        draft->accesses[draft->access_count++] = (wr_access){rect, room};
    }
}

/* Returns the cost of a door from `cell` of `room` in `direction`. A small room has its door near a
 * corner, which leaves the most wall for furniture, and any other in the middle. */
static double rate_door(wr_draft *draft, const wr_draft_room *room, wr_cell cell,
                        wr_direction direction) {
    constexpr int32_t MAX_SMALL_ROOM_AREA = 20;
    wr_axis along = wr_get_other_axis(wr_get_step_axis(direction));
    wr_interval wall = wr_get_interval(room->rect, along);
    double eccentricity = abs(2 * wr_get_coordinate(cell, along) + 1 - wall.low - wall.high) /
                          (double)(wall.high - wall.low);
    bool prefers_corner = wr_count_rect_cells(room->rect) <= MAX_SMALL_ROOM_AREA &&
                          !room->brief->is_axial && !draft->context->outline->is_round;
    wr_cell outside = wr_step_cell(cell, direction, 1);
    unsigned flags =
        wr_get_draft_cell(draft, cell)->flags | wr_get_draft_cell(draft, outside)->flags;
    bool is_beside_door = false;
    for (unsigned turns = 1; turns < 4; turns += 2) {
        wr_direction side = wr_rotate_clockwise(direction, turns);
        is_beside_door |= wr_get_adjacent_cell(draft, cell, side).flags &
                          wr_get_adjacent_cell(draft, outside, side).flags & WR_CELL_AT_DOOR;
    }
    return 0.4 * (prefers_corner ? 1 - eccentricity : eccentricity) +
           (flags & WR_CELL_AT_DOOR ? CROWDED_DOOR_COST : 0) +
           (is_beside_door ? OBSTRUCTED_DOOR_COST : 0) +
           (flags & WR_CELL_UNDER_ROUND_WALL ? OBSTRUCTED_DOOR_COST : 0) +
           (room->brief->is_axial ? 0 : wr_sample_noise(draft, 0.15));
}

double wr_find_room_door(wr_draft *draft, wr_draft_room *room, uint8_t label, wr_interval parents,
                         wr_rect bounds) {
    double best_cost = INFINITY;
    for (wr_direction direction = 0; direction < 4; direction++) {
        /* The wall of a turret is up to half way into its square. */
        int32_t depth = label == WR_UNASSIGNED ? 1 : (wr_get_shorter_length(room->rect) + 1) / 2;
        wr_rect side =
            wr_intersect_rects(wr_slice_rect(room->rect, direction, depth),
                               wr_translate_rect(bounds, wr_step_cell((wr_cell){}, direction, -1)));
        if (wr_rect_is_empty(side)) {
            continue;
        }
        WR_FOR_EACH_CELL(cell, side) {
            wr_draft_cell outside = wr_get_adjacent_cell(draft, cell, direction);
            if (outside.label < parents.low || outside.label >= parents.high ||
                outside.flags & WR_CELL_HAS_STAIRS || wr_get_label(draft, cell) != label) {
                continue;
            }
            double cost = rate_door(draft, room, cell, direction) +
                          (draft->rooms[outside.label].brief->is_private ? PRIVATE_PARENT_COST : 0);
            if (cost < best_cost) {
                best_cost = cost;
                room->door = cell;
                room->direction = direction;
            }
        }
    }
    return best_cost;
}

void wr_flag_room_door(wr_draft *draft, uint8_t index) {
    const wr_draft_room *room = &draft->rooms[index];
    uint8_t parent = wr_get_adjacent_cell(draft, room->door, room->direction).label;
    wr_rect side = room->brief->is_open_plan && index != WR_HUB
                       ? wr_slice_rect(room->rect, room->direction, 1)
                       : wr_make_rect_from_cells(room->door, room->door);
    wr_get_draft_cell(draft, room->door)->flags |= WR_CELL_AT_DOOR;
    WR_FOR_EACH_CELL(cell, side) {
        wr_draft_cell *outside = wr_get_draft_cell(draft, wr_step_cell(cell, room->direction, 1));
        if (outside->label == parent) {
            outside->flags |= WR_CELL_AT_DOOR;
            wr_get_draft_cell(draft, cell)->flags |= WR_CELL_AT_DOOR;
        }
    }
}

/* Gives the unassigned cells that are connected to `start` to a room, other than a turret. */
static void absorb_component(wr_draft *draft, wr_cell start) {
    constexpr uint8_t VISITED = WR_UNASSIGNED - 1;
    const wr_cell *queue = draft->context->queue;
    size_t count = flood_unassigned(draft, draft->context->plot->bounds, start, VISITED);
    uint32_t edge_counts[WR_MAX_STOREY_ROOM_COUNT] = {};
    uint8_t best = WR_HUB;
    for (size_t i = 0; i < count; i++) {
        for (wr_direction direction = 0; direction < 4; direction++) {
            uint8_t label = wr_get_adjacent_cell(draft, queue[i], direction).label;
            if (label < draft->room_count && ++edge_counts[label] > edge_counts[best]) {
                best = label;
            }
        }
    }
    WR_ASSERT(edge_counts[best] > 0);
    for (size_t i = 0; i < count; i++) {
        wr_get_draft_cell(draft, queue[i])->label = best;
    }
    draft->cost += ABSORBED_CELL_COST * (double)count;
}

void wr_absorb_unassigned_cells(wr_draft *draft) {
    wr_rect bounds = draft->context->outline->bounds;
    WR_FOR_EACH_CELL(cell, bounds) {
        if (wr_get_label(draft, cell) == WR_UNASSIGNED) {
            absorb_component(draft, cell);
        }
    }
}

/* Returns whether the middle of a side of `rect` is an outer wall, and if `needs_open_air`, one
 * that no other building adjoins. */
static bool has_outer_wall(const wr_draft *draft, wr_rect rect, bool needs_open_air) {
    wr_cell center = {(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2};
    const wr_cell probes[] = {{rect.left - 1, center.y},
                              {center.x, rect.top - 1},
                              {rect.right, center.y},
                              {center.x, rect.bottom}};
    for (size_t i = 0; i < WR_COUNT_OF(probes); i++) {
        const wr_draft_cell *outside = wr_get_draft_cell(draft, probes[i]);
        if (outside->label == WR_OUTDOORS &&
            !(needs_open_air && outside->flags & WR_CELL_IN_NEIGHBOR)) {
            return true;
        }
    }
    return false;
}

bool wr_lacks_daylight(const wr_draft *draft, const wr_room_brief *brief, wr_rect rect) {
    return brief->has_windows && !has_outer_wall(draft, rect, true);
}

double wr_rate_room_rect(const wr_draft *draft, const wr_room_brief *brief, wr_rect rect) {
    constexpr double MAX_FREE_ASPECT_RATIO = 1.6;
    constexpr double MAX_NARROW_ROOM_AREA = 7;
    double area = wr_count_rect_cells(rect);
    double width = wr_get_shorter_length(rect);
    double excess = WR_MAX(area / brief->area - 1, 0);
    double cost = WR_MAX(brief->area / area - 1, 0) + excess * (brief->is_axial ? 1 : 1 + excess);
    if (!brief->is_axial) {
        cost += ELONGATION_COST * WR_MAX(area / (width * width) - MAX_FREE_ASPECT_RATIO, 0);
    }
    if (width <= WR_MIN_ROOM_SIDE && brief->area > MAX_NARROW_ROOM_AREA) {
        cost += NARROW_ROOM_COST;
    }
    if (wr_lacks_daylight(draft, brief, rect)) {
        cost += brief->is_private ? PRIVATE_NO_DAYLIGHT_COST : NO_DAYLIGHT_COST;
    }
    if (brief->needs_outer_door && draft->context->is_ground_floor &&
        !has_outer_wall(draft, rect, true)) {
        return INFINITY;
    }
    return cost +
           (brief->has_fireplace && !has_outer_wall(draft, rect, false) ? NO_CHIMNEY_COST : 0);
}
