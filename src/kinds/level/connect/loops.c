#include "kinds/level/connect/loops.h"

#include "kinds/level/builder.h"
#include "kinds/level/cost.h"
#include "kinds/level/grid/quarters.h"
#include "kinds/level/grid/shortcuts.h"

static constexpr int64_t COST_PER_CELL = 4;
/* `loop-density` counts loops per this many cells. */
static constexpr double DENSITY_CELL_COUNT = 1000;

int64_t wr_compute_requested_loop_count(const wr_element *element, double area) {
    return (int64_t)round(wr_has_value(element, WR_P_LOOPS)
                              ? wr_get_number(element, WR_P_LOOPS)
                              : wr_get_number(element, WR_P_LOOP_DENSITY) * area /
                                    DENSITY_CELL_COUNT);
}

bool wr_add_loops(const wr_level_context *context, const wr_cell_masks *masks,
                  unsigned looped_quarters, int64_t *loop_count) {
    const wr_element *element = context->element;
    wr_level *level = context->level;
    int64_t requested_count = wr_get_requested_loop_count(context);
    int64_t count = wr_compute_loop_count(wr_count_level_elements(level), 1);
    wr_shortcut_request request = {.count = requested_count - count,
                                   .quarters = WR_ALL_QUARTERS & ~looped_quarters,
                                   .is_exhaustive = wr_has_value(element, WR_P_LOOPS),
                                   .seed = WR_DERIVE_NAMED_SEED(element->seed, "loops")};
    if (requested_count >= WR_QUARTER_COUNT) {
        request.count = WR_MAX(request.count, wr_count_bits(request.quarters));
    }
    if (request.count > 0) {
        int64_t max_added_count = WR_MIN(request.count, (int64_t)wr_get_level_area(level));
        if (!wr_consume_budget_per_cell(context, COST_PER_CELL) ||
            !wr_consume_level_budget(context, max_added_count * WR_LEVEL_LOOP_COST)) {
            return false;
        }
        int64_t added_count =
            wr_add_shortcuts(level, &masks->solid, request, wr_get_pass_scratch(context));
        if (added_count < 0) {
            return false;
        }
        count += added_count;
    }
    *loop_count = count;
    return count >= requested_count || !wr_has_value(element, WR_P_LOOPS) ||
           wr_fail_loop_count(context->layout, element, level, count, requested_count);
}
