/* The public functions of a compiled recipe, and the order of the compiler's stages. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "recipe/text/parser.h"
#include "recipe/variants.h"

/* Copies `text` and its file `name` into the recipe. Returns false if the text is too long or is
 * not UTF-8. */
[[nodiscard]] static bool store_source(wr_compiler *compiler, const char *text, size_t length,
                                       const char *name) {
    warren_recipe *recipe = compiler->recipe;
    if (length > WR_MAX_RECIPE_BYTES) {
        wr_report_error(compiler->error, WARREN_ERROR_LIMIT, (wr_span){0},
                        "a recipe can be at most %d bytes long", WR_MAX_RECIPE_BYTES);
        wr_error_set_line(compiler->error, name, 0);
        return false;
    }
    recipe->source = (wr_source){wr_copy_text(compiler->arena, name, strlen(name)),
                                 wr_copy_text(compiler->arena, text, length), length};
    if (!recipe->source.name || !recipe->source.text ||
        !wr_validate_source(&recipe->source, compiler->error)) {
        return false;
    }
    recipe->origin = (wr_origin){recipe->source.name, recipe->source.text};
    for (const char *cursor = recipe->source.name; *cursor; cursor++) {
        recipe->origin.name = *cursor == '/' || *cursor == '\\' ? cursor + 1 : recipe->origin.name;
    }
    return true;
}

/* Parses the default of every property. A default has no span, which is how wr_is_declared
 * distinguishes it from a declared value. Returns false if allocation fails. */
[[nodiscard]] static bool parse_defaults(wr_compiler *compiler) {
    for (wr_property property = 0; property < WR_PROPERTY_COUNT; property++) {
        const char *initial = wr_properties[property].initial;
        wr_source source = {wr_properties[property].name, initial, strlen(initial), true};
        const wr_source *stored = wr_copy_items(compiler->arena, &source, 1, sizeof source);
        const wr_token *tokens =
            stored ? wr_tokenize(stored, &compiler->temporary, compiler->error) : NULL;
        const wr_value *parsed = tokens ? wr_parse_value(compiler, property, tokens) : NULL;
        wr_value *value = parsed ? wr_copy_items(compiler->arena, parsed, 1, sizeof *parsed) : NULL;
        if (!value) {
            return false;
        }
        value->span = (wr_span){0};
        compiler->defaults[property] = value;
    }
    return true;
}

/* If `declaration` is exactly `property: var(--name)`, and is the first such, gives the variable
 * the type of that property. */
static void record_variable_type(wr_compiler *compiler, const wr_declaration *declaration) {
    const wr_token *tokens = declaration->tokens;
    if (wr_is_token_named(tokens, "var") && tokens[1].kind == '(' &&
        (tokens[4].kind == ';' || tokens[4].kind == '}')) {
        ptrdiff_t index = wr_find_variable(compiler, &tokens[2]) - compiler->definitions.items;
        warren_variable *variable = &compiler->recipe->variables.items[index];
        if (!variable->property) {
            variable->property = &wr_properties[declaration->property];
        }
    }
}

/* Parses the value of every declaration. Returns false on the first error. */
[[nodiscard]] static bool parse_values(wr_compiler *compiler) {
    for (size_t i = 0; i < compiler->declarations.count; i++) {
        wr_declaration *declaration = &compiler->declarations.items[i];
        size_t previous_value_count = compiler->value_count;
        declaration->first_use = (uint32_t)compiler->variable_uses.count;
        declaration->value = wr_parse_value(compiler, declaration->property, declaration->tokens);
        if (!declaration->value) {
            return false;
        }
        declaration->value_count = (uint32_t)(compiler->value_count - previous_value_count);
        declaration->use_count = (uint32_t)compiler->variable_uses.count - declaration->first_use;
        record_variable_type(compiler, declaration);
    }
    wr_clear_default_sizes(compiler);
    return true;
}

/* Runs the stages that follow the parsing of rules and settings. Returns false on error. */
[[nodiscard]] static bool compile_rules(wr_compiler *compiler) {
    return parse_defaults(compiler) && wr_compile_word_lists(compiler) && parse_values(compiler) &&
           wr_warn_of_unused_lists(compiler) && wr_parse_custom_values(compiler) &&
           (compiler->options->only_variables ||
            (wr_resolve_cascade(compiler) && wr_analyze_recipe(compiler)));
}

