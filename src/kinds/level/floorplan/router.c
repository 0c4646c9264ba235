#include "kinds/level/floorplan/router.h"

/* Added for running along an unused line, which enlarges the lattice. */
static constexpr uint32_t NEW_LINE_COST = 1;
/* Added for a corridor on a side that has no free door slot, and so must wrap around the room. */
static constexpr uint32_t FULL_SIDE_COST = 40;
static_assert(FULL_SIDE_COST + NEW_LINE_COST < WR_COUNT_OF((wr_bucket_queue){}.heads));
/* The budget units for each state that a search visits. */
static constexpr int64_t STATE_COST = 2;

/* The bits of `wr_lattice_cell.arrivals`, whose lowest two are the direction of the step. */
enum : uint8_t {
    ARRIVAL_DIRECTION = 3,
    ARRIVAL_BY_TURN = 4,
    ARRIVAL_FROM_SOURCE = 8,
    ARRIVAL_BY_JUMP = 16
};

bool wr_init_router(wr_router *router, const wr_floorplan_problem *problem, wr_arena *arena,
                    wr_budget *budget) {
    const wr_topology *topology = problem->topology;
    size_t port_count = 2 * (size_t)topology->edge_count + 1;
    *router = (wr_router){.topology = topology};
    router->rooms = WR_NEW(arena, wr_lattice_room, topology->node_count);
    router->routes = WR_NEW(arena, wr_lattice_route, topology->edge_count);
    router->ports = WR_NEW(arena, wr_lattice_segment, port_count);
    router->rotation.next = WR_NEW(arena, uint32_t, port_count);
    router->rotation.previous = WR_NEW(arena, uint32_t, port_count);
    router->is_enclosed = WR_NEW_ZEROED(arena, bool, port_count);
    for (uint32_t node = 0; router->rooms && node < topology->node_count; node++) {
        wr_lattice_room *room = &router->rooms[node];
        *room = (wr_lattice_room){.first_port = WR_NO_INDEX,
                                  .pending_count = wr_get_degree(topology, node)};
        for (wr_direction side = 0; side < 4; side++) {
            room->free_slot_counts[side] = (int32_t)wr_list_door_slots(
                &problem->footprints[node], side, problem->corridor_width, NULL);
        }
    }
    return router->rooms && router->routes && router->ports && router->rotation.next &&
           router->rotation.previous && router->is_enclosed &&
           wr_init_lattice(&router->lattice, arena, budget);
}

bool wr_draw_root(wr_router *router, uint32_t root, const wr_band_box *box,
                  wr_direction ray_direction) {
    wr_lattice *lattice = &router->lattice;
    int32_t margins[] = {box->bands[WR_TO_EAST] + 1, box->bands[WR_TO_SOUTH] + 1};
    if (!wr_ensure_margins(lattice, margins)) {
        return false;
    }
    uint32_t ray = 2 * router->topology->edge_count;
    router->rooms[root].box = *box;
    router->rooms[root].first_port = ray;
    router->ports[ray] = (wr_lattice_segment){
        wr_get_end_line(lattice, box, wr_rotate_clockwise(ray_direction, 1)), ray_direction};
    wr_insert_half_edge(router->rotation, WR_NO_INDEX, ray);
    wr_draw_room(lattice, box, root);
    return wr_draw_ray(lattice, box, router->ports[ray]);
}

uint32_t wr_get_port_cost(const wr_lattice_room *room, wr_direction side) {
    return room->free_slot_counts[side] > 0 ? 0 : FULL_SIDE_COST;
}

static bool are_ports_equal(wr_lattice_segment a, wr_lattice_segment b) {
    return a.line == b.line && a.direction == b.direction;
}

/* An iterator over the free ports of a sector, clockwise. */
typedef struct port_iterator {
    const wr_band_box *box;
    wr_lattice_segment port;
    uint32_t after; /* The drawn half-edge that precedes `port`. */
    uint32_t end;   /* The drawn half-edge at which the iteration ends. */
} port_iterator;

