#include "kinds/level/reroll/regions.h"

/* Reduces the tree of `map`, and the arrays that are parallel to it, to `count` regions. */
static void truncate_tree(warren_map *map, size_t count) {
    map->tree.count = count;
    map->colors.count = WR_MIN(map->colors.count, count);
    map->region_data.count = WR_MIN(map->region_data.count, count);
}

void wr_discard_new_regions(warren_map *map, const wr_tree_checkpoint *checkpoint) {
    map->tree.items[checkpoint->level_index] = checkpoint->level_region;
    truncate_tree(map, checkpoint->region_count);
}

/* Stores in `targets` the region that replaces each: itself if it stays, the new one with its path,
 * or WR_NO_REGION. */
static void match_regions(const wr_tree *tree, const wr_tree_checkpoint *checkpoint,
                          uint32_t rerolled, uint32_t *targets) {
    targets[0] = 0;
    for (uint32_t i = 1; i < tree->count; i++) {
        uint32_t parent = tree->items[i].parent;
        bool is_replaced_child = parent == checkpoint->level_index && i < checkpoint->region_count;
        if (targets[parent] == parent && !is_replaced_child) {
            targets[i] = i;
            continue;
        }
        uint32_t position =
            i - (is_replaced_child ? checkpoint->level_region : tree->items[parent]).first_child;
        const wr_region *target = targets[parent] == WR_NO_REGION || parent == rerolled
                                      ? NULL
                                      : &tree->items[targets[parent]];
        targets[i] = target && position < target->child_count ? target->first_child + position
                                                              : WR_NO_REGION;
    }
}

/* Moves the regions that are their own `targets` to the front, and stores the index that each then
 * has in `indices`. */
static void compact_tree(warren_map *map, const uint32_t *targets, uint32_t *indices) {
    wr_tree *tree = &map->tree;
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        indices[i] = count;
        count += targets[i] == i;
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        if (targets[i] != i) {
            continue;
        }
        wr_region region = tree->items[i];
        region.parent = i > 0 ? indices[region.parent] : WR_NO_REGION;
        region.first_child = region.child_count > 0 ? indices[region.first_child] : 0;
        tree->items[indices[i]] = region;
        if (indices[i] < map->colors.count) {
            map->colors.items[indices[i]] = wr_get_region_color(map, i);
        }
        if (indices[i] < map->region_data.count) {
            map->region_data.items[indices[i]] =
                i < map->region_data.count ? map->region_data.items[i] : NULL;
        }
    }
    truncate_tree(map, count);
}

bool wr_discard_previous_regions(wr_layout *layout, const wr_tree_checkpoint *checkpoint,
                                 uint32_t rerolled, wr_level *levels, size_t level_count) {
    warren_map *map = layout->map;
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    uint32_t *targets = WR_NEW(&layout->scratch, uint32_t, map->tree.count);
    uint32_t *indices = WR_NEW(&layout->scratch, uint32_t, map->tree.count);
    if (!targets || !indices) {
        return false;
    }
    match_regions(&map->tree, checkpoint, rerolled, targets);
    compact_tree(map, targets, indices);
    for (wr_level *level = levels; level < levels + level_count; level++) {
        for (size_t i = 0; i < level->rooms.count; i++) {
            uint32_t *region = &level->rooms.items[i].region;
            uint32_t target = *region == WR_NO_REGION ? WR_NO_REGION : targets[*region];
            *region = target == WR_NO_REGION ? WR_NO_REGION : indices[target];
        }
    }
    wr_arena_rewind(&layout->scratch, mark);
    return true;
}
