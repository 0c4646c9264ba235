#include "kinds/level/ops.h"

#include "base/levels_only.h"
#include "kinds/level/level.h"
#include "map/summary.h"

const wr_map_kind_ops wr_level_ops = {WR_LEVEL_SET_OPS, .displays = wr_level_displays,
                                      .summarize = wr_summarize_levels,
                                      .deserialize = WR_IF_FULL(wr_deserialize_levels)};

bool wr_set_levels(warren_map *map, wr_level *levels, size_t level_count) {
    map->data = wr_copy_items(&map->arena, &(wr_level_set){levels}, 1, sizeof(wr_level_set));
    map->level_count = map->data ? level_count : 0;
    return map->data != NULL;
}

void wr_set_summary_levels(wr_map_summary *summary, size_t level_count, bool is_thin,
                           double max_cell_count) {
    wr_point size = {floor(summary->size.x), floor(summary->size.y)};
    summary->size = size = size.x * size.y <= max_cell_count ? size : (wr_point){};
    summary->level_count = level_count;
    /* A thin level has a tile for each cell, edge and corner, and each needs a pixel. */
    summary->min_scale = is_thin ? 2 : 1;
    double column_count = size.x * summary->min_scale + is_thin;
    double row_count = size.y * summary->min_scale + is_thin;
    summary->level_saved_bytes = (column_count + sizeof "\"\"") * row_count;
}
