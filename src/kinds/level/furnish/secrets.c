#include "kinds/level/furnish/secrets.h"

#include "base/block_shuffle.h"
#include "kinds/level/contents.h"
#include "kinds/level/furnish/doors.h"
#include "kinds/level/furnish/doorways.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "kinds/level/furnish/secret_passages.h"
#include "kinds/level/grid/counts.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/routing/wide_passages.h"

static constexpr uint32_t MAX_HIDDEN_ROOM_COUNT = 2;
static constexpr int64_t COST_PER_WORD = 128; /* Of the search for junctions. */

/* Which passages one search for secret loops accepts. */
typedef struct loop_criteria {
    bool allows_bends; /* See wr_find_shortcut_passage. */
    /* A passage may hide only an equal share, with the other remaining loops, of the floor left. */
    bool shares_floor;
} loop_criteria;

typedef WR_ARRAY(wr_passage_end) passage_start_list;

/* The state of the pass. */
typedef struct secret_pass {
    const wr_level_context *context;
    const wr_level_analysis *analysis;
    wr_entrance_tree *tree;
    wr_passage_finder finder;
    int64_t cells_left; /* The floor that `secret-floor` still allows to be hidden. */
    int64_t loops_left; /* The number of loops that still need a secret door. */
} secret_pass;

static wr_passage_end get_passage_start(const wr_doorway *doorway) {
    return (wr_passage_end){doorway->inside, doorway->direction};
}

/* Returns whether the narrow `edge` is on a loop that no secret door has broken yet. */
static bool is_on_loop(const secret_pass *pass, wr_edge edge) {
    wr_grid_components *walls = &pass->tree->wall_components;
    return wr_find_component(walls, edge.cell) !=
           wr_find_component(walls, wr_get_edge_end_corner(edge));
}

/* Treats `edge` as wall from now on, merging the wall components at its ends. Returns whether they
 * were separate, which means that `edge` was on a loop. */
static bool break_loop(secret_pass *pass, wr_edge edge) {
    return wr_unite_components(&pass->tree->wall_components, edge.cell,
                               wr_get_edge_end_corner(edge));
}

/* Returns whether `edge` is that of a door of `passage`. */
static bool has_door_on(const wr_level *level, const wr_secret_passage *passage, wr_edge edge) {
    bool is_found = false;
    for (int i = 0; i < passage->door_count; i++) {
        wr_edge door = wr_get_passage_door_edge(level, passage->doors[i]);
        is_found |= wr_are_cells_equal(door.cell, edge.cell) && door.side == edge.side;
    }
    return is_found;
}

/* Returns whether the narrow edge `b` is on a loop even after that of `a` is broken. */
static bool is_on_other_loop(const secret_pass *pass, wr_edge a, wr_edge b) {
    wr_grid_components *walls = &pass->tree->wall_components;
    uint32_t merged = wr_find_component(walls, a.cell);
    uint32_t root = wr_find_component(walls, wr_get_edge_end_corner(a));
    uint32_t first = wr_find_component(walls, b.cell);
    uint32_t second = wr_find_component(walls, wr_get_edge_end_corner(b));
    return (first == merged ? root : first) != (second == merged ? root : second);
}

/* Stores in `*twin` the twin of the shortcut `passage`, with no doors if it has none or is its own.
 * Returns false if the twin cannot be hidden with it. The visible one would reveal the other. */
[[nodiscard]] static bool find_twin_shortcut(const secret_pass *pass,
                                             const wr_secret_passage *passage,
                                             loop_criteria criteria, wr_secret_passage *twin) {
    const wr_level *level = pass->context->level;
    wr_passage_end start = wr_reflect_passage_end(&pass->finder, passage->doors[0]);
    wr_edge edge = wr_get_passage_door_edge(level, start);
    return has_door_on(level, passage, edge) || !wr_can_step(level, start.cell, start.direction) ||
           (wr_find_shortcut_passage(&pass->finder, start, criteria.allows_bends, twin) &&
            is_on_other_loop(pass, wr_get_passage_door_edge(level, passage->doors[0]), edge) &&
            !wr_are_passages_too_close(&pass->finder, passage, twin));
}

/* Hides the shortcut `passage` at the `cost` in floor. Returns false if allocation fails. */
[[nodiscard]] static bool hide_loop(secret_pass *pass, const wr_secret_passage *passage,
                                    int64_t cost) {
    break_loop(pass, wr_get_passage_door_edge(pass->context->level, passage->doors[0]));
    pass->cells_left -= cost;
    pass->loops_left--;
    return wr_close_passage(&pass->finder, passage);
}

