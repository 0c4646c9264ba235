#include "kinds/partition/ops.h"

#include "base/levels_only.h"
#include "export/geojson.h"
#include "layout/layout.h"
#include "map/stats.h"

const wr_map_kind_ops wr_partition_ops = {
    .public_kind = WARREN_MAP_REGIONS,
    .noun = "partition",
    .saved_name = "regions",
    .displays = wr_split_displays,
    .init_drawable = WR_IF_FULL(wr_init_partition_drawable),
    .write_geojson = WR_IF_FULL(wr_write_leaf_features),
    .compute_stats = wr_compute_tree_stats,
};
