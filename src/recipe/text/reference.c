/* The grammar of a reference in a template.
 *
 *     reference = { modifier " " } operand
 *               | ("?" | "!") operand [ "=" word | "<" integer | ">" integer ]
 *     operand   = name [ "." name ] | "@" name | integer "-" integer
 */
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "recipe/text/cursor.h"

static constexpr int MAX_INTEGER = 1000000000;
static constexpr unsigned COUNTING_MODIFIERS =
    WR_MODIFIER_THE | WR_MODIFIER_ONE | WR_MODIFIER_COUNT;
static constexpr unsigned DETERMINERS = WR_MODIFIER_A | COUNTING_MODIFIERS;

/* The name of each wr_text_modifier, by the index of its bit. */
static const char *const modifier_names[] = {"words", "plural", "title", "possessive", "capital",
                                             "a",     "the",    "one",   "count"};

/* Returns whether `span` spells `name`. */
static bool is_span_equal(wr_span span, const char *name) {
    const char *text = wr_get_span_text(span);
    return text[0] == name[0] && strncmp(text, name, span.length) == 0 && !name[span.length];
}

/* Returns the span of the identifier characters at `cursor`, and advances past them. */
static wr_span read_name(wr_template_cursor *cursor) {
    const char *start = cursor->next;
    cursor->next = wr_find_name_end(start);
    return wr_get_span_since(cursor, start);
}

/* Returns the suggestion among `names` for the unknown `name`. */
static warren_suggestion suggest_among(wr_span name, const wr_interner *names) {
    warren_suggestion suggestion = warren_suggestion_make(wr_get_span_text(name), name.length);
    for (size_t i = 0; i < names->list.count; i++) {
        warren_suggestion_offer(&suggestion, names->list.items[i].text,
                                names->list.items[i].length);
    }
    return suggestion;
}

/* Parses an integer from 0 to MAX_INTEGER into `*integer`. Returns false on error. */
[[nodiscard]] static bool read_integer(wr_template_cursor *cursor, int32_t *integer) {
    const char *start = cursor->next;
    wr_parsed_number number = wr_parse_number(start, (size_t)(cursor->end - start));
    cursor->next += number.length;
    if (number.length == 0 || !number.is_integer || number.integer > MAX_INTEGER) {
        return wr_fail_template(cursor, wr_get_span_since(cursor, start),
                                "expected an integer from 0 to %d", MAX_INTEGER);
    }
    *integer = (int32_t)number.integer;
    return true;
}

[[nodiscard]] static bool read_range(wr_template_cursor *cursor, wr_text_node *node) {
    const char *start = cursor->next;
    node->kind = WR_TEXT_RANGE;
    node->high = -1;
    if (!read_integer(cursor, &node->low) ||
        (wr_skip_character(cursor, '-') && !read_integer(cursor, &node->high))) {
        return false;
    }
    return node->low <= node->high ||
           wr_fail_template(cursor, wr_get_span_since(cursor, start),
                            "a range is two integers with the lower first, such as {2-6}");
}

/* Returns whether a prop or terrain of the recipe can have the kind `name`. */
static bool is_known_kind(const wr_compiler *compiler, wr_span name) {
    const char *text = wr_get_span_text(name);
    if (wr_find_interned_string(&compiler->names, text, name.length) != WR_NO_STRING_ID) {
        return true;
    }
    /* Values are not parsed yet, so an element without a rule is only a token. */
    for (size_t i = 0; i < compiler->declarations.count; i++) {
        wr_property property = compiler->declarations.items[i].property;
        const wr_token *token = compiler->declarations.items[i].tokens;
        bool can_name_kind = property == WR_P_KIND || property == WR_P_MATERIAL ||
                             property == WR_P_PROPS || property == WR_P_TERRAIN;
        for (; can_name_kind && token->kind != ';' && token->kind != '}'; token++) {
            uint32_t quote_length = token->kind == WR_TOKEN_TEXT;
            if (token->span.length == name.length + 2 * quote_length &&
                memcmp(wr_get_span_text(token->span) + quote_length, text, name.length) == 0) {
                return true;
            }
        }
    }
    for (const char *word = wr_properties[WR_P_MATERIAL].words; *word;) {
        size_t length = strcspn(word, " ");
        if (length == name.length && memcmp(word, text, length) == 0) {
            return true;
        }
        word += length + (word[length] == ' ');
    }
    return false;
}

