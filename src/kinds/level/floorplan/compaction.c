#include "kinds/level/floorplan/compaction.h"

#include "base/sort.h"
#include "kinds/level/floorplan/constraints.h"

/* The costs per cell: of a corridor, of one that could be straightened, of the drawing's size, and
 * of a door's distance from the centre of its wall. */
static constexpr int32_t LENGTH_WEIGHT = 3;
static constexpr int32_t JOG_WEIGHT = 6;
static constexpr int32_t SIZE_WEIGHT = 6;
static constexpr int32_t TIGHT_SIZE_WEIGHT = 60;
static constexpr int32_t CENTERING_WEIGHT = 1;

/* Passes come in rounds, one along each axis. They stop when a round gains less than this fraction
 * of the corridors' length. */
static constexpr int MAX_ROUND_COUNT = 6;
static constexpr int64_t MIN_GAIN_DIVISOR = 16;
/* The length that a bend counts as in wr_measure_corridors. */
static constexpr int64_t BEND_LENGTH = 3;
static constexpr int64_t COST_PER_ITEM = 30;

/* A room, or a segment that is perpendicular to the axis of the pass. Its variable has the same
 * index. Rooms come first, and the segments of a corridor are consecutive. */
typedef struct movable_item {
    int32_t size;      /* Along the axis. */
    int32_t low, high; /* Across the axis: its extent, including the wall after it. */
    uint32_t edge;     /* WR_NO_INDEX for a room. */
} movable_item;

typedef struct compaction_pass {
    const wr_floorplan_problem *problem;
    wr_floorplan *plan;
    wr_arena *scratch;
    unsigned axis;
    bool centers_doors;
    movable_item *items;
    uint32_t item_count;
    int32_t *values;       /* For each item, and then for the start and the end of the drawing. */
    uint32_t *first_items; /* By edge. */
    WR_ARRAY(wr_constraint) constraints;
} compaction_pass;

/* Returns the direction in which `segment` of `corridor` runs. */
static wr_direction get_segment_direction(const wr_corridor *corridor, uint32_t segment) {
    if (segment == 0) {
        return corridor->ends[0].range->side;
    }
    if (segment + 1 == corridor->segment_count) {
        return wr_rotate_clockwise(corridor->ends[1].range->side, 2);
    }
    const int32_t *coordinate = &corridor->coordinates[segment];
    return (wr_direction)(wr_get_segment_axis(corridor, segment) +
                          (coordinate[1] > coordinate[-1] ? 2U : 0U));
}

/* Returns the room at `end` of `segment` of the corridor of `edge`, or WR_NO_INDEX if there is a
 * bend. */
static uint32_t get_end_room(const wr_floorplan_problem *problem, const wr_floorplan *plan,
                             uint32_t edge, uint32_t segment, unsigned end) {
    return segment == wr_get_end_segment(&plan->corridors[edge], end)
               ? problem->topology->tails[2 * edge + end]
               : WR_NO_INDEX;
}

/* Stores in `extent` the first coordinate of `segment` along its axis and the one after its last.
 * `room_gap` is added to the first if that is at a room, and `bend_gap` to the second if that is at
 * a bend. */
static void get_segment_extent(const wr_floorplan_problem *problem, const wr_floorplan *plan,
                               uint32_t edge, uint32_t segment, int32_t gap, int32_t extent[2]) {
    const wr_corridor *corridor = &plan->corridors[edge];
    wr_direction direction = get_segment_direction(corridor, segment);
    unsigned axis = wr_get_direction_axis(direction);
    for (unsigned end = 0; end < 2; end++) {
        uint32_t room = get_end_room(problem, plan, edge, segment, end);
        bool is_high = end == wr_is_ascending(direction);
        if (room == WR_NO_INDEX) {
            extent[is_high] = corridor->coordinates[end ? segment + 1 : segment - 1] +
                              (is_high ? problem->corridor_width + gap : 0);
        } else {
            extent[is_high] = plan->origins[room][axis] +
                              (is_high ? 0 : problem->footprints[room].size[axis] + gap);
        }
    }
}

wr_rect wr_get_segment_rect(const wr_floorplan_problem *problem, const wr_floorplan *plan,
                            uint32_t edge, uint32_t segment) {
    int32_t extent[2];
    get_segment_extent(problem, plan, edge, segment, 0, extent);
    int32_t low = plan->corridors[edge].coordinates[segment];
    int32_t high = low + problem->corridor_width;
    return wr_get_segment_axis(&plan->corridors[edge], segment) == 0
               ? (wr_rect){extent[0], low, extent[1], high}
               : (wr_rect){low, extent[0], high, extent[1]};
}

