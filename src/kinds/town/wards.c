/* The traversal of a recipe from the zones down to the blocks. Pieces keep their full shapes
 * here, so their outlines are the centre lines of the streets, which the block pass subtracts. */
#include "kinds/town/wards.h"
#include "geometry/measure.h"
#include "kinds/town/block_cost.h"
#include "kinds/town/harbor.h"
#include "layout/divide.h"
#include "layout/fit.h"

/* A leaf of a splitter whose body has yet to be laid out. */
typedef struct pending_leaf {
    uint32_t region;
    wr_seed seed;
    wr_element body; /* Its `style` is NULL if the leaf is empty. */
    wr_block_border border;
    wr_property body_property;
    bool is_reserved; /* It has a landmark or is on the waterfront. */
} pending_leaf;

typedef WR_ARRAY(pending_leaf) pending_leaves;

/* The state of the ward pass. */
typedef struct ward_builder {
    wr_town_context *context;
    const wr_town_site *site;
    wr_street_network *network;
    wr_pending_blocks *blocks;
    double urban_area;     /* Of the zones that the town's body fills. */
    double min_block_cost; /* A lower bound on the budget that building `blocks` will consume. */
} ward_builder;

[[nodiscard]] static bool lay_out_piece(ward_builder *builder, const wr_layout_node *node,
                                        wr_block_border border);

/* Returns `border` with the padding and the streets of `node` added. */
static wr_block_border extend_border(wr_block_border border, const wr_layout_node *node) {
    double width = wr_get_number(&node->element, WR_P_STREET_WIDTH);
    border.padding += wr_get_padding(&node->element, node->shape.box);
    border.street_width = WR_MAX(border.street_width, width);
    /* A splitter makes new edges, and any other element keeps those of its parent. */
    border.is_surrounded =
        width > 0 || (border.is_surrounded && !wr_get_display(&node->element)->splitter);
    return border;
}

/* Divides `node` with its splitter, adds a street around each leaf, and appends the leaves to
 * `pending`. Returns false after an error. */
[[nodiscard]] static bool divide_into_leaves(ward_builder *builder, const wr_layout_node *node,
                                             wr_block_border border, pending_leaves *pending) {
    wr_layout *layout = builder->context->layout;
    wr_arena_mark mark = wr_arena_get_mark(&layout->scratch);
    wr_leaves leaves = {0};
    double width = wr_get_number(&node->element, WR_P_STREET_WIDTH);
    bool ok = wr_divide_region(layout, node, &leaves);
    for (size_t i = 0; ok && i < leaves.count; i++) {
        pending_leaf leaf = {leaves.items[i].region, leaves.items[i].seed,
                             .border = extend_border(border, node)};
        wr_shape shape = wr_get_town_shape(layout->map, leaf.region);
        if (!wr_make_leaf_body(layout, node, &leaves, i, &leaf.body)) {
            leaf.body.style = NULL;
        }
        ok = wr_add_streets_around(builder->network, &shape, width, node->region) &&
             WR_PUSH(&layout->temporary, pending, leaf);
    }
    wr_arena_rewind(&layout->scratch, mark);
    return ok;
}

/* Lays out the body of each of `leaves`, or flags the leaf as empty. Returns false after an
 * error. */
[[nodiscard]] static bool fill_leaves(ward_builder *builder, const pending_leaf *leaves,
                                      size_t count) {
    wr_layout *layout = builder->context->layout;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const pending_leaf *leaf = &leaves[i];
        wr_shape shape = wr_get_town_shape(layout->map, leaf->region);
        wr_element body = {leaf->body.style, leaf->body.seed,
                           wr_get_town_drift(builder->site, wr_get_shape_centroid(&shape))};
        wr_layout_node child;
        if (body.style) {
            ok = wr_add_only_child(layout, leaf->region, &body, &shape, &child) &&
                 lay_out_piece(builder, &child, leaf->border);
        } else {
            layout->map->tree.items[leaf->region].flags |= WR_REGION_EMPTY;
        }
    }
    return ok;
}

static bool is_terrace_or_building(const wr_element *element) {
    return wr_has_town_display(element, WR_TOWN_DISPLAY_TERRACE) ||
           wr_has_town_display(element, WR_TOWN_DISPLAY_BUILDING);
}

/* Queues `node` for the block pass. Fails with an error if the queued blocks must exceed the
 * budget. */
