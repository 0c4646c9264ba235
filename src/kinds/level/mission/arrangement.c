#include "kinds/level/mission/arrangement.h"

#include "kinds/level/floorplan/compaction.h"
#include "kinds/level/floorplan/floorplan.h"
#include "kinds/level/mission/openings.h"

static constexpr double DEFAULT_ASPECT_RATIO = 1.5;
static constexpr double MAX_ASPECT_RATIO = 16;
static constexpr int32_t MIN_THICK_SIDE = 5;
static constexpr int32_t MAX_STAIRS_INSET = 10;
/* A coordinate beyond those of any drawing. */
static constexpr int32_t FAR = 1 << 29;

/* Drawings are compared until there are this many, or one more would exceed the budget units of
 * get_work_limit. While none fits, the limits are higher. */
static constexpr uint32_t MAX_ATTEMPT_COUNT = 12;
static constexpr uint32_t MAX_FITTING_ATTEMPT_COUNT = 96;
static constexpr int64_t FITTING_WORK_FACTOR = 40;
/* The factor on both limits while the best drawing keeps the way in from the map's border. */
static constexpr uint32_t WAY_IN_WORK_FACTOR = 4;
/* When drawings are compared: the area that weighs as much as one cell of corridor, and as one cell
 * by which the entrance or the goal is misplaced. */
static constexpr double CORRIDOR_CELL_WEIGHT = 20;
static constexpr double INSET_WEIGHT = 80;
/* The factor on the cost of a drawing that keeps the way in from the map's border. */
static constexpr double INNER_ENTRANCE_FACTOR = 1.5;

typedef struct arranger {
    wr_layout *layout;
    int32_t size[2];          /* By axis: the map's size, or negative for none. */
    wr_rect extent;           /* Of the levels so far, with their borders. */
    wr_cell landing;          /* Where the stairs of the previous level arrive. */
    bool has_landing;         /* False on the first level. */
    wr_direction way_in_side; /* With `has_landing`: the side of the first level's way in. */
    bool has_openings;
} arranger;

/* Returns the budget units that finding a good drawing of `topology` may consume. */
static int64_t get_work_limit(const wr_topology *topology) {
    constexpr int64_t BASE_WORK = 58'000;
    constexpr int64_t WORK_PER_ROOM_PAIR = 22;
    return BASE_WORK + WORK_PER_ROOM_PAIR * topology->node_count * topology->node_count;
}

/* Returns the cells that must lie between the drawing of `plan` and the map's edge. */
static int32_t get_border(const arranger *state, const wr_mission_plan *plan) {
    int32_t wall_width = plan->problem.wall_width;
    return wall_width + (state->has_openings
                             ? wr_get_opening_margin(wall_width, plan->problem.corridor_width)
                             : 0);
}

/* Returns the cells that the drawing of `plan` covers in its level, with the level's border. */
static wr_rect get_level_extent(const arranger *state, const wr_mission_plan *plan) {
    const int32_t *size = plan->floorplan.size;
    wr_cell origin = plan->origin;
    return wr_inflate_rect((wr_rect){origin.x, origin.y, origin.x + size[0], origin.y + size[1]},
                           get_border(state, plan));
}

/* Returns the coordinate of `side` of `rect`, negated for the west and north, so that it grows
 * outwards. */
static int32_t get_outward_coordinate(wr_rect rect, wr_direction side) {
    return (int32_t[]){-rect.left, -rect.top, rect.right, rect.bottom}[side];
}

/* Makes the compaction keep the entrance of `problem` within `margin` cells of `side`. */
static void limit_margin(wr_floorplan_problem *problem, wr_direction side, int32_t margin) {
    problem->has_max_margins[wr_get_direction_axis(side)] = true;
    problem->max_margins[side] = margin;
    problem->fixed_sides = 1U << side;
    problem->max_margins[wr_rotate_clockwise(side, 2)] = FAR;
}

/* Sets the aspect ratio and the entrance position of `problem`: on a random side of the first
 * level, and on any other where the stairs arrive. */
