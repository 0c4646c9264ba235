#include "kinds/world/ops.h"

#include "base/levels_only.h"
#include "kinds/world/serialize.h"
#include "kinds/world/world.h"

static const wr_display displays[] = {
    {{"world", "A window on a world too large to store, each of whose levels is the body."},
     wr_lay_out_world,
     .kind = &wr_world_ops,
     .starts_map = true,
     .id = WR_DISPLAY_WORLD},
    {},
};

const wr_map_kind_ops wr_world_ops = {WR_LEVEL_SET_OPS,
                                      .saved_discriminator = "world",
                                      .displays = displays,
                                      .summarize = wr_summarize_world,
                                      .serialize = WR_IF_FULL(wr_serialize_world),
                                      .deserialize = WR_IF_FULL(wr_deserialize_world)};
