#include "kinds/level/carve/roads.h"

#include "kinds/level/carve/outline.h"

static constexpr int32_t MIN_DISTRICT_SIDE = 3;
/* A road moves from its even spacing by up to a district's spare cells divided by this. */
static constexpr int32_t JITTER_DIVISOR = 6;
/* The forum extends into a district by up to the district's side divided by this. */
static constexpr int32_t FORUM_MARGIN_DIVISOR = 3;
/* The minimum length of a road segment, in road widths. */
static constexpr int32_t MIN_SEGMENT_ASPECT = 4;

/* Appends to `districts->roads[axis]` up to `road_count` evenly spaced, jittered positions. */
[[nodiscard]] static bool choose_road_positions(const wr_level_context *context,
                                                wr_districts *districts, wr_axis axis,
                                                int32_t road_count) {
    wr_rect interior = wr_get_level_interior(context->level);
    int32_t start = axis == WR_X ? interior.left : interior.top;
    int32_t length = (axis == WR_X ? interior.right : interior.bottom) - start;
    int32_t road_width = wr_get_road_width(context);
    road_count =
        WR_MIN(road_count, (length - MIN_DISTRICT_SIDE) / (road_width + MIN_DISTRICT_SIDE));
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element->seed, "roads"), axis);
    for (int32_t i = 0; i < road_count; i++) {
        int64_t district_total = length - road_count * road_width;
        int32_t jitter =
            (int32_t)(district_total / (road_count + 1) - MIN_DISTRICT_SIDE) / JITTER_DIVISOR;
        int32_t position = start + (int32_t)(district_total * (i + 1) / (road_count + 1)) +
                           i * road_width +
                           wr_random_int(wr_derive_seed(seed, (uint64_t)i), -jitter, jitter);
        if (!WR_PUSH(context->arena, &districts->roads[axis], position)) {
            return false;
        }
    }
    return true;
}

/* Returns whether `rect` overlaps the sketch's rock, or overlaps or touches its floor. */
static bool is_near_sketch(const wr_cell_masks *masks, wr_rect rect) {
    return wr_is_any_cell_set(&masks->authored, wr_inflate_rect(rect, 1)) ||
           wr_is_any_cell_set(&masks->solid, rect);
}

/* Makes `shape` open floor that is claimed and retained. */
static void carve_road_shape(wr_level *level, wr_cell_masks *masks, const wr_shape *shape) {
    wr_carve_shape(level, shape);
    wr_set_shape_cells(&masks->claimed, shape);
    wr_set_shape_cells(&masks->retained, shape);
}

/* Carves the road that starts at `position` on `axis`. A sketch divides it into segments, of which
 * the short ones are omitted. */
static void carve_road(const wr_level_context *context, wr_cell_masks *masks, wr_axis axis,
                       int32_t position) {
    wr_rect interior = wr_get_level_interior(context->level);
    int32_t road_width = wr_get_road_width(context);
    wr_cell first =
        axis == WR_X ? (wr_cell){position, interior.top} : (wr_cell){interior.left, position};
    wr_direction across = axis == WR_X ? WR_TO_EAST : WR_TO_SOUTH;
    wr_direction along = axis == WR_X ? WR_TO_SOUTH : WR_TO_EAST;
    int32_t length = axis == WR_X ? interior.bottom - interior.top : interior.right - interior.left;
    int32_t start = 0;
    for (int32_t end = context->sketch ? 0 : length; end <= length; end++) {
        wr_cell first_lane = wr_step_cell(first, along, end);
        wr_cell last_lane = wr_step_cell(first_lane, across, road_width - 1);
        if (end < length &&
            !is_near_sketch(masks, wr_make_rect_from_cells(first_lane, last_lane))) {
            continue;
        }
        if (end - start >= WR_MIN(length, MIN_SEGMENT_ASPECT * road_width)) {
            wr_rect segment = wr_make_rect_from_cells(wr_step_cell(first, along, start),
                                                      wr_step_cell(last_lane, along, -1));
            carve_road_shape(context->level, masks, &(wr_shape){.box = wr_rect_to_box(segment)});
        }
        start = end + 1;
    }
}

