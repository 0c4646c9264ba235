#include "recipe/variants.h"

#include <string.h>

#include "base/text.h"

/* The limit on the product of the tested variables' keyword counts. */
static constexpr size_t MAX_VARIANT_COUNT = 256;

/* A variable that conditional imports test. */
struct wr_tested_variable {
    const wr_token *name;
    wr_interner keywords; /* In order of first use. */
};

/* Returns the index in `outer->tested_variables` of the variable `name`, which has `length` bytes
 * and no dashes, or their count if it is not tested. */
static size_t find_tested_variable(const wr_compiler *outer, const char *name, size_t length) {
    size_t index = 0;
    for (; index < outer->tested_variables.count; index++) {
        wr_span span = outer->tested_variables.items[index].name->span;
        if (span.length == WR_DASH_COUNT + length &&
            memcmp(wr_get_span_text(span) + WR_DASH_COUNT, name, length) == 0) {
            break;
        }
    }
    return index;
}

bool wr_is_variable_tested(const wr_compiler *compiler, size_t index) {
    const wr_compiler *outer = compiler->outer;
    const char *name = compiler->recipe->variables.items[index].name;
    return outer && find_tested_variable(outer, name, strlen(name)) < outer->tested_variables.count;
}

/* Adds the token `keyword` to those of `variable`. Returns false if allocation fails. */
[[nodiscard]] static bool add_keyword(wr_compiler *compiler, wr_tested_variable *variable,
                                      const wr_token *keyword) {
    return wr_intern_string(&variable->keywords, &compiler->temporary,
                            wr_get_span_text(keyword->span),
                            keyword->span.length) != WR_NO_STRING_ID;
}

/* Returns the keyword that `selector` has in the variant at `index`. */
static size_t get_variant_keyword(const wr_variant_selector *selector, size_t index) {
    return index / selector->stride % selector->keyword_count;
}

bool wr_parse_import_condition(wr_compiler *compiler, const wr_token **tokens, bool *is_true) {
    static const struct {
        int kind;
        const char *description;
    } syntax[] = {{WR_TOKEN_VARIABLE, "a variable, as in (--theme: tomb)"},
                  {':', "':'"},
                  {WR_TOKEN_NAME, "a keyword"},
                  {')', "')'"}};
    const wr_token *name = ++*tokens;
    for (size_t i = 0; i < WR_COUNT_OF(syntax); i++, ++*tokens) {
        if ((*tokens)->kind != syntax[i].kind) {
            return wr_fail_expected(compiler->error, *tokens, syntax[i].description);
        }
    }
    const wr_token *keyword = name + 2;
    const wr_compiler *outer = compiler->outer ? compiler->outer : compiler;
    size_t index = find_tested_variable(outer, wr_get_span_text(name->span) + WR_DASH_COUNT,
                                        name->span.length - WR_DASH_COUNT);
    bool is_new = index == outer->tested_variables.count;
    *is_true = false;
    if (!compiler->outer) {
        return (!is_new || WR_PUSH(&compiler->temporary, &compiler->tested_variables,
                                   (wr_tested_variable){.name = name})) &&
               add_keyword(compiler, &compiler->tested_variables.items[index], keyword);
    }
    uint32_t id =
        is_new ? WR_NO_STRING_ID
               : wr_find_interned_string(&outer->tested_variables.items[index].keywords,
                                         wr_get_span_text(keyword->span), keyword->span.length);
    if (id == WR_NO_STRING_ID) {
        return wr_fail_at(compiler->error, WARREN_ERROR_INPUT,
                          wr_join_spans(name->span, keyword->span),
                          "a file that is imported on a condition cannot add a condition of its "
                          "own; move this import to the recipe");
    }
    *is_true =
        id == get_variant_keyword(&outer->recipe->selectors.items[index], compiler->variant_index);
    return true;
}

/* Returns a keyword property that accepts the keywords of `tested`, which is the recipe's
 * `variable`. Returns NULL if allocation fails. */
