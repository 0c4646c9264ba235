/* Buildings. Each is shaped in the coordinate frame of its street, and clipped to fit its lot. */
#include "base/assert.h"
#include "geometry/clip.h"
#include "geometry/measure.h"
#include "kinds/town/lots.h"
#include "kinds/town/small_polygon.h"

/* In the order of the keywords of `plan`. The types after COTTAGE are monuments. */
typedef enum building_type { HOUSE, COTTAGE, HALL, TEMPLE, KEEP, CHAPEL } building_type;

/* Terraced houses stand this far inside their lots, so that rounding never makes two overlap. */
constexpr double MIN_MARGIN = 0.02;

constexpr double MIN_HOUSE_AREA = 12;
constexpr double MIN_HOUSE_WIDTH = 2.4;
constexpr double MIN_DETACHED_WIDTH = 3.8;
constexpr double DEFAULT_HEIGHT = 6;

/* The building that is being shaped. It stays `margin` inside `lot`. */
typedef struct building_state {
    wr_town_context *context;
    const wr_element *element;
    const wr_lot *lot;
    wr_street_frame frame;
    double margin, height;
} building_state;

/* Returns the length `property` of the building, where a percentage refers to `available`, or
 * `default_length` if it is not set. */
static double get_length_or_default(const building_state *state, wr_property property,
                                    double available, double default_length) {
    return wr_has_value(state->element, property)
               ? wr_get_length(state->element, property, available)
               : default_length;
}

/* Returns the roof ridge of `polygon`, through its middle and along the longer axis. A gabled
 * roof prefers the direction of the street. */
static wr_segment compute_ridge(const wr_small_polygon *polygon, bool is_hipped) {
    wr_box box = wr_get_point_bounds(polygon->points, polygon->count);
    double width = wr_get_box_width(box);
    double depth = wr_get_box_depth(box);
    wr_point along = width >= 0.8 * depth && (!is_hipped || width >= depth) ? (wr_point){1, 0}
                                                                            : (wr_point){0, 1};
    wr_point middle = {0, 0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        middle = wr_add_scaled(middle, polygon->points[i], 1.0 / polygon->count);
    }
    wr_range extent = {-INFINITY, INFINITY};
    for (uint32_t i = 0; i < polygon->count; i++) {
        wr_point edge = wr_subtract_points(polygon->points[i + 1 < polygon->count ? i + 1 : 0],
                                           polygon->points[i]);
        double approach = wr_cross(along, edge);
        double distance =
            approach != 0
                ? wr_cross(wr_subtract_points(polygon->points[i], middle), edge) / approach
                : 0;
        extent.high = approach > 0 ? WR_MIN(extent.high, distance) : extent.high;
        extent.low = approach < 0 ? WR_MAX(extent.low, distance) : extent.low;
    }
    double hip = is_hipped ? WR_MIN(WR_MIN(width, depth), extent.high - extent.low) / 2 : 0;
    return (wr_segment){wr_add_scaled(middle, along, extent.low + hip),
                        wr_add_scaled(middle, along, extent.high - hip)};
}

/* Stores in `*wing` the wing with the outline `polygon`, in map coordinates. Returns false if
 * out of memory. */
[[nodiscard]] static bool make_wing(const building_state *state, const wr_small_polygon *polygon,
                                    double height, bool is_hipped, wr_wing *wing) {
    wr_point *points = WR_NEW(state->context->persistent.arena, wr_point, polygon->count);
    for (uint32_t i = 0; points && i < polygon->count; i++) {
        points[i] = wr_transform_from_frame(state->frame, polygon->points[i]);
    }
    wr_segment ridge = compute_ridge(polygon, is_hipped);
    *wing = (wr_wing){{points, polygon->count, false},
                      {wr_transform_from_frame(state->frame, ridge.from),
                       wr_transform_from_frame(state->frame, ridge.to)},
                      height,
                      is_hipped};
    return points != NULL;
}

/* Adds the building to the town, and its `footprint` as the child of `lot_region`. Returns false
 * after an error. */
