/* The grammar of values. Each read_ function stores its result in `*value` and advances the
 * reader past it, or returns false on error.
 *
 *     list    = sum { ("," | "x") sum }
 *     sum     = product { ("+" | "-") product }
 *     product = primary { ("*" | "/") primary }
 *     primary = constant | "-" primary | "(" sum ")" | function "(" arguments ")"
 */
#include "recipe/expression.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "recipe/text/parser.h"

typedef WR_ARRAY(wr_value) value_list;
typedef bool operand_reader(wr_value_reader *reader, wr_value *value);

[[nodiscard]] static bool read_sum(wr_value_reader *reader, wr_value *value);
[[nodiscard]] static bool read_primary(wr_value_reader *reader, wr_value *value);
[[nodiscard]] static bool read_list(wr_value_reader *reader, wr_value *value);

/* Advances past the current token and returns true if it is of `kind`. */
static bool accept_token(wr_value_reader *reader, int kind) {
    bool found = reader->token->kind == kind;
    reader->token += found;
    return found;
}

/* Advances past a token of `kind`, or reports that `description` was expected and returns false. */
[[nodiscard]] static bool expect_token(wr_value_reader *reader, int kind, const char *description) {
    return accept_token(reader, kind) ||
           wr_fail_expected(reader->compiler->error, reader->token, description);
}

/* Stores in `*value` a node of `kind` over copies of `count` items. Returns false if allocation
 * fails. */
[[nodiscard]] static bool make_node(wr_value_reader *reader, wr_value_kind kind,
                                    const wr_value *items, size_t count, wr_span span,
                                    wr_value *value) {
    *value = (wr_value){.kind = kind, .count = (uint32_t)count, .span = span};
    value->items = wr_copy_items(reader->compiler->arena, items, count, sizeof *items);
    if (kind >= WR_VALUE_CHOICE && kind <= WR_VALUE_RANDOM) {
        value->salt = wr_advance_seed(&reader->salt_sequence);
        reader->compiler->recipe->has_random_values = true;
    }
    return value->items != NULL;
}

/* Stores in `*value` the validated arithmetic operation `kind` on `left` and `right`. */
[[nodiscard]] static bool make_operation(wr_value_reader *reader, wr_value_kind kind, wr_value left,
                                         wr_value right, wr_value *value) {
    const wr_value operands[] = {left, right};
    reader->has_arithmetic = true;
    return make_node(reader, kind, operands, 2, wr_join_spans(left.span, right.span), value) &&
           wr_check_operation(reader, value);
}

bool wr_count_value(wr_value_reader *reader) {
    return ++reader->compiler->value_count <= WR_MAX_VALUE_COUNT ||
           wr_fail_at(reader->compiler->error, WARREN_ERROR_LIMIT, reader->token->span,
                      "with its variables filled in, the recipe has more than %d values",
                      WR_MAX_VALUE_COUNT);
}

/* Appends `value` to `list` with `weight`. A list from a variable is spliced in item by item. */
[[nodiscard]] static bool append_items(wr_value_reader *reader, value_list *list,
                                       const wr_value *value, double weight) {
    bool is_list = value->kind == WR_VALUE_LIST;
    for (size_t i = 0; i < (is_list ? value->count : 1); i++) {
        wr_value item = is_list ? value->items[i] : *value;
        item.threshold = weight + (list->count > 0 ? list->items[list->count - 1].threshold : 0);
        if ((is_list && !wr_count_value(reader)) ||
            !WR_PUSH(&reader->compiler->temporary, list, item)) {
            return false;
        }
    }
    return true;
}

/* Parses with `read_operand` a constant from 0 to `maximum`, such as a weight or colour channel,
 * into `*number`. 100% equals `full_scale`, and `description` names the number in errors. */
[[nodiscard]] static bool read_fixed_number(wr_value_reader *reader, operand_reader *read_operand,
                                            const char *description, double full_scale,
                                            double maximum, double *number) {
    warren_type type = reader->type;
    reader->type = WARREN_TYPE_LENGTH;
    wr_value value;
    bool ok = read_operand(reader, &value);
    reader->type = type;
    if (!ok) {
        return false;
    }
    *number = value.kind == WR_VALUE_QUANTITY
                  ? value.quantity.number + value.quantity.fraction * full_scale
                  : -1;
    return (*number >= 0 && *number <= maximum) ||
           wr_fail_value(reader, value.span, "%s must be a fixed number from 0 to %d", description,
                         (int)maximum);
}

/* Gives an unweighted `choice` the id of its source location, so that every use of a variable
 * shares one shuffle bag. Returns false if allocation fails. */
