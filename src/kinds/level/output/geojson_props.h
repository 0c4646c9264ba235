/* Writes the props and terrain of a level as GeoJSON features. */
#ifndef WR_KINDS_LEVEL_OUTPUT_GEOJSON_PROPS_H
#define WR_KINDS_LEVEL_OUTPUT_GEOJSON_PROPS_H

#include "export/geojson.h"
#include "kinds/level/level.h"

/* Begins a GeoJSON feature of `kind`, with a `level` property that counts from 1. */
static inline void wr_begin_level_feature(wr_geojson *geojson, const char *kind, uint32_t region,
                                          size_t level_index) {
    wr_geojson_begin_feature(geojson, kind, region);
    wr_json_write_integer(&geojson->json, "level", (int64_t)level_index + 1);
}

/* Writes a polygon for each terrain, bridge and prop of `level`, from the bottom up. */
void wr_write_prop_and_terrain_features(wr_geojson *geojson, const wr_level *level,
                                        size_t level_index);

#endif