[[nodiscard]] static bool record_building(const building_state *state, uint32_t lot_region,
                                          const wr_shape *footprint, const wr_wing *wings,
                                          uint32_t wing_count) {
    constexpr int BUILDING_COST = 400;
    wr_layout *layout = state->context->layout;
    wr_layout_node node;
    return wr_consume_budget(layout, state->element, BUILDING_COST) &&
           wr_add_only_child(layout, lot_region, state->element, footprint, &node) &&
           WR_PUSH(layout->arena, &state->context->town->buildings,
                   (wr_building){node.region, wing_count, wings, state->height,
                                 wr_get_color(state->element, WR_P_COLOR, 0),
                                 wr_get_building_use(state->element)}) &&
           (!wr_has_value(state->element, WR_P_NAME) ||
            wr_add_pending_poi(state->context, state->element,
                               (uint32_t)state->context->town->buildings.count - 1));
}

/* Cuts off each sharp corner of `polygon` where it is BEVEL_WIDTH across. */
static void bevel_sharp_corners(wr_small_polygon *polygon) {
    constexpr double BEVEL_WIDTH = 2.2;
    constexpr double MAX_CORNER_COTANGENT = 0.7;
    wr_small_polygon original = *polygon;
    for (uint32_t i = 0; i < original.count; i++) {
        wr_point corner = original.points[i];
        wr_point back =
            wr_subtract_points(original.points[i > 0 ? i - 1 : original.count - 1], corner);
        wr_point forward =
            wr_subtract_points(original.points[i + 1 < original.count ? i + 1 : 0], corner);
        if (wr_dot(back, forward) > MAX_CORNER_COTANGENT * fabs(wr_cross(back, forward))) {
            back = wr_normalize_point(back);
            forward = wr_normalize_point(forward);
            wr_point middle = wr_lerp_points(back, forward, 0.5);
            wr_clip_small_polygon(
                polygon,
                wr_add_scaled(corner, middle, BEVEL_WIDTH / wr_get_distance(back, forward)),
                wr_normalize_point(middle));
        }
    }
}

/* Stores in `*house` the outline of the main wing, from `width`, `depth` and `setback`, clipped
 * to the lot. */
static void compute_house_outline(const building_state *state, wr_small_polygon *house) {
    const wr_element *element = state->element;
    wr_box lot = WR_EMPTY_BOX;
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(&state->lot->shape, &storage)};
         wr_next_edge(&edges);) {
        lot = wr_extend_box(lot, wr_transform_to_frame(state->frame, edges.segment.from));
    }
    /* In a rectangular lot, this leaves nothing to clip. */
    wr_box box = wr_inflate_box(lot, -state->margin);
    if (wr_has_value(element, WR_P_WIDTH)) {
        double front = wr_get_segment_length(state->lot->front);
        double width = WR_MIN(wr_get_length(element, WR_P_WIDTH, front), front - 2 * state->margin);
        box.left = wr_lerp(state->margin, front - state->margin - width,
                           wr_random_unit(WR_DERIVE_NAMED_SEED(element->seed, "shift")));
        box.right = box.left + width;
    }
    box.top = WR_MIN(wr_get_number(element, WR_P_SETBACK), lot.bottom / 3) + state->margin;
    box.bottom = box.top + get_length_or_default(state, WR_P_DEPTH, lot.bottom, lot.bottom);
    wr_init_small_polygon(house, box);
    wr_confine_small_polygon(house, state->frame, &state->lot->shape, state->margin);
    bevel_sharp_corners(house);
}

/* Stores in `*wing` a wing behind `house`, with the probability `wing-chance`. Returns the index
 * of the corner at which the rear wall starts, or `house->count` if there is no wing. */
static uint32_t compute_rear_wing(const building_state *state, const wr_small_polygon *house,
                                  wr_small_polygon *wing) {
    wr_seed stream = WR_DERIVE_NAMED_SEED(state->element->seed, "wing");
    if (!wr_random_bool(wr_advance_seed(&stream),
                        wr_get_number(state->element, WR_P_WING_CHANCE))) {
        return house->count;
    }
    for (uint32_t i = 0; i < house->count; i++) {
        wr_point from = house->points[i];
        wr_point to = house->points[(i + 1) % house->count];
        double back = from.x - to.x;
        if (from.y != to.y || back < 2 * MIN_HOUSE_WIDTH) {
            continue;
        }
        double width =
            wr_clamp(back * wr_lerp(0.45, 0.62, wr_random_unit(wr_advance_seed(&stream))),
                     MIN_HOUSE_WIDTH, 7);
        double depth = width * wr_lerp(1.3, 1.8, wr_random_unit(wr_advance_seed(&stream)));
        double left =
            wr_random_bool(wr_advance_seed(&stream), 0.5) ? to.x + 0.3 : from.x - 0.3 - width;
        wr_init_small_polygon(wing, (wr_box){left, from.y, left + width, from.y + depth});
        return wr_confine_small_polygon(wing, state->frame, &state->lot->shape, state->margin)
                   ? i
                   : house->count;
    }
    return house->count;
}

