#include "kinds/treemap/table/csv.h"

#include "base/text.h"
#include "kinds/treemap/table/amount.h"

typedef struct csv_parser {
    const char *cursor, *end;
    uint32_t line;
    char delimiter;
    warren_data *data;
    wr_arena *scratch;
    WR_ARRAY(char) field; /* The current quoted field, without its quotes. */
    warren_error *error;
} csv_parser;

/* Returns the number of line endings from the cursor up to `position`. */
static uint32_t count_lines(const csv_parser *parser, const char *position) {
    uint32_t count = 0;
    for (const char *byte = parser->cursor; byte < position; byte++) {
        count += wr_is_line_end(byte, parser->end);
    }
    return count;
}

static bool is_field_end(const csv_parser *parser, const char *position) {
    return position == parser->end || *position == parser->delimiter || *position == '\n' ||
           *position == '\r';
}

/* Returns `position` advanced past spaces, and past tabs unless they are the delimiter. */
static const char *skip_padding(const csv_parser *parser, const char *position) {
    while (!is_field_end(parser, position) && (*position == ' ' || *position == '\t')) {
        position++;
    }
    return position;
}

/* Copies the text after `opening_quote` to `parser->field`, with each pair of quotes as one.
 * Returns the position of the closing quote, the end of the text if there is none, or NULL if
 * memory runs out. */
[[nodiscard]] static const char *unquote_field(csv_parser *parser, const char *opening_quote) {
    parser->field.count = 0;
    const char *position = opening_quote + 1;
    for (; position < parser->end; position++) {
        if (*position == '"' && (position + 1 == parser->end || position[1] != '"')) {
            break;
        }
        position += *position == '"';
        if (!WR_PUSH(parser->scratch, &parser->field, *position)) {
            return NULL;
        }
    }
    return position;
}

/* Adds the field at the cursor, and advances to the delimiter or line ending after it. */
[[nodiscard]] static bool parse_field(csv_parser *parser) {
    const char *start = parser->cursor = skip_padding(parser, parser->cursor);
    if (start < parser->end && *start == '"') {
        const char *closing_quote = unquote_field(parser, start);
        if (!closing_quote) {
            return false;
        }
        uint32_t line_count = count_lines(parser, closing_quote);
        bool is_closed = closing_quote < parser->end;
        if (is_closed && is_field_end(parser, skip_padding(parser, closing_quote + 1))) {
            parser->cursor = skip_padding(parser, closing_quote + 1);
            parser->line += line_count;
            return warren_data_add_text(parser->data, NULL,
                                        parser->field.count > 0 ? parser->field.items : "",
                                        parser->field.count);
        }
        if (!is_closed || line_count > 0) {
            return wr_fail_in_file(parser->error, wr_data_get_file_name(parser->data), parser->line,
                                   "a quote in this row is never closed; end the field with a "
                                   "quote, and double each quote inside it");
        }
    }
    while (!is_field_end(parser, parser->cursor)) {
        parser->cursor++;
    }
    return warren_data_add_text(parser->data, NULL, start, (size_t)(parser->cursor - start));
}

/* Adds the row at the cursor, and advances past its line ending. */
[[nodiscard]] static bool parse_row(csv_parser *parser) {
    warren_data_set_line(parser->data, parser->line);
    bool ok = warren_data_open_array(parser->data, NULL) && parse_field(parser);
    while (ok && parser->cursor < parser->end && *parser->cursor == parser->delimiter) {
        parser->cursor++;
        ok = parse_field(parser);
    }
    if (ok && parser->cursor < parser->end) {
        parser->cursor += wr_is_line_end(parser->cursor, parser->end) ? 1 : 2;
        parser->line++;
    }
    return ok && warren_data_close(parser->data);
}

/* Returns whether `text` starts with a number and a tab, as the output of du does. */
static bool is_du_output(wr_text_slice text) {
    const char *tab = memchr(text.text, '\t', text.length);
    wr_data_node cell = {
        .type = WR_DATA_TEXT, .text = text.text, .count = tab ? (size_t)(tab - text.text) : 0};
    return !isnan(wr_parse_any_amount(&cell).value);
}

/* Fails at the first byte of `text` that is NUL or not UTF-8. The output of du may have any byte
 * but NUL, since a file name may. */
[[nodiscard]] static bool check_encoding(const csv_parser *parser, wr_text_slice text) {
    const char *invalid_byte = text.text + wr_get_valid_utf8_length(text.text, text.length);
    if (invalid_byte == parser->end ||
        (is_du_output(text) && !memchr(text.text, '\0', text.length))) {
        return true;
    }
    return wr_fail_in_file(parser->error, wr_data_get_file_name(parser->data),
                           1 + count_lines(parser, invalid_byte),
                           "this is not UTF-8 text; save it as CSV in UTF-8, or name its encoding, "
                           "as in --encoding windows-1252 or --encoding utf-16");
}

bool wr_parse_csv(warren_data *data, wr_text_slice text, char delimiter, wr_arena *scratch,
                  warren_error *error) {
    csv_parser parser = {.cursor = text.text,
                         .end = text.text + text.length,
                         .line = 1,
                         .delimiter = delimiter,
                         .data = data,
                         .scratch = scratch,
                         .error = error};
    bool ok = check_encoding(&parser, text) && warren_data_open_object(data, NULL) &&
              warren_data_add_text(data, "delimiter", &delimiter, 1) &&
              warren_data_open_array(data, "rows");
    while (ok && parser.cursor < parser.end) {
        ok = parse_row(&parser);
    }
    return ok && warren_data_close(data) && warren_data_close(data);
}
