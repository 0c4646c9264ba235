/* Breadth-first search along the passages of a lattice. */
#ifndef WR_KINDS_LATTICE_SEARCH_H
#define WR_KINDS_LATTICE_SEARCH_H

#include "kinds/lattice/lattice.h"

constexpr uint32_t WR_UNREACHED = UINT32_MAX;

/* The state of any number of searches. */
typedef struct wr_lattice_search {
    const wr_lattice *lattice;
    uint32_t *distances; /* By cell, from the start of the last search that reached it. */
    uint32_t *order;     /* The cells that the last search reached, nearest first. */
    uint32_t reached_count;
} wr_lattice_search;

/* A sequence of cells, each connected to the next by a passage. */
typedef struct wr_cell_path {
    uint32_t *cells;
    uint32_t count;
} wr_cell_path;

/* Prepares `*search`, with every distance WR_UNREACHED. Returns false if allocation fails. */
[[nodiscard]] bool wr_init_search(wr_lattice_search *search, const wr_lattice *lattice,
                                  wr_arena *arena);

/* Sets the distance of every cell that is connected to `start`. They must all be unreached. */
void wr_search_from(wr_lattice_search *search, uint32_t start);

/* Makes the cells of the last search unreached again. */
void wr_undo_search(wr_lattice_search *search);

/* Stores in `*path` a shortest path from `cell`, which must be reached, to the start of its search.
 * Returns false if allocation in `arena` fails. */
[[nodiscard]] bool wr_trace_search_path(const wr_lattice_search *search, uint32_t cell,
                                        wr_arena *arena, wr_cell_path *path);

#endif
