/* The member "scene" of a saved map. It embeds the patterns, so loading it needs no image file. */
#ifndef WR_KINDS_SCENE_SERIALIZE_H
#define WR_KINDS_SCENE_SERIALIZE_H

#include "map/json_values.h"

/* Writes the scene of `map` as the member "scene" of the open object of `json`. */
void wr_serialize_scene(wr_json_writer *json, const warren_map *map);

/* Reads the member "scene" into `reader->map`. Sets `reader->failed` if it is invalid. */
void wr_deserialize_scene(wr_deserializer *reader);

#endif
