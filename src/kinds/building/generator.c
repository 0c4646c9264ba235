#include "kinds/building/generator.h"

#include "kinds/building/identity.h"
#include "kinds/building/ops.h"
#include "kinds/building/stack.h"
#include "kinds/level/furnish/entrance_tree.h"
#include "layout/text.h"

static constexpr int32_t DEFAULT_SIDE = 8;
static constexpr int64_t COST_PER_CELL = 16;

/* Stores in `*length` the `property`, the width or the depth, of `root` or else of `type`. Returns
 * false after reporting that it is out of range. */
[[nodiscard]] static bool read_side(wr_layout *layout, const wr_element *root,
                                    const wr_element *type, wr_property property, int32_t *length) {
    const wr_element *source = wr_has_value(root, property) ? root : type;
    double value =
        wr_has_value(source, property) ? round(wr_get_length(source, property, 0)) : DEFAULT_SIDE;
    *length = (int32_t)WR_MIN(value, INT32_MAX);
    return (value >= WR_MIN_ROOM_SIDE && value <= WR_MAX_FOOTPRINT_SIDE) ||
           wr_fail_at(layout->error,
                      value < WR_MIN_ROOM_SIDE ? WARREN_ERROR_IMPOSSIBLE : WARREN_ERROR_LIMIT,
                      wr_get_property_span(source, property),
                      "a building's %s must be from %d to %d cells; got %d",
                      wr_properties[property].name, (int)WR_MIN_ROOM_SIDE,
                      (int)WR_MAX_FOOTPRINT_SIDE, (int)*length);
}

/* Fills `*plot` for the footprint that the town requests, or else for one of `type`. */
[[nodiscard]] static bool make_plot(wr_layout *layout, const wr_element *root,
                                    const wr_element *type, wr_plot *plot) {
    const wr_building_request *request = layout->request;
    wr_cell size = {};
    if (!request && !(read_side(layout, root, type, WR_P_WIDTH, &size.x) &&
                      read_side(layout, root, type, WR_P_DEPTH, &size.y))) {
        return false;
    }
    wr_footprint footprint = request ? request->footprint : wr_make_footprint(type, size);
    return wr_init_plot(plot, &footprint, &layout->scratch);
}

/* Returns the number of floors above ground to plan. */
static size_t get_storey_count(const wr_layout *layout, const wr_element *root,
                               const wr_element *type) {
    const wr_building_request *request = layout->request;
    if (wr_has_value(root, WR_P_STOREY_COUNT)) {
        return (size_t)wr_get_integer(root, WR_P_STOREY_COUNT);
    }
    size_t count = wr_has_value(type, WR_P_STOREY_COUNT)
                       ? (size_t)wr_get_integer(type, WR_P_STOREY_COUNT)
                       : wr_count_listed_storeys(type);
    return request ? WR_MIN(count, request->max_storey_count) : count;
}

/* Plans the floors of a building of `type` on `plot`. Fails if `root` sets a `storey-count` that
 * does not fit. */
[[nodiscard]] static bool plan_floors(wr_layout *layout, const wr_element *root,
                                      const wr_element *type, const wr_plot *plot,
                                      wr_floor_stack *stack) {
    if (wr_count_listed_storeys(type) == 0) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(type, WR_P_STOREYS),
                          "the building type '%s' has no floors; give it a rule such as "
                          "'storeys: ground-floor'",
                          type->style->kind.name);
    }
    size_t storey_count = get_storey_count(layout, root, type);
    if (!wr_plan_floors(layout, type, plot, storey_count, stack)) {
        return false;
    }
    size_t actual_count = stack->count - (stack->floors[stack->count - 1].elevation < 0);
    return actual_count == storey_count || !wr_has_value(root, WR_P_STOREY_COUNT) ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(root, WR_P_STOREY_COUNT),
                      "stairs fit for only %zu of the %zu storeys of this %s; increase the size",
                      actual_count, storey_count, type->style->kind.name);
}

