/* The algorithms that open passages in a lattice. Each makes a spanning tree of every group of
 * linked cells. They return false after an error, and their caller rewinds `layout->scratch`. */
#ifndef WR_KINDS_LATTICE_CARVE_CARVE_H
#define WR_KINDS_LATTICE_CARVE_CARVE_H

#include "kinds/lattice/lattice.h"
#include "layout/layout.h"

/* The keywords of the `algorithm` property, in order. */
typedef enum wr_maze_algorithm : uint8_t {
    WR_ALGORITHM_KRUSKAL,
    WR_ALGORITHM_BACKTRACKER,
    WR_ALGORITHM_WILSON
} wr_maze_algorithm;

/* Returns the `algorithm` of the element `maze`, which is Kruskal's if it sets none. */
static inline wr_maze_algorithm wr_get_maze_algorithm(const wr_element *maze) {
    return wr_has_value(maze, WR_P_ALGORITHM)
               ? (wr_maze_algorithm)wr_get_keyword(maze, WR_P_ALGORITHM)
               : WR_ALGORITHM_KRUSKAL;
}

/* Stores in `*has_splitter` whether the element `maze` is made by recursive division, and if so its
 * body in `*splitter`. Fails if the body's display is neither a splitter nor `none`. */
[[nodiscard]] bool wr_find_maze_splitter(wr_layout *layout, const wr_element *maze,
                                         wr_element *splitter, bool *has_splitter);

/* Opens passages in `lattice`, which must have none, by the algorithm that `maze` selects. */
[[nodiscard]] bool wr_carve_lattice(wr_layout *layout, const wr_element *maze, wr_lattice *lattice);

/* Opens `loop_count` more links, each of which frees a section of wall that can be walked around.
 * Fails with an error at the `loops` of `maze` if fewer fit. */
[[nodiscard]] bool wr_add_lattice_loops(wr_layout *layout, const wr_element *maze,
                                        int64_t loop_count, wr_lattice *lattice);

/* The rest is for the files of this directory. */

/* The two cells of a link. */
typedef struct wr_link_cells {
    uint32_t first, second;
} wr_link_cells;

/* Returns the links of `lattice` in random order, and stores their number in `*count`. If `codes`
 * is not NULL it has one for each cell, and links whose codes have a longer common prefix come
 * first. Returns NULL if allocation fails. */
[[nodiscard]] wr_link_cells *wr_shuffle_links(const wr_lattice *lattice, const uint64_t *codes,
                                              wr_seed seed, wr_arena *arena, size_t *count);

/* Runs Kruskal's algorithm on the links in the order of wr_shuffle_links. */
[[nodiscard]] bool wr_carve_by_kruskal(wr_lattice *lattice, const uint64_t *codes, wr_seed seed,
                                       wr_arena *scratch);

/* Runs a randomized depth-first search. */
[[nodiscard]] bool wr_carve_by_backtracking(wr_lattice *lattice, wr_seed seed, wr_arena *scratch);

/* Runs Wilson's algorithm, which chooses uniformly among all spanning trees. */
[[nodiscard]] bool wr_carve_by_wilson(wr_layout *layout, const wr_element *maze, wr_seed seed,
                                      wr_lattice *lattice);

/* Divides the cells recursively with `splitter`, and stores in `codes`, by cell, its path in the
 * tree of pieces, from the highest bit down. */
[[nodiscard]] bool wr_divide_lattice(wr_layout *layout, const wr_element *splitter,
                                     const wr_lattice *lattice, uint64_t *codes);

#endif
