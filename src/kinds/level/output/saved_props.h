/* The members of a saved level that hold its props and terrain. */
#ifndef WR_KINDS_LEVEL_OUTPUT_SAVED_PROPS_H
#define WR_KINDS_LEVEL_OUTPUT_SAVED_PROPS_H

#include "kinds/level/level.h"
#include "map/json_values.h"

/* Writes the members `props`, `terrain` and `symbols` of `level`. Returns false if allocation from
 * `scratch` fails. */
[[nodiscard]] bool wr_serialize_props_and_terrain(wr_json_writer *json, const wr_level *level,
                                                  wr_arena *scratch);

/* Reads and validates those members of `object` into `level`, whose floor and rooms have been
 * read. */
void wr_deserialize_props_and_terrain(wr_deserializer *reader, const wr_data_node *object,
                                      wr_level *level);

/* Writes the members `rotation` and `mirrored` of `room`, if it is a stamp. */
void wr_serialize_stamp_orientation(wr_json_writer *json, const wr_room *room);

/* Reads those members of `object` into `room`. */
void wr_deserialize_stamp_orientation(wr_deserializer *reader, const wr_data_node *object,
                                      wr_room *room);

#endif
