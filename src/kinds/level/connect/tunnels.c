#include "kinds/level/connect/tunnels.h"

#include "kinds/level/carve/prefabs.h"
#include "kinds/level/connect/loops.h"
#include "kinds/level/grid/components.h"
#include "kinds/level/grid/route.h"

static constexpr int ROUTE_ATTEMPT_COUNT = 5;
/* How far a route's segments may exceed the length of the shortest tunnel. */
static constexpr int32_t ROUTE_LENGTH_SLACK = 6;
/* The number of random bits that order gaps of equal length. */
static constexpr int GAP_RANDOM_BIT_COUNT = 7;
static constexpr int64_t SETUP_COST_PER_CELL = 8;
static constexpr int64_t SEARCH_COST_PER_CELL = 4;
static constexpr int64_t COST_PER_GAP = 20;

/* What a tunnel may do to the walls. Each round of the search allows more than the previous one. */
typedef enum tunnel_constraint {
    REQUIRE_CLEAN_WALLS, /* No loop, no diagonal contact and no 2x2 square of floor. */
    ALLOW_SQUARES,
    ALLOW_ANYTHING
} tunnel_constraint;

/* A cell on the frontier of the search. */
typedef struct frontier_node {
    wr_cell cell;
    uint32_t run; /* A run of the component from which the search reached the cell. */
} frontier_node;

typedef WR_ARRAY(frontier_node) frontier_list;

typedef struct tunnel_search {
    const wr_level_context *context;
    const wr_bitmap *solid;
    wr_level *level;
    wr_arena *scratch;
    wr_seed seed;
    wr_grid_components components;
    size_t component_count;
    uint32_t *cell_rooms; /* For each cell: the index of its room plus 1, or 0. */

    /* The state of the current round. */
    tunnel_constraint constraint;
    wr_bitmap unvisited; /* Rock that may be dug and that the search has not reached. */
    /* For each visited rock cell: 4 * (its run + 1) + the direction of its predecessor. Otherwise
     * 0. */
    uint32_t *back_links;
    frontier_list frontier, next_frontier;
    WR_ARRAY(wr_sort_entry) gaps; /* Each `index` is 4 * an index in `frontier` + a direction. */
    wr_cell_list tunnel;          /* The rock cells of the current candidate. */
} tunnel_search;

static uint32_t *get_back_link(const tunnel_search *search, wr_cell cell) {
    return &search->back_links[wr_get_cell_index(search->level, cell)];
}

static bool are_disconnected(tunnel_search *search, wr_cell a, wr_cell b) {
    return wr_find_component(&search->components, a) != wr_find_component(&search->components, b);
}

/* Moves `*cell` along its back links to the floor, appending the rock on the way to
 * `search->tunnel`. Unless anything is allowed, stops at the first floor, which may have been dug
 * since the visit. */
[[nodiscard]] static bool follow_back_links(tunnel_search *search, wr_cell *cell) {
    while (*get_back_link(search, *cell)) {
        bool is_floor = wr_is_cell_set(&search->level->floor, *cell);
        if (is_floor && search->constraint != ALLOW_ANYTHING) {
            break;
        }
        if (!is_floor && !WR_PUSH(search->scratch, &search->tunnel, *cell)) {
            return false;
        }
        *cell = wr_step_cell(*cell, (wr_direction)(*get_back_link(search, *cell) & 3), 1);
    }
    return true;
}

/* Merges the cells of `search->tunnel`, which are now floor, with the components next to them. */
static void merge_tunnel_components(tunnel_search *search) {
    search->component_count += search->tunnel.count;
    for (size_t i = 0; i < search->tunnel.count; i++) {
        wr_cell cell = search->tunnel.items[i];
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(cell, direction, 1);
            search->component_count -= wr_is_cell_set(&search->level->floor, next) &&
                                       wr_unite_components(&search->components, next, cell);
        }
    }
}

/* Returns the bounds of the room that contains `cell`, or of `cell` alone if there is none. */
static wr_rect get_enclosing_bounds(const tunnel_search *search, wr_cell cell) {
    uint32_t room = search->cell_rooms[wr_get_cell_index(search->level, cell)];
    return room > 0 ? wr_box_to_rect(search->level->rooms.items[room - 1].shape.box)
                    : wr_make_rect_from_cells(cell, cell);
}

/* Stores in `*route` a wall-to-wall route between the rooms at `ends`, or returns false. It is
 * preferred to the shortest tunnel, which tends to leave rooms by their corners. */
