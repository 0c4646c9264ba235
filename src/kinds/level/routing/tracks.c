#include "kinds/level/routing/tracks.h"

#include "kinds/level/grid/clearance.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/symmetry/mirror.h"

/* What a track's traits add to its cost, of which each slice is 1. */
static constexpr int32_t BEND_COST = 3;
static constexpr int32_t BREACH_COST = 14;
static constexpr int32_t RECESS_COST = 3;        /* For each slice. */
static constexpr int32_t ROUND_RECESS_COST = 30; /* A recess spoils a circle. */
static constexpr int32_t CORNER_COST = 3;
static constexpr int32_t CROWDED_COST = 8; /* A feature or another passage is at the doorway. */
static constexpr int32_t BRANCH_COST = 3;
static constexpr int32_t ROOM_TO_ROOM_COST = 6; /* Under `connect: maze`, streets come first. */
static constexpr int32_t ASYMMETRY_COST = 24;
static constexpr uint32_t RANDOM_COST_RANGE = 3;

/* A slice and the cell on each side of it, as bit masks. Bit 0 is the cell before the slice. */
typedef struct slice {
    uint32_t own;     /* The floor of the node that the body comes from. */
    uint32_t foreign; /* Other floor. */
    uint32_t other;   /* The owner of that floor, or WR_FIXED_ROCK if it has several. */
    bool is_blocked;  /* The slice has rock that must not be dug. */
} slice;

/* Returns the top left cell of the slice `step` steps in front of `body`. */
static wr_cell get_slice_origin(wr_body body, int32_t step) {
    int32_t front = body.direction >= WR_TO_EAST ? body.width - 1 : 0;
    return wr_step_cell(body.anchor, body.direction, front + step);
}

/* Returns the cell `lane` cells east or south of `origin`, along a slice of `body`. */
static wr_cell get_lane_cell(wr_body body, wr_cell origin, int32_t lane) {
    bool is_vertical = body.direction & 1;
    return (wr_cell){origin.x + (is_vertical ? lane : 0), origin.y + (is_vertical ? 0 : lane)};
}

wr_rect wr_get_slice_rect(wr_body body, int32_t step) {
    wr_cell first = get_slice_origin(body, step);
    wr_cell last = get_lane_cell(body, first, body.width - 1);
    return (wr_rect){first.x, first.y, last.x + 1, last.y + 1};
}

/* Returns the slice `step` steps in front of `body`, which comes from `node`. In a thin level the
 * cells at its sides do not matter, and read as rock. */
static inline slice read_slice(wr_track_search *search, uint32_t node, wr_body body, int32_t step) {
    int32_t margin = search->network->context->level->is_thick;
    wr_cell first = get_slice_origin(body, step);
    slice result = {};
    search->slice_count++;
    for (int32_t lane = -margin; lane < body.width + margin; lane++) {
        uint32_t owner = wr_get_cell_owner(search->network, get_lane_cell(body, first, lane));
        if (owner == WR_FREE_ROCK) {
            continue;
        }
        if (owner == node) {
            result.own |= 1U << (lane + 1);
        } else if (owner < WR_FREE_ROCK) {
            result.other = !result.foreign || result.other == owner ? owner : WR_FIXED_ROCK;
            result.foreign |= 1U << (lane + 1);
        } else {
            result.is_blocked |= lane >= 0 && lane < body.width;
        }
    }
    return result;
}

/* Returns whether `mask` has every cell of a slice of `body`. */
static bool is_slice_full(uint32_t mask, wr_body body) {
    uint32_t lanes = ((1U << body.width) - 1) << 1;
    return (mask & lanes) == lanes;
}

/* Returns whether `node` owns the whole slice `step` steps in front of `body`. */
static inline bool is_slice_owned(wr_track_search *search, uint32_t node, wr_body body,
                                  int32_t step) {
    wr_cell first = get_slice_origin(body, step);
    search->slice_count++;
    for (int32_t lane = 0; lane < body.width; lane++) {
        if (wr_get_cell_owner(search->network, get_lane_cell(body, first, lane)) != node) {
            return false;
        }
    }
    return true;
}

