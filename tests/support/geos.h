/* GEOS as an oracle for shapes. Every geometry that these functions return is valid until
 * geos_clear. */
#ifndef TESTS_SUPPORT_GEOS_H
#define TESTS_SUPPORT_GEOS_H

#include <geos_c.h>

#include "geometry/shape.h"
#include "support/test.h"

/* Takes ownership of `geometry`, the result of a GEOS call, and returns it. Fails the test if it
 * is NULL. */
const GEOSGeometry *geos_retain(GEOSGeometry *geometry);

/* Destroys every retained geometry. */
void geos_clear(void);

/* Parses a geometry from WKT. */
const GEOSGeometry *geos_from_wkt(const char *well_known_text);

/* Parses a geometry from GeoJSON. */
const GEOSGeometry *geos_from_geojson(const char *text);

/* Returns the line string through `count` `points`. */
const GEOSGeometry *geos_from_line(const wr_point *points, size_t count);

/* Converts `shape`. Cells are united by GEOS, not traced by Warren. */
const GEOSGeometry *geos_from_shape(const wr_shape *shape);

/* Returns the union of `count` `parts`. Like the next two functions it uses a fine fixed-
 * precision grid, on which GEOS is robust against nearly coincident edges. */
const GEOSGeometry *geos_unite(const GEOSGeometry *const *parts, size_t count);

/* Returns the intersection of `a` and `b`. */
const GEOSGeometry *geos_intersect(const GEOSGeometry *a, const GEOSGeometry *b);

/* Returns the part of `a` that is outside `b`. */
const GEOSGeometry *geos_subtract(const GEOSGeometry *a, const GEOSGeometry *b);

/* Returns the area of `geometry`. */
double geos_get_area(const GEOSGeometry *geometry);

/* Returns the area of the symmetric difference of `a` and `b`. */
double geos_get_mismatch_area(const GEOSGeometry *a, const GEOSGeometry *b);

/* As geos_from_shape, but fails the test, with `context` in the message, unless GEOS finds
 * `shape` valid, its rings have the winding that shape.h specifies, and its box is tight. */
const GEOSGeometry *geos_from_valid_shape(const wr_shape *shape, const char *context);

#endif
