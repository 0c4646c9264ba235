#include "kinds/level/floorplan/realization.h"

#include <string.h>

/* The length of a side in a perimeter position. It exceeds the difference of any coordinates. */
static constexpr int64_t SIDE_LENGTH = INT64_C(1) << 34;

/* The coordinates of a band. The core is the part that is not reserved for tracks. */
typedef struct band_extent {
    int32_t margins[2]; /* Before and after the core. */
    int32_t core[2];    /* Its first coordinate, and the one after its last. */
} band_extent;

/* A corridor end in the ring of its room. Slots and sides are counted clockwise and do not wrap
 * around, so that they also give the direction in which it runs along its track. */
typedef struct ring_end {
    uint32_t half_edge;
    int32_t slot;
    int32_t side, coordinate; /* Where it leaves the ring. */
    int32_t track;            /* From 1, outwards. */
} ring_end;

/* The coordinates of the segments of a corridor within a ring, from the room outwards. */
typedef struct ring_route {
    int32_t coordinates[6];
    uint32_t count;
} ring_route;

typedef struct realizer {
    const wr_floorplan_problem *problem;
    const wr_router *router;
    wr_floorplan *plan;
    int32_t pitch; /* The distance between parallel corridors. */
    int32_t inset; /* The distance between a core and its first track. */
    band_extent *bands[2];
    int32_t *line_coordinates[2];
    ring_route *ring_routes; /* By half-edge. */

    /* The current room: its slots and corridor ends, clockwise from its west side. */
    uint32_t room;
    wr_door_slot *slots;
    ring_end *ends;
    int32_t slot_count, end_count;
    int32_t first_slots[5]; /* By side. */
} realizer;

static band_extent *get_band_extent(const realizer *state, uint32_t room, wr_direction side) {
    return &state->bands[wr_get_direction_axis(side)]
                        [wr_get_band_index(state->router->rooms[room].box.bands[side])];
}

/* Computes the extents of the bands of `axis`, the coordinates of its used lines, and the origins
 * of the rooms. */
static void spread_lines(realizer *state, unsigned axis) {
    const wr_topology *topology = state->problem->topology;
    const wr_lattice *lattice = &state->router->lattice;
    const wr_lattice_line *lines = lattice->lines[axis].items;
    wr_direction low = (wr_direction)axis;
    wr_direction high = (wr_direction)(axis + 2);
    for (uint32_t room = 0; room < topology->node_count; room++) {
        int32_t margin = state->inset + ((int32_t)wr_get_degree(topology, room) + 1) * state->pitch;
        int32_t *before = &get_band_extent(state, room, low)->margins[0];
        int32_t *after = &get_band_extent(state, room, high)->margins[1];
        *before = WR_MAX(*before, margin);
        *after = WR_MAX(*after, margin);
    }
    int32_t position = 0;
    uint32_t line = wr_get_end_line(lattice, &lattice->extent, low);
    for (int32_t band = lattice->extent.bands[low]; line != WR_NO_INDEX; band++) {
        band_extent *extent = &state->bands[axis][wr_get_band_index(band)];
        extent->core[0] = position += extent->margins[0];
        for (; line != WR_NO_INDEX && lines[line].band == band; line = lines[line].neighbors[1]) {
            state->line_coordinates[axis][line] = position;
            position += lines[line].is_used ? state->pitch : 0;
        }
        for (uint32_t room = 0; extent->margins[1] > 0 && room < topology->node_count; room++) {
            if (state->router->rooms[room].box.bands[high] == band) {
                position = WR_MAX(position, get_band_extent(state, room, low)->core[0] +
                                                state->problem->footprints[room].size[axis]);
            }
        }
        extent->core[1] = position;
        position += extent->margins[1];
    }
    state->plan->size[axis] = position;
    for (uint32_t room = 0; room < topology->node_count; room++) {
        state->plan->origins[room][axis] = (get_band_extent(state, room, low)->core[0] +
                                            get_band_extent(state, room, high)->core[1] -
                                            state->problem->footprints[room].size[axis]) /
                                           2;
    }
}

