/* The verdict on each selector: whether it matches, and whether CSS would rank it differently.
 *
 * These are only warnings, so the search for them stops when the compiler's steps run out. */
#include <string.h>

#include "recipe/analysis/analysis.h"

/* One class or pseudo-class outweighs any number of names. */
static constexpr uint64_t CLASS_SPECIFICITY = (uint64_t)1 << 32;

typedef struct selector_checker {
    wr_analysis *analysis;
    wr_compiler *compiler;
    /* By part index. For a last part, these describe its whole selector. */
    bool *is_matched;
    uint64_t *specificities;
    uint64_t *rule_specificities; /* By rule index, for the current style. */
    bool *is_name_reached;        /* By reference identity: whether a visited style has it. */
    /* A variable supplies an element, which can then have any name, or only that of a display. */
    bool has_variable_name, has_variable_display_name;
} selector_checker;

/* Charges `steps` and returns whether any remain. */
static bool try_consume_steps(selector_checker *checker, size_t steps) {
    checker->compiler->remaining_steps -= (int64_t)steps;
    return checker->compiler->remaining_steps >= 0;
}

/* Stores the CSS specificity of each selector, up to and including each part. */
static void compute_specificities(selector_checker *checker) {
    uint64_t sum = 0;
    for (size_t i = 0; i < checker->compiler->parts.count; i++) {
        const wr_selector_part *part = &checker->compiler->parts.items[i];
        sum = part->combinator == WR_FIRST_PART ? 0 : sum;
        sum += (part->name != WR_NO_STRING_ID) + part->is_root * CLASS_SPECIFICITY;
        for (const wr_class *item = part->classes; item; item = item->next) {
            sum += CLASS_SPECIFICITY;
        }
        for (const wr_condition *item = part->conditions; item; item = item->next) {
            sum += CLASS_SPECIFICITY;
        }
        for (const wr_condition *item = part->role_conditions; item; item = item->next) {
            sum += CLASS_SPECIFICITY;
        }
        checker->specificities[i] = sum;
    }
}

/* Warns about each declaration of `style` that overrides one of the rule at `rule_index` although
 * it is less specific. Returns false if allocation fails. */
[[nodiscard]] static bool check_overrides(selector_checker *checker, const wr_resolved_style *style,
                                          uint32_t rule_index) {
    wr_compiler *compiler = checker->compiler;
    const wr_rule *rule = &compiler->rules.items[rule_index];
    bool ok = true;
    for (size_t i = 0; ok && i < rule->declarations.count; i++) {
        const wr_declaration *loser = &compiler->declarations.items[rule->declarations.items[i]];
        const wr_declaration *winner = wr_get_declaration(compiler, style, loser->property);
        if (checker->rule_specificities[winner->rule] < checker->rule_specificities[rule_index] &&
            !wr_is_in_library(compiler, loser->name->span) &&
            try_consume_steps(checker, loser->value_count) &&
            !wr_are_values_equal(winner->value, loser->value)) {
            ok = wr_add_warning(compiler, winner->name->span,
                                "this '%s' overrides the more specific one on line %u, which would "
                                "win in CSS; in a recipe the later declaration always wins, so put "
                                "the more specific rule last",
                                wr_properties[winner->property].name, (unsigned)loser->name->line);
        }
    }
    return ok;
}

/* Records the selectors and rules that match the visited style at `index`, and checks its
 * overridden declarations. Returns false if allocation fails. */
[[nodiscard]] static bool record_matches(selector_checker *checker, size_t index) {
    wr_compiler *compiler = checker->compiler;
    const wr_resolved_style *style = &compiler->styles.items[index];
    checker->is_name_reached[style->reference->identity] = true;
    uint32_t previous_rule = UINT32_MAX;
    for (size_t i = 0; wr_find_matched_selector(compiler, style, &i); i++) {
        uint32_t rule = compiler->parts.items[i].rule;
        wr_rule_usage *usage = &checker->analysis->rules[rule];
        usage->roles |= checker->analysis->style_roles[index];
        usage->any = usage->any ? usage->any : style->style;
        usage->matches_descendant |= !(checker->analysis->style_roles[index] & WR_ROLE(ROOT));
        checker->is_matched[i] = true;
        uint64_t *specificity = &checker->rule_specificities[rule];
        *specificity = WR_MAX(rule == previous_rule ? *specificity : 0, checker->specificities[i]);
        previous_rule = rule;
    }
    bool ok = true;
    previous_rule = UINT32_MAX;
    for (size_t i = 0; ok && wr_find_matched_selector(compiler, style, &i); i++) {
        uint32_t rule = compiler->parts.items[i].rule;
        ok = rule == previous_rule || check_overrides(checker, style, rule);
        previous_rule = rule;
    }
    return ok;
}

/* How far the recipe gets towards making an element that a part describes. */
typedef enum part_status { PART_UNKNOWN, PART_DORMANT, PART_REACHED } part_status;

/* Returns whether a variable can supply an element that `part` describes. */
static bool can_variable_supply(const selector_checker *checker, const wr_selector_part *part) {
    const warren_display *display = NULL;
    bool is_candidate = checker->has_variable_display_name && !part->classes;
    for (size_t i = 0; is_candidate && (display = warren_display_at(i)); i++) {
        if (strcmp(display->name, checker->compiler->names.list.items[part->name].text) == 0) {
            return true;
        }
    }
    return checker->has_variable_name;
}

