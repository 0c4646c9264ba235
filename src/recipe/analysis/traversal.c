/* Visits each style once in each placement that it can have, and records for every declaration
 * whether it has an effect there. */
#include <string.h>

#include "recipe/analysis/analysis.h"

/* The steps that looking at every property of one visit costs. */
static constexpr size_t STEPS_PER_VISIT = WR_PROPERTY_COUNT;

/* A style that is waiting for its visits. */
typedef struct pending_style {
    uint32_t index;
    wr_placement placement;
    wr_roles extra_roles;   /* Those that come from its position near the root. */
    bool has_variable_name; /* A variable supplies its name, which may select its display. */
    wr_obstacle obstacle;   /* Why no map has the element, unless WR_NO_OBSTACLE. */
    bool has_room_roles;    /* It is a result of the second cascade. */
} pending_style;

typedef struct traversal_state {
    wr_analysis *analysis;
    wr_compiler *compiler;
    WR_ARRAY(pending_style) queue;
    /* The styles behind an obstacle. They join the queue when all others have been visited, so that
     * a style that can also be reached without an obstacle has none. */
    WR_ARRAY(pending_style) deferred;
    bool is_deferring;
    WR_ARRAY(wr_visit) visits;
    uint32_t *queued_placements; /* For each style, a bit for each wr_placement. */
} traversal_state;
static_assert(WR_PLACEMENT_COUNT <= 32);

/* One element-valued property of a visited parent. */
typedef struct child_property {
    pending_style child;    /* All but `index`. */
    bool may_have_center;   /* Some child can match `:center`. */
    bool has_fixed_indices; /* `position` is the child's only one. */
    wr_position position;
} child_property;

/* Queues `pending` unless its style is already queued in its placement. Returns false if allocation
 * fails. */
[[nodiscard]] static bool enqueue_style(traversal_state *state, pending_style pending) {
    wr_arena *arena = &state->compiler->temporary;
    uint32_t *queued = &state->queued_placements[pending.index];
    if (*queued >> pending.placement & 1) {
        return true;
    }
    if (state->is_deferring && pending.obstacle.kind != WR_NO_OBSTACLE) {
        return WR_PUSH(arena, &state->deferred, pending);
    }
    *queued |= 1U << pending.placement;
    return WR_PUSH(arena, &state->queue, pending);
}

/* Returns whether some child that `property` names can satisfy all of `conditions`. */
static bool can_satisfy(const child_property *property, const wr_condition *conditions) {
    for (const wr_condition *condition = conditions; condition; condition = condition->next) {
        bool is_known = condition->kind == WR_IS_CENTER
                            ? !property->may_have_center
                            : property->has_fixed_indices && condition->kind < WR_HAS_MIN_AREA;
        if (is_known &&
            wr_is_condition_true(condition, &property->position) == condition->is_negated) {
            return false;
        }
    }
    return true;
}

/* Validates and queues the styles that the element reference `value` can have. */
[[nodiscard]] static bool enqueue_variants(traversal_state *state, const child_property *property,
                                           const wr_value *value) {
    const wr_link *link = value->link;
    uint64_t impossible_conditions = 0;
    for (size_t i = 0; i < link->condition_count; i++) {
        impossible_conditions |= (uint64_t)!can_satisfy(property, link->conditions[i]) << i;
    }
    pending_style child = property->child;
    bool ok = wr_consume_steps(state->compiler, link->variants.count, value->span) &&
              wr_validate_body(state->analysis, value, child.placement);
    for (size_t i = 0; ok && i < link->variants.count; i++) {
        child.index = link->variants.items[i].style->kind_index;
        ok = link->variants.items[i].matched_conditions & impossible_conditions ||
             enqueue_style(state, child);
    }
    return ok;
}

/* Queues every element that `value`, all or part of `property`, can name. */
[[nodiscard]] static bool enqueue_children(traversal_state *state, child_property property,
                                           const wr_value *value) {
    bool ok = value->kind != WR_VALUE_ELEMENT || enqueue_variants(state, &property, value);
    for (size_t i = 0; ok && i < value->count; i++) {
        if (value->kind == WR_VALUE_LIST) {
            property.position.index = i;
            property.position.count = value->count;
        }
        ok = enqueue_children(state, property, &value->items[i]);
    }
    return ok;
}

/* Returns whether `style` is the element `world`, which frames the image. */
static bool is_image_frame(const wr_style *style) {
    return strcmp(style->kind.name, "world") == 0;
}

