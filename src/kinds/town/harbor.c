#include "kinds/town/harbor.h"

#include "base/sort.h"
#include "geometry/measure.h"
#include "kinds/town/waves.h"

/* In metres. */
constexpr double QUAY_WIDTH = 2 * WR_SHORE_WIDTH - 0.6;
constexpr double PIER_SPACING = 30;
constexpr double PIER_ROOT_LENGTH = 1.5; /* The part of a pier that lies on land. */
constexpr double JETTY_ROOT_LENGTH = 4;  /* The same where there is no quay. */
constexpr double MIN_PIER_LENGTH = 7;
constexpr double MOORING_GAP = 0.7;

constexpr double BEAM_RATIO = 0.3; /* Of a ship's width to its length. */

/* A point on the shore from which a pier could run along the unit vector `direction`. */
typedef struct pier_site {
    wr_point point, direction;
} pier_site;

typedef struct harbor_builder {
    const wr_town_site *site;
    wr_town *town;
    wr_seed stream;
    wr_point center; /* Where the harbour street ends. */
    double size;     /* The greatest length of a pier, in metres. */
    WR_ARRAY(pier_site) sites;
    WR_ARRAY(wr_sort_entry) order; /* The sites, by their distance from `center`. */
} harbor_builder;

static double sample_range(harbor_builder *builder, double low, double high) {
    return wr_sample_range(wr_advance_seed(&builder->stream), low, high);
}

[[nodiscard]] static bool add_pier_site(harbor_builder *builder, pier_site site) {
    wr_arena *arena = builder->site->context->temporary.arena;
    double distance =
        wr_get_distance(site.point, builder->center) * sample_range(builder, 0.7, 1.3);
    wr_sort_entry entry = {wr_double_to_sort_key(distance), (uint32_t)builder->sites.count};
    return WR_PUSH(arena, &builder->sites, site) && WR_PUSH(arena, &builder->order, entry);
}

/* Adds a quay along `edge`, which has the land on its left, and its sites for piers. */
[[nodiscard]] static bool add_quay(harbor_builder *builder, wr_street_network *network,
                                   wr_segment edge) {
    wr_point seaward = wr_scale_point(wr_rotate_left(wr_get_segment_direction(edge)), -1);
    int count = (int)(2 * wr_get_segment_length(edge) / PIER_SPACING);
    bool ok = WR_PUSH(network->context->temporary.arena, &network->segments,
                      (wr_street_segment){edge, QUAY_WIDTH});
    for (int i = 0; ok && i < count; i++) {
        wr_point point = wr_lerp_points(edge.from, edge.to, (i + 0.5) / count);
        ok = add_pier_site(builder,
                           (pier_site){wr_add_scaled(point, seaward, WR_SHORE_WIDTH), seaward});
    }
    return ok;
}

/* Returns whether `point`, which is not at the edge of the map, is on that of the mainland. */
static bool is_on_shore(const wr_town_site *site, wr_point point) {
    wr_box_search search = wr_box_search_start(&site->mainland_edge_index,
                                               wr_make_box_around(point, WR_TOWN_TOLERANCE));
    bool is_found = false;
    for (uint32_t edge = 0; !is_found && wr_box_search_next(&search, &edge);) {
        is_found = wr_is_near_segment(site->mainland_edges[edge], point, WR_TOWN_TOLERANCE);
    }
    return is_found;
}

/* Adds the quays of the zones that are not country. */
[[nodiscard]] static bool add_quays(harbor_builder *builder, const wr_zones *zones,
                                    wr_street_network *network) {
    bool ok = true;
    for (const wr_zone *zone = zones->items; zone < zones->items + zones->count; zone++) {
        wr_box_outline storage;
        for (wr_edge_iterator edges = {wr_get_outline(&zone->shape, &storage)};
             ok && wr_is_urban_zone(zone) && wr_next_edge(&edges);) {
            ok = !is_on_shore(builder->site, wr_get_segment_midpoint(edges.segment)) ||
                 add_quay(builder, network, edges.segment);
        }
    }
    return ok;
}

/* Returns whether `line` stays `gap` from the edge of each of `paths`, which are straight. */
static bool is_clear_of_paths(const wr_town_paths *paths, wr_segment line, double gap) {
    for (const wr_town_path *path = paths->items; path < paths->items + paths->count; path++) {
        if (wr_are_segments_near(line, (wr_segment){path->points[0], path->points[1]},
                                 gap + path->width / 2)) {
            return false;
        }
    }
    return true;
}

[[nodiscard]] static bool add_path(const harbor_builder *builder, wr_town_paths *paths,
                                   wr_segment line, double width) {
    wr_arena *arena = builder->site->context->persistent.arena;
    const wr_point *points =
        wr_copy_items(arena, (wr_point[]){line.from, line.to}, 2, sizeof *points);
    return points && WR_PUSH(arena, paths, (wr_town_path){points, 2, .width = width});
}

/* Adds a ship around `middle` with its bow along `direction`, if it floats at least `gap` from the
 * shore, the piers and the other ships. Returns false if out of memory. */
