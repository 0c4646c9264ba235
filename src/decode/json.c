#include "decode/json.h"

#include <math.h>
#include <string.h>

#include "base/interner.h"
#include "base/number.h"
#include "base/text.h"

constexpr uint32_t FIRST_HIGH_SURROGATE = 0xd800;
constexpr uint32_t FIRST_LOW_SURROGATE = 0xdc00;
constexpr uint32_t SURROGATE_BITS = 10;
constexpr uint32_t FIRST_SUPPLEMENTARY_CODE_POINT = 0x10000;
constexpr int HEX_ESCAPE_LENGTH = 6;

typedef struct json_parser {
    const char *cursor, *end;
    const char *line_start;
    uint32_t line;
    warren_data *data;
    wr_arena *scratch;
    warren_error *error;
} json_parser;

/* Sets the location of the reported error to the cursor. Returns false. */
static bool locate_error(const json_parser *parser) {
    wr_error_set_line(parser->error, wr_data_get_file_name(parser->data), parser->line);
    size_t offset = (size_t)(parser->cursor - parser->line_start);
    parser->error->column = (uint32_t)wr_count_code_points(parser->line_start, offset) + 1;
    return false;
}

/* Reports a syntax error at the cursor, described by `cause`. Returns false. */
static bool fail_syntax(const json_parser *parser, const char *cause) {
    wr_report_error(parser->error, WARREN_ERROR_INPUT, (wr_span){0}, "this is not valid JSON: %s",
                    parser->cursor < parser->end ? cause
                                                 : "the text ends early (is the file cut short?)");
    return locate_error(parser);
}

/* Advances the cursor past white space, and counts lines. */
static void skip_spaces(json_parser *parser) {
    for (; parser->cursor < parser->end; parser->cursor++) {
        char c = *parser->cursor;
        if (c != ' ' && c != '\t' && c != '\n' && c != '\r') {
            return;
        }
        if (wr_is_line_end(parser->cursor, parser->end)) {
            parser->line++;
            parser->line_start = parser->cursor + 1;
        }
    }
}

/* Consumes `token` if it is at the cursor, and returns whether it was. */
static bool accept_token(json_parser *parser, const char *token) {
    size_t length = strlen(token);
    bool is_found = length <= (size_t)(parser->end - parser->cursor) &&
                    memcmp(parser->cursor, token, length) == 0;
    parser->cursor += is_found ? length : 0;
    return is_found;
}

/* Consumes an escape of the form \uXXXX and returns its value, or WR_INVALID_CODE_POINT. */
static uint32_t parse_hex_escape(json_parser *parser) {
    static const char digits[] = "0123456789abcdef";
    if (parser->end - parser->cursor < HEX_ESCAPE_LENGTH || !accept_token(parser, "\\u")) {
        return WR_INVALID_CODE_POINT;
    }
    uint32_t value = 0;
    for (int i = 0; i < 4; i++, parser->cursor++) {
        const char *digit = memchr(digits, wr_to_lower(*parser->cursor), sizeof digits - 1);
        if (!digit) {
            return WR_INVALID_CODE_POINT;
        }
        value = value << 4 | (uint32_t)(digit - digits);
    }
    return value;
}

/* Consumes the escape at the cursor, whose backslash is not the last byte, and returns its code
 * point. Returns WR_INVALID_CODE_POINT for an unknown escape, a NUL or an unpaired surrogate. */
static uint32_t parse_escape(json_parser *parser) {
    static const char letters[] = "\"\\/bfnrt";
    static const char characters[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, parser->cursor[1], sizeof letters - 1);
    if (letter) {
        parser->cursor += 2;
        return (uint32_t)characters[letter - letters];
    }
    uint32_t unit = parse_hex_escape(parser);
    if (unit == 0 || (unit - FIRST_LOW_SURROGATE) >> SURROGATE_BITS == 0) {
        return WR_INVALID_CODE_POINT;
    }
    uint32_t high_bits = unit - FIRST_HIGH_SURROGATE;
    if (high_bits >> SURROGATE_BITS != 0) {
        return unit;
    }
    uint32_t low_bits = parse_hex_escape(parser) - FIRST_LOW_SURROGATE;
    return low_bits >> SURROGATE_BITS == 0
               ? FIRST_SUPPLEMENTARY_CODE_POINT + (high_bits << SURROGATE_BITS | low_bits)
               : WR_INVALID_CODE_POINT;
}

/* Parses a string whose opening quote is consumed. Returns its NUL-terminated value, allocated in
 * the scratch arena, or NULL on failure. */
[[nodiscard]] static const char *parse_string(json_parser *parser) {
    const char *closing_quote = parser->cursor;
    while (closing_quote < parser->end && *closing_quote != '"') {
        closing_quote += *closing_quote == '\\' && closing_quote + 1 < parser->end ? 2 : 1;
    }
    char *text = WR_NEW(parser->scratch, char, (size_t)(closing_quote - parser->cursor) + 1);
    if (!text) {
        return NULL;
    }
    char *output = text;
    while (!accept_token(parser, "\"")) {
        const char *start = parser->cursor;
        if (start == parser->end || (unsigned char)*start < ' ') {
            fail_syntax(parser, "a string has a line break or another control character; is its "
                                "closing quote missing?");
            return NULL;
        }
        bool is_escape = *start == '\\' && start + 1 < parser->end;
        uint32_t code_point =
            is_escape ? parse_escape(parser) : wr_decode_utf8(&parser->cursor, parser->end);
        if (code_point == WR_INVALID_CODE_POINT) {
            parser->cursor = start;
            fail_syntax(parser, is_escape ? "invalid escape, NUL or unpaired surrogate in a string"
                                          : "a string is not UTF-8; save the file as UTF-8");
            return NULL;
        }
        output += wr_encode_utf8(output, code_point);
    }
    *output = '\0';
    return text;
}

