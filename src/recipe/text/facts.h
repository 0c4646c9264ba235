/* Facts: what a template can read from the map, such as `{goal.number}`. A kind of map supplies
 * them through a callback; see layout/text.h. */
#ifndef WR_RECIPE_TEXT_FACTS_H
#define WR_RECIPE_TEXT_FACTS_H

#include "recipe/property.h"

/* The part of a fact's name before the dot. */
typedef enum wr_fact_subject : uint8_t {
    WR_SUBJECT_ROOM,     /* The room whose text is being composed. */
    WR_SUBJECT_NEIGHBOR, /* A room that one of its exits leads to, through no secret door; in a
                            town, another point of interest. */
    WR_SUBJECT_GOAL,
    WR_SUBJECT_ENTRANCE,
    WR_SUBJECT_SECRET, /* The room with the secret door that this room has the clue to. */
    WR_SUBJECT_KEY,    /* The room with the key to this room's locked door. */
    WR_SUBJECT_LOCK,   /* The room with the door that the key in this room opens. */
    WR_SUBJECT_PROP,
    WR_SUBJECT_TERRAIN,
    WR_SUBJECT_LEVEL,
    WR_SUBJECT_STREET, /* The street that is being named. */
    WR_SUBJECT_TOWN,
    WR_SUBJECT_BUILDING,
    WR_SUBJECT_COUNT
} wr_fact_subject;

/* The part of a fact's name after the dot. */
typedef enum wr_fact_attribute : uint8_t {
    WR_ATTRIBUTE_NAME, /* The default. */
    WR_ATTRIBUTE_NUMBER,
    WR_ATTRIBUTE_DEPTH,
    WR_ATTRIBUTE_AREA,
    WR_ATTRIBUTE_WIDTH,
    WR_ATTRIBUTE_DIRECTION, /* The compass point from this room to the subject. */
    WR_ATTRIBUTE_WALL,      /* The side of its room on which the subject's door is. */
    WR_ATTRIBUTE_DOOR,      /* The type of that door. */
    WR_ATTRIBUTE_LAST,
    WR_ATTRIBUTE_TYPE,
    WR_ATTRIBUTE_OWNER,
    WR_ATTRIBUTE_WARD,
    WR_ATTRIBUTE_COAST,
    WR_ATTRIBUTE_RIVER,
    WR_ATTRIBUTE_POPULATION,
    WR_ATTRIBUTE_FIRST_ROLE /* One attribute follows for each of wr_room_role_names. */
} wr_fact_attribute;

typedef struct wr_fact {
    wr_fact_subject subject;
    wr_fact_attribute attribute;
} wr_fact;

/* Returns the name of `subject` in recipes. */
const char *wr_get_subject_name(wr_fact_subject subject);

/* Returns the name of the attribute at `index`, or NULL past the last. */
const char *wr_get_attribute_name(size_t index);

/* Returns whether the subject of `fact` has its attribute. */
bool wr_is_valid_fact(wr_fact fact);

/* Returns whether a value of `property`, which need not be a row of the table, can use text(). */
bool wr_accepts_template(const warren_property *property);

#endif
