#include "kinds/level/mission/validation.h"

#include <stdio.h>
#include <string.h>

#include "kinds/level/floorplan/planarity.h"

static constexpr uint32_t MAX_LISTED_ROOM_COUNT = 6;
static constexpr int MAX_LISTED_NAME_LENGTH = 40;
/* The budget units for each room, in one search of the graph and in one test of its planarity. */
static constexpr int64_t SEARCH_COST = 2;
static constexpr int64_t PLANARITY_COST = 30;

typedef struct mission_validator {
    wr_layout *layout;
    wr_mission *mission;
    wr_node_search search;
    bool *flags; /* A buffer with an item for each room. */
} mission_validator;

/* Names for an error message, such as "'a', 'b' and 'c'". */
typedef struct room_list {
    char text[(MAX_LISTED_NAME_LENGTH + 8) * (MAX_LISTED_ROOM_COUNT + 1)];
    uint32_t first; /* The first room in it. */
} room_list;

/* Returns the list of the rooms for which `flags` equals `selected`. There must be one. */
static room_list list_rooms(const wr_mission *mission, const bool *flags, bool selected) {
    room_list list = {.first = WR_NO_INDEX};
    uint32_t remaining_count = 0;
    for (uint32_t i = 0; i < mission->topology.node_count; i++) {
        remaining_count += flags[i] == selected;
    }
    size_t length = 0;
    for (uint32_t i = 0, count = 0; remaining_count > 0 && count < MAX_LISTED_ROOM_COUNT; i++) {
        if (flags[i] == selected) {
            const char *separator = remaining_count-- == 1 ? " and " : ", ";
            list.first = WR_MIN(list.first, i);
            length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s'%.*s'",
                                       count++ > 0 ? separator : "", MAX_LISTED_NAME_LENGTH,
                                       wr_get_mission_room_name(mission, i));
        }
    }
    if (remaining_count > 0) {
        snprintf(list.text + length, sizeof list.text - length, " and %u more",
                 (unsigned)remaining_count);
    }
    return list;
}

/* Searches from the entrance, without entering the rooms in `is_closed`, which may be NULL. */
[[nodiscard]] static bool search_rooms(mission_validator *validator, const bool *is_closed) {
    const wr_mission *mission = validator->mission;
    wr_search_nodes(&mission->topology, mission->entrance, is_closed, &validator->search);
    return wr_consume_budget(validator->layout, &mission->element,
                             SEARCH_COST * mission->topology.node_count);
}

/* Sets the mission's `order`. Fails with an error if some room is not connected. */
[[nodiscard]] static bool validate_connectivity(mission_validator *validator) {
    wr_mission *mission = validator->mission;
    const wr_node_search *search = &validator->search;
    if (!search_rooms(validator, NULL)) {
        return false;
    }
    if (search->count < mission->topology.node_count) {
        room_list list = list_rooms(mission, search->is_reached, false);
        return wr_fail_at(validator->layout->error, WARREN_ERROR_INPUT,
                          mission->rooms[list.first].span,
                          "the graph is not connected: no chain leads from the entrance '%s' to "
                          "%s; add a connection",
                          wr_get_mission_room_name(mission, mission->entrance), list.text);
    }
    mission->order = wr_copy_items(&validator->layout->temporary, search->order, search->count,
                                   sizeof *search->order);
    return mission->order != NULL;
}

/* Fails with an error if the graph is not planar. */
[[nodiscard]] static bool validate_planarity(mission_validator *validator) {
    wr_layout *layout = validator->layout;
    const wr_mission *mission = validator->mission;
    const wr_topology *topology = &mission->topology;
    int64_t room_count = topology->node_count;
    wr_rotation rotation;
    bool is_planar = false;
    if (!wr_embed_topology(topology, 0, &layout->scratch, &rotation, &is_planar)) {
        return false;
    }
    if (is_planar) {
        return true;
    }
    if (!wr_consume_budget(layout, &mission->element,
                           PLANARITY_COST * room_count *
                               WR_MIN(topology->edge_count, 3 * room_count)) ||
        !wr_find_kuratowski_nodes(topology, &layout->scratch, validator->flags)) {
        return false;
    }
    return wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(&mission->element, WR_P_GRAPH),
                      "the graph is not planar: the routes between the rooms %s cannot be drawn "
                      "without a crossing; remove one, or add a room where two cross",
                      list_rooms(mission, validator->flags, true).text);
}

/* Fails with an error if the entrance is locked or secret. */
[[nodiscard]] static bool validate_entrance(const mission_validator *validator) {
    const wr_mission *mission = validator->mission;
    const wr_mission_room *room = &mission->rooms[mission->entrance];
    wr_property property = room->is_secret ? WR_P_SECRET : WR_P_KEY_IN;
    return (!room->is_secret && room->key_room == WR_NO_INDEX) ||
           wr_fail_at(validator->layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(&room->element, property),
                      "'%s' is the entrance, so it cannot have '%s'; give another room "
                      "'role: entrance'",
                      room->element.style->kind.name, wr_properties[property].name);
}

/* Returns a locked room that hides the key of the locked `room`: the first on a shortest path to
 * that key. `paths` is a search of the whole graph. */
