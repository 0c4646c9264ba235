/* A maze on a lattice. Each connected group of cells is a part: a maze with its own two ends. */
#ifndef WR_KINDS_LATTICE_MAZE_H
#define WR_KINDS_LATTICE_MAZE_H

#include "kinds/lattice/search.h"
#include "layout/layout.h"

/* An entrance or exit: consecutive outer sides of `cell`. Its `side_count` is 0 in a part that has
 * no room for one. */
typedef struct wr_maze_end {
    uint32_t cell;
    uint32_t first_side, side_count;
} wr_maze_end;

typedef struct wr_maze_part {
    wr_maze_end entrance, exit;
} wr_maze_part;

typedef struct wr_lattice_maze {
    wr_lattice lattice;
    wr_maze_part *parts; /* The largest first. */
    size_t part_count;
    bool shows_solution;
} wr_lattice_maze;

/* Returns whether `end` is a gap in the outer wall. */
static inline bool wr_is_end_open(const wr_lattice *lattice, wr_maze_end end) {
    return end.side_count > 0 && lattice->sides[end.first_side].is_open;
}

/* Makes `end` a gap in the outer wall. */
static inline void wr_open_end(wr_lattice *lattice, wr_maze_end end) {
    for (uint32_t i = 0; i < end.side_count; i++) {
        lattice->sides[end.first_side + i].is_open = true;
    }
}

/* Generates `*maze`, in the map's arena, for the element of `node`, and sets the map's bounds.
 * Returns false after an error. */
[[nodiscard]] bool wr_generate_lattice_maze(wr_layout *layout, const wr_layout_node *node,
                                            wr_lattice_maze *maze);

/* Finds the parts of `maze` and chooses their ends, at the top and bottom, or at the left and right
 * of a wide part if the maze `has_outline`. Returns false if allocation fails. */
[[nodiscard]] bool wr_choose_maze_ends(wr_lattice_maze *maze, bool has_outline, wr_arena *arena,
                                       wr_arena *scratch);

/* Returns, for each part of `maze`, a shortest path from its entrance to its exit. Returns NULL if
 * allocation in `arena` fails. */
[[nodiscard]] wr_cell_path *wr_solve_lattice_maze(const wr_lattice_maze *maze, wr_arena *arena);

#endif
