/* Divides a floor into rooms: the cheapest of a fixed number of drafts. */
#ifndef WR_KINDS_BUILDING_PLAN_PLANNER_H
#define WR_KINDS_BUILDING_PLAN_PLANNER_H

#include "kinds/building/plan/draft.h"

typedef struct wr_storey_request {
    const wr_element *storey;
    const wr_plot *plot;
    const wr_storey_outline *outline;
    /* The cells of `outline` on which stairs from the previous floor can land, all in blocks. There
     * are none on the ground floor. */
    const wr_cell *landings;
    size_t landing_count;
    const wr_element *next_storey; /* The floor that needs stairs from this one, or NULL. */
} wr_storey_request;

/* Returns the plan of the floor, in the scratch arena, or NULL after reporting an error. The
 * request's `plot` and `outline` must outlive it. */
[[nodiscard]] wr_draft *wr_plan_storey(wr_layout *layout, const wr_storey_request *request);

#endif
