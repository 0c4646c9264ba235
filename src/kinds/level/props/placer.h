/* Places props in one room, each only where it leaves the room connected. */
#ifndef WR_KINDS_LEVEL_PROPS_PLACER_H
#define WR_KINDS_LEVEL_PROPS_PLACER_H

#include "kinds/level/props/candidates.h"
#include "kinds/level/props/furnishings.h"

/* A placed prop whose own `props` are not placed yet. */
typedef struct wr_anchor {
    wr_element element;
    wr_pose pose;
} wr_anchor;

typedef struct wr_prop_placer {
    wr_site site;
    /* A copy of the level's, so that completing it affects no other pass. */
    wr_level_analysis analysis;
    WR_ARRAY(wr_anchor) anchors; /* In the level's arena. */

    /* For the current site. */
    wr_candidates candidates;
    wr_room_entry_point entry;
    bool has_entry;
} wr_prop_placer;

/* Makes the room with index `room` the site of `placer`, in scratch memory. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_begin_placing_props(wr_prop_placer *placer, const wr_level_context *context,
                                          wr_floor_plan *plan, uint32_t room);

/* Adds a prop of `element` at `pose` and sets `*is_placed`, unless a cell there is in use or has
 * any of `excluded_uses`, or the prop would block a route. Returns false after reporting an
 * error. */
[[nodiscard]] bool wr_try_place_prop(wr_prop_placer *placer, const wr_element *element,
                                     wr_pose pose, unsigned excluded_uses, bool *is_placed);

/* Places the copies of `element` by its `placement`, and then the props around them. Returns false
 * after reporting an error. */
[[nodiscard]] bool wr_place_prop_group(wr_prop_placer *placer, const wr_element *element);

/* Places the props that the anchors list, and theirs in turn, and empties the anchors. Returns
 * false after reporting an error. */
[[nodiscard]] bool wr_place_anchored_props(wr_prop_placer *placer);

#endif
