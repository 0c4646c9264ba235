/* Decomposing a shape into convex facets. */
#ifndef WR_RENDER_CONVEX_PIECES_H
#define WR_RENDER_CONVEX_PIECES_H

#include "geometry/polygon.h"
#include "render/facet.h"

/* Receives a horizontal facet at height 0, whose texels are its x and y, and may modify it. Returns
 * false to abort. */
typedef bool wr_piece_function(void *user, wr_facet *piece);

/* Calls `callback` with `user` for convex pieces of at most WR_MAX_FACE_CORNER_COUNT corners
 * that tile `shape`. Returns false if allocation, the budget or `callback` fails. */
[[nodiscard]] bool wr_for_each_convex_piece(const wr_workspace *workspace, const wr_shape *shape,
                                            wr_piece_function *callback, void *user);

#endif
