/* The custom data of regions, and writing and reading custom data as the JSON member `data`. */
#ifndef WR_MAP_CUSTOM_DATA_H
#define WR_MAP_CUSTOM_DATA_H

#include "base/json_writer.h"
#include "map/deserializer.h"

/* Returns the custom data of `region`, or NULL if it has none or `map` is a player's. */
const warren_custom_data *wr_get_region_data(const warren_map *map, uint32_t region);

/* Gives `region` the custom `data`, unless that is NULL. Returns false if allocation fails. */
[[nodiscard]] bool wr_set_region_data(warren_map *map, uint32_t region,
                                      const warren_custom_data *data);

/* Writes `value` as a JSON string, number or boolean. `key` is as in base/json_writer.h. */
void wr_json_write_custom_value(wr_json_writer *json, const char *key,
                                const warren_custom_value *value);

/* Adds `data` to the open object as the member `data`, which is an empty object if it is NULL. */
void wr_json_write_custom_data(wr_json_writer *json, const warren_custom_data *data);

/* Returns the member `data` of `parent`, or NULL if it is absent or empty. */
const warren_custom_data *wr_read_custom_data(wr_deserializer *reader, const wr_data_node *parent);

#endif
