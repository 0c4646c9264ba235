#include "kinds/maze/ops.h"

#include "base/json_writer.h"
#include "base/levels_only.h"
#include "kinds/maze/maze.h"

static const wr_display displays[] = {
    {{"maze", "A maze on any lattice, made by its algorithm or by the splitter that is its body."},
     wr_lay_out_maze,
     .kind = &wr_maze_ops,
     .starts_map = true},
    {},
};

/* Marks the saved level as a maze. */
static void serialize(wr_json_writer *json, const warren_map *) {
    wr_json_write_boolean(json, "puzzle", true);
}

const wr_map_kind_ops wr_maze_ops = {WR_LEVEL_SET_OPS,
                                     .displays = displays,
                                     .is_puzzle = true,
                                     .saved_discriminator = "puzzle",
                                     .serialize = WR_IF_FULL(serialize),
                                     .deserialize = WR_IF_FULL(wr_deserialize_levels),
                                     .summarize = wr_summarize_maze};
