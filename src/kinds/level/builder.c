#include "kinds/level/builder.h"

#include "base/arena_hint.h"
#include "kinds/level/carve/claim.h"
#include "kinds/level/carve/room_count.h"
#include "kinds/level/cost.h"
#include "kinds/level/mission/arrangement.h"
#include "kinds/level/pipeline.h"
#include "kinds/level/reroll/reroll.h"
#include "kinds/level/symmetry/halves.h"
#include "kinds/level/symmetry/mirror.h"
#include "kinds/level/uniform_rooms.h"
#include "layout/reroll.h"
#include "map/summary.h"

static constexpr int MAX_CELL_COUNT = 1 << 24;
static constexpr int MIN_THICK_SIDE = 5;

/* About the memory that all arenas reserve to generate a level. */
static constexpr size_t BYTES_PER_CELL = 160;

/* Allocates the floor and edge bitmaps. A thick level starts as rock, and a thin one as floor with
 * every edge closed. */
[[nodiscard]] static bool init_level_bitmaps(const wr_level_context *context) {
    wr_level *level = context->level;
    wr_arena *arena = context->layout->arena;
    if (!wr_consume_budget_per_cell(context, 1) ||
        !wr_bitmap_init(&level->floor, arena, level->width, level->height)) {
        return false;
    }
    if (level->is_thick) {
        return true;
    }
    wr_set_rect_cells(&level->floor, wr_get_level_interior(level));
    return wr_bitmap_init(&level->west, arena, level->width + 1, level->height) &&
           wr_bitmap_init(&level->north, arena, level->width, level->height + 1);
}

/* Reports an error and returns false if `box` is too small or too large for a level. */
[[nodiscard]] static bool validate_size(const wr_level_context *context, wr_box box) {
    wr_span span = wr_get_property_span(context->element, WR_P_WIDTH);
    int min_side = context->level->is_thick && !context->sketch ? MIN_THICK_SIDE : 1;
    double width = wr_get_box_width(box);
    double height = wr_get_box_depth(box);
    if (width < min_side || height < min_side) {
        return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE, span,
                          "the level's size %dx%d is too small; the smallest that works is %dx%d",
                          (int)wr_clamp(width, 0, INT32_MAX), (int)wr_clamp(height, 0, INT32_MAX),
                          min_side, min_side);
    }
    min_side = wr_get_corridor_width(context) + 2 * context->level->is_thick;
    if (context->extra_corridor_width > 0 && (width < min_side || height < min_side)) {
        return wr_fail_at(context->layout->error, WARREN_ERROR_IMPOSSIBLE,
                          wr_get_property_span(context->element, WR_P_CORRIDOR_WIDTH),
                          "a corridor %d cells wide needs a level of at least %dx%d; increase the "
                          "size, or reduce 'corridor-width'",
                          (int)wr_get_corridor_width(context), min_side, min_side);
    }
    return width * height <= MAX_CELL_COUNT ||
           wr_fail_at(context->layout->error, WARREN_ERROR_LIMIT, span,
                      "a level can have at most %d cells, such as 4096x4096; got %dx%d",
                      MAX_CELL_COUNT, (int)WR_MIN(width, INT32_MAX),
                      (int)WR_MIN(height, INT32_MAX));
}

/* Generates the level of `builder` from `node`. The caller has set the members of the context other
 * than `element`, `region` and `arena`. */
