/* The parser of selectors. It expands nested rules, so that every selector is complete. Each
 * parse_ function advances `*tokens` past what it reads, or returns false on error. */
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "recipe/compiler.h"

/* The largest a or b of :nth-child(an+b). */
static constexpr int32_t MAX_NTH_TERM = 1000;
/* The classes and pseudo-classes of one part. */
static constexpr int MAX_QUALIFIER_COUNT = 64;

uint32_t wr_intern_name(wr_compiler *compiler, wr_span span) {
    return wr_intern_string(&compiler->names, compiler->arena, wr_get_span_text(span), span.length);
}

const wr_reference *wr_add_reference(wr_compiler *compiler, wr_reference reference) {
    const wr_reference *copy = wr_copy_items(&compiler->temporary, &reference, 1, sizeof reference);
    bool ok = reference.name != WR_NO_STRING_ID && reference.identity != WR_NO_STRING_ID && copy &&
              WR_PUSH(&compiler->temporary, &compiler->references, copy);
    return ok ? copy : NULL;
}

bool wr_add_class(wr_compiler *compiler, const wr_class **classes, wr_span span) {
    size_t count = 0;
    for (const wr_class *other = *classes; other; other = other->next) {
        count++;
    }
    if (count == MAX_QUALIFIER_COUNT) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, span,
                          "an element can have at most %d classes", MAX_QUALIFIER_COUNT);
    }
    wr_class added = {wr_intern_name(compiler, span), *classes};
    *classes = wr_copy_items(&compiler->temporary, &added, 1, sizeof added);
    return added.name != WR_NO_STRING_ID && *classes;
}

/* Advances past `symbol`, or reports that it was expected and returns false. */
[[nodiscard]] static bool expect_symbol(wr_compiler *compiler, const wr_token **tokens,
                                        char symbol) {
    const char quoted[] = {'\'', symbol, '\'', '\0'};
    if ((*tokens)->kind != symbol) {
        return wr_fail_expected(compiler->error, *tokens, quoted);
    }
    ++*tokens;
    return true;
}

/* Reads an optional sign and optional digits at `*text` into `*term`, which is 1 or -1 without
 * digits. Returns whether there were digits. */
static bool read_nth_term(const char **text, int32_t *term) {
    *text += strspn(*text, " ");
    int32_t sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    *text += strspn(*text, " ");
    const char *start = *text;
    int32_t count = 0;
    for (; wr_is_digit(**text) && count <= MAX_NTH_TERM; ++*text) {
        count = count * 10 + (**text - '0');
    }
    *term = sign * (*text > start ? count : 1);
    return *text > start;
}

/* Parses CSS's an+b into `condition`. It reads the text, since `n-1` is one name to the
 * tokenizer. */
[[nodiscard]] static bool parse_nth(wr_compiler *compiler, const wr_token **tokens,
                                    wr_condition *condition) {
    const wr_token *first = *tokens;
    if (wr_is_token_named(first, "odd") || wr_is_token_named(first, "even")) {
        condition->step = 2;
        condition->first = wr_is_token_named((*tokens)++, "odd");
        return true;
    }
    const char *text = wr_get_span_text(first->span);
    bool ok = read_nth_term(&text, &condition->first);
    if (wr_to_lower(*text) == 'n') {
        condition->step = condition->first;
        condition->first = 0;
        text += 1 + strspn(text + 1, " ");
        ok = *text == ')' ||
             ((*text == '+' || *text == '-') && read_nth_term(&text, &condition->first));
    }
    if (!ok || condition->step * condition->step > MAX_NTH_TERM * MAX_NTH_TERM ||
        condition->first * condition->first > MAX_NTH_TERM * MAX_NTH_TERM ||
        text[strspn(text, " ")] != ')') {
        return wr_fail_expected(compiler->error, first,
                                "odd, even, an index up to 1000, or a form such as 3n+1");
    }
    while (wr_get_span_text((*tokens)->span) < text) {
        ++*tokens;
    }
    return true;
}

