/* Checks the promises of a building through the public interface alone. */
#ifndef TESTS_BUILDING_ORACLE_H
#define TESTS_BUILDING_ORACLE_H

#include "support/test.h"

/* Fails the test unless every floor of `map` can be walked around its furniture, its stairs line
 * up, no room lies behind a bedroom, and its windows and exterior doors are in outer walls. */
void assert_valid_building(const warren_map *map);

/* Returns whether `room` is one of the built-in rooms that are slept in. */
bool is_bedroom(const warren_room *room);

/* Returns the index of the room of `level` that has `cell`, or -1. */
int find_room_index(const warren_level *level, warren_cell cell);

/* Returns the number of cells in the rooms of `level`. */
int count_indoor_cells(const warren_level *level);

#endif
