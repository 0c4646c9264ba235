/* The layout of a village: side lanes, and a plot for each house along its streets. */
#ifndef WR_KINDS_TOWN_PLOTS_H
#define WR_KINDS_TOWN_PLOTS_H

#include "kinds/town/zones.h"

/* Appends to `zones` the plots of the village's landmarks and houses, which lie in `ground`. They
 * line the roads, the outside of `green`, which may be empty, and the lanes that this adds to
 * `network`. Returns false if out of memory or budget. */
[[nodiscard]] bool wr_lay_out_plots(const wr_town_site *site, const wr_shape *ground,
                                    const wr_shape *green, wr_street_network *network,
                                    wr_zones *zones);

#endif