/* Compiles the variant at `index` of the recipe of `outer`. Returns false on error. */
[[nodiscard]] static bool compile_variant(wr_compiler *outer, size_t index) {
    warren_recipe *owner = outer->recipe;
    warren_recipe *variant = WR_NEW(outer->arena, warren_recipe, 1);
    if (!variant) {
        return false;
    }
    *variant = (warren_recipe){.arena = wr_make_arena(&outer->options->allocator),
                               .source = owner->source,
                               .origin = {owner->origin.name, owner->origin.text},
                               .budget = owner->budget,
                               .task_runner = owner->task_runner,
                               .owner = owner};
    wr_compiler compiler = {.recipe = variant,
                            .options = outer->options,
                            .error = outer->error,
                            .arena = outer->arena,
                            .temporary = wr_make_arena(&outer->options->allocator),
                            .outer = outer,
                            .variant_index = index};
    bool ok = wr_parse_rules(&compiler) && wr_apply_settings(&compiler) && compile_rules(&compiler);
    wr_arena_free(&compiler.temporary);
    if (ok) {
        wr_add_variant(owner, index, variant);
    }
    return ok;
}

/* Compiles the variant at `only_index`, or for WR_ANY_VARIANT each that a seed can select. A
 * built-in recipe defers all but the first, unless it has read files, since only the caller's
 * loader can read them again. */
[[nodiscard]] static bool compile_variants(wr_compiler *outer, size_t only_index) {
    warren_recipe *recipe = outer->recipe;
    bool ok = wr_init_variants(outer, only_index);
    for (size_t i = 0; ok && i < recipe->variant_count; i++) {
        if (!wr_is_variant_possible(recipe, i)) {
            continue;
        }
        ok = compile_variant(outer, i);
        if (ok && recipe->is_builtin && recipe->files.count == 0) {
            return wr_defer_variants(recipe);
        }
    }
    return ok;
}

warren_recipe *wr_compile_recipe(const wr_source *source, bool is_builtin, size_t variant_index,
                                 const warren_recipe_options *options, warren_error *error) {
    const warren_recipe_options defaults = {0};
    options = options ? options : &defaults;
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);

    wr_arena arena = wr_make_arena(&options->allocator);
    warren_recipe *recipe = WR_NEW_ZEROED(&arena, warren_recipe, 1);
    if (!recipe) {
        wr_error_end(error, false);
        return NULL;
    }
    recipe->arena = arena;
    recipe->is_builtin = is_builtin;
    recipe->has_only_variables = options->only_variables;
    recipe->task_runner = options->task_runner;
    recipe->budget = options->budget > 0 ? (int64_t)WR_MIN(options->budget, (uint64_t)WR_MAX_BUDGET)
                                         : WR_DEFAULT_BUDGET;
    atomic_init(&recipe->reference_count, 1);

    wr_compiler compiler = {.recipe = recipe,
                            .options = options,
                            .error = error,
                            .arena = &recipe->arena,
                            .temporary = wr_make_arena(&options->allocator)};
    bool ok = store_source(&compiler, source->text, source->length, source->name) &&
              wr_parse_rules(&compiler) && wr_apply_settings(&compiler) &&
              (compiler.tested_variables.count > 0 ? compile_variants(&compiler, variant_index)
                                                   : compile_rules(&compiler));
    wr_arena_free(&compiler.temporary);
    if (!wr_error_end(error, ok)) {
        warren_recipe_free(recipe);
        return NULL;
    }
    return recipe;
}

warren_recipe *warren_recipe_compile(const char *text, size_t length, const char *file_name,
                                     const warren_recipe_options *options, warren_error *error) {
    const wr_source source = {file_name ? file_name : "recipe", text, length};
    return wr_compile_recipe(&source, false, WR_ANY_VARIANT, options, error);
}

warren_recipe *warren_recipe_recompile(const warren_recipe *recipe,
                                       const warren_recipe_options *options, warren_error *error) {
    return wr_compile_recipe(&recipe->source, recipe->is_builtin, WR_ANY_VARIANT, options, error);
}

warren_recipe *wr_retain_recipe(const warren_recipe *recipe) {
    /* The count is all that ever changes. */
    warren_recipe *retained = (warren_recipe *)(recipe->owner ? recipe->owner : recipe);
    atomic_fetch_add_explicit(&retained->reference_count, 1, memory_order_relaxed);
    return retained;
}

void warren_recipe_free(warren_recipe *recipe) {
    if (recipe &&
        atomic_fetch_sub_explicit(&recipe->reference_count, 1, memory_order_acq_rel) == 1) {
        for (size_t i = 0; i < recipe->files.count; i++) {
            warren_data_free(recipe->files.items[i]);
        }
        for (size_t i = 0; recipe->deferred && i < recipe->variant_count; i++) {
            warren_recipe_free(atomic_load(&recipe->deferred[i]));
        }
        wr_arena_free(&recipe->arena);
    }
}

const warren_variable *warren_recipe_variable_at(const warren_recipe *recipe, size_t index) {
    return index < recipe->variables.count ? &recipe->variables.items[index] : NULL;
}

const char *warren_recipe_summary(const warren_recipe *recipe) {
    return recipe->summary;
}
