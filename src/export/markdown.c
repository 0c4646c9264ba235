#include "export/markdown.h"

#include <string.h>

#include "base/arena.h"
#include "base/text.h"

/* The ASCII characters that are Markdown syntax anywhere in a line. */
static const bool is_syntax[128] = {['\\'] = true, ['`'] = true, ['*'] = true, ['_'] = true,
                                    ['['] = true,  [']'] = true, ['{'] = true, ['}'] = true,
                                    ['#'] = true,  ['|'] = true, ['~'] = true, ['$'] = true,
                                    ['^'] = true,  ['<'] = true, ['>'] = true, ['&'] = true};

/* Returns the number of printable ASCII bytes at the start of `text` that need no escape. */
static size_t count_plain_bytes(const char *text) {
    size_t count = 0;
    while (text[count] >= ' ' && text[count] <= '~' && !is_syntax[(size_t)text[count]]) {
        count++;
    }
    return count;
}

/* Writes user text on one line, with Markdown syntax escaped. HTML characters become entities,
 * because not every dialect honors a backslash before them. */
static void write_escaped(wr_stream *out, const char *text) {
    while (wr_is_space(*text)) {
        text++;
    }
    size_t digit_count = strspn(text, "0123456789");
    wr_put_bytes(out, text, digit_count);
    text += digit_count;
    if (*text && strchr(digit_count > 0 ? ".)" : "-+:", *text)) { /* It would start a list. */
        wr_put_char(out, '\\');
    }
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        text += count_plain_bytes(text);
        wr_put_bytes(out, start, (size_t)(text - start));
        if (text == end) {
            break;
        }
        start = text;
        uint32_t character = wr_decode_utf8(&text, end);
        if (character == '<' || character == '>' || character == '&') {
            wr_put_xml_text(out, (char[]){*start, '\0'});
        } else if (wr_is_control(character) || character == WR_INVALID_CODE_POINT) {
            wr_put_char(out, ' ');
        } else {
            if (character < WR_COUNT_OF(is_syntax)) {
                wr_put_char(out, '\\');
            }
            wr_put_bytes(out, start, (size_t)(text - start));
        }
    }
}

void wr_put_markdown_heading(wr_stream *out, const char *prefix, const char *text) {
    wr_put_text(out, prefix);

    size_t number_length = strspn(text, "0123456789. ");
    wr_put_bytes(out, text, number_length);
    write_escaped(out, text + number_length);
    wr_put_char(out, '\n');
}

void wr_put_markdown_line(wr_stream *out, const char *prefix, const char *text) {
    wr_put_text(out, prefix);
    write_escaped(out, text);
    wr_put_char(out, '\n');
}
