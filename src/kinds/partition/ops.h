/* The partition kind of map, which is the region tree alone. */
#ifndef WR_KINDS_PARTITION_OPS_H
#define WR_KINDS_PARTITION_OPS_H

#include "map/map.h"

extern const wr_map_kind_ops wr_partition_ops;

/* Prepares `drawable` to draw a partition; see wr_map_kind_ops. Returns false if out of memory. */
[[nodiscard]] bool wr_init_partition_drawable(wr_drawable *drawable);

#endif
