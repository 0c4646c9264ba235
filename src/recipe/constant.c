/* The literals of each type of value. */
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "recipe/expression.h"
#include "recipe/symbol.h"

/* Reports that the current token is not what `description` says the property takes. Returns
 * false. */
[[nodiscard]] static bool fail_type(wr_value_reader *reader, const char *description) {
    char expected[128];
    snprintf(expected, sizeof expected, "%s for '%s'", description, reader->property->name);
    return wr_fail_expected(reader->compiler->error, reader->token, expected);
}

bool wr_is_none_token(const wr_token *token) {
    return wr_is_token_named(token, "null") || wr_is_token_named(token, "none") ||
           wr_is_token_named(token, "auto");
}

/* Returns whether `token` is one of the keywords that every CSS property accepts. */
static bool is_css_wide_keyword(const wr_token *token) {
    static const char *const keywords[] = {"inherit", "initial", "unset", "revert", "revert-layer"};
    bool is_found = false;
    for (size_t i = 0; !is_found && i < WR_COUNT_OF(keywords); i++) {
        is_found = wr_is_token_named(token, keywords[i]);
    }
    return is_found;
}

/* Parses the current token as a number or percentage of the reader's type. Returns false on
 * error. */
[[nodiscard]] static bool read_quantity(wr_value_reader *reader, wr_value *value) {
    static const char *const description[] = {
        [WARREN_TYPE_NUMBER] = "a number",
        [WARREN_TYPE_WHOLE] = "an integer",
        [WARREN_TYPE_LENGTH] = "a number or a percentage",
        [WARREN_TYPE_SHARE] = "a fraction, such as 25% or 0.25,",
    };
    warren_type type = reader->type;
    wr_span span = reader->token->span;
    wr_parsed_number number = wr_parse_number(wr_get_span_text(span), span.length);
    bool is_percentage = number.length < span.length;
    if (reader->token->kind != WR_TOKEN_NUMBER ||
        (is_percentage && type != WARREN_TYPE_LENGTH && type != WARREN_TYPE_SHARE)) {
        return fail_type(reader, description[type]);
    }
    if (isinf(number.value)) {
        return wr_fail_value(reader, span, "this number is too large");
    }
    value->kind = WR_VALUE_QUANTITY;
    if (is_percentage) {
        *(type == WARREN_TYPE_SHARE ? &value->quantity.number : &value->quantity.fraction) =
            number.value / 100;
    } else {
        /* Between integers random() samples integers, which suits only counts and lengths. */
        bool is_countable = type == WARREN_TYPE_WHOLE || type == WARREN_TYPE_LENGTH;
        value->quantity =
            (wr_quantity){number.value, 0, number.integer, is_countable && number.is_integer};
    }
    return true;
}

/* Returns the index of the keyword of `property` that `span` spells in any case, or -1. */
static int find_keyword(const warren_property *property, wr_span span) {
    const char *text = wr_get_span_text(span);
    int index = 0;
    for (const char *cursor = property->words; *cursor;) {
        size_t length = strcspn(cursor, " |");
        size_t equal_count = 0;
        while (length == span.length && equal_count < length &&
               wr_to_lower(text[equal_count]) == wr_to_lower(cursor[equal_count])) {
            equal_count++;
        }
        if (equal_count == length) {
            return index;
        }
        index += cursor[length] != '|';
        cursor += length + (cursor[length] != '\0');
    }
    return -1;
}

/* Reports that the current token is not one of the property's keywords, and returns false. */
[[nodiscard]] static bool fail_keyword(wr_value_reader *reader) {
    wr_span span = reader->token->span;
    warren_suggestion suggestion = warren_suggestion_make(wr_get_span_text(span), span.length);
    char keyword_list[256] = "";
    bool is_synonym = false;
    for (const char *cursor = reader->property->words; *cursor;) {
        size_t length = strcspn(cursor, " |");
        warren_suggestion_offer(&suggestion, cursor, length);
        size_t used = strlen(keyword_list);
        if (!is_synonym) {
            snprintf(keyword_list + used, sizeof keyword_list - used, "%s%.*s",
                     used > 0 ? ", " : "", (int)length, cursor);
        }
        is_synonym = cursor[length] == '|';
        cursor += length + (cursor[length] != '\0');
    }
    return wr_fail_value(reader, span, "'%s' is one of %s, not '%.*s'%s", reader->property->name,
                         keyword_list, WR_QUOTE(span), suggestion.hint);
}

/* Parses the current token as one of the property's keywords, or as none. Returns false on
 * error. */
[[nodiscard]] static bool read_keyword(wr_value_reader *reader, wr_value *value) {
    int keyword = find_keyword(reader->property, reader->token->span);
    if (keyword < 0) {
        return wr_is_none_token(reader->token) || fail_keyword(reader);
    }
    value->kind = WR_VALUE_KEYWORD;
    value->keyword = keyword;
    return true;
}

/* Parses the current token as the name of a display, or as none. Returns false on error. */
[[nodiscard]] static bool read_display(wr_value_reader *reader, wr_value *value) {
    const warren_display *display = NULL;
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        if (wr_is_token_named(reader->token, display->name)) {
            value->kind = WR_VALUE_DISPLAY;
            value->display = display;
            return true;
        }
    }
    if (wr_is_none_token(reader->token)) {
        return true;
    }
    wr_span span = reader->token->span;
    warren_suggestion suggestion = warren_suggestion_make(wr_get_span_text(span), span.length);
    for (size_t i = 0; (display = warren_display_at(i)); i++) {
        warren_suggestion_offer(&suggestion, display->name, strlen(display->name));
    }
    return wr_fail_value(reader, span, "unknown display '%.*s'%s", WR_QUOTE(span), suggestion.hint);
}