/* Parses the argument of :min-area() or :max-area() into `condition`. */
[[nodiscard]] static bool parse_area(wr_compiler *compiler, const wr_token **tokens,
                                     wr_condition *condition) {
    wr_span span = (*tokens)->span;
    wr_parsed_number number = wr_parse_number(wr_get_span_text(span), span.length);
    if ((*tokens)->kind != WR_TOKEN_NUMBER || number.length < span.length) {
        return wr_fail_expected(compiler->error, *tokens, "an area as a plain number");
    }
    condition->area = number.value;
    ++*tokens;
    return true;
}

/* Parses the argument of :min-depth() or :max-depth() into `condition`. */
[[nodiscard]] static bool parse_depth(wr_compiler *compiler, const wr_token **tokens,
                                      wr_condition *condition) {
    wr_span span = (*tokens)->span;
    wr_parsed_number number = wr_parse_number(wr_get_span_text(span), span.length);
    if ((*tokens)->kind != WR_TOKEN_NUMBER || number.length < span.length || !number.is_integer ||
        number.integer > INT32_MAX) {
        return wr_fail_expected(compiler->error, *tokens, "a number of rooms, such as 3");
    }
    condition->depth = (uint32_t)number.integer;
    ++*tokens;
    return true;
}

static const struct pseudo_class {
    const char *name;
    wr_condition condition;
    bool (*parse_argument)(wr_compiler *, const wr_token **, wr_condition *);
} pseudo_classes[] = {
    {"first-child", {.kind = WR_IS_NTH_CHILD, .first = 1}, NULL},
    {"last-child", {.kind = WR_IS_LAST_CHILD}, NULL},
    {"nth-child", {.kind = WR_IS_NTH_CHILD}, parse_nth},
    {"center", {.kind = WR_IS_CENTER}, NULL},
    {"border", {.kind = WR_IS_ON_BORDER}, NULL},
    {"min-area", {.kind = WR_HAS_MIN_AREA}, parse_area},
    {"max-area", {.kind = WR_HAS_MAX_AREA}, parse_area},
    {"entrance", {.kind = WR_HAS_ROLE, .role_mask = WARREN_ROLE_ENTRANCE}, NULL},
    {"goal", {.kind = WR_HAS_ROLE, .role_mask = WARREN_ROLE_GOAL}, NULL},
    {"main-path", {.kind = WR_HAS_ROLE, .role_mask = WARREN_ROLE_MAIN_PATH}, NULL},
    {"dead-end", {.kind = WR_HAS_ROLE, .role_mask = WARREN_ROLE_DEAD_END}, NULL},
    {"secret", {.kind = WR_HAS_ROLE, .role_mask = WARREN_ROLE_SECRET}, NULL},
    {"locked", {.kind = WR_HAS_ROLE, .role_mask = WARREN_ROLE_LOCKED}, NULL},
    {"min-depth", {.kind = WR_HAS_MIN_DEPTH}, parse_depth},
    {"max-depth", {.kind = WR_HAS_MAX_DEPTH}, parse_depth},
};

/* Parses the name and argument of a pseudo-class into `condition`. */
[[nodiscard]] static bool parse_condition(wr_compiler *compiler, const wr_token **tokens,
                                          wr_condition *condition) {
    for (size_t i = 0; i < WR_COUNT_OF(pseudo_classes); i++) {
        const struct pseudo_class *candidate = &pseudo_classes[i];
        if (wr_is_token_named(*tokens, candidate->name)) {
            ++*tokens;
            *condition = candidate->condition;
            return !candidate->parse_argument ||
                   (expect_symbol(compiler, tokens, '(') &&
                    candidate->parse_argument(compiler, tokens, condition) &&
                    expect_symbol(compiler, tokens, ')'));
        }
    }
    wr_span name = (*tokens)->span;
    warren_suggestion suggestion = warren_suggestion_make(wr_get_span_text(name), name.length);
    warren_suggestion_offer(&suggestion, "root", strlen("root"));
    for (size_t i = 0; i < WR_COUNT_OF(pseudo_classes); i++) {
        warren_suggestion_offer(&suggestion, pseudo_classes[i].name,
                                strlen(pseudo_classes[i].name));
    }
    return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, name, "unknown pseudo-class ':%.*s'%s",
                      WR_QUOTE(name), suggestion.hint);
}

