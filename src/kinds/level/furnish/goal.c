#include "kinds/level/furnish/goal.h"

#include "geometry/measure.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/furnish/hidden.h"

/* Returns the farthest visible room of at least `min_area` cells that is farther than `*distance`,
 * and stores its distance there. Rooms whose flag in `is_excluded` is set do not count, unless that
 * is NULL. Returns WR_NO_ROOM_INDEX if there is none. */
static uint32_t find_farthest_room(const wr_level *level, const wr_level_analysis *analysis,
                                   double min_area, const bool *is_excluded, uint32_t *distance) {
    uint32_t farthest_room = WR_NO_ROOM_INDEX;
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        uint32_t room_distance = wr_get_room_visit(analysis->tree, i).distance;
        if (room_distance > *distance && !(is_excluded && is_excluded[i]) &&
            !wr_is_cell_hidden(analysis, analysis->tree->entry_cells[i]) &&
            (min_area == 0 || wr_get_shape_area(&level->rooms.items[i].shape) >= min_area)) {
            *distance = room_distance;
            farthest_room = i;
        }
    }
    return farthest_room;
}

/* Returns the index of the room that is nearest to the entrance. `level` must have a room. */
static uint32_t find_entrance_room(const wr_level *level, const wr_entrance_tree *tree) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < level->rooms.count; i++) {
        if (wr_get_room_visit(tree, i).distance < wr_get_room_visit(tree, nearest).distance) {
            nearest = i;
        }
    }
    return nearest;
}

/* Returns a flag for each room: whether a route from `room` reaches it through no other room.
 * Returns NULL if allocation in `scratch` fails. */
[[nodiscard]] static const bool *find_adjacent_rooms(const wr_level *level,
                                                     const wr_level_analysis *analysis,
                                                     uint32_t room, wr_arena *scratch) {
    enum : uint8_t { IN_ROOM = 1, REACHED = 2 };
    uint8_t *marks = WR_NEW_ZEROED(scratch, uint8_t, wr_get_level_area(level));
    bool *is_adjacent = WR_NEW_ZEROED(scratch, bool, level->rooms.count);
    wr_cell_list stack = {};
    bool ok = marks && is_adjacent;
    for (size_t i = 0; ok && i < analysis->doorways.count; i++) {
        const wr_doorway *doorway = &analysis->doorways.items[i];
        marks[wr_get_cell_index(level, doorway->inside)] = IN_ROOM;
        ok = doorway->room != room ||
             WR_PUSH(scratch, &stack, wr_step_cell(doorway->inside, doorway->direction, 1));
    }
    while (ok && stack.count > 0) {
        wr_cell cell = stack.items[--stack.count];
        uint32_t index = wr_get_cell_index(level, cell);
        unsigned exits = marks[index] ? 0 : analysis->exits[index] & WR_EXIT_BITS;
        marks[index] |= REACHED;
        for (; ok && exits; exits &= exits - 1) {
            wr_direction direction = (wr_direction)wr_find_lowest_bit(exits);
            ok = WR_PUSH(scratch, &stack, wr_step_cell(cell, direction, 1));
        }
    }
    for (size_t i = 0; ok && i < analysis->doorways.count; i++) {
        const wr_doorway *doorway = &analysis->doorways.items[i];
        is_adjacent[doorway->room] |= marks[wr_get_cell_index(level, doorway->inside)] > IN_ROOM;
    }
    return ok ? is_adjacent : NULL;
}

bool wr_find_goal_room(const wr_level_context *context, const wr_level_analysis *analysis,
                       uint32_t *goal) {
    const wr_level *level = context->level;
    double goal_area = wr_get_number(context->element, WR_P_GOAL_AREA);
    uint32_t max_distance = 0;
    *goal = find_farthest_room(level, analysis, 0, NULL, &max_distance);
    if (goal_area == 0 || *goal == WR_NO_ROOM_INDEX) {
        return true;
    }
    const bool *is_adjacent = find_adjacent_rooms(
        level, analysis, find_entrance_room(level, analysis->tree), wr_get_pass_scratch(context));
    if (!is_adjacent) {
        return false;
    }
    const struct {
        double min_area;
        const bool *is_excluded;
    } preferences[] = {{goal_area, is_adjacent},
                       {goal_area / 2, is_adjacent},
                       {0, is_adjacent},
                       {goal_area, NULL},
                       {goal_area / 2, NULL}};
    for (size_t i = 0; i < WR_COUNT_OF(preferences); i++) {
        uint32_t room =
            find_farthest_room(level, analysis, preferences[i].min_area, preferences[i].is_excluded,
                               &(uint32_t){max_distance / 2});
        if (room != WR_NO_ROOM_INDEX) {
            *goal = room;
            break;
        }
    }
    return true;
}