/* Queues the elements that `property` of `parent` names, behind `obstacle`. */
[[nodiscard]] static bool visit_children(traversal_state *state, const wr_visit *parent,
                                         wr_property property, wr_obstacle obstacle) {
    constexpr wr_roles CENTERED_ROLES = WR_ROLE(WHIRL) | WR_ROLE(SCENE_SPLITTER) | WR_ROLE(FENCE);
    /* These index their children by item, or give each the position of an only child. */
    constexpr wr_roles INDEXING_ROLES =
        WR_ROLE(AREA) | WR_ROLE(LEVEL) | WR_ROLE(RING) | WR_ROLE(ROW) | WR_ROLE(UNION);
    constexpr wr_roles REPEATING_ROLES =
        WR_DIVIDER_ROLES | WR_ROLE(TERRACE) | WR_ROLE(FILLER) | WR_ROLE(FENCE);

    const wr_style *style = parent->style->style;
    const wr_value *value = style->values[property];
    wr_roles possible_roles = state->analysis->style_roles[style->kind_index];
    bool is_variable = wr_get_declaration(state->compiler, parent->style, property)->use_count > 0;
    bool is_frame = parent->roles & WR_ROLE(ROOT) && is_image_frame(style);
    obstacle.kind = obstacle.kind == WR_NO_OBSTACLE ? WR_NO_OBSTACLE : WR_OBSTACLE_ANCESTOR;
    child_property children = {
        .child = {.placement = wr_get_child_placement(parent->placement, parent->roles, property),
                  .extra_roles = is_frame && parent->roles & WR_ROLE(AREA) ? WR_ROLE(OUTLINE) : 0,
                  .has_variable_name = is_variable,
                  .obstacle = obstacle},
        .may_have_center = (possible_roles & CENTERED_ROLES) != 0,
        .has_fixed_indices = !is_variable && property != WR_P_GRAPH &&
                             !(possible_roles & REPEATING_ROLES) &&
                             (value->kind != WR_VALUE_LIST || possible_roles & INDEXING_ROLES),
        .position = {.count = 1, .on_border = true}};
    return enqueue_children(state, children, value);
}

/* Records that the declaration of `usage` meets `obstacle` on one element. An obstacle that a
 * variable causes outranks others of its kind, since other settings remove it. */
static void record_obstacle(wr_declaration_usage *usage, wr_obstacle obstacle) {
    usage->has_effect |= obstacle.kind == WR_NO_OBSTACLE;
    if (obstacle.kind > usage->obstacle.kind ||
        (obstacle.kind == usage->obstacle.kind && obstacle.variable != WR_NO_STRING_ID)) {
        usage->obstacle = obstacle;
    }
}

/* Records the effect on `visit` of each declaration whose property names elements, and queues
 * those. If `names_elements` is false, records the effect of every other declaration instead. */
[[nodiscard]] static bool visit_properties(traversal_state *state, const wr_visit *visit,
                                           bool names_elements) {
    wr_compiler *compiler = state->compiler;
    const wr_declaration *display = wr_get_declaration(compiler, visit->style, WR_P_DISPLAY);
    const wr_obstacle wrong_role = {WR_OBSTACLE_ROLE, wr_find_used_variable(compiler, display)};
    bool ok = true;
    for (size_t i = 0; ok && i < visit->style->cascaded_count; i++) {
        wr_property property = visit->style->cascaded[i].property;
        /* The shorthand `size` takes effect through `width` and `depth`. */
        if (property == WR_P_SIZE || (visit->has_room_roles && !wr_can_depend_on_roles(property)) ||
            wr_is_element_type(wr_properties[property].type) != names_elements) {
            continue;
        }
        wr_declaration_usage *usage =
            &state->analysis->declarations[visit->style->cascaded[i].index];
        if (usage->has_effect && !names_elements) {
            continue;
        }
        bool applies = (visit->roles & wr_property_roles[property]) != 0;
        wr_obstacle obstacle = applies ? visit->obstacle : wrong_role;
        if (obstacle.kind == WR_NO_OBSTACLE) {
            obstacle = wr_find_obstacle(state->analysis, visit, property);
        }
        record_obstacle(usage, obstacle);
        /* An invalid display is an error in the generator, before any child is made. */
        ok = !applies || !names_elements || visit->roles == WR_ALL_ROLES ||
             visit_children(state, visit, property, obstacle);
    }
    return ok && wr_consume_steps(compiler, STEPS_PER_VISIT, visit->style->style->span);
}

/* Returns the roles of the style of `pending` if it has `display`, which is NULL for none. */
static wr_roles get_pending_roles(const traversal_state *state, const pending_style *pending,
                                  const warren_display *display, bool is_declared) {
    const wr_style *style = state->compiler->styles.items[pending->index].style;
    wr_roles roles = wr_get_roles(pending->placement, display, is_declared);
    /* A level without a body is one room, which has the level's own outline and pillars. */
    if (roles & WR_ROLE(LEVEL) && style->values[WR_P_BODY]->kind == WR_VALUE_NONE &&
        style->values[WR_P_GRAPH]->kind == WR_VALUE_NONE) {
        roles |= WR_ROLE(BARE_LEVEL);
    }
    return roles | pending->extra_roles;
}

/* Queues the styles that the second cascade can give `visit`, the visit of `pending`. The rooms of
 * a sketch have their level's style. Returns false if allocation fails. */
