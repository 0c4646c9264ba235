/* The per-cell flags by which earlier passes constrain later ones. */
#ifndef WR_KINDS_LEVEL_MASKS_H
#define WR_KINDS_LEVEL_MASKS_H

#include "kinds/level/context.h"

/* One bit per cell. A mask has no words and no size, and reads as all zeros, until wr_ensure_mask
 * allocates it. */
typedef struct wr_cell_masks {
    /* Carved cells. In a thick level the floor of the body's rooms is excluded. */
    wr_bitmap claimed;
    /* Thin levels: cells of a room or maze, whose walls are opened as seldom as possible. */
    wr_bitmap walled;
    wr_bitmap solid;            /* Thick levels: rock that must not be carved. */
    wr_bitmap retained;         /* Floor that is never removed as a dead end. */
    wr_bitmap authored;         /* Floor from a sketch or prefab, which gets no generated door. */
    wr_bitmap features;         /* Cells that hold a feature or are adjacent to an opening. */
    wr_bitmap doors[2];         /* Indexed by wr_get_door_mask_index. */
    struct wr_mirrors *mirrors; /* NULL if the level has no symmetry. */
    struct wr_wide_passages *wide_passages; /* NULL if it has none. */
} wr_cell_masks;

/* Allocates `mask` with the size of the level unless it is allocated. Returns false if allocation
 * fails. */
[[nodiscard]] static inline bool wr_ensure_mask(const wr_level_context *context, wr_bitmap *mask) {
    return mask->words ||
           wr_bitmap_init(mask, context->arena, context->level->width, context->level->height);
}

/* Returns the index in `doors` for a door on `edge`: its side in a thin level, and 0 in a thick
 * one, where a door fills its cell. */
static inline size_t wr_get_door_mask_index(const wr_level *level, wr_edge edge) {
    return edge.side & !level->is_thick;
}

/* Returns whether `cell` holds a feature or is filled by a door. */
static inline bool wr_is_cell_occupied(const wr_level *level, const wr_cell_masks *masks,
                                       wr_cell cell) {
    return wr_is_cell_set(&masks->features, cell) ||
           (level->is_thick && wr_is_cell_set(&masks->doors[0], cell));
}

#endif