/* Adds a house to the lot `region`, unless it would be too small. Returns false after an error. */
[[nodiscard]] static bool add_house(const building_state *state, uint32_t region, bool is_hipped) {
    wr_arena *arena = state->context->persistent.arena;
    wr_small_polygon house;
    wr_small_polygon wing;
    compute_house_outline(state, &house);
    /* A detached house needs more width, or it looks like a sliver. */
    bool is_detached = wr_has_value(state->element, WR_P_WIDTH);
    if (!wr_has_min_size(&house, MIN_HOUSE_AREA,
                         is_detached ? MIN_DETACHED_WIDTH : MIN_HOUSE_WIDTH)) {
        return true;
    }
    uint32_t back = compute_rear_wing(state, &house, &wing);
    uint32_t wing_count = back < house.count ? 2 : 1;
    wr_point outline[2 * WR_SMALL_POLYGON_CAPACITY];
    size_t count = 0;
    for (uint32_t i = 0; i < house.count; i++) {
        outline[count++] = house.points[i];
        for (uint32_t corner = 1; i == back && corner <= 4; corner++) {
            outline[count++] = wing.points[corner % 4];
        }
    }
    wr_shape footprint;
    wr_wing *wings = WR_NEW(arena, wr_wing, wing_count);
    return wings &&
           (wing_count == 1 || make_wing(state, &wing, 0.6 * state->height, false, wings)) &&
           make_wing(state, &house, state->height, is_hipped, &wings[wing_count - 1]) &&
           wr_make_shape_from_frame(arena, state->frame, outline, count, &footprint) &&
           record_building(state, region, &footprint, wings, wing_count);
}

/* A wing of a monument, in fractions of the monument's length and height. */
typedef struct wing_template {
    building_type type;
    enum { GABLED, HIPPED, ROUND } roof;
    wr_box box;
    double height;
} wing_template;

static const wing_template wing_templates[] = {
    {HALL, GABLED, {-0.12, 0, 0.12, 0.32}, 0.7},
    {HALL, HIPPED, {-0.5, -0.22, 0.5, 0.22}, 1},
    {HALL, HIPPED, {-0.08, -0.08, 0.08, 0.08}, 2},

    {TEMPLE, ROUND, {0.25, -0.125, 0.5, 0.125}, 0.8},
    {TEMPLE, GABLED, {-0.44, -0.19, 0.12, 0.19}, 0.55},
    {TEMPLE, GABLED, {0.05, -0.32, 0.23, 0.32}, 1},
    {TEMPLE, GABLED, {-0.48, -0.11, 0.38, 0.11}, 1},
    {TEMPLE, HIPPED, {-0.5, -0.22, -0.37, -0.09}, 1.8},
    {TEMPLE, HIPPED, {-0.5, 0.09, -0.37, 0.22}, 1.8},
    {TEMPLE, ROUND, {0.06, -0.08, 0.22, 0.08}, 2},

    {KEEP, HIPPED, {0.32, -0.34, 0.5, 0.05}, 0.45},
    {KEEP, HIPPED, {0, -0.1, 0.5, 0.14}, 0.55},
    {KEEP, HIPPED, {-0.42, -0.25, 0.08, 0.25}, 1},
    {KEEP, ROUND, {-0.5, -0.33, -0.32, -0.15}, 1.3},
    {KEEP, ROUND, {-0.02, -0.33, 0.16, -0.15}, 1.3},
    {KEEP, ROUND, {-0.5, 0.15, -0.32, 0.33}, 1.3},
    {KEEP, ROUND, {-0.02, 0.15, 0.16, 0.33}, 1.3},

    {CHAPEL, GABLED, {0.18, -0.13, 0.5, 0.13}, 0.75},
    {CHAPEL, GABLED, {-0.2, 0.1, -0.04, 0.31}, 0.5},
    {CHAPEL, GABLED, {-0.32, -0.19, 0.24, 0.19}, 1},
    {CHAPEL, HIPPED, {-0.5, -0.12, -0.26, 0.12}, 2},
};

