/* An oracle for levels with a `graph`. It flood-fills the text format, and asks the library only
 * which cells belong to which room. */
#ifndef TESTS_SUPPORT_GRAPH_ORACLE_H
#define TESTS_SUPPORT_GRAPH_ORACLE_H

#include "support/planar_graphs.h"
#include "support/tile_grid.h"

/* The tiles of a level, with the room of each. */
typedef struct room_grid {
    tile_grid grid;
    int *rooms; /* By tile: i for the room "ri", or -1. */
} room_grid;

/* Returns the level of `map` at index `level`. `label` names it in a failure's message. */
room_grid room_grid_from_level(const warren_map *map, size_t level, const char *label);

/* Frees the arrays of `rooms`. */
void room_grid_free(room_grid *rooms);

/* Asserts that the level is enclosed and has exactly the rooms and connections of `graph`: each
 * corridor is one tile wide, has no fork or dead end, and joins the two rooms of an edge. Returns
 * the number of corridor tiles. */
int room_grid_assert_graph(const room_grid *rooms, const test_graph *graph);

#endif
