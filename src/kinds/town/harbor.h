/* The harbour of a town on a coast: its quays, piers and ships. */
#ifndef WR_KINDS_TOWN_HARBOR_H
#define WR_KINDS_TOWN_HARBOR_H

#include "kinds/town/zones.h"

/* Adds a quay to `network` along each edge of `zones` that is on the shore inside the town, and
 * adds the town's piers and ships. Does nothing inland. Returns false if out of memory or budget.
 */
[[nodiscard]] bool wr_build_harbor(const wr_town_site *site, const wr_zones *zones,
                                   wr_street_network *network);

#endif
