/* The state of one attempt to reroll a region of a finished level.
 *
 * An attempt runs the level's passes again, with the cells outside the region fixed beforehand.
 * Until wr_add_kept_rooms the level lists only the new rooms, so the ordinary passes place nothing
 * in the others. */
#ifndef WR_KINDS_LEVEL_REROLL_STATE_H
#define WR_KINDS_LEVEL_REROLL_STATE_H

#include "kinds/level/context.h"

/* What an attempt may change and must achieve, from most to least. */
typedef enum wr_reroll_mode {
    WR_REROLL_STRICT,
    /* Plain rooms make up a shortfall, and stairs may end up in a passage. */
    WR_REROLL_RELAXED,
    /* Only the contents of the region's rooms change. This cannot be rejected. */
    WR_REROLL_CONTENTS
} wr_reroll_mode;

typedef struct wr_reroll {
    const wr_level *previous; /* The level before this reroll. */
    wr_shape shape;           /* The cells that may change. */
    bool is_whole_level;      /* The level has a new seed, which also moves its roads. */
    wr_reroll_mode mode;
    bool is_rejected;

    /* The other members are set by wr_find_fixed_cells, in the context's arena. */
    wr_bitmap fixed; /* The cells that stay as they are in `previous`. */
    /* The other cells that are one step from fixed floor and must stay so. */
    wr_bitmap stubs;
    wr_bitmap previous_rooms; /* The cells of the rooms of `previous`. */
    /* Thin levels: the fixed passage cells whose walls towards the region may change. */
    wr_bitmap joinable;
    size_t kept_room_count;
    int64_t kept_room_area;
    size_t min_room_count; /* The new rooms that leave no gap in the room numbers. */

    int64_t
        hidden_cell_count; /* Set by wr_protect_outside: the floor behind secret doors so far. */
} wr_reroll;

/* Rejects the attempt. Returns false, which ends its passes. */
[[nodiscard]] static inline bool wr_reject_reroll(const wr_level_context *context) {
    context->reroll->is_rejected = true;
    return false;
}

/* Returns whether `cell` is in the level and may change. */
static inline bool wr_is_cell_mutable(const wr_reroll *reroll, wr_cell cell) {
    return wr_bitmap_is_in_bounds(&reroll->fixed, cell.x, cell.y) &&
           !wr_is_cell_set(&reroll->fixed, cell);
}

/* Returns whether one of the eight neighbors of `cell` is fixed floor. */
static inline bool wr_is_near_fixed_floor(const wr_reroll *reroll, wr_cell cell) {
    return wr_get_neighbor_mask(&reroll->fixed, cell) &
           wr_get_neighbor_mask(&reroll->previous->floor, cell);
}

/* Returns whether `room` of the previous level stays. A room is wholly fixed or not at all. */
bool wr_is_room_kept(const wr_reroll *reroll, const wr_room *room);

/* Returns whether `door`, of the previous level or the new one, is in a position that is fixed. */
bool wr_is_door_fixed(const wr_reroll *reroll, const wr_door *door);

#endif
