/* Each side of each street segment is a site for one convex plot. The sites are taken in order of
 * their distance from the centre until every household has one, and each plot is clipped to the
 * streets and the earlier plots. */
#include "kinds/town/plots.h"

#include "base/sort.h"
#include "geometry/measure.h"
#include "kinds/town/lanes.h"
#include "kinds/town/small_polygon.h"
#include "kinds/town/waves.h"

/* In metres. */
constexpr double MIN_FRONT_LENGTH = 10.5;
constexpr double MAX_FRONT_LENGTH = 30;
constexpr double MIN_PLOT_DEPTH = 15;
constexpr double LANDMARK_WIDTH = 48;
constexpr double LANDMARK_DEPTH = 38;

typedef struct plot_site {
    wr_segment front;   /* The plot is on its left. */
    wr_point sides[2];  /* Unit vectors into the plot from the ends of `front`. */
    wr_lane *lane;      /* NULL on the green. */
    size_t point_count; /* The number of the lane's points that the plot needs. */
} plot_site;

/* A convex area, or a street segment, that a plot must not overlap. */
typedef struct obstacle {
    const wr_point *points;
    uint32_t count;
    wr_box bounds;
} obstacle;

typedef struct plot_builder {
    const wr_town_site *site;
    const wr_shape *ground;
    wr_zones *zones;
    wr_arena *arena;
    wr_seed stream;
    WR_ARRAY(plot_site) sites;
    WR_ARRAY(wr_sort_entry) order;
    WR_ARRAY(obstacle) obstacles;
} plot_builder;

/* Returns whether an edge of the convex ring `points` has all of `others` on its outside. */
static bool has_separating_edge(const wr_point *points, uint32_t count, const wr_point *others,
                                uint32_t other_count) {
    for (uint32_t i = 0; i < count; i++) {
        wr_point along = wr_get_segment_direction((wr_segment){points[i], points[(i + 1) % count]});
        uint32_t outside_count = 0;
        for (uint32_t other = 0; other < other_count; other++) {
            outside_count +=
                wr_cross(along, wr_subtract_points(others[other], points[i])) < WR_TOWN_TOLERANCE;
        }
        if (outside_count == other_count) {
            return true;
        }
    }
    return false;
}

/* Clips `plot` by the edge of `other` that leaves the most of it, of those that leave `anchor`. */
static void avoid_obstacle(wr_small_polygon *plot, wr_point anchor, const obstacle *other) {
    if (has_separating_edge(other->points, other->count, plot->points, plot->count) ||
        has_separating_edge(plot->points, plot->count, other->points, other->count)) {
        return;
    }
    wr_small_polygon best = {};
    double best_area = 0;
    for (uint32_t i = 0; i < other->count; i++) {
        wr_point from = other->points[i];
        wr_point outward = wr_rotate_left(
            wr_get_segment_direction((wr_segment){other->points[(i + 1) % other->count], from}));
        wr_small_polygon clipped = *plot;
        wr_clip_small_polygon(&clipped, from, outward);
        double area = clipped.count > 0 ? wr_get_ring_area(clipped.points, clipped.count) : 0;
        if (area > best_area && wr_dot(wr_subtract_points(anchor, from), outward) > 0) {
            best = clipped;
            best_area = area;
        }
    }
    *plot = best;
}

/* Returns whether `plot` has a long edge on `front`, and is deep enough behind it. */
static bool is_plot_usable(const wr_small_polygon *plot, wr_segment front, double min_area) {
    wr_street_frame frame = wr_make_street_frame(front);
    wr_range span = {INFINITY, -INFINITY};
    double depth = 0;
    for (uint32_t i = 0; i < plot->count; i++) {
        wr_point point = wr_transform_to_frame(frame, plot->points[i]);
        depth = WR_MAX(depth, point.y);
        if (point.y < WR_TOWN_TOLERANCE) {
            span = (wr_range){WR_MIN(span.low, point.x), WR_MAX(span.high, point.x)};
        }
    }
    return span.high - span.low >= MIN_FRONT_LENGTH && depth >= MIN_PLOT_DEPTH &&
           wr_get_ring_area(plot->points, plot->count) >= min_area;
}

/* Clips `plot` at `site`, and if at least `min_area` is left adds it as `zone`. Returns false if
 * out of memory or budget. */