[[nodiscard]] static bool build_level(wr_level_builder *builder, const wr_layout_node *node) {
    wr_level_context *context = &builder->context;
    wr_layout *layout = context->layout;
    wr_level *level = context->level;
    context->element = &node->element;
    context->region = node->region;
    *level = (wr_level){.is_thick = wr_get_keyword(&node->element, WR_P_WALLS) == WR_THICK ||
                                    wr_has_value(&node->element, WR_P_FROM)};
    context->extra_corridor_width =
        (int32_t)wr_get_integer(&node->element, WR_P_CORRIDOR_WIDTH) - 1;
    if (!validate_size(context, node->shape.box)) {
        return false;
    }
    level->width = (int32_t)wr_get_box_width(node->shape.box);
    level->height = (int32_t)wr_get_box_depth(node->shape.box);

    wr_grant_furnishing_headroom(layout, &node->element, node->shape.box);
    int64_t min_cost = wr_compute_min_level_cost(layout, &node->element, node->shape.box);
    int64_t max_remaining = layout->budget.remaining - min_cost;
    if (!wr_require_budget(layout, &node->element, (double)min_cost)) {
        return false;
    }
    wr_arena arena = wr_make_arena(&layout->scratch.allocator);
    wr_arena_hint_total_size(&arena, BYTES_PER_CELL * wr_get_level_area(level));
    wr_scope outer_scope = layout->scope;
    context->arena = &arena;
    layout->scope = (wr_scope){
        .state = builder,
        .on_lattice = true,
        .leaf_density = wr_get_leaf_density(&node->element, level),
        .wall_thickness = level->is_thick,
        .extra_corridor_width = context->extra_corridor_width,
        .try_fill_leaves =
            context->reroll || context->extra_corridor_width > 0 ? NULL : wr_try_fill_uniform_rooms,
        .lay_out_symmetric = wr_lay_out_wing};
    bool ok =
        init_level_bitmaps(context) && wr_run_level_passes(builder) && wr_sort_doors(level, &arena);
    layout->scope = outer_scope;
    context->arena = NULL;
    wr_arena_free(&arena);
    layout->budget.remaining = WR_MIN(layout->budget.remaining, max_remaining);
    return ok;
}

/* Reads the sketch of `node`, if it has one, into `*sketch`. Stores in `*extent` the box of its
 * levels, which has the sketch's size or else the node's, and makes that the map's bounds. */
[[nodiscard]] static bool resolve_extent(wr_layout *layout, const wr_layout_node *node,
                                         wr_sketch *sketch, wr_shape *extent) {
    const wr_element *element = &node->element;
    wr_box box = node->shape.box;
    if (wr_has_value(element, WR_P_FROM) && wr_get_file(element, WR_P_FROM)) {
        if (!wr_read_sketch(element, WR_P_FROM, &layout->temporary, sketch, layout->error)) {
            return false;
        }
        box = (wr_box){0, 0, sketch->width, sketch->height};
    } else if (!wr_shape_is_box(&node->shape)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(element, WR_P_BOUNDARY),
                          "a level is a rectangle; to give it an outline, set 'from' to a sketch");
    }
    *extent = (wr_shape){.box = {0, 0, round(wr_get_box_width(box)), round(wr_get_box_depth(box))}};
    layout->map->bounds = extent->box;
    return wr_set_region_shape(&layout->map->tree.items[node->region], extent, layout->arena);
}

/* Returns the element of the level of `stack` with `index`. */
static wr_element make_level_element(const wr_level_stack *stack, size_t index) {
    wr_element level = stack->node.element;
    level.seed = wr_get_level_seed(stack, index);
    if (stack->layout->has_rerolls) {
        level.seed = wr_apply_rerolls(stack->layout, level.seed);
    }
    if (stack->level_count > 1) {
        level.drift = (double)index / (double)(stack->level_count - 1);
    }
    return level;
}

/* Fails with an error if the minimum costs of the levels of `stack` together exceed
 * the budget. build_level checks a single level, and reports a size above the cell limit. */
[[nodiscard]] static bool require_budget_for_levels(const wr_level_stack *stack) {
    wr_layout *layout = stack->layout;
    const wr_layout_node *node = &stack->node;
    size_t level_count = stack->level_count;
    if (level_count == 1 || wr_get_box_area(node->shape.box) > MAX_CELL_COUNT) {
        return true;
    }
    int64_t cost = 0;
    for (size_t i = 0; i < level_count; i++) {
        wr_element element = make_level_element(stack, i);
        cost += wr_compute_min_level_cost(layout, &element, node->shape.box);
    }
    return wr_require_budget(layout, &node->element, (double)cost);
}