[[nodiscard]] static bool assign_shuffle_bag(wr_compiler *compiler, wr_value *choice) {
    for (uint32_t i = 0; i < choice->count; i++) {
        if (fabs(choice->items[i].threshold * choice->count - (i + 1)) > 1e-6) {
            return true;
        }
    }
    const uintptr_t key[] = {(uintptr_t)wr_get_span_text(choice->span), choice->count};
    uint32_t number =
        wr_intern_string(&compiler->shuffle_bag_keys, &compiler->temporary, key, sizeof key);
    choice->shuffle_bag = number + 1;
    compiler->recipe->shuffle_bag_count = compiler->shuffle_bag_keys.list.count;
    return number != WR_NO_STRING_ID;
}

/* Parses the arguments of the choice() named at `span`: items with optional weights. */
[[nodiscard]] static bool read_choice(wr_value_reader *reader, wr_span span, wr_value *value) {
    value_list items = {0};
    do {
        wr_value item;
        double weight = 1;
        if (!read_sum(reader, &item)) {
            return false;
        }
        int next = reader->token->kind;
        bool has_weight =
            next == WR_TOKEN_NUMBER || next == '(' || wr_is_token_named(reader->token, "var");
        if ((has_weight &&
             !read_fixed_number(reader, read_sum, "a weight", 1, WR_MAX_LENGTH, &weight)) ||
            !append_items(reader, &items, &item, weight)) {
            return false;
        }
    } while (accept_token(reader, ',') && reader->token->kind != ')');
    double total = items.count > 0 ? items.items[items.count - 1].threshold : 0;
    if (total == 0) {
        return wr_fail_value(reader, span, "every weight of this choice is 0");
    }
    for (size_t i = 0; i < items.count; i++) {
        items.items[i].threshold /= total;
    }
    return make_node(reader, WR_VALUE_CHOICE, items.items, items.count, span, value) &&
           assign_shuffle_bag(reader->compiler, value);
}

/* Parses the two arguments of the random() or drift() named at `span` into a node of `kind`. */
[[nodiscard]] static bool read_interval(wr_value_reader *reader, wr_value_kind kind, wr_span span,
                                        wr_value *value) {
    if (!read_list(reader, value)) {
        return false;
    }
    if (value->kind != WR_VALUE_LIST || value->count != 2) {
        return wr_fail_value(reader, span,
                             "%.*s() takes two numbers; to pick from a list use choice()",
                             WR_QUOTE(span));
    }
    return make_node(reader, kind, value->items, 2, span, value) &&
           wr_check_operation(reader, value);
}

/* Parses the arguments of rgb() or rgba() in either CSS form: `r, g, b, alpha` or `r g b / alpha`.
 * Each is a primary, so that the slash is not a division. */
[[nodiscard]] static bool read_rgb(wr_value_reader *reader, wr_value *value) {
    constexpr int CHANNEL_MAXIMUM = 255;
    *value = (wr_value){.kind = WR_VALUE_COLOR};
    bool has_commas = false;
    for (int channel = 0; channel < 3; channel++) {
        has_commas |= channel == 1 && reader->token->kind == ',';
        double intensity = 0;
        if ((has_commas && !expect_token(reader, ',', "',' before the next channel")) ||
            !read_fixed_number(reader, read_primary, "red, green or blue", CHANNEL_MAXIMUM,
                               CHANNEL_MAXIMUM, &intensity)) {
            return false;
        }
        value->color = (value->color | (warren_color)(intensity + 0.5)) << 8;
    }
    double opacity = 1;
    if (reader->token->kind != ')' &&
        !(expect_token(reader, has_commas ? ',' : '/', has_commas ? "',' or ')'" : "'/' or ')'") &&
          read_fixed_number(reader, read_primary, "the opacity", 1, 1, &opacity))) {
        return false;
    }
    value->color |= (warren_color)(opacity * CHANNEL_MAXIMUM + 0.5);
    return true;
}

/* Parses the argument of text(). */
[[nodiscard]] static bool read_template(wr_value_reader *reader, wr_value *value) {
    const wr_token *string = reader->token;
    wr_template *template = WR_NEW(reader->compiler->arena, wr_template, 1);
    const wr_text_parser *parser = wr_get_text_parser(reader->compiler);
    if (!template || !parser) {
        return false;
    }
    *value = (wr_value){.kind = WR_VALUE_TEMPLATE, .template = template};
    value->salt = wr_advance_seed(&reader->salt_sequence) ^ parser->salt;
    reader->has_template = true;
    return expect_token(reader, WR_TOKEN_TEXT, "text in straight quotes") &&
           wr_consume_text_steps(reader->compiler, string->span.length, string->span) &&
           wr_parse_template(reader->compiler, string, template) &&
           (reader->token->kind == ')' || expect_token(reader, ')', "')' after one string"));
}

