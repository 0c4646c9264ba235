/* The regular lattices. Each cell has an area of about one square unit, and the bounds of a lattice
 * start at (0, 0). To add one, write a function that fills a wr_lattice and a row of the table. */
#ifndef WR_KINDS_LATTICE_CELLS_REGULAR_H
#define WR_KINDS_LATTICE_CELLS_REGULAR_H

#include "kinds/lattice/lattice.h"

/* The budget units for each cell of a regular lattice and its maze. */
constexpr int64_t WR_LATTICE_CELL_COST = 100;

/* The size of a regular lattice. A polar lattice has `rows` rings, and ignores `columns`. The
 * counts are integers, but may be arbitrarily large until they have been checked. */
typedef struct wr_lattice_size {
    double columns, rows;
} wr_lattice_size;

typedef struct wr_regular_lattice {
    /* Returns the size with about `width` times `height` cells and about those proportions. */
    wr_lattice_size (*choose_size)(double width, double height);

    /* Returns a size that covers a box of `width` by `height` units with the same center. */
    wr_lattice_size (*cover_box)(double width, double height);

    /* Returns the number of cells at `size`. */
    double (*count_cells)(wr_lattice_size size);

    /* Fills `*lattice`, with every link closed, and stores its bounds in `*bounds`. Returns false
     * if allocation fails. */
    bool (*build)(wr_lattice_size size, wr_arena *arena, wr_lattice *lattice, wr_box *bounds);
} wr_regular_lattice;

/* Indexed by wr_lattice_type. A square cell has its west, north, east and south sides in that
 * order, and square cells are in row-major order. */
extern const wr_regular_lattice wr_regular_lattices[WR_LATTICE_LEAVES];

#endif
