#include "kinds/level/floorplan/placement.h"

/* The terms of a site's cost, in the units of a route's. */
static constexpr uint32_t SITE_PITCH = 2 * WR_BAND_COST;
static constexpr double OUTSIDE_BAND_COST = 8;  /* For each band outside the window. */
static constexpr int32_t FIXED_SIDE_FACTOR = 4; /* On that cost, beyond a fixed side. */
static constexpr uint32_t CROWDING_COST = 14;   /* For each edge left without an adjacent site. */
static constexpr uint32_t CONFINEMENT_COST = 2; /* For each site that a subtree lacks nearby. */
static constexpr uint32_t EXPOSURE_COST = 2; /* For each adjacent free site that is not needed. */
static constexpr uint32_t DETOUR_FACTOR = 2; /* For each unit that an ear must go back. */
static constexpr double DISTANCE_COST = 1.5; /* For each band between the room and the root. */
static constexpr uint32_t NOISE_RANGE = 4;

/* Sites are compared whose routes cost at most this much more than that of the nearest. */
static constexpr uint32_t SEARCH_SLACK = 2 * SITE_PITCH;
/* The two ends of an unfinished ear stay within a few sites of each other: more if more rooms
 * remain, so that a long ear can turn. */
static constexpr uint32_t MIN_EAR_GAP = 3;
static constexpr uint32_t MAX_EAR_GAP = 8;
static constexpr uint32_t ROOMS_PER_EAR_GAP = 10;
/* A room with this many missing edges is a hub, and it gets an extra site for every few. */
static constexpr uint32_t MIN_HUB_DEGREE = 5;
static constexpr int32_t EXTRA_SITE_DIVISOR = 8;
/* A room of many sites is tried in about this many positions for each entry. */
static constexpr int32_t MAX_SHIFT_COUNT = 4;
/* A subtree needs free sites within this distance, up to this many. */
static constexpr int32_t CONFINEMENT_RADIUS = 2;
static constexpr uint32_t MAX_NEEDED_SITE_COUNT = 12;
static constexpr double MAX_AXIS_WEIGHT = 4;
/* The area of the window divided by that of the rooms. */
static constexpr double WINDOW_SLACK = 1.05;

typedef struct placer {
    const wr_floorplan_problem *problem;
    const wr_block_tree *tree;
    wr_router *router;
    int32_t (*spans)[2];    /* By node and axis: the bands from its first site to its last. */
    wr_band_box window;     /* The preferred outline. */
    double axis_weights[2]; /* Of a distance; the higher one is along the outline's shorter side. */
} placer;

/* A room to place, at the head of `half_edge`. */
typedef struct site_request {
    uint32_t half_edge;
    wr_sector source;
    /* For a room on an ear: the search that measured the distances to the ear's other end, or 0;
     * the distance at which it stopped; and the distance that the rest of the ear can cover. */
    uint32_t distance_search, max_distance, allowed_distance;
    bool is_at_hub; /* An end of its ear needs all of its adjacent sites, so none may be skipped. */
} site_request;

/* Returns the number of edges at `node` that are on a cycle. */
static int32_t count_cyclic_edges(const wr_block_tree *tree, uint32_t node) {
    const wr_topology *topology = tree->topology;
    int32_t count = 0;
    for (uint32_t i = topology->offsets[node]; i < topology->offsets[node + 1]; i++) {
        count += !wr_is_bridge(tree, topology->outgoing[i]);
    }
    return count;
}

/* Computes the rooms' `spans`, for sites that fit the median room, and the `window` around the
 * root. Returns false if allocation fails. */