int64_t wr_measure_corridors(const wr_floorplan_problem *problem, const wr_floorplan *plan) {
    int64_t length = 0;
    for (uint32_t edge = 0; edge < problem->topology->edge_count; edge++) {
        for (uint32_t segment = 0; segment < plan->corridors[edge].segment_count; segment++) {
            int32_t extent[2];
            get_segment_extent(problem, plan, edge, segment, 0, extent);
            length +=
                extent[1] - extent[0] + (segment > 0 ? BEND_LENGTH - problem->corridor_width : 0);
        }
    }
    return length;
}

/* Removes each segment of length 0 between two bends, and merges its neighbors. */
static void remove_empty_segments(wr_corridor *corridor) {
    int32_t *coordinates = corridor->coordinates;
    uint32_t count = 0;
    for (uint32_t i = 0; i < corridor->segment_count; i++) {
        if (count >= 2 && coordinates[count - 2] == coordinates[i]) {
            count--;
        } else {
            coordinates[count++] = coordinates[i];
        }
    }
    corridor->segment_count = count;
}

/* Returns the first segment of `corridor` that moves in the pass. Every second one does. */
static uint32_t get_first_movable(const compaction_pass *pass, const wr_corridor *corridor) {
    return wr_get_segment_axis(corridor, 0) == pass->axis;
}

/* Lists the items and their values. Returns false if allocation fails. */
[[nodiscard]] static bool list_items(compaction_pass *pass) {
    const wr_floorplan_problem *problem = pass->problem;
    const wr_topology *topology = problem->topology;
    const wr_floorplan *plan = pass->plan;
    unsigned axis = pass->axis;
    size_t capacity = topology->node_count;
    for (uint32_t edge = 0; edge < topology->edge_count; edge++) {
        capacity += plan->corridors[edge].segment_count / 2 + 1;
    }
    pass->items = WR_NEW(pass->scratch, movable_item, capacity);
    pass->values = WR_NEW(pass->scratch, int32_t, capacity + 2);
    pass->first_items = WR_NEW(pass->scratch, uint32_t, topology->edge_count);
    if (!pass->items || !pass->values || !pass->first_items ||
        !WR_RESERVE(pass->scratch, &pass->constraints, 4 * capacity)) {
        return false;
    }
    uint32_t count = 0;
    for (; count < topology->node_count; count++) {
        const int32_t *size = problem->footprints[count].size;
        int32_t low = plan->origins[count][!axis];
        pass->items[count] =
            (movable_item){size[axis], low, low + size[!axis] + problem->wall_width, WR_NO_INDEX};
        pass->values[count] = plan->origins[count][axis];
    }
    for (uint32_t edge = 0; edge < topology->edge_count; edge++) {
        const wr_corridor *corridor = &plan->corridors[edge];
        pass->first_items[edge] = count;
        for (uint32_t i = get_first_movable(pass, corridor); i < corridor->segment_count; i += 2) {
            int32_t extent[2];
            get_segment_extent(problem, plan, edge, i, problem->wall_width, extent);
            pass->items[count] =
                (movable_item){problem->corridor_width, extent[0], extent[1], edge};
            pass->values[count++] = corridor->coordinates[i];
        }
    }
    pass->item_count = count;
    pass->values[count] = 0;
    pass->values[count + 1] = plan->size[axis];
    return true;
}

[[nodiscard]] static bool add_constraint(compaction_pass *pass, wr_constraint constraint) {
    return WR_PUSH(pass->scratch, &pass->constraints, constraint);
}

/* Requires variable `high` to exceed variable `low` by at least `gap`. */
[[nodiscard]] static bool require_gap(compaction_pass *pass, uint32_t low, uint32_t high,
                                      int32_t gap) {
    return add_constraint(pass, (wr_constraint){low, high, gap, WR_HARD_CONSTRAINT, 0});
}

/* Returns the item of the movable `segment` of the corridor of `edge`. */
static uint32_t get_segment_item(const compaction_pass *pass, uint32_t edge, uint32_t segment) {
    return pass->first_items[edge] + segment / 2;
}

