#include "kinds/level/furnish/extra_stairs.h"

#include <stdlib.h>

#include "kinds/level/contents.h"

/* Returns the Manhattan distance from `cell` to the nearest of `stairs`. */
static int32_t get_nearest_distance(const wr_cell_list *stairs, wr_cell cell) {
    int32_t distance = INT32_MAX;
    for (size_t i = 0; i < stairs->count; i++) {
        distance =
            WR_MIN(distance, abs(stairs->items[i].x - cell.x) + abs(stairs->items[i].y - cell.y));
    }
    return distance;
}

/* Stores in `*best` the free cell, of one sampled in each visible room, that is farthest from
 * `stairs`. Returns false if there is none. */
[[nodiscard]] static bool find_remote_cell(const wr_level_context *context,
                                           const wr_cell_masks *masks,
                                           const wr_level_analysis *analysis,
                                           const wr_cell_list *stairs, wr_cell *best) {
    const wr_level *level = context->level;
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "way down"), stairs->count);
    int32_t max_distance = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        wr_cell cell;
        if (wr_find_free_cell(context, masks, analysis->exits, &level->rooms.items[i], true, seed,
                              &cell) &&
            !wr_is_cell_hidden(analysis, wr_get_cell_index(level, cell)) &&
            get_nearest_distance(stairs, cell) > max_distance) {
            max_distance = get_nearest_distance(stairs, cell);
            *best = cell;
        }
    }
    return max_distance > 0;
}

bool wr_add_extra_stairs(const wr_level_context *context, wr_cell_masks *masks,
                         const wr_level_analysis *analysis) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    int64_t requested_count = wr_get_integer(context->element, WR_P_STAIR_COUNT);
    if (requested_count == 1) {
        return true;
    }
    wr_cell_list stairs = {};
    int64_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        count += feature.kind == WR_STAIRS_DOWN;
        ok = !wr_is_stairs(feature.kind) || WR_PUSH(scratch, &stairs, feature.cell);
    }
    for (; ok && count < requested_count; count++) {
        wr_cell cell;
        if (!find_remote_cell(context, masks, analysis, &stairs, &cell)) {
            return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                              wr_get_property_span(context->element, WR_P_STAIR_COUNT),
                              "only %d of %d flights of stairs fit in the rooms of this %dx%d "
                              "level; request fewer, or enlarge the level",
                              (int)count, (int)requested_count, (int)level->width,
                              (int)level->height);
        }
        ok = wr_consume_level_budget(context, (int64_t)(level->rooms.count * stairs.count)) &&
             WR_PUSH(scratch, &stairs, cell) &&
             wr_add_feature(context, masks, (wr_feature){.cell = cell, .kind = WR_STAIRS_DOWN});
    }
    return ok;
}

/* Flags the subtrees that contain exactly one of the branches `a` and `b`. */
static void flag_route(const wr_entrance_tree *tree, uint32_t a, uint32_t b) {
    while (a != b) {
        uint32_t *deeper = a > b ? &a : &b;
        tree->subtrees[*deeper].flags |= WR_SUBTREE_SEPARATES_STAIRS;
        *deeper = tree->bfs.branches.items[*deeper].parent;
    }
}

void wr_flag_separated_stairs(const wr_level *level, const wr_entrance_tree *tree) {
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        wr_cell first;
        if (wr_is_stairs(feature.kind) && wr_find_feature(level, feature.kind, &first)) {
            flag_route(tree, wr_get_cell_visit(tree, level, first).branch,
                       wr_get_cell_visit(tree, level, feature.cell).branch);
        }
    }
}
