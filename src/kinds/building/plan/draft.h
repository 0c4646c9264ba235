/* A draft: one attempt at dividing a floor into rooms.
 *
 * It starts with the floor's blocks as free zones. The hub is cut from one, and each further room
 * from a zone that touches a room which can be walked through, where it gets its door. So every
 * draft is connected, and no room lies behind a private one. Its cost says how good it is. */
#ifndef WR_KINDS_BUILDING_PLAN_DRAFT_H
#define WR_KINDS_BUILDING_PLAN_DRAFT_H

#include "kinds/building/plan/brief.h"
#include "kinds/building/plot.h"

/* The labels of cells are the indices of rooms, or one of these. */
constexpr uint8_t WR_HUB = 0;
constexpr uint8_t WR_UNASSIGNED = 254;
constexpr uint8_t WR_OUTDOORS = 255;

constexpr size_t WR_MAX_DRAFT_RECT_COUNT = 2 * WR_MAX_STOREY_ROOM_COUNT;
static_assert(WR_MAX_STOREY_ROOM_COUNT + WR_MAX_WING_COUNT <= WR_UNASSIGNED);

/* The bits of wr_draft_cell.flags. */
enum : uint8_t {
    WR_CELL_AT_DOOR = 1 << 0, /* It is on either side of a door or of an open side. */
    WR_CELL_HAS_STAIRS = 1 << 1,
    WR_CELL_UNDER_ROUND_WALL = 1 << 2,
    WR_CELL_IN_NEIGHBOR = 1 << 3,
    WR_CELL_RESERVED = 1 << 4 /* For a fireplace: it takes no stairs and no door to the yard. */
};

typedef struct wr_draft_cell {
    uint8_t label;
    uint8_t flags;
} wr_draft_cell;

typedef struct wr_draft_room {
    const wr_room_brief *brief;
    wr_rect rect;           /* As it was cut; the room may have gained or lost cells since. */
    wr_cell door;           /* The room's cell at its door. Of the hub: the entrance. */
    wr_direction direction; /* Through the door, out of the room. */
} wr_draft_room;

/* A rectangle of a room that other rooms can be entered from. */
typedef struct wr_access {
    wr_rect rect;
    uint8_t room;
} wr_access;

/* What all drafts of a floor share. */
typedef struct wr_draft_context {
    const wr_plot *plot;
    const wr_storey_outline *outline;
    const wr_storey_brief *brief;
    bool is_ground_floor;
    const wr_draft_cell *initial_cells;
    wr_cell *queue; /* For searches, with an item for each cell of the outline. */
} wr_draft_context;

typedef struct wr_draft {
    const wr_draft_context *context;
    wr_draft_cell *cells; /* Of the plot, row by row. */
    wr_seed stream;
    double cost;
    size_t room_count, zone_count, access_count;
    wr_draft_room rooms[WR_MAX_STOREY_ROOM_COUNT + WR_MAX_WING_COUNT];
    wr_rect zones[WR_MAX_DRAFT_RECT_COUNT];
    wr_access accesses[WR_MAX_DRAFT_RECT_COUNT];
} wr_draft;

/* Returns the state of `cell`, which must be in the plot. The plot has a margin on every side of
 * the outline, so the cells around an indoor cell are in it. */
static inline wr_draft_cell *wr_get_draft_cell(const wr_draft *draft, wr_cell cell) {
    WR_ASSERT(wr_rect_has_cell(draft->context->plot->bounds, cell));
    return &draft->cells[cell.y * draft->context->plot->bounds.right + cell.x];
}

static inline uint8_t wr_get_label(const wr_draft *draft, wr_cell cell) {
    return wr_get_draft_cell(draft, cell)->label;
}

/* Returns the state of the cell next to `cell` in `direction`. */
static inline wr_draft_cell wr_get_adjacent_cell(const wr_draft *draft, wr_cell cell,
                                                 wr_direction direction) {
    return *wr_get_draft_cell(draft, wr_step_cell(cell, direction, 1));
}

/* Returns whether the side of `cell` in `direction` faces the open air. */
static inline bool wr_faces_open_air(const wr_draft *draft, wr_cell cell, wr_direction direction) {
    wr_draft_cell outside = wr_get_adjacent_cell(draft, cell, direction);
    return outside.label == WR_OUTDOORS && !(outside.flags & WR_CELL_IN_NEIGHBOR);
}

/* Returns the axis of an axial hub in `block`: its long axis, or if it is nearly square, the axis
 * through its front. */
static inline wr_axis wr_get_hub_axis(const wr_draft *draft, wr_rect block) {
    wr_axis longer = wr_get_longer_axis(block);
    return 3 * wr_get_rect_length(block, longer) > 4 * wr_get_shorter_length(block)
               ? longer
               : wr_get_step_axis(draft->context->plot->front);
}

/* Returns the next random number of `draft`, from 0 to `limit`. */
static inline double wr_sample_noise(wr_draft *draft, double limit) {
    return limit * wr_random_unit(wr_advance_seed(&draft->stream));
}

/* Empties `draft`, whose `context` and `cells` are set, for an attempt with `seed`. */
void wr_reset_draft(wr_draft *draft, wr_seed seed);

/* Removes `rect` from the zone at `index`; see wr_subtract_rect for `axis`. Parts that are too
 * narrow for a room are no longer in any zone. */
void wr_cut_zone(wr_draft *draft, size_t index, wr_rect rect, wr_axis axis);

/* Returns whether the zone at `index` touches an access. */
bool wr_is_zone_accessible(const wr_draft *draft, size_t index);

/* Gives `room` the unassigned cells of `rect` that are connected to `start`, and makes `rect` an
 * access unless the room is private. Adds to the cost if a round wall takes much of `rect`. */
void wr_assign_cells(wr_draft *draft, wr_rect rect, wr_cell start, uint8_t room);

/* Returns the number of cells of `rect`, a part of a zone, that no round wall takes or covers. */
int32_t wr_count_usable_cells(const wr_draft *draft, wr_rect rect);

/* Finds the best door from the cells of `room->rect` that have `label` to a cell within `bounds` of
 * one of the rooms `parents`, and stores it in `room`. Returns its cost, or INFINITY if there is
 * none. */
double wr_find_room_door(wr_draft *draft, wr_draft_room *room, uint8_t label, wr_interval parents,
                         wr_rect bounds);

/* Flags the cells at the door of the room at `index`, or along its open side. */
void wr_flag_room_door(wr_draft *draft, uint8_t index);

/* Gives each connected set of unassigned cells to the room with which it shares the most edges. */
void wr_absorb_unassigned_cells(wr_draft *draft);

/* Returns whether the room `brief` has windows, and `rect` has no wall for one. */
bool wr_lacks_daylight(const wr_draft *draft, const wr_room_brief *brief, wr_rect rect);

/* Returns the cost of `rect` as the room `brief`, by its area, its proportions and its outer
 * walls. It is INFINITY if the room needs a door to the yard and has no wall for one. */
double wr_rate_room_rect(const wr_draft *draft, const wr_room_brief *brief, wr_rect rect);

#endif
