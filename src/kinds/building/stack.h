/* Plans the floors of a building one above the other, each with stairs from the previous. */
#ifndef WR_KINDS_BUILDING_STACK_H
#define WR_KINDS_BUILDING_STACK_H

#include "kinds/building/floor.h"

/* The floors in the order of their levels: from the ground floor up, and then the cellar. */
typedef struct wr_floor_stack {
    wr_floor *floors;
    size_t count;
} wr_floor_stack;

/* Plans in `*stack`, in the scratch arena, up to `storey_count` of the `storeys` of `type` and its
 * `cellar`. A floor is left out if no stairs to it fit. Returns false after reporting an error. */
[[nodiscard]] bool wr_plan_floors(wr_layout *layout, const wr_element *type, const wr_plot *plot,
                                  size_t storey_count, wr_floor_stack *stack);

/* Returns the number of the `storeys` of `type` that are not null. */
size_t wr_count_listed_storeys(const wr_element *type);

#endif
