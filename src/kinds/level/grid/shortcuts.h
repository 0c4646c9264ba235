/* Adding loops to a connected level. */
#ifndef WR_KINDS_LEVEL_GRID_SHORTCUTS_H
#define WR_KINDS_LEVEL_GRID_SHORTCUTS_H

#include "base/seed.h"
#include "kinds/level/grid/counts.h"

/* Returns the edge at `position` in a pseudorandom permutation, chosen by `seed`, of the west and
 * north edges of the cells of `rect`. `position` ranges from 0 to twice the cell count, exclusive.
 */
static inline wr_edge wr_get_permuted_edge(wr_rect rect, wr_seed seed, uint64_t position) {
    /* Larger than any level's edge count, and therefore coprime to it. */
    constexpr uint64_t PRIME_MULTIPLIER = 2654435761U;
    uint32_t width = (uint32_t)(rect.right - rect.left);
    uint64_t index = (position * PRIME_MULTIPLIER + (seed >> 32)) %
                     (2 * (uint64_t)width * (uint64_t)(rect.bottom - rect.top));
    uint32_t cell = (uint32_t)(index / 2);
    return (wr_edge){{rect.left + (int32_t)(cell % width), rect.top + (int32_t)(cell / width)},
                     (wr_side)(index & 1)};
}

/* The loops that wr_add_shortcuts is to add. */
typedef struct wr_shortcut_request {
    int64_t count;
    unsigned quarters; /* Each of these quarters gets one loop first, as far as `count` allows. */
    /* Whether to try every edge of a large level if too few loops are found otherwise. */
    bool is_exhaustive;
    wr_seed seed;
} wr_shortcut_request;

/* Adds up to `request.count` evenly distributed loops to the connected `level`, by opening walls if
 * it is thin and digging tunnels if it is thick. As in Brogue, it prefers sites where the existing
 * path around is long. A higher count only adds to the loops of a lower one. `solid` marks rock
 * that must stay, or in a thin level the cells whose shared walls must, or is an empty bitmap. The
 * caller rewinds `scratch`.
 *
 * Returns the number of loops added, which is lower only if no more were found, or -1 if allocation
 * fails. */
[[nodiscard]] int64_t wr_add_shortcuts(wr_level *level, const wr_bitmap *solid,
                                       wr_shortcut_request request, wr_arena *scratch);

#endif
