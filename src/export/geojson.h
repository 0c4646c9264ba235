/* GeoJSON (RFC 7946). A kind of map writes each of its features in three steps:
 *
 *     wr_geojson_begin_feature(geojson, "street", region);
 *     wr_json_write_double(&geojson->json, "width", width);
 *     wr_geojson_end_line(geojson, points, count);
 */
#ifndef WR_EXPORT_GEOJSON_H
#define WR_EXPORT_GEOJSON_H

#include "base/json_writer.h"
#include "export/writer.h"

struct wr_geojson {
    const wr_writer *writer;
    wr_json_writer json;
    int decimal_count;         /* Decimals of a projected coordinate. */
    bool is_past_antimeridian; /* The positions being written need their longitudes wrapped. */
    bool out_of_memory;        /* Sticky, so the steps need no checks. */
};

/* Opens a feature and its properties, and writes `kind` and the path of `region`; "0" for
 * WR_NO_REGION. */
void wr_geojson_begin_feature(wr_geojson *geojson, const char *kind, uint32_t region);

/* Ends the open feature with `shape`, in map units, as its geometry. */
void wr_geojson_end_shape(wr_geojson *geojson, const wr_shape *shape);

/* Ends the open feature with a line through `count` `points`, in map units. */
void wr_geojson_end_line(wr_geojson *geojson, const wr_point *points, size_t count);

/* Ends the open feature with `point`, in map units. */
void wr_geojson_end_point(wr_geojson *geojson, wr_point point);

/* Writes a feature for each non-empty leaf of the region tree. */
void wr_write_leaf_features(wr_geojson *geojson);

#endif
