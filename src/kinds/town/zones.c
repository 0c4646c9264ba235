#include "kinds/town/zones.h"

#include "geometry/clip.h"
#include "geometry/faces.h"
#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/town/plots.h"
#include "kinds/town/squares.h"

constexpr double MIN_ZONE_AREA = 60;
constexpr double BRIDGE_SPACING = 125;
constexpr double DITCH_WIDTH = 10;

/* Appends a copy of `zone` for each of `pieces` that has at least MIN_ZONE_AREA. Returns false if
 * out of memory. */
[[nodiscard]] static bool add_pieces(const wr_town_site *site, const wr_shapes *pieces,
                                     wr_zone zone, wr_zones *zones) {
    bool ok = true;
    for (size_t i = 0; ok && i < pieces->count; i++) {
        ok = wr_get_shape_area(&pieces->items[i]) < MIN_ZONE_AREA ||
             (wr_copy_shape(site->context->persistent.arena, &pieces->items[i], &zone.shape) &&
              WR_PUSH(site->context->temporary.arena, zones, zone));
    }
    return ok;
}

/* As add_pieces, for the components of the intersection of `ground` and `bounds`. */
[[nodiscard]] static bool add_zones(const wr_town_site *site, const wr_shape *ground,
                                    const wr_shape *bounds, wr_zone zone, wr_zones *zones) {
    const wr_workspace *workspace = &site->context->temporary;
    wr_shape shape;
    wr_shapes components = {0};
    return wr_intersect_shapes(workspace, ground, bounds, &shape) &&
           wr_append_components(workspace->arena, &shape, &components) &&
           add_pieces(site, &components, zone, zones);
}

/* Appends to `pieces` those into which the roads cut the part of `ground` that is in none of
 * `excluded`. Returns false if out of memory or budget. */
[[nodiscard]] static bool cut_by_roads(const wr_town_site *site, const wr_shape *ground,
                                       const wr_shapes *excluded, wr_shapes *pieces) {
    const wr_workspace *workspace = &site->context->temporary;
    wr_arena_mark mark = wr_arena_get_mark(workspace->scratch);
    wr_weighted_edges edges = {};
    bool ok = wr_append_shape_edges(workspace, &edges, ground, (wr_winding){1, 0});
    for (size_t i = 0; ok && i < excluded->count; i++) {
        ok = wr_append_shape_edges(workspace, &edges, &excluded->items[i], (wr_winding){-1, 0});
    }
    for (const wr_road *road = site->roads; road < site->roads + site->road_count; road++) {
        for (size_t i = 1; ok && i < road->path.count; i++) {
            wr_weighted_edge cut = {{road->path.items[i - 1], road->path.items[i]}};
            ok = !wr_do_boxes_intersect(wr_get_segment_bounds(cut.segment), ground->box) ||
                 WR_PUSH(workspace->scratch, &edges, cut);
        }
    }
    return wr_release_scratch(workspace, mark,
                              ok && wr_split_overlay_into_faces(workspace, &edges, pieces, NULL));
}

/* Appends the shape of each of `zones` to `shapes`. Returns false if out of memory. */
[[nodiscard]] static bool append_zone_shapes(const wr_town_site *site, const wr_zones *zones,
                                             wr_shapes *shapes) {
    bool ok = true;
    for (size_t i = 0; ok && i < zones->count; i++) {
        ok = WR_PUSH(site->context->temporary.arena, shapes, zones->items[i].shape);
    }
    return ok;
}

/* Returns the angle about the town's centre from `from` to `to`, in [0, 360) degrees. */
static double get_angle_between(const wr_town_site *site, wr_point from, wr_point to) {
    double turn = wr_direction_to_degrees(wr_subtract_points(to, site->center)) -
                  wr_direction_to_degrees(wr_subtract_points(from, site->center));
    return fmod(turn + 720, 360);
}

