/* The main streets, which run from the centre into the country or down to the harbour. */
#include "base/assert.h"
#include "geometry/measure.h"
#include "kinds/town/site.h"
#include "kinds/town/waves.h"

/* In metres. */
constexpr double ROAD_STEP = 30;
constexpr double RIPPLE_AMPLITUDE = 27;

/* In degrees. */
constexpr double MAX_DEVIATION = 32;
constexpr double MAX_HARBOR_DEVIATION = 10;
constexpr double MAX_CROSSING_ANGLE =
    52; /* Between a road over the river and the river's normal. */

/* Returns the heading of inland road `index` in degrees, relative to `river_heading`. If there is
 * a river, a road either crosses it at nearly a right angle or avoids it. */
static double compute_inland_heading(const wr_town_site *site, size_t index, double jitter) {
    double count = (double)site->road_count;
    double position = (double)index;
    if (site->quays[0].count == 0) {
        return (position + 0.2 * jitter * (count > 2 ? 1 : 0.5)) * 360 / count;
    }
    double crossing_count = floor((count + 1) / 3);
    if (position < crossing_count) {
        return 116 * ((position + 0.5 + 0.12 * jitter) / crossing_count - 0.5);
    }
    double other_count = count - crossing_count;
    double spacing = 220 / other_count;
    return 180 +
           WR_MIN(spacing, 150 / WR_MAX(other_count - 1, 1)) *
               (position - crossing_count - (other_count - 1) / 2) +
           WR_MIN(0.14 * spacing, 12) * jitter;
}

/* Returns how far a road can be from the straight line of its heading, in metres. */
static double get_max_lateral_offset(const wr_town_site *site) {
    return RIPPLE_AMPLITUDE * wr_get_feature_scale(site) + 0.13 * site->radius;
}

/* Returns the headings at which a road stays clear of the sea. They are in degrees from
 * `river_heading`, in the direction in which `sea_heading` is about 90. */
static wr_range find_landward_arc(const wr_town_site *site) {
    constexpr double SHORE_GAP = 16;
    constexpr double MAX_BLOCKED_ANGLE = 150;
    wr_point seaward = wr_degrees_to_direction(site->sea_heading);
    double winding = wr_get_number(&site->context->element, WR_P_WINDING);
    double margin = winding * get_max_lateral_offset(site) + SHORE_GAP;
    wr_range blocked = {-MAX_DEVIATION, MAX_DEVIATION};
    for (size_t i = 0; i < site->shoreline.count; i += 2) {
        wr_point offset = wr_subtract_points(site->shoreline.items[i], site->center);
        if (wr_do_boxes_intersect(site->land.box,
                                  wr_make_box_around(site->shoreline.items[i], margin))) {
            double angle =
                site->sea_side * wr_direction_to_degrees((wr_point){wr_dot(seaward, offset),
                                                                    wr_cross(seaward, offset)});
            double spread =
                WR_MIN(margin / sqrt(wr_dot(offset, offset)) * 180 / WR_PI, MAX_DEVIATION);
            blocked = (wr_range){WR_MIN(blocked.low, angle - spread),
                                 WR_MAX(blocked.high, angle + spread)};
        }
    }
    double sea = fabs(site->sea_heading - site->river_heading);
    return (wr_range){sea + WR_MIN(blocked.high, MAX_BLOCKED_ANGLE),
                      sea + 360 + WR_MAX(blocked.low, -MAX_BLOCKED_ANGLE)};
}

/* Returns heading `index` of `count` that are spread over `arc`. */
static double spread_over_arc(wr_range arc, size_t index, size_t count, double jitter) {
    double position = count > 1 ? (0.12 + (double)index + 0.12 * jitter) / ((double)count - 0.76)
                                : 0.5 + 0.25 * jitter;
    return wr_lerp(arc.low, arc.high, position);
}

/* Returns the heading of road `index` on a coast, measured as in find_landward_arc, whose result
 * is `arc`. Road 0 leads to the harbour. */
static double compute_coastal_heading(const wr_town_site *site, wr_range arc, size_t index,
                                      double jitter) {
    constexpr double MAX_BANK_HEADING = 262; /* Beyond it, a road meets the river upstream. */
    constexpr double MIN_SPACING = 9;
    bool has_river = site->quays[0].count > 0;
    size_t count = site->road_count - 1;
    if (index-- == 0) {
        return fabs(site->sea_heading - site->river_heading) +
               (has_river ? 18 + 6 * jitter : 14 * jitter);
    }
    if (!has_river) {
        return spread_over_arc(arc, index, count, jitter);
    }
    wr_range crossing = {360 - MAX_CROSSING_ANGLE, WR_MIN(arc.high, 360 + MAX_CROSSING_ANGLE)};
    size_t crossing_count =
        crossing.high > crossing.low
            ? WR_MIN((count + 1) / 3, 1 + (size_t)((crossing.high - crossing.low) / 45))
            : 0;
    size_t bank_count = count - crossing_count;
    wr_range bank = {WR_MIN(arc.low, MAX_BANK_HEADING - MIN_SPACING * (double)bank_count),
                     MAX_BANK_HEADING};
    /* The first road over the river stays away from the headings that run along it. */
    crossing.low = wr_lerp(crossing.low, crossing.high, crossing_count > 1 ? 0.1 : 0.4);
    return index < bank_count
               ? spread_over_arc(bank, index, bank_count, jitter)
               : spread_over_arc(crossing, index - bank_count, crossing_count, jitter);
}

