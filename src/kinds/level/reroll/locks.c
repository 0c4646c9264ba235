#include "kinds/level/reroll/locks.h"

#include "kinds/level/contents.h"
#include "kinds/level/furnish/doorways.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/reroll/zones.h"

/* A candidate's score is its measure times a random weight from this up to twice this. */
static constexpr uint32_t MIN_WEIGHT = 256;

static uint64_t compute_score(const wr_level_context *context, uint32_t cell_index,
                              uint32_t measure) {
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "locks"), cell_index);
    return ((uint64_t)measure + 1) * (MIN_WEIGHT + wr_random_index(seed, MIN_WEIGHT));
}

/* Returns whether the subtree of `branch` contains the key of a lock up to number `lock`. */
static bool has_earlier_key(const wr_level *level, const wr_entrance_tree *tree, uint32_t branch,
                            uint32_t lock) {
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        if (feature.kind == WR_KEY && feature.lock <= lock) {
            uint32_t ancestor = wr_get_cell_visit(tree, level, feature.cell).branch;
            while (ancestor > branch) {
                ancestor = tree->bfs.branches.items[ancestor].parent;
            }
            if (ancestor == branch) {
                return true;
            }
        }
    }
    return false;
}

/* Returns the door on `edge`, or NULL. The doors of `level` must be sorted. */
static wr_door *get_door(const wr_level *level, const wr_cell_masks *masks, wr_edge edge) {
    return wr_is_cell_set(&masks->doors[wr_get_door_mask_index(level, edge)], edge.cell)
               ? wr_find_door(level, edge)
               : NULL;
}

/* Locks a visible cut edge into a new room with number `lock`. One that divides the level evenly is
 * preferred. `visible` has the zones between secret doors. */
[[nodiscard]] static bool place_lock(const wr_level_context *context, wr_cell_masks *masks,
                                     const wr_level_analysis *analysis, wr_zones *visible,
                                     uint32_t lock) {
    wr_level *level = context->level;
    const wr_entrance_tree *tree = analysis->tree;
    uint64_t best_score = 0;
    wr_edge best = {};
    for (uint32_t branch = 1; branch < tree->bfs.branches.count; branch++) {
        const wr_subtree *subtree = &tree->subtrees[branch];
        if (!subtree->doorway || subtree->flags & WR_SUBTREE_SEPARATES_STAIRS ||
            !wr_is_reached(visible, subtree->doorway->inside)) {
            continue;
        }
        wr_edge edge = wr_get_doorway_edge(level, subtree->doorway);
        const wr_door *door = get_door(level, masks, edge);
        uint32_t outer_count = tree->subtrees[0].cell_count +
                               tree->bfs.branches.items[0].cell_count - subtree->cell_count;
        uint64_t score =
            compute_score(context, subtree->entry_cell, WR_MIN(subtree->cell_count, outer_count));
        if (score > best_score &&
            (door ? door->kind == WR_DOOR_PLAIN && !wr_is_door_fixed(context->reroll, door)
                  : wr_can_place_door(level, masks, analysis->exits, edge)) &&
            !has_earlier_key(level, tree, branch, lock)) {
            best_score = score;
            best = edge;
        }
    }
    if (best_score == 0) {
        return wr_reject_reroll(context);
    }
    if (!get_door(level, masks, best) && (!wr_add_door(context, masks, best, WR_DOOR_PLAIN) ||
                                          !wr_sort_doors(level, wr_get_pass_scratch(context)))) {
        return false;
    }
    wr_door *door = wr_find_door(level, best);
    door->kind = WR_DOOR_LOCKED;
    door->lock = lock;
    return wr_consume_level_budget(context,
                                   (int64_t)(tree->bfs.branches.count * level->features.count));
}

/* Puts the key of `lock` in a new room that can be reached before that lock, preferably a distant
 * one. */
[[nodiscard]] static bool place_key(const wr_level_context *context, wr_cell_masks *masks,
                                    const wr_level_analysis *analysis, uint32_t lock) {
    const wr_level *level = context->level;
    wr_zones zones;
    if (!wr_find_zones(context, level, (wr_barriers){.has_secret_doors = true, .first_lock = lock},
                       &zones)) {
        return false;
    }
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "keys"), lock);
    uint64_t best_score = 0;
    wr_feature key = {.kind = WR_KEY, .lock = lock};
    for (size_t i = 0; i < level->rooms.count; i++) {
        uint64_t score = compute_score(context, analysis->tree->entry_cells[i] + lock,
                                       wr_get_room_visit(analysis->tree, i).distance);
        wr_cell cell;
        if (score > best_score &&
            wr_find_free_cell(context, masks, analysis->exits, &level->rooms.items[i], false, seed,
                              &cell) &&
            wr_is_reached(&zones, cell)) {
            best_score = score;
            key.cell = cell;
        }
    }
    return best_score > 0 ? wr_add_feature(context, masks, key) : wr_reject_reroll(context);
}

bool wr_replace_locks(const wr_level_context *context, wr_cell_masks *masks,
                      const wr_level_analysis *analysis) {
    const wr_reroll *reroll = context->reroll;
    const wr_level *previous = reroll->previous;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_zones visible;
    bool ok =
        wr_sort_doors(context->level, scratch) &&
        wr_find_zones(context, context->level, (wr_barriers){.has_secret_doors = true}, &visible);
    for (size_t i = 0; ok && i < previous->doors.count; i++) {
        const wr_door *door = &previous->doors.items[i];
        ok = door->lock == 0 || wr_is_door_fixed(reroll, door) ||
             place_lock(context, masks, analysis, &visible, door->lock);
    }
    for (size_t i = 0; ok && i < previous->features.count; i++) {
        wr_feature feature = previous->features.items[i];
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        ok = feature.kind != WR_KEY || wr_is_cell_set(&reroll->fixed, feature.cell) ||
             place_key(context, masks, analysis, feature.lock);
        wr_arena_rewind(scratch, mark);
    }
    return ok;
}
