#include "kinds/level/furnish/locks.h"

#include "kinds/level/contents.h"
#include "kinds/level/furnish/doorways.h"
#include "kinds/level/furnish/entrance_tree.h"

/* A lock's score grows with the number of rooms on its smaller side, up to this many. */
static constexpr uint32_t MAX_SCORED_ROOM_COUNT = 4;
/* For a key, about this many of the rooms that were reachable before the previous lock are scored.
 */
static constexpr uint32_t EARLIER_ROOM_SAMPLE_SIZE = 64;
/* The number of random bits in the score of a lock, and in that of a room for a key. */
static constexpr int LOCK_WEIGHT_BIT_COUNT = 12;
static constexpr int KEY_WEIGHT_BIT_COUNT = 8;
/* A room within this many cells of a lock holds its key only if no other room can. */
static constexpr int32_t LOCK_VICINITY = 3;

/* The rooms that may hold a key, sorted by the first lock whose key they may hold. */
typedef struct key_rooms {
    uint32_t *rooms;
    uint32_t
        *ends; /* By lock number: how many of `rooms` are reachable before it. `ends[0]` is 0. */
} key_rooms;

/* Sets WR_SUBTREE_HIDDEN on every descendant of a subtree that has it. */
static void propagate_hidden_flag(const wr_entrance_tree *tree) {
    for (size_t i = 1; i < tree->bfs.branches.count; i++) {
        uint32_t parent = tree->bfs.branches.items[i].parent;
        tree->subtrees[i].flags |= tree->subtrees[parent].flags & WR_SUBTREE_HIDDEN;
    }
}

/* Returns for each branch the number of the last of `locks` on the path to it, or 0 if there is
 * none. Returns NULL if allocation fails. */
[[nodiscard]] static uint32_t *find_last_locks(const wr_entrance_tree *tree,
                                               const wr_sort_entry *locks, size_t lock_count,
                                               wr_arena *scratch) {
    size_t branch_count = tree->bfs.branches.count;
    uint32_t *last_locks = WR_NEW_ZEROED(scratch, uint32_t, branch_count);
    for (uint32_t i = 0; last_locks && i < lock_count; i++) {
        last_locks[locks[i].index] = i + 1;
    }
    for (size_t i = 1; last_locks && i < branch_count; i++) {
        last_locks[i] = WR_MAX(last_locks[i], last_locks[tree->bfs.branches.items[i].parent]);
    }
    return last_locks;
}

/* Stores the branches to lock in the `index` of `locks`, nearest first, and their number in
 * `*lock_count`. Branches with several rooms on both sides are preferred. Only a door into a room
 * qualifies, so that no passage is locked at both ends. */
[[nodiscard]] static bool choose_locks(const wr_level_context *context, const wr_cell_masks *masks,
                                       const wr_entrance_tree *tree, wr_sort_entry *locks,
                                       size_t *lock_count) {
    const wr_level *level = context->level;
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "locks");
    double max_cell_count =
        wr_get_number(context->element, WR_P_LOCKED_FLOOR) * tree->subtrees[0].cell_count;
    size_t candidate_count = 0;
    for (uint32_t branch = 1; branch < tree->bfs.branches.count; branch++) {
        wr_subtree subtree = tree->subtrees[branch];
        if (!subtree.doorway ||
            subtree.flags &
                (WR_SUBTREE_HAS_OPENING | WR_SUBTREE_HIDDEN | WR_SUBTREE_SEPARATES_STAIRS) ||
            subtree.cell_count > max_cell_count) {
            continue;
        }
        wr_edge edge = wr_get_doorway_edge(level, subtree.doorway);
        uint32_t smaller_side =
            WR_MIN(subtree.room_count, (uint32_t)level->rooms.count - subtree.room_count);
        uint64_t weight =
            (wr_derive_seed(seed, subtree.entry_cell) >> (64 - LOCK_WEIGHT_BIT_COUNT)) +
            (1U << LOCK_WEIGHT_BIT_COUNT) / 2;
        locks[candidate_count] = (wr_sort_entry){
            UINT16_MAX - weight * WR_MIN(smaller_side, MAX_SCORED_ROOM_COUNT), branch};
        candidate_count +=
            wr_is_cell_set(&masks->doors[wr_get_door_mask_index(level, edge)], edge.cell);
    }
    if (!wr_sort_entries(locks, candidate_count, scratch)) {
        return false;
    }
    *lock_count = WR_MIN(candidate_count, (size_t)wr_get_integer(context->element, WR_P_LOCKS));
    for (size_t i = 0; i < *lock_count; i++) {
        locks[i].key = locks[i].index;
    }
    return wr_sort_entries(locks, *lock_count, scratch);
}

/* Returns the number of the first lock whose key `room` may hold, or `lock_count` + 1 for none. */
static uint32_t get_first_key_lock(const wr_level_analysis *analysis, const uint32_t *last_locks,
                                   uint32_t lock_count, size_t room) {
    const wr_entrance_tree *tree = analysis->tree;
    uint32_t branch = wr_get_room_visit(tree, room).branch;
    bool is_hidden = wr_is_cell_hidden(analysis, tree->entry_cells[room]) ||
                     tree->subtrees[branch].flags & WR_SUBTREE_HIDDEN;
    return 1 + (is_hidden ? lock_count : last_locks[branch]);
}

