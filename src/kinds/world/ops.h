/* Worlds. Their data is a wr_level_set of one level, with a `world_part`. */
#ifndef WR_KINDS_WORLD_OPS_H
#define WR_KINDS_WORLD_OPS_H

#include "map/map.h"

extern const wr_map_kind_ops wr_world_ops;

/* The `id` of the only display that wr_world_ops defines. */
constexpr int WR_DISPLAY_WORLD = 0;

#endif
