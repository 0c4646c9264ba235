#include "kinds/level/mission/mission.h"

#include <string.h>

#include "base/interner.h"
#include "kinds/level/mission/validation.h"

static constexpr int64_t COST_PER_MENTION = 100;

/* The keywords of `role`, in order. */
typedef enum room_role { ROLE_NONE, ROLE_ENTRANCE, ROLE_GOAL } room_role;

typedef struct mission_reader {
    wr_layout *layout;
    wr_mission *mission;
    wr_interner names;                   /* Its ids are the rooms' indices. */
    wr_interner edges;                   /* Each is a pair of rooms in ascending order. */
    WR_ARRAY(const wr_value *) mentions; /* By room: the first. */
    WR_ARRAY(uint32_t) tails;
} mission_reader;

/* Fails with an error if `element` sets a property that would add rooms, connections, locks or
 * secrets to its graph. */
[[nodiscard]] static bool reject_conflicts(wr_layout *layout, const wr_element *element) {
    static const struct {
        wr_property property;
        const char *remedy;
    } conflicts[] = {
        {WR_P_BODY, "name the rooms in the graph"},
        {WR_P_FROM, "draw a room with 'display: stamp'"},
        {WR_P_CONNECT, "remove it"},
        {WR_P_ROADS, "remove it"},
        {WR_P_LOOPS, "add a cycle to the graph"},
        {WR_P_LOOP_DENSITY, "add a cycle to the graph"},
        {WR_P_LOCKS, "set 'key-in' on a room"},
        {WR_P_SECRET_DOORS, "set 'secret: yes' on a room"},
        {WR_P_SECRET_LOOPS, "set 'secret: yes' on a room"},
        {WR_P_STAIR_COUNT, "remove it, as only the goal has stairs down"},
    };
    for (size_t i = 0; i < WR_COUNT_OF(conflicts); i++) {
        wr_property property = conflicts[i].property;
        warren_type type = wr_properties[property].type;
        bool is_set = type == WARREN_TYPE_WORD ? wr_get_keyword(element, property) != 0
                      : type <= WARREN_TYPE_SHARE
                          ? wr_get_number(element, property) > (property == WR_P_STAIR_COUNT)
                          : wr_has_value(element, property);
        if (is_set) {
            return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                              wr_get_property_span(element, property),
                              "'%s' cannot be combined with 'graph', which gives the level's "
                              "exact structure; %s",
                              wr_properties[property].name, conflicts[i].remedy);
        }
    }
    return true;
}

/* Returns the name and classes of the element that `reference` names in `parent`. */
static const wr_element_kind *get_referenced_kind(const wr_element *parent,
                                                  const wr_value *reference) {
    wr_element child = *parent;
    wr_make_child_from_value(parent, reference, 0, NULL, &child);
    return &child.style->kind;
}

/* Stores in `*room` the room that `mention` names, and adds it if it is new. */
[[nodiscard]] static bool read_mention(mission_reader *reader, const wr_value *mention,
                                       uint32_t *room) {
    wr_layout *layout = reader->layout;
    const wr_element *level = &reader->mission->element;
    const wr_element_kind *kind = get_referenced_kind(level, mention);
    *room = wr_intern_string(&reader->names, &layout->temporary, kind->name, strlen(kind->name));
    if (*room == WR_NO_STRING_ID || !wr_consume_budget(layout, level, COST_PER_MENTION)) {
        return false;
    }
    if (*room == reader->mentions.count) {
        return *room < WR_MAX_MISSION_ROOM_COUNT
                   ? WR_PUSH(&layout->temporary, &reader->mentions, mention)
                   : wr_fail_at(layout->error, WARREN_ERROR_LIMIT, mention->span,
                                "a graph can have at most %u rooms, and '%s' is one more",
                                (unsigned)WR_MAX_MISSION_ROOM_COUNT, kind->name);
    }
    const char *classes = get_referenced_kind(level, reader->mentions.items[*room])->classes;
    return kind->classes[0] == '\0' || strcmp(kind->classes, classes) == 0 ||
           wr_fail_at(layout->error, WARREN_ERROR_INPUT, mention->span,
                      "the room '%s' has other classes here than where the graph first names it; "
                      "give all of its classes there, or use another name for another room",
                      kind->name);
}

/* Adds the connection between rooms `from` and `to`, which `span` names, unless it exists. */
[[nodiscard]] static bool add_connection(mission_reader *reader, uint32_t from, uint32_t to,
                                         wr_span span) {
    wr_arena *arena = &reader->layout->temporary;
    if (from == to) {
        return wr_fail_at(reader->layout->error, WARREN_ERROR_INPUT, span,
                          "the room '%s' is connected to itself; each name is one room, so give "
                          "a second room another name",
                          reader->names.list.items[from].text);
    }
    uint32_t pair[] = {WR_MIN(from, to), WR_MAX(from, to)};
    uint32_t edge = wr_intern_string(&reader->edges, arena, pair, sizeof pair);
    return edge != WR_NO_STRING_ID &&
           (edge < reader->tails.count / 2 ||
            (WR_PUSH(arena, &reader->tails, from) && WR_PUSH(arena, &reader->tails, to)));
}