static port_iterator make_port_iterator(const wr_router *router, wr_sector sector) {
    const wr_lattice_room *room = &router->rooms[sector.room];
    uint32_t after = sector.after == WR_NO_INDEX ? room->first_port : sector.after;
    return (port_iterator){&room->box, router->ports[after], after,
                           sector.after == WR_NO_INDEX ? after : router->rotation.next[after]};
}

/* Advances `iterator` to the next free port in the outer face. Returns false after the last. */
static bool advance_port(const wr_router *router, port_iterator *iterator) {
    const wr_lattice *lattice = &router->lattice;
    wr_lattice_segment *port = &iterator->port;
    for (;;) {
        wr_direction along = wr_rotate_clockwise(port->direction, 1);
        *port = port->line == wr_get_end_line(lattice, iterator->box, along)
                    ? (wr_lattice_segment){wr_get_end_line(lattice, iterator->box, port->direction),
                                           along}
                    : (wr_lattice_segment){wr_get_next_line(lattice, port->line, along),
                                           port->direction};
        uint32_t next = router->rotation.next[iterator->after];
        if (are_ports_equal(*port, router->ports[next])) {
            if (next == iterator->end) {
                return false;
            }
            iterator->after = next;
        } else if (!router->is_enclosed[iterator->after]) {
            return true;
        }
    }
}

/* Returns the cell at `lines`, after resetting it if an earlier search used it last. */
static inline wr_lattice_cell *touch_cell(wr_router *router, const uint32_t lines[2]) {
    wr_lattice_cell *cell = wr_get_lattice_cell(&router->lattice, lines);
    if (cell->search != router->search) {
        *cell = (wr_lattice_cell){.costs = {UINT32_MAX, UINT32_MAX},
                                  .search = router->search,
                                  .is_blocked = cell->is_blocked};
    }
    return cell;
}

/* Stores in `lines` the cell outside the current port of `iterator`. */
static void get_outside_cell(const wr_lattice *lattice, const port_iterator *iterator,
                             uint32_t lines[2]) {
    wr_direction side = iterator->port.direction;
    unsigned axis = wr_get_direction_axis(side);
    lines[axis] = wr_get_next_line(lattice, wr_get_end_line(lattice, iterator->box, side), side);
    lines[!axis] = iterator->port.line;
}

/* Returns the cost of starting to run in `direction` through the cell at `lines`. */
static inline uint32_t get_line_cost(const wr_lattice *lattice, const uint32_t lines[2],
                                     wr_direction direction) {
    unsigned axis = !wr_get_direction_axis(direction);
    return lattice->lines[axis].items[lines[axis]].is_used ? 0 : NEW_LINE_COST;
}

/* Queues the cell at `lines` with `cost` and `arrival`, unless it is blocked or a route along the
 * same axis is as cheap. */
[[nodiscard]] static inline bool relax_cell(wr_router *router, const uint32_t lines[2],
                                            unsigned arrival, uint32_t cost) {
    unsigned axis = arrival & 1;
    wr_lattice_cell *cell = touch_cell(router, lines);
    if (cell->is_blocked || cell->costs[axis] <= cost) {
        return true;
    }
    cell->costs[axis] = cost;
    cell->arrivals[axis] = (uint8_t)arrival;
    wr_bucket_queue *queue = &router->queue;
    unsigned bucket = cost % WR_COUNT_OF(queue->heads);
    wr_queued_state entry = {wr_get_lattice_cell_index(&router->lattice, lines) << 1 | axis,
                             queue->occupied >> bucket & 1 ? queue->heads[bucket] : WR_NO_INDEX};
    queue->heads[bucket] = (uint32_t)queue->entries.count;
    queue->occupied |= (uint64_t)1 << bucket;
    return WR_PUSH(router->lattice.arena, &queue->entries, entry);
}

