/* The mirrors of a level: rectangles whose two halves are reflections of each other. The reflection
 * of a room, a passage or a door is its twin. */
#ifndef WR_KINDS_LEVEL_SYMMETRY_MIRROR_H
#define WR_KINDS_LEVEL_SYMMETRY_MIRROR_H

#include "kinds/level/masks.h"

typedef struct wr_mirror {
    wr_rect rect;
    wr_axis axis; /* The coordinate that the reflection reverses. */
} wr_mirror;

/* The mirrors are disjoint. */
typedef struct wr_mirrors {
    WR_ARRAY(wr_mirror) list;
    uint32_t *numbers; /* By cell index: 1 more than the index of its mirror, or 0. */
} wr_mirrors;

/* Adds `mirror` to `masks->mirrors`. Returns false if allocation fails. */
[[nodiscard]] bool wr_add_mirror(const wr_level_context *context, wr_cell_masks *masks,
                                 wr_mirror mirror);

/* Returns the mirror that contains `cell`, or NULL. */
static inline const wr_mirror *wr_find_mirror(const wr_level *level, const wr_cell_masks *masks,
                                              wr_cell cell) {
    if (!masks->mirrors || !wr_bitmap_is_in_bounds(&level->floor, cell.x, cell.y)) {
        return NULL;
    }
    uint32_t number = masks->mirrors->numbers[wr_get_cell_index(level, cell)];
    return number > 0 ? &masks->mirrors->list.items[number - 1] : NULL;
}

/* Returns twice the coordinate of the line in which `mirror` reflects. */
static inline int32_t wr_get_doubled_center(const wr_mirror *mirror) {
    return mirror->axis == WR_X ? mirror->rect.left + mirror->rect.right
                                : mirror->rect.top + mirror->rect.bottom;
}

/* Returns the twin of `rect`. */
static inline wr_rect wr_reflect_rect(const wr_mirror *mirror, wr_rect rect) {
    int32_t sum = wr_get_doubled_center(mirror);
    return mirror->axis == WR_X
               ? (wr_rect){sum - rect.right, rect.top, sum - rect.left, rect.bottom}
               : (wr_rect){rect.left, sum - rect.bottom, rect.right, sum - rect.top};
}

/* Returns the top left cell of the twin of `rect`. */
static inline wr_cell wr_reflect_origin(const wr_mirror *mirror, wr_rect rect) {
    wr_rect twin = wr_reflect_rect(mirror, rect);
    return (wr_cell){twin.left, twin.top};
}

/* Returns the twin of `direction`. */
static inline wr_direction wr_reflect_direction(const wr_mirror *mirror, wr_direction direction) {
    return (direction & 1) == mirror->axis ? wr_rotate_clockwise(direction, 2) : direction;
}

/* Returns `rect` with the extent `length` across the line of `mirror`, centered on that line. It
 * is one cell longer if the parity of `length` requires that. */
wr_rect wr_center_on_mirror(const wr_mirror *mirror, wr_rect rect, int32_t length);

/* Stores in `*twin` the twin of `shape`, allocated in `arena`. Returns false if allocation fails.
 */
[[nodiscard]] bool wr_reflect_shape(const wr_mirror *mirror, const wr_shape *shape, wr_arena *arena,
                                    wr_shape *twin);

/* Returns the twin of a door on `edge` that is `width` cells wide, or `edge` outside a mirror. */
wr_edge wr_reflect_door_edge(const wr_level *level, const wr_cell_masks *masks, wr_edge edge,
                             int32_t width);

#endif
