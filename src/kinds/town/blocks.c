/* The traversal of a recipe from a block down to its buildings. */
#include "geometry/inset.h"
#include "geometry/measure.h"
#include "kinds/town/lots.h"
#include "kinds/town/walls.h"
#include "kinds/town/wards.h"
#include "layout/divide.h"

/* A block that is smaller or thinner than this remains part of the street. */
constexpr double MIN_BLOCK_AREA = 30;
constexpr double MIN_BLOCK_THICKNESS = 3;

/* The wall of a fortified block, and the border of the block that is reserved for it. */
constexpr double RAMPART_THICKNESS = 2.6;
constexpr double RAMPART_MARGIN = 9;

/* The state of the block that is being built. */
typedef struct block_builder {
    wr_town_context *context;
    wr_frontage frontage;
} block_builder;

[[nodiscard]] static bool fill_lot(block_builder *builder, uint32_t region, const wr_lot *lot,
                                   const wr_element *body, double margin);

bool wr_becomes_lot(const wr_element *divider, wr_seed seed) {
    return wr_random_bool(WR_DERIVE_NAMED_SEED(seed, "lot chance"),
                          wr_get_number(divider, WR_P_LOT_CHANCE));
}

/* Returns the lot with `shape`, whose front is its longest edge on a street. */
static wr_lot make_lot(const block_builder *builder, const wr_shape *shape) {
    wr_lot lot = {*shape};
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(shape, &storage)}; wr_next_edge(&edges);) {
        wr_segment edge = edges.segment;
        if (wr_get_squared_distance(edge.from, edge.to) >
                wr_get_squared_distance(lot.front.from, lot.front.to) &&
            wr_find_bordering_street(&builder->frontage, edge)) {
            lot.front = edge;
        }
    }
    return lot;
}

/* Divides `node` into rows of lots along its streets, and fills each. Returns false after an
 * error. */
[[nodiscard]] static bool lay_out_terrace(block_builder *builder, const wr_layout_node *node,
                                          double margin) {
    wr_layout *layout = builder->context->layout;
    wr_lots lots = {0};
    if (!wr_divide_terrace(builder->context, node, &builder->frontage, &lots)) {
        return false;
    }
    uint32_t first =
        lots.count > 0 ? wr_add_regions(layout, &node->element, node->region, lots.count) : 0;
    bool ok = first != WR_NO_REGION;
    for (uint32_t i = 0; ok && i < lots.count; i++) {
        const wr_lot *lot = &lots.items[i];
        wr_seed seed =
            wr_derive_child_seed(layout, wr_derive_child_seed(layout, node->element.seed, i), 0);
        wr_position position = {i, lots.count, wr_get_shape_area(&lot->shape), .on_border = true};
        wr_element body;
        bool has_body = wr_make_child(&node->element, WR_P_BODY, i, seed, &position, &body);
        ok = wr_set_region_shape(&layout->map->tree.items[first + i], &lot->shape, layout->arena) &&
             fill_lot(builder, first + i, lot, has_body ? &body : NULL, margin);
    }
    return ok;
}

/* Divides `node` with its splitter, and fills each leaf that becomes a lot. Returns false after
 * an error. */
[[nodiscard]] static bool lay_out_splitter(block_builder *builder, const wr_layout_node *node,
                                           double margin) {
    wr_layout *layout = builder->context->layout;
    wr_leaves leaves = {0};
    bool ok = wr_divide_region(layout, node, &leaves);
    for (size_t i = 0; ok && i < leaves.count; i++) {
        wr_leaf leaf = leaves.items[i];
        wr_shape shape = wr_get_town_shape(layout->map, leaf.region);
        wr_element body;
        wr_lot lot = make_lot(builder, &shape);
        bool has_body = wr_make_leaf_body(layout, node, &leaves, i, &body);
        ok = !wr_becomes_lot(&node->element, leaf.seed) ||
             fill_lot(builder, leaf.region, &lot, has_body ? &body : NULL, margin);
    }
    return ok;
}

