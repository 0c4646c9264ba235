/* The parser of a recipe's structure: nested rules and their declarations. */
#include <string.h>

#include "base/limits.h"
#include "recipe/compiler.h"
#include "recipe/text/parser.h"

/* Stores in `*property` the property called `name`. Returns false, with an error, if there is
 * none. The table is searched once for each spelling. */
[[nodiscard]] static bool find_property(wr_compiler *compiler, const wr_token *name,
                                        wr_property *property) {
    uint32_t id = wr_intern_string(&compiler->property_spellings, &compiler->temporary,
                                   wr_get_span_text(name->span), name->span.length);
    if (id == WR_NO_STRING_ID) {
        return false;
    }
    if (id < compiler->spelled_properties.count) {
        *property = compiler->spelled_properties.items[id];
        return true;
    }
    for (*property = 0; *property < WR_PROPERTY_COUNT; ++*property) {
        if (wr_is_token_named(name, wr_properties[*property].name)) {
            return WR_PUSH(&compiler->temporary, &compiler->spelled_properties, *property);
        }
    }
    warren_suggestion suggestion =
        warren_suggestion_make(wr_get_span_text(name->span), name->span.length);
    for (size_t i = 0; i < WR_PROPERTY_COUNT; i++) {
        warren_suggestion_offer(&suggestion, wr_properties[i].name, strlen(wr_properties[i].name));
    }
    return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name->span, "unknown property '%.*s'%s",
                      WR_QUOTE(name->span), suggestion.hint);
}

/* Returns the first semicolon, brace or end of text from `token` on. */
static const wr_token *find_statement_end(const wr_token *token) {
    while (token->kind != WR_TOKEN_END && token->kind != ';' && token->kind != '{' &&
           token->kind != '}') {
        token++;
    }
    return token;
}

/* Returns whether the statement at `token` is a declaration, like `body: house;`, and not the
 * start of a rule, like `body:first-child {`. */
static bool is_declaration(const wr_token *token) {
    return token->kind == WR_TOKEN_VARIABLE ||
           (token->kind == WR_TOKEN_NAME && (find_statement_end(token)->kind != '{' ||
                                             (token[1].kind == ':' && token[2].after_space)));
}

/* Returns the token that a semicolon should follow if the value from `first` to `end` runs into
 * another declaration or rule, or else NULL. */
static const wr_token *find_missing_semicolon(const wr_token *first, const wr_token *end) {
    for (const wr_token *token = first; end - token > 2; token++) {
        if (token[1].after_space && token[2].kind == ':') {
            return token;
        }
    }
    const wr_token *last = first;
    while (last + 1 < end && last[1].line == last->line) {
        last++;
    }
    return end->kind == '{' ? last : NULL;
}

/* Returns whether the selector of the rule at index `rule` is exactly `:root`. */
static bool is_root_rule(const wr_compiler *compiler, uint32_t rule) {
    const wr_rule *candidate = &compiler->rules.items[rule];
    const wr_selector_part *part = &compiler->parts.items[candidate->first_part];
    return candidate->part_count == 1 && part->is_root && part->name == WR_NO_STRING_ID &&
           !part->classes && !part->conditions && !part->role_conditions;
}

/* Parses the property or variable declaration at `*tokens` into `rule`, and advances to its end.
 * Returns false on error. */
