/* Mazes: levels with exactly one path between any two cells, unless loops are requested. */
#ifndef WR_KINDS_MAZE_MAZE_H
#define WR_KINDS_MAZE_MAZE_H

#include "kinds/level/level.h"
#include "kinds/maze/ops.h"
#include "layout/layout.h"

/* Implements `display: maze`. Inside a level it carves the region of `node`; otherwise the maze is
 * the whole map. Returns false after an error. */
[[nodiscard]] bool wr_lay_out_maze(wr_layout *layout, const wr_layout_node *node);

/* The `summarize` callback of wr_map_kind_ops. */
bool wr_summarize_maze(const wr_element *root, wr_map_summary *summary);

/* Returns whether the body of `maze` gives short walls for every seed: it has no splitter, or one
 * that divides down to corridors and tends to cut the longer side. */
bool wr_has_short_walls(const wr_element *maze);

/* Makes `level`, which lives in the map's arena, the map's only level, and gives the map and the
 * region of `node` its bounds. Returns false if allocation fails. */
[[nodiscard]] bool wr_set_only_level(wr_layout *layout, const wr_layout_node *node,
                                     wr_level *level);

/* The functions below return false after an error, and their caller rewinds `layout->scratch`. */

/* Initializes `*grid`, in `arena`, as a thin level whose floor is `cells` translated to (0, 0),
 * with a perfect maze in each connected component. The `algorithm`, `body` and `straightness`
 * of the element `maze` select the algorithm. */
[[nodiscard]] bool wr_make_maze(wr_layout *layout, const wr_element *maze, const wr_shape *cells,
                                wr_arena *arena, wr_level *grid);

/* Digs a maze in the floor of the thick `level`, with a maze cell on every second row and column of
 * `tiles`, which must not be empty. The maze is perfect unless `has_loops`, which adds the `loops`
 * of the element `maze`. */
[[nodiscard]] bool wr_dig_maze(wr_layout *layout, const wr_element *maze, const wr_shape *tiles,
                               bool has_loops, wr_level *level);

/* Adds loops to `level` until `*loop_count`, its current number, reaches the `loops` of the element
 * `maze` or no more fit. `solid` is as for wr_add_shortcuts. */
[[nodiscard]] bool wr_add_maze_loops(wr_layout *layout, const wr_element *maze, wr_level *level,
                                     const wr_bitmap *solid, int64_t *loop_count);

/* Divides `cells` recursively with the element `splitter`. Opens in `grid` the edges that connect
 * the pieces of each split, and sets every edge of every cut in `barred`, a thin level of the same
 * size. */
[[nodiscard]] bool wr_cut_maze(wr_layout *layout, const wr_element *splitter, const wr_shape *cells,
                               wr_level *grid, wr_level *barred);

/* The generator state of a maze that is a whole map. */
typedef struct wr_maze {
    wr_layout *layout;
    const wr_layout_node *node;
    wr_level *level; /* NULL until the maze is generated. */
    wr_bitmap solid; /* The rock that an outline fixes. */
    int64_t loop_count;
    wr_cell entrance, exit;          /* The ends of the solution. */
    bool needs_entrance, needs_exit; /* Whether an outline leaves that end to the generator. */
} wr_maze;

/* Makes `*maze->level` a thick level that fills the outline in the element's `from` property, and
 * chooses the entrance and exit. */
[[nodiscard]] bool wr_fill_outline(wr_maze *maze);

/* Marks each end that the outline does not show, with a gap in the border if one fits and otherwise
 * with stairs. */
[[nodiscard]] bool wr_open_outline(wr_maze *maze);

#endif
