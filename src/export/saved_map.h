/* The saved map: Warren's own JSON, which docs/saved-maps.md and schema/warren-map.json describe.
 *
 * The format is stable. A new member must be optional, and its absence must mean the old behaviour.
 * Any other change needs a new version, and the reader must still accept the old ones.
 */
#ifndef WR_EXPORT_SAVED_MAP_H
#define WR_EXPORT_SAVED_MAP_H

#include "export/writer.h"
#include "map/json_values.h"

constexpr int WR_SAVED_VERSION = 1;

/* Writes the whole document without checking its size. Returns false if allocation fails. */
[[nodiscard]] bool wr_serialize_map(const wr_writer *writer);

/* Writes the members "elements", "regions" and "contacts" of `map`. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_serialize_regions(wr_json_writer *json, const warren_map *map,
                                        wr_arena *scratch);

/* Reads the members "elements" and "regions" into `reader->map`. Contacts are derived from the
 * regions, so they are not read. */
void wr_deserialize_regions(wr_deserializer *reader);

/* Returns a lower bound on the size of the member "regions" of `map`, in bytes. */
uint64_t wr_get_min_serialized_region_size(const warren_map *map);

/* Writes the classes of `kind` as the array "classes". Returns false if allocation fails. */
[[nodiscard]] bool wr_serialize_classes(wr_json_writer *json, const wr_element_kind *kind,
                                        wr_arena *scratch);

/* Builds a map from the decoded file `data`. `kinds` lists every kind of map, ending with NULL.
 * Returns NULL after an error. */
[[nodiscard]] warren_map *wr_deserialize_map(const warren_data *data,
                                             const wr_map_kind_ops *const *kinds,
                                             const warren_allocator *allocator,
                                             warren_error *error);

#endif