/* Parses the number at the cursor, and adds it as the member `key`. */
[[nodiscard]] static bool parse_number(json_parser *parser, const char *key) {
    bool is_negative = accept_token(parser, "-");
    const char *digits = parser->cursor;
    if (digits == parser->end || !wr_is_digit(*digits)) {
        return fail_syntax(
            parser,
            "expected a value; JSON has no comments, NaN, single quotes or trailing commas");
    }
    wr_parsed_number number = wr_parse_number(digits, (size_t)(parser->end - digits));
    const char *point = memchr(digits, '.', number.length);
    if ((number.length > 1 && digits[0] == '0' && wr_is_digit(digits[1])) ||
        (point && (point + 1 == parser->end || !wr_is_digit(point[1])))) {
        return fail_syntax(parser, "a number has a leading zero, or no digit after its point");
    }
    if (isinf(number.value)) {
        return fail_syntax(parser, "a number is too large for a double");
    }
    parser->cursor += number.length;
    return warren_data_add_number(parser->data, key, is_negative ? -number.value : number.value);
}

/* Parses a member's name and the colon after it, and adds the name to `keys`, which holds the
 * object's earlier names. Returns the name, or NULL on failure. */
[[nodiscard]] static const char *parse_key(json_parser *parser, wr_interner *keys) {
    skip_spaces(parser);
    const char *start = parser->cursor;
    if (!accept_token(parser, "\"")) {
        fail_syntax(
            parser,
            "expected a member name in double quotes; JSON has no comments or trailing commas");
        return NULL;
    }
    const char *key = parse_string(parser);
    size_t key_count = keys->list.count;
    if (!key || wr_intern_string(keys, parser->scratch, key, strlen(key)) == WR_NO_STRING_ID) {
        return NULL;
    }
    if (keys->list.count == key_count) {
        wr_report_error(parser->error, WARREN_ERROR_INPUT, (wr_span){0},
                        "duplicate member name '%.80s'; rename or remove one of the two", key);
        parser->cursor = start;
        locate_error(parser);
        return NULL;
    }
    skip_spaces(parser);
    return accept_token(parser, ":") || fail_syntax(parser, "expected ':'") ? key : NULL;
}

[[nodiscard]] static bool parse_value(json_parser *parser, const char *key);

/* Parses the items of an open object or array, through its closing bracket. The nesting limit of
 * the data bounds the recursion. */
[[nodiscard]] static bool parse_items(json_parser *parser, bool is_object) {
    const char *closing_bracket = is_object ? "}" : "]";
    wr_interner keys = {0};
    skip_spaces(parser);
    for (bool is_first = true; !accept_token(parser, closing_bracket); is_first = false) {
        if (!is_first && !accept_token(parser, ",")) {
            return fail_syntax(parser, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
        }
        const char *key = is_object ? parse_key(parser, &keys) : NULL;
        wr_arena_mark mark = wr_arena_get_mark(parser->scratch);
        if ((is_object && !key) || !parse_value(parser, key)) {
            return false;
        }
        wr_arena_rewind(parser->scratch, mark);
        skip_spaces(parser);
    }
    return warren_data_close(parser->data);
}

/* Parses the next value, and adds it as the member `key`, which is NULL outside an object. */
static bool parse_value(json_parser *parser, const char *key) {
    warren_data *data = parser->data;
    skip_spaces(parser);
    warren_data_set_line(data, parser->line);
    if (accept_token(parser, "{")) {
        return warren_data_open_object(data, key) && parse_items(parser, true);
    }
    if (accept_token(parser, "[")) {
        return warren_data_open_array(data, key) && parse_items(parser, false);
    }
    if (accept_token(parser, "\"")) {
        const char *text = parse_string(parser);
        return text && warren_data_add_text(data, key, text, strlen(text));
    }
    if (accept_token(parser, "null")) {
        return warren_data_add_null(data, key);
    }
    bool is_true = accept_token(parser, "true");
    if (is_true || accept_token(parser, "false")) {
        return warren_data_add_boolean(data, key, is_true);
    }
    return parse_number(parser, key);
}

bool wr_parse_json(warren_data *data, const char *text, size_t length, wr_arena *scratch,
                   warren_error *error) {
    json_parser parser = {.cursor = text,
                          .end = text + length,
                          .line_start = text,
                          .line = 1,
                          .data = data,
                          .scratch = scratch,
                          .error = error};
    if (!parse_value(&parser, NULL)) {
        return false;
    }
    skip_spaces(&parser);
    return parser.cursor == parser.end ||
           fail_syntax(&parser, "text follows the first value; put several values in one array");
}
