#include "kinds/level/furnish/stairs.h"

#include "kinds/level/contents.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/furnish/extra_stairs.h"
#include "kinds/level/furnish/goal.h"
#include "kinds/level/furnish/hidden.h"
#include "kinds/level/furnish/sketch_stairs.h"
#include "kinds/level/furnish/way_in.h"
#include "kinds/level/graph.h"

/* Stores in `*cell` a position for the stairs up: in the room nearest the border, or else
 * on any floor. Returns false if no cell can hold stairs. */
[[nodiscard]] static bool choose_stairs_up(const wr_level_context *context,
                                           const wr_cell_masks *masks,
                                           const wr_level_analysis *analysis, wr_cell *cell) {
    const wr_level *level = context->level;
    wr_seed stream = WR_DERIVE_NAMED_SEED(context->element->seed, "way in");
    bool is_found =
        wr_find_outermost_room_cell(context, masks, analysis, wr_advance_seed(&stream), cell);
    uint32_t area = (uint32_t)wr_get_level_area(level);
    uint32_t first = wr_random_index(wr_advance_seed(&stream), area);
    for (uint32_t i = 0; i < area && !is_found; i++) {
        *cell = wr_get_cell_at_index(level, (first + i) % area);
        is_found = wr_can_hold_stairs(context, masks, analysis, *cell);
    }
    return is_found;
}

/* Stores in `*cell` the cell farthest from the entrance that can hold stairs, or returns false. If
 * `within` is not NULL, only cells that it surrounds count. */
[[nodiscard]] static bool find_farthest_floor(const wr_level_context *context,
                                              const wr_cell_masks *masks,
                                              const wr_level_analysis *analysis,
                                              const wr_shape *within, wr_cell *cell) {
    const wr_level *level = context->level;
    int64_t max_distance = -1;
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        int64_t distance = analysis->tree->bfs.visits[i].distance;
        if (distance > max_distance &&
            wr_can_hold_stairs(context, masks, analysis, wr_get_cell_at_index(level, i)) &&
            (!within || wr_is_surrounded_cell(within, wr_get_cell_at_index(level, i)))) {
            max_distance = distance;
            *cell = wr_get_cell_at_index(level, i);
        }
    }
    return max_distance >= 0;
}

/* Like find_farthest_floor, but keeps away from the wall of a room that is not a rectangle if it
 * can. */
[[nodiscard]] static bool choose_distant_floor(const wr_level_context *context,
                                               const wr_cell_masks *masks,
                                               const wr_level_analysis *analysis, wr_cell *cell) {
    if (!find_farthest_floor(context, masks, analysis, NULL, cell)) {
        return false;
    }
    for (size_t i = 0; i < context->level->rooms.count; i++) {
        const wr_shape *shape = &context->level->rooms.items[i].shape;
        if (shape->cells && wr_shape_has_cell(shape, cell->x, cell->y) &&
            find_farthest_floor(context, masks, analysis, shape, cell)) {
            break;
        }
    }
    return true;
}

/* Stores in `*cell` a position for the stairs down that is not hidden: in the room with index
 * `goal`, or else on the farthest floor. Returns false if no cell can hold stairs. */
[[nodiscard]] static bool choose_stairs_down(const wr_level_context *context,
                                             const wr_cell_masks *masks,
                                             const wr_level_analysis *analysis, uint32_t goal,
                                             wr_cell *cell) {
    const wr_level *level = context->level;
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "way down");
    const wr_room *room = goal == WR_NO_ROOM_INDEX ? NULL : &level->rooms.items[goal];
    /* A goal that is chosen for its area has a centrepiece. */
    bool keeps_center_free = wr_get_number(context->element, WR_P_GOAL_AREA) > 0;
    return (room &&
            (keeps_center_free
                 ? wr_find_outer_free_cell(context, masks, analysis->exits, room, seed, cell)
                 : wr_find_free_cell(context, masks, analysis->exits, room, true, seed, cell))) ||
           choose_distant_floor(context, masks, analysis, cell);
}

/* Adds the stairs up, unless no cell can hold them. Returns false if allocation fails. */
[[nodiscard]] static bool add_stairs_up(const wr_level_context *context, wr_cell_masks *masks,
                                        wr_level_analysis *analysis) {
    wr_cell cell;
    if (context->sketch && wr_find_feature(context->level, WR_STAIRS_DOWN, &cell)) {
        return wr_add_distant_stairs(context, masks, analysis, cell, WR_STAIRS_UP);
    }
    if (context->sketch) {
        wr_reserve_stairs_cell(context, masks, analysis);
    }
    if (!wr_ensure_exits(context, analysis)) {
        return false;
    }
    if (choose_stairs_up(context, masks, analysis, &cell)) {
        return wr_add_feature(context, masks, (wr_feature){.cell = cell, .kind = WR_STAIRS_UP});
    }
    return !context->sketch || !wr_find_entrance(context->level, &cell) ||
           wr_add_distant_stairs(context, masks, analysis, cell, WR_STAIRS_UP);
}

/* Adds the stairs down, unless no cell can hold them. Returns false after reporting an error. */
[[nodiscard]] static bool add_stairs_down(const wr_level_context *context, wr_cell_masks *masks,
                                          wr_level_analysis *analysis) {
    wr_cell cell;
    if (context->sketch) {
        return !wr_find_entrance(context->level, &cell) ||
               wr_add_distant_stairs(context, masks, analysis, cell, WR_STAIRS_DOWN);
    }
    uint32_t goal;
    return wr_ensure_entrance_tree(context, analysis) &&
           wr_find_goal_room(context, analysis, &goal) &&
           (!choose_stairs_down(context, masks, analysis, goal, &cell) ||
            wr_add_feature(context, masks, (wr_feature){.cell = cell, .kind = WR_STAIRS_DOWN}));
}

bool wr_place_stairs(const wr_level_context *context, wr_cell_masks *masks,
                     wr_level_analysis *analysis) {
    wr_level *level = context->level;
    bool are_stairs_requested = wr_get_keyword(context->element, WR_P_STAIRS);
    wr_cell cell;
    /* The last of several levels has no stairs down, but a single level may. */
    bool leads_down = context->has_level_below || (are_stairs_requested && !context->level_above);
    bool lacks_up = are_stairs_requested && !wr_find_feature(level, WR_STAIRS_UP, &cell);
    bool lacks_down = leads_down && !wr_find_feature(level, WR_STAIRS_DOWN, &cell);
    if (!wr_ensure_hidden_cells(context, analysis) ||
        (lacks_up && !add_stairs_up(context, masks, analysis)) ||
        (lacks_down && !add_stairs_down(context, masks, analysis)) ||
        !wr_ensure_exits(context, analysis) || !wr_ensure_entrance_tree(context, analysis) ||
        (leads_down && !wr_add_extra_stairs(context, masks, analysis))) {
        return false;
    }
    if (context->level_above || context->sketch ||
        wr_get_integer(context->element, WR_P_STAIR_COUNT) > 1) {
        wr_flag_separated_stairs(level, analysis->tree);
    }
    return !context->has_level_below || wr_find_feature(level, WR_STAIRS_DOWN, &cell) ||
           wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(context->element, WR_P_LEVELS),
                      "a %dx%d level has no free floor for its stairs down; increase its size",
                      (int)level->width, (int)level->height);
}
