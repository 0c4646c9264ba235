/* Finds and draws corridors on the lattice, by Dijkstra's algorithm, so that they leave each room
 * in a given cyclic order. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_ROUTER_H
#define WR_KINDS_LEVEL_FLOORPLAN_ROUTER_H

#include "kinds/level/floorplan/lattice.h"
#include "kinds/level/floorplan/planarity.h"

/* The costs of a route: for each band that it enters, and for each bend. */
constexpr uint32_t WR_BAND_COST = 8;
constexpr uint32_t WR_BEND_COST = 6;

/* A room on the lattice. */
typedef struct wr_lattice_room {
    wr_band_box box;
    uint32_t first_port;         /* Any drawn half-edge that leaves it, or WR_NO_INDEX. */
    uint32_t pending_count;      /* Its edges that are not drawn yet. */
    int32_t free_slot_counts[4]; /* By side: its door slots minus its corridors. */
} wr_lattice_room;

/* The route of an edge. */
typedef struct wr_lattice_route {
    const wr_lattice_segment *segments;
    uint32_t segment_count;
    uint32_t half_edge; /* The one that points along `segments`. */
} wr_lattice_route;

/* The part of a room's perimeter between the drawn half-edge `after` and the next one clockwise.
 * If `after` is WR_NO_INDEX, it is all parts of the perimeter that lie in the outer face. */
typedef struct wr_sector {
    uint32_t room;
    uint32_t after;
} wr_sector;

/* A cell that a search has reached by a step in `direction`. */
typedef struct wr_route_state {
    uint32_t lines[2];
    wr_direction direction;
    uint32_t cost;
} wr_route_state;

typedef WR_ARRAY(wr_lattice_segment) wr_lattice_path;

/* An entry of a wr_bucket_queue: a cell index and an axis, and the next entry in its bucket. */
typedef struct wr_queued_state {
    uint32_t state, next;
} wr_queued_state;

/* Dial's priority queue: a ring of lists, one for each cost. A step must cost less than
 * their number. */
typedef struct wr_bucket_queue {
    uint32_t heads[64];
    uint64_t occupied; /* A bit for each list that is not empty. */
    uint32_t cost;     /* That of the last state removed. */
    WR_ARRAY(wr_queued_state) entries;
} wr_bucket_queue;

/* A partial drawing, and the current search in it. Half-edge 2 * `edge_count` is the ray. */
typedef struct wr_router {
    const wr_topology *topology;
    wr_lattice lattice;
    wr_lattice_room *rooms;
    wr_lattice_route *routes;  /* By edge. */
    wr_lattice_segment *ports; /* By half-edge: its first segment. */
    wr_rotation rotation;      /* Of the drawn half-edges. */
    bool *is_enclosed;         /* By half-edge: the sector after it is in a bounded face. */

    wr_bucket_queue queue;
    wr_lattice_path path;
    uint32_t search; /* The number of the current search, from 1. */
} wr_router;

/* Initializes `router` with no room drawn. Like every function here that can fail, it returns false
 * if allocation fails or `budget` is exhausted. */
[[nodiscard]] bool wr_init_router(wr_router *router, const wr_floorplan_problem *problem,
                                  wr_arena *arena, wr_budget *budget);

/* Draws the first room, `root`, at `box`, with the lattice's ray in `ray_direction`. */
[[nodiscard]] bool wr_draw_root(wr_router *router, uint32_t root, const wr_band_box *box,
                                wr_direction ray_direction);

/* Starts a search from `source`. */
[[nodiscard]] bool wr_begin_route_search(wr_router *router, wr_sector source);

/* Stores in `*state` the cheapest state that the search has not yet returned. Its cost is
 * UINT32_MAX if there is none. */
[[nodiscard]] bool wr_advance_route_search(wr_router *router, wr_route_state *state);

/* Stores in `*previous` the state from which the search reached `state`, without its cost. Returns
 * false if `state` is next to the source. */
bool wr_get_previous_state(const wr_router *router, const wr_route_state *state,
                           wr_route_state *previous);

/* Returns the cost of one more corridor on `side` of `room`. */
uint32_t wr_get_port_cost(const wr_lattice_room *room, wr_direction side);

/* Draws the head of `half_edge` at `box`, and the route from `source` that the current search found
 * to `state`, which has just entered `box`. */
[[nodiscard]] bool wr_draw_pendant_room(wr_router *router, uint32_t half_edge, wr_sector source,
                                        const wr_route_state *state, const wr_band_box *box);

/* Draws `half_edge` along the cheapest route between two sectors of the outer face. */
[[nodiscard]] bool wr_connect_sectors(wr_router *router, uint32_t half_edge, wr_sector source,
                                      wr_sector destination);

/* Stores in `*distance` the cost of the cheapest route from `source` to `destination`, and in each
 * tile up to `slack` farther from `source` the cost of reaching it. */
[[nodiscard]] bool wr_measure_distances(wr_router *router, wr_sector source, wr_sector destination,
                                        uint32_t slack, uint32_t *distance);

#endif