/* Takes the caller's `setting` literally as a text or path, without quotes or escapes. */
[[nodiscard]] static bool read_raw_setting(wr_value_reader *reader, const wr_source *setting,
                                           wr_value *value) {
    *value = (wr_value){.span = {setting, 0, (uint32_t)setting->length}, .text = setting->text};
    if (setting->length == 0 || strcmp(setting->text, "none") == 0) {
        value->quantity = (wr_quantity){0};
        return true;
    }
    wr_source checked = *setting;
    value->kind = wr_is_file_type(reader->type) ? WR_VALUE_FILE : WR_VALUE_TEXT;
    return value->kind == WR_VALUE_FILE || wr_validate_source(&checked, reader->compiler->error);
}

/* Parses a list and requires that the declaration or setting ends after it. */
[[nodiscard]] static bool read_complete_value(wr_value_reader *reader, wr_value *value) {
    if (!read_list(reader, value)) {
        return false;
    }
    const wr_token *next = reader->token;
    if (next->kind == WR_TOKEN_END ||
        (!next->span.source->is_setting && (next->kind == ';' || next->kind == '}'))) {
        return true;
    }
    if (next->kind == WR_TOKEN_NAME && next[-1].kind == WR_TOKEN_NUMBER && !next->after_space) {
        return wr_fail_value(reader, next->span, "numbers take no unit; leave out '%.*s'",
                             WR_QUOTE(next->span));
    }
    bool accepts_list = reader->property->arity != WARREN_ARITY_ONE;
    return wr_fail_expected(reader->compiler->error, next,
                            accepts_list ? "',' or the end of the value" : "the end of the value");
}

/* Returns whether the value at `token` has one of the two `operators` between operands, outside all
 * brackets. */
static bool has_bare_operator(const wr_token *token, const char operators[2]) {
    int depth = 0;
    for (; token->kind != WR_TOKEN_END && token->kind != ';' && token->kind != '}'; token++) {
        depth += (token->kind == '(') - (token->kind == ')');
        if (depth == 0 && (token->kind == WR_TOKEN_NUMBER || token->kind == ')') &&
            (token[1].kind == operators[0] || token[1].kind == operators[1])) {
            return true;
        }
    }
    return false;
}

/* A variable is one operand here, but CSS substitutes its text. Inside calc(), fails if that makes
 * a difference to the var() whose argument is `name` and whose value is `tokens`. */
[[nodiscard]] static bool check_substitution(wr_value_reader *reader, const wr_token *name,
                                             const wr_token *tokens) {
    if (!reader->is_in_calc || name[1].kind != ')' || name->span.source->is_setting ||
        tokens->span.source->is_setting) {
        return true;
    }
    int before = name[-3].kind;
    int after = name[2].kind;
    bool splits_sum =
        before == '*' || before == '/' || before == '-' || after == '*' || after == '/';
    return !((splits_sum && has_bare_operator(tokens, "+-")) ||
             (before == '/' && has_bare_operator(tokens, "*/"))) ||
           wr_fail_value(reader, name->span,
                         "in CSS the operators of %.*s would bind to those around it; put its "
                         "value in brackets",
                         WR_QUOTE(name->span));
}

/* Records that the current declaration uses the variable `definition`. Returns false if allocation
 * fails. */
[[nodiscard]] static bool record_use(wr_value_reader *reader, wr_variable_definition *definition) {
    wr_compiler *compiler = reader->compiler;
    definition->is_element |= wr_is_element_type(reader->type);
    definition->is_display |= reader->type == WARREN_TYPE_DISPLAY;
    return WR_PUSH(&compiler->temporary, &compiler->variable_uses,
                   (uint32_t)(definition - compiler->definitions.items));
}

