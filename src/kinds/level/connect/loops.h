/* The pass that gives a connected level the loops that its recipe requests. */
#ifndef WR_KINDS_LEVEL_CONNECT_LOOPS_H
#define WR_KINDS_LEVEL_CONNECT_LOOPS_H

#include "kinds/level/masks.h"

/* Returns the `loops` of `element`, or else the count that its `loop-density` implies for `area`
 * cells. */
int64_t wr_compute_requested_loop_count(const wr_element *element, double area);

/* Returns wr_compute_requested_loop_count for the level of `context`. */
static inline int64_t wr_get_requested_loop_count(const wr_level_context *context) {
    return wr_compute_requested_loop_count(context->element,
                                           (double)wr_get_level_area(context->level));
}

/* Returns whether a pass may carve a loop that is not requested, as around an authored secret door.
 * `loops: 0` forbids that. */
static inline bool wr_allows_extra_loops(const wr_level_context *context) {
    return !wr_has_value(context->element, WR_P_LOOPS) || wr_get_requested_loop_count(context) > 0;
}

/* Opens shortcuts until the level has the requested number of loops, and stores the resulting
 * number in `*loop_count`. The first go to the quarters that are not in `looped_quarters`. Returns
 * false after reporting an error, such as a `loops` that does not fit. */
[[nodiscard]] bool wr_add_loops(const wr_level_context *context, const wr_cell_masks *masks,
                                unsigned looped_quarters, int64_t *loop_count);

#endif