/* Removes and returns a cheapest state of the non-empty `queue`, and updates the queue's `cost`. */
static uint32_t pop_state(wr_bucket_queue *queue) {
    unsigned bucket = queue->cost % WR_COUNT_OF(queue->heads);
    queue->cost +=
        (uint32_t)wr_find_lowest_bit(queue->occupied >> bucket | queue->occupied << (-bucket & 63));
    bucket = queue->cost % WR_COUNT_OF(queue->heads);
    wr_queued_state entry = queue->entries.items[queue->heads[bucket]];
    queue->heads[bucket] = entry.next;
    queue->occupied ^= (uint64_t)(entry.next == WR_NO_INDEX) << bucket;
    return entry.state;
}

bool wr_begin_route_search(wr_router *router, wr_sector source) {
    router->search++;
    router->queue.entries.count = 0;
    router->queue.occupied = router->queue.cost = 0;
    bool ok = true;
    for (port_iterator ports = make_port_iterator(router, source);
         ok && advance_port(router, &ports);) {
        wr_direction side = ports.port.direction;
        uint32_t lines[2];
        get_outside_cell(&router->lattice, &ports, lines);
        ok = relax_cell(router, lines, side | ARRIVAL_FROM_SOURCE,
                        wr_get_port_cost(&router->rooms[source.room], side) +
                            get_line_cost(&router->lattice, lines, side));
    }
    return ok;
}

/* Returns the last line in `direction` of the band of `line`. */
static uint32_t get_band_end(const wr_lattice *lattice, uint32_t line, wr_direction direction) {
    unsigned axis = wr_get_direction_axis(direction);
    return lattice->bands[axis]
        .items[wr_get_band_index(lattice->lines[axis].items[line].band)]
        .end_lines[wr_is_ascending(direction)];
}

/* Returns whether `state` has just entered a band of several lines that it can cross in one step.
 * A turn within that band would lead nowhere new, if the tile and those on both sides are free. */
static bool can_jump(const wr_lattice *lattice, const wr_route_state *state) {
    unsigned axis = wr_get_direction_axis(state->direction);
    const wr_lattice_line *lines = lattice->lines[axis].items;
    const wr_lattice_line *line = &lines[state->lines[axis]];
    uint32_t behind = line->neighbors[!wr_is_ascending(state->direction)];
    uint32_t ahead = line->neighbors[wr_is_ascending(state->direction)];
    if (behind == WR_NO_INDEX || ahead == WR_NO_INDEX || lines[behind].band == line->band ||
        lines[ahead].band != line->band) {
        return false;
    }
    int32_t lateral_band = lattice->lines[!axis].items[state->lines[!axis]].band;
    wr_band_box box;
    box.bands[axis] = box.bands[axis + 2] = line->band;
    box.bands[!axis] = WR_MAX(lateral_band - 1, lattice->extent.bands[!axis]);
    box.bands[!axis + 2] = WR_MIN(lateral_band + 1, lattice->extent.bands[!axis + 2]);
    return wr_is_box_free(lattice, &box);
}

/* Queues the three cells that are one step from `state`. */
[[nodiscard]] static bool relax_neighbors(wr_router *router, const wr_route_state *state) {
    const wr_lattice *lattice = &router->lattice;
    for (unsigned turn = 3; turn <= 5; turn++) {
        wr_direction direction = wr_rotate_clockwise(state->direction, turn);
        unsigned axis = wr_get_direction_axis(direction);
        const wr_lattice_line *lines = lattice->lines[axis].items;
        uint32_t next[] = {state->lines[0], state->lines[1]};
        bool is_turn = direction != state->direction;
        bool is_jump = !is_turn && can_jump(lattice, state);
        next[axis] = is_jump ? get_band_end(lattice, next[axis], direction) : next[axis];
        next[axis] = lines[next[axis]].neighbors[wr_is_ascending(direction)];
        if (next[axis] == WR_NO_INDEX) {
            continue;
        }
        uint32_t cost = state->cost +
                        (is_turn ? WR_BEND_COST + get_line_cost(lattice, next, direction) : 0) +
                        (lines[next[axis]].band != lines[state->lines[axis]].band) * WR_BAND_COST;
        if (!relax_cell(router, next,
                        direction | (is_turn ? ARRIVAL_BY_TURN : 0) |
                            (is_jump ? ARRIVAL_BY_JUMP : 0),
                        cost)) {
            return false;
        }
    }
    return true;
}