/* Hides the passage that begins at `start` if it is on a loop, leaves no trace, meets `criteria`
 * and fits in `pass->cells_left`. Returns false if allocation fails. */
[[nodiscard]] static bool try_hide_loop(secret_pass *pass, wr_passage_end start,
                                        loop_criteria criteria) {
    wr_edge edge = wr_get_passage_door_edge(pass->context->level, start);
    wr_secret_passage passage;
    if (!is_on_loop(pass, edge) ||
        !wr_find_shortcut_passage(&pass->finder, start, criteria.allows_bends, &passage)) {
        return true;
    }
    wr_secret_passage twin;
    twin.door_count = 0;
    if (pass->finder.masks->mirrors && !find_twin_shortcut(pass, &passage, criteria, &twin)) {
        return true;
    }
    /* A door that hides only its own tile is not charged. */
    int64_t cost = passage.door_count > 1 ? passage.length : 0;
    int64_t share_count =
        WR_MAX(criteria.shares_floor ? pass->loops_left : 1, 1 + (twin.door_count > 0));
    return cost * share_count > pass->cells_left ||
           (hide_loop(pass, &passage, cost) &&
            (twin.door_count == 0 || hide_loop(pass, &twin, cost)));
}

/* Calls try_hide_loop for each of `starts` until no loop is left, in an order that `seed` selects.
 */
[[nodiscard]] static bool hide_loops_at(secret_pass *pass, passage_start_list starts, wr_seed seed,
                                        loop_criteria criteria) {
    wr_block_shuffle shuffle;
    wr_start_block_shuffle(&shuffle, starts.count, seed);
    bool ok = true;
    for (size_t i, end; ok && pass->loops_left > 0 && wr_take_block(&shuffle, &i, &end);) {
        for (; ok && i < end && pass->loops_left > 0; i++) {
            ok = try_hide_loop(pass, starts.items[i], criteria);
        }
    }
    return ok;
}

/* Stores in `*starts` the doorways that are on loops. Returns false if allocation fails. */
[[nodiscard]] static bool list_loop_doorways(const secret_pass *pass, passage_start_list *starts) {
    size_t doorway_count = pass->analysis->doorways.count;
    if (!WR_RESERVE(wr_get_pass_scratch(pass->context), starts, doorway_count)) {
        return false;
    }
    for (size_t i = 0; i < doorway_count; i++) {
        const wr_doorway *doorway = &pass->analysis->doorways.items[i];
        starts->items[starts->count] = get_passage_start(doorway);
        starts->count += doorway->is_narrow & !doorway->is_cut_edge;
    }
    return true;
}

/* Returns the exits in the mask `exits` that are between walls, or 0 if the cell has fewer than
 * three exits. */
static unsigned get_narrow_junction_exits(unsigned exits) {
    unsigned narrow_exits = 0;
    for (wr_direction direction = 0; direction < 4; direction++) {
        narrow_exits |= (unsigned)wr_is_between_walls(exits, direction) << direction;
    }
    return wr_count_bits(exits & WR_EXIT_BITS) > 2 ? exits & narrow_exits : 0;
}

/* Returns the exits in the mask `exits` whose closing leaves the cell on a straight wall: the stem
 * of a T, or any exit of an open area. */
static unsigned get_stem_exits(unsigned exits) {
    unsigned missing = ~exits & WR_EXIT_BITS;
    return exits > WR_EXIT_BITS ? WR_EXIT_BITS : (missing << 2 | missing >> 2) & WR_EXIT_BITS;
}

/* Appends to `*starts` each of the `exits` of `cell` that does not lead into a room. `starts` must
 * have capacity for four more. The test is unpredictable, so the loop is branchless. */
static inline void append_junction_exits(const secret_pass *pass, wr_cell cell, unsigned exits,
                                         passage_start_list *starts) {
    for (wr_direction direction = 0; direction < 4; direction++) {
        starts->items[starts->count] = (wr_passage_end){cell, direction};
        starts->count += exits >> direction & !wr_is_cell_set(&pass->finder.room_cells,
                                                              wr_step_cell(cell, direction, 1));
    }
}

/* Appends to `*starts` the exits that `listed_exits` gives for the exit mask of each cell outside
 * rooms, in the word with `index` of the level's bitmaps. Returns false if allocation fails. */
