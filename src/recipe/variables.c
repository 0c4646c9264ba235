/* The variables of :root, and the values that the caller gives them. */
#include <string.h>

#include "base/limits.h"
#include "recipe/compiler.h"

bool wr_define_variable(wr_compiler *compiler, const wr_token *name, const wr_token *first,
                        const wr_token *last) {
    warren_recipe *recipe = compiler->recipe;
    uint32_t index = wr_intern_string(&compiler->variable_names, compiler->arena,
                                      wr_get_span_text(name->span) + WR_DASH_COUNT,
                                      name->span.length - WR_DASH_COUNT);
    wr_span value_span = wr_join_spans(first->span, last->span);
    const char *initial =
        wr_copy_text(compiler->arena, wr_get_span_text(value_span), value_span.length);
    const char *help = wr_copy_token_comment(name, compiler->arena);
    if (index == WR_NO_STRING_ID || !initial || !help) {
        return false;
    }
    if (index == recipe->variables.count &&
        !(WR_PUSH(compiler->arena, &recipe->variables, (warren_variable){.help = ""}) &&
          WR_PUSH(&compiler->temporary, &compiler->definitions, (wr_variable_definition){0}))) {
        return false;
    }
    warren_variable *variable = &recipe->variables.items[index];
    variable->name = compiler->variable_names.list.items[index].text;
    variable->initial = variable->value = initial;
    variable->help = help[0] ? help : variable->help;
    compiler->definitions.items[index] =
        (wr_variable_definition){.default_tokens = first, .tokens = first};
    return true;
}

/* Returns the definition of the variable `name`, or NULL after reporting `status` at `span`. */
[[nodiscard]] static wr_variable_definition *find_definition(wr_compiler *compiler,
                                                             const char *name, size_t length,
                                                             warren_status status, wr_span span) {
    uint32_t index = wr_find_interned_string(&compiler->variable_names, name, length);
    if (index != WR_NO_STRING_ID) {
        return &compiler->definitions.items[index];
    }
    warren_suggestion suggestion = warren_suggestion_make(name, length);
    for (size_t i = 0; i < compiler->variable_names.list.count; i++) {
        wr_interned_string candidate = compiler->variable_names.list.items[i];
        warren_suggestion_offer(&suggestion, candidate.text, candidate.length);
    }
    wr_report_error(compiler->error, status, span, "the recipe has no variable '%.*s'%s",
                    (int)WR_MIN(length, WR_MAX_QUOTE_LENGTH), name, suggestion.hint);
    return NULL;
}

wr_variable_definition *wr_find_variable(wr_compiler *compiler, const wr_token *name) {
    return find_definition(compiler, wr_get_span_text(name->span) + WR_DASH_COUNT,
                           name->span.length - WR_DASH_COUNT, WARREN_ERROR_INPUT, name->span);
}

/* Overrides one variable with `setting`. Returns false if there is no such variable or the value
 * is too long. */
[[nodiscard]] static bool apply_setting(wr_compiler *compiler, warren_setting setting) {
    wr_variable_definition *definition = find_definition(
        compiler, setting.name, strlen(setting.name), WARREN_ERROR_USAGE, (wr_span){0});
    if (!definition) {
        return false;
    }
    size_t length = strlen(setting.value);
    if (length > WR_MAX_RECIPE_BYTES) {
        return wr_fail(compiler->error, WARREN_ERROR_LIMIT, "--%s is longer than %d bytes",
                       setting.name, WR_MAX_RECIPE_BYTES);
    }
    warren_variable *variable =
        &compiler->recipe->variables.items[definition - compiler->definitions.items];
    variable->value = wr_copy_text(compiler->arena, setting.value, length);
    wr_source source = {variable->name, variable->value, length, .is_setting = true};
    definition->setting = wr_copy_items(compiler->arena, &source, 1, sizeof source);
    definition->tokens = NULL; /* It is tokenized on use, since a path or a title need not be. */
    return variable->value && definition->setting;
}

bool wr_apply_settings(wr_compiler *compiler) {
    for (size_t i = 0; i < compiler->options->setting_count; i++) {
        if (!apply_setting(compiler, compiler->options->settings[i])) {
            return false;
        }
    }
    /* The origin lists each once and in the recipe's order, so that equal runs save equal bytes. */
    warren_recipe *recipe = compiler->recipe;
    warren_setting *settings = WR_NEW(compiler->arena, warren_setting, recipe->variables.count);
    recipe->origin.settings = settings;
    for (size_t i = 0; settings && i < recipe->variables.count; i++) {
        const warren_variable *variable = &recipe->variables.items[i];
        if (compiler->definitions.items[i].setting) {
            settings[recipe->origin.setting_count++] =
                (warren_setting){variable->name, variable->value};
        }
    }
    return settings != NULL;
}
