/* Square mazes in a rectangle or a sketch. Their data is a wr_level_set of one level. */
#ifndef WR_KINDS_MAZE_OPS_H
#define WR_KINDS_MAZE_OPS_H

#include "map/map.h"

extern const wr_map_kind_ops wr_maze_ops;

#endif
