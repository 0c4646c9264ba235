/* The squares beside a town's main streets: its further centres, and that of its harbour. */
#ifndef WR_KINDS_TOWN_SQUARES_H
#define WR_KINDS_TOWN_SQUARES_H

#include "kinds/town/zones.h"

/* Sets the body of `*zone` to the square on road `road_index`: the `harbor` on the harbour street,
 * and the `squares` in turn on every second road, and then on the rest. Returns false if that road
 * has none. */
bool wr_find_square(const wr_town_site *site, size_t road_index, wr_zone *zone);

/* Stores in `*outline` an irregular hexagon around the point of `road` that suits the `site` of the
 * square `zone`, or around its end for the harbour. Returns false if out of memory or budget. */
[[nodiscard]] bool wr_trace_square(const wr_town_site *site, const wr_road *road,
                                   const wr_zone *zone, wr_shape *outline);

#endif