[[nodiscard]] static bool try_add_plot(plot_builder *builder, const plot_site *site,
                                       wr_small_polygon *plot, double min_area, wr_zone zone) {
    wr_point anchor = wr_add_points(wr_get_segment_midpoint(site->front),
                                    wr_add_points(site->sides[0], site->sides[1]));
    wr_box bounds = wr_get_point_bounds(plot->points, plot->count);
    for (size_t i = 0; i < builder->obstacles.count && plot->count > 0; i++) {
        if (wr_do_boxes_intersect(bounds, builder->obstacles.items[i].bounds)) {
            avoid_obstacle(plot, anchor, &builder->obstacles.items[i]);
        }
    }
    if (is_plot_usable(plot, site->front, min_area)) {
        wr_confine_small_polygon(plot, (wr_street_frame){.along = {1, 0}}, builder->ground, 0);
    }
    wr_town_context *context = builder->site->context;
    if (!is_plot_usable(plot, site->front, min_area)) {
        return wr_workspace_consume_budget(&context->temporary, (int64_t)builder->obstacles.count);
    }
    if (site->lane) {
        site->lane->used_count = WR_MAX(site->lane->used_count, site->point_count);
    }
    obstacle taken = {wr_copy_items(builder->arena, plot->points, plot->count, sizeof(wr_point)),
                      plot->count, wr_get_point_bounds(plot->points, plot->count)};
    return taken.points && WR_PUSH(builder->arena, &builder->obstacles, taken) &&
           wr_make_shape_from_ring(context->persistent.arena, plot->points, plot->count,
                                   &zone.shape) &&
           WR_PUSH(builder->arena, builder->zones, zone);
}

/* Adds `site`, which is `distance` from the centre along the streets. Some are put off, which
 * leaves gaps in the rows and makes their ends ragged. */
[[nodiscard]] static bool add_site(plot_builder *builder, plot_site site, double distance) {
    constexpr double GAP_PROBABILITY = 0.14;
    distance *= wr_sample_range(wr_advance_seed(&builder->stream), 0.8, 1.25);
    distance *= wr_random_bool(wr_advance_seed(&builder->stream), GAP_PROBABILITY) ? 2.2 : 1;
    wr_sort_entry entry = {wr_double_to_sort_key(distance), (uint32_t)builder->sites.count};
    return wr_get_segment_length(site.front) > MAX_FRONT_LENGTH ||
           (WR_PUSH(builder->arena, &builder->sites, site) &&
            WR_PUSH(builder->arena, &builder->order, entry));
}

/* Returns the unit vector that bisects the left side of `path` at point `index`. */
static wr_point get_left_bisector(const wr_polyline *path, size_t index) {
    wr_point point = path->items[index];
    wr_segment before = {path->items[index - (index > 0)], point};
    wr_segment after = {point, path->items[index + (index + 1 < path->count)]};
    return wr_rotate_left(wr_normalize_point(
        wr_add_points(wr_get_segment_direction(before), wr_get_segment_direction(after))));
}

/* Adds the segments of `lane` as obstacles, and a site on each side of each. */
[[nodiscard]] static bool add_lane_sites(plot_builder *builder, wr_lane *lane) {
    const wr_polyline *path = &lane->path;
    double distance = lane->start_distance;
    bool ok = true;
    for (size_t i = 1; ok && i < path->count; i++) {
        wr_segment front = {path->items[i - 1], path->items[i]};
        wr_point from_side = get_left_bisector(path, i - 1);
        wr_point to_side = get_left_bisector(path, i);
        distance += wr_get_segment_length(front);
        plot_site left = {front, {from_side, to_side}, lane, i + 1};
        plot_site right = {{front.to, front.from},
                           {wr_scale_point(to_side, -1), wr_scale_point(from_side, -1)},
                           lane,
                           i + 1};
        ok = WR_PUSH(builder->arena, &builder->obstacles,
                     (obstacle){&path->items[i - 1], 2, wr_get_segment_bounds(front)}) &&
             add_site(builder, left, distance) && add_site(builder, right, distance);
    }
    return ok;
}

/* Adds sites along the outside of each edge of `green`. */
[[nodiscard]] static bool add_green_sites(plot_builder *builder, const wr_shape *green) {
    constexpr double PLOT_WIDTH = 14;
    wr_box_outline storage;
    bool ok = true;
    for (wr_edge_iterator edges = {wr_get_outline(green, &storage)}; ok && wr_next_edge(&edges);) {
        wr_segment edge = {edges.segment.to, edges.segment.from};
        wr_point outward = wr_rotate_left(wr_get_segment_direction(edge));
        int count = (int)WR_MAX(wr_get_segment_length(edge) / PLOT_WIDTH, 1);
        for (int i = 0; ok && i < count; i++) {
            wr_segment front = {wr_lerp_points(edge.from, edge.to, (double)i / count),
                                wr_lerp_points(edge.from, edge.to, (i + 1.0) / count)};
            ok = add_site(builder, (plot_site){front, {outward, outward}}, 0);
        }
    }
    return ok;
}

