/* Reshapes a chain of wall nodes. No node moves more than half a cell along either axis, so the
 * wall stays between the cells that it separates. */
#ifndef WR_KINDS_LEVEL_DRAW_RESHAPE_H
#define WR_KINDS_LEVEL_DRAW_RESHAPE_H

#include "base/seed.h"
#include "geometry/point.h"

/* A wall as alternating cell corners and edge midpoints, from a corner to a corner. The end nodes
 * of an open chain are fixed; those of a closed chain are the same node. */
typedef struct wr_wall_chain {
    const wr_point *nodes;
    wr_point *moved; /* The output positions, initially a copy of `nodes`. */
    size_t count;
    bool is_closed;
} wr_wall_chain;

/* Smooths `chain` and adds noise, to resemble the wall of a cave. */
void wr_roughen_wall(const wr_wall_chain *chain);

/* Replaces each flight of two or more steps in `chain`, at most `max_tread_length` cells apart,
 * with diagonal lines. Other corners stay square. Returns false if allocation fails. */
[[nodiscard]] bool wr_straighten_wall_steps(const wr_wall_chain *chain, int max_tread_length,
                                            wr_arena *scratch);

/* Returns a seed that depends only on (`x`, `y`), so a drawing reveals nothing about the map's
 * seed. */
static inline wr_seed wr_derive_position_seed(int64_t x, int64_t y) {
    return wr_derive_seed(wr_mix_bits((uint64_t)x), (uint64_t)y);
}

/* Returns a pseudorandom point derived from `seed`, with each coordinate in [-1, 1). */
static inline wr_point wr_get_jitter(wr_seed seed) {
    return (wr_point){(double)(seed & 0xffff) / 0x8000 - 1,
                      (double)(seed >> 16 & 0xffff) / 0x8000 - 1};
}

#endif
