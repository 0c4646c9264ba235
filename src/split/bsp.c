/* The bsp-tree splitter: one straight cut along an axis of the shape's oriented box. */
#include "split/bsp.h"

void wr_find_cuttable_axes(const wr_split *split, bool may_cut[2]) {
    const double *max_size = split->settings->max_size;
    may_cut[WR_X] = wr_get_box_width(split->shape.box) > max_size[WR_X];
    may_cut[WR_Y] = wr_get_box_depth(split->shape.box) > max_size[WR_Y];
    if (!split->only_oversize || wr_get_shape_area(&split->shape) > split->settings->max_area) {
        may_cut[WR_X] = may_cut[WR_Y] = true;
    }
}

/* Cuts the shape in two at a position within `ratio`; see wr_splitter.split. */
[[nodiscard]] static bool split_bsp(wr_split *split) {
    const wr_split_settings *settings = split->settings;
    wr_oriented_box frame = wr_find_oriented_box(&split->shape);
    double width = wr_get_box_width(frame.box);
    double depth = wr_get_box_depth(frame.box);
    bool can_cut[2];
    wr_find_cuttable_axes(split, can_cut);
    can_cut[WR_X] &= width >= 2 * settings->min_size[WR_X];
    can_cut[WR_Y] &= depth >= 2 * settings->min_size[WR_Y];
    if (!can_cut[WR_X] && !can_cut[WR_Y]) {
        return wr_decline_without_retry(split);
    }
    if (!wr_reserve_tiles(split, 2, false)) {
        return false;
    }
    wr_axis picked = wr_pick_axis(settings->axis, width, depth, (uint32_t)split->seed);
    wr_axis axis = wr_resolve_cut_axis(picked, can_cut[WR_X], can_cut[WR_Y]);
    double size = wr_get_box_size(frame.box, axis);
    double min_size = settings->min_size[axis];
    double offset = wr_sample_length(settings->ratio, size, min_size, size - min_size,
                                     settings->on_lattice, split->seed);
    wr_box first = frame.box;
    wr_box second = frame.box;
    if (axis == WR_X) {
        first.right = second.left = frame.box.left + offset;
    } else {
        first.bottom = second.top = frame.box.top + offset;
    }
    wr_add_box_tile(split, first);
    wr_add_box_tile(split, second);
    return wr_clip_box_tiles(split, frame);
}

const wr_splitter wr_bsp_splitter = {
    .split = split_bsp,
    .is_box_bisector = true,
    .bounds = {.region_cost = 90,
               .regions_per_leaf = 2,
               .branching_factor = 2,
               .leaves_per_max_box = 1},
};
