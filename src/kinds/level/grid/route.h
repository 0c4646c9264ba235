/* Routing a straight, L-shaped or Z-shaped passage between two floor areas of a thick level. */
#ifndef WR_KINDS_LEVEL_GRID_ROUTE_H
#define WR_KINDS_LEVEL_GRID_ROUTE_H

#include "base/seed.h"
#include "kinds/level/grid/dig.h"

/* A polyline from a floor tile through two bend points to another floor tile, which touches no
 * floor in between. The bend points may coincide with each other, or each with its end point. */
typedef struct wr_route {
    wr_cell points[4];
} wr_route;

/* Makes one random attempt at a route from the floor in `from` to the floor in `to` that avoids the
 * tiles set in `solid`, and whose end segments are at most `max_length` long. Each end stops at the
 * first floor that it meets, which the caller must check. Returns false if the attempt fails. */
[[nodiscard]] bool wr_try_route(const wr_level *level, const wr_bitmap *solid, wr_rect from,
                                wr_rect to, int32_t max_length, wr_seed seed, wr_route *route);

/* Completes a `route` whose two bend points are set, by extending each in its entry of `directions`
 * to floor at most `max_length` away. Returns false if the middle segment touches floor, if a
 * segment crosses `solid`, or if an end meets no floor. */
[[nodiscard]] bool wr_extend_bend(const wr_level *level, const wr_bitmap *solid,
                                  const wr_direction directions[2], int32_t max_length,
                                  wr_route *route);

/* Makes every tile of `route` floor. */
void wr_dig_route(wr_level *level, const wr_route *route);

#endif
