/* The river and its quays. On a coast it widens into an estuary, and ends in the sea. */
#include "geometry/clip.h"
#include "kinds/town/site.h"
#include "kinds/town/waves.h"

constexpr double RIVER_STEP = 15;
constexpr double QUAY_MARGIN = 3.5;

/* The parameters of the river's centre line, in metres. */
typedef struct river_course {
    wr_seed seed;
    double scale, width;
    double offset; /* From the town's centre. */
    double step;
    int step_count; /* On each side of the town's centre. */
    double mouth;   /* The distance downstream at which it reaches the sea, or INFINITY. */
} river_course;

/* Returns the point of the river's centre line at `along` metres downstream of the town's
 * centre. The line curves away from the centre, which keeps it clear of the roads that do not
 * cross it. */
static wr_point get_river_point(const wr_town_site *site, const river_course *river, double along) {
    double span = along / river->scale;
    double feature_scale = wr_get_feature_scale(site);
    double away =
        river->offset + 0.16 * river->scale * (sqrt(1 + span * span) - 1) +
        0.14 * river->scale * wr_evaluate_wave(wr_derive_seed(river->seed, 0), span / 2.1) +
        6 * feature_scale *
            wr_evaluate_wave(wr_derive_seed(river->seed, 1),
                             along / (WR_BEND_WAVELENGTH * feature_scale));
    return wr_add_points(site->center,
                         wr_rotate_point((wr_point){away, site->sea_side * along},
                                         wr_degrees_to_direction(site->river_heading)));
}

static river_course plan_course(const wr_town_site *site) {
    const wr_town_context *context = site->context;
    river_course river = {WR_DERIVE_NAMED_SEED(context->element.seed, "river"),
                          wr_get_water_scale(site), .mouth = INFINITY};
    river.width =
        WR_MIN(wr_get_number(&context->settlement.plan, WR_P_RIVER_WIDTH), site->radius / 4);
    river.offset = WR_MAX(wr_sample_range(wr_derive_seed(river.seed, 2), 0.36, 0.52) * river.scale,
                          site->market_radius + 0.2 * river.scale + river.width + QUAY_MARGIN);
    river.step = RIVER_STEP * WR_MAX(wr_get_feature_scale(site), 0.3);
    river.step /= context->settlement.is_village ? 2 : 1;
    river.step_count = (int)ceil(wr_get_outer_radius(site) / river.step);
    for (int i = -river.step_count / 2;
         context->settlement.has_coast && river.mouth == INFINITY && i <= river.step_count; i++) {
        wr_point point = get_river_point(site, &river, i * river.step);
        river.mouth =
            wr_shape_contains(&site->wet_ground[WR_SEA_GROUND], point) ? i * river.step : INFINITY;
    }
    return river;
}

/* Returns the even step, upstream if `direction` is -1 and downstream if it is 1, beyond which the
 * river and its quays stay off the map. */
static int find_end_step(const wr_town_site *site, const river_course *river, int direction) {
    constexpr int STRIDE = 4;
    double margin = 2 * river->width + QUAY_MARGIN + STRIDE * river->step;
    wr_box surroundings = wr_inflate_box(site->land.box, margin);
    int step = river->step_count + river->step_count % 2;
    for (; step > STRIDE; step -= STRIDE) {
        wr_point point = get_river_point(site, river, direction * (step - STRIDE) * river->step);
        if (wr_do_boxes_intersect(surroundings, wr_make_box_around(point, 0))) {
            break;
        }
    }
    return direction * step;
}

/* Returns how much each bank has moved outwards at `along`, as the river nears its mouth. */
static double get_estuary_flare(const river_course *river, double along) {
    double length = WR_MAX(0.55 * river->scale, 4 * river->width);
    double nearness = wr_clamp(1 - (river->mouth - along) / length, 0, 1.15);
    return WR_MIN(river->width, 0.1 * river->scale) * nearness * nearness * nearness;
}