[[nodiscard]] static bool add_pending_block(ward_builder *builder, const wr_layout_node *node,
                                            wr_block_border border, bool is_own_body) {
    constexpr int64_t PENDING_BLOCK_COST = 192;
    wr_town_context *context = builder->context;
    wr_pending_block block = {.node = *node, .border = border, .is_own_body = is_own_body};
    builder->min_block_cost += wr_compute_min_block_cost(context->layout, &block);
    return wr_consume_budget(context->layout, &node->element, PENDING_BLOCK_COST) &&
           wr_require_budget(context->layout, &context->element, builder->min_block_cost) &&
           WR_PUSH(context->temporary.arena, builder->blocks, block);
}

/* Fails with an error unless `element` is a ward, a block or a plain area. */
[[nodiscard]] static bool check_area_display(const wr_layout *layout, const wr_element *element) {
    return wr_has_town_display(element, WR_TOWN_DISPLAY_WARD) ||
           wr_has_town_display(element, WR_TOWN_DISPLAY_BLOCK) ||
           wr_get_display(element)->is_passive ||
           wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                      wr_get_property_span(element, WR_P_DISPLAY),
                      "a town cannot hold a %s; set 'display' to a splitter, ward, block, terrace "
                      "or building",
                      wr_get_display(element)->info.name);
}

/* Lays out a ward, a block or a plain area: adds its streets, then lays out its body or queues
 * it as a block. Returns false after an error. */
[[nodiscard]] static bool lay_out_area(ward_builder *builder, const wr_layout_node *node,
                                       wr_block_border border) {
    const wr_element *element = &node->element;
    bool is_ward = wr_has_town_display(element, WR_TOWN_DISPLAY_WARD);
    wr_parcel ward = {node->region, WR_WARD};
    if (!wr_add_streets_around(builder->network, &node->shape,
                               wr_get_number(element, WR_P_STREET_WIDTH), node->region) ||
        (is_ward &&
         !(wr_sample_unique_name(builder->context, element, WR_P_NAME, &ward.name) &&
           WR_PUSH(builder->context->persistent.arena, &builder->context->town->parcels, ward)))) {
        return false;
    }
    border = extend_border(border, node);
    border.ward = is_ward ? (uint32_t)builder->context->town->parcels.count : border.ward;
    wr_element body;
    wr_layout_node child;
    if (wr_has_town_display(element, WR_TOWN_DISPLAY_BLOCK)) {
        return add_pending_block(builder, node, border, false);
    }
    if (wr_make_first_body(builder->context->layout, element, &body) &&
        !is_terrace_or_building(&body)) {
        return wr_add_only_child(builder->context->layout, node->region, &body, &node->shape,
                                 &child) &&
               lay_out_piece(builder, &child, border);
    }
    /* The block is a region of its own, since the ward keeps its half of the streets. */
    return wr_add_only_child(builder->context->layout, node->region, element, &node->shape,
                             &child) &&
           add_pending_block(builder, &child, border, false);
}

/* Lays out `node` according to its display. Returns false after an error. */
[[nodiscard]] static bool lay_out_piece(ward_builder *builder, const wr_layout_node *node,
                                        wr_block_border border) {
    const wr_element *element = &node->element;
    pending_leaves leaves = {0};
    bool ok = wr_enter_element(builder->context->layout, element);
    if (wr_get_display(element)->splitter) {
        ok = ok && divide_into_leaves(builder, node, border, &leaves) &&
             fill_leaves(builder, leaves.items, leaves.count);
    } else if (is_terrace_or_building(element)) {
        ok = ok && add_pending_block(builder, node, border, true);
    } else if (wr_is_display_none(element)) {
        builder->context->layout->map->tree.items[node->region].flags |= WR_REGION_EMPTY;
    } else {
        ok = ok && check_area_display(builder->context->layout, element) &&
             lay_out_area(builder, node, border);
    }
    wr_leave_element(builder->context->layout);
    return ok;
}

/* Returns how well `leaf` suits a landmark. A compact ward of about `mean_area` near its
 * `site` scores highest, and one that is too narrow for it scores -INFINITY. */