[[nodiscard]] static bool measure_rooms(placer *state, wr_arena *arena) {
    const wr_floorplan_problem *problem = state->problem;
    uint32_t node_count = problem->topology->node_count;
    int32_t gap = problem->wall_width + problem->corridor_width;
    state->spans = wr_allocate(arena, node_count, sizeof *state->spans);
    if (!state->spans) {
        return false;
    }
    /* The harmonic mean is not pulled up by a few large rooms. */
    double inverse_sum = 0;
    for (uint32_t node = 0; node < node_count; node++) {
        const int32_t *size = problem->footprints[node].size;
        inverse_sum += 1.0 / (size[0] + gap) + 1.0 / (size[1] + gap);
    }
    double pitch = 2 * node_count / inverse_sum;
    double site_count = 0;
    for (uint32_t node = 0; node < node_count; node++) {
        int32_t sites[2];
        for (unsigned axis = 0; axis < 2; axis++) {
            constexpr double ROUNDING = 0.3;
            sites[axis] = WR_MAX(
                (int32_t)((problem->footprints[node].size[axis] + gap) / pitch + ROUNDING), 1);
        }
        /* Each edge on a cycle needs a site next to the room, or it would have to go around. */
        int32_t edge_count = count_cyclic_edges(state->tree, node);
        while (2 * (sites[0] + sites[1]) < edge_count + edge_count / EXTRA_SITE_DIVISOR) {
            sites[sites[1] < sites[0]]++;
        }
        state->spans[node][0] = 2 * (sites[0] - 1);
        state->spans[node][1] = 2 * (sites[1] - 1);
        site_count += (double)sites[0] * sites[1];
    }
    double width = sqrt(WINDOW_SLACK * site_count * problem->aspect_ratio);
    double sizes[] = {width, width / problem->aspect_ratio};
    for (unsigned axis = 0; axis < 2; axis++) {
        int32_t slack =
            WR_MAX((int32_t)round(sizes[axis]) - 1 - state->spans[state->tree->root][axis] / 2, 0);
        int32_t before = (int32_t)round(problem->entrance_position[axis] * slack);
        state->window.bands[axis] = -2 * before;
        state->window.bands[axis + 2] =
            2 * (slack - before) + state->spans[state->tree->root][axis];
    }
    return true;
}

/* Returns the occupant of the tile at (`x`, `y`), which may be beyond the lattice's extent. */
static uint32_t get_occupant(const wr_lattice *lattice, int32_t x, int32_t y) {
    const int32_t *extent = lattice->extent.bands;
    return x < extent[WR_TO_WEST] || x > extent[WR_TO_EAST] || y < extent[WR_TO_NORTH] ||
                   y > extent[WR_TO_SOUTH]
               ? WR_NO_OCCUPANT
               : wr_get_tile(lattice, (int32_t[]){x, y})->occupant;
}

/* What is next to a box. */
typedef struct surroundings {
    uint32_t free_count; /* Free sites that a straight corridor can reach. */
    uint32_t rooms[8];   /* The first few adjacent rooms. */
    uint32_t room_count;
} surroundings;

static surroundings find_surroundings(const wr_lattice *lattice, const wr_band_box *box) {
    surroundings result = {};
    for (wr_direction side = 0; side < 4; side++) {
        unsigned axis = wr_get_direction_axis(side);
        int32_t step = wr_is_ascending(side) ? 1 : -1;
        int32_t site[2];
        int32_t channel[2];
        site[axis] = box->bands[side] + 2 * step;
        channel[axis] = box->bands[side] + step;
        for (int32_t band = box->bands[!axis]; band <= box->bands[!axis + 2]; band += 2) {
            site[!axis] = channel[!axis] = band;
            if (get_occupant(lattice, channel[0], channel[1]) != WR_NO_OCCUPANT) {
                continue;
            }
            uint32_t occupant = get_occupant(lattice, site[0], site[1]);
            result.free_count += occupant == WR_NO_OCCUPANT;
            if (occupant >= WR_FIRST_ROOM_OCCUPANT &&
                result.room_count < WR_COUNT_OF(result.rooms)) {
                result.rooms[result.room_count++] = occupant - WR_FIRST_ROOM_OCCUPANT;
            }
        }
    }
    return result;
}

