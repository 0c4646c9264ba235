/* Elements on the lattice that must get exactly the size that they state, such as a level's rooms.
 */
#ifndef WR_LAYOUT_FIXED_SIZE_H
#define WR_LAYOUT_FIXED_SIZE_H

#include "layout/layout.h"
#include "split/split.h"

/* Returns the cells that `element` must get along `axis`. Returns 0 unless its display has
 * `keeps_fixed_size` and its length is a plain number, possibly one of a choice(). */
int32_t wr_get_fixed_length(const wr_element *element, wr_axis axis);

/* Returns whether the `width` or `depth` of an element with the style of `element` can be a plain
 * number. */
bool wr_may_have_fixed_size(const wr_element *element);

/* Raises the minimum size in `settings` so that every leaf has space for the fixed size of any body
 * that it may get, and for a wall of `wall_thickness`. */
void wr_fit_min_size_to_bodies(wr_split_settings *settings, int32_t wall_thickness);

/* Returns the side, with its wall, that a room should at least have in `scope`: that of a doorway
 * and of a cell on each side of it. */
static inline int32_t wr_get_min_room_extent(const wr_scope *scope) {
    return scope->extra_corridor_width + 3 + scope->wall_thickness;
}

/* Raises the size limits in `settings` so that leaves have space for the wide corridors of `scope`.
 */
void wr_fit_sizes_to_corridors(wr_split_settings *settings, const wr_scope *scope);

#endif