/* Parses the name after `@`. Returns false on error. */
[[nodiscard]] static bool read_kind(wr_template_cursor *cursor, wr_text_node *node) {
    wr_compiler *compiler = cursor->compiler;
    wr_interner *kinds = &compiler->text_parser->grammar->kinds;
    wr_span name = read_name(cursor);
    size_t previous_count = kinds->list.count;
    node->kind = WR_TEXT_KIND;
    node->kind_id = wr_intern_string(kinds, compiler->arena, wr_get_span_text(name), name.length);
    if (node->kind_id != previous_count) {
        return node->kind_id != WR_NO_STRING_ID;
    }
    return is_known_kind(compiler, name) ||
           wr_fail_template(cursor, name, "no prop or terrain has the kind '%.*s'%s",
                            WR_QUOTE(name), suggest_among(name, &compiler->names).hint);
}

/* Parses the optional attribute of the fact of `node`. Returns false on error. */
[[nodiscard]] static bool read_attribute(wr_template_cursor *cursor, wr_span subject,
                                         wr_text_node *node) {
    if (!wr_skip_character(cursor, '.')) {
        /* A room need not have a name, so a test of its existence reads its number. */
        node->fact.attribute = node->test != WR_TEST_NONE && *cursor->next != '=' &&
                                       node->fact.subject <= WR_SUBJECT_LOCK
                                   ? WR_ATTRIBUTE_NUMBER
                                   : WR_ATTRIBUTE_NAME;
        return wr_is_valid_fact(node->fact) ||
               wr_fail_template(cursor, subject, "'%.*s' needs an attribute, such as '.number'",
                                WR_QUOTE(subject));
    }
    wr_span name = read_name(cursor);
    const char *attribute = NULL;
    for (wr_fact_attribute i = 0; (attribute = wr_get_attribute_name(i)); i++) {
        node->fact.attribute = i;
        if (is_span_equal(name, attribute) && wr_is_valid_fact(node->fact)) {
            return true;
        }
    }
    char attributes[256] = "";
    for (wr_fact_attribute i = 0; (attribute = wr_get_attribute_name(i)); i++) {
        if (wr_is_valid_fact((wr_fact){node->fact.subject, i})) {
            size_t length = strlen(attributes);
            snprintf(attributes + length, sizeof attributes - length, "%s%s",
                     length > 0 ? ", " : "", attribute);
        }
    }
    return wr_fail_template(cursor, name, "'%.*s' has no attribute '%.*s'; it has %s",
                            WR_QUOTE(subject), WR_QUOTE(name), attributes);
}

/* Parses the name of a field of the list of `node`, which is called `list_name`. Returns false
 * unless some entry has it. */
[[nodiscard]] static bool read_field(wr_template_cursor *cursor, wr_span list_name,
                                     wr_text_node *node) {
    const wr_text_parser *parser = cursor->compiler->text_parser;
    const wr_word_list *list = &parser->grammar->lists.items[node->list];
    wr_span name = read_name(cursor);
    node->kind = WR_TEXT_FIELD;
    node->field_id =
        wr_find_interned_string(&parser->field_names, wr_get_span_text(name), name.length);
    for (uint32_t i = 0; list->fields && i < list->count; i++) {
        if (!wr_consume_text_steps(cursor->compiler, 1 + list->fields[i].count, name)) {
            return false;
        }
        if (wr_find_entry_field(list, i, node->field_id) != WR_NO_STRING_ID) {
            return true;
        }
    }
    return wr_fail_template(cursor, name, "no entry of '%.*s' has the field '%.*s'",
                            WR_QUOTE(list_name), WR_QUOTE(name));
}

/* Parses the rest of an operand that starts with `name`: a list or a fact. Returns false on error.
 */
[[nodiscard]] static bool read_named_operand(wr_template_cursor *cursor, wr_span name,
                                             wr_text_node *node) {
    wr_text_parser *parser = cursor->compiler->text_parser;
    uint32_t list =
        wr_find_interned_string(&parser->list_names, wr_get_span_text(name), name.length);
    if (list != WR_NO_STRING_ID) {
        node->kind = WR_TEXT_LIST;
        node->list = list;
        parser->sources.items[list].is_used = true;
        return !wr_skip_character(cursor, '.') || read_field(cursor, name, node);
    }
    for (wr_fact_subject subject = 0; subject < WR_SUBJECT_COUNT; subject++) {
        if (is_span_equal(name, wr_get_subject_name(subject))) {
            node->kind = WR_TEXT_FACT;
            node->fact.subject = subject;
            return read_attribute(cursor, name, node);
        }
    }
    warren_suggestion suggestion = suggest_among(name, &parser->list_names);
    for (wr_fact_subject subject = 0; subject < WR_SUBJECT_COUNT; subject++) {
        const char *subject_name = wr_get_subject_name(subject);
        warren_suggestion_offer(&suggestion, subject_name, strlen(subject_name));
    }
    return wr_fail_template(cursor, name, "no @words list or fact is called '%.*s'%s",
                            WR_QUOTE(name), suggestion.hint);
}

