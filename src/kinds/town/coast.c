/* The sea and its islands. In a frame whose x axis points out to sea, the shoreline is a function
 * of y: a bay, a headland or both, plus noise. Lengths are in units of wr_get_water_scale. */
#include "geometry/clip.h"
#include "kinds/town/site.h"
#include "kinds/town/waves.h"

/* The shore on one side of the town. */
typedef struct shore_side {
    double retreat; /* How fast it falls back, which leaves the town on a headland. */
    double bump_position, bump_height; /* A headland, or with a negative height a bay. */
} shore_side;

typedef struct shore_profile {
    wr_seed seed;
    double offset;        /* From the centre of the town. */
    double min_distance;  /* No part of the shore is nearer to the centre. */
    double estuary_depth; /* How far the shore falls back where the river meets it. */
    shore_side sides[2];  /* The side of the river is first. */
} shore_profile;

static shore_profile choose_profile(const wr_town_site *site, wr_seed seed) {
    constexpr double MARKET_GAP = 22; /* In metres, for a row of houses and the quay. */
    enum { BAY, HEADLAND, COVE, FORM_COUNT };
    wr_seed stream = WR_DERIVE_NAMED_SEED(seed, "form");
    uint32_t form = wr_random_index(wr_advance_seed(&stream), FORM_COUNT);
    uint32_t headland_side = wr_random_index(wr_advance_seed(&stream), 2);
    double scale = wr_get_water_scale(site);
    shore_profile profile = {seed, (const double[]){0.36, 0.7, 0.48}[form]};
    profile.min_distance =
        WR_MIN(1.35 * site->market_radius + MARKET_GAP, 0.8 * site->clearance) / scale;
    profile.offset = WR_MAX(profile.offset, profile.min_distance);
    for (uint32_t i = 0; i < 2; i++) {
        shore_side *side = &profile.sides[i];
        side->bump_position = wr_sample_range(wr_advance_seed(&stream), 0.9, 1.25);
        side->bump_height = wr_sample_range(wr_advance_seed(&stream), 0.45, 0.75);
        side->retreat = wr_sample_range(wr_advance_seed(&stream), 0.6, 1.15);
        bool has_river = i == 0 && site->context->settlement.has_river;
        if (has_river) {
            side->bump_position += 0.45;
            profile.estuary_depth = wr_sample_range(wr_advance_seed(&stream), 0.14, 0.3);
        }
        if (form == HEADLAND && !has_river) {
            side->bump_position += 0.6;
        } else {
            side->retreat *= 0.12;
            side->bump_height *= form == BAY || i == headland_side ? 1 : has_river ? -0.3 : -0.7;
        }
    }
    return profile;
}

/* Returns a bell curve that is 1 at `x` = 0, and a quarter at `width` to either side. */
static double evaluate_bump(double x, double width) {
    double spread = 1 + x * x / (width * width);
    return 1 / (spread * spread);
}

/* Returns the distance out to sea of the shore at `along`, before the small features. */
static double get_smooth_offset(const shore_profile *profile, double along) {
    constexpr double RIVER_POSITION = -0.52;
    const shore_side *side = &profile->sides[along > 0];
    double squared = along * along;
    double relief = side->bump_height * evaluate_bump(fabs(along) - side->bump_position, 0.52) +
                    0.15 * wr_evaluate_noise(profile->seed, along / 0.5);
    return profile->offset - side->retreat * squared / (1 + 0.6 * squared) +
           WR_MIN(4 * squared, 1) * relief -
           profile->estuary_depth * evaluate_bump(along - RIVER_POSITION, 0.35);
}

/* Returns the point of the shore at `along`. `roughness` is 0 along a quay and 1 in the country. */
static wr_point get_shore_point(const wr_town_site *site, const shore_profile *profile,
                                double along, double roughness) {
    wr_point point = {get_smooth_offset(profile, along), along};
    double wavelength = 0.24;
    for (uint64_t octave = 0; octave < 3; octave++) {
        wr_seed seed = wr_derive_seed(WR_DERIVE_NAMED_SEED(profile->seed, "detail"), 2 * octave);
        double amplitude = 0.32 * wavelength * (octave == 0 ? 0.5 + roughness / 2 : roughness);
        point.x += amplitude * wr_evaluate_noise(seed, along / wavelength);
        point.y += 0.6 * amplitude * wr_evaluate_noise(wr_mix_bits(seed), along / wavelength);
        wavelength /= 2.3;
    }
    double min_squared_x = profile->min_distance * profile->min_distance - point.y * point.y;
    point.x = min_squared_x > 0 ? WR_MAX(point.x, sqrt(min_squared_x)) : point.x;
    point.y *= site->sea_side;
    return wr_add_scaled(site->center,
                         wr_rotate_point(point, wr_degrees_to_direction(site->sea_heading)),
                         wr_get_water_scale(site));
}