/* Parses the pseudo-class after a colon, and adds it to `part`. */
[[nodiscard]] static bool parse_pseudo_class(wr_compiler *compiler, const wr_token **tokens,
                                             wr_selector_part *part) {
    if (wr_is_token_named(*tokens, "root")) {
        ++*tokens;
        part->is_root = true;
        return true;
    }
    bool is_negated = wr_is_token_named(*tokens, "not");
    *tokens += is_negated;
    wr_condition condition;
    if ((is_negated &&
         !(expect_symbol(compiler, tokens, '(') && expect_symbol(compiler, tokens, ':'))) ||
        !parse_condition(compiler, tokens, &condition) ||
        (is_negated && !expect_symbol(compiler, tokens, ')'))) {
        return false;
    }
    condition.is_negated = is_negated;
    const wr_condition **list =
        condition.kind >= WR_HAS_ROLE ? &part->role_conditions : &part->conditions;
    condition.next = *list;
    *list = wr_copy_items(compiler->arena, &condition, 1, sizeof condition);
    return *list != NULL;
}

/* Parses the classes and pseudo-classes that follow without whitespace into `part`, which begins
 * at `start`. */
[[nodiscard]] static bool parse_qualifiers(wr_compiler *compiler, const wr_token **tokens,
                                           const wr_token *start, wr_selector_part *part) {
    for (int count = 0; *tokens == start || !(*tokens)->after_space; count++) {
        const wr_token *prefix = *tokens;
        if (prefix->kind != '.' && prefix->kind != ':') {
            break;
        }
        if (prefix[1].kind != WR_TOKEN_NAME || prefix[1].after_space ||
            count == MAX_QUALIFIER_COUNT) {
            return wr_fail_expected(compiler->error, prefix + 1,
                                    count < MAX_QUALIFIER_COUNT ? "a name" : "a shorter selector");
        }
        ++*tokens;
        if (prefix->kind == '.' ? !wr_add_class(compiler, &part->classes, (*tokens)++->span)
                                : !parse_pseudo_class(compiler, tokens, part)) {
            return false;
        }
    }
    if (*tokens == start) {
        return wr_fail_expected(compiler->error, start, "a selector, such as an element's name");
    }
    part->span = wr_join_spans(start->span, (*tokens)[-1].span);
    return true;
}

/* Appends `part` to the current rule. Returns false, with an error at `location`, if there are
 * too many. */
[[nodiscard]] static bool add_part(wr_compiler *compiler, wr_selector_part part,
                                   const wr_token *location) {
    if (compiler->parts.count == WR_MAX_SELECTOR_PART_COUNT) {
        return wr_fail_at(compiler->error, WARREN_ERROR_LIMIT, location->span,
                          "with nested rules expanded, the selectors have more than %d parts",
                          WR_MAX_SELECTOR_PART_COUNT);
    }
    part.rule = (uint32_t)compiler->rules.count - 1;
    part.is_last = false;
    return WR_PUSH(&compiler->temporary, &compiler->parts, part);
}

/* Appends a copy of the enclosing selector that starts at part index `outer`, joined by
 * `combinator`. Returns false on error. */
[[nodiscard]] static bool add_outer_parts(wr_compiler *compiler, size_t outer,
                                          wr_combinator combinator, const wr_token *location) {
    for (size_t i = outer;; i++) {
        wr_selector_part part = compiler->parts.items[i];
        part.combinator = i == outer ? combinator : part.combinator;
        if (!add_part(compiler, part, location)) {
            return false;
        }
        if (part.is_last) {
            return true;
        }
    }
}

static bool is_selector_end(const wr_token *token) {
    return token->kind == ',' || token->kind == '{' || token->kind == WR_TOKEN_END;
}