/* Returns the number of free sites within CONFINEMENT_RADIUS of the first site of `box`. */
static uint32_t count_nearby_sites(const wr_lattice *lattice, const wr_band_box *box) {
    uint32_t count = 0;
    for (int32_t y = -CONFINEMENT_RADIUS; y <= CONFINEMENT_RADIUS; y++) {
        int32_t reach = CONFINEMENT_RADIUS - WR_MAX(y, -y);
        for (int32_t x = -reach; x <= reach; x++) {
            count += get_occupant(lattice, box->bands[WR_TO_WEST] + 2 * x,
                                  box->bands[WR_TO_NORTH] + 2 * y) == WR_NO_OCCUPANT;
        }
    }
    return count - 1;
}

static uint32_t get_excess(uint32_t value, uint32_t limit) {
    return value > limit ? value - limit : 0;
}

/* Returns the cost of the sites that the room of `request` would lack at `box`, or take from other
 * rooms that still need them. */
static uint32_t compute_crowding_cost(const placer *state, const site_request *request,
                                      const wr_band_box *box) {
    const wr_router *router = state->router;
    uint32_t node = wr_get_head(router->topology, request->half_edge);
    surroundings around = find_surroundings(&router->lattice, box);
    uint32_t pending_count = router->rooms[node].pending_count - 1;
    uint32_t cost = EXPOSURE_COST * get_excess(around.free_count, pending_count);
    /* The edge that continues an ear may lead to a room that exists. */
    cost += CROWDING_COST *
            get_excess(pending_count, around.free_count + (request->distance_search != 0));
    for (uint32_t i = 0; i < around.room_count; i++) {
        const wr_lattice_room *room = &router->rooms[around.rooms[i]];
        if (around.rooms[i] != request->source.room && room->pending_count > 0 &&
            request->distance_search == 0 &&
            room->pending_count >= find_surroundings(&router->lattice, &room->box).free_count) {
            cost += CROWDING_COST;
        }
    }
    uint32_t needed_count = WR_MIN(state->tree->weights[node] - 1, MAX_NEEDED_SITE_COUNT);
    if (needed_count > 0) {
        cost +=
            CONFINEMENT_COST * get_excess(needed_count, count_nearby_sites(&router->lattice, box));
    }
    return cost;
}

/* Returns the distance from `box` to the other end of the ear of `request`. */
static uint32_t get_ear_distance(const wr_lattice *lattice, const site_request *request,
                                 const wr_band_box *box) {
    uint32_t distance = request->max_distance;
    for (int32_t y = box->bands[WR_TO_NORTH]; y <= box->bands[WR_TO_SOUTH]; y += 2) {
        for (int32_t x = box->bands[WR_TO_WEST]; x <= box->bands[WR_TO_EAST]; x += 2) {
            const wr_lattice_tile *tile = wr_get_tile(lattice, (int32_t[]){x, y});
            if (tile->distance_search == request->distance_search) {
                distance = WR_MIN(distance, tile->distance);
            }
        }
    }
    return distance;
}

/* Returns the cost of the distances of `box` from the window and from the root. */
static uint32_t compute_position_cost(const placer *state, const wr_band_box *box) {
    const int32_t *window = state->window.bands;
    double cost = 0;
    for (unsigned axis = 0; axis < 2; axis++) {
        int32_t low = box->bands[axis];
        int32_t overhang = 0;
        for (unsigned side = axis; side < 4; side += 2) {
            int32_t excess = side == axis ? window[side] - low : box->bands[side] - window[side];
            overhang += WR_MAX(excess, 0) *
                        (state->problem->fixed_sides >> side & 1 ? FIXED_SIDE_FACTOR : 1);
        }
        cost += state->axis_weights[axis] *
                (OUTSIDE_BAND_COST * overhang + DISTANCE_COST * WR_MAX(low, -low));
    }
    return (uint32_t)cost;
}

