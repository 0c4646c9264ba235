#include "kinds/town/block_cost.h"

#include "geometry/measure.h"
#include "kinds/town/frontage.h"
#include "split/split.h"

/* Returns a lower bound on the cost of wr_compute_frontage, which compares each edge of `block`
 * with at least the streets along those edges. */
static double compute_min_frontage_cost(const wr_pending_block *block) {
    if (!block->border.is_surrounded || !block->border.is_enclosed) {
        return 0;
    }
    wr_box_outline storage;
    double edge_count = (double)wr_count_edges(wr_get_outline(&block->node.shape, &storage));
    return (double)WR_EDGE_STREET_PAIR_COST * edge_count * edge_count;
}

/* Returns a lower bound on the cost of each leaf after the first in a division with `settings`. */
static double get_min_leaf_cost(const wr_split_settings *settings) {
    const wr_split_bounds *bounds = &settings->splitter->bounds;
    bool has_typical_cost = !settings->splitter->is_box_bisector;
    for (size_t i = 0; i < bounds->property_count; i++) {
        has_typical_cost &= !wr_is_declared(&settings->element, bounds->properties[i]);
    }
    return has_typical_cost ? bounds->region_cost * bounds->regions_per_leaf
                            : (double)WR_REGION_COST;
}

/* Returns a lower bound on the cost of dividing `block` with `splitter`, from the area that its
 * streets leave and the maximum area of a lot. */
static double compute_min_division_cost(const wr_pending_block *block, const wr_element *splitter) {
    const wr_shape *shape = &block->node.shape;
    wr_split_settings settings =
        wr_read_split_settings(wr_get_display(splitter)->splitter, splitter, shape->box, false);
    /* A leaf may exceed `max-area` if it is under twice the minimum size, or if `axis` forbids the
     * cut that it needs. */
    double min_side = 2 * WR_MAX(settings.min_size[WR_X], settings.min_size[WR_Y]);
    if (settings.axis != WR_AXIS_LONGER || settings.max_area < min_side * min_side) {
        return 0;
    }
    double inset = WR_MAX(block->border.padding, block->border.street_width / 2);
    double area = wr_get_shape_area(shape) - inset * wr_get_shape_perimeter(shape);
    return WR_MAX(area / settings.max_area - 1, 0) * get_min_leaf_cost(&settings);
}

double wr_compute_min_block_cost(const wr_layout *layout, const wr_pending_block *block) {
    wr_element body;
    bool has_splitter = !block->is_own_body &&
                        wr_make_first_body(layout, &block->node.element, &body) &&
                        wr_get_display(&body)->splitter;
    return compute_min_frontage_cost(block) +
           (has_splitter ? compute_min_division_cost(block, &body) : 0);
}
