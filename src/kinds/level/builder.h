/* Generates levels. Mazes and worlds use the level generator through this header. */
#ifndef WR_KINDS_LEVEL_BUILDER_H
#define WR_KINDS_LEVEL_BUILDER_H

#include "kinds/level/contents.h"

/* Implements `display: level`: generates as many levels as the `levels` property specifies and
 * makes them the map. Returns false after reporting an error. */
[[nodiscard]] bool wr_lay_out_levels(wr_layout *layout, const wr_layout_node *node);

/* Generates one level in `*level` without adding it to the map. The shape of `node` must be a box
 * with integer corners; its top left is cell (0, 0). The `openings` in its border
 * are reachable from each other without a secret or locked door, and the first is the entrance if
 * there are no stairs. Returns false after reporting an error. */
[[nodiscard]] bool wr_carve_level(wr_layout *layout, const wr_layout_node *node,
                                  const wr_edge *openings, size_t opening_count, wr_level *level);

/* Returns the level whose body is being laid out, or NULL outside a level. */
wr_level *wr_get_current_level(const wr_layout *layout);

/* Claims the free cells of `node` in the current level, for a display that carves its region during
 * layout, as `maze` does. Stores them, possibly none, in `*shape`, in scratch memory. In a thick
 * level they are rock with a wall around them, and in a thin one floor with every edge closed.
 * Later passes connect them to the rest and keep their dead ends. Returns false after reporting an
 * error. */
[[nodiscard]] bool wr_claim_cells(wr_layout *layout, const wr_layout_node *node, wr_shape *shape);

/* Reports that only `actual_count` of the `requested_count` loops of `element` fit in `level`.
 * Returns false. */
[[nodiscard]] bool wr_fail_loop_count(wr_layout *layout, const wr_element *element,
                                      const wr_level *level, int64_t actual_count,
                                      int64_t requested_count);

#endif