/* Returns whether offsets along `side` increase clockwise. */
static bool is_side_ascending(int32_t side) {
    return wr_is_ascending(wr_rotate_clockwise((wr_direction)(side & 3), 1));
}

/* Returns a key that orders the point at `coordinate` of `side` clockwise. */
static int64_t get_perimeter_position(int32_t side, int32_t coordinate) {
    return side * SIDE_LENGTH + (is_side_ascending(side) ? coordinate : -coordinate);
}

/* Lists the slots of the current room. */
static void list_slots(realizer *state) {
    for (wr_direction side = 0; side < 4; side++) {
        wr_door_slot *slots = state->slots + state->first_slots[side];
        uint32_t count = wr_list_door_slots(&state->problem->footprints[state->room], side,
                                            state->problem->corridor_width, slots);
        for (uint32_t i = 0; !is_side_ascending((int32_t)side) && i < count / 2; i++) {
            wr_door_slot slot = slots[i];
            slots[i] = slots[count - 1 - i];
            slots[count - 1 - i] = slot;
        }
        state->first_slots[side + 1] = state->first_slots[side] + (int32_t)count;
    }
    state->slot_count = state->first_slots[4];
}

/* Returns the end of `half_edge`, without a slot. */
static ring_end make_ring_end(const realizer *state, uint32_t half_edge) {
    wr_lattice_segment port = state->router->ports[half_edge];
    return (ring_end){
        .half_edge = half_edge,
        .side = (int32_t)port.direction,
        .coordinate = state->line_coordinates[!wr_get_direction_axis(port.direction)][port.line]};
}

/* Lists the corridor ends of the current room. */
static void list_ends(realizer *state) {
    const wr_topology *topology = state->problem->topology;
    uint32_t half_edge = WR_NO_INDEX;
    int64_t min_position = INT64_MAX;
    for (uint32_t i = topology->offsets[state->room]; i < topology->offsets[state->room + 1]; i++) {
        ring_end end = make_ring_end(state, topology->outgoing[i]);
        int64_t position = get_perimeter_position(end.side, end.coordinate);
        half_edge = position < min_position ? end.half_edge : half_edge;
        min_position = WR_MIN(min_position, position);
    }
    state->end_count = (int32_t)wr_get_degree(topology, state->room);
    for (int32_t i = 0; i < state->end_count; half_edge = state->router->rotation.next[half_edge]) {
        if (half_edge < 2 * topology->edge_count) {
            state->ends[i++] = make_ring_end(state, half_edge);
        }
    }
}

