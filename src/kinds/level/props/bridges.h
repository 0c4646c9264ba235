/* Adds terrain to a site, with the bridges that keep the site connected. */
#ifndef WR_KINDS_LEVEL_PROPS_BRIDGES_H
#define WR_KINDS_LEVEL_PROPS_BRIDGES_H

#include "kinds/level/props/site.h"

/* Appends to `terrain` the cells of `site` for which `is_covered`, an array by site index that the
 * function overwrites, is true. Portals and cells in use stay dry. Dry floor that blocking terrain
 * cuts off gets a bridge, or is covered too if it is tiny and the terrain is not `is_authored`.
 * Generated terrain is omitted from the site if it would give away a secret door, or be all bridge.
 * Returns false after reporting an error. */
[[nodiscard]] bool wr_cover_site(wr_site *site, bool *is_covered, bool is_authored, wr_seed seed,
                                 wr_terrain *terrain);

#endif
