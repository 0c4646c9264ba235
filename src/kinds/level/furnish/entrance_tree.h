/* The breadth-first search from a connected level's entrance. The doorways that are cut edges
 * divide the floor into branches, which form a tree rooted at the entrance's branch, index 0. */
#ifndef WR_KINDS_LEVEL_FURNISH_ENTRANCE_TREE_H
#define WR_KINDS_LEVEL_FURNISH_ENTRANCE_TREE_H

#include "kinds/level/furnish/analysis.h"
#include "kinds/level/grid/bfs.h"
#include "kinds/level/grid/components.h"

typedef enum wr_subtree_flag : uint8_t {
    WR_SUBTREE_HAS_STAIRS = 1 << 0,
    WR_SUBTREE_HAS_OPENING = 1 << 1, /* In the level's border. */
    WR_SUBTREE_HAS_SECRET = 1 << 2,  /* A secret room. */
    WR_SUBTREE_HIDDEN = 1 << 3,      /* It is behind a generated secret door. */
    /* It has some but not all of the stairs to one level, which is another route into it. */
    WR_SUBTREE_SEPARATES_STAIRS = 1 << 4,
    WR_SUBTREE_HAS_FIXED_FLOOR = 1 << 5 /* Floor that a reroll must not change. */
} wr_subtree_flag;

/* A branch together with its descendants. */
typedef struct wr_subtree {
    uint32_t cell_count, room_count;
    uint8_t flags; /* Of wr_subtree_flag. */
    /* Its cut edge if that leads into a room and is not hidden, and otherwise NULL. */
    const wr_doorway *doorway;
    /* The index of the cell inside `doorway`. Seeds derive from it and not from the branch's index,
     * so that a reroll elsewhere does not change them. */
    uint32_t entry_cell;
} wr_subtree;

typedef struct wr_entrance_tree {
    wr_bfs bfs;
    uint32_t *entry_cells; /* For each room: the index of its cell nearest the entrance. */
    wr_cell entrance;      /* Where the search starts. */
    wr_grid_components wall_components; /* Empty if the level is a single line. */
    wr_subtree *subtrees;               /* By branch. */
} wr_entrance_tree;

/* Computes every member of `analysis` unless its `tree` exists. Returns false after reporting an
 * error, such as a level without floor. */
[[nodiscard]] bool wr_ensure_entrance_tree(const wr_level_context *context,
                                           wr_level_analysis *analysis);

/* Sets `flag` on the subtree of `branch` and on all of its ancestors. */
void wr_flag_path_to_root(const wr_entrance_tree *tree, uint32_t branch, wr_subtree_flag flag);

/* Returns the distance and branch of `cell`. */
static inline wr_bfs_visit wr_get_cell_visit(const wr_entrance_tree *tree, const wr_level *level,
                                             wr_cell cell) {
    return tree->bfs.visits[wr_get_cell_index(level, cell)];
}

/* Returns the distance and branch of the entry cell of the room with index `room`. */
static inline wr_bfs_visit wr_get_room_visit(const wr_entrance_tree *tree, size_t room) {
    return tree->bfs.visits[tree->entry_cells[room]];
}

#endif
