/* The transitions of the cascade: links, with a variant for each position or set of roles. */
#include <string.h>

#include "base/bitmap.h"
#include "recipe/cascade.h"

/* The conditional parts that can match one reference: one for each bit of a mask. */
static constexpr size_t MAX_CONDITION_COUNT = 64;

/* Returns whether `state` has matched the selector part at index `part`. */
static bool has_part(const uint64_t *state, size_t part) {
    return state[1 + part / 64] >> part % 64 & 1;
}

/* Ensures that `link` has a style for an element at `position`. `conditional_parts` holds the
 * part index of each of the link's conditions. Returns false on error. */
[[nodiscard]] static bool add_variant(wr_cascade_resolver *resolver,
                                      const wr_value *reference_value, wr_link *link,
                                      const size_t *conditional_parts,
                                      const wr_position *position) {
    wr_compiler *compiler = resolver->compiler;
    uint64_t matched_conditions = wr_match_link_conditions(link, position);
    if (!wr_consume_steps(resolver->compiler, link->variants.count + link->condition_count * 4,
                          reference_value->span)) {
        return false;
    }
    for (size_t i = 0; i < link->variants.count; i++) {
        if (link->variants.items[i].matched_conditions == matched_conditions) {
            return true;
        }
    }
    size_t size = resolver->state_word_count * sizeof *resolver->child;
    memcpy(resolver->child, resolver->unconditional, size);
    for (uint64_t rest = matched_conditions; rest; rest &= rest - 1) {
        wr_add_state_part(resolver->child, conditional_parts[wr_find_lowest_bit(rest)]);
    }
    uint32_t state_id =
        wr_intern_string(&resolver->states, &compiler->temporary, resolver->child, size);
    return state_id != WR_NO_STRING_ID &&
           (state_id < compiler->styles.count || wr_add_style(resolver, reference_value)) &&
           WR_PUSH(compiler->arena, &link->variants,
                   (wr_style_variant){matched_conditions,
                                      resolver->compiler->styles.items[state_id].style});
}

/* Enough indices and areas to satisfy a link's conditions in every possible combination. */
typedef struct position_samples {
    size_t index_count;
    WR_ARRAY(double) areas;
} position_samples;

/* Fills `*samples` for `link`: the indices of one period of its :nth-child conditions, and an
 * area on each side of every threshold. Returns false on error. */
[[nodiscard]] static bool choose_position_samples(wr_cascade_resolver *resolver,
                                                  const wr_link *link, wr_span span,
                                                  position_samples *samples) {
    wr_arena *arena = &resolver->compiler->temporary;
    size_t latest_start = 0;
    size_t period = 1;
    bool ok = WR_PUSH(arena, &samples->areas, -1.0);
    for (size_t i = 0; i < link->condition_count; i++) {
        for (const wr_condition *condition = link->conditions[i]; ok && condition;
             condition = condition->next) {
            size_t step = (size_t)WR_MAX(condition->step, -condition->step);
            for (size_t base = period;
                 step > 0 && period % step != 0 && period < WR_MAX_CASCADE_STEP_COUNT;) {
                period += base;
            }
            latest_start = WR_MAX(latest_start, (size_t)WR_MAX(condition->first, 0));
            ok = wr_consume_steps(resolver->compiler, period, span) &&
                 (condition->kind < WR_HAS_MIN_AREA ||
                  (WR_PUSH(arena, &samples->areas, condition->area) &&
                   WR_PUSH(arena, &samples->areas, nextafter(condition->area, INFINITY))));
        }
    }
    samples->index_count = latest_start + period;
    return ok;
}

/* Adds to `link` a variant for every combination of its conditions that a position can satisfy.
 * Returns false on error. */