static uint32_t find_blocking_room(const mission_validator *validator, const wr_node_search *paths,
                                   uint32_t room) {
    const wr_mission *mission = validator->mission;
    uint32_t blocker = room;
    for (uint32_t node = mission->rooms[room].key_room; node != mission->entrance;
         node = mission->topology.tails[paths->arrivals[node]]) {
        blocker = validator->flags[node] ? node : blocker;
    }
    return blocker;
}

/* Reports a cycle of locked rooms that each hide the key of the one before. `validator->flags` has
 * the rooms that are still locked, and `room` is one of them. Returns false. */
[[nodiscard]] static bool fail_unsolvable(mission_validator *validator, uint32_t room) {
    const wr_mission *mission = validator->mission;
    uint32_t room_count = mission->topology.node_count;
    bool *is_on_cycle = WR_NEW_ZEROED(&validator->layout->scratch, bool, room_count);
    if (!is_on_cycle || !search_rooms(validator, NULL)) {
        return false;
    }
    for (uint32_t i = 0; i < room_count; i++) {
        room = find_blocking_room(validator, &validator->search, room);
    }
    for (; !is_on_cycle[room]; room = find_blocking_room(validator, &validator->search, room)) {
        is_on_cycle[room] = true;
    }
    room_list list = list_rooms(mission, is_on_cycle, true);
    room = list.first;
    uint32_t blocker = find_blocking_room(validator, &validator->search, room);
    bool is_own_lock = blocker == room;
    return wr_fail_at(validator->layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(&mission->rooms[room].element, WR_P_KEY_IN),
                      "the graph is unsolvable: the key of '%s' is in '%s', behind %s%s%s; move it "
                      "to a room before the lock",
                      wr_get_mission_room_name(mission, room),
                      wr_get_mission_room_name(mission, mission->rooms[room].key_room),
                      is_own_lock ? "its own lock" : "the locks of ", is_own_lock ? "" : list.text,
                      is_own_lock ? "" : ", which hide each other's keys");
}

/* Numbers the locks in an order in which they can be opened. Fails with an error if there is
 * none. */
[[nodiscard]] static bool number_locks(mission_validator *validator) {
    wr_mission *mission = validator->mission;
    uint32_t room_count = mission->topology.node_count;
    bool *is_locked = validator->flags;
    for (uint32_t i = 0; i < room_count; i++) {
        is_locked[i] = mission->rooms[i].key_room != WR_NO_INDEX;
    }
    for (uint32_t lock = 1; search_rooms(validator, is_locked); lock++) {
        uint32_t locked_room = WR_NO_INDEX;
        uint32_t opened_room = WR_NO_INDEX;
        for (uint32_t i = room_count; i-- > 0;) {
            uint32_t room = mission->order[i];
            if (is_locked[room]) {
                locked_room = room;
                opened_room = validator->search.is_reached[mission->rooms[room].key_room]
                                  ? room
                                  : opened_room;
            }
        }
        if (opened_room == WR_NO_INDEX) {
            return locked_room == WR_NO_INDEX || fail_unsolvable(validator, locked_room);
        }
        is_locked[opened_room] = false;
        mission->rooms[opened_room].lock = lock;
    }
    return false;
}

/* Sets the mission's `is_guarded`. */
[[nodiscard]] static bool find_guarded_edges(mission_validator *validator) {
    wr_mission *mission = validator->mission;
    const wr_topology *topology = &mission->topology;
    mission->is_guarded =
        WR_NEW_ZEROED(&validator->layout->temporary, bool, 2 * (size_t)topology->edge_count);
    memset(validator->flags, 0, topology->node_count * sizeof *validator->flags);
    bool ok = mission->is_guarded != NULL;
    for (uint32_t room = 0; ok && room < topology->node_count; room++) {
        if (!mission->rooms[room].is_secret && mission->rooms[room].lock == 0) {
            continue;
        }
        validator->flags[room] = true;
        ok = search_rooms(validator, validator->flags);
        validator->flags[room] = false;
        for (uint32_t i = topology->offsets[room]; i < topology->offsets[room + 1]; i++) {
            uint32_t half_edge = topology->outgoing[i] ^ 1;
            mission->is_guarded[half_edge] =
                validator->search.is_reached[topology->tails[half_edge]];
        }
    }
    return ok;
}

/* Makes the farthest room that needs no secret door the goal, unless the mission has one. */
[[nodiscard]] static bool choose_default_goal(mission_validator *validator) {
    wr_mission *mission = validator->mission;
    for (uint32_t i = 0; i < mission->topology.node_count; i++) {
        validator->flags[i] = mission->rooms[i].is_secret;
    }
    if (!search_rooms(validator, validator->flags)) {
        return false;
    }
    if (mission->goal == WR_NO_INDEX) {
        mission->goal = validator->search.order[validator->search.count - 1];
    }
    return true;
}

bool wr_validate_mission(wr_layout *layout, wr_mission *mission) {
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    mission_validator validator = {.layout = layout, .mission = mission};
    validator.flags = WR_NEW(&layout->scratch, bool, mission->topology.node_count);
    bool ok = validator.flags &&
              wr_init_node_search(&validator.search, &layout->scratch, &mission->topology) &&
              validate_connectivity(&validator) && validate_planarity(&validator) &&
              validate_entrance(&validator) && number_locks(&validator) &&
              find_guarded_edges(&validator) && choose_default_goal(&validator);
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}
