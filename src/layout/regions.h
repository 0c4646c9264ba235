/* Adds regions to the map's tree, within the region limit and the budget. */
#ifndef WR_LAYOUT_REGIONS_H
#define WR_LAYOUT_REGIONS_H

#include "layout/context.h"

/* The budget units that each region consumes: its size in bytes. */
constexpr int64_t WR_REGION_COST = 32;
static_assert(sizeof(wr_region) == WR_REGION_COST);

/* Appends `count` children to `parent`, which must have none; WR_NO_REGION appends the root. They
 * have the kind of `element`, no flags and no shape. Returns the index of the first, or
 * WR_NO_REGION after an error. Invalidates pointers into the tree. */
[[nodiscard]] uint32_t wr_add_regions(wr_layout *layout, const wr_element *element, uint32_t parent,
                                      size_t count);

/* Consumes the budget for `count` more regions and reserves capacity for them, for a caller that
 * appends them itself. Fails with an error at `element` if that exceeds a limit. */
[[nodiscard]] bool wr_reserve_regions(wr_layout *layout, const wr_element *element, size_t count);

/* Fails with an error at `element` if `count` more regions would exceed WR_MAX_REGION_COUNT.
 * `count` may be arbitrarily large. Reserves nothing. */
[[nodiscard]] bool wr_require_regions(wr_layout *layout, const wr_element *element, double count);

#endif