bool wr_advance_route_search(wr_router *router, wr_route_state *state) {
    wr_lattice *lattice = &router->lattice;
    unsigned row_shift = lattice->cells.log_sizes[0];
    while (router->queue.occupied != 0) {
        uint32_t key = pop_state(&router->queue);
        uint32_t index = key >> 1;
        const wr_lattice_cell *cell = (wr_lattice_cell *)lattice->cells.items + index;
        if (cell->costs[key & 1] == router->queue.cost) {
            *state = (wr_route_state){{index & ((1U << row_shift) - 1), index >> row_shift},
                                      (wr_direction)(cell->arrivals[key & 1] & ARRIVAL_DIRECTION),
                                      router->queue.cost};
            return wr_budget_consume(lattice->budget, STATE_COST) && relax_neighbors(router, state);
        }
    }
    *state = (wr_route_state){.cost = UINT32_MAX};
    return true;
}

bool wr_get_previous_state(const wr_router *router, const wr_route_state *state,
                           wr_route_state *previous) {
    const wr_lattice *lattice = &router->lattice;
    unsigned axis = wr_get_direction_axis(state->direction);
    unsigned arrival = wr_get_lattice_cell(lattice, state->lines)->arrivals[axis];
    if (arrival & ARRIVAL_FROM_SOURCE) {
        return false;
    }
    *previous = *state;
    previous->lines[axis] =
        wr_get_next_line(lattice, previous->lines[axis], wr_rotate_clockwise(state->direction, 2));
    if (arrival & ARRIVAL_BY_JUMP) {
        previous->lines[axis] =
            get_band_end(lattice, previous->lines[axis], wr_rotate_clockwise(state->direction, 2));
    }
    axis ^= (arrival & ARRIVAL_BY_TURN) != 0;
    previous->direction =
        (wr_direction)(wr_get_lattice_cell(lattice, previous->lines)->arrivals[axis] &
                       ARRIVAL_DIRECTION);
    return true;
}

/* Stores in `*route` the segments of the route to `state`, which then goes on in `direction`. */
[[nodiscard]] static bool trace_route(wr_router *router, wr_route_state state,
                                      wr_direction direction, wr_lattice_route *route) {
    wr_arena *arena = router->lattice.arena;
    wr_lattice_path *path = &router->path;
    path->count = 0;
    bool ok =
        WR_PUSH(arena, path,
                (wr_lattice_segment){state.lines[!wr_get_direction_axis(direction)], direction});
    do {
        if (ok && state.direction != direction) {
            direction = state.direction;
            ok = WR_PUSH(
                arena, path,
                (wr_lattice_segment){state.lines[!wr_get_direction_axis(direction)], direction});
        }
    } while (wr_get_previous_state(router, &state, &state));
    wr_lattice_segment *segments = ok ? WR_NEW(arena, wr_lattice_segment, path->count) : NULL;
    for (size_t i = 0; segments && i < path->count; i++) {
        segments[i] = path->items[path->count - 1 - i];
    }
    route->segments = segments;
    route->segment_count = (uint32_t)path->count;
    return segments != NULL;
}

/* Records that `half_edge` leaves its tail through `port`, which is in `sector`. */
static void attach_port(wr_router *router, uint32_t half_edge, wr_sector sector,
                        wr_lattice_segment port) {
    wr_lattice_room *room = &router->rooms[sector.room];
    uint32_t predecessor = WR_NO_INDEX;
    if (room->first_port != WR_NO_INDEX) {
        port_iterator ports = make_port_iterator(router, sector);
        while (advance_port(router, &ports) && !are_ports_equal(ports.port, port)) {
        }
        WR_ASSERT(are_ports_equal(ports.port, port));
        predecessor = ports.after;
    }
    wr_insert_half_edge(router->rotation, predecessor, half_edge);
    router->ports[half_edge] = port;
    room->first_port = half_edge;
    room->pending_count--;
    room->free_slot_counts[port.direction]--;
}

/* Draws `half_edge` along the route from `source` to `state`, and from there in `direction` into
 * `destination`. */
