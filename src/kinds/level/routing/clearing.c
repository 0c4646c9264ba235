/* Prim's algorithm over a body's anchors: the connected set grows through open floor at no cost,
 * and then by the cheapest path through rock and walls to any other anchor at which a body fits. */
#include "kinds/level/routing/clearing.h"

#include "base/heap.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/components.h"
#include "kinds/level/grid/dig.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/routing/tracks.h"

static constexpr int64_t BUDGET_PER_STEP = 8;

/* The costs of a step that digs, and what a turn or a contact with other floor adds. */
static constexpr uint32_t DIG_COST = 2;
static constexpr uint32_t TURN_COST = 3;
static constexpr uint32_t CONTACT_COST = 4;

typedef struct route_clearer {
    wr_network *network;
    const wr_level *level;
    int32_t width;
    /* By anchor index. */
    bool *is_pending;    /* A body fits there, and is not connected yet. */
    uint32_t *costs;     /* From the connected set, whose anchors have 0. */
    uint8_t *directions; /* Of the last step of the cheapest path. */
    size_t pending_count;
    wr_heap heap; /* A cost in the high half of each key, and an anchor index in the low half. */
} route_clearer;

[[nodiscard]] static bool set_cost(route_clearer *clearer, uint32_t index, uint32_t cost) {
    clearer->costs[index] = cost;
    return wr_heap_push(&clearer->heap, wr_get_pass_scratch(clearer->network->context),
                        (uint64_t)cost << 32 | index);
}

/* Returns the cost of the next step of `body`, or UINT32_MAX if fixed rock prevents it. */
static uint32_t rate_step(const route_clearer *clearer, wr_body body) {
    wr_rect slice = wr_get_slice_rect(body, 1);
    wr_direction backward = (wr_direction) !(body.direction & 1);
    uint32_t cost = DIG_COST;
    for (int32_t lane = -1; lane <= body.width; lane++) {
        uint32_t owner = wr_get_cell_owner(
            clearer->network, wr_step_cell((wr_cell){slice.left, slice.top}, backward, -lane));
        if (owner == WR_FIXED_ROCK && lane >= 0 && lane < body.width) {
            return UINT32_MAX;
        }
        cost = owner < WR_FREE_ROCK ? DIG_COST + CONTACT_COST : cost;
    }
    return cost;
}

/* Lowers the costs of the neighbors of the anchor with `index`. Returns false if allocation fails.
 */
[[nodiscard]] static bool relax_neighbors(route_clearer *clearer, uint32_t index) {
    wr_cell anchor = wr_get_cell_at_index(clearer->level, index);
    uint32_t base = clearer->costs[index];
    for (wr_direction direction = 0; direction < 4; direction++) {
        uint32_t step_cost = rate_step(clearer, (wr_body){anchor, direction, clearer->width});
        if (step_cost == UINT32_MAX) {
            continue;
        }
        uint32_t next = wr_get_cell_index(clearer->level, wr_step_cell(anchor, direction, 1));
        bool is_open = base == 0 && clearer->is_pending[next] &&
                       wr_can_step(clearer->level, anchor, direction);
        bool is_turn = base > 0 && clearer->directions[index] != direction;
        uint32_t cost = is_open ? 0 : base + step_cost + (is_turn ? TURN_COST : 0);
        if (cost < clearer->costs[next]) {
            clearer->directions[next] = (uint8_t)direction;
            if (!set_cost(clearer, next, cost)) {
                return false;
            }
        }
    }
    return true;
}

