/* A maze as a graph: its cells, the passages between them, and its solution. It reads a maze on any
 * lattice, square ones included. Positions are in map units, with y downwards. */
#ifndef WARREN_MAZE_H
#define WARREN_MAZE_H

#include <warren/regions.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warren_maze_cell {
    warren_outline outline; /* One outer ring, then any holes. Arcs are flattened. */
    warren_point center;    /* A point well inside it. */
} warren_maze_cell;

/* An opening in the border between two cells. */
typedef struct warren_maze_passage {
    uint32_t from, to;     /* Indices of cells; `from` is the lower. */
    warren_point position; /* The middle of the opening. */
    double width;
} warren_maze_passage;

/* A shortest path through one part of the maze. */
typedef struct warren_maze_solution {
    const uint32_t *cells; /* Indices of cells, from the entrance to the exit. */
    size_t count;
} warren_maze_solution;

typedef struct warren_maze {
    /* "square", "hex", "triangle", "polar", or "leaves" for those of a splitter. */
    const char *lattice;
    const warren_maze_cell *cells;
    size_t cell_count;
    const warren_maze_passage *passages; /* In order of `from`. */
    size_t passage_count;
    /* One for each separate part, the largest first, whether or not the map shows them. */
    const warren_maze_solution *solutions;
    size_t solution_count;
} warren_maze;

/** Builds the graph of a maze, and solves it.
 *
 * @param map A maze on any lattice, or another map of one level, whose floor cells are the cells.
 * @param error WARREN_ERROR_USAGE for any other map; WARREN_ERROR_LIMIT for a level of more than
 *     2,097,152 cells, which <warren/level.h> reads in far less memory.
 * @return The graph, which may outlive the map and is freed with warren_maze_free, or NULL on
 *     failure. */
WARREN_NODISCARD WARREN_API warren_maze *warren_maze_create(const warren_map *map,
                                                            warren_error *error);

/** Frees `maze`, which may be NULL. */
WARREN_API void warren_maze_free(warren_maze *maze);

#ifdef __cplusplus
}
#endif

#endif