/* Appends to `outline` the inner end of `road`, and the market's corners between it and the next
 * road. Returns false if out of memory. */
[[nodiscard]] static bool add_market_corners(const wr_town_site *site, size_t road,
                                             wr_polyline *outline) {
    constexpr double MAX_SIDE_DEGREES = 100;
    wr_point from = site->roads[road].path.items[0];
    wr_point spoke = wr_subtract_points(from, site->center);
    double turn =
        get_angle_between(site, from, site->roads[(road + 1) % site->road_count].path.items[0]);
    int side_count = (int)ceil(turn / MAX_SIDE_DEGREES);
    bool ok = WR_PUSH(site->context->temporary.arena, outline, from);
    for (int i = 1; ok && i < side_count; i++) {
        wr_point corner = wr_add_points(
            site->center, wr_rotate_point(spoke, wr_degrees_to_direction(turn * i / side_count)));
        ok = WR_PUSH(site->context->temporary.arena, outline, corner);
    }
    return ok;
}

/* Adds a street of `width` around each of `zones` from index `first` on. */
[[nodiscard]] static bool add_streets_around_zones(wr_street_network *network,
                                                   const wr_zones *zones, size_t first,
                                                   double width) {
    bool ok = true;
    for (size_t i = first; ok && i < zones->count; i++) {
        ok = wr_add_streets_around(network, &zones->items[i].shape, width, 0);
    }
    return ok;
}

/* Stores in `*market` the area that joins the inner ends of the roads, which is empty if they meet.
 * Appends its part of `ground` to the empty `zones`, and the streets around that to `network`.
 * Returns false if out of memory or budget. */
[[nodiscard]] static bool add_market_zones(const wr_town_site *site, const wr_shape *ground,
                                           wr_street_network *network, wr_shape *market,
                                           wr_zones *zones) {
    *market = (wr_shape){};
    if (site->market_radius == 0) {
        return true;
    }
    wr_polyline outline = {0};
    bool ok = true;
    for (size_t road = 0; ok && road < site->road_count; road++) {
        ok = add_market_corners(site, road, &outline);
    }
    wr_zone zone = {.body_property = WR_P_CENTER};
    if (!wr_make_plan_item(&site->context->settlement, WR_P_CENTER, 0, &zone.body)) {
        zone.body.style = NULL;
    }
    return ok && wr_make_outline_shape(site->context, &outline, market) &&
           add_zones(site, ground, market, zone, zones) &&
           add_streets_around_zones(network, zones, 0, site->street_width);
}

/* Adds to `network` the parts of road `road_index` that are on the mainland. Only those before it
 * first leaves the land carry its name. It does not resume beyond the sea. Returns false if out of
 * memory. */
[[nodiscard]] static bool add_road_segments(const wr_town_site *site, wr_street_network *network,
                                            uint32_t road_index) {
    const wr_road *road = &site->roads[road_index];
    wr_arena *arena = site->context->temporary.arena;
    const wr_point *points = road->inland_path.items;
    bool ok = true;
    for (size_t i = 1; ok && i < road->inland_path.count; i++) {
        ok = WR_PUSH(arena, &network->segments,
                     (wr_street_segment){
                         {points[i - 1], points[i]}, site->street_width, .road = road_index + 1});
    }
    points = road->path.items;
    for (size_t i = road->inland_path.count; ok && !site->harbor_street && i < road->path.count;
         i++) {
        wr_segment segment = {points[i - 1], points[i]};
        if (wr_is_on_mainland(site, segment.from)) {
            wr_hit exit = wr_find_mainland_exit(site, segment);
            segment.to = exit.distance <= wr_get_segment_length(segment) ? exit.point : segment.to;
            ok = WR_PUSH(arena, &network->segments,
                         (wr_street_segment){segment, site->street_width});
        }
    }
    return ok;
}