/* Returns whether `element` is a splitter or a terrace. */
static bool is_divider(const wr_element *element) {
    return wr_get_display(element)->splitter ||
           wr_has_town_display(element, WR_TOWN_DISPLAY_TERRACE);
}

/* Lays out the splitter or terrace `divider` in a new child of `region`. Its padding is added to
 * `margin`, the distance between a building and the edge of its lot. Returns false after an
 * error. */
[[nodiscard]] static bool lay_out_divider(block_builder *builder, uint32_t region,
                                          const wr_shape *shape, const wr_element *divider,
                                          double margin) {
    wr_layout *layout = builder->context->layout;
    wr_layout_node node;
    bool ok = wr_enter_element(layout, divider) &&
              wr_add_only_child(layout, region, divider, shape, &node);
    margin += wr_get_length(divider, WR_P_PADDING, 0);
    ok = ok && (wr_get_display(divider)->splitter ? lay_out_splitter(builder, &node, margin)
                                                  : lay_out_terrace(builder, &node, margin));
    wr_leave_element(layout);
    return ok;
}

/* Divides `lot` further if `body` is a divider. Otherwise records it as a lot, and adds the
 * building `body` unless that is NULL. Returns false after an error. */
[[nodiscard]] static bool fill_lot(block_builder *builder, uint32_t region, const wr_lot *lot,
                                   const wr_element *body, double margin) {
    constexpr int LOT_COST = 200;
    wr_town_context *context = builder->context;
    if (body && is_divider(body)) {
        return lay_out_divider(builder, region, &lot->shape, body, margin);
    }
    if (!wr_consume_budget(context->layout, &context->element,
                           LOT_COST + (int64_t)builder->frontage.streets.count) ||
        !WR_PUSH(context->persistent.arena, &context->town->parcels, (wr_parcel){region, WR_LOT})) {
        return false;
    }
    if (body && !wr_has_town_display(body, WR_TOWN_DISPLAY_BUILDING)) {
        return wr_is_display_none(body) ||
               wr_fail_at(
                   context->layout->error, WARREN_ERROR_INPUT, body->style->span,
                   "'%s' is on a lot, so it needs 'display: building'; for an empty lot write null",
                   body->style->kind.name);
    }
    return !body || wr_add_building(context, body, region, lot, margin);
}

/* Builds a wall just inside `block`, with a gate towards its longest edge on a street. Returns
 * false if out of memory or budget. */
[[nodiscard]] static bool build_block_wall(block_builder *builder, const wr_layout_node *block) {
    wr_town_context *context = builder->context;
    wr_segment front = make_lot(builder, &block->shape).front;
    wr_shape line;
    if (!wr_inset_shape(&context->temporary, &block->shape, RAMPART_MARGIN / 2, &line) ||
        !wr_find_largest_component(context->temporary.arena, &line, &line)) {
        return false;
    }
    if (wr_shape_is_empty(&line)) {
        return true;
    }
    wr_town_circle gate = {
        wr_find_nearest_outline_point(&line, wr_get_segment_midpoint(front)).point,
        2.4 * RAMPART_THICKNESS};
    wr_box_outline storage;
    return WR_PUSH(context->persistent.arena, &context->town->gates, gate) &&
           wr_build_wall(context, wr_get_outline(&line, &storage)->rings, NULL,
                         context->town->gates.count - 1, RAMPART_THICKNESS, block->region);
}

/* Lays out `body` in `block`, which is a single lot unless `body` divides it. Returns false
 * after an error. */
[[nodiscard]] static bool fill_block(block_builder *builder, const wr_layout_node *block,
                                     const wr_element *body, double margin) {
    if (is_divider(body)) {
        return lay_out_divider(builder, block->region, &block->shape, body, margin);
    }
    wr_layout_node lot_node;
    wr_lot lot = make_lot(builder, &block->shape);
    return wr_add_only_child(builder->context->layout, block->region, &block->element,
                             &block->shape, &lot_node) &&
           fill_lot(builder, lot_node.region, &lot, body, margin);
}

/* Subtracts the streets from `pending`, and adds its wall, lots, buildings and trees. Returns
 * false after an error. */
