/* Morphological operations that turn an irregular set of cells into a valid room. */
#ifndef WR_KINDS_LEVEL_CARVE_IRREGULAR_H
#define WR_KINDS_LEVEL_CARVE_IRREGULAR_H

#include "kinds/level/context.h"

/* Removes random cells from the boundary of `*cells` and smooths the result, which gets new words
 * in `scratch`. Returns false if allocation fails. */
[[nodiscard]] bool wr_erode_cave(wr_bitmap *cells, wr_seed seed, wr_arena *scratch);

/* Replaces `*shape`, whose box `cells` covers, by the largest connected component of `cells` that
 * is two cells wide, in the map's arena. The result has no hole and no two cells that touch only
 * diagonally. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_normalize_room_shape(const wr_level_context *context, wr_bitmap cells,
                                           wr_shape *shape);

#endif