/* Reads the chains of the `graph` property into the mission's topology. */
[[nodiscard]] static bool read_chains(mission_reader *reader) {
    wr_mission *mission = reader->mission;
    bool ok = WR_RESERVE(&reader->layout->temporary, &reader->tails, 2);
    for (size_t i = 0; ok && i < wr_count_items(&mission->element, WR_P_GRAPH); i++) {
        const wr_value *chain = wr_choose_item(&mission->element, WR_P_GRAPH, i);
        uint32_t previous = 0;
        for (uint32_t j = 0; ok && j < chain->count; j++) {
            uint32_t room = 0;
            ok = read_mention(reader, &chain->items[j], &room) &&
                 (j == 0 || add_connection(reader, previous, room, chain->items[j].span));
            previous = room;
        }
    }
    if (ok && reader->mentions.count == 0) {
        return wr_fail_at(reader->layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(&mission->element, WR_P_GRAPH),
                          "'graph' names no room; give it a chain such as \"entry - hall\"");
    }
    return ok && wr_init_topology(&mission->topology, &reader->layout->temporary,
                                  (uint32_t)reader->mentions.count, reader->tails.items,
                                  (uint32_t)reader->tails.count / 2);
}

/* Sets the `key_room` of `room` from its `key-in` property. */
[[nodiscard]] static bool read_key_room(const mission_reader *reader, wr_mission_room *room) {
    const wr_value *value = wr_choose_item(&room->element, WR_P_KEY_IN, 0);
    room->key_room = WR_NO_INDEX;
    if (value->kind != WR_VALUE_ELEMENT) {
        return true;
    }
    const char *name = get_referenced_kind(&room->element, value)->name;
    room->key_room = wr_find_interned_string(&reader->names, name, strlen(name));
    if (room->key_room != WR_NO_STRING_ID) {
        return true;
    }
    warren_suggestion suggestion = warren_suggestion_make(name, strlen(name));
    for (size_t i = 0; i < reader->names.list.count; i++) {
        const wr_interned_string *candidate = &reader->names.list.items[i];
        warren_suggestion_offer(&suggestion, candidate->text, candidate->length);
    }
    return wr_fail_at(reader->layout->error, WARREN_ERROR_INPUT, value->span,
                      "the key of '%s' is in '%s', which is not a room of the graph%s",
                      room->element.style->kind.name, name, suggestion.hint);
}

/* Makes room `index` the mission's entrance or goal if its `role` says so. */
[[nodiscard]] static bool read_role(const mission_reader *reader, uint32_t index) {
    wr_mission *mission = reader->mission;
    const wr_element *element = &mission->rooms[index].element;
    room_role role = (room_role)wr_get_keyword(element, WR_P_ROLE);
    if (role == ROLE_NONE) {
        return true;
    }
    uint32_t *holder = role == ROLE_ENTRANCE ? &mission->entrance : &mission->goal;
    if (*holder != WR_NO_INDEX) {
        return wr_fail_at(reader->layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_ROLE),
                          "both '%s' and '%s' have 'role: %s', which only one room can have",
                          wr_get_mission_room_name(mission, *holder), element->style->kind.name,
                          role == ROLE_ENTRANCE ? "entrance" : "goal");
    }
    *holder = index;
    return true;
}

/* Creates the mission's rooms and reads their properties. */
[[nodiscard]] static bool read_rooms(const mission_reader *reader) {
    wr_mission *mission = reader->mission;
    size_t count = reader->mentions.count;
    mission->rooms = WR_NEW_ZEROED(&reader->layout->temporary, wr_mission_room, count);
    bool ok = mission->rooms != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        wr_mission_room *room = &mission->rooms[i];
        wr_make_child_from_value(&mission->element, reader->mentions.items[i],
                                 wr_derive_child_seed(reader->layout, mission->element.seed, i),
                                 &(wr_position){.index = i, .count = count}, &room->element);
        room->span = reader->mentions.items[i]->span;
        room->is_secret = wr_get_keyword(&room->element, WR_P_SECRET);
        ok = read_key_room(reader, room) && read_role(reader, i);
    }
    if (mission->entrance == WR_NO_INDEX) {
        mission->entrance = mission->goal == 0 && count > 1;
    }
    return ok;
}

bool wr_read_mission(wr_layout *layout, const wr_element *element, wr_mission *mission) {
    *mission = (wr_mission){.element = *element, .entrance = WR_NO_INDEX, .goal = WR_NO_INDEX};
    mission_reader reader = {.layout = layout, .mission = mission};
    return reject_conflicts(layout, element) && read_chains(&reader) && read_rooms(&reader) &&
           wr_validate_mission(layout, mission);
}