/* Parses the argument of var() and expands the variable. */
[[nodiscard]] static bool read_variable(wr_value_reader *reader, wr_value *value) {
    wr_compiler *compiler = reader->compiler;
    const wr_token *name = reader->token;
    wr_variable_definition *definition = NULL;
    if (!expect_token(reader, WR_TOKEN_VARIABLE, "a variable, such as --size") ||
        !(definition = wr_find_variable(compiler, name)) || !record_use(reader, definition)) {
        return false;
    }
    if (reader->token->kind == ',') {
        return wr_fail_value(
            reader, reader->token->span,
            "var() takes no fallback; the variable's default is its value in ':root'");
    }
    if (definition->is_being_expanded) {
        return wr_fail_value(reader, name->span, "%.*s is defined in terms of itself",
                             WR_QUOTE(name->span));
    }
    if (definition->setting &&
        (reader->type == WARREN_TYPE_TEXT || wr_is_file_type(reader->type))) {
        return read_raw_setting(reader, definition->setting, value) &&
               wr_parse_symbol_value(reader, value);
    }
    if (!definition->tokens) {
        definition->tokens =
            wr_tokenize(definition->setting, &compiler->temporary, compiler->error);
    }
    reader->token = definition->tokens;
    definition->is_being_expanded = true;
    bool ok = reader->token && read_complete_value(reader, value) &&
              check_substitution(reader, name, definition->tokens);
    definition->is_being_expanded = false;
    reader->token = name + 1;
    return ok;
}

/* Reports that the function `name` is unknown or does not produce the reader's type. Returns
 * false. */
[[nodiscard]] static bool fail_function(wr_value_reader *reader, wr_span name) {
    static const char *const functions[] = {"var",  "choice", "random", "drift",
                                            "calc", "rgb",    "text"};
    warren_suggestion suggestion = warren_suggestion_make(wr_get_span_text(name), name.length);
    for (size_t i = 0; i < WR_COUNT_OF(functions); i++) {
        if (wr_is_equal_ignoring_case(wr_get_span_text(name), name.length, functions[i])) {
            return wr_fail_value(reader, name, "%s() cannot give a value of '%s'", functions[i],
                                 reader->property->name);
        }
        warren_suggestion_offer(&suggestion, functions[i], strlen(functions[i]));
    }
    return wr_fail_value(
        reader, name,
        "unknown function '%.*s' (there are var, choice, random, drift, calc, rgb and text)%s",
        WR_QUOTE(name), suggestion.hint);
}

/* Parses a function call, from its name to its closing parenthesis. */
[[nodiscard]] static bool read_function(wr_value_reader *reader, wr_value *value) {
    const wr_token *name = reader->token;
    bool is_numeric = wr_is_numeric_type(reader->type);
    reader->token += 2;
    if (wr_is_token_named(name, "var")) {
        return read_variable(reader, value) && expect_token(reader, ')', "')'");
    }
    bool ok = false;
    if (wr_is_token_named(name, "choice") || (wr_is_token_named(name, "random") && !is_numeric)) {
        ok = read_choice(reader, name->span, value);
    } else if (wr_is_token_named(name, "random")) {
        ok = read_interval(reader, WR_VALUE_RANDOM, name->span, value);
    } else if (wr_is_token_named(name, "drift") && is_numeric) {
        ok = read_interval(reader, WR_VALUE_DRIFT, name->span, value);
    } else if (wr_is_token_named(name, "calc") && is_numeric) {
        bool was_in_calc = reader->is_in_calc;
        reader->is_in_calc = true;
        ok = read_sum(reader, value);
        reader->is_in_calc = was_in_calc;
    } else if ((wr_is_token_named(name, "rgb") || wr_is_token_named(name, "rgba")) &&
               reader->type == WARREN_TYPE_COLOR) {
        ok = read_rgb(reader, value);
    } else if (wr_is_token_named(name, "text") && wr_accepts_template(reader->property)) {
        ok = read_template(reader, value);
    } else {
        return fail_function(reader, name->span);
    }
    if (ok) {
        value->span = wr_join_spans(name->span, reader->token->span);
    }
    return ok && expect_token(reader, ')', "',' or ')'");
}

/* Parses a primary, once read_primary has accounted for its depth. */
[[nodiscard]] static bool read_operand_at_depth(wr_value_reader *reader, wr_value *value) {
    const wr_token *first = reader->token;
    if (first->kind == WR_TOKEN_NAME && first[1].kind == '(' &&
        (!first[1].after_space || wr_is_token_named(first, "choice") ||
         wr_is_token_named(first, "random"))) {
        return read_function(reader, value);
    }
    if (wr_is_numeric_type(reader->type)) {
        if (accept_token(reader, '(')) {
            return read_sum(reader, value) && expect_token(reader, ')', "')'");
        }
        if (accept_token(reader, '-') || accept_token(reader, '+')) {
            wr_value zero = {WR_VALUE_QUANTITY, .quantity.is_integer = true, .span = first->span};
            wr_value_kind kind = first->kind == '-' ? WR_VALUE_SUBTRACT : WR_VALUE_ADD;
            return read_primary(reader, value) && make_operation(reader, kind, zero, *value, value);
        }
    }
    return wr_read_constant(reader, value);
}

