/* Chooses the tracks of a routed level: first along the line of each mirror, then the cheapest
 * between separate sets, as Kruskal's algorithm would, and last those that close loops. */
#include "kinds/level/routing/routing.h"

#include "base/sort.h"
#include "kinds/level/builder.h"
#include "kinds/level/carve/prefabs.h"
#include "kinds/level/connect/loops.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/counts.h"
#include "kinds/level/grid/quarters.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/routing/clearing.h"
#include "kinds/level/routing/tracks.h"
#include "kinds/level/symmetry/mirror.h"

static constexpr int64_t BUDGET_PER_CELL = 12;
static constexpr int64_t BUDGET_PER_SLICE = 2;

/* The maximum cost of a track in each round of joining sets. */
static constexpr int32_t ROUND_COSTS[] = {6, 10, 16, 26, 44, 90};

static constexpr int32_t MAX_STUB_TRACK_COST = 160;

/* Which tracks one round of adding loops accepts. */
typedef struct loop_round {
    uint32_t min_link_count; /* Between its two nodes so far. Adjacent rooms have 2. */
    int32_t max_cost;
    bool is_exhaustive; /* It is used only if `loops` gives the number. */
} loop_round;

static constexpr loop_round LOOP_ROUNDS[] = {
    {9, 18}, {5, 22}, {3, 28}, {3, 64, true}, {1, 200, true}};

typedef struct router {
    wr_network network;
    wr_sort_entry *order; /* The initial nodes, shuffled. */
    uint32_t last_mark;
    WR_ARRAY(uint32_t) queue;
} router;

/* Digs the best track of `search`, if it has one, and its twin. Adds the number of tracks that were
 * dug to `*dug_count`. Returns false after reporting an error. */
[[nodiscard]] static bool dig_best_track(wr_track_search *search, int64_t *dug_count) {
    wr_network *network = search->network;
    if (!wr_consume_level_budget(network->context, BUDGET_PER_SLICE * search->slice_count) ||
        (search->is_found && !wr_dig_track(network, &search->best))) {
        return false;
    }
    *dug_count += search->is_found;
    wr_track twin;
    if (!search->is_found || !wr_find_twin_track(network, &search->best, &twin) ||
        (wr_find_node_set(network, twin.ends[0].node) ==
             wr_find_node_set(network, twin.ends[1].node) &&
         !wr_allows_extra_loops(network->context))) {
        return true;
    }
    ++*dug_count;
    return wr_dig_track(network, &twin);
}

/* Digs the best track from `node` that `search` accepts, as dig_best_track does. */
[[nodiscard]] static bool dig_from_node(wr_track_search search, uint32_t node, int64_t *dug_count) {
    wr_search_node_tracks(&search, node);
    return dig_best_track(&search, dug_count);
}

/* Joins the consecutive nodes on the line of `mirror` by straight passages that are centered on it.
 */
[[nodiscard]] static bool dig_along_mirror(wr_network *network, const wr_mirror *mirror) {
    wr_rect line =
        wr_center_on_mirror(mirror, mirror->rect, wr_get_corridor_width(network->context));
    wr_body body = {{line.left, line.top},
                    mirror->axis == WR_X ? WR_TO_SOUTH : WR_TO_EAST,
                    mirror->axis == WR_X ? line.right - line.left : line.bottom - line.top};
    bool ok = true;
    for (; ok && wr_rect_has_cell(line, body.anchor);
         body.anchor = wr_step_cell(body.anchor, body.direction, 1)) {
        uint32_t node = wr_get_cell_owner(network, body.anchor);
        wr_track_search search = {network, .max_cost = INT32_MAX, .is_straight = true};
        if (node < network->initial_node_count) {
            wr_search_tracks(&search, node, body);
            search.is_found &= wr_rect_has_cell(line, search.best.ends[1].body.anchor);
            ok = dig_best_track(&search, &(int64_t){0});
        }
    }
    return ok;
}

/* Returns whether `body` stands at the blunt end of a passage that a reroll has cut off. */
static bool is_at_stub_end(const wr_network *network, wr_body body) {
    const wr_level *level = network->context->level;
    wr_rect front = wr_get_slice_rect(body, 0);
    wr_direction backward = (wr_direction) !(body.direction & 1);
    wr_cell first = {front.left, front.top}, last = {front.right - 1, front.bottom - 1};
    return wr_is_cell_mutable(network->context->reroll, first) &&
           !wr_can_step(level, first, body.direction) && !wr_can_step(level, first, backward) &&
           !wr_can_step(level, last, wr_rotate_clockwise(backward, 2)) &&
           wr_is_any_cell_set(&network->context->reroll->stubs,
                              wr_get_body_rect(body.anchor, body.width));
}