/* Adds the constraint between the two items that `segment` of the corridor of `edge` connects. */
[[nodiscard]] static bool constrain_length(compaction_pass *pass, uint32_t edge, uint32_t segment) {
    const wr_floorplan_problem *problem = pass->problem;
    const wr_corridor *corridor = &pass->plan->corridors[edge];
    uint32_t ends[2];
    for (unsigned end = 0; end < 2; end++) {
        uint32_t room = get_end_room(problem, pass->plan, edge, segment, end);
        ends[end] = room != WR_NO_INDEX
                        ? room
                        : get_segment_item(pass, edge, end ? segment + 1 : segment - 1);
    }
    bool is_ascending = wr_is_ascending(get_segment_direction(corridor, segment));
    uint32_t low = ends[!is_ascending];
    bool is_jog = segment > 0 && segment + 1 < corridor->segment_count &&
                  get_segment_direction(corridor, segment - 1) ==
                      get_segment_direction(corridor, segment + 1);
    int32_t gap =
        pass->items[low].size + (segment == 0 ? problem->min_lengths[edge] : problem->wall_width);
    return add_constraint(pass,
                          (wr_constraint){low, ends[is_ascending], is_jog ? 0 : gap,
                                          WR_HARD_CONSTRAINT, is_jog ? JOG_WEIGHT : LENGTH_WEIGHT});
}

/* Returns the item of the segment with which `half_edge` leaves its room. It must be movable. */
static uint32_t get_door_item(const compaction_pass *pass, uint32_t half_edge) {
    uint32_t edge = half_edge / 2;
    return get_segment_item(pass, edge,
                            wr_get_end_segment(&pass->plan->corridors[edge], half_edge & 1));
}

/* Keeps the door of `half_edge`, if it moves in the pass, in its range and apart from the next. */
[[nodiscard]] static bool constrain_door(compaction_pass *pass, uint32_t half_edge) {
    const wr_corridor_end *end = &pass->plan->corridors[half_edge / 2].ends[half_edge & 1];
    const wr_door_range *range = end->range;
    if (wr_get_direction_axis(range->side) == pass->axis) {
        return true;
    }
    uint32_t room = pass->problem->topology->tails[half_edge];
    uint32_t door = get_door_item(pass, half_edge);
    int32_t sum = range->low + range->high;
    return require_gap(pass, room, door, range->low) &&
           require_gap(pass, door, room, -range->high) &&
           (end->next_on_side == WR_NO_INDEX ||
            require_gap(pass, door, get_door_item(pass, end->next_on_side),
                        pass->problem->corridor_width + 1 +
                            pass->problem->footprints[room].extra_door_gap)) &&
           (!pass->centers_doors || !end->is_alone ||
            (add_constraint(pass, (wr_constraint){room, door, sum / 2, CENTERING_WEIGHT, 0}) &&
             add_constraint(pass,
                            (wr_constraint){door, room, -(sum + 1) / 2, CENTERING_WEIGHT, 0})));
}

/* Keeps item `high` after item `low`, which it faces. `low` may be the start of the drawing. */
[[nodiscard]] static bool separate_items(compaction_pass *pass, uint32_t low, uint32_t high) {
    if (low == pass->item_count) {
        return require_gap(pass, low, high, 0);
    }
    const movable_item *items = pass->items;
    /* Consecutive segments of a corridor already have the constraint of the one between them. */
    bool are_consecutive = items[low].edge != WR_NO_INDEX && items[low].edge == items[high].edge &&
                           (low + 1 == high || high + 1 == low);
    return are_consecutive ||
           require_gap(pass, low, high, items[low].size + pass->problem->wall_width);
}

/* Separates all items that face each other, by a sweep along the axis, and keeps them inside the
 * drawing. Stores in `*step_count` the work done. Returns false if allocation fails. */
[[nodiscard]] static bool constrain_order(compaction_pass *pass, int64_t *step_count) {
    uint32_t count = pass->item_count;
    size_t lane_count = (size_t)pass->plan->size[!pass->axis] + 1;
    wr_sort_entry *order = WR_NEW(pass->scratch, wr_sort_entry, count);
    uint32_t *last_items = WR_NEW(pass->scratch, uint32_t, lane_count);
    uint32_t *successors = wr_allocate_indices(pass->scratch, (size_t)count + 1);
    if (!order || !last_items || !successors) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (wr_sort_entry){(uint64_t)pass->values[i], i};
    }
    for (size_t lane = 0; lane < lane_count; lane++) {
        last_items[lane] = count;
    }
    bool ok = wr_sort_entries(order, count, pass->scratch);
    for (uint32_t i = 0; ok && i < count; i++) {
        uint32_t item = order[i].index;
        *step_count += COST_PER_ITEM + (pass->items[item].high - pass->items[item].low) / 4;
        for (int32_t lane = pass->items[item].low; ok && lane < pass->items[item].high; lane++) {
            uint32_t last = last_items[lane];
            ok = successors[last] == item || separate_items(pass, last, item);
            successors[last] = last_items[lane] = item;
        }
    }
    for (size_t lane = 0; ok && lane < lane_count; lane++) {
        uint32_t last = last_items[lane];
        ok = last == count || successors[last] == count + 1 ||
             require_gap(pass, last, count + 1, pass->items[last].size);
        successors[last] = count + 1;
    }
    return ok && add_constraint(pass, (wr_constraint){count, count + 1, 0, WR_HARD_CONSTRAINT,
                                                      pass->problem->is_tight ? TIGHT_SIZE_WEIGHT
                                                                              : SIZE_WEIGHT});
}