static wr_body advance_body(wr_body body, int32_t step_count) {
    body.anchor = wr_step_cell(body.anchor, body.direction, step_count);
    return body;
}

static wr_body turn_body(wr_body body, unsigned quarter_turns) {
    body.direction = wr_rotate_clockwise(body.direction, quarter_turns);
    return body;
}

/* Returns whether `body` stands wholly on open floor of `node`. */
static bool is_standing_on(wr_track_search *search, uint32_t node, wr_body body) {
    for (int32_t step = 0; step > -body.width; step--) {
        if (!is_slice_owned(search, node, body, step)) {
            return false;
        }
    }
    const wr_level *level = search->network->context->level;
    return level->is_thick || wr_is_rect_open(level, wr_get_body_rect(body.anchor, body.width));
}

/* Returns the room that is `node`, or NULL. */
static const wr_room *get_room(const wr_track_search *search, uint32_t node) {
    const wr_level *level = search->network->context->level;
    return node < level->rooms.count ? &level->rooms.items[node] : NULL;
}

/* Returns the recess depth for `body` on `node`, or -1 if it cannot leave there. The node's floor
 * must only recede in front of it, since digging would otherwise enclose rock. */
static int32_t measure_recess(wr_track_search *search, uint32_t node, wr_body body) {
    const wr_network *network = search->network;
    bool is_rigid = network->nodes.items[node].is_passage ||
                    wr_is_cell_set(&network->masks->authored, body.anchor);
    uint32_t previous = 0;
    for (int32_t depth = 0; depth <= (is_rigid ? 0 : body.width); depth++) {
        slice next = read_slice(search, node, body, depth + 1);
        if (!next.own) {
            return depth;
        }
        previous = depth == 0 ? read_slice(search, node, body, 0).own : previous;
        if (next.foreign || next.is_blocked || next.own & ~previous ||
            is_slice_full(next.own, body)) {
            break;
        }
        previous = next.own;
    }
    return -1;
}

/* Returns how many of the two cells beside the slice `step` steps in front of `body` are owned by
 * `node` or, if that is WR_FREE_ROCK, by any passage. */
static inline int32_t count_flanks(const wr_network *network, wr_body body, int32_t step,
                                   uint32_t node) {
    wr_cell first = get_slice_origin(body, step);
    int32_t count = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t owner =
            wr_get_cell_owner(network, get_lane_cell(body, first, side == 0 ? -1 : body.width));
        count += owner < WR_FREE_ROCK &&
                 (node == WR_FREE_ROCK ? network->nodes.items[owner].is_passage : owner == node);
    }
    return count;
}

/* Returns the cost of the recess at `end`. */
static int32_t rate_recess(const wr_track_search *search, wr_track_end end) {
    const wr_room *room = get_room(search, end.node);
    return end.recess_depth * RECESS_COST +
           (room && room->is_round && end.recess_depth > 0) * ROUND_RECESS_COST;
}

/* Returns the cost of a doorway at `end`. The best is in the middle of a straight, free wall. */
static int32_t rate_end(const wr_track_search *search, wr_track_end end) {
    const wr_network *network = search->network;
    const wr_network_node *node = &network->nodes.items[end.node];
    const wr_room *room = get_room(search, end.node);
    wr_rect front = wr_get_slice_rect(end.body, 0);
    bool is_crowded = wr_is_any_cell_set(&network->masks->features,
                                         wr_get_body_rect(end.body.anchor, end.body.width)) ||
                      count_flanks(network, end.body, 1, WR_FREE_ROCK) > 0;
    int32_t cost =
        rate_recess(search, end) + is_crowded * CROWDED_COST + node->is_passage * BRANCH_COST;
    if (!room) {
        return cost;
    }
    int32_t doubled_offset =
        end.body.direction & 1 ? front.left + front.right - node->bounds.left - node->bounds.right
                               : front.top + front.bottom - node->bounds.top - node->bounds.bottom;
    return cost + (count_flanks(network, end.body, 0, end.node) < 2) * CORNER_COST +
           WR_MIN(WR_MAX(doubled_offset, -doubled_offset) / 3, CORNER_COST);
}

