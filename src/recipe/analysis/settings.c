/* The verdict on each variable. A variable is active if a declaration that uses it has an effect.
 * This is the only code that decides whether a setting is accepted, for every interface. */
#include <string.h>

#include "recipe/analysis/analysis.h"
#include "recipe/variants.h"

/* What the declarations that use one variable have in common. */
typedef struct variable_usage {
    bool is_active;
    bool is_enabling; /* One of them does not turn its feature off. */
    /* The one with the most informative obstacle, or NULL if there is none. */
    const wr_declaration *declaration;
    wr_obstacle obstacle;
} variable_usage;

/* Returns the usage of every variable, or NULL if allocation fails. */
[[nodiscard]] static variable_usage *collect_usages(const wr_analysis *analysis) {
    wr_compiler *compiler = analysis->compiler;
    variable_usage *usages =
        WR_NEW_ZEROED(&compiler->temporary, variable_usage, compiler->definitions.count);
    for (size_t i = 0; usages && i < compiler->declarations.count; i++) {
        const wr_declaration *declaration = &compiler->declarations.items[i];
        wr_declaration_usage found = analysis->declarations[i];
        for (size_t use = 0; use < declaration->use_count; use++) {
            variable_usage *usage =
                &usages[compiler->variable_uses.items[declaration->first_use + use]];
            usage->is_active |= found.has_effect;
            usage->is_enabling |= !wr_is_disabling(declaration);
            if (!usage->declaration || found.obstacle.kind > usage->obstacle.kind) {
                usage->declaration = declaration;
                usage->obstacle = found.obstacle;
            }
        }
    }
    for (size_t i = 0; usages && i < compiler->custom_declarations.count; i++) {
        const wr_custom_declaration *declaration = &compiler->custom_declarations.items[i];
        for (size_t use = 0; use < declaration->use_count; use++) {
            usages[compiler->variable_uses.items[declaration->first_use + use]].is_active |=
                analysis->rules[declaration->rule].any != NULL;
        }
    }
    return usages;
}

/* Returns the `inactive_reason` of the variable at `index`, which has `usage`, or NULL if
 * allocation fails. */
[[nodiscard]] static const char *format_reason(wr_compiler *compiler, size_t index,
                                               const variable_usage *usage) {
    wr_obstacle obstacle = usage->obstacle;
    /* Errors serve as buffers, since they sanitize the text that they quote. */
    warren_error cause = {};
    if (obstacle.kind != WR_NO_OBSTACLE && obstacle.variable != WR_NO_STRING_ID &&
        obstacle.variable != index) {
        const warren_variable *other = &compiler->recipe->variables.items[obstacle.variable];
        wr_report_error(&cause, WARREN_OK, (wr_span){}, " with --%.40s %.60s", other->name,
                        other->value);
    }
    warren_error text;
    if (obstacle.kind == WR_OBSTACLE_ROLE) {
        const warren_property *property = &wr_properties[usage->declaration->property];
        wr_report_error(&text, WARREN_OK, (wr_span){},
                        "has no effect%s, because '%s' applies only to %s", cause.message,
                        property->name, property->applies_to);
    } else {
        const char *reason =
            obstacle.reason ? obstacle.reason
            : usage->declaration
                ? "each declaration that uses it is overridden or matches no element"
                : "no declaration uses the variable";
        wr_report_error(&text, WARREN_OK, (wr_span){}, "has no effect%s, because %s", cause.message,
                        reason);
    }
    return wr_copy_text(compiler->arena, text.message, strlen(text.message));
}

/* Returns whether `variable` is set to the default that the recipe declares for it, which a
 * conditional import may have replaced. */
static bool has_outer_default(const wr_compiler *compiler, const warren_variable *variable) {
    const warren_recipe *outer = compiler->outer ? compiler->outer->recipe : NULL;
    for (size_t i = 0; outer && i < outer->variables.count; i++) {
        if (strcmp(outer->variables.items[i].name, variable->name) == 0) {
            return strcmp(outer->variables.items[i].initial, variable->value) == 0;
        }
    }
    return false;
}

/* Stores in `*is_default` whether the setting of the variable at `index` gives `declaration` the
 * same value as the variable's default does. Returns false if allocation fails. */
[[nodiscard]] static bool compare_with_default(wr_compiler *compiler, size_t index,
                                               const wr_declaration *declaration,
                                               bool *is_default) {
    const warren_variable *variable = &compiler->recipe->variables.items[index];
    *is_default =
        strcmp(variable->value, variable->initial) == 0 || has_outer_default(compiler, variable);
    if (*is_default || !declaration) {
        return true;
    }
    wr_variable_definition *definition = &compiler->definitions.items[index];
    const wr_variable_definition with_setting = *definition;
    size_t shuffle_bag_count = compiler->recipe->shuffle_bag_count;
    definition->setting = NULL;
    definition->tokens = definition->default_tokens;
    const wr_value *value = wr_parse_value(compiler, declaration->property, declaration->tokens);
    *definition = with_setting;
    compiler->recipe->shuffle_bag_count = shuffle_bag_count;
    *is_default = value && wr_are_values_equal(value, declaration->value);
    /* An invalid default differs from the setting, and its error is about to be replaced. */
    return value || compiler->error->status != WARREN_OK;
}

/* Reports an error and returns false if the caller has set the inactive variable at `index` to a
 * value that requests a change. */
[[nodiscard]] static bool validate_setting(wr_compiler *compiler, size_t index,
                                           const variable_usage *usage) {
    const wr_source *setting = compiler->definitions.items[index].setting;
    bool is_already_off = usage->obstacle.kind > WR_OBSTACLE_ROLE && !usage->is_enabling;
    if (!setting || is_already_off || compiler->options->without_files) {
        return true;
    }
    bool is_default = false;
    return (usage->obstacle.rejects_default ||
            compare_with_default(compiler, index, usage->declaration, &is_default)) &&
           (is_default ||
            wr_fail_at(compiler->error, WARREN_ERROR_USAGE, (wr_span){.source = setting}, "this %s",
                       compiler->recipe->variables.items[index].inactive_reason));
}

bool wr_check_settings(const wr_analysis *analysis) {
    wr_compiler *compiler = analysis->compiler;
    const variable_usage *usages = collect_usages(analysis);
    bool ok = usages != NULL;
    for (size_t i = 0; ok && i < compiler->definitions.count; i++) {
        if (!usages[i].is_active && !wr_is_variable_tested(compiler, i)) {
            const char *reason = format_reason(compiler, i, &usages[i]);
            compiler->recipe->variables.items[i].inactive_reason = reason;
            ok = reason && validate_setting(compiler, i, &usages[i]);
        }
    }
    return ok;
}