/* Adds the problem's `max_margins` along the axis, if it has any. */
[[nodiscard]] static bool constrain_margins(compaction_pass *pass) {
    const wr_floorplan_problem *problem = pass->problem;
    uint32_t room = problem->entrance;
    int32_t before = problem->max_margins[pass->axis];
    int32_t after = problem->max_margins[pass->axis + 2] + pass->items[room].size;
    return !problem->has_max_margins[pass->axis] ||
           (add_constraint(
                pass, (wr_constraint){room, pass->item_count, -before, TIGHT_SIZE_WEIGHT, 0}) &&
            add_constraint(
                pass, (wr_constraint){pass->item_count + 1, room, -after, TIGHT_SIZE_WEIGHT, 0}));
}

/* Copies the values to the plan, so that the drawing starts at 0. */
static void store_values(const compaction_pass *pass) {
    const wr_topology *topology = pass->problem->topology;
    wr_floorplan *plan = pass->plan;
    int32_t start = pass->values[pass->item_count];
    const int32_t *value = pass->values;
    for (uint32_t room = 0; room < topology->node_count; room++) {
        plan->origins[room][pass->axis] = *value++ - start;
    }
    for (uint32_t edge = 0; edge < topology->edge_count; edge++) {
        wr_corridor *corridor = &plan->corridors[edge];
        for (uint32_t i = get_first_movable(pass, corridor); i < corridor->segment_count; i += 2) {
            corridor->coordinates[i] = *value++ - start;
        }
        remove_empty_segments(corridor);
    }
    plan->size[pass->axis] = pass->values[pass->item_count + 1] - start;
}

/* Runs `pass`, whose members up to `centers_doors` are set. */
[[nodiscard]] static bool run_pass(compaction_pass pass, wr_budget *budget) {
    wr_arena_mark mark = wr_arena_get_mark(pass.scratch);
    int64_t step_count = 0;
    bool ok = list_items(&pass) && constrain_order(&pass, &step_count) &&
              constrain_margins(&pass) && wr_budget_consume(budget, step_count);
    for (uint32_t edge = 0; ok && edge < pass.problem->topology->edge_count; edge++) {
        const wr_corridor *corridor = &pass.plan->corridors[edge];
        ok = constrain_door(&pass, 2 * edge) && constrain_door(&pass, 2 * edge + 1);
        for (uint32_t i = !get_first_movable(&pass, corridor); ok && i < corridor->segment_count;
             i += 2) {
            ok = constrain_length(&pass, edge, i);
        }
    }
    ok = ok && wr_solve_constraints(pass.values, pass.item_count + 2, pass.constraints.items,
                                    (uint32_t)pass.constraints.count, pass.scratch, budget);
    if (ok) {
        store_values(&pass);
    }
    wr_arena_rewind(pass.scratch, mark);
    return ok;
}

bool wr_compact_floorplan(const wr_floorplan_problem *problem, wr_floorplan *plan,
                          wr_arena *scratch, wr_budget *budget) {
    for (uint32_t edge = 0; edge < problem->topology->edge_count; edge++) {
        remove_empty_segments(&plan->corridors[edge]);
    }
    int64_t length = INT64_MAX;
    for (int round = 0; round < MAX_ROUND_COUNT; round++) {
        for (unsigned axis = 0; axis < 2; axis++) {
            compaction_pass pass = {.problem = problem,
                                    .plan = plan,
                                    .scratch = scratch,
                                    .axis = axis ^ (problem->seed & 1),
                                    .centers_doors = round > 0 && !problem->is_tight};
            if (!run_pass(pass, budget)) {
                return false;
            }
        }
        int64_t new_length = wr_measure_corridors(problem, plan);
        if (length - new_length <= new_length / MIN_GAIN_DIVISOR) {
            break;
        }
        length = new_length;
    }
    return true;
}