/* Returns the cost of placing the room of `request` at the free `box`, apart from its route. */
static uint32_t compute_site_cost(const placer *state, const site_request *request,
                                  const wr_band_box *box) {
    wr_seed seed = wr_derive_seed(wr_derive_seed(state->problem->seed, request->half_edge),
                                  (uint64_t)wr_get_band_index(box->bands[WR_TO_NORTH]) << 32 |
                                      wr_get_band_index(box->bands[WR_TO_WEST]));
    uint32_t cost = (request->is_at_hub ? 0 : compute_position_cost(state, box)) +
                    wr_random_index(seed, NOISE_RANGE) + compute_crowding_cost(state, request, box);
    if (request->distance_search != 0) {
        cost += DETOUR_FACTOR * get_excess(get_ear_distance(&state->router->lattice, request, box),
                                           request->allowed_distance);
    }
    return cost;
}

/* Stores in `bands` the tile of `route_state`. */
static void get_state_bands(const wr_lattice *lattice, const wr_route_state *route_state,
                            int32_t bands[2]) {
    for (unsigned axis = 0; axis < 2; axis++) {
        bands[axis] = lattice->lines[axis].items[route_state->lines[axis]].band;
    }
}

/* Returns whether the route to `entry` passes through `box` before its last step. */
static bool is_box_on_route(const wr_router *router, wr_route_state entry, const wr_band_box *box) {
    while (wr_get_previous_state(router, &entry, &entry)) {
        int32_t bands[2];
        get_state_bands(&router->lattice, &entry, bands);
        if (bands[0] >= box->bands[WR_TO_WEST] && bands[0] <= box->bands[WR_TO_EAST] &&
            bands[1] >= box->bands[WR_TO_NORTH] && bands[1] <= box->bands[WR_TO_SOUTH]) {
            return true;
        }
    }
    return false;
}

/* The best site found so far. */
typedef struct site_choice {
    wr_route_state entry;
    wr_band_box box;
    uint32_t cost;
} site_choice;

/* Updates `*best` with each box for the room of `request` that `entry` has just entered, if it is
 * the first state of the search to enter a site from its direction. */
static void consider_entry(const placer *state, const site_request *request,
                           const wr_route_state *entry, site_choice *best) {
    const wr_router *router = state->router;
    const wr_lattice *lattice = &router->lattice;
    unsigned axis = wr_get_direction_axis(entry->direction);
    wr_direction side = wr_rotate_clockwise(entry->direction, 2);
    int32_t bands[2];
    get_state_bands(lattice, entry, bands);
    wr_band_box site = {{bands[0], bands[1], bands[0], bands[1]}};
    if ((bands[0] | bands[1]) & 1 || entry->lines[axis] != wr_get_end_line(lattice, &site, side)) {
        return;
    }
    uint32_t *entry_search = &wr_get_tile(lattice, bands)->entry_searches[side];
    if (*entry_search == router->search) {
        return;
    }
    *entry_search = router->search;
    uint32_t node = wr_get_head(router->topology, request->half_edge);
    const int32_t *spans = state->spans[node];
    uint32_t route_cost = entry->cost + wr_get_port_cost(&router->rooms[node], side);
    site.bands[entry->direction] += wr_is_ascending(entry->direction) ? spans[axis] : -spans[axis];
    int32_t step = 2 + spans[!axis] / MAX_SHIFT_COUNT / 2 * 2;
    for (int32_t shift = 0; shift <= spans[!axis] && route_cost < best->cost; shift += step) {
        wr_band_box box = site;
        box.bands[!axis] -= shift;
        box.bands[!axis + 2] += spans[!axis] - shift;
        if (wr_is_box_free(lattice, &box)) {
            uint32_t cost = route_cost + compute_site_cost(state, request, &box);
            if (cost < best->cost && !is_box_on_route(router, *entry, &box)) {
                *best = (site_choice){*entry, box, cost};
            }
        }
    }
}