[[nodiscard]] static bool enqueue_role_variants(traversal_state *state, pending_style pending,
                                                const wr_visit *visit) {
    const wr_link *link = visit->style->style->role_link;
    bool ok = true;
    pending.has_room_roles = true;
    for (size_t i = 0;
         link && visit->roles & (WR_ROLE(ROOM) | WR_ROLE(BUILDING_ROOM) | WR_ROLE(LEVEL)) && ok &&
         i < link->variants.count;
         i++) {
        pending.index = link->variants.items[i].style->kind_index;
        ok = enqueue_style(state, pending);
    }
    return ok;
}

/* Visits the style of `pending` with each display that `display` can give. */
[[nodiscard]] static bool visit_displays(traversal_state *state, const pending_style *pending,
                                         const wr_value *display) {
    if (display->kind == WR_VALUE_CHOICE) {
        bool ok = true;
        for (size_t i = 0; ok && i < display->count; i++) {
            ok = visit_displays(state, pending, &display->items[i]);
        }
        return ok;
    }
    const wr_visit visit = {
        .style = &state->compiler->styles.items[pending->index],
        .placement = pending->placement,
        .obstacle = pending->obstacle,
        .has_room_roles = pending->has_room_roles,
        .roles = get_pending_roles(state, pending,
                                   display->kind == WR_VALUE_DISPLAY ? display->display : NULL,
                                   display->span.source != NULL)};
    state->analysis->style_roles[pending->index] |= visit.roles;
    if (visit.obstacle.kind == WR_NO_OBSTACLE) {
        state->analysis->present_roles |= visit.roles;
        wr_record_room_facts(state->analysis, &visit);
    }
    return wr_validate_level_size(state->analysis, &visit) &&
           visit_properties(state, &visit, true) &&
           enqueue_role_variants(state, *pending, &visit) &&
           WR_PUSH(&state->compiler->temporary, &state->visits, visit);
}

/* Visits the style of `pending`. If a variable selects its display, it can have the roles of every
 * display that is valid in its placement. */
[[nodiscard]] static bool visit_style(traversal_state *state, pending_style pending) {
    const wr_resolved_style *style = &state->compiler->styles.items[pending.index];
    const wr_declaration *declaration = wr_get_declaration(state->compiler, style, WR_P_DISPLAY);
    bool is_variable = declaration ? declaration->use_count > 0 : pending.has_variable_name;
    const warren_display *display = NULL;
    for (size_t i = 0; is_variable && (display = warren_display_at(i)); i++) {
        wr_roles roles = get_pending_roles(state, &pending, display, true);
        state->analysis->style_roles[pending.index] |=
            roles == WR_ALL_ROLES ? 0 : roles & ~WR_ROLE(HIDDEN);
    }
    return visit_displays(state, &pending, style->style->values[WR_P_DISPLAY]);
}

/* Returns the root of the recipe as a pending style. */
static pending_style make_pending_root(const warren_recipe *recipe) {
    pending_style root = {.index = recipe->root->kind_index,
                          .placement = WR_IN_AREA,
                          .extra_roles = WR_ROLE(ROOT) | WR_ROLE(OUTLINE)};
    root.extra_roles |= is_image_frame(recipe->root) ? WR_ROLE(TALL) : 0;
    for (size_t i = 0; i < recipe->displays.count; i++) {
        const warren_display *display = recipe->displays.items[i];
        if (wr_get_roles(WR_IN_SCENE, display, false) & WR_ROLE(SOLID)) {
            root.placement = WR_IN_SCENE;
            root.extra_roles |= WR_ROLE(SCENE_ROOT);
        }
        if (wr_get_roles(WR_IN_AREA, display, false) &
            (WR_ROLE(LEVEL) | WR_ROLE(MAZE) | WR_ROLE(WORLD) | WR_ROLE(BUILDING_PLAN))) {
            root.extra_roles |= WR_ROLE(LEVEL_ROOT);
        }
    }
    return root;
}

bool wr_traverse_elements(wr_analysis *analysis) {
    wr_compiler *compiler = analysis->compiler;
    traversal_state state = {
        .analysis = analysis,
        .compiler = compiler,
        .is_deferring = true,
        .queued_placements = WR_NEW_ZEROED(&compiler->temporary, uint32_t, compiler->styles.count)};
    bool ok = state.queued_placements && visit_style(&state, make_pending_root(compiler->recipe));
    size_t next = 0;
    for (; ok && next < state.queue.count; next++) {
        ok = visit_style(&state, state.queue.items[next]);
    }
    state.is_deferring = false;
    for (size_t i = 0; ok && i < state.deferred.count; i++) {
        ok = enqueue_style(&state, state.deferred.items[i]);
    }
    for (; ok && next < state.queue.count; next++) {
        ok = visit_style(&state, state.queue.items[next]);
    }
    for (size_t i = 0; ok && i < state.visits.count; i++) {
        ok = visit_properties(&state, &state.visits.items[i], false);
    }
    return ok;
}
