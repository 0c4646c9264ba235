/* Rejects a recipe whose nested divisions multiply past a limit, before any of them starts. */
#ifndef WR_LAYOUT_NESTED_BOUND_H
#define WR_LAYOUT_NESTED_BOUND_H

#include "layout/layout.h"

/* Fails with an error if the divisions that are nested in `root` must exceed the region limit or
 * the budget for every seed. It follows the bodies as far as every region is certain to have one
 * that fills it. Consumes nothing. */
[[nodiscard]] bool wr_check_nested_limits(wr_layout *layout, const wr_layout_node *root);

#endif