/* Fills in `*candidates` for `locks`, by a counting sort of the level's rooms. */
[[nodiscard]] static bool list_key_rooms(const wr_level_context *context,
                                         const wr_level_analysis *analysis,
                                         const wr_sort_entry *locks, uint32_t lock_count,
                                         key_rooms *candidates) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    size_t room_count = context->level->rooms.count;
    const uint32_t *last_locks = find_last_locks(analysis->tree, locks, lock_count, scratch);
    uint32_t *first_locks = WR_NEW(scratch, uint32_t, room_count);
    candidates->rooms = WR_NEW(scratch, uint32_t, room_count);
    candidates->ends = WR_NEW_ZEROED(scratch, uint32_t, (size_t)lock_count + 3);
    if (!last_locks || !first_locks || !candidates->rooms || !candidates->ends) {
        return false;
    }
    for (size_t i = 0; i < room_count; i++) {
        first_locks[i] = get_first_key_lock(analysis, last_locks, lock_count, i);
        candidates->ends[first_locks[i] + 1]++;
    }
    for (uint32_t lock = 1; lock <= lock_count; lock++) {
        candidates->ends[lock + 1] += candidates->ends[lock];
    }
    for (uint32_t i = 0; i < room_count; i++) {
        candidates->rooms[candidates->ends[first_locks[i]]++] = i;
    }
    return true;
}

/* Returns whether `room` is within LOCK_VICINITY cells of `door_cell`. */
static bool is_near_lock(const wr_room *room, wr_cell door_cell) {
    return wr_rect_has_cell(wr_inflate_rect(wr_box_to_rect(room->shape.box), LOCK_VICINITY),
                            door_cell);
}

/* Stores in `*cell` a position for the key of lock number `lock`, which is at `door_cell`. Rooms
 * far from the entrance and rooms directly behind the previous lock are preferred; if the best is
 * full, the next with a free cell is used. Returns false if all are full. */
[[nodiscard]] static bool find_key_cell(const wr_level_context *context, const wr_cell_masks *masks,
                                        const wr_level_analysis *analysis, key_rooms candidates,
                                        uint32_t lock, wr_cell door_cell, wr_cell *cell) {
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "keys"), lock);
    uint32_t earlier_count = candidates.ends[lock - 1];
    uint32_t count = candidates.ends[lock];
    uint32_t stride = earlier_count / EARLIER_ROOM_SAMPLE_SIZE + 1;
    uint64_t best_score = 0;
    uint32_t best = 0;
    for (uint32_t i = wr_random_index(seed, stride); i < count;
         i = i < earlier_count ? WR_MIN(i + stride, earlier_count) : i + 1) {
        uint32_t room = candidates.rooms[i];
        uint64_t weight = (wr_derive_seed(seed, room) >> (64 - KEY_WEIGHT_BIT_COUNT)) +
                          (1U << KEY_WEIGHT_BIT_COUNT) / 4;
        uint64_t score = (wr_get_room_visit(analysis->tree, room).distance + 1) * weight
                         << 2 * (i >= earlier_count);
        if (score > best_score && is_near_lock(&context->level->rooms.items[room], door_cell)) {
            score = 1;
        }
        best = score > best_score ? i : best;
        best_score = WR_MAX(best_score, score);
    }
    for (uint32_t i = 0; i < count; i++) {
        const wr_room *room = &context->level->rooms.items[candidates.rooms[(best + i) % count]];
        if (wr_find_free_cell(context, masks, analysis->exits, room, false, seed, cell)) {
            return true;
        }
    }
    return false;
}

bool wr_place_locks(const wr_level_context *context, wr_cell_masks *masks,
                    wr_level_analysis *analysis) {
    if (!wr_ensure_entrance_tree(context, analysis)) {
        return false;
    }
    wr_level *level = context->level;
    const wr_entrance_tree *tree = analysis->tree;
    propagate_hidden_flag(tree);
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_sort_entry *locks = WR_NEW(scratch, wr_sort_entry, analysis->doorways.count);
    size_t lock_count = 0;
    key_rooms candidates;
    if (!locks || !choose_locks(context, masks, tree, locks, &lock_count) ||
        !list_key_rooms(context, analysis, locks, (uint32_t)lock_count, &candidates) ||
        !wr_sort_doors(level, scratch)) {
        return false;
    }
    uint32_t lock_number = 0;
    for (uint32_t i = 0; i < lock_count; i++) {
        wr_edge edge = wr_get_doorway_edge(level, tree->subtrees[locks[i].index].doorway);
        wr_cell key_cell;
        if (find_key_cell(context, masks, analysis, candidates, i + 1, edge.cell, &key_cell)) {
            wr_door *door = wr_find_door(level, edge);
            door->kind = WR_DOOR_LOCKED;
            door->lock = ++lock_number;
            if (!wr_add_feature(
                    context, masks,
                    (wr_feature){.cell = key_cell, .kind = WR_KEY, .lock = lock_number})) {
                return false;
            }
        }
    }
    return true;
}
