/* An oracle for the routes through a map. It flood-fills the text format, and asks the library only
 * where the locks, keys, props and terrain are. */
#ifndef TESTS_SUPPORT_ROUTE_ORACLE_H
#define TESTS_SUPPORT_ROUTE_ORACLE_H

#include "support/tile_grid.h"

/* Asserts for the level of `map` at `index`, whose tiles are `grid`, that all free floor can be
 * reached around blocking props and terrain, and each key without a secret door or a lock of its
 * number or a higher one. Also asserts that each lock is the only route onward, and separates no
 * two stairs that lead to the same level. */
void assert_routes_are_valid(const warren_map *map, size_t index, const tile_grid *grid);

/* Asserts that a body of `width` by `width` cells can cover every floor tile of the level of `map`
 * at `index`, and that around blocking props and terrain it still reaches every room, door, flight
 * of stairs and key, the last two without a secret door. `grid` has the level's tiles. */
void assert_body_reaches_everything(const warren_map *map, size_t index, const tile_grid *grid,
                                    int width);

/* Asserts that no two doors of the level of `map` at `index` have fewer than two tiles between
 * them.
 */
void assert_doors_are_spaced(const warren_map *map, size_t index, const tile_grid *grid);

/* Asserts that each level has its stairs up exactly under the stairs down of the level above. */
void assert_stairs_align(const warren_map *map);

#endif