static double score_landmark_ward(const ward_builder *builder, const pending_leaf *leaf,
                                  const wr_element *landmark, double mean_area) {
    /* The least radius of the circle that the ward is equivalent to, in metres. */
    double min_radius = wr_get_keyword(landmark, WR_P_TOWN_WALL) != WR_FEATURE_OFF ? 33 : 15;
    double target = wr_get_number(landmark, WR_P_SITE);
    wr_shape shape = wr_get_town_shape(builder->context->layout->map, leaf->region);
    double area = wr_get_shape_area(&shape);
    double perimeter = wr_get_shape_perimeter(&shape);
    if (2 * area < min_radius * perimeter) {
        return -INFINITY;
    }
    double compactness = 4 * WR_PI * area / (perimeter * perimeter);
    return 2 * compactness - 1.5 * fabs(area / mean_area - 1.1) +
           0.3 * wr_random_unit(WR_DERIVE_NAMED_SEED(leaf->seed, "appeal")) -
           2 * fabs(wr_get_radial_position(builder->site, wr_get_shape_centroid(&shape)) - target);
}

/* Makes each of the town's `landmarks` the body of the best free leaf inside the wall. Returns
 * false if that exhausts the budget. */
[[nodiscard]] static bool assign_landmarks(ward_builder *builder, pending_leaves *leaves) {
    constexpr int WARDS_PER_LANDMARK = 4;
    constexpr int SCORE_COST = 30;
    size_t inner_count = 0;
    for (size_t i = 0; i < leaves->count; i++) {
        inner_count += leaves->items[i].body_property == WR_P_BODY;
    }
    const wr_settlement *settlement = &builder->context->settlement;
    size_t count = wr_count_items(&settlement->plan, WR_P_LANDMARKS);
    size_t remaining_count = inner_count / WARDS_PER_LANDMARK;
    double mean_area = builder->urban_area / (double)WR_MAX(inner_count, 1);
    for (size_t index = 0; index < count && remaining_count > 0; index++) {
        wr_element landmark;
        if (!wr_make_plan_item(settlement, WR_P_LANDMARKS, index, &landmark)) {
            continue;
        }
        remaining_count--;
        pending_leaf *best = NULL;
        double best_score = -INFINITY;
        for (pending_leaf *leaf = leaves->items; leaf < leaves->items + leaves->count; leaf++) {
            bool is_free = leaf->body_property == WR_P_BODY && !leaf->is_reserved;
            double score =
                is_free ? score_landmark_ward(builder, leaf, &landmark, mean_area) : best_score;
            best = score > best_score ? leaf : best;
            best_score = WR_MAX(score, best_score);
        }
        if (best) {
            best->body = wr_reseed_element(
                &landmark, wr_derive_child_seed(builder->context->layout, best->seed, 0));
            best->is_reserved = true;
        }
        if (!wr_consume_budget(builder->context->layout, &landmark,
                               SCORE_COST * (int64_t)leaves->count)) {
            return false;
        }
    }
    return true;
}

/* Returns whether `leaf` is near enough to a gate or a road to be built on. Every leaf of a town
 * with a boundary is. */
static bool is_in_outskirts(const ward_builder *builder, const pending_leaf *leaf) {
    wr_shape shape = wr_get_town_shape(builder->context->layout->map, leaf->region);
    wr_point centroid = wr_get_shape_centroid(&shape);
    double max_distance = wr_get_number(&builder->context->element, WR_P_SPRAWL) *
                          (0.7 + 0.6 * wr_random_unit(WR_DERIVE_NAMED_SEED(leaf->seed, "sprawl")));
    double remaining = max_distance - (wr_get_radial_position(builder->site, centroid) - 1);
    return builder->site->has_boundary ||
           (remaining > 0 && wr_is_on_mainland(builder->site, centroid) &&
            wr_is_near_road(builder->site, centroid, remaining * builder->site->radius * 0.7));
}

/* Returns whether `leaf` lies behind one of the town's piers. */
static bool is_on_waterfront(const ward_builder *builder, const pending_leaf *leaf) {
    const wr_town_paths *piers = &builder->context->town->piers;
    wr_shape shape = wr_get_town_shape(builder->context->layout->map, leaf->region);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < piers->count; i++) {
        is_found = wr_is_near_shape(&shape, piers->items[i].points[0], 2 * WR_SHORE_WIDTH);
    }
    return is_found;
}

/* Makes the town's `outskirts` the body of each leaf of the country that is in the outskirts, and
 * its `waterfront` that of each ward behind the piers. */
