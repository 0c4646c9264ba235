/* The `@words` rule.
 *
 *     rule  = "@words" name [ scope ] "{" entry { "," entry } "}"
 *     entry = string [ "{" { name ":" string { "," string } ";" } "}" ]
 */
#include <string.h>

#include "recipe/text/parser.h"

typedef WR_ARRAY(const wr_token *) token_list;

wr_text_parser *wr_get_text_parser(wr_compiler *compiler) {
    if (compiler->text_parser) {
        return compiler->text_parser;
    }
    wr_text_parser *parser = WR_NEW_ZEROED(&compiler->temporary, wr_text_parser, 1);
    wr_grammar *grammar = WR_NEW_ZEROED(compiler->arena, wr_grammar, 1);
    if (!parser || !grammar ||
        wr_intern_string(&parser->field_names, &compiler->temporary, "plural", strlen("plural")) !=
            WR_PLURAL_FIELD_ID) {
        return NULL;
    }
    parser->grammar = grammar;
    compiler->recipe->grammar = grammar;
    compiler->text_parser = parser;
    return parser;
}

bool wr_consume_text_steps(wr_compiler *compiler, size_t step_count, wr_span span) {
    constexpr size_t MAX_STEP_COUNT = 1 << 23;
    compiler->text_parser->step_count += step_count;
    return compiler->text_parser->step_count <= MAX_STEP_COUNT ||
           wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, span,
                      "the recipe's templates and fields take more than %zu steps to compile",
                      MAX_STEP_COUNT);
}

/* Returns the id of the text of `name` in `names`, or WR_NO_STRING_ID if allocation fails. */
[[nodiscard]] static uint32_t intern_token(wr_compiler *compiler, wr_interner *names,
                                           const wr_token *name) {
    return wr_intern_string(names, &compiler->temporary, wr_get_span_text(name->span),
                            name->span.length);
}

bool wr_parse_words_rule(wr_compiler *compiler, const wr_token **tokens) {
    const wr_token *name = *tokens + 2;
    if (name->kind != WR_TOKEN_NAME) {
        return wr_fail_expected(compiler->error, name, "the name of the list");
    }
    for (wr_fact_subject subject = 0; subject < WR_SUBJECT_COUNT; subject++) {
        if (wr_is_token_named(name, wr_get_subject_name(subject))) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name->span,
                              "'%.*s' is the name of a fact; give the list another name",
                              WR_QUOTE(name->span));
        }
    }
    const wr_token *brace = name + 1 + (name[1].kind == WR_TOKEN_NAME);
    if (brace->kind != '{') {
        return wr_fail_expected(compiler->error, brace, "'{' before the list's entries");
    }
    const wr_token *token = brace + 1;
    for (size_t depth = 1; depth > 0; token++) {
        if (token->kind == WR_TOKEN_END) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, brace->span,
                              "this '{' is never closed");
        }
        depth = depth + (token->kind == '{') - (token->kind == '}');
    }
    *tokens = token;
    wr_text_parser *parser = wr_get_text_parser(compiler);
    uint32_t id = parser ? intern_token(compiler, &parser->list_names, name) : WR_NO_STRING_ID;
    if (id == WR_NO_STRING_ID) {
        return false;
    }
    const wr_source *source = name->span.source;
    if (source != parser->last_import && source != &compiler->recipe->source) {
        parser->last_import = source;
        parser->salt += wr_hash_text(source->name, strlen(source->name));
    }
    if (id < parser->definitions.count) {
        parser->definitions.items[id] = name;
        return true;
    }
    return WR_PUSH(&compiler->temporary, &parser->definitions, name);
}

/* Appends an empty list called `name`. Returns false if allocation fails. */
[[nodiscard]] static bool add_list(wr_compiler *compiler, const wr_token *name) {
    wr_text_parser *parser = compiler->text_parser;
    wr_word_list list = {.salt = wr_hash_text(wr_get_span_text(name->span), name->span.length) ^
                                 parser->salt};
    return WR_PUSH(compiler->arena, &parser->grammar->lists, list) &&
           WR_PUSH(&compiler->temporary, &parser->sources, (wr_list_source){.name = name});
}

/* Makes `strings` the entries of the list at `index`. */
static void set_entries(wr_text_parser *parser, size_t index, const token_list *strings) {
    wr_word_list *list = &parser->grammar->lists.items[index];
    list->count = (uint32_t)strings->count;
    list->first_entry = parser->grammar->entry_count;
    parser->grammar->entry_count += list->count;
    parser->sources.items[index].strings = strings->items;
}

/* Appends the string at `*tokens` to `strings`, and advances past it. Returns false on error. */
[[nodiscard]] static bool read_string(wr_compiler *compiler, const wr_token **tokens,
                                      token_list *strings) {
    const wr_token *token = (*tokens)++;
    return token->kind == WR_TOKEN_TEXT
               ? WR_PUSH(&compiler->temporary, strings, token)
               : wr_fail_expected(compiler->error, token, "text in straight quotes");
}

/* Advances `*tokens` and returns true if the token there is of `kind`. */
static bool skip_token(const wr_token **tokens, int kind) {
    bool is_found = (*tokens)->kind == kind;
    *tokens += is_found;
    return is_found;
}