/* Makes the plans of the levels of `stack`, whose element has a `graph`. Gives
 * its node the size that they need along each axis on which it has none. */
[[nodiscard]] static bool plan_missions(wr_level_stack *stack, bool has_openings) {
    wr_layout *layout = stack->layout;
    wr_layout_node *node = &stack->node;
    size_t level_count = stack->level_count;
    stack->plans = WR_NEW(&layout->temporary, wr_mission_plan, level_count);
    bool ok = stack->plans != NULL;
    for (size_t i = 0; ok && i < level_count; i++) {
        wr_element element = make_level_element(stack, i);
        ok = wr_init_mission_plan(layout, &element,
                                  (int32_t)wr_get_integer(&element, WR_P_CORRIDOR_WIDTH),
                                  &stack->plans[i]);
    }
    double width = round(wr_get_box_width(node->shape.box));
    double depth = round(wr_get_box_depth(node->shape.box));
    int32_t size[] = {width > 0 || wr_has_value(&node->element, WR_P_WIDTH) ? (int32_t)width : -1,
                      depth > 0 || wr_has_value(&node->element, WR_P_DEPTH) ? (int32_t)depth : -1};
    ok = ok && wr_arrange_missions(layout, stack->plans, level_count, has_openings, size);
    node->shape.box = (wr_box){0, 0, size[0], size[1]};
    return ok;
}

bool wr_carve_level(wr_layout *layout, const wr_layout_node *node, const wr_edge *openings,
                    size_t opening_count, wr_level *level) {
    wr_level_builder builder = {.context = {.layout = layout,
                                            .level = level,
                                            .openings = openings,
                                            .opening_count = opening_count}};
    if (wr_has_value(&node->element, WR_P_GRAPH)) {
        wr_level_stack stack = {.layout = layout, .node = *node, .level_count = 1};
        if (!plan_missions(&stack, true)) {
            return false;
        }
        builder.context.mission = stack.plans;
    }
    return build_level(&builder, node);
}

/* Gives the node of `stack` the size that suits the largest `room-count` of its levels, along each
 * axis on which it has none. */
static void fit_size_to_room_count(wr_level_stack *stack) {
    wr_layout_node *node = &stack->node;
    size_t room_count = 0;
    for (size_t i = 0; i < stack->level_count; i++) {
        wr_element element = make_level_element(stack, i);
        room_count = WR_MAX(room_count, wr_get_requested_room_count(&element));
    }
    wr_cell size = wr_get_size_for_rooms(&node->element, room_count);
    wr_box *box = &node->shape.box;
    if (wr_get_box_width(*box) <= 0 && !wr_has_value(&node->element, WR_P_WIDTH)) {
        box->right = box->left + size.x;
    }
    if (wr_get_box_depth(*box) <= 0 && !wr_has_value(&node->element, WR_P_DEPTH)) {
        box->bottom = box->top + size.y;
    }
}

bool wr_build_stacked_level(wr_level_stack *stack, size_t index, wr_reroll *reroll) {
    wr_layout *layout = stack->layout;
    wr_level_builder builder = {
        .context = {.layout = layout,
                    .level = &stack->levels[index],
                    .sketch = index == 0 && stack->sketch.tiles ? &stack->sketch : NULL,
                    .mission = stack->plans ? &stack->plans[index] : NULL,
                    .level_above = index > 0 ? &stack->levels[index - 1] : NULL,
                    .has_level_below = index + 1 < stack->level_count,
                    .reroll = reroll},
        .shuffle_bags = stack->shuffle_bags,
        .text_record = layout->has_rerolls ? &stack->text_record : NULL,
        .room_records = layout->has_rerolls ? &stack->room_records : NULL};
    wr_layout_node node = {make_level_element(stack, index), stack->first_region + (uint32_t)index,
                           stack->node.shape};
    bool ok =
        wr_set_region_shape(&layout->map->tree.items[node.region], &node.shape, layout->arena) &&
        build_level(&builder, &node);
    stack->shuffle_bags = builder.shuffle_bags;
    return ok;
}