[[nodiscard]] static bool build_block(const wr_street_network *network,
                                      const wr_pending_block *pending) {
    wr_town_context *context = network->context;
    wr_layout *layout = context->layout;
    wr_town *town = context->town;
    block_builder builder = {context};
    if (!wr_compute_frontage(network, &pending->node.shape, pending->border.padding,
                             &builder.frontage)) {
        return false;
    }
    wr_layout_node block = {pending->node.element, pending->node.region, builder.frontage.block};
    const wr_element *element = &block.element;
    double area = wr_get_shape_area(&block.shape);
    if (area < MIN_BLOCK_AREA ||
        2 * area < MIN_BLOCK_THICKNESS * wr_get_shape_perimeter(&block.shape)) {
        layout->map->tree.items[block.region].flags |= WR_REGION_EMPTY;
        return true;
    }
    wr_parcel parcel = {block.region, WR_BLOCK, (wr_ground)wr_get_keyword(element, WR_P_GROUND),
                        pending->is_own_body ? 0 : wr_get_color(element, WR_P_COLOR, 0)};
    size_t parcel_index = town->parcels.count;
    size_t first_building = town->buildings.count;
    wr_element body = *element;
    bool has_body = pending->is_own_body || wr_make_first_body(layout, element, &body);
    double margin = wr_get_keyword(element, WR_P_TOWN_WALL) != WR_FEATURE_OFF ? RAMPART_MARGIN : 0;
    if (!wr_set_region_shape(&layout->map->tree.items[block.region], &block.shape, layout->arena) ||
        !WR_PUSH(layout->arena, &town->parcels, parcel) ||
        (has_body && !fill_block(&builder, &block, &body, margin))) {
        return false;
    }
    bool lacks_buildings = has_body && town->buildings.count == first_building;
    if (margin > 0 && !lacks_buildings && !build_block_wall(&builder, &block)) {
        return false;
    }
    /* A yard in which no building fits becomes a square. */
    if (lacks_buildings && parcel.ground == WR_GROUND_YARD) {
        town->parcels.items[parcel_index].ground = WR_GROUND_SQUARE;
    }
    return wr_plant_trees(context, &block, margin, first_building);
}

/* Returns whether `block` is meant for buildings, as a castle's is and a park's is not. */
static bool expects_buildings(const wr_layout *layout, const wr_pending_block *block) {
    wr_element body;
    return wr_get_keyword(&block->node.element, WR_P_GROUND) <= WR_GROUND_GARDEN &&
           (block->is_own_body || wr_make_first_body(layout, &block->node.element, &body));
}

/* Removes the name of each ward that is meant for buildings, and in which none fits. */
static void remove_empty_ward_names(wr_town_context *context, const wr_pending_blocks *blocks) {
    for (const wr_pending_block *block = blocks->items; block < blocks->items + blocks->count;
         block++) {
        uint32_t ward = block->border.ward - 1;
        if (block->border.ward > 0 &&
            context->ward_buildings[ward].end == context->ward_buildings[ward].first &&
            expects_buildings(context->layout, block)) {
            context->town->parcels.items[ward].name = NULL;
        }
    }
}

bool wr_build_blocks(const wr_street_network *network, const wr_pending_blocks *blocks) {
    wr_town_context *context = network->context;
    wr_arena *scratch = &context->layout->scratch;
    context->ward_count = context->town->parcels.count;
    context->ward_buildings =
        WR_NEW_ZEROED(context->temporary.arena, wr_building_range, context->ward_count);
    bool ok = context->ward_buildings != NULL;
    for (size_t i = 0; ok && i < blocks->count; i++) {
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        uint32_t first_building = (uint32_t)context->town->buildings.count;
        ok = build_block(network, &blocks->items[i]);
        if (ok && blocks->items[i].border.ward > 0) {
            wr_building_range *range = &context->ward_buildings[blocks->items[i].border.ward - 1];
            range->first = range->end > range->first ? range->first : first_building;
            range->end = (uint32_t)context->town->buildings.count;
        }
        wr_arena_rewind(scratch, mark);
    }
    if (ok && blocks->count > 0) {
        remove_empty_ward_names(context, blocks);
    }
    return ok;
}
