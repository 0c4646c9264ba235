/* Computes the statistics of a maze on a lattice. Those that a square maze also has mean the same.
 */
#include "map/stats.h"
#include "kinds/lattice/ops.h"
#include "map/difficulty.h"

/* The wr_neighbor_function of a lattice: its directions are the sides of `cell`, and only those
 * that are passages lead to a neighbour. */
static uint32_t get_neighbor(const void *maze, uint32_t cell, uint32_t direction) {
    const wr_lattice *lattice = maze;
    uint32_t side = lattice->first_sides[cell] + direction;
    return side >= wr_get_end_side(lattice, cell) ? WR_NO_MORE_DIRECTIONS
           : wr_is_passage(lattice->sides[side])  ? lattice->sides[side].neighbor
                                                  : WR_CLOSED_DIRECTION;
}

typedef struct maze_totals {
    double dead_ends, junctions;
    double parts, longest_path, solution, difficulty;
} maze_totals;

/* Counts the cells with one opening and those with more than two. Returns false if allocation
 * fails. */
[[nodiscard]] static bool classify_cells(const wr_lattice_maze *maze, wr_arena *scratch,
                                         maze_totals *totals) {
    const wr_lattice *lattice = &maze->lattice;
    uint8_t *end_counts = WR_NEW_ZEROED(scratch, uint8_t, lattice->cell_count);
    for (size_t i = 0; end_counts && i < maze->part_count; i++) {
        wr_maze_part part = maze->parts[i];
        end_counts[part.entrance.cell] += wr_is_end_open(lattice, part.entrance);
        end_counts[part.exit.cell] += wr_is_end_open(lattice, part.exit);
    }
    for (uint32_t cell = 0; end_counts && cell < lattice->cell_count; cell++) {
        uint32_t count = end_counts[cell];
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            count += wr_is_passage(lattice->sides[i]);
        }
        totals->dead_ends += count == 1;
        totals->junctions += count > 2;
    }
    return end_counts != NULL;
}

/* Counts the connected groups of cells and measures the longest path. That takes two searches: in a
 * tree, the cell farthest from any cell is one end of it. Returns false if allocation fails. */
[[nodiscard]] static bool measure_parts(const wr_lattice *lattice, wr_arena *scratch,
                                        maze_totals *totals) {
    wr_lattice_search search;
    if (!wr_init_search(&search, lattice, scratch)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        if (search.distances[cell] == WR_UNREACHED) {
            wr_search_from(&search, cell);
            wr_undo_search(&search);
            wr_search_from(&search, search.order[search.reached_count - 1]);
            double length = search.distances[search.order[search.reached_count - 1]];
            totals->longest_path = WR_MAX(totals->longest_path, length);
            totals->parts++;
        }
    }
    return true;
}

bool wr_compute_lattice_stats(const wr_lattice_maze *maze, wr_arena *scratch, wr_metrics *metrics) {
    const wr_lattice *lattice = &maze->lattice;
    maze_totals totals = {};
    const wr_cell_path *paths = wr_solve_lattice_maze(maze, scratch);
    if (!paths || !classify_cells(maze, scratch, &totals) ||
        !measure_parts(lattice, scratch, &totals)) {
        return false;
    }
    for (size_t i = 0; i < maze->part_count; i++) {
        totals.solution += paths[i].count;
        totals.difficulty +=
            wr_measure_difficulty(lattice, get_neighbor, paths[i].cells, paths[i].count);
    }
    double cells = lattice->cell_count;
    double passages = (double)wr_count_links(lattice, true);
    wr_add_metric(metrics, "cells", cells);
    wr_add_metric(metrics, "passages", passages);
    wr_add_metric(metrics, "parts", totals.parts);
    wr_add_metric(metrics, "loops", passages - cells + totals.parts);
    wr_add_metric(metrics, "dead_ends", totals.dead_ends);
    wr_add_metric(metrics, "dead_end_share", totals.dead_ends / cells);
    wr_add_metric(metrics, "junctions", totals.junctions);
    wr_add_metric(metrics, "longest_path", totals.longest_path);
    wr_add_metric(metrics, "solution", totals.solution);
    wr_add_metric(metrics, "solution_share", totals.solution / cells);
    wr_add_metric(metrics, "difficulty", totals.difficulty);
    return true;
}