/* Extends the lattice so that the head of `half_edge` fits on every side of the drawing. */
[[nodiscard]] static bool reserve_margins(const placer *state, uint32_t half_edge) {
    const int32_t *spans = state->spans[wr_get_head(state->router->topology, half_edge)];
    return wr_ensure_margins(&state->router->lattice, (int32_t[]){spans[0] + 2, spans[1] + 2});
}

/* Extends the window to include `box`, since filling that area no longer enlarges the drawing. Then
 * weights the axes so that further growth restores the preferred aspect ratio. */
static void extend_window(placer *state, const wr_band_box *box) {
    int32_t *bands = state->window.bands;
    for (wr_direction side = 0; side < 4; side++) {
        bool is_beyond =
            wr_is_ascending(side) ? box->bands[side] > bands[side] : box->bands[side] < bands[side];
        bands[side] = is_beyond && !(state->problem->fixed_sides >> side & 1) ? box->bands[side]
                                                                              : bands[side];
    }
    double width = bands[WR_TO_EAST] - bands[WR_TO_WEST] + 2;
    double height = bands[WR_TO_SOUTH] - bands[WR_TO_NORTH] + 2;
    double ratio = state->problem->aspect_ratio;
    double weight = sqrt(ratio) * ratio * height / width;
    state->axis_weights[1] = wr_clamp(weight, 1 / MAX_AXIS_WEIGHT, MAX_AXIS_WEIGHT);
    state->axis_weights[0] = 1 / state->axis_weights[1];
}

/* Draws the room of `request` at the cheapest site near its source. There is one, because the
 * source is in the outer face, which includes the margins. */
[[nodiscard]] static bool place_room(placer *state, const site_request *request) {
    wr_router *router = state->router;
    if (!reserve_margins(state, request->half_edge) ||
        !wr_begin_route_search(router, request->source)) {
        return false;
    }
    site_choice best = {.cost = UINT32_MAX};
    uint32_t max_route_cost = UINT32_MAX;
    for (wr_route_state entry; wr_advance_route_search(router, &entry);) {
        if (entry.cost >= WR_MIN(best.cost, max_route_cost)) {
            WR_ASSERT(best.cost < UINT32_MAX);
            extend_window(state, &best.box);
            return wr_draw_pendant_room(router, request->half_edge, request->source, &best.entry,
                                        &best.box);
        }
        consider_entry(state, request, &entry, &best);
        if (best.cost < UINT32_MAX && max_route_cost == UINT32_MAX) {
            max_route_cost = entry.cost + SEARCH_SLACK + request->max_distance;
        }
    }
    return false;
}

/* Places the head of `half_edge`, a room on an ear that leaves `source`, so that the
 * `remaining_count` edges after it can reach `destination`. */
[[nodiscard]] static bool place_ear_room(placer *state, uint32_t half_edge, wr_sector source,
                                         wr_sector destination, uint32_t remaining_count) {
    uint32_t distance = 0;
    uint32_t slack = SITE_PITCH + WR_BEND_COST + WR_BAND_COST;
    if (!reserve_margins(state, half_edge) ||
        !wr_measure_distances(state->router, destination, source, slack, &distance)) {
        return false;
    }
    uint32_t gap = WR_MIN(remaining_count,
                          WR_MIN(MIN_EAR_GAP + remaining_count / ROOMS_PER_EAR_GAP, MAX_EAR_GAP));
    uint32_t short_distance = gap * SITE_PITCH - WR_BAND_COST + (gap > 1) * WR_BEND_COST + 2;
    /* An ear with too few rooms for its length spreads them evenly. */
    uint32_t even_distance =
        (uint32_t)((uint64_t)distance * remaining_count / (remaining_count + 1));
    const wr_lattice_room *rooms = state->router->rooms;
    bool is_at_hub = WR_MAX(rooms[source.room].pending_count,
                            rooms[destination.room].pending_count) >= MIN_HUB_DEGREE;
    return place_room(state,
                      &(site_request){half_edge, source, state->router->search, distance + slack,
                                      WR_MAX(short_distance, even_distance), is_at_hub});
}

