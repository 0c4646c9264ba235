/* The recursive backtracker: a depth-first search that takes a random unvisited neighbor. It makes
 * long corridors and few dead ends. */
#include "kinds/lattice/carve/carve.h"

/* Stores in `neighbors` the unvisited cells that are linked to `cell`, and returns their number. It
 * may overwrite one more entry. */
static inline uint32_t list_unvisited_neighbors(const wr_lattice *lattice, const bool *is_visited,
                                                uint32_t cell, uint32_t *neighbors) {
    const wr_cell_side *end = &lattice->sides[wr_get_end_side(lattice, cell)];
    uint32_t count = 0;
    for (const wr_cell_side *side = &lattice->sides[lattice->first_sides[cell]]; side < end;
         side++) {
        uint32_t neighbor = neighbors[count] = side->is_link ? side->neighbor : cell;
        count += !is_visited[neighbor];
    }
    return count;
}

bool wr_carve_by_backtracking(wr_lattice *lattice, wr_seed seed, wr_arena *scratch) {
    uint32_t cell_count = lattice->cell_count;
    bool *is_visited = WR_NEW_ZEROED(scratch, bool, cell_count);
    /* The unvisited neighbors of the top cell are listed above it. */
    uint32_t *stack = WR_NEW(scratch, uint32_t, (size_t)cell_count + 1);
    if (!is_visited || !stack) {
        return false;
    }
    uint32_t first_root = wr_random_index(wr_advance_seed(&seed), cell_count);
    for (uint32_t i = 0; i < cell_count; i++) {
        stack[0] = (first_root + i) % cell_count;
        size_t depth = !is_visited[stack[0]];
        is_visited[stack[0]] = true;
        while (depth > 0) {
            uint32_t cell = stack[depth - 1];
            uint32_t count = list_unvisited_neighbors(lattice, is_visited, cell, stack + depth);
            wr_seed choice_seed = wr_advance_seed(&seed);
            if (count == 0) {
                depth--;
            } else {
                uint32_t next = stack[depth + wr_random_index(choice_seed, count)];
                wr_open_passage(lattice, cell, next);
                is_visited[next] = true;
                stack[depth++] = next;
            }
        }
    }
    return true;
}
