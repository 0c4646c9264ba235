/* Carving floor, and tests of a tile's surroundings before it is dug. In a thick level, one extra
 * floor tile can connect areas that must stay separate. */
#ifndef WR_KINDS_LEVEL_GRID_DIG_H
#define WR_KINDS_LEVEL_GRID_DIG_H

#include "kinds/level/grid/cell_set.h"

/* The bits of a neighbor mask for the cells that share an edge, and for those that share a corner.
 */
constexpr unsigned WR_ORTHOGONAL_NEIGHBOR_BITS = 0x55;
constexpr unsigned WR_DIAGONAL_NEIGHBOR_BITS = 0xaa;

/* Returns a bit for each of the eight neighbors of `cell` that is set in `bitmap`, clockwise from
 * the west, so that the neighbor in direction d is bit 2 * d. */
unsigned wr_get_neighbor_mask(const wr_bitmap *bitmap, wr_cell cell);

/* Returns whether `cell` and its eight neighbors are all in `shape`, which must be a cell set. */
static inline bool wr_is_surrounded_cell(const wr_shape *shape, wr_cell cell) {
    wr_cell offset = {cell.x - (int32_t)shape->box.left, cell.y - (int32_t)shape->box.top};
    return wr_is_cell_set(shape->cells, offset) &&
           wr_get_neighbor_mask(shape->cells, offset) ==
               (WR_ORTHOGONAL_NEIGHBOR_BITS | WR_DIAGONAL_NEIGHBOR_BITS);
}

/* Returns the first bit of each circular run of set bits in the neighbor mask `neighbors`. */
static inline unsigned wr_get_arc_starts(unsigned neighbors) {
    return neighbors & ~(neighbors << 1 | neighbors >> 7);
}

/* Returns the bits of the neighbor mask `neighbors` for diagonal neighbors that the cell would
 * touch only at a corner. */
static inline unsigned wr_get_diagonal_contacts(unsigned neighbors) {
    return neighbors & WR_DIAGONAL_NEIGHBOR_BITS & ~(neighbors << 1) &
           ~(neighbors >> 1 | neighbors << 7);
}

/* Returns the bits of the neighbor mask `neighbors` for diagonal neighbors with which the cell
 * would complete a 2x2 square. */
static inline unsigned wr_get_completed_squares(unsigned neighbors) {
    return neighbors & WR_DIAGONAL_NEIGHBOR_BITS & neighbors << 1 &
           (neighbors >> 1 | neighbors << 7);
}

/* Stores in `*joint` a rock tile whose carving would join the floor tile `cell` to floor that
 * touches it only at a corner. The tile is in the level's interior and not set in `solid`. Returns
 * false if there is none. */
[[nodiscard]] bool wr_find_diagonal_joint(const wr_level *level, const wr_bitmap *solid,
                                          wr_cell cell, wr_cell *joint);

/* Scans from the tile `from` in `direction` through rock that has rock on both sides and is not set
 * in `solid`. Returns the number of steps to the floor that the scan meets head on, or 0 if it
 * meets none within `max_steps`. */
int32_t wr_probe_for_floor(const wr_level *level, const wr_bitmap *solid, wr_cell from,
                           wr_direction direction, int32_t max_steps);

/* Returns whether the floor tile `end` has floor on two opposite sides, so that a passage ending
 * there meets a straight wall and not a corner or a diagonal. */
static inline bool wr_is_on_straight_wall(const wr_level *level, wr_cell end) {
    constexpr unsigned WEST_AND_EAST = 1 << 2 * WR_TO_WEST | 1 << 2 * WR_TO_EAST;
    constexpr unsigned NORTH_AND_SOUTH = 1 << 2 * WR_TO_NORTH | 1 << 2 * WR_TO_SOUTH;
    unsigned neighbors = wr_get_neighbor_mask(&level->floor, end);
    return (neighbors & WEST_AND_EAST) == WEST_AND_EAST ||
           (neighbors & NORTH_AND_SOUTH) == NORTH_AND_SOUTH;
}

/* Makes `shape` one open area: sets its floor in a thick level, and opens the edges between its
 * cells in a thin one. */
void wr_carve_shape(wr_level *level, const wr_shape *shape);

#endif