/* Returns the sector in which the face of the missing `half_edge` continues from its tail. */
static wr_sector get_tail_sector(const placer *state, uint32_t half_edge) {
    return (wr_sector){state->tree->topology->tails[half_edge],
                       state->tree->previous_in_face[half_edge] ^ 1};
}

/* Returns the sector in which the face of the missing `half_edge` continues from its head. */
static wr_sector get_head_sector(const placer *state, uint32_t half_edge) {
    return (wr_sector){wr_get_head(state->tree->topology, half_edge),
                       state->router->rotation.previous[state->tree->next_in_face[half_edge]]};
}

/* Draws the bridge or the ear of `step`. An ear grows from both ends in turn. */
[[nodiscard]] static bool draw_step(placer *state, wr_growth_step step) {
    const wr_block_tree *tree = state->tree;
    wr_growth_step rest = step;
    bool is_bridge = wr_is_bridge(tree, step.first);
    if (is_bridge || tree->next_in_face[step.last] == step.first) {
        /* The first edge of a block may lie anywhere in the outer face. */
        wr_sector source = {tree->topology->tails[step.first], WR_NO_INDEX};
        bool ok = place_room(state, &(site_request){.half_edge = step.first, .source = source});
        if (!ok || is_bridge) {
            return ok;
        }
        rest = (wr_growth_step){tree->next_in_face[step.first], step.last, step.edge_count - 1};
    }
    for (; rest.edge_count > 1; rest.edge_count--) {
        wr_sector tail = get_tail_sector(state, rest.first);
        wr_sector head = get_head_sector(state, rest.last);
        bool is_forward = rest.edge_count % 2 == 0;
        if (!place_ear_room(state, is_forward ? rest.first : rest.last ^ 1,
                            is_forward ? tail : head, is_forward ? head : tail,
                            rest.edge_count - 1)) {
            return false;
        }
        rest.first = is_forward ? tree->next_in_face[rest.first] : rest.first;
        rest.last = is_forward ? rest.last : tree->previous_in_face[rest.last];
    }
    if (!wr_connect_sectors(state->router, rest.first, get_tail_sector(state, rest.first),
                            get_head_sector(state, rest.last))) {
        return false;
    }
    uint32_t half_edge = step.first;
    do {
        state->router->is_enclosed[half_edge ^ 1] = true;
        half_edge = tree->next_in_face[half_edge];
    } while (half_edge != step.first);
    return true;
}

/* Returns the side of the drawing that the entrance should be nearest. */
static wr_direction get_entrance_side(const wr_floorplan_problem *problem) {
    const double *position = problem->entrance_position;
    unsigned axis = fabs(position[1] - 0.5) > fabs(position[0] - 0.5);
    return (wr_direction)(axis + (position[axis] > 0.5 ? 2U : 0U));
}

bool wr_place_graph(const wr_floorplan_problem *problem, const wr_block_tree *tree,
                    const wr_schedule *schedule, wr_router *router) {
    placer state = {.problem = problem, .tree = tree, .router = router};
    if (!measure_rooms(&state, router->lattice.arena)) {
        return false;
    }
    const int32_t *spans = state.spans[tree->root];
    wr_band_box box = {{0, 0, spans[0], spans[1]}};
    extend_window(&state, &box);
    bool ok = wr_draw_root(router, tree->root, &box, get_entrance_side(problem));
    for (size_t i = 0; ok && i < schedule->count; i++) {
        ok = draw_step(&state, schedule->items[i]);
    }
    return ok;
}
