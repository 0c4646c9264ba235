#include "kinds/building/plan/stairs.h"

#include <string.h>

static constexpr double FREESTANDING_COST = 2.5;
static constexpr double OBSTRUCTION_COST = 40;

/* Returns whether `cell` is in `room` and has no stairs. */
static bool is_walkable(const wr_draft *draft, wr_cell cell, uint8_t room) {
    const wr_draft_cell *state = wr_get_draft_cell(draft, cell);
    return state->label == room && !(state->flags & WR_CELL_HAS_STAIRS);
}

/* Returns the number of groups into which the eight cells around `cell` divide its walkable
 * neighbours. With one group, no route needs `cell`. */
static int count_neighbor_groups(const wr_draft *draft, wr_cell cell) {
    uint8_t room = wr_get_label(draft, cell);
    int neighbor_count = 0, link_count = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_direction turn = wr_rotate_clockwise(direction, 1);
        wr_cell neighbor = wr_step_cell(cell, direction, 1);
        if (is_walkable(draft, neighbor, room)) {
            neighbor_count++;
            link_count += is_walkable(draft, wr_step_cell(neighbor, turn, 1), room) &&
                          is_walkable(draft, wr_step_cell(cell, turn, 1), room);
        }
    }
    return link_count == 4 ? 1 : neighbor_count - link_count;
}

double wr_rate_stairs(const wr_draft *draft, wr_cell cell) {
    bool has_wall = false;
    for (wr_direction direction = 0; direction < 4; direction++) {
        has_wall |= wr_get_adjacent_cell(draft, cell, direction).label != wr_get_label(draft, cell);
    }
    return (has_wall ? 0 : FREESTANDING_COST) +
           (count_neighbor_groups(draft, cell) == 1 ? 0 : OBSTRUCTION_COST);
}

/* Returns whether `cell` is the only walkable neighbour of a flight of stairs. */
static bool is_only_approach(const wr_draft *draft, wr_cell cell) {
    uint8_t room = wr_get_label(draft, cell);
    for (wr_direction direction = 0; direction < 4; direction++) {
        wr_cell stairs = wr_step_cell(cell, direction, 1);
        if (wr_get_label(draft, stairs) != room || is_walkable(draft, stairs, room)) {
            continue;
        }
        int approach_count = 0;
        for (wr_direction side = 0; side < 4; side++) {
            approach_count += is_walkable(draft, wr_step_cell(stairs, side, 1), room);
        }
        if (approach_count == 1) {
            return true;
        }
    }
    return false;
}

size_t wr_find_stair_sites(const wr_draft *draft, const char *room_name, bool accepts_any_room,
                           wr_cell *sites, size_t capacity) {
    const wr_storey_outline *outline = draft->context->outline;
    size_t count = 0;
    for (size_t i = 0; i < draft->access_count; i++) {
        wr_access access = draft->accesses[i];
        const char *name = draft->rooms[access.room].brief->element.style->kind.name;
        if (!accepts_any_room &&
            (room_name ? strcmp(name, room_name) != 0 : access.room != WR_HUB)) {
            continue;
        }
        WR_FOR_EACH_CELL(cell, access.rect) {
            const wr_draft_cell *state = wr_get_draft_cell(draft, cell);
            if (count == capacity) {
                return count;
            }
            bool is_at_side = !wr_rect_has_cell(wr_inflate_rect(access.rect, -1), cell);
            if ((is_at_side || outline->is_round) && state->label == access.room &&
                state->flags == 0 && wr_rate_stairs(draft, cell) == 0 &&
                !is_only_approach(draft, cell)) {
                sites[count++] = cell;
            }
        }
    }
    return count;
}
