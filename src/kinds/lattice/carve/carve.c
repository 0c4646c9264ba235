/* Chooses the algorithm of a maze. */
#include "kinds/lattice/carve/carve.h"

bool wr_find_maze_splitter(wr_layout *layout, const wr_element *maze, wr_element *splitter,
                           bool *has_splitter) {
    wr_seed seed = wr_derive_child_seed(layout, maze->seed, 0);
    *has_splitter = false;
    if (wr_has_value(maze, WR_P_ALGORITHM) ||
        !wr_make_child(maze, WR_P_BODY, 0, seed, NULL, splitter)) {
        return true;
    }
    const warren_display *display = &wr_get_display(splitter)->info;
    *has_splitter = display->is_splitter;
    return *has_splitter || wr_is_display_none(splitter) ||
           wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(splitter, WR_P_DISPLAY),
                      "the 'display' of a maze's body must be a splitter, such as bsp-tree, or "
                      "none; got '%s'",
                      display->name);
}

bool wr_carve_lattice(wr_layout *layout, const wr_element *maze, wr_lattice *lattice) {
    wr_seed seed = WR_DERIVE_NAMED_SEED(maze->seed, "connect");
    wr_element splitter;
    bool is_divided = false;
    if (!wr_find_maze_splitter(layout, maze, &splitter, &is_divided)) {
        return false;
    }
    if (is_divided) {
        /* Joining the smallest pieces first leaves one passage in each cut. Where the cells of a
         * piece are not connected, its cut gets as many more as that takes. */
        uint64_t *codes = WR_NEW(&layout->scratch, uint64_t, lattice->cell_count);
        return codes && wr_divide_lattice(layout, &splitter, lattice, codes) &&
               wr_carve_by_kruskal(lattice, codes, seed, &layout->scratch);
    }
    switch (wr_get_maze_algorithm(maze)) {
    case WR_ALGORITHM_BACKTRACKER:
        return wr_carve_by_backtracking(lattice, seed, &layout->scratch);
    case WR_ALGORITHM_WILSON:
        return wr_carve_by_wilson(layout, maze, seed, lattice);
    default:
        return wr_carve_by_kruskal(lattice, NULL, seed, &layout->scratch);
    }
}
