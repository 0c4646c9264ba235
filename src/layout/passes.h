/* The pass runner. A generator is a table of named passes, so that warren_generate_until can stop
 * after any of them. */
#ifndef WR_LAYOUT_PASSES_H
#define WR_LAYOUT_PASSES_H

#include "layout/layout.h"

typedef struct wr_pass {
    const char *name; /* Recorded in the map; see warren_map_pass_at. */
    bool (*run)(void *state);
    bool (*is_needed)(const void *state); /* NULL if the pass always runs. */
} wr_pass;

/* Runs each of `passes` that is needed, in order, with `state` as its argument, and rewinds
 * `layout->scratch` after each. Returns true without running the rest once the caller's pass limit
 * is reached, and false if a pass fails. */
[[nodiscard]] bool wr_run_passes(wr_layout *layout, const wr_pass *passes, size_t pass_count,
                                 void *state);

/* Like wr_run_passes, for the steps of one pass. They are not recorded, and not counted towards the
 * caller's limit. */
[[nodiscard]] bool wr_run_nested_passes(wr_layout *layout, const wr_pass *passes, size_t pass_count,
                                        void *state);

#endif
