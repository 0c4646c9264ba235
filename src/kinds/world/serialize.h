/* The member "world" of a saved map, which records the part of the world that the level shows. */
#ifndef WR_KINDS_WORLD_SERIALIZE_H
#define WR_KINDS_WORLD_SERIALIZE_H

#include "map/json_values.h"

/* Writes the member "world" of `map`, which must be of a world. */
void wr_serialize_world(wr_json_writer *json, const warren_map *map);

/* Reads the levels and the member "world" into `reader->map`. Errors are recorded in `reader`. */
void wr_deserialize_world(wr_deserializer *reader);

#endif
