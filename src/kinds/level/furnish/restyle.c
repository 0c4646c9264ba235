#include "kinds/level/furnish/restyle.h"

#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/furnish/goal.h"
#include "kinds/level/roles.h"
#include "recipe/recipe.h"

/* The room graph takes about this many bytes for each cell. */
static constexpr int64_t COST_PER_CELL = 20;

bool wr_needs_roles(const wr_level_context *context, const wr_room_elements *elements) {
    wr_cell stairs;
    return elements->has_role_selectors || wr_has_value(context->element, WR_P_STREET_NAME) ||
           (elements->has_text && context->layout->recipe->grammar) ||
           (context->mission && !wr_find_feature(context->level, WR_STAIRS_DOWN, &stairs));
}

/* Stores in `*goal` the index of the first room that has `role: goal`, or else in a level without
 * stairs down that of the room that `goal-area` selects, or else WR_NO_ROOM_INDEX. Returns false if
 * allocation fails. */
[[nodiscard]] static bool find_declared_goal(const wr_level_context *context,
                                             const wr_room_elements *elements,
                                             const wr_level_analysis *analysis, uint32_t *goal) {
    constexpr int GOAL_KEYWORD = 2;
    for (uint32_t i = 0; context->mission && i < elements->by_room.count; i++) {
        if (wr_get_keyword(elements->by_room.items[i], WR_P_ROLE) == GOAL_KEYWORD) {
            *goal = i;
            return true;
        }
    }
    wr_cell stairs;
    bool selects_by_area = wr_get_integer(context->element, WR_P_GOAL_AREA) > 0 && analysis->tree &&
                           !context->reroll &&
                           !wr_find_feature(context->level, WR_STAIRS_DOWN, &stairs);
    *goal = WR_NO_ROOM_INDEX;
    return !selects_by_area || wr_find_goal_room(context, analysis, goal);
}

/* Builds the room graph in `*graph`. It reuses the search of the entrance tree, unless doorways
 * were narrow for that, a reroll or a building has changed the floor since, or it started
 * elsewhere. Returns false if allocation fails. */
[[nodiscard]] static bool build_room_graph(const wr_level_context *context,
                                           const wr_level_analysis *analysis,
                                           wr_room_graph *graph) {
    const wr_level *level = context->level;
    wr_cell entrance;
    bool is_search_current = analysis->tree && analysis->exits && !analysis->is_narrowed &&
                             !context->reroll && !level->storey &&
                             wr_find_entrance(level, &entrance) &&
                             wr_get_cell_visit(analysis->tree, level, entrance).distance == 0;
    return is_search_current
               ? wr_build_searched_room_graph(level, analysis->exits, analysis->tree->bfs.visits,
                                              context->arena, graph)
               : wr_build_room_graph(level, context->arena, graph);
}

bool wr_restyle_rooms(const wr_level_context *context, wr_room_elements *elements,
                      wr_level_analysis *analysis) {
    wr_level *level = context->level;
    wr_element *restyled = WR_NEW(context->arena, wr_element, level->rooms.count);
    wr_room_graph *graph = WR_NEW(context->arena, wr_room_graph, 1);
    uint32_t goal;
    if (!restyled || !graph || !wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !build_room_graph(context, analysis, graph) ||
        !find_declared_goal(context, elements, analysis, &goal)) {
        return false;
    }
    analysis->room_graph = graph;
    const wr_room_roles *roles =
        wr_derive_room_roles(level, graph, goal, wr_get_pass_scratch(context));
    if (!roles) {
        return false;
    }
    WR_ASSERT(elements->by_room.count == level->rooms.count);
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_room *room = &level->rooms.items[i];
        room->roles = roles[i];
        restyled[i] = wr_apply_room_roles(elements->by_room.items[i], room->roles);
        elements->by_room.items[i] = &restyled[i];
        room->kind = restyled[i].style->kind_index;
        wr_record_room_style(elements, &restyled[i]);
    }
    return true;
}