/* Returns whether some element with the name and classes of `part` is visited, is only named in a
 * value, or is neither. */
static part_status get_part_status(selector_checker *checker, const wr_selector_part *part) {
    const wr_compiler *compiler = checker->compiler;
    if (!try_consume_steps(checker, compiler->references.count)) {
        return PART_DORMANT;
    }
    part_status status = PART_UNKNOWN;
    for (size_t i = 0; status != PART_REACHED && i < compiler->references.count; i++) {
        const wr_reference *reference = compiler->references.items[i];
        if (wr_does_part_describe(part, reference)) {
            status = checker->is_name_reached[reference->identity] ? PART_REACHED : PART_DORMANT;
        }
    }
    return status == PART_UNKNOWN && can_variable_supply(checker, part) ? PART_DORMANT : status;
}

/* Warns that no value names an element that `part` describes. Returns false if allocation fails. */
[[nodiscard]] static bool warn_unknown_part(wr_compiler *compiler, const wr_selector_part *part) {
    /* The suggestion is for the part's name, or if it has none, for a class. */
    bool has_name = part->name != WR_NO_STRING_ID;
    uint32_t id = has_name ? part->name : part->classes->name;
    wr_interned_string typed = compiler->names.list.items[id];
    warren_suggestion suggestion = warren_suggestion_make(typed.text, typed.length);
    for (size_t i = 0; i < compiler->references.count; i++) {
        const wr_reference *reference = compiler->references.items[i];
        const wr_class name = {reference->name};
        for (const wr_class *item = has_name ? &name : reference->classes; item;
             item = item->next) {
            wr_interned_string candidate = compiler->names.list.items[item->name];
            warren_suggestion_offer(&suggestion, candidate.text, candidate.length);
        }
    }
    return wr_add_warning(compiler, part->span,
                          "this selector never matches, because no property names an element "
                          "'%.*s'%s",
                          WR_QUOTE(part->span), suggestion.distance > 0 ? suggestion.hint : "");
}

/* Returns whether another expansion of the nested selector that ends at part `last` matches. */
static bool has_matched_expansion(selector_checker *checker, size_t last) {
    const wr_selector_part *parts = checker->compiler->parts.items;
    const wr_rule *rule = &checker->compiler->rules.items[parts[last].rule];
    bool is_found = !try_consume_steps(checker, rule->part_count);
    for (size_t i = rule->first_part; !is_found && i < rule->first_part + rule->part_count; i++) {
        is_found = checker->is_matched[i] && parts[i].span.offset == parts[last].span.offset;
    }
    return is_found;
}

/* Explains the unmatched selector whose parts run from `first` to `last`: warns about it, or marks
 * its rule as dormant if it waits for an element that other settings or rules would make. Returns
 * false if allocation fails. */
[[nodiscard]] static bool check_unmatched(selector_checker *checker, size_t first, size_t last) {
    wr_compiler *compiler = checker->compiler;
    const wr_selector_part *parts = compiler->parts.items;
    bool is_dormant = checker->has_variable_name;
    for (size_t i = first; i <= last; i++) {
        part_status status = get_part_status(checker, &parts[i]);
        if (status == PART_UNKNOWN) {
            return wr_is_warning_list_full(compiler) ||
                   wr_find_import(compiler, parts[i].span.source) ||
                   warn_unknown_part(compiler, &parts[i]);
        }
        is_dormant |= status == PART_DORMANT;
    }
    checker->analysis->rules[parts[last].rule].is_dormant |= is_dormant;
    return is_dormant || has_matched_expansion(checker, last) ||
           wr_add_warning(compiler, parts[last].span,
                          "this selector never matches, because no element has the ancestors and "
                          "position that it requires");
}

bool wr_check_selectors(wr_analysis *analysis) {
    wr_compiler *compiler = analysis->compiler;
    wr_arena *arena = &compiler->temporary;
    selector_checker checker = {
        .analysis = analysis,
        .compiler = compiler,
        .is_matched = WR_NEW_ZEROED(arena, bool, compiler->parts.count),
        .specificities = WR_NEW(arena, uint64_t, compiler->parts.count),
        .rule_specificities = WR_NEW(arena, uint64_t, compiler->rules.count),
        .is_name_reached = WR_NEW_ZEROED(arena, bool, compiler->names.list.count)};
    if (!checker.is_matched || !checker.specificities || !checker.rule_specificities ||
        !checker.is_name_reached) {
        return false;
    }
    for (size_t i = 0; i < compiler->definitions.count; i++) {
        const wr_variable_definition *definition = &compiler->definitions.items[i];
        checker.has_variable_name |= definition->is_element && !definition->is_display;
        checker.has_variable_display_name |= definition->is_element && definition->is_display;
    }
    compute_specificities(&checker);
    bool ok = true;
    for (size_t i = 0; ok && i < compiler->styles.count; i++) {
        ok = analysis->style_roles[i] == 0 || record_matches(&checker, i);
    }
    for (size_t i = 0, first = 0; ok && i < compiler->parts.count; i++) {
        const wr_selector_part *part = &compiler->parts.items[i];
        first = part->combinator == WR_FIRST_PART ? i : first;
        const wr_rule *rule = &compiler->rules.items[part->rule];
        if (part->is_last && !checker.is_matched[i] && !wr_is_in_library(compiler, part->span) &&
            rule->declarations.count + rule->custom_declarations.count > 0) {
            ok = check_unmatched(&checker, first, i);
        }
    }
    return ok;
}
