/* Briefs: what the recipe asks of a floor and of each room, read once for all attempts. */
#ifndef WR_KINDS_BUILDING_PLAN_BRIEF_H
#define WR_KINDS_BUILDING_PLAN_BRIEF_H

#include "layout/layout.h"

/* The most rooms of one floor, without its turrets. */
constexpr size_t WR_MAX_STOREY_ROOM_COUNT = 128;

typedef struct wr_room_brief {
    wr_element element;
    const char *opens_on;  /* The name of an element, or NULL. */
    double area;           /* In cells; positive. */
    int32_t hallway_width; /* 0 for a room that is not a hallway. */
    bool is_private, is_axial, is_open_plan, has_fireplace, has_windows;
    bool needs_outer_door; /* It is private and has an `outer-door`, as a stable has. */
} wr_room_brief;

typedef WR_ARRAY(wr_room_brief) wr_room_briefs;

typedef struct wr_storey_brief {
    wr_room_briefs rooms;       /* At least one. The first is the hub, and is not private. */
    wr_room_briefs spare_rooms; /* As many as the floor can take, or none. */
    wr_room_brief closet;       /* Its element has no style if there is none. */
    wr_room_brief turret;
} wr_storey_brief;

/* Fills `*brief`, in the scratch arena, for `storey` with `area` cells. Returns false after
 * reporting an error, such as a floor without rooms. */
[[nodiscard]] bool wr_read_storey_brief(wr_layout *layout, const wr_element *storey, int32_t area,
                                        wr_storey_brief *brief);

/* Returns the name of the element that `property` of `element` refers to, or NULL. */
const char *wr_get_referenced_name(const wr_element *element, wr_property property);

#endif
