#include "kinds/town/lanes.h"

#include "geometry/measure.h"
#include "kinds/town/waves.h"

/* A lane that comes this near to another ends, or joins it. In metres. */
constexpr double MIN_LANE_GAP = 36;
constexpr double MIN_WATER_GAP = 7;

constexpr double LANE_WIDTH_RATIO = 0.62; /* To the width of a road. */
constexpr size_t MIN_POINT_COUNT = 4;

typedef struct lane_grower {
    const wr_town_site *site;
    const wr_shape *ground;
    wr_lanes *lanes;
    wr_seed stream;
} lane_grower;

static wr_point get_lane_point(const wr_lanes *lanes, wr_lane_point point) {
    return lanes->items[point.lane].path.items[point.index];
}

/* Stores in `*nearest` the point of `lanes` that is nearest to `point`, and returns its distance.
 */
static double find_nearest_point(const wr_lanes *lanes, wr_point point, wr_lane_point *nearest) {
    double best = INFINITY;
    for (uint32_t lane = 0; lane < lanes->count; lane++) {
        const wr_polyline *path = &lanes->items[lane].path;
        for (uint32_t i = 0; i < path->count; i++) {
            double squared_distance = wr_get_squared_distance(path->items[i], point);
            *nearest = squared_distance < best ? (wr_lane_point){lane, i} : *nearest;
            best = WR_MIN(best, squared_distance);
        }
    }
    return sqrt(best);
}

/* Returns whether `step` stays clear of the water and the green, and crosses no lane. */
static bool is_step_free(const lane_grower *grower, wr_segment step) {
    wr_box bounds = wr_inflate_box(wr_get_segment_bounds(step), MIN_WATER_GAP);
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(grower->ground, &storage)};
         wr_next_edge(&edges);) {
        if (wr_do_boxes_intersect(bounds, wr_get_segment_bounds(edges.segment)) &&
            wr_are_segments_near(step, edges.segment, MIN_WATER_GAP)) {
            return false;
        }
    }
    const wr_lanes *lanes = grower->lanes;
    for (const wr_lane *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
        for (size_t i = 1; i < lane->path.count; i++) {
            wr_segment other = {lane->path.items[i - 1], lane->path.items[i]};
            if (wr_do_boxes_intersect(bounds, wr_get_segment_bounds(other)) &&
                wr_do_segments_cross(step, other)) {
                return false;
            }
        }
    }
    return true;
}

/* Grows a curving lane from `start` along `heading`, and keeps it if it gets long enough. Returns
 * false if out of memory. */
[[nodiscard]] static bool grow_lane(lane_grower *grower, wr_lane_point start, double heading,
                                    double start_distance) {
    const wr_town_site *site = grower->site;
    wr_arena *arena = site->context->temporary.arena;
    wr_lane lane = {.start_distance = start_distance, .start = start};
    wr_point point = get_lane_point(grower->lanes, start);
    double curvature = wr_sample_range(wr_advance_seed(&grower->stream), -13, 13);
    size_t max_count = (size_t)wr_random_int(wr_advance_seed(&grower->stream), 7, 13);
    bool ok = WR_PUSH(arena, &lane.path, point);
    for (double length = 0; ok && !lane.is_loop && lane.path.count < max_count;) {
        double step = wr_sample_plot_width(site, wr_advance_seed(&grower->stream), point);
        wr_point next = wr_add_scaled(point, wr_degrees_to_direction(heading), step);
        length += step;
        if (find_nearest_point(grower->lanes, next, &lane.end) <
            WR_MIN(MIN_LANE_GAP, 0.7 * length)) {
            next = get_lane_point(grower->lanes, lane.end);
            lane.is_loop = true;
        }
        wr_segment segment = {point, next};
        bool turns_back =
            wr_dot(wr_get_segment_direction(segment), wr_degrees_to_direction(heading)) < 0.6;
        if (turns_back || !is_step_free(grower, segment)) {
            lane.is_loop = false;
            break;
        }
        point = next;
        ok = (!lane.is_loop || WR_PUSH(arena, &lane.path, wr_get_segment_midpoint(segment))) &&
             WR_PUSH(arena, &lane.path, point);
        heading += curvature + wr_sample_range(wr_advance_seed(&grower->stream), -8, 8);
    }
    return ok && (lane.path.count < MIN_POINT_COUNT + 2 * (size_t)lane.is_loop ||
                  WR_PUSH(arena, grower->lanes, lane));
}

