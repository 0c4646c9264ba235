#include "kinds/lattice/search.h"

bool wr_init_search(wr_lattice_search *search, const wr_lattice *lattice, wr_arena *arena) {
    *search = (wr_lattice_search){.lattice = lattice,
                                  .distances = WR_NEW(arena, uint32_t, lattice->cell_count),
                                  .order = WR_NEW(arena, uint32_t, lattice->cell_count)};
    return search->distances && search->order &&
           memset(search->distances, 0xff, lattice->cell_count * sizeof *search->distances);
}

void wr_search_from(wr_lattice_search *search, uint32_t start) {
    const wr_lattice *lattice = search->lattice;
    WR_ASSERT(search->distances[start] == WR_UNREACHED);
    search->distances[start] = 0;
    search->order[0] = start;
    search->reached_count = 1;
    for (uint32_t next = 0; next < search->reached_count; next++) {
        uint32_t cell = search->order[next];
        for (uint32_t i = lattice->first_sides[cell]; i < wr_get_end_side(lattice, cell); i++) {
            wr_cell_side side = lattice->sides[i];
            if (wr_is_passage(side) && search->distances[side.neighbor] == WR_UNREACHED) {
                search->distances[side.neighbor] = search->distances[cell] + 1;
                search->order[search->reached_count++] = side.neighbor;
            }
        }
    }
}

void wr_undo_search(wr_lattice_search *search) {
    for (uint32_t i = 0; i < search->reached_count; i++) {
        search->distances[search->order[i]] = WR_UNREACHED;
    }
}

bool wr_trace_search_path(const wr_lattice_search *search, uint32_t cell, wr_arena *arena,
                          wr_cell_path *path) {
    const wr_lattice *lattice = search->lattice;
    WR_ASSERT(search->distances[cell] != WR_UNREACHED);
    path->count = search->distances[cell] + 1;
    path->cells = WR_NEW(arena, uint32_t, path->count);
    if (!path->cells) {
        return false;
    }
    path->cells[0] = cell;
    for (uint32_t i = 1; i < path->count; i++) {
        const wr_cell_side *side = &lattice->sides[lattice->first_sides[path->cells[i - 1]]];
        while (!wr_is_passage(*side) || search->distances[side->neighbor] != path->count - 1 - i) {
            side++;
        }
        path->cells[i] = side->neighbor;
    }
    return true;
}