bool wr_read_reference(wr_value_reader *reader, wr_value *value) {
    wr_compiler *compiler = reader->compiler;
    const wr_token *name = reader->token;
    if (name->kind != WR_TOKEN_NAME) {
        return fail_type(reader, "an element, such as house.brick,");
    }
    wr_reference reference = {.name = wr_intern_name(compiler, name->span),
                              .line = wr_get_recipe_line(compiler, name)};
    reference.is_graph_room = reader->property == &wr_properties[WR_P_GRAPH] ||
                              reader->property == &wr_properties[WR_P_KEY_IN];
    for (const wr_token *dot = name + 1; dot->kind == '.' && !dot->after_space; dot += 2) {
        reader->token = dot + 1;
        if (dot[1].kind != WR_TOKEN_NAME || dot[1].after_space) {
            return wr_fail_expected(compiler->error, dot + 1, "a class after the dot");
        }
        if (!wr_add_class(compiler, &reference.classes, dot[1].span)) {
            return false;
        }
    }
    value->span = wr_join_spans(name->span, reader->token->span);
    reference.identity = wr_intern_name(compiler, value->span);
    value->kind = WR_VALUE_ELEMENT;
    value->reference = wr_add_reference(compiler, reference);
    return value->reference != NULL;
}

bool wr_parse_symbol_value(wr_value_reader *reader, wr_value *value) {
    if (reader->property != &wr_properties[WR_P_SYMBOL] || value->kind != WR_VALUE_TEXT) {
        return true;
    }
    wr_arena *arena = reader->compiler->arena;
    wr_symbol_layer *layer = WR_NEW(arena, wr_symbol_layer, 1);
    wr_symbol_error error = {};
    value->layer = layer;
    return (layer && wr_parse_symbol_layer(value->text, arena, layer, &error)) ||
           (error.text[0] &&
            wr_fail_value(reader, value->span, "this layer of 'symbol' %s", error.text));
}

/* Parses the current token as a quoted text or path. Returns false on error. */
[[nodiscard]] static bool read_text(wr_value_reader *reader, wr_value *value) {
    bool is_path = reader->type != WARREN_TYPE_TEXT;
    /* Custom data, whose name starts with dashes, takes a bare word or a #hash as text. */
    if (reader->property->name[0] == '-' &&
        (reader->token->kind == WR_TOKEN_NAME || reader->token->kind == WR_TOKEN_HASH)) {
        wr_span word = reader->token->span;
        value->kind = WR_VALUE_TEXT;
        value->text = wr_copy_text(reader->compiler->arena, wr_get_span_text(word), word.length);
        return value->text != NULL;
    }
    if (reader->token->kind != WR_TOKEN_TEXT) {
        return fail_type(reader, is_path ? "a path in straight quotes" : "text in straight quotes");
    }
    value->kind = is_path ? WR_VALUE_FILE : WR_VALUE_TEXT;
    value->text = wr_decode_string(reader->token, reader->compiler->arena, reader->compiler->error);
    return value->text && wr_parse_symbol_value(reader, value);
}

/* Parses a literal of the reader's type, leaving the reader on its last token. Returns false on
 * error. */
[[nodiscard]] static bool read_literal(wr_value_reader *reader, wr_value *value) {
    warren_type type = reader->type;
    int kind = reader->token->kind;
    if (type == WARREN_TYPE_WORD || type == WARREN_TYPE_DISPLAY) {
        if (kind != WR_TOKEN_NAME && kind != WR_TOKEN_NUMBER) {
            return fail_type(reader, "a keyword");
        }
        return type == WARREN_TYPE_WORD ? read_keyword(reader, value) : read_display(reader, value);
    }
    if (wr_is_none_token(reader->token)) {
        return true;
    }
    if (wr_is_numeric_type(type)) {
        return read_quantity(reader, value);
    }
    if (type == WARREN_TYPE_COLOR) {
        value->kind = WR_VALUE_COLOR;
        return wr_read_color_literal(reader, &value->color);
    }
    if (type == WARREN_TYPE_ELEMENT || (type == WARREN_TYPE_TEXTURE && kind != WR_TOKEN_TEXT)) {
        return reader->property == &wr_properties[WR_P_GRAPH] ? wr_read_chain(reader, value)
                                                              : wr_read_reference(reader, value);
    }
    return read_text(reader, value);
}

bool wr_read_constant(wr_value_reader *reader, wr_value *value) {
    *value = (wr_value){.span = reader->token->span};
    if (reader->token->kind == WR_TOKEN_VARIABLE) {
        return wr_fail_value(reader, value->span, "a variable is used as var(%.*s)",
                             WR_QUOTE(value->span));
    }
    if (is_css_wide_keyword(reader->token)) {
        return wr_fail_value(reader, value->span,
                             "the CSS keyword '%.*s' is not supported, since no property is "
                             "inherited; write the value itself",
                             WR_QUOTE(value->span));
    }
    if (!read_literal(reader, value)) {
        return false;
    }
    reader->token++;
    return true;
}
