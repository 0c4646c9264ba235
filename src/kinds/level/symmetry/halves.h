/* Lays out an element that has a `symmetry`. */
#ifndef WR_KINDS_LEVEL_SYMMETRY_HALVES_H
#define WR_KINDS_LEVEL_SYMMETRY_HALVES_H

#include "kinds/level/context.h"

/* Returns whether the `symmetry` of `element` is other than none. */
static inline bool wr_has_symmetry(const wr_element *element) {
    return wr_get_keyword(element, WR_P_SYMMETRY) != 0;
}

/* Returns whether the level is symmetric as a whole. A sketch overrides its `symmetry`, which a
 * theme may have set. */
static inline bool wr_is_level_symmetric(const wr_level_context *context) {
    return !context->sketch && wr_has_symmetry(context->element);
}

/* Adds a mirror for `*node` to the current level, and reduces the node's shape to the first half of
 * that. Leaves it whole if it is too narrow for two halves. Returns false after reporting an error.
 */
[[nodiscard]] bool wr_halve_node(wr_layout *layout, wr_layout_node *node);

/* Implements `wr_scope.lay_out_symmetric`: lays out `node` in the first half of its region. */
[[nodiscard]] bool wr_lay_out_wing(wr_layout *layout, const wr_layout_node *node);

#endif
