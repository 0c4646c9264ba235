/* The cascade, resolved ahead of time.
 *
 * An element's ancestry matters to the selectors only as the set of their parts that it has
 * matched. So a style is a state of an automaton, a reference such as `house.brick` is a step from
 * one state to the next, and even a recipe that contains itself has finitely many.
 *
 * A part that tests a room's roles is only pending until the level is connected. A style with
 * pending parts has one more link, whose variants are that style with those parts decided.
 */
#include "recipe/cascade.h"

#include <string.h>

#include "base/bitmap.h"

/* All that the result of binding a value depends on. It has no padding. */
typedef struct binding_key {
    const wr_value *value, *encoding;
    uint32_t context_id, property;
} binding_key;

bool wr_consume_steps(wr_compiler *compiler, size_t steps, wr_span span) {
    compiler->remaining_steps -= (int64_t)WR_MIN(steps, WR_MAX_CASCADE_STEP_COUNT + 1);
    return compiler->remaining_steps >= 0 ||
           wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, span,
                      "the recipe's selectors and elements combine in too many ways");
}

bool wr_find_matched_selector(const wr_compiler *compiler, const wr_resolved_style *style,
                              size_t *part) {
    while (*part < compiler->parts.count) {
        uint64_t rest = style->state[1 + *part / 64] >> *part % 64;
        if (rest & 1 && compiler->parts.items[*part].is_last) {
            return true;
        }
        *part += rest >> 1 ? 1 + (size_t)wr_find_lowest_bit(rest >> 1) : 64 - *part % 64;
    }
    return false;
}

bool wr_does_part_describe(const wr_selector_part *part, const wr_reference *reference) {
    if (part->name != WR_NO_STRING_ID && part->name != reference->name) {
        return false;
    }
    for (const wr_class *required = part->classes; required; required = required->next) {
        const wr_class *candidate = reference->classes;
        while (candidate && candidate->name != required->name) {
            candidate = candidate->next;
        }
        if (!candidate) {
            return false;
        }
    }
    return true;
}

/* Adds `display` to the recipe's set of displays. Returns false if allocation fails. */
[[nodiscard]] static bool record_display(wr_compiler *compiler, const warren_display *display) {
    warren_recipe *recipe = compiler->recipe;
    for (size_t i = 0; i < recipe->displays.count; i++) {
        if (recipe->displays.items[i] == display) {
            return true;
        }
    }
    return WR_PUSH(compiler->arena, &recipe->displays, display);
}

/* Returns a copy of `count` values for the current parent style, with element references linked
 * and files loaded, or NULL on error. */
[[nodiscard]] static const wr_value *bind_values(wr_cascade_resolver *resolver, warren_type type,
                                                 const wr_value *values, size_t count) {
    wr_compiler *compiler = resolver->compiler;
    wr_value *copies = wr_copy_items(compiler->arena, values, count, sizeof *values);
    bool ok = copies &&
              wr_consume_steps(resolver->compiler, count * WR_STEPS_PER_STORED_VALUE, values->span);
    for (size_t i = 0; ok && i < count; i++) {
        wr_value *value = &copies[i];
        if (value->kind == WR_VALUE_ELEMENT) {
            ok = (value->link = wr_make_link(resolver, &values[i], false)) != NULL;
            value->needs_position = ok && value->link->condition_count > 0;
            value->only_style =
                ok && value->link->variants.count == 1 ? value->link->variants.items->style : NULL;
        } else if (value->kind == WR_VALUE_FILE) {
            ok = wr_load_file(compiler, type, resolver->encoding, value);
        } else if (value->kind == WR_VALUE_DISPLAY) {
            ok = record_display(compiler, value->display);
        } else if (value->count > 0) {
            ok = (value->items = bind_values(resolver, type, value->items, value->count)) != NULL;
            for (size_t item = 0; ok && item < value->count; item++) {
                value->needs_position |= value->items[item].needs_position;
            }
        }
    }
    return ok ? copies : NULL;
}

/* Returns the bound value for `key`, or NULL on error. Styles that differ only in selectors that
 * end at them, as the many variants of a room do, share one copy. */
[[nodiscard]] static const wr_value *get_bound_value(wr_cascade_resolver *resolver,
                                                     binding_key key) {
    wr_arena *arena = &resolver->compiler->temporary;
    uint32_t id = wr_intern_string(&resolver->binding_keys, arena, &key, sizeof key);
    if (id == resolver->bindings.count) {
        const wr_value *value =
            bind_values(resolver, wr_properties[key.property].type, key.value, 1);
        return value && WR_PUSH(arena, &resolver->bindings, value) ? value : NULL;
    }
    return id == WR_NO_STRING_ID ? NULL : resolver->bindings.items[id];
}

/* Returns the id of the part of the parent state that its children depend on, or WR_NO_STRING_ID if
 * allocation fails. */
static uint32_t intern_context(wr_cascade_resolver *resolver) {
    for (size_t i = 0; i < resolver->state_word_count; i++) {
        resolver->child[i] = resolver->parent[i] & resolver->continued[i];
    }
    return wr_intern_string(&resolver->contexts, &resolver->compiler->temporary, resolver->child,
                            resolver->state_word_count * sizeof *resolver->child);
}