static wr_box scale_box(wr_box box, double factor) {
    return (wr_box){box.left * factor, box.top * factor, box.right * factor, box.bottom * factor};
}

/* Stores in `*polygon` the outline of `wing` for a monument of `length`. */
static void instantiate_wing(const wing_template *wing, double length, wr_small_polygon *polygon) {
    constexpr int SIDES = 8;
    wr_box box = scale_box(wing->box, length);
    wr_init_small_polygon(polygon, box);
    for (uint32_t i = 0; wing->roof == ROUND && i < SIDES; i++) {
        wr_point direction = wr_degrees_to_direction((i + 0.5) * 360 / SIDES);
        polygon->points[i] =
            wr_add_scaled(wr_get_box_center(box), direction, wr_get_box_width(box) / 2);
        polygon->count = SIDES;
    }
}

/* Returns the greatest length, up to the requested one, at which the monument fits its lot, or 0
 * if it does not fit. */
static double find_monument_length(const building_state *state) {
    static const wr_box bounds = {-0.5, -0.34, 0.5, 0.34};
    double available =
        2 * wr_find_nearest_outline_point(&state->lot->shape, state->frame.origin).distance;
    double length =
        WR_MIN(get_length_or_default(state, WR_P_WIDTH, available, 0.7 * available), 2 * available);
    while (length >= 4 * MIN_HOUSE_WIDTH) {
        wr_small_polygon polygon;
        wr_init_small_polygon(&polygon, scale_box(bounds, length));
        if (wr_confine_small_polygon(&polygon, state->frame, &state->lot->shape, state->margin)) {
            return length;
        }
        constexpr double SHRINK_FACTOR = 0.92;
        length *= SHRINK_FACTOR;
    }
    return 0;
}

/* Adds a monument of `type` in the middle of the lot `region`, if it fits. Returns false after
 * an error. */
[[nodiscard]] static bool add_monument(building_state *state, uint32_t region, building_type type) {
    const wr_workspace *workspace = &state->context->persistent;
    state->frame.origin = wr_find_inner_point(&state->lot->shape);
    double length = find_monument_length(state);
    if (length == 0) {
        return true;
    }
    wr_wing *wings = WR_NEW(workspace->arena, wr_wing, WR_COUNT_OF(wing_templates) / 2);
    wr_shape shapes[WR_COUNT_OF(wing_templates)];
    uint32_t count = 0;
    bool ok = wings != NULL;
    for (const wing_template *wing = wing_templates;
         ok && wing < wing_templates + WR_COUNT_OF(wing_templates); wing++) {
        if (wing->type == type) {
            WR_ASSERT(count < WR_COUNT_OF(wing_templates) / 2);
            wr_small_polygon polygon;
            instantiate_wing(wing, length, &polygon);
            ok = make_wing(state, &polygon, wing->height * state->height, wing->roof != GABLED,
                           &wings[count]) &&
                 wr_make_shape_from_rings(workspace->arena, &wings[count].outline, 1,
                                          &shapes[count]);
            count++;
        }
    }
    wr_shape footprint;
    return ok && wr_unite_shapes(workspace, shapes, count, &footprint) &&
           record_building(state, region, &footprint, wings, count);
}

bool wr_add_building(wr_town_context *context, const wr_element *element, uint32_t region,
                     const wr_lot *lot, double margin) {
    if (wr_are_points_equal(lot->front.from, lot->front.to)) {
        return true;
    }
    building_state state = {context, element, lot, wr_make_street_frame(lot->front)};
    state.margin = WR_MAX(margin + wr_get_length(element, WR_P_PADDING, 0), MIN_MARGIN);
    state.height = get_length_or_default(&state, WR_P_HEIGHT, DEFAULT_HEIGHT, DEFAULT_HEIGHT);
    building_type type = (building_type)wr_get_keyword(element, WR_P_PLAN);
    return type <= COTTAGE ? add_house(&state, region, type == COTTAGE)
                           : add_monument(&state, region, type);
}