[[nodiscard]] static bool find_route(tunnel_search *search, const wr_cell ends[2],
                                     wr_route *route) {
    wr_seed stream = wr_derive_seed(search->seed, wr_get_cell_index(search->level, ends[0]));
    wr_rect from = get_enclosing_bounds(search, ends[0]);
    wr_rect to = get_enclosing_bounds(search, ends[1]);
    int32_t max_length = (int32_t)search->tunnel.count + ROUTE_LENGTH_SLACK;
    for (int i = 0; i < ROUTE_ATTEMPT_COUNT; i++) {
        if (wr_try_route(search->level, search->solid, from, to, max_length,
                         wr_advance_seed(&stream), route) &&
            are_disconnected(search, route->points[0], route->points[3])) {
            return true;
        }
    }
    return false;
}

/* Digs `route` in place of `search->tunnel`, and merges the components that it joins. */
[[nodiscard]] static bool dig_route(tunnel_search *search, const wr_route *route) {
    search->tunnel.count = 0;
    for (int i = 0; i < 3; i++) {
        wr_rect segment = wr_make_rect_from_cells(route->points[i], route->points[i + 1]);
        for (wr_cell cell = {0, segment.top}; cell.y < segment.bottom; cell.y++) {
            for (cell.x = segment.left; cell.x < segment.right; cell.x++) {
                if (!wr_is_cell_set(&search->level->floor, cell) &&
                    !WR_PUSH(search->scratch, &search->tunnel, cell)) {
                    return false;
                }
                wr_set_cell(&search->level->floor, cell);
                wr_bitmap_clear_bit(&search->unvisited, cell.x, cell.y);
            }
        }
    }
    merge_tunnel_components(search);
    return true;
}

/* Extends the dug `search->tunnel` until none of its tiles touches floor only at a corner. */
[[nodiscard]] static bool join_diagonal_contacts(tunnel_search *search) {
    for (size_t i = 0; i < search->tunnel.count; i++) {
        for (wr_cell joint; wr_find_diagonal_joint(search->level, search->solid,
                                                   search->tunnel.items[i], &joint);) {
            wr_set_cell(&search->level->floor, joint);
            wr_bitmap_clear_bit(&search->unvisited, joint.x, joint.y);
            if (!WR_PUSH(search->scratch, &search->tunnel, joint)) {
                return false;
            }
        }
    }
    return true;
}

/* Digs `search->tunnel`, and undoes that if it violates `search->constraint`. A tunnel that joins
 * exactly two components and adds no loop lowers the floor's Euler characteristic (tiles - adjacent
 * pairs + 2x2 squares) by one. Returns false only if allocation fails. */
[[nodiscard]] static bool try_dig_tunnel(tunnel_search *search) {
    wr_bitmap *floor = &search->level->floor;
    const wr_cell_list *tunnel = &search->tunnel;
    int euler_change = 0;
    unsigned squares = 0;
    unsigned diagonal_contacts = 0;
    for (size_t i = 0; i < tunnel->count; i++) {
        unsigned neighbors = wr_get_neighbor_mask(floor, tunnel->items[i]);
        euler_change += 1 - wr_count_bits(neighbors & WR_ORTHOGONAL_NEIGHBOR_BITS) +
                        wr_count_bits(wr_get_completed_squares(neighbors));
        squares |= wr_get_completed_squares(neighbors);
        wr_set_cell(floor, tunnel->items[i]);
    }
    for (size_t i = 0; i < tunnel->count; i++) {
        diagonal_contacts |=
            wr_get_diagonal_contacts(wr_get_neighbor_mask(floor, tunnel->items[i]));
    }
    if (search->constraint == ALLOW_ANYTHING ||
        (euler_change == -1 && !diagonal_contacts &&
         (!squares || search->constraint == ALLOW_SQUARES))) {
        if (diagonal_contacts && !join_diagonal_contacts(search)) {
            return false;
        }
        merge_tunnel_components(search);
        return true;
    }
    for (size_t i = 0; i < tunnel->count; i++) {
        wr_bitmap_clear_bit(floor, tunnel->items[i].x, tunnel->items[i].y);
    }
    return true;
}

/* Returns whether `next`, a neighbor of `from`, is floor or visited rock of another component. */
static bool is_gap(tunnel_search *search, frontier_node from, wr_cell next) {
    if (!wr_bitmap_is_in_bounds(&search->unvisited, next.x, next.y)) {
        return false;
    }
    uint32_t link = *get_back_link(search, next);
    if (!link && !wr_is_cell_set(&search->level->floor, next)) {
        return false;
    }
    uint32_t run = link ? link / 4 - 1 : wr_get_run_index(&search->components, next);
    return run != from.run && wr_find_set(&search->components.sets, run) !=
                                  wr_find_set(&search->components.sets, from.run);
}