/* Enters one level of nesting. Returns false if the depth or value count exceeds its limit. */
[[nodiscard]] static bool increase_depth(wr_value_reader *reader) {
    if (!wr_count_value(reader)) {
        return false;
    }
    return ++reader->depth <= WR_MAX_NESTING_DEPTH ||
           wr_fail_at(reader->compiler->error, WARREN_ERROR_LIMIT, reader->token->span,
                      "brackets, operators and variables are nested more than %d deep",
                      WR_MAX_NESTING_DEPTH);
}

[[nodiscard]] static bool read_primary(wr_value_reader *reader, wr_value *value) {
    bool ok = increase_depth(reader) && read_operand_at_depth(reader, value);
    reader->depth--;
    return ok;
}

/* Fails if the operator before the current token is a + or - with a space only before it. CSS reads
 * `10 -2` as two values, and not as a difference. */
[[nodiscard]] static bool check_operator_spacing(wr_value_reader *reader) {
    const wr_token *symbol = reader->token - 1;
    return (symbol->kind != '+' && symbol->kind != '-') || !symbol->after_space ||
           reader->token->after_space ||
           wr_fail_value(reader, symbol->span,
                         "this '%c' is ambiguous; put a space after it for arithmetic, or a comma "
                         "before it for a second value",
                         symbol->kind);
}

/* Parses operands joined by either of two left-associative `operators`, whose kinds are
 * `first_kind` and its successor. Each operator adds a level to the tree. */
[[nodiscard]] static bool read_chain(wr_value_reader *reader, const char operators[2],
                                     wr_value_kind first_kind, operand_reader *read_operand,
                                     wr_value *value) {
    int depth = reader->depth;
    bool ok = read_operand(reader, value);
    while (ok && wr_is_numeric_type(reader->type) &&
           (accept_token(reader, operators[0]) || accept_token(reader, operators[1]))) {
        wr_value_kind kind = first_kind + (reader->token[-1].kind == operators[1]);
        wr_value operand;
        ok = check_operator_spacing(reader) && increase_depth(reader) &&
             read_operand(reader, &operand) && make_operation(reader, kind, *value, operand, value);
    }
    reader->depth = depth;
    return ok;
}

[[nodiscard]] static bool read_product(wr_value_reader *reader, wr_value *value) {
    return read_chain(reader, "*/", WR_VALUE_MULTIPLY, read_primary, value);
}

[[nodiscard]] static bool read_sum(wr_value_reader *reader, wr_value *value) {
    return read_chain(reader, "+-", WR_VALUE_ADD, read_product, value);
}

/* Advances past a list separator, which is a comma or the x of 80x50, and returns whether there
 * was one. */
static bool accept_separator(wr_value_reader *reader) {
    bool is_dimension_separator =
        wr_is_numeric_type(reader->type) &&
        (reader->token->kind == 'x' || wr_is_token_named(reader->token, "x"));
    reader->token += is_dimension_separator;
    return is_dimension_separator || accept_token(reader, ',');
}

[[nodiscard]] static bool read_list(wr_value_reader *reader, wr_value *value) {
    const wr_token *first = reader->token;
    if (!read_sum(reader, value)) {
        return false;
    }
    if (!accept_separator(reader)) {
        return true;
    }
    value_list items = {0};
    bool ok = append_items(reader, &items, value, 0);
    do {
        ok = ok && read_sum(reader, value) && append_items(reader, &items, value, 0);
    } while (ok && accept_separator(reader));
    return ok && make_node(reader, WR_VALUE_LIST, items.items, items.count,
                           wr_join_spans(first->span, reader->token[-1].span), value);
}

const wr_value *wr_parse_value(wr_compiler *compiler, wr_property property,
                               const wr_token *tokens) {
    return wr_parse_property_value(compiler, &wr_properties[property], tokens);
}

const wr_value *wr_parse_property_value(wr_compiler *compiler, const warren_property *property,
                                        const wr_token *tokens) {
    wr_value_reader reader = {compiler, tokens, property, property->type,
                              wr_hash_text(property->name, strlen(property->name))};
    wr_value value;
    if (!read_complete_value(&reader, &value) || !wr_check_value(&reader, &value)) {
        return NULL;
    }
    value.has_template = reader.has_template;
    return wr_copy_items(compiler->arena, &value, 1, sizeof value);
}
