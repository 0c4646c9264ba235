/* The complete geometry of a level with a `graph`, before it is carved. */
#ifndef WR_KINDS_LEVEL_MISSION_PLAN_H
#define WR_KINDS_LEVEL_MISSION_PLAN_H

#include "kinds/level/grid/rect.h"
#include "kinds/level/mission/room_design.h"

typedef struct wr_mission_plan {
    wr_mission mission;
    wr_room_design *designs; /* By room. */
    wr_floorplan_problem problem;
    wr_floorplan floorplan;
    wr_cell origin; /* The level's cell at the floorplan's (0, 0). */
    /* The stairs up and down, and then the keys, in the floorplan's coordinates. */
    WR_ARRAY(wr_feature) features;
} wr_mission_plan;

/* The indices of the stairs in `features`. Both have a cell, whether or not the level uses it. */
enum : size_t { WR_STAIRS_UP_INDEX, WR_STAIRS_DOWN_INDEX };

/* The way into a room, in the floorplan's coordinates. */
typedef struct wr_room_entry {
    wr_direction direction; /* Out of the room. */
    wr_cell inside;         /* The floor cell in the corridor's first column or row. */
    int32_t depth;          /* The cells between that and the side of the room's bounding box. */
} wr_room_entry;

/* Reads the graph of the level `element` and designs its rooms. Sets the members of `*plan` up to
 * `problem`, apart from the problem's preferences. Returns false after reporting an error. */
[[nodiscard]] bool wr_init_mission_plan(wr_layout *layout, const wr_element *element,
                                        int32_t corridor_width, wr_mission_plan *plan);

/* Returns the top left cell of the bounding box of `room`, in the floorplan's coordinates. */
static inline wr_cell wr_get_room_origin(const wr_mission_plan *plan, uint32_t room) {
    return (wr_cell){plan->floorplan.origins[room][0], plan->floorplan.origins[room][1]};
}

/* Returns where the corridor of `half_edge` leaves its tail. */
wr_room_entry wr_get_room_entry(const wr_mission_plan *plan, uint32_t half_edge);

/* Returns the cells of `entry` from `first` to `last` steps out of the room, over the corridor's
 * width. */
wr_rect wr_get_entry_rect(const wr_mission_plan *plan, wr_room_entry entry, int32_t first,
                          int32_t last);

/* The doors that the graph requires in one corridor. The kinds are listed from the room of the
 * edge's first half-edge. A single door is at `end`, and several are spread over the corridor. */
typedef struct wr_required_doors {
    wr_door doors[3]; /* Only `kind` and `lock` are set. */
    uint32_t count;
    unsigned end;
} wr_required_doors;

/* The distance between required doors, which leaves two cells between them in a thick level. */
constexpr int32_t WR_REQUIRED_DOOR_SPACING = 3;

/* Returns the locked and secret doors of `edge` of `mission`. */
wr_required_doors wr_get_required_doors(const wr_mission *mission, uint32_t edge);

/* A feature to place in a room. */
typedef struct wr_feature_request {
    uint32_t room;
    wr_feature_kind kind;
    wr_rect allowed;       /* In the floorplan's coordinates. */
    bool must_clear_doors; /* A cell in front of a door is excluded, and not only avoided. */
} wr_feature_request;

/* Appends the feature of `request` to `plan->features`, on the prefab's own stairs or else on the
 * most suitable free cell. Stores in `*is_found` whether there is one. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_add_planned_feature(wr_mission_plan *plan, wr_arena *arena,
                                          wr_feature_request request, bool *is_found);

#endif