[[nodiscard]] static bool list_junctions(const secret_pass *pass, const uint8_t *listed_exits,
                                         size_t index, passage_start_list *starts) {
    const wr_level *level = pass->context->level;
    const wr_bitmap *room_cells = &pass->finder.room_cells;
    size_t word = index % room_cells->stride;
    wr_cell first = {(int32_t)word * 64, (int32_t)(index / room_cells->stride)};
    const uint8_t *exits = pass->analysis->exits + (size_t)first.y * (size_t)level->width;
    uint64_t junctions = 0;
    uint64_t cells = wr_get_floor_word(level, first.y, word) & ~room_cells->words[index];
    for (; cells; cells &= cells - 1) {
        int bit = wr_find_lowest_bit(cells);
        junctions |= (uint64_t)(listed_exits[exits[first.x + bit]] != 0) << bit;
    }
    constexpr size_t MAX_EXITS_PER_WORD = 256;
    bool ok =
        WR_RESERVE(wr_get_pass_scratch(pass->context), starts, starts->count + MAX_EXITS_PER_WORD);
    for (; ok && junctions; junctions &= junctions - 1) {
        wr_cell cell = {first.x + wr_find_lowest_bit(junctions), first.y};
        wr_prefetch_components(&pass->tree->wall_components, cell);
        append_junction_exits(pass, cell, listed_exits[exits[cell.x]], starts);
    }
    return ok;
}

/* Removes the starts that are not on loops. Without a branch, the cache misses overlap. */
static void filter_loop_starts(const secret_pass *pass, passage_start_list *starts) {
    size_t count = 0;
    for (size_t i = 0; i < starts->count; i++) {
        wr_passage_end start = starts->items[count] = starts->items[i];
        count += is_on_loop(pass, wr_get_passage_door_edge(pass->context->level, start));
    }
    starts->count = count;
}

/* Calls hide_loops_at for the narrow exits of junctions and open areas: those that get_stem_exits
 * returns, or the others if `criteria` allows bends. Exits at rooms are doorways, and are left out.
 * Only as much of the level is scanned as the loops need. Returns false if allocation fails or the
 * budget is exhausted. */
[[nodiscard]] static bool hide_loops_at_junctions(secret_pass *pass, wr_seed seed,
                                                  loop_criteria criteria) {
    uint8_t listed_exits[UINT8_MAX + 1];
    for (unsigned exits = 0; exits <= UINT8_MAX; exits++) {
        unsigned stems = get_stem_exits(exits);
        listed_exits[exits] =
            (uint8_t)(get_narrow_junction_exits(exits) & (criteria.allows_bends ? ~stems : stems));
    }
    const wr_bitmap *room_cells = &pass->finder.room_cells;
    wr_block_shuffle shuffle;
    wr_start_block_shuffle(&shuffle, room_cells->stride * (size_t)room_cells->height, seed);
    passage_start_list starts = {};
    bool ok = true;
    for (size_t i, end; ok && pass->loops_left > 0 && wr_take_block(&shuffle, &i, &end);) {
        ok = wr_consume_level_budget(pass->context, COST_PER_WORD * (int64_t)(end - i));
        for (starts.count = 0; ok && i < end; i++) {
            ok = list_junctions(pass, listed_exits, i, &starts);
        }
        filter_loop_starts(pass, &starts);
        ok = ok && hide_loops_at(pass, starts, wr_derive_seed(seed, end), criteria);
    }
    return ok;
}

/* Breaks up to `pass->loops_left` loops. The least conspicuous passages are tried first, and long
 * ones last, so that a few of them do not use up `secret-floor`. */
[[nodiscard]] static bool hide_loops(secret_pass *pass) {
    static const loop_criteria searches[] = {{.shares_floor = true},
                                             {.allows_bends = true, .shares_floor = true},
                                             {},
                                             {.allows_bends = true}};
    wr_seed seed = WR_DERIVE_NAMED_SEED(pass->context->element->seed, "loops hidden");
    passage_start_list doorways = {};
    bool ok = list_loop_doorways(pass, &doorways);
    for (size_t i = 0; ok && i < WR_COUNT_OF(searches) && pass->loops_left > 0; i++) {
        ok = hide_loops_at(pass, doorways, seed, searches[i]);
        if (i == 0 && pass->loops_left > 0) {
            wr_exclude_all_room_cells(&pass->finder);
        }
        ok = ok && (pass->loops_left <= 0 || hide_loops_at_junctions(pass, seed, searches[i]));
    }
    return ok;
}

