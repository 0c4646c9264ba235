/* A treemap's members in a saved map, and its GeoJSON features. */
#ifndef WR_KINDS_TREEMAP_SERIALIZE_H
#define WR_KINDS_TREEMAP_SERIALIZE_H

#include "export/geojson.h"
#include "map/deserializer.h"

/* Writes the member "treemap" of the saved map: the settings, and a node for each region. */
void wr_serialize_treemap(wr_json_writer *json, const warren_map *map);

/* Reads the member "treemap" into `reader->map`, whose region tree is already loaded. Sets
 * `reader->failed` if the member is invalid. */
void wr_deserialize_treemap(wr_deserializer *reader);

/* Writes a feature with the name, full name and value of each leaf that has an area. */
void wr_write_treemap_features(wr_geojson *geojson);

#endif