[[nodiscard]] static bool try_add_ship(harbor_builder *builder, wr_point middle, wr_point direction,
                                       double length, double gap) {
    wr_town *town = builder->town;
    wr_segment keel = {wr_add_scaled(middle, direction, -length / 2),
                       wr_add_scaled(middle, direction, length / 2)};
    double clearance = BEAM_RATIO * length / 2 + gap;
    bool is_free = is_clear_of_paths(&town->piers, keel, clearance) &&
                   is_clear_of_paths(&town->ships, keel, clearance) &&
                   wr_shape_contains(&town->sea, middle);
    wr_box_outline storage;
    wr_box bounds = wr_inflate_box(wr_get_segment_bounds(keel), clearance);
    for (wr_edge_iterator edges = {wr_get_outline(&town->sea, &storage)};
         is_free && wr_next_edge(&edges);) {
        is_free = !wr_do_boxes_intersect(bounds, wr_get_segment_bounds(edges.segment)) ||
                  !wr_are_segments_near(keel, edges.segment, clearance);
    }
    return !is_free || add_path(builder, &town->ships, keel, BEAM_RATIO * length);
}

/* Adds a pier at `site` if there is open water in front of it. Returns false if out of memory. */
[[nodiscard]] static bool try_add_pier(harbor_builder *builder, pier_site site) {
    constexpr double MIN_RIVER_DISTANCE = 6;
    wr_town *town = builder->town;
    wr_point afloat = wr_add_scaled(site.point, site.direction, 1);
    if (!wr_shape_contains(&town->sea, afloat) ||
        wr_is_near_shape(&town->water, afloat, MIN_RIVER_DISTANCE)) {
        return true;
    }
    double length = builder->size * sample_range(builder, 0.6, 1);
    double open_water = wr_cast_ray(&town->sea, afloat, site.direction).distance;
    length = WR_MIN(length, 0.45 * open_water);
    double root_length = builder->sites.count > 0 ? PIER_ROOT_LENGTH : JETTY_ROOT_LENGTH;
    wr_segment line = {wr_add_scaled(site.point, site.direction, -root_length),
                       wr_add_scaled(site.point, site.direction, length)};
    return length < MIN_PIER_LENGTH ||
           !is_clear_of_paths(&town->piers, line, WR_MIN(0.5 * builder->size, PIER_SPACING)) ||
           add_path(builder, &town->piers, line, wr_clamp(builder->size / 11, 2, 5));
}

/* Moors ships along most sides of the piers. */
[[nodiscard]] static bool moor_ships(harbor_builder *builder) {
    constexpr double MOORING_PROBABILITY = 0.62;
    const wr_town_paths *piers = &builder->town->piers;
    bool ok = true;
    for (size_t i = 0; ok && i < 2 * piers->count; i++) {
        const wr_town_path *pier = &piers->items[i / 2];
        wr_segment line = {pier->points[0], pier->points[1]};
        wr_point along = wr_get_segment_direction(line);
        double length = wr_get_segment_length(line) * sample_range(builder, 0.36, 0.62);
        double offset = (pier->width + BEAM_RATIO * length) / 2 + MOORING_GAP;
        wr_point middle = wr_add_scaled(line.to, along, -length * sample_range(builder, 0.4, 0.7));
        middle = wr_add_scaled(middle, wr_rotate_left(along), i % 2 ? offset : -offset);
        ok = (i > 0 && sample_range(builder, 0, 1) > MOORING_PROBABILITY) ||
             try_add_ship(builder, middle, along, length, MOORING_GAP / 2);
    }
    return ok;
}

/* Anchors up to `count` ships off the harbour, with their bows to one wind. */
[[nodiscard]] static bool anchor_ships(harbor_builder *builder, size_t count) {
    constexpr size_t ATTEMPTS_PER_SHIP = 4;
    size_t max_ship_count = builder->town->ships.count + count;
    double wind = sample_range(builder, 0, 360);
    bool ok = true;
    for (size_t attempt = 0;
         ok && attempt < ATTEMPTS_PER_SHIP * count && builder->town->ships.count < max_ship_count;
         attempt++) {
        double bearing = builder->site->sea_heading + sample_range(builder, -65, 65);
        double distance = builder->size * sample_range(builder, 1.5, 3 + 0.5 * (double)count);
        double heading = wind + sample_range(builder, -20, 20);
        double length = builder->size * sample_range(builder, 0.35, 0.65);
        ok = try_add_ship(
            builder, wr_add_scaled(builder->center, wr_degrees_to_direction(bearing), distance),
            wr_degrees_to_direction(heading), length, 0.6 * length);
    }
    return ok;
}

bool wr_build_harbor(const wr_town_site *site, const wr_zones *zones, wr_street_network *network) {
    wr_town_context *context = site->context;
    if (!site->harbor_street || wr_shape_is_empty(&context->town->sea)) {
        return true;
    }
    const wr_polyline *street = &site->harbor_street->inland_path;
    double scale = sqrt(context->settlement.population);
    harbor_builder builder = {site, context->town,
                              WR_DERIVE_NAMED_SEED(context->element.seed, "harbor"),
                              street->items[street->count - 1], WR_MIN(14 + 0.3 * scale, 64)};
    bool ok = context->settlement.is_village || add_quays(&builder, zones, network);
    /* Without a quay, a jetty continues the harbour street. */
    wr_point shore = wr_find_nearest_outline_point(&builder.town->sea, builder.center).point;
    pier_site jetty = {shore, wr_normalize_point(wr_subtract_points(shore, builder.center))};
    size_t pier_count = (size_t)wr_clamp(scale / 17, 2, 24);
    ok = ok && wr_sort_entries(builder.order.items, builder.order.count, context->temporary.arena);
    for (size_t i = 0; ok && i < builder.order.count && builder.town->piers.count < pier_count;
         i++) {
        ok = try_add_pier(&builder, builder.sites.items[builder.order.items[i].index]);
    }
    return ok && (builder.town->piers.count > 0 || try_add_pier(&builder, jetty)) &&
           moor_ships(&builder) && anchor_ships(&builder, 1 + pier_count / 2);
}
