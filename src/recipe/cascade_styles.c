/* The states of the cascade: the style that a set of matched selectors gives an element. */
#include <string.h>

#include "base/limits.h"
#include "recipe/cascade.h"
#include "recipe/prop_symbol.h"

/* Copies the declarations of `rule` into `style`. The later declaration wins, so `precedences`
 * holds the source order, from 1, of each property's current value. `size` also sets `width` and
 * `depth`. */
static void apply_rule(const wr_compiler *compiler, const wr_rule *rule, wr_style *style,
                       uint32_t *precedences) {
    for (size_t i = 0; i < rule->declarations.count; i++) {
        uint32_t precedence = rule->declarations.items[i] + 1;
        const wr_declaration *declaration = &compiler->declarations.items[precedence - 1];
        const wr_value *value = declaration->value;
        const wr_property targets[] = {declaration->property, WR_P_WIDTH, WR_P_DEPTH};
        for (size_t target = 0; target < (targets[0] == WR_P_SIZE ? 3 : 1); target++) {
            if (precedence > precedences[targets[target]]) {
                precedences[targets[target]] = precedence;
                style->values[targets[target]] =
                    target > 0 && value->kind == WR_VALUE_LIST ? &value->items[target - 1] : value;
            }
        }
    }
}

/* Stores in `resolved` the declarations that apply_rule has recorded in `precedences`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool store_cascaded_declarations(wr_compiler *compiler,
                                                      const uint32_t *precedences,
                                                      wr_resolved_style *resolved) {
    wr_cascaded_declaration cascaded[WR_PROPERTY_COUNT];
    size_t count = 0;
    for (wr_property property = 0; property < WR_PROPERTY_COUNT; property++) {
        if (precedences[property] > 0) {
            cascaded[count++] = (wr_cascaded_declaration){property, precedences[property] - 1};
        }
    }
    resolved->cascaded = wr_copy_items(&compiler->temporary, cascaded, count, sizeof *cascaded);
    resolved->cascaded_count = count;
    return resolved->cascaded != NULL;
}

const wr_declaration *wr_get_declaration(const wr_compiler *compiler,
                                         const wr_resolved_style *style, wr_property property) {
    for (size_t i = 0; i < style->cascaded_count && style->cascaded[i].property <= property; i++) {
        if (style->cascaded[i].property == property) {
            return &compiler->declarations.items[style->cascaded[i].index];
        }
    }
    return NULL;
}

/* Returns the display called `name` as a value, or the default if there is none. The element
 * `world` is exempt: it frames the image and is unrelated to that display. Returns NULL if
 * allocation fails. */
[[nodiscard]] static const wr_value *make_named_display(wr_compiler *compiler, const char *name) {
    bool is_image_frame = strcmp(name, "world") == 0;
    const warren_display *display = NULL;
    for (size_t i = 0; !is_image_frame && (display = warren_display_at(i)); i++) {
        if (strcmp(display->name, name) == 0) {
            wr_value value = {WR_VALUE_DISPLAY, .display = display};
            return wr_copy_items(compiler->arena, &value, 1, sizeof value);
        }
    }
    return compiler->defaults[WR_P_DISPLAY];
}

/* Gives `style`, which has no `display`, the one that the name of `reference` implies. Returns
 * false if allocation fails. */
[[nodiscard]] static bool set_display_from_name(wr_cascade_resolver *resolver, wr_style *style,
                                                const wr_reference *reference) {
    const wr_value **display =
        &resolver->described_parts.items[reference->identity].displays[reference->is_graph_room];
    if (!*display) {
        *display = make_named_display(resolver->compiler,
                                      reference->is_graph_room ? "room" : style->kind.name);
    }
    if (*display && (*display)->kind != WR_VALUE_NONE) {
        style->values[WR_P_DISPLAY] = *display;
    }
    return *display != NULL;
}

/* Stores the name and classes of `reference` in `*kind`. Returns false if allocation fails. */
[[nodiscard]] static bool make_element_kind(wr_compiler *compiler, const wr_reference *reference,
                                            wr_element_kind *kind) {
    wr_interned_string name = compiler->names.list.items[reference->name];
    wr_interned_string spelling = compiler->names.list.items[reference->identity];
    size_t start = WR_MIN(name.length + 1, spelling.length);
    char *classes = wr_copy_text(compiler->arena, spelling.text + start, spelling.length - start);
    for (char *dot = classes; dot && (dot = strchr(dot, '.'));) {
        *dot = ' ';
    }
    *kind = (wr_element_kind){name.text, classes, reference->line};
    return classes != NULL;
}

bool wr_add_style(wr_cascade_resolver *resolver, const wr_value *reference_value) {
    wr_compiler *compiler = resolver->compiler;
    if (compiler->styles.count == WR_MAX_ELEMENT_KIND_COUNT) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, reference_value->span,
                          "the recipe makes more than %d kinds of element",
                          WR_MAX_ELEMENT_KIND_COUNT);
    }
    wr_style *style = WR_NEW(compiler->arena, wr_style, 1);
    wr_resolved_style resolved = {.style = style,
                                  .reference = reference_value->reference,
                                  .state = wr_copy_items(&compiler->temporary, resolver->child,
                                                         resolver->state_word_count,
                                                         sizeof *resolver->child)};
    if (!style || !resolved.state ||
        !make_element_kind(compiler, reference_value->reference, &style->kind) ||
        !wr_consume_steps(resolver->compiler, compiler->parts.count + compiler->declarations.count,
                          reference_value->span)) {
        return false;
    }
    style->kind_index = (uint16_t)compiler->styles.count;
    style->span = reference_value->span;
    style->role_link = NULL;
    memcpy(style->values, compiler->defaults, sizeof style->values);

    uint32_t precedences[WR_PROPERTY_COUNT] = {};
    const wr_rule *applied = NULL;
    bool is_named = false;
    for (size_t i = 0; wr_find_matched_selector(compiler, &resolved, &i); i++) {
        const wr_selector_part *part = &compiler->parts.items[i];
        const wr_rule *rule = &compiler->rules.items[part->rule];
        if (rule != applied) {
            apply_rule(compiler, applied = rule, style, precedences);
            /* A rule that names the element says more about it than `*` or `:root` does. */
            bool has_name_or_class = part->name != WR_NO_STRING_ID || part->classes;
            is_named |= has_name_or_class;
            if (has_name_or_class || (!is_named && !part->is_root)) {
                style->kind.line = rule->line;
                style->span = part->span;
            }
        }
    }
    return store_cascaded_declarations(compiler, precedences, &resolved) &&
           wr_cascade_custom_data(compiler, &resolved) &&
           wr_precompute_symbol(style, compiler->arena) &&
           (style->values[WR_P_DISPLAY]->kind != WR_VALUE_NONE ||
            set_display_from_name(resolver, style, resolved.reference)) &&
           WR_PUSH(&compiler->temporary, &compiler->styles, resolved) &&
           WR_PUSH(compiler->arena, &compiler->recipe->kinds, style->kind);
}