/* Continues each passage that a reroll has cut off to some other node. Returns false after an
 * error, or after rejecting the reroll if no track leads to one. */
[[nodiscard]] static bool continue_stubs(router *state) {
    wr_network *network = &state->network;
    const wr_level *level = network->context->level;
    bool ok = true;
    for (uint32_t i = 0; ok && i < 4 * wr_get_level_area(level); i++) {
        wr_body body = {wr_get_cell_at_index(level, i / 4), (wr_direction)(i % 4),
                        wr_get_corridor_width(network->context)};
        uint32_t node = network->owners[i / 4];
        if (node < network->initial_node_count && is_at_stub_end(network, body)) {
            /* No node has the mark, so the track may close a loop. */
            wr_track_search search = {network,
                                      wr_allows_extra_loops(network->context) ? UINT32_MAX : 0,
                                      MAX_STUB_TRACK_COST};
            wr_search_tracks(&search, node, body);
            ok = dig_best_track(&search, &(int64_t){0}) &&
                 (search.is_found || wr_reject_reroll(network->context));
        }
    }
    return ok;
}

/* Digs tracks between separate sets, the cheapest first, while there are several. */
[[nodiscard]] static bool join_sets(router *state) {
    wr_network *network = &state->network;
    const wr_mirrors *mirrors = network->masks->mirrors;
    bool ok = !network->context->reroll || continue_stubs(state);
    for (size_t i = 0; ok && mirrors && i < mirrors->list.count; i++) {
        ok = dig_along_mirror(network, &mirrors->list.items[i]);
    }
    for (size_t round = 0; round < WR_COUNT_OF(ROUND_COSTS); round++) {
        wr_track_search search = {network, .max_cost = ROUND_COSTS[round] +
                                                       network->context->extra_corridor_width};
        for (size_t i = 0; ok && i < network->initial_node_count && network->set_count > 1; i++) {
            uint32_t node = state->order[i].index;
            /* A set that has most of the nodes is found from the others in less time. */
            ok = 2 * wr_get_set_size(&network->sets, node) > network->initial_node_count ||
                 dig_from_node(search, node, &(int64_t){0});
        }
    }
    return ok;
}

/* Gives a new mark to the nodes that are fewer than `link_count` links from `start`, and leaves
 * them in the queue. Returns false after reporting an error. */
[[nodiscard]] static bool mark_near_nodes(router *state, uint32_t start, uint32_t link_count) {
    const wr_level_context *context = state->network.context;
    wr_network_node *nodes = state->network.nodes.items;
    nodes[start].mark = ++state->last_mark;
    state->queue.count = 0;
    bool ok = WR_PUSH(wr_get_pass_scratch(context), &state->queue, start);
    size_t head = 0;
    for (uint32_t depth = 1; depth < link_count; depth++) {
        for (size_t end = state->queue.count; ok && head < end; head++) {
            const wr_network_node *node = &nodes[state->queue.items[head]];
            ok = wr_consume_level_budget(context, (int64_t)node->neighbors.count);
            for (size_t i = 0; ok && i < node->neighbors.count; i++) {
                uint32_t next = node->neighbors.items[i];
                ok = nodes[next].mark == state->last_mark ||
                     WR_PUSH(wr_get_pass_scratch(context), &state->queue, next);
                nodes[next].mark = state->last_mark;
            }
        }
    }
    return ok;
}

/* Digs the best track from `node` that closes a loop under the rules of `round`, as dig_best_track
 * does. In a small network every node may be too near. */
[[nodiscard]] static bool dig_loop(router *state, loop_round round, uint32_t node,
                                   int64_t *loop_count) {
    wr_network *network = &state->network;
    int32_t max_cost = round.max_cost + network->context->extra_corridor_width;
    return mark_near_nodes(state, node, round.min_link_count) &&
           (state->queue.count == network->nodes.count ||
            dig_from_node((wr_track_search){network, state->last_mark, max_cost}, node,
                          loop_count));
}

