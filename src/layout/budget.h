/* Charges operations to the generation's budget, and reports when it is exhausted. base/budget.h
 * defines the unit. */
#ifndef WR_LAYOUT_BUDGET_H
#define WR_LAYOUT_BUDGET_H

#include "layout/context.h"

/* Returns the advice that ends an error about `element` exceeding a limit. */
const char *wr_get_limit_remedy(const wr_element *element);

/* Reports that `element` exceeds the budget, with the budget's size and the remedies. */
void wr_report_budget_exhausted(wr_layout *layout, const wr_element *element);

/* Consumes `units` of the budget. If that exhausts it, fails with an error at `element`. */
[[nodiscard]] static inline bool wr_consume_budget(wr_layout *layout, const wr_element *element,
                                                   int64_t units) {
    if (!wr_budget_consume(&layout->budget, units)) {
        wr_report_budget_exhausted(layout, element);
        return false;
    }
    return true;
}

/* Fails with an error at `element` if fewer than `units` of the budget remain; consumes nothing.
 * Call it before expensive work, with a lower bound on what that work will consume: an
 * overestimate would reject a map that fits. `units` may be arbitrarily large. */
[[nodiscard]] bool wr_require_budget(wr_layout *layout, const wr_element *element, double units);

/* Lets the map exceed the default budget by `units`, which must be in proportion to a size that has
 * passed its arithmetic check. A lower bound admits some requests that need more than the budget,
 * and it is better to complete those than to reject them after seconds. Grants do not add up, a
 * budget that the caller set gets none, and no single lower bound may exceed the budget itself. */
void wr_grant_headroom(wr_layout *layout, double units);

/* Call after an operation on a wr_workspace fails, since those report no error themselves. Reports
 * an error at `element` if the cause was the budget. Always returns false. */
[[nodiscard]] bool wr_fail_geometry(wr_layout *layout, const wr_element *element);

#endif
