/* The two implementations of wr_clip_tiles, and a faster one for two tiles on the lattice. */
#ifndef WR_SPLIT_CLIP_TILES_H
#define WR_SPLIT_CLIP_TILES_H

#include "split/tiles.h"

/* Appends to `split->pieces` the connected pieces that `tiles` make of a set of cells, and sets
 * `*tile_indices` to the tile of each piece. Returns false if memory or the budget runs out. */
[[nodiscard]] bool wr_clip_tiles_to_cells(wr_split *split, const wr_shapes *tiles,
                                          uint32_t **tile_indices);

/* Like wr_clip_tiles_to_cells, for a polygon. The tiles must be convex. */
[[nodiscard]] bool wr_clip_tiles_to_polygon(wr_split *split, const wr_shapes *tiles,
                                            uint32_t **tile_indices);

/* Appends to `split->pieces` the connected pieces of a set of cells that lie inside and outside
 * `region`, unless none is inside, and flags the fragments among them. `region` has the size of the
 * shape's bounds, and is overwritten. Returns false if memory or the budget runs out. */
[[nodiscard]] bool wr_cut_cells_by_region(wr_split *split, wr_bitmap *region);

#endif