/* Tries to join the components that meet between `from` and its neighbor in `direction`. Returns
 * false only if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool cross_gap(tunnel_search *search, frontier_node from,
                                    wr_direction direction) {
    wr_cell ends[2] = {from.cell, wr_step_cell(from.cell, direction, 1)};
    search->tunnel.count = 0;
    if (!is_gap(search, from, ends[1])) {
        return true;
    }
    if (!follow_back_links(search, &ends[0]) || !follow_back_links(search, &ends[1]) ||
        !wr_consume_level_budget(
            search->context, COST_PER_GAP + SEARCH_COST_PER_CELL * (int64_t)search->tunnel.count)) {
        return false;
    }
    wr_route route;
    if (!are_disconnected(search, ends[0], ends[1])) {
        return true;
    }
    if (search->constraint == REQUIRE_CLEAN_WALLS && find_route(search, ends, &route)) {
        return dig_route(search, &route);
    }
    return try_dig_tunnel(search);
}

/* Visits the rock next to `from` in `direction`, and appends it to the next frontier. */
[[nodiscard]] static bool visit_neighbor(tunnel_search *search, frontier_node from,
                                         wr_direction direction) {
    frontier_node next = {wr_step_cell(from.cell, direction, 1), from.run};
    wr_bitmap_clear_bit(&search->unvisited, next.cell.x, next.cell.y);
    *get_back_link(search, next.cell) = 4 * (from.run + 1) + wr_rotate_clockwise(direction, 2);
    return WR_PUSH(search->scratch, &search->next_frontier, next);
}

/* Tries every gap on the current frontier, shortest first and otherwise in random order. */
[[nodiscard]] static bool cross_frontier_gaps(tunnel_search *search) {
    search->gaps.count = 0;
    for (uint32_t i = 0; i < search->frontier.count; i++) {
        frontier_node from = search->frontier.items[i];
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(from.cell, direction, 1);
            if (wr_is_cell_set(&search->unvisited, next) || !is_gap(search, from, next)) {
                continue;
            }
            /* A gap that ends at floor is shorter than one that ends at visited rock. */
            uint64_t key = (*get_back_link(search, next) ? 1U << GAP_RANDOM_BIT_COUNT : 0) |
                           wr_derive_seed(search->seed, wr_get_cell_index(search->level, next)) >>
                               (64 - GAP_RANDOM_BIT_COUNT);
            if (!WR_PUSH(search->scratch, &search->gaps, (wr_sort_entry){key, 4 * i + direction})) {
                return false;
            }
        }
    }
    bool ok = wr_sort_entries(search->gaps.items, search->gaps.count, search->scratch);
    for (size_t i = 0; ok && i < search->gaps.count && search->component_count > 1; i++) {
        uint32_t gap = search->gaps.items[i].index;
        ok = cross_gap(search, search->frontier.items[gap / 4], (wr_direction)(gap % 4));
    }
    return ok;
}

/* Replaces the frontier by the unvisited rock next to it. */
[[nodiscard]] static bool advance_frontier(tunnel_search *search) {
    search->next_frontier.count = 0;
    for (size_t i = 0; i < search->frontier.count; i++) {
        frontier_node from = search->frontier.items[i];
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell next = wr_step_cell(from.cell, direction, 1);
            if (wr_is_cell_set(&search->unvisited, next) &&
                !visit_neighbor(search, from, direction)) {
                return false;
            }
        }
    }
    frontier_list previous = search->frontier;
    search->frontier = search->next_frontier;
    search->next_frontier = previous;
    return wr_consume_level_budget(search->context,
                                   SEARCH_COST_PER_CELL * (int64_t)search->frontier.count);
}

