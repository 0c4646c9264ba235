#include "recipe/text/facts.h"

#include "base/arena.h"
#include "recipe/room_roles.h"

#define ATTRIBUTE(name) (1U << WR_ATTRIBUTE_##name)

static constexpr uint32_t ROLE_ATTRIBUTES = ((1U << WR_ROOM_ROLE_COUNT) - 1)
                                            << WR_ATTRIBUTE_FIRST_ROLE;
static constexpr uint32_t ROOM_ATTRIBUTES =
    ATTRIBUTE(NAME) | ATTRIBUTE(NUMBER) | ATTRIBUTE(DEPTH) | ATTRIBUTE(AREA) | ROLE_ATTRIBUTES;
static constexpr uint32_t OTHER_ROOM_ATTRIBUTES = ROOM_ATTRIBUTES | ATTRIBUTE(DIRECTION);
static constexpr uint32_t DOOR_ATTRIBUTES =
    OTHER_ROOM_ATTRIBUTES | ATTRIBUTE(WALL) | ATTRIBUTE(DOOR);
static constexpr uint32_t BUILDING_ATTRIBUTES =
    ATTRIBUTE(NAME) | ATTRIBUTE(NUMBER) | ATTRIBUTE(TYPE) | ATTRIBUTE(OWNER) | ATTRIBUTE(WARD);

static const struct {
    const char *name;
    uint32_t attributes; /* A bit for each wr_fact_attribute. */
} subjects[WR_SUBJECT_COUNT] = {
    [WR_SUBJECT_ROOM] = {"room", ROOM_ATTRIBUTES},
    [WR_SUBJECT_NEIGHBOR] = {"neighbor", DOOR_ATTRIBUTES | BUILDING_ATTRIBUTES},
    [WR_SUBJECT_GOAL] = {"goal", OTHER_ROOM_ATTRIBUTES},
    [WR_SUBJECT_ENTRANCE] = {"entrance", OTHER_ROOM_ATTRIBUTES},
    [WR_SUBJECT_SECRET] = {"secret", DOOR_ATTRIBUTES},
    [WR_SUBJECT_KEY] = {"key", DOOR_ATTRIBUTES},
    [WR_SUBJECT_LOCK] = {"lock", DOOR_ATTRIBUTES},
    [WR_SUBJECT_PROP] = {"prop", ATTRIBUTE(NAME)},
    [WR_SUBJECT_TERRAIN] = {"terrain", ATTRIBUTE(NAME)},
    [WR_SUBJECT_LEVEL] = {"level", ATTRIBUTE(NUMBER) | ATTRIBUTE(LAST)},
    [WR_SUBJECT_STREET] = {"street", ATTRIBUTE(WIDTH)},
    [WR_SUBJECT_TOWN] = {"town", ATTRIBUTE(NAME) | ATTRIBUTE(POPULATION) | ATTRIBUTE(COAST) |
                                     ATTRIBUTE(RIVER) | ATTRIBUTE(WALL)},
    [WR_SUBJECT_BUILDING] = {"building", BUILDING_ATTRIBUTES},
};

static const char *const attribute_names[WR_ATTRIBUTE_FIRST_ROLE] = {
    "name", "number", "depth", "area", "width", "direction", "wall",      "door",
    "last", "type",   "owner", "ward", "coast", "river",     "population"};

const char *wr_get_subject_name(wr_fact_subject subject) {
    return subjects[subject].name;
}

const char *wr_get_attribute_name(size_t index) {
    if (index < WR_ATTRIBUTE_FIRST_ROLE) {
        return attribute_names[index];
    }
    index -= WR_ATTRIBUTE_FIRST_ROLE;
    return index < WR_ROOM_ROLE_COUNT ? wr_room_role_names[index] : NULL;
}

bool wr_is_valid_fact(wr_fact fact) {
    return subjects[fact.subject].attributes >> fact.attribute & 1;
}

bool wr_accepts_template(const warren_property *property) {
    static const wr_property properties[] = {WR_P_TITLE,       WR_P_NAME,        WR_P_NOTE,
                                             WR_P_HOOK,        WR_P_PLAYER_HOOK, WR_P_WANDERING,
                                             WR_P_STREET_NAME, WR_P_RIVER_NAME,  WR_P_ROAD_NAME,
                                             WR_P_SEA_NAME,    WR_P_OWNER};
    for (size_t i = 0; i < WR_COUNT_OF(properties); i++) {
        if (property == &wr_properties[properties[i]]) {
            return true;
        }
    }
    return false;
}
