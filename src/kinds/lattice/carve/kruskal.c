/* Kruskal's algorithm: each link is opened, in random order, if its cells are not yet connected. */
#include "kinds/lattice/carve/carve.h"

/* Two codes have a common prefix of 0 to 64 bits. */
constexpr size_t RANK_COUNT = 65;

constexpr size_t PREFETCH_DISTANCE = 8; /* In passages. */

/* Returns the number of bits that follow the common prefix of the codes of two cells. */
static inline size_t get_link_rank(const uint64_t *codes, uint32_t first, uint32_t second) {
    uint64_t difference = codes ? codes[first] ^ codes[second] : 0;
    return difference == 0 ? 0 : 64 - (size_t)__builtin_clzll(difference);
}

/* Returns whether `side` of `cell` represents its link, which each link's lower cell does. */
static inline bool is_forward_link(uint32_t cell, wr_cell_side side) {
    return side.is_link && side.neighbor > cell;
}

/* Permutes `count` `links` uniformly, by the Fisher-Yates shuffle. */
static void shuffle_range(wr_link_cells *links, uint32_t count, wr_seed seed) {
    for (uint32_t last = 1; last < count; last++) {
        uint32_t position = wr_random_index(wr_advance_seed(&seed), last + 1);
        wr_link_cells swapped = links[position];
        links[position] = links[last];
        links[last] = swapped;
    }
}

/* Visits each link of `lattice`, stores it in `links`, unless that is NULL, at the entry of
 * `positions` for its rank, and increments that entry. */
static inline void distribute_links(const wr_lattice *lattice, const uint64_t *codes,
                                    size_t positions[restrict RANK_COUNT],
                                    wr_link_cells *restrict links) {
    const wr_cell_side *side = lattice->sides;
    for (uint32_t cell = 0, cell_count = lattice->cell_count; cell < cell_count; cell++) {
        for (const wr_cell_side *end = lattice->sides + wr_get_end_side(lattice, cell); side < end;
             side++) {
            if (is_forward_link(cell, *side)) {
                size_t position = positions[get_link_rank(codes, cell, side->neighbor)]++;
                if (links) {
                    links[position] = (wr_link_cells){cell, side->neighbor};
                }
            }
        }
    }
}

wr_link_cells *wr_shuffle_links(const wr_lattice *lattice, const uint64_t *codes, wr_seed seed,
                                wr_arena *arena, size_t *count) {
    /* First the size of each rank, then its start, and finally its end. */
    size_t positions[RANK_COUNT] = {};
    wr_link_cells *links = WR_NEW(arena, wr_link_cells, wr_count_sides(lattice) / 2);
    if (!links) {
        return NULL;
    }
    if (codes) {
        distribute_links(lattice, codes, positions, NULL);
    }
    for (size_t rank = 0, start = 0; rank < RANK_COUNT; rank++) {
        size_t size = positions[rank];
        positions[rank] = start;
        start += size;
    }
    distribute_links(lattice, codes, positions, links);
    *count = 0;
    for (size_t rank = 0; rank < (codes ? RANK_COUNT : 1); *count = positions[rank++]) {
        shuffle_range(links + *count, (uint32_t)(positions[rank] - *count),
                      wr_derive_seed(seed, rank));
    }
    return links;
}

/* Starts to load the first and the last side of `cell` into the cache. */
static inline void prefetch_sides(const wr_lattice *lattice, uint32_t cell) {
    __builtin_prefetch(&lattice->sides[lattice->first_sides[cell]], 1);
    __builtin_prefetch(&lattice->sides[wr_get_end_side(lattice, cell) - 1], 1);
}

bool wr_carve_by_kruskal(wr_lattice *lattice, const uint64_t *codes, wr_seed seed,
                         wr_arena *scratch) {
    size_t link_count = 0;
    wr_link_cells *links = wr_shuffle_links(lattice, codes, seed, scratch, &link_count);
    wr_union_find sets;
    if (!links || !wr_union_find_init(&sets, scratch, lattice->cell_count)) {
        return false;
    }
    size_t passage_count = 0;
    for (size_t i = 0; i < link_count; i++) {
        if (i + 2 * PREFETCH_DISTANCE < link_count) {
            __builtin_prefetch(&sets.links[links[i + 2 * PREFETCH_DISTANCE].first], 1);
            __builtin_prefetch(&sets.links[links[i + 2 * PREFETCH_DISTANCE].second], 1);
        }
        links[passage_count] = links[i];
        passage_count += wr_unite_sets(&sets, links[i].first, links[i].second);
    }
    for (size_t i = 0; i < passage_count; i++) {
        /* The cells are in random order, so each passage would wait for several cache misses. */
        if (i + 2 * PREFETCH_DISTANCE < passage_count) {
            __builtin_prefetch(&lattice->first_sides[links[i + 2 * PREFETCH_DISTANCE].first]);
            __builtin_prefetch(&lattice->first_sides[links[i + 2 * PREFETCH_DISTANCE].second]);
            prefetch_sides(lattice, links[i + PREFETCH_DISTANCE].first);
            prefetch_sides(lattice, links[i + PREFETCH_DISTANCE].second);
        }
        wr_open_passage(lattice, links[i].first, links[i].second);
    }
    return true;
}
