#include "kinds/level/cost.h"

#include "kinds/level/connect/loops.h"
#include "split/split.h"

/* Budget units. They are measured values, rounded up; tests/level/cost_test.c checks them. */
constexpr double LEVEL_COST = 1500;
constexpr double CELL_COST = 22;
constexpr double SECRET_DOOR_CELL_COST = 12;
constexpr double HIGHLIGHT_CELL_COST = 16;
constexpr double FURNISHING_CELL_COST = 64;
/* What the streets and lots of a thin level add to a splitter's `lattice_leaf_cost`. */
constexpr double THIN_LEAF_COST = 3700;

/* Leaves below this area cost no more for each cell, apart from SMALL_LEAF_COST for each leaf. */
constexpr double MIN_COUNTED_LEAF_AREA = 100;
constexpr double SMALL_LEAF_COST = 200;

/* Returns the cost of dividing `box` into irregular leaves of the maximum size that the body of the
 * level `element` sets. Returns 0 if the body is not such a division. */
static double compute_division_cost(const wr_layout *layout, const wr_element *element,
                                    wr_box box) {
    wr_element body;
    if (wr_needs_position(element, WR_P_BODY) ||
        !wr_make_child(element, WR_P_BODY, 0, wr_derive_child_seed(layout, element->seed, 0), NULL,
                       &body)) {
        return 0;
    }
    const wr_splitter *splitter = wr_get_display(&body)->splitter;
    if (!splitter || splitter->bounds.lattice_leaf_cost == 0 ||
        wr_get_number(&body, WR_P_STOP_CHANCE) > 0 || wr_has_value(&body, WR_P_WIDTH) ||
        wr_has_value(&body, WR_P_DEPTH)) {
        return 0;
    }
    wr_split_settings settings = wr_read_split_settings(splitter, &body, box, true);
    double leaf_area = WR_MIN(settings.max_area, settings.max_size[WR_X] * settings.max_size[WR_Y]);
    double min_area = settings.min_size[WR_X] * settings.min_size[WR_Y];
    double leaf_cost = splitter->bounds.lattice_leaf_cost +
                       (wr_get_keyword(element, WR_P_WALLS) == WR_THIN ? THIN_LEAF_COST : 0);
    /* A piece of under twice the minimum size on both axes may remain undivided. */
    return wr_get_box_area(box) *
           (leaf_cost / WR_MAX(WR_MAX(leaf_area, min_area), MIN_COUNTED_LEAF_AREA) +
            SMALL_LEAF_COST / WR_MAX(leaf_area, 4 * min_area));
}

int64_t wr_compute_min_level_cost(const wr_layout *layout, const wr_element *element, wr_box box) {
    double area = wr_get_box_area(box);
    double cell_cost = CELL_COST +
                       (wr_get_number(element, WR_P_SECRET_DOORS) > 0 ? SECRET_DOOR_CELL_COST : 0) +
                       (wr_get_keyword(element, WR_P_HIGHLIGHT_LOOPS) ? HIGHLIGHT_CELL_COST : 0);
    double loop_count = WR_MIN((double)wr_compute_requested_loop_count(element, area), area);
    return (int64_t)(LEVEL_COST + area * cell_cost + loop_count * WR_LEVEL_LOOP_COST +
                     compute_division_cost(layout, element, box));
}

void wr_grant_furnishing_headroom(wr_layout *layout, const wr_element *element, wr_box box) {
    if (wr_has_value(element, WR_P_PURPOSE)) {
        wr_grant_headroom(layout, (double)layout->budget_headroom +
                                      FURNISHING_CELL_COST * wr_get_box_area(box));
    }
}
