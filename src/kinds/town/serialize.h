/* A town's part of the saved map, and its GeoJSON. */
#ifndef WR_KINDS_TOWN_SERIALIZE_H
#define WR_KINDS_TOWN_SERIALIZE_H

#include "export/geojson.h"
#include "kinds/town/town.h"
#include "map/deserializer.h"

/* The name of each warren_town_kind, which start with the kinds of parcel, and of each wr_ground.
 */
extern const char *const wr_town_kind_names[];
extern const char *const wr_ground_names[WR_GROUND_COUNT];
extern const char *const wr_building_use_names[WR_USE_COUNT];

/* Returns the use of a building that declares none: the one that `element_name` names, or else
 * WR_USE_HOUSE. */
wr_building_use wr_get_default_use(const char *element_name);

/* Writes the member `key` unless `text` is NULL. */
void wr_write_optional_text(wr_json_writer *json, const char *key, const char *text);

/* Writes the member "town" of the saved `map`. */
void wr_serialize_town(wr_json_writer *json, const warren_map *map);

/* Reads the member "town" into the map of `reader`. Sets `reader->failed` if it is invalid. */
void wr_deserialize_town(wr_deserializer *reader);

/* Writes a GeoJSON feature for each part of the town except its trees. */
void wr_write_town_features(wr_geojson *geojson);

#endif
