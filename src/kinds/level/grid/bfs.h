/* Breadth-first search over a whole level, which gives each cell its distance from a start cell. */
#ifndef WR_KINDS_LEVEL_GRID_BFS_H
#define WR_KINDS_LEVEL_GRID_BFS_H

#include "kinds/level/grid/exits.h"

constexpr uint32_t WR_UNREACHED = UINT32_MAX;

/* The result of the search for one cell. */
typedef struct wr_bfs_visit {
    uint32_t distance; /* In steps, or WR_UNREACHED. */
    uint32_t branch;   /* Index into `branches`. */
} wr_bfs_visit;

/* The part of the search tree from one branch entry down to, but excluding, the next entries.
 * Branch 0 contains the start cell, and every other branch has a higher index than its parent. */
typedef struct wr_bfs_branch {
    uint32_t parent;
    uint32_t cell_count;
} wr_bfs_branch;

typedef struct wr_bfs {
    wr_bfs_visit *visits; /* By cell index. */
    WR_ARRAY(wr_bfs_branch) branches;
} wr_bfs;

/* Searches `level` from the floor cell `start`, and stores the result, allocated in `arena`, in
 * `*bfs`. `exit_masks` comes from wr_compute_exit_masks. `branch_entries` is NULL, or has a byte
 * per cell whose bit d is set if entering that cell in direction d begins a new branch. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_run_bfs(const wr_level *level, const uint8_t *exit_masks,
                              const uint8_t *branch_entries, wr_cell start, wr_arena *arena,
                              wr_bfs *bfs);

#endif