/* Stores in `*low` and `*high` the forum's extent along `axis`: that of the middle road, widened
 * equally on both sides towards `requested_size`. */
static void get_forum_extent(const wr_level_context *context, const wr_districts *districts,
                             wr_axis axis, double requested_size, int32_t *low, int32_t *high) {
    wr_rect interior = wr_get_level_interior(context->level);
    const int32_t *roads = districts->roads[axis].items;
    size_t road_count = districts->roads[axis].count;
    size_t middle = road_count / 2;
    int32_t road_width = wr_get_road_width(context);
    int32_t min = middle > 0 ? roads[middle - 1] + road_width : interior.left;
    int32_t max = middle + 1 < road_count ? roads[middle + 1]
                  : axis == WR_X          ? interior.right
                                          : interior.bottom;
    int32_t max_margin =
        WR_MIN(roads[middle] - min, max - roads[middle] - road_width) / FORUM_MARGIN_DIVISOR;
    int32_t margin = (int32_t)wr_clamp((requested_size - road_width) / 2, 1, max_margin);
    *low = roads[middle] - margin;
    *high = roads[middle] + road_width + margin;
}

/* Adds the `crossing` element as a room where the middle roads cross, if the recipe requests a
 * forum and no sketch is in the way. */
[[nodiscard]] static bool carve_forum(const wr_level_context *context, wr_cell_masks *masks,
                                      const wr_districts *districts, wr_room_elements *elements) {
    wr_level *level = context->level;
    wr_pending_room forum = {.region = WR_NO_REGION};
    if (districts->roads[WR_X].count == 0 || districts->roads[WR_Y].count == 0 ||
        !wr_get_keyword(context->element, WR_P_FORUM) ||
        !wr_make_child(context->element, WR_P_CROSSING, 0,
                       WR_DERIVE_NAMED_SEED(context->element->seed, "forum"), NULL,
                       &forum.element)) {
        return true;
    }
    wr_rect rect;
    get_forum_extent(context, districts, WR_X,
                     wr_get_length(&forum.element, WR_P_WIDTH, level->width), &rect.left,
                     &rect.right);
    get_forum_extent(context, districts, WR_Y,
                     wr_get_length(&forum.element, WR_P_DEPTH, level->height), &rect.top,
                     &rect.bottom);
    if (is_near_sketch(masks, rect)) {
        return true;
    }
    wr_shape shape = {.box = wr_rect_to_box(rect)};
    if (!wr_apply_room_outline(context, &forum.element, &shape) ||
        !wr_ensure_mask(context, &masks->walled)) {
        return false;
    }
    carve_road_shape(level, masks, &shape);
    wr_set_shape_cells(&masks->walled, &shape);
    const wr_pending_room *copy = wr_copy_items(context->arena, &forum, 1, sizeof forum);
    return copy &&
           wr_add_room(context, elements, copy, &shape, wr_get_room_outline(&forum.element, rect));
}

bool wr_carve_roads(const wr_level_context *context, wr_cell_masks *masks, wr_districts *districts,
                    wr_room_elements *elements) {
    int32_t road_count = (int32_t)wr_get_integer(context->element, WR_P_ROADS);
    wr_axis shorter_axis = context->level->width >= context->level->height ? WR_Y : WR_X;
    if (!choose_road_positions(context, districts, shorter_axis, (road_count + 1) / 2) ||
        !choose_road_positions(context, districts, (wr_axis)!shorter_axis, road_count / 2) ||
        !wr_ensure_mask(context, &masks->claimed) || !wr_ensure_mask(context, &masks->retained)) {
        return false;
    }
    for (wr_axis axis = WR_X; axis <= WR_Y; axis++) {
        for (size_t i = 0; i < districts->roads[axis].count; i++) {
            carve_road(context, masks, axis, districts->roads[axis].items[i]);
        }
    }
    return carve_forum(context, masks, districts, elements);
}