/* Returns the index of the quarter of the level that has the center of `node`. */
static int get_node_quarter(const wr_network *network, uint32_t node) {
    const wr_level *level = network->context->level;
    wr_rect bounds = network->nodes.items[node].bounds;
    return (bounds.left + bounds.right > level->width) |
           (bounds.top + bounds.bottom > level->height) << 1;
}

/* Adds loops under the rules of `round` until `*loop_count` reaches `requested_count`, visiting the
 * quarters in turn. Returns false after reporting an error. */
[[nodiscard]] static bool add_loops(router *state, loop_round round, int64_t requested_count,
                                    int64_t *loop_count) {
    wr_network *network = &state->network;
    size_t cursors[WR_QUARTER_COUNT] = {};
    bool ok = true;
    for (int quarter = get_node_quarter(network, state->order[0].index), idle_count = 0;
         ok && idle_count < WR_QUARTER_COUNT && *loop_count < requested_count;
         quarter = (quarter + 1) % WR_QUARTER_COUNT) {
        int64_t previous_count = *loop_count;
        while (ok && cursors[quarter] < network->initial_node_count &&
               *loop_count == previous_count) {
            uint32_t node = state->order[cursors[quarter]].index;
            if (get_node_quarter(network, node) == quarter) {
                ok = dig_loop(state, round, node, loop_count);
            }
            cursors[quarter] += !round.is_exhaustive || *loop_count == previous_count;
        }
        idle_count = *loop_count == previous_count ? idle_count + 1 : 0;
    }
    return ok;
}

/* Adds the loops that the level requests, and stores their total in `*loop_count`. */
[[nodiscard]] static bool add_requested_loops(router *state, int64_t *loop_count) {
    const wr_level_context *context = state->network.context;
    bool is_required = wr_has_value(context->element, WR_P_LOOPS);
    int64_t requested_count = wr_get_requested_loop_count(context);
    *loop_count = wr_compute_loop_count(wr_count_level_elements(context->level), 1);
    for (size_t i = 0; i < WR_COUNT_OF(LOOP_ROUNDS) && *loop_count < requested_count; i++) {
        if ((is_required || !LOOP_ROUNDS[i].is_exhaustive) &&
            !add_loops(state, LOOP_ROUNDS[i], requested_count, loop_count)) {
            return false;
        }
        *loop_count = wr_compute_loop_count(wr_count_level_elements(context->level), 1);
    }
    return *loop_count >= requested_count || !is_required ||
           wr_fail_loop_count(context->layout, context->element, context->level, *loop_count,
                              requested_count);
}

/* Reports why the floor is still not connected. Returns false. */
[[nodiscard]] static bool fail_connection(const wr_level_context *context,
                                          const wr_districts *districts) {
    if (context->extra_corridor_width == 0) {
        return wr_fail_sealed_prefab(context, &districts->pending_rooms);
    }
    return wr_fail_at(
        context->layout->error, WARREN_ERROR_IMPOSSIBLE,
        wr_get_property_span(context->element, WR_P_CORRIDOR_WIDTH),
        "a corridor %d cells wide cannot reach all floor past the walls of the level's "
        "%s; widen the gaps in them, or reduce 'corridor-width'",
        (int)wr_get_corridor_width(context), context->sketch ? "sketch" : "stamps");
}

bool wr_route_passages(const wr_level_context *context, wr_cell_masks *masks,
                       const wr_districts *districts, int64_t *loop_count) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    router state = {};
    if (!wr_consume_budget_per_cell(context, BUDGET_PER_CELL) ||
        !wr_init_network(&state.network, context, masks)) {
        return false;
    }
    uint32_t node_count = state.network.initial_node_count;
    if (node_count == 0) {
        return true;
    }
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "routing");
    state.order = WR_NEW(scratch, wr_sort_entry, node_count);
    for (uint32_t i = 0; state.order && i < node_count; i++) {
        state.order[i] = (wr_sort_entry){wr_derive_seed(seed, i), i};
    }
    size_t part_count = 1; /* A sketch may draw passages that a body cannot pass. */
    return state.order && wr_sort_entries(state.order, node_count, scratch) &&
           (context->mission ||
            (join_sets(&state) && wr_clear_routes(&state.network, &part_count))) &&
           ((state.network.set_count == 1 && (part_count <= 1 || context->sketch)) ||
            fail_connection(context, districts)) &&
           add_requested_loops(&state, loop_count);
}
