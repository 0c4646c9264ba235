/* A lower bound on the cost of a block, which rejects an oversize town before any lot is made. */
#ifndef WR_KINDS_TOWN_BLOCK_COST_H
#define WR_KINDS_TOWN_BLOCK_COST_H

#include "kinds/town/wards.h"

/* Returns a lower bound on the budget units that wr_build_blocks will consume for `block`. It
 * counts the subtraction of the streets and the division into lots. It omits the buildings, since
 * whether one fits is known only once its lot exists. */
double wr_compute_min_block_cost(const wr_layout *layout, const wr_pending_block *block);

#endif
