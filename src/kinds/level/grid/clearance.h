/* Where a square body, as wide as a level's corridors, fits. A body's anchor is its top left cell.
 */
#ifndef WR_KINDS_LEVEL_GRID_CLEARANCE_H
#define WR_KINDS_LEVEL_GRID_CLEARANCE_H

#include "kinds/level/grid/dig.h"

/* Returns the cells of a body of `width` at `anchor`. */
static inline wr_rect wr_get_body_rect(wr_cell anchor, int32_t width) {
    return (wr_rect){anchor.x, anchor.y, anchor.x + width, anchor.y + width};
}

/* Returns the cells that a body of `width` covers on a straight way between two anchors. */
static inline wr_rect wr_get_swept_rect(wr_cell from, wr_cell to, int32_t width) {
    return wr_unite_rects(wr_get_body_rect(from, width), wr_get_body_rect(to, width));
}

/* Returns whether every cell of `rect` is floor of `level`, with no wall between two of them. */
bool wr_is_rect_open(const wr_level *level, wr_rect rect);

/* Returns whether a body of `width` fits at each anchor of `window`, row by row, without leaving
 * `window`. `is_blocked` is NULL, or has the same layout and excludes cells. Returns NULL if
 * allocation in `arena` fails. */
[[nodiscard]] bool *wr_find_body_anchors(const wr_level *level, wr_rect window,
                                         const bool *is_blocked, int32_t width, wr_arena *arena);

/* Stores in `*result`, allocated in `arena`, the largest part of `shape` that a body of `width` can
 * cover without leaving it. That may be empty. Returns false if allocation fails. */
[[nodiscard]] bool wr_find_walkable_part(const wr_shape *shape, int32_t width, wr_arena *arena,
                                         wr_arena *scratch, wr_shape *result);

#endif
