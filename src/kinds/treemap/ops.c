#include "kinds/treemap/ops.h"

#include "kinds/treemap/serialize.h"
#include "kinds/treemap/treemap.h"

const wr_display wr_treemap_displays[] = {
    {{"treemap", "Divides its area in proportion to the values of its data.", false},
     wr_lay_out_treemap,
     .kind = &wr_treemap_ops,
     .starts_map = true},
    {{0}, NULL, NULL, NULL},
};

const wr_map_kind_ops wr_treemap_ops = {
    .public_kind = WARREN_MAP_TREEMAP,
    .noun = "treemap",
    .saved_name = "treemap",
    .displays = wr_treemap_displays,
    .is_deterministic = true,
    .init_drawable = wr_init_treemap_drawable,
    .write_geojson = wr_write_treemap_features,
    .compute_stats = wr_compute_treemap_stats,
    .serialize = wr_serialize_treemap,
    .deserialize = wr_deserialize_treemap,
};