/* Adds the modifier called `name` to `node`. Returns false on error. */
[[nodiscard]] static bool add_modifier(wr_template_cursor *cursor, wr_span name,
                                       wr_text_node *node) {
    size_t index = 0;
    while (index < WR_COUNT_OF(modifier_names) && !is_span_equal(name, modifier_names[index])) {
        index++;
    }
    if (index == WR_COUNT_OF(modifier_names)) {
        return wr_fail_template(cursor, name,
                                "unknown modifier '%.*s' (there are a, the, one, count, plural, "
                                "possessive, capital, title and words)",
                                WR_QUOTE(name));
    }
    unsigned modifier = 1U << index;
    if (node->test != WR_TEST_NONE) {
        return wr_fail_template(cursor, name, "a test adds no text, so it takes no modifier");
    }
    if (modifier & DETERMINERS && node->modifiers & DETERMINERS) {
        return wr_fail_template(cursor, name,
                                "a reference takes only one of a, the, one and count");
    }
    node->modifiers |= (uint16_t)modifier;
    return true;
}

/* Parses the modifiers and the operand. Returns false on error. */
[[nodiscard]] static bool read_operand(wr_template_cursor *cursor, wr_text_node *node) {
    for (;;) {
        if (wr_skip_character(cursor, '@')) {
            return read_kind(cursor, node);
        }
        if (wr_is_digit(*cursor->next)) {
            return read_range(cursor, node);
        }
        wr_span name = read_name(cursor);
        if (name.length == 0) {
            return wr_fail_template(cursor, name,
                                    "expected a name here; for a literal brace write '\\{'");
        }
        if (!wr_skip_character(cursor, ' ')) {
            return read_named_operand(cursor, name, node);
        }
        if (!add_modifier(cursor, name, node)) {
            return false;
        }
    }
}

/* Parses the comparison of a test, if it has one. Returns false on error. */
[[nodiscard]] static bool read_comparison(wr_template_cursor *cursor, wr_text_node *node) {
    const char *symbol = cursor->next;
    if (wr_skip_character(cursor, '=')) {
        node->test = WR_TEST_EQUAL;
        node->text = cursor->next;
        while (cursor->next < cursor->end && *cursor->next != '}' && *cursor->next != '\\') {
            cursor->next++;
        }
        node->length = (uint32_t)(cursor->next - node->text);
    } else if (wr_skip_character(cursor, '<') || wr_skip_character(cursor, '>')) {
        node->test = *symbol == '<' ? WR_TEST_LESS : WR_TEST_GREATER;
        return node->kind == WR_TEXT_LIST || node->kind == WR_TEXT_FIELD
                   ? wr_fail_template(cursor, wr_get_span_since(cursor, symbol),
                                      "a list is text, so only '=' can compare it")
                   : read_integer(cursor, &node->bound);
    }
    return true;
}

bool wr_parse_text_reference(wr_template_cursor *cursor, wr_text_node *node) {
    const char *brace = cursor->next++;
    *node = (wr_text_node){.is_negated = wr_skip_character(cursor, '!')};
    node->test = node->is_negated || wr_skip_character(cursor, '?') ? WR_TEST_EXISTS : WR_TEST_NONE;
    if (!read_operand(cursor, node) ||
        (node->test != WR_TEST_NONE && !read_comparison(cursor, node))) {
        return false;
    }
    if (!wr_skip_character(cursor, '}')) {
        return wr_fail_template(cursor, wr_get_span_since(cursor, brace),
                                "expected '}' after this reference");
    }
    bool has_count = node->kind == WR_TEXT_KIND ||
                     (node->kind == WR_TEXT_FACT && node->fact.subject == WR_SUBJECT_PROP);
    return has_count || !(node->modifiers & COUNTING_MODIFIERS) ||
           wr_fail_template(cursor, wr_get_span_since(cursor, brace),
                            "the modifiers the, one and count apply only to a prop or terrain");
}
