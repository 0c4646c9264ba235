/* The facts that the text of a town can read, such as `{?town.coast}` and `{neighbor.owner}`. */
#ifndef WR_KINDS_TOWN_FACTS_H
#define WR_KINDS_TOWN_FACTS_H

#include "kinds/town/context.h"
#include "layout/text.h"

typedef struct wr_town_facts {
    const wr_town_context *context;
    /* The points of interest that are `building` and `neighbor`, or 0 for none. */
    uint32_t number, neighbor_number;
} wr_town_facts;

/* The `get_fact` callback of a wr_text_subject whose `state` is a wr_town_facts. */
bool wr_get_town_fact(const void *state, wr_fact fact, wr_fact_value *value);

#endif
