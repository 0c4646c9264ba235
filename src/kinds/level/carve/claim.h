/* Finds the cells of a level that are still free, and claims them. */
#ifndef WR_KINDS_LEVEL_CARVE_CLAIM_H
#define WR_KINDS_LEVEL_CARVE_CLAIM_H

#include "kinds/level/masks.h"

/* Returns whether every cell of `rect` may be carved. In a thick level the cells around it must be
 * rock too. */
static inline bool wr_is_rect_free(const wr_level *level, const wr_cell_masks *masks,
                                   wr_rect rect) {
    return level->is_thick ? !wr_is_any_cell_set(&level->floor, wr_inflate_rect(rect, 1)) &&
                                 !(masks->solid.words && wr_is_any_cell_set(&masks->solid, rect))
                           : !wr_is_any_cell_set(&masks->claimed, rect);
}

/* Returns `rect` moved off the last column and row of `parent`, which in a thick level are its
 * wall. The result is smaller than `rect` only if it would otherwise leave `parent`. */
static inline wr_rect wr_shift_off_wall(wr_rect rect, wr_rect parent) {
    int32_t shift_x = rect.right >= parent.right;
    int32_t shift_y = rect.bottom >= parent.bottom;
    return (wr_rect){WR_MAX(rect.left - shift_x, parent.left),
                     WR_MAX(rect.top - shift_y, parent.top), rect.right - shift_x,
                     rect.bottom - shift_y};
}

/* Reduces `*shape`, the shape of `region`, to its free cells, in scratch memory. Returns false if
 * allocation fails or the budget is exhausted. */
[[nodiscard]] bool wr_clip_to_free_cells(const wr_level_context *context,
                                         const wr_cell_masks *masks, uint32_t region,
                                         wr_shape *shape);

/* Replaces `*shape` by the largest box inside it. Returns false if allocation fails or the budget
 * is exhausted. */
[[nodiscard]] bool wr_reduce_to_largest_box(const wr_level_context *context, wr_shape *shape);

/* Adds `shape` to `masks->walled` and `masks->claimed`. Returns false if allocation fails. */
[[nodiscard]] bool wr_mark_as_walled(const wr_level_context *context, wr_cell_masks *masks,
                                     const wr_shape *shape);

/* Adds `shape` to `masks->retained`. Returns false if allocation fails. */
[[nodiscard]] bool wr_mark_as_retained(const wr_level_context *context, wr_cell_masks *masks,
                                       const wr_shape *shape);

#endif