static void set_preferences(const arranger *state, wr_floorplan_problem *problem) {
    double room_area = 0;
    for (uint32_t i = 0; i < problem->topology->node_count; i++) {
        const int32_t *size = problem->footprints[i].size;
        room_area += (double)size[0] * size[1];
    }
    /* Rooms cover about a third of a drawing. */
    double width = state->size[0] >= 0 ? state->size[0] : 3 * room_area / WR_MAX(state->size[1], 1);
    double height = state->size[1] >= 0 ? state->size[1] : 3 * room_area / WR_MAX(width, 1);
    bool has_size = state->size[0] >= 0 || state->size[1] >= 0;
    problem->aspect_ratio =
        has_size ? wr_clamp(width / WR_MAX(height, 1), 1 / MAX_ASPECT_RATIO, MAX_ASPECT_RATIO)
                 : DEFAULT_ASPECT_RATIO;
    if (!state->has_landing) {
        uint32_t side = wr_random_index(WR_DERIVE_NAMED_SEED(problem->seed, "side"), 4);
        problem->entrance_position[side & 1] = side >= WR_TO_EAST;
        problem->entrance_position[!(side & 1)] =
            wr_random_unit(WR_DERIVE_NAMED_SEED(problem->seed, "offset"));
        problem->has_max_margins[!(side & 1)] = false;
        limit_margin(problem, (wr_direction)side, 0);
        return;
    }
    int32_t positions[] = {state->landing.x, state->landing.y};
    int32_t lows[] = {state->extent.left, state->extent.top};
    int32_t highs[] = {state->extent.right, state->extent.bottom};
    for (unsigned axis = 0; axis < 2; axis++) {
        /* These leave a choice of two cells for the stairs. */
        problem->has_max_margins[axis] = state->size[axis] >= 0;
        problem->max_margins[axis] = WR_MAX(positions[axis] - problem->wall_width - 1, 0);
        problem->max_margins[axis + 2] =
            WR_MAX(state->size[axis] - positions[axis] - problem->wall_width - 2, 0);
        problem->entrance_position[axis] =
            state->size[axis] > 0
                ? (double)positions[axis] / state->size[axis]
                : (double)(positions[axis] - lows[axis]) / (highs[axis] - lows[axis]);
    }
    /* A map without a size must not grow past the way in. */
    wr_direction side = state->way_in_side;
    if (state->size[wr_get_direction_axis(side)] < 0) {
        wr_rect landing = wr_make_rect_from_cells(state->landing, state->landing);
        limit_margin(problem, side,
                     WR_MAX(get_outward_coordinate(state->extent, side) -
                                get_outward_coordinate(landing, side) - problem->wall_width - 1,
                            0));
    }
}

/* Sets the minimum corridor lengths of `plan`: what the required doors need and, unless the drawing
 * must be tight, a few cells at random. Returns false if allocation fails. */
[[nodiscard]] static bool choose_min_lengths(wr_mission_plan *plan, wr_arena *arena) {
    /* By wall width. In a thick level, 3 would leave a single cell between two doors. */
    static const int32_t lengths[][6] = {{0, 0, 0, 0, 2, 3}, {1, 1, 2, 2, 2, 4}};
    wr_floorplan_problem *problem = &plan->problem;
    int32_t *min_lengths = WR_NEW(arena, int32_t, problem->topology->edge_count);
    wr_seed seed = WR_DERIVE_NAMED_SEED(plan->mission.element.seed, "lengths");
    for (uint32_t edge = 0; min_lengths && edge < problem->topology->edge_count; edge++) {
        int32_t door_count = (int32_t)wr_get_required_doors(&plan->mission, edge).count;
        uint32_t index = problem->is_tight
                             ? 0
                             : wr_random_index(wr_derive_seed(seed, edge), WR_COUNT_OF(*lengths));
        min_lengths[edge] =
            WR_MAX(lengths[problem->wall_width][index],
                   problem->wall_width + WR_REQUIRED_DOOR_SPACING * (door_count - 1));
    }
    problem->min_lengths = min_lengths;
    return min_lengths != NULL;
}

/* Reports that `room` has no free cell for `what`. Returns false. */
[[nodiscard]] static bool fail_full_room(const arranger *state, const wr_mission_plan *plan,
                                         uint32_t room, const char *what) {
    const wr_element *element = &plan->mission.rooms[room].element;
    return wr_fail_at(
        state->layout->error, WARREN_ERROR_IMPOSSIBLE, wr_get_property_span(element, WR_P_WIDTH),
        "the room '%s' has no free floor for %s; make it larger", element->style->kind.name, what);
}

/* Returns the bounds of the entrance room of `plan`, in the floorplan's coordinates. */
static wr_rect get_entrance_rect(const wr_mission_plan *plan) {
    wr_cell origin = wr_get_room_origin(plan, plan->mission.entrance);
    const int32_t *size = plan->problem.footprints[plan->mission.entrance].size;
    return (wr_rect){origin.x, origin.y, origin.x + size[0], origin.y + size[1]};
}

