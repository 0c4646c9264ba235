/* Generates a building: its type and footprint, then a plan for each floor, then the levels. */
#ifndef WR_KINDS_BUILDING_GENERATOR_H
#define WR_KINDS_BUILDING_GENERATOR_H

#include <warren/building.h>

#include "kinds/building/footprint.h"
#include "layout/layout.h"

/* What a town has decided about a building. It is the `request` of the layout. */
typedef struct wr_building_request {
    wr_footprint footprint;
    warren_building building;  /* A NULL name or owner is composed by the recipe. */
    const char *fallback_type; /* Used if the recipe lacks the building's type. */
    const char *hook;          /* Replaces the recipe's unless NULL. */
    size_t max_storey_count;
} wr_building_request;

/* Implements `display: building-plan`. Returns false after reporting an error. */
[[nodiscard]] bool wr_lay_out_building_plan(wr_layout *layout, const wr_layout_node *node);

#endif
