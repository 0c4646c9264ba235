/* Voronoi diagrams clipped to a `boundary` for which wr_is_small_and_convex is true. */
#ifndef WR_GEOMETRY_VORONOI_H
#define WR_GEOMETRY_VORONOI_H

#include "geometry/polygon.h"

/* Appends to `cells` the non-empty cell of each distinct one of `count` `sites`, in serpentine row
 * order rather than input order. Returns false if allocation fails. */
[[nodiscard]] bool wr_build_voronoi_cells(const wr_workspace *workspace, const wr_shape *boundary,
                                          const wr_point *sites, size_t count, wr_shapes *cells);

/* Performs one iteration of Lloyd's relaxation: replaces `sites` with the centroids of their cells,
 * reordering them. Returns false if allocation fails. */
[[nodiscard]] bool wr_relax_sites(const wr_workspace *workspace, const wr_shape *boundary,
                                  wr_point *sites, size_t count);

#endif
