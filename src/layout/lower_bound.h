/* Rejects an oversize division before the work starts, from a lower bound on its region count and
 * its splitter's cost for each region. What no bound catches is stopped by the budget. */
#ifndef WR_LAYOUT_LOWER_BOUND_H
#define WR_LAYOUT_LOWER_BOUND_H

#include "layout/divider.h"

/* The fraction of its target leaf count that a division of a concave shape reaches, where clipping
 * discards tiles and parts of the target. */
constexpr double WR_CONCAVE_YIELD = 0.25;

/* The same for a small division inside another. */
constexpr double WR_NESTED_YIELD = 0.75;

/* Fails with an error if dividing `container` with `divider` must exceed the region limit or the
 * remaining budget. Consumes nothing. */
[[nodiscard]] bool wr_check_division_limits(const wr_divider *divider, const wr_shape *container);

/* Returns whether a division with `settings` reaches its target leaf count if the minimum size
 * allows it. */
bool wr_reaches_target(const wr_split_settings *settings);

/* Returns a lower bound on the leaves of nested divisions of `container` that aim for `target`
 * leaves in all, and stop at the minimum size of `divider`. */
double wr_bound_nested_leaves(const wr_divider *divider, const wr_shape *container, double target);

/* Fails with an error if `leaf_count` leaves that `divider` makes in `container` exceed a limit. */
[[nodiscard]] bool wr_require_leaves(const wr_divider *divider, const wr_shape *container,
                                     double leaf_count);

#endif
