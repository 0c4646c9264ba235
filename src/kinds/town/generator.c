/* The town generator: validates the land, then runs the passes. */
#include "base/arena_hint.h"
#include "base/number.h"
#include "geometry/measure.h"
#include "geometry/simplify.h"
#include "kinds/town/pois.h"
#include "kinds/town/walls.h"
#include "kinds/town/wards.h"
#include "layout/boundary.h"
#include "layout/passes.h"

/* The limits on the size of the land, in metres. */
constexpr int MIN_SIDE = 100;
constexpr int MAX_SIDE = 24000;
constexpr int MAX_SQUARE_SIDE = 12000;

/* The memory of a town of up to this many square metres, which the C library should keep for the
 * next. A larger town has large blocks of its own. */
constexpr double MAX_HINTED_AREA = 3e6;
constexpr size_t HINTED_SIZE = 12 << 20;

/* The generator state. Each pass receives only the members that it needs. */
typedef struct wr_town_generator {
    wr_town_context context;
    wr_town_site site;
    wr_street_network network;
    wr_pending_blocks blocks;
} wr_town_generator;

[[nodiscard]] static bool run_site_pass(void *state) {
    wr_town_generator *generator = state;
    return wr_generate_town_site(&generator->site);
}

[[nodiscard]] static bool run_ward_pass(void *state) {
    wr_town_generator *generator = state;
    return wr_lay_out_wards(&generator->site, &generator->network, &generator->blocks);
}

[[nodiscard]] static bool run_street_pass(void *state) {
    wr_town_generator *generator = state;
    wr_street_network *network = &generator->network;
    return wr_join_streets(network, &generator->site) &&
           wr_chain_streets(network, generator->site.roads) && wr_build_bridges(network);
}

[[nodiscard]] static bool run_wall_pass(void *state) {
    const wr_town_generator *generator = state;
    return wr_build_town_walls(&generator->site, &generator->network);
}

[[nodiscard]] static bool run_block_pass(void *state) {
    const wr_town_generator *generator = state;
    return wr_build_blocks(&generator->network, &generator->blocks);
}

[[nodiscard]] static bool run_poi_pass(void *state) {
    const wr_town_generator *generator = state;
    return wr_add_pois(&generator->site);
}

static const wr_pass passes[] = {
    {.name = "survey the site", .run = run_site_pass},
    {.name = "lay out wards", .run = run_ward_pass},
    {.name = "lay streets", .run = run_street_pass},
    {.name = "build the wall", .run = run_wall_pass},
    {.name = "build the blocks", .run = run_block_pass},
    {.name = "number points of interest", .run = run_poi_pass},
};

/* Simplifies land that has more than MAX_EDGE_COUNT edges. Each edge becomes one of a ward, a
 * block and a lot, so a detailed coast would cost far more than the town. Returns false if out
 * of memory or budget. */
[[nodiscard]] static bool simplify_boundary(wr_town_site *site) {
    constexpr int MAX_EDGE_COUNT = 10000;
    constexpr double MAX_STEP = 2;
    const wr_polygon *outline = site->land.polygon;
    if (!outline || wr_count_edges(outline) <= MAX_EDGE_COUNT) {
        return true;
    }
    double step = WR_MIN(wr_get_shape_perimeter(&site->land) / MAX_EDGE_COUNT, MAX_STEP);
    wr_shape coarse;
    if (!wr_simplify_outline(&site->context->temporary, outline, step, &coarse)) {
        return false;
    }
    return wr_shape_is_empty(&coarse) ||
           (wr_copy_shape(site->context->layout->arena, &coarse, &site->land) &&
            wr_set_region_shape(site->context->layout->map->tree.items, &site->land,
                                site->context->layout->arena));
}

/* Returns whether the town's boundary is only a shape, to be scaled to `element`'s size. */
static bool should_fit_boundary(const wr_element *element) {
    if (wr_has_value(element, WR_P_FIT_BOUNDARY)) {
        return wr_get_keyword(element, WR_P_FIT_BOUNDARY);
    }
    const wr_source *source = wr_get_property_span(element, WR_P_WIDTH).source;
    return source && source->is_setting;
}

/* Scales a boundary that is only a shape to fit the town's size. The map then has no projection,
 * since its lengths would be false in the file's coordinates. Returns false after an error. */
