#include "kinds/town/site.h"

#include "geometry/measure.h"
#include "kinds/town/waves.h"

constexpr double REFERENCE_MARKET_RADIUS = 36;
constexpr double DEFAULT_STREET_WIDTH = 8;

double wr_get_outer_radius(const wr_town_site *site) {
    constexpr double MARGIN = 60;
    wr_box box = site->land.box;
    wr_point corner = {WR_MAX(site->center.x - box.left, box.right - site->center.x),
                       WR_MAX(site->center.y - box.top, box.bottom - site->center.y)};
    return sqrt(wr_dot(corner, corner)) + MARGIN;
}

/* The wall is an ellipse with the aspect ratio of the map, perturbed by harmonics. */
double wr_get_wall_radius(const wr_town_site *site, wr_point direction) {
    static const double amplitudes[] = {0.1, 0.09, 0.045, 0.035}; /* Of harmonics 2 to 5. */
    static_assert(sizeof amplitudes / sizeof *amplitudes ==
                  sizeof site->harmonic_phases / sizeof(wr_point));
    wr_point turn = wr_rotate_point(direction, direction);
    double factor = 1;
    for (size_t i = 0; i < WR_COUNT_OF(amplitudes); i++) {
        factor += amplitudes[i] * wr_dot(turn, site->harmonic_phases[i]);
        turn = wr_rotate_point(turn, direction);
    }
    double aspect =
        wr_clamp(wr_get_box_width(site->land.box) / wr_get_box_depth(site->land.box), 0.5, 2);
    return site->radius * factor /
           sqrt(direction.x * direction.x / aspect + direction.y * direction.y * aspect);
}

double wr_get_radial_position(const wr_town_site *site, wr_point point) {
    double distance = wr_get_distance(point, site->center);
    return distance > 0
               ? distance / wr_get_wall_radius(
                                site, wr_normalize_point(wr_subtract_points(point, site->center)))
               : 0;
}

/* Sets the centre, the radii and the other scalar members of `site`. Returns false if out of
 * memory. */
[[nodiscard]] static bool find_center(wr_town_site *site) {
    const wr_settlement *settlement = &site->context->settlement;
    wr_seed seed = WR_DERIVE_NAMED_SEED(site->context->element.seed, "center");
    wr_shape component;
    if (!wr_find_largest_component(site->context->temporary.arena, &site->land, &component)) {
        return false;
    }
    site->center = wr_find_inner_point(&component);
    site->clearance = wr_find_nearest_outline_point(&component, site->center).distance;
    site->radius = settlement->radius;
    wr_element green;
    if (!settlement->is_village || wr_make_plan_item(settlement, WR_P_CENTER, 0, &green)) {
        /* The market of a small town still holds a hall and a row of stalls. */
        double scale = wr_get_feature_scale(site);
        site->market_radius =
            WR_MIN(REFERENCE_MARKET_RADIUS * scale * (1.7 - 0.7 * scale), site->clearance / 3);
    }
    for (size_t i = 0; i < WR_COUNT_OF(site->harmonic_phases); i++) {
        site->harmonic_phases[i] =
            wr_degrees_to_direction(360 * wr_random_unit(wr_derive_seed(seed, i)));
    }
    site->river_heading = 360 * wr_random_unit(WR_DERIVE_NAMED_SEED(seed, "heading"));
    site->sea_side = wr_random_bool(WR_DERIVE_NAMED_SEED(seed, "sea side"), 0.5) ? 1 : -1;
    site->sea_heading =
        site->river_heading +
        site->sea_side * wr_sample_range(WR_DERIVE_NAMED_SEED(seed, "seaward"), 82, 102);
    site->street_width = wr_get_number(&settlement->plan, WR_P_STREET_WIDTH);
    site->street_width = site->street_width > 0 ? site->street_width : DEFAULT_STREET_WIDTH;
    return true;
}

bool wr_is_on_mainland(const wr_town_site *site, wr_point point) {
    wr_box westward_ray = {-INFINITY, point.y, point.x, point.y};
    wr_box_search search = wr_box_search_start(&site->mainland_edge_index, westward_ray);
    bool is_inside = false;
    for (uint32_t edge = 0; wr_box_search_next(&search, &edge);) {
        is_inside ^= wr_passes_west_of(site->mainland_edges[edge], point);
    }
    return is_inside;
}

wr_hit wr_find_mainland_exit(const wr_town_site *site, wr_segment path) {
    wr_box_search search =
        wr_box_search_start(&site->mainland_edge_index, wr_get_segment_bounds(path));
    uint32_t edge = 0;
    return wr_box_search_next(&search, &edge)
               ? wr_cast_ray(&site->mainland, path.from, wr_get_segment_direction(path))
               : (wr_hit){.distance = INFINITY};
}

bool wr_is_near_shape(const wr_shape *shape, wr_point point, double distance) {
    if (wr_shape_is_empty(shape) ||
        !wr_do_boxes_intersect(shape->box, wr_make_box_around(point, distance))) {
        return false;
    }
    bool is_inside = false;
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(shape, &storage)}; wr_next_edge(&edges);) {
        if (wr_is_near_segment(edges.segment, point, distance)) {
            return true;
        }
        is_inside ^= wr_passes_west_of(edges.segment, point);
    }
    return is_inside;
}

bool wr_generate_town_site(wr_town_site *site) {
    const wr_settlement *settlement = &site->context->settlement;
    wr_box_outline storage;
    site->mainland = site->land;
    return find_center(site) && (!settlement->has_coast || wr_generate_coast(site)) &&
           wr_index_edges(&site->mainland_edge_index, site->context->temporary.arena,
                          wr_get_outline(&site->mainland, &storage), &site->mainland_edges) &&
           (!settlement->has_river || wr_generate_river(site)) && wr_generate_roads(site) &&
           (settlement->is_village || wr_trace_enclosures(site));
}
