/* Finds where corridors can enter a room of any shape. A corridor meets a side of the room's
 * bounding box, and runs straight on through rock until it reaches the floor. */
#ifndef WR_KINDS_LEVEL_MISSION_DOOR_RANGES_H
#define WR_KINDS_LEVEL_MISSION_DOOR_RANGES_H

#include "kinds/level/floorplan/drawing.h"
#include "kinds/level/sketch.h"

/* Which positions may have a door. Each level admits more than the one before. */
typedef enum wr_door_freedom {
    WR_DOORS_OFF_CORNERS, /* On the bounding box, and not at the end of a wall if it is long. */
    WR_DOORS_ON_BOX,
    WR_DOORS_ANYWHERE
} wr_door_freedom;

/* In this file a room is given as `tiles`, in which '.' and the other floor tiles may be entered,
 * '?' may be dug, and '#' is neither. Returns the cell that is `depth` cells inside `side` of
 * `tiles`, at `offset` along that side. */
static inline wr_cell wr_get_side_cell(const wr_sketch *tiles, wr_direction side, int32_t offset,
                                       int32_t depth) {
    return side == WR_TO_WEST    ? (wr_cell){depth, offset}
           : side == WR_TO_NORTH ? (wr_cell){offset, depth}
           : side == WR_TO_EAST  ? (wr_cell){tiles->width - 1 - depth, offset}
                                 : (wr_cell){offset, tiles->height - 1 - depth};
}

/* Returns the number of cells along `side` of `tiles`. */
static inline int32_t wr_get_side_length(const wr_sketch *tiles, wr_direction side) {
    return wr_get_direction_axis(side) == 0 ? tiles->height : tiles->width;
}

/* Returns the number of consecutive '?' tiles inside `side` of `tiles` at `offset`. */
int32_t wr_get_entry_depth(const wr_sketch *tiles, wr_direction side, int32_t offset);

/* Removes from the west and east ranges of `*footprint`, which is that of `tiles`, each offset at
 * the end of a wall, where a door would be on the same cell as one around the corner. Returns false
 * if allocation in `arena` fails. */
[[nodiscard]] bool wr_exclude_corner_doors(const wr_sketch *tiles, int32_t corridor_width,
                                           wr_arena *arena, wr_footprint *footprint);

/* Stores in `*footprint` the size of `tiles` and the door ranges with `freedom` for corridors of
 * `corridor_width`. Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_find_door_ranges(const wr_sketch *tiles, int32_t corridor_width,
                                       wr_door_freedom freedom, wr_arena *arena,
                                       wr_footprint *footprint);

#endif