/* Returns whether the subtree of `branch` has no flags and is small enough to hide, together with a
 * passage of `passage_length` cells. */
static bool can_hide_subtree(const secret_pass *pass, uint32_t branch, int32_t passage_length) {
    wr_subtree subtree = pass->tree->subtrees[branch];
    return (subtree.room_count <= MAX_HIDDEN_ROOM_COUNT) & (subtree.flags == 0) &
           (subtree.cell_count + (int64_t)passage_length <= pass->cells_left);
}

/* Hides the subtree of `branch` behind `passage`. Returns false if allocation fails. */
[[nodiscard]] static bool hide_subtree(secret_pass *pass, uint32_t branch,
                                       const wr_secret_passage *passage) {
    wr_subtree *subtree = &pass->tree->subtrees[branch];
    pass->cells_left -= subtree->cell_count + (int64_t)passage->length;
    subtree->flags |= WR_SUBTREE_HIDDEN;
    /* Smaller subtrees come first, so this keeps one secret room from lying behind another. */
    wr_flag_path_to_root(pass->tree, branch, WR_SUBTREE_HAS_SECRET);
    return wr_close_passage(&pass->finder, passage);
}

/* Hides the subtree of `branch` behind `passage`, and its twin if it has one, unless either cannot
 * be hidden. Stores in `*is_hidden` which was the case. Returns false if allocation fails. */
[[nodiscard]] static bool hide_subtree_pair(secret_pass *pass, uint32_t branch,
                                            const wr_secret_passage *passage, bool *is_hidden) {
    const wr_level *level = pass->context->level;
    const wr_subtree *subtree = &pass->tree->subtrees[branch];
    wr_passage_end start =
        wr_reflect_passage_end(&pass->finder, get_passage_start(subtree->doorway));
    uint32_t twin_branch = wr_level_is_floor(level, start.cell.x, start.cell.y)
                               ? wr_get_cell_visit(pass->tree, level, start.cell).branch
                               : branch;
    if (twin_branch == branch) {
        *is_hidden = true;
        return hide_subtree(pass, branch, passage);
    }
    const wr_doorway *doorway = pass->tree->subtrees[twin_branch].doorway;
    wr_secret_passage twin;
    *is_hidden = doorway && wr_are_cells_equal(doorway->inside, start.cell) &&
                 doorway->direction == start.direction &&
                 wr_find_access_passage(&pass->finder, start, &twin) &&
                 !wr_are_passages_too_close(&pass->finder, passage, &twin) &&
                 can_hide_subtree(pass, twin_branch,
                                  (int32_t)subtree->cell_count + passage->length + twin.length);
    return !*is_hidden ||
           (hide_subtree(pass, branch, passage) && hide_subtree(pass, twin_branch, &twin));
}

/* Hides each eligible subtree with the probability `secret-doors`, smallest first. If a selected
 * one cannot be hidden without a trace, the next that can substitutes for it. */
[[nodiscard]] static bool hide_rooms(secret_pass *pass) {
    const wr_level_context *context = pass->context;
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element->seed, "rooms hidden");
    double probability = wr_get_number(context->element, WR_P_SECRET_DOORS);
    wr_sort_entry *candidates =
        WR_NEW(wr_get_pass_scratch(context), wr_sort_entry, pass->tree->bfs.branches.count);
    if (!candidates) {
        return false;
    }
    size_t candidate_count = 0;
    for (uint32_t branch = 1; branch < pass->tree->bfs.branches.count; branch++) {
        const wr_subtree *subtree = &pass->tree->subtrees[branch];
        candidates[candidate_count] = (wr_sort_entry){subtree->cell_count, branch};
        candidate_count += can_hide_subtree(pass, branch, 0) & (subtree->doorway != NULL);
    }
    bool ok = wr_sort_entries(candidates, candidate_count, wr_get_pass_scratch(context));
    size_t pending_count = 0;
    for (size_t i = 0; ok && i < candidate_count; i++) {
        uint32_t branch = candidates[i].index;
        const wr_subtree *subtree = &pass->tree->subtrees[branch];
        if (!can_hide_subtree(pass, branch, 0)) {
            continue;
        }
        pending_count += wr_random_bool(wr_derive_seed(seed, subtree->entry_cell), probability);
        wr_secret_passage passage;
        if (pending_count > 0 &&
            wr_find_access_passage(&pass->finder, get_passage_start(subtree->doorway), &passage) &&
            can_hide_subtree(pass, branch, passage.length)) {
            bool is_hidden = false;
            ok = hide_subtree_pair(pass, branch, &passage, &is_hidden);
            pending_count -= is_hidden;
        }
    }
    return ok;
}