[[nodiscard]] static bool scale_boundary(wr_town_site *site) {
    const wr_element *element = &site->context->element;
    wr_layout *layout = site->context->layout;
    if (!site->has_boundary || !should_fit_boundary(element)) {
        return true;
    }
    double x_scale = wr_get_length(element, WR_P_WIDTH, 0) / wr_get_box_width(site->land.box);
    double y_scale = wr_get_length(element, WR_P_DEPTH, 0) / wr_get_box_depth(site->land.box);
    if (!(x_scale > 0 && y_scale > 0)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_WIDTH),
                          "fitting a boundary needs a size above 0, such as 'size: 1500'");
    }
    bool ok = wr_rescale_boundary(layout, WR_MIN(x_scale, y_scale), &site->land);
    layout->map->projection = NULL;
    return ok;
}

/* Fails with an error unless the size of the land is within the limits. */
[[nodiscard]] static bool check_size(const wr_town_site *site) {
    double width = wr_get_box_width(site->land.box);
    double depth = wr_get_box_depth(site->land.box);
    bool is_small = WR_MIN(width, depth) < MIN_SIDE;
    if (!is_small && floor(WR_MAX(width, depth)) <= MAX_SIDE &&
        floor(sqrt(width * depth)) <= MAX_SQUARE_SIDE) {
        return true;
    }
    bool is_true_scale = site->has_boundary && !should_fit_boundary(&site->context->element);
    wr_span span =
        wr_get_property_span(&site->context->element, is_true_scale ? WR_P_BOUNDARY : WR_P_WIDTH);
    return wr_fail_at(
        site->context->layout->error, is_small ? WARREN_ERROR_IMPOSSIBLE : WARREN_ERROR_LIMIT, span,
        "a town's size must be from %d to %d metres on each side, with at most the "
        "area of %d by %d; got %s by %s%s",
        MIN_SIDE, MAX_SIDE, MAX_SQUARE_SIDE, MAX_SQUARE_SIDE, wr_format_number(round(width)).text,
        wr_format_number(round(depth)).text,
        is_true_scale ? "; to use the outline as a shape, give its longer side, as in --size 2000"
                      : "");
}

/* Covers the costliest splitters, whose cost is known only once the lots exist. */
constexpr double HEADROOM_PER_SQUARE_METER = 24;

bool wr_lay_out_town(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *element = &node->element;
    if (node->region != 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT, element->style->span,
                          "a town must be the root of its recipe, but '%s' is inside another "
                          "element; make it the first rule",
                          element->style->kind.name);
    }
    wr_town *town = WR_NEW_ZEROED(layout->arena, wr_town, 1);
    if (!town || !wr_set_map_kind(layout, element, &wr_town_ops)) {
        return false;
    }
    layout->map->data = town;
    town->enlargement = 1;
    town->has_labels = wr_get_keyword(element, WR_P_LABELS);
    wr_town_generator generator = {
        .context = {.layout = layout,
                    .element = *element,
                    .town = town,
                    .persistent = {layout->arena, &layout->scratch, &layout->budget},
                    .temporary = {&layout->temporary, &layout->scratch, &layout->budget}},
        .site = {.context = &generator.context,
                 .land = node->shape,
                 .has_boundary = layout->map->projection != NULL},
        .network = {.context = &generator.context}};
    wr_town_site *site = &generator.site;
    if (!scale_boundary(site) ||
        !wr_plan_settlement(layout, element, &site->land, &generator.context.settlement) ||
        !check_size(site)) {
        return false;
    }
    double area = wr_get_shape_area(&site->land);
    wr_grant_headroom(layout, HEADROOM_PER_SQUARE_METER * area);
    if (area <= MAX_HINTED_AREA) {
        wr_arena_hint_total_size(&layout->scratch, HINTED_SIZE);
    }
    bool ok = simplify_boundary(site) &&
              wr_sample_unique_name(&generator.context, element, WR_P_NAME, &town->name) &&
              wr_run_passes(layout, passes, WR_COUNT_OF(passes), &generator);
    /* A geometry operation reports no error of its own when it exhausts the budget. */
    return (layout->error->status != WARREN_OK || wr_consume_budget(layout, element, 0)) && ok;
}
