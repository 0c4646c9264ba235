#include "base/json_writer.h"

#include "base/bitmap.h"
#include "base/text.h"

void wr_json_begin_value(wr_json_writer *json, const char *key) {
    char *end = wr_stream_reserve(json->out, sizeof ",\n\"");
    *end = ',';
    end += json->needs_comma;
    *end = '\n';
    end += json->needs_newline;
    *end = '"';
    wr_stream_commit(json->out, end + (key != NULL));
    json->needs_comma = true;
    json->needs_newline = false;
    if (key) {
        wr_put_text(json->out, key);
        wr_put_text(json->out, "\":");
    }
}

void wr_json_write_escaped_key(wr_json_writer *json, const char *key) {
    wr_json_write_text(json, NULL, key);
    wr_put_char(json->out, ':');
    json->needs_comma = false;
}

void wr_json_break_line(wr_json_writer *json) {
    json->needs_newline = true;
}

static void open_container(wr_json_writer *json, const char *key, char bracket) {
    wr_json_begin_value(json, key);
    wr_put_char(json->out, bracket);
    json->needs_comma = false;
}

static void close_container(wr_json_writer *json, char bracket) {
    wr_put_char(json->out, bracket);
    json->needs_comma = true;
}

void wr_json_open_object(wr_json_writer *json, const char *key) {
    open_container(json, key, '{');
}

void wr_json_close_object(wr_json_writer *json) {
    close_container(json, '}');
}

void wr_json_open_array(wr_json_writer *json, const char *key) {
    open_container(json, key, '[');
}

void wr_json_close_array(wr_json_writer *json) {
    close_container(json, ']');
}

/* Writes the JSON escape of a control character, quote or backslash, or U+FFFD for an invalid
 * `code_point`. */
static void write_escape(wr_stream *out, uint32_t code_point) {
    static const char hex[] = "0123456789abcdef";
    if (code_point == WR_INVALID_CODE_POINT) {
        wr_put_text(out, "\xef\xbf\xbd");
    } else if (code_point == '\n') {
        wr_put_text(out, "\\n");
    } else if (code_point < ' ') {
        const char escape[] = {'\\', 'u', '0', '0', hex[code_point >> 4], hex[code_point & 15]};
        wr_put_bytes(out, escape, sizeof escape);
    } else {
        wr_put_char(out, '\\');
        wr_put_char(out, (char)code_point);
    }
}

/* Returns the first byte from `text` that is not ASCII or needs an escape, or `end`, which must
 * point at a NUL. */
static const char *skip_plain_ascii(const char *text, const char *end) {
    constexpr uint64_t ONES = 0x0101010101010101U;
    for (; end - text >= 8; text += 8) {
        /* Subtracting sets the high bit of a byte that is a control character or has become 0. */
        uint64_t word = wr_load_le64((const uint8_t *)text);
        if ((word | (word - ONES * ' ') | ((word ^ ONES * '"') - ONES) |
             ((word ^ ONES * '\\') - ONES)) &
            ONES * 0x80) {
            break;
        }
    }
    while ((signed char)*text >= ' ' && *text != '"' && *text != '\\') {
        text++;
    }
    return text;
}

void wr_json_write_text(wr_json_writer *json, const char *key, const char *text) {
    wr_json_begin_value(json, key);
    if (!text) {
        wr_put_text(json->out, "null");
        return;
    }
    wr_put_char(json->out, '"');
    const char *unwritten = text;
    const char *end = text + strlen(text);
    while ((text = skip_plain_ascii(text, end)) < end) {
        const char *start = text;
        uint32_t code_point = wr_decode_utf8(&text, end);
        if (code_point < ' ' || code_point == '"' || code_point == '\\' ||
            code_point == WR_INVALID_CODE_POINT) {
            wr_put_bytes(json->out, unwritten, (size_t)(start - unwritten));
            write_escape(json->out, code_point);
            unwritten = text;
        }
    }
    wr_put_bytes(json->out, unwritten, (size_t)(end - unwritten));
    wr_put_char(json->out, '"');
}

void wr_json_write_boolean(wr_json_writer *json, const char *key, bool value) {
    wr_json_begin_value(json, key);
    wr_put_text(json->out, value ? "true" : "false");
}

void wr_json_write_integer(wr_json_writer *json, const char *key, int64_t value) {
    wr_json_begin_value(json, key);
    wr_put_integer(json->out, value);
}

void wr_json_write_integer_text(wr_json_writer *json, const char *key, int64_t value) {
    char text[WR_MAX_NUMBER_LENGTH];
    *wr_append_integer(text, value) = '\0';
    wr_json_write_text(json, key, text);
}

void wr_json_write_decimal(wr_json_writer *json, const char *key, double value,
                           int decimal_places) {
    wr_json_begin_value(json, key);
    wr_put_decimal(json->out, value, decimal_places);
}

void wr_json_write_double(wr_json_writer *json, const char *key, double value) {
    wr_json_begin_value(json, key);
    wr_put_double(json->out, value);
}
