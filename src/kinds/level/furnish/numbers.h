/* The pass that numbers the rooms. A level without an entrance keeps the order of carving. */
#ifndef WR_KINDS_LEVEL_FURNISH_NUMBERS_H
#define WR_KINDS_LEVEL_FURNISH_NUMBERS_H

#include "kinds/level/contents.h"
#include "kinds/level/furnish/entrance_tree.h"

/* Sorts the level's rooms by the keys of `order`, which has an entry for each, and numbers them
 * from 1. That invalidates every room index but those of props. Returns false if allocation fails.
 */
[[nodiscard]] bool wr_sort_rooms(const wr_level_context *context, wr_sort_entry *order,
                                 wr_room_elements *elements);

/* Calls wr_sort_rooms with each room's distance in `tree` as its key. */
[[nodiscard]] bool wr_number_rooms(const wr_level_context *context, const wr_entrance_tree *tree,
                                   wr_room_elements *elements);

#endif