static void assign_border_wards(const ward_builder *builder, pending_leaves *leaves) {
    for (size_t i = 0; i < leaves->count; i++) {
        pending_leaf *leaf = &leaves->items[i];
        bool is_outskirts = leaf->body_property == WR_P_COUNTRY && is_in_outskirts(builder, leaf);
        bool is_waterfront = leaf->body_property == WR_P_BODY && is_on_waterfront(builder, leaf);
        wr_seed seed = wr_derive_child_seed(builder->context->layout, leaf->seed, 0);
        wr_element body;
        if ((is_outskirts || is_waterfront) &&
            wr_make_child(&builder->context->element,
                          is_outskirts ? WR_P_OUTSKIRTS : WR_P_WATERFRONT, 0, seed, NULL, &body)) {
            leaf->body = body;
            leaf->is_reserved = is_waterfront;
        }
    }
}

/* Gives `region` the shape of `zone`, which is the town's child `index`, and appends its leaves
 * to `leaves`. Their bodies wait, so that landmarks can choose among all wards. Returns false
 * after an error. */
[[nodiscard]] static bool divide_zone(ward_builder *builder, const wr_zone *zone, uint32_t region,
                                      size_t index, pending_leaves *leaves) {
    wr_layout *layout = builder->context->layout;
    wr_seed seed = wr_derive_child_seed(layout, builder->context->element.seed, index);
    pending_leaf zone_leaf = {.region = region,
                              .seed = seed,
                              .border = {.street_width = builder->site->street_width / 2,
                                         .is_enclosed = wr_is_urban_zone(zone)}};
    size_t first = leaves->count;
    wr_layout_node node;
    bool ok = wr_set_region_shape(&layout->map->tree.items[region], &zone->shape, layout->arena);
    wr_seed body_seed = wr_derive_child_seed(layout, seed, 0);
    wr_position position = {.count = 1, .area = wr_get_shape_area(&zone->shape), .on_border = true};
    const wr_element *parent = zone->body_property == WR_P_ISLANDS
                                   ? &builder->context->element
                                   : &builder->context->settlement.plan;
    if (zone->body.style || zone->body_property == WR_P_CENTER) {
        zone_leaf.body = wr_reseed_element(&zone->body, body_seed);
    } else if (!wr_make_child(parent, zone->body_property,
                              zone->body_property == WR_P_BODY ? index : 0, body_seed, &position,
                              &zone_leaf.body)) {
        zone_leaf.body.style = NULL;
    }
    builder->urban_area += zone->body_property == WR_P_BODY ? position.area : 0;
    zone_leaf.body.drift = wr_get_town_drift(builder->site, wr_get_shape_centroid(&zone->shape));
    if (zone_leaf.body.style && wr_get_display(&zone_leaf.body)->splitter) {
        ok = ok && wr_add_only_child(layout, region, &zone_leaf.body, &zone->shape, &node) &&
             divide_into_leaves(builder, &node, zone_leaf.border, leaves);
    } else {
        ok = ok && WR_PUSH(&layout->temporary, leaves, zone_leaf);
    }
    for (size_t i = first; i < leaves->count; i++) {
        leaves->items[i].body_property = zone->body_property;
    }
    return ok;
}

bool wr_lay_out_wards(const wr_town_site *site, wr_street_network *network,
                      wr_pending_blocks *blocks) {
    ward_builder *builder = &(ward_builder){
        .context = site->context, .site = site, .network = network, .blocks = blocks};
    wr_zones zones = {0};
    pending_leaves leaves = {0};
    if (!wr_cut_zones(site, network, &zones) || !wr_build_harbor(site, &zones, network)) {
        return false;
    }
    if (zones.count == 0) {
        return wr_fail_at(builder->context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                          wr_get_property_span(&builder->context->element, WR_P_BOUNDARY),
                          "'boundary' has no part that is large enough for a house; use a larger "
                          "or wider outline");
    }
    uint32_t first =
        wr_add_regions(builder->context->layout, &builder->context->element, 0, zones.count);
    bool ok = first != WR_NO_REGION;
    for (uint32_t i = 0; ok && i < zones.count; i++) {
        ok = divide_zone(builder, &zones.items[i], first + i, i, &leaves);
    }
    if (ok && !site->context->settlement.is_village) {
        assign_border_wards(builder, &leaves);
        ok = assign_landmarks(builder, &leaves);
    }
    return ok && fill_leaves(builder, leaves.items, leaves.count);
}
