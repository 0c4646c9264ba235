/* The lines of the town's wall and of the older wall inside it. */
#include "geometry/clip.h"
#include "geometry/inset.h"
#include "kinds/town/site.h"
#include "kinds/town/waves.h"

constexpr double TOWER_SPACING = 64;

/* Returns the polar angle, in degrees, at which `road` crosses the wall whose radius is `fraction`
 * of the town's. */
static double get_gate_angle(const wr_town_site *site, size_t road, double fraction) {
    wr_point direction = wr_degrees_to_direction(site->roads[road].heading);
    return wr_get_road_angle(site, road, fraction * wr_get_wall_radius(site, direction));
}

/* Appends to `corners` those of a wall whose radius is `fraction` of the town's. They are spread
 * between the roads, so that each gate is in the middle of an edge. Returns false if out of memory.
 */
[[nodiscard]] static bool place_corners(const wr_town_site *site, wr_seed stream, double fraction,
                                        wr_polyline *corners) {
    double scale = wr_get_feature_scale(site);
    double spacing = TOWER_SPACING * (0.35 + 0.65 * scale);
    bool ok = true;
    for (size_t road = 0; road < site->road_count; road++) {
        double from = get_gate_angle(site, road, fraction);
        double to = get_gate_angle(site, (road + 1) % site->road_count, fraction);
        double turn = fmod(to - from + 720, 360);
        double length = turn * WR_PI / 180 * site->radius * fraction;
        int count = (int)WR_MAX(round(length / spacing), ceil(turn / 60));
        for (int i = 0; ok && i < count; i++) {
            wr_point direction = wr_degrees_to_direction(from + turn * (i + 0.5) / count);
            double radius = fraction * wr_get_wall_radius(site, direction) +
                            wr_sample_range(wr_advance_seed(&stream), -9, 9) * scale;
            ok = WR_PUSH(site->context->temporary.arena, corners,
                         wr_add_scaled(site->center, direction, radius));
        }
    }
    return ok;
}

/* Rotates the ring `corners` in place, so that it starts at the one that is farthest inland. */
static void start_inland(const wr_town_site *site, const wr_polyline *corners) {
    wr_point seaward = wr_degrees_to_direction(site->sea_heading);
    size_t start = 0;
    for (size_t i = 1; i < corners->count; i++) {
        start =
            wr_dot(corners->items[i], seaward) < wr_dot(corners->items[start], seaward) ? i : start;
    }
    wr_reverse_points(corners->items, start);
    wr_reverse_points(corners->items + start, corners->count - start);
    wr_reverse_points(corners->items, corners->count);
}

/* Moves out to sea each of `corners`, which start inland, between the first and the last that is
 * on the shore. The wall then meets the shore only at its two ends. */
static void open_to_sea(const wr_town_site *site, const wr_polyline *corners) {
    constexpr double SHORE_DISTANCE = 14;
    constexpr double OFFSHORE_DISTANCE = 25;
    const wr_shape *sea = &site->wet_ground[WR_SEA_GROUND];
    size_t first = corners->count;
    size_t end = 0;
    for (size_t i = 0; i < corners->count; i++) {
        if (wr_is_near_shape(sea, corners->items[i], SHORE_DISTANCE)) {
            first = WR_MIN(first, i);
            end = i + 1;
        }
    }
    for (wr_point *corner = corners->items + first; corner < corners->items + end; corner++) {
        wr_hit shore = wr_find_nearest_outline_point(sea, *corner);
        if (!wr_shape_contains(sea, *corner)) {
            wr_point seaward = wr_normalize_point(wr_subtract_points(shore.point, *corner));
            *corner = wr_add_scaled(shore.point, seaward, OFFSHORE_DISTANCE);
        } else if (shore.distance < OFFSHORE_DISTANCE) {
            wr_point seaward = wr_normalize_point(wr_subtract_points(*corner, shore.point));
            *corner = wr_add_scaled(shore.point, seaward, OFFSHORE_DISTANCE);
        }
    }
}

/* Stores in `*shape` the area inside a wall whose radius is `fraction` of the town's, and that
 * stays inside `bounds`. Returns false if out of memory or budget. */
[[nodiscard]] static bool trace_wall(const wr_town_site *site, wr_seed seed, double fraction,
                                     const wr_shape *bounds, wr_shape *shape) {
    wr_polyline corners = {};
    if (!place_corners(site, seed, fraction, &corners)) {
        return false;
    }
    if (site->context->settlement.has_coast) {
        start_inland(site, &corners);
        open_to_sea(site, &corners);
    }
    return wr_make_outline_shape(site->context, &corners, shape) &&
           wr_intersect_shapes(&site->context->temporary, shape, bounds, shape) &&
           wr_find_largest_component(site->context->temporary.arena, shape, shape);
}

bool wr_trace_enclosures(wr_town_site *site) {
    const wr_town_context *context = site->context;
    const wr_workspace *workspace = &context->temporary;
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element.seed, "curtain");
    wr_shape bounds;
    if (!wr_inset_shape(workspace, &site->land, WR_WALL_CLEARANCE, &bounds) ||
        !trace_wall(site, seed, 1, &bounds, &site->enclosure)) {
        return false;
    }
    if (!context->settlement.has_inner_wall) {
        return true;
    }
    constexpr double MIN_WALL_GAP = 30;
    seed = WR_DERIVE_NAMED_SEED(seed, "inner");
    wr_shape *old_town = &site->old_town;
    return wr_inset_shape(workspace, &site->enclosure, MIN_WALL_GAP, &bounds) &&
           trace_wall(site, seed, wr_sample_range(seed, 0.5, 0.6), &bounds,
                      &site->inner_enclosure) &&
           wr_subtract_shapes(workspace, &site->inner_enclosure, site->wet_ground,
                              WR_WET_GROUND_COUNT, old_town) &&
           wr_find_largest_component(workspace->arena, old_town, old_town);
}