/* Parses the field at `*tokens` into a new list and `*field`. Returns false on error. */
[[nodiscard]] static bool read_field(wr_compiler *compiler, const wr_token **tokens,
                                     wr_entry_field *field) {
    wr_text_parser *parser = compiler->text_parser;
    const wr_token *name = *tokens;
    if (!skip_token(tokens, WR_TOKEN_NAME) || !skip_token(tokens, ':')) {
        return wr_fail_expected(compiler->error, *tokens, "a field, such as plural: \"mice\";");
    }
    field->id = intern_token(compiler, &parser->field_names, name);
    field->list = (uint32_t)parser->sources.count;
    token_list strings = {};
    bool ok = field->id != WR_NO_STRING_ID && add_list(compiler, name);
    do {
        ok = ok && read_string(compiler, tokens, &strings);
    } while (ok && skip_token(tokens, ','));
    if (!ok) {
        return false;
    }
    set_entries(parser, field->list, &strings);
    return skip_token(tokens, ';') || (*tokens)->kind == '}' ||
           wr_fail_expected(compiler->error, *tokens, "',' or ';'");
}

/* Parses into `*fields` the fields at `*tokens`, if an entry of a list with `scope` has any there.
 * Returns false on error. */
[[nodiscard]] static bool read_fields(wr_compiler *compiler, const wr_token **tokens,
                                      wr_text_scope scope, wr_entry_fields *fields) {
    *fields = (wr_entry_fields){};
    if (!skip_token(tokens, '{')) {
        return true;
    }
    if (scope == WR_SCOPE_NONE) {
        return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, (*tokens)[-1].span,
                          "fields need a list that keeps its entry; put per-map, per-level or "
                          "per-element after the list's name");
    }
    WR_ARRAY(wr_entry_field) items = {};
    while (!skip_token(tokens, '}')) {
        const wr_token *name = *tokens;
        wr_entry_field field;
        if (!read_field(compiler, tokens, &field) ||
            !wr_consume_text_steps(compiler, items.count, name->span)) {
            return false;
        }
        for (size_t i = 0; i < items.count; i++) {
            if (items.items[i].id == field.id) {
                return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name->span,
                                  "this entry already has the field '%.*s'", WR_QUOTE(name->span));
            }
        }
        if (!WR_PUSH(compiler->arena, &items, field)) {
            return false;
        }
    }
    *fields = (wr_entry_fields){items.items, (uint32_t)items.count};
    return true;
}

/* Stores in `*scope` the scope that `token` names, if it is a name. Returns false on error. */
[[nodiscard]] static bool read_scope(wr_compiler *compiler, const wr_token *token,
                                     wr_text_scope *scope) {
    static const char *const names[] = {[WR_SCOPE_MAP] = "per-map",
                                        [WR_SCOPE_LEVEL] = "per-level",
                                        [WR_SCOPE_ELEMENT] = "per-element"};
    *scope = WR_SCOPE_ELEMENT;
    while (*scope != WR_SCOPE_NONE && !wr_is_token_named(token, names[*scope])) {
        --*scope;
    }
    return *scope != WR_SCOPE_NONE || token->kind == '{' ||
           wr_fail_expected(compiler->error, token, "per-map, per-level, per-element or '{'");
}

/* Parses the rule of the named list at `index`, except the contents of its strings. Returns false
 * on error. */
[[nodiscard]] static bool read_list(wr_compiler *compiler, size_t index) {
    wr_text_parser *parser = compiler->text_parser;
    const wr_token *token = parser->definitions.items[index] + 1;
    wr_text_scope scope = WR_SCOPE_NONE;
    if (!read_scope(compiler, token, &scope)) {
        return false;
    }
    token += 1 + (scope != WR_SCOPE_NONE);
    token_list strings = {};
    WR_ARRAY(wr_entry_fields) all_fields = {};
    do {
        wr_entry_fields fields;
        if (!read_string(compiler, &token, &strings) ||
            !read_fields(compiler, &token, scope, &fields) ||
            (scope != WR_SCOPE_NONE && !WR_PUSH(compiler->arena, &all_fields, fields))) {
            return false;
        }
    } while (skip_token(&token, ',') && token->kind != '}');
    set_entries(parser, index, &strings);
    parser->grammar->lists.items[index].scope = scope;
    parser->grammar->lists.items[index].fields = all_fields.items;
    return token->kind == '}' || wr_fail_expected(compiler->error, token, "',' or '}'");
}

/* Compiles the strings of the list at `index`. Returns false on error. */
[[nodiscard]] static bool compile_entries(wr_compiler *compiler, size_t index) {
    wr_text_parser *parser = compiler->text_parser;
    wr_word_list *list = &parser->grammar->lists.items[index];
    wr_template *entries = WR_NEW(compiler->arena, wr_template, list->count);
    bool ok = entries != NULL;
    for (uint32_t i = 0; ok && i < list->count; i++) {
        ok = wr_parse_template(compiler, parser->sources.items[index].strings[i], &entries[i]);
    }
    list->entries = entries;
    return ok;
}

bool wr_compile_word_lists(wr_compiler *compiler) {
    wr_text_parser *parser = compiler->text_parser;
    if (!parser) {
        return true;
    }
    parser->grammar->named_list_count = (uint32_t)parser->definitions.count;
    bool ok = true;
    for (size_t i = 0; ok && i < parser->definitions.count; i++) {
        ok = add_list(compiler, parser->definitions.items[i]);
    }
    for (size_t i = 0; ok && i < parser->definitions.count; i++) {
        ok = read_list(compiler, i);
    }
    for (size_t i = 0; ok && i < parser->sources.count; i++) {
        ok = compile_entries(compiler, i);
    }
    return ok && wr_check_list_nesting(compiler);
}

bool wr_warn_of_unused_lists(wr_compiler *compiler) {
    const wr_text_parser *parser = compiler->text_parser;
    bool ok = true;
    for (size_t i = 0; ok && parser && i < parser->definitions.count; i++) {
        wr_span name = parser->definitions.items[i]->span;
        ok = parser->sources.items[i].is_used || name.source != &compiler->recipe->source ||
             wr_add_warning(compiler, name, "no text refers to the list '%.*s'", WR_QUOTE(name));
    }
    return ok;
}
