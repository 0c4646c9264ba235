/* The units of a named coordinate reference system. */
#ifndef WR_LAYOUT_BOUNDARY_CRS_H
#define WR_LAYOUT_BOUNDARY_CRS_H

#include <stdint.h>

typedef enum wr_crs_unit : uint8_t {
    WR_CRS_UNKNOWN,
    WR_CRS_DEGREES,
    WR_CRS_METERS,
    WR_CRS_FEET,
    WR_CRS_SURVEY_FEET,
    WR_CRS_WEB_MERCATOR /* Meters at the equator, and shorter away from it. */
} wr_crs_unit;

/* Returns the unit of the system called `name`, such as "EPSG:27700", an OGC URN or an OGC URL. */
wr_crs_unit wr_get_crs_unit(const char *name);

#endif
