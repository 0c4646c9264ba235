/* Reads the polygons and the coordinate reference system of a decoded GeoJSON file. */
#ifndef WR_LAYOUT_BOUNDARY_GEOJSON_READER_H
#define WR_LAYOUT_BOUNDARY_GEOJSON_READER_H

#include "geometry/shape.h"
#include "recipe/value.h"

/* A file's rings, in its own coordinates. */
typedef struct wr_source_outline {
    WR_ARRAY(wr_ring) rings; /* Each refers to consecutive `points`. */
    WR_ARRAY(wr_point) points;
    const char *crs; /* The declared system's name, or NULL. */
} wr_source_outline;

/* Stores every polygon of `file` in `*outline`, allocated in `arena`. Fails with an error if the
 * file is not GeoJSON, has no polygon, declares two different systems or exceeds a limit. */
[[nodiscard]] bool wr_read_source_outline(const wr_file *file, wr_arena *arena,
                                          wr_source_outline *outline, warren_error *error);

#endif
