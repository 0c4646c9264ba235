/* A mission: the rooms and connections that a level's `graph` property specifies, with their roles,
 * locks and secrets. */
#ifndef WR_KINDS_LEVEL_MISSION_MISSION_H
#define WR_KINDS_LEVEL_MISSION_MISSION_H

#include "kinds/level/floorplan/topology.h"
#include "layout/layout.h"

constexpr uint32_t WR_MAX_MISSION_ROOM_COUNT = 1000;

typedef struct wr_mission_room {
    wr_element element;
    wr_span span;      /* Its first mention in the graph. */
    uint32_t key_room; /* The room that holds its key, or WR_NO_INDEX if it is not locked. */
    uint32_t lock;     /* From 1, in an order in which the locks can be opened; or 0. */
    bool is_secret;
} wr_mission_room;

typedef struct wr_mission {
    wr_element element;   /* The level's. */
    wr_topology topology; /* Connected and planar. Rooms are in the order of their first mention. */
    wr_mission_room *rooms; /* By node. */
    uint32_t entrance, goal;
    const uint32_t *order; /* The rooms by their distance from the entrance. */
    /* By half-edge: it leads into a locked or secret room, from a room that can be reached without
     * passing through that one. */
    bool *is_guarded;
} wr_mission;

/* Returns the name of `room` of `mission`. */
static inline const char *wr_get_mission_room_name(const wr_mission *mission, uint32_t room) {
    return mission->rooms[room].element.style->kind.name;
}

/* Reads the graph of the level `element` into `*mission`, in `layout->temporary`. Returns false
 * after reporting an error, such as a graph that is not connected, not planar or not solvable. */
[[nodiscard]] bool wr_read_mission(wr_layout *layout, const wr_element *element,
                                   wr_mission *mission);

#endif
