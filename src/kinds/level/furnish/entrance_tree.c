#include "kinds/level/furnish/entrance_tree.h"

#include "kinds/level/furnish/doorways.h"
#include "kinds/level/furnish/hidden.h"
#include "kinds/level/graph.h"

static constexpr int64_t COST_PER_CELL = 8;

/* Computes the tree's wall components and each doorway's `is_cut_edge`. Returns for each cell, in
 * scratch memory, a bit for each direction in which a cut edge enters it, or NULL if allocation
 * fails. */
[[nodiscard]] static const uint8_t *find_cut_edges(const wr_level_context *context,
                                                   wr_level_analysis *analysis) {
    const wr_level *level = context->level;
    wr_grid_components *walls = &analysis->tree->wall_components;
    uint8_t *cut_edges =
        WR_NEW_ZEROED(wr_get_pass_scratch(context), uint8_t, wr_get_level_area(level));
    if (!cut_edges ||
        (!wr_is_single_line(level) && !wr_find_wall_components(level, context->arena, walls))) {
        return NULL;
    }
    for (size_t i = 0; i < analysis->doorways.count; i++) {
        wr_doorway *doorway = &analysis->doorways.items[i];
        wr_edge edge = wr_get_doorway_edge(level, doorway);
        doorway->is_cut_edge =
            doorway->is_narrow & (wr_find_component(walls, edge.cell) ==
                                  wr_find_component(walls, wr_get_edge_end_corner(edge)));
        wr_cell outside = wr_step_cell(doorway->inside, doorway->direction, 1);
        cut_edges[wr_get_cell_index(level, outside)] |=
            (uint8_t)(doorway->is_cut_edge << doorway->direction);
        cut_edges[wr_get_cell_index(level, doorway->inside)] |=
            (uint8_t)(doorway->is_cut_edge << wr_rotate_clockwise(doorway->direction, 2));
    }
    return cut_edges;
}

/* Computes the tree's `entry_cells`. The search first reaches a room at `entrance` or at a doorway.
 */
[[nodiscard]] static bool find_entry_cells(const wr_level_context *context,
                                           const wr_level_analysis *analysis, wr_cell entrance) {
    const wr_level *level = context->level;
    const wr_bfs_visit *visits = analysis->tree->bfs.visits;
    uint32_t *entry_cells = WR_NEW(context->arena, uint32_t, level->rooms.count);
    uint32_t *distances = WR_NEW(wr_get_pass_scratch(context), uint32_t, level->rooms.count);
    if (!entry_cells || !distances) {
        return false;
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_shape *shape = &level->rooms.items[i].shape;
        entry_cells[i] = wr_get_cell_index(level, entrance);
        distances[i] = wr_shape_has_cell(shape, entrance.x, entrance.y) ? 0 : WR_UNREACHED;
    }
    for (size_t i = 0; i < analysis->doorways.count; i++) {
        uint32_t room = analysis->doorways.items[i].room;
        uint32_t cell = wr_get_cell_index(level, analysis->doorways.items[i].inside);
        bool is_nearer = visits[cell].distance < distances[room];
        entry_cells[room] += (cell - entry_cells[room]) * is_nearer;
        distances[room] = WR_MIN(distances[room], visits[cell].distance);
    }
    analysis->tree->entry_cells = entry_cells;
    return true;
}

void wr_flag_path_to_root(const wr_entrance_tree *tree, uint32_t branch, wr_subtree_flag flag) {
    WR_ASSERT(branch < tree->bfs.branches.count);
    for (; !(tree->subtrees[branch].flags & flag);
         branch = tree->bfs.branches.items[branch].parent) {
        tree->subtrees[branch].flags |= flag;
    }
}

/* Sets the `doorway` and `entry_cell` of each subtree whose cut edge leads into a visible room. */
static void assign_subtree_doorways(const wr_level *level, const wr_level_analysis *analysis) {
    const wr_entrance_tree *tree = analysis->tree;
    wr_subtree *subtrees = tree->subtrees;
    for (size_t i = 0; i < analysis->doorways.count; i++) {
        const wr_doorway *doorway = &analysis->doorways.items[i];
        wr_cell outside = wr_step_cell(doorway->inside, doorway->direction, 1);
        uint32_t branch = wr_get_cell_visit(tree, level, doorway->inside).branch;
        bool leads_into_room = branch > wr_get_cell_visit(tree, level, outside).branch;
        uint32_t entry_cell = wr_get_cell_index(level, doorway->inside);
        bool is_visible = !wr_is_cell_hidden(analysis, entry_cell);
        /* All other doorways are written to the root, which avoids an unpredictable branch. */
        wr_subtree *subtree =
            &subtrees[(doorway->is_cut_edge & leads_into_room & is_visible) ? branch : 0];
        subtree->doorway = doorway;
        subtree->entry_cell = entry_cell;
    }
    subtrees[0].doorway = NULL;
}

/* Computes the tree's `subtrees`: their totals, their doorways and WR_SUBTREE_HAS_OPENING. */
[[nodiscard]] static bool compute_subtrees(const wr_level_context *context,
                                           const wr_level_analysis *analysis) {
    const wr_level *level = context->level;
    wr_entrance_tree *tree = analysis->tree;
    const wr_bfs_branch *branches = tree->bfs.branches.items;
    wr_subtree *subtrees = WR_NEW_ZEROED(context->arena, wr_subtree, tree->bfs.branches.count);
    if (!subtrees) {
        return false;
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        subtrees[wr_get_room_visit(tree, i).branch].room_count++;
    }
    for (size_t i = tree->bfs.branches.count; i-- > 1;) {
        WR_ASSERT(branches[i].parent < i);
        subtrees[i].cell_count += branches[i].cell_count;
        subtrees[branches[i].parent].cell_count += subtrees[i].cell_count;
        subtrees[branches[i].parent].room_count += subtrees[i].room_count;
    }
    tree->subtrees = subtrees;
    assign_subtree_doorways(level, analysis);
    for (size_t i = 0; i < context->opening_count; i++) {
        wr_flag_path_to_root(tree,
                             wr_get_cell_visit(tree, level, wr_get_opening_cell(context, i)).branch,
                             WR_SUBTREE_HAS_OPENING);
    }
    return true;
}

/* Stores in `*entrance` the cell where the search starts. Reports an error if there is no floor. */
[[nodiscard]] static bool find_search_start(const wr_level_context *context, wr_cell *entrance) {
    return wr_find_placed_entrance(context, entrance) ||
           wr_find_entrance(context->level, entrance) ||
           wr_fail_in_file(
               context->layout->error, context->sketch ? context->sketch->source.name : "", 0,
               "there is no space for a room, which needs 2x2 tiles with a wall around them");
}

bool wr_ensure_entrance_tree(const wr_level_context *context, wr_level_analysis *analysis) {
    if (analysis->tree) {
        return true;
    }
    wr_cell entrance;
    analysis->tree = WR_NEW_ZEROED(context->arena, wr_entrance_tree, 1);
    if (!analysis->tree || !find_search_start(context, &entrance) ||
        !wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !wr_ensure_doorways(context, analysis) || !wr_ensure_hidden_cells(context, analysis)) {
        return false;
    }
    analysis->tree->entrance = entrance;
    const uint8_t *cut_edges = find_cut_edges(context, analysis);
    return cut_edges &&
           wr_run_bfs(context->level, analysis->exits, cut_edges, entrance, context->arena,
                      &analysis->tree->bfs) &&
           find_entry_cells(context, analysis, entrance) && compute_subtrees(context, analysis);
}