/* Returns the bounds of the bodies at both ends of `track`, which contain all of it. */
static wr_rect get_track_bounds(const wr_track *track) {
    return wr_get_swept_rect(track->ends[0].body.anchor, track->ends[1].body.anchor,
                             track->ends[0].body.width);
}

/* Returns the mirror that contains all of `track`, or NULL. */
static const wr_mirror *find_track_mirror(const wr_network *network, const wr_track *track) {
    wr_rect bounds = get_track_bounds(track);
    const wr_mirror *mirror =
        wr_find_mirror(network->context->level, network->masks, (wr_cell){bounds.left, bounds.top});
    return mirror && wr_rect_has_cell(mirror->rect, (wr_cell){bounds.right - 1, bounds.bottom - 1})
               ? mirror
               : NULL;
}

/* Returns what `track` costs for impairing a mirror: by leaving one, or by coming so near to its
 * line that it would touch its twin. */
static int32_t rate_symmetry(const wr_network *network, const wr_track *track) {
    const wr_level *level = network->context->level;
    const wr_mirror *mirror = find_track_mirror(network, track);
    if (!mirror) {
        return wr_find_mirror(level, network->masks, track->ends[0].body.anchor) ||
                       wr_find_mirror(level, network->masks, track->ends[1].body.anchor)
                   ? ASYMMETRY_COST
                   : 0;
    }
    wr_rect dug = wr_unite_rects(wr_get_slice_rect(track->ends[0].body, 1),
                                 wr_get_slice_rect(track->ends[1].body, 1));
    wr_rect twin = wr_reflect_rect(mirror, dug);
    if (wr_rect_is_empty(wr_intersect_rects(wr_inflate_rect(dug, 1), twin))) {
        return 0;
    }
    bool is_own_twin = dug.left == twin.left && dug.top == twin.top &&
                       wr_are_cells_equal(track->bend, track->ends[0].body.anchor);
    return is_own_twin ? ASYMMETRY_COST : 4 * ASYMMETRY_COST;
}

/* Returns whether a reroll, if one is in progress, may open the wall in front of `body`. */
static bool may_open_wall(const wr_level_context *context, wr_body body) {
    const wr_reroll *reroll = context->reroll;
    wr_rect front = wr_get_slice_rect(body, 0);
    wr_cell cell = {front.left, front.top};
    return !reroll || context->level->is_thick || !wr_is_any_cell_set(&reroll->fixed, front) ||
           (wr_is_cell_set(&reroll->joinable, cell) &&
            !wr_is_any_cell_set(&reroll->fixed, wr_get_slice_rect(body, 1)));
}

/* Returns whether `search` accepts a track from the node `from` to the owner `to`. */
static bool is_target(const wr_track_search *search, uint32_t from, uint32_t to) {
    wr_network *network = search->network;
    return to < WR_FREE_ROCK &&
           (search->excluded_mark > 0
                ? network->nodes.items[to].mark != search->excluded_mark
                : wr_find_node_set(network, from) != wr_find_node_set(network, to));
}

/* Completes the cost of `track`, which ends at a target, and makes it the best of `search` if it
 * qualifies. */
static void submit_track(wr_track_search *search, wr_track track) {
    wr_network *network = search->network;
    const wr_level_context *context = network->context;
    uint32_t from = track.ends[0].node, to = track.ends[1].node;
    if (!may_open_wall(context, track.ends[0].body) ||
        !may_open_wall(context, track.ends[1].body)) {
        return;
    }
    wr_seed seed =
        wr_derive_seed(context->element->seed, wr_get_cell_index(context->level, track.bend));
    track.cost += rate_end(search, track.ends[1]) + rate_symmetry(network, &track) +
                  (int32_t)wr_random_index(seed, RANDOM_COST_RANGE);
    if (wr_is_connected_by_maze(context) && get_room(search, from) && get_room(search, to)) {
        track.cost += ROOM_TO_ROOM_COST;
    }
    if (track.cost <= search->max_cost) {
        search->best = track;
        search->is_found = true;
        search->max_cost = track.cost - 1;
    }
}