/* Sets the frontier to the floor cells that may have a neighbor of rock. */
[[nodiscard]] static bool init_frontier(tunnel_search *search) {
    const wr_bitmap *floor = &search->level->floor;
    search->frontier.count = 0;
    for (int32_t y = 0; y < floor->height; y++) {
        for (size_t word = 0; word < floor->stride; word++) {
            uint64_t boundary =
                wr_bitmap_get_row(floor, y)[word] & ~wr_get_interior_word(floor, y, word);
            for (; boundary; boundary &= boundary - 1) {
                wr_cell cell = {(int32_t)word * 64 + wr_find_lowest_bit(boundary), y};
                if (!WR_PUSH(search->scratch, &search->frontier,
                             (frontier_node){cell, wr_find_component(&search->components, cell)})) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Removes from the initial frontier the component that has the most nodes in it. */
static void exclude_largest_component(tunnel_search *search) {
    frontier_node *nodes = search->frontier.items;
    uint32_t *node_counts = search->back_links; /* Borrowed: all zeros before and after. */
    uint32_t largest = 0;
    for (size_t i = 0; i < search->frontier.count; i++) {
        node_counts[nodes[i].run]++;
        largest = node_counts[nodes[i].run] > node_counts[largest] ? nodes[i].run : largest;
    }
    size_t count = 0;
    for (size_t i = 0; i < search->frontier.count; i++) {
        node_counts[nodes[i].run] = 0;
        nodes[count] = nodes[i];
        count += nodes[i].run != largest;
    }
    search->frontier.count = count;
}

/* Searches under `search->constraint` until the floor is connected or all rock is visited. */
[[nodiscard]] static bool run_search_round(tunnel_search *search) {
    const wr_level *level = search->level;
    const wr_bitmap *solid = search->solid;
    memset(search->back_links, 0, wr_get_level_area(level) * sizeof *search->back_links);
    wr_set_rect_cells(&search->unvisited, wr_get_level_interior(level));
    for (size_t i = 0; i < level->floor.stride * (size_t)level->height; i++) {
        search->unvisited.words[i] &=
            ~(level->floor.words[i] | (solid->words ? solid->words[i] : 0));
    }
    bool ok = wr_consume_budget_per_cell(search->context, 1) && init_frontier(search);
    exclude_largest_component(search);
    while (ok && search->frontier.count > 0 && search->component_count > 1) {
        ok = advance_frontier(search) && cross_frontier_gaps(search);
    }
    return ok;
}

/* Runs a round for each constraint up to `last_constraint` while the floor is disconnected, and
 * stores in `*is_connected` whether it ends up connected. */
[[nodiscard]] static bool join_components(const wr_level_context *context, const wr_bitmap *solid,
                                          tunnel_constraint last_constraint, bool *is_connected) {
    wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    WR_ASSERT(level->is_thick);
    tunnel_search search = {.context = context,
                            .solid = solid,
                            .level = level,
                            .scratch = scratch,
                            .seed = WR_DERIVE_NAMED_SEED(context->element->seed, "tunnels")};
    if (!wr_consume_budget_per_cell(context, SETUP_COST_PER_CELL) ||
        !wr_find_floor_components(level, scratch, &search.components, &search.component_count)) {
        return false;
    }
    *is_connected = search.component_count <= 1;
    if (*is_connected) {
        return true;
    }
    search.back_links = WR_NEW(scratch, uint32_t, wr_get_level_area(level));
    search.cell_rooms = WR_NEW_ZEROED(scratch, uint32_t, wr_get_level_area(level));
    if (!search.back_links || !search.cell_rooms ||
        !wr_bitmap_init(&search.unvisited, scratch, level->width, level->height)) {
        return false;
    }
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        wr_label_shape_cells(level, &level->rooms.items[i].shape, i + 1, search.cell_rooms);
    }
    for (search.constraint = REQUIRE_CLEAN_WALLS;
         search.constraint <= last_constraint && search.component_count > 1; search.constraint++) {
        if (!run_search_round(&search)) {
            return false;
        }
    }
    *is_connected = search.component_count <= 1;
    return true;
}

bool wr_dig_tunnels(const wr_level_context *context, const wr_cell_masks *masks,
                    const wr_pending_rooms *pending_rooms) {
    bool is_connected = false;
    return join_components(context, &masks->solid, ALLOW_ANYTHING, &is_connected) &&
           (is_connected || context->reroll || wr_fail_sealed_prefab(context, pending_rooms));
}

/* Turns the cell of each secret door into solid rock, or back into floor, and returns their number.
 * At this point all are authored, so `solid` is allocated if there are any. */
static size_t set_secret_doors_solid(wr_level *level, wr_bitmap *solid, bool is_solid) {
    size_t count = 0;
    for (size_t i = 0; i < level->doors.count; i++) {
        wr_door door = level->doors.items[i];
        if (door.kind == WR_DOOR_SECRET) {
            wr_set_cell(is_solid ? solid : &level->floor, door.cell);
            wr_bitmap_clear_bit(is_solid ? &level->floor : solid, door.cell.x, door.cell.y);
            count++;
        }
    }
    return count;
}

bool wr_bypass_secret_doors(const wr_level_context *context, wr_cell_masks *masks) {
    if (!wr_allows_extra_loops(context)) {
        return true;
    }
    bool ok = set_secret_doors_solid(context->level, &masks->solid, true) == 0 ||
              join_components(context, &masks->solid, ALLOW_SQUARES, &(bool){false});
    set_secret_doors_solid(context->level, &masks->solid, false);
    return ok;
}
