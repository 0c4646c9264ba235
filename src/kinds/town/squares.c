#include "kinds/town/squares.h"

#include "kinds/town/waves.h"

bool wr_find_square(const wr_town_site *site, size_t road_index, wr_zone *zone) {
    const wr_settlement *settlement = &site->context->settlement;
    bool is_harbor = &site->roads[road_index] == site->harbor_street;
    size_t index = road_index / 2 + road_index % 2 * ((site->road_count + 1) / 2);
    zone->body_property = is_harbor ? WR_P_HARBOR : WR_P_SQUARES;
    return (is_harbor || index < wr_count_items(&settlement->plan, WR_P_SQUARES)) &&
           wr_make_plan_item(settlement, zone->body_property, is_harbor ? 0 : index, &zone->body);
}

bool wr_trace_square(const wr_town_site *site, const wr_road *road, const wr_zone *zone,
                     wr_shape *outline) {
    constexpr int CORNER_COUNT = 6;
    constexpr double RADIUS = 46;
    const wr_polyline *path = &road->inland_path;
    double target = wr_get_number(&zone->body, WR_P_SITE);
    wr_point center = path->items[path->count - 1];
    double best = INFINITY;
    for (size_t i = 0; road != site->harbor_street && i < path->count; i++) {
        wr_point point = path->items[i];
        double error = fabs(wr_get_radial_position(site, point) - target);
        if (error < best && !wr_is_near_shape(&site->wet_ground[WR_RIVER_GROUND], point, RADIUS) &&
            !wr_is_near_shape(&site->old_town, point, RADIUS + WR_WALL_CLEARANCE)) {
            center = point;
            best = error;
        }
    }
    wr_point corners[CORNER_COUNT];
    wr_seed stream = WR_DERIVE_NAMED_SEED(zone->body.seed, "outline");
    for (int i = 0; i < CORNER_COUNT; i++) {
        double radius = RADIUS * wr_sample_range(wr_advance_seed(&stream), 0.85, 1.15);
        corners[i] = wr_add_scaled(center, wr_degrees_to_direction(road->heading + 60 * i),
                                   radius * wr_get_feature_scale(site));
    }
    return wr_make_outline_shape(site->context, &(wr_polyline){corners, CORNER_COUNT}, outline);
}