[[nodiscard]] static bool add_variants(wr_cascade_resolver *resolver,
                                       const wr_value *reference_value, wr_link *link,
                                       const size_t *conditional_parts) {
    if (link->condition_count == 0) {
        return add_variant(resolver, reference_value, link, conditional_parts, NULL);
    }
    position_samples samples = {0};
    bool ok = choose_position_samples(resolver, link, reference_value->span, &samples);
    for (size_t index = 0; ok && index < samples.index_count; index++) {
        for (size_t i = 0; ok && i < samples.areas.count * 8; i++) {
            wr_position position = {index, index + 1 + (i & 1), samples.areas.items[i / 8],
                                    .is_center = i & 2, .on_border = i & 4};
            ok = add_variant(resolver, reference_value, link, conditional_parts, &position);
        }
    }
    return ok;
}

/* Returns the parts that describe `reference`, or NULL if allocation fails. */
[[nodiscard]] static const wr_part_list *get_described_parts(wr_cascade_resolver *resolver,
                                                             const wr_reference *reference) {
    wr_compiler *compiler = resolver->compiler;
    bool ok = true;
    while (ok && resolver->described_parts.count <= reference->identity) {
        ok = WR_PUSH(&compiler->temporary, &resolver->described_parts, (wr_part_list){});
    }
    if (!ok) {
        return NULL;
    }
    wr_part_list *list = &resolver->described_parts.items[reference->identity];
    for (uint32_t i = 0; ok && !list->is_known && i < compiler->parts.count; i++) {
        ok = !wr_does_part_describe(&compiler->parts.items[i], reference) ||
             WR_PUSH(&compiler->temporary, &list->indices, i);
    }
    list->is_known = true;
    return ok ? list : NULL;
}

/* Returns whether the part at `index`, which describes an element, matches it under the current
 * parent, ignoring conditions on its position. */
static bool can_match_part(const wr_cascade_resolver *resolver, size_t index, bool is_root) {
    const wr_selector_part *part = &resolver->compiler->parts.items[index];
    return (part->combinator == WR_FIRST_PART || has_part(resolver->parent, index - 1)) &&
           (is_root || !part->is_root) && (!part->role_conditions || resolver->can_be_room);
}

const wr_link *wr_make_link(wr_cascade_resolver *resolver, const wr_value *reference_value,
                            bool is_root) {
    wr_compiler *compiler = resolver->compiler;
    const wr_reference *reference = reference_value->reference;
    const wr_part_list *described = get_described_parts(resolver, reference);
    if (!described) {
        return NULL;
    }
    for (size_t i = 0; i < resolver->state_word_count; i++) {
        resolver->unconditional[i] = resolver->parent[i] & resolver->inheritable[i];
    }
    resolver->unconditional[0] = (uint64_t)reference->is_graph_room << 32 | reference->identity;

    const wr_condition *conditions[MAX_CONDITION_COUNT];
    size_t conditional_parts[MAX_CONDITION_COUNT];
    size_t count = 0;
    for (size_t item = 0; item < described->indices.count; item++) {
        size_t i = described->indices.items[item];
        const wr_selector_part *part = &compiler->parts.items[i];
        if (has_part(resolver->unconditional, i) || !can_match_part(resolver, i, is_root)) {
            continue;
        }
        size_t bit = part->role_conditions ? resolver->pending_offset + i : i;
        if (!part->conditions) {
            wr_add_state_part(resolver->unconditional, bit);
        } else if (count == MAX_CONDITION_COUNT) {
            wr_report_error(compiler->error, WARREN_ERROR_LIMIT, part->span,
                            "more than %zu selectors test this element's position",
                            MAX_CONDITION_COUNT);
            return NULL;
        } else {
            conditions[count] = part->conditions;
            conditional_parts[count++] = bit;
        }
    }
    wr_link *link = WR_NEW_ZEROED(compiler->arena, wr_link, 1);
    if (!link ||
        !wr_consume_steps(resolver->compiler, compiler->parts.count + WR_STEPS_PER_STORED_VALUE * 4,
                          reference_value->span)) {
        return NULL;
    }
    link->conditions = wr_copy_items(compiler->arena, conditions, count, sizeof *conditions);
    link->condition_count = count;
    return link->conditions && add_variants(resolver, reference_value, link, conditional_parts)
               ? link
               : NULL;
}