/* Sets `site->shoreline`, which has long straight edges within the town. Returns false if out of
 * memory. */
[[nodiscard]] static bool trace_shoreline(wr_town_site *site, wr_seed seed) {
    constexpr int STEPS_PER_QUAY_EDGE = 3;
    wr_arena *arena = site->context->temporary.arena;
    shore_profile profile = choose_profile(site, seed);
    double scale = wr_get_water_scale(site);
    double step = wr_clamp(scale / 30, 4, 24);
    int step_count = (int)ceil((wr_get_outer_radius(site) + 0.1 * scale) / step);
    bool is_village = site->context->settlement.is_village;
    bool ok = true;
    for (int i = -step_count; ok && i <= step_count; i++) {
        double along = i * step / scale;
        double offset = get_smooth_offset(&profile, along);
        double position = sqrt(along * along + offset * offset) * scale / site->radius;
        double roughness = is_village ? 1 : wr_clamp((position - 0.95) / 0.25, 0, 1);
        ok = (roughness == 0 && i % STEPS_PER_QUAY_EDGE != 0 && i * i < step_count * step_count) ||
             WR_PUSH(arena, &site->shoreline, get_shore_point(site, &profile, along, roughness));
    }
    return ok;
}

/* Returns point `index` of the shoreline, moved so that both its edges move `distance` inland. */
static wr_point get_inland_point(const wr_town_site *site, size_t index, double distance) {
    constexpr double MIN_MITRE_DIVISOR = 0.4;
    const wr_polyline *line = &site->shoreline;
    wr_point point = line->items[index];
    if (index == 0 || index + 1 == line->count || distance == 0) {
        return point;
    }
    wr_point before = wr_get_segment_direction((wr_segment){line->items[index - 1], point});
    wr_point after = wr_get_segment_direction((wr_segment){point, line->items[index + 1]});
    return wr_add_scaled(point, wr_rotate_left(wr_add_points(before, after)),
                         site->sea_side * distance /
                             WR_MAX(1 + wr_dot(before, after), MIN_MITRE_DIVISOR));
}

/* Stores in `*area` the sea, to well outside the map, and the land within `distance` of it. Moving
 * the shoreline is several times faster than expanding a polygon. Returns false if out of memory or
 * budget. */
[[nodiscard]] static bool fill_sea(const wr_town_site *site, double distance, wr_shape *area) {
    size_t count = site->shoreline.count;
    wr_point *points = WR_NEW(site->context->temporary.arena, wr_point, count + 2);
    if (!points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = get_inland_point(site, i, distance);
    }
    wr_point seaward = wr_scale_point(wr_degrees_to_direction(site->sea_heading),
                                      2 * (wr_get_outer_radius(site) + wr_get_water_scale(site)));
    points[count] = wr_add_points(points[count - 1], seaward);
    points[count + 1] = wr_add_points(points[0], seaward);
    return wr_make_outline_shape(site->context, &(wr_polyline){points, count + 2}, area);
}

/* Stores in `*island` an irregular outline whose farthest point is at most `radius` from `center`.
 * Returns false if out of memory or budget. */