/* Sets the heading of each road, and `site->harbor_street`. */
static void choose_headings(wr_town_site *site) {
    bool has_coast = site->context->settlement.has_coast;
    wr_range arc = has_coast ? find_landward_arc(site) : (wr_range){};
    bool is_mirrored = has_coast && site->sea_side < 0;
    for (size_t i = 0; i < site->road_count; i++) {
        wr_seed seed =
            wr_derive_seed(WR_DERIVE_NAMED_SEED(site->context->element.seed, "bearing"), i);
        double jitter = wr_sample_range(seed, -1, 1);
        wr_road *road = &site->roads[is_mirrored ? site->road_count - 1 - i : i];
        road->heading = site->river_heading +
                        (has_coast ? site->sea_side * compute_coastal_heading(site, arc, i, jitter)
                                   : compute_inland_heading(site, i, jitter));
        site->harbor_street = has_coast && i == 0 ? road : site->harbor_street;
    }
}

double wr_get_road_angle(const wr_town_site *site, size_t index, double distance) {
    const wr_road *road = &site->roads[index];
    wr_seed seed =
        wr_derive_seed(WR_DERIVE_NAMED_SEED(site->context->element.seed, "wander"), index);
    double max_offset = get_max_lateral_offset(site);
    double ripple = RIPPLE_AMPLITUDE * wr_get_feature_scale(site);
    double lateral_offset =
        ripple * wr_evaluate_wave(wr_derive_seed(seed, 0),
                                  distance / (WR_BEND_WAVELENGTH * wr_get_feature_scale(site))) +
        (max_offset - ripple) *
            wr_evaluate_wave(wr_derive_seed(seed, 1), distance / (2.6 * site->radius));
    double max_angle = WR_MIN(max_offset / WR_MAX(distance, 1) * 180 / WR_PI, road->max_deviation);
    return road->heading + wr_get_number(&site->context->element, WR_P_WINDING) * max_angle *
                               lateral_offset / max_offset;
}

/* Sets `road->inland_path` from `road->path`. Returns false if out of memory. */
[[nodiscard]] static bool clip_to_mainland(const wr_town_site *site, wr_road *road) {
    wr_arena *arena = site->context->temporary.arena;
    const wr_point *points = road->path.items;
    bool is_inland = wr_is_on_mainland(site, points[0]);
    bool ok = WR_PUSH(arena, &road->inland_path, points[0]);
    for (size_t i = 1; ok && is_inland && i < road->path.count; i++) {
        wr_hit exit = wr_find_mainland_exit(site, (wr_segment){points[i - 1], points[i]});
        is_inland = exit.distance > wr_get_distance(points[i - 1], points[i]);
        ok = WR_PUSH(arena, &road->inland_path, is_inland ? points[i] : exit.point);
    }
    return ok;
}

/* Generates the path and the name of road `index`. Returns false after an error. */
[[nodiscard]] static bool generate_road(wr_town_site *site, size_t index) {
    wr_town_context *context = site->context;
    wr_road *road = &site->roads[index];
    wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(context->element.seed, "road"), index);
    double distance = site->market_radius * wr_sample_range(wr_derive_seed(seed, 0), 0.85, 1.35);
    double outer_radius = wr_get_outer_radius(site);
    bool ok = true;
    for (bool is_last = false; ok && !is_last;) {
        is_last = distance >= outer_radius;
        wr_point point = wr_add_scaled(
            site->center, wr_degrees_to_direction(wr_get_road_angle(site, index, distance)),
            distance);
        /* Points over the river are omitted, so that the bridge is straight. */
        bool is_over_river =
            !is_last && road->path.count > 0 &&
            wr_is_near_shape(&site->wet_ground[WR_RIVER_GROUND], point, site->street_width);
        ok = is_over_river || WR_PUSH(context->temporary.arena, &road->path, point);
        distance += context->settlement.is_village
                        ? wr_sample_plot_width(site, wr_derive_seed(seed, road->path.count), point)
                        : ROAD_STEP * WR_MAX(wr_get_feature_scale(site), 0.5);
    }
    wr_element reseeded = wr_reseed_element(&context->element, seed);
    return ok && clip_to_mainland(site, road) &&
           (road == site->harbor_street ||
            wr_sample_unique_name(context, &reseeded, WR_P_ROAD_NAME, &road->name));
}

bool wr_generate_roads(wr_town_site *site) {
    const wr_settlement *settlement = &site->context->settlement;
    wr_road *roads = site->roads;
    size_t count = site->road_count = settlement->road_count + settlement->has_coast;
    WR_ASSERT(count <= WR_MAX_ROADS);
    choose_headings(site);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        double before = fmod(roads[i].heading - roads[(i + count - 1) % count].heading + 720, 360);
        double after = fmod(roads[(i + 1) % count].heading - roads[i].heading + 720, 360);
        roads[i].max_deviation =
            WR_MIN(0.4 * WR_MIN(before, after),
                   &roads[i] == site->harbor_street ? MAX_HARBOR_DEVIATION : MAX_DEVIATION);
        ok = generate_road(site, i);
    }
    return ok;
}

double wr_sample_plot_width(const wr_town_site *site, wr_seed seed, wr_point point) {
    double position = WR_MIN(wr_get_distance(point, site->center) / site->radius, 1);
    return wr_lerp(15, 19, position) * wr_sample_range(seed, 0.85, 1.25);
}

bool wr_is_near_road(const wr_town_site *site, wr_point point, double distance) {
    for (const wr_road *road = site->roads; road < site->roads + site->road_count; road++) {
        for (size_t i = 1; i < road->path.count; i++) {
            if (wr_is_near_segment((wr_segment){road->path.items[i - 1], road->path.items[i]},
                                   point, distance)) {
                return true;
            }
        }
    }
    return false;
}
