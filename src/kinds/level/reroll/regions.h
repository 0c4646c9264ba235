/* Keeps the region tree of a map whose levels are rerolled. Each attempt appends new descendants of
 * the level's region, and either those or the previous ones are then removed. */
#ifndef WR_KINDS_LEVEL_REROLL_REGIONS_H
#define WR_KINDS_LEVEL_REROLL_REGIONS_H

#include "kinds/level/level.h"
#include "layout/layout.h"

/* The tree before an attempt. */
typedef struct wr_tree_checkpoint {
    uint32_t level_index; /* The index of the level's region. */
    wr_region level_region;
    uint32_t region_count;
} wr_tree_checkpoint;

/* Removes the regions that were added after `checkpoint`. */
void wr_discard_new_regions(warren_map *map, const wr_tree_checkpoint *checkpoint);

/* Removes the descendants that the level's region had at `checkpoint`, and updates the rooms of the
 * `level_count` `levels`. A kept room gets the new region with the same path, or none if that is
 * within the region with index `rerolled`. Returns false if allocation fails. */
[[nodiscard]] bool wr_discard_previous_regions(wr_layout *layout,
                                               const wr_tree_checkpoint *checkpoint,
                                               uint32_t rerolled, wr_level *levels,
                                               size_t level_count);

#endif
