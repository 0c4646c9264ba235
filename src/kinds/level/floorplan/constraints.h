/* Minimizes a weighted sum of distances subject to difference constraints. The dual of this linear
 * program is a minimum-cost flow, which is solved by successive shortest paths with the variables
 * as node potentials. So every intermediate assignment satisfies the constraints. */
#ifndef WR_KINDS_LEVEL_FLOORPLAN_CONSTRAINTS_H
#define WR_KINDS_LEVEL_FLOORPLAN_CONSTRAINTS_H

#include "base/arena.h"
#include "base/budget.h"

/* The `penalty` of a constraint that must hold. */
constexpr int32_t WR_HARD_CONSTRAINT = INT32_MAX;

/* values[high] - values[low] >= gap. */
typedef struct wr_constraint {
    uint32_t low, high;
    int32_t gap;
    int32_t penalty; /* The cost of each unit by which it is violated. */
    int32_t tension; /* The cost of each unit of the difference; 0 unless the constraint is hard. */
} wr_constraint;

/* Replaces the `value_count` `values`, which must satisfy the hard `constraints`, by an assignment
 * of minimum cost. Returns false if allocation in `scratch` fails or `budget` is exhausted. */
[[nodiscard]] bool wr_solve_constraints(int32_t *values, uint32_t value_count,
                                        const wr_constraint *constraints, uint32_t constraint_count,
                                        wr_arena *scratch, wr_budget *budget);

#endif
