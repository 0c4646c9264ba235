/* Wilson's algorithm (1996): loop-erased random walks, each from a cell outside the tree until it
 * meets the tree. Every spanning tree is equally likely, whichever cell is the root. */
#include "base/number.h"
#include "kinds/lattice/carve/carve.h"

/* A walk takes time quadratic in the distance that it must cover. */
constexpr int MAX_EXTENT = 10000;

/* The budget is checked after at most this many steps. */
constexpr int MAX_BATCH_STEP_COUNT = 1 << 16;

/* Fails if the lattice is longer than MAX_EXTENT cells. */
[[nodiscard]] static bool validate_extent(wr_layout *layout, const wr_element *maze,
                                          const wr_lattice *lattice) {
    double extent =
        wr_get_longer_side(wr_get_point_bounds(lattice->corners, lattice->corner_count));
    /* The slack is for cells that are wider than their nominal size. */
    return extent / lattice->cell_size <= 1.1 * MAX_EXTENT ||
           wr_fail_at(layout->error, WARREN_ERROR_LIMIT, wr_get_property_span(maze, WR_P_ALGORITHM),
                      "a maze by the 'algorithm' wilson must be at most %d cells long; got about "
                      "%s. Use kruskal or backtracker",
                      MAX_EXTENT, wr_format_number(round(extent / lattice->cell_size)).text);
}

/* Adds one random cell of each group of linked cells to the tree. Returns false if allocation
 * fails. */
[[nodiscard]] static bool choose_roots(const wr_lattice *lattice, wr_seed seed, wr_arena *scratch,
                                       bool *is_in_tree) {
    wr_union_find groups;
    bool *has_root = WR_NEW_ZEROED(scratch, bool, lattice->cell_count);
    if (!has_root || !wr_unite_linked_cells(lattice, false, scratch, &groups)) {
        return false;
    }
    uint32_t first = wr_random_index(seed, lattice->cell_count);
    for (uint32_t i = 0; i < lattice->cell_count; i++) {
        uint32_t cell = (first + i) % lattice->cell_count;
        uint32_t group = wr_find_set(&groups, cell);
        is_in_tree[cell] = !has_root[group];
        has_root[group] = true;
    }
    return true;
}

/* The state of the random walks. */
typedef struct random_walk {
    const wr_lattice *lattice;
    uint32_t side_count; /* That of every cell, or 0 if they differ. */
    bool *is_in_tree;
    uint32_t *successors; /* The last exit from each cell. Keeping no other erases the loops. */
    wr_seed random_state;
} random_walk;

/* Returns the number of sides that every cell of `lattice` has, or 0 if they differ. */
static uint32_t get_common_side_count(const wr_lattice *lattice) {
    uint32_t count = wr_get_end_side(lattice, 0);
    for (uint32_t cell = 1; cell < lattice->cell_count; cell++) {
        if (wr_get_end_side(lattice, cell) - lattice->first_sides[cell] != count) {
            return 0;
        }
    }
    return count;
}

/* Moves `*position` until it is in the tree, but by at most MAX_BATCH_STEP_COUNT steps, and returns
 * their number. Drawing again after a side that is no link keeps the choice among the links
 * uniform. */
static inline int take_steps(random_walk *walk, uint32_t *position) {
    const wr_lattice *lattice = walk->lattice;
    uint32_t side_count = walk->side_count;
    uint32_t cell = *position;
    int step_count = 0;
    for (; step_count < MAX_BATCH_STEP_COUNT && !walk->is_in_tree[cell]; step_count++) {
        /* Each step waits for the last, so a common count saves the latency of a load. */
        uint32_t first = side_count > 0 ? cell * side_count : lattice->first_sides[cell];
        uint32_t count = side_count > 0 ? side_count : wr_get_end_side(lattice, cell) - first;
        wr_cell_side side =
            lattice->sides[first + wr_random_index(wr_advance_seed(&walk->random_state), count)];
        walk->successors[cell] = side.neighbor;
        if (side.is_link) {
            cell = side.neighbor;
        }
    }
    *position = cell;
    return step_count;
}

bool wr_carve_by_wilson(wr_layout *layout, const wr_element *maze, wr_seed seed,
                        wr_lattice *lattice) {
    bool *is_in_tree = WR_NEW(&layout->scratch, bool, lattice->cell_count);
    uint32_t *successors = WR_NEW(&layout->scratch, uint32_t, lattice->cell_count);
    if (!validate_extent(layout, maze, lattice) || !is_in_tree || !successors ||
        !choose_roots(lattice, wr_advance_seed(&seed), &layout->scratch, is_in_tree)) {
        return false;
    }
    random_walk walk = {lattice, get_common_side_count(lattice), is_in_tree, successors, seed};
    for (uint32_t start = 0; start < lattice->cell_count; start++) {
        for (uint32_t cell = start; !is_in_tree[cell];) {
            if (!wr_consume_budget(layout, maze, take_steps(&walk, &cell))) {
                return false;
            }
        }
        for (uint32_t cell = start; !is_in_tree[cell]; cell = successors[cell]) {
            is_in_tree[cell] = true;
            wr_open_passage(lattice, cell, successors[cell]);
        }
    }
    return true;
}