/* Returns whether a room can have `roles`. */
static bool are_roles_possible(wr_room_roles roles) {
    bool is_entrance = roles.mask & WARREN_ROLE_ENTRANCE;
    return is_entrance == (roles.depth == 0) &&
           !(is_entrance && roles.mask & WARREN_ROLE_DEAD_END) &&
           (roles.mask & WARREN_ROLE_MAIN_PATH ||
            !(roles.mask & (WARREN_ROLE_ENTRANCE | WARREN_ROLE_GOAL)));
}

/* Adds to `link` a variant for each set of roles that a room at `depth` can have. Returns false on
 * error. */
[[nodiscard]] static bool add_variants_at_depth(wr_cascade_resolver *resolver,
                                                const wr_value *reference_value, wr_link *link,
                                                const size_t *conditional_parts, uint32_t depth) {
    bool ok = true;
    for (uint8_t mask = 0; ok && mask < 1 << WR_ROOM_ROLE_COUNT; mask++) {
        const wr_position position = {.roles = {depth, mask, true}};
        ok = !are_roles_possible(position.roles) ||
             add_variant(resolver, reference_value, link, conditional_parts, &position);
    }
    return ok;
}

/* Adds to `link` a variant for every combination of its conditions that a room's roles can satisfy,
 * by sampling the depths 0 and 1 and those at and after each threshold. Returns false on error. */
[[nodiscard]] static bool add_role_variants(wr_cascade_resolver *resolver,
                                            const wr_value *reference_value, wr_link *link,
                                            const size_t *parts) {
    bool ok = add_variants_at_depth(resolver, reference_value, link, parts, 0) &&
              add_variants_at_depth(resolver, reference_value, link, parts, 1);
    for (size_t i = 0; i < link->condition_count; i++) {
        for (const wr_condition *item = link->conditions[i]; ok && item; item = item->next) {
            ok = item->kind == WR_HAS_ROLE ||
                 add_variants_at_depth(resolver, reference_value, link, parts,
                                       item->depth + (item->kind == WR_HAS_MAX_DEPTH));
        }
    }
    return ok;
}

bool wr_link_roles(wr_cascade_resolver *resolver, size_t state_id) {
    wr_compiler *compiler = resolver->compiler;
    const wr_resolved_style resolved = compiler->styles.items[state_id];
    const wr_value *display = resolved.style->values[WR_P_DISPLAY];
    if (resolver->pending_offset == 0 ||
        (display->kind == WR_VALUE_DISPLAY && display->display->is_splitter)) {
        return true;
    }
    const wr_condition *conditions[MAX_CONDITION_COUNT];
    size_t parts[MAX_CONDITION_COUNT];
    size_t count = 0;
    const wr_part_list *described = &resolver->described_parts.items[resolved.reference->identity];
    for (size_t item = 0; item < described->indices.count; item++) {
        size_t i = described->indices.items[item];
        if (!has_part(resolver->parent, resolver->pending_offset + i)) {
            continue;
        }
        if (count == MAX_CONDITION_COUNT) {
            return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, compiler->parts.items[i].span,
                              "more than %zu selectors test this element's roles",
                              MAX_CONDITION_COUNT);
        }
        conditions[count] = compiler->parts.items[i].role_conditions;
        parts[count++] = i;
    }
    if (count == 0) {
        return true;
    }
    memset(resolver->unconditional, 0, resolver->state_word_count * sizeof *resolver->parent);
    memcpy(resolver->unconditional, resolver->parent,
           (1 + resolver->pending_offset / 64) * sizeof *resolver->parent);
    const wr_value reference_value = {
        .kind = WR_VALUE_ELEMENT, .reference = resolved.reference, .span = resolved.style->span};
    wr_link *link = WR_NEW_ZEROED(compiler->arena, wr_link, 1);
    if (!link) {
        return false;
    }
    link->conditions = wr_copy_items(compiler->arena, conditions, count, sizeof *conditions);
    link->condition_count = count;
    resolved.style->role_link = link;
    return link->conditions && add_role_variants(resolver, &reference_value, link, parts);
}