[[nodiscard]] static const warren_property *make_property(wr_compiler *compiler,
                                                          const wr_tested_variable *tested,
                                                          const warren_variable *variable) {
    size_t count = tested->keywords.list.count;
    const char **keywords = WR_NEW(&compiler->temporary, const char *, count);
    if (!keywords) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        keywords[i] = tested->keywords.list.items[i].text;
    }
    const warren_property property = {.name = variable->name,
                                      .group = "Imports",
                                      .type = WARREN_TYPE_WORD,
                                      .arity = WARREN_ARITY_ONE,
                                      .words = wr_join_texts(compiler->arena, keywords, count,
                                                             wr_get_joined_size(keywords, count)),
                                      .initial = variable->initial,
                                      .help = variable->help,
                                      .applies_to = "conditional imports"};
    return property.words ? wr_copy_items(compiler->arena, &property, 1, sizeof property) : NULL;
}

/* Appends the selector for `tested` to the recipe. The variable also accepts its default, if that
 * is one keyword. Returns false on error. */
[[nodiscard]] static bool add_selector(wr_compiler *compiler, wr_tested_variable *tested) {
    warren_recipe *recipe = compiler->recipe;
    const wr_variable_definition *definition = wr_find_variable(compiler, tested->name);
    if (!definition) {
        return false;
    }
    warren_variable *variable = &recipe->variables.items[definition - compiler->definitions.items];
    const wr_token *tokens = definition->default_tokens;
    if (tokens->kind == WR_TOKEN_NAME && tokens[1].kind != '(' &&
        !add_keyword(compiler, tested, tokens)) {
        return false;
    }
    if (definition->setting) {
        tokens = wr_tokenize(definition->setting, &compiler->temporary, compiler->error);
    }
    variable->property = tokens ? make_property(compiler, tested, variable) : NULL;
    const wr_variant_selector selector = {
        variable->property ? wr_parse_property_value(compiler, variable->property, tokens) : NULL,
        tested->keywords.list.count, recipe->variant_count};
    if (!selector.value) {
        return false;
    }
    if (selector.value->kind == WR_VALUE_NONE) {
        return wr_fail_expected(compiler->error, tokens, "a keyword that an import tests");
    }
    recipe->variant_count *= selector.keyword_count;
    return recipe->variant_count <= MAX_VARIANT_COUNT
               ? WR_PUSH(compiler->arena, &recipe->selectors, selector)
               : wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, tested->name->span,
                            "the keywords of the conditional imports have more than %zu "
                            "combinations",
                            MAX_VARIANT_COUNT);
}

/* Gives `selector` the value `keyword` for every seed. Returns false if allocation fails. */
[[nodiscard]] static bool fix_keyword(wr_compiler *compiler, wr_variant_selector *selector,
                                      size_t keyword) {
    const wr_value value = {.kind = WR_VALUE_KEYWORD, .keyword = (int)keyword};
    selector->value = wr_copy_items(compiler->arena, &value, 1, sizeof value);
    return selector->value != NULL;
}

bool wr_init_variants(wr_compiler *compiler, size_t only_index) {
    warren_recipe *recipe = compiler->recipe;
    recipe->variant_count = 1;
    for (size_t i = 0; i < compiler->tested_variables.count; i++) {
        if (!add_selector(compiler, &compiler->tested_variables.items[i])) {
            return false;
        }
        /* Any variant suffices to inspect the variables of a built-in recipe. */
        wr_variant_selector *selector = &recipe->selectors.items[i];
        bool takes_first = recipe->is_builtin && compiler->options->without_files &&
                           !selector->value->span.source->is_setting;
        if ((takes_first || only_index != WR_ANY_VARIANT) &&
            !fix_keyword(compiler, selector,
                         takes_first ? 0 : get_variant_keyword(selector, only_index))) {
            return false;
        }
    }
    recipe->variants = WR_NEW_ZEROED(compiler->arena, const warren_recipe *, recipe->variant_count);
    return recipe->variants != NULL;
}

/* Returns whether `keyword` is one of the alternatives of `value`. */
static bool can_have_keyword(const wr_value *value, size_t keyword) {
    bool is_found = value->kind == WR_VALUE_KEYWORD && (size_t)value->keyword == keyword;
    for (size_t i = 0; !is_found && i < value->count; i++) {
        is_found = can_have_keyword(&value->items[i], keyword);
    }
    return is_found;
}