[[nodiscard]] static bool parse_declaration(wr_compiler *compiler, const wr_token **tokens,
                                            uint32_t rule) {
    const wr_token *name = *tokens;
    if (name[1].kind != ':') {
        return wr_fail_expected(compiler->error, name + 1, "':' after the property's name");
    }
    const wr_token *first = name + 2;
    const wr_token *end = find_statement_end(first);
    if (first == end) {
        return wr_fail_expected(compiler->error, end, "a value");
    }
    const wr_token *unterminated = find_missing_semicolon(first, end);
    if (unterminated) {
        return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, unterminated->span,
                          "expected ';' after '%.*s'", WR_QUOTE(unterminated->span));
    }
    if (end - first >= 2 && end[-2].kind == '!' && wr_is_token_named(end - 1, "important")) {
        return wr_fail_at(
            compiler->error, WARREN_ERROR_INPUT, wr_join_spans(end[-2].span, end[-1].span),
            "'!important' is not supported; the later declaration wins, so move this one down");
    }
    *tokens = end;
    if (name->kind == WR_TOKEN_VARIABLE) {
        return is_root_rule(compiler, rule)
                   ? wr_define_variable(compiler, name, first, end - 1)
                   : wr_add_custom_declaration(compiler, rule, name, first);
    }
    wr_declaration declaration = {.rule = rule, .name = name, .tokens = first};
    uint32_t index = (uint32_t)compiler->declarations.count;
    return find_property(compiler, name, &declaration.property) &&
           WR_PUSH(&compiler->temporary, &compiler->declarations, declaration) &&
           WR_PUSH(&compiler->temporary, &compiler->rules.items[rule].declarations, index);
}

/* Parses the rule at `*tokens`, nested `depth` deep in `outer`, and advances past its closing
 * brace. Returns false on error. */
[[nodiscard]] static bool parse_rule(wr_compiler *compiler, const wr_token **tokens,
                                     const wr_rule *outer, int depth) {
    if (depth == WR_MAX_NESTING_DEPTH) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, (*tokens)->span,
                          "rules are nested more than %d deep", WR_MAX_NESTING_DEPTH);
    }
    if ((*tokens)->kind == '@') {
        return wr_fail_at(
            compiler->error, WARREN_ERROR_INPUT, wr_join_spans((*tokens)->span, (*tokens)[1].span),
            "the only at-rules are @import and @words, and they cannot be inside a rule");
    }
    uint32_t index = (uint32_t)compiler->rules.count;
    wr_rule rule = {.first_part = (uint32_t)compiler->parts.count,
                    .line = wr_get_recipe_line(compiler, *tokens)};
    if (!WR_PUSH(&compiler->temporary, &compiler->rules, rule) ||
        !wr_parse_selectors(compiler, tokens, outer)) {
        return false;
    }
    rule.part_count = (uint32_t)compiler->parts.count - rule.first_part;
    compiler->rules.items[index] = rule;

    const wr_token *brace = (*tokens)++;
    bool ok = true;
    while (ok && (*tokens)->kind != '}') {
        if ((*tokens)->kind == WR_TOKEN_END) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, brace->span,
                              "this '{' is never closed");
        }
        if ((*tokens)->kind == ';') {
            ++*tokens;
        } else if (is_declaration(*tokens)) {
            ok = parse_declaration(compiler, tokens, index);
        } else {
            ok = parse_rule(compiler, tokens, &rule, depth + 1);
        }
    }
    ++*tokens;
    return ok;
}

bool wr_parse_rules(wr_compiler *compiler) {
    warren_recipe *recipe = compiler->recipe;
    const wr_token *token = wr_tokenize(&recipe->source, &compiler->temporary, compiler->error);
    recipe->summary = token ? wr_copy_token_comment(token, compiler->arena) : NULL;
    return recipe->summary && wr_parse_statements(compiler, token);
}

bool wr_parse_statements(wr_compiler *compiler, const wr_token *token) {
    while (token->kind != WR_TOKEN_END) {
        if (token->kind == ';') {
            token++;
        } else if (token->kind == '@' && wr_is_token_named(token + 1, "import")) {
            if (!wr_parse_import(compiler, &token)) {
                return false;
            }
        } else if (token->kind == '@' && wr_is_token_named(token + 1, "words")) {
            if (!wr_parse_words_rule(compiler, &token)) {
                return false;
            }
        } else if (token[1].kind == ':' && is_declaration(token)) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, token->span,
                              "'%.*s' is outside any rule; put it between a rule's braces",
                              WR_QUOTE(token->span));
        } else if (!parse_rule(compiler, &token, NULL, 0)) {
            return false;
        }
    }
    return true;
}