[[nodiscard]] static bool draw_route(wr_router *router, uint32_t half_edge, wr_sector source,
                                     const wr_route_state *state, wr_direction direction,
                                     wr_sector destination) {
    wr_lattice_route *route = &router->routes[half_edge / 2];
    route->half_edge = half_edge;
    if (!trace_route(router, *state, direction, route)) {
        return false;
    }
    attach_port(router, half_edge, source, route->segments[0]);
    attach_port(router, half_edge ^ 1, destination,
                (wr_lattice_segment){route->segments[route->segment_count - 1].line,
                                     wr_rotate_clockwise(direction, 2)});
    return wr_draw_corridor(&router->lattice, &router->rooms[source.room].box, route->segments,
                            route->segment_count);
}

bool wr_draw_pendant_room(wr_router *router, uint32_t half_edge, wr_sector source,
                          const wr_route_state *state, const wr_band_box *box) {
    uint32_t room = wr_get_head(router->topology, half_edge);
    router->rooms[room].box = *box;
    wr_draw_room(&router->lattice, box, room);
    return draw_route(router, half_edge, source, state, state->direction,
                      (wr_sector){room, WR_NO_INDEX});
}

/* Stores the cost of `state` as the distance of its tile, unless the search has stored one. */
static void record_distance(wr_router *router, const wr_route_state *state) {
    const wr_lattice *lattice = &router->lattice;
    wr_lattice_tile *tile =
        wr_get_tile(lattice, (int32_t[]){lattice->lines[0].items[state->lines[0]].band,
                                         lattice->lines[1].items[state->lines[1]].band});
    if (tile->distance_search != router->search) {
        tile->distance_search = router->search;
        tile->distance = state->cost;
    }
}

/* Searches from `source` until all routes that cost less than `slack` more than the cheapest one to
 * `destination` are known. Stores in `*best` the last state of that route, with its total cost. */
[[nodiscard]] static bool search_destination(wr_router *router, wr_sector source,
                                             wr_sector destination, uint32_t slack,
                                             wr_route_state *best) {
    wr_lattice *lattice = &router->lattice;
    if (!wr_ensure_margins(lattice, (int32_t[]){2, 2}) || !wr_begin_route_search(router, source)) {
        return false;
    }
    for (port_iterator ports = make_port_iterator(router, destination);
         advance_port(router, &ports);) {
        uint32_t lines[2];
        get_outside_cell(lattice, &ports, lines);
        touch_cell(router, lines)->goal = (uint8_t)(ports.port.direction + 1);
    }
    *best = (wr_route_state){.cost = UINT32_MAX - slack};
    for (wr_route_state state; wr_advance_route_search(router, &state);) {
        if (state.cost >= best->cost + slack) {
            WR_ASSERT(best->cost < UINT32_MAX - slack);
            return true;
        }
        record_distance(router, &state);
        unsigned goal = wr_get_lattice_cell(lattice, state.lines)->goal;
        if (goal) {
            wr_direction side = (wr_direction)(goal - 1);
            bool is_turn = state.direction != wr_rotate_clockwise(side, 2);
            state.cost += wr_get_port_cost(&router->rooms[destination.room], side) +
                          (is_turn ? WR_BEND_COST + get_line_cost(lattice, state.lines, side) : 0);
            *best = state.cost < best->cost ? state : *best;
        }
    }
    return false;
}

bool wr_connect_sectors(wr_router *router, uint32_t half_edge, wr_sector source,
                        wr_sector destination) {
    wr_route_state last;
    if (!search_destination(router, source, destination, 0, &last)) {
        return false;
    }
    wr_direction side = (wr_direction)(wr_get_lattice_cell(&router->lattice, last.lines)->goal - 1);
    return draw_route(router, half_edge, source, &last, wr_rotate_clockwise(side, 2), destination);
}

bool wr_measure_distances(wr_router *router, wr_sector source, wr_sector destination,
                          uint32_t slack, uint32_t *distance) {
    wr_route_state last = {};
    bool ok = search_destination(router, source, destination, slack, &last);
    *distance = last.cost;
    return ok;
}
