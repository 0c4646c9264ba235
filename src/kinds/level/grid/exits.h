/* Exit masks: a level as one byte per cell, for algorithms that step from cell to cell. */
#ifndef WR_KINDS_LEVEL_GRID_EXITS_H
#define WR_KINDS_LEVEL_GRID_EXITS_H

#include "kinds/level/grid/steps.h"

/* Bit d of an exit mask is set if a step in direction d leads to another cell. */
constexpr int WR_EXIT_BITS = 15;

/* Each of these bits is set if no wall meets that corner of the cell. */
constexpr int WR_CLEAR_NORTH_EAST = 1 << 4;
constexpr int WR_CLEAR_NORTH_WEST = 1 << 5;
constexpr int WR_CLEAR_SOUTH_EAST = 1 << 6;
constexpr int WR_CLEAR_SOUTH_WEST = 1 << 7;

/* Returns the exit masks of `level` by cell index, allocated in `arena`, or NULL if allocation
 * fails. The array is padded, so that eight bytes can be read starting at any cell. */
[[nodiscard]] uint8_t *wr_compute_exit_masks(const wr_level *level, wr_arena *arena);

/* Returns whether exactly one bit of `exits` is set. `exits` must have no bits outside
 * WR_EXIT_BITS. */
static inline bool wr_has_single_exit(unsigned exits) {
    return (1 << 1 | 1 << 2 | 1 << 4 | 1 << 8) >> exits & 1;
}

/* Returns whether walls meet both ends of the edge at `side` of a cell with the exit mask
 * `exits`. */
static inline bool wr_is_between_walls(unsigned exits, wr_direction side) {
    static const uint8_t corners[] = {
        WR_CLEAR_NORTH_WEST | WR_CLEAR_SOUTH_WEST, WR_CLEAR_NORTH_WEST | WR_CLEAR_NORTH_EAST,
        WR_CLEAR_NORTH_EAST | WR_CLEAR_SOUTH_EAST, WR_CLEAR_SOUTH_WEST | WR_CLEAR_SOUTH_EAST};
    return !(exits & corners[side]);
}

/* What a step in each direction adds to a cell index, modulo 2^32. */
typedef struct wr_index_offsets {
    uint32_t by_direction[4];
} wr_index_offsets;

/* Returns the index offsets for a row-major grid with `row_length` cells per row. */
static inline wr_index_offsets wr_get_index_offsets(uint32_t row_length) {
    return (wr_index_offsets){{UINT32_MAX, 0 - row_length, 1, row_length}};
}

#endif
