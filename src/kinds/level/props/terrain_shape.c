#include "kinds/level/props/terrain_shape.h"

#include "geometry/point.h"
#include "kinds/level/props/elements.h"

/* A pool's default size, as a fraction of its room's. */
static constexpr double DEFAULT_POOL_FRACTION = 0.5;

/* The largest deviation of a pool's bank from an ellipse, as a fraction of its radius. */
static constexpr double POOL_ROUGHNESS = 0.3;

/* The control points of the noise around a pool. */
static constexpr int POOL_LOBE_COUNT = 9;

/* In cells. */
static constexpr double DEFAULT_STREAM_WIDTH = 2;
static constexpr double MAX_MEANDER_AMPLITUDE = 5;

/* Returns smooth noise from -1 to 1 at `position`, which is at least 0. It has a control point at
 * each integer, and repeats after `period` of them. */
static double sample_noise(wr_seed seed, double position, uint32_t period) {
    uint32_t index = (uint32_t)position;
    double t = position - index;
    double from = wr_random_unit(wr_derive_seed(seed, index % period));
    double to = wr_random_unit(wr_derive_seed(seed, (index + 1) % period));
    return 2 * wr_lerp(from, to, t * t * (3 - 2 * t)) - 1;
}

/* Returns half of the length `property` of the pool `element`, in a parent of `extent` cells. */
static double get_pool_radius(const wr_element *element, wr_property property, int32_t extent) {
    double length = wr_has_value(element, property) ? wr_get_length(element, property, extent)
                                                    : DEFAULT_POOL_FRACTION * extent;
    return WR_MAX(length, 1.5) / 2;
}

/* Returns the range of about `length` cells that is centered on `center`, as nearly as the parity
 * of `length` allows, within `low` to `high`. The members of the result are its start and end. */
static wr_cell center_range(double center, double length, int32_t low, int32_t high) {
    int32_t start = (int32_t)wr_clamp(round(center - length / 2), low, high - 1);
    return (wr_cell){start, (int32_t)wr_clamp(round(2 * center - start), start + 1, high)};
}

/* Returns the rectangle of about `size` around `center`, within `bounds`, as a shape. */
static wr_terrain_shape make_rectangle(const wr_element *element, wr_point center, wr_point size,
                                       wr_rect bounds) {
    wr_cell columns = center_range(center.x, size.x, bounds.left, bounds.right);
    wr_cell rows = center_range(center.y, size.y, bounds.top, bounds.bottom);
    return (wr_terrain_shape){.seed = WR_DERIVE_NAMED_SEED(element->seed, "bank"),
                              .fills_bounds = true,
                              .bounds = {columns.x, rows.x, columns.y, rows.y}};
}

wr_terrain_shape wr_make_pool(const wr_element *element, wr_point center, wr_rect parent,
                              wr_rect bounds) {
    wr_point radii = {get_pool_radius(element, WR_P_WIDTH, parent.right - parent.left),
                      get_pool_radius(element, WR_P_DEPTH, parent.bottom - parent.top)};
    if (wr_get_keyword(element, WR_P_BANKS)) {
        return make_rectangle(element, center, wr_scale_point(radii, 2), bounds);
    }
    wr_point reach = wr_scale_point(radii, 1 + POOL_ROUGHNESS);
    return (wr_terrain_shape){.seed = WR_DERIVE_NAMED_SEED(element->seed, "bank"),
                              .bounds = {(int32_t)WR_MAX(center.x - reach.x, bounds.left),
                                         (int32_t)WR_MAX(center.y - reach.y, bounds.top),
                                         (int32_t)WR_MIN(center.x + reach.x + 1, bounds.right),
                                         (int32_t)WR_MIN(center.y + reach.y + 1, bounds.bottom)},
                              .center = center,
                              .radii = radii};
}

