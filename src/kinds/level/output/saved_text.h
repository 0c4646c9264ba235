/* The members `wandering` and `streets` of a level in a saved map. Each is omitted if empty. */
#ifndef WR_KINDS_LEVEL_OUTPUT_SAVED_TEXT_H
#define WR_KINDS_LEVEL_OUTPUT_SAVED_TEXT_H

#include "kinds/level/level.h"
#include "map/json_values.h"

/* Adds the members of `level` to the open object. */
void wr_serialize_level_text(wr_json_writer *json, const wr_level *level);

/* Reads the members of `object` into `level`, whose size is set. */
void wr_deserialize_level_text(wr_deserializer *reader, const wr_data_node *object,
                               wr_level *level);

#endif