bool wr_is_variant_possible(const warren_recipe *recipe, size_t index) {
    bool is_possible = true;
    for (size_t i = 0; is_possible && i < recipe->selectors.count; i++) {
        const wr_variant_selector *selector = &recipe->selectors.items[i];
        is_possible = can_have_keyword(selector->value, get_variant_keyword(selector, index));
    }
    return is_possible;
}

bool wr_defer_variants(warren_recipe *recipe) {
    recipe->deferred = WR_NEW(&recipe->arena, _Atomic(warren_recipe *), recipe->variant_count);
    for (size_t i = 0; recipe->deferred && i < recipe->variant_count; i++) {
        atomic_init(&recipe->deferred[i], NULL);
    }
    return recipe->deferred != NULL;
}

/* Returns the deferred variant at `index` of `recipe`, or NULL on error. Threads that need it at
 * the same time each compile it, and all but one discard the result. */
[[nodiscard]] static const warren_recipe *get_deferred_variant(const warren_recipe *recipe,
                                                               size_t index, warren_error *error) {
    warren_recipe *stored = atomic_load(&recipe->deferred[index]);
    if (stored) {
        return stored->variants[index];
    }
    const warren_recipe_options options = {.settings = recipe->origin.settings,
                                           .setting_count = recipe->origin.setting_count,
                                           .allocator = recipe->arena.allocator,
                                           .budget = (uint64_t)recipe->budget,
                                           .task_runner = recipe->task_runner};
    warren_recipe *compiled = wr_compile_recipe(&recipe->source, true, index, &options, error);
    if (compiled && !atomic_compare_exchange_strong(&recipe->deferred[index], &stored, compiled)) {
        warren_recipe_free(compiled);
        compiled = stored;
    }
    return compiled ? compiled->variants[index] : NULL;
}

const warren_recipe *wr_select_variant(const warren_recipe *recipe, wr_seed seed,
                                       warren_error *error) {
    if (!recipe->variants) {
        return recipe;
    }
    size_t index = 0;
    for (size_t i = 0; i < recipe->selectors.count; i++) {
        const wr_variant_selector *selector = &recipe->selectors.items[i];
        index += selector->stride * (size_t)wr_resolve_choice(selector->value, seed)->keyword;
    }
    return recipe->variants[index] ? recipe->variants[index]
                                   : get_deferred_variant(recipe, index, error);
}

/* Removes from `recipe` the warnings at locations where `variant` has none. */
static void intersect_warnings(warren_recipe *recipe, const warren_recipe *variant) {
    size_t kept_count = 0;
    for (size_t i = 0; i < recipe->warnings.count; i++) {
        for (size_t j = 0; j < variant->warnings.count; j++) {
            if (variant->warnings.items[j].offset == recipe->warnings.items[i].offset) {
                recipe->warnings.items[kept_count++] = variant->warnings.items[j];
            }
        }
    }
    recipe->warnings.count = kept_count;
}

void wr_add_variant(warren_recipe *recipe, size_t index, const warren_recipe *variant) {
    bool is_first = true;
    for (size_t i = 0; i < index; i++) {
        is_first = is_first && !recipe->variants[i];
    }
    recipe->variants[index] = variant;
    if (is_first) {
        recipe->warnings = variant->warnings;
    } else {
        intersect_warnings(recipe, variant);
    }
    /* The variant has every variable of `recipe`, and those that its imports add. */
    for (size_t i = 0; i < recipe->variables.count; i++) {
        warren_variable *variable = &recipe->variables.items[i];
        const warren_variable *source = variant->variables.items;
        while (strcmp(source->name, variable->name) != 0) {
            source++;
        }
        variable->property = variable->property ? variable->property : source->property;
        variable->has_varying_default |= strcmp(source->initial, variable->initial) != 0;
        if (is_first || variable->inactive_reason) {
            variable->inactive_reason = source->inactive_reason;
        }
    }
}