bool wr_lay_out_levels(wr_layout *layout, const wr_layout_node *node) {
    const wr_element *element = &node->element;
    size_t level_count = (size_t)wr_get_integer(element, WR_P_LEVELS);
    wr_level_stack stack = {.layout = layout, .node = *node, .level_count = level_count};
    size_t first_reroll = layout->has_rerolls ? wr_defer_rerolls(layout, node->region) : 0;
    if (wr_has_value(element, WR_P_ROOM_COUNT) && !wr_has_value(element, WR_P_GRAPH)) {
        fit_size_to_room_count(&stack);
    }
    if (!wr_set_map_kind(layout, element, &wr_level_ops) ||
        (wr_has_value(element, WR_P_GRAPH) && !plan_missions(&stack, false)) ||
        !resolve_extent(layout, &stack.node, &stack.sketch, &stack.node.shape) ||
        !require_budget_for_levels(&stack)) {
        return false;
    }
    stack.first_region =
        level_count > 1 ? wr_add_regions(layout, element, node->region, level_count) : node->region;
    stack.levels = WR_NEW(layout->arena, wr_level, level_count);
    if (stack.first_region == WR_NO_REGION || !stack.levels ||
        !wr_set_levels(layout->map, stack.levels, 0)) {
        return false;
    }
    for (size_t i = 0; i < level_count; i++) {
        if (!wr_build_stacked_level(&stack, i, NULL)) {
            return false;
        }
        layout->map->level_count++;
    }
    return !layout->has_rerolls || wr_reroll_levels(&stack, first_reroll);
}

bool wr_summarize_levels(const wr_element *root, wr_map_summary *summary) {
    bool is_thin = wr_is_constant(root, WR_P_WALLS) && !wr_has_value(root, WR_P_FROM) &&
                   wr_get_keyword(root, WR_P_WALLS) == WR_THIN;
    wr_set_summary_levels(summary, (size_t)wr_get_integer(root, WR_P_LEVELS), is_thin,
                          MAX_CELL_COUNT);
    return wr_is_constant(root, WR_P_LEVELS);
}

wr_level *wr_get_current_level(const wr_layout *layout) {
    const wr_level_builder *builder = wr_get_level_builder(layout);
    return builder ? builder->context.level : NULL;
}

bool wr_claim_cells(wr_layout *layout, const wr_layout_node *node, wr_shape *shape) {
    wr_level_builder *builder = wr_get_level_builder(layout);
    const wr_level_context *context = &builder->context;
    *shape = node->shape;
    wr_cell corner = {(int32_t)shape->box.left, (int32_t)shape->box.top};
    if (context->extra_corridor_width > 0 ||
        wr_find_mirror(context->level, &builder->masks, corner)) {
        return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(&node->element, WR_P_DISPLAY),
                          "the maze '%s' cannot have a level's 'corridor-width' or 'symmetry'; "
                          "give the level 'connect: maze' instead",
                          node->element.style->kind.name);
    }
    return wr_clip_to_free_cells(context, &builder->masks, node->region, shape) &&
           wr_mark_as_walled(context, &builder->masks, shape) &&
           wr_mark_as_retained(context, &builder->masks, shape);
}

bool wr_fail_loop_count(wr_layout *layout, const wr_element *element, const wr_level *level,
                        int64_t actual_count, int64_t requested_count) {
    return wr_fail_at(
        layout->error, WARREN_ERROR_IMPOSSIBLE, wr_get_property_span(element, WR_P_LOOPS),
        "only %ld loop%s in this %dx%d %s, not %ld; reduce 'loops' or increase the size",
        (long)actual_count, actual_count == 1 ? " fits" : "s fit", (int)level->width,
        (int)level->height, wr_get_display(element)->info.name, (long)requested_count);
}
