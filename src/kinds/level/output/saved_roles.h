/* Writing and reading the roles, depth and custom data of a room as JSON members. */
#ifndef WR_KINDS_LEVEL_OUTPUT_SAVED_ROLES_H
#define WR_KINDS_LEVEL_OUTPUT_SAVED_ROLES_H

#include "base/json_writer.h"
#include "kinds/level/level.h"
#include "map/deserializer.h"

/* Adds to the open object the members `roles` and `depth` if `roles` are known, and `data` unless
 * `room` is in a player's map. */
void wr_serialize_roles_and_data(wr_json_writer *json, const wr_room *room, wr_room_roles roles);

/* Reads the optional members `roles`, `depth` and `data` of `object` into `room`. */
void wr_deserialize_roles_and_data(wr_deserializer *reader, const wr_data_node *object,
                                   wr_room *room);

#endif
