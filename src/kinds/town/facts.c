#include "kinds/town/facts.h"

#include "kinds/town/serialize.h"

static bool get_settlement_fact(const wr_town_context *context, wr_fact_attribute attribute,
                                wr_fact_value *value) {
    const wr_settlement *settlement = &context->settlement;
    switch (attribute) {
    case WR_ATTRIBUTE_NAME:
        value->text = context->town->name;
        return value->text != NULL;
    case WR_ATTRIBUTE_POPULATION:
        value->number = (int64_t)settlement->population;
        return true;
    case WR_ATTRIBUTE_COAST:
        return settlement->has_coast;
    case WR_ATTRIBUTE_RIVER:
        return settlement->has_river;
    case WR_ATTRIBUTE_WALL:
        return settlement->has_wall;
    default:
        return false;
    }
}

/* Returns the nearest of the eight compass points to the direction from `from` to `to`. */
static const char *get_compass_point(wr_point from, wr_point to) {
    static const char *const names[] = {"east", "south-east", "south", "south-west",
                                        "west", "north-west", "north", "north-east"};
    double degrees = wr_direction_to_degrees(wr_subtract_points(to, from)) + 360;
    return names[(size_t)round(degrees / 45) % WR_COUNT_OF(names)];
}

/* Stores in `*value` `attribute` of the point of interest `number`, which is 0 for none. */
static bool get_poi_fact(const wr_town_facts *facts, uint32_t number, wr_fact_attribute attribute,
                         wr_fact_value *value) {
    if (number == 0) {
        return false;
    }
    const wr_town *town = facts->context->town;
    const wr_poi *poi = &town->pois.items[number - 1];
    switch (attribute) {
    case WR_ATTRIBUTE_NUMBER:
        value->number = number;
        return true;
    case WR_ATTRIBUTE_NAME:
        value->text = poi->name;
        break;
    case WR_ATTRIBUTE_OWNER:
        value->text = poi->owner;
        break;
    case WR_ATTRIBUTE_WARD:
        value->text = poi->ward;
        break;
    case WR_ATTRIBUTE_TYPE:
        value->text = wr_building_use_names[town->buildings.items[poi->building].use];
        break;
    case WR_ATTRIBUTE_DIRECTION:
        value->text = get_compass_point(town->pois.items[facts->number - 1].point, poi->point);
        break;
    default:
        break;
    }
    return value->text != NULL;
}

bool wr_get_town_fact(const void *state, wr_fact fact, wr_fact_value *value) {
    const wr_town_facts *facts = state;
    switch (fact.subject) {
    case WR_SUBJECT_TOWN:
        return get_settlement_fact(facts->context, fact.attribute, value);
    case WR_SUBJECT_BUILDING:
        return get_poi_fact(facts, facts->number, fact.attribute, value);
    case WR_SUBJECT_NEIGHBOR:
        return get_poi_fact(facts, facts->neighbor_number, fact.attribute, value);
    default:
        return false;
    }
}