/* Parses one compound selector. `outer` points to the index of the enclosing selector that `&`
 * stands for, or is NULL. */
[[nodiscard]] static bool parse_part(wr_compiler *compiler, const wr_token **tokens,
                                     const size_t *outer, wr_combinator combinator) {
    const wr_token *start = *tokens;
    wr_selector_part part = {.combinator = combinator, .name = WR_NO_STRING_ID};
    if (start->kind == WR_TOKEN_NAME &&
        (part.name = wr_intern_name(compiler, start->span)) == WR_NO_STRING_ID) {
        return false;
    }
    bool is_outer = start->kind == '&' && outer;
    *tokens += is_outer || start->kind == WR_TOKEN_NAME || start->kind == '*';
    return (is_outer ? add_outer_parts(compiler, *outer, combinator, start)
                     : add_part(compiler, part, start)) &&
           parse_qualifiers(compiler, tokens, start,
                            &compiler->parts.items[compiler->parts.count - 1]);
}

/* Stores in `*has_nesting_selector` whether the selector at `first` contains `&`. Fails unless
 * substituting the enclosing selector at index `*outer` for it has the meaning that `&` has in CSS.
 */
[[nodiscard]] static bool find_nesting_selector(wr_compiler *compiler, const wr_token *first,
                                                const size_t *outer, bool *has_nesting_selector) {
    *has_nesting_selector = false;
    for (const wr_token *token = first; outer && !is_selector_end(token); token++) {
        if (token->kind != '&') {
            continue;
        }
        if (*has_nesting_selector || (token != first && !compiler->parts.items[*outer].is_last)) {
            return wr_fail_at(compiler->error, WARREN_ERROR_INPUT, token->span,
                              "'&' can occur only once, and must come first if the enclosing "
                              "selector has a combinator; write the selector in full");
        }
        *has_nesting_selector = true;
    }
    return true;
}

/* Parses one selector. When nested in the selector at index `*outer`, it descends from that one
 * unless it contains `&`. */
[[nodiscard]] static bool parse_selector(wr_compiler *compiler, const wr_token **tokens,
                                         const size_t *outer) {
    bool has_nesting_selector = false;
    if (!find_nesting_selector(compiler, *tokens, outer, &has_nesting_selector)) {
        return false;
    }
    wr_combinator combinator = WR_FIRST_PART;
    if (outer && !has_nesting_selector) {
        if (!add_outer_parts(compiler, *outer, combinator, *tokens)) {
            return false;
        }
        combinator = WR_DESCENDANT;
    }
    do {
        if (combinator != WR_FIRST_PART && (*tokens)->kind == '>') {
            combinator = WR_CHILD;
            ++*tokens;
        }
        if (!parse_part(compiler, tokens, outer, combinator)) {
            return false;
        }
        if (!is_selector_end(*tokens) && !(*tokens)->after_space && (*tokens)->kind != '>') {
            return wr_fail_expected(compiler->error, *tokens,
                                    "a space, '>', ',' or '{' after a selector");
        }
        combinator = WR_DESCENDANT;
    } while (!is_selector_end(*tokens));
    compiler->parts.items[compiler->parts.count - 1].is_last = true;
    return true;
}

bool wr_parse_selectors(wr_compiler *compiler, const wr_token **tokens, const wr_rule *outer) {
    for (const wr_token *start = *tokens;; start = ++*tokens) {
        if (!outer && !parse_selector(compiler, tokens, NULL)) {
            return false;
        }
        for (size_t i = 0; outer && i < outer->part_count; i++) {
            size_t part = outer->first_part + i;
            if (compiler->parts.items[part].combinator == WR_FIRST_PART) {
                *tokens = start;
                if (!parse_selector(compiler, tokens, &part)) {
                    return false;
                }
            }
        }
        if ((*tokens)->kind != ',') {
            return (*tokens)->kind == '{' || wr_fail_expected(compiler->error, *tokens, "'{'");
        }
    }
}
