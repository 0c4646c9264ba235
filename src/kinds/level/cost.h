/* The minimum cost of a level, which is known before any of it is generated.
 *
 * A level consumes its minimum cost or what its passes consume, whichever is more. The rates cover
 * the passes of the built-in recipes, so for those the minimum alone decides whether a request fits
 * the budget, and an oversize one is rejected at once. */
#ifndef WR_KINDS_LEVEL_COST_H
#define WR_KINDS_LEVEL_COST_H

#include "layout/layout.h"

/* The budget units that adding one loop consumes. */
constexpr int64_t WR_LEVEL_LOOP_COST = 400;

/* Returns the budget units that a level of `element` with the size of `box` consumes at least. */
int64_t wr_compute_min_level_cost(const wr_layout *layout, const wr_element *element, wr_box box);

/* Lets the map exceed the default budget by what roles, props and text can cost in the level
 * `element` of size `box`, if it has a `purpose`. A size that fits bare then also fits furnished.
 */
void wr_grant_furnishing_headroom(wr_layout *layout, const wr_element *element, wr_box box);

#endif