/* Gives `landmark` a large plot at the first site, from the one that suits its `site` outwards,
 * that has room for it. */
[[nodiscard]] static bool add_landmark_plot(plot_builder *builder, const wr_element *landmark,
                                            size_t house_count) {
    size_t zone_count = builder->zones->count;
    size_t first = (size_t)(wr_get_number(landmark, WR_P_SITE) * (double)house_count);
    bool ok = true;
    for (size_t i = first; ok && i < builder->order.count && builder->zones->count == zone_count;
         i++) {
        const plot_site *site = &builder->sites.items[builder->order.items[i].index];
        wr_street_frame frame = {wr_get_segment_midpoint(site->front),
                                 wr_get_segment_direction(site->front)};
        wr_small_polygon plot;
        wr_init_small_polygon(&plot,
                              (wr_box){-LANDMARK_WIDTH / 2, 0, LANDMARK_WIDTH / 2, LANDMARK_DEPTH});
        for (uint32_t corner = 0; corner < plot.count; corner++) {
            plot.points[corner] = wr_transform_from_frame(frame, plot.points[corner]);
        }
        ok = !site->lane ||
             try_add_plot(builder, site, &plot, 0.85 * LANDMARK_WIDTH * LANDMARK_DEPTH,
                          (wr_zone){.body_property = WR_P_LANDMARKS, .body = *landmark});
    }
    return ok;
}

/* Adds the plot of a house at `site`, if it has room for one. */
[[nodiscard]] static bool add_house_plot(plot_builder *builder, const plot_site *site) {
    constexpr double MIN_AREA = 210;
    double depth = wr_sample_range(wr_advance_seed(&builder->stream), 23, 36);
    wr_segment front = site->front;
    wr_small_polygon plot;
    wr_street_frame frame = wr_make_street_frame(front);
    wr_init_small_polygon(&plot, (wr_box){-depth, 0, wr_get_segment_length(front) + depth, depth});
    for (uint32_t corner = 0; corner < plot.count; corner++) {
        plot.points[corner] = wr_transform_from_frame(frame, plot.points[corner]);
    }
    wr_clip_small_polygon(&plot, front.to, wr_rotate_left(site->sides[1]));
    wr_clip_small_polygon(&plot, front.from, wr_scale_point(wr_rotate_left(site->sides[0]), -1));
    return try_add_plot(builder, site, &plot, MIN_AREA, (wr_zone){.body_property = WR_P_BODY});
}

bool wr_lay_out_plots(const wr_town_site *site, const wr_shape *ground, const wr_shape *green,
                      wr_street_network *network, wr_zones *zones) {
    const wr_settlement *settlement = &site->context->settlement;
    plot_builder builder = {site, ground, zones, site->context->temporary.arena,
                            WR_DERIVE_NAMED_SEED(site->context->element.seed, "plots")};
    wr_lanes lanes = {};
    bool ok = wr_grow_lanes(site, ground, &lanes) && add_green_sites(&builder, green);
    for (size_t i = 0; ok && i < lanes.count; i++) {
        ok = add_lane_sites(&builder, &lanes.items[i]);
    }
    ok = ok && wr_sort_entries(builder.order.items, builder.order.count, builder.arena);
    size_t house_count = (size_t)round(settlement->population / WR_PEOPLE_PER_BUILDING);
    size_t max_zone_count = zones->count + house_count;
    for (size_t i = 0; ok && i < wr_count_items(&settlement->plan, WR_P_LANDMARKS); i++) {
        wr_element landmark;
        ok = !wr_make_plan_item(settlement, WR_P_LANDMARKS, i, &landmark) ||
             add_landmark_plot(&builder, &landmark, house_count);
    }
    for (size_t i = 0; ok && i < builder.order.count && zones->count < max_zone_count; i++) {
        ok = add_house_plot(&builder, &builder.sites.items[builder.order.items[i].index]);
    }
    return ok && wr_add_used_lanes(site, &lanes, network);
}