/* Returns the distance between the entrance of `plan` and `side` of its drawing. */
static int32_t get_entrance_inset(const wr_mission_plan *plan, wr_direction side) {
    wr_rect drawing = {0, 0, plan->floorplan.size[0], plan->floorplan.size[1]};
    return get_outward_coordinate(drawing, side) -
           get_outward_coordinate(get_entrance_rect(plan), side);
}

/* Returns the side of the drawing of `plan` that is nearest its entrance. */
static wr_direction get_entrance_side(const wr_mission_plan *plan) {
    wr_direction nearest = WR_TO_WEST;
    for (wr_direction side = WR_TO_NORTH; side <= WR_TO_SOUTH; side++) {
        nearest =
            get_entrance_inset(plan, side) < get_entrance_inset(plan, nearest) ? side : nearest;
    }
    return nearest;
}

/* Adds the first level's stairs up to the drawn `plan`, as near the side of the drawing as the
 * entrance room allows. Returns false after reporting an error. */
[[nodiscard]] static bool add_way_in(const arranger *state, wr_mission_plan *plan) {
    wr_direction side = get_entrance_side(plan);
    wr_rect room = get_entrance_rect(plan);
    int32_t length = side & 1 ? room.bottom - room.top : room.right - room.left;
    /* The second row of a room that is not a rectangle has cells that notch no wall. */
    int32_t depth = 1 + (plan->designs[plan->mission.entrance].shape.cells != NULL);
    bool is_found = false;
    for (; !is_found && depth <= length + 1; depth++) {
        wr_cell shift = wr_step_cell((wr_cell){}, side, WR_MAX(length - depth, 0));
        wr_feature_request request = {plan->mission.entrance, WR_STAIRS_UP,
                                      wr_translate_rect(room, shift), depth <= length};
        if (!wr_add_planned_feature(plan, &state->layout->temporary, request, &is_found)) {
            return false;
        }
    }
    return is_found || fail_full_room(state, plan, plan->mission.entrance, "its stairs");
}

/* Returns how many of `slack` unused cells along `axis` come before a drawing whose way in is at
 * `side`. It is flush with that side of the map, and otherwise centered. */
static int32_t get_offset(const arranger *state, wr_direction side, unsigned axis, int32_t slack) {
    bool is_flush = axis == wr_get_direction_axis(side) && !state->has_openings;
    return is_flush ? wr_is_ascending(side) * slack : slack / 2;
}

/* Chooses the stairs up and the origin of the drawn `plan`, and stores in `*fits` whether it is
 * then inside the map. Returns false after reporting an error. */
[[nodiscard]] static bool position_plan(const arranger *state, wr_mission_plan *plan, bool *fits) {
    int32_t border = get_border(state, plan);
    wr_direction side = get_entrance_side(plan);
    int32_t landing[] = {state->landing.x, state->landing.y};
    int32_t lows[] = {-FAR, -FAR};
    int32_t highs[] = {FAR, FAR};
    int32_t origin[] = {border, border};
    *fits = true;
    for (unsigned axis = 0; axis < 2; axis++) {
        int32_t slack = state->size[axis] - 2 * border - plan->floorplan.size[axis];
        if (state->size[axis] >= 0) {
            *fits &= slack >= 0;
            origin[axis] += get_offset(state, side, axis, slack);
            lows[axis] = landing[axis] - border - slack;
            highs[axis] = landing[axis] - border + 1;
        }
    }
    if (!*fits) {
        return true;
    }
    if (!state->has_landing) {
        plan->origin = (wr_cell){origin[0], origin[1]};
        return add_way_in(state, plan);
    }
    bool is_confined = lows[0] > -FAR || lows[1] > -FAR;
    wr_feature_request request = {plan->mission.entrance,
                                  WR_STAIRS_UP,
                                  {lows[0], lows[1], highs[0], highs[1]},
                                  is_confined && !plan->problem.is_tight};
    if (!wr_add_planned_feature(plan, &state->layout->temporary, request, fits)) {
        return false;
    }
    if (!*fits) {
        return is_confined || fail_full_room(state, plan, plan->mission.entrance, "its stairs");
    }
    wr_cell stairs = plan->features.items[WR_STAIRS_UP_INDEX].cell;
    plan->origin = (wr_cell){landing[0] - stairs.x, landing[1] - stairs.y};
    return true;
}

/* Returns by how much the goal of the positioned `plan` is closer to the map's border than
 * MAX_STAIRS_INSET, summed over the axes. The next level's entrance will be as close. */
