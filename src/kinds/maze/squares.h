/* Converts between a level and a square lattice, so that the algorithms and outputs of each serve
 * the other. */
#ifndef WR_KINDS_MAZE_SQUARES_H
#define WR_KINDS_MAZE_SQUARES_H

#include "kinds/lattice/lattice.h"
#include "kinds/level/level.h"

/* Returns the position in a level of `cell` of the square `lattice`. */
static inline wr_cell wr_get_square_position(const wr_lattice *lattice, uint32_t cell) {
    wr_point corner = wr_get_side_start(lattice, lattice->first_sides[cell] + WR_NORTH);
    return (wr_cell){(int32_t)corner.x, (int32_t)corner.y};
}

/* Stores in `*lattice` the floor cells of `level`, in row-major order, with each passable edge
 * open. The level must have at most WR_MAX_LATTICE_CELL_COUNT cells. Returns false if allocation in
 * `arena` fails. */
[[nodiscard]] bool wr_convert_level_to_lattice(const wr_level *level, wr_arena *arena,
                                               wr_lattice *lattice);

/* Opens each edge of the thin `level` that is open in the square `lattice`, unless it has rock on
 * one side. The cells of the lattice must be floor. */
void wr_copy_passages_to_level(const wr_lattice *lattice, wr_level *level);

#endif
