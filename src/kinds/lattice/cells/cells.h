/* Builds the lattice that a maze element specifies. Each function returns false after an error, and
 * its caller rewinds `layout->scratch`. */
#ifndef WR_KINDS_LATTICE_CELLS_CELLS_H
#define WR_KINDS_LATTICE_CELLS_CELLS_H

#include "kinds/lattice/lattice.h"
#include "layout/layout.h"

/* Returns the type of lattice that the element `maze` selects. */
wr_lattice_type wr_get_lattice_type(const wr_element *maze);

/* Returns whether the maze of `node` has an outline other than the rectangle of its size. */
bool wr_has_maze_outline(const wr_layout_node *node);

/* Builds `*lattice` for the maze of `node`, within its outline if it has one, and sets the bounds
 * of the map and the region. The lattice has at least one cell. Stores the number of the outline's
 * components in `*component_count`. */
[[nodiscard]] bool wr_build_lattice(wr_layout *layout, const wr_layout_node *node,
                                    wr_lattice *lattice, size_t *component_count);

/* Stores in `*outline` the dark pixels of the `mask` of `maze`,
 * as a polygon in the map's arena, scaled to an area of about `cell_count`. */
[[nodiscard]] bool wr_trace_mask(wr_layout *layout, const wr_element *maze, double cell_count,
                                 wr_shape *outline);

/* Removes the cells of the regular `lattice` that lie outside `outline`, and the links between
 * cells of different components of the outline. Cells are added where a component would otherwise
 * fall apart or vanish. */
[[nodiscard]] bool wr_select_cells(wr_layout *layout, const wr_element *maze,
                                   const wr_shape *outline, wr_lattice *lattice);

/* Builds `*lattice` from the leaves that the `cells` or `lattice` of `node` makes of `outline`.
 * By default there are about `cell_count`. */
[[nodiscard]] bool wr_build_leaf_lattice(wr_layout *layout, const wr_layout_node *node,
                                         const wr_shape *outline, double cell_count,
                                         wr_lattice *lattice);

#endif
