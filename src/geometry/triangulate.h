/* Polygon triangulation. */
#ifndef WR_GEOMETRY_TRIANGULATE_H
#define WR_GEOMETRY_TRIANGULATE_H

#include "geometry/polygon.h"

/* Three `corners` per triangle, oriented like an outer ring. A corner is an index into the points
 * of all the polygon's rings, concatenated. */
typedef struct wr_triangles {
    uint32_t *corners;
    size_t count; /* Of triangles. */
} wr_triangles;

/* Stores in `*triangles` an exact triangulation of the valid `polygon`, adding no points. Returns
 * false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_triangulate_polygon(const wr_workspace *workspace, const wr_polygon *polygon,
                                          wr_triangles *triangles);

#endif
