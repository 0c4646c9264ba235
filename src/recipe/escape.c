/* The escapes of strings. */
#include <string.h>

#include "base/text.h"
#include "recipe/token.h"

static constexpr size_t MAX_HEX_DIGIT_COUNT = 6;
static constexpr uint32_t MAX_CODE_POINT = 0x10ffff;
static constexpr uint32_t FIRST_SURROGATE = 0xd800;
static constexpr uint32_t LAST_SURROGATE = 0xdfff;

/* Returns the length of the whitespace character at `text`, counting CR LF as one; 0 for none. */
static size_t measure_space(const char *text) {
    return text[0] == '\r' && text[1] == '\n' ? 2 : wr_is_space(text[0]);
}

/* Returns the value of the hexadecimal digits at `*cursor`, and advances past them and past the one
 * optional space that ends them. */
static uint32_t read_hex_escape(const char **cursor) {
    uint32_t code_point = 0;
    size_t digit_count = WR_MIN(strspn(*cursor, "0123456789abcdefABCDEF"), MAX_HEX_DIGIT_COUNT);
    for (; digit_count > 0; digit_count--) {
        char digit = wr_to_lower(*(*cursor)++);
        code_point =
            code_point * 16 + (uint32_t)(wr_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    *cursor += measure_space(*cursor);
    return code_point;
}

/* Returns whether a text can contain `code_point`. */
static bool is_text_character(uint32_t code_point) {
    return code_point == '\n' || code_point == '\t' ||
           (!wr_is_control(code_point) && code_point <= MAX_CODE_POINT &&
            (code_point < FIRST_SURROGATE || code_point > LAST_SURROGATE));
}

/* Decodes the escape whose backslash precedes `*cursor` into `*target`, and advances both. Returns
 * false if it is invalid. CSS drops a backslash before any other letter, which would silently
 * corrupt a Windows path, so that is invalid too. */
[[nodiscard]] static bool decode_escape(const char **cursor, char **target) {
    char first = **cursor;
    char lower = wr_to_lower(first);
    if (first == '\r' || first == '\n') {
        *cursor += measure_space(*cursor);
    } else if (wr_is_digit(first) || (lower >= 'a' && lower <= 'f')) {
        uint32_t code_point = read_hex_escape(cursor);
        if (!is_text_character(code_point)) {
            return false;
        }
        *target += wr_encode_utf8(*target, code_point);
    } else {
        *(*target)++ = (char)(first == 'n' ? '\n' : first);
        ++*cursor;
        return first == 'n' || lower < 'a' || lower > 'z';
    }
    return true;
}

const char *wr_decode_string(const wr_token *token, wr_arena *arena, warren_error *error) {
    wr_span span = token->span;
    return wr_decode_escapes((wr_span){span.source, span.offset + 1, span.length - 2}, arena,
                             error);
}

const char *wr_decode_escapes(wr_span contents, wr_arena *arena, warren_error *error) {
    const char *start = wr_get_span_text(contents);
    const char *end = start + contents.length;
    /* No escape is shorter than its UTF-8, and the last one needs space for a 4-byte write. */
    char *text = WR_NEW(arena, char, contents.length + 3);
    if (!text) {
        return NULL;
    }
    char *target = text;
    for (const char *cursor = start; cursor < end;) {
        const char *current = cursor++;
        if (*current != '\\') {
            *target++ = *current;
        } else if (!decode_escape(&cursor, &target)) {
            wr_span span = {contents.source, contents.offset + (uint32_t)(current - start),
                            (uint32_t)(cursor - current)};
            wr_report_error(error, WARREN_ERROR_INPUT, span,
                            "invalid escape '%.*s'; for a backslash write '\\\\'", WR_QUOTE(span));
            return NULL;
        }
    }
    *target = '\0';
    return text;
}
