#include "kinds/level/carve/fixed_rooms.h"

#include "geometry/measure.h"
#include "kinds/level/carve/claim.h"
#include "layout/fit.h"

/* Returns whether `box` can hold the fixed size of `element`.
 */
static bool can_hold_room(wr_box box, const wr_element *element) {
    return wr_get_box_width(box) >= wr_get_fixed_length(element, WR_X) &&
           wr_get_box_depth(box) >= wr_get_fixed_length(element, WR_Y);
}

/* Returns the region in which `room` may move. */
static uint32_t get_enclosing_region(const wr_level_context *context, const wr_pending_room *room) {
    return room->region == context->region ? room->region
                                           : context->layout->map->tree.items[room->region].parent;
}

/* Returns the interval in `available` that is nearest to being centered on `original`. Its length
 * is `fixed_length`, or as near to the original's as possible if that is 0. */
static wr_interval move_interval(wr_interval original, int32_t fixed_length,
                                 wr_interval available) {
    int32_t length = fixed_length > 0
                         ? fixed_length
                         : WR_MIN(original.high - original.low, available.high - available.low);
    int32_t low = WR_MAX(available.low, WR_MIN((original.low + original.high - length) / 2,
                                               available.high - length));
    return (wr_interval){low, low + length};
}

bool wr_fit_fixed_room(const wr_level_context *context, const wr_cell_masks *masks,
                       const wr_pending_room *room, wr_shape *shape) {
    const wr_element *element = &room->element;
    if (!can_hold_room(shape->box, element)) {
        *shape = wr_get_level_region_shape(context, get_enclosing_region(context, room));
        if (!wr_clip_to_free_cells(context, masks, room->region, shape) ||
            !wr_reduce_to_largest_box(context, shape)) {
            return false;
        }
    }
    if (!can_hold_room(shape->box, element)) {
        *shape = (wr_shape){};
        return true;
    }
    wr_rect original = wr_box_to_rect(wr_get_level_region_shape(context, room->region).box);
    wr_rect available = wr_box_to_rect(shape->box);
    wr_interval x = move_interval((wr_interval){original.left, original.right},
                                  wr_get_fixed_length(element, WR_X),
                                  (wr_interval){available.left, available.right});
    wr_interval y = move_interval((wr_interval){original.top, original.bottom},
                                  wr_get_fixed_length(element, WR_Y),
                                  (wr_interval){available.top, available.bottom});
    *shape = (wr_shape){.box = {x.low, y.low, x.high, y.high}};
    return true;
}

bool wr_validate_omitted_room(const wr_level_context *context, const wr_pending_room *room) {
    const wr_element *element = &room->element;
    warren_error *error = context->layout->error;
    uint32_t region = get_enclosing_region(context, room);
    wr_shape enclosing = wr_get_level_region_shape(context, region);
    int32_t wall = context->level->is_thick;
    wr_rect floor = wr_box_to_rect(enclosing.box);
    floor = wr_intersect_rects(
        (wr_rect){floor.left, floor.top, floor.right - wall, floor.bottom - wall},
        wr_get_level_interior(context->level));
    bool is_leaf = context->layout->map->tree.items[region].flags & WR_REGION_PIECE;
    bool is_large_enough = can_hold_room(wr_rect_to_box(floor), element);
    int32_t width = wr_get_fixed_length(element, WR_X);
    int32_t depth = wr_get_fixed_length(element, WR_Y);
    const char *name = element->style->kind.name;
    wr_span span = wr_get_property_span(element, width > 0 ? WR_P_WIDTH : WR_P_DEPTH);
    if (width == 1 || depth == 1) {
        return wr_fail_at(
            error, WARREN_ERROR_INPUT, span,
            "the room '%s' is 1 cell wide, but a room is at least 2x2; increase its 'size'", name);
    }
    int32_t corridor_width = wr_get_corridor_width(context);
    if ((width > 0 && width < corridor_width) || (depth > 0 && depth < corridor_width)) {
        return wr_fail_at(
            error, WARREN_ERROR_IMPOSSIBLE, span,
            "the room '%s' is narrower than the 'corridor-width' of %d; increase its 'size'", name,
            (int)corridor_width);
    }
    if (context->sketch || (is_leaf && (enclosing.cells || is_large_enough))) {
        return true;
    }
    if (is_large_enough) {
        return wr_fail_at(error, WARREN_ERROR_IMPOSSIBLE, span,
                          "the room '%s' cannot keep its size, because other floor is in the way; "
                          "reduce its 'size', give it as a percentage, or enlarge the level",
                          name);
    }
    return wr_fail_at(error, WARREN_ERROR_IMPOSSIBLE, span,
                      "the room '%s' needs %dx%d cells, but only %dx%d are left for its floor; "
                      "reduce its 'size', give it as a percentage, or enlarge its container",
                      name, (int)WR_MAX(width, 2), (int)WR_MAX(depth, 2),
                      (int)WR_MAX(floor.right - floor.left, 0),
                      (int)WR_MAX(floor.bottom - floor.top, 0));
}