/* Returns whether a footbridge along `span` would end away from the walls and the shore. */
static bool has_clear_landings(const wr_town_site *site, wr_segment span) {
    constexpr double MIN_DISTANCE = 2 * WR_WALL_CLEARANCE;
    wr_point middle = wr_get_segment_midpoint(span);
    double length = wr_get_segment_length(span);
    if (!wr_shape_contains(&site->enclosure, middle) ||
        wr_find_nearest_outline_point(&site->enclosure, middle).distance < 2 * length ||
        wr_is_near_shape(&site->wet_ground[WR_SEA_GROUND], middle, length + MIN_DISTANCE)) {
        return false;
    }
    /* Beside the old town, the points up and down the bank are either both in it or both not. */
    wr_point downstream = wr_rotate_left(wr_get_segment_direction(span));
    int inside_count = 0;
    for (int side = -1; side <= 1; side++) {
        wr_point point = wr_add_scaled(middle, downstream, 3 * side * MIN_DISTANCE);
        inside_count += wr_is_near_shape(&site->old_town, point, length / 2 + MIN_DISTANCE);
    }
    return inside_count % 3 == 0;
}

/* Adds a street from quay to quay wherever the enclosure has no crossing nearby. Returns false
 * if out of memory. */
[[nodiscard]] static bool add_footbridges(const wr_town_site *site, wr_street_network *network) {
    wr_point last = {INFINITY, INFINITY};
    for (size_t i = 0; i < site->quays[0].count; i++) {
        wr_segment span = {site->quays[0].items[i], site->quays[1].items[i]};
        wr_point middle = wr_get_segment_midpoint(span);
        if (wr_get_distance(middle, last) < 1.5 * BRIDGE_SPACING ||
            !has_clear_landings(site, span) ||
            wr_is_near_road(site, middle, 0.7 * BRIDGE_SPACING)) {
            continue;
        }
        last = middle;
        if (!WR_PUSH(site->context->temporary.arena, &network->segments,
                     (wr_street_segment){span, 0.6 * site->street_width})) {
            return false;
        }
    }
    return true;
}

/* Appends the square on road `road_index` to `zones` and to `taken`, if the road has one and enough
 * of it is in `interior` and not in `taken`. It is the largest piece between the roads. */
[[nodiscard]] static bool add_square(const wr_town_site *site, size_t road_index,
                                     const wr_shape *interior, wr_street_network *network,
                                     wr_shapes *taken, wr_zones *zones) {
    constexpr double MIN_SQUARE_AREA = 450;
    const wr_workspace *workspace = &site->context->temporary;
    wr_zone square = {};
    wr_shape outline;
    wr_shapes pieces = {};
    if (!wr_find_square(site, road_index, &square)) {
        return true;
    }
    bool ok = wr_trace_square(site, &site->roads[road_index], &square, &outline) &&
              wr_intersect_shapes(workspace, &outline, interior, &outline) &&
              cut_by_roads(site, &outline, taken, &pieces);
    double max_area = MIN_SQUARE_AREA;
    for (size_t i = 0; ok && i < pieces.count; i++) {
        double area = wr_get_shape_area(&pieces.items[i]);
        square.shape = area > max_area ? pieces.items[i] : square.shape;
        max_area = WR_MAX(area, max_area);
    }
    return ok &&
           (wr_shape_is_empty(&square.shape) ||
            (add_pieces(site, &(wr_shapes){&square.shape, 1}, square, zones) &&
             WR_PUSH(workspace->arena, taken, square.shape) &&
             add_streets_around_zones(network, zones, zones->count - 1, 0.6 * site->street_width)));
}

