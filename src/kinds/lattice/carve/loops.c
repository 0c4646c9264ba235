/* Adds loops to a perfect maze on a lattice. */
#include "kinds/lattice/carve/carve.h"
#include "kinds/lattice/geometry.h"
#include "kinds/lattice/search.h"

/* The budget units for each link in each round. */
constexpr int64_t LINK_COST = 2;

/* Returns, by corner, the number of walls that end there, or NULL if allocation fails. */
[[nodiscard]] static uint32_t *count_corner_walls(const wr_lattice *lattice, wr_arena *arena) {
    uint32_t *counts = WR_NEW_ZEROED(arena, uint32_t, lattice->corner_count);
    for (uint32_t cell = 0; counts && cell < lattice->cell_count; cell++) {
        for (uint32_t side = lattice->first_sides[cell]; side < wr_get_end_side(lattice, cell);
             side++) {
            if (wr_owns_wall(cell, lattice->sides[side])) {
                counts[lattice->sides[side].corner]++;
                counts[lattice->sides[wr_get_next_side(lattice, side)].corner]++;
            }
        }
    }
    return counts;
}

/* Opens `link` and returns true if it is closed and another wall remains at each of its ends.
 * Otherwise the loop would go around no wall. */
static bool try_open_link(wr_lattice *lattice, wr_link_cells link, uint32_t *wall_counts) {
    uint32_t first = wr_find_link(lattice, link.first, link.second);
    uint32_t next = wr_get_next_side(lattice, first + wr_count_border_sides(lattice, first) - 1);
    uint32_t *start_count = &wall_counts[lattice->sides[first].corner];
    uint32_t *end_count = &wall_counts[lattice->sides[next].corner];
    if (lattice->sides[first].is_open || *start_count < 2 || *end_count < 2) {
        return false;
    }
    (*start_count)--;
    (*end_count)--;
    wr_open_passage(lattice, link.first, link.second);
    return true;
}

bool wr_add_lattice_loops(wr_layout *layout, const wr_element *maze, int64_t loop_count,
                          wr_lattice *lattice) {
    wr_arena *scratch = &layout->scratch;
    size_t link_count = 0;
    const wr_link_cells *links = wr_shuffle_links(
        lattice, NULL, WR_DERIVE_NAMED_SEED(maze->seed, "loops"), scratch, &link_count);
    uint32_t *wall_counts = count_corner_walls(lattice, scratch);
    wr_lattice_search search;
    if (!links || !wall_counts || !wr_init_search(&search, lattice, scratch)) {
        return false;
    }
    for (uint32_t cell = 0; cell < lattice->cell_count; cell++) {
        if (search.distances[cell] == WR_UNREACHED) {
            wr_search_from(&search, cell);
        }
    }
    /* Two cells whose distances from a third differ by n are at least n steps apart. Each round
     * accepts shorter loops, and the last accepts any. */
    int64_t added_count = 0;
    for (uint32_t length = (uint32_t)sqrt(lattice->cell_count); length > 0; length /= 2) {
        for (size_t i = 0; i < link_count && added_count < loop_count; i++) {
            uint32_t first = search.distances[links[i].first];
            uint32_t second = search.distances[links[i].second];
            added_count += WR_MAX(first, second) - WR_MIN(first, second) >= length - 1 &&
                           try_open_link(lattice, links[i], wall_counts);
        }
        if (!wr_consume_budget(layout, maze, LINK_COST * (int64_t)link_count)) {
            return false;
        }
    }
    return added_count == loop_count ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(maze, WR_P_LOOPS),
                      "'loops' is %d, but only %d fit in this maze; reduce 'loops', or enlarge "
                      "the maze",
                      (int)loop_count, (int)added_count);
}
