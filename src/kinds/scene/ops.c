#include "kinds/scene/ops.h"

#include "export/geojson.h"
#include "kinds/scene/serialize.h"
#include "layout/layout.h"

const wr_map_kind_ops wr_scene_ops = {
    .public_kind = WARREN_MAP_SCENE,
    .noun = "scene",
    .saved_name = "scene",
    .displays = wr_scene_displays,
    .summarize = wr_summarize_scene,
    .init_drawable = wr_init_scene_drawable,
    .write_geojson = wr_write_leaf_features,
    .compute_stats = wr_compute_scene_stats,
    .build_mesh = wr_build_scene_model,
    .serialize = wr_serialize_scene,
    .deserialize = wr_deserialize_scene,
};