/* Removes from `*interior` the ground that the inner wall stands on. */
[[nodiscard]] static bool subtract_inner_wall(const wr_town_site *site, wr_shape *interior) {
    const wr_workspace *workspace = &site->context->temporary;
    wr_shape band;
    wr_shape inside;
    return wr_shape_is_empty(&site->old_town) ||
           (wr_inset_shape(workspace, &site->old_town, -WR_WALL_CLEARANCE, &band) &&
            wr_inset_shape(workspace, &site->inner_enclosure, WR_WALL_CLEARANCE, &inside) &&
            wr_subtract_shapes(workspace, &band, &inside, 1, &band) &&
            wr_subtract_shapes(workspace, interior, &band, 1, interior));
}

/* Adds the zones inside a town's wall, and appends the ground that they and the ditch cover to
 * `settled`. */
[[nodiscard]] static bool cut_town(const wr_town_site *site, wr_street_network *network,
                                   wr_shapes *settled, wr_zones *zones) {
    const wr_workspace *workspace = &site->context->temporary;
    bool has_wall = site->context->settlement.has_wall;
    wr_shape interior;
    wr_shape exterior;
    wr_shape market;
    wr_shapes taken = {};
    bool ok =
        wr_inset_shape(workspace, &site->enclosure, has_wall ? WR_WALL_CLEARANCE : 0, &interior) &&
        wr_inset_shape(workspace, &site->enclosure, has_wall ? -DITCH_WIDTH : 0, &exterior) &&
        wr_subtract_shapes(workspace, &interior, site->wet_ground, WR_WET_GROUND_COUNT,
                           &interior) &&
        subtract_inner_wall(site, &interior) &&
        add_market_zones(site, &interior, network, &market, zones) &&
        WR_PUSH(workspace->arena, &taken, market) && WR_PUSH(workspace->arena, settled, market) &&
        WR_PUSH(workspace->arena, settled, exterior);
    for (size_t road = 0; ok && road < site->road_count; road++) {
        ok = add_square(site, road, &interior, network, &taken, zones);
    }
    wr_shapes pieces = {};
    return ok && cut_by_roads(site, &interior, &taken, &pieces) &&
           add_pieces(site, &pieces, (wr_zone){.body_property = WR_P_BODY}, zones) &&
           add_footbridges(site, network);
}

/* Adds the green and the plots of a village, and appends their ground to `settled`. */
[[nodiscard]] static bool cut_village(const wr_town_site *site, wr_street_network *network,
                                      wr_shapes *settled, wr_zones *zones) {
    const wr_workspace *workspace = &site->context->temporary;
    wr_shape ground;
    wr_shape green;
    return wr_subtract_shapes(workspace, &site->mainland, &site->wet_ground[WR_RIVER_GROUND], 1,
                              &ground) &&
           add_market_zones(site, &ground, network, &green, zones) &&
           (wr_shape_is_empty(&green) ||
            wr_subtract_shapes(workspace, &ground, &green, 1, &ground)) &&
           wr_lay_out_plots(site, &ground, &green, network, zones) &&
           append_zone_shapes(site, zones, settled);
}

bool wr_cut_zones(const wr_town_site *site, wr_street_network *network, wr_zones *zones) {
    wr_arena *arena = site->context->temporary.arena;
    wr_shapes excluded = {};
    wr_shapes country = {};
    bool ok = (site->context->settlement.is_village ? cut_village : cut_town)(site, network,
                                                                              &excluded, zones) &&
              WR_PUSH(arena, &excluded, site->wet_ground[WR_RIVER_GROUND]) &&
              WR_PUSH(arena, &excluded, site->wet_ground[WR_SEA_GROUND]) &&
              cut_by_roads(site, &site->land, &excluded, &country) &&
              add_pieces(site, &country, (wr_zone){.body_property = WR_P_COUNTRY}, zones);
    for (uint32_t road = 0; ok && road < site->road_count; road++) {
        ok = add_road_segments(site, network, road);
    }
    for (size_t i = 0; ok && i < site->islands.count; i++) {
        ok = add_zones(site, &site->islands.items[i], &site->land,
                       (wr_zone){.body_property = WR_P_ISLANDS}, zones);
    }
    return ok;
}
