/* The facts that templates can read about the building whose floors a map's levels are. */
#ifndef WR_KINDS_LEVEL_TEXT_BUILDING_FACTS_H
#define WR_KINDS_LEVEL_TEXT_BUILDING_FACTS_H

#include <warren/building.h>

#include "layout/text.h"

/* Stores `fact` in `*value` if it is the name, the type or the owner of `building`, which may be
 * NULL. Returns whether it holds. */
static inline bool wr_get_building_fact(const warren_building *building, wr_fact fact,
                                        wr_fact_value *value) {
    if (building && fact.subject == WR_SUBJECT_BUILDING) {
        value->text = fact.attribute == WR_ATTRIBUTE_NAME    ? building->name
                      : fact.attribute == WR_ATTRIBUTE_TYPE  ? building->type
                      : fact.attribute == WR_ATTRIBUTE_OWNER ? building->owner
                                                             : NULL;
    }
    return value->text != NULL;
}

#endif