/* Stores in `*shape` the area between two polylines of equal length and direction. Returns false
 * if out of memory or budget. */
[[nodiscard]] static bool make_strip(wr_town_site *site, const wr_polyline sides[2],
                                     wr_shape *shape) {
    size_t count = sides[0].count;
    wr_point *points = WR_NEW(site->context->temporary.arena, wr_point, 2 * count);
    for (size_t i = 0; points && i < count; i++) {
        points[i] = sides[0].items[i];
        points[2 * count - 1 - i] = sides[1].items[i];
    }
    return points && wr_make_outline_shape(site->context, &(wr_polyline){points, 2 * count}, shape);
}

/* Returns whether the river can end between the last points of its `banks`: they are in the sea or
 * off the map, and the line between them cuts off no land. */
static bool has_reached_sea(const wr_town_site *site, const wr_polyline banks[2]) {
    const wr_shape *sea = &site->context->town->sea;
    wr_segment end = {banks[0].items[banks[0].count - 1], banks[1].items[banks[1].count - 1]};
    bool is_in_sea =
        (wr_shape_contains(sea, end.from) || !wr_shape_contains(&site->land, end.from)) &&
        (wr_shape_contains(sea, end.to) || !wr_shape_contains(&site->land, end.to));
    const wr_point *shore = site->shoreline.items;
    for (size_t i = 1; is_in_sea && i < site->shoreline.count; i++) {
        is_in_sea = !wr_do_segments_cross(end, (wr_segment){shore[i - 1], shore[i]});
    }
    return is_in_sea;
}

bool wr_generate_river(wr_town_site *site) {
    wr_town_context *context = site->context;
    wr_town *town = context->town;
    wr_arena *arena = context->temporary.arena;
    river_course river = plan_course(site);
    wr_polyline center_line = {};
    wr_polyline banks[2] = {};
    bool ok = true;
    bool is_done = false;
    int last_step = find_end_step(site, &river, 1);
    for (int i = find_end_step(site, &river, -1); ok && !is_done && i <= last_step; i++) {
        double along = i * river.step;
        wr_point point = get_river_point(site, &river, along);
        wr_point across = wr_rotate_left(wr_normalize_point(
            wr_subtract_points(get_river_point(site, &river, along + 1), point)));
        double half_width =
            river.width * (0.5 + 0.1 * wr_evaluate_wave(wr_derive_seed(river.seed, 3), i / 23.0)) +
            get_estuary_flare(&river, along);
        bool has_quay_point = i % 2 == 0;
        ok = along >= river.mouth || !wr_is_on_mainland(site, point) ||
             WR_PUSH(context->persistent.arena, &center_line, point);
        for (int side = 0; ok && side < 2; side++) {
            wr_point out = wr_scale_point(across, side ? -1 : 1);
            ok = WR_PUSH(arena, &banks[side], wr_add_scaled(point, out, half_width)) &&
                 (!has_quay_point || WR_PUSH(arena, &site->quays[side],
                                             wr_add_scaled(point, out, half_width + QUAY_MARGIN)));
        }
        is_done = ok && has_quay_point && along > river.mouth && has_reached_sea(site, banks);
    }
    town->river = (wr_town_path){
        center_line.items, center_line.count > 1 ? (uint32_t)center_line.count : 0, 0, river.width};
    wr_shape water;
    return ok && make_strip(site, banks, &water) &&
           make_strip(site, site->quays, &site->wet_ground[WR_RIVER_GROUND]) &&
           wr_intersect_shapes(&context->temporary, &water, &site->land, &water) &&
           (wr_shape_is_empty(&town->sea) ||
            wr_subtract_shapes(&context->temporary, &water, &town->sea, 1, &water)) &&
           wr_copy_shape(context->persistent.arena, &water, &town->water) &&
           wr_sample_unique_name(context, &context->element, WR_P_RIVER_NAME, &town->river.name);
}