/* Binds every display, element and file value of the style `state_id`, which may append further
 * styles. Returns false on error. */
[[nodiscard]] static bool bind_style(wr_cascade_resolver *resolver, size_t state_id) {
    wr_style *style = resolver->compiler->styles.items[state_id].style;
    memcpy(resolver->parent, resolver->compiler->styles.items[state_id].state,
           resolver->state_word_count * sizeof *resolver->parent);
    resolver->encoding = style->values[WR_P_ENCODING];
    uint32_t context_id = intern_context(resolver);
    if (context_id == WR_NO_STRING_ID) {
        return false;
    }
    for (uint32_t i = 0; i < WR_PROPERTY_COUNT; i++) {
        if (wr_properties[i].type < WARREN_TYPE_DISPLAY ||
            style->values[i]->kind == WR_VALUE_NONE) {
            continue;
        }
        resolver->can_be_room = !wr_can_depend_on_roles((wr_property)i) && i != WR_P_PASSAGE_PROPS;
        binding_key key = {style->values[i], resolver->encoding, context_id, i};
        if (!(style->values[i] = get_bound_value(resolver, key))) {
            return false;
        }
    }
    return wr_link_roles(resolver, state_id);
}

/* Returns the selector part that names the root: `world`, or else the first that starts a
 * selector with a name. Returns NULL if there is none. */
static const wr_selector_part *find_root(const wr_compiler *compiler) {
    uint32_t world = wr_find_interned_string(&compiler->names, "world", strlen("world"));
    const wr_selector_part *first = NULL;
    for (size_t i = 0; i < compiler->parts.count; i++) {
        const wr_selector_part *part = &compiler->parts.items[i];
        if (part->combinator == WR_FIRST_PART && part->name != WR_NO_STRING_ID) {
            if (part->name == world && part->is_last) {
                return part;
            }
            first = first ? first : part;
        }
    }
    return compiler->imports.count > 0 ? wr_find_root_among_imports(compiler) : first;
}

/* Computes the root's style and stores it in the recipe. Returns false on error. */
[[nodiscard]] static bool link_root(wr_cascade_resolver *resolver) {
    wr_compiler *compiler = resolver->compiler;
    const wr_selector_part *part = find_root(compiler);
    if (!part) {
        return wr_fail_in_file(compiler->error, compiler->recipe->source.name, 0,
                               "the recipe has no element to start from; give it a rule such as "
                               "'plan { display: bsp-tree; size: 80x50; }'");
    }
    wr_span spelling = part->span;
    spelling.length = (uint32_t)WR_MIN(spelling.length, strcspn(wr_get_span_text(spelling), ":"));
    wr_reference reference = {wr_intern_name(compiler, spelling), part->name, part->classes};
    wr_value reference_value = {.kind = WR_VALUE_ELEMENT,
                                .reference = wr_add_reference(compiler, reference),
                                .span = part->span};
    if (!reference_value.reference ||
        !(reference_value.link = wr_make_link(resolver, &reference_value, true))) {
        return false;
    }
    wr_style root_parent = {.values[WR_P_BODY] = &reference_value};
    wr_element root;
    wr_make_child(&(wr_element){.style = &root_parent}, WR_P_BODY, 0, 0, NULL, &root);
    compiler->recipe->root = root.style;
    return true;
}

/* Returns whether any selector tests a room's roles. */
static bool has_role_selectors(const wr_compiler *compiler) {
    for (size_t i = 0; i < compiler->parts.count; i++) {
        if (compiler->parts.items[i].role_conditions) {
            return true;
        }
    }
    return false;
}

bool wr_resolve_cascade(wr_compiler *compiler) {
    size_t part_word_count = (compiler->parts.count + 63) / 64;
    size_t pending_word_count = has_role_selectors(compiler) ? part_word_count : 0;
    size_t word_count = 1 + part_word_count + pending_word_count;
    uint64_t *states = WR_NEW_ZEROED(&compiler->temporary, uint64_t, 5 * word_count);
    if (!states) {
        return false;
    }
    wr_cascade_resolver resolver = {.compiler = compiler,
                                    .state_word_count = word_count,
                                    .pending_offset = 64 * pending_word_count,
                                    .can_be_room = true,
                                    .parent = states,
                                    .child = states + word_count,
                                    .unconditional = states + 2 * word_count,
                                    .inheritable = states + 3 * word_count,
                                    .continued = states + 4 * word_count};
    for (size_t i = 0; i < compiler->parts.count; i++) {
        const wr_selector_part *part = &compiler->parts.items[i];
        if (!part->is_last) {
            wr_add_state_part(resolver.continued, i);
        }
        if (!part->is_last && part[1].combinator == WR_DESCENDANT) {
            wr_add_state_part(resolver.inheritable, i);
        }
    }
    compiler->remaining_steps = WR_MAX_CASCADE_STEP_COUNT;
    bool ok = link_root(&resolver);
    for (size_t i = 0; ok && i < compiler->styles.count; i++) {
        ok = bind_style(&resolver, i);
    }
    return ok;
}
