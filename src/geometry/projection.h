/* Conversion between a boundary's source coordinates and map units. Each axis is scaled and
 * translated, so straight lines in GeoJSON stay straight. North is up, so y is flipped. */
#ifndef WR_GEOMETRY_PROJECTION_H
#define WR_GEOMETRY_PROJECTION_H

#include "geometry/shape.h"

constexpr double WR_ANTIMERIDIAN = 180;

typedef struct wr_projection {
    wr_point origin;      /* The boundary's coordinates at the map's (0, 0). */
    wr_point scale;       /* Map units per source unit; `y` is negative. */
    const char *crs;      /* The name of the system that the boundary declares, or NULL. */
    bool wraps_longitude; /* An x above 180 stands for a longitude 360 lower. */
} wr_projection;

/* Converts `point` from source coordinates to map units. */
static inline wr_point wr_project_to_map(const wr_projection *projection, wr_point point) {
    return (wr_point){(point.x - projection->origin.x) * projection->scale.x,
                      (point.y - projection->origin.y) * projection->scale.y};
}

/* Converts `point` from map units to source coordinates, without wrapping its longitude. */
static inline wr_point wr_project_from_map(const wr_projection *projection, wr_point point) {
    return (wr_point){projection->origin.x + point.x / projection->scale.x,
                      projection->origin.y + point.y / projection->scale.y};
}

#endif
