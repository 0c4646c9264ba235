#include "kinds/building/plan/front_door.h"

#include <stdlib.h>
#include <string.h>

static constexpr int32_t MAX_PORCH_DEPTH = 5;
static constexpr double CORNER_DOOR_COST = 1.5;

/* Returns whether a straight line from `cell` to the street passes up to `max_depth` unassigned
 * cells, and then only open air. Unless `accepts_round_wall`, none is under a round wall. */
static bool faces_street(const wr_draft *draft, wr_cell cell, int32_t max_depth,
                         bool accepts_round_wall) {
    const wr_plot *plot = draft->context->plot;
    for (int32_t depth = 0;; depth++, cell = wr_step_cell(cell, plot->front, 1)) {
        const wr_draft_cell *state = wr_get_draft_cell(draft, cell);
        if (state->label != WR_UNASSIGNED || (state->flags && !accepts_round_wall) ||
            depth > max_depth) {
            return false;
        }
        if (wr_faces_open_air(draft, cell, plot->front)) {
            break;
        }
    }
    for (; !wr_rect_has_cell(plot->street, cell); cell = wr_step_cell(cell, plot->front, 1)) {
        if (!wr_faces_open_air(draft, cell, plot->front)) {
            return false;
        }
    }
    return true;
}

/* Stores in `sites` the cells on the front of `block` for which faces_street holds, and returns
 * their count. */
static size_t find_block_sites(const wr_draft *draft, wr_rect block, int32_t max_depth,
                               bool accepts_round_wall, wr_cell *sites) {
    wr_rect front = wr_slice_rect(block, draft->context->plot->front, 1);
    size_t count = 0;
    WR_FOR_EACH_CELL(cell, front) {
        if (faces_street(draft, cell, max_depth, accepts_round_wall)) {
            sites[count++] = cell;
        }
    }
    return count;
}

/* Returns whether the hub of `draft` needs its door on an axis. */
static bool is_hub_axial(const wr_draft *draft) {
    return draft->context->brief->rooms.items[0].is_axial || draft->context->outline->is_round;
}

/* Returns whether the street runs along the axis of the main block, and not across its end. */
static bool is_entered_sideways(const wr_draft *draft) {
    return wr_get_hub_axis(draft, draft->context->outline->blocks.items[0]) !=
           wr_get_step_axis(draft->context->plot->front);
}

/* Returns twice the coordinate along the street at which an axial hub is best entered: the middle
 * of its end, or in its side the end that is farther from the other blocks. */
static int32_t find_axial_position(const wr_draft *draft, wr_axis along) {
    const wr_rects *blocks = &draft->context->outline->blocks;
    wr_interval wall = wr_get_interval(blocks->items[0], along);
    int64_t moment = 0;
    for (size_t i = 1; i < blocks->count; i++) {
        wr_interval extent = wr_get_interval(blocks->items[i], along);
        moment += (int64_t)wr_count_rect_cells(blocks->items[i]) *
                  (extent.low + extent.high - wall.low - wall.high);
    }
    return !is_entered_sideways(draft) ? wall.low + wall.high - 1
           : moment > 0                ? 2 * (wall.low + 1)
                                       : 2 * (wall.high - 2);
}

size_t wr_find_front_door_sites(const wr_draft *draft, wr_cell *sites) {
    const wr_rects *blocks = &draft->context->outline->blocks;
    bool is_on_axis = is_hub_axial(draft) && !is_entered_sideways(draft);
    size_t count = is_on_axis ? 0 : find_block_sites(draft, blocks->items[0], 0, false, sites);
    /* A wing in front that is large enough holds the hub, which a porch would deprive of it. */
    for (size_t i = 1; count == 0 && !is_hub_axial(draft) && i < blocks->count; i++) {
        if (2 * wr_count_rect_cells(blocks->items[i]) >=
            draft->context->brief->rooms.items[0].area) {
            count = find_block_sites(draft, blocks->items[i], 0, false, sites);
        }
    }
    count = count > 0 ? count
                      : find_block_sites(draft, blocks->items[0], MAX_PORCH_DEPTH, false, sites);
    for (size_t i = 1; count == 0 && i < 2 * blocks->count; i++) {
        count =
            find_block_sites(draft, blocks->items[i % blocks->count], 0, i >= blocks->count, sites);
    }
    if (!is_hub_axial(draft) && draft->context->brief->rooms.items[0].hallway_width > 0) {
        /* An entrance hall starts in the middle third of the front. */
        memmove(sites, sites + count / 3, (count - count / 3) * sizeof *sites);
        return count - 2 * (count / 3);
    }
    if (count == 0 || !is_hub_axial(draft)) {
        return count;
    }
    wr_axis along = wr_get_other_axis(wr_get_step_axis(draft->context->plot->front));
    int32_t position = find_axial_position(draft, along);
    for (size_t i = 1; i < count; i++) {
        if (abs(2 * wr_get_coordinate(sites[i], along) - position) <
            abs(2 * wr_get_coordinate(sites[0], along) - position)) {
            sites[0] = sites[i];
        }
    }
    return 1;
}

/* Gives the hub the unassigned `cell`, and the zone that it is in. */
static void extend_porch(wr_draft *draft, wr_cell cell) {
    wr_rect rect = wr_make_rect_from_cells(cell, cell);
    for (size_t i = 0; i < draft->zone_count; i++) {
        if (wr_rect_has_cell(draft->zones[i], cell)) {
            rect = draft->zones[i];
            wr_cut_zone(draft, i, rect, WR_X);
            break;
        }
    }
    wr_assign_cells(draft, rect, cell, WR_HUB);
}

void wr_add_front_door(wr_draft *draft) {
    wr_draft_room *hub = &draft->rooms[WR_HUB];
    wr_axis along = wr_get_other_axis(wr_get_step_axis(hub->direction));
    wr_interval wall = wr_get_interval(hub->rect, along);
    int32_t position = wr_get_coordinate(hub->door, along);
    if (wall.high - wall.low > 2 && (position == wall.low || position == wall.high - 1)) {
        draft->cost += CORNER_DOOR_COST;
    }
    while (!wr_faces_open_air(draft, hub->door, hub->direction)) {
        hub->door = wr_step_cell(hub->door, hub->direction, 1);
        if (wr_get_label(draft, hub->door) == WR_UNASSIGNED) {
            extend_porch(draft, hub->door);
        }
    }
    wr_flag_room_door(draft, WR_HUB);
}