wr_terrain_shape wr_make_stream(const wr_element *element, wr_rect bounds, wr_axis default_axis) {
    int turns = wr_get_quarter_turns(element);
    wr_axis axis = turns == WR_ANY_ROTATION ? default_axis : (wr_axis)(turns & 1);
    double extent = axis == WR_X ? bounds.bottom - bounds.top : bounds.right - bounds.left;
    double middle = (axis == WR_X ? bounds.top : bounds.left) + extent / 2;
    int placement = wr_get_keyword(element, WR_P_PLACEMENT);
    double spread = placement == WR_PLACE_CENTER || placement == WR_PLACE_AXIS ? 0 : 0.45 * extent;
    double amplitude = WR_MIN(0.14 * extent, MAX_MEANDER_AMPLITUDE);
    double width = wr_has_value(element, WR_P_WIDTH) ? wr_get_length(element, WR_P_WIDTH, extent)
                                                     : DEFAULT_STREAM_WIDTH;
    wr_seed seed = WR_DERIVE_NAMED_SEED(element->seed, "course");
    double start = middle + spread * (wr_random_unit(wr_derive_seed(seed, 1)) - 0.5);
    if (wr_get_keyword(element, WR_P_BANKS)) {
        wr_box box = wr_rect_to_box(bounds);
        wr_point center = wr_get_box_center(box);
        return axis == WR_X ? make_rectangle(element, (wr_point){center.x, start},
                                             (wr_point){wr_get_box_width(box), width}, bounds)
                            : make_rectangle(element, (wr_point){start, center.y},
                                             (wr_point){width, wr_get_box_depth(box)}, bounds);
    }
    return (wr_terrain_shape){.seed = wr_derive_seed(seed, 0),
                              .is_stream = true,
                              .bounds = bounds,
                              .axis = axis,
                              .start = start,
                              .end =
                                  middle + spread * (wr_random_unit(wr_derive_seed(seed, 2)) - 0.5),
                              .width = WR_MAX(width, 1),
                              .amplitude = amplitude,
                              .wavelength = 2 + 1.6 * amplitude};
}

/* Returns the offset of the middle of `stream` at `distance` cells from its start. */
static double get_stream_offset(const wr_terrain_shape *stream, int32_t distance) {
    wr_rect bounds = stream->bounds;
    double length = stream->axis == WR_X ? bounds.right - bounds.left : bounds.bottom - bounds.top;
    return wr_lerp(stream->start, stream->end, distance / length) +
           stream->amplitude *
               sample_noise(stream->seed, distance / stream->wavelength, UINT32_MAX);
}

/* A cross-section spans the offsets at both of its ends, so it shares a side with the next one. */
static bool stream_has_cell(const wr_terrain_shape *stream, wr_cell cell) {
    int32_t distance =
        stream->axis == WR_X ? cell.x - stream->bounds.left : cell.y - stream->bounds.top;
    double offset = (stream->axis == WR_X ? cell.y : cell.x) + 0.5;
    double from = get_stream_offset(stream, distance);
    double to = get_stream_offset(stream, distance + 1);
    return offset >= WR_MIN(from, to) - stream->width / 2 &&
           offset < WR_MAX(from, to) + stream->width / 2;
}

static bool pool_has_cell(const wr_terrain_shape *pool, wr_cell cell) {
    wr_point offset = {(cell.x + 0.5 - pool->center.x) / pool->radii.x,
                       (cell.y + 0.5 - pool->center.y) / pool->radii.y};
    double squared_distance = wr_dot(offset, offset);
    /* The noise decides only between the smallest and the largest radius. */
    if (squared_distance <= (1 - POOL_ROUGHNESS) * (1 - POOL_ROUGHNESS) ||
        squared_distance > (1 + POOL_ROUGHNESS) * (1 + POOL_ROUGHNESS)) {
        return squared_distance < 1;
    }
    double turn = wr_direction_to_degrees(offset) / 360 + 1;
    double radius =
        1 + POOL_ROUGHNESS * sample_noise(pool->seed, turn * POOL_LOBE_COUNT, POOL_LOBE_COUNT);
    return squared_distance <= radius * radius;
}

bool wr_terrain_shape_has_cell(const wr_terrain_shape *shape, wr_cell cell) {
    return wr_rect_has_cell(shape->bounds, cell) &&
           (shape->fills_bounds ||
            (shape->is_stream ? stream_has_cell(shape, cell) : pool_has_cell(shape, cell)));
}