/* Carves `rect` as floor of `node`, and links that to the nodes in and around it. */
[[nodiscard]] static bool dig_rect(wr_network *network, wr_rect rect, uint32_t node) {
    wr_level *level = network->context->level;
    wr_carve_open_rect(level, network->masks, rect);
    wr_assign_rock(network, rect, node);
    wr_rect touched = wr_inflate_rect(rect, level->is_thick);
    uint32_t previous = node;
    for (wr_cell cell = {0, touched.top}; cell.y < touched.bottom; cell.y++) {
        for (cell.x = touched.left; cell.x < touched.right; cell.x++) {
            uint32_t owner = wr_get_cell_owner(network, cell);
            bool is_beside = (cell.x >= rect.left && cell.x < rect.right) ||
                             (cell.y >= rect.top && cell.y < rect.bottom);
            if (is_beside && owner < WR_FREE_ROCK && owner != node && owner != previous) {
                previous = owner;
                wr_record_branch(network, owner);
                if (!wr_link_nodes(network, node, owner)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Digs a tile between `cell` of a thick level and each floor cell that touches it only at a corner,
 * and so on from those tiles. Adds them to `node` and to the connected set. */
[[nodiscard]] static bool dig_diagonal_joints(route_clearer *clearer, wr_cell cell, uint32_t node) {
    wr_network *network = clearer->network;
    bool ok = true;
    for (wr_cell joint;
         ok && wr_find_diagonal_joint(clearer->level, &network->masks->solid, cell, &joint);) {
        ok = dig_rect(network, wr_get_body_rect(joint, 1), node) &&
             set_cost(clearer, wr_get_cell_index(clearer->level, joint), 0) &&
             dig_diagonal_joints(clearer, joint, node);
    }
    return ok;
}

/* Digs the cheapest path to the anchor with `index`, and adds it to the connected set. */
[[nodiscard]] static bool dig_path(route_clearer *clearer, uint32_t index) {
    wr_network *network = clearer->network;
    uint32_t node = (uint32_t)network->nodes.count;
    wr_network_node passage = {.member = network->nodes.items[network->owners[index]].member,
                               .is_passage = true};
    bool ok = WR_PUSH(wr_get_pass_scratch(network->context), &network->nodes, passage);
    wr_cell_list path = {};
    while (ok && clearer->costs[index] > 0) {
        wr_cell anchor = wr_get_cell_at_index(clearer->level, index);
        wr_cell previous = wr_step_cell(anchor, (wr_direction)clearer->directions[index], -1);
        ok = dig_rect(network, wr_get_swept_rect(previous, anchor, clearer->width), node) &&
             set_cost(clearer, index, 0) &&
             WR_PUSH(wr_get_pass_scratch(network->context), &path, anchor);
        index = wr_get_cell_index(clearer->level, previous);
    }
    for (size_t i = 0; ok && clearer->level->is_thick && clearer->width == 1 && i < path.count;
         i++) {
        ok = dig_diagonal_joints(clearer, path.items[i], node);
    }
    return ok;
}

/* Connects every pending anchor that can be reached from the one with index `start`. */
[[nodiscard]] static bool connect_anchors(route_clearer *clearer, uint32_t start) {
    bool ok = set_cost(clearer, start, 0);
    while (ok && clearer->heap.count > 0 && clearer->pending_count > 0) {
        uint64_t key = wr_heap_pop(&clearer->heap);
        uint32_t index = (uint32_t)key;
        if (key >> 32 != clearer->costs[index]) {
            continue;
        }
        if (clearer->is_pending[index] && clearer->costs[index] > 0) {
            ok = dig_path(clearer, index);
            continue;
        }
        clearer->pending_count -= clearer->is_pending[index];
        clearer->is_pending[index] = false;
        ok = wr_consume_level_budget(clearer->network->context, BUDGET_PER_STEP) &&
             relax_neighbors(clearer, index);
    }
    return ok;
}

bool wr_clear_routes(wr_network *network, size_t *part_count) {
    const wr_level *level = network->context->level;
    wr_arena *scratch = wr_get_pass_scratch(network->context);
    size_t area = wr_get_level_area(level);
    int32_t width = wr_get_corridor_width(network->context);
    /* A body of one cell fits on all floor, which is usually connected by now. */
    if (width == 1) {
        if (!wr_find_floor_components(level, scratch, &(wr_grid_components){}, part_count)) {
            return false;
        }
        if (*part_count <= 1) {
            return true;
        }
    }
    route_clearer clearer = {
        network,
        level,
        width,
        .is_pending = wr_find_body_anchors(level, (wr_rect){0, 0, level->width, level->height},
                                           NULL, width, scratch),
        .costs = WR_NEW(scratch, uint32_t, area),
        .directions = WR_NEW(scratch, uint8_t, area)};
    bool ok = clearer.is_pending && clearer.costs && clearer.directions;
    for (size_t i = 0; ok && i < area; i++) {
        clearer.costs[i] = UINT32_MAX;
        clearer.pending_count += clearer.is_pending[i];
    }
    *part_count = 0;
    for (uint32_t i = 0; ok && i < area && clearer.pending_count > 0; i++) {
        *part_count += clearer.is_pending[i];
        ok = !clearer.is_pending[i] || connect_anchors(&clearer, i);
    }
    return ok;
}
