#include "kinds/level/reroll/reroll.h"

#include "kinds/level/reroll/regions.h"
#include "layout/passes.h"
#include "layout/reroll.h"

/* The number of attempts in each mode that generates geometry. Most rerolls need one or two. */
static constexpr int STRICT_ATTEMPT_COUNT = 40;
static constexpr int RELAXED_ATTEMPT_COUNT = 24;

/* One item of the `reroll` list. */
typedef struct reroll_item {
    wr_level_stack *stack;
    size_t index;
    uint32_t region;
    size_t level_index;
} reroll_item;

/* Returns the cells that a reroll of `region` may change. The size and position of a body depend on
 * its seed, so an only child may change its parent's cells. */
static wr_shape get_mutable_shape(const wr_tree *tree, uint32_t region, uint32_t level_region) {
    const wr_region *entry = &tree->items[region];
    bool is_body = region != level_region && tree->items[entry->parent].child_count == 1;
    return wr_get_region_shape(is_body ? &tree->items[entry->parent] : entry);
}

/* Generates the level of `item` once more, and restores it if `reroll` is rejected. A recipe that
 * is impossible for the attempt's seed rejects it too. Returns false after any other error. */
[[nodiscard]] static bool run_attempt(const reroll_item *item, wr_reroll *reroll) {
    wr_level_stack *stack = item->stack;
    wr_layout *layout = stack->layout;
    wr_level *level = &stack->levels[item->level_index];
    uint32_t level_region = stack->first_region + (uint32_t)item->level_index;
    wr_tree_checkpoint checkpoint = {level_region, layout->map->tree.items[level_region],
                                     (uint32_t)layout->map->tree.count};
    size_t record_count = stack->room_records.count;
    reroll->is_rejected = false;
    bool is_built = wr_build_stacked_level(stack, item->level_index, reroll);
    /* A body that becomes null has no region, and the list would name one that the map lacks. */
    reroll->is_rejected |= is_built && wr_find_rerolled_region(layout, item->index) == WR_NO_REGION;
    if (is_built && !reroll->is_rejected) {
        return reroll->mode == WR_REROLL_CONTENTS ||
               wr_discard_previous_regions(layout, &checkpoint, item->region, stack->levels,
                                           stack->level_count);
    }
    if (layout->error->status == WARREN_ERROR_IMPOSSIBLE && reroll->mode != WR_REROLL_CONTENTS) {
        wr_error_begin(layout->error, NULL);
        reroll->is_rejected = true;
    }
    *level = *reroll->previous;
    stack->room_records.count = record_count;
    wr_discard_new_regions(layout->map, &checkpoint);
    return reroll->is_rejected;
}

/* Rerolls the region of the reroll_item `state`, with a new seed for each attempt. A level from a
 * graph, or a region for which no attempt is accepted, keeps its geometry. */
[[nodiscard]] static bool reroll_region(void *state) {
    const reroll_item *item = state;
    wr_level_stack *stack = item->stack;
    wr_layout *layout = stack->layout;
    uint32_t level_region = stack->first_region + (uint32_t)item->level_index;
    const wr_level previous = stack->levels[item->level_index];
    wr_reroll reroll = {.previous = &previous,
                        .shape = get_mutable_shape(&layout->map->tree, item->region, level_region),
                        .is_whole_level = item->region == level_region};
    wr_seed seed = wr_derive_rerolled_seed(layout, item->index, level_region,
                                           wr_get_level_seed(stack, item->level_index));
    int attempt_count = stack->plans ? 0 : STRICT_ATTEMPT_COUNT + RELAXED_ATTEMPT_COUNT;
    for (int i = 0; i < attempt_count; i++) {
        reroll.mode = i < STRICT_ATTEMPT_COUNT ? WR_REROLL_STRICT : WR_REROLL_RELAXED;
        if (!wr_add_rerolls(layout, seed, 1) || !run_attempt(item, &reroll)) {
            return false;
        }
        if (!reroll.is_rejected) {
            return true;
        }
    }
    reroll.mode = WR_REROLL_CONTENTS;
    return wr_add_rerolls(layout, seed, -attempt_count) && run_attempt(item, &reroll);
}

bool wr_reroll_levels(wr_level_stack *stack, size_t first_item) {
    static const wr_pass pass = {.name = "reroll", .run = reroll_region};
    wr_layout *layout = stack->layout;
    bool ok = true;
    for (size_t i = first_item; ok && i < wr_count_rerolls(layout); i++) {
        reroll_item item = {stack, i, wr_find_rerolled_region(layout, i)};
        uint32_t ancestor = item.region;
        while (ancestor != WR_NO_REGION && ancestor - stack->first_region >= stack->level_count) {
            ancestor = layout->map->tree.items[ancestor].parent;
        }
        item.level_index = ancestor - stack->first_region;
        ok = ancestor == WR_NO_REGION || wr_run_passes(layout, &pass, 1, &item);
    }
    return ok;
}