/* Ends `track` on `node`, whose floor is in the slice in front of `body`, if a body can enter it.
 */
static void end_track(wr_track_search *search, wr_track track, wr_body body, uint32_t node) {
    for (int32_t depth = 0; depth <= body.width; depth++) {
        wr_body inside = turn_body(advance_body(body, body.width + depth), 2);
        if (is_standing_on(search, node, inside)) {
            track.ends[1] = (wr_track_end){inside, node, depth};
            if (measure_recess(search, node, inside) == depth) {
                submit_track(search, track);
            }
            return;
        }
    }
}

/* Moves `*body` one step along `*track` if the slice in front of it is rock, and returns true.
 * Otherwise tries to end the track there. */
[[nodiscard]] static inline bool extend_track(wr_track_search *search, wr_track *track,
                                              wr_body *body) {
    if (track->cost > search->max_cost) {
        return false;
    }
    slice next = read_slice(search, track->ends[0].node, *body, 1);
    if (next.own || next.is_blocked) {
        return false;
    }
    if (next.foreign) {
        /* A thick level needs one slice for the wall. */
        if (track->length >= search->network->context->level->is_thick &&
            is_target(search, track->ends[0].node, next.other)) {
            end_track(search, *track, *body, next.other);
        }
        return false;
    }
    *body = advance_body(*body, 1);
    track->length++;
    track->cost++;
    return true;
}

/* Searches the tracks that follow `track` up to `body` and then turn left or right. */
static void search_bends(wr_track_search *search, wr_track track, wr_body body) {
    bool is_thick = search->network->context->level->is_thick;
    if (track.length < body.width + is_thick || track.cost + BEND_COST > search->max_cost) {
        return;
    }
    slice ahead = read_slice(search, track.ends[0].node, body, 1);
    if (is_thick && (ahead.own || ahead.foreign)) {
        return;
    }
    track.bend = body.anchor;
    track.cost += BEND_COST;
    for (unsigned quarter_turns = 1; quarter_turns < 4; quarter_turns += 2) {
        wr_track branch = track;
        wr_body turned = turn_body(body, quarter_turns);
        while (extend_track(search, &branch, &turned)) {
        }
    }
}

/* Searches the straight track from the first end of `track` in which the floor of its node only
 * recedes and that of one other node only advances. */
static void search_breach(wr_track_search *search, wr_track track) {
    wr_body body = track.ends[0].body;
    uint32_t node = track.ends[0].node;
    slice previous = read_slice(search, node, body, 0);
    track.is_breach = true;
    for (int32_t step = 1; step <= 4 * body.width + 2; step++) {
        slice next = read_slice(search, node, body, step);
        if (next.is_blocked || next.own & ~previous.own || is_slice_full(next.own, body) ||
            (next.foreign && !is_target(search, node, next.other)) ||
            (previous.foreign && next.other != previous.other) ||
            (previous.foreign & ~next.foreign && !is_slice_full(previous.foreign, body))) {
            return;
        }
        wr_body inside = turn_body(advance_body(body, step), 2);
        if (next.foreign && is_standing_on(search, next.other, inside)) {
            track.ends[1] = (wr_track_end){inside, next.other};
            track.length = step - body.width;
            track.cost += BREACH_COST + track.length;
            submit_track(search, track);
            return;
        }
        previous = next;
    }
}