/* Hides the corridors that lead only to authored secret doors, and counts those doors that are on
 * loops towards `pass->loops_left`. Returns false if allocation fails. */
[[nodiscard]] static bool process_authored_doors(secret_pass *pass) {
    const wr_level *level = pass->context->level;
    size_t authored_count = level->doors.count;
    bool ok = true;
    for (size_t i = 0; ok && i < authored_count; i++) {
        wr_door door = level->doors.items[i];
        if (door.kind == WR_DOOR_SECRET) {
            pass->loops_left -= break_loop(pass, (wr_edge){door.cell, door.side});
            ok = wr_hide_authored_door_approaches(&pass->finder, door, &pass->cells_left);
        }
    }
    pass->cells_left = WR_MAX(pass->cells_left, 0);
    return ok;
}

/* Treats the narrow gaps of a level with wide corridors as wall, so that none becomes the only
 * visible route. */
static void close_narrow_gaps(const wr_wide_passages *passages, wr_entrance_tree *tree) {
    for (size_t i = 0; passages && i < passages->narrow_gaps.count; i++) {
        const wr_cell *corners = passages->narrow_gaps.items[i].corners;
        wr_unite_components(&tree->wall_components, corners[0], corners[1]);
    }
}

/* Sets WR_SUBTREE_HAS_STAIRS on every subtree that contains stairs. */
static void flag_stairs(const wr_level *level, const wr_entrance_tree *tree) {
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        if (feature.kind == WR_STAIRS_UP || feature.kind == WR_STAIRS_DOWN) {
            wr_flag_path_to_root(tree, wr_get_cell_visit(tree, level, feature.cell).branch,
                                 WR_SUBTREE_HAS_STAIRS);
        }
    }
}

/* In the text of a thin level a cell is up to four tiles, and the limit must hold whether cells or
 * tiles are counted. */
int64_t wr_get_max_hidden_cell_count(const wr_level_context *context) {
    double fraction = wr_get_number(context->element, WR_P_SECRET_FLOOR);
    if (context->level->is_thick) {
        return (int64_t)(fraction * (double)wr_bitmap_count_bits(&context->level->floor));
    }
    wr_level_counts counts = wr_count_level_elements(context->level);
    int64_t tile_count = counts.cell_count + counts.edge_count + counts.corner_count;
    return (int64_t)(fraction * (double)(tile_count >> 2));
}

/* Returns how many of the level's `loop_count` loops should have a secret door. If `loop_count` is
 * 0, counts them first. */
static int64_t get_secret_loop_count(const wr_level_context *context, int64_t loop_count) {
    const wr_element *element = context->element;
    wr_property property =
        wr_has_value(element, WR_P_SECRET_LOOPS) ? WR_P_SECRET_LOOPS : WR_P_SECRET_DOORS;
    loop_count = loop_count > 0 ? loop_count
                                : wr_compute_loop_count(wr_count_level_elements(context->level), 1);
    return (int64_t)round(wr_get_number(element, property) * (double)loop_count);
}

bool wr_place_secret_doors(const wr_level_context *context, wr_cell_masks *masks,
                           wr_level_analysis *analysis, const wr_room_elements *elements,
                           int64_t loop_count) {
    const wr_level *level = context->level;
    if (!wr_ensure_entrance_tree(context, analysis)) {
        return false;
    }
    flag_stairs(level, analysis->tree);
    close_narrow_gaps(masks->wide_passages, analysis->tree);
    secret_pass pass = {.context = context,
                        .analysis = analysis,
                        .tree = analysis->tree,
                        .cells_left = wr_get_max_hidden_cell_count(context) -
                                      (context->reroll ? context->reroll->hidden_cell_count : 0),
                        .loops_left = get_secret_loop_count(context, loop_count)};
    return wr_init_passage_finder(&pass.finder, context, masks, analysis,
                                  wr_are_doors_usual(context, elements)) &&
           process_authored_doors(&pass) && hide_loops(&pass) && hide_rooms(&pass);
}
