/* The positions that each `placement` offers a prop, best first. Only the top left cell of each
 * is checked against the contents of the room. */
#ifndef WR_KINDS_LEVEL_PROPS_CANDIDATES_H
#define WR_KINDS_LEVEL_PROPS_CANDIDATES_H

#include "base/heap.h"
#include "kinds/level/props/elements.h"
#include "kinds/level/props/site.h"

/* The position and rotation of a prop. */
typedef struct wr_pose {
    wr_rect rect;
    unsigned quarter_turns;
} wr_pose;

/* Where players first enter a room. */
typedef struct wr_room_entry_point {
    wr_cell cell;
    wr_direction far_side; /* The side of the room across from `cell`. */
} wr_room_entry_point;

/* The properties of a keyword of `placement`. */
typedef struct wr_placement_traits {
    bool
        is_patterned; /* Its positions form a pattern, which is filled unless there is a `count`. */
    bool needs_access;     /* The cells in front of the prop must be clear, and stay so. */
    bool may_cover_access; /* It can stand in front of a doorway or another prop. */
    bool needs_entry;
    bool needs_anchor;
    bool applies_spacing; /* Its positions are `spacing` apart already. */
    int32_t default_spacing;
} wr_placement_traits;

/* By wr_prop_placement. */
extern const wr_placement_traits wr_placements[WR_PLACEMENT_KEYWORD_COUNT];

typedef struct wr_pose_query {
    wr_prop_placement placement; /* Not WR_PLACE_AUTO. */
    wr_cell size;                /* Before rotation. */
    int quarter_turns;           /* Or WR_ANY_ROTATION. */
    int32_t spacing;
    unsigned excluded_uses; /* Of wr_cell_use. No pose covers a cell that has one. */
    wr_seed seed;
    bool is_widened;           /* For WR_PLACE_CENTER: search up to three cells from the center. */
    wr_room_entry_point entry; /* If the placement has `needs_entry`. */
    wr_pose anchor;            /* All zeros unless another prop lists this one. */
} wr_pose_query;

/* A walk through the indices below `count`, in a scrambled order that repeats. */
typedef struct wr_index_walk {
    uint32_t index, stride, count;
    uint32_t remaining_step_count;
} wr_index_walk;

/* The poses of one query. Most searches take only the first few, so placements that rank their
 * poses keep them in a heap, and the others make each pose when it is requested. */
typedef struct wr_candidates {
    WR_ARRAY(wr_pose) poses;
    wr_heap keys; /* From the highest bits: a rank, a random number and an index into `poses`. */
    wr_index_walk walk; /* Through the site's cells or walls. */
} wr_candidates;

/* Returns the pose with the top left cell `corner` of a prop of `size`. */
static inline wr_pose wr_make_pose(wr_cell corner, wr_cell size, unsigned quarter_turns) {
    wr_cell extent = quarter_turns & 1 ? (wr_cell){size.y, size.x} : size;
    return (wr_pose){{corner.x, corner.y, corner.x + extent.x, corner.y + extent.y}, quarter_turns};
}

/* Returns the cells of `rect` along its side in `direction`. */
static inline wr_rect wr_get_rect_side(wr_rect rect, wr_direction direction) {
    return (wr_rect){direction == WR_TO_EAST ? rect.right - 1 : rect.left,
                     direction == WR_TO_SOUTH ? rect.bottom - 1 : rect.top,
                     direction == WR_TO_WEST ? rect.left + 1 : rect.right,
                     direction == WR_TO_NORTH ? rect.top + 1 : rect.bottom};
}

/* Returns whether the whole side of `rect` in `direction` is against a wall of `site`. */
bool wr_is_against_wall(const wr_site *site, wr_rect rect, wr_direction direction);

/* Replaces the contents of `candidates`, which grows in scratch memory, by the poses for `query`
 * within the rectangle of the room `site`. Returns false after reporting an error. */
[[nodiscard]] bool wr_find_candidates(const wr_site *site, const wr_pose_query *query,
                                      wr_candidates *candidates);

/* Stores in `*pose` the next of `candidates`, which were found for `site` and `query`. Returns
 * false if there are no more. */
bool wr_take_candidate(const wr_site *site, const wr_pose_query *query, wr_candidates *candidates,
                       wr_pose *pose);

#endif