/* As wr_search_tracks, for a `body` that has a cell in front of it that is not of `node`. */
static void search_from_wall(wr_track_search *search, uint32_t node, wr_body body) {
    if (!is_standing_on(search, node, body)) {
        return;
    }
    wr_track track = {.ends = {{body, node}}, .bend = body.anchor};
    track.cost = rate_end(search, track.ends[0]);
    if (track.cost > search->max_cost) {
        return;
    }
    if (track.cost + BREACH_COST <= search->max_cost) {
        search_breach(search, track);
    }
    track.ends[0].recess_depth = measure_recess(search, node, body);
    if (track.ends[0].recess_depth < 0) {
        return;
    }
    track.cost += rate_recess(search, track.ends[0]);
    body = advance_body(body, track.ends[0].recess_depth);
    while (extend_track(search, &track, &body)) {
        if (!search->is_straight) {
            search_bends(search, track, body);
        }
    }
}

void wr_search_tracks(wr_track_search *search, uint32_t node, wr_body body) {
    if (!is_slice_owned(search, node, body, 1)) {
        search_from_wall(search, node, body);
    }
}

void wr_search_node_tracks(wr_track_search *search, uint32_t node) {
    int32_t width = wr_get_corridor_width(search->network->context);
    wr_rect bounds = search->network->nodes.items[node].bounds;
    for (wr_cell anchor = {0, bounds.top}; anchor.y <= bounds.bottom - width; anchor.y++) {
        search->slice_count += (bounds.right - bounds.left) / 4;
        for (anchor.x = bounds.left; anchor.x <= bounds.right - width; anchor.x++) {
            if (wr_get_cell_owner(search->network, anchor) != node) {
                continue;
            }
            for (wr_direction direction = 0; direction < 4; direction++) {
                wr_search_tracks(search, node, (wr_body){anchor, direction, width});
            }
        }
    }
}

/* Returns the twin of `body`. */
static wr_body reflect_body(const wr_mirror *mirror, wr_body body) {
    return (wr_body){wr_reflect_origin(mirror, wr_get_body_rect(body.anchor, body.width)),
                     wr_reflect_direction(mirror, body.direction), body.width};
}

/* Follows `*twin` from its first end, turning at its bend towards the direction opposite to
 * `last_direction`, and submits it to `search` if it ends on floor. */
static void retrace_track(wr_track_search *search, wr_track twin, wr_direction last_direction) {
    wr_body body = advance_body(twin.ends[0].body, twin.ends[0].recess_depth);
    while (extend_track(search, &twin, &body)) {
        if (wr_are_cells_equal(body.anchor, twin.bend)) {
            slice ahead = read_slice(search, twin.ends[0].node, body, 1);
            if (search->network->context->level->is_thick && (ahead.own || ahead.foreign)) {
                return;
            }
            body.direction = wr_rotate_clockwise(last_direction, 2);
        }
    }
}

bool wr_find_twin_track(wr_network *network, const wr_track *track, wr_track *twin) {
    const wr_mirror *mirror = find_track_mirror(network, track);
    if (!mirror || rate_symmetry(network, track) > 0) {
        return false;
    }
    wr_body start = reflect_body(mirror, track->ends[0].body);
    wr_body goal = reflect_body(mirror, track->ends[1].body);
    uint32_t node = wr_get_cell_owner(network, start.anchor);
    /* No node has the excluded mark, so the twin may close a loop. */
    wr_track_search search = {network, .excluded_mark = UINT32_MAX, .max_cost = INT32_MAX};
    if (node >= WR_FREE_ROCK || !is_standing_on(&search, node, start)) {
        return false;
    }
    *twin =
        (wr_track){.ends = {{start, node, track->ends[0].recess_depth}},
                   .bend = wr_reflect_origin(mirror, wr_get_body_rect(track->bend, start.width))};
    if (track->is_breach) {
        search_breach(&search, *twin);
    } else if (measure_recess(&search, node, start) == twin->ends[0].recess_depth) {
        retrace_track(&search, *twin, goal.direction);
    }
    *twin = search.best;
    return search.is_found && wr_are_cells_equal(twin->ends[1].body.anchor, goal.anchor);
}