/* Returns `dividend` divided by the positive `divisor`, rounded down. */
static int32_t divide_down(int32_t dividend, int32_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

/* Gives the ends of the current room distinct slots in the same cyclic order. The ends of a side
 * are spread over its slots, and those of a full side overflow equally to both neighbors. */
static void assign_slots(realizer *state) {
    ring_end *ends = state->ends;
    int32_t count = state->end_count;
    WR_ASSERT(count <= state->slot_count);
    for (int32_t first = 0, last = 0; first < count; first = last) {
        int32_t side = ends[first].side;
        int32_t side_slot_count = state->first_slots[side + 1] - state->first_slots[side];
        while (last < count && ends[last].side == side) {
            last++;
        }
        for (int32_t i = first; i < last; i++) {
            /* `track` holds the slot that results from pushing counterclockwise. */
            ends[i].slot = ends[i].track = state->first_slots[side] + (2 * (i - first) + 1) *
                                                                          side_slot_count /
                                                                          (2 * (last - first));
        }
    }
    for (int32_t step = 1; step < 2 * count; step++) {
        int32_t i = step % count;
        int32_t j = count - 1 - i;
        int32_t wrap = i == 0 ? state->slot_count : 0;
        ends[i].slot = WR_MAX(ends[i].slot, ends[(i + count - 1) % count].slot - wrap + 1);
        ends[j].track = WR_MIN(ends[j].track, ends[(j + 1) % count].track + wrap - 1);
    }
    for (int32_t i = 0; i < count; i++) {
        ends[i].slot = divide_down(ends[i].slot + ends[i].track, 2);
    }
}

/* Returns end `index` of the current room. `index` may be up to one turn out of range. */
static ring_end get_end(const realizer *state, int32_t index) {
    int32_t turns = divide_down(index, state->end_count);
    ring_end end = state->ends[index - turns * state->end_count];
    end.slot += turns * state->slot_count;
    end.side += turns * 4;
    return end;
}

/* Returns the slot of `end`, and stores in `*side` and `*coordinate` where it is. */
static const wr_door_slot *locate_slot(const realizer *state, ring_end end, int32_t *side,
                                       int32_t *coordinate) {
    int32_t turns = divide_down(end.slot, state->slot_count);
    const wr_door_slot *slot = &state->slots[end.slot - turns * state->slot_count];
    *side = (int32_t)slot->range->side + 4 * turns;
    *coordinate =
        state->plan->origins[state->room][!wr_get_direction_axis(slot->range->side)] + slot->offset;
    return slot;
}

/* Returns whether end `index` runs along its track as far as the slot of its neighbor `index` +
 * `step`, where `step` is 1 or -1. Then it needs a higher track than that neighbor. */
static bool passes_neighbor(const realizer *state, int32_t index, int32_t step) {
    ring_end end = get_end(state, index);
    int32_t side = 0;
    int32_t coordinate = 0;
    locate_slot(state, get_end(state, index + step), &side, &coordinate);
    return step * (get_perimeter_position(side, coordinate) -
                   get_perimeter_position(end.side, end.coordinate)) <
           state->pitch;
}

/* While every end passes its neighbor in the direction `step`, so that no order of tracks exists,
 * moves each to that neighbor's slot. */
static void untwist_ends(realizer *state, int32_t step) {
    for (int32_t i = 0; i < state->end_count && passes_neighbor(state, i, step);) {
        if (++i < state->end_count) {
            continue;
        }
        int32_t first = step > 0 ? 0 : state->end_count - 1;
        int32_t wrapped_slot = state->ends[first].slot + step * state->slot_count;
        for (int32_t j = 0; j < state->end_count; j++) {
            int32_t index = first + j * step;
            state->ends[index].slot =
                j + 1 < state->end_count ? state->ends[index + step].slot : wrapped_slot;
        }
        i = 0;
    }
}

/* Gives each end of the current room a track such that no two cross. */
static void assign_tracks(realizer *state) {
    int32_t count = state->end_count;
    untwist_ends(state, 1);
    untwist_ends(state, -1);
    for (int32_t i = 0; i < count; i++) {
        state->ends[i].track = 1;
    }
    for (int32_t step = -1; step <= 1; step += 2) {
        for (int32_t j = 0; j < 2 * count; j++) {
            int32_t i = step < 0 ? j % count : count - 1 - j % count;
            if (passes_neighbor(state, i, step)) {
                state->ends[i].track = get_end(state, i + step).track + 1;
            }
        }
    }
}

/* Returns the coordinate of `track` on `side` of the current room. */
static int32_t get_track_coordinate(const realizer *state, wr_direction side, int32_t track) {
    const band_extent *extent = get_band_extent(state, state->room, side);
    return wr_is_ascending(side) ? extent->core[1] + state->inset + (track - 1) * state->pitch
                                 : extent->core[0] - state->inset - track * state->pitch;
}

/* Stores the ring route and the corridor end of end `index` of the current room. */
static void route_end(realizer *state, int32_t index) {
    ring_end end = state->ends[index];
    ring_route *route = &state->ring_routes[end.half_edge];
    int32_t side = 0;
    const wr_door_slot *slot = locate_slot(state, end, &side, &route->coordinates[0]);
    int32_t step = is_side_ascending(side) ? 1 : -1;
    int32_t neighbor_sides[2];
    int32_t unused = 0;
    locate_slot(state, get_end(state, index - step), &neighbor_sides[0], &unused);
    locate_slot(state, get_end(state, index + step), &neighbor_sides[1], &unused);
    state->plan->corridors[end.half_edge / 2].ends[end.half_edge & 1] = (wr_corridor_end){
        .range = slot->range,
        .next_on_side =
            neighbor_sides[1] == side ? get_end(state, index + step).half_edge : WR_NO_INDEX,
        .is_alone = neighbor_sides[0] != side && neighbor_sides[1] != side};
    for (route->count = 1;; side += side < end.side ? 1 : -1) {
        WR_ASSERT(route->count < WR_COUNT_OF(route->coordinates));
        route->coordinates[route->count++] =
            get_track_coordinate(state, (wr_direction)(side & 3), end.track);
        if (side == end.side) {
            return;
        }
    }
}

/* Joins the two ring routes and the lattice route of `edge`. Returns false if allocation fails. */
[[nodiscard]] static bool assemble_corridor(const realizer *state, uint32_t edge, wr_arena *arena) {
    const wr_lattice_route *route = &state->router->routes[edge];
    const ring_route *rings = &state->ring_routes[2 * (size_t)edge];
    wr_corridor *corridor = &state->plan->corridors[edge];
    corridor->segment_count = rings[0].count + route->segment_count + rings[1].count;
    int32_t *coordinate = corridor->coordinates = WR_NEW(arena, int32_t, corridor->segment_count);
    if (!coordinate) {
        return false;
    }
    memcpy(coordinate, rings[0].coordinates, rings[0].count * sizeof *coordinate);
    coordinate += rings[0].count;
    for (uint32_t i = 0; i < route->segment_count; i++) {
        wr_lattice_segment segment =
            route->segments[route->half_edge & 1 ? route->segment_count - 1 - i : i];
        *coordinate++ =
            state->line_coordinates[!wr_get_direction_axis(segment.direction)][segment.line];
    }
    for (uint32_t i = rings[1].count; i-- > 0;) {
        *coordinate++ = rings[1].coordinates[i];
    }
    return true;
}

bool wr_realize_drawing(const wr_floorplan_problem *problem, const wr_router *router,
                        wr_arena *arena, wr_floorplan *plan) {
    const wr_topology *topology = problem->topology;
    const wr_lattice *lattice = &router->lattice;
    realizer state = {.problem = problem,
                      .router = router,
                      .plan = plan,
                      .pitch = problem->corridor_width + 1,
                      .inset = 1};
    uint32_t max_slot_count = 0;
    for (uint32_t room = 0; room < topology->node_count; room++) {
        uint32_t count = wr_count_door_slots(&problem->footprints[room], problem->corridor_width);
        max_slot_count = WR_MAX(max_slot_count, count);
    }
    for (uint32_t edge = 0; edge < topology->edge_count; edge++) {
        state.inset = WR_MAX(state.inset, problem->min_lengths[edge]);
    }
    plan->origins = wr_allocate(arena, topology->node_count, sizeof *plan->origins);
    plan->corridors = WR_NEW(arena, wr_corridor, topology->edge_count);
    state.ring_routes = WR_NEW(arena, ring_route, 2 * (size_t)topology->edge_count);
    state.slots = WR_NEW(arena, wr_door_slot, max_slot_count);
    state.ends = WR_NEW(arena, ring_end, topology->node_count);
    bool ok = plan->origins && plan->corridors && state.ring_routes && state.slots && state.ends;
    for (unsigned axis = 0; ok && axis < 2; axis++) {
        state.bands[axis] = WR_NEW_ZEROED(arena, band_extent, lattice->bands[axis].count);
        state.line_coordinates[axis] = WR_NEW(arena, int32_t, lattice->lines[axis].count);
        ok = state.bands[axis] && state.line_coordinates[axis];
        if (ok) {
            spread_lines(&state, axis);
        }
    }
    for (; ok && topology->edge_count > 0 && state.room < topology->node_count; state.room++) {
        list_slots(&state);
        list_ends(&state);
        assign_slots(&state);
        assign_tracks(&state);
        for (int32_t i = 0; i < state.end_count; i++) {
            route_end(&state, i);
        }
    }
    for (uint32_t edge = 0; ok && edge < topology->edge_count; edge++) {
        ok = assemble_corridor(&state, edge, arena);
    }
    return ok;
}
