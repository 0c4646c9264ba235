#include "kinds/building/plan/hub.h"

#include "kinds/building/plan/front_door.h"
#include "kinds/building/plan/hallways.h"

static constexpr double HUB_COST_WEIGHT = 2.5;

/* Returns `inner` extended to each end of `outer` from which it is too near for a room. */
static wr_interval absorb_margins(wr_interval inner, wr_interval outer) {
    return (wr_interval){inner.low - outer.low < WR_MIN_ROOM_SIDE ? outer.low : inner.low,
                         outer.high - inner.high < WR_MIN_ROOM_SIDE ? outer.high : inner.high};
}

/* Returns an interval of about `length` within `outer` that contains `position`. It starts at an
 * end of `outer` if it can, unless `is_centered`. */
static wr_interval fit_interval(wr_interval outer, double length, int32_t position,
                                bool is_centered) {
    int32_t cell_count = (int32_t)wr_clamp(round(length), WR_MIN_ROOM_SIDE, outer.high - outer.low);
    bool is_in_low_half = 2 * position < outer.low + outer.high;
    int32_t low = is_in_low_half ? outer.low : outer.high - cell_count;
    if (is_centered || position < low || position >= low + cell_count) {
        low = WR_MAX(WR_MIN(position - cell_count / 2, outer.high - cell_count), outer.low);
    }
    return absorb_margins((wr_interval){low, low + cell_count}, outer);
}

/* Returns a hall of about the area of `brief` in `block`, around `entrance`. It spans the block
 * along one axis or along neither; an axial one spans its shorter side. */
static wr_rect sample_hall(wr_draft *draft, const wr_room_brief *brief, wr_rect block,
                           wr_cell entrance) {
    wr_axis axis = brief->is_axial ? wr_get_other_axis(wr_get_hub_axis(draft, block))
                   : wr_sample_noise(draft, 1) < 0.5 ? WR_X
                                                     : WR_Y;
    wr_axis other = wr_get_other_axis(axis);
    bool spans_block = brief->is_axial || wr_sample_noise(draft, 1) < 0.55;
    double length = spans_block ? wr_get_rect_length(block, axis)
                                : sqrt(brief->area) * (0.9 + wr_sample_noise(draft, 0.4));
    wr_rect hall = wr_replace_interval(block, axis,
                                       fit_interval(wr_get_interval(block, axis), length,
                                                    wr_get_coordinate(entrance, axis), false));
    length = brief->area / wr_get_rect_length(hall, axis) - 0.75 + wr_sample_noise(draft, 1.5);
    bool is_centered = !brief->is_axial && wr_sample_noise(draft, 1) < 0.2;
    return wr_replace_interval(hall, other,
                               fit_interval(wr_get_interval(block, other), length,
                                            wr_get_coordinate(entrance, other), is_centered));
}

/* Returns the first stretch of a hallway in `block`, which starts at `entrance` and runs in
 * `direction`: across the block, up to a room at its end, or for a few cells. */
static wr_rect sample_hallway(wr_draft *draft, int32_t width, wr_rect block, wr_cell entrance,
                              wr_direction direction) {
    wr_axis axis = wr_get_step_axis(direction);
    wr_axis across = wr_get_other_axis(axis);
    wr_interval extent = wr_get_interval(block, axis);
    int32_t start = wr_get_coordinate(entrance, axis);
    int32_t max_length = direction < WR_TO_EAST ? start + 1 - extent.low : extent.high - start;
    const int32_t lengths[] = {max_length, max_length - 3, max_length - 3, max_length - 4, 2, 3};
    int32_t length =
        lengths[wr_random_index(wr_advance_seed(&draft->stream), WR_COUNT_OF(lengths))];
    length = WR_MIN(WR_MAX(length, 2), max_length);
    wr_rect hallway =
        wr_make_rect_from_cells(entrance, wr_step_cell(entrance, direction, length - 1));
    hallway =
        wr_replace_interval(hallway, axis, absorb_margins(wr_get_interval(hallway, axis), extent));

    wr_interval bounds = wr_get_interval(block, across);
    width = WR_MIN(width, bounds.high - bounds.low);
    int32_t offset = (width - (wr_sample_noise(draft, 1) < 0.5)) / 2;
    int32_t low = (int32_t)wr_clamp(wr_get_coordinate(entrance, across) - offset, bounds.low,
                                    bounds.high - width);
    return wr_replace_interval(hallway, across,
                               absorb_margins((wr_interval){low, low + width}, bounds));
}

void wr_add_hub(wr_draft *draft, wr_cell entrance) {
    constexpr double WIDE_LANDING_PROBABILITY = 0.45;
    const wr_draft_context *context = draft->context;
    const wr_room_brief *brief = &context->brief->rooms.items[0];
    size_t zone = wr_find_block(context->outline, entrance);
    wr_rect block = context->outline->blocks.items[zone];
    wr_direction inward = context->is_ground_floor ? wr_reverse_direction(context->plot->front)
                                                   : (wr_direction)(int)wr_sample_noise(draft, 4);
    wr_rect rect;
    if (brief->hallway_width > 0) {
        /* A hallway of one cell has space for stairs only at its ends. */
        bool is_widened =
            brief->hallway_width == 1 && wr_sample_noise(draft, 1) < WIDE_LANDING_PROBABILITY;
        rect = sample_hallway(draft, brief->hallway_width + is_widened, block, entrance, inward);
        draft->cost += wr_rate_hallway(draft, rect);
    } else {
        rect = sample_hall(draft, brief, block, entrance);
        draft->cost += HUB_COST_WEIGHT * wr_rate_room_rect(draft, brief, rect);
    }
    draft->rooms[draft->room_count++] =
        (wr_draft_room){brief, rect, entrance, context->plot->front};
    wr_assign_cells(draft, rect, entrance, WR_HUB);
    /* What lies beyond the end of a hallway stays in one piece. */
    bool cuts_sides_first = brief->hallway_width == 0 && wr_sample_noise(draft, 1) < 0.5;
    wr_cut_zone(draft, zone, rect, wr_get_step_axis(wr_rotate_clockwise(inward, cuts_sides_first)));
    if (context->is_ground_floor) {
        wr_add_front_door(draft);
    } else {
        wr_get_draft_cell(draft, entrance)->flags |= WR_CELL_HAS_STAIRS;
    }
    if (brief->hallway_width > 0) {
        wr_branch_hallways(draft);
    }
}
