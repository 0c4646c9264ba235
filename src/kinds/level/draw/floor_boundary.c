#include "kinds/level/draw/floor_boundary.h"

#include "base/assert.h"

/* Returns true if the ray from `point` towards positive x crosses `segment`. */
static bool is_crossed_by_ray(wr_segment segment, wr_point point) {
    wr_point from = wr_subtract_points(segment.from, point);
    wr_point to = wr_subtract_points(segment.to, point);
    return ((from.y > 0) != (to.y > 0)) & ((wr_cross(from, to) > 0) == (to.y > 0));
}

/* Counts `segment` of the closed outline towards the side of `boundary->origin`, and appends it if
 * its bounds intersect `box`. Neither test is predictable, so neither is a branch. */
static void add_segment(wr_floor_boundary *boundary, wr_box box, wr_segment segment) {
    WR_ASSERT(boundary->count < WR_MAX_BOUNDARY_SEGMENT_COUNT);
    boundary->is_origin_on_floor ^= is_crossed_by_ray(segment, boundary->origin);
    boundary->segments[boundary->count] = segment;
    boundary->count += wr_do_boxes_intersect(wr_get_segment_bounds(segment), box);
}

/* Adds the edge on `side` of `cell` to `boundary`: two segments if it is displaced, and otherwise
 * one. */
static inline void add_edge(wr_floor_boundary *boundary, const wr_wall_geometry *geometry,
                            wr_box box, wr_cell cell, wr_side side) {
    wr_point points[WR_EDGE_NODE_COUNT];
    wr_get_edge_points(geometry, cell.x, cell.y, side, points);
    if (geometry->displacements &&
        wr_bitmap_get_bit(&geometry->displaced_edges[side], cell.x, cell.y)) {
        add_segment(boundary, box, (wr_segment){points[0], points[1]});
        points[0] = points[1];
    }
    add_segment(boundary, box, (wr_segment){points[0], points[2]});
}

void wr_find_floor_boundary(wr_floor_boundary *boundary, const wr_wall_geometry *geometry,
                            wr_box box) {
    wr_rect nearby =
        wr_get_nearby_rect(&geometry->floor, box, geometry->displacements ? 0.55 : 0.01);
    /* Displacements are multiples of a larger unit, so the origin is not on a node. */
    constexpr double ORIGIN_OFFSET = WR_DISPLACEMENT_UNIT / WR_PI;
    boundary->count = 0;
    boundary->origin = (wr_point){box.left + ORIGIN_OFFSET, box.top + ORIGIN_OFFSET / WR_PI};
    boundary->is_origin_on_floor = false;
    box = wr_inflate_box(box, ORIGIN_OFFSET);
    uint64_t above = 0;
    for (int32_t y = nearby.top; y <= nearby.bottom; y++) {
        uint64_t row = y < nearby.bottom ? wr_get_drawn_floor_row(geometry, nearby, y) : 0;
        for (uint64_t edges = row ^ row << 1; edges; edges &= edges - 1) {
            add_edge(boundary, geometry, box, (wr_cell){nearby.left + wr_find_lowest_bit(edges), y},
                     WR_WEST);
        }
        for (uint64_t edges = row ^ above; edges; edges &= edges - 1) {
            add_edge(boundary, geometry, box, (wr_cell){nearby.left + wr_find_lowest_bit(edges), y},
                     WR_NORTH);
        }
        above = row;
    }
}

bool wr_is_inside_floor_boundary(const wr_floor_boundary *boundary, wr_point point) {
    wr_point direction = wr_subtract_points(point, boundary->origin);
    bool is_inside = boundary->is_origin_on_floor;
    for (size_t i = 0; i < boundary->count; i++) {
        wr_point from = wr_subtract_points(boundary->segments[i].from, boundary->origin);
        wr_point to = wr_subtract_points(boundary->segments[i].to, boundary->origin);
        double from_side = wr_cross(direction, from), to_side = wr_cross(direction, to);
        double origin_side = wr_cross(from, to), point_side = origin_side + from_side - to_side;
        is_inside ^= ((from_side > 0) != (to_side > 0)) & ((origin_side > 0) != (point_side > 0));
    }
    return is_inside;
}

/* Stores in `parameters` the fractions of `segment` at which it crosses `boundary`, in ascending
 * order and followed by 1. Returns the number stored. */
static size_t find_crossings(const wr_floor_boundary *boundary, wr_segment segment,
                             double *parameters) {
    wr_point direction = wr_subtract_points(segment.to, segment.from);
    size_t count = 0;
    for (size_t i = 0; i < boundary->count; i++) {
        wr_point from = wr_subtract_points(boundary->segments[i].from, segment.from);
        wr_point to = wr_subtract_points(boundary->segments[i].to, segment.from);
        double from_side = wr_cross(direction, from), to_side = wr_cross(direction, to);
        if ((from_side > 0) == (to_side > 0)) {
            continue;
        }
        double parameter = wr_cross(from, to) / (to_side - from_side);
        if (parameter > 0 && parameter < 1) {
            size_t index = count++;
            for (; index > 0 && parameters[index - 1] > parameter; index--) {
                parameters[index] = parameters[index - 1];
            }
            parameters[index] = parameter;
        }
    }
    parameters[count] = 1;
    return count + 1;
}

size_t wr_clip_segment(const wr_floor_boundary *boundary, wr_segment segment, bool on_floor,
                       wr_segment parts[static WR_MAX_CLIPPED_PART_COUNT]) {
    /* In cells. A shorter part would be a blot under the wall. */
    constexpr double MIN_LENGTH = 0.06;
    double parameters[WR_MAX_CLIPPED_PART_COUNT];
    size_t count = find_crossings(boundary, segment, parameters);
    size_t part_count = 0;
    wr_point from = segment.from;
    for (size_t i = 0; i < count; i++) {
        wr_point to = wr_lerp_points(segment.from, segment.to, parameters[i]);
        if (wr_get_squared_distance(from, to) > MIN_LENGTH * MIN_LENGTH &&
            wr_is_inside_floor_boundary(boundary, wr_lerp_points(from, to, 0.5)) == on_floor) {
            parts[part_count++] = (wr_segment){from, to};
        }
        from = to;
    }
    return part_count;
}

void wr_draw_clipped_segment(const wr_floor_boundary *boundary, wr_draw_context *context,
                             wr_segment segment, bool on_floor) {
    wr_segment parts[WR_MAX_CLIPPED_PART_COUNT];
    size_t part_count = wr_clip_segment(boundary, segment, on_floor, parts);
    for (size_t i = 0; i < part_count; i++) {
        wr_draw_segment(context, parts[i].from, parts[i].to);
    }
}
