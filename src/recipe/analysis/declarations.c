/* The verdict on each declaration of the recipe's text. */
#include "recipe/analysis/analysis.h"

/* Returns advice for `property` on an element with `roles` that it does not apply to, or "". */
static const char *get_advice(wr_property property, wr_roles roles) {
    if (property == WR_P_HEIGHT && roles & WR_ROLE(SIZED)) {
        return "; 'height' is upwards, and the size along y is 'depth'";
    }
    if (property == WR_P_BACKGROUND_COLOR || property == WR_P_BACKGROUND) {
        return "; an element's own colour is 'color', and the page's is 'paper-color'";
    }
    return "";
}

/* Reports an error and returns false if the property of `declaration` applies to none of the
 * elements that its rule matches. An element with `display: none` accepts every property, so that
 * one declaration can turn it off. */
[[nodiscard]] static bool validate_target(const wr_analysis *analysis,
                                          const wr_declaration *declaration) {
    const wr_rule_usage *rule = &analysis->rules[declaration->rule];
    const warren_property *property = &wr_properties[declaration->property];
    /* The importer may use one of a library's many names for another kind of element. */
    bool is_in_library = wr_is_in_library(analysis->compiler, declaration->name->span);
    return !rule->any || rule->is_dormant || is_in_library ||
           rule->roles & (wr_property_roles[declaration->property] | WR_ROLE(HIDDEN)) ||
           wr_fail_at(analysis->compiler->error, WARREN_ERROR_INPUT, declaration->name->span,
                      "'%s' does not apply to '%.60s'; it applies to %s%s", property->name,
                      rule->any->kind.name, property->applies_to,
                      get_advice(declaration->property, rule->roles));
}

/* Reports an error and returns false if `declaration` shapes the geometry under a selector that
 * tests roles. After such a selector, one that matches a purpose or a prop is valid. */
[[nodiscard]] static bool validate_role_selectors(const wr_analysis *analysis,
                                                  const wr_declaration *declaration) {
    const wr_compiler *compiler = analysis->compiler;
    const wr_rule *rule = &compiler->rules.items[declaration->rule];
    bool is_matched = analysis->rules[declaration->rule].any != NULL;
    for (size_t i = 0; !wr_can_depend_on_roles(declaration->property) && i < rule->part_count;
         i++) {
        const wr_selector_part *part = &compiler->parts.items[rule->first_part + i];
        if (part->role_conditions &&
            (part->is_last || (!is_matched && !analysis->rules[declaration->rule].is_dormant))) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, declaration->name->span,
                              "'%s' cannot be set under '%.*s', because roles are known only when "
                              "the geometry is finished; such a rule can set a room's name, note, "
                              "purpose, props, terrain, door-type and custom data",
                              wr_properties[declaration->property].name, WR_QUOTE(part->span));
        }
    }
    return true;
}

/* Adds a warning if a precondition of `declaration` fails on all its elements whatever the settings
 * are. Returns false if allocation fails. */
[[nodiscard]] static bool check_precondition(const wr_analysis *analysis,
                                             const wr_declaration *declaration,
                                             const wr_declaration_usage *usage) {
    wr_compiler *compiler = analysis->compiler;
    if (usage->has_effect || usage->obstacle.kind != WR_OBSTACLE_PRECONDITION ||
        usage->obstacle.variable != WR_NO_STRING_ID || declaration->use_count > 0 ||
        analysis->rules[declaration->rule].is_dormant || wr_is_disabling(declaration)) {
        return true;
    }
    return wr_add_warning(compiler, declaration->name->span, "'%s' has no effect here, because %s",
                          wr_properties[declaration->property].name, usage->obstacle.reason);
}

bool wr_check_declarations(const wr_analysis *analysis) {
    const wr_compiler *compiler = analysis->compiler;
    bool ok = true;
    for (size_t i = 0; ok && i < compiler->declarations.count; i++) {
        const wr_declaration *declaration = &compiler->declarations.items[i];
        ok = validate_role_selectors(analysis, declaration) &&
             validate_target(analysis, declaration) &&
             check_precondition(analysis, declaration, &analysis->declarations[i]);
    }
    return ok;
}