[[nodiscard]] static bool make_island(const wr_town_site *site, wr_seed seed, wr_point center,
                                      double radius, wr_shape *island) {
    constexpr int CORNER_COUNT = 32;
    wr_point axis = wr_degrees_to_direction(site->sea_heading + wr_sample_range(seed, 50, 130));
    double flatness = wr_sample_range(wr_mix_bits(seed), 0.55, 0.85);
    wr_point corners[CORNER_COUNT];
    for (int i = 0; i < CORNER_COUNT; i++) {
        double turns = (double)i / CORNER_COUNT;
        double reach = 0.72 + 0.12 * wr_evaluate_sine(wr_derive_seed(seed, 0), 3 * turns) +
                       0.08 * wr_evaluate_sine(wr_derive_seed(seed, 1), 2 * turns) +
                       0.05 * wr_evaluate_sine(wr_derive_seed(seed, 2), 5 * turns) +
                       0.03 * wr_evaluate_sine(wr_derive_seed(seed, 3), 9 * turns);
        wr_point direction = wr_degrees_to_direction(360 * turns);
        direction.y *= flatness;
        corners[i] = wr_add_scaled(center, wr_rotate_point(direction, axis), reach * radius);
    }
    return wr_make_shape_from_ring(site->context->temporary.arena, corners, CORNER_COUNT, island);
}

/* Appends to `islands` up to three that lie well clear of the shore, the harbour and each other. */
[[nodiscard]] static bool scatter_islands(const wr_town_site *site, wr_seed stream,
                                          const wr_shape *sea, wr_shapes *islands) {
    constexpr int MAX_ATTEMPTS = 40;
    constexpr double CHANNEL_WIDTH = 14;
    size_t count = wr_random_index(wr_advance_seed(&stream), 4);
    double scale = WR_MAX(wr_get_water_scale(site), 110);
    bool ok = true;
    for (int attempt = 0; ok && attempt < MAX_ATTEMPTS && islands->count < count; attempt++) {
        double radius = scale * wr_sample_range(wr_advance_seed(&stream), 0.17, 0.36) /
                        (1 + 0.6 * (double)islands->count);
        wr_box box = wr_inflate_box(site->land.box, -radius / 2);
        wr_point center = {wr_sample_range(wr_advance_seed(&stream), box.left, box.right)};
        center.y = wr_sample_range(wr_advance_seed(&stream), box.top, box.bottom);
        bool is_free = wr_get_distance(center, site->center) > site->radius + radius &&
                       wr_shape_contains(sea, center) &&
                       wr_find_nearest_outline_point(sea, center).distance > radius + CHANNEL_WIDTH;
        for (size_t i = 0; is_free && i < islands->count; i++) {
            is_free = !wr_is_near_shape(&islands->items[i], center, radius + CHANNEL_WIDTH);
        }
        wr_shape island;
        ok = !is_free || (make_island(site, wr_advance_seed(&stream), center, radius, &island) &&
                          WR_PUSH(site->context->temporary.arena, islands, island));
    }
    return ok;
}

bool wr_generate_coast(wr_town_site *site) {
    wr_town_context *context = site->context;
    const wr_workspace *workspace = &context->temporary;
    wr_seed seed = WR_DERIVE_NAMED_SEED(context->element.seed, "coast");
    wr_shape *sea_ground = &site->wet_ground[WR_SEA_GROUND];
    wr_shapes *islands = &site->islands;
    wr_shape sea;
    bool ok = trace_shoreline(site, seed) && fill_sea(site, 0, &sea) &&
              fill_sea(site, WR_SHORE_WIDTH, sea_ground) &&
              wr_subtract_shapes(workspace, &site->land, sea_ground, 1, &site->mainland) &&
              wr_find_largest_component(workspace->arena, &site->mainland, &site->mainland) &&
              scatter_islands(site, WR_DERIVE_NAMED_SEED(seed, "islands"), &sea, islands) &&
              wr_intersect_shapes(workspace, &sea, &site->land, &sea) &&
              (islands->count == 0 ||
               wr_subtract_shapes(workspace, &sea, islands->items, islands->count, &sea)) &&
              wr_copy_shape(context->persistent.arena, &sea, &context->town->sea);
    /* An island is star-shaped about its middle, so shrinking it leaves a beach all around. */
    for (wr_shape *island = islands->items; ok && island < islands->items + islands->count;
         island++) {
        double factor = 1 - 2 * WR_SHORE_WIDTH / wr_get_longer_side(island->box);
        wr_point shift = wr_scale_point(wr_get_shape_centroid(island), 1 - factor);
        ok = wr_transform_shape(workspace->arena, island, (wr_point){factor, 0}, shift, island);
    }
    return ok && wr_sample_unique_name(context, &context->element, WR_P_SEA_NAME,
                                       &context->town->sea_name);
}
