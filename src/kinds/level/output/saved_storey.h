/* Writes and reads the members "storey" and "windows" of a saved level. */
#ifndef WR_KINDS_LEVEL_OUTPUT_SAVED_STOREY_H
#define WR_KINDS_LEVEL_OUTPUT_SAVED_STOREY_H

#include "kinds/level/level.h"
#include "map/json_values.h"

/* Writes both members, unless `level` is not a floor of a building. */
void wr_serialize_storey(wr_json_writer *json, const wr_level *level);

/* Sets `level->storey` if `object` has the member "storey". The cells and edges of `level` must be
 * read already. */
void wr_deserialize_storey(wr_deserializer *reader, const wr_data_node *object, wr_level *level);

#endif
