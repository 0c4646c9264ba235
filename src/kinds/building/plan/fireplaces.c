#include "kinds/building/plan/fireplaces.h"

#include <stdlib.h>

static constexpr double MISSING_FIREPLACE_COST = 12;

/* Returns whether `cell` of `room` has no door or stairs, and an outer wall in `direction`. */
static bool is_wall_free(const wr_draft *draft, uint8_t room, wr_cell cell,
                         wr_direction direction) {
    const wr_draft_cell *state = wr_get_draft_cell(draft, cell);
    wr_draft_cell outside = wr_get_adjacent_cell(draft, cell, direction);
    return state->label == room && state->flags == 0 && outside.label == WR_OUTDOORS &&
           !(outside.flags & WR_CELL_AT_DOOR);
}

/* Reserves the two free cells along an outer wall of `room` that are nearest to the middle of their
 * side. Returns false if there are none. */
static bool reserve_wall(wr_draft *draft, uint8_t room) {
    wr_rect rect = draft->rooms[room].rect;
    wr_rect best = {};
    int32_t min_offset = INT32_MAX;
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_axis along = wr_get_other_axis(wr_get_step_axis(direction));
        wr_interval wall = wr_get_interval(rect, along);
        wr_rect side = wr_slice_rect(rect, direction, 1);
        wr_cell cell = {side.left, side.top};
        for (int32_t middle = wall.low + 1; middle < wall.high; middle++) {
            wr_cell next = wr_step_cell(cell, along == WR_X ? WR_TO_EAST : WR_TO_SOUTH, 1);
            int32_t offset = abs(2 * middle - wall.low - wall.high);
            if (offset < min_offset && is_wall_free(draft, room, cell, direction) &&
                is_wall_free(draft, room, next, direction)) {
                min_offset = offset;
                best = wr_make_rect_from_cells(cell, next);
            }
            cell = next;
        }
    }
    if (wr_rect_is_empty(best)) {
        return false;
    }
    WR_FOR_EACH_CELL(cell, best) {
        wr_get_draft_cell(draft, cell)->flags |= WR_CELL_RESERVED;
    }
    return true;
}

void wr_reserve_fireplaces(wr_draft *draft) {
    for (size_t room = 0; room < draft->room_count; room++) {
        const wr_room_brief *brief = draft->rooms[room].brief;
        if (brief->has_fireplace && !brief->is_private && !reserve_wall(draft, (uint8_t)room)) {
            draft->cost += MISSING_FIREPLACE_COST;
        }
    }
}