static int32_t get_goal_confinement(const arranger *state, const wr_mission_plan *plan) {
    const int32_t *size = plan->problem.footprints[plan->mission.goal].size;
    wr_cell origin = wr_get_room_origin(plan, plan->mission.goal);
    int32_t lows[] = {plan->origin.x + origin.x, plan->origin.y + origin.y};
    int32_t sum = 0;
    for (unsigned axis = 0; axis < 2; axis++) {
        int32_t inset = WR_MIN(lows[axis] + size[axis], state->size[axis] - lows[axis]);
        sum += state->size[axis] >= 0 ? WR_MAX(MAX_STAIRS_INSET - inset, 0) : 0;
    }
    return sum;
}

/* Returns by how many cells the positioned `plan` keeps the way in from the map's border. */
static int32_t get_way_in_inset(const arranger *state, const wr_mission_plan *plan) {
    wr_direction side = state->way_in_side;
    return !state->has_landing
               ? get_entrance_inset(plan, get_entrance_side(plan))
               : WR_MAX(get_outward_coordinate(get_level_extent(state, plan), side) -
                            get_outward_coordinate(state->extent, side),
                        0);
}

/* Returns the cost of the positioned `plan`: its area, that of its bounds at the preferred aspect
 * ratio, its corridors, and the positions of the way in and of a lower level's goal. */
static double rate_plan(const arranger *state, const wr_mission_plan *plan) {
    wr_rect extent = get_level_extent(state, plan);
    extent = state->has_landing ? wr_unite_rects(extent, state->extent) : extent;
    double ratio = plan->problem.aspect_ratio;
    double height = WR_MAX(extent.bottom - extent.top, (extent.right - extent.left) / ratio);
    int32_t inset = get_way_in_inset(state, plan);
    double cost =
        (double)plan->floorplan.size[0] * plan->floorplan.size[1] + height * height * ratio +
        INSET_WEIGHT * (inset + (state->has_landing ? get_goal_confinement(state, plan) : 0)) +
        CORRIDOR_CELL_WEIGHT * (double)wr_measure_corridors(&plan->problem, &plan->floorplan);
    return inset > 0 ? INNER_ENTRANCE_FACTOR * cost : cost;
}

/* Draws and positions `plan` for the attempt with `index`. */
[[nodiscard]] static bool attempt_plan(const arranger *state, wr_mission_plan *plan, uint32_t index,
                                       bool *fits) {
    wr_layout *layout = state->layout;
    const wr_element *element = &plan->mission.element;
    plan->problem.seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(element->seed, "floorplan"), index);
    plan->features = (typeof(plan->features)){};
    set_preferences(state, &plan->problem);
    if (!choose_min_lengths(plan, &layout->temporary) ||
        !wr_draw_floorplan(&plan->problem, &layout->temporary, &layout->scratch, &layout->budget,
                           &plan->floorplan)) {
        return wr_fail_geometry(layout, element);
    }
    return position_plan(state, plan, fits);
}

/* Stores in `*plan` the best drawing that fits, and in `*fits` whether there is one. Without a size
 * the first one fits. */
[[nodiscard]] static bool choose_plan(const arranger *state, wr_mission_plan *plan, bool *fits) {
    const wr_budget *budget = &state->layout->budget;
    int64_t initial_budget = budget->remaining;
    int64_t work_limit = get_work_limit(plan->problem.topology);
    wr_mission_plan candidate = *plan;
    double best_cost = 0;
    *fits = false;
    uint32_t factor = 1;
    for (uint32_t i = 0; i < (*fits ? factor * MAX_ATTEMPT_COUNT : MAX_FITTING_ATTEMPT_COUNT);
         i++) {
        int64_t consumed = initial_budget - budget->remaining;
        if (i > 0 &&
            consumed + consumed / i > work_limit * (*fits ? factor : FITTING_WORK_FACTOR)) {
            break;
        }
        wr_arena_mark mark = wr_arena_get_mark(&state->layout->temporary);
        bool candidate_fits = false;
        candidate.problem.is_tight =
            !*fits && (i >= MAX_ATTEMPT_COUNT || consumed > work_limit * FITTING_WORK_FACTOR / 4);
        if (!attempt_plan(state, &candidate, i, &candidate_fits)) {
            return false;
        }
        if (candidate_fits && (!*fits || rate_plan(state, &candidate) < best_cost)) {
            *plan = candidate;
            best_cost = rate_plan(state, plan);
            factor = get_way_in_inset(state, plan) > 0 ? WAY_IN_WORK_FACTOR : 1;
            *fits = true;
        } else {
            wr_arena_rewind(&state->layout->temporary, mark);
        }
    }
    return true;
}

/* Adds the stairs down to the positioned `plan`, away from the map's border if possible, so that
 * the next level has space around them. */