/* Allocates the storey of `floor`, and sets what the plan determines of it. */
[[nodiscard]] static bool create_storey(wr_layout *layout, const wr_element *type,
                                        wr_floor *floor) {
    const wr_rects *towers = &floor->outline.towers;
    wr_storey *storey = floor->storey = WR_NEW(layout->arena, wr_storey, 1);
    if (!storey) {
        return false;
    }
    *storey = (wr_storey){.elevation = floor->elevation,
                          .entrance = floor->plan->rooms[WR_HUB].door,
                          .front = floor->plan->context->plot->front,
                          .wall_thickness = wr_get_number(type, WR_P_OUTER_WALL)};
    bool ok = wr_compose_text(layout, &(wr_text_subject){.seed = floor->element.seed},
                              &floor->element, WR_P_NAME, &storey->name);
    for (size_t i = 0; ok && i < towers->count; i++) {
        ok = WR_PUSH(layout->arena, &storey->towers, towers->items[i]);
    }
    return ok;
}

/* Builds and furnishes the level at `index` of `stack`, whose region is `region`. */
[[nodiscard]] static bool build_level(wr_layout *layout, const wr_element *type,
                                      const wr_floor_stack *stack, size_t index, uint32_t region) {
    wr_floor *floor = &stack->floors[index];
    wr_level *levels = wr_get_levels(layout->map);
    floor->builder =
        (wr_level_builder){.context = {.layout = layout,
                                       .element = &floor->element,
                                       .region = region,
                                       .level = &levels[index],
                                       .arena = &layout->temporary,
                                       .level_above = index > 0 ? &levels[index - 1] : NULL,
                                       .has_level_below = index + 1 < stack->count},
                           .shuffle_bags = index > 0 ? floor[-1].builder.shuffle_bags : NULL};
    wr_level_builder *builder = &floor->builder;
    wr_region *node = &layout->map->tree.items[region];
    node->kind = floor->element.style->kind_index;
    wr_shape shape;
    return wr_make_shape_from_bitmap(layout->arena, &floor->outline.cells, 0, 0, &shape) &&
           wr_set_region_shape(node, &shape, layout->arena) && create_storey(layout, type, floor) &&
           wr_build_floor_grid(floor, type) &&
           wr_consume_budget_per_cell(&builder->context, COST_PER_CELL) &&
           wr_add_surroundings(floor, stack->floors) &&
           wr_ensure_entrance_tree(&builder->context, &builder->analysis) &&
           wr_add_wall_fittings(floor, floor->elevation > 0 ? floor[-1].storey : NULL) &&
           wr_run_furnishing_passes(builder) && (index > 0 || wr_furnish_yard(floor, type));
}

/* Makes the planned floors of `stack` the levels of the map, whose root region is `root`. */
[[nodiscard]] static bool build_levels(wr_layout *layout, const wr_layout_node *root,
                                       const wr_element *type, const wr_floor_stack *stack) {
    warren_map *map = layout->map;
    const warren_building *building =
        wr_identify_building(layout, &root->element, type, layout->request);
    wr_level *levels = WR_NEW(layout->arena, wr_level, stack->count);
    map->bounds = wr_rect_to_box(stack->floors->plan->context->plot->bounds);
    if (!building || !levels || !wr_set_levels(map, levels, 0) ||
        !wr_set_region_shape(&map->tree.items[root->region], &(wr_shape){.box = map->bounds},
                             layout->arena)) {
        return false;
    }
    wr_get_level_set(map)->building = building;
    uint32_t first_region = wr_add_regions(layout, type, root->region, stack->count);
    bool ok = first_region != WR_NO_REGION;
    for (size_t i = 0; ok && i < stack->count; i++) {
        ok = build_level(layout, type, stack, i, first_region + (uint32_t)i);
        map->level_count += ok;
    }
    return ok;
}

bool wr_lay_out_building_plan(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *root = &node->element;
    if (!wr_set_map_kind(layout, root, &wr_building_plan_ops)) {
        return false;
    }
    if (node->region != 0) {
        return wr_fail_at(
            layout->error, WARREN_ERROR_INPUT, wr_get_property_span(root, WR_P_DISPLAY),
            "'%s' has 'display: building-plan', so it must be the root", root->style->kind.name);
    }
    wr_element type;
    wr_plot plot;
    wr_floor_stack stack;
    return wr_choose_building_type(layout, root, layout->request, &type) &&
           make_plot(layout, root, &type, &plot) &&
           plan_floors(layout, root, &type, &plot, &stack) &&
           build_levels(layout, node, &type, &stack);
}
