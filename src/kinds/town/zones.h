/* Zones: the parts into which the water, the walls and the main streets cut the land. */
#ifndef WR_KINDS_TOWN_ZONES_H
#define WR_KINDS_TOWN_ZONES_H

#include "kinds/town/network.h"

typedef struct wr_zone {
    wr_shape shape;
    wr_property body_property; /* The property of the settlement's plan that fills it. */
    wr_element body;           /* If it has a style, the item of that property. */
} wr_zone;

typedef WR_ARRAY(wr_zone) wr_zones;

/* Returns whether `zone` is part of the settlement, and not of the country around it. */
static inline bool wr_is_urban_zone(const wr_zone *zone) {
    return zone->body_property != WR_P_COUNTRY && zone->body_property != WR_P_ISLANDS;
}

/* Appends the zones of `site` to `zones`, and its main streets, lanes and footbridges to `network`.
 * Returns false if out of memory or budget. */
[[nodiscard]] bool wr_cut_zones(const wr_town_site *site, wr_street_network *network,
                                wr_zones *zones);

#endif