/* Grows lanes from every few points of lane `index`, on alternating sides. */
[[nodiscard]] static bool grow_branches(lane_grower *grower, uint32_t index) {
    const wr_lane parent = grower->lanes->items[index];
    double max_distance = grower->site->radius * (parent.is_road ? 1.1 : 0.9);
    double distance = parent.start_distance;
    int side = wr_random_bool(wr_advance_seed(&grower->stream), 0.5) ? 1 : -1;
    uint32_t next_branch = (parent.is_road ? 2 : 4) + wr_random_index(grower->stream, 2);
    bool ok = true;
    for (uint32_t i = 1; ok && i + 1 < parent.path.count && distance < max_distance; i++) {
        const wr_point *points = &parent.path.items[i];
        distance += wr_get_distance(points[-1], points[0]);
        if (i == next_branch) {
            double heading = wr_direction_to_degrees(wr_subtract_points(points[1], points[-1])) +
                             side * wr_sample_range(wr_advance_seed(&grower->stream), 66, 96);
            next_branch += 2 + wr_random_index(wr_advance_seed(&grower->stream), 2);
            side = -side;
            ok = grow_lane(grower, (wr_lane_point){index, i}, heading, distance);
        }
    }
    return ok;
}

bool wr_grow_lanes(const wr_town_site *site, const wr_shape *ground, wr_lanes *lanes) {
    constexpr double MIN_POPULATION = 100; /* A smaller hamlet is one row of houses. */
    wr_town_context *context = site->context;
    lane_grower grower = {site, ground, lanes,
                          WR_DERIVE_NAMED_SEED(context->element.seed, "lanes")};
    bool ok = true;
    for (size_t i = 0; ok && i < site->road_count; i++) {
        ok = WR_PUSH(context->temporary.arena, lanes,
                     (wr_lane){site->roads[i].inland_path, site->market_radius, .is_road = true});
    }
    for (uint32_t i = 0; ok && context->settlement.population >= MIN_POPULATION && i < lanes->count;
         i++) {
        ok = grow_branches(&grower, i);
    }
    return ok;
}

static bool is_used(const wr_lanes *lanes, wr_lane_point point) {
    return lanes->items[point.lane].is_road || lanes->items[point.lane].used_count > point.index;
}

static void mark_used(const wr_lanes *lanes, wr_lane_point point) {
    wr_lane *lane = &lanes->items[point.lane];
    lane->used_count = WR_MAX(lane->used_count, point.index + 1);
}

bool wr_add_used_lanes(const wr_town_site *site, const wr_lanes *lanes,
                       wr_street_network *network) {
    bool ok = true;
    /* A lane starts and ends on earlier ones, so their use is known when their turn comes. */
    for (size_t index = lanes->count; index-- > 0;) {
        wr_lane *lane = &lanes->items[index];
        if (lane->is_road || lane->used_count < 2) {
            continue;
        }
        mark_used(lanes, lane->start);
        /* Two lanes that were both extended to meet would make a sharp corner in the fields. */
        if (lane->is_loop && 2 * lane->used_count >= lane->path.count &&
            is_used(lanes, lane->end)) {
            lane->used_count = lane->path.count;
        }
        for (size_t i = 1; ok && i < lane->used_count; i++) {
            wr_street_segment street = {{lane->path.items[i - 1], lane->path.items[i]},
                                        LANE_WIDTH_RATIO * site->street_width};
            ok = WR_PUSH(site->context->temporary.arena, &network->segments, street);
        }
    }
    return ok;
}
