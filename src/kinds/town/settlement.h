/* What a town is before any of it is laid out: its population, its size and its main features. */
#ifndef WR_KINDS_TOWN_SETTLEMENT_H
#define WR_KINDS_TOWN_SETTLEMENT_H

#include "layout/layout.h"

constexpr double WR_PEOPLE_PER_BUILDING = 5;

/* The keywords of `town-wall`, `inner-wall`, `river` and `coast`. */
typedef enum wr_feature_switch { WR_FEATURE_OFF, WR_FEATURE_ON, WR_FEATURE_AUTO } wr_feature_switch;

typedef struct wr_settlement {
    /* The element whose lists fill the settlement: the town's `village`, or else the town. */
    wr_element plan;
    bool is_village;     /* Houses line its roads, and it has no wards. */
    bool has_population; /* The recipe sets `population`, which determines `radius`. */
    double population;   /* Otherwise an estimate from `radius`. */
    double radius;       /* The mean distance from the centre to the wall or the last houses. */
    bool has_wall, has_inner_wall, has_river, has_coast;
    size_t road_count;
} wr_settlement;

/* Stores in `*settlement` what `town` asks for on `*land`. If the town has a population and no
 * size, first sets `*land`, the root region and the map's bounds to a box that suits it. Returns
 * false after an error, as when the population does not fit. */
[[nodiscard]] bool wr_plan_settlement(wr_layout *layout, const wr_element *town, wr_shape *land,
                                      wr_settlement *settlement);

/* Stores in `*child` item `index` of `property` of the settlement's plan. Returns false if it is
 * null, or if the population is outside its `min-population` and `max-population`. */
bool wr_make_plan_item(const wr_settlement *settlement, wr_property property, size_t index,
                       wr_element *child);

#endif
