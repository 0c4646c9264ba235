/* The operation budget: one counter that bounds the time and memory of a generation.
 *
 * A unit is about ten nanoseconds of work or one retained byte, whichever is more. A cost must be
 * the same on every platform, so it must not use the `sizeof` of a type that holds a pointer. */
#ifndef WR_BASE_BUDGET_H
#define WR_BASE_BUDGET_H

#include <stdint.h>

typedef struct wr_budget {
    int64_t remaining; /* Negative once the budget is exhausted. */
} wr_budget;

/* Returns whether more was consumed from `budget` than it had. */
static inline bool wr_budget_is_exhausted(const wr_budget *budget) {
    return budget->remaining < 0;
}

/* Subtracts `units` from `budget`. Returns false if that exhausts it. */
[[nodiscard]] static inline bool wr_budget_consume(wr_budget *budget, int64_t units) {
    budget->remaining -= units;
    return !wr_budget_is_exhausted(budget);
}

#endif
