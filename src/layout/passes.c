#include "layout/passes.h"

#include "layout/traversal_state.h"

bool wr_run_passes(wr_layout *layout, const wr_pass *passes, size_t pass_count, void *state) {
    for (const wr_pass *pass = passes; pass < passes + pass_count; pass++) {
        if (layout->traversal->remaining_pass_count == 0) {
            return true;
        }
        if (pass->is_needed && !pass->is_needed(state)) {
            continue;
        }
        layout->traversal->remaining_pass_count--;
        wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
        bool ok = WR_PUSH(layout->arena, &layout->map->passes, pass->name) && pass->run(state);
        wr_arena_rewind(&layout->scratch, mark);
        if (!ok) {
            return false;
        }
    }
    return true;
}

bool wr_run_nested_passes(wr_layout *layout, const wr_pass *passes, size_t pass_count,
                          void *state) {
    size_t remaining_count = layout->traversal->remaining_pass_count;
    size_t recorded_count = layout->map->passes.count;
    layout->traversal->remaining_pass_count = SIZE_MAX;
    bool ok = wr_run_passes(layout, passes, pass_count, state);
    layout->traversal->remaining_pass_count = remaining_count;
    layout->map->passes.count = recorded_count;
    return ok;
}