[[nodiscard]] static bool add_stairs_down(const arranger *state, wr_mission_plan *plan) {
    wr_rect map = {-FAR, -FAR, FAR, FAR};
    if (state->size[0] >= 0 && state->size[1] >= 0) {
        map = (wr_rect){-plan->origin.x, -plan->origin.y, state->size[0] - plan->origin.x,
                        state->size[1] - plan->origin.y};
    }
    bool is_found = false;
    for (int32_t inset = MAX_STAIRS_INSET; inset >= 0 && !is_found; inset -= 2) {
        wr_feature_request request = {plan->mission.goal, WR_STAIRS_DOWN,
                                      wr_inflate_rect(map, -inset), inset > 0};
        if (!wr_add_planned_feature(plan, &state->layout->temporary, request, &is_found)) {
            return false;
        }
    }
    return is_found || fail_full_room(state, plan, plan->mission.goal, "its stairs");
}

/* Adds the keys to the drawn `plan`. */
[[nodiscard]] static bool add_keys(const arranger *state, wr_mission_plan *plan) {
    const wr_mission *mission = &plan->mission;
    for (uint32_t i = 0; i < mission->topology.node_count; i++) {
        const wr_mission_room *room = &mission->rooms[mission->order[i]];
        if (room->lock == 0) {
            continue;
        }
        wr_feature_request request = {room->key_room, WR_KEY, {-FAR, -FAR, FAR, FAR}};
        bool is_found = false;
        if (!wr_add_planned_feature(plan, &state->layout->temporary, request, &is_found)) {
            return false;
        }
        if (!is_found) {
            return fail_full_room(state, plan, room->key_room, "all of its keys");
        }
        plan->features.items[plan->features.count - 1].lock = room->lock;
    }
    return true;
}

/* Arranges `plans` from the top down, and stores in `*fits` whether all of them fit. */
[[nodiscard]] static bool arrange_levels(arranger *state, wr_mission_plan *plans, size_t plan_count,
                                         bool *fits) {
    for (wr_mission_plan *plan = plans; plan < plans + plan_count; plan++) {
        if (!choose_plan(state, plan, fits) ||
            (*fits && !(add_stairs_down(state, plan) && add_keys(state, plan)))) {
            return false;
        }
        if (!*fits) {
            break;
        }
        wr_cell stairs = plan->features.items[WR_STAIRS_DOWN_INDEX].cell;
        wr_rect extent = get_level_extent(state, plan);
        state->extent = state->has_landing ? wr_unite_rects(state->extent, extent) : extent;
        state->landing = (wr_cell){plan->origin.x + stairs.x, plan->origin.y + stairs.y};
        state->way_in_side = state->has_landing ? state->way_in_side : get_entrance_side(plan);
        state->has_landing = true;
    }
    return true;
}

bool wr_arrange_missions(wr_layout *layout, wr_mission_plan *plans, size_t plan_count,
                         bool has_openings, int32_t size[2]) {
    int32_t min_side = plans->problem.wall_width > 0 ? MIN_THICK_SIDE : 1;
    const arranger unsized = {.layout = layout, .size = {-1, -1}, .has_openings = has_openings};
    arranger state = unsized;
    memcpy(state.size, size, sizeof state.size);
    bool fits = false;
    if (!arrange_levels(&state, plans, plan_count, &fits)) {
        return false;
    }
    if (!fits) {
        state = unsized;
        if (!arrange_levels(&state, plans, plan_count, &fits)) {
            return false;
        }
        WR_ASSERT(fits);
    }
    int32_t lows[] = {state.extent.left, state.extent.top};
    int32_t lengths[] = {state.extent.right - lows[0], state.extent.bottom - lows[1]};
    int32_t needed[2];
    int32_t shifts[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        needed[axis] = WR_MAX(WR_MAX(lengths[axis], min_side), size[axis]);
        size[axis] = size[axis] < 0 ? needed[axis] : size[axis];
        shifts[axis] = state.size[axis] < 0 ? get_offset(&state, state.way_in_side, axis,
                                                         size[axis] - lengths[axis]) -
                                                  lows[axis]
                                            : 0;
    }
    for (size_t i = 0; i < plan_count; i++) {
        plans[i].origin.x += shifts[0];
        plans[i].origin.y += shifts[1];
    }
    const wr_element *element = &plans->mission.element;
    return (needed[0] == size[0] && needed[1] == size[1]) ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(element, needed[0] > size[0] ? WR_P_WIDTH : WR_P_DEPTH),
                      "the level is too small for its graph; a size that works is %dx%d, or remove "
                      "'size' to have it chosen",
                      (int)needed[0], (int)needed[1]);
}
